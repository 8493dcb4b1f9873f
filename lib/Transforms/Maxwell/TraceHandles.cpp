//===- TraceHandles.cpp - Traces handles to textures and images -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns Maxwell's texture and image handles into declared resources.
/// HandleSources.h finds where each handle comes from, HandleBinder.h declares
/// its resource, and HandleAccesses.h rewrites the accesses.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Maxwell/TraceHandles.h"
#include "HandleSources.h"
#include "RawTexels.h"
#include "TextureOffsets.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/PatternMatch.h"
#include <numeric>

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

/// What an access goes through. Only a texture of the pool has its own sampler.
struct Binding {
  Value *Handle = nullptr;
  View V;
  bool IsPooled = false;
};

class HandleTracer {
public:
  HandleTracer(Module &M, Interface &IF, const Host &Outside)
      : B(M), IF(IF), Outside(Outside) {}

  Error run(ArrayRef<ShaderOp *> Ops);

  Leftovers Dead;

private:
  struct Declaration {
    View V;
    HandleForm Form;
    /// Tells apart the handles that one source is part of.
    unsigned Number;
    unsigned Resource;
  };

  Expected<View> describe(ShaderOp &Op, HandleSource Source);
  View describeTexture(MaxwellTextureOp &Op, HandleSource Source);
  Expected<View> describeImage(MaxwellImageOp &Op, HandleSource Source);
  View describeQueried(HandleSource Source);
  const View *findDeclared(HandleSource Source, bool IsImage) const;
  unsigned declare(HandleSource Source, const HandleForm &Form, const View &V,
                   unsigned Count);
  unsigned getStride(HandleSource Array) const;
  void noteStride(const HandleForm &Form);
  Expected<Binding> bindForm(ShaderOp &Op, HandleForm Form, Value *Index);
  Expected<Binding> bindChoice(ShaderOp &Op, const HandleChoice &Choice);
  Value *createPooled(unsigned Resource, Value *Index);
  Expected<Binding> bindPool(ShaderOp &Op);
  Value *createSampler(Value *Word, bool Compares);

  Value *rebuild(ShaderOp &Access, OpCode Code, ArrayRef<Value *> Operands,
                 const View &V);
  void finishAccess(ShaderOp &Access, Value *New,
                    function_ref<Value *(Value *)> Edit);
  void rewriteTextureAccess(MaxwellTextureOp &Op, ShaderOp &Access,
                            const Binding &To);
  void rewriteImageAccess(MaxwellImageOp &Op, ShaderOp &Access,
                          const Binding &To);
  Value *answerQuery(MaxwellQueryOp &Op, Value *Handle, const View &V);
  Error replace(ShaderOp &Op, const std::optional<HandleChoice> &Choice);
  void drop(ShaderOp &Op);

  ShaderBuilder B;
  Interface &IF;
  const Host &Outside;
  /// The resources of each source.
  DenseMap<HandleSource, SmallVector<Declaration, 1>> Declared;
  /// For each array, the largest stride that all its reads agree with.
  SmallDenseMap<HandleSource, unsigned, 2> Strides;
  /// The pool of samplers, without and with comparison.
  unsigned Samplers[2] = {Unassigned, Unassigned};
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
    for (const Declaration &Each : Known->second)
      if (Each.V.IsImage == IsImage)
        return &Each.V;
  return nullptr;
}

