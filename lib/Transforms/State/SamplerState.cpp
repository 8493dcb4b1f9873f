//===- SamplerState.cpp - Dimensions and comparisons of samplers ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives Direct3D 9's samplers the dimension and depth comparison that the
/// pipeline state says. Each `sample.open` becomes an ordinary sample for each
/// shape that its sampler may have.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/SamplerState.h"
#include "StateBuilder.h"
#include "shaderopt/IR/SourceLines.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace shaderopt;

namespace {

/// What a host may bind to a sampler.
struct Shape {
  SamplerDimension Case;
  Dimension Dim;
  bool Shadow;
  StringLiteral Suffix;
};

/// A shape that a sampler may have, and the resource that has it.
struct Variant {
  const Shape *Form;
  unsigned Resource;
};

/// The first variant is the sampler's own resource: the shape that it has if no
/// state that is chosen at run time is on.
struct OpenSampler {
  unsigned Index;
  Dimension Declared;
  SmallVector<Variant, 4> Variants;

  StateId dimension() const { return {StateKey::SamplerDimension, Index}; }
  StateId shadow() const { return {StateKey::SamplerShadow, Index}; }
};

} // namespace

static constexpr Shape Shapes[] = {
    {SamplerDimension::D2, Dimension::D2, false, ".2d"},
    {SamplerDimension::D2, Dimension::D2, true, ".shadow"},
    {SamplerDimension::D3, Dimension::D3, false, ".3d"},
    {SamplerDimension::Cube, Dimension::Cube, false, ".cube"},
};

static bool canHaveState(const Resource &R) {
  return R.Descriptor == Descriptor::CombinedImageSampler &&
         R.Class == RegisterClass::S &&
         R.Register < getStateInfo(StateKey::SamplerShadow).Count;
}

static bool isPlain(const Resource &R) {
  return !R.IsArray && !R.Layered && !R.Multisampled &&
         R.TexelType == ScalarType::F32 &&
         any_of(Shapes, [&](const Shape &S) { return S.Dim == R.Dim; });
}

static bool mayHave(const StateBuilder &B, const OpenSampler &S,
                    const Shape &Form) {
  const bool HasDimension =
      B.mayBe(S.dimension(), Form.Case) ||
      (Form.Dim == S.Declared &&
       B.mayBe(S.dimension(), SamplerDimension::Declared));
  if (Form.Dim != Dimension::D2 || !B.isFixed(S.shadow()))
    return HasDimension;
  return HasDimension && Form.Shadow == B.Options.mayBeOn(S.shadow());
}

/// Gives the resource its shape, and adds one for each other that it may have.
static Expected<OpenSampler> openSampler(StateBuilder &B, unsigned Own) {
  const Resource Original = B.IF.Resources[Own];
  if (!canHaveState(Original) || !isPlain(Original))
    return makeError("sample.open needs a 2D, 3D or cube sampler s0 to s15");
  OpenSampler S = {Original.Register, Original.Dim};
  for (const Shape &Form : Shapes)
    if (mayHave(B, S, Form))
      S.Variants.push_back({&Form, Own});
  auto *Usual =
      find_if(S.Variants, [&](Variant V) { return V.Form->Dim == S.Declared; });
  if (Usual != S.Variants.end())
    std::rotate(S.Variants.begin(), Usual, Usual + 1);
  if (S.Variants.size() == 1 && !S.Variants.front().Form->Shadow &&
      B.isFixed(S.shadow()) && B.Options.mayBeOn(S.shadow()))
    return makeError("only a 2D sampler can compare, and {0} is not one",
                     Original.getSlot());

  for (Variant &V : drop_begin(S.Variants)) {
    V.Resource = B.IF.Resources.size();
    Resource &Added = B.IF.Resources.emplace_back();
    Added.Descriptor = Descriptor::CombinedImageSampler;
    Added.Slot = Original.getSlot() + V.Form->Suffix.str();
  }
  for (const Variant &V : S.Variants) {
    B.IF.Resources[V.Resource].Dim = V.Form->Dim;
    B.IF.Resources[V.Resource].Shadow = V.Form->Shadow;
  }
  return S;
}

