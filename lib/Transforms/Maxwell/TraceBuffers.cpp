//===- TraceBuffers.cpp - Traces addresses to storage buffers -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns Maxwell's global memory accesses into accesses to storage buffers.
///
/// An address is a *base*, read from a constant bank, plus an offset. The pass
/// recomputes each address without its base. Where it cannot, the access
/// subtracts the base at run time. An access whose base is unknown searches for
/// the buffer that contains its address.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Maxwell/TraceBuffers.h"
#include "AddressSources.h"
#include "shaderopt/IR/Bounds.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// Every buffer's address is a multiple of this.
constexpr uint32_t BaseAlignment = 4;
/// The drivers' tables of addresses have at most this many entries.
constexpr unsigned MaxTableEntries = 16;
/// The most buffers that an address is looked for in, and the most comparisons
/// that all such searches make.
constexpr unsigned MaxSearched = 64, MaxComparisons = 1 << 16;

namespace {

/// A buffer and a byte in it.
struct Pointer {
  Value *Handle = nullptr, *Offset = nullptr;
};

/// Takes the bases out of the addresses of one function.
class Splitter {
public:
  using HandleMaker = function_ref<Value *(Place)>;

  Splitter(ShaderBuilder &B, const AddressHalf &Low, HandleMaker GetHandle)
      : B(B), Low(Low), GetHandle(GetHandle), Parts(Low.Terms.size()) {}

  void run(const BitVector &Wanted);
  Pointer operator[](Value *V) const { return Parts[Low.T.indexOf(V)]; }

private:
  Pointer splitRead(const BankRead &Read);
  Pointer getArm(Value *V, Pointer Other) const;
  Pointer split(const Origin &N, uint32_t Base);
  void completePhi(const Origin &N, Pointer Phis);

  ShaderBuilder &B;
  const AddressHalf &Low;
  HandleMaker GetHandle;
  SmallVector<Pointer, 16> Parts;
};

class BufferTracer {
public:
  BufferTracer(Module &M, Interface &IF, const Host &Outside)
      : B(M), IF(IF), Outside(Outside) {}

  Error run(ArrayRef<ShaderOp *> Ops);

  Leftovers Dead;

private:
  /// The addresses of a function.
  struct Survey {
    SmallVector<MaxwellBufferOp *, 16> Ops;
    std::optional<AddressSources> Sources;
    /// The nodes that can be built again without their bases.
    BitVector Splits;
  };

  Error survey(Survey &S);
  Error findCandidates();
  Value *getHandle(Place Base, Function &F);
  Value *loadWord(Place Where);
  Value *rebuild(Instruction &Access, Value *Handle, BufferAddress At);
  void access(MaxwellBufferOp &Op, Pointer To);
  void accessDevice(MaxwellBufferOp &Op);
  Error search(MaxwellBufferOp &Op);
  Error rewrite(Survey &S);

  ShaderBuilder B;
  Interface &IF;
  const Host &Outside;
  SmallSetVector<Place, 8> Bases;
  SmallDenseSet<Place, 8> Written;
  SmallDenseMap<Place, unsigned, 8> Resources;
  SmallDenseMap<std::pair<Place, Function *>, Value *, 8> Handles;
  /// Whether some access chooses its buffer. The handles then need one type.
  bool Chooses = false;
  /// Whether some address has no known base, and whether such addresses are
  /// device addresses.
  bool Strays = false, UsesDevice = false;
  size_t NumComparisons = 0;
  SmallVector<std::pair<Instruction *, Value *>, 16> Replaced;
};

} // namespace

/// The places that \p Read may read. One with an index chooses among the
/// entries of a table.
static SmallVector<Place, 1> getEntries(const BankRead &Read) {
  SmallVector<Place, 1> Entries = {Read.Start};
  if (!Read.Index || Read.Stride % 8)
    return Entries;
  uint64_t Last = computeConstantRange(Read.Index, /*ForSigned=*/false)
                      .getUnsignedMax()
                      .getLimitedValue(MaxTableEntries - 1);
  for (uint64_t Entry = 1;
       Entry <= Last &&
       getOffset(Read.Start) + Entry * Read.Stride < MaxBankSize;
       ++Entry)
    Entries.push_back(Read.Start + Entry * Read.Stride);
  return Entries;
}