/// A host can view a texture with or without its layers and faces, so the
/// instruction's shape counts. The exceptions are what a fetch does not tell
/// apart, and a row of a 2D texture, which no 1D view can show.
View HandleTracer::describeTexture(MaxwellTextureOp &Op, HandleSource Source) {
  View V = {false, Op.getDim(), Op.getLayered(), Op.getMultisampled()};
  View Bound = V;
  applyShape(Outside.ask(Topic::TextureShape, Source), Bound);
  if (isUsedOnlyBy<TexelLoadOp>(Op) && Bound.Dim != Dimension::Cube &&
      Bound.getNumCoordinates() == V.getNumCoordinates())
    V = Bound;
  else if (V.Dim == Dimension::D1 && Bound.Dim == Dimension::D2 &&
           !Bound.Multisampled)
    V.Dim = Dimension::D2;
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
    V = Code;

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

Expected<View> HandleTracer::describe(ShaderOp &Op, HandleSource Source) {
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

/// Tells the host what the slot alone does not.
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

unsigned HandleTracer::declare(HandleSource Source, const HandleForm &Form,
                               const View &V, unsigned Count) {
  auto IsBuffer = [](const View &Any) { return Any.Dim == Dimension::Buffer; };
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

/// The last array that an option starts at or before \p Form, with its count.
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

unsigned HandleTracer::getStride(HandleSource Array) const {
  constexpr unsigned HandleSize = 4;
  unsigned Stride = Outside.ask(Topic::TextureStride, Array).value_or(0);
  return Stride ? Stride : Strides.lookup_or(Array, HandleSize);
}

static bool isElement(uint64_t Distance, uint64_t Stride, unsigned Count) {
  return Distance % Stride == 0 && Distance / Stride < Count;
}

void HandleTracer::noteStride(const HandleForm &Form) {
  if (!Form.isIndexed() || Form.Words.size() != 1)
    return;
  unsigned Stride = Form.Words[0].Stride;
  auto [Array, Count] = findArray(Outside, Form);
  if (!isElement(Form.getSource() - Array, Stride, Count))
    Array = Form.getSource();
  Strides[Array] = std::gcd(Strides.lookup(Array), Stride);
}

Expected<Binding> HandleTracer::bindForm(ShaderOp &Op, HandleForm Form,
                                         Value *Index) {
  auto [Source, Count] = findArray(Outside, Form);
  uint64_t Distance = Form.getSource() - Source;
  if (!Count || !isElement(Distance, getStride(Source), Count)) {
    Source = Form.getSource();
    Distance = 0;
    Count = Outside.ask(Topic::TextureCount, Source).value_or(0);
  }
  Expected<View> V = describe(Op, Source);
  if (!V)
    return V.takeError();
  if ((Form.isIndexed() && !Count) || Count > MaxBankSize / 4)
    return makeError("{0} is an array; give it a count:N of at most {1} with "
                     "--{2}",
                     getSlotName(V->IsImage ? "img" : "tex", Source),
                     MaxBankSize / 4, V->IsImage ? "image" : "texture");

  Value *Element = B.getIndex(0);
  if (Count) {
    // The first word that moves counts the elements.
    HandleForm::Word &Word =
        Form.Words[Form.isIndexed() && !Form.Words[0].Stride];
    unsigned Stride = Form.isIndexed() && Form.Words.size() > 1 &&
                              !Outside.ask(Topic::TextureStride, Source)
                          ? Word.Stride
                          : getStride(Source);
    Element = B.getIndex(Distance / Stride);
    if (Word.Stride) {
      unsigned Common = std::gcd(Word.Stride, Stride);
      Index = B.CreateUDiv(B.CreateMul(Index, B.getIndex(Word.Stride / Common)),
                           B.getIndex(Stride / Common));
      Element = B.createMath(Intrinsic::umin, {B.CreateAdd(Index, Element),
                                               B.getIndex(Count - 1)});
    }
    Word.Start -= Distance;
    unsigned Old = Word.Stride;
    for (HandleForm::Word &Each : Form.Words)
      if (&Each == &Word || (Old && Each.Stride == Old))
        Each.Stride = Stride;
  }
  return Binding{B.createResourceHandle(IF, declare(Source, Form, *V, Count),
                                        Element, /*NonUniform=*/true),
                 *V};
}

Expected<Binding> HandleTracer::bindChoice(ShaderOp &Op,
                                           const HandleChoice &Choice) {
  Binding All;
  for (auto [Number, Form] : enumerate(Choice.Forms)) {
    if (Form.Words.empty())
      continue;
    Expected<Binding> Own = bindForm(Op, Form, Choice.Index);
    if (!Own)
      return Own.takeError();
    if (!All.Handle) {
      All = *Own;
      continue;
    }
    if (Own->V.tie() != All.V.tie())
      return makeError(
          unsupported("the handle is a choice among unlike resources"));
    All.Handle =
        B.CreateSelect(B.CreateICmpEQ(Choice.Number, B.getIndex(Number)),
                       Own->Handle, All.Handle);
  }
  return All;
}

Value *HandleTracer::createPooled(unsigned Resource, Value *Index) {
  if (unsigned Count = IF.Resources[Resource].Count)
    Index = B.createMath(Intrinsic::umin, {Index, B.getIndex(Count - 1)});
  return B.createResourceHandle(IF, Resource, Index, /*NonUniform=*/true);
}

Expected<Binding> HandleTracer::bindPool(ShaderOp &Op) {
  Expected<View> V = describe(Op, PoolSource);
  if (!V)
    return V.takeError();
  unsigned Count = Outside.ask(Topic::TextureCount, PoolSource).value_or(0);
  unsigned Pool = declare(PoolSource, {}, *V, std::min(Count, TextureMask + 1));
  return Binding{
      createPooled(Pool, B.CreateAnd(Op.getArgOperand(0), TextureMask)), *V,
      /*IsPooled=*/true};
}

Value *HandleTracer::createSampler(Value *Word, bool Compares) {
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

/// The same access with other operands, and with the texels' own type.
Value *HandleTracer::rebuild(ShaderOp &Access, OpCode Code,
                             ArrayRef<Value *> Operands, const View &V) {
  Type *T = withoutStatus(Access.getType());
  if (getWidth(T) == 4)
    T = withWidth(B.getType(V.Texels), 4);
  if (Access.getType()->isStructTy())
    T = StructType::get(T, B.getInt32Ty());
  return B.createOp(Code, T, Operands);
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

/// Replaces \p Access with what \p Edit makes of the value of \p New.
void HandleTracer::finishAccess(ShaderOp &Access, Value *New,
                                function_ref<Value *(Value *)> Edit) {
  Type *T = Access.getType();
  Value *V = T->isStructTy() ? B.CreateExtractValue(New, 0) : New;
  V = castComponents(B, Edit ? Edit(V) : V, withoutStatus(T));
  if (!T->isStructTy())
    return Access.replaceAllUsesWith(V);
  for (User *U : Access.users()) {
    auto *Part = cast<ExtractValueInst>(U);
    Part->replaceAllUsesWith(
        Part->getIndices()[0] ? B.CreateExtractValue(New, 1) : V);
  }
  while (!Access.use_empty())
    Access.user_back()->eraseFromParent();
}

/// Gives \p V a second component, which is \p Row.
static Value *addRow(ShaderBuilder &B, Value *V, float Row) {
  Type *T = V->getType()->getScalarType();
  SmallVector<Value *, 3> Parts = {B.createComponent(V, 0),
                                   T->isFloatTy() ? B.getFloat(Row)
                                                  : Constant::getNullValue(T)};
  if (V->getType()->isVectorTy())
    Parts.push_back(B.createComponent(V, 1));
  return B.createVector(Parts);
}

void HandleTracer::rewriteTextureAccess(MaxwellTextureOp &Op, ShaderOp &Access,
                                        const Binding &To) {
  const View &V = To.V;
  OpCode Code = Access.getCode();
  SmallVector<Value *, 12> Operands(Access.args());
  Operands[0] = To.Handle;
  // All but a fetch have their first operands in common.
  bool Samples = Code != OpCode::TexelLoad;
  if (Samples && To.IsPooled)
    Operands[SampleOp::SamplerArg] = createSampler(Op.getWord(), V.Shadow);
  Value *Offsets = Op.getOffsets();
  if (Op.getDim() == Dimension::D1 && V.Dim == Dimension::D2 &&
      V.Layered == Op.getLayered()) {
    // A texture of one row has its centre there.
    Value *&Coord = Operands[Samples ? unsigned(SampleOp::CoordArg)
                                     : TexelLoadOp::CoordArg];
    Coord = addRow(B, Coord, 0.5);
    if (auto *Sample = dyn_cast<SampleLodOp>(&Access);
        Sample && Sample->getDdx())
      for (unsigned Gradient : {SampleLodOp::DdxArg, SampleLodOp::DdyArg})
        Operands[Gradient] = addRow(B, Operands[Gradient], 0);
    if (Offsets)
      Offsets = B.CreateAnd(Offsets, (1 << TexelOffsetBits) - 1);
  }
  if (auto *Fetch = dyn_cast<TexelLoadOp>(&Access)) {
    auto OrZero = [&](Value *Given) { return Given ? Given : B.getIndex(0); };
    bool HasLevels = V.Dim != Dimension::Buffer && !V.Multisampled;
    Operands[TexelLoadOp::LodArg] =
        HasLevels ? OrZero(Fetch->getLod()) : nullptr;
    Operands[TexelLoadOp::SampleArg] =
        V.Multisampled ? OrZero(Fetch->getSample()) : nullptr;
  }
  if (Offsets && isa<SampleOp, SampleLodOp>(Access))
    Code = applyOffsets(B, Code, Offsets, V.getNumCoordinates() - V.Layered,
                        V.getNumCoordinates(), Operands);
  finishAccess(Access, rebuild(Access, Code, Operands, V), nullptr);
}

void HandleTracer::rewriteImageAccess(MaxwellImageOp &Op, ShaderOp &Access,
                                      const Binding &To) {
  const View &V = To.V;
  SmallVector<Value *, 8> Operands(Access.args());
  Operands[0] = To.Handle;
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
  finishAccess(
      Access, rebuild(Access, Access.getCode(), Operands, V), [&](Value *New) {
        return IsRaw && isa<TexelLoadOp>(Access) ? encodeTexel(B, V.Format, New)
                                                 : New;
      });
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
          withoutStatus(U->getType())->getScalarSizeInBits() == 32 &&
          (!U->getType()->isStructTy() ||
           all_of(U->users(), IsaPred<ExtractValueInst>)));
}

Error HandleTracer::replace(ShaderOp &Op,
                            const std::optional<HandleChoice> &Choice) {
  auto *Query = dyn_cast<MaxwellQueryOp>(&Op);
  if (!Query && !all_of(Op.users(), isPlainAccess))
    return makeError(unsupported("the handle has a use that is no access"));
  B.SetInsertPoint(&Op);
  Expected<Binding> To = Choice ? bindChoice(Op, *Choice) : bindPool(Op);
  if (!To)
    return To.takeError();
  Dead.add(&Op);
  Dead.add(To->Handle);
  if (Query) {
    Op.replaceAllUsesWith(answerQuery(*Query, To->Handle, To->V));
    return Error::success();
  }
  for (User *U : make_early_inc_range(Op.users())) {
    auto &Access = *cast<ShaderOp>(U);
    B.SetInsertPoint(&Access);
    if (auto *Texture = dyn_cast<MaxwellTextureOp>(&Op))
      rewriteTextureAccess(*Texture, Access, *To);
    else
      rewriteImageAccess(cast<MaxwellImageOp>(Op), Access, *To);
    Dead.erase(&Access);
  }
  return Error::success();
}

/// Removes the accesses of \p Op, which then give zeros.
void HandleTracer::drop(ShaderOp &Op) {
  auto Clear = [](Instruction &I) {
    if (!I.getType()->isVoidTy())
      I.replaceAllUsesWith(Constant::getNullValue(I.getType()));
  };
  Dead.add(&Op);
  if (isa<MaxwellQueryOp>(Op))
    return Clear(Op);
  while (!Op.use_empty()) {
    Instruction *Access = Op.user_back();
    for (User *U : Access->users())
      if (isa<ExtractValueInst>(U))
        for (User *Test : U->users())
          if (isa<IsResidentOp>(Test))
            Dead.replace(cast<Instruction>(Test), B.getTrue());
    Clear(*Access);
    Dead.erase(Access);
  }
}

Error HandleTracer::run(ArrayRef<ShaderOp *> Ops) {
  // The rewriting erases what a trace may lead through, so all come first.
  SmallVector<std::optional<HandleChoice>, 8> Choices;
  std::optional<OriginAnalysis> Origins;
  for (auto [Number, Op] : enumerate(Ops)) {
    if (!Number || Op->getFunction() != Ops[Number - 1]->getFunction())
      Origins.emplace(*Op->getFunction());
    if (Choices.emplace_back(
            findHandle(B, IF, *Origins, Op->getArgOperandUse(0))))
      for (const HandleForm &Form : Choices.back()->Forms)
        noteStride(Form);
  }

  // Queries say little about a resource, so they take what the accesses say.
  SmallVector<size_t, 16> Accesses, Queries;
  for (auto [Number, Op] : enumerate(Ops))
    (isa<MaxwellQueryOp>(Op) || isUsedOnlyBy<TextureLodOp>(*Op) ? Queries
                                                                : Accesses)
        .push_back(Number);
  for (size_t Number : concat<size_t>(Accesses, Queries)) {
    ShaderOp &Op = *Ops[Number];
    Error E = replace(Op, Choices[Number]);
    if (!E)
      continue;
    // Each of the three operations has its origin last.
    auto *Origin = cast<ConstantInt>(Op.getArgOperand(Op.arg_size() - 1));
    E = atCode(Origin->getZExtValue(), std::move(E));
    if (!Outside.Lenient ||
        (!isa<MaxwellQueryOp>(Op) && !all_of(Op.users(), isPlainAccess)))
      return E;
    reportWarning(B.getContext(), toString(std::move(E)) + SkipNotice);
    drop(Op);
  }
  return Error::success();
}

PreservedAnalyses TraceHandlesPass::run(Module &M, ModuleAnalysisManager &AM) {
  SmallVector<ShaderOp *, 16> Ops = findOps(
      M, {OpCode::MaxwellTexture, OpCode::MaxwellImage, OpCode::MaxwellQuery});
  Interface *IF = Ops.empty() ? nullptr : getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  size_t First = IF->Resources.size();
  HandleTracer Tracer(M, *IF, Outside);
  reportError(M.getContext(), Tracer.run(Ops));
  Tracer.Dead.sweep();
  markCoherent(M, *IF, First);
  return PreservedAnalyses::none();
}
