//===- LowerMove.cpp - Lowers moves ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the moves among registers, predicates, the condition code and the
/// special registers.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

void maxwell::lowerNothing(Machine &M) {}

void maxwell::lowerMove(Machine &M) {
  ShaderBuilder &B = M.B;
  Value *V = M.source(Operand::B);
  // The mask has a bit for each lane of a quad.
  constexpr unsigned AllLanes = 15;
  if (unsigned Mask = M.I[Field::Mask]; Mask != AllLanes) {
    Value *Bits = B.CreateLShr(M.number(Mask), B.CreateAnd(getLane(M), 3));
    Value *Moves = B.CreateIsNotNull(B.CreateAnd(Bits, 1));
    V = B.CreateSelect(Moves, V, M.get(Field::Rd, V->getType()));
  }
  M.set(Field::Rd, V);
}

void maxwell::lowerSelect(Machine &M) {
  Value *X = M.source(Operand::A), *Y = M.source(Operand::B);
  Type *T = isa<Constant>(X) ? Y->getType() : X->getType();
  X = M.B.CreateBitCast(X, T);
  Y = M.B.CreateBitCast(Y, T);
  M.set(Field::Rd, M.B.CreateSelect(M.predicate(Field::Pc), X, Y));
}

void maxwell::lowerProgramCounter(Machine &M) {
  M.set(Field::Rd, M.number(M.I.Address));
}

void maxwell::finishSet(Machine &M, Value *Result) {
  ShaderBuilder &B = M.B;
  auto How = M.I.get<Logic>(Field::Combine);
  Value *Other = M.predicate(Field::Pc);
  Value *Combined = combine(B, How, Result, Other);
  if (M.I.has(Field::Rd))
    return M.setResult(
        M.I[Field::BoolFloat]
            ? B.CreateSelect(Combined, B.getFloat(1), B.getFloat(0))
            : B.CreateSExt(Combined, M.I32));
  M.setPredicate(Field::Pd, Combined);
  if (M.writesPredicate(Field::Pq))
    M.setPredicate(Field::Pq, combine(B, How, B.CreateNot(Result), Other));
}

void maxwell::lowerPredicateSet(Machine &M) {
  Value *X = M.predicate(Field::Pa), *Y = M.predicate(Field::Pb);
  finishSet(M, combine(M.B, M.I.get<Logic>(Field::Mode), X, Y));
}

/// The test that passes where \p Test fails, if \p Test is defined by it.
static std::optional<Condition> getOpposite(Condition Test) {
  static constexpr std::pair<Condition, Condition> Pairs[] = {
      {Condition::T, Condition::F},     {Condition::NE, Condition::EQU},
      {Condition::NEU, Condition::EQ},  {Condition::GE, Condition::LTU},
      {Condition::GEU, Condition::LT},  {Condition::GT, Condition::LEU},
      {Condition::GTU, Condition::LE},  {Condition::Num, Condition::NaN},
      {Condition::OFF, Condition::OFT}, {Condition::LO, Condition::HS},
      {Condition::SFF, Condition::SFT}, {Condition::LS, Condition::HI},
      {Condition::RGT, Condition::RLE}};
  for (auto [Defined, Opposite] : Pairs)
    if (Defined == Test)
      return Opposite;
  return std::nullopt;
}

Value *maxwell::testCondition(Machine &M, Condition Test) {
  ShaderBuilder &B = M.B;
  if (std::optional<Condition> Opposite = getOpposite(Test))
    return B.CreateNot(testCondition(M, *Opposite));
  auto Read = [&](Need Flag) {
    return getFlagsRead(Test) & Flag ? M.flag(Flag) : nullptr;
  };
  // Zero and sign together stand for an unordered comparison.
  Value *Z = Read(ZeroFlag), *N = Read(SignFlag);
  Value *C = Read(CarryFlag), *V = Read(OverflowFlag);
  switch (Test) {
  case Condition::F:
  case Condition::FCSM_TR:
    return B.getFalse();
  case Condition::LT:
    return B.CreateXor(B.CreateAnd(N, B.CreateNot(Z)), V);
  case Condition::EQ:
    return B.CreateAnd(Z, B.CreateNot(N));
  case Condition::LE:
    return B.CreateXor(N, B.CreateOr(Z, V));
  case Condition::NaN:
    return B.CreateAnd(N, Z);
  case Condition::LTU:
    return B.CreateXor(N, V);
  case Condition::EQU:
    return Z;
  case Condition::LEU:
    return B.CreateOr(B.CreateXor(N, V), Z);
  case Condition::HI:
    return B.CreateAnd(C, B.CreateNot(Z));
  case Condition::SFT:
    return N;
  case Condition::HS:
    return C;
  case Condition::OFT:
    return V;
  case Condition::RLE:
    return B.CreateOr(N, Z);
  default:
    M.refuseInstruction("tests the clipping state, which is not supported");
    return B.getFalse();
  }
}