/// The nodes whose base can be taken out of the code that computes them.
static BitVector findSplits(const AddressHalf &Low) {
  BitVector Splits(Low.Terms.size());
  SmallVector<unsigned, 8> Spoilt;
  for (auto [Number, N, Term] : enumerate(Low.T.Nodes, Low.Terms)) {
    if (Term.Base == NoBase)
      continue;
    Splits.set(Number);
    if (Term.Flags & AddressHalf::Doubtful || N.Is == Origin::Shuffle ||
        N.Is == Origin::Reload ||
        (Term.Read && Term.Read->Index && Term.Read->Stride % 8) ||
        getChangedBits(*cast<Instruction>(N.V)).value_or(0) >= BaseAlignment)
      Spoilt.push_back(Number);
  }
  while (!Spoilt.empty())
    if (unsigned Number = Spoilt.pop_back_val(); Splits[Number]) {
      Splits.reset(Number);
      append_range(Spoilt, Low.Terms[Number].Users);
    }
  return Splits;
}

Pointer Splitter::splitRead(const BankRead &Read) {
  Value *Handle = nullptr;
  for (auto [Number, Entry] : enumerate(getEntries(Read))) {
    Value *Own = GetHandle(Entry);
    Handle =
        Number ? B.CreateSelect(B.CreateICmpEQ(Read.Index, B.getIndex(Number)),
                                Own, Handle)
               : Own;
  }
  return {Handle, B.getIndex(0)};
}

/// An incoming value that is dead or has no base never reaches an access, so \p
/// Other can stand in for it.
Pointer Splitter::getArm(Value *V, Pointer Other) const {
  return V && (*this)[V].Offset ? (*this)[V] : Other;
}

Pointer Splitter::split(const Origin &N, uint32_t Base) {
  auto *I = cast<Instruction>(N.V);
  if (auto *Phi = dyn_cast<PHINode>(I)) {
    unsigned Count = Phi->getNumIncomingValues();
    Value *Offset = B.CreatePHI(B.getInt32Ty(), Count);
    return {Base == ManyBases
                ? B.CreatePHI(B.getType(HandleKind::RWBuffer), Count)
                : GetHandle(Base),
            Offset};
  }
  Pointer First = getArm(N.Inputs.front(), getArm(N.Inputs.back(), {}));
  // Only unreachable code has a cycle without a phi.
  if (!First.Offset || N.Is == Origin::Copy)
    return First;
  if (N.Is == Origin::Choice) {
    Pointer Second = getArm(N.Inputs.back(), First);
    return {B.CreateSelect(I->getOperand(0), First.Handle, Second.Handle),
            B.CreateSelect(I->getOperand(0), First.Offset, Second.Offset)};
  }
  Value *Other = I->getOperand(Low[I->getOperand(0)].Base != NoBase);
  return {First.Handle, B.CreateBinOp(cast<BinaryOperator>(I)->getOpcode(),
                                      First.Offset, Other)};
}

void Splitter::completePhi(const Origin &N, Pointer Phis) {
  auto *Handles = dyn_cast<PHINode>(Phis.Handle);
  Pointer None = {PoisonValue::get(Phis.Handle->getType()), B.getIndex(0)};
  for (auto [V, From] : zip(N.Inputs, cast<PHINode>(N.V)->blocks())) {
    auto [Handle, Offset] = getArm(V, None);
    cast<PHINode>(Phis.Offset)->addIncoming(Offset, From);
    if (Handles)
      Handles->addIncoming(Handle, From);
  }
}

void Splitter::run(const BitVector &Wanted) {
  for (unsigned Number : Wanted.set_bits()) {
    const Origin &N = Low.T.Nodes[Number];
    const AddressHalf::Term &Term = Low.Terms[Number];
    B.SetInsertPoint(cast<Instruction>(N.V));
    Parts[Number] = Term.Read ? splitRead(*Term.Read) : split(N, Term.Base);
  }
  for (unsigned Number : Wanted.set_bits())
    if (isa<PHINode>(Low.T.Nodes[Number].V))
      completePhi(Low.T.Nodes[Number], Parts[Number]);
}

Error BufferTracer::survey(Survey &S) {
  OriginAnalysis Origins(*S.Ops.front()->getFunction());
  const AddressHalf &Low = S.Sources.emplace(IF, S.Ops, Origins).Low;
  S.Splits = findSplits(Low);
  for (const AddressHalf::Term &Term : Low.Terms) {
    if (Term.Read && Term.Base != NoBase)
      Bases.insert_range(getEntries(*Term.Read));
    Chooses |= Term.Base == ManyBases;
  }
  for (MaxwellBufferOp *Op : S.Ops) {
    uint32_t Base = S.Sources->getBase(*Op);
    Strays |= Base == NoBase ||
              (Base == ManyBases && !S.Splits[Low.T.indexOf(Op->getLow())]);
    for (User *U : Op->users()) {
      if (!isa<BufferLoadOp, BufferStoreOp, BufferAtomicOp>(U) ||
          !match(U->getOperand(BufferLoadOp::IndexArg), m_Zero()))
        return errorAtCode(
            Op->getOrigin(),
            unsupported("the address has a use that is not a load, a store or "
                        "an atomic at index 0"));
      if (Base < ManyBases && !isa<BufferLoadOp>(U))
        Written.insert(Base);
    }
  }
  return Error::success();
}

