//===- Convergence.cpp - Which lanes meet where ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the owner of each convergence marker, and compares what the markers
/// say with the loops that the function has now.
///
/// The rules are those of LLVM's convergence control tokens. The markers have
/// numbers in place of tokens, because LLVM wants a token on every convergent
/// call of a function or on none, and because some of its passes make a phi of
/// a token that is used outside its loop.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Convergence.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace shaderopt;

namespace {

/// An entry or loop marker, which others may name as their owner.
struct Owner {
  const CallInst *Marker;
  /// The loop that its children belong to. A loop that turned out to run only
  /// once leaves them to the loop around it.
  const Loop *Body;
};

class MarkerChecker {
public:
  explicit MarkerChecker(Function &F) : F(F), Tree(F), Loops(Tree) {}

  Expected<SmallVector<EscapedMarker, 4>> run();

private:
  template <typename OpT> Error visitChild(OpT &Marker);
  const Owner *findOwner(uint64_t Id, const CallInst &Child);
  bool startsEachIteration(const CallInst &Marker, const Loop &L) const;
  Error fail(const CallInst &Marker, unsigned Id, StringRef Problem) const;

  Function &F;
  DominatorTree Tree;
  LoopInfo Loops;
  /// For each id, the markers that dominate the current block. Inlining a
  /// function twice gives several markers one id.
  DenseMap<uint64_t, SmallVector<Owner, 1>> Owners;
  DenseSet<std::pair<const CallInst *, uint64_t>> Children;
  SmallVector<EscapedMarker, 4> Escaped;
};

} // namespace

Error MarkerChecker::fail(const CallInst &Marker, unsigned Id,
                          StringRef Problem) const {
  return atSourceOf(
      Marker,
      makeError(
          wrongUsage(
              "in '{0}', convergence marker {1} {2}, so other lanes would "
              "meet at a wave operation than in the source; leave out the "
              "pass that did this, which --verify-each names"),
          F.getName(), Id, Problem));
}

const Owner *MarkerChecker::findOwner(uint64_t Id, const CallInst &Child) {
  SmallVectorImpl<Owner> &Seen = Owners[Id];
  // The walk does not come back to a subtree that it has left.
  while (!Seen.empty() &&
         !Tree.dominates(Seen.back().Marker->getParent(), Child.getParent()))
    Seen.pop_back();
  return Seen.empty() ? nullptr : &Seen.back();
}

bool MarkerChecker::startsEachIteration(const CallInst &Marker,
                                        const Loop &L) const {
  return all_of(predecessors(L.getHeader()), [&](const BasicBlock *From) {
    return !L.contains(From) || Tree.dominates(Marker.getParent(), From);
  });
}

template <typename OpT> Error MarkerChecker::visitChild(OpT &Marker) {
  constexpr bool IsLoop = std::is_same_v<OpT, ConvergenceLoopOp>;
  const unsigned Id = Marker.getId();
  const Owner *Found = findOwner(Marker.getOwner(), Marker);
  if (!Found)
    return fail(Marker, Id, "is not dominated by the marker that it names");
  const Owner Above = *Found;
  if (!Children.insert({Above.Marker, Id}).second)
    return fail(Marker, Id, "has been duplicated");

  const CallInst &Call = Marker;
  const auto RepeatsWithoutOwner = [&](const Loop *L) {
    return L && !L->contains(Above.Marker);
  };
  const Loop *Inner = Loops.getLoopFor(Call.getParent());
  const bool StartsLoop = RepeatsWithoutOwner(Inner);
  if (StartsLoop && (!IsLoop || !startsEachIteration(Call, *Inner) ||
                     RepeatsWithoutOwner(Inner->getParentLoop())))
    return fail(Marker, Id, "is in a loop that it does not belong to");

  if (Above.Body && !Above.Body->contains(&Call))
    Escaped.push_back({&Marker, Above.Body->getHeader(), StartsLoop});
  if (IsLoop)
    Owners[Id].push_back({&Call, StartsLoop ? Inner : Above.Body});
  return Error::success();
}

Expected<SmallVector<EscapedMarker, 4>> MarkerChecker::run() {
  for (const DomTreeNode *Node : depth_first(Tree.getRootNode()))
    for (Instruction &I : *Node->getBlock()) {
      const OpCode Code = getOpCode(&I);
      if (Code == OpCode::ConvergenceEntry) {
        auto &Entry = static_cast<ConvergenceEntryOp &>(I);
        Owners[Entry.getId()].push_back(
            {&Entry, Loops.getLoopFor(Node->getBlock())});
      } else if (Code == OpCode::ConvergenceLoop) {
        if (Error E = visitChild(static_cast<ConvergenceLoopOp &>(I)))
          return E;
      } else if (Code == OpCode::ConvergencePoint) {
        if (Error E = visitChild(static_cast<ConvergencePointOp &>(I)))
          return E;
      }
    }
  return std::move(Escaped);
}

Expected<SmallVector<EscapedMarker, 4>>
shaderopt::findEscapedMarkers(Function &F) {
  return MarkerChecker(F).run();
}
