//===- ValueFacts.h - What is known about values ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes the range, known bits and uniformity of values, so that front ends
/// and passes can leave out guards. This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_VALUEFACTS_H
#define SHADEROPT_IR_VALUEFACTS_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/KnownBits.h"

namespace shaderopt {

struct Interface;
struct Varying;

/// What is known about a scalar integer. Each part is as tight as the other
/// allows.
struct IntegerFacts {
  llvm::ConstantRange Range;
  llvm::KnownBits Bits;
};

/// The bounds of a float. They always include 0, since a device may flush a
/// denormal. By default nothing is known.
struct FloatRange {
  double Low = -std::numeric_limits<double>::infinity();
  double High = std::numeric_limits<double>::infinity();
  bool MayBeNaN = true;
};

/// Takes a value and an unsigned bound on it, and returns that bound or a lower
/// one.
using BoundRefiner =
    llvm::function_ref<uint64_t(const llvm::Value *, uint64_t)>;

/// Computes facts on demand. A range query takes bounded time, unlike LLVM's
/// LazyValueInfo and ScalarEvolution, and understands the shader operations,
/// unlike computeKnownBits.
///
/// Results are cached. The control flow must not change while this object
/// lives, and forget() must be called after an instruction is erased.
class ValueFacts {
public:
  /// Follows operands for a few steps and stops at phis, so that a front end
  /// can ask about a function that it is still building. \p Refine is asked
  /// about each integer on the way.
  explicit ValueFacts(BoundRefiner Refine = nullptr) : Refine(Refine) {}
  /// Also uses the branches and loops of \p F, and the meaning of built-ins.
  ValueFacts(llvm::Function &F, const Interface &IF) : F(&F), IF(&IF) {}

  /// What holds for \p V whenever \p Block runs, or else wherever it is used.
  /// @{
  IntegerFacts getInteger(const llvm::Value *V,
                          const llvm::BasicBlock *Block = nullptr);
  llvm::ConstantRange getRange(const llvm::Value *V,
                               const llvm::BasicBlock *Block = nullptr) {
    return getInteger(V, Block).Range;
  }
  bool isAtMost(const llvm::Value *V, uint64_t Limit,
                const llvm::BasicBlock *Block);
  /// Says nothing about a type other than `float`.
  FloatRange getFloatRange(const llvm::Value *V,
                           const llvm::BasicBlock *Block = nullptr);
  /// @}

  /// Whether the lanes of a quad may have different values of \p V. The first
  /// question about lanes analyses the whole function as it is then.
  bool isDivergent(const llvm::Value *V) {
    return getLanes().Divergent.contains(V);
  }
  /// Whether \p Block is in divergent control flow, so that some lanes of a
  /// quad may run it without the others.
  bool isPartial(const llvm::BasicBlock *Block) {
    return getLanes().Partial.contains(Block);
  }
  /// The same for the invocations of a workgroup.
  bool isPartialInWorkgroup(const llvm::BasicBlock *Block) {
    return getLanes(/*OfWorkgroup=*/true).Partial.contains(Block);
  }

  /// Whether all invocations of a workgroup or a draw agree on \p V.
  bool isDynamicallyUniform(const llvm::Value *V) {
    return !getLanes(/*OfWorkgroup=*/true).Divergent.contains(V);
  }

  const llvm::DominatorTree &getDominators();
  /// Drops what is remembered about ranges.
  void forget();

private:
  /// A comparison that is true.
  struct Condition {
    llvm::CmpInst::Predicate Predicate;
    const llvm::Value *Left, *Right;
  };

  /// The conditions of one block or edge, and what has been found under them.
  struct Context {
    SmallVector<Condition, 4> Conditions;
    llvm::SmallDenseMap<const llvm::Value *, IntegerFacts, 4> Known;
  };

  struct Lanes {
    llvm::DenseSet<const llvm::Value *> Divergent;
    llvm::DenseSet<const llvm::BasicBlock *> Partial;
  };

