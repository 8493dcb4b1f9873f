//===- LowerMemory.cpp - Lowers loads and stores --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the accesses to constant, global, shared and local memory. The host
/// has each as an array of words, so a smaller access extracts or inserts part
/// of a word.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// The hardware's limits on a workgroup's and on a thread's memory.
constexpr unsigned MaxSharedBytes = 96 << 10, MaxLocalBytes = 512 << 10;

/// The bit of its word at which the part at byte \p Address starts.
static Value *getFirstBit(ShaderBuilder &B, Value *Address, AccessSize Size) {
  return B.CreateShl(B.CreateAnd(Address, 4 - getNumBytes(Size)), 3);
}

static Value *extractPart(ShaderBuilder &B, Value *Word, Value *Address,
                          AccessSize Size) {
  unsigned Bits = getNumBytes(Size) * 8;
  Value *First = getFirstBit(B, Address, Size);
  if (auto *Known = dyn_cast<ConstantInt>(First))
    return extractBits(B, Word, Known->getZExtValue(), Bits, isSigned(Size));
  if (isSigned(Size))
    return B.createSBitExtract(Word, First, B.getIndex(Bits));
  return B.createUBitExtract(Word, First, B.getIndex(Bits));
}

/// Takes the bank from the top half of the index register, or of its sum with
/// the offset. Gives the bank, and leaves the byte in \p Offset.
static Value *splitBankAddress(Machine &M, Value *Index, Value *&Offset) {
  ShaderBuilder &B = M.B;
  auto Mode = M.I.get<BankIndexing>(Field::Mode);
  Value *Whole = Mode == BankIndexing::Linear ? Offset : Index;
  Value *High, *Low;
  // Compilers usually pack the bank and the offset just before, so look through
  // that.
  if (auto *Join = dyn_cast<BitInsertOp>(Whole);
      Join && match(Join->getOffset(), m_SpecificInt(16)) &&
      match(Join->getCount(), m_SpecificInt(16))) {
    High = extractBits(B, Join->getField(), 0, 16);
    Low = Join->getX();
  } else {
    High = extractBits(B, Whole, 16, 16);
    Low = Whole;
  }
  Offset = extractBits(B, Low, 0, 16);
  if (Mode != BankIndexing::Linear)
    Offset = B.CreateAdd(Offset, M.number(M.I[Field::Offset]));
  return extractBits(B, B.CreateAdd(High, M.number(M.I[Field::Bank])), 0, 16);
}

void maxwell::lowerConstantLoad(Machine &M) {
  ShaderBuilder &B = M.B;
  Value *Index = M.get(Field::Ra, M.I32);
  Value *Offset = M.I[Field::Ra] == RZ
                      ? M.number(uint16_t(M.I[Field::Offset]))
                      : B.CreateAdd(Index, M.number(M.I[Field::Offset]));
  Value *Bank = M.number(M.I[Field::Bank]);
  uint32_t Choices = 0;
  if (auto Mode = M.I.get<BankIndexing>(Field::Mode);
      Mode != BankIndexing::None) {
    constexpr uint32_t LimitedBanks = (1 << 14) - 1;
    Bank = splitBankAddress(M, Index, Offset);
    Choices = M.Host.ask(Topic::BoundBanks).value_or(~0u) &
              (Mode == BankIndexing::Limited ? LimitedBanks : ~0u);
  }

  auto Size = M.I.get<AccessSize>(Field::Size);
  for (unsigned Word = 0; Word != getNumWords(Size); ++Word) {
    Value *V = M.Banks.loadChosen(Bank, Choices,
                                  B.CreateAdd(Offset, M.number(4 * Word)));
    M.set(Field::Rd,
          getNumBytes(Size) < 4 ? extractPart(B, V, Offset, Size) : V, Word);
  }
}

namespace {

/// The memory that the current instruction addresses.
class Access {
public:
  /// \p Bytes is the size of the access.
  Access(Machine &M, unsigned Bytes);

  /// These give and take a vector for several words.
  Value *load(unsigned Words);
  void store(ArrayRef<Value *> Words);
  Value *atomic(AtomicKind Kind, Value *V, Value *Expected = nullptr);

