//===- Scan.cpp - Lists what DXIL declares --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scans a DXIL program for its resources and their uses. The declarations come
/// from the metadata. Handles can pass through any code, so their uses come
/// from the lowered module.
///
//===----------------------------------------------------------------------===//

#include "Scan.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/Frontends/Scan.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;

static ViewDimension getShape(d3d::ResourceKind Kind) {
  using S = ViewDimension;
  // In the order of ResourceKind.
  static constexpr S Shapes[] = {S::Unknown,          S::Texture1D,
                                 S::Texture2D,        S::Texture2DMS,
                                 S::Texture3D,        S::TextureCube,
                                 S::Texture1DArray,   S::Texture2DArray,
                                 S::Texture2DMSArray, S::TextureCubeArray,
                                 S::Buffer,           S::RawBuffer,
                                 S::StructuredBuffer, S::Unknown,
                                 S::Unknown,          S::Buffer};
  return to_underlying(Kind) < std::size(Shapes) ? Shapes[to_underlying(Kind)]
                                                 : S::Unknown;
}

static ScannedType getType(const ResourceRange &R) {
  using E = llvm::dxil::ElementType;
  const auto Given = static_cast<E>(R.ComponentType);
  if (is_contained({E::UNormF16, E::UNormF32}, Given))
    return ScannedType::UNorm;
  if (is_contained({E::SNormF16, E::SNormF32}, Given))
    return ScannedType::SNorm;
  if (Given == E::F64)
    return ScannedType::Double;
  return isFloat(R.Declaration.TexelType)    ? ScannedType::Float
         : isSigned(R.Declaration.TexelType) ? ScannedType::SInt
                                             : ScannedType::UInt;
}

static void addPairs(const Module &M, const Interface &IF, ShaderScan &Out) {
  const auto Locate =
      [&](const Value *V) -> std::optional<std::pair<unsigned, unsigned>> {
    const auto *Handle = dyn_cast<HandleOp>(V);
    const auto *Index =
        Handle ? dyn_cast<ConstantInt>(Handle->getIndex()) : nullptr;
    const Resource *R = Index ? &IF.Resources[Handle->getResource()] : nullptr;
    if (!R || !is_contained({RegisterClass::T, RegisterClass::S}, R->Class))
      return std::nullopt;
    return std::pair(R->Space, R->Register + Index->getZExtValue());
  };
  forEachOp(M, OpCode::Handle, [&](const ShaderOp &Handle, OpCode) {
    const auto Texture = isHandle(Handle.getType(), HandleKind::Sampler)
                             ? std::nullopt
                             : Locate(&Handle);
    for (const User *Access : Handle.users()) {
      if (!Texture || !isa<ShaderOp>(Access))
        continue;
      const Value *Second = Access->getOperand(SampleOp::SamplerArg);
      const auto Sampler = isHandle(Second->getType(), HandleKind::Sampler)
                               ? Locate(Second)
                               : std::pair(0U, ScannedPair::NoSampler);
      if (Sampler)
        Out.Pairs.push_back(
            {Texture->first, Texture->second, Sampler->first, Sampler->second});
    }
  });
  Out.removeRepeatedPairs();
}

void shaderopt::dxil::describe(const Program &P, const Module &M,
                               const Interface &IF, ShaderScan &Out) {
  constexpr unsigned Major = 6;
  Out.Stage = IF.Stage;
  Out.Major = Major;
  Out.Minor = P.Minor;
  Out.Partitioning = P.Entries.front().Partitioning;
  Out.OutputPrimitive = P.Entries.front().TessellatorOutput;
  DenseMap<std::tuple<unsigned, unsigned, unsigned>, unsigned> Places;
  for (const ResourceRange &Range : P.Resources) {
    const d3d::Declaration &D = Range.Declaration;
    Places.try_emplace({unsigned(D.Class), D.Space, D.Register},
                       Out.Resources.size());
    const ViewDimension Shape = getShape(D.Kind);
    ScannedResource &R = Out.Resources.emplace_back(
        ScannedResource{D.Class, D.Space, D.Register,
                        D.Count == UINT32_MAX ? 0 : D.Count, Shape});
    R.Type =
        Shape == ViewDimension::Unknown || Shape >= ViewDimension::RawBuffer
            ? ScannedType::None
            : getType(Range);
    R.Size = D.Size;
    R.Compares = D.Compares;
  }
  for (const auto [Lowered, Usage] :
       zip_equal(IF.Resources, findResourceUsage(M, IF))) {
    const auto Place =
        Places.find({unsigned(Lowered.Class), Lowered.Space, Lowered.Register});
    if (Lowered.Class != RegisterClass::U || Place == Places.end())
      continue;
    ScannedResource &R = Out.Resources[Place->second];
    R.Read |= Usage.Read;
    R.Written |= Usage.Written;
    (Lowered.IsCounter ? R.Counter : R.Atomic) |= Usage.Atomic;
  }
  addPairs(M, IF, Out);
}
