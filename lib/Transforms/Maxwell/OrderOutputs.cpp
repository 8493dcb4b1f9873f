//===- OrderOutputs.cpp - Orders a hull shader's outputs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Adds barriers between a Maxwell hull shader's stores and loads of outputs. A
/// barrier is allowed only in a block that every invocation runs exactly once.
/// Those blocks form a chain in the dominator tree. The accesses of any other
/// block count as happening at the end of its nearest dominator in that chain.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Maxwell/OrderOutputs.h"
#include "Recovery.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

struct Accesses {
  bool Loads = false, Stores = false;
  /// The outputs of control points that are written, and those that are read
  /// from what may be another invocation.
  SmallDenseSet<unsigned, 4> Written, ReadAcross;

  static Accesses of(const Instruction &I, const Interface &IF) {
    Accesses Result;
    if (const auto *Store = dyn_cast<OutputStoreOp>(&I)) {
      Result.Stores = true;
      if (Store->getVertex())
        Result.Written.insert(Store->getVarying());
    } else if (const auto *Load = dyn_cast<OutputLoadOp>(&I)) {
      Result.Loads = true;
      const auto *Index = dyn_cast_or_null<InputLoadOp>(Load->getVertex());
      if (Load->getVertex() &&
          !(Index &&
            Index->getVarying() == IF.findInput(Builtin::InvocationId)))
        Result.ReadAcross.insert(Load->getVarying());
    }
    return Result;
  }
  bool needsBarrierWithin() const {
    return any_of(Written, [&](unsigned V) { return ReadAcross.contains(V); });
  }
  void add(const Accesses &Other) {
    Written.insert_range(Other.Written);
    ReadAcross.insert_range(Other.ReadAcross);
    Loads |= Other.Loads;
    Stores |= Other.Stores;
  }
  bool conflictsWith(const Accesses &Other) const {
    return (Loads && Other.Stores) || (Stores && Other.Loads);
  }
};

} // namespace

/// The blocks that dominate every return and are in no cycle.
static SmallPtrSet<BasicBlock *, 8> findChain(Function &F,
                                              DominatorTree &Tree) {
  BasicBlock *Last = nullptr;
  for (BasicBlock &Block : F)
    if (succ_empty(&Block) && Tree.isReachableFromEntry(&Block))
      Last = Last ? Tree.findNearestCommonDominator(Last, &Block) : &Block;
  SmallPtrSet<BasicBlock *, 8> Chain = {&F.getEntryBlock()};
  for (DomTreeNode *Node = Last ? Tree.getNode(Last) : nullptr; Node;
       Node = Node->getIDom())
    Chain.insert(Node->getBlock());
  for (auto Component = scc_begin(&F); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      for (BasicBlock *Block : *Component)
        Chain.erase(Block);
  return Chain;
}

/// The chain in order, with the accesses between each block and the next.
static MapVector<BasicBlock *, Accesses> summarize(Function &F,
                                                   const Interface &IF) {
  DominatorTree Tree(F);
  SmallPtrSet<BasicBlock *, 8> Chain = findChain(F, Tree);
  MapVector<BasicBlock *, Accesses> Links;
  DenseMap<DomTreeNode *, BasicBlock *> Owners;
  for (DomTreeNode *Node : depth_first(Tree.getRootNode())) {
    BasicBlock *Block = Node->getBlock();
    BasicBlock *Owner =
        Chain.contains(Block) ? Block : Owners.lookup(Node->getIDom());
    Owners[Node] = Owner;
    Accesses &After = Links[Owner];
    if (Block != Owner)
      for (Instruction &I : *Block)
        After.add(Accesses::of(I, IF));
  }
  return Links;
}

static void order(ShaderBuilder &B, Function &F, const Interface &IF) {
  Accesses Unordered;
  for (const auto &[Block, After] : summarize(F, IF)) {
    if (After.needsBarrierWithin()) {
      reportError(
          F.getContext(),
          atSourceOf(
              Block->back(),
              makeError(
                  ErrorKind::Unsupported,
                  "within one conditional or loop, the hull program writes "
                  "a control point's output and reads it from another "
                  "invocation; that needs a barrier, which cannot stand "
                  "there")));
      return;
    }
    for (Instruction &I : *Block) {
      Accesses Own = I.isTerminator() ? After : Accesses::of(I, IF);
      if (Unordered.conflictsWith(Own)) {
        B.SetInsertPoint(&I);
        B.createBarrier(Scope::Workgroup, Scope::None, 0);
        Unordered = {};
      }
      Unordered.add(Own);
      if (isa<BarrierOp>(I) && cast<BarrierOp>(I).getExecution() != Scope::None)
        Unordered = {};
    }
  }
}

PreservedAnalyses OrderOutputsPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage != Stage::Hull || findOps(M, OpCode::OutputLoad).empty())
    return PreservedAnalyses::all();
  ShaderBuilder B(M);
  for (const EntryPoint &Entry : IF->EntryPoints)
    if (Function *F = M.getFunction(Entry.Name); F && !F->isDeclaration())
      order(B, *F, *IF);
  return PreservedAnalyses::none();
}
