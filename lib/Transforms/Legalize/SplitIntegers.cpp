//===- SplitIntegers.cpp - Splits odd integers ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes integers of illegal widths in 32-bit words. The parts of an
/// integer, as Splitter.h calls them, are its words, the lowest first, with
/// zeros above its last bit. So the `i33` that LLVM's loop passes produce needs
/// no 64-bit integers.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/SplitIntegers.h"
#include "BitString.h"
#include "Splitter.h"
#include "Steps.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

/// Limits the words of a multiplication, whose size grows with their square.
static constexpr unsigned MaxProductWords = 8;

static unsigned getBits(const Value *V) {
  return V->getType()->getPrimitiveSizeInBits();
}

static unsigned countWords(const Type *T) {
  return divideCeil(T->getPrimitiveSizeInBits().getFixedValue(), WordBits);
}

namespace {

class IntegerSplitter final : public Splitter {
public:
  IntegerSplitter(Module &M, bool HasInt64)
      : Splitter(M), Widths(M), HasInt64(HasInt64) {}

private:
  bool isSplit(Type *T) override {
    return T->isIntegerTy() && (!Widths.isLegal(T->getIntegerBitWidth()) ||
                                (!HasInt64 && T->isIntegerTy(64)));
  }
  bool getPartTypes(Type *T, SmallVectorImpl<Type *> &Types) override;
  Parts takeApart(Value *V) override;
  bool rewrite(Instruction &I) override;

  BitString getBitString(Value *V);
  BitString join(ArrayRef<Value *> Words);
  Parts getExtended(Value *V, bool IsSigned, unsigned Count);
  Value *getNative(Value *V, bool IsSigned);
  void setBits(Instruction &I, BitString Bits, unsigned Offset = 0);

  void add(Parts &Sum, ArrayRef<Value *> Words, Value *Carry = nullptr);
  Parts multiply(ArrayRef<Value *> X, ArrayRef<Value *> Y);
  Value *compare(CmpInst::Predicate Predicate, Value *X, Value *Y);
  void rewriteShift(Instruction &I, unsigned Count);
  void rewriteVariableShift(Instruction &I);
  bool rewriteBinary(BinaryOperator &I);
  bool rewriteMinMax(MinMaxIntrinsic &I);
  bool rewriteNatively(Instruction &I);
  bool rewriteSwitch(SwitchInst &Switch);
  bool rewriteWithoutInt64(Instruction &I);

  IntegerWidths Widths;
  bool HasInt64;
};

} // namespace

bool IntegerSplitter::getPartTypes(Type *T, SmallVectorImpl<Type *> &Types) {
  Types.assign(countWords(T), B.getInt32Ty());
  return Types.size() <= MaxParts;
}

Splitter::Parts IntegerSplitter::takeApart(Value *V) {
  if (isa<UndefValue>(V))
    V = Constant::getNullValue(V->getType());
  BitString Bits(B, V);
  Parts Words;
  for (unsigned I = 0; I != countWords(V->getType()); ++I)
    Words.push_back(Bits.getWord(I * WordBits));
  return Words;
}

BitString IntegerSplitter::join(ArrayRef<Value *> Words) {
  BitString Bits(B);
  for (Value *Word : Words)
    Bits.appendWord(Word);
  return Bits;
}

BitString IntegerSplitter::getBitString(Value *V) {
  if (!isSplit(V->getType()))
    return {B, V};
  BitString Bits(B);
  for (auto [Index, Word] : enumerate(getParts(V)))
    Bits.appendWord(
        Word, std::min<unsigned>(WordBits, getBits(V) - Index * WordBits));
  return Bits;
}

/// \p V, extended to at least \p Count whole words.
Splitter::Parts IntegerSplitter::getExtended(Value *V, bool IsSigned,
                                             unsigned Count) {
  Parts Words = getParts(V);
  if (unsigned Spare = -getBits(V) % WordBits; IsSigned && Spare)
    Words.back() = B.CreateAShr(B.CreateShl(Words.back(), Spare), Spare);
  if (Words.size() < Count)
    Words.resize(Count, IsSigned ? B.CreateAShr(Words.back(), WordBits - 1)
                                 : B.getInt32(0));
  return Words;
}

