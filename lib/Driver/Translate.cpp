//===- Translate.cpp - The translate call ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the public entry points, and manages the lifetime of their LLVM
/// contexts.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Driver/Translate.h"
#include "Backend.h"
#include "Compilation.h"
#include "Frontend.h"
#include "Input.h"
#include "LLVMPasses.h"
#include "shaderopt/Driver/ScanShader.h"
#include "shaderopt/IR/BuilderCache.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;
using namespace shaderopt;

/// A context never frees a constant or a type, so a translator starts a new one
/// after this much input.
static constexpr size_t MaxBytesPerContext = 2 << 20;

/// Memory that runs out in the middle of a translation cannot be freed. So one
/// starts only if the process can allocate about as much as it usually takes.
static Error checkMemory(const Input &In) {
  constexpr size_t BytesPerInputByte = 64, MaxEstimate = 256 << 20;
  const size_t Estimate =
      std::min(In.getBytes().size() * BytesPerInputByte, MaxEstimate);
  if (canAllocate(Estimate))
    return Error::success();
  return makeError(
      pastLimit("{0}: an input of this size needs about {1} MiB, which the "
                "process cannot allocate"),
      OutOfMemory, divideCeil(Estimate, 1 << 20));
}

static bool keepsFormat(const Input &In, const TranslateOptions &Options) {
  switch (Options.Target) {
  case OutputFormat::SPIRV:
    return In.getFormat() == InputFormat::SPIRV && In.isText() == Options.Text;
  case OutputFormat::LLVM:
    return !In.getFrontend() && In.isText();
  case OutputFormat::Bitcode:
    return !In.getFrontend() && In.isText() == Options.Text;
  case OutputFormat::Asm:
    return In.isText();
  default:
    return getAssembledFormat(Options.Target) && Options.Text;
  }
}

static Error disassemble(const Input &In, const TranslateOptions &Options,
                         SmallVectorImpl<char> &Out) {
  if (!In.getFrontend())
    return makeError(
        wrongUsage("shader IR has no assembly: use --target=llvm"));
  raw_svector_ostream OS(Out);
  return In.getFrontend()->disassemble(In.getBytes(), Options, OS,
                                       /*Starts=*/nullptr);
}

/// Refuses assembled bytecode whose code contradicts its declarations, since a
/// driver may do anything with that.
static Error checkAssembled(const Input &In, const TranslateOptions &Options,
                            std::vector<std::string> &Warnings) {
  const Frontend &Reader = *In.getFrontend();
  std::vector<std::string> Findings;
  if (Error E = Reader.checkCounts(In.getBytes(), Findings))
    return E;
  // Bare code means nothing without the options of a translation.
  if (Reader.recognize(In.getBytes())) {
    TranslateOptions Alone = Options;
    Alone.Unlinked = true;
    LLVMContext Context;
    std::vector<std::string> Ignored;
    if (Error E = Compilation(Context, Alone, Ignored).read(In)) {
      Refusal Cause = Refusal::of(std::move(E));
      // Maxwell code may only lack what its host would say.
      if (Cause.Kind == ErrorKind::Invalid &&
          In.getFormat() != InputFormat::Maxwell)
        Findings.push_back(std::move(Cause.Message));
      else
        Warnings.push_back(
            "the bytecode is written, but translating it fails: " +
            Cause.Message);
    }
  }
  if (!Findings.empty() && !Options.Unchecked)
    return makeError("{0}; correct the listing, or give --unchecked to write "
                     "it as it stands",
                     join(Findings, "; "));
  append_range(Warnings, Findings);
  return Error::success();
}

static Error copyAssembled(const Input &In, const TranslateOptions &Options,
                           Translation &Result) {
  if (!In.isText() || In.getFormat() != getAssembledFormat(Options.Target))
    return makeError(
        wrongUsage("--target={0} needs {0} assembly text, but the input is "
                   "{1} {2}"),
        getName(Options.Target), getName(In.getFormat()),
        In.isText() ? "text" : "bytecode");
  if (Options.Text)
    return disassemble(In, Options, Result.Output);
  Result.Output.assign(In.getBytes().begin(), In.getBytes().end());
  return checkAssembled(In, Options, Result.Warnings);
}

static Expected<ShaderScan> scan(const Input &In) {
  if (!In.getFrontend())
    return makeError(wrongUsage("shader IR cannot be scanned; use --reflect"));
  ShaderScan Result;
  if (Error E = In.getFrontend()->scan(In.getBytes(), Result))
    return E;
  return Result;
}

static Error printScan(const Input &In, SmallVectorImpl<char> &Out) {
  Expected<ShaderScan> Result = scan(In);
  if (!Result)
    return Result.takeError();
  append_range(Out, toJSON(*Result));
  return Error::success();
}

Expected<ShaderScan> shaderopt::scanShader(ArrayRef<uint8_t> Bytes,
                                           const TranslateOptions &Options) {
  return guard([&]() -> Expected<ShaderScan> {
    Expected<Input> In = Input::open(Bytes, Options);
    return In ? scan(*In) : In.takeError();
  });
}

