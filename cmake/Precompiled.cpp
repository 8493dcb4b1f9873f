//===- Precompiled.cpp - Builds the precompiled header --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// CMake precompiles a header only for a target that has a source.
///
//===----------------------------------------------------------------------===//