/// \p V as an `i32` or `i64`; null if it is wider.
Value *IntegerSplitter::getNative(Value *V, bool IsSigned) {
  if (!isSplit(V->getType()))
    return V;
  unsigned Count = countWords(V->getType());
  if (Count > 2)
    return nullptr;
  return join(getExtended(V, IsSigned, Count))
      .get(0, B.getIntNTy(Count * WordBits));
}

void IntegerSplitter::setBits(Instruction &I, BitString Bits, unsigned Offset) {
  if (!isSplit(I.getType())) {
    setResult(I, Bits.get(Offset, I.getType()));
    return;
  }
  Parts Words;
  for (unsigned Done = 0; Done < getBits(&I); Done += WordBits)
    Words.push_back(
        Bits.getWord(Offset + Done, std::min(WordBits, getBits(&I) - Done)));
  setParts(I, std::move(Words));
}

/// Adds \p Words to the highest words of \p Sum.
void IntegerSplitter::add(Parts &Sum, ArrayRef<Value *> Words, Value *Carry) {
  for (auto [Word, Term] :
       zip_equal(MutableArrayRef(Sum).take_back(Words.size()), Words)) {
    Value *Partial = B.CreateAdd(Word, Term);
    Value *Overflows = Partial == Term || Partial == Word
                           ? B.getFalse()
                           : B.CreateICmpULT(Partial, Term);
    Word = Partial;
    if (Carry) {
      Word = B.CreateAdd(Partial, B.CreateZExt(Carry, B.getInt32Ty()));
      Overflows = B.CreateOr(Overflows, B.CreateICmpULT(Word, Partial));
    }
    Carry = Overflows;
  }
}

Splitter::Parts IntegerSplitter::multiply(ArrayRef<Value *> X,
                                          ArrayRef<Value *> Y) {
  Parts Sum(X.size(), B.getInt32(0));
  for (auto [Index, Factor] : enumerate(Y)) {
    Parts Low, High;
    for (Value *Word : X.drop_back(Index)) {
      Low.push_back(B.CreateMul(Word, Factor));
      High.push_back(B.createUMulHigh(Word, Factor));
    }
    add(Sum, Low);
    add(Sum, ArrayRef(High).drop_back());
  }
  return Sum;
}

/// The highest word that differs decides.
Value *IntegerSplitter::compare(CmpInst::Predicate Predicate, Value *X,
                                Value *Y) {
  bool IsSigned = ICmpInst::isSigned(Predicate);
  Parts Left = getExtended(X, IsSigned, 0);
  Parts Right = getExtended(Y, IsSigned, 0);
  Value *Result = nullptr;
  for (auto [Index, L, R] : enumerate(Left, Right)) {
    Value *ByWord = B.CreateICmp(
        Index + 1 == Left.size() ? Predicate
                                 : ICmpInst::getUnsignedPredicate(Predicate),
        L, R);
    Result =
        Result ? B.CreateSelect(B.CreateICmpEQ(L, R), Result, ByWord) : ByWord;
  }
  return Result;
}

void IntegerSplitter::rewriteShift(Instruction &I, unsigned Count) {
  Value *X = I.getOperand(0);
  if (I.getOpcode() == Instruction::LShr) {
    setBits(I, getBitString(X), Count);
  } else if (I.getOpcode() == Instruction::AShr) {
    unsigned Words = divideCeil(getBits(X) + Count, WordBits);
    setBits(I, join(getExtended(X, /*IsSigned=*/true, Words)), Count);
  } else {
    BitString Bits(B);
    Bits.appendZeros(Count);
    for (Value *Word : getParts(X))
      Bits.appendWord(Word);
    setBits(I, std::move(Bits));
  }
}

