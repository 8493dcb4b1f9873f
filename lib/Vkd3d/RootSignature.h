//===- RootSignature.h - Root signatures for clients ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads, writes and converts root signatures without losing anything. The
/// client frees the results.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_VKD3D_ROOTSIGNATURE_H
#define SHADEROPT_LIB_VKD3D_ROOTSIGNATURE_H

#include "Call.h"
#include "RootSignatureABI.h"

namespace shaderopt::vkd3d {

/// \p Part is the content of an `RTS0` part.
Error readRootSignature(ArrayRef<uint8_t> Part, RootSignature &Out);
Error writeRootSignature(const RootSignature &Given,
                         SmallVectorImpl<uint32_t> &Part);
/// Gives the other of the two versions.
Error convertRootSignature(const RootSignature &Given, RootSignature &Out);
void releaseRootSignature(RootSignature &Given);

} // namespace shaderopt::vkd3d

#endif // SHADEROPT_LIB_VKD3D_ROOTSIGNATURE_H
