//===- RandomGraph.h - Random control-flow graphs ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes functions with any shape of control flow, for `Tracer` to run.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_UNITTESTS_CONTROLFLOW_RANDOMGRAPH_H
#define SHADEROPT_UNITTESTS_CONTROLFLOW_RANDOMGRAPH_H

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace shaderopt::test {

/// Adds a function that depends on \p Seed alone. Each block computes a value
/// from its phis and from what dominates it, passes that to `@observe`, and
/// branches on the answer.
llvm::Function *createRandomGraph(llvm::Module &M, unsigned Seed);

} // namespace shaderopt::test

#endif // SHADEROPT_UNITTESTS_CONTROLFLOW_RANDOMGRAPH_H
