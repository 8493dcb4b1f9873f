//===- HoistDerivatives.cpp - Derivatives in branches ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Hoists derivatives out of divergent control flow, where Direct3D defines
/// them and Vulkan does not.
///
/// The *anchor* of a block is its nearest dominator that all lanes of a quad
/// run. One walk in reverse post-order notes which instructions could move to
/// their block's anchor, and moves those that a derivative needs.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Guarantees/HoistDerivatives.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Remarks.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/ValueFacts.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

/// How many instructions are followed to the origin of a component or a handle.
static constexpr unsigned MaxSteps = 32;
static constexpr unsigned MaxAxes = 3;
/// Limits the samples whose coordinate arithmetic is hoisted to one anchor.
/// Their gradients are all live at once, and those of a filter with dozens of
/// taps would spill.
static constexpr unsigned MaxComputedCoordinates = 8;

static constexpr const char *PassName = "shader-hoist-derivatives";

namespace {

/// A component of a vector, or component 0 of a scalar.
using Lane = std::pair<Value *, unsigned>;

struct Gradients {
  Value *X = nullptr, *Y = nullptr;
};

class DerivativeHoister {
public:
  DerivativeHoister(Function &F, const Interface &IF)
      : F(F), IF(IF), B(*F.getParent()), Facts(F, IF),
        Dominators(Facts.getDominators()) {}

  /// Returns whether anything changed.
  bool run();

private:
  bool isAvailable(const Value *V) const;
  bool canHoist(const Value *V) const {
    return isAvailable(V) || Movable.contains(V);
  }
  bool canHoistOperands(const Instruction &I) const {
    return all_of(I.operands(), [&](const Value *V) { return canHoist(V); });
  }
  bool isSafeToSpeculate(const Instruction &I) const;
  void hoist(Value *V);
  std::optional<Gradients> getGradients(Instruction &Sample, Value *Coord,
                                        unsigned NumAxes, Value *Bias);
  void visitSample(SampleOp &Sample);
  void visitOpenSample(SampleOpenOp &Sample);
  void visit(Instruction &I);
  void explain();

  Function &F;
  const Interface &IF;
  ShaderBuilder B;
  ValueFacts Facts;
  const DominatorTree &Dominators;
  /// The anchor of the block that is being visited.
  BasicBlock *Anchor = nullptr;
  /// The instructions that could move to the anchor of their block.
  DenseSet<const Value *> Movable;
  /// The gradients that each anchor has, by their coordinates.
  DenseMap<std::tuple<BasicBlock *, Lane, Lane, Lane>, Gradients> Taken;
  /// How many of those have coordinates whose arithmetic had to move.
  DenseMap<BasicBlock *, unsigned> NumComputed;
  /// Samples and their replacements. They are exchanged at the end, since the
  /// divergence of new instructions is not known.
  SmallVector<std::pair<Instruction *, Value *>, 8> Replaced;
  bool Changed = false;
};

} // namespace

/// Follows a component back through the instructions that only pass it on.
static Lane traceLane(Value *V, unsigned Index) {
  for (unsigned Step = 0; Step != MaxSteps; ++Step) {
    Value *Vector, *Scalar;
    uint64_t Place;
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(V);
        Shuffle && Shuffle->getMaskValue(Index) >= 0) {
      const unsigned Source = Shuffle->getMaskValue(Index);
      const unsigned Width = getWidth(Shuffle->getOperand(0)->getType());
      V = Shuffle->getOperand(Source / Width);
      Index = Source % Width;
    } else if (match(V, m_InsertElt(m_Value(Vector), m_Value(Scalar),
                                    m_ConstantInt(Place)))) {
      V = Place == Index ? Scalar : Vector;
      Index = Place == Index ? 0 : Index;
    } else if (match(V, m_ExtractElt(m_Value(Vector), m_ConstantInt(Place))) &&
               Place < getWidth(Vector->getType())) {
      V = Vector;
      Index = Place;
    } else {
      break;
    }
  }
  return {V, Index};
}

/// The resource of a handle. All operands of a `phi` or `select` have the same
/// shape, so any of them will do.
static const Resource *findResource(Value *Handle, const Interface &IF) {
  SmallSetVector<Value *, MaxSteps> Choices;
  Choices.insert(Handle);
  for (unsigned N = 0; N != Choices.size(); ++N) {
    if (auto *Bound = dyn_cast<HandleOp>(Choices[N]))
      return &IF.Resources[Bound->getResource()];
    if (isa<PHINode, SelectInst>(Choices[N]))
      for (Value *Operand : cast<Instruction>(Choices[N])->operands())
        if (Choices.size() < MaxSteps &&
            Operand->getType() == Handle->getType())
          Choices.insert(Operand);
  }
  return nullptr;
}

