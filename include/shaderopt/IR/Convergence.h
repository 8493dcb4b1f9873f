//===- Convergence.h - Which lanes meet where -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads and checks the convergence markers, which record the loop that each
/// wave operation belongs to. docs/control-flow.md explains them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_CONVERGENCE_H
#define SHADEROPT_IR_CONVERGENCE_H

#include "shaderopt/IR/Ops.h"

namespace shaderopt {

inline constexpr OpCode ConvergenceMarkers[] = {OpCode::ConvergenceEntry,
                                                OpCode::ConvergenceLoop,
                                                OpCode::ConvergencePoint};

inline bool isConvergenceMarker(OpCode Code) {
  return llvm::is_contained(ConvergenceMarkers, Code);
}

/// Whether \p Code gives a result that depends on the other lanes of the wave.
/// This holds for `true` too, which stands for the code before it.
inline bool isWaveOp(OpCode Code, const llvm::Function &Declaration) {
  return Code != OpCode::None && getOpInfo(Code).Effect == Effect::Converges &&
         !Declaration.getReturnType()->isVoidTy();
}

/// A marker that belongs to a loop, although no path leads from it back to the
/// loop's header.
struct EscapedMarker {
  llvm::CallInst *Marker;
  llvm::BasicBlock *Header;
  /// Whether it starts a loop of its own.
  bool StartsLoop;
};

/// Finds the markers of \p F that are outside their loops, in dominance order.
/// Fails if a pass has changed which lanes converge at a marker.
Expected<SmallVector<EscapedMarker, 4>> findEscapedMarkers(llvm::Function &F);

} // namespace shaderopt

#endif // SHADEROPT_IR_CONVERGENCE_H