/// Direct3D 8 counts a depth reference in the units of the depth format.
static Value *createReference(StateBuilder &B, const OpenSampler &S,
                              Value *Given) {
  const StateId Id = {StateKey::SamplerDepthBits, S.Index};
  if (!B.Options.mayBeOn(Id))
    return Given;
  constexpr unsigned ShiftMask = 31;
  Value *One = B.getIndex(1);
  Value *Count = B.CreateShl(One, B.CreateAnd(B.read(Id), ShiftMask));
  Value *Largest =
      B.createMath(Intrinsic::umax, {B.CreateSub(Count, One), One});
  return B.CreateFDiv(Given, B.CreateUIToFP(Largest, B.getFloatTy()));
}

/// FETCH4 gives the red of the texel that holds the coordinates as alpha, and
/// that of its right, lower and diagonal neighbours as red, green and blue.
static Value *createFetch4(StateBuilder &B, const SampleOpenOp &Open,
                           const Variant &V) {
  Value *Texture = B.createResourceHandle(B.IF, V.Resource);
  Value *Coord = B.createPrefix(Open.getCoord(), 2);
  Value *Size =
      B.createTextureSize(withWidth(B.getInt32Ty(), 2), Texture, B.getIndex(0));
  Value *HalfTexel = B.CreateFDiv(ConstantFP::get(Coord->getType(), 0.5),
                                  B.CreateUIToFP(Size, Coord->getType()));
  Value *Texels = B.createGather(
      Open.getType(), {Texture, nullptr, B.CreateFAdd(Coord, HalfTexel), 0});
  return B.CreateShuffleVector(Texels, {2, 0, 1, 3});
}

static Value *createFiltered(StateBuilder &B, const SampleOpenOp &Open,
                             const OpenSampler &S, const Variant &V) {
  const unsigned NumAxes = B.IF.Resources[V.Resource].getNumAxes();
  auto Narrow = [&](Value *Vector) {
    return Vector ? B.createPrefix(Vector, NumAxes) : nullptr;
  };
  Value *Texture = B.createResourceHandle(B.IF, V.Resource);
  Value *Coord = Narrow(Open.getCoord());
  Value *Ddx = Narrow(Open.getDdx());
  Value *Ddy = Narrow(Open.getDdy());
  Value *Compare =
      V.Form->Shadow
          ? createReference(B, S, B.createComponent(Open.getCoord(), NumAxes))
          : nullptr;
  Type *T = Compare ? B.getFloatTy() : Open.getType();
  Value *Texel =
      Open.getLod() || Ddx
          ? B.createSampleLod(T, Texture, nullptr, Coord, Compare,
                              Open.getLod(), Ddx, Ddy)
          : B.createSample(T, Texture, nullptr, Coord, Compare, Open.getBias());
  return Compare ? B.createVector({Texel, Texel, Texel, Texel}) : Texel;
}

static Value *createSample(StateBuilder &B, const SampleOpenOp &Open,
                           const OpenSampler &S, const Variant &V) {
  const StateId Fetch4 = {StateKey::SamplerGather, S.Index};
  if (V.Form->Dim != Dimension::D2 || V.Form->Shadow ||
      !B.Options.mayBeOn(Fetch4))
    return createFiltered(B, Open, S, V);
  if (B.isFixed(Fetch4))
    return createFetch4(B, Open, V);
  Value *IsOn = B.readIsOn(Fetch4);
  Instruction *Join = &*B.GetInsertPoint();
  Instruction *Then = nullptr, *Else = nullptr;
  SplitBlockAndInsertIfThenElse(IsOn, Join->getIterator(), &Then, &Else);
  B.SetInsertPoint(Then);
  Value *Fetched = createFetch4(B, Open, V);
  B.SetInsertPoint(Else);
  Value *Filtered = createFiltered(B, Open, S, V);
  B.SetInsertPoint(Join);
  PHINode *Texel = B.CreatePHI(Open.getType(), 2);
  Texel->addIncoming(Fetched, Then->getParent());
  Texel->addIncoming(Filtered, Else->getParent());
  return Texel;
}

