//===- Enums.cpp - Facts about the enumerations ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the queries on scalar types and image formats.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Enums.h"

using namespace shaderopt;

bool shaderopt::isFloat(ScalarType T) {
  return T == ScalarType::F16 || T == ScalarType::F32 || T == ScalarType::F64;
}

bool shaderopt::isSigned(ScalarType T) {
  return T == ScalarType::I8 || T == ScalarType::I16 || T == ScalarType::I32 ||
         T == ScalarType::I64;
}

unsigned shaderopt::getBitWidth(ScalarType T) {
  switch (T) {
  case ScalarType::Bool:
    return 1;
  case ScalarType::U8:
  case ScalarType::I8:
    return 8;
  case ScalarType::F16:
  case ScalarType::U16:
  case ScalarType::I16:
    return 16;
  case ScalarType::F32:
  case ScalarType::U32:
  case ScalarType::I32:
    return 32;
  case ScalarType::F64:
  case ScalarType::U64:
  case ScalarType::I64:
    return 64;
  }
  llvm_unreachable("a covered switch");
}

namespace {
struct FormatInfo {
  ScalarType Type;
  uint8_t Components;
};
} // namespace

static constexpr FormatInfo Formats[] = {
    {ScalarType::F32, 4},
#define SHADER_IMAGE_FORMAT(Name, Text, Type, Components)                      \
  {ScalarType::Type, Components},
#include "shaderopt/IR/ImageFormats.def"
};

ScalarType shaderopt::getTexelType(ImageFormat Format) {
  return Formats[unsigned(Format)].Type;
}

unsigned shaderopt::getNumComponents(ImageFormat Format) {
  return Formats[unsigned(Format)].Components;
}
