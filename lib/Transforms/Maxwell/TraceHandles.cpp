//===- TraceHandles.cpp - Traces handles to textures and images -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the resource behind each handle, and rebuilds the accesses for it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Maxwell/TraceHandles.h"
#include "HandleSources.h"
#include "RawTexels.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

/// What the code or the host says of a texture or image.
struct View {
  bool IsImage = false;
  Dimension Dim = Dimension::D2;
  bool Layered = false, Multisampled = false, Shadow = false;
  ScalarType Texels = ScalarType::F32;
  ImageFormat Format = ImageFormat::Unknown;

  auto tie() const {
    return std::tie(IsImage, Dim, Layered, Multisampled, Shadow, Texels,
                    Format);
  }
  /// The integers that name one texel.
  unsigned getNumCoordinates() const {
    if (Dim == Dimension::Cube || Dim == Dimension::D3)
      return 3;
    return (Dim == Dimension::D2 ? 2 : 1) + Layered;
  }
};

class HandleTracer {
public:
  HandleTracer(Module &M, Interface &IF, const Host &Outside)
      : B(M), IF(IF), Outside(Outside) {}

  Error run(ShaderOp &Op);

  Leftovers Dead;

private:
  using Describer = function_ref<Expected<View>(HandleSource)>;

  Expected<View> describeTexture(MaxwellTextureOp &Op, HandleSource Source);
  Expected<View> describeImage(MaxwellImageOp &Op, HandleSource Source);
  View describeQueried(HandleSource Source);
  const View *findDeclared(HandleSource Source, bool IsImage) const;
  unsigned declare(HandleSource Source, const View &V, unsigned Count);
  Expected<Value *> createHandle(HandleRead Read, Describer Describe, View &V);
  Expected<Value *> trace(Value *Word, Describer Describe, View &V);

  Value *rebuild(ShaderOp &Access, ArrayRef<Value *> Operands, const View &V);
  Error applyOffsets(ShaderOp &Access, Value *Packed, const View &V,
                     MutableArrayRef<Value *> Operands);
  Error rewriteTextureAccess(MaxwellTextureOp &Op, ShaderOp &Access,
                             Value *Handle, const View &V);
  Error rewriteImageAccess(MaxwellImageOp &Op, ShaderOp &Access, Value *Handle,
                           const View &V);
  Value *answerQuery(MaxwellQueryOp &Op, Value *Handle, const View &V);
  Error replace(ShaderOp &Op);

  ShaderBuilder B;
  Interface &IF;
  const Host &Outside;
  /// The resources of each source, which are views of one another.
  DenseMap<HandleSource, SmallVector<std::pair<View, unsigned>, 1>> Declared;
};

} // namespace

/// Gives \p V the shape that the host has answered, if it has.
static void applyShape(Answer Shape, View &V) {
  static constexpr struct {
    Dimension Dim;
    bool Layered, Multisampled;
  } Shapes[] = {
      {Dimension::D1},       {Dimension::D1, true},        {Dimension::D2},
      {Dimension::D2, true}, {Dimension::D2, false, true}, {Dimension::D3},
      {Dimension::Cube},     {Dimension::Cube, true},      {Dimension::Buffer}};
  if (!Shape || *Shape >= std::size(Shapes))
    return;
  // No shape is both, so that is left to the code.
  bool IsBoth =
      V.Layered && V.Multisampled && Shapes[*Shape].Dim == Dimension::D2;
  V.Dim = Shapes[*Shape].Dim;
  V.Layered = Shapes[*Shape].Layered || IsBoth;
  V.Multisampled = Shapes[*Shape].Multisampled || IsBoth;
}

static bool compares(const User *U) {
  if (auto *Sample = dyn_cast<SampleOp>(U))
    return Sample->getCompare();
  if (auto *Sample = dyn_cast<SampleLodOp>(U))
    return Sample->getCompare();
  return isa<GatherOp>(U) && cast<GatherOp>(U)->getCompare();
}

template <typename OpT> static bool isUsedOnlyBy(const ShaderOp &Op) {
  return all_of(Op.users(), [](const User *U) { return isa<OpT>(U); });
}

const View *HandleTracer::findDeclared(HandleSource Source,
                                       bool IsImage) const {
  auto Known = Declared.find(Source);
  if (Known != Declared.end())
    for (const auto &[V, Index] : Known->second)
      if (V.IsImage == IsImage)
        return &V;
  return nullptr;
}

