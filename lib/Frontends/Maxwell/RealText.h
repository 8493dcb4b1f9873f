//===- RealText.h - Maxwell's float immediates ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints and reads halves, floats and doubles as nvdisasm spells them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_REALTEXT_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_REALTEXT_H

#include "Encoding.h"

namespace shaderopt::maxwell {

/// \p Kind is Item::Half, Item::Float or Item::Double. A double's \p Bits are
/// its high word.
void printReal(Item::Kind Kind, uint32_t Bits, raw_ostream &OS);

/// Takes a number from the front of \p Text. Fails for a double whose low word
/// is not zero.
std::optional<uint32_t> consumeReal(Item::Kind Kind, StringRef &Text);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_REALTEXT_H
