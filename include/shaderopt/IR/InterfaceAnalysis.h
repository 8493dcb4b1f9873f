//===- InterfaceAnalysis.h - The interface of a module ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives passes access to a module's Interface. It is stored as versioned named
/// metadata, so that printed IR is complete and each pass can run from the IR
/// alone. A translation that prints no IR keeps the struct beside the module
/// instead, and never builds the metadata.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_INTERFACEANALYSIS_H
#define SHADEROPT_IR_INTERFACEANALYSIS_H

#include "shaderopt/IR/Interface.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

class BuilderCache;

/// Whether `shader-opencl-kernel` has turned \p M into an OpenCL kernel.
bool isKernel(const llvm::Module &M);

bool hasStoredInterface(const llvm::Module &M);
/// Reads and checks the metadata.
Expected<Interface> loadInterface(const llvm::Module &M);
/// Writes the metadata, in place of what is there.
void storeInterface(llvm::Module &M, const Interface &IF);

/// Gives module passes the interface.
class InterfaceAnalysis : public llvm::AnalysisInfoMixin<InterfaceAnalysis> {
public:
  class Result {
  public:
    /// Null, with an error reported, if the module's metadata is bad.
    Interface *get() { return Shared ? Shared : Loaded ? &*Loaded : nullptr; }

    BuilderCache *getCache() const { return Cache; }

    /// Passes keep the interface up to date, so nothing invalidates it.
    bool invalidate(llvm::Module &, const llvm::PreservedAnalyses &,
                    llvm::ModuleAnalysisManager::Invalidator &) {
      return false;
    }

  private:
    friend InterfaceAnalysis;
    Interface *Shared = nullptr;
    BuilderCache *Cache = nullptr;
    std::optional<Interface> Loaded;
  };

  /// Passes work on \p Shared if it is given, and else on the metadata.
  explicit InterfaceAnalysis(Interface *Shared = nullptr,
                             BuilderCache *Cache = nullptr)
      : Shared(Shared), Cache(Cache) {}

  Result run(llvm::Module &M, llvm::ModuleAnalysisManager &);

private:
  friend llvm::AnalysisInfoMixin<InterfaceAnalysis>;
  static llvm::AnalysisKey Key;

  Interface *Shared;
  BuilderCache *Cache;
};

/// The interface, for a pass to read or change. If this is null, an error has
/// been reported and the pass just returns.
Interface *getInterface(llvm::Module &M, llvm::ModuleAnalysisManager &AM);

/// The cache of the Translator that runs the pass, or null. A pass that adds
/// operations to most shaders saves time by giving it to its ShaderBuilder.
BuilderCache *getBuilderCache(llvm::Module &M, llvm::ModuleAnalysisManager &AM);

/// A pass of another project that changed the interface calls this before it
/// returns. It brings the metadata up to date, if the module has any.
void commitInterface(llvm::Module &M, const Interface &IF);

} // namespace shaderopt

#endif // SHADEROPT_IR_INTERFACEANALYSIS_H