void maxwell::lowerConditionSet(Machine &M) {
  finishSet(M, testCondition(M, M.I.get<Condition>(Field::CCTest)));
}

/// Calls \p Visit with each predicate or flag that the mask may select, and its
/// bit in the register.
static void forEachMasked(Machine &M, Value *Mask,
                          function_ref<void(unsigned, unsigned)> Visit) {
  constexpr unsigned NumVisibleFlags = 4;
  bool IsCC = M.I[Field::Mode];
  auto *Known = dyn_cast<ConstantInt>(Mask);
  for (unsigned Bit = 0; Bit != (IsCC ? NumVisibleFlags : PT); ++Bit)
    if (!Known || Known->getValue()[Bit])
      Visit((IsCC ? FirstFlag : FirstPredicate) + Bit, Bit);
}

void maxwell::lowerPackPredicates(Machine &M) {
  ShaderBuilder &B = M.B;
  Value *Old = M.source(Operand::A, M.I32);
  Value *Mask = B.CreateAnd(M.source(Operand::B, M.I32), UINT8_MAX);
  Value *Bits = M.number(0);
  forEachMasked(M, Mask, [&](unsigned Register, unsigned Bit) {
    Bits = B.CreateOr(Bits, B.CreateSelect(M.read(Register, B.getInt1Ty()),
                                           M.number(1 << Bit), M.number(0)));
  });
  unsigned Shift = M.I[Field::PartA] * 8;
  Bits = B.CreateShl(B.CreateAnd(Bits, Mask), Shift);
  Value *Kept = B.CreateAnd(Old, B.CreateNot(B.CreateShl(Mask, Shift)));
  M.set(Field::Rd, B.CreateOr(Kept, Bits));
}

void maxwell::lowerSplitPredicates(Machine &M) {
  ShaderBuilder &B = M.B;
  Value *Bits = M.source(Operand::A, M.I32),
        *Mask = M.source(Operand::B, M.I32);
  forEachMasked(M, Mask, [&](unsigned Register, unsigned Bit) {
    Value *Changes = B.CreateIsNotNull(B.CreateAnd(Mask, 1 << Bit));
    Value *New = B.CreateIsNotNull(
        B.CreateAnd(Bits, 1u << (M.I[Field::PartA] * 8 + Bit)));
    M.write(Register,
            B.CreateSelect(Changes, New, M.read(Register, B.getInt1Ty())));
  });
}

static Value *getInputVertices(Machine &M) {
  if (M.IF.Stage == Stage::Hull || M.IF.Stage == Stage::Domain)
    return M.B.createBuiltinLoad(M.IF, Builtin::PatchVertices);
  return M.number(M.IF.Stage == Stage::Geometry ? M.IF.getInputVertexCount({})
                                                : 0);
}

static Value *getInvocation(Machine &M) {
  bool HasOne = M.IF.Stage == Stage::Hull || M.IF.Stage == Stage::Geometry;
  return HasOne ? M.B.createBuiltinLoad(M.IF, Builtin::InvocationId)
                : M.number(0);
}

/// The lanes from this one on, with \p First in this one's place.
static Value *getLanesFrom(Machine &M, uint32_t First) {
  return M.B.CreateShl(M.number(First), getLane(M));
}