Expected<View> HandleTracer::describeTexture(MaxwellTextureOp &Op,
                                             HandleSource Source) {
  const View Code = {false, Op.getDim(), Op.getLayered(), Op.getMultisampled()};
  View V = Code;
  applyShape(Outside.ask(Topic::TextureShape, Source), V);
  bool Fetches = isUsedOnlyBy<TexelLoadOp>(Op);
  if (Fetches ? V.Dim == Dimension::Cube ||
                    V.getNumCoordinates() != Code.getNumCoordinates()
              : V.tie() != Code.tie())
    return makeError("the instruction does not suit the dimension of {0}",
                     getSlotName("tex", Source));
  V.Shadow = any_of(Op.users(), compares);
  // A level is the same with and without comparison, and one view is better.
  if (const View *Earlier = findDeclared(Source, /*IsImage=*/false);
      Earlier && isUsedOnlyBy<TextureLodOp>(Op))
    V.Shadow = Earlier->Shadow;
  if (!V.Shadow)
    V.Texels = toScalarType(Outside.ask(Topic::TextureType, Source));
  return V;
}

static ImageFormat getDefaultFormat(unsigned Bytes, bool IsAtomic) {
  switch (Bytes) {
  case 1:
    return ImageFormat::R8ui;
  case 2:
    return ImageFormat::R16ui;
  case 4:
    return ImageFormat::R32ui;
  case 8:
    return IsAtomic ? ImageFormat::R64ui : ImageFormat::Rg32ui;
  case 16:
    return ImageFormat::Rgba32ui;
  default:
    return ImageFormat::Unknown;
  }
}

static void applyFormat(Answer Format, View &V) {
  if (Format && *Format != 0 && *Format < NumCases<ImageFormat>)
    V.Format = ImageFormat(*Format);
  if (V.Format != ImageFormat::Unknown)
    V.Texels = getTexelType(V.Format);
}

Expected<View> HandleTracer::describeImage(MaxwellImageOp &Op,
                                           HandleSource Source) {
  const View Code = {true, Op.getDim(), Op.getLayered()};
  View V = Code;
  applyShape(Outside.ask(Topic::ImageShape, Source), V);
  if (V.Multisampled || V.getNumCoordinates() != Code.getNumCoordinates())
    return makeError("the instruction does not suit the dimension of {0}",
                     getSlotName("img", Source));

  unsigned Bytes = Op.getRawBytes(), AtomicBits = 0;
  for (User *U : Op.users())
    if (isa<TexelAtomicOp>(U))
      AtomicBits = U->getType()->getScalarSizeInBits();
  V.Format = getDefaultFormat(AtomicBits ? AtomicBits / 8 : Bytes, AtomicBits);
  applyFormat(Outside.ask(Topic::ImageFormat, Source), V);
  bool Suits = AtomicBits
                   ? !isFloat(V.Texels) && getNumComponents(V.Format) == 1 &&
                         getTexelBytes(V.Format) * 8 == AtomicBits
                   : getBitWidth(V.Texels) == 32 &&
                         (!Bytes || (V.Format != ImageFormat::Unknown &&
                                     getTexelBytes(V.Format) == Bytes));
  if (!Suits)
    return makeError("the instruction does not suit the format {0} of {1}",
                     getEnumName(V.Format), getSlotName("img", Source));
  return V;
}

View HandleTracer::describeQueried(HandleSource Source) {
  for (bool IsImage : {true, false})
    if (const View *Earlier = findDeclared(Source, IsImage))
      return *Earlier;
  View V;
  Answer Format = Outside.ask(Topic::ImageFormat, Source);
  V.IsImage = Format.has_value();
  applyShape(
      Outside.ask(V.IsImage ? Topic::ImageShape : Topic::TextureShape, Source),
      V);
  if (V.IsImage)
    applyFormat(Format, V);
  else
    V.Texels = toScalarType(Outside.ask(Topic::TextureType, Source));
  return V;
}

