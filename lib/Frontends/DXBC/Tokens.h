//===- Tokens.h - The layout of DXBC tokens ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names the bit fields of each kind of token, and the values that they hold.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_TOKENS_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_TOKENS_H

#include "shaderopt/Frontends/ViewDimension.h"
#include <cstdint>

namespace shaderopt::dxbc {

/// A run of bits in a token.
struct Field {
  uint8_t Shift, Width;

  constexpr uint32_t max() const { return ~0u >> (32 - Width); }
  constexpr uint32_t mask() const { return max() << Shift; }
  template <typename T = uint32_t> constexpr T get(uint32_t Token) const {
    return static_cast<T>(Token >> Shift & max());
  }
  template <typename T> constexpr uint32_t make(T Value) const {
    return (static_cast<uint32_t>(Value) & max()) << Shift;
  }
  /// The field at position \p N in a row of such fields.
  constexpr Field operator[](unsigned N) const {
    return {static_cast<uint8_t>(Shift + N * Width), Width};
  }
};

namespace field {

// The version token.
constexpr Field MinorVersion{0, 4}, MajorVersion{4, 4}, ProgramKind{16, 16};

// Any token that another may extend.
constexpr Field Extended{31, 1};

// An instruction's first token.
constexpr Field Opcode{0, 11}, Length{24, 7};
constexpr Field Saturate{13, 1}, NonZero{18, 1}, Precise{19, 4};
constexpr Field ResInfoType{11, 2}, SampleInfoIsInteger{11, 1};
constexpr Field SyncThreads{11, 1}, SyncShared{12, 1};
constexpr Field SyncUAVGroup{13, 1}, SyncUAVGlobal{14, 1};

// A declaration's first token.
constexpr Field DataClass{11, 21}, GlobalFlags{11, 13};
constexpr Field Dimension{11, 5}, SampleCount{16, 7};
constexpr Field Coherent{16, 1}, RasterOrdered{17, 1}, OrderedCounter{23, 1};
constexpr Field DynamicallyIndexed{11, 1}, SamplerMode{11, 4};
constexpr Field Interpolation{11, 4}, Primitive{11, 6}, Topology{11, 7};
constexpr Field ControlPoints{11, 6}, TessDomain{11, 2};
constexpr Field TessPartitioning{11, 3}, TessOutput{11, 3};

// A declaration's later words.
constexpr Field ReturnType{0, 4}, SystemName{0, 16};
constexpr Field TableCount{0, 16}, InterfaceCount{16, 16};

// A token that extends an instruction or an operand.
constexpr Field ExtensionKind{0, 6};
constexpr Field TexelOffset{9, 4}, HintDimension{6, 5}, HintStride{11, 12};
constexpr Field HintReturnType{6, 4};
constexpr Field Negate{6, 1}, Absolute{7, 1};
constexpr Field Precision{14, 3}, NonUniform{17, 1};

// An operand's first token.
constexpr Field ComponentCount{0, 2}, Selection{2, 2};
constexpr Field WriteMask{4, 4}, Swizzle{4, 2};
constexpr Field RegisterType{12, 8}, IndexCount{20, 2}, IndexForm{22, 3};

} // namespace field

/// The version and the length, which start the code.
constexpr unsigned NumHeaderWords = 2;
constexpr unsigned NumComponents = 4;
constexpr unsigned AllComponents = 0xf;
constexpr unsigned MaxIndices = 3;
constexpr unsigned NumTexelOffsets = 3;
/// The bytes of one register.
constexpr unsigned RegisterSize = NumComponents * sizeof(uint32_t);
/// The end of a range of registers that has none.
constexpr uint32_t UnboundedRange = ~0u;

enum class ProgramKind : uint16_t {
  Pixel,
  Vertex,
  Geometry,
  Hull,
  Domain,
  Compute
};

enum class InstructionExtension : uint8_t {
  TexelOffsets = 1,
  Dimension,
  ReturnTypes
};
constexpr unsigned OperandModifiers = 1;

enum class ComponentCount : uint8_t { Zero, One, Four };
enum class Selection : uint8_t { Mask, Swizzle, Single };

enum class IndexForm : uint8_t {
  Immediate = 0,
  Relative = 2,
  ImmediateAndRelative = 3
};

enum class DataClass : uint32_t { ImmediateConstants = 3, Message = 4 };

/// The words that start a block of `DataClass::Message`.
enum MessageWord : uint8_t {
  MessageID,
  MessageFormat,
  MessageLength,
  MessageOperandCount,
  MessageOperandWords,
  NumMessageWords
};
constexpr uint32_t PrintfMessageID = 0x200102, ErrorfMessageID = 0x200103;
constexpr uint32_t PrintfMessageFormat = 1;

enum GlobalFlag : uint16_t {
  RefactoringAllowed = 1 << 0,
  ForceEarlyDepthStencil = 1 << 2,
  EnableMinimumPrecision = 1 << 5,
};

inline bool isMultisampled(ViewDimension Dim) {
  return Dim == ViewDimension::Texture2DMS ||
         Dim == ViewDimension::Texture2DMSArray;
}

enum class ReturnType : uint8_t { UNorm = 1, SNorm, SInt, UInt, Float, Mixed };
enum class ResInfoType : uint8_t { Float, Reciprocal, UInt };
enum class SamplerMode : uint8_t { Default, Comparison, Mono };

/// The first and last of the modes that `d3d::InterpolationMode` names.
constexpr unsigned ConstantInterpolation = 1, LastInterpolation = 7;

enum class InputPrimitive : uint8_t {
  Point = 1,
  Line,
  Triangle,
  LineAdjacency = 6,
  TriangleAdjacency
};

enum class OutputTopology : uint8_t {
  PointList = 1,
  LineStrip = 3,
  TriangleStrip = 5
};

enum class TessDomainKind : uint8_t { Isoline = 1, Triangle, Quad };

enum class TessPartitioning : uint8_t {
  Integer = 1,
  PowerOfTwo,
  FractionalOdd,
  FractionalEven
};

enum class TessOutput : uint8_t { Point = 1, Line, TriangleCW, TriangleCCW };

/// What a `_siv` or `_sgv` declaration names. The values below these are those
/// of `container::SystemValue`.
enum class SystemName : uint16_t {
  FirstQuadEdge = 11,
  FirstQuadInside = 15,
  FirstTriangleEdge = 17,
  TriangleInside = 20,
  LineDetail,
  LineDensity
};

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_TOKENS_H
