//===- Vectorize.cpp - Puts vectors back together -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rebuilds vector operations from scalar ones, to make the output shorter.
///
/// A *pack* is a vector that is built from scalars, its lanes. The pass takes
/// packs from the end of the function to its start. If some lanes are one
/// operation, that becomes a vector operation on new packs of the lanes'
/// operands. Equal packs are one, so a value with several users is vectorized
/// once they all have been. Packs that remain are built at the end.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/Vectorize.h"
#include "shaderopt/IR/Precision.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Transforms/Scalar/DeadCode.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include <deque>
#include <queue>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

using Lanes = SmallVector<Value *, 4>;

/// The distance between the positions of neighbouring instructions, which
/// leaves room for a vector operation and its four components.
static constexpr unsigned PositionStep = 8;
/// How far a lane may move down to join the others. Its operands stay in
/// registers all that way.
static constexpr unsigned MaxDelay = 48 * PositionStep;
static constexpr unsigned EndOfBlock = ~0u;

/// Whether there is a vector form of \p I with as many lanes in each operand.
static bool hasVectorForm(const Instruction &I) {
  if (!isValueType(I.getType()) || I.getType()->isVectorTy())
    return false;
  if (isa<BinaryOperator, UnaryOperator, SelectInst, PHINode>(I))
    return true;
  if (isa<CastInst, CmpInst>(I))
    return isValueType(I.getOperand(0)->getType()) &&
           !I.getOperand(0)->getType()->isVectorTy();
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return false;
  const Intrinsic::ID ID = Call->getIntrinsicID();
  return ID ? ID != Intrinsic::ldexp && isLegalIntrinsic(ID, I.getType())
            : getOpInfo(getOpCode(Call)).Elementwise;
}

/// Whether operand \p Index of a vector operation stays a scalar constant.
static bool isFixedOperand(const Instruction &I, unsigned Index) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && (Index == Call->arg_size() ||
                  I.getOperand(Index)->getType() != I.getType());
}

static bool isSameOperation(const Instruction &A, const Value *Other) {
  const auto *B = dyn_cast<Instruction>(Other);
  if (!B || A.getOpcode() != B->getOpcode() ||
      A.getParent() != B->getParent() || !A.isSameOperationAs(B) ||
      !A.hasSameSubclassOptionalData(B) || isRelaxed(&A) != isRelaxed(B))
    return false;
  if (const auto *Phi = dyn_cast<PHINode>(&A))
    return equal(Phi->blocks(), cast<PHINode>(B)->blocks());
  return all_of(seq(A.getNumOperands()), [&](unsigned I) {
    return !isFixedOperand(A, I) || A.getOperand(I) == B->getOperand(I);
  });
}

/// The largest set of lanes that are different instructions with the same
/// operation.
static Lanes findBundle(const Lanes &All) {
  Lanes Best;
  for (size_t Start = 0; Start + std::max<size_t>(Best.size(), 1) < All.size();
       ++Start) {
    auto *First = dyn_cast<Instruction>(All[Start]);
    if (!First || isa<ExtractElementInst>(First))
      continue;
    Lanes Bundle = {First};
    for (Value *V : drop_begin(All, Start + 1))
      if (!is_contained(Bundle, V) && isSameOperation(*First, V))
        Bundle.push_back(V);
    if (Bundle.size() > std::max<size_t>(Best.size(), 1) &&
        hasVectorForm(*First))
      Best = Bundle;
  }
  return Best;
}

/// A score for putting \p A and \p B in the same vector. Higher is better.
static int rateNeighbours(Value *A, Value *B) {
  if (A == B || (isa<Constant>(A) && isa<Constant>(B)))
    return 2;
  auto *I = dyn_cast<Instruction>(A), *J = dyn_cast<Instruction>(B);
  if (!I || !J || I->getOpcode() != J->getOpcode())
    return 0;
  return isa<ExtractElementInst>(I) && I->getOperand(0) == J->getOperand(0) ? 2
                                                                            : 1;
}

