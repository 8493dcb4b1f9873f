//===- Machine.cpp - The state of a lowering ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads and writes registers and operands. A guarded instruction with no side
/// effect always runs, and selects between its result and the old value.
///
//===----------------------------------------------------------------------===//

#include "Machine.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

void Machine::skip(const Twine &Message) {
  if (!Host.Lenient)
    return refuse(unsupported("{0}"), Message.str());
  HasSkipped |=
      Found->Skipped
          .try_emplace(I.Address,
                       toString(errorAtCode(I.Address, "{0}", Message.str())))
          .second;
}

Value *Machine::createMissing(Value *Detail, StringRef Reason) {
  auto *Marker = cast<Instruction>(B.CreateFreeze(Detail));
  MissingResults.push_back({Marker, I, Found, Reason});
  return Marker;
}

void Machine::refuseInstruction(StringRef Reason) {
  std::string Text;
  raw_string_ostream OS(Text);
  print(I, OS);
  skip("'" + StringRef(Text).rtrim() + "' " + Reason);
}

bool Machine::requireStage(Stage S) {
  if (IF.Stage != S)
    refuseInstruction(
        ("is allowed only in the " + getEnumName(S) + " stage").str());
  return IF.Stage == S;
}

void Machine::enterBlock(BasicBlock *Block) {
  B.SetInsertPoint(Block);
  Known = {};
  Guard = {};
  Banks.forgetLoads();
}

void Machine::setGuard(unsigned Predicate) {
  Guard = {};
  if (Predicate != PT)
    Guard = {Predicate, read(FirstPredicate + Predicate % NegatedPredicate,
                             B.getInt1Ty())};
}

void Machine::openBranch() {
  BasicBlock *Body = B.createBlock();
  Join = B.createBlock();
  B.CreateCondBr(Guard.Predicate, Guard.isNegated() ? Join : Body,
                 Guard.isNegated() ? Body : Join);
  Regs.seal(Body);
  B.SetInsertPoint(Body);
}

void Machine::closeBranch() {
  if (!Join)
    return;
  B.CreateBr(Join);
  B.SetInsertPoint(std::exchange(Join, nullptr));
  for (unsigned Register : WrittenInBranch)
    Known[Register] = nullptr;
  WrittenInBranch.clear();
}

Value *Machine::lookUp(unsigned Register, Type *T) {
  bool IsCached = Register < NumCachedRegisters;
  if (IsCached && Known[Register])
    return Known[Register];
  Value *V = Regs.readAnyType(Register, T);
  if (IsCached && !isInBranch())
    Known[Register] = V;
  return V;
}

/// Sees through an earlier write under the same predicate. That leaves no
/// chains of selects, and shows the constants that an instruction needs.
Value *Machine::assumeGuard(Value *V, bool Holds) const {
  auto *Select = dyn_cast<SelectInst>(V);
  if (!Select || Select->getCondition() != Guard.Predicate)
    return V;
  return Holds != Guard.isNegated() ? Select->getTrueValue()
                                    : Select->getFalseValue();
}

Value *Machine::read(unsigned Register, Type *T) {
  if (Register == RZ)
    return T && T != I32 ? Constant::getNullValue(T) : number(0);
  Value *V = assumeGuard(lookUp(Register, T ? T : I32), /*Holds=*/true);
  return T ? B.CreateBitCast(V, T) : V;
}

void Machine::write(unsigned Register, Value *V) {
  if (Register == RZ)
    return;
  if (Guard.Predicate && !Join) {
    Value *Old = assumeGuard(lookUp(Register, V->getType()), /*Holds=*/false);
    // A constant changes its type for free.
    if (isa<Constant>(V))
      V = B.CreateBitCast(V, Old->getType());
    Old = B.CreateBitCast(Old, V->getType());
    if (Guard.isNegated())
      std::swap(V, Old);
    V = B.CreateSelect(Guard.Predicate, V, Old);
  }
  Regs.write(Register, V);
  if (Register >= NumCachedRegisters)
    return;
  Known[Register] = V;
  if (Join)
    WrittenInBranch.push_back(Register);
  Guard.Overwritten |=
      Register == FirstPredicate + Guard.Field % NegatedPredicate;
}

static bool isWide(Type *T) {
  return T && (T->isDoubleTy() || T->isIntegerTy(64));
}

Value *Machine::get(Field F, Type *T, unsigned Offset) {
  if (!isWide(T))
    return read(getRegister(F, Offset), T);
  if (I[F] == RZ)
    return Constant::getNullValue(T);
  Value *Words[] = {get(F, I32, Offset), get(F, I32, Offset + 1)};
  return B.CreateBitCast(B.createVector(Words), T);
}

