//===- HandleBinder.cpp - Declares textures and images --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses the shape and format of each texture and image, finds the array that
/// it belongs to, and declares it.
///
//===----------------------------------------------------------------------===//

#include "HandleBinder.h"
#include "RawTexels.h"
#include "Recovery.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include <numeric>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// Gives \p V the shape that the host has answered with, if any.
static void applyShape(Answer Shape, HandleView &V) {
  static constexpr struct {
    Dimension Dim;
    bool Layered, Multisampled;
  } Shapes[] = {
      {Dimension::D1},       {Dimension::D1, true},        {Dimension::D2},
      {Dimension::D2, true}, {Dimension::D2, false, true}, {Dimension::D3},
      {Dimension::Cube},     {Dimension::Cube, true},      {Dimension::Buffer}};
  if (!Shape || *Shape >= std::size(Shapes))
    return;
  // The host has no answer for a multisampled array, so the instruction decides
  // that.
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

const HandleView *HandleBinder::findDeclared(HandleSource Source,
                                             bool IsImage) const {
  auto Known = Declared.find(Source);
  if (Known != Declared.end())
    for (const Declaration &Each : Known->second)
      if (Each.V.IsImage == IsImage)
        return &Each.V;
  return nullptr;
}

/// The instruction's shape takes precedence, since a host can view a texture
/// with or without its layers and faces. There are two exceptions: shapes that
/// a fetch cannot tell apart, and a 1D access to a 2D texture, which has no 1D
/// view.
HandleView HandleBinder::describeTexture(MaxwellTextureOp &Op,
                                         HandleSource Source) {
  HandleView V = {false, Op.getDim(), Op.getLayered(), Op.getMultisampled()};
  HandleView Bound = V;
  applyShape(Outside.ask(Topic::TextureShape, Source), Bound);
  if (isUsedOnlyBy<TexelLoadOp>(Op) && Bound.Dim != Dimension::Cube &&
      Bound.getNumCoordinates() == V.getNumCoordinates())
    V = Bound;
  else if (V.Dim == Dimension::D1 && Bound.Dim == Dimension::D2 &&
           !Bound.Multisampled)
    V.Dim = Dimension::D2;
  V.Shadow = any_of(Op.users(), compares);
  // A level query works with or without comparison, so reuse the earlier view.
  if (const HandleView *Earlier = findDeclared(Source, /*IsImage=*/false);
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

static void applyFormat(Answer Format, HandleView &V) {
  if (Format && *Format != 0 && *Format < NumCases<ImageFormat>)
    V.Format = ImageFormat(*Format);
  if (V.Format != ImageFormat::Unknown)
    V.Texels = getTexelType(V.Format);
}

/// An atomic needs a texel that is one integer of its own width.
static bool allowsAtomics(const HandleView &V, unsigned Bits) {
  return !isFloat(V.Texels) && getNumComponents(V.Format) == 1 &&
         getTexelBytes(V.Format) * 8 == Bits;
}

/// A load or a store needs 32-bit components. If it moves \p RawBytes of the
/// stored bits, the format must be known and have texels of that size.
static bool allowsAccess(const HandleView &V, unsigned RawBytes) {
  if (getBitWidth(V.Texels) != 32)
    return false;
  return !RawBytes || (V.Format != ImageFormat::Unknown &&
                       getTexelBytes(V.Format) == RawBytes);
}

Expected<HandleView> HandleBinder::describeImage(MaxwellImageOp &Op,
                                                 HandleSource Source) {
  const HandleView Code = {true, Op.getDim(), Op.getLayered()};
  HandleView V = Code;
  applyShape(Outside.ask(Topic::ImageShape, Source), V);
  if (V.Multisampled || V.getNumCoordinates() != Code.getNumCoordinates())
    V = Code;

  unsigned Bytes = Op.getRawBytes(), AtomicBits = 0;
  for (User *U : Op.users())
    if (isa<TexelAtomicOp>(U))
      AtomicBits = U->getType()->getScalarSizeInBits();
  V.Format = getDefaultFormat(AtomicBits ? AtomicBits / 8 : Bytes, AtomicBits);
  applyFormat(Outside.ask(Topic::ImageFormat, Source), V);
  if (!(AtomicBits ? allowsAtomics(V, AtomicBits) : allowsAccess(V, Bytes)))
    return makeError(
        "the instruction does not suit the format {0} of {1}; give --image a "
        "format whose texels have the size and type that it accesses",
        getEnumName(V.Format), getSlotName("img", Source));
  return V;
}

HandleView HandleBinder::describeQueried(HandleSource Source) {
  for (bool IsImage : {true, false})
    if (const HandleView *Earlier = findDeclared(Source, IsImage))
      return *Earlier;
  HandleView V;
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

Expected<HandleView> HandleBinder::describe(ShaderOp &Op, HandleSource Source) {
  if (auto *Texture = dyn_cast<MaxwellTextureOp>(&Op))
    return describeTexture(*Texture, Source);
  if (auto *Image = dyn_cast<MaxwellImageOp>(&Op))
    return describeImage(*Image, Source);
  return describeQueried(Source);
}

/// Whether two forms of one source name the same texture and sampler.
static bool isSameHandle(const HandleForm &A, const HandleForm &B) {
  return A.Bits == B.Bits &&
         equal(A.Words, B.Words, [](const auto &X, const auto &Y) {
           return X.Shift == Y.Shift && X.Stride == Y.Stride;
         });
}

/// Records how the handle is composed, for the reflection, unless it is simply
/// the word that its slot names.
static void stateHandle(const HandleForm &Form, SourceBinding &Binding) {
  if (!Form.Bits && none_of(Form.Words, [](const HandleForm::Word &W) {
        return W.Stride || W.Shift || W.Mask != ~0u;
      }))
    return;
  for (const HandleForm::Word &W : Form.Words)
    Binding.HandleWords.push_back(
        {getBank(W.Start), getOffset(W.Start), W.Stride, W.Shift, W.Mask});
  Binding.HandleBits = Form.Bits;
}

unsigned HandleBinder::declare(HandleSource Source, const HandleForm &Form,
                               const HandleView &V, unsigned Count) {
  auto IsBuffer = [](const HandleView &Any) {
    return Any.Dim == Dimension::Buffer;
  };
  unsigned First = Unassigned, NumHandles = 0;
  std::optional<unsigned> Number;
  auto &Views = Declared[Source];
  for (const Declaration &Other : Views) {
    if (Other.V.IsImage != V.IsImage)
      continue;
    NumHandles = std::max(NumHandles, Other.Number + 1);
    if (!isSameHandle(Other.Form, Form))
      continue;
    // One use may mask off what another needs.
    for (auto [Stated, W] :
         zip(IF.Resources[Other.Resource].HandleWords, Form.Words))
      Stated.Mask |= W.Mask;
    if (Other.V.tie() == V.tie())
      return Other.Resource;
    Number = Other.Number;
    if (IsBuffer(Other.V) == IsBuffer(V))
      First = std::min(First, Other.Resource);
  }
  Views.push_back(
      {V, Form, Number.value_or(NumHandles), unsigned(IF.Resources.size())});
  Resource &R = IF.Resources.emplace_back();
  if (V.Dim == Dimension::Buffer)
    R.Descriptor = V.IsImage ? Descriptor::StorageTexelBuffer
                             : Descriptor::UniformTexelBuffer;
  else
    R.Descriptor = V.IsImage              ? Descriptor::StorageImage
                   : Source == PoolSource ? Descriptor::SampledImage
                                          : Descriptor::CombinedImageSampler;
  R.Slot = getSlotName(V.IsImage ? "img" : "tex", Source);
  if (Views.back().Number)
    R.Slot += "." + utostr(Views.back().Number);
  stateHandle(Form, R);
  R.AliasOf = First;
  R.IsArray = Count || Source == PoolSource;
  R.Count = R.IsArray ? Count : 1;
  std::tie(std::ignore, R.Dim, R.Layered, R.Multisampled, R.Shadow, R.TexelType,
           R.Format) = V.tie();
  R.Shadow &= Source != PoolSource;
  return Views.back().Resource;
}

/// The start and the count of the nearest array that the options declare at or
/// before \p Form. The count is 0 if there is none.
static std::pair<HandleSource, unsigned> findArray(const Host &Outside,
                                                   const HandleForm &Form) {
  HandleSource Source = Form.getSource();
  auto After = Outside.Presets.upper_bound({Topic::TextureCount, Source});
  if (After == Outside.Presets.begin() ||
      Form.Words.back().Stride !=
          (Form.Words.size() > 1 ? 0 : Form.Words[0].Stride))
    return {Source, 0};
  auto [Array, Count] = *std::prev(After);
  if (Array.About != Topic::TextureCount ||
      Source - Array.Subject >= MaxBankSize)
    return {Source, 0};
  return {Array.Subject, Count};
}

unsigned HandleBinder::getStride(HandleSource Array) const {
  constexpr unsigned HandleSize = 4;
  unsigned Stride = Outside.ask(Topic::TextureStride, Array).value_or(0);
  return Stride ? Stride : Strides.lookup_or(Array, HandleSize);
}

static bool isElement(uint64_t Distance, uint64_t Stride, unsigned Count) {
  return Distance % Stride == 0 && Distance / Stride < Count;
}

void HandleBinder::noteStride(const HandleForm &Form) {
  if (!Form.isIndexed() || Form.Words.size() != 1)
    return;
  unsigned Stride = Form.Words[0].Stride;
  auto [Array, Count] = findArray(Outside, Form);
  if (!isElement(Form.getSource() - Array, Stride, Count))
    Array = Form.getSource();
  Strides[Array] = std::gcd(Strides.lookup(Array), Stride);
}

/// Computes which of the \p Count elements of \p Array the handle names, and
/// changes \p Form to describe the whole array.
Value *HandleBinder::createElementIndex(HandleForm &Form, Value *Index,
                                        HandleSource Array, unsigned Count) {
  const uint64_t Distance = Form.getSource() - Array;
  // The first word that the index moves selects the element.
  const bool OnlySecondMoves = Form.isIndexed() && !Form.Words[0].Stride;
  HandleForm::Word &Word = Form.Words[OnlySecondMoves ? 1 : 0];
  const unsigned CodeStride = Word.Stride;
  const bool KeepsCodeStride = Form.isIndexed() && Form.Words.size() > 1 &&
                               !Outside.ask(Topic::TextureStride, Array);
  const unsigned Stride = KeepsCodeStride ? CodeStride : getStride(Array);

  Value *Element = B.getIndex(Distance / Stride);
  if (CodeStride) {
    const unsigned Common = std::gcd(CodeStride, Stride);
    Index = B.CreateMul(Index, B.getIndex(CodeStride / Common));
    Index = B.CreateUDiv(Index, B.getIndex(Stride / Common));
    Element = B.createMath(
        Intrinsic::umin, {B.CreateAdd(Index, Element), B.getIndex(Count - 1)});
  }

  Word.Start -= Distance;
  for (HandleForm::Word &Each : Form.Words)
    if (&Each == &Word || (CodeStride && Each.Stride == CodeStride))
      Each.Stride = Stride;
  return Element;
}

Expected<BoundHandle> HandleBinder::bindForm(ShaderOp &Op, HandleForm Form,
                                             Value *Index) {
  auto [Source, Count] = findArray(Outside, Form);
  if (!Count ||
      !isElement(Form.getSource() - Source, getStride(Source), Count)) {
    Source = Form.getSource();
    Count = Outside.ask(Topic::TextureCount, Source).value_or(0);
  }
  Expected<HandleView> V = describe(Op, Source);
  if (!V)
    return V.takeError();
  if ((Form.isIndexed() && !Count) || Count > MaxBankSize / 4)
    return makeError("{0} is an array; give it a count:N of at most {1} with "
                     "--{2}",
                     getSlotName(V->IsImage ? "img" : "tex", Source),
                     MaxBankSize / 4, V->IsImage ? "image" : "texture");

  Value *Element =
      Count ? createElementIndex(Form, Index, Source, Count) : B.getIndex(0);
  return BoundHandle{B.createResourceHandle(IF,
                                            declare(Source, Form, *V, Count),
                                            Element, /*NonUniform=*/true),
                     *V};
}

Expected<BoundHandle> HandleBinder::bindChoice(ShaderOp &Op,
                                               const HandleChoice &Choice) {
  BoundHandle All;
  for (auto [Number, Form] : enumerate(Choice.Forms)) {
    if (Form.Words.empty())
      continue;
    Expected<BoundHandle> Own = bindForm(Op, Form, Choice.Index);
    if (!Own)
      return Own.takeError();
    if (!All.Handle) {
      All = *Own;
      continue;
    }
    if (Own->V.tie() != All.V.tie())
      return makeError(unsupported(
          "the handle is chosen at run time among resources of different "
          "shapes or types; describe them alike with --texture or --image"));
    All.Handle =
        B.CreateSelect(B.CreateICmpEQ(Choice.Number, B.getIndex(Number)),
                       Own->Handle, All.Handle);
  }
  return All;
}

Value *HandleBinder::createPooled(unsigned Resource, Value *Index) {
  if (unsigned Count = IF.Resources[Resource].Count)
    Index = B.createMath(Intrinsic::umin, {Index, B.getIndex(Count - 1)});
  return B.createResourceHandle(IF, Resource, Index, /*NonUniform=*/true);
}

Expected<BoundHandle> HandleBinder::bindPool(ShaderOp &Op) {
  Expected<HandleView> V = describe(Op, PoolSource);
  if (!V)
    return V.takeError();
  unsigned Count = Outside.ask(Topic::TextureCount, PoolSource).value_or(0);
  unsigned Pool = declare(PoolSource, {}, *V, std::min(Count, TextureMask + 1));
  return BoundHandle{
      createPooled(Pool, B.CreateAnd(Op.getArgOperand(0), TextureMask)), *V,
      /*IsPooled=*/true};
}

Value *HandleBinder::createSampler(Value *Word, bool Compares) {
  constexpr unsigned MaxSamplers = 1 << (32 - SamplerShift);
  if (Samplers[Compares] == Unassigned) {
    Samplers[Compares] = IF.Resources.size();
    Resource &R = IF.Resources.emplace_back();
    R.Descriptor = Descriptor::Sampler;
    R.Slot = getSlotName("sampler", PoolSource);
    R.AliasOf = Samplers[!Compares];
    R.IsArray = true;
    R.Count = std::min(Outside.ask(Topic::TextureCount, PoolSource).value_or(0),
                       MaxSamplers);
    R.Shadow = Compares;
  }
  return createPooled(Samplers[Compares], B.CreateLShr(Word, SamplerShift));
}