/// For each operand of the bundle's operation, its lanes.
static SmallVector<Lanes, 3> getOperandLanes(const Lanes &Bundle) {
  auto *First = cast<Instruction>(Bundle[0]);
  SmallVector<Lanes, 3> Operands(First->getNumOperands());
  for (Value *Lane : Bundle) {
    for (auto [All, V] :
         zip(Operands, cast<Instruction>(Lane)->operand_values()))
      All.push_back(V);
    if (!First->isCommutative())
      continue;
    Value *&L = Operands[0].back(), *&R = Operands[1].back();
    if (rateNeighbours(Operands[0][0], R) + rateNeighbours(Operands[1][0], L) >
        rateNeighbours(Operands[0][0], L) + rateNeighbours(Operands[1][0], R))
      std::swap(L, R);
  }
  return Operands;
}

/// Whether all the lanes are components of one vector.
static bool isSwizzle(const Lanes &All) {
  Value *Vector = nullptr;
  return match(All[0], m_ExtractElt(m_Value(Vector), m_ConstantInt())) &&
         all_of(All, [&](Value *Lane) {
           return match(Lane,
                        m_ExtractElt(m_Specific(Vector), m_ConstantInt()));
         });
}

/// The lanes of a chain of insertions, if it sets all of them.
static std::optional<Lanes> matchChain(InsertElementInst &Last) {
  Lanes All(getWidth(Last.getType()));
  Value *V = &Last, *Lane;
  uint64_t Index;
  for (unsigned Step = 0; Step != All.size(); ++Step)
    if (match(V, m_InsertElt(m_Value(), m_Value(Lane), m_ConstantInt(Index))) &&
        Index < All.size()) {
      if (!All[Index])
        All[Index] = Lane;
      V = cast<Instruction>(V)->getOperand(0);
    }
  if (auto *Known = dyn_cast<Constant>(V))
    for (auto [Place, Open] : enumerate(All))
      if (!Open)
        Open = Known->getAggregateElement(Place);
  return is_contained(All, nullptr) ? std::nullopt : std::optional(All);
}

namespace {

struct Pack {
  Lanes All;
  /// A placeholder outside the function, which users refer to until the vector
  /// is built. It is null after that.
  Instruction *StandIn;
};

/// What the pass knows of a scalar.
struct Scalar {
  unsigned Position = 0;
  /// The position of the first user of a pack that has it.
  unsigned FirstPackUse = EndOfBlock;
  /// The component of a vector operation that has replaced it.
  Value *Replacement = nullptr;
  /// Whether it is such a component of a phi. Those follow a block's phis in
  /// any order, and have the positions of phis.
  bool ReplacesPhi = false;
};

class Vectorizer {
public:
  explicit Vectorizer(Function &F) : F(F), B(*F.getParent()) {}

  void run();

private:
  unsigned getPosition(Value *V) const { return Scalars.lookup(V).Position; }
  Instruction *getLast(const Lanes &All) const;
  void insertAfter(Instruction *I);
  void resolve(Lanes &All) const;

  Value *getPack(const Lanes &All, unsigned UserPosition);
  void finish(Pack &P, Value *Vector);
  bool canReplace(Instruction &Lane, unsigned Position) const;
  int getCost(const Instruction &User, const Lanes &Operand) const;
  Instruction *createVectorForm(Instruction &Model, ArrayRef<Lanes> Operands,
                                unsigned Position);
  bool vectorize(Pack &P);

  Function &F;
  ShaderBuilder B;
  DenseMap<Value *, Scalar> Scalars;
  std::deque<Pack> Packs;
  /// Each pack's stand-in or vector, by the lanes that it was made with.
  DenseMap<ArrayRef<Value *>, WeakTrackingVH> ByLanes;
  BumpPtrAllocator Keys;
  /// The position of a pack's last lane, its width and its index.
  std::priority_queue<std::tuple<unsigned, unsigned, unsigned>> Work;
  /// The replaced scalars. They are not freed yet, so that no new value gets
  /// the address of one.
  SmallVector<unique_value, 0> Replaced;
};

} // namespace

Instruction *Vectorizer::getLast(const Lanes &All) const {
  return dyn_cast<Instruction>(*max_element(All, [&](Value *A, Value *B) {
    return getPosition(A) < getPosition(B);
  }));
}

