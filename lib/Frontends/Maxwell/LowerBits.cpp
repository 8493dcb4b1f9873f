//===- LowerBits.cpp - Lowers bitwise instructions ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers logic, shifts and bit fields. Maxwell defines a shift for every
/// count, but the host only for counts below 32.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

static void setBitwiseResult(Machine &M, Value *V) {
  if (M.writesPredicate(Field::Pd)) {
    auto Test = M.I.get<ResultTest>(Field::Test);
    Value *Passes = M.B.getInt1(Test == ResultTest::True);
    if (Test == ResultTest::Zero || Test == ResultTest::NonZero) {
      Passes = M.B.CreateIsNotNull(V);
      if (M.I[Field::X])
        Passes = M.B.CreateOr(Passes, M.B.CreateNot(M.flag(ZeroFlag)));
      if (Test == ResultTest::Zero)
        Passes = M.B.CreateNot(Passes);
    }
    M.setPredicate(Field::Pd, Passes);
  }
  M.setResult(V);
}

void maxwell::lowerBitwise(Machine &M) {
  auto How = M.I.get<Logic>(Field::Mode);
  Value *X = How == Logic::PassB ? nullptr : M.intSource(Operand::A);
  Value *Y = M.intSource(Operand::B);
  // Tessellation programs use this pattern to take a byte of SR_INVOCATION_INFO
  // that is 0 here. Folding it makes their vertex numbers constants.
  uint64_t Shift, Mask;
  if (How == Logic::And && match(X, m_Shl(m_Value(), m_ConstantInt(Shift))) &&
      match(Y, m_ConstantInt(Mask)) && Mask >> Shift == 0)
    return setBitwiseResult(M, M.number(0));
  setBitwiseResult(M, combine(M.B, How, X, Y));
}

/// The function of \p Inputs whose truth table is \p Table. The first input is
/// the highest bit of the index.
static Value *buildTruthTable(ShaderBuilder &B, unsigned Table,
                              ArrayRef<Value *> Inputs) {
  if (Inputs.empty())
    return B.getInt32(Table ? ~0u : 0);
  unsigned Rows = 1 << (Inputs.size() - 1), All = (1 << Rows) - 1;
  unsigned Clear = Table & All, Set = Table >> Rows;
  auto Rest = [&](unsigned Half) {
    return buildTruthTable(B, Half, Inputs.drop_front());
  };
  Value *X = Inputs.front();
  if (Clear == Set)
    return Rest(Clear);
  if (Clear == 0)
    return B.CreateAnd(X, Rest(Set));
  if (Set == All)
    return B.CreateOr(X, Rest(Clear));
  if (Set == 0 || Clear == All) {
    X = B.CreateNot(X);
    return Set == 0 ? B.CreateAnd(X, Rest(Clear)) : B.CreateOr(X, Rest(Set));
  }
  Value *Change = B.CreateAnd(X, Rest(Clear ^ Set));
  return B.CreateXor(Change, Rest(Clear));
}

void maxwell::lowerTruthTable(Machine &M) {
  Value *Inputs[] = {M.intSource(Operand::A), M.intSource(Operand::B),
                     M.intSource(Operand::C)};
  setBitwiseResult(M, buildTruthTable(M.B, M.I[Field::Mask], Inputs));
}

/// Whether the count \p N is plainly less than 32.
static bool isShort(Value *N) {
  uint64_t Bound;
  return (match(N, m_ConstantInt(Bound)) ||
          match(N, m_And(m_Value(), m_ConstantInt(Bound)))) &&
         Bound < 32;
}

/// A shift by any count. The count is unsigned, so a negative one shifts out
/// all bits.
static Value *shift(ShaderBuilder &B, Instruction::BinaryOps Op, Value *V,
                    Value *N) {
  if (isShort(N))
    return B.CreateBinOp(Op, V, N);
  if (Op == Instruction::AShr)
    return B.CreateAShr(V, createUMin(B, N, B.getIndex(31)));
  // The shift's poison is never selected.
  Value *Inside = B.CreateICmpULT(N, B.getIndex(32));
  if (match(Inside, m_Zero()))
    return B.getIndex(0);
  return B.CreateSelect(Inside, B.CreateBinOp(Op, V, N), B.getIndex(0));
}

