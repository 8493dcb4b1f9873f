//===- HandleAccesses.h - Rewrites texture and image accesses ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites the accesses through a Maxwell handle for the resource that it was
/// bound to. Each function emits at the builder's insertion point, and leaves
/// the old instruction for its caller to erase.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLEACCESSES_H
#define SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLEACCESSES_H

#include "HandleBinder.h"

namespace shaderopt::maxwell {

/// Whether \p U is an access in the form that the front end emits, which is the
/// only one that the functions below accept.
bool isPlainAccess(const llvm::User *U);

/// Replaces the uses of \p Access, which is a user of \p Op.
void rewriteTextureAccess(ShaderBuilder &B, HandleBinder &Binder,
                          MaxwellTextureOp &Op, ShaderOp &Access,
                          const BoundHandle &To);
void rewriteImageAccess(ShaderBuilder &B, MaxwellImageOp &Op, ShaderOp &Access,
                        const BoundHandle &To);

/// The size or the count of levels or samples that \p Op asks for.
llvm::Value *answerQuery(ShaderBuilder &B, MaxwellQueryOp &Op,
                         llvm::Value *Handle, const HandleView &V);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLEACCESSES_H
