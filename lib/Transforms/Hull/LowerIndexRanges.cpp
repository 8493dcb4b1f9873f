//===- LowerIndexRanges.cpp - Turns index ranges into arrays --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers indexed accesses to a range of input or output registers to accesses
/// to varyings.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Hull/LowerIndexRanges.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/ValueFacts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned MaxRangeLength = 32;

namespace {

/// An entry of a range's table.
struct RangeEntry {
  unsigned Varying, Row, Component;
  bool exists() const { return Varying != Unassigned; }
};

/// A load or a store of a range.
struct Access {
  CallInst *Call;
  Value *Table, *Index, *Vertex;
  /// Null for a load.
  Value *Stored;
  bool IsOutput;

  Type *getType() const { return (Stored ? Stored : Call)->getType(); }
};

class RangeLowering {
public:
  RangeLowering(Module &M, const Interface &IF) : B(M), IF(IF) {}

  /// Whether the access was valid.
  bool lower(const Access &Next);

private:
  bool readTable();
  bool isArrayVarying() const;
  bool staysInside() const { return getUpperBound(A.Index) < Entries.size(); }
  /// Gives what is loaded, if anything.
  Value *accessEntry(const RangeEntry &P, Value *Row);
  AllocaInst *copyToArray();
  Value *loadFromArray();
  void storeBySwitch();

  ShaderBuilder B;
  const Interface &IF;
  Access A = {};
  SmallVector<RangeEntry, MaxRangeLength> Entries;
  /// The private copies of input ranges, which are valid throughout a function.
  DenseMap<std::tuple<Function *, Value *, Type *>, AllocaInst *> Copies;
};

} // namespace

bool RangeLowering::readTable() {
  const auto *Table = dyn_cast<GlobalVariable>(A.Table);
  const auto *T = Table ? dyn_cast<ArrayType>(Table->getValueType()) : nullptr;
  if (!T || !Table->isConstant() || !Table->hasInitializer() ||
      T->getElementType() != withWidth(B.getInt32Ty(), 3) ||
      T->getNumElements() - 1 >= MaxRangeLength ||
      A.getType()->getScalarSizeInBits() != 32)
    return false;
  const std::vector<Varying> &List = A.IsOutput ? IF.Outputs : IF.Inputs;
  Entries.clear();
  for (const unsigned N : seq<unsigned>(T->getNumElements())) {
    const Constant *Entry = Table->getInitializer()->getAggregateElement(N);
    const auto Get = [&](unsigned Field) -> unsigned {
      const auto *C =
          dyn_cast_or_null<ConstantInt>(Entry->getAggregateElement(Field));
      return C ? C->getZExtValue() : Unassigned;
    };
    const RangeEntry &P =
        Entries.emplace_back(RangeEntry{Get(0), Get(1), Get(2)});
    if (P.exists() &&
        (P.Varying >= List.size() || getBitWidth(List[P.Varying].Type) != 32))
      return false;
  }
  return true;
}

bool RangeLowering::isArrayVarying() const {
  const RangeEntry &First = Entries.front();
  return First.exists() && all_of(enumerate(Entries), [&](const auto &Entry) {
           const RangeEntry &P = Entry.value();
           return P.Varying == First.Varying &&
                  P.Component == First.Component &&
                  P.Row == First.Row + Entry.index();
         });
}

Value *RangeLowering::accessEntry(const RangeEntry &P, Value *Row) {
  if (!P.exists())
    return Constant::getNullValue(A.getType());
  Type *T = B.getType((A.IsOutput ? IF.Outputs : IF.Inputs)[P.Varying].Type);
  if (A.Stored)
    return B.createOutputStore(P.Varying, Row, P.Component,
                               B.CreateBitCast(A.Stored, T), A.Vertex);
  Value *V = A.IsOutput
                 ? B.createOutputLoad(T, P.Varying, Row, P.Component, A.Vertex)
                 : B.createInputLoad(T, P.Varying, Row, P.Component, A.Vertex);
  return B.CreateBitCast(V, A.getType());
}