unsigned HandleTracer::declare(HandleSource Source, const View &V,
                               unsigned Count) {
  unsigned First = Unassigned;
  auto &Views = Declared[Source];
  for (const auto &[Other, Index] : Views) {
    if (Other.tie() == V.tie())
      return Index;
    if (Other.IsImage == V.IsImage)
      First = std::min(First, Index);
  }
  Views.emplace_back(V, IF.Resources.size());
  Resource &R = IF.Resources.emplace_back();
  if (V.Dim == Dimension::Buffer)
    R.Descriptor = V.IsImage ? Descriptor::StorageTexelBuffer
                             : Descriptor::UniformTexelBuffer;
  else
    R.Descriptor =
        V.IsImage ? Descriptor::StorageImage : Descriptor::CombinedImageSampler;
  R.Slot = getSlotName(V.IsImage ? "img" : "tex", Source);
  R.AliasOf = First;
  R.IsArray = Count;
  R.Count = std::max(Count, 1u);
  std::tie(std::ignore, R.Dim, R.Layered, R.Multisampled, R.Shadow, R.TexelType,
           R.Format) = V.tie();
  return Views.back().second;
}

/// Moves \p Source back to the start of an array that an option puts it in, and
/// gives its place there.
static unsigned findElement(const Host &Outside, HandleSource &Source) {
  auto After = Outside.Presets.upper_bound({Topic::TextureCount, Source});
  if (After == Outside.Presets.begin())
    return 0;
  auto [Array, Count] = *std::prev(After);
  uint64_t Element = (Source - Array.Subject) / 4;
  if (Array.About != Topic::TextureCount || Element >= Count)
    return 0;
  Source = Array.Subject;
  return Element;
}

Expected<Value *> HandleTracer::createHandle(HandleRead Read,
                                             Describer Describe, View &V) {
  Value *Index = B.getIndex(findElement(Outside, Read.Source));
  unsigned Count = Outside.ask(Topic::TextureCount, Read.Source).value_or(0);
  if (Error E = Describe(Read.Source).moveInto(V))
    return E;
  if ((Read.Index && !Count) || Count > MaxBankSize / 4)
    return makeError("{0} is an array; give it a count:N of at most {1} with "
                     "--{2}",
                     getSlotName(V.IsImage ? "img" : "tex", Read.Source),
                     MaxBankSize / 4, V.IsImage ? "image" : "texture");
  if (Read.Index)
    Index = B.createMath(Intrinsic::umin, {B.CreateAdd(Read.Index, Index),
                                           B.getIndex(Count - 1)});
  return B.createResourceHandle(IF, declare(Read.Source, V, Count), Index,
                                /*NonUniform=*/true);
}

Expected<Value *> HandleTracer::trace(Value *Word, Describer Describe,
                                      View &V) {
  std::optional<HandleTrace> Trace = HandleTrace::follow(IF, Word);
  if (!Trace)
    return makeError(
        unsupported("the handle cannot be traced to a constant bank"));
  IRBuilderBase::InsertPointGuard Restore(B);
  SmallVector<Value *, 2> Handles;
  for (const HandleRead &Read : Trace->getReads()) {
    if (Read.Word != stripBitCasts(Word))
      B.SetInsertPoint(Read.Word);
    View Earlier = V;
    if (Error E =
            createHandle(Read, Describe, V).moveInto(Handles.emplace_back()))
      return E;
    if (Handles.size() > 1 && V.tie() != Earlier.tie())
      return makeError(
          unsupported("the handle is a choice among unlike resources"));
  }
  return Trace->choose(Handles);
}

/// The same access with other operands, and with the texels' own type.
Value *HandleTracer::rebuild(ShaderOp &Access, ArrayRef<Value *> Operands,
                             const View &V) {
  Type *T = Access.getType();
  if (getWidth(T) == 4)
    T = withWidth(B.getType(V.Texels), 4);
  return B.createOp(Access.getCode(), T, Operands);
}

/// Casts each component alone, so that no cast is left if the code wants the
/// integers.
static Value *castComponents(ShaderBuilder &B, Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  SmallVector<Value *, 4> Components;
  for (unsigned Index = 0; Index != getWidth(To); ++Index)
    Components.push_back(
        B.CreateBitCast(B.createComponent(V, Index), To->getScalarType()));
  return B.createVector(Components);
}