/// Moves whole words for each high bit of the count, and then bits.
void IntegerSplitter::rewriteVariableShift(Instruction &I) {
  const bool IsLeft = I.getOpcode() == Instruction::Shl;
  const bool IsSigned = I.getOpcode() == Instruction::AShr;
  Parts Words = getExtended(I.getOperand(0), IsSigned, 0);
  Value *Count = getParts(I.getOperand(1)).front();
  Value *Fill =
      IsSigned ? B.CreateAShr(Words.back(), WordBits - 1) : B.getInt32(0);
  // Bits now move towards the first word.
  if (IsLeft)
    std::reverse(Words.begin(), Words.end());
  const auto Get = [&](size_t Index) {
    return Index < Words.size() ? Words[Index] : Fill;
  };
  for (unsigned Step = 1; Step < Words.size(); Step *= 2) {
    Value *Moves =
        B.CreateIsNotNull(B.CreateAnd(Count, uint64_t(Step) * WordBits));
    for (const size_t Index : seq(Words.size()))
      Words[Index] = B.CreateSelect(Moves, Get(Index + Step), Words[Index]);
  }
  const auto Forth = IsLeft ? Instruction::Shl : Instruction::LShr;
  const auto Back = IsLeft ? Instruction::LShr : Instruction::Shl;
  Count = B.CreateAnd(Count, WordBits - 1);
  Value *Rest = B.CreateXor(Count, WordBits - 1);
  for (const size_t Index : seq(Words.size())) {
    Words[Index] = B.CreateBinOp(Forth, Words[Index], Count);
    if (Index + 1 == Words.size() && !IsSigned)
      break;
    // Shift in two steps, since a count of 0 would otherwise shift by the whole
    // width, which is poison.
    Value *Entering = B.CreateBinOp(Back, Get(Index + 1), B.getInt32(1));
    Words[Index] =
        B.CreateOr(Words[Index], B.CreateBinOp(Back, Entering, Rest));
  }
  if (IsLeft)
    std::reverse(Words.begin(), Words.end());
  setBits(I, join(Words));
}

bool IntegerSplitter::rewriteBinary(BinaryOperator &I) {
  if (auto *Count = dyn_cast<ConstantInt>(I.getOperand(1));
      Count && I.isShift()) {
    rewriteShift(I, Count->getLimitedValue(getBits(&I)));
    return true;
  }
  if (const unsigned Words = countWords(I.getType());
      I.isShift() && Words > (HasInt64 ? 2U : 1U) && Words <= MaxProductWords) {
    rewriteVariableShift(I);
    return true;
  }
  if (I.isShift() || I.isIntDivRem())
    return rewriteNatively(I);

  Parts X = getParts(I.getOperand(0));
  Parts Y = getParts(I.getOperand(1));
  if (I.isBitwiseLogicOp() || X.size() == 1) {
    for (auto [L, R] : zip_equal(X, Y))
      L = B.CreateBinOp(I.getOpcode(), L, R);
  } else if (I.getOpcode() == Instruction::Add) {
    add(X, Y);
  } else if (I.getOpcode() == Instruction::Sub) {
    for (Value *&Word : Y)
      Word = B.CreateNot(Word);
    add(X, Y, B.getTrue());
  } else if (X.size() <= MaxProductWords) {
    X = multiply(X, Y);
  } else {
    return false;
  }
  if (I.isBitwiseLogicOp())
    setParts(I, std::move(X));
  else
    setBits(I, join(X));
  return true;
}

bool IntegerSplitter::rewriteMinMax(MinMaxIntrinsic &I) {
  if (countWords(I.getType()) == 1)
    return rewriteNatively(I);
  Value *IsFirst = compare(I.getPredicate(), I.getLHS(), I.getRHS());
  Parts Result = getParts(I.getLHS());
  for (auto [L, R] : zip_equal(Result, getParts(I.getRHS())))
    L = B.CreateSelect(IsFirst, L, R);
  setParts(I, std::move(Result));
  return true;
}

static bool isSignedOperand(const Instruction &I, unsigned Number) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return !is_contained({Intrinsic::umin, Intrinsic::umax},
                         Call->getIntrinsicID());
  return isa<SIToFPInst>(I) ||
         is_contained({Instruction::SDiv, Instruction::SRem}, I.getOpcode()) ||
         (I.getOpcode() == Instruction::AShr && Number == 0);
}

