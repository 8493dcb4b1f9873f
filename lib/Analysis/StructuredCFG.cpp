//===- StructuredCFG.cpp - Structured control flow ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses a function's blocks in their order, as if they were lines of text.
/// Every edge must be one that the open constructs allow, so a function that
/// parses is structured.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/StructuredCFG.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using namespace shaderopt;

static constexpr StringLiteral CaseBlocksName = "shader.case.blocks";

void StructuredCFG::setCaseBlockCount(SwitchInst &Switch, unsigned Count) {
  LLVMContext &Context = Switch.getContext();
  Constant *Value = ConstantInt::get(Type::getInt32Ty(Context), Count);
  Switch.setMetadata(CaseBlocksName,
                     MDNode::get(Context, ConstantAsMetadata::get(Value)));
}

static std::optional<uint64_t> getCaseBlockCount(const SwitchInst &Switch) {
  const MDNode *Node = Switch.getMetadata(CaseBlocksName);
  if (!Node || Node->getNumOperands() != 1)
    return std::nullopt;
  const auto *Count =
      mdconst::dyn_extract_or_null<ConstantInt>(Node->getOperand(0));
  if (!Count)
    return std::nullopt;
  return Count->getLimitedValue(UINT32_MAX);
}

/// Blocks are named by their position in the function. The members that return
/// `bool` return false if the function is not structured.
class StructuredCFG::Parser {
public:
  Parser(const Function &F, StructuredCFG &Result) : F(F), Result(Result) {}
  Error run();

private:
  static constexpr unsigned None = ~0U;

  struct BlockInfo {
    const BasicBlock *BB;
    unsigned ForwardEdges = 0;
    /// For a loop header, the source of the back edge.
    unsigned Latch = None;
  };

  /// A construct whose blocks are being read.
  struct Frame {
    enum KindType : uint8_t { Body, Then, Else, Loop, Switch } Kind;
    unsigned Header;
    /// The end of the current arm, case or body.
    unsigned End;
    /// Where a side of an `if` goes when it runs to its end.
    unsigned Merge;
    /// The statement that began the current arm, case or body.
    unsigned Opener;
    /// The innermost loop or switch, and the innermost loop.
    unsigned BreakHeader, BreakTarget, LoopHeader;
    /// The cases still to come, the next one last. Null is the default.
    SmallVector<std::pair<unsigned, const ConstantInt *>, 0> Cases;
  };

  unsigned indexOf(const BasicBlock *BB) const {
    return Indices[BB->getNumber()];
  }
  Construct &constructAt(unsigned Index) {
    return Result.Constructs[Blocks[Index].BB->getNumber()];
  }
  unsigned currentLatch() const {
    unsigned Header = Stack.back().LoopHeader;
    return Header == None ? None : Blocks[Header].Latch;
  }

  bool countEdges();
  bool fits(unsigned End, bool HasMerge) const;
  bool isExit(unsigned From, unsigned To) const;
  unsigned add(Statement::KindType Kind, unsigned Block = None,
               unsigned Target = None);
  void addCopy(unsigned From, unsigned To);
  void addDivider(Statement::KindType Kind, unsigned Target = None);
  Frame &open(Frame::KindType Kind, unsigned Header, unsigned End,
              unsigned Opener);
  bool readBlock(unsigned Index);
  bool readEdge(unsigned From, unsigned To);
  bool readExit(unsigned From, unsigned To);
  bool readBranch(unsigned Index, const BranchInst &Branch);
  bool openIf(unsigned Index, unsigned Other, bool IsNegated);
  bool openSwitch(unsigned Index, const SwitchInst &Switch);
  bool endPart();
  void endSide();
  bool endCase();
  bool endLoop();

  const Function &F;
  StructuredCFG &Result;
  SmallVector<BlockInfo, 16> Blocks;
  SmallVector<unsigned, 16> Indices;
  SmallVector<Frame, 4> Stack;
  /// The block that control reaches next, if any.
  unsigned Reached = 0;
};

bool StructuredCFG::Parser::countEdges() {
  for (unsigned From = 0; From < Blocks.size(); ++From) {
    for (const BasicBlock *Successor : successors(Blocks[From].BB)) {
      unsigned To = indexOf(Successor);
      if (To > From)
        ++Blocks[To].ForwardEdges;
      else if (std::exchange(Blocks[To].Latch, From) != None)
        return false;
    }
  }
  return true;
}

