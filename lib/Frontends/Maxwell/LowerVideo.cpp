//===- LowerVideo.cpp - Lowers the video instructions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the instructions that take a byte, a half or the whole of each
/// source, compute without overflow, and may then saturate the result and
/// combine it with a third source. They use 64-bit integers where 32 would not
/// be exact.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

struct Source {
  Value *V;
  bool Signed;
  bool IsWord;
};

/// The two sources in a type that holds both, and the result.
struct Sources {
  Value *X, *Y;
  bool Signed;
};

} // namespace

static Source readPart(Machine &M, Operand Which) {
  bool IsA = Which == Operand::A;
  bool Signed = M.I[IsA ? Field::SignedA : Field::SignedB];
  Field Selector = IsA ? Field::PartA : Field::PartB;
  auto Part =
      M.I.has(Selector) ? M.I.get<VideoPart>(Selector) : VideoPart::LowHalf;
  Value *V = M.source(Which, M.I32);
  if (Part < VideoPart::LowHalf)
    V = extractBits(M.B, V, unsigned(Part) * 8, 8, Signed);
  else if (Part != VideoPart::Word)
    V = extractBits(M.B, V, Part == VideoPart::HighHalf ? 16 : 0, 16, Signed);
  return {V, Signed, Part == VideoPart::Word};
}

static Sources widen(ShaderBuilder &B, Source X, Source Y) {
  return {B.CreateIntCast(X.V, B.getInt64Ty(), X.Signed),
          B.CreateIntCast(Y.V, B.getInt64Ty(), Y.Signed), true};
}

static Sources readSources(Machine &M) {
  Source X = readPart(M, Operand::A), Y = readPart(M, Operand::B);
  Opcode Op = M.I.opcode();
  auto Merge = M.I.get<VideoMerge>(Field::Merge);
  bool Compares = Merge == VideoMerge::Min || Merge == VideoMerge::Max;
  bool NeedsExactResult = M.I[Field::Sat] || Compares;
  bool IsShift = Op == Opcode::VSHL || Op == Opcode::VSHR;
  if (IsShift && (Op == Opcode::VSHR || !NeedsExactResult))
    return {X.V, Y.V, X.Signed};
  if (IsShift) {
    Sources Wide = widen(M.B, X, Y);
    return {Wide.X, Wide.Y, X.Signed};
  }
  if ((!X.IsWord && !Y.IsWord) || (Op == Opcode::VADD && !NeedsExactResult))
    return {X.V, Y.V, true};
  // An unsigned word and a source with a sign fit no one 32-bit type.
  bool Unsigned = (X.IsWord && !X.Signed) || (Y.IsWord && !Y.Signed);
  bool MayOverflow = Op == Opcode::VADD || Op == Opcode::VABSDIFF;
  if ((Unsigned && (X.Signed || Y.Signed)) || (MayOverflow && NeedsExactResult))
    return widen(M.B, X, Y);
  return {X.V, Y.V, !Unsigned};
}

static Value *createDifference(ShaderBuilder &B, Sources S) {
  Value *Larger = createMinMax(B, S.X, S.Y, /*Max=*/true, S.Signed);
  return B.CreateSub(Larger,
                     createMinMax(B, S.X, S.Y, /*Max=*/false, S.Signed));
}

static Value *createShift(Machine &M, Sources S) {
  ShaderBuilder &B = M.B;
  Type *T = S.X->getType();
  Value *N = M.I[Field::Wrap] ? B.CreateAnd(S.Y, 31)
                              : createUMin(B, S.Y, ConstantInt::get(T, 32));
  // Two steps, since a word cannot move by 32 in one.
  Value *Half = B.CreateLShr(N, 1);
  auto Op = M.I.opcode() == Opcode::VSHL ? Instruction::Shl
            : S.Signed                   ? Instruction::AShr
                                         : Instruction::LShr;
  Value *V = B.CreateBinOp(Op, S.X, Half);
  return B.CreateBinOp(Op, V, B.CreateSub(N, Half));
}

/// `X + Y`, where two negations mean "plus one".
static Value *addSigned(ShaderBuilder &B, Value *X, bool NegateX, Value *Y,
                        bool NegateY) {
  if (NegateX != NegateY)
    return NegateX ? B.CreateSub(Y, X) : B.CreateSub(X, Y);
  return B.CreateAdd(B.CreateAdd(X, Y),
                     ConstantInt::get(X->getType(), NegateX));
}

static Value *compute(Machine &M, Sources S) {
  switch (M.I.opcode()) {
  case Opcode::VADD:
    return addSigned(M.B, S.X, M.isNegated(Operand::A), S.Y,
                     M.isNegated(Operand::B));
  case Opcode::VABSDIFF:
    return createDifference(M.B, S);
  case Opcode::VMNMX:
    return createMinMax(M.B, S.X, S.Y, M.I[Field::High], S.Signed);
  case Opcode::VSET:
  case Opcode::VSETP:
    return compareIntegers(M.B, M.I.get<IntTest>(Field::Test), S.Signed, S.X,
                           S.Y);
  default:
    return createShift(M, S);
  }
}