void Machine::set(Field F, Value *V, unsigned Offset) {
  if (!isWide(V->getType()))
    return write(getRegister(F, Offset), V);
  Value *Words = B.CreateBitCast(V, withWidth(I32, 2));
  for (unsigned Index : {0, 1})
    set(F, B.createComponent(Words, Index), Offset + Index);
}

Value *Machine::source(Operand Which, Type *T) {
  static constexpr Field Fields[] = {Field::Ra, Field::Rb, Field::Rc};
  if (I.has(Fields[unsigned(Which)]))
    return get(Fields[unsigned(Which)], T);
  if (!T)
    T = I32;
  if (Which == Operand::B && I.has(Field::Imm)) {
    uint32_t Bits = I[Field::Imm];
    if (T->isDoubleTy())
      return B.CreateBitCast(B.getInt64(uint64_t(Bits) << 32), T);
    return isWide(T) ? B.getInt64(int32_t(Bits))
                     : B.CreateBitCast(number(Bits), T);
  }
  unsigned Bank = I[Field::Bank], Offset = uint16_t(I[Field::Offset]);
  if (!isWide(T))
    return Banks.load(Bank, Offset, T);
  // A word that is not the first of a pair is the high one, over zeros.
  Value *Words[] = {Offset % 8 ? number(0) : Banks.load(Bank, Offset, I32),
                    Banks.load(Bank, Offset | 4, I32)};
  return B.CreateBitCast(B.createVector(Words), T);
}

bool Machine::isNegated(Operand Which) const {
  static constexpr Field Fields[] = {Field::NegA, Field::NegB, Field::NegC};
  return I[Fields[unsigned(Which)]];
}

Value *Machine::intSource(Operand Which) {
  Value *V = source(Which, I32);
  bool Inverts =
      Which != Operand::C && I[Which == Operand::A ? Field::InvA : Field::InvB];
  return Inverts ? B.CreateNot(V) : V;
}

Value *Machine::modifyFloat(Operand Which, Value *V) {
  if (Which != Operand::C &&
      I[Which == Operand::A ? Field::AbsA : Field::AbsB]) {
    auto *Constant = dyn_cast<ConstantFP>(V);
    V = Constant ? ConstantFP::get(V->getType(), abs(Constant->getValue()))
                 : B.createMath(Intrinsic::fabs, V);
  }
  return isNegated(Which) ? B.CreateFNeg(V) : V;
}

Value *Machine::predicate(Field F) {
  unsigned Number = I[F] % NegatedPredicate;
  Value *V =
      Number == PT ? B.getTrue() : read(FirstPredicate + Number, B.getInt1Ty());
  return I[F] & NegatedPredicate ? B.CreateNot(V) : V;
}

void Machine::setPredicate(Field F, Value *V) {
  if (writesPredicate(F))
    write(FirstPredicate + I[F], V);
}

Value *Machine::flag(Need Flag) {
  return read(FirstFlag + Log2_32(Flag), B.getInt1Ty());
}

void Machine::setFlag(Need Flag, Value *V) {
  if (Needs & Flag)
    write(FirstFlag + Log2_32(Flag), V);
}

void Machine::setResult(Value *V, unsigned Kept) {
  set(Field::Rd, V);
  if (!needs(AllFlags & ~Kept))
    return;
  // A NaN sets both flags.
  bool IsFloat = V->getType()->isFloatingPointTy();
  Value *Zero = Constant::getNullValue(V->getType());
  if (needs(ZeroFlag & ~Kept)) {
    Value *IsZero =
        B.CreateCmp(IsFloat ? CmpInst::FCMP_UEQ : CmpInst::ICMP_EQ, V, Zero);
    // A comparison's result is not part of a multi-word number, so its zero
    // flag does not chain.
    bool Chains = I[Field::X] && I.opcode() != Opcode::ISET;
    setFlag(ZeroFlag, Chains ? B.CreateAnd(IsZero, flag(ZeroFlag)) : IsZero);
  }
  if (needs(SignFlag & ~Kept))
    setFlag(
        SignFlag,
        B.CreateCmp(IsFloat ? CmpInst::FCMP_ULT : CmpInst::ICMP_SLT, V, Zero));
  for (Need Flag : {CarryFlag, OverflowFlag, SecondCarryFlag})
    if (!(Kept & Flag))
      setFlag(Flag, B.getFalse());
}
