//===- GuardIndices.cpp - Guards the indices of arrays --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes out-of-bounds array accesses harmless, as games expect.
///
/// One walk computes for each pointer the condition under which it is in
/// bounds. Stores then move under branches on that condition, and loads select
/// between their value and 0. A one-dimensional private array instead gets one
/// more element, which holds the 0, so that a load only clamps its index.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Guarantees/GuardIndices.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Remarks.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/ValueFacts.h"
#include "shaderopt/IR/Variables.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

static bool readsVertices(const Interface &IF) {
  return any_of(IF.Inputs,
                [&](const Varying &V) {
                  return IF.getInputVertexCount(V) != 0;
                }) ||
         IF.Stage == Stage::Hull;
}

namespace {

/// An index as `Base + Offset`, which is in range if `Base < Limit`.
struct SplitIndex {
  Value *Base;
  unsigned Offset, Limit;
};

/// Consecutive stores of one block, or one atomic operation, that only happen
/// if `Condition` holds.
struct GuardedWrites {
  Value *Condition;
  SmallVector<Instruction *, 4> Writes;
};

using VariableSet = SmallSetVector<Value *, 8>;

class IndexGuard {
public:
  /// Adds the arrays that need an element of zero to \p Padded.
  IndexGuard(Function &F, const Interface &IF, GuardIndicesOptions Options,
             VariableSet &Padded)
      : F(F), IF(IF), Options(Options), Padded(Padded), B(*F.getParent()),
        Facts(F, IF), ReadsVertices(readsVertices(IF)) {}

  void run();

private:
  bool isBelow(const Use &Index, uint64_t Count);
  Value *createTest(Value *Index, unsigned Count);
  Value *createMinimum(Value *Index, unsigned Last);
  Value *createClamp(Value *Index, unsigned Count);
  Value *getCondition(Value *Pointer);
  void zeroUnless(Value *Condition, Instruction &Load);
  void guardAddress(GetElementPtrInst &Address);
  void guardVertex(CallInst &Load);
  void guardWrite(Instruction &Write, Value *Condition);
  void visit(Instruction &I);
  void branchAround(const GuardedWrites &Group);

  Function &F;
  const Interface &IF;
  GuardIndicesOptions Options;
  VariableSet &Padded;
  ShaderBuilder B;
  ValueFacts Facts;
  bool ReadsVertices;
  /// The condition under which each pointer is in bounds. Those that always are
  /// have no entry.
  DenseMap<Value *, Value *> Conditions;
  /// The pointers that lead to an element of zero when they are out of range.
  SmallPtrSet<Value *, 8> ReadsZero;
  /// The comparisons and minimums that the current block already has.
  SmallDenseMap<std::pair<Value *, unsigned>, Value *> Tests, Minimums;
  SmallVector<PHINode *, 2> PointerPhis;
  SmallVector<GuardedWrites, 4> Groups;
  /// Whether the stores of the last group can move down to the current place.
  bool IsGroupOpen = false;
};

} // namespace

/// Compilers flatten an array of vectors or structs, and index it with
/// `element * size + member`. One guard then serves all members of an element.
static SplitIndex splitIndex(Value *Index, unsigned Count) {
  Value *Base = Index, *Sum;
  uint64_t Offset = 0, Size = 0, N;
  if (match(Index, m_c_Add(m_Value(Sum), m_ConstantInt(N))) ||
      match(Index, m_DisjointOr(m_Value(Sum), m_ConstantInt(N))))
    std::tie(Base, Offset) = {Sum, N};
  if (match(Base, m_Shl(m_Value(), m_ConstantInt(N))) && N < 32)
    Size = uint64_t{1} << N;
  else if (match(Base, m_c_Mul(m_Value(), m_ConstantInt(N))))
    Size = N;
  if (Offset >= Size || Count % Size != 0)
    return {Index, 0, Count};
  return {Base, static_cast<unsigned>(Offset),
          static_cast<unsigned>(Count - Size + 1)};
}

