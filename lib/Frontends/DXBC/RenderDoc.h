//===- RenderDoc.h - RenderDoc's listings -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the listings of RenderDoc's shader viewer. They have other spellings
/// than fxc's, use the names of resources and constants for their registers,
/// and round numbers.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_RENDERDOC_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_RENDERDOC_H

#include "InstructionText.h"
#include <string>

namespace shaderopt::dxbc::renderdoc {

/// What starts the first line.
constexpr StringRef HashTitle = "Shader hash";

/// Whether \p Text has that line, or else RenderDoc's indentation and numbers.
bool recognize(StringRef Text);

/// Rewrites \p Text in fxc's syntax, line for line. The names of constants are
/// looked up in \p Original, which may be null.
Expected<std::string> respell(StringRef Text, const ShaderFile *Original);

/// Replaces each instruction that RenderDoc would print as one of \p Original's
/// with that one, whose numbers are exact.
void restoreLostBits(TokenBuffer &Tokens, Version Model,
                     const Program &Original);

} // namespace shaderopt::dxbc::renderdoc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_RENDERDOC_H
