//===- Tracer.cpp - Runs a function for its trace -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Interprets the few instructions that random graphs and the structurizer
/// make.
///
//===----------------------------------------------------------------------===//

#include "Tracer.h"
#include "shaderopt/Analysis/StructuredCFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include <random>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::test;
using Statement = StructuredCFG::Statement;

static constexpr unsigned MaxTraceLength = 60;

namespace {

class Machine {
public:
  explicit Machine(unsigned Seed) : Random(Seed) {}

  bool isDone() const { return Observed.size() >= MaxTraceLength; }
  Trace takeTrace() { return std::move(Observed); }

  uint32_t get(const Value *V) const {
    const auto *Constant = dyn_cast<ConstantInt>(V);
    return Constant ? Constant->getZExtValue() : Values.lookup(V);
  }

  void copy(const BasicBlock *From, const BasicBlock *To) {
    SmallVector<std::pair<const Value *, uint32_t>, 8> Copies;
    for (const PHINode &Phi : To->phis())
      Copies.emplace_back(&Phi, get(Phi.getIncomingValueForBlock(From)));
    for (auto [Phi, Result] : Copies)
      Values[Phi] = Result;
  }

  void run(const BasicBlock &BB) {
    for (const Instruction &I : BB) {
      if (isa<PHINode>(I) || I.isTerminator() || isDone())
        continue;
      uint32_t Result = evaluate(I);
      Values[&I] = Result;
    }
  }

  /// Null after a return.
  const BasicBlock *getSuccessor(const BasicBlock &BB) const {
    if (const auto *Branch = dyn_cast<BranchInst>(BB.getTerminator()))
      return Branch->getSuccessor(Branch->isConditional() &&
                                  !get(Branch->getCondition()));
    const auto *Switch = dyn_cast<SwitchInst>(BB.getTerminator());
    if (!Switch)
      return nullptr;
    for (const auto &Case : Switch->cases())
      if (get(Case.getCaseValue()) == get(Switch->getCondition()))
        return Case.getCaseSuccessor();
    return Switch->getDefaultDest();
  }

private:
  uint32_t evaluate(const Instruction &I) {
    uint32_t X = get(I.getOperand(0));
    uint32_t Y = get(I.getOperand(1));
    switch (I.getOpcode()) {
    case Instruction::Add:
      return X + Y;
    case Instruction::Mul:
      return X * Y;
    case Instruction::URem:
      return X % Y;
    case Instruction::Xor:
      return X ^ Y;
    case Instruction::Select:
      return X ? Y : get(I.getOperand(2));
    case Instruction::ICmp:
      return ICmpInst::compare(APInt(32, X), APInt(32, Y),
                               cast<ICmpInst>(I).getPredicate());
    default:
      Observed.push_back(X);
      return Random();
    }
  }

  std::mt19937 Random;
  DenseMap<const Value *, uint32_t> Values;
  Trace Observed;
};

/// Runs statements as a language with such statements would.
class StatementRunner {
public:
  StatementRunner(const StructuredCFG &Structure, unsigned Seed)
      : Structure(Structure), Statements(Structure.getStatements()), M(Seed) {}

  Trace run() {
    for (unsigned At = 0;
         !M.isDone() && Statements[At].Kind != Statement::Exit;)
      At = step(At) + 1;
    return M.takeTrace();
  }

private:
  unsigned findEnd(unsigned At) const {
    while (Statements[At].Kind != Statement::End)
      At = Statements[At].Next;
    return At;
  }

  unsigned findCase(unsigned At) const {
    const auto &Switch = cast<SwitchInst>(Statements[At].Block->back());
    unsigned Default = 0;
    while (Statements[At = Statements[At].Next].Kind == Statement::Case) {
      for (const ConstantInt *Value : Structure.getCaseValues(Statements[At]))
        if (M.get(Value) == M.get(Switch.getCondition()))
          return At;
      if (Statements[At].Target == Switch.getDefaultDest())
        Default = At;
    }
    return Default;
  }

  /// Returns the statement after which execution goes on.
  unsigned step(unsigned At) {
    const Statement &S = Statements[At];
    switch (S.Kind) {
    case Statement::Code:
      M.run(*S.Block);
      return At;
    case Statement::Copy:
      M.copy(S.Block, S.Target);
      return At;
    case Statement::If:
      return (M.get(cast<BranchInst>(S.Block->back()).getCondition()) != 0) !=
                     S.IsNegated
                 ? At
                 : S.Next;
    case Statement::Else:
      return S.Next;
    case Statement::Loop:
      Open.push_back(At);
      return At;
    case Statement::Switch:
      Open.push_back(At);
      return findCase(At);
    case Statement::Break:
      return findEnd(Open.pop_back_val());
    case Statement::Continue:
      while (Statements[Open.back()].Kind != Statement::Loop)
        Open.pop_back();
      return Open.back();
    default:
      return !Open.empty() && Statements[Open.back()].Next == At ? Open.back()
                                                                 : At;
    }
  }

  const StructuredCFG &Structure;
  ArrayRef<Statement> Statements;
  Machine M;
  /// The loops and switches that execution is in.
  SmallVector<unsigned, 8> Open;
};

} // namespace

Trace test::traceBranches(const Function &F, unsigned Seed) {
  Machine M(Seed);
  for (const BasicBlock *BB = &F.front(); BB && !M.isDone();) {
    M.run(*BB);
    const BasicBlock *Next = M.getSuccessor(*BB);
    if (Next)
      M.copy(BB, Next);
    BB = Next;
  }
  return M.takeTrace();
}

Trace test::traceStatements(const StructuredCFG &Structure, unsigned Seed) {
  return StatementRunner(Structure, Seed).run();
}
