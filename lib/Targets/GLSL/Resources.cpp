//===- Resources.cpp - Declares textures, images and samplers -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Spells GLSL's opaque types, and the names and bindings of all resources.
///
//===----------------------------------------------------------------------===//

#include "Resources.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/raw_ostream.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

static StringRef getNameStem(const Resource &R) {
  switch (R.Descriptor) {
  case Descriptor::UniformBuffer:
    return "cb";
  case Descriptor::StorageBuffer:
    return R.Class == RegisterClass::U ? "uav" : "buf";
  case Descriptor::StorageImage:
  case Descriptor::StorageTexelBuffer:
    return "img";
  case Descriptor::Sampler:
    return "samp";
  case Descriptor::AccelerationStructure:
    return "scene";
  case Descriptor::PushConstants:
    return "constants";
  case Descriptor::ShaderRecord:
    return "record";
  default:
    return "tex";
  }
}

std::string glsl::getPreferredName(const Resource &R) {
  if (!R.Name.empty())
    return R.Name;
  const StringRef Stem = getNameStem(R);
  if (R.Class == RegisterClass::None)
    return StringRef(R.Slot).starts_with(Stem) ? R.Slot
                                               : (Stem + "_" + R.Slot).str();
  std::string Name = (Stem + Twine(R.Register)).str();
  if (R.Space)
    Name += "_space" + std::to_string(R.Space);
  return R.IsCounter ? Name + "_counter" : Name;
}

static StringRef getStageSuffix(Stage S) {
  switch (S) {
  case Stage::Vertex:
    return "_vs";
  case Stage::Hull:
    return "_hs";
  case Stage::Domain:
    return "_ds";
  case Stage::Geometry:
    return "_gs";
  case Stage::Pixel:
    return "_ps";
  default:
    return "";
  }
}

StringRef glsl::claimLinkedName(Context &C, const Twine &Wanted) {
  return C.Names.claim(Wanted, C.Env.has(Native::LinksByLocation)
                                   ? ""
                                   : getStageSuffix(C.Stage));
}

LayoutQualifier glsl::getBinding(Context &C, const Resource &R) {
  // glslang keeps these in bit fields.
  constexpr unsigned MaxSet = 62, MaxBinding = 65534;
  const bool HasSets = C.Env.has(Native::DescriptorSets);
  if (R.Binding == Unassigned)
    C.refuse("resource " + R.getSlot() +
             " has no binding; run shader-assign-bindings or "
             "shader-assign-units first");
  else if (R.Binding > MaxBinding || (HasSets && R.Set > MaxSet))
    C.refuse(ErrorKind::Limit, "the set or binding of resource " + R.getSlot() +
                                   " is too large for GLSL, which allows sets "
                                   "up to 62 and bindings up to 65534");
  LayoutQualifier Layout;
  if (HasSets)
    Layout.add("set", R.Set);
  if (C.Env.has(Native::DeclaredBindings))
    Layout.add("binding", R.Binding);
  return Layout;
}

void glsl::printArraySuffix(raw_ostream &OS, Context &C, const Resource &R) {
  if (!R.IsArray)
    return;
  if (R.Count > INT32_MAX)
    C.refuse(ErrorKind::Limit,
             "the array " + R.getSlot() + " is too long for GLSL");
  if (R.Count) {
    OS << '[' << R.Count << ']';
    return;
  }
  OS << "[]";
}

const Expr *glsl::getElement(Context &C, const Resource &R, StringRef Name,
                             const Expr *Index) {
  const Expr *Whole = C.B.name(Name);
  return R.IsArray ? C.element(Whole, Index, R.Count) : Whole;
}

static ImageFormat getAtomicFormat(ScalarType T) {
  if (isFloat(T))
    return ImageFormat::R32f;
  if (getBitWidth(T) == 64)
    return isSigned(T) ? ImageFormat::R64i : ImageFormat::R64ui;
  return isSigned(T) ? ImageFormat::R32i : ImageFormat::R32ui;
}

