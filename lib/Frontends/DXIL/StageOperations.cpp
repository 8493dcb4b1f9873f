//===- StageOperations.cpp - DXIL's inputs, outputs and stages ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers DXIL's operations on signatures and system values, and those that
/// belong to one stage of the graphics pipeline.
///
//===----------------------------------------------------------------------===//

#include "Operations.h"
#include "shaderopt/IR/ValueFacts.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace shaderopt::dxil {

using d3d::SignatureKind;

namespace {

/// The operands that accesses to a signature start with.
enum ElementOperand : uint8_t { ElementID, RowIndex, Column, FirstOther };

/// The rows of an element: the ID of the first in `Varyings`, and their number.
using ElementRows = std::pair<unsigned, unsigned>;

/// A component of a row in `Varyings`.
struct RowComponent {
  unsigned ID, Component;
};

} // namespace

constexpr unsigned NumRegisters = 32;

/// The element that an access names. It has no rows after a failure.
static ElementRows findElement(const Call &C, SignatureKind Kind) {
  const auto &List = C.L.Elements[static_cast<unsigned>(Kind)];
  if (C.constant(ElementID) >= List.size()) {
    C.L.fail("the signature has no element " + Twine(C.constant(ElementID)));
    return {};
  }
  const ElementRows Rows = List[C.constant(ElementID)];
  C.constantBelow(Column, C.L.Varyings.get(Rows.first).Width);
  return C.L.failed() ? ElementRows() : Rows;
}

/// What a row and a column of an element stand for, if anything.
///
/// DXBC indexes registers, whatever their semantics. dxbc2dxil keeps that
/// index, but makes one element only of registers with the same semantic name.
/// In its output, a row past the end is therefore one of a later element.
static std::optional<RowComponent> findComponent(const Lowering &L,
                                                 ElementRows Rows, uint64_t Row,
                                                 unsigned Column) {
  if (Row < Rows.second)
    return RowComponent{Rows.first + static_cast<unsigned>(Row), Column};
  const d3d::Element &Named = L.Varyings.get(Rows.first);
  const uint64_t Register = Named.Register + Row;
  if (!L.P.IsConverted || Register >= NumRegisters)
    return std::nullopt;
  for (const auto [First, Count] : L.Elements[to_underlying(Named.Kind)]) {
    const d3d::Element &E = L.Varyings.get(First);
    const unsigned Component = Named.Column + Column - E.Column;
    if (E.Stream == Named.Stream && Register - E.Register < Count &&
        Component < E.Width)
      return RowComponent{First + static_cast<unsigned>(Register - E.Register),
                          Component};
  }
  return std::nullopt;
}

/// The values of \p Row for which findComponent may find something.
static iota_range<uint64_t> getPossibleRows(const Lowering &L, ElementRows Rows,
                                            Value *Row) {
  const uint64_t Last = getUpperBound(Row);
  if (isa<ConstantInt>(Row))
    return seq(Last, Last + 1);
  return seq(std::min<uint64_t>(Last + 1,
                                L.P.IsConverted ? NumRegisters : Rows.second));
}

/// Reads each row that an access may reach, and chooses among them. Any other
/// row reads as 0.
static Value *readRows(const Call &C, SignatureKind Kind,
                       function_ref<Value *(RowComponent)> Read) {
  const ElementRows Rows = findElement(C, Kind);
  if (Rows.second == 0)
    return nullptr;
  Value *Row = C[RowIndex];
  const bool IsInside =
      isa<ConstantInt>(Row) || getUpperBound(Row) < Rows.second;
  Value *Result = nullptr;
  const auto OrZero = [&] {
    return Result ? Result : Constant::getNullValue(C.resultType());
  };
  for (const uint64_t N : getPossibleRows(C.L, Rows, Row)) {
    const auto Place = findComponent(C.L, Rows, N, C.constant(Column));
    if (!Place)
      continue;
    Value *V = Read(*Place);
    if (Result || !IsInside)
      V = C.B.CreateSelect(C.B.CreateICmpEQ(Row, C.B.getIndex(N)), V, OrZero());
    Result = V;
  }
  return OrZero();
}

Value *lowerLoadVarying(const Call &C) {
  const auto Kind = C.argument<SignatureKind>();
  if (Kind != SignatureKind::Input)
    C.L.flushOutputs();
  Value *Vertex = C.size() > FirstOther && !C.isUndefined(FirstOther)
                      ? C.B.CreateZExt(C[FirstOther], C.B.getInt32Ty())
                      : nullptr;
  return readRows(C, Kind, [&](RowComponent At) {
    return C.L.Varyings.load(At.ID, At.Component, C.resultType(), Vertex);
  });
}

Value *lowerEvaluate(const Call &C) {
  Value *Sample = C.Op == Operation::EvalSampleIndex ? C[FirstOther] : nullptr;
  Value *Offset =
      C.Op == Operation::EvalSnapped
          ? C.L.Varyings.createSnappedOffset(C[FirstOther], C[FirstOther + 1])
          : nullptr;
  return readRows(C, SignatureKind::Input, [&](RowComponent At) {
    return C.L.Varyings.evaluate(At.ID, At.Component, C.resultType(), Sample,
                                 Offset);
  });
}

void Lowering::flushOutputs() {
  if (Pending.Rows.second == 0)
    return;
  const PendingStore Store = std::exchange(Pending, {});
  for (const uint64_t Row : getPossibleRows(*this, Store.Rows, Store.Row)) {
    SmallMapVector<unsigned, decltype(Store.Values), 2> Targets;
    for (const auto [Column, V] : enumerate(Store.Values))
      if (const auto At =
              V ? findComponent(*this, Store.Rows, Row, Column) : std::nullopt)
        Targets[At->ID][At->Component] = V;
    if (!Targets.empty())
      d3d::createIf(B, B.CreateICmpEQ(Store.Row, B.getIndex(Row)), [&] {
        for (const auto &[ID, Values] : Targets)
          Varyings.store(ID, Values, Store.Vertex);
      });
  }
}

Value *lowerStoreVarying(const Call &C) {
  Lowering::PendingStore Next{findElement(C, C.argument<SignatureKind>()),
                              C[RowIndex]};
  if (C.L.failed())
    return nullptr;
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
  Expected<bool> HasQuads = d3d::requireQuads(C.L.IF);
  if (!C.L.check(HasQuads.takeError()) || !*HasQuads)
    return Constant::getNullValue(C.resultType());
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
  if (auto *Known = dyn_cast<ConstantInt>(Position);
      Known && Known->uge(IF.Modes.OutputPrimitives))
    return nullptr;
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
  // In Direct3D the shader continues after `DispatchMesh`, but in Vulkan it
  // ends. So save the counts, and dispatch at the returns.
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
