//===- Pipeline.h - A list of passes ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the project's passes in order, until one refuses the shader.
///
/// LLVM's pass managers would go on after an error, and need several analyses
/// to be registered, which costs as much as a small shader's whole translation.
/// The project's passes may ask only for the interface.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_PIPELINE_H
#define SHADEROPT_LIB_DRIVER_PIPELINE_H

#include "shaderopt/IR/ObservedPass.h"
#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class PassInstrumentationCallbacks;
} // namespace llvm

namespace shaderopt {

/// Whether a pass has refused the shader, after which no other may run.
bool hasErrors(const llvm::LLVMContext &Context);

/// Brings the interface's metadata up to date after a pass, if the module has
/// any. The project's own passes therefore never call commitInterface.
void commitCachedInterface(llvm::Module &M, llvm::ModuleAnalysisManager &AM);

using PassNamer = llvm::function_ref<StringRef(StringRef ClassName)>;

template <typename PassT>
using HasParameters = decltype(std::declval<const PassT &>().printParameters(
    std::declval<raw_ostream &>()));

template <typename PassT>
using HasText = decltype(std::declval<const PassT &>().printText(
    std::declval<raw_ostream &>()));

/// Prints one of the project's passes as `-passes` takes it.
template <typename PassT>
void printPass(raw_ostream &OS, const PassT &Pass, PassNamer GetName) {
  if constexpr (llvm::is_detected<HasText, PassT>::value)
    Pass.printText(OS);
  else
    OS << GetName(PassT::name());
  if constexpr (llvm::is_detected<HasParameters, PassT>::value) {
    std::string Parameters;
    llvm::raw_string_ostream Text(Parameters);
    Pass.printParameters(Text);
    if (!Parameters.empty())
      OS << '<' << Parameters << '>';
  }
}

/// Takes the passes of a translation one by one, and at once runs or prints
/// each. Nothing is stored, since most shaders are small enough for that cost
/// to show.
class Pipeline {
public:
  using Lister = llvm::function_ref<void(Pipeline &)>;

  /// Runs the passes that \p List adds, until one reports an error. Function
  /// passes get no analyses. \p Instrumentation may be null.
  static void run(Lister List, llvm::Module &M, llvm::ModuleAnalysisManager &AM,
                  llvm::PassInstrumentationCallbacks *Instrumentation);

  /// Prints them as `-passes` takes them.
  static void print(Lister List, raw_ostream &OS, PassNamer GetName);

  /// Adds a module pass or a function pass.
  template <typename PassT> void add(PassT Pass) {
    StepFor<PassT> Added(Pass);
    Take(Added);
  }

private:
  /// A module pass or a function pass.
  struct Step {
    virtual ~Step() = default;
    virtual StringRef name() const = 0;
    virtual bool isRequired() const = 0;
    virtual bool isFunctionPass() const = 0;
    virtual void print(raw_ostream &OS, PassNamer GetName) const = 0;
    virtual void run(llvm::Module &M, llvm::ModuleAnalysisManager &AM) = 0;
    virtual void run(llvm::Function &F, llvm::FunctionAnalysisManager &AM) = 0;
  };

  template <typename PassT>
  using RunsOnFunction = decltype(std::declval<PassT &>().run(
      std::declval<llvm::Function &>(),
      std::declval<llvm::FunctionAnalysisManager &>()));

  template <typename PassT> struct StepFor final : Step {
    static constexpr bool IsFunctionPass =
        llvm::is_detected<RunsOnFunction, PassT>::value;

    explicit StepFor(PassT &Pass) : Pass(Pass) {}
    StringRef name() const override { return PassT::name(); }
    bool isRequired() const override { return isRequiredPass<PassT>(); }
    bool isFunctionPass() const override { return IsFunctionPass; }
    void print(raw_ostream &OS, PassNamer GetName) const override {
      printPass(OS, Pass, GetName);
    }
    void run(llvm::Module &M, llvm::ModuleAnalysisManager &AM) override {
      if constexpr (!IsFunctionPass) {
        Pass.run(M, AM);
        commitCachedInterface(M, AM);
      }
    }
    void run(llvm::Function &F, llvm::FunctionAnalysisManager &AM) override {
      if constexpr (IsFunctionPass)
        Pass.run(F, AM);
    }

    PassT &Pass;
  };

  explicit Pipeline(llvm::function_ref<void(Step &)> Take) : Take(Take) {}

  llvm::function_ref<void(Step &)> Take;
};

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_PIPELINE_H
