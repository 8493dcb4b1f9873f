//===- LayoutTypes.h - A buffer's declared layout in SPIR-V -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the types of Interface::Types, with their offsets, strides and
/// names.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_LAYOUTTYPES_H
#define SHADEROPT_LIB_TARGETS_SPIRV_LAYOUTTYPES_H

#include "WriterContext.h"

namespace shaderopt::spirv::writer {

class LayoutTypes {
public:
  explicit LayoutTypes(WriterContext &W) : W(W) {}

  /// The block for a struct that isValidLayout() accepts.
  Id getBlock(unsigned Struct, spv::Decoration Kind);

private:
  Id get(unsigned Type);
  Id declareStruct(const DataType &T);

  WriterContext &W;
  /// By type, and by whether it is a block.
  llvm::DenseMap<std::pair<unsigned, unsigned>, Id> Structs;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_LAYOUTTYPES_H
