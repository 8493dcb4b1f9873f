//===- NoPasses.cpp - A library without -passes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Stands in for the driver's pass registry, which refers to every pass of
/// LLVM. A library that is linked with this leaves those out, and so has a
/// third of the size.
///
//===----------------------------------------------------------------------===//

#include "LLVMPasses.h"
#include "Verification.h"
#include "shaderopt/Support/Error.h"

using namespace llvm;
using namespace shaderopt;

Error shaderopt::runPassPipeline(Module *, const Job &, ForeignPasses,
                                 raw_ostream *) {
  return makeError(
      unsupported("this library was built without -passes and -O3"));
}

void shaderopt::registerPassNames(PassInstrumentationCallbacks &) {}

StringRef shaderopt::findPassName(StringRef ClassName) { return ClassName; }

Contract shaderopt::findContract(StringRef) { return {}; }