/// Asks the host where the addresses may point that have no base.
Error BufferTracer::findCandidates() {
  Chooses = true;
  UsesDevice = Outside.ask(Topic::DeviceAddresses).value_or(0);
  for (unsigned Number = 0; !UsesDevice && Number <= MaxSearched; ++Number) {
    Answer Where = Outside.ask(Topic::Buffer, Number);
    if (!Where)
      break;
    if (getBank(*Where) >= NumBanks || *Where % 8)
      return makeError(
          wrongUsage("the address of a buffer must lie in a bank, at a "
                     "multiple of 8"));
    Bases.insert(*Where);
  }
  return Error::success();
}

Value *BufferTracer::getHandle(Place Base, Function &F) {
  Value *&Handle = Handles[{Base, &F}];
  if (Handle)
    return Handle;
  auto [Known, IsNew] = Resources.try_emplace(Base, IF.Resources.size());
  if (IsNew) {
    Resource &R = IF.Resources.emplace_back();
    R.Descriptor = Descriptor::StorageBuffer;
    R.Slot = getSlotName("buf", Base);
    R.Writable = Chooses || Written.contains(Base);
  }
  IRBuilderBase::InsertPointGuard Restore(B);
  B.SetInsertPoint(F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Dead.add(Handle = B.createResourceHandle(IF, Known->second));
  return Handle;
}

Value *BufferTracer::loadWord(Place Where) {
  unsigned Index = declareBank(IF, getBank(Where), getOffset(Where) + 4);
  return B.createBufferLoad(B.getInt32Ty(), B.createResourceHandle(IF, Index),
                            B.getIndex(0), 0, getOffset(Where));
}

/// The three accesses have their first operands in common.
static unsigned getStart(Instruction &Access) {
  return static_cast<BufferLoadOp &>(Access).getOffset();
}

static unsigned getAlignment(Instruction &Access) {
  auto *Store = dyn_cast<BufferStoreOp>(&Access);
  Type *T = Store ? Store->getValue()->getType() : Access.getType();
  return std::max(T->getScalarSizeInBits() / 8, 4u);
}

Value *BufferTracer::rebuild(Instruction &Access, Value *Handle,
                             BufferAddress At) {
  SmallVector<Value *, 8> Operands = {Handle, At.Index, B.getIndex(At.Stride),
                                      B.getIndex(At.Offset)};
  append_range(Operands,
               drop_begin(cast<CallInst>(Access).args(), Operands.size()));
  return B.createOp(getOpCode(&Access), Access.getType(), Operands);
}

void BufferTracer::access(MaxwellBufferOp &Op, Pointer To) {
  for (User *U : Op.users()) {
    auto &Access = *cast<Instruction>(U);
    B.SetInsertPoint(&Access);
    BufferAddress At = B.createBufferAddress(To.Offset, getAlignment(Access));
    At.Offset += getStart(Access);
    Replaced.emplace_back(&Access,
                          rebuild(Access, To.Handle, wrapAddress(B, At)));
  }
  Dead.add(To.Offset);
}

void BufferTracer::accessDevice(MaxwellBufferOp &Op) {
  for (User *U : Op.users()) {
    auto &Access = *cast<Instruction>(U);
    B.SetInsertPoint(&Access);
    unsigned Alignment = getAlignment(Access);
    Value *Words =
        B.createVector({B.CreateAnd(Op.getLow(), -Alignment),
                        Op.getHigh() ? Op.getHigh() : B.getIndex(0)});
    Value *Handle =
        B.createBufferAt(B.CreateBitCast(Words, B.getInt64Ty()), Alignment);
    Replaced.emplace_back(
        &Access, rebuild(Access, Handle, {B.getIndex(0), 0, getStart(Access)}));
  }
}

/// Compares the address with the range that is bound for each buffer. A load
/// from none of them gives zeros, and a store is dropped.
Error BufferTracer::search(MaxwellBufferOp &Op) {
  if (Bases.empty())
    return errorAtCode(
        Op.getOrigin(),
        wrongUsage("the address cannot be traced, and no buffer is known; "
                   "give --buffers or --global-memory=addresses"));
  NumComparisons += Bases.size() * Op.getNumUses();
  if (Bases.size() > MaxSearched || NumComparisons > MaxComparisons)
    return errorAtCode(
        Op.getOrigin(),
        pastLimit("the search for addresses takes more than {0} buffers or "
                  "{1} comparisons; give --global-memory=addresses"),
        MaxSearched, MaxComparisons);
  for (User *U : Op.users()) {
    auto &Access = *cast<Instruction>(U);
    B.SetInsertPoint(&Access);
    Value *Low = B.CreateAdd(Op.getLow(), B.getIndex(getStart(Access)));
    Value *High = Op.getHigh();
    if (High && Low != Op.getLow())
      High = B.CreateAdd(High, B.CreateZExt(B.CreateICmpULT(Low, Op.getLow()),
                                            B.getInt32Ty()));
    Pointer To;
    Value *Found = B.getFalse();
    for (Place Base : Bases) {
      Value *Handle = getHandle(Base, *Op.getFunction());
      Value *Start = loadWord(Base);
      Value *Offset = B.CreateSub(Low, Start);
      Value *Inside = B.CreateICmpULT(Offset, B.createBufferSize(Handle));
      if (High) {
        Value *Carry =
            B.CreateZExt(B.CreateICmpULT(Low, Start), B.getInt32Ty());
        Value *Upper = B.CreateAdd(loadWord(Base + 4), Carry);
        Inside = B.CreateAnd(Inside, B.CreateICmpEQ(High, Upper));
      }
      To.Handle =
          To.Handle ? B.CreateSelect(Inside, Handle, To.Handle) : Handle;
      To.Offset =
          To.Offset ? B.CreateSelect(Inside, Offset, To.Offset) : Offset;
      Found = B.CreateOr(Found, Inside);
    }
    BasicBlock *Before = Access.getParent();
    B.SetInsertPoint(SplitBlockAndInsertIfThen(Found, &Access, false));
    Value *New =
        rebuild(Access, To.Handle,
                B.createBufferAddress(To.Offset, getAlignment(Access)));
    if (!New->getType()->isVoidTy()) {
      BasicBlock *Then = B.GetInsertBlock();
      B.SetInsertPoint(&Access);
      PHINode *Result = B.CreatePHI(New->getType(), 2);
      Result->addIncoming(New, Then);
      Result->addIncoming(Constant::getNullValue(New->getType()), Before);
      New = Result;
    }
    Replaced.emplace_back(&Access, New);
  }
  return Error::success();
}

Error BufferTracer::rewrite(Survey &S) {
  Function &F = *S.Ops.front()->getFunction();
  auto GetHandle = [&](Place Base) { return getHandle(Base, F); };
  Splitter Parts(B, S.Sources->Low, GetHandle);
  Parts.run(S.Splits);
  // From the end, so that a search moves each instruction to a new block once.
  for (MaxwellBufferOp *Op : reverse(S.Ops)) {
    uint32_t Base = S.Sources->getBase(*Op);
    B.SetInsertPoint(Op);
    if (Pointer To = Parts[Op->getLow()]; To.Offset && Base != NoBase)
      access(*Op, To);
    else if (Base < ManyBases)
      access(*Op, {GetHandle(Base), B.CreateSub(Op->getLow(), loadWord(Base))});
    else if (UsesDevice)
      accessDevice(*Op);
    else if (Error E = search(*Op))
      return E;
    Dead.add(Op);
  }
  return Error::success();
}

Error BufferTracer::run(ArrayRef<ShaderOp *> Ops) {
  SmallVector<Survey, 1> Surveys;
  for (ShaderOp *Op : Ops) {
    if (Surveys.empty() ||
        Surveys.back().Ops.front()->getFunction() != Op->getFunction())
      Surveys.emplace_back();
    Surveys.back().Ops.push_back(cast<MaxwellBufferOp>(Op));
  }
  for (Survey &S : Surveys)
    if (Error E = survey(S))
      return E;
  if (Strays)
    if (Error E = findCandidates())
      return E;
  for (Survey &S : Surveys)
    if (Error E = rewrite(S))
      return E;
  // Replace the accesses last, since an old load may be the offset of another
  // address.
  for (auto [Old, New] : Replaced) {
    Old->replaceAllUsesWith(New);
    Dead.erase(Old);
  }
  return Error::success();
}

PreservedAnalyses TraceBuffersPass::run(Module &M, ModuleAnalysisManager &AM) {
  SmallVector<ShaderOp *, 16> Ops = findOps(M, OpCode::MaxwellBuffer);
  Interface *IF = Ops.empty() ? nullptr : getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  size_t First = IF->Resources.size();
  BufferTracer Tracer(M, *IF, Outside);
  reportError(M.getContext(), Tracer.run(Ops));
  Tracer.Dead.sweep();
  markCoherent(M, *IF, First);
  return PreservedAnalyses::none();
}
