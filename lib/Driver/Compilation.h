//===- Compilation.h - One shader on its way --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the steps of a translation, and the state that they share.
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

class BuilderCache;
class Input;
class Pipeline;

/// While it lives, errors and warnings in its context become values.
class Compilation {
public:
  Compilation(llvm::LLVMContext &Context, const TranslateOptions &Options,
              std::vector<std::string> &Warnings,
              BuilderCache *Cache = nullptr);
  Compilation(const Compilation &) = delete;
  Compilation &operator=(const Compilation &) = delete;
  ~Compilation();

  /// The interface of a neighbouring stage, without the inputs that it does not
  /// read. \p Context, if it is given, spares bytecode a new one.
  static Expected<Interface> readAlone(ArrayRef<uint8_t> Bytes,
                                       const TranslateOptions &Options,
                                       llvm::LLVMContext *Context = nullptr);

  /// Says that the caller will take the module.
  void prepareToHandOut() { J.HandsOutModule = true; }
  /// Makes this a stage of a pipeline, between stages that now have these
  /// interfaces. Null stands for no stage.
  void link(const Interface *Before, const Interface *After);

  /// Makes the module of an input. Either this or `adopt` comes first.
  Error read(const Input &In);
  /// Works on the caller's module, which has its interface in metadata.
  Error adopt(llvm::Module &Given);

  /// Runs the passes of `-O` or `-passes`.
  Error optimize();
  /// Runs what the target needs, and writes the output.
  Error write(Translation &Result);

  /// The stages of a pipeline take smaller steps, in turn.
  /// @{
  Error runPasses(llvm::function_ref<void(Pipeline &, const Job &)> AddPasses);
  /// Runs the early passes of the target, which `write` then leaves out.
  Error startTarget();
  llvm::Module &getModule() { return *M; }
  Interface &getInterface() { return *IF; }
  /// @}

  /// Gives up the module that `read` made, with its interface in metadata.
  std::unique_ptr<llvm::Module> takeModule();

private:
  Error lower(const Input &In);
  Error readModule(const Input &In);
  Error loadModule(llvm::Module &Given);
  Error readNeighbours();
  Error checkPlaceInPipeline();
  Error writeIR(Translation &Result);
  Error runTargetPasses(Translation &Result);
  Error writeTarget(Translation &Result);
  Error takeError();

  llvm::LLVMContext &Context;
  BuilderCache *Cache;
  std::unique_ptr<llvm::DiagnosticHandler> OuterHandler;
  FirstError Failure;
  Job J;
  bool HasStartedTarget = false;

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
