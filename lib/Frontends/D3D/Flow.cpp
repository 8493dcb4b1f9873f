//===- Flow.cpp - Control flow of Direct3D shaders ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds conditional code, discards and the patch constant phase of a hull
/// shader, and chooses the derivative mode of a compute shader.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/D3D/Flow.h"
#include "shaderopt/Support/Error.h"

using namespace llvm;
using namespace shaderopt;

void d3d::createIf(ShaderBuilder &B, Value *Condition,
                   function_ref<void()> Then) {
  if (Condition == B.getTrue())
    return Then();
  BasicBlock *Before = B.GetInsertBlock(), *Body = B.createBlock();
  B.SetInsertPoint(Body);
  Then();
  BasicBlock *After = B.createBlock();
  B.CreateBr(After);
  B.SetInsertPoint(Before);
  B.CreateCondBr(Condition, Body, After);
  B.SetInsertPoint(After);
}

void d3d::createDiscardIf(ShaderBuilder &B, Value *Condition) {
  if (Condition != B.getFalse())
    createIf(B, Condition, [&] { B.createDiscard(); });
}

void d3d::createPatchConstantPhase(ShaderBuilder &B, Interface &IF,
                                   function_ref<void()> Build) {
  if (IF.Modes.OutputVertices <= 1)
    return Build();
  B.createBarrier(Scope::Workgroup, Scope::None, 0);
  createIf(B, B.CreateIsNull(B.createBuiltinLoad(IF, Builtin::InvocationId)),
           Build);
}

Expected<bool> d3d::requireQuads(Interface &IF) {
  if (IF.Stage == Stage::Pixel)
    return true;
  if (IF.Stage != Stage::Compute && IF.Stage != Stage::Amplification &&
      IF.Stage != Stage::Mesh)
    return makeError("a {0} shader has no derivatives", getEnumName(IF.Stage));
  const auto [X, Y, Z] = IF.Modes.WorkgroupSize;
  if (X % 2 == 0 && Y % 2 == 0)
    IF.Modes.Derivatives = DerivativeGroup::Quads;
  else if (X * Y * Z % 4 == 0)
    IF.Modes.Derivatives = DerivativeGroup::Linear;
  else
    return false;
  return true;
}
