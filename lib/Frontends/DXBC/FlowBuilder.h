//===- FlowBuilder.h - Blocks for structured control flow -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the builder that turns DXBC's structured control flow into basic
/// blocks.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_FLOWBUILDER_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_FLOWBUILDER_H

#include "Context.h"
#include "llvm/ADT/DenseSet.h"

namespace shaderopt::dxbc {

/// Turns properly nested constructs into blocks. It makes no block that nothing
/// reaches: the caller skips instructions while `isReachable` is false.
class FlowBuilder {
public:
  explicit FlowBuilder(Context &Ctx) : Ctx(Ctx), B(Ctx.B) {}

  bool isReachable() const { return B.GetInsertBlock(); }

  // A condition or selector is ignored where the code is unreachable.
  void beginIf(llvm::Value *Condition);
  void beginElse();
  void endIf();

  void beginLoop();
  void endLoop();
  /// Adds convergence markers, which keep the code so far in the current
  /// iteration of each open loop, even if a `break` follows it.
  void keepInLoops();

  void beginSwitch(llvm::Value *Selector);
  /// Starts the code for labels that stand together.
  void beginCase(ArrayRef<uint32_t> Numbers, bool IsDefault);
  void endSwitch();

  /// A routine is what `ret` leaves.
  void beginRoutine();
  void endRoutine();

  void breakIf(llvm::Value *Condition);
  void continueIf(llvm::Value *Condition);
  void returnIf(llvm::Value *Condition);

  /// Returns the value that was cached for \p Key if it dominates the insertion
  /// point, and otherwise calls \p Make and caches the result.
  template <typename Fn> llvm::Value *reuse(uint64_t Key, Fn Make) {
    if (const Known Old = Values.lookup(Key);
        Old.V && Old.Depth < Open.size() && Open[Old.Depth].Arm == Old.Arm)
      return Old.V;
    llvm::Value *V = Make();
    Values[Key] = {V, static_cast<unsigned>(Open.size() - 1), Open.back().Arm};
    return V;
  }

private:
  struct Construct {
    /// Identifies the arm that is being built, such as one case of a switch.
    unsigned Arm = 0;
    /// The indices in `Open` of the constructs that `break`, `continue` and
    /// `ret` leave.
    unsigned Breakable = 0, Loop = 0, Routine = 0;
    /// Null until something branches there.
    llvm::BasicBlock *Exit = nullptr;
    /// An `if`'s other arm, or a loop's header.
    llvm::BasicBlock *Other = nullptr;
    llvm::SwitchInst *Switch = nullptr;
    bool HasElse = false;
  };

  struct Known {
    llvm::Value *V = nullptr;
    unsigned Depth = 0, Arm = 0;
  };

  Construct &push();
  llvm::BasicBlock *getOrCreate(llvm::BasicBlock *&Block);
  void jump(llvm::BasicBlock *&Target);
  void jumpIf(llvm::Value *Condition, llvm::BasicBlock *&Target);
  void enter(llvm::BasicBlock *Block);
  void leave();

  Context &Ctx;
  ShaderBuilder &B;
  SmallVector<Construct, 8> Open;
  unsigned NumArms = 0;
  llvm::DenseSet<std::pair<llvm::SwitchInst *, uint32_t>> Cases;
  llvm::DenseMap<uint64_t, Known> Values;
};

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_FLOWBUILDER_H