Error HandleTracer::applyOffsets(ShaderOp &Access, Value *Packed, const View &V,
                                 MutableArrayRef<Value *> Operands) {
  unsigned NumAxes = V.getNumCoordinates() - V.Layered;
  KnownBits Bits = computeKnownBits(Packed, Access.getDataLayout())
                       .trunc(NumAxes * TexelOffsetBits);
  SmallVector<Value *, 4> Parts;
  if (Bits.isConstant()) {
    for (unsigned Axis = 0; Axis != NumAxes; ++Axis)
      Parts.push_back(
          B.getInt(Bits.getConstant()
                       .extractBits(TexelOffsetBits, Axis * TexelOffsetBits)
                       .sext(32)));
    Operands[isa<SampleOp>(Access) ? unsigned(SampleOp::OffsetArg)
                                   : SampleLodOp::OffsetArg] =
        B.createVector(Parts);
    return Error::success();
  }

  // The host takes only constants. At one level, moving the coordinates is the
  // same.
  auto *Sample = dyn_cast<SampleLodOp>(&Access);
  if (!Sample || !Sample->getLod() || !match(Sample->getLod(), m_AnyZeroFP()))
    return makeError(
        unsupported("offsets that are not constants need level zero"));
  Value *Coord = Sample->getCoord();
  Value *Size =
      B.createTextureSize(withWidth(B.getInt32Ty(), V.getNumCoordinates()),
                          Operands[0], B.getIndex(0));
  for (unsigned Axis = 0; Axis != V.getNumCoordinates(); ++Axis) {
    Parts.push_back(B.createComponent(Coord, Axis));
    if (Axis == NumAxes)
      continue;
    Value *Texels = B.CreateSIToFP(
        B.createSBitExtract(Packed, B.getIndex(Axis * TexelOffsetBits),
                            B.getIndex(TexelOffsetBits)),
        B.getFloatTy());
    Value *Whole =
        B.CreateUIToFP(B.createComponent(Size, Axis), B.getFloatTy());
    Parts.back() = B.CreateFAdd(Parts.back(), B.CreateFDiv(Texels, Whole));
  }
  Operands[SampleLodOp::CoordArg] = B.createVector(Parts);
  return Error::success();
}

Error HandleTracer::rewriteTextureAccess(MaxwellTextureOp &Op, ShaderOp &Access,
                                         Value *Handle, const View &V) {
  SmallVector<Value *, 12> Operands(Access.args());
  Operands[0] = Handle;
  if (auto *Fetch = dyn_cast<TexelLoadOp>(&Access)) {
    auto OrZero = [&](Value *Given) { return Given ? Given : B.getIndex(0); };
    bool HasLevels = V.Dim != Dimension::Buffer && !V.Multisampled;
    Operands[TexelLoadOp::LodArg] =
        HasLevels ? OrZero(Fetch->getLod()) : nullptr;
    Operands[TexelLoadOp::SampleArg] =
        V.Multisampled ? OrZero(Fetch->getSample()) : nullptr;
  }
  if (Op.getOffsets() && isa<SampleOp, SampleLodOp>(Access))
    if (Error E = applyOffsets(Access, Op.getOffsets(), V, Operands))
      return E;
  Access.replaceAllUsesWith(
      castComponents(B, rebuild(Access, Operands, V), Access.getType()));
  return Error::success();
}

Error HandleTracer::rewriteImageAccess(MaxwellImageOp &Op, ShaderOp &Access,
                                       Value *Handle, const View &V) {
  SmallVector<Value *, 8> Operands(Access.args());
  Operands[0] = Handle;
  bool IsRaw = Op.getRawBytes();
  Type *Texel = withWidth(B.getType(V.Texels), 4);
  if (isa<TexelStoreOp>(Access)) {
    Value *&Data = Operands[TexelStoreOp::ValueArg];
    Data =
        IsRaw ? decodeTexel(B, V.Format, Data) : castComponents(B, Data, Texel);
  }
  if (auto *Atomic = dyn_cast<TexelAtomicOp>(&Access);
      Atomic && !IsRaw && isSigned(V.Texels) &&
      (Atomic->getKind() == AtomicKind::UMin ||
       Atomic->getKind() == AtomicKind::UMax))
    Operands[TexelAtomicOp::KindArg] = B.getIndex(
        unsigned(Atomic->getKind() == AtomicKind::UMin ? AtomicKind::SMin
                                                       : AtomicKind::SMax));
  Value *New = rebuild(Access, Operands, V);
  if (IsRaw && isa<TexelLoadOp>(Access))
    New = encodeTexel(B, V.Format, New);
  Access.replaceAllUsesWith(castComponents(B, New, Access.getType()));
  return Error::success();
}

