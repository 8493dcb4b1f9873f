//===- BindingMap.h - A reflection as a binding map -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the bindings of resources back from reflection JSON.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_BINDINGMAP_H
#define SHADEROPT_LIB_DRIVER_BINDINGMAP_H

#include "shaderopt/Transforms/Bindings/BindingOptions.h"

namespace shaderopt {

/// Appends a rule for each entry of `resources` and `push_constants`.
Error readBindingMap(ArrayRef<uint8_t> Bytes, std::vector<BindingRule> &Rules);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_BINDINGMAP_H
