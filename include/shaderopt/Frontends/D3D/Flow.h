//===- Flow.h - Control flow of Direct3D shaders ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the control flow that a front end adds to that of its source. Before
/// and after each of these functions, the builder is at the end of a block
/// without a terminator. This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_D3D_FLOW_H
#define SHADEROPT_FRONTENDS_D3D_FLOW_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt::d3d {

/// The start of the function that is being built. A value that is built there
/// dominates the whole function.
class Prologue {
public:
  /// Runs \p Build with the builder at the end of the prologue.
  template <typename Fn> llvm::Value *append(ShaderBuilder &B, Fn Build) {
    llvm::BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
    const llvm::DebugLoc Place = B.getCurrentDebugLocation();
    const ShaderBuilder::InsertPoint Resume = B.saveIP();
    const auto Body = Last && Last->getParent() == &Entry
                          ? std::next(Last->getIterator())
                          : Entry.begin();
    B.SetInsertPoint(&Entry, Body);
    B.SetCurrentDebugLocation(Place);
    llvm::Value *Result = Build();
    if (Body != Entry.begin())
      Last = &*std::prev(Body);
    B.restoreIP(Resume);
    B.SetCurrentDebugLocation(Place);
    return Result;
  }

private:
  llvm::Instruction *Last = nullptr;
};

/// Builds `if (Condition) Then()`.
void createIf(ShaderBuilder &B, llvm::Value *Condition,
              llvm::function_ref<void()> Then);

/// Demotes the pixel to a helper invocation if \p Condition holds.
void createDiscardIf(ShaderBuilder &B, llvm::Value *Condition);

/// Follows a hull shader's control-point code: waits for all control points,
/// and has the first of them run \p Build. Needs `IF.Modes.OutputVertices`.
void createPatchConstantPhase(ShaderBuilder &B, Interface &IF,
                              llvm::function_ref<void()> Build);

/// Notes that the shader uses derivatives, which outside pixel shaders needs a
/// mode, and refuses a stage that has none. Returns false for a group whose
/// size is no multiple of 4: it has no quads, so its derivatives are 0.
Expected<bool> requireQuads(Interface &IF);

} // namespace shaderopt::d3d

#endif // SHADEROPT_FRONTENDS_D3D_FLOW_H