/// The minimum or maximum of the exact result \p V and the third source.
static Value *compareWithThird(Machine &M, Value *V, bool Signed, bool Max) {
  ShaderBuilder &B = M.B;
  bool ToSigned = M.I[Field::DstSigned];
  Value *Third = M.source(Operand::C, M.I32);
  if (V->getType() == M.I32 && Signed == ToSigned)
    return createMinMax(B, V, Third, Max, Signed);
  Sources Wide = widen(B, {V, Signed, true}, {Third, ToSigned, true});
  return B.CreateTrunc(createMinMax(B, Wide.X, Wide.Y, Max, true), M.I32);
}

void maxwell::lowerVideo(Machine &M) {
  ShaderBuilder &B = M.B;
  Sources S = readSources(M);
  Value *V = compute(M, S);
  if (M.I.opcode() == Opcode::VSETP)
    return finishSet(M, V);
  if (M.I.opcode() == Opcode::VSET) {
    V = B.CreateZExt(V, M.I32);
    S.Signed = false;
  }

  // The bits of C that each merge replaces.
  static constexpr struct {
    unsigned First, Count;
  } Places[] = {{16, 16}, {0, 16}, {0, 8}, {16, 8}, {0, 32}};
  auto Merge = M.I.get<VideoMerge>(Field::Merge);
  auto [First, Count] = Places[unsigned(std::min(Merge, VideoMerge::Add))];
  if (M.I[Field::Sat])
    V = saturateInteger(B, V, S.Signed, Count, M.I[Field::DstSigned]);
  if (Merge == VideoMerge::Min || Merge == VideoMerge::Max)
    return M.setResult(
        compareWithThird(M, V, S.Signed, Merge == VideoMerge::Max));
  V = B.CreateTrunc(V, M.I32);
  if (Merge == VideoMerge::Add)
    V = B.CreateAdd(V, M.source(Operand::C, M.I32));
  else if (Merge != VideoMerge::None)
    V = insertBits(B, M.source(Operand::C, M.I32), V, First, Count);
  M.setResult(V);
}

void maxwell::lowerVideoMultiply(Machine &M) {
  ShaderBuilder &B = M.B;
  Source X = readPart(M, Operand::A), Y = readPart(M, Operand::B);
  bool NegateProduct = M.isNegated(Operand::A),
       NegateC = M.isNegated(Operand::C);
  bool Signed = X.Signed || Y.Signed || NegateProduct != NegateC;
  static constexpr unsigned Shifts[] = {0, 7, 15};
  unsigned Shift = Shifts[M.I[Field::Scale]];

  Sources S =
      Shift || M.I[Field::Sat] ? widen(B, X, Y) : Sources{X.V, Y.V, true};
  Value *Third =
      B.CreateIntCast(M.source(Operand::C, M.I32), S.X->getType(), Signed);
  Value *V = addSigned(B, B.CreateMul(S.X, S.Y), NegateProduct, Third, NegateC);
  V = Signed ? B.CreateAShr(V, Shift) : B.CreateLShr(V, Shift);
  if (M.I[Field::Sat])
    V = saturateInteger(B, V, Signed, 32, Signed);
  M.setResult(B.CreateTrunc(V, M.I32));
}

void maxwell::lowerByteDifferences(Machine &M) {
  ShaderBuilder &B = M.B;
  // Each digit numbers a byte of the pair B:A, for lanes 3 to 0.
  static constexpr uint16_t BytesOfA[] = {
      0x0000, 0x1111, 0x2222, 0x3333, 0x3210, 0x4321, 0x5432,
      0x6543, 0x3201, 0x3012, 0x0213, 0x3120, 0x1230, 0x2310};
  static constexpr uint16_t BytesOfB[] = {0x4444, 0x5555, 0x6666, 0x7777,
                                          0x7654, 0x6543, 0x5432, 0x4321,
                                          0x4567, 0x6745, 0x5476};
  // The last selector of B makes it one immediate byte.
  bool IsImmediate = M.I[Field::PartB] >= std::size(BytesOfB);
  Value *Words[] = {M.get(Field::Ra, M.I32), IsImmediate
                                                 ? M.number(M.I[Field::Imm])
                                                 : M.get(Field::Rb, M.I32)};
  Value *Result = M.get(Field::Rc, M.I32);
  for (unsigned Lane = 0; Lane != 4; ++Lane) {
    if (!(M.I[Field::Mask] >> Lane & 1))
      continue;
    auto Read = [&](unsigned Selector, Field Signed) {
      unsigned Byte = Selector >> 4 * Lane & 7;
      return extractBits(B, Words[Byte / 4], Byte % 4 * 8, 8, M.I[Signed]);
    };
    Value *V = createDifference(
        B, {Read(BytesOfA[M.I[Field::PartA]], Field::SignedA),
            Read(BytesOfB[IsImmediate ? 0 : M.I[Field::PartB]], Field::SignedB),
            true});
    if (M.I[Field::Sat])
      V = saturateInteger(B, V, false, 8, M.I[Field::DstSigned]);
    Result = M.I[Field::Merge] ? B.CreateAdd(Result, V)
                               : insertBits(B, Result, V, Lane * 8, 8);
  }
  M.setResult(Result);
}
