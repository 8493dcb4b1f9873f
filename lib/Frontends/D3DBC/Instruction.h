//===- Instruction.h - Decoded instructions ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the profiles, registers and instructions of shader models 1 to 3,
/// in the form that the decoder and the assembler produce.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_INSTRUCTION_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_INSTRUCTION_H

#include "shaderopt/Support/LLVM.h"
#include <array>
#include <optional>
#include <string>

namespace shaderopt::d3dbc {

/// Sets of profiles. The profiles of one bit have the same encodings.
namespace profiles {
constexpr uint8_t VS1 = 1 << 0;
constexpr uint8_t VS2 = 1 << 1;
constexpr uint8_t VS3 = 1 << 2;
constexpr uint8_t PS11 = 1 << 3; ///< ps_1_0 to ps_1_3.
constexpr uint8_t PS14 = 1 << 4;
constexpr uint8_t PS2 = 1 << 5;
constexpr uint8_t PS3 = 1 << 6;
constexpr uint8_t PS1 = PS11 | PS14;
constexpr uint8_t SM1 = VS1 | PS1;
constexpr uint8_t SM2 = VS2 | PS2;
constexpr uint8_t SM3 = VS3 | PS3;
constexpr uint8_t Vertex = VS1 | VS2 | VS3;
constexpr uint8_t Pixel = PS1 | PS2 | PS3;
constexpr uint8_t Any = Vertex | Pixel;
} // namespace profiles

struct Profile {
  llvm::StringLiteral Name;
  uint32_t Token;
  uint8_t Bit;

  bool is(uint8_t Set) const { return Bit & Set; }
  /// Whether it is vs_2_sw or the like, which have more constants.
  bool isSoftware() const { return Name.ends_with("sw"); }
};

/// Every profile. Where names share a token, the first is the one to print.
ArrayRef<Profile> allProfiles();

enum class RegisterFile : uint8_t {
  Temp,          ///< r#
  Input,         ///< v#
  Float,         ///< c#
  Address,       ///< a0
  Texture,       ///< t#
  Position,      ///< oPos
  Fog,           ///< oFog
  PointSize,     ///< oPts
  ColorOut,      ///< oD#
  TexCoordOut,   ///< oT#
  Output,        ///< o#
  Int,           ///< i#
  Target,        ///< oC#
  Depth,         ///< oDepth
  Sampler,       ///< s#
  Bool,          ///< b#
  LoopCounter,   ///< aL
  PixelPosition, ///< vPos
  Face,          ///< vFace
  Label,         ///< l#
  Predicate,     ///< p0
};

constexpr unsigned NumTemps = 32;
constexpr unsigned NumInputs = 16;
constexpr unsigned NumTextures = 8;
constexpr unsigned NumColors = 2;
constexpr unsigned NumOutputs = 12;
constexpr unsigned NumTargets = 4;
constexpr unsigned NumSamplers = 16;
/// What Direct3D 9 hardware has, and so what a relative address may reach.
constexpr unsigned NumVertexConstants = 256, NumPixelConstants = 224;
/// The number of registers that an operand token can encode.
constexpr unsigned NumNumbers = 2048;

/// What an instruction uses an operand for. The letters are those of the
/// instruction table.
enum class OperandKind : char {
  // Encoded as destinations.
  Result = 'D',
  AddressResult = 'A',
  PredicateResult = 'P',
  StageResult = 'T', ///< A result whose number also names a texture stage.
  Tested = 'K',      ///< Only read.
  Declared = 'R',
  DefinedFloat = 'c',
  DefinedInt = 'i',
  DefinedBool = 'b',
  // Encoded as sources.
  Float = 'F',
  Sampler = 'S',
  Int = 'I',
  Condition = 'B',
  Label = 'L',
  LoopCounter = 'C',
};

/// A run of registers with one name and one type number.
struct RegisterInfo {
  RegisterFile File;
  llvm::StringLiteral Name;
  uint8_t Type;
  uint8_t Profiles;
  /// The letters of each OperandKind that it can be.
  llvm::StringLiteral Kinds;
  /// 0 for a register whose name has no number.
  uint16_t Count;
  /// The difference between a register's number in its name and in the token.
  int16_t Bias;