Value *HandleTracer::answerQuery(MaxwellQueryOp &Op, Value *Handle,
                                 const View &V) {
  bool HasLevels = !V.IsImage && !V.Multisampled && V.Dim != Dimension::Buffer;
  bool IsCube = V.Dim == Dimension::Cube;
  unsigned NumSizes = IsCube ? 2 + V.Layered : V.getNumCoordinates();
  unsigned Component = Op.getComponent();
  if (Component == QueryLevels && HasLevels)
    return B.createTextureLevels(Handle);
  if (Component == QuerySamples && V.Multisampled)
    return B.createTextureSamples(Handle);

  Value *Size = B.getIndex(1);
  if (Component < NumSizes) {
    Value *Lod = HasLevels ? Op.getLod() : nullptr;
    if (Lod && !match(Lod, m_Zero()))
      Lod = B.createMath(
          Intrinsic::umin,
          {Lod, B.CreateSub(B.createTextureLevels(Handle), B.getIndex(1))});
    Size = B.createComponent(
        B.createTextureSize(withWidth(B.getInt32Ty(), NumSizes), Handle, Lod),
        Component);
  }
  // The hardware has a cube image as an array of its faces.
  constexpr unsigned NumFaces = 6;
  return IsCube && V.IsImage && Component == 2
             ? B.CreateMul(Size, B.getIndex(NumFaces))
             : Size;
}

/// Whether \p U has the form in which the front end emits an access.
static bool isPlainAccess(const User *U) {
  if (auto *Store = dyn_cast<TexelStoreOp>(U))
    return Store->getValue()->getType()->getScalarSizeInBits() == 32;
  return isa<TexelAtomicOp>(U) ||
         (isa<SampleOp, SampleLodOp, GatherOp, TexelLoadOp, TextureLodOp>(U) &&
          U->getType()->getScalarSizeInBits() == 32);
}

Error HandleTracer::replace(ShaderOp &Op) {
  auto *Texture = dyn_cast<MaxwellTextureOp>(&Op);
  auto *Image = dyn_cast<MaxwellImageOp>(&Op);
  auto Describe = [&](HandleSource Source) -> Expected<View> {
    return Texture ? describeTexture(*Texture, Source)
           : Image ? describeImage(*Image, Source)
                   : describeQueried(Source);
  };
  B.SetInsertPoint(&Op);
  View V;
  Expected<Value *> Handle = trace(Op.getArgOperand(0), Describe, V);
  if (!Handle)
    return Handle.takeError();
  Dead.add(&Op);
  Dead.add(*Handle);
  if (!Texture && !Image) {
    Op.replaceAllUsesWith(answerQuery(cast<MaxwellQueryOp>(Op), *Handle, V));
    return Error::success();
  }

  if (!all_of(Op.users(), isPlainAccess))
    return makeError(unsupported("the handle has a use that is no access"));
  for (User *U : make_early_inc_range(Op.users())) {
    auto &Access = *cast<ShaderOp>(U);
    B.SetInsertPoint(&Access);
    if (Error E = Texture ? rewriteTextureAccess(*Texture, Access, *Handle, V)
                          : rewriteImageAccess(*Image, Access, *Handle, V))
      return E;
    Dead.erase(&Access);
  }
  return Error::success();
}

Error HandleTracer::run(ShaderOp &Op) {
  // Each of the three operations has its origin last.
  auto *Origin = cast<ConstantInt>(Op.getArgOperand(Op.arg_size() - 1));
  if (Error E = replace(Op))
    return atCode(Origin->getZExtValue(), std::move(E));
  return Error::success();
}

PreservedAnalyses TraceHandlesPass::run(Module &M, ModuleAnalysisManager &AM) {
  SmallVector<ShaderOp *, 16> Ops = findOps(
      M, {OpCode::MaxwellTexture, OpCode::MaxwellImage, OpCode::MaxwellQuery});
  Interface *IF = Ops.empty() ? nullptr : getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  // Queries say little about a resource, so they take what the accesses say.
  SmallVector<ShaderOp *, 16> Accesses, Queries;
  for (ShaderOp *Op : Ops)
    (isa<MaxwellQueryOp>(Op) || isUsedOnlyBy<TextureLodOp>(*Op) ? Queries
                                                                : Accesses)
        .push_back(Op);
  size_t First = IF->Resources.size();
  HandleTracer Tracer(M, *IF, Outside);
  for (ShaderOp *Op : concat<ShaderOp *>(Accesses, Queries))
    if (reportError(M.getContext(), Tracer.run(*Op)))
      break;
  Tracer.Dead.sweep();
  markCoherent(M, *IF, First);
  return PreservedAnalyses::none();
}