bool DerivativeHoister::isAvailable(const Value *V) const {
  const auto *I = dyn_cast<Instruction>(V);
  return !I || Dominators.dominates(I->getParent(), Anchor);
}

/// Whether \p I is harmless and cheap in lanes that did not ask for it, and has
/// the same result if it runs earlier.
bool DerivativeHoister::isSafeToSpeculate(const Instruction &I) const {
  switch (const OpCode Code = getOpCode(&I)) {
  case OpCode::None:
    if (const auto *Load = dyn_cast<LoadInst>(&I))
      return readsConstantTable(*Load);
    if (I.getOpcode() == Instruction::UDiv ||
        I.getOpcode() == Instruction::URem)
      return isKnownNonZero(I.getOperand(1), I.getDataLayout());
    return !isa<PHINode>(I) && !I.mayReadFromMemory() &&
           isSafeToSpeculativelyExecute(&I);
  case OpCode::Handle:
    // With a computed index, the branch may be what prevents an access to a
    // missing descriptor.
    return isa<Constant>(cast<HandleOp>(I).getIndex());
  case OpCode::BufferLoad: {
    const Resource *R = findResource(cast<BufferLoadOp>(I).getBuffer(), IF);
    return R && R->Descriptor != Descriptor::StorageBuffer;
  }
  case OpCode::RangeLoad:
    return !cast<RangeLoadOp>(I).getIsOutput();
  case OpCode::InputLoad:
  case OpCode::Interpolate:
  case OpCode::TextureSize:
  case OpCode::TextureLevels:
    return true;
  default:
    return getOpInfo(Code).Effect == Effect::Pure;
  }
}

/// Moves \p V to the end of the anchor, after those operands that must move
/// too.
void DerivativeHoister::hoist(Value *V) {
  SmallVector<Value *, 16> Stack = {V};
  while (!Stack.empty()) {
    if (isAvailable(Stack.back())) {
      Stack.pop_back();
      continue;
    }
    auto *I = cast<Instruction>(Stack.back());
    const Use *Missing = find_if(I->operands(), [&](const Value *Operand) {
      return !isAvailable(Operand);
    });
    if (Missing != I->op_end()) {
      Stack.push_back(*Missing);
      continue;
    }
    I->moveBefore(Anchor->getTerminator()->getIterator());
    Changed = true;
  }
}

/// The gradients that select the level that \p Sample does, if they can be
/// taken at the anchor. Leaves the builder at the sample.
std::optional<Gradients> DerivativeHoister::getGradients(Instruction &Sample,
                                                         Value *Coord,
                                                         unsigned NumAxes,
                                                         Value *Bias) {
  std::array<Lane, MaxAxes> Axes = {};
  bool IsComputed = false;
  for (const unsigned N : seq(NumAxes)) {
    Axes[N] = traceLane(Coord, N);
    if (!Facts.isDivergent(Axes[N].first))
      Axes[N] = {B.getFloat(0), 0};
    else if (!canHoist(Axes[N].first))
      return std::nullopt;
    IsComputed |= !isAvailable(Axes[N].first) &&
                  !isa<InputLoadOp, InterpolateOp, RangeLoadOp>(Axes[N].first);
  }
  if (IsComputed && ++NumComputed[Anchor] > MaxComputedCoordinates)
    return std::nullopt;
  Gradients &Known = Taken[{Anchor, Axes[0], Axes[1], Axes[2]}];
  if (!Known.X) {
    B.SetInsertPoint(Anchor->getTerminator());
    SmallVector<Value *, MaxAxes> Components;
    for (const auto [Source, Index] : ArrayRef(Axes).take_front(NumAxes)) {
      hoist(Source);
      Components.push_back(B.createComponent(Source, Index));
    }
    Value *Position = B.createVector(Components);
    Known = {Position, Position};
    // Coordinates that the whole quad shares have become zeros, as their
    // gradients are.
    if (!isa<Constant>(Position))
      Known = {B.createDerivX(Position, Granularity::Coarse),
               B.createDerivY(Position, Granularity::Coarse)};
  }
  B.SetInsertPoint(&Sample);
  if (!Bias || isa<Constant>(Known.X))
    return Known;
  // Each level doubles the distance between texels.
  Value *Scale = B.createVector(SmallVector<Value *, MaxAxes>(
      NumAxes, B.createMath(Intrinsic::exp2, Bias)));
  return Gradients{B.CreateFMul(Known.X, Scale), B.CreateFMul(Known.Y, Scale)};
}

