//===- Instruction.cpp - Decoded instructions -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the tables of profiles, registers and instructions, and checks
/// operands against them.
///
//===----------------------------------------------------------------------===//

#include "Instruction.h"
#include "shaderopt/Support/Error.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;
using namespace shaderopt::d3dbc::profiles;
using llvm::StringLiteral;

ArrayRef<Profile> d3dbc::allProfiles() {
  static constexpr Profile Table[] = {
      {"vs_1_0", 0xfffe0100, VS1},
      {"vs_1_1", 0xfffe0101, VS1},
      {"vs_2_0", 0xfffe0200, VS2},
      {"vs_2_x", 0xfffe0201, VS2},
      {"vs_2_a", 0xfffe0201, VS2},
      {"vs_2_sw", 0xfffe02ff, VS2},
      {"vs_3_0", 0xfffe0300, VS3},
      {"vs_3_sw", 0xfffe03ff, VS3},
      {"ps_1_0", 0xffff0100, PS11},
      {"ps_1_1", 0xffff0101, PS11},
      {"ps_1_2", 0xffff0102, PS11},
      {"ps_1_3", 0xffff0103, PS11},
      {"ps_1_4", 0xffff0104, PS14},
      {"ps_2_0", 0xffff0200, PS2},
      {"ps_2_x", 0xffff0201, PS2},
      {"ps_2_a", 0xffff0201, PS2},
      {"ps_2_b", 0xffff0201, PS2},
      {"ps_2_sw", 0xffff02ff, PS2},
      {"ps_3_0", 0xffff0300, PS3},
      {"ps_3_sw", 0xffff03ff, PS3},
      // What vkd3d's compiler writes for ps_2_b.
      {"ps_2_2", 0xffff0202, PS2},
  };
  return Table;
}

ArrayRef<RegisterInfo> d3dbc::allRegisters() {
  using F = RegisterFile;
  // The most used come first, since they are searched in order.
  // clang-format off
  static constexpr RegisterInfo Table[] = {
    // file           name   type  profiles     kinds   count        bias
    {F::Temp,          "r",      0,  Any & ~PS14, "DKF",  NumTemps,    0},
    {F::Float,         "c",      2,  Any,         "cF",   NumNumbers,  0},
    {F::Input,         "v",      1,  Vertex,      "RF",   NumInputs,   0},
    {F::Input,         "v",      1,  PS3,         "RKF",  10,          0},
    {F::Input,         "v",      1,  PS1 | PS2,   "RKF",  NumColors,   0},
    {F::Texture,       "t",      3,  PS14 | PS2,  "RKF",  NumTextures, 0},
    {F::Sampler,       "s",      10, PS2 | PS3,   "RS",   NumSamplers, 0},
    {F::Output,        "o",      6,  VS3,         "DR",   NumOutputs,  0},
    {F::Target,        "oC",     8,  PS2 | PS3,   "D",    NumTargets,  0},
    {F::TexCoordOut,   "oT",     6,  VS1 | VS2,   "D",    NumTextures, 0},
    {F::Position,      "oPos",   4,  VS1 | VS2,   "D",    0,           0},
    {F::ColorOut,      "oD",     5,  VS1 | VS2,   "D",    NumColors,   0},
    {F::Temp,          "r",      0,  PS14,        "DTKF", 6,           0},
    {F::Texture,       "t",      3,  PS11,        "DTKF", NumTextures, 0},
    {F::Address,       "a",      3,  Vertex,      "DA",   1,           0},
    {F::Fog,           "oFog",   4,  VS1 | VS2,   "D",    0,           -1},
    {F::PointSize,     "oPts",   4,  VS1 | VS2,   "D",    0,           -2},
    {F::Int,           "i",      7,  SM2 | SM3,   "iI",   NumNumbers,  0},
    {F::Depth,         "oDepth", 9,  PS2 | PS3,   "D",    0,           0},
    {F::Sampler,       "s",      10, VS3,         "RS",   4,           0},
    {F::Float,         "c",      11, Any,         "cF",   NumNumbers,  NumNumbers},
    {F::Float,         "c",      12, Any,         "cF",   NumNumbers,  2 * NumNumbers},
    {F::Float,         "c",      13, Any,         "cF",   NumNumbers,  3 * NumNumbers},
    {F::Bool,          "b",      14, SM2 | SM3,   "bB",   NumNumbers,  0},
    {F::LoopCounter,   "aL",     15, SM2 | SM3,   "C",    0,           0},
    {F::PixelPosition, "vPos",   17, PS3,         "RF",   0,           0},
    {F::Face,          "vFace",  17, PS3,         "RF",   0,           -1},
    {F::Label,         "l",      18, SM2 | SM3,   "L",    NumNumbers,  0},
    {F::Predicate,     "p",      19, SM2 | SM3,   "PB",   1,           0},
  };
  // clang-format on
  return Table;
}

bool RegisterInfo::contains(unsigned Index) const {
  return Count ? Index - Bias < Count : Index == 0;
}

const RegisterInfo *d3dbc::findRegister(RegisterFile File, unsigned Index,
                                        const Profile &P) {
  for (const RegisterInfo &Row : allRegisters())
    if (Row.File == File && P.is(Row.Profiles) && Row.contains(Index))
      return &Row;
  return nullptr;
}

std::string Operand::name() const {
  return Info->Count ? (Info->Name + Twine(Index)).str() : Info->Name.str();
}

ArrayRef<ModifierSpelling> d3dbc::modifierSpellings() {
  static constexpr ModifierSpelling Table[] = {
      {"", ""},     {"-", ""},   {"", "bias"}, {"-", "bias"}, {"", "bx2"},
      {"-", "bx2"}, {"1-", ""},  {"", "x2"},   {"-", "x2"},   {"", "dz"},
      {"", "dw"},   {"", "abs"}, {"-", "abs"}, {"!", ""},
  };
  return Table;
}

