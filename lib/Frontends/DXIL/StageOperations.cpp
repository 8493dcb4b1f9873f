//===- StageOperations.cpp - DXIL's inputs, outputs and stages ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The handlers of the operations on signatures and system values, and of those
/// that belong to one stage of the graphics pipeline.
///
//===----------------------------------------------------------------------===//

#include "Operations.h"
#include "shaderopt/Frontends/D3D/Arithmetic.h"

using namespace llvm;

namespace shaderopt::dxil {

using d3d::SignatureKind;

namespace {

/// The operands that accesses to a signature start with.
enum ElementOperand : uint8_t { ElementID, RowIndex, Column, FirstOther };

} // namespace

/// The rows that an access may reach: the first, and how many. None on failure.
static std::pair<unsigned, unsigned> findRows(const Call &C,
                                              SignatureKind Kind) {
  const auto &List = C.L.Elements[static_cast<unsigned>(Kind)];
  if (C.constant(ElementID) >= List.size()) {
    C.L.fail("the signature has no element " + Twine(C.constant(ElementID)));
    return {};
  }
  const auto [First, Count] = List[C.constant(ElementID)];
  C.constantBelow(Column, C.L.Varyings.get(First).Width);
  if (C.L.failed())
    return {};
  if (auto *Row = dyn_cast<ConstantInt>(C[RowIndex]))
    return {First + Row->getLimitedValue(Count - 1), 1};
  return {First, Count};
}

/// Reads each row that an access may reach, and chooses among them.
static Value *readRows(const Call &C, SignatureKind Kind,
                       function_ref<Value *(unsigned)> Read) {
  const auto [First, Count] = findRows(C, Kind);
  Value *Result = Count ? Read(First) : nullptr;
  for (unsigned N = 1; N < Count; ++N) {
    Value *IsRow = C.B.CreateICmpEQ(C[RowIndex], C.B.getIndex(N));
    Result = C.B.CreateSelect(IsRow, Read(First + N), Result);
  }
  return Result;
}

Value *lowerLoadVarying(const Call &C) {
  const auto Kind = C.argument<SignatureKind>();
  if (Kind != SignatureKind::Input)
    C.L.flushOutputs();
  Value *Vertex = C.size() > FirstOther && !C.isUndefined(FirstOther)
                      ? C.B.CreateZExt(C[FirstOther], C.B.getInt32Ty())
                      : nullptr;
  return readRows(C, Kind, [&](unsigned Row) {
    return C.L.Varyings.load(Row, C.constant(Column), C.resultType(), Vertex);
  });
}

Value *lowerEvaluate(const Call &C) {
  Value *Sample = C.Op == Operation::EvalSampleIndex ? C[FirstOther] : nullptr;
  Value *Offset =
      C.Op == Operation::EvalSnapped
          ? C.L.Varyings.createSnappedOffset(C[FirstOther], C[FirstOther + 1])
          : nullptr;
  return readRows(C, SignatureKind::Input, [&](unsigned Row) {
    return C.L.Varyings.evaluate(Row, C.constant(Column), C.resultType(),
                                 Sample, Offset);
  });
}

void Lowering::flushOutputs() {
  if (Pending.Rows.second == 0)
    return;
  const PendingStore Store = std::exchange(Pending, {});
  const auto [First, Count] = Store.Rows;
  for (unsigned Row = First; Row != First + Count; ++Row)
    d3d::createIf(B,
                  Store.Row ? B.CreateICmpEQ(Store.Row, B.getIndex(Row - First))
                            : B.getTrue(),
                  [&] { Varyings.store(Row, Store.Values, Store.Vertex); });
}

Value *lowerStoreVarying(const Call &C) {
  Lowering::PendingStore Next{findRows(C, C.argument<SignatureKind>())};
  if (C.L.failed())
    return nullptr;
  if (Next.Rows.second > 1)
    Next.Row = C[RowIndex];
  if (C.size() > FirstOther + 1)
    Next.Vertex = C[FirstOther + 1];
  Lowering::PendingStore &Pending = C.L.Pending;
  if (Pending.Rows != Next.Rows || Pending.Row != Next.Row ||
      Pending.Vertex != Next.Vertex) {
    C.L.flushOutputs();
    Pending = Next;
  }
  Pending.Values[C.constant(Column)] = C[FirstOther];
  return nullptr;
}

/// An operand selects a component; two select a matrix's row and column.
Value *lowerBuiltin(const Call &C) {
  constexpr unsigned Rows = 3, Columns = 4;
  unsigned Component = C.size() > 0 ? C.constantBelow(0, Rows) : 0;
  if (C.size() > 1)
    Component += Rows * C.constantBelow(1, Columns);
  return C.B.CreateZExtOrBitCast(
      C.L.Varyings.loadBuiltin(C.argument<Builtin>(), Component),
      C.resultType());
}

Value *lowerClock(const Call &C) {
  return C.returnComponents(C.B.createClock(Scope::Subgroup));
}

Value *lowerDiscard(const Call &C) {
  d3d::createDiscardIf(C.B, C[0]);
  return nullptr;
}

Value *lowerIsHelper(const Call &C) {
  if (C.L.IF.Stage == Stage::Pixel)
    return C.B.createIsHelper();
  return C.B.getFalse();
}

static Value *createDerivative(const Call &C, OpCode Code) {
  if (!C.L.check(d3d::requireQuads(C.L.IF)))
    return nullptr;
  Type *Float = C.B.getFloatTy();
  Value *X = C.B.CreateFPCast(C[0], Float);
  return C.B.CreateFPCast(
      C.B.createOp(Code, Float, {X, C.B.getIndex(C.argument())}),
      C.resultType());
}

Value *lowerDerivativeX(const Call &C) {
  return createDerivative(C, OpCode::DerivX);
}

Value *lowerDerivativeY(const Call &C) {
  return createDerivative(C, OpCode::DerivY);
}

Value *lowerStream(const Call &C) {
  constexpr unsigned NumStreams = 4;
  const unsigned Stream = C.constantBelow(0, NumStreams);
  C.L.flushOutputs();
  if (C.argument() & Emit)
    C.B.createEmitVertex(Stream);
  if (C.argument() & Cut)
    C.B.createEndPrimitive(Stream);
  return nullptr;
}

Value *lowerEmitIndices(const Call &C) {
  Interface &IF = C.L.IF;
  const unsigned Index = IF.getOrAddOutput(
      IF.Modes.OutputPrimitive == Primitive::Lines ? Builtin::LineIndices
                                                   : Builtin::TriangleIndices);
  IF.Outputs[Index].Rate = Rate::Primitive;
  Value *Position = C[0];
  if (isa<Constant>(Position))
    Position =
        d3d::createClampedIndex(C.B, Position, IF.Modes.OutputPrimitives);
  Value *Indices = C.B.createVector(C.slice(1, IF.Outputs[Index].Components));
  C.B.createOutputStore(Index, C.B.getIndex(0), 0, Indices, Position);
  return nullptr;
}

Value *lowerMeshPayload(const Call &C) {
  Lowering &L = C.L;
  if (!L.TaskPayload)
    L.TaskPayload = L.createPayload(TaskPayloadSpace, L.Shader->PayloadSize);
  return L.TaskPayload;
}

Value *lowerDispatchMesh(const Call &C) {
  constexpr unsigned NumAxes = 3;
  Lowering &L = C.L;
  ShaderBuilder &B = C.B;
  if (Value *Payload = C[NumAxes]; Payload != L.TaskPayload)
    L.copyPayload(L.TaskPayload, Payload, /*Back=*/false);
  if (L.isLast(C.I)) {
    B.createDispatchMesh(C[0], C[1], C[2], L.TaskPayload);
    L.endInvocation();
    return nullptr;
  }
  // Direct3D's shader goes on, and Vulkan's would end.
  Value *Counts = B.createVector(C.slice(0, NumAxes));
  if (!L.DeferredDispatch)
    L.DeferredDispatch = cast<AllocaInst>(
        L.Start.append(B, [&] { return B.CreateAlloca(Counts->getType()); }));
  B.CreateStore(Counts, L.DeferredDispatch);
  return nullptr;
}

void finishDispatch(Lowering &L, Function &F) {
  ShaderBuilder &B = L.B;
  for (BasicBlock &Block : F) {
    if (!isa<ReturnInst>(Block.getTerminator()))
      continue;
    Block.getTerminator()->eraseFromParent();
    B.SetInsertPoint(&Block);
    Value *Counts = B.CreateLoad(L.DeferredDispatch->getAllocatedType(),
                                 L.DeferredDispatch);
    Value *X = B.createComponent(Counts, 0);
    Value *Y = B.createComponent(Counts, 1);
    B.createDispatchMesh(X, Y, B.createComponent(Counts, 2), L.TaskPayload);
    B.CreateUnreachable();
  }
}

} // namespace shaderopt::dxil