void DerivativeHoister::visitSample(SampleOp &Sample) {
  const Resource *R = findResource(Sample.getTexture(), IF);
  if (!R || R->getNumAxes() > getWidth(Sample.getCoord()->getType()))
    return;
  if (Sample.getCompare() && R->Dim == Dimension::Cube && R->Layered) {
    if (canHoistOperands(Sample))
      hoist(&Sample);
    return;
  }
  const std::optional<Gradients> Slopes = getGradients(
      Sample, Sample.getCoord(), R->getNumAxes(), Sample.getBias());
  if (!Slopes)
    return;
  SampleLodOp::Args Args{Sample.getTexture(), Sample.getSampler(),
                         Sample.getCoord(), Sample.getCompare()};
  Args.Ddx = Slopes->X;
  Args.Ddy = Slopes->Y;
  Args.Offset = Sample.getOffset();
  Args.MinLod = Sample.getMinLod();
  Replaced.emplace_back(&Sample, B.createSampleLod(Sample.getType(), Args));
}

void DerivativeHoister::visitOpenSample(SampleOpenOp &Sample) {
  if (Sample.getLod() || Sample.getDdx())
    return;
  if (const std::optional<Gradients> Slopes =
          getGradients(Sample, Sample.getCoord(), MaxAxes, Sample.getBias())) {
    SampleOpenOp::Args Args{Sample.getTexture(), Sample.getCoord()};
    Args.Ddx = Slopes->X;
    Args.Ddy = Slopes->Y;
    Replaced.emplace_back(&Sample, B.createSampleOpen(Args));
  }
}

void DerivativeHoister::visit(Instruction &I) {
  switch (getOpCode(&I)) {
  case OpCode::Sample:
    return visitSample(cast<SampleOp>(I));
  case OpCode::SampleOpen:
    return visitOpenSample(cast<SampleOpenOp>(I));
  case OpCode::DerivX:
  case OpCode::DerivY:
  case OpCode::Fwidth:
  case OpCode::TextureLod:
    if (canHoistOperands(I))
      hoist(&I);
    return;
  default:
    if (isSafeToSpeculate(I) && canHoistOperands(I))
      Movable.insert(&I);
  }
}

/// Emits a remark for each derivative that was replaced or is still in
/// divergent control flow.
void DerivativeHoister::explain() {
  const DenseSet<Instruction *> Done(from_range, make_first_range(Replaced));
  for (Instruction &I : instructions(F)) {
    const auto *Open = dyn_cast<SampleOpenOp>(&I);
    if (getOpInfo(getOpCode(&I)).Effect != Effect::Derives ||
        !Facts.isPartial(I.getParent()) ||
        (Open && (Open->getLod() || Open->getDdx())))
      continue;
    if (Done.contains(&I))
      remark(RemarkKind::Passed, PassName, "GradientsHoisted", I,
             "gave the sample gradients from before the divergent branch");
    else
      remark(RemarkKind::Missed, PassName, "DivergentDerivative", I,
             "a derivative stays in divergent control flow, where its result "
             "is undefined");
  }
}

bool DerivativeHoister::run() {
  DenseMap<BasicBlock *, BasicBlock *> Anchors;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    const bool IsPartial = Facts.isPartial(Block);
    Anchor = IsPartial
                 ? Anchors.lookup(Dominators[Block]->getIDom()->getBlock())
                 : Block;
    Anchors[Block] = Anchor;
    if (IsPartial)
      for (Instruction &I : make_early_inc_range(*Block))
        visit(I);
  }
  if (wantsRemarks(F.getContext(), PassName))
    explain();
  for (const auto &[Sample, Replacement] : Replaced) {
    Sample->replaceAllUsesWith(Replacement);
    Sample->eraseFromParent();
  }
  return Changed || !Replaced.empty();
}

/// Whether \p F takes a derivative outside its entry block.
static bool derivesAfterBranch(const Function &F) {
  return any_of(*F.getParent(), [&](const Function &Callee) {
    const OpCode Code = getOpCode(Callee);
    return Code != OpCode::None && getOpInfo(Code).Effect == Effect::Derives &&
           any_of(Callee.users(), [&](const User *Call) {
             return cast<Instruction>(Call)->getParent() != &F.getEntryBlock();
           });
  });
}

PreservedAnalyses HoistDerivativesPass::run(Module &M,
                                            ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF || (IF->Stage != Stage::Pixel &&
              IF->Modes.Derivatives == DerivativeGroup::None))
    return PreservedAnalyses::all();
  Function *F = M.getFunction(IF->EntryPoints.front().Name);
  if (!F || F->empty() || &F->front() == &F->back() || !derivesAfterBranch(*F))
    return PreservedAnalyses::all();
  return DerivativeHoister(*F, *IF).run() ? PreservedAnalyses::none()
                                          : PreservedAnalyses::all();
}