  bool isPrivate() const { return Space == Local; }
  /// The low word of the address.
  Value *Address = nullptr;

private:
  void findBuffer(unsigned Bytes);
  GlobalVariable *getArray();
  Value *getPointer(unsigned Word);
  unsigned getLocalRegister(unsigned Word);

  Machine &M;
  enum { Global, Shared, Local } Space = Global;
  /// For global memory, the address is byte `Start` of `Buffer`.
  Value *Buffer = nullptr;
  unsigned Start = 0;
};

} // namespace

Access::Access(Machine &M, unsigned Bytes) : M(M) {
  Opcode Op = M.I.opcode();
  if (Op == Opcode::LDS || Op == Opcode::STS || Op == Opcode::ATOMS)
    Space = Shared;
  else if (Op == Opcode::LDL || Op == Opcode::STL)
    Space = Local;
  // All of a storage buffer is mapped.
  if (M.I.has(Field::Sparse))
    setFault(M, M.B.getFalse());
  if (M.I.has(Field::Pa) && M.I[Field::Pa] != PT)
    M.refuseInstruction("has a generic address, which is not supported");

  if (Space == Global) {
    findBuffer(Bytes);
    return;
  }
  // Without a register, the offset has no sign.
  uint32_t Offset = M.I[Field::Offset];
  constexpr uint32_t OffsetMask = (1 << 24) - 1;
  Address = M.I[Field::Ra] == RZ
                ? M.number(Offset & OffsetMask)
                : M.B.CreateAdd(M.get(Field::Ra, M.I32), M.number(Offset));
}

void Access::findBuffer(unsigned Bytes) {
  Address = M.get(Field::Ra, M.I32);
  Value *High = M.I[Field::Wide] ? M.get(Field::Ra, M.I32, 1) : nullptr;
  int32_t Offset = M.I[Field::Offset];
  if (Offset == 0 || (Bytes >= 4 && Offset > 0 && Offset % Bytes == 0)) {
    Start = Offset;
  } else {
    Value *Old =
        std::exchange(Address, M.B.CreateAdd(Address, M.number(Offset)));
    if (High) {
      Value *Carry = M.B.CreateZExt(M.B.CreateICmpULT(Address, Old), M.I32);
      High = M.B.CreateAdd(M.B.CreateAdd(High, Carry), M.number(-(Offset < 0)));
    }
  }
  Buffer = M.B.createMaxwellBuffer(Address, High, M.I.Address);
}

GlobalVariable *Access::getArray() {
  bool IsShared = Space == Shared;
  GlobalVariable *&Array = IsShared ? M.Shared : M.Local;
  if (Array)
    return Array;
  if (IsShared)
    M.requireStage(Stage::Compute);
  uint32_t Bytes =
      IsShared ? M.Host.ask(Topic::SharedMemory).value_or(M.P->SharedBytes)
               : M.Host.ask(Topic::LocalMemory).value_or(M.P->LocalBytes);
  StringRef Name = IsShared ? "shared" : "local";
  unsigned Limit = IsShared ? MaxSharedBytes : MaxLocalBytes;
  if (Bytes == 0)
    M.refuse("the size of {0} memory is not known; give it with --{0}-memory",
             Name);
  if (Bytes > Limit)
    M.refuse(pastLimit("{0} memory has more than {1} bytes"), Name, Limit);
  Type *T = ArrayType::get(M.I32, divideCeil(std::clamp(Bytes, 1u, Limit), 4));
  return Array = M.B.createGlobal(T, IsShared ? WorkgroupSpace : PrivateSpace,
                                  Name + "_memory");
}

Value *Access::getPointer(unsigned Word) {
  GlobalVariable *Array = getArray();
  return getWordPointer(M.B, Array, M.B.CreateAdd(Address, M.number(4 * Word)));
}

/// Spills have constant addresses, so they can stay in registers. Gives 0 for
/// other memory.
unsigned Access::getLocalRegister(unsigned Word) {
  if (Space != Local || M.IndexesLocalMemory)
    return 0;
  return FirstLocalWord + cast<ConstantInt>(Address)->getZExtValue() / 4 + Word;
}

