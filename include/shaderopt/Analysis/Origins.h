//===- Origins.h - Where values come from -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Traces a 32-bit value back to the values that it may be a copy of: through
/// phis, selects, shuffles and spills to memory. It skips the operands that the
/// branch conditions on the way rule out. Machine code needs this, since it
/// keeps addresses, handles and branch targets in ordinary registers.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_ORIGINS_H
#define SHADEROPT_ANALYSIS_ORIGINS_H

#include "shaderopt/Analysis/PathFacts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Support/KnownBits.h"

namespace llvm {
class LoadInst;
class GlobalVariable;
} // namespace llvm

namespace shaderopt {

struct Interface;

/// One value of a Trace.
struct Origin {
  enum Kind : uint8_t {
    /// The trace ends here.
    Source,
    /// It is its one input, which dominates it.
    Copy,
    /// A phi or a select, with an input for each arm. A dead arm's is null.
    Choice,
    /// Its one input, from another lane.
    Shuffle,
    /// A load that gives what one of its inputs was when that was stored.
    Reload,
    /// An operation that the client asked to follow.
    Computed,
  };

  llvm::Value *V;
  Kind Is = Source;
  SmallVector<llvm::Value *, 2> Inputs;
  /// What holds wherever the value matters to the roots.
  PathFacts Known;

  auto getLiveInputs() const {
    return llvm::make_filter_range(Inputs, [](llvm::Value *V) { return V; });
  }
};

/// All that some roots come from. Each node comes after its inputs, unless it
/// is a phi or a reload.
struct Trace {
  SmallVector<Origin, 2> Nodes;
  llvm::SmallDenseMap<llvm::Value *, unsigned, 4> Numbers;

  unsigned indexOf(llvm::Value *V) const { return Numbers.lookup(V); }
  bool has(Origin::Kind Kind) const {
    return llvm::any_of(Nodes, [&](const Origin &N) { return N.Is == Kind; });
  }
};

/// The control flow must stay as it is while this lives. Its work is bounded:
/// once that is spent, each further value is a source.
class OriginAnalysis {
public:
  /// Gives the operands through which a trace goes on from an operation.
  using Follower = llvm::function_ref<llvm::iterator_range<llvm::Use *>(
      llvm::Instruction &)>;

  explicit OriginAnalysis(llvm::Function &F) : F(F) {}

  /// Traces the values of \p Uses, each as far as it matters to its user. With
  /// \p Follow, a trace that has no choice has no facts either.
  Trace trace(ArrayRef<llvm::Use *> Uses, Follower Follow = nullptr);
  /// Traces an operand of a node of another trace.
  Trace trace(llvm::Value *V, const Origin &User);

  /// The numbers that the `i32` operand \p V of \p User may be.
  llvm::ConstantRange getRange(llvm::Value *V, const Origin &User) {
    return getRange(V, User.Known, 0);
  }

private:
  using Arrival = std::pair<llvm::Value *, PathFacts>;

  /// The byte address of a word in an array.
  struct Location {
    /// It is `Base + Offset`; `Base` may be null.
    llvm::Value *Base = nullptr;
    uint32_t Offset = 0;
    /// It is also `Frame`, which all invocations share or which is null, plus a
    /// number in `Span`.
    llvm::Value *Frame = nullptr;
    llvm::ConstantRange Span = llvm::ConstantRange::getFull(32);
    llvm::KnownBits Bits{32};
  };
  struct Write {
    llvm::Instruction *I;
    Location Where;
  };
  using Writes = llvm::MapVector<llvm::BasicBlock *, SmallVector<Write, 0>>;

  const llvm::DominatorTree &getTree();
  bool spend(size_t Amount);
  PathFacts getFacts(llvm::Instruction &User);
  Trace walk(SmallVector<Arrival, 4> Work, Follower Follow, bool UsesFacts);
  void expandChoice(Origin &N, SmallVectorImpl<Arrival> &Work, bool UsesFacts);
  void expand(Origin &N, SmallVectorImpl<Arrival> &Work, Follower Follow,
              bool UsesFacts);
  static Location locate(llvm::Value *Pointer);
  const Writes &getWrites(llvm::GlobalVariable &Array);
  void findStores(Origin &N, llvm::LoadInst &Load);
  llvm::ConstantRange compute(const Origin &N, unsigned Depth);
  llvm::ConstantRange getRange(llvm::Value *V, const PathFacts &Known,
                               unsigned Depth);

  llvm::Function &F;
  std::optional<llvm::DominatorTree> Tree;
  llvm::SmallDenseMap<llvm::GlobalVariable *, Writes, 2> WritesByArray;
  size_t Spent = 0;
};

/// Whether \p V is plainly a quantity, and so neither an address nor a handle:
/// a constant, a condition, a built-in, or the result of float arithmetic.
bool isQuantity(const Interface &IF, const llvm::Value *V);

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_ORIGINS_H
