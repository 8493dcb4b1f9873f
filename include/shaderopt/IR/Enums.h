//===- Enums.h - The enumerations of the shader IR --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the enumerations of Enums.td, Builtins.def and ImageFormats.def,
/// and converts them to and from text.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_ENUMS_H
#define SHADEROPT_IR_ENUMS_H

#include "shaderopt/Support/LLVM.h"
#include <optional>

namespace shaderopt {

/// Has `Names`, the text of each case of the enumeration \p E.
template <typename E> struct EnumInfo;

#include "shaderopt/IR/Enums.h.inc"

/// A built-in input or output of a shader.
enum class Builtin : uint8_t {
  None,
#define SHADER_BUILTIN(Name, ...) Name,
#include "shaderopt/IR/Builtins.def"
};

template <> struct EnumInfo<Builtin> {
  static constexpr const char *Names[] = {
      "none",
#define SHADER_BUILTIN(Name, Text, ...) Text,
#include "shaderopt/IR/Builtins.def"
  };
};

/// How a storage image holds its texels.
enum class ImageFormat : uint8_t {
  Unknown,
#define SHADER_IMAGE_FORMAT(Name, ...) Name,
#include "shaderopt/IR/ImageFormats.def"
};

template <> struct EnumInfo<ImageFormat> {
  static constexpr const char *Names[] = {
      "unknown",
#define SHADER_IMAGE_FORMAT(Name, Text, ...) Text,
#include "shaderopt/IR/ImageFormats.def"
  };
};

/// The bits of a barrier's `classes`.
enum MemoryClass : unsigned {
  BufferMemory = 1,
  WorkgroupMemory = 2,
  ImageMemory = 4,
  AllMemory = BufferMemory | WorkgroupMemory | ImageMemory,
};

template <typename E>
constexpr unsigned NumCases = std::size(EnumInfo<E>::Names);

template <typename E> StringRef getEnumName(E Case) {
  return EnumInfo<E>::Names[static_cast<unsigned>(Case)];
}

template <typename E> std::optional<E> parseEnum(StringRef Text) {
  for (unsigned I = 0; I != NumCases<E>; ++I)
    if (Text == EnumInfo<E>::Names[I])
      return static_cast<E>(I);
  return std::nullopt;
}

bool isFloat(ScalarType T);
bool isSigned(ScalarType T);
/// The width of the LLVM type, so 1 for `bool`.
unsigned getBitWidth(ScalarType T);

/// The type of a component, as a shader sees it. Requires a known format.
ScalarType getTexelType(ImageFormat Format);
unsigned getNumComponents(ImageFormat Format);

inline bool isRayStage(Stage S) { return S >= Stage::RayGeneration; }
inline bool hasWorkgroup(Stage S) {
  return S == Stage::Compute || S == Stage::Amplification || S == Stage::Mesh;
}

} // namespace shaderopt

#endif // SHADEROPT_IR_ENUMS_H
