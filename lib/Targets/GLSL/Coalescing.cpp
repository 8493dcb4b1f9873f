//===- Coalescing.cpp - Gives phis their variables ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Coalesces phis with their incoming values, to remove copies. Each phi starts
/// with a variable of its own, which is correct since copies are parallel and
/// on the edges. Sharing a variable with an incoming value is correct if their
/// live ranges do not overlap.
///
//===----------------------------------------------------------------------===//

#include "Values.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

/// The budget of steps, per value and in addition to that. Once it is spent,
/// the remaining copies stay.
static constexpr int64_t StepsPerValue = 64, FreeSteps = 1 << 18;

namespace {

/// A value is live after the instruction `Begin`, and until `End` has read it.
struct Segment {
  unsigned Begin, End;
};

/// Sorted, with gaps between them.
using LiveRange = SmallVector<Segment, 2>;

class Coalescer {
public:
  explicit Coalescer(ValueTable &Values)
      : Values(Values), RangeIndices(Values.size()),
        LiveOutFor(Values.getFunction().getMaxBlockNumber(), ~0U),
        Steps(FreeSteps + StepsPerValue * Values.size()) {}

  void run();

private:
  unsigned findLeader(unsigned Index);
  void collectReads(const Instruction &Def);
  LiveRange computeRange(unsigned Index);
  unsigned getRangeIndex(unsigned Index);
  void tryToMerge(unsigned A, unsigned B);

  ValueTable &Values;
  SmallVector<LiveRange, 0> Ranges{1};
  /// For each leader; 0 until it is computed.
  SmallVector<unsigned, 0> RangeIndices;
  /// For each block, the last value that was found to be live at its end.
  SmallVector<unsigned, 0> LiveOutFor;
  /// Places up to which the value at hand must be live.
  SmallVector<std::pair<const BasicBlock *, unsigned>, 16> Reads;
  int64_t Steps;
};

} // namespace

unsigned Coalescer::findLeader(unsigned Index) {
  while (Values[Index].Leader != Index)
    Index = Values[Index].Leader = Values[Values[Index].Leader].Leader;
  return Index;
}

/// Collects the uses of \p Def. A user that is folded into another expression
/// reads it where that expression is written.
void Coalescer::collectReads(const Instruction &Def) {
  SmallVector<const Instruction *, 8> Work = {&Def};
  while (!Work.empty()) {
    for (const Use &U : Work.pop_back_val()->uses()) {
      --Steps;
      const auto *Reader = cast<Instruction>(U.getUser());
      if (const auto *Phi = dyn_cast<PHINode>(Reader)) {
        const BasicBlock *From = Phi->getIncomingBlock(U);
        Reads.emplace_back(From, Values.getRange(*From).second);
        continue;
      }
      const ValueInfo &Info = *Values.find(Reader);
      Reads.emplace_back(Reader->getParent(), Values.getIndex(Info));
      if (Info.Form != ValueInfo::Stored)
        Work.push_back(Reader);
    }
  }
}

LiveRange Coalescer::computeRange(unsigned Index) {
  const auto &Def = *cast<Instruction>(Values[Index].V);
  const BasicBlock *Home = Def.getParent();
  const unsigned Born =
      isa<PHINode>(Def) ? Values.getRange(*Home).first : Index;
  SmallVector<Segment, 16> Pieces = {{Born, Born + 1}};
  collectReads(Def);
  while (!Reads.empty()) {
    const auto [BB, Until] = Reads.pop_back_val();
    Pieces.push_back({BB == Home ? Born : Values.getRange(*BB).first, Until});
    if (BB == Home)
      continue;
    for (const BasicBlock *Before : predecessors(BB)) {
      --Steps;
      if (std::exchange(LiveOutFor[Before->getNumber()], Index) != Index)
        Reads.emplace_back(Before, Values.getRange(*Before).second);
    }
  }

  sort(Pieces, [](Segment A, Segment B) { return A.Begin < B.Begin; });
  LiveRange Range;
  for (const Segment Piece : Pieces) {
    if (!Range.empty() && Piece.Begin <= Range.back().End)
      Range.back().End = std::max(Range.back().End, Piece.End);
    else if (Piece.Begin != Piece.End)
      Range.push_back(Piece);
  }
  return Range;
}

unsigned Coalescer::getRangeIndex(unsigned Index) {
  if (!RangeIndices[Index]) {
    RangeIndices[Index] = Ranges.size();
    Ranges.push_back(computeRange(Index));
  }
  return RangeIndices[Index];
}

/// The first segment that ends after \p S begins.
static Segment *findAfter(LiveRange &Range, Segment S) {
  return partition_point(Range, [S](Segment X) { return X.End <= S.Begin; });
}

void Coalescer::tryToMerge(unsigned A, unsigned B) {
  A = findLeader(A);
  B = findLeader(B);
  if (A == B || Steps < 0)
    return;
  unsigned OfA = getRangeIndex(A), OfB = getRangeIndex(B);
  if (Ranges[OfA].size() < Ranges[OfB].size()) {
    std::swap(A, B);
    std::swap(OfA, OfB);
  }
  LiveRange &Large = Ranges[OfA];
  const LiveRange &Small = Ranges[OfB];
  Steps -= Small.size();
  if (any_of(Small, [&](Segment S) {
        const Segment *Next = findAfter(Large, S);
        return Next != Large.end() && Next->Begin < S.End;
      }))
    return;
  for (const Segment S : Small) {
    Segment *Next = findAfter(Large, S);
    if (Next != Large.begin() && Next[-1].End == S.Begin)
      Next[-1].End = S.End;
    else if (Next != Large.end() && Next->Begin == S.End)
      Next->Begin = S.Begin;
    else
      Large.insert(Next, S);
  }
  Values[B].Leader = A;
}

void Coalescer::run() {
  // Copies on back edges hurt readability most, so coalesce those first.
  for (const bool BackEdges : {true, false}) {
    for (const BasicBlock &BB : Values.getFunction()) {
      unsigned Index = Values.getRange(BB).first;
      for (const PHINode &Phi : BB.phis()) {
        for (const Use &U : Phi.incoming_values()) {
          const ValueInfo *Incoming = Values.find(U);
          const unsigned From =
              Values.getRange(*Phi.getIncomingBlock(U)).second;
          if (Incoming && Incoming->Form == ValueInfo::Stored &&
              (From > Index) == BackEdges)
            tryToMerge(Index, Values.getIndex(*Incoming));
        }
        ++Index;
      }
    }
  }
  for (unsigned Index = 0; Index != Values.size(); ++Index)
    Values[Index].Leader = findLeader(Index);
}

void glsl::coalescePhis(ValueTable &Values) {
  if (Values.getFunction().size() > 1)
    Coalescer(Values).run();
}