void Vectorizer::insertAfter(Instruction *I) {
  BasicBlock *Block = I ? I->getParent() : &F.getEntryBlock();
  auto Place = I && !isa<PHINode>(I) ? std::next(I->getIterator())
                                     : Block->getFirstInsertionPt();
  while (isa<ExtractElementInst>(*Place) && Scalars.lookup(&*Place).ReplacesPhi)
    ++Place;
  B.SetInsertPoint(Block, Place);
}

void Vectorizer::resolve(Lanes &All) const {
  for (Value *&Lane : All)
    if (Value *New = Scalars.lookup(Lane).Replacement)
      Lane = New;
}

Value *Vectorizer::getPack(const Lanes &All, unsigned UserPosition) {
  if (all_of(All, IsaPred<Constant>))
    return B.createVector(All);
  auto Known = ByLanes.find(All);
  for (Value *Lane : All) {
    Scalar &S = Scalars[Lane];
    S.FirstPackUse = std::min(S.FirstPackUse, UserPosition);
  }
  if (Known != ByLanes.end())
    return Known->second;
  auto *StandIn = new FreezeInst(
      PoisonValue::get(withWidth(All[0]->getType(), All.size())));
  Work.emplace(getPosition(getLast(All)), All.size(), Packs.size());
  Packs.push_back({All, StandIn});
  ByLanes.try_emplace(ArrayRef(All).copy(Keys), StandIn);
  return StandIn;
}

void Vectorizer::finish(Pack &P, Value *Vector) {
  P.StandIn->replaceAllUsesWith(Vector);
  std::exchange(P.StandIn, nullptr)->deleteValue();
}

/// Whether all users of \p Lane come after \p Position.
bool Vectorizer::canReplace(Instruction &Lane, unsigned Position) const {
  return isa<PHINode>(Lane) || (Scalars.lookup(&Lane).FirstPackUse > Position &&
                                all_of(Lane.users(), [&](User *U) {
                                  return isa<PHINode>(U) ||
                                         getPosition(U) > Position;
                                }));
}

/// An estimate of the instructions that a new pack adds to the output.
int Vectorizer::getCost(const Instruction &User, const Lanes &Operand) const {
  if (all_equal(Operand))
    return User.getOpcode() == Instruction::FMul ||
                   (isa<SelectInst>(User) &&
                    Operand[0] == User.getOperand(0)) ||
                   isa<Constant>(Operand[0])
               ? 0
               : !ByLanes.contains(Operand);
  if (ByLanes.contains(Operand))
    return 0;
  int Cost = 1, Dying = 0;
  bool InOrder = true;
  Value *Source = nullptr;
  for (auto [Index, Lane] : enumerate(Operand)) {
    auto *Extract = dyn_cast<ExtractElementInst>(Lane);
    if (Extract && !Source)
      Source = Extract->getVectorOperand();
    if (Extract && Extract->getVectorOperand() == Source &&
        Extract->hasOneUse())
      ++Dying;
    InOrder &=
        match(Lane, m_ExtractElt(m_Specific(Source), m_SpecificInt(Index)));
  }
  if ((InOrder && getWidth(Source->getType()) == Operand.size()) ||
      findBundle(Operand).size() == Operand.size())
    Cost = 0;
  return Cost - (Dying > 1 ? Dying : 0);
}

Instruction *Vectorizer::createVectorForm(Instruction &Model,
                                          ArrayRef<Lanes> Operands,
                                          unsigned Position) {
  const bool IsPhi = isa<PHINode>(Model);
  SmallVector<Value *, 4> Values;
  for (auto [Index, All] : enumerate(Operands)) {
    const bool StaysScalar =
        isFixedOperand(Model, Index) ||
        (isa<SelectInst>(Model) && Index == 0 && all_equal(All));
    Values.push_back(StaysScalar ? All[0]
                                 : getPack(All, IsPhi ? EndOfBlock : Position));
  }
  Type *T = withWidth(Model.getType(), Operands[0].size());
  if (auto *Call = dyn_cast<CallInst>(&Model)) {
    Values.pop_back();
    const Intrinsic::ID ID = Call->getIntrinsicID();
    auto *Vector = cast<Instruction>(
        ID ? B.createMath(ID, Values) : B.createOp(getOpCode(Call), T, Values));
    Vector->copyIRFlags(Call);
    Vector->copyMetadata(*Call);
    return Vector;
  }
  Instruction *Vector = Model.clone();
  Vector->mutateType(T);
  for (auto [Operand, V] : zip(Vector->operands(), Values))
    Operand.set(V);
  Vector->insertBefore(IsPhi ? Model.getIterator() : B.GetInsertPoint());
  return Vector;
}

