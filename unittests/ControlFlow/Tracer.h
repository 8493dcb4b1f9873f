//===- Tracer.h - Runs a function for its trace -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A small interpreter that follows either a function's branches or its
/// structured statements.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_UNITTESTS_CONTROLFLOW_TRACER_H
#define SHADEROPT_UNITTESTS_CONTROLFLOW_TRACER_H

#include <cstdint>
#include <vector>

namespace llvm {
class Function;
} // namespace llvm

namespace shaderopt {
class StructuredCFG;
} // namespace shaderopt

namespace shaderopt::test {

/// The first arguments of `@observe`, whose answers come from the seed.
using Trace = std::vector<uint32_t>;

Trace traceBranches(const llvm::Function &F, unsigned Seed);
Trace traceStatements(const StructuredCFG &Structure, unsigned Seed);

} // namespace shaderopt::test

#endif // SHADEROPT_UNITTESTS_CONTROLFLOW_TRACER_H
