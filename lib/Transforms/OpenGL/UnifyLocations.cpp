//===- UnifyLocations.cpp - One type for each location --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives the varyings that share a location the same scalar type, as GLSL
/// requires. It groups them by location, changes the types of the mixed groups,
/// and converts at each access.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/UnifyLocations.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned WordBits = 32;

/// Varyings share a location only within one stream, rate and blend source.
static auto getSpace(const Varying &V) {
  return std::tuple(V.Stream, V.Rate == Rate::Patch, V.BlendIndex);
}

/// Gives the varyings of \p Group, which differ in type, the same one.
static Error unify(ArrayRef<Varying *> Group, Stage S, bool IsOutput) {
  const auto Refuse = [&](StringRef Cause) {
    return makeError(
        unsupported("the {0}s that share location {1} have different types, "
                    "which GLSL does not allow, and {2}; give them locations "
                    "of their own"),
        IsOutput ? "output" : "input", Group.front()->Location, Cause);
  };
  if (S == (IsOutput ? Stage::Pixel : Stage::Vertex))
    return Refuse(IsOutput ? "a render target has only one format"
                           : "an attribute has only one format");
  const auto IsNarrowFloat = [](const Varying *V) {
    return isFloat(V->Type) && getBitWidth(V->Type) <= WordBits;
  };
  const bool AllFloats = all_of(Group, IsNarrowFloat);
  for (Varying *V : Group) {
    const unsigned Bits = getBitWidth(V->Type);
    if (S == Stage::Pixel && !AllFloats && IsNarrowFloat(V) &&
        V->Interpolation != Interpolation::Flat &&
        V->Interpolation != Interpolation::PerVertex)
      return Refuse("only some of them are interpolated");
    if (Bits > WordBits && V->Components > 2)
      return Refuse("one of them is a vector that takes two locations");
    if (Bits < WordBits && V->XfbBuffer != Unassigned)
      return Refuse("stream output captures a 16-bit value among them");
    V->Components *= divideCeil(Bits, WordBits);
    V->Type = AllFloats ? ScalarType::F32 : ScalarType::U32;
    V->Matrix = false;
  }
  return Error::success();
}

/// Sets \p Changed if any location has mixed types.
static Error unifyAll(std::vector<Varying> &List, Stage S, bool IsOutput,
                      bool &Changed) {
  SmallVector<Varying *, 16> Placed;
  for (Varying &V : List)
    if (!V.isBuiltin() && V.Location != Unassigned)
      Placed.push_back(&V);
  const auto HasOneType = [](ArrayRef<Varying *> Group) {
    return all_equal(map_range(Group, [](Varying *V) { return V->Type; }));
  };
  if (HasOneType(Placed))
    return Error::success();
  sort(Placed, [](const Varying *A, const Varying *B) {
    return std::tuple(getSpace(*A), A->Location, A) <
           std::tuple(getSpace(*B), B->Location, B);
  });
  // An array joins the groups of all its locations into one.
  for (ArrayRef<Varying *> Rest = Placed; !Rest.empty();) {
    size_t Count = 0;
    for (unsigned End = Rest[0]->Location + 1;
         Count != Rest.size() && Rest[Count]->Location < End &&
         getSpace(*Rest[Count]) == getSpace(*Rest[0]);
         ++Count)
      End =
          std::max(End, Rest[Count]->Location + Rest[Count]->getNumLocations());
    const ArrayRef<Varying *> Group = Rest.take_front(Count);
    Rest = Rest.drop_front(Count);
    if (HasOneType(Group))
      continue;
    Changed = true;
    if (Error E = unify(Group, S, IsOutput))
      return E;
  }
  return Error::success();
}

/// Converts between a varying's own type and the type that carries it.
static Value *convert(ShaderBuilder &B, Value *V, Type *To) {
  Type *From = V->getType();
  if (From->getPrimitiveSizeInBits() == To->getPrimitiveSizeInBits())
    return B.CreateBitCast(V, To);
  if (From->isFPOrFPVectorTy() && To->isFPOrFPVectorTy())
    return B.CreateFPCast(V, To);
  const auto AsInteger = [&](Type *T) {
    return T->getWithNewType(B.getIntNTy(T->getScalarSizeInBits()));
  };
  return B.CreateBitCast(
      B.CreateZExtOrTrunc(B.CreateBitCast(V, AsInteger(From)), AsInteger(To)),
      To);
}

/// Makes \p Access agree with the type that its varying has now.
static void rewrite(VaryingAccessOp &Access, const Interface &IF) {
  const bool IsInput = !Access.isOfOutput();
  const unsigned Index = Access.getVarying();
  const Varying &V = (IsInput ? IF.Inputs : IF.Outputs)[Index];
  auto *Store = dyn_cast<OutputStoreOp>(&Access);
  Type *Own = Access.getAccessedType();
  ShaderBuilder B(&Access);
  if (Own->getScalarType() == B.getType(V.Type))
    return;

  const unsigned Words = divideCeil(Own->getScalarSizeInBits(), WordBits);
  Type *Carrier = withWidth(B.getType(V.Type), getWidth(Own) * Words);
  Value *Row = Access.getRow();
  const unsigned Component = Access.getComponent() * Words;
  if (Store) {
    B.createOutputStore(Index, Row, Component,
                        convert(B, Store->getValue(), Carrier),
                        Store->getVertex());
  } else {
    // What is interpolated here is flat, and so has one value everywhere.
    Value *Loaded =
        IsInput ? B.createInputLoad(Carrier, Index, Row, Component,
                                    isa<InputLoadOp>(Access)
                                        ? cast<InputLoadOp>(Access).getVertex()
                                        : nullptr)
                : B.createOutputLoad(Carrier, Index, Row, Component,
                                     cast<OutputLoadOp>(Access).getVertex());
    Access.replaceAllUsesWith(convert(B, Loaded, Own));
  }
  Access.eraseFromParent();
}

PreservedAnalyses UnifyLocationsPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  bool Changed = false;
  for (const bool IsOutput : {false, true})
    if (reportError(M.getContext(),
                    unifyAll(IsOutput ? IF->Outputs : IF->Inputs, IF->Stage,
                             IsOutput, Changed)))
      return PreservedAnalyses::none();
  if (!Changed)
    return PreservedAnalyses::all();
  for (ShaderOp *Access : findOps(M, VaryingAccessOp::Codes))
    rewrite(*cast<VaryingAccessOp>(Access), *IF);
  return PreservedAnalyses::none();
}