/// Whether a construct that ends before block \p End can be in the current one.
bool StructuredCFG::Parser::fits(unsigned End, bool HasMerge) const {
  const Frame &Top = Stack.back();
  unsigned Limit = Top.Kind == Frame::Loop ? currentLatch() : Top.End;
  return HasMerge ? End < Limit : End <= Limit;
}

/// Whether the edge is a `break` or `continue`. Running into a continue block
/// that nothing else reaches is not.
bool StructuredCFG::Parser::isExit(unsigned From, unsigned To) const {
  if (To == Stack.back().BreakTarget)
    return true;
  return To == currentLatch() && To > From &&
         (Stack.back().Kind != Frame::Loop || To != From + 1 ||
          Blocks[To].ForwardEdges != 1);
}

unsigned StructuredCFG::Parser::add(Statement::KindType Kind, unsigned Block,
                                    unsigned Target) {
  Statement S{Kind};
  S.Block = Block == None ? nullptr : Blocks[Block].BB;
  S.Target = Target == None ? nullptr : Blocks[Target].BB;
  Result.Statements.push_back(S);
  return Result.Statements.size() - 1;
}

void StructuredCFG::Parser::addCopy(unsigned From, unsigned To) {
  if (isa<PHINode>(Blocks[To].BB->front()))
    add(Statement::Copy, From, To);
}

/// Adds an `Else`, `Case` or `End` to the current construct.
void StructuredCFG::Parser::addDivider(Statement::KindType Kind,
                                       unsigned Target) {
  Frame &Top = Stack.back();
  unsigned Divider = add(Kind, Top.Header, Target);
  Result.Statements[std::exchange(Top.Opener, Divider)].Next = Divider;
}

StructuredCFG::Parser::Frame &StructuredCFG::Parser::open(Frame::KindType Kind,
                                                          unsigned Header,
                                                          unsigned End,
                                                          unsigned Opener) {
  const Frame &Outer = Stack.back();
  Stack.push_back({Kind, Header, End, None, Opener, Outer.BreakHeader,
                   Outer.BreakTarget, Outer.LoopHeader});
  Frame &Top = Stack.back();
  if (Kind == Frame::Loop || Kind == Frame::Switch) {
    Top.BreakHeader = Header;
    Top.BreakTarget = End;
  }
  if (Kind == Frame::Loop)
    Top.LoopHeader = Header;
  return Top;
}

bool StructuredCFG::Parser::readExit(unsigned From, unsigned To) {
  addCopy(From, To);
  const Frame &Top = Stack.back();
  // A switch that ends where the continue block starts has no merge block.
  if (To != currentLatch()) {
    constructAt(Top.BreakHeader).Merge = Blocks[To].BB;
    add(Statement::Break);
    return true;
  }
  // A `continue` statement runs no code, so the continue block may have none.
  const BasicBlock *Latch = Blocks[To].BB;
  addCopy(To, Top.LoopHeader);
  add(Statement::Continue);
  return Latch->getSingleSuccessor() &&
         Latch->getFirstNonPHIIt()->isTerminator();
}

bool StructuredCFG::Parser::readEdge(unsigned From, unsigned To) {
  if (isExit(From, To))
    return readExit(From, To);
  addCopy(From, To);
  const Frame &Top = Stack.back();
  if (From + 1 < Top.End) {
    Reached = To;
    return To == From + 1;
  }
  return To == (Top.Kind == Frame::Loop ? Top.Header : Top.Merge);
}

bool StructuredCFG::Parser::readBranch(unsigned Index,
                                       const BranchInst &Branch) {
  unsigned First = indexOf(Branch.getSuccessor(0));
  if (Branch.isUnconditional())
    return readEdge(Index, First);

  unsigned Second = indexOf(Branch.getSuccessor(1));
  bool HasExit = isExit(Index, First) || isExit(Index, Second);
  bool IsNegated = HasExit ? !isExit(Index, First) : First != Index + 1;
  if (IsNegated)
    std::swap(First, Second);
  if (First == Second)
    return false;
  if (!HasExit)
    return First == Index + 1 && openIf(Index, Second, IsNegated);

  unsigned If = add(Statement::If, Index);
  Result.Statements[If].IsNegated = IsNegated;
  if (!readExit(Index, First))
    return false;
  unsigned Else = add(Statement::Else, Index);
  unsigned End = add(Statement::End, Index);
  Result.Statements[If].Next = Else;
  Result.Statements[Else].Next = End;
  return readEdge(Index, Second);
}