/// The texture's name, and the sampler's too if there are several.
static std::string getPairName(const Interface &IF, const Resource &R) {
  const auto IsOtherPair = [&](const Resource &Other) {
    return Other.Sampler != Unassigned && Other.Sampler != R.Sampler &&
           std::tie(Other.Register, Other.Space, Other.Slot) ==
               std::tie(R.Register, R.Space, R.Slot);
  };
  if (R.Sampler == Unassigned || llvm::none_of(IF.Resources, IsOtherPair))
    return getPreferredName(R);
  return getPreferredName(R) + "_" + getPreferredName(IF.Resources[R.Sampler]);
}

const Expr *ResourceTable::get(unsigned Resource, const Expr *Index, Use How) {
  const shaderopt::Resource &R = C.IF.Resources[Resource];
  Entry &E = Entries[Resource];
  E.Read |= How == Read;
  E.Written |= How == Write;
  E.Atomic |= How == Atomic;
  const bool HasSampler = R.Descriptor == Descriptor::Sampler ||
                          R.Descriptor == Descriptor::CombinedImageSampler;
  bool IsSecond = HasSampler && (How == Compare || (How == Query && R.Shadow));
  if (R.isStorageImage() && How != Query &&
      !C.Env.has(Native::ReadWriteImages) &&
      R.Format != getAtomicFormat(R.TexelType) && !E.Atomic) {
    if (E.First == Query)
      E.First = How;
    IsSecond = How != E.First;
  }
  if (E.Names[IsSecond].empty())
    E.Names[IsSecond] = claimLinkedName(C, getPairName(C.IF, R));
  return C.B.withPrecision(getElement(C, R, E.Names[IsSecond], Index),
                           C.relaxes(R.Relaxed));
}

const Expr *ResourceTable::getCount(unsigned Resource, const Expr *Index,
                                    bool OfLevels) {
  const shaderopt::Resource &R = C.IF.Resources[Resource];
  StringRef &Name =
      OfLevels ? Entries[Resource].Levels : Entries[Resource].Samples;
  if (Name.empty())
    Name = claimLinkedName(C, getPairName(C.IF, R) +
                                  (OfLevels ? "_levels" : "_samples"));
  return C.B.retype(getElement(C, R, Name, Index), ScalarType::I32);
}

const Expr *ResourceTable::loadSparse(unsigned Resource,
                                      ArrayRef<const Expr *> Arguments) {
  C.require(Extension::SparseLines);
  Entry &E = Entries[Resource];
  if (E.SparseLoad.empty()) {
    E.SparseLoad = C.Names.claim(E.Names[0], "_sparseLoad");
    E.SparseResult = C.Names.claim(E.Names[0], "_result");
  }
  const Expr *Result = C.B.name(E.SparseResult);
  C.Body.assign(Result, C.B.call(E.SparseLoad, {}, Arguments));
  return Result;
}

static StringRef getTexelPrefix(ScalarType T) {
  if (isFloat(T))
    return "";
  if (getBitWidth(T) == 64)
    return isSigned(T) ? "i64" : "u64";
  return isSigned(T) ? "i" : "u";
}

/// Prints a type such as `usampler2DMSArray`.
static void printTextureType(raw_ostream &OS, const Resource &R,
                             StringRef Family, bool Shadow) {
  static constexpr const char *Dimensions[] = {"1D",   "2D",     "3D",
                                               "Cube", "Buffer", ""};
  OS << getTexelPrefix(R.TexelType) << Family << Dimensions[unsigned(R.Dim)]
     << (R.Multisampled ? "MS" : "") << (R.Layered ? "Array" : "")
     << (Shadow ? "Shadow" : "");
}

StringRef ResourceTable::getCombinedType(const Resource &R, bool Shadow) {
  llvm::SmallString<32> Text;
  llvm::raw_svector_ostream OS(Text);
  printTextureType(OS, R, "sampler", Shadow);
  return C.B.save(Text);
}

static void printAccess(raw_ostream &OS, const Resource &R, bool Reads,
                        bool Writes) {
  if (R.Coherent)
    OS << "coherent ";
  if (!Writes && (Reads || R.ReadOnly))
    OS << "readonly ";
  if (!Reads)
    OS << "writeonly ";
}

