//===- Varyings.cpp - Reads and writes signature elements -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Accesses varyings, and turns Vulkan's built-ins into Direct3D's system
/// values.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/D3D/Varyings.h"
#include "shaderopt/Frontends/D3D/Arithmetic.h"
#include "shaderopt/IR/Interlock.h"
#include "shaderopt/Support/Error.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::d3d;

Varyings::Loaded &Varyings::getLoaded(unsigned Index) {
  if (Index >= Inputs.size())
    Inputs.resize(IF.Inputs.size());
  Function *F = B.GetInsertBlock()->getParent();
  if (Inputs[Index].In != F)
    Inputs[Index] = {F};
  return Inputs[Index];
}

/// How many values a built-in has, where that lets index guards go; or 0.
static unsigned getNumValues(const Interface &IF, Builtin Kind,
                             unsigned Component) {
  const std::array<unsigned, 3> &Size = IF.Modes.WorkgroupSize;
  switch (Kind) {
  case Builtin::LocalInvocationId:
    return Size[Component];
  case Builtin::LocalInvocationIndex:
    return Size[0] * Size[1] * Size[2];
  case Builtin::InvocationId:
    return IF.Stage == Stage::Hull ? IF.Modes.OutputVertices
                                   : IF.Modes.Invocations;
  default:
    return 0;
  }
}

/// Reads a component of an input that is no array, in the prologue.
Value *Varyings::loadOnce(unsigned Index, unsigned Component) {
  Loaded &L = getLoaded(Index);
  if (Value *Known = L.Components[Component])
    return Known;
  const Varying &V = IF.Inputs[Index];
  return L.Components[Component] = Start.append(B, [&]() -> Value * {
    Type *Ty = B.getType(V.Type);
    if (const unsigned Count = getNumValues(IF, V.Builtin, Component)) {
      Value *Load = B.createInputLoad(Ty, Index, B.getIndex(0), Component);
      cast<CallInst>(Load)->addRangeRetAttr({APInt(32, 0), APInt(32, Count)});
      return Load;
    }
    if (!L.Whole)
      L.Whole = B.createInputLoad(withWidth(Ty, V.Components), Index,
                                  B.getIndex(0), 0);
    return B.createComponent(L.Whole, Component);
  });
}

Value *Varyings::loadBuiltin(Builtin Kind, unsigned Component) {
  const unsigned Index = IF.getOrAddInput(Kind);
  const Varying &V = IF.Inputs[Index];
  if (!V.Rows)
    return loadOnce(Index, Component);
  return B.createInputLoad(B.getType(V.Type), Index,
                           B.getIndex(Component / V.Components),
                           Component % V.Components);
}

/// Returns nothing if \p Vertex is a constant past the end, and null if the
/// varying does not exist once for each vertex.
std::optional<Value *> Varyings::getVertex(const Row &R, const Varying &V,
                                           Value *Vertex) {
  const unsigned Count =
      R.IsOutput ? IF.getOutputVertexCount(V) : IF.getInputVertexCount(V);
  if (!Count)
    return nullptr;
  if (auto *Known = dyn_cast_or_null<ConstantInt>(Vertex);
      Known && Known->uge(Count))
    return std::nullopt;
  return Vertex ? Vertex : B.getIndex(0);
}

Value *Varyings::loadStored(const Row &R, unsigned Component, Value *Vertex) {
  const unsigned Index =
      R.BuiltinIndex != Unassigned ? R.BuiltinIndex : R.UserIndex;
  const Varying &V = (R.IsOutput ? IF.Outputs : IF.Inputs)[Index];
  const std::optional<Value *> Existing = getVertex(R, V, Vertex);
  if (!Existing)
    return Constant::getNullValue(B.getType(V.Type));
  Vertex = *Existing;
  if (!R.IsOutput && !Vertex && !V.Rows)
    return loadOnce(Index, Component);
  Value *Position = B.getIndex(V.Rows ? R.FirstRow + Component : 0);
  if (V.Rows)
    Component = 0;
  Type *Ty = B.getType(V.Type);
  return R.IsOutput ? B.createOutputLoad(Ty, Index, Position, Component, Vertex)
                    : B.createInputLoad(Ty, Index, Position, Component, Vertex);
}

Value *Varyings::fixSystemValue(const Row &R, unsigned Component, Value *V) {
  constexpr unsigned Z = 2, W = 3;
  switch (IF.Inputs[R.BuiltinIndex].Builtin) {
  case Builtin::VertexIndex:
    return B.CreateSub(V, loadBuiltin(Builtin::BaseVertex));
  case Builtin::InstanceIndex:
    return B.CreateSub(V, loadBuiltin(Builtin::BaseInstance));
  case Builtin::FragCoord:
    // With sample-rate shading, Vulkan gives the position of the sample. This
    // input asked for the pixel's centre.
    if (Component < Z && getSampling(R.Source.Mode) == Sampling::Center &&
        runsPerSample(IF))
      return B.CreateFAdd(B.createMath(Intrinsic::floor, V), B.getFloat(0.5));
    return Component == W ? B.CreateFDiv(B.getFloat(1), V) : V;
  case Builtin::FullyCovered:
    return B.CreateZExt(V, B.getInt32Ty());
  default:
    return V;
  }
}