/// Performs the operation on `i32` or `i64` instead.
bool IntegerSplitter::rewriteNatively(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  SmallVector<Value *, 3> Operands;
  for (const Use &U : Call ? Call->args() : I.operands())
    Operands.push_back(getNative(U, isSignedOperand(I, U.getOperandNo())));
  Type *T = I.getType();
  if (is_contained(Operands, nullptr) || (isSplit(T) && countWords(T) > 2))
    return false;
  if (isSplit(T))
    T = B.getIntNTy(countWords(T) * WordBits);

  Value *Result = nullptr;
  if (Call) {
    Result = B.CreateIntrinsic(T, Call->getIntrinsicID(), Operands);
  } else {
    Instruction *Copy = I.clone();
    Copy->mutateType(T);
    Copy->dropPoisonGeneratingFlags();
    for (auto [Number, V] : enumerate(Operands))
      Copy->setOperand(Number, V);
    Result = B.Insert(Copy);
  }
  if (T == I.getType())
    setResult(I, Result);
  else
    setBits(I, {B, Result});
  return true;
}

bool IntegerSplitter::rewriteSwitch(SwitchInst &Switch) {
  Value *Wide = getNative(Switch.getCondition(), /*IsSigned=*/false);
  if (!Wide)
    return false;
  Switch.setCondition(Wide);
  for (auto &Case : Switch.cases())
    Case.setValue(
        B.getInt(Case.getCaseValue()->getValue().zext(getBits(Wide))));
  return true;
}

/// Handles the instructions that cannot be split into words. An index needs
/// only its low word.
bool IntegerSplitter::rewriteWithoutInt64(Instruction &I) {
  const bool TakesIndex =
      isa<GetElementPtrInst, ExtractElementInst, InsertElementInst>(I);
  if (Use &Last = I.getOperandUse(I.getNumOperands() - 1);
      TakesIndex && isSplit(Last->getType()) && !isa<Constant>(Last))
    Last = getParts(Last).front();
  return keep(I, [&](Value *V) { return getNative(V, /*IsSigned=*/false); });
}

bool IntegerSplitter::rewrite(Instruction &I) {
  if (!HasInt64 && !isa<MinMaxIntrinsic>(I) &&
      !isa<BinaryOperator, ICmpInst, SelectInst, SwitchInst, TruncInst,
           ZExtInst, SExtInst, BitCastInst>(I))
    return rewriteWithoutInt64(I);
  switch (I.getOpcode()) {
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::BitCast:
    setBits(I, getBitString(I.getOperand(0)));
    return true;
  case Instruction::SExt:
    setBits(I, join(getExtended(I.getOperand(0), /*IsSigned=*/true,
                                countWords(I.getType()))));
    return true;
  case Instruction::ICmp:
    setResult(I, compare(cast<ICmpInst>(I).getPredicate(), I.getOperand(0),
                         I.getOperand(1)));
    return true;
  case Instruction::Select:
    rewriteSelect(cast<SelectInst>(I));
    return true;
  case Instruction::Switch:
    return rewriteSwitch(cast<SwitchInst>(I));
  case Instruction::UIToFP:
  case Instruction::SIToFP:
  case Instruction::FPToUI:
  case Instruction::FPToSI:
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    return rewriteNatively(I);
  default:
    break;
  }
  if (auto *Binary = dyn_cast<BinaryOperator>(&I))
    return rewriteBinary(*Binary);
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I))
    return rewriteMinMax(*MinMax);
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getIntrinsicID() == Intrinsic::abs && rewriteNatively(I);
}

Expected<bool> legalize::splitIntegers(Module &M, bool HasInt64) {
  return IntegerSplitter(M, HasInt64).run();
}

PreservedAnalyses SplitIntegersPass::run(Module &M, ModuleAnalysisManager &) {
  return runStep([](Module &Whole) { return splitIntegers(Whole); }, M);
}