static Value *createHasShape(StateBuilder &B, const OpenSampler &S,
                             const Shape &Form) {
  Value *Chosen = B.read(S.dimension());
  Value *Has = B.is(Chosen, Form.Case);
  if (Form.Dim == S.Declared)
    Has = B.CreateOr(Has, B.is(Chosen, SamplerDimension::Declared));
  if (Form.Dim != Dimension::D2)
    return Has;
  Value *Compares = B.readIsOn(S.shadow());
  return B.CreateAnd(Has, Form.Shadow ? Compares : B.CreateNot(Compares));
}

/// The state is the same for a whole draw, so derivatives survive the branches.
static void replace(StateBuilder &B, SampleOpenOp &Open, const OpenSampler &S) {
  B.SetInsertPoint(&Open);
  SmallVector<PHINode *, 4> Joins;
  for (const Variant &V : drop_begin(S.Variants)) {
    Value *Has = createHasShape(B, S, *V.Form);
    Instruction *Join = &*B.GetInsertPoint();
    Instruction *Then = nullptr, *Else = nullptr;
    SplitBlockAndInsertIfThenElse(Has, Join->getIterator(), &Then, &Else);
    B.SetInsertPoint(Join);
    Joins.push_back(B.CreatePHI(Open.getType(), 2));
    B.SetInsertPoint(Then);
    Value *Texel = createSample(B, Open, S, V);
    Joins.back()->addIncoming(Texel, Then->getParent());
    B.SetInsertPoint(Else);
  }
  Value *Texel = createSample(B, Open, S, S.Variants.front());
  BasicBlock *From = B.GetInsertBlock();
  for (PHINode *Join : reverse(Joins)) {
    Join->addIncoming(Texel, From);
    Texel = Join;
    From = Join->getParent();
  }
  Open.replaceAllUsesWith(Texel);
  Open.eraseFromParent();
}

/// Checks that only `sample.open` uses a sampler whose shape may change, since
/// no other operation has the coordinates for every shape.
static Error checkUses(StateBuilder &B, ArrayRef<bool> IsOpen) {
  for (Instruction *I : B.findAll<HandleOp>()) {
    const unsigned Index = cast<HandleOp>(I)->getResource();
    const Resource &R = B.IF.Resources[Index];
    const bool HasState =
        canHaveState(R) && B.Options.getOpenSamplers() >> R.Register & 1;
    if ((IsOpen[Index] || HasState) &&
        !all_of(I->users(), IsaPred<SampleOpenOp>))
      return makeError(
          wrongUsage("the IR already fixes the dimension and comparison of "
                     "{0}; give its state when the bytecode is translated"),
          R.getSlot());
  }
  return Error::success();
}

Error SamplerStatePass::apply(StateBuilder &B) {
  const SmallVector<Instruction *> Samples = B.findAll<SampleOpenOp>();
  auto GetHandle = [](Instruction *I) {
    return dyn_cast<HandleOp>(cast<SampleOpenOp>(I)->getTexture());
  };
  SmallVector<bool> IsOpen(B.IF.Resources.size());
  for (Instruction *I : Samples) {
    if (!GetHandle(I))
      return atSourceOf(
          *I,
          makeError("sample.open needs its texture straight from a handle, not "
                    "from a phi or select; run shader-resolve-handles first"));
    IsOpen[GetHandle(I)->getResource()] = true;
  }
  if (Error Err = checkUses(B, IsOpen))
    return Err;

  SmallVector<std::optional<OpenSampler>, 0> Samplers(IsOpen.size());
  for (const unsigned Index : seq<unsigned>(IsOpen.size()))
    if (IsOpen[Index])
      if (Error Err = openSampler(B, Index).moveInto(Samplers[Index]))
        return Err;
  // Go backwards, so that splitting blocks moves each instruction only once.
  for (Instruction *I : reverse(Samples)) {
    HandleOp *Handle = GetHandle(I);
    replace(B, *cast<SampleOpenOp>(I), *Samplers[Handle->getResource()]);
    if (Handle->use_empty())
      Handle->eraseFromParent();
  }
  return Error::success();
}