static Error compileOne(const Input &In, LLVMContext &Context,
                        const TranslateOptions &Options, Translation &Result,
                        BuilderCache *Cache) {
  if (Error E = checkMemory(In))
    return E;
  Compilation Steps(Context, Options, Result.Warnings, Cache);
  if (Error E = Steps.read(In))
    return E;
  if (Error E = Steps.optimize())
    return E;
  return Steps.write(Result);
}

/// Translates each of \p Entries by itself, and joins the modules.
static Error compileEach(ArrayRef<std::string> Entries, const Input &In,
                         LLVMContext &Context, const TranslateOptions &Options,
                         Translation &Result) {
  // Each reads the whole input again.
  constexpr size_t MaxEntries = 1024;
  if (Entries.size() > MaxEntries)
    return makeError(pastLimit("the module has more than {0} entry points; "
                               "choose one with --entry"),
                     MaxEntries);
  TranslateOptions One = Options;
  One.MixedInputs = true;
  One.Text = false;
  std::vector<SmallVector<char, 0>> Modules;
  for (const std::string &Entry : Entries) {
    One.Entry = Entry;
    if (Error E = compileOne(In, Context, One, Result, nullptr))
      return inContext(Entry, std::move(E));
    Modules.push_back(std::exchange(Result.Output, {}));
  }
  SmallVector<char, 0> Joined;
  if (Error E = cantFail(findBackend(Options.Target))
                    .link(Modules, Options.Text ? Joined : Result.Output))
    return E;
  raw_svector_ostream OS(Result.Output);
  return Options.Text
             ? In.getFrontend()->disassemble(
                   arrayRefFromStringRef({Joined.data(), Joined.size()}),
                   Options, OS, /*Starts=*/nullptr)
             : Error::success();
}

static Error compile(const Input &In, LLVMContext &Context,
                     const TranslateOptions &Options, Translation &Result,
                     BuilderCache *Cache = nullptr) {
  Error E = compileOne(In, Context, Options, Result, Cache);
  // Few modules have several entry points, so only a refusal makes us count
  // them. A reflection, a drawing and a new name are each for one shader.
  if (!E || !In.getFrontend() || Options.Target != OutputFormat::SPIRV ||
      !Options.Entry.empty() || Options.Reflect || Options.EmitCFG ||
      !Options.OutputEntry.Name.empty())
    return E;
  const std::vector<std::string> Entries =
      In.getFrontend()->listEntryPoints(In.getBytes());
  if (Entries.size() < 2)
    return E;
  consumeError(std::move(E));
  return compileEach(Entries, In, Context, Options, Result);
}

struct Translator::Workspace {
  LLVMContext Context;
  BuilderCache Cache;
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

Expected<Translation>
Translator::translateUnguarded(ArrayRef<uint8_t> Bytes,
                               const TranslateOptions &Options) {
  if (Error E = checkTarget(Options))
    return E;
  Expected<Input> In = Input::open(Bytes, Options);
  if (!In)
    return In.takeError();

  Translation Result;
  Result.KeepsFormat = !In->isExtracted() && keepsFormat(*In, Options);
  Result.Warnings = In->getWarnings();
  auto Run = [&] {
    if (Options.Target == OutputFormat::Asm)
      return disassemble(*In, Options, Result.Output);
    if (Options.Target == OutputFormat::Scan)
      return printScan(*In, Result.Output);
    if (getAssembledFormat(Options.Target))
      return copyAssembled(*In, Options, Result);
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
                   runsForeignPasses(Options) ? nullptr : &W.Cache);
  };
  if (Error E = Run())
    return E;
  return Result;
}

Expected<Translation> Translator::translate(ArrayRef<uint8_t> Bytes,
                                            const TranslateOptions &Options) {
  Expected<Translation> Result =
      guard([&] { return translateUnguarded(Bytes, Options); });
  if (Result.errorIsA<FatalError>())
    BuryPointer(std::move(Kept));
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
  return guard([&]() -> Expected<std::unique_ptr<Module>> {
    Expected<Input> In = Input::open(Bytes, Options);
    if (!In)
      return In.takeError();
    if (Error E = checkMemory(*In))
      return E;
    append_range(Warnings, In->getWarnings());
    Compilation Steps(Context, Options, Warnings);
    Steps.prepareToHandOut();
    if (Error E = Steps.read(*In))
      return E;
    return Steps.takeModule();
  });
}

Error shaderopt::optimizeShader(Module &M, const TranslateOptions &Options,
                                std::vector<std::string> &Warnings) {
  return guard([&]() -> Error {
    Compilation Steps(M.getContext(), Options, Warnings);
    if (Error E = Steps.adopt(M))
      return E;
    return Steps.optimize();
  });
}

Expected<Translation> shaderopt::writeShader(Module &M,
                                             const TranslateOptions &Options) {
  return guard([&]() -> Expected<Translation> {
    if (Error E = checkTarget(Options))
      return E;
    Translation Result;
    Compilation Steps(M.getContext(), Options, Result.Warnings);
    if (Error E = Steps.adopt(M))
      return E;
    if (Error E = Steps.write(Result))
      return E;
    return Result;
  });
}