/// Opens an `if` whose first side is the blocks up to \p Other, the other
/// successor. That is the merge block unless the first side jumps over it.
bool StructuredCFG::Parser::openIf(unsigned Index, unsigned Other,
                                   bool IsNegated) {
  Construct &C = constructAt(Index);
  if (C.Kind != Construct::None || Other <= Index + 1)
    return false;
  unsigned Merge = Other;
  for (const BasicBlock *Successor : successors(Blocks[Other - 1].BB)) {
    unsigned To = indexOf(Successor);
    if (To > Other && To != Stack.back().BreakTarget && To != currentLatch())
      Merge = To;
  }
  if (!fits(Merge, /*HasMerge=*/true))
    return false;
  C = {Construct::If, Blocks[Merge].BB};
  unsigned If = add(Statement::If, Index);
  Result.Statements[If].IsNegated = IsNegated;
  open(Frame::Then, Index, Other, If).Merge = Merge;
  addCopy(Index, Index + 1);
  Reached = Index + 1;
  return true;
}

bool StructuredCFG::Parser::openSwitch(unsigned Index,
                                       const SwitchInst &Switch) {
  std::optional<uint64_t> Count = getCaseBlockCount(Switch);
  Construct &C = constructAt(Index);
  if (!Count || *Count >= Blocks.size() - Index || C.Kind != Construct::None)
    return false;
  C.Kind = Construct::Switch;
  Frame &Top = open(Frame::Switch, Index, Index + 1 + *Count,
                    add(Statement::Switch, Index));
  Top.End = Index + 1;
  for (const auto &Case : Switch.cases())
    Top.Cases.emplace_back(indexOf(Case.getCaseSuccessor()),
                           Case.getCaseValue());
  Top.Cases.emplace_back(indexOf(Switch.getDefaultDest()), nullptr);
  sort(Top.Cases, [](const auto &A, const auto &B) {
    if (A.first != B.first || !A.second || !B.second)
      return std::pair(A.first, !A.second) > std::pair(B.first, !B.second);
    return A.second->getValue().ugt(B.second->getValue());
  });
  unsigned Last = Top.Cases.front().first;
  return Top.Cases.back().first == Index + 1 && Last <= Top.BreakTarget &&
         Last != currentLatch();
}

bool StructuredCFG::Parser::readBlock(unsigned Index) {
  const BlockInfo &Info = Blocks[Index];
  if (std::exchange(Reached, None) != Index)
    // Each `continue` has made this block's copies.
    return Index == currentLatch() && Stack.back().Kind == Frame::Loop &&
           Info.ForwardEdges != 0 && Info.Latch == None;

  if (Info.Latch != None) {
    if (!fits(Info.Latch + 1, /*HasMerge=*/false))
      return false;
    constructAt(Index) = {Construct::Loop, nullptr, Blocks[Info.Latch].BB};
    open(Frame::Loop, Index, Info.Latch + 1, add(Statement::Loop, Index));
  }
  add(Statement::Code, Index);
  const Instruction *Terminator = Info.BB->getTerminator();
  if (const auto *Branch = dyn_cast<BranchInst>(Terminator))
    return readBranch(Index, *Branch);
  if (const auto *Switch = dyn_cast<SwitchInst>(Terminator))
    return Index != currentLatch() && openSwitch(Index, *Switch);
  add(Statement::Exit, Index);
  return isa<ReturnInst, UnreachableInst>(Terminator);
}

void StructuredCFG::Parser::endSide() {
  Frame &Top = Stack.back();
  unsigned Header = Top.Header;
  unsigned End = Reached = Top.End;
  if (Top.Kind == Frame::Else) {
    addDivider(Statement::End);
    Stack.pop_back();
    return;
  }
  addDivider(Statement::Else);
  if (End != Top.Merge) {
    addCopy(Header, End);
    Top.Kind = Frame::Else;
    Top.End = Top.Merge;
    return;
  }
  bool IsJoin = Blocks[End].ForwardEdges > 1;
  if (IsJoin)
    addCopy(Header, End);
  addDivider(Statement::End);
  Stack.pop_back();
  if (!IsJoin)
    addCopy(Header, End);
}

