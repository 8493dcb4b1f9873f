//===- Fixture.h - An empty shader to build in ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An empty shader to build in.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_UNITTESTS_IR_FIXTURE_H
#define SHADEROPT_UNITTESTS_IR_FIXTURE_H

#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"
#include "gtest/gtest.h"

namespace shaderopt {

class BuilderFixture : public testing::Test {
protected:
  /// A value that nothing can fold.
  llvm::Value *unknown(llvm::Type *T) { return B.createState(T, States++); }

  llvm::LLVMContext Context;
  llvm::Module M{"", Context};
  Interface IF;
  ShaderBuilder B{M};
  llvm::Function *F = B.createEntryPoint(IF, "main", Stage::Compute, false);
  unsigned States = 0;
};

} // namespace shaderopt

#endif // SHADEROPT_UNITTESTS_IR_FIXTURE_H