  bool contains(unsigned Index) const;
};

ArrayRef<RegisterInfo> allRegisters();

/// The row of \p File that has register \p Index in \p P, or null.
const RegisterInfo *findRegister(RegisterFile File, unsigned Index,
                                 const Profile &P);

enum class SourceModifier : uint8_t {
  None,
  Negate,
  Bias,
  NegateBias,
  Sign,
  NegateSign,
  Complement,
  Double,
  NegateDouble,
  DivideZ,
  DivideW,
  Abs,
  NegateAbs,
  Not,
};

/// What stands before and after a register's name for a modifier.
struct ModifierSpelling {
  llvm::StringLiteral Prefix, Suffix;
};

/// Indexed by SourceModifier.
ArrayRef<ModifierSpelling> modifierSpellings();

constexpr unsigned NumComponents = 4;
constexpr unsigned X = 0, Y = 1, Z = 2, W = 3;
constexpr llvm::StringLiteral ComponentLetters = "xyzw";
constexpr uint8_t AllComponents = 0xf;
constexpr uint8_t IdentitySwizzle = 0xe4;

/// The component that \p Swizzle selects for position \p Lane.
inline unsigned swizzled(uint8_t Swizzle, unsigned Lane) {
  return (Swizzle >> (2 * Lane)) & 3;
}

/// The swizzle that selects \p Component for every position.
constexpr uint8_t replicate(unsigned Component) { return Component * 0x55; }

struct Operand {
  /// The row that holds the register.
  const RegisterInfo *Info = nullptr;
  /// The row of a0 or aL, if that is added to Index.
  const RegisterInfo *Address = nullptr;
  uint16_t Index = 0;
  uint8_t AddressSwizzle = 0;
  /// The write mask of a destination.
  uint8_t Mask = AllComponents;
  /// The swizzle of a source.
  uint8_t Swizzle = IdentitySwizzle;
  SourceModifier Modifier = SourceModifier::None;

  RegisterFile file() const { return Info->File; }
  /// The register's name: "r3".
  std::string name() const;
};

enum class Opcode : uint8_t {
#define D3DBC_OP(Name, ...) Name,
#include "Instructions.def"
};

/// What the control bits of an instruction token hold. Each but Compare is the
/// bits' value.
enum class Control : uint8_t { None, Project, Bias, Compare };

enum class Comparison : uint8_t {
  None,
  Greater,
  Equal,
  GreaterEqual,
  Less,
  NotEqual,
  LessEqual,
};

/// The meanings of an input or output, in the order of their encoding.
enum class Usage : uint8_t {
  Position,
  BlendWeight,
  BlendIndices,
  Normal,
  PointSize,
  TexCoord,
  Tangent,
  Binormal,
  TessFactor,
  PositionT,
  Color,
  Fog,
  Depth,
  Sample,
};

struct Semantic {
  Usage Use = Usage::Position;
  uint8_t Index = 0;

  bool operator==(Semantic Other) const {
    return Use == Other.Use && Index == Other.Index;
  }
};

enum class TextureType : uint8_t { Unknown, Flat = 2, Cube, Volume };

// The words of a mnemonic's suffixes, indexed by their encoding. A number
// that means nothing has an empty word.
ArrayRef<llvm::StringLiteral> comparisonNames();
ArrayRef<llvm::StringLiteral> usageNames();
ArrayRef<llvm::StringLiteral> textureTypeNames();
ArrayRef<llvm::StringLiteral> shiftNames();

/// A row of the instruction table.
struct OpInfo {
  Opcode Op;
  uint16_t Number;
  llvm::StringLiteral Mnemonic;
  llvm::StringLiteral Operands;
  Control Ctrl;
  uint8_t Profiles;

  constexpr OperandKind kind(unsigned I) const {
    return static_cast<OperandKind>(Operands.data()[I]);
  }
  bool hasDestination() const;
  unsigned numSources() const { return Operands.size() - hasDestination(); }
  /// How many literal tokens follow the operands.
  unsigned numLiterals() const;
};

ArrayRef<OpInfo> allInstructions();
/// The rows for the opcode \p Number, which differ in their profiles.
ArrayRef<OpInfo> findInstructions(unsigned Number);

constexpr unsigned MaxSources = 4;

struct Instruction {
  const OpInfo *Info = nullptr;
  /// The offset of its first byte in the input.
  uint32_t Offset = 0;
  Comparison Compare = Comparison::None;
  /// Whether it runs together with the instruction before it.
  bool CoIssued = false;
  bool Saturate = false;
  bool PartialPrecision = false;
  bool Centroid = false;
  /// The result's scale as a power of two, in four bits of two's complement.
  uint8_t Shift = 0;
  /// The semantic and the texture type that a `dcl` declares.
  Semantic Meaning;
  TextureType Texture = TextureType::Unknown;
  /// The values that `def`, `defi` and `defb` give.
  std::array<uint32_t, NumComponents> Literals{};
  Operand Dst;
  /// Its Info is null if the instruction is not predicated.
  Operand Predicate;
  std::array<Operand, MaxSources> Src;

  Opcode op() const { return Info->Op; }
  bool isPredicated() const { return Predicate.Info; }
};

/// Checks that each operand of \p I can be what the instruction uses it for.
Error checkOperands(const Instruction &I, const Profile &P);

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_INSTRUCTION_H
