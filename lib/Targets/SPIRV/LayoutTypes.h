//===- LayoutTypes.h - A buffer's declared layout in SPIR-V -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Internal: declares the types of Interface::Types, with their offsets,
/// strides and names.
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
  Id getBlock(unsigned Struct, spv::StorageClass Class);

private:
  Id get(unsigned Type, spv::StorageClass Class);
  Id declareStruct(const DataType &T, spv::StorageClass Class);

  WriterContext &W;
  /// By type, and by whether it is a block. The storage class is part of the
  /// key only because narrow scalars need a capability for each.
  llvm::DenseMap<std::tuple<unsigned, unsigned, unsigned>, Id> Structs;
};

/// Asks for the capability that scalars of \p Bits need in such a buffer.
void requireStorage(WriterContext &W, spv::StorageClass Class, unsigned Bits);

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_LAYOUTTYPES_H
