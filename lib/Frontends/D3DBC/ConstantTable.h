//===- ConstantTable.h - The CTAB comment -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads and writes the table in which a compiler names a shader's constants
/// and samplers.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_CONSTANTTABLE_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_CONSTANTTABLE_H

#include "Instruction.h"
#include "Tokens.h"
#include "shaderopt/Frontends/Container/ResourceDefinitions.h"
#include <optional>
#include <vector>

namespace shaderopt::d3dbc {

/// A variable of the source, and the registers that hold it.
struct NamedConstant {
  /// Any bytes but zero.
  StringRef Name;
  /// Bool, Int, Float or Sampler.
  RegisterFile File;
  uint16_t First;
  uint16_t Count;
  /// An index into `ConstantTable::Types`, if the type is known.
  std::optional<unsigned> Type;
  /// The bytes of its default value, or nothing.
  ArrayRef<uint8_t> Default;

  /// How many bytes of a default value each of its registers takes.
  unsigned getDefaultStride() const {
    return (File == RegisterFile::Bool ? 1 : NumComponents) * sizeof(uint32_t);
  }
};

/// The most bytes that fit into a comment after its tag.
constexpr size_t MaxTableSize =
    size_t{(1U << token::CommentLength.Width) - 2} * token::Bytes;

struct ConstantTable {
  StringRef Creator;
  SmallVector<NamedConstant, 16> Constants;
  /// A type comes after those of its members.
  std::vector<container::TypeDefinition> Types;
};

/// Reads \p Bytes, which follow the tag of a CTAB comment. Direct3D never reads
/// a comment, so a shader whose table gives an error is still a good one.
/// Only a listing needs the \p Details, which are types and default values.
Expected<ConstantTable> readConstantTable(ArrayRef<uint8_t> Bytes,
                                          bool Details = false);

/// Appends what `readConstantTable` reads. Each constant must have a type.
void writeConstantTable(const ConstantTable &Table, const Profile &Version,
                        SmallVectorImpl<uint8_t> &Out);

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_CONSTANTTABLE_H
