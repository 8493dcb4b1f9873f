//===- Translate.cpp - The translate call ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The public entry points, and the life of the contexts that they use.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Driver/Translate.h"
#include "Compilation.h"
#include "Frontend.h"
#include "Input.h"
#include "shaderopt/IR/DeclarationPool.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

/// A context never frees a constant or a type, so a translator starts a new one
/// after this much input.
static constexpr size_t MaxBytesPerContext = 2 << 20;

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

static Error compile(const Input &In, LLVMContext &Context,
                     const TranslateOptions &Options, Translation &Result,
                     DeclarationPool *Pool = nullptr) {
  Compilation Steps(Context, Options, Result.Warnings, Pool);
  if (Error E = Steps.read(In))
    return E;
  if (Error E = Steps.optimize())
    return E;
  return Steps.write(Result);
}

struct Translator::Workspace {
  LLVMContext Context;
  DeclarationPool Declarations;
  size_t BytesSeen = 0;
};

Translator::Translator() = default;
Translator::Translator(Translator &&) = default;
Translator &Translator::operator=(Translator &&) = default;
Translator::~Translator() = default;

Translator::Workspace &Translator::reuseWorkspace(size_t InputSize) {
  if (!Kept || Kept->BytesSeen > MaxBytesPerContext) {
    Kept = std::make_unique<Workspace>();
    Kept->Context.setDiscardValueNames(true);
  }
  Kept->BytesSeen += InputSize;
  return *Kept;
}

Expected<Translation> Translator::translate(ArrayRef<uint8_t> Bytes,
                                            const TranslateOptions &Options) {
  if (Error E = checkTarget(Options))
    return E;
  Expected<Input> In = Input::open(Bytes, Options);
  if (!In)
    return In.takeError();

  Translation Result;
  auto Run = [&] {
    if (Options.Target == OutputFormat::Asm)
      return disassemble(*In, Options, Result.Output);
    if (getAssembledFormat(Options.Target))
      return copyAssembled(*In, Options, Result.Output);
    // IR keeps its names, and when it is written it shows what its context has
    // seen before, such as the names of types.
    if (!In->getFrontend() || isShaderIR(Options.Target) ||
        Options.Target == OutputFormat::OpenCL) {
      LLVMContext Fresh;
      Fresh.setDiscardValueNames(In->getFrontend() != nullptr);
      return compile(*In, Fresh, Options, Result);
    }
    Workspace &W = reuseWorkspace(Bytes.size());
    // The user's passes may change declarations.
    return compile(*In, W.Context, Options, Result,
                   Options.Passes ? nullptr : &W.Declarations);
  };
  if (Error E = Run())
    return E;
  return Result;
}

Expected<Translation> shaderopt::translate(ArrayRef<uint8_t> Input,
                                           const TranslateOptions &Options) {
  return Translator().translate(Input, Options);
}

Expected<std::unique_ptr<Module>>
shaderopt::readShader(ArrayRef<uint8_t> Bytes, LLVMContext &Context,
                      const TranslateOptions &Options,
                      std::vector<std::string> &Warnings) {
  Expected<Input> In = Input::open(Bytes, Options);
  if (!In)
    return In.takeError();
  Compilation Steps(Context, Options, Warnings);
  if (Error E = Steps.read(*In))
    return E;
  return Steps.takeModule();
}

Error shaderopt::optimizeShader(Module &M, const TranslateOptions &Options,
                                std::vector<std::string> &Warnings) {
  Compilation Steps(M.getContext(), Options, Warnings);
  if (Error E = Steps.adopt(M))
    return E;
  return Steps.optimize();
}

Expected<Translation> shaderopt::writeShader(Module &M,
                                             const TranslateOptions &Options) {
  if (Error E = checkTarget(Options))
    return E;
  Translation Result;
  Compilation Steps(M.getContext(), Options, Result.Warnings);
  if (Error E = Steps.adopt(M))
    return E;
  if (Error E = Steps.write(Result))
    return E;
  return Result;
}
