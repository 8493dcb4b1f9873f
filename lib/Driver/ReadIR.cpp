//===- ReadIR.cpp - Reading shader IR -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM's own readers do the work.
///
//===----------------------------------------------------------------------===//

#include "ReadIR.h"
#include "Checksum.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/LLVMText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

bool shaderopt::isShaderBitcode(ArrayRef<uint8_t> Bytes) {
  // The magic number, and the start of the identification block.
  return toStringRef(Bytes).starts_with("BC\xC0\xDE\x35\x14");
}

static Expected<std::unique_ptr<Module>> parseText(StringRef Text,
                                                   LLVMContext &Context) {
  auto M = std::make_unique<Module>("", Context);
  initializeModule(*M);
  if (Error E = parseLLVMText(Text, *M))
    return E;
  return M;
}

static Expected<std::unique_ptr<Module>> parseBitcode(StringRef Bytes,
                                                      LLVMContext &Context) {
  if (Error E = verifyChecksum(Bytes).moveInto(Bytes))
    return E;
  return parseBitcodeFile({Bytes, ""}, Context);
}

Expected<std::unique_ptr<Module>>
shaderopt::readIR(ArrayRef<uint8_t> Bytes, bool IsText, LLVMContext &Context) {
  Expected<std::unique_ptr<Module>> M =
      IsText ? parseText(toStringRef(Bytes), Context)
             : parseBitcode(toStringRef(Bytes), Context);
  if (!M)
    return M;
  if ((*M)->getTargetTriple().getArch() == Triple::dxil)
    return makeError("the input is DXIL, not shader IR");
  initializeModule(**M);
  return M;
}
