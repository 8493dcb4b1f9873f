//===- HandleOptions.h - What a slot holds, as text -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the values of --texture and --image.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_HANDLEOPTIONS_H
#define SHADEROPT_TRANSFORMS_MAXWELL_HANDLEOPTIONS_H

#include "shaderopt/IR/MaxwellHost.h"

namespace shaderopt::maxwell {

/// In the order of NumberType.
inline constexpr llvm::StringLiteral NumberTypeNames[] = {"float", "uint",
                                                          "sint"};

/// Presets the answers in "tex:c2:0x20=3d,uint". \p Kind is "tex" or "img".
Error describeSlot(Host &Outside, StringRef Kind, StringRef Text);

/// Reads a pass's parameters: such descriptions, with semicolons between. A
/// pipeline's text can have no comma there, so a slot is repeated for each key.
/// `lenient` may stand among them.
Expected<Host> parseHandleOptions(StringRef Text);

/// Adds the buffer of the slot "buf:c0:0x310" to those that are searched.
Error addBuffer(Host &Outside, StringRef Slot);

/// Reads a pass's parameters: such slots and `addresses`, with semicolons
/// between.
Expected<Host> parseBufferOptions(StringRef Text);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_HANDLEOPTIONS_H