bool IndexGuard::isBelow(const Use &Index, uint64_t Count) {
  if (const auto *Fixed = dyn_cast<ConstantInt>(Index))
    return Fixed->getValue().ult(Count);
  const BasicBlock *Block = cast<Instruction>(Index.getUser())->getParent();
  const bool Fits = Facts.isAtMost(Index, Count - 1, Block);
  remark(Fits ? RemarkKind::Passed : RemarkKind::Missed, "shader-guard-indices",
         Fits ? "GuardDropped" : "GuardKept",
         *cast<Instruction>(Index.getUser()),
         Twine(Fits ? "needs no guard, since the index is"
                    : "kept a guard, since the index may not be") +
             " below " + Twine(Count));
  return Fits;
}

Value *IndexGuard::createTest(Value *Index, unsigned Count) {
  const SplitIndex Split = splitIndex(Index, Count);
  Value *&Test = Tests[{Split.Base, Split.Limit}];
  if (!Test)
    Test = B.CreateICmpULT(Split.Base, B.getIndex(Split.Limit));
  return Test;
}

Value *IndexGuard::createMinimum(Value *Index, unsigned Last) {
  if (Last == 0 || isa<Constant>(Index))
    return B.getIndex(Last);
  Value *&Minimum = Minimums[{Index, Last}];
  if (!Minimum)
    Minimum = B.createMath(Intrinsic::umin, {Index, B.getIndex(Last)});
  return Minimum;
}

/// Clamps \p Index to an array of \p Count elements. A constant \p Index must
/// be out of bounds.
Value *IndexGuard::createClamp(Value *Index, unsigned Count) {
  const SplitIndex Split = splitIndex(Index, Count);
  return B.CreateAdd(createMinimum(Split.Base, Split.Limit - 1),
                     B.getIndex(Split.Offset));
}

Value *IndexGuard::getCondition(Value *Pointer) {
  Value *Condition = Conditions.lookup(Pointer);
  return Condition ? Condition : B.getTrue();
}

void IndexGuard::zeroUnless(Value *Condition, Instruction &Load) {
  Constant *Zero = Constant::getNullValue(Load.getType());
  if (Condition == B.getFalse()) {
    Load.replaceAllUsesWith(Zero);
    Load.eraseFromParent();
    return Facts.forget();
  }
  auto *Select = SelectInst::Create(Condition, Zero, Zero, "",
                                    std::next(Load.getIterator()));
  Select->setDebugLoc(Load.getDebugLoc());
  Load.replaceAllUsesWith(Select);
  Select->setTrueValue(&Load);
}

/// Whether one more element in its array can serve the loads from \p Address.
static bool canPad(GetElementPtrInst &Address) {
  const std::optional<VariableElement> Element = matchVariableElement(&Address);
  if (!Element || Address.getAddressSpace() != PrivateSpace)
    return false;
  const auto *Global = dyn_cast<GlobalVariable>(Element->Variable);
  return (!Global || Global->hasInitializer()) &&
         all_of(Address.users(), [&](const User *U) {
           return isa<LoadInst, StoreInst>(U) &&
                  getLoadStoreType(U) == Element->Type;
         });
}

static bool isWrite(const Value *V) {
  return isa<StoreInst, SharedAtomicOp>(V);
}

void IndexGuard::guardAddress(GetElementPtrInst &Address) {
  Value *Condition = getCondition(Address.getPointerOperand());
  Type *Indexed = Address.getSourceElementType();
  for (Use &Index : drop_begin(Address.indices())) {
    const auto *Array = dyn_cast<ArrayType>(Indexed);
    Indexed = GetElementPtrInst::getTypeAtIndex(Indexed, Index);
    const uint64_t Count = Array ? Array->getNumElements() : 0;
    if (Count == 0 || Count >= UINT32_MAX || Address.isInBounds() ||
        !Index->getType()->isIntegerTy(32) || isBelow(Index, Count))
      continue;
    const bool IsFixed = isa<Constant>(Index);
    // The stores still get their test.
    const bool NeedsClamp = IsFixed || !Options.SafeSharedLoads ||
                            Address.getAddressSpace() != WorkgroupSpace;
    // An address that serves one write will move into the write's branch.
    const bool Moves =
        !IsFixed && Address.hasOneUse() && isWrite(Address.user_back());
    const bool Pads = !IsFixed && !Moves && canPad(Address);
    if (!all_of(Address.users(), IsaPred<LoadInst>) ||
        !(Pads || Address.getAddressSpace() == WorkgroupSpace))
      Condition = B.CreateAnd(Condition, createTest(Index, Count));
    if (Pads) {
      Padded.insert(Address.getPointerOperand());
      ReadsZero.insert(&Address);
      Index.set(createMinimum(Index, Count));
    } else if (!Moves && NeedsClamp) {
      Index.set(createClamp(Index, Count));
    }
  }
  if (Condition != B.getTrue())
    Conditions[&Address] = Condition;
}