static Value *readReversible(Machine &M) {
  Value *V = M.source(Operand::A, M.I32);
  return M.I[Field::Reverse] ? M.B.createMath(Intrinsic::bitreverse, V) : V;
}

void maxwell::lowerShift(Machine &M) {
  if (M.I[Field::X])
    return M.refuseInstruction();
  Value *V = readReversible(M), *N = M.source(Operand::B, M.I32);
  if (M.I[Field::Wrap])
    N = M.B.CreateAnd(N, 31);
  M.setResult(shift(M.B,
                    M.I.opcode() == Opcode::SHL ? Instruction::Shl
                    : M.I[Field::Signed]        ? Instruction::AShr
                                                : Instruction::LShr,
                    V, N));
}

/// Shifts the pair C:A. To the left it gives the high word, and to the right
/// the low one, or with `.HI` the high one.
void maxwell::lowerFunnelShift(Machine &M) {
  if (M.I[Field::X])
    return M.refuseInstruction();
  ShaderBuilder &B = M.B;
  auto Type = M.I.get<FunnelType>(Field::Mode);
  unsigned Width = Type == FunnelType::Word ? 32 : 64;
  Value *Low = M.source(Operand::A, M.I32), *N = M.source(Operand::B, M.I32);
  Value *High = M.source(Operand::C, M.I32);
  N = M.I[Field::Wrap] ? B.CreateAnd(N, Width - 1)
                       : createUMin(B, N, M.number(Width));

  constexpr auto Shl = Instruction::Shl, LShr = Instruction::LShr;
  bool Left = M.I[Field::Left];
  auto Far = Left ? Shl : Type == FunnelType::S64 ? Instruction::AShr : LShr;
  if (!Left && M.I[Field::High])
    return M.setResult(shift(B, Far, High, N));
  // The word that stays in place, and the one whose bits come in.
  Value *Own = Left ? High : Low, *Other = Left ? Low : High;
  Value *Kept = shift(B, Left ? Shl : LShr, Own, N);
  Value *Result = B.CreateOr(
      Kept, shift(B, Left ? LShr : Shl, Other, B.CreateSub(M.number(32), N)));
  if (Width == 64) {
    Value *Beyond = shift(B, Far, Other, B.CreateSub(N, M.number(32)));
    Result = B.CreateSelect(B.CreateICmpUGT(N, M.number(32)), Beyond, Result);
  }
  M.setResult(Result);
}

namespace {

/// A bit field that is cut to fit a word.
struct BitRange {
  Value *First, *Count;

  /// B has the first bit in its low byte, and the count in the next. A signed
  /// field past the word is all sign, so it starts no later than \p Last.
  BitRange(Machine &M, unsigned Last) {
    Value *Both = M.source(Operand::B, M.I32);
    First = createUMin(M.B, extractBits(M.B, Both, 0, 8), M.number(Last));
    Count = extractBits(M.B, Both, 8, 8);
    Count = createUMin(M.B, Count, M.B.CreateSub(M.number(32), First));
  }

  bool isConstant(uint64_t &KnownFirst, uint64_t &KnownCount) const {
    return match(First, m_ConstantInt(KnownFirst)) &&
           match(Count, m_ConstantInt(KnownCount));
  }
};

} // namespace

void maxwell::lowerBitExtract(Machine &M) {
  bool Signed = M.I[Field::Signed];
  Value *V = readReversible(M);
  BitRange Range(M, Signed ? 31 : 32);
  if (uint64_t First, Count; Range.isConstant(First, Count))
    M.setResult(extractBits(M.B, V, First, Count, Signed));
  else if (Signed)
    M.setResult(M.B.createSBitExtract(V, Range.First, Range.Count));
  else
    M.setResult(M.B.createUBitExtract(V, Range.First, Range.Count));
}

void maxwell::lowerBitInsert(Machine &M) {
  Value *Bits = M.source(Operand::A, M.I32),
        *Into = M.source(Operand::C, M.I32);
  BitRange Range(M, 32);
  if (uint64_t First, Count; Range.isConstant(First, Count))
    M.setResult(insertBits(M.B, Into, Bits, First, Count));
  else
    M.setResult(M.B.createBitInsert(Into, Bits, Range.First, Range.Count));
}

