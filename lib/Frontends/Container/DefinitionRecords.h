//===- DefinitionRecords.h - The layout of RDEF -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the binary records of the RDEF part, for its reader and its writer.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_CONTAINER_DEFINITIONRECORDS_H
#define SHADEROPT_LIB_FRONTENDS_CONTAINER_DEFINITIONRECORDS_H

#include "shaderopt/Support/ByteReader.h"

namespace shaderopt::container::rdef {

struct Table {
  ulittle32_t Count, Offset;
};

struct Header {
  Table Buffers, Bindings;
  uint8_t Minor, Major;
  ulittle16_t Stage;
  ulittle32_t Flags, Creator;
};

struct BindingRecord {
  ulittle32_t Name, Kind, ReturnType, Dimension, Samples, Register, Count,
      Flags;
};

/// Follows a binding in shader model 5.1.
struct RangeRecord {
  ulittle32_t Space, ID;
};

struct BufferRecord {
  ulittle32_t Name;
  Table Variables;
  ulittle32_t Size, Flags, Kind;
};

struct VariableRecord {
  ulittle32_t Name, Offset, Size, Flags, Type, Default;
};

/// Follows a variable since shader model 5.
struct ObjectsRecord {
  Table Textures, Samplers;
};

struct TypeRecord {
  ulittle16_t Class, Base, Rows, Columns, Elements, NumMembers;
  ulittle32_t Members;
};

/// Follows a type since shader model 5.
struct ClassRecord {
  ulittle32_t Subtype, BaseClass;
  Table Interfaces;
  ulittle32_t Name;
};

struct MemberRecord {
  ulittle32_t Name, Type, Offset;
};

constexpr uint32_t ComparisonFlag = 2, UsedFlag = 2;
constexpr uint32_t ComponentsShift = 2, ComponentsMask = 3;

} // namespace shaderopt::container::rdef

#endif // SHADEROPT_LIB_FRONTENDS_CONTAINER_DEFINITIONRECORDS_H