Value *Access::load(unsigned Words) {
  ShaderBuilder &B = M.B;
  auto Cache = M.I.get<LoadCache>(Field::Cache);
  bool SeesOthers = Cache == LoadCache::Global || Cache == LoadCache::Volatile;
  if (Space == Global && !SeesOthers)
    return B.createBufferLoad(withWidth(M.I32, Words), Buffer, M.number(0), 0,
                              Start);
  SmallVector<Value *, 4> Values;
  for (unsigned Word = 0; Word != Words; ++Word) {
    if (Space == Global)
      Values.push_back(B.createBufferAtomic(Buffer, M.number(0), 0,
                                            Start + 4 * Word, AtomicKind::Load,
                                            M.number(0)));
    else if (unsigned Register = getLocalRegister(Word))
      Values.push_back(M.read(Register, M.I32));
    else
      Values.push_back(B.CreateLoad(M.I32, getPointer(Word)));
  }
  return B.createVector(Values);
}

void Access::store(ArrayRef<Value *> Words) {
  ShaderBuilder &B = M.B;
  if (Space == Global) {
    B.createBufferStore(Buffer, M.number(0), 0, Start, B.createVector(Words));
    return;
  }
  for (auto [Word, V] : enumerate(Words)) {
    if (unsigned Register = getLocalRegister(Word))
      M.write(Register, V);
    else
      B.CreateStore(V, getPointer(Word));
  }
}

Value *Access::atomic(AtomicKind Kind, Value *V, Value *Expected) {
  if (Space == Global)
    return M.B.createBufferAtomic(Buffer, M.number(0), 0, Start, Kind, V,
                                  Expected);
  return M.B.createSharedAtomic(getPointer(0), Kind, V, Expected);
}

void maxwell::lowerLoad(Machine &M) {
  auto Size = M.I.get<AccessSize>(Field::Size);
  Access Memory(M, getNumBytes(Size));
  Value *V = Memory.load(getNumWords(Size));
  if (getNumBytes(Size) < 4)
    V = extractPart(M.B, V, Memory.Address, Size);
  for (unsigned Word = 0; Word != getNumWords(Size); ++Word)
    M.set(Field::Rd, M.B.createComponent(V, Word), Word);
}

static void storePart(Machine &M, Access &Memory, AccessSize Size) {
  ShaderBuilder &B = M.B;
  Value *V = M.get(Field::Data, M.I32);
  Value *First = getFirstBit(B, Memory.Address, Size);
  unsigned Bits = getNumBytes(Size) * 8;
  if (Memory.isPrivate())
    return Memory.store(
        B.createBitInsert(Memory.load(1), V, First, M.number(Bits)));
  // Another thread may be storing the rest of the word.
  Value *Mask = M.number(maskTrailingOnes<uint32_t>(Bits));
  Memory.atomic(AtomicKind::And, B.CreateNot(B.CreateShl(Mask, First)));
  Memory.atomic(AtomicKind::Or, B.CreateShl(B.CreateAnd(V, Mask), First));
}

void maxwell::lowerStore(Machine &M) {
  auto Size = M.I.get<AccessSize>(Field::Size);
  Access Memory(M, getNumBytes(Size));
  if (getNumBytes(Size) < 4)
    return storePart(M, Memory, Size);
  SmallVector<Value *, 4> Words;
  for (unsigned Word = 0; Word != getNumWords(Size); ++Word)
    Words.push_back(M.get(Field::Data, M.I32, Word));
  Memory.store(Words);
}

void maxwell::lowerMemoryAtomic(Machine &M) {
  bool IsShared = M.I.opcode() == Opcode::ATOMS;
  AtomicType Type = getAtomicType(M.I);
  bool IsWide = isWideAtomic(M.I, Type);
  if (IsShared && IsWide)
    return M.refuseInstruction("needs 64-bit words in shared memory");
  Access Memory(M, IsWide ? 8 : 4);
  lowerAtomic(M, Type, [&](AtomicKind Kind, Value *V, Value *Expected) {
    return Memory.atomic(Kind, V, Expected);
  });
}
