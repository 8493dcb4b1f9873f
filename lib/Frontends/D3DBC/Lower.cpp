//===- Lower.cpp - Instructions to IR -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Instructions to IR.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/D3DBC.h"
#include "shaderopt/Support/Error.h"

using namespace shaderopt;

Error d3dbc::lower(ArrayRef<uint8_t> Bytes, const Options &Opts,
                   llvm::Module &M, Interface &IF) {
  return makeError("shader models 1 to 3 cannot be translated yet");
}