Value *Varyings::load(unsigned ID, unsigned Component, Type *Ty,
                      Value *Vertex) {
  const Row &R = Rows[ID];
  if (Component >= R.Source.Width)
    return Constant::getNullValue(Ty);
  Value *V = loadStored(R, Component, Vertex);
  if (!R.IsOutput && R.BuiltinIndex != Unassigned)
    V = fixSystemValue(R, Component, V);
  return createReinterpret(B, V, Ty, isSigned(R.Source.Type));
}

void Varyings::storeTo(const Row &R, unsigned Index, ArrayRef<Value *> Values,
                       Value *Vertex) {
  const Varying &V = IF.Outputs[Index];
  // Targets require a hull shader to index its outputs by the invocation ID.
  if (IF.Stage == Stage::Hull && V.Rate == Rate::Vertex)
    Vertex = loadBuiltin(Builtin::InvocationId);
  const std::optional<Value *> Existing = getVertex(R, V, Vertex);
  if (!Existing)
    return;
  Vertex = *Existing;
  const bool IsFactor = V.Builtin == Builtin::TessLevelOuter ||
                        V.Builtin == Builtin::TessLevelInner;
  SmallVector<Value *, 4> Parts(Values);
  for (Value *&Part : Parts) {
    if (!Part)
      continue;
    Part =
        createReinterpret(B, Part, B.getType(V.Type), isSigned(R.Source.Type));
    // The clamp must keep a NaN, since that culls the patch.
    constexpr float DeviceLimit = 64;
    if (IsFactor && MaxTessFactor >= 1 && MaxTessFactor < DeviceLimit) {
      Value *Max = B.getFloat(MaxTessFactor);
      Part = B.CreateSelect(B.CreateFCmpOGT(Part, Max), Max, Part);
    }
  }
  if (!V.Rows && Parts.size() == V.Components &&
      !is_contained(Parts, nullptr)) {
    B.createOutputStore(Index, B.getIndex(0), 0, B.createVector(Parts), Vertex);
    return;
  }
  for (const auto [Component, Part] : enumerate(Parts))
    if (Part)
      B.createOutputStore(Index,
                          B.getIndex(V.Rows ? R.FirstRow + Component : 0),
                          V.Rows ? 0 : Component, Part, Vertex);
}

void Varyings::store(unsigned ID, ArrayRef<Value *> Values, Value *Vertex) {
  const Row &R = Rows[ID];
  assert(R.IsOutput && "a store to an input");
  for (const unsigned Index : {R.BuiltinIndex, R.UserIndex})
    if (Index != Unassigned)
      storeTo(R, Index, Values.take_front(R.Source.Width), Vertex);
}

Expected<Varyings::Position> Varyings::locate(unsigned ID,
                                              unsigned Component) const {
  const Row &R = Rows[ID];
  const unsigned Index =
      R.BuiltinIndex != Unassigned ? R.BuiltinIndex : R.UserIndex;
  const Varying &V = (R.IsOutput ? IF.Outputs : IF.Inputs)[Index];
  if (V.isBuiltin() && !V.Rows && V.Builtin != Builtin::Position)
    return makeError("the system value {0} cannot be indexed at run time",
                     R.Source.Name);
  const unsigned NumVertices =
      R.IsOutput ? IF.getOutputVertexCount(V) : IF.getInputVertexCount(V);
  // In a built-in array, each component of the element is a row.
  if (V.Rows)
    return Position{Index, R.FirstRow + Component, 0, NumVertices};
  return Position{Index, 0, Component, NumVertices};
}

Value *Varyings::evaluate(unsigned ID, unsigned Component, Type *Ty,
                          Value *Sample, Value *Offset) {
  const Row &R = Rows[ID];
  if (R.IsOutput || IF.Stage != Stage::Pixel || Component >= R.Source.Width)
    return load(ID, Component, Ty);
  const unsigned Index =
      R.BuiltinIndex != Unassigned ? R.BuiltinIndex : R.UserIndex;
  const Varying &V = IF.Inputs[Index];
  if (V.Type != ScalarType::F32 || V.Builtin == Builtin::FragCoord ||
      V.Interpolation == Interpolation::Flat ||
      V.Interpolation == Interpolation::PerVertex)
    return load(ID, Component, Ty);
  Value *Result = B.createInterpolate(
      B.getFloatTy(), {Index, B.getIndex(V.Rows ? R.FirstRow + Component : 0),
                       V.Rows ? 0 : Component, Sample, Offset});
  return createReinterpret(B, Result, Ty, /*Signed=*/false);
}

Value *Varyings::createSnappedOffset(Value *X, Value *Y) {
  constexpr unsigned Bits = 4;
  std::array<Value *, 2> Offset = {X, Y};
  for (Value *&V : Offset) {
    V = createBitExtract(B, /*Signed=*/true, B.getIndex(Bits), B.getIndex(0),
                         V);
    V = B.CreateFMul(B.CreateSIToFP(V, B.getFloatTy()),
                     B.getFloat(1.0F / (1 << Bits)));
  }
  return B.createVector(Offset);
}
