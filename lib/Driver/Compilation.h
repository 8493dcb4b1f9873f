//===- Compilation.h - One shader on its way --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The steps of a translation, and the state that they share.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_COMPILATION_H
#define SHADEROPT_LIB_DRIVER_COMPILATION_H

#include "Applicability.h"
#include "Component.h"
#include "shaderopt/Driver/Translate.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
struct DiagnosticHandler;
} // namespace llvm

namespace shaderopt {

class DeclarationPool;
class Input;
class Pipeline;

/// While it lives, errors and warnings in its context become values.
class Compilation {
public:
  Compilation(llvm::LLVMContext &Context, const TranslateOptions &Options,
              std::vector<std::string> &Warnings,
              DeclarationPool *Pool = nullptr);
  Compilation(const Compilation &) = delete;
  Compilation &operator=(const Compilation &) = delete;
  ~Compilation();

  /// Makes the module of an input. Either this or `adopt` comes first.
  Error read(const Input &In);
  /// Works on the caller's module, which has its interface in metadata.
  Error adopt(llvm::Module &Given);

  /// Runs the passes of `-O` or `-passes`.
  Error optimize();
  /// Runs what the target needs, and writes the output.
  Error write(Translation &Result);

  /// Gives up the module that `read` made, with its interface in metadata.
  std::unique_ptr<llvm::Module> takeModule();

private:
  Error readModule(const Input &In);
  Error loadModule(llvm::Module &Given);
  Error readNeighbours();
  Error readNeighbour(ArrayRef<uint8_t> Bytes, StringRef Option,
                      std::optional<Interface> &Out);
  Error checkPlaceInPipeline();
  Error runPasses(llvm::function_ref<void(Pipeline &)> AddPasses);
  Error writeIR(Translation &Result);
  Error runTargetPasses(Translation &Result);
  Error writeTarget(Translation &Result);
  Error takeError();

  llvm::LLVMContext &Context;
  DeclarationPool *Pool;
  std::unique_ptr<llvm::DiagnosticHandler> OuterHandler;
  FirstError Failure;
  Job J;

  std::unique_ptr<llvm::Module> Owned;
  llvm::Module *M = nullptr;
  /// Absent only for IR that came without one, which no target takes.
  std::optional<Interface> IF;
  std::optional<Interface> Prev;
  std::optional<Interface> Next;
  std::unique_ptr<llvm::PassInstrumentationCallbacks> Instrumentation;
  llvm::ModuleAnalysisManager Analyses;
};

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_COMPILATION_H