  class DivergenceFinder;

  /// The maximum number of instructions that one query visits.
  static constexpr unsigned MaxSteps = 192;
  /// The maximum depth of operands that one query follows.
  unsigned getMaxDepth() const { return F ? 24 : 5; }

  // ValueFactsControl.cpp
  void startQuestion(const llvm::BasicBlock *Block);
  static void addCondition(const llvm::Value *V, bool IsNonZero, unsigned Depth,
                           Context &C);
  static void addEdge(const llvm::BasicBlock *From, const llvm::BasicBlock *To,
                      Context &C);
  void addDominatingEdges(const llvm::BasicBlock *Block, Context &C);
  void narrow(IntegerFacts &Facts, const llvm::Value *V, const Condition &Holds,
              Context &C, unsigned Depth);
  IntegerFacts findOnEdge(const llvm::PHINode &Phi, unsigned Edge,
                          unsigned Depth);
  std::optional<llvm::ConstantRange> findCounter(const llvm::PHINode &Phi);
  IntegerFacts findInLoop(const llvm::PHINode &Phi, const IntegerFacts &Start,
                          ArrayRef<unsigned> BackEdges, unsigned Depth);
  IntegerFacts findPhi(const llvm::PHINode &Phi, unsigned Depth);

  // ValueFacts.cpp
  static IntegerFacts combine(llvm::ConstantRange Range, llvm::KnownBits Bits);
  static IntegerFacts fromRange(const llvm::ConstantRange &Range);
  static IntegerFacts getUnknown(const llvm::Value *V);
  static IntegerFacts unite(const IntegerFacts &X, const IntegerFacts &Y);
  /// The input and the component that \p V reads, or null.
  std::pair<const Varying *, unsigned> matchInput(const llvm::Value *V) const;
  IntegerFacts findInput(const llvm::Instruction &I) const;
  IntegerFacts findBinary(const llvm::BinaryOperator &I, Context &C,
                          unsigned Depth);
  IntegerFacts findConversion(const llvm::Instruction &I, bool IsSigned,
                              Context &C, unsigned Depth);
  IntegerFacts findCall(const llvm::CallInst &Call, Context &C, unsigned Depth);
  IntegerFacts findOwn(const llvm::Instruction &I, Context &C, unsigned Depth);
  IntegerFacts find(const llvm::Value *V, Context &C, unsigned Depth);

  // ValueFactsFloats.cpp
  FloatRange findFloatCall(const llvm::CallInst &Call, Context &C,
                           unsigned Depth);
  FloatRange findFloat(const llvm::Value *V, Context &C, unsigned Depth);

  // ValueFactsLanes.cpp
  const Lanes &getLanes(bool OfWorkgroup = false);

  llvm::Function *F = nullptr;
  const Interface *IF = nullptr;
  BoundRefiner Refine;
  /// How many more instructions the current question may look at.
  unsigned Steps = 0;
  /// The context without conditions.
  Context Anywhere;
  /// The context of the last question, and its block.
  Context Current;
  const llvm::BasicBlock *CurrentBlock = nullptr;
  /// What holds for phis everywhere, and the order in which it was found.
  llvm::DenseMap<const llvm::PHINode *, IntegerFacts> Phis;
  SmallVector<const llvm::PHINode *, 0> PhiOrder;
  std::unique_ptr<llvm::DominatorTree> Dominators;
  std::optional<Lanes> QuadLanes, WorkgroupLanes;
};

/// An unsigned upper bound of \p V, computed from its operands alone.
uint64_t getUpperBound(const llvm::Value *V, BoundRefiner Refine = nullptr);

/// Whether \p Load reads a variable that nothing writes.
bool readsConstantTable(const llvm::LoadInst &Load);

} // namespace shaderopt

#endif // SHADEROPT_IR_VALUEFACTS_H