bool Vectorizer::vectorize(Pack &P) {
  resolve(P.All);
  const Lanes Bundle = findBundle(P.All);
  if (Bundle.empty())
    return false;
  Instruction &Last = *getLast(Bundle);
  const unsigned Position = getPosition(&Last);
  const bool IsWhole = Bundle == P.All;
  const SmallVector<Lanes, 3> Operands = getOperandLanes(Bundle);

  int Gain = IsWhole ? 0 : -1;
  for (Value *Lane : Bundle) {
    if (Position - getPosition(Lane) > MaxDelay ||
        !canReplace(*cast<Instruction>(Lane), Position))
      return false;
    if (Lane->use_empty() || isa<PHINode>(Lane))
      ++Gain;
  }
  for (auto [Index, Operand] : enumerate(Operands))
    if (!isFixedOperand(Last, Index))
      Gain -= getCost(Last, Operand);
  if (Gain < 0)
    return false;

  insertAfter(&Last);
  Instruction *Vector = createVectorForm(Last, Operands, Position + 1);
  Scalars[Vector].Position = Position + 1;
  for (auto [Index, Lane] : enumerate(Bundle)) {
    Value *Component = B.createComponent(Vector, Index);
    Scalars[Component].Position = Position + 2 + Index;
    Scalars[Component].ReplacesPhi = isa<PHINode>(Lane);
    Scalars[Lane].Replacement = Component;
    Lane->replaceAllUsesWith(Component);
  }
  for (Value *Lane : Bundle) {
    cast<Instruction>(Lane)->dropAllReferences();
    cast<Instruction>(Lane)->removeFromParent();
    Replaced.emplace_back(Lane);
  }
  if (IsWhole)
    finish(P, Vector);
  return !IsWhole;
}

void Vectorizer::run() {
  SmallVector<std::pair<InsertElementInst *, Lanes>, 16> Chains;
  const ReversePostOrderTraversal<Function *> Blocks(&F);
  for (BasicBlock *Block : Blocks) {
    for (Instruction &I : *Block) {
      auto *Insert = dyn_cast<InsertElementInst>(&I);
      if (!Insert || !isValueType(I.getType()) ||
          all_of(I.users(), IsaPred<InsertElementInst>))
        continue;
      std::optional<Lanes> All = matchChain(*Insert);
      if (All && (!findBundle(*All).empty() || isSwizzle(*All)))
        Chains.emplace_back(Insert, std::move(*All));
    }
  }
  if (Chains.empty())
    return;

  unsigned Position = 0;
  Scalars.reserve(countInstructions(F) * 3 / 2);
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block)
      Scalars[&I].Position = Position += PositionStep;
  for (auto &[Insert, All] : Chains)
    Insert->replaceAllUsesWith(getPack(All, getPosition(Insert)));
  for (auto &Chain : Chains) {
    auto *Insert = Chain.first;
    while (Insert && Insert->use_empty() && Insert->getParent()) {
      auto *Earlier = dyn_cast<InsertElementInst>(Insert->getOperand(0));
      Insert->dropAllReferences();
      Insert->removeFromParent();
      Replaced.emplace_back(std::exchange(Insert, Earlier));
    }
  }

  while (!Work.empty()) {
    Pack &P = Packs[std::get<2>(Work.top())];
    Work.pop();
    while (vectorize(P))
      ;
  }
  for (Pack &P : Packs) {
    if (!P.StandIn)
      continue;
    resolve(P.All);
    insertAfter(getLast(P.All));
    finish(P, B.createVector(P.All));
  }
  removeDeadCode(F);
}

PreservedAnalyses VectorizePass::run(Function &F, FunctionAnalysisManager &) {
  Vectorizer(F).run();
  PreservedAnalyses Preserved;
  Preserved.preserveSet<CFGAnalyses>();
  return Preserved;
}