void IndexGuard::guardVertex(CallInst &Load) {
  bool IsOutput = false;
  const Varying *V = nullptr;
  switch (getOpCode(&Load)) {
  case OpCode::InputLoad:
    V = &IF.Inputs[cast<InputLoadOp>(Load).getVarying()];
    break;
  case OpCode::OutputLoad:
    V = &IF.Outputs[cast<OutputLoadOp>(Load).getVarying()];
    IsOutput = true;
    break;
  case OpCode::RangeLoad:
    IsOutput = cast<RangeLoadOp>(Load).getIsOutput();
    break;
  default:
    return;
  }
  static_assert(unsigned{InputLoadOp::VertexArg} == OutputLoadOp::VertexArg &&
                unsigned{InputLoadOp::VertexArg} == RangeLoadOp::VertexArg);
  Use &Vertex = Load.getArgOperandUse(InputLoadOp::VertexArg);
  if (isa<ConstantTokenNone>(Vertex))
    return;
  // Any varying with a location stands for those of a range.
  const Varying Plain;
  unsigned Count = IsOutput ? IF.getOutputVertexCount(V ? *V : Plain)
                            : IF.getInputVertexCount(V ? *V : Plain);
  if (!IsOutput && IF.Stage != Stage::Geometry && IF.Modes.InputVertices != 0)
    Count = std::min(Count, IF.Modes.InputVertices);
  if (Count == 0 || isBelow(Vertex, Count))
    return;
  Value *Condition = createTest(Vertex, Count);
  Vertex.set(createClamp(Vertex, Count));
  zeroUnless(Condition, Load);
}

void IndexGuard::guardWrite(Instruction &Write, Value *Condition) {
  if (Condition == B.getFalse()) {
    if (!Write.use_empty())
      Write.replaceAllUsesWith(Constant::getNullValue(Write.getType()));
    Write.eraseFromParent();
    return Facts.forget();
  }
  const bool IsStore = isa<StoreInst>(Write);
  if (!IsStore || !IsGroupOpen || Groups.back().Condition != Condition)
    Groups.push_back({Condition, {}});
  Groups.back().Writes.push_back(&Write);
  IsGroupOpen = IsStore;
}

/// Whether a store to a variable cannot move down past \p I.
static bool blocksStores(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call ? Call->isConvergent() || !Call->onlyAccessesInaccessibleMemory()
              : I.mayReadOrWriteMemory();
}

void IndexGuard::visit(Instruction &I) {
  // Until some pointer has a condition, only addresses and vertices matter.
  if (!I.getType()->isPointerTy() &&
      (Conditions.empty() ? !ReadsVertices
                          : !isa<CallInst>(I) && !I.mayReadOrWriteMemory()))
    return;
  B.SetInsertPoint(&I);
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return guardAddress(*Address);
  if (auto *Phi = dyn_cast<PHINode>(&I); Phi && I.getType()->isPointerTy()) {
    Conditions[Phi] = B.CreatePHI(B.getInt1Ty(), Phi->getNumIncomingValues());
    return PointerPhis.push_back(Phi);
  }
  if (auto *Select = dyn_cast<SelectInst>(&I);
      Select && I.getType()->isPointerTy()) {
    Value *Condition = B.CreateSelect(Select->getCondition(),
                                      getCondition(Select->getTrueValue()),
                                      getCondition(Select->getFalseValue()));
    Conditions[Select] = Condition;
    return;
  }

  Value *Pointer = isa<SharedAtomicOp>(I)
                       ? I.getOperand(SharedAtomicOp::PointerArg)
                       : getLoadStorePointerOperand(&I);
  Value *Condition = getCondition(Pointer);
  if (Condition != B.getTrue() && !isa<LoadInst>(I))
    return guardWrite(I, Condition);
  IsGroupOpen = IsGroupOpen && !blocksStores(I);
  if (auto *Call = dyn_cast<CallInst>(&I))
    guardVertex(*Call);
  else if (Condition != B.getTrue() && !ReadsZero.contains(Pointer) &&
           Pointer->getType()->getPointerAddressSpace() != WorkgroupSpace)
    zeroUnless(Condition, I);
}