bool StructuredCFG::Parser::endCase() {
  Frame &Top = Stack.back();
  unsigned Header = Top.Header;
  unsigned End = Top.BreakTarget;
  if (!Top.Cases.empty()) {
    unsigned Target = Top.Cases.back().first;
    addDivider(Statement::Case, Target);
    while (!Top.Cases.empty() && Top.Cases.back().first == Target) {
      if (const ConstantInt *Value = Top.Cases.pop_back_val().second) {
        Result.CaseValues.push_back(Value);
        Result.CaseStatements.push_back(Top.Opener);
      }
    }
    if (Target == End)
      return readExit(Header, End);
    addCopy(Header, Target);
    Top.End = Top.Cases.empty() ? End : Top.Cases.back().first;
    Reached = Target;
    return true;
  }
  addDivider(Statement::End);
  Stack.pop_back();
  bool HasMerge = constructAt(Header).Merge != nullptr;
  Reached = HasMerge ? End : None;
  return fits(End, HasMerge);
}

bool StructuredCFG::Parser::endLoop() {
  if (Result.Statements.back().Kind == Statement::Continue)
    Result.Statements.pop_back();
  addDivider(Statement::End);
  Frame Loop = Stack.pop_back_val();
  bool HasMerge = constructAt(Loop.Header).Merge != nullptr;
  Reached = HasMerge ? Loop.End : None;
  return fits(Loop.End, HasMerge);
}

bool StructuredCFG::Parser::endPart() {
  if (Stack.back().Kind == Frame::Loop)
    return endLoop();
  if (Stack.back().Kind == Frame::Switch)
    return endCase();
  endSide();
  return true;
}

Error StructuredCFG::Parser::run() {
  Result.Constructs.resize(F.getMaxBlockNumber());
  Indices.resize(F.getMaxBlockNumber());
  for (const BasicBlock &BB : F) {
    Indices[BB.getNumber()] = Blocks.size();
    Blocks.push_back({&BB});
  }
  if (!countEdges())
    return makeError("control flow is not structured: a loop has several back "
                     "edges; run shader-structurize first");

  unsigned Count = Blocks.size();
  Result.Statements.reserve(3 * size_t(Count));
  Stack.push_back({Frame::Body, None, Count, None, None, None, None, None});
  for (unsigned Index = 0; Index < Count; ++Index) {
    bool IsValid = readBlock(Index);
    if (Stack.size() > MaxDepth + 1)
      return atSourceOf(
          Blocks[Index].BB->back(),
          makeError(
              pastLimit("control flow nests deeper than the limit of {0}"),
              MaxDepth));
    while (IsValid && Stack.size() > 1 && Stack.back().End == Index + 1)
      IsValid = endPart();
    if (!IsValid)
      return atSourceOf(Blocks[Index].BB->back(),
                        makeError("control flow is not structured at block "
                                  "{0}; run shader-structurize first",
                                  Index));
  }
  return Error::success();
}

Expected<StructuredCFG> StructuredCFG::compute(const Function &F) {
  StructuredCFG Result;
  if (Error E = Parser(F, Result).run())
    return E;
  return Result;
}

ArrayRef<const ConstantInt *>
StructuredCFG::getCaseValues(const Statement &S) const {
  auto [First, Last] = std::equal_range(
      CaseStatements.begin(), CaseStatements.end(), &S - Statements.data());
  return ArrayRef(CaseValues)
      .slice(First - CaseStatements.begin(), Last - First);
}

void StructuredCFG::print(raw_ostream &OS) const {
  static constexpr StringLiteral Names[] = {"code",  "copy",     "if",   "else",
                                            "loop",  "switch",   "case", "end",
                                            "break", "continue", "exit"};
  unsigned Depth = 0;
  for (const Statement &S : Statements) {
    bool Ends = is_contained({Statement::Else, Statement::Case, Statement::End},
                             S.Kind);
    if (Ends)
      --Depth;
    OS.indent(2 * Depth) << Names[S.Kind] << (S.IsNegated ? " not" : "");
    for (const BasicBlock *BB : {Ends ? nullptr : S.Block, S.Target})
      if (BB)
        BB->printAsOperand(OS << ' ', /*PrintType=*/false);
    for (const ConstantInt *Value : getCaseValues(S))
      OS << ' ' << Value->getValue();
    OS << '\n';
    if (S.Next)
      ++Depth;
  }
}