void maxwell::lowerFindLeading(Machine &M) {
  ShaderBuilder &B = M.B;
  Value *V = M.intSource(Operand::B);
  // The highest bit of the reverse, counted from the top, is the lowest bit.
  if (Value *Plain; M.I[Field::Reverse] && !M.I[Field::Signed] &&
                    match(V, m_BitReverse(m_Value(Plain))))
    return M.setResult(B.createFindLSB(Plain));
  Value *Bit = M.I[Field::Signed] ? static_cast<Value *>(B.createFindSMSB(V))
                                  : B.createFindUMSB(V);
  if (M.I[Field::Reverse]) {
    Value *None = B.CreateIsNeg(Bit);
    Bit = B.CreateSelect(None, Bit, B.CreateXor(Bit, 31));
  }
  M.setResult(Bit);
}

void maxwell::lowerBitCount(Machine &M) {
  M.set(Field::Rd, M.B.createMath(Intrinsic::ctpop, M.intSource(Operand::B)));
}

/// Each mode but the first takes one of four selectors, by B's low two bits.
static Value *readSelector(Machine &M) {
  static constexpr uint16_t Selectors[][4] = {
      {0x3210, 0x4321, 0x5432, 0x6543}, {0x5670, 0x6701, 0x7012, 0x0123},
      {0x0000, 0x1111, 0x2222, 0x3333}, {0x3210, 0x3211, 0x3222, 0x3333},
      {0x0000, 0x1110, 0x2210, 0x3210}, {0x1010, 0x3232, 0x1010, 0x3232}};
  Value *Given = M.source(Operand::B, M.I32);
  if (M.I.get<PermuteMode>(Field::Mode) == PermuteMode::Index)
    return Given;
  const uint16_t *Row = Selectors[M.I[Field::Mode] - 1];
  Value *Choice = M.B.CreateAnd(Given, 3), *Selector = M.number(Row[0]);
  for (unsigned Index : {1, 2, 3})
    Selector = M.B.CreateSelect(M.B.CreateICmpEQ(Choice, M.number(Index)),
                                M.number(Row[Index]), Selector);
  return Selector;
}

/// A digit of a selector numbers a byte of C:A, or with its top bit, asks for
/// that byte's sign eight times.
enum : unsigned { ByteInWord = 3, FromC = 4, SignOnly = 8 };

static Value *permuteByConstant(ShaderBuilder &B, std::array<Value *, 2> Words,
                                unsigned Selector) {
  Value *Result = B.getIndex(0);
  auto Digit = [&](unsigned Byte) { return Selector >> 4 * Byte & 15; };
  for (unsigned Byte = 0, Run; Byte != 4; Byte += Run) {
    unsigned From = Digit(Byte), First = (From & ByteInWord) * 8;
    // Bytes that are neighbours in one word move together.
    for (Run = 1; Byte + Run != 4 && From < SignOnly &&
                  (From + Run) & ByteInWord && Digit(Byte + Run) == From + Run;)
      ++Run;
    Value *Word = Words[(From & FromC) != 0];
    Value *Bits = From & SignOnly
                      ? extractBits(B, Word, First + 7, 1, /*Signed=*/true)
                      : B.CreateLShr(Word, First);
    // What lies above the first run is replaced by the later ones.
    Result = Byte ? insertBits(B, Result, Bits, Byte * 8, Run * 8) : Bits;
  }
  return Result;
}

void maxwell::lowerPermute(Machine &M) {
  ShaderBuilder &B = M.B;
  std::array Words = {M.source(Operand::A, M.I32), M.source(Operand::C, M.I32)};
  Value *Selector = readSelector(M);
  if (auto *Known = dyn_cast<ConstantInt>(Selector))
    return M.set(Field::Rd, permuteByConstant(B, Words, Known->getZExtValue()));
  Value *Result = M.number(0);
  for (unsigned Byte = 0; Byte != 4; ++Byte) {
    auto Has = [&](unsigned Bit) {
      return B.CreateIsNotNull(B.CreateAnd(Selector, Bit << 4 * Byte));
    };
    Value *Word = B.CreateSelect(Has(FromC), Words[1], Words[0]);
    Value *First = B.CreateShl(extractBits(B, Selector, 4 * Byte, 2), 3);
    Value *Bits = B.createSBitExtract(Word, First, M.number(8));
    Value *Sign = B.CreateAShr(Bits, 31);
    Result = insertBits(B, Result, B.CreateSelect(Has(SignOnly), Sign, Bits),
                        Byte * 8, 8);
  }
  M.set(Field::Rd, Result);
}
