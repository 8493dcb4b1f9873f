//===- Translate.cpp - The translate call ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Takes an input through its front end, the passes and a target.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Driver/Translate.h"
#include "Frontend.h"
#include "Input.h"
#include "shaderopt/Support/Error.h"

using namespace llvm;
using namespace shaderopt;

static Error disassemble(const Input &In, const TranslateOptions &Options,
                         SmallVectorImpl<char> &Out) {
  if (!In.getFrontend())
    return makeError("shader IR has no assembly: use --target=llvm");
  raw_svector_ostream OS(Out);
  return In.getFrontend()->disassemble(In.getBytes(), Options, OS);
}

static Error copyAssembled(const Input &In, const TranslateOptions &Options,
                           SmallVectorImpl<char> &Out) {
  if (!In.isText() || In.getFormat() != getAssembledFormat(Options.Target))
    return makeError("--target={0} needs {0} assembly text, but the input is "
                     "{1} {2}",
                     getName(Options.Target), getName(In.getFormat()),
                     In.isText() ? "text" : "bytecode");
  if (Options.Text)
    return disassemble(In, Options, Out);
  Out.assign(In.getBytes().begin(), In.getBytes().end());
  return Error::success();
}

Expected<Translation> shaderopt::translate(ArrayRef<uint8_t> Bytes,
                                           const TranslateOptions &Options) {
  Expected<Input> In = Input::open(Bytes, Options.From, Options);
  if (!In)
    return In.takeError();
  Translation Result;
  if (Error E = Options.Target == OutputFormat::Asm
                    ? disassemble(*In, Options, Result.Output)
                    : copyAssembled(*In, Options, Result.Output))
    return E;
  return Result;
}