static Value *readComputeRegister(Machine &M, SpecialRegister Name) {
  ShaderBuilder &B = M.B;
  auto Axis = [&](SpecialRegister X) { return unsigned(Name) - unsigned(X); };
  auto Thread = [&](unsigned Index) {
    return B.createBuiltinLoad(M.IF, Builtin::LocalInvocationId, Index);
  };
  auto [X, Y, Z] = M.IF.Modes.WorkgroupSize;
  switch (Name) {
  case SpecialRegister::Tid: {
    Value *Packed = Thread(0);
    Packed = B.CreateOr(Packed, B.CreateShl(Thread(1), 16));
    return B.CreateOr(Packed, B.CreateShl(Thread(2), 26));
  }
  case SpecialRegister::TidX:
  case SpecialRegister::TidY:
  case SpecialRegister::TidZ:
    return Thread(Axis(SpecialRegister::TidX));
  case SpecialRegister::CtaIdX:
  case SpecialRegister::CtaIdY:
  case SpecialRegister::CtaIdZ:
    return B.createBuiltinLoad(M.IF, Builtin::WorkgroupId,
                               Axis(SpecialRegister::CtaIdX));
  case SpecialRegister::Ntid:
    return M.number(X * Y * Z);
  case SpecialRegister::Virtid: {
    // The warp's number is in the second byte.
    Value *Index = B.createBuiltinLoad(M.IF, Builtin::LocalInvocationIndex);
    Value *Warp = B.CreateShl(B.CreateLShr(Index, 5), 8);
    return B.CreateOr(Warp, getLane(M));
  }
  default:
    return nullptr;
  }
}

static Value *readSpecialRegister(Machine &M, SpecialRegister Name) {
  ShaderBuilder &B = M.B;
  Stage S = M.IF.Stage;
  switch (Name) {
  case SpecialRegister::LaneId:
    // Tessellation programs find their patch from this, so it is the first.
    return S == Stage::Hull || S == Stage::Domain ? getInvocation(M)
                                                  : getLane(M);
  case SpecialRegister::InvocationId:
    return getInvocation(M);
  case SpecialRegister::InvocationInfo:
    return B.CreateShl(getInputVertices(M), 16);
  case SpecialRegister::PrimType:
    return B.CreateShl(getInputVertices(M), 8);
  case SpecialRegister::YDirection:
    return B.createState(M.F32, M.IF.getOrAddState("y-direction"));
  case SpecialRegister::OrderingTicket:
    if (S != Stage::Pixel)
      return nullptr;
    return M.Tickets.emplace_back(
        cast<llvm::Instruction>(B.CreateFreeze(M.number(0))));
  case SpecialRegister::WScaleFactorXy:
  case SpecialRegister::WScaleFactorZ:
    return B.getFloat(1);
  case SpecialRegister::Affinity:
    return M.number(0);
  case SpecialRegister::ThreadKill:
    return S == Stage::Pixel ? B.CreateSExt(B.createIsHelper(), M.I32)
                             : M.number(0);
  case SpecialRegister::EqMask:
    return getLanesFrom(M, 1);
  case SpecialRegister::GeMask:
    return getLanesFrom(M, ~0u);
  case SpecialRegister::GtMask:
    return getLanesFrom(M, ~1u);
  case SpecialRegister::LtMask:
    return B.CreateNot(getLanesFrom(M, ~0u));
  case SpecialRegister::LeMask:
    return B.CreateNot(getLanesFrom(M, ~1u));
  case SpecialRegister::ClockLo:
  case SpecialRegister::ClockHi:
    return B.createComponent(B.createClock(Scope::Subgroup),
                             Name == SpecialRegister::ClockHi);
  case SpecialRegister::GlobalTimerLo:
  case SpecialRegister::GlobalTimerHi:
    return B.createComponent(B.createClock(Scope::Device),
                             Name == SpecialRegister::GlobalTimerHi);
  default:
    return S == Stage::Compute ? readComputeRegister(M, Name) : nullptr;
  }
}

void maxwell::lowerSpecialRegister(Machine &M) {
  if (Value *V = readSpecialRegister(M, M.I.get<SpecialRegister>(Field::Imm)))
    M.set(Field::Rd, V);
  else
    M.refuseInstruction("is not supported in this stage");
}
