//===- AutoUpgrade.h - Text that LLVM would upgrade -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rejects LLVM text that would crash LLVM's parser. The parser upgrades the
/// intrinsics and metadata of older releases before they have been verified,
/// and crashes on malformed ones.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_SUPPORT_AUTOUPGRADE_H
#define SHADEROPT_LIB_SUPPORT_AUTOUPGRADE_H

#include "shaderopt/Support/LLVM.h"

namespace llvm {
class LLVMContext;
class SourceMgr;
} // namespace llvm

namespace shaderopt {

/// Refuses the text of \p Sources if upgrading it could crash. None of what is
/// refused belongs in shader IR or in DXIL.
Error checkAutoUpgrade(llvm::SourceMgr &Sources, llvm::LLVMContext &Context);

} // namespace shaderopt

#endif // SHADEROPT_LIB_SUPPORT_AUTOUPGRADE_H