ArrayRef<StringLiteral> d3dbc::comparisonNames() {
  static constexpr StringLiteral Names[] = {"",   "gt", "eq", "ge",
                                            "lt", "ne", "le"};
  return Names;
}

ArrayRef<StringLiteral> d3dbc::usageNames() {
  static constexpr StringLiteral Names[] = {
      "position", "blendweight", "blendindices", "normal",     "psize",
      "texcoord", "tangent",     "binormal",     "tessfactor", "positiont",
      "color",    "fog",         "depth",        "sample"};
  return Names;
}

ArrayRef<StringLiteral> d3dbc::textureTypeNames() {
  static constexpr StringLiteral Names[] = {"", "", "2d", "cube", "volume"};
  return Names;
}

ArrayRef<StringLiteral> d3dbc::shiftNames() {
  static constexpr StringLiteral Names[] = {"", "x2", "x4", "x8", "", "",
                                            "", "",   "",   "",   "", "",
                                            "", "d8", "d4", "d2"};
  return Names;
}

static constexpr OpInfo Instructions[] = {
#define D3DBC_OP(Name, Number, Mnemonic, Operands, Ctrl, Profiles)             \
  {Opcode::Name, Number, Mnemonic, Operands, Control::Ctrl, Profiles},
#include "Instructions.def"
};

/// For each low opcode, the first row whose number is not below it.
static constexpr auto FirstRows = [] {
  std::array<uint8_t, 128> Rows = {};
  for (unsigned Number = 0, Row = 0; Number != Rows.size(); ++Number) {
    while (Instructions[Row].Number < Number)
      ++Row;
    Rows[Number] = Row;
  }
  return Rows;
}();

ArrayRef<OpInfo> d3dbc::allInstructions() { return Instructions; }

ArrayRef<OpInfo> d3dbc::findInstructions(unsigned Number) {
  return allInstructions()
      .drop_front(FirstRows[std::min<size_t>(Number, FirstRows.size() - 1)])
      .drop_while([&](const OpInfo &Row) { return Row.Number < Number; })
      .take_while([&](const OpInfo &Row) { return Row.Number == Number; });
}

bool OpInfo::hasDestination() const {
  if (Operands.empty())
    return false;
  switch (kind(0)) {
  case OperandKind::Float:
  case OperandKind::Sampler:
  case OperandKind::Int:
  case OperandKind::Condition:
  case OperandKind::Label:
  case OperandKind::LoopCounter:
    return false;
  default:
    return true;
  }
}

unsigned OpInfo::numLiterals() const {
  if (Op == Opcode::DefB)
    return 1;
  return Op == Opcode::Def || Op == Opcode::DefI ? NumComponents : 0;
}

static bool canHaveModifier(OperandKind Kind, SourceModifier Modifier) {
  if (Modifier == SourceModifier::Not)
    return Kind == OperandKind::Condition;
  return Modifier == SourceModifier::None || Kind == OperandKind::Float;
}

static bool canBeIndexed(const Operand &Op, OperandKind Kind,
                         const Profile &P) {
  if (Kind == OperandKind::Result)
    return Op.file() == RegisterFile::Output;
  return Kind == OperandKind::Float &&
         (Op.file() == RegisterFile::Float ||
          (Op.file() == RegisterFile::Input && P.is(SM3)));
}

static Error checkOperand(const Instruction &I, const Operand &Op,
                          OperandKind Kind, const Profile &P) {
  const StringRef Mnemonic = I.Info->Mnemonic;
  if (!llvm::is_contained(Op.Info->Kinds, static_cast<char>(Kind)))
    return makeError("{0} cannot use {1} there", Mnemonic, Op.name());
  if (!canHaveModifier(Kind, Op.Modifier))
    return makeError("{0} cannot have that modifier on {1}", Mnemonic,
                     Op.name());
  if (!Op.Address)
    return Error::success();
  if (!canBeIndexed(Op, Kind, P))
    return makeError("{0} cannot have a relative address", Op.name());
  if (Op.Address->File != RegisterFile::Address &&
      Op.Address->File != RegisterFile::LoopCounter)
    return makeError("a relative address must be a0 or aL");
  // Shader model 1 has no address token, so the address is always a0.x.
  if (P.is(SM1) && Op.AddressSwizzle != 0)
    return makeError("a relative address must be a0.x in {0}", P.Name);
  return Error::success();
}

static Error checkPredicate(const Instruction &I, const Profile &P) {
  const OpInfo &Info = *I.Info;
  if (!Info.hasDestination() || Info.Op == Opcode::Dcl || Info.numLiterals())
    return makeError("{0} cannot have a predicate", Info.Mnemonic);
  if (I.Predicate.file() != RegisterFile::Predicate)
    return makeError("{0} is not a predicate", I.Predicate.name());
  return checkOperand(I, I.Predicate, OperandKind::Condition, P);
}

Error d3dbc::checkOperands(const Instruction &I, const Profile &P) {
  const OpInfo &Info = *I.Info;
  const unsigned FirstSource = Info.hasDestination();
  for (unsigned N = 0, E = Info.Operands.size(); N != E; ++N) {
    const Operand &Op = N < FirstSource ? I.Dst : I.Src[N - FirstSource];
    if (Error Err = checkOperand(I, Op, Info.kind(N), P))
      return Err;
  }
  if (I.CoIssued && !P.is(PS1))
    return makeError(
        "{0} cannot co-issue instructions with '+'; only ps_1_x can", P.Name);
  return I.isPredicated() ? checkPredicate(I, P) : Error::success();
}