void ResourceTable::declare(raw_ostream &OS, const Resource &R, const Entry &E,
                            bool IsSecond) {
  const bool Shadow = IsSecond && !R.isStorageImage();
  LayoutQualifier Layout = getBinding(C, R);
  if (R.Descriptor == Descriptor::InputAttachment)
    Layout.add("input_attachment_index", R.AttachmentIndex);
  if (R.isStorageImage()) {
    const bool IsWide = getBitWidth(R.TexelType) == 64;
    const ImageFormat Format =
        E.Atomic || IsWide ? getAtomicFormat(R.TexelType) : R.Format;
    if (Format != ImageFormat::Unknown)
      Layout.add(getEnumName(Format));
  }
  OS << Layout << "uniform ";
  if (R.isStorageImage() && E.First != Query)
    printAccess(OS, R, (E.First == Read) != IsSecond,
                (E.First == Write) != IsSecond);
  else if (R.isStorageImage())
    printAccess(OS, R, E.Read || E.Atomic, E.Written || E.Atomic);
  if (R.hasTexels() && C.relaxes(R.Relaxed))
    OS << "mediump ";
  else if (isOpenGLES(C.Env.API))
    OS << "highp ";
  switch (R.Descriptor) {
  case Descriptor::Sampler:
    C.require(Extension::SeparateSamplers);
    OS << (Shadow ? "samplerShadow" : "sampler");
    break;
  case Descriptor::AccelerationStructure:
    OS << "accelerationStructureEXT";
    break;
  case Descriptor::InputAttachment:
    C.require(Extension::InputAttachments);
    printTextureType(OS, R, "subpassInput", Shadow);
    break;
  case Descriptor::SampledImage:
    C.require(Extension::SeparateSamplers);
    [[fallthrough]];
  case Descriptor::UniformTexelBuffer:
    printTextureType(
        OS, R, C.Env.has(Native::SeparateSamplers) ? "texture" : "sampler",
        Shadow);
    break;
  default:
    printTextureType(OS, R, R.isStorageImage() ? "image" : "sampler", Shadow);
  }
  OS << ' ' << E.Names[IsSecond];
  printArraySuffix(OS, C, R);
  OS << ";\n";
}

void ResourceTable::declareSparseLoad(raw_ostream &OS, const Resource &R,
                                      const Entry &E) {
  constexpr unsigned OpImageSparseFetch = 313, OpImageSparseRead = 320;
  constexpr unsigned SparseResidency = 41, StorageImageReadWithoutFormat = 55;
  const bool IsImage = R.isStorageImage();
  const StringRef Struct = C.Names.claim(E.Names[0], "_Result");
  OS << "struct " << Struct << " { int status; " << getTexelPrefix(R.TexelType)
     << "vec4 texel; } " << E.SparseResult
     << ";\nspirv_instruction(capabilities = [" << SparseResidency;
  if (IsImage && R.Format == ImageFormat::Unknown && !E.Atomic)
    OS << ", " << StorageImageReadWithoutFormat;
  OS << "], id = " << (IsImage ? OpImageSparseRead : OpImageSparseFetch)
     << ")\n"
     << Struct << ' ' << E.SparseLoad << '(';
  // Only a `writeonly` parameter takes an image of any format.
  if (IsImage)
    OS << "coherent readonly writeonly ";
  printTextureType(OS, R, IsImage ? "image" : "texture", /*Shadow=*/false);
  OS << (R.Layered ? " source, ivec2 place);\n" : " source, int place);\n");
}

void ResourceTable::declare(raw_ostream &OS) {
  for (auto [R, E] : llvm::zip_equal(C.IF.Resources, Entries)) {
    for (const bool IsSecond : {false, true})
      if (!E.Names[IsSecond].empty())
        declare(OS, R, E, IsSecond);
    for (const StringRef Count : {E.Levels, E.Samples}) {
      if (Count.empty())
        continue;
      printArraySuffix(OS << "uniform int " << Count, C, R);
      OS << ";\n";
    }
    if (!E.SparseLoad.empty())
      declareSparseLoad(OS, R, E);
  }
}

void ResourceTable::tellNames(
    llvm::MutableArrayRef<ResourceNames> Names) const {
  for (auto [Told, E] : llvm::zip_equal(Names, Entries)) {
    for (const StringRef Name : E.Names)
      if (!Name.empty())
        Told.Declarations.emplace_back(Name);
    Told.Levels = E.Levels;
    Told.Samples = E.Samples;
  }
}
