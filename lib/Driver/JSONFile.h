//===- JSONFile.h - Reads a JSON file ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the JSON files that options name.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_JSONFILE_H
#define SHADEROPT_LIB_DRIVER_JSONFILE_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/Support/JSON.h"

namespace shaderopt {

/// Takes any encoding and line ends that text inputs may have.
Expected<llvm::json::Value> parseJSONFile(ArrayRef<uint8_t> Bytes);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_JSONFILE_H
