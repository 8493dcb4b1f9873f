//===- ObservedPass.h - A pass for instrumentation --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Describes one of the project's passes to LLVM's instrumentation, for code
/// that runs passes without a pass manager.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_OBSERVEDPASS_H
#define SHADEROPT_IR_OBSERVEDPASS_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/PassInstrumentation.h"

namespace shaderopt {

template <typename PassT>
using DeclaresRequired = decltype(PassT::isRequired());

/// Whether `-opt-bisect-limit` and `-opt-disable` must leave the pass in.
template <typename PassT> bool isRequiredPass() {
  if constexpr (llvm::is_detected<DeclaresRequired, PassT>::value)
    return PassT::isRequired();
  else
    return false;
}

/// Stands for a pass under the name that `-passes` takes, so that dumps and
/// timings show that name.
class ObservedPass {
public:
  ObservedPass(const llvm::PassInstrumentation &Observer, StringRef ClassName,
               bool IsRequired)
      : Name(Observer.getPassNameForClassName(ClassName)),
        IsRequired(IsRequired) {
    if (Name.empty())
      Name = ClassName;
  }

  StringRef name() const { return Name; }
  bool isRequired() const { return IsRequired; }

private:
  StringRef Name;
  bool IsRequired;
};

} // namespace shaderopt

#endif // SHADEROPT_IR_OBSERVEDPASS_H
