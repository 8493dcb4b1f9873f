//===- StatePass.h - The base of the state passes ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the base class of the passes that apply pipeline state. This header
/// is internal: use the passes themselves.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_STATEPASS_H
#define SHADEROPT_TRANSFORMS_STATE_STATEPASS_H

#include "shaderopt/Transforms/State/StateOptions.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

class StateBuilder;

namespace detail {
llvm::PreservedAnalyses runStatePass(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &AM,
                                     const StateOptions &Options,
                                     Error (*Apply)(StateBuilder &));
} // namespace detail

/// \p PassT has `static Error apply(StateBuilder &)`. Each such pass reads its
/// state from where the options say, and leaves a shader alone if that state is
/// off or belongs to another stage.
template <typename PassT> class StatePass : public llvm::PassInfoMixin<PassT> {
public:
  explicit StatePass(StateOptions Options) : Options(std::move(Options)) {}

  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &AM) {
    return detail::runStatePass(M, AM, Options, PassT::apply);
  }
  static bool isRequired() { return true; }
  void printParameters(llvm::raw_ostream &OS) const { Options.print(OS); }

private:
  StateOptions Options;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_STATEPASS_H
