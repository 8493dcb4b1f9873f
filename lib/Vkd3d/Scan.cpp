//===- Scan.cpp - Scans for clients ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Converts the result of a scan to vkd3d-shader's structures.
///
//===----------------------------------------------------------------------===//

#include "Scan.h"
#include "State.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::vkd3d;

// Direct3D's numbers.
static constexpr uint32_t BufferDimension = 1, RawDimension = 11;
static constexpr uint32_t UIntData = 4, FloatComponents = 3;

bool vkd3d::isRawBuffer(const ShaderOptScannedResource &R) {
  return R.Dimension >= RawDimension;
}
bool vkd3d::isTypedBuffer(const ShaderOptScannedResource &R) {
  return R.Dimension == BufferDimension;
}

SmallVector<Element, 0> vkd3d::getSignature(const Result &Scanned,
                                            ShaderOptSignature Side) {
  // Its numbers for components of 16 and 64 bits are not Direct3D's.
  static constexpr uint32_t Types[] = {0, 1, 2, 3, 9, 10, 8, 6, 7, 5};
  return map_to_vector<0>(
      collect(ShaderOptGetScannedElement, Scanned, Side),
      [](const ShaderOptScannedElement *E) {
        return Element{E->Semantic,
                       E->Index,
                       E->Stream,
                       E->SystemValue,
                       E->Type < std::size(Types) ? Types[E->Type] : E->Type,
                       E->Register,
                       E->Mask,
                       E->UsedMask,
                       E->MinPrecision};
      });
}

Signature vkd3d::giveSignature(ArrayRef<Element> Elements) {
  const Signature Given = {giveAway(Elements),
                           static_cast<uint32_t>(Elements.size())};
  for (Element &E : MutableArrayRef(Given.Elements, Given.NumElements))
    E.Semantic = giveAway(E.Semantic);
  return Given;
}

void vkd3d::releaseSignature(Signature &Given) {
  for (const Element &E : ArrayRef(Given.Elements, Given.NumElements))
    release(E.Semantic);
  release(std::exchange(Given, {}).Elements);
}

const Element *vkd3d::findElement(ArrayRef<Element> Elements,
                                  StringRef Semantic, unsigned Index,
                                  unsigned Stream) {
  const Element *Found = find_if(Elements, [&](const Element &E) {
    return E.Index == Index && E.Stream == Stream &&
           Semantic.equals_insensitive(E.Semantic);
  });
  return Found == Elements.end() ? nullptr : Found;
}

/// Adds the varyings that the fixed-function pipeline passes on.
static void addImpliedElements(const Request &R, ScannedShader &S) {
  const bool IsVertex = S.Shader->Stage == ShaderOptStageVertex;
  SmallVector<Element, 0> &Elements = S.Signatures[IsVertex];
  constexpr uint32_t DiffuseRegister = 8, AllComponents = 15;
  if (IsVertex && S.Shader->Major <= 2 && !findElement(Elements, "COLOR", 0))
    Elements.push_back({"COLOR", 0, 0, 0, FloatComponents, DiffuseRegister,
                        AllComponents, AllComponents, 0});
  const bool HasFog =
      IsVertex ? makesFog(R, findElement(Elements, "COLOR", 1))
               : S.Shader->Stage == ShaderOptStagePixel && takesFog(R);
  if (!HasFog || findElement(Elements, "FOG", 0))
    return;
  uint32_t Free = 0;
  for (const Element &E : Elements)
    Free = std::max(Free, E.Register + 1);
  Elements.push_back({"FOG", 0, 0, 0, FloatComponents, Free, 1, 1, 0});
}

bool ScannedShader::isWanted(const Request &R) {
  return find<Descriptors>(R) || find<vkd3d::Signatures>(R) || find<Pairs>(R) ||
         find<HullModes>(R);
}

Expected<ScannedShader> ScannedShader::scan(const Request &R,
                                            const ShaderOptOptions *Given) {
  ScannedShader S = {};
  if (Error E = check(ShaderOptScan(Given, R.Input.Data, R.Input.Size))
                    .moveInto(S.Scanned))
    return E;
  S.Shader = ShaderOptGetScannedShader(S.Scanned.get());
  for (auto [Side, Elements] : enumerate(S.Signatures))
    Elements = getSignature(S.Scanned, static_cast<ShaderOptSignature>(Side));
  addImpliedElements(R, S);
  return S;
}

static DescriptorInfo describe(const ShaderOptScannedResource &R,
                               unsigned ClientVersion) {
  DescriptorInfo Info = {DescriptorType::SRV,
                         R.Register.Space,
                         R.Register.Index,
                         R.Dimension,
                         R.Type,
                         0,
                         R.Count ? R.Count : Absent};
  if (isRawBuffer(R) || R.Register.Class == ShaderOptRegisterB) {
    Info.Dimension = BufferDimension;
    Info.DataType = UIntData;
  }
  if (R.HasCounter)
    Info.Flags |= UsesCounter;
  if (R.Compares)
    Info.Flags |= Compares;
  if (R.IsAtomic)
    Info.Flags |= UsesAtomics;
  if (R.Dimension == RawDimension)
    Info.Flags |= IsRaw;
  if (R.Register.Class == ShaderOptRegisterU) {
    Info.Type = DescriptorType::UAV;
    if (R.IsRead || R.IsAtomic || R.HasCounter)
      Info.Flags |= IsRead;
  } else if (R.Register.Class == ShaderOptRegisterB) {
    Info.Type = DescriptorType::CBV;
  } else if (R.Register.Class == ShaderOptRegisterS) {
    constexpr unsigned LastWithTypedSamplers = 15;
    Info.Type = DescriptorType::Sampler;
    Info.DataType = ClientVersion <= LastWithTypedSamplers ? UIntData : 0;
  }
  return Info;
}

template <Link K, typename T>
static void giveList(ScannedList<K, T> &List, ArrayRef<T> Items) {
  List.Items = giveAway(Items);
  List.NumItems = Items.size();
}

void ScannedShader::fill(const Request &R) const {
  if (auto *List = find<Descriptors>(R))
    giveList(*List, ArrayRef(map_to_vector<16>(
                        collect(ShaderOptGetScannedResource, Scanned),
                        [&](const ShaderOptScannedResource *One) {
                          return describe(*One, getClientVersion(R));
                        })));
  if (auto *List = find<Pairs>(R))
    giveList(*List, ArrayRef(map_to_vector<16>(
                        collect(ShaderOptGetScannedPair, Scanned),
                        [](const ShaderOptScannedPair *P) {
                          return Pair{P->Texture.Space, P->Texture.Index,
                                      P->Sampler.Space,
                                      P->Sampler.Class == ShaderOptRegisterNone
                                          ? Absent
                                          : P->Sampler.Index};
                        })));
  if (auto *Wanted = find<vkd3d::Signatures>(R))
    transform(Signatures, Wanted->Sides.begin(), giveSignature);
  if (auto *Modes = find<HullModes>(R)) {
    Modes->Output = Shader->TessellatorOutput;
    Modes->Partitioning = Shader->Partitioning;
  }
}
