//===- RenderDocNumbers.cpp - The bits that RenderDoc drops ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Matches the instructions of a RenderDoc listing with those of the original
/// bytecode, by rounding the original as RenderDoc does.
///
//===----------------------------------------------------------------------===//

#include "RenderDoc.h"
#include "shaderopt/Support/FloatText.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Format.h"
#include <cmath>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

/// Some versions of RenderDoc print floats with four decimals, and some with
/// six.
static constexpr double FourDecimals = 1e4, SixDecimals = 1e6;

/// Rounds to a multiple of 1 / \p Scale.
static double roundTo(double Value, double Scale) {
  return std::round(Value * Scale) / Scale;
}

/// If any of \p Words is a normal float, RenderDoc prints all as floats.
static void roundFloats(MutableArrayRef<uint32_t> Words, double Scale) {
  if (none_of(Words,
              [](uint32_t W) { return std::isnormal(bit_cast<float>(W)); }))
    return;
  for (uint32_t &Word : Words)
    if (const double Value = bit_cast<float>(Word); std::isfinite(Value))
      Word = bit_cast<uint32_t>(static_cast<float>(roundTo(Value, Scale)));
}

/// Doubles get six decimals.
static void roundDoubles(MutableArrayRef<uint32_t> Words) {
  for (size_t N = 0; N != Words.size(); N += 2) {
    const auto Value = bit_cast<double>(Make_64(Words[N + 1], Words[N]));
    const auto Bits = bit_cast<uint64_t>(roundTo(Value, SixDecimals));
    Words[N] = Lo_32(Bits);
    Words[N + 1] = Hi_32(Bits);
  }
}

/// The text of \p S, less what RenderDoc leaves out.
static std::string getKey(Statement S, Version Model, double Scale) {
  SmallVector<Operand, 8> Operands(S.Operands);
  for (Operand &Op : Operands) {
    const MutableArrayRef<uint32_t> Words(Op.Values.data(),
                                          Op.numImmediateWords());
    if (Op.Type == RegisterType::Immediate32)
      roundFloats(Words, Scale);
    else if (Op.Type == RegisterType::Immediate64)
      roundDoubles(Words);
  }
  SmallVector<ulittle32_t> Tokens(S.Tokens), Words(S.Words);
  if (S.opcode() == Opcode::SampleInfo)
    Tokens.front() &= ~field::SampleInfoIsInteger.mask();
  if (S.opcode() == Opcode::DclImmediateConstants)
    for (ulittle32_t &Word : Words) {
      uint32_t Value = Word;
      roundFloats(Value, Scale);
      Word = Value;
    }
  S.Operands = Operands;
  S.Tokens = Tokens;
  S.Words = Words;
  std::string Text;
  raw_string_ostream OS(Text);
  printInstruction(OS, S, Model);
  return Text;
}

void renderdoc::restoreLostBits(TokenBuffer &Tokens, Version Model,
                                const Program &Original) {
  SmallVector<uint8_t, 0> Bytes;
  encodeProgram(Model, Tokens, Bytes);
  Program Listed;
  // The caller decodes them again, and reports the error.
  if (errorToBool(Listed.decode(ByteReader(Bytes))))
    return;

  // Instructions that print alike are matched in their order, and the last of
  // them serves any further copies.
  StringMap<SmallVector<const Statement *, 1>> Waiting;
  for (const Statement &S : reverse(Original.instructions()))
    for (const double Scale : {FourDecimals, SixDecimals})
      if (auto &Alike = Waiting[getKey(S, Original.version(), Scale)];
          Alike.empty() || Alike.back() != &S)
        Alike.push_back(&S);
  Tokens.clear();
  for (const Statement &S : Listed.instructions()) {
    const Statement *Exact = &S;
    // Only text that matches RenderDoc's exactly is restored. Any other was
    // edited.
    std::string Text;
    raw_string_ostream OS(Text);
    printInstruction(OS, S, Model);
    const auto Found = Waiting.find(Text);
    if (Found != Waiting.end())
      Exact = Found->second.size() > 1 ? Found->second.pop_back_val()
                                       : Found->second.back();
    append_range(Tokens, Exact->Tokens);
  }
}
