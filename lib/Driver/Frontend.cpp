//===- Frontend.cpp - A front end, as the driver sees it ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The list of the front ends in this build.
///
//===----------------------------------------------------------------------===//

#include "Frontend.h"
#include "shaderopt/Support/Error.h"

using namespace shaderopt;

Error Frontend::assemble(StringRef, const TranslateOptions &,
                         SmallVectorImpl<uint8_t> &) const {
  return makeError("this format has no assembler");
}

Error Frontend::lower(ArrayRef<uint8_t>, const TranslateOptions &,
                      llvm::Module &, Interface &) const {
  return makeError("this format can only be disassembled");
}

SmallVector<BuiltFrontend, 8> shaderopt::getBuiltFrontends() {
  return {
#define SHADEROPT_FRONTEND(Name) {InputFormat::Name, get##Name##Frontend},
#include "Frontends.def"
#undef SHADEROPT_FRONTEND
  };
}

Expected<const Frontend &> shaderopt::findFrontend(InputFormat Format) {
  for (const BuiltFrontend &Built : getBuiltFrontends())
    if (Built.Format == Format)
      return Built.Get();
  return makeError("this build has no {0} front end", getName(Format));
}
