//===- Specialize.cpp - Sets specialization constants ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives specialization constants new defaults, or makes ordinary constants of
/// them. It changes the module's words before anything is lowered, so arrays
/// get their new lengths and branches on the constants fold.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

/// The bits of \p Text as a value of the type \p T.
static std::optional<uint64_t> parseValue(StringRef Text,
                                          const ParsedInstruction &T) {
  if (T.opcode() == Op::OpTypeBool)
    return StringSwitch<std::optional<uint64_t>>(Text)
        .Cases({"true", "1"}, 1)
        .Cases({"false", "0"}, 0)
        .Default(std::nullopt);
  if (T.opcode() == Op::OpTypeFloat) {
    const fltSemantics *Format = getFloatFormat(T.operands());
    APFloat Number(Format ? *Format : APFloat::IEEEsingle());
    if (!Format || !expectedToOptional(Number.convertFromString(
                       Text, APFloat::rmNearestTiesToEven)))
      return std::nullopt;
    return Number.bitcastToAPInt().getZExtValue();
  }
  if (T.opcode() != Op::OpTypeInt)
    return std::nullopt;
  const unsigned Width = T.operands()[0];
  const bool IsSigned = T.operands()[1];
  // Hexadecimal digits give the bits, even of a signed number.
  if (Text.consume_front_insensitive("0x")) {
    uint64_t Bits = 0;
    if (!to_integer(Text, Bits, 16) || !isUIntN(Width, Bits))
      return std::nullopt;
    return IsSigned ? SignExtend64(Bits, Width) : Bits;
  }
  if (int64_t Number = 0;
      IsSigned && to_integer(Text, Number, 10) && isIntN(Width, Number))
    return Number;
  if (uint64_t Number = 0;
      !IsSigned && to_integer(Text, Number, 10) && isUIntN(Width, Number))
    return Number;
  return std::nullopt;
}

static void setOpcode(Binary &Input, const ParsedInstruction &I, Op Opcode) {
  Input.overwrite(I, 0,
                  I.size() << spv::WordCountShift | to_underlying(Opcode));
}

static Error setValue(Binary &Input, const ParsedInstruction &I,
                      const SpecValue &Given) {
  const ParsedInstruction *T = Input.definition(I.ResultType);
  const std::optional<uint64_t> Bits =
      T ? parseValue(Given.Value, *T) : std::nullopt;
  if (!Bits)
    return makeError(wrongUsage("'{0}' is not a valid value for the type of "
                                "the specialization constant {1}"),
                     Given.Value, Given.Constant);
  if (I.opcode() != Op::OpSpecConstant)
    setOpcode(Input, I,
              *Bits ? Op::OpSpecConstantTrue : Op::OpSpecConstantFalse);
  for (const unsigned N : seq(I.operands().size()))
    Input.overwrite(I, 3 + N, *Bits >> 32 * N);
  return Error::success();
}

static Op getFrozenOpcode(Op Opcode) {
  static constexpr std::pair<Op, Op> Frozen[] = {
      {Op::OpSpecConstant, Op::OpConstant},
      {Op::OpSpecConstantTrue, Op::OpConstantTrue},
      {Op::OpSpecConstantFalse, Op::OpConstantFalse}};
  return lookUp(Frozen, Opcode).value_or(Opcode);
}

Error spirv::specialize(Binary &Input, const Options &Opts) {
  if (Opts.Constants.Values.empty() && !Opts.Constants.Freeze)
    return Error::success();
  // Each constant with its id, and with its name if it has one.
  SmallVector<std::pair<std::string, const ParsedInstruction *>> Keys;
  for (const ParsedInstruction &I : Input.instructions()) {
    const ArrayRef<uint32_t> Words = I.operands();
    const bool HasId = I.opcode() == Op::OpDecorate &&
                       spv::Decoration(Words[1]) == spv::Decoration::SpecId;
    const ParsedInstruction *Target = HasId || I.opcode() == Op::OpName
                                          ? Input.definition(Words[0])
                                          : nullptr;
    if (Target && getFrozenOpcode(Target->opcode()) != Target->opcode())
      Keys.emplace_back(
          HasId ? utostr(Words[2]) : decodeString(Words.drop_front()), Target);
  }
  for (const SpecValue &Given : Opts.Constants.Values) {
    if (!is_contained(make_first_range(Keys), Given.Constant) &&
        !Opts.IgnoresUnknownConstants)
      return makeError(
          wrongUsage(
              "the module has no specialization constant {0}; it has: {1}"),
          Given.Constant,
          Keys.empty() ? "none" : join(make_first_range(Keys), ", "));
    for (const auto &[Key, I] : Keys)
      if (Key == Given.Constant)
        if (Error E = setValue(Input, *I, Given))
          return E;
  }
  if (Opts.Constants.Freeze)
    for (const ParsedInstruction &I : Input.instructions())
      setOpcode(Input, I, getFrozenOpcode(I.opcode()));
  return Error::success();
}