void IndexGuard::branchAround(const GuardedWrites &Group) {
  Instruction *Last = Group.Writes.back();
  BasicBlock *Head = Last->getParent();
  Instruction *Then = SplitBlockAndInsertIfThen(
      Group.Condition, Last->getIterator(), /*Unreachable=*/false);
  if (!Last->use_empty()) {
    B.SetInsertPoint(Last);
    PHINode *Result = B.CreatePHI(Last->getType(), 2);
    Last->replaceAllUsesWith(Result);
    Result->addIncoming(Last, Then->getParent());
    Result->addIncoming(Constant::getNullValue(Last->getType()), Head);
  }
  for (Instruction *Write : Group.Writes) {
    for (Value *Operand : Write->operands())
      if (auto *Address = dyn_cast<GetElementPtrInst>(Operand);
          Address && Address->hasOneUse())
        Address->moveBefore(Then->getIterator());
    Write->moveBefore(Then->getIterator());
  }
}

void IndexGuard::run() {
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    for (Instruction &I : make_early_inc_range(*Block))
      visit(I);
    Tests.clear();
    Minimums.clear();
    IsGroupOpen = false;
  }
  for (PHINode *Phi : PointerPhis)
    for (auto [Pointer, From] : zip(Phi->incoming_values(), Phi->blocks()))
      cast<PHINode>(Conditions[Phi])->addIncoming(getCondition(Pointer), From);
  // Go backwards, so that splitting blocks moves each instruction only once.
  for (const GuardedWrites &Group : reverse(Groups))
    branchAround(Group);
}

/// Appends an element that holds 0 to the array \p Variable.
static void pad(Value *Variable) {
  auto *Old = cast<ArrayType>(getVariableType(Variable));
  const unsigned Count = Old->getNumElements();
  auto *New = ArrayType::get(Old->getElementType(), Count + 1);
  for (User *U : Variable->users())
    if (auto *Address = dyn_cast<GetElementPtrInst>(U);
        Address && Address->getSourceElementType() == Old &&
        Address->getNumIndices() > 1)
      Address->setSourceElementType(New);

  Constant *Zero = Constant::getNullValue(Old->getElementType());
  if (auto *Alloca = dyn_cast<AllocaInst>(Variable)) {
    Alloca->setAllocatedType(New);
    ShaderBuilder B(Alloca->getNextNode());
    B.CreateStore(Zero,
                  B.CreateGEP(New, Alloca, {B.getIndex(0), B.getIndex(Count)}));
    return;
  }
  auto *Global = cast<GlobalVariable>(Variable);
  Constant *Initial = Global->getInitializer();
  if (Initial->isNullValue())
    return Global->replaceInitializer(Constant::getNullValue(New));
  SmallVector<Constant *, 0> Elements(Count + 1, Zero);
  for (const unsigned N : seq(Count))
    Elements[N] = Initial->getAggregateElement(N);
  Global->replaceInitializer(ConstantArray::get(New, Elements));
}

Expected<GuardIndicesOptions>
shaderopt::parseGuardIndicesOptions(StringRef Parameters) {
  if (!Parameters.empty() && Parameters != "safe-shared-loads")
    return makeError("unknown parameter '{0}'; expected safe-shared-loads",
                     Parameters);
  return GuardIndicesOptions{/*SafeSharedLoads=*/!Parameters.empty()};
}

void GuardIndicesPass::printParameters(raw_ostream &OS) const {
  if (Options.SafeSharedLoads)
    OS << "safe-shared-loads";
}

PreservedAnalyses GuardIndicesPass::run(Module &M, ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  bool Visited = false;
  VariableSet Padded;
  for (Function &F : M) {
    if (F.isDeclaration() ||
        (!readsVertices(*IF) &&
         none_of(instructions(F), IsaPred<GetElementPtrInst>)))
      continue;
    IndexGuard(F, *IF, Options, Padded).run();
    Visited = true;
  }
  for (Value *Variable : Padded)
    pad(Variable);
  return Visited ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