AllocaInst *RangeLowering::copyToArray() {
  Function *F = A.Call->getFunction();
  auto *T = ArrayType::get(A.getType(), Entries.size());
  AllocaInst *&Array = Copies[{F, A.Table, T}];
  const bool IsFixed = !A.IsOutput && !A.Vertex;
  if (Array && IsFixed)
    return Array;
  const IRBuilderBase::InsertPointGuard Guard(B);
  if (!Array) {
    Array = new AllocaInst(T, PrivateSpace, "", F->getEntryBlock().begin());
    Array->setDebugLoc(B.getCurrentDebugLocation());
  }
  if (IsFixed)
    B.SetInsertPoint(F->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (auto [N, P] : enumerate(Entries)) {
    Value *V = accessEntry(P, B.getIndex(P.Row));
    B.CreateStore(V, B.CreateGEP(T, Array, {B.getIndex(0), B.getIndex(N)}));
  }
  return Array;
}

Value *RangeLowering::loadFromArray() {
  Value *Index = A.Index;
  if (!staysInside()) {
    // One more element holds the zero that an index past the end reads.
    Index = B.createMath(Intrinsic::umin, {Index, B.getIndex(Entries.size())});
    Entries.push_back({Unassigned, 0, 0});
  }
  AllocaInst *Array = copyToArray();
  return B.CreateLoad(A.getType(), B.CreateGEP(Array->getAllocatedType(), Array,
                                               {B.getIndex(0), Index}));
}

void RangeLowering::storeBySwitch() {
  // The accesses are lowered in reverse, so splitting blocks moves each
  // instruction only once.
  BasicBlock *Before = A.Call->getParent();
  BasicBlock *After = Before->splitBasicBlock(A.Call);
  Before->getTerminator()->eraseFromParent();
  SwitchInst *Switch =
      SwitchInst::Create(A.Index, After, Entries.size(), Before);
  Switch->setDebugLoc(A.Call->getDebugLoc());
  for (auto [N, P] : enumerate(Entries)) {
    if (!P.exists())
      continue;
    B.SetInsertPoint(
        BasicBlock::Create(B.getContext(), "", After->getParent(), After));
    Switch->addCase(B.getIndex(N), B.GetInsertBlock());
    accessEntry(P, B.getIndex(P.Row));
    B.CreateBr(After);
  }
}

bool RangeLowering::lower(const Access &Next) {
  A = Next;
  if (!readTable())
    return false;
  B.SetInsertPoint(A.Call);
  Value *Result = nullptr;
  if (const auto *Fixed = dyn_cast<ConstantInt>(A.Index)) {
    const RangeEntry P = Fixed->uge(Entries.size())
                             ? RangeEntry{Unassigned, 0, 0}
                             : Entries[Fixed->getZExtValue()];
    Result = accessEntry(P, B.getIndex(P.Row));
  } else if (isArrayVarying() && staysInside()) {
    Value *Row = B.getIndex(Entries.front().Row);
    if (Entries.size() > 1)
      Row = B.CreateAdd(A.Index, Row);
    Result = accessEntry(Entries.front(), Row);
  } else if (A.Stored) {
    storeBySwitch();
  } else {
    Result = loadFromArray();
  }
  if (!A.Stored)
    A.Call->replaceAllUsesWith(Result);
  A.Call->eraseFromParent();
  return true;
}

static Access describe(Instruction *I) {
  if (auto *Load = dyn_cast<RangeLoadOp>(I))
    return {Load,    Load->getRange(),   Load->getIndex(), Load->getVertex(),
            nullptr, Load->getIsOutput()};
  auto *Store = cast<RangeStoreOp>(I);
  return {Store,
          Store->getRange(),
          Store->getIndex(),
          Store->getVertex(),
          Store->getValue(),
          /*IsOutput=*/true};
}

static bool isRangeAccess(OpCode Code) {
  return Code == OpCode::RangeLoad || Code == OpCode::RangeStore;
}

PreservedAnalyses LowerIndexRangesPass::run(Module &M,
                                            ModuleAnalysisManager &AM) {
  // A range is a global, and most shaders have none.
  if (M.global_empty() ||
      none_of(M, [](Function &F) { return isRangeAccess(getOpCode(F)); }))
    return PreservedAnalyses::all();
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  SmallVector<Instruction *, 16> Accesses;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isRangeAccess(getOpCode(&I)))
        Accesses.push_back(&I);

  RangeLowering Lowering(M, *IF);
  SmallSetVector<GlobalVariable *, 4> Tables;
  for (Instruction *I : reverse(Accesses)) {
    const Access A = describe(I);
    if (!Lowering.lower(A)) {
      reportError(M.getContext(),
                  "an index range must be a constant table of 32-bit varyings");
      break;
    }
    Tables.insert(cast<GlobalVariable>(A.Table));
  }
  for (GlobalVariable *Table : Tables)
    if (Table->use_empty())
      Table->eraseFromParent();
  return PreservedAnalyses::none();
}
