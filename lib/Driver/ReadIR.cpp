//===- ReadIR.cpp - Reading shader IR -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads shader IR with LLVM's text and bitcode readers, and adds a checksum to
/// bitcode from other tools.
///
//===----------------------------------------------------------------------===//

#include "ReadIR.h"
#include "Checksum.h"
#include "Frontend.h"
#include "UndeclaredOps.h"
#include "Verification.h"
#include "shaderopt/Driver/ForeignBitcode.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

bool shaderopt::isShaderBitcode(ArrayRef<uint8_t> Bytes) {
  // The magic number, and the start of the identification block.
  return toStringRef(Bytes).starts_with("BC\xC0\xDE\x35\x14");
}

static Expected<std::unique_ptr<Module>>
parseText(StringRef Text, LLVMContext &Context, InstructionStarts *Starts) {
  auto M = std::make_unique<Module>("", Context);
  initializeModule(*M);
  if (Error E = parseWithUndeclaredOps(Text, *M, Starts))
    return E;
  return M;
}

static Expected<std::unique_ptr<Module>> parseBitcode(StringRef Bytes,
                                                      LLVMContext &Context) {
  if (Error E = verifyChecksum(Bytes).moveInto(Bytes))
    return E;
  Expected<std::unique_ptr<Module>> M = parseBitcodeFile({Bytes, ""}, Context);
  if (!M)
    return inContext("the bitcode is damaged, or from a later LLVM",
                     M.takeError());
  return M;
}

Expected<std::unique_ptr<Module>> shaderopt::readIR(ArrayRef<uint8_t> Bytes,
                                                    bool IsText,
                                                    LLVMContext &Context,
                                                    InstructionStarts *Starts) {
  Expected<std::unique_ptr<Module>> M =
      IsText ? parseText(toStringRef(Bytes), Context, Starts)
             : parseBitcode(toStringRef(Bytes), Context);
  if (!M)
    return M;
  if ((*M)->getTargetTriple().getArch() == Triple::dxil)
    return makeError("the input is DXIL, not shader IR");
  initializeModule(**M);
  return M;
}

bool shaderopt::isForeignBitcode(ArrayRef<uint8_t> Bytes) {
  return isShaderBitcode(Bytes) && !hasChecksum(toStringRef(Bytes)) &&
         none_of(getBuiltFrontends(), [&](const BuiltFrontend &Built) {
           return Built.Get().recognize(Bytes);
         });
}

Error shaderopt::rewriteWithChecksum(ArrayRef<uint8_t> Bitcode,
                                     SmallVectorImpl<char> &Out) {
  auto Visit = [](ArrayRef<uint8_t> Bytes,
                  function_ref<void(const Module &)> Use) -> Error {
    LLVMContext Context;
    std::unique_ptr<Module> M;
    if (Error E = readIR(Bytes, /*IsText=*/false, Context).moveInto(M))
      return E;
    if (Error E = verifyStoredShader(*M).takeError())
      return E;
    Use(*M);
    return Error::success();
  };
  if (Error E = Visit(Bitcode, [&](const Module &M) {
        raw_svector_ostream OS(Out);
        WriteBitcodeToFile(M, OS, /*ShouldPreserveUseListOrder=*/true);
      }))
    return E;
  appendChecksum(Out);
  // The verifiers miss some damage, which the writer passes on. The checksum
  // vouches for the copy, so it must be seen to read and to print.
  return Visit(arrayRefFromStringRef(StringRef(Out.data(), Out.size())),
               [](const Module &M) {
                 raw_null_ostream Nowhere;
                 M.print(Nowhere, nullptr);
               });
}
