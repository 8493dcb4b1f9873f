//===- Encoder.h - Instructions to tokens -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the tokens of a shader of model 1 to 3.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_ENCODER_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_ENCODER_H

#include "Instruction.h"

namespace shaderopt::d3dbc {

/// Appends the tokens of \p I, which has passed checkOperands, to \p Out.
void encode(const Instruction &I, const Profile &P,
            SmallVectorImpl<uint8_t> &Out);

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_ENCODER_H
