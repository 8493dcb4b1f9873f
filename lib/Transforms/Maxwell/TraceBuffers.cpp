//===- TraceBuffers.cpp - Traces addresses to storage buffers -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An address is a sum, of which one term was read from a bank. Offsets may
/// come from banks too, so a base is a word that goes into the low half of an
/// address while the word after it goes into the high half. Once it is known
/// which values have a base in them, each is built again without it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Maxwell/TraceBuffers.h"
#include "Recovery.h"
#include "shaderopt/IR/Bounds.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// Every buffer's address is a multiple of this.
constexpr uint32_t BaseAlignment = 256;
/// The drivers' tables of addresses have at most this many entries.
constexpr unsigned MaxTableEntries = 16;

/// The operands through which \p V could have an address in it.
static iterator_range<Use *> getTerms(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getType()->getPrimitiveSizeInBits() != 32 ||
      I->getType()->isVectorTy())
    return {nullptr, nullptr};
  uint64_t Mask;
  switch (I->getOpcode()) {
  case Instruction::Add:
  case Instruction::PHI:
    return I->operands();
  case Instruction::Select:
    return drop_begin(I->operands());
  case Instruction::Sub:
  case Instruction::BitCast:
    return {I->op_begin(), I->op_begin() + 1};
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    // These may change only the bits that every base has clear.
    if (match(I->getOperand(1), m_ConstantInt(Mask)) &&
        uint32_t(I->getOpcode() == Instruction::And ? ~Mask : Mask) <
            BaseAlignment)
      return {I->op_begin(), I->op_begin() + 1};
    [[fallthrough]];
  default:
    return {nullptr, nullptr};
  }
}

namespace {

/// The bases that a value may have in it: none, one Place, or several.
enum : uint32_t { NoBase = ~0u, ManyBases = ~1u };

struct Node {
  Value *V;
  std::optional<BankRead> Read;
  uint32_t Base = NoBase;
  /// The first in a list of the nodes that have this as a term.
  uint32_t FirstUse = 0;
  /// What the value is once the base is taken out. Both are null if it has no
  /// base, or more than one at a time.
  Value *Handle = nullptr, *Offset = nullptr;
};

/// All that some values are sums or choices of. But for phis, each node comes
/// after its terms.
class Slice {
public:
  explicit Slice(const Interface &IF) : IF(IF) {}

  void add(Value *Root);
  /// Lists each node's users, once all roots are added.
  void link();
  /// Finds each node's `Base`, from the reads that \p IsBase accepts.
  void findBases(function_ref<bool(Place)> IsBase);
  /// Takes the offset from each of \p Work, and from all that has it as a term.
  void spoil(SmallVectorImpl<Value *> &Work);
  Node &operator[](Value *V) { return Nodes[Numbers.lookup(V)]; }

  SmallVector<Node, 32> Nodes;

private:
  struct Edge {
    uint32_t User, Next;
  };

  const Interface &IF;
  DenseMap<Value *, uint32_t> Numbers;
  /// The first ends every list.
  SmallVector<Edge, 32> Edges = {{}};
};

class BufferTracer {
public:
  BufferTracer(Module &M, Interface &IF) : B(M), IF(IF), Low(IF), High(IF) {}

  Error run(ArrayRef<ShaderOp *> Ops);

  Leftovers Dead;

private:
  SmallDenseSet<Place, 4> findLongOffsets(ArrayRef<ShaderOp *> Ops);
  void findBases(ArrayRef<ShaderOp *> Ops);
  void findWritten(ArrayRef<ShaderOp *> Ops);
  Value *getHandle(Place Base, Function &F);
  void splitRead(Node &N);
  void splitChoice(Node &N);
  void split(Node &N);
  std::pair<Value *, Value *> getArm(Value *V, Node &Choice);
  void completePhi(Node &N);
  Error check(MaxwellBufferOp &Op);
  void rewrite(MaxwellBufferOp &Op);

  ShaderBuilder B;
  Interface &IF;
  Slice Low, High;
  SmallDenseSet<Place, 8> Written;
  SmallDenseMap<Place, unsigned, 8> Resources;
  SmallDenseMap<std::pair<Place, Function *>, Value *, 8> Handles;
  /// Whether a choice between bases has been met. Its handles need one type.
  bool Chooses = false;
  /// The choices that have an arm with no base.
  SmallVector<Value *, 0> Broken;
  Place AnyBase = 0;
  SmallVector<std::pair<Instruction *, Value *>, 16> Replaced;
};

} // namespace

void Slice::add(Value *Root) {
  // A value, and whether its terms have been pushed.
  SmallVector<std::pair<Value *, bool>, 16> Stack = {{Root, false}};
  SmallVector<Value *, 8> AfterPhis;
  while (!Stack.empty() || !AfterPhis.empty()) {
    if (Stack.empty())
      Stack.emplace_back(AfterPhis.pop_back_val(), false);
    auto [V, Expanded] = Stack.pop_back_val();
    if (Expanded) {
      Numbers[V] = Nodes.size();
      Nodes.push_back({V, matchBankRead(IF, V)});
      continue;
    }
    if (!Numbers.try_emplace(V).second)
      continue;
    Stack.emplace_back(V, true);
    for (Value *Term : getTerms(V)) {
      if (isa<PHINode>(V))
        AfterPhis.push_back(Term);
      else
        Stack.emplace_back(Term, false);
    }
  }
}

void Slice::link() {
  for (auto [Number, N] : enumerate(Nodes))
    for (Value *V : getTerms(N.V)) {
      Node &Term = (*this)[V];
      Edges.push_back({uint32_t(Number), Term.FirstUse});
      Term.FirstUse = Edges.size() - 1;
    }
}

void Slice::findBases(function_ref<bool(Place)> IsBase) {
  SmallVector<uint32_t, 16> Work;
  for (auto [Number, N] : enumerate(Nodes)) {
    N.Base = NoBase;
    if (N.Read && IsBase(N.Read->Start)) {
      N.Base = N.Read->Index ? ManyBases : N.Read->Start;
      Work.push_back(Number);
    }
  }
  while (!Work.empty()) {
    const Node &N = Nodes[Work.pop_back_val()];
    for (uint32_t E = N.FirstUse; E; E = Edges[E].Next) {
      uint32_t &Base = Nodes[Edges[E].User].Base;
      if (Base == N.Base || Base == ManyBases)
        continue;
      Base = Base == NoBase ? N.Base : ManyBases;
      Work.push_back(Edges[E].User);
    }
  }
}

void Slice::spoil(SmallVectorImpl<Value *> &Work) {
  while (!Work.empty()) {
    Node &N = (*this)[Work.pop_back_val()];
    if (std::exchange(N.Offset, nullptr))
      for (uint32_t E = N.FirstUse; E; E = Edges[E].Next)
        Work.push_back(Nodes[Edges[E].User].V);
  }
}

/// A 64-bit offset looks like a base, but is added to a word that is a whole
/// address's only base elsewhere.
SmallDenseSet<Place, 4>
BufferTracer::findLongOffsets(ArrayRef<ShaderOp *> Ops) {
  SmallDenseSet<uint32_t, 8> Certain;
  for (ShaderOp *Op : Ops)
    if (uint32_t Base = Low[cast<MaxwellBufferOp>(Op)->getLow()].Base;
        Base < ManyBases)
      Certain.insert(Base);
  SmallDenseSet<Place, 4> Offsets;
  for (const Node &N : Low.Nodes) {
    Value *X, *Y;
    if (N.Base != ManyBases || !match(N.V, m_Add(m_Value(X), m_Value(Y))))
      continue;
    uint32_t First = Low[X].Base, Second = Low[Y].Base;
    if (std::max(First, Second) < ManyBases &&
        Certain.contains(First) != Certain.contains(Second))
      Offsets.insert(Certain.contains(First) ? Second : First);
  }
  return Offsets;
}

void BufferTracer::findBases(ArrayRef<ShaderOp *> Ops) {
  bool AllWide = true;
  for (ShaderOp *Op : Ops) {
    auto *Buffer = cast<MaxwellBufferOp>(Op);
    Low.add(Buffer->getLow());
    if (Buffer->getHigh())
      High.add(Buffer->getHigh());
    AllWide &= Buffer->getHigh() != nullptr;
  }
  Low.link();
  High.link();
  SmallDenseSet<Place, 4> Offsets;
  auto Find = [&] {
    SmallDenseSet<Place, 8> HighWords;
    High.findBases([&](Place Where) {
      HighWords.insert(Where);
      return Where % 8 == 4 && !Offsets.contains(Where - 4);
    });
    Low.findBases([&](Place Where) {
      bool IsBase = Where % 8 == 0 && !Offsets.contains(Where) &&
                    (!AllWide || HighWords.contains(Where + 4));
      if (IsBase)
        AnyBase = Where;
      return IsBase;
    });
  };
  Find();
  Offsets = findLongOffsets(Ops);
  if (!Offsets.empty())
    Find();
}

void BufferTracer::findWritten(ArrayRef<ShaderOp *> Ops) {
  for (ShaderOp *Op : Ops) {
    uint32_t Base = Low[cast<MaxwellBufferOp>(Op)->getLow()].Base;
    if (Base == ManyBases)
      Chooses = true;
    else if (Base != NoBase &&
             !all_of(Op->users(), [](User *U) { return isa<BufferLoadOp>(U); }))
      Written.insert(Base);
  }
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

/// A read with an index chooses among the entries of a table.
void BufferTracer::splitRead(Node &N) {
  auto [Start, Index, Stride] = *N.Read;
  Function &F = *B.GetInsertBlock()->getParent();
  if (Index && Stride % 8)
    return;
  N.Offset = B.getIndex(0);
  N.Handle = getHandle(Start, F);
  if (!Index)
    return;
  uint64_t Last = computeConstantRange(Index, /*ForSigned=*/false)
                      .getUnsignedMax()
                      .getLimitedValue(MaxTableEntries - 1);
  for (unsigned Entry = 1;
       Entry <= Last &&
       getOffset(Start) + uint64_t(Entry) * Stride < MaxBankSize;
       ++Entry) {
    Value *Chosen = B.CreateICmpEQ(Index, B.getIndex(Entry));
    N.Handle =
        B.CreateSelect(Chosen, getHandle(Start + Entry * Stride, F), N.Handle);
  }
}

/// The handle and the offset on one arm of \p Choice. Zero is what a register
/// holds on a path that does not set it, or a null pointer: no access takes
/// that arm, so any buffer will do.
std::pair<Value *, Value *> BufferTracer::getArm(Value *V, Node &Choice) {
  if (Low[V].Offset)
    return {Low[V].Handle, Low[V].Offset};
  if (!isa<Constant>(V) || !cast<Constant>(V)->isNullValue())
    Broken.push_back(Choice.V);
  return {getHandle(AnyBase, *cast<Instruction>(Choice.V)->getFunction()),
          B.getIndex(0)};
}

void BufferTracer::splitChoice(Node &N) {
  Function &F = *B.GetInsertBlock()->getParent();
  Value *Only = N.Base == ManyBases ? nullptr : getHandle(N.Base, F);
  if (auto *Phi = dyn_cast<PHINode>(N.V)) {
    unsigned Count = Phi->getNumIncomingValues();
    N.Offset = B.CreatePHI(B.getInt32Ty(), Count);
    N.Handle =
        Only ? Only : B.CreatePHI(B.getType(HandleKind::RWBuffer), Count);
    return;
  }
  auto *Select = cast<SelectInst>(N.V);
  auto [TrueHandle, TrueOffset] = getArm(Select->getTrueValue(), N);
  auto [FalseHandle, FalseOffset] = getArm(Select->getFalseValue(), N);
  N.Offset = B.CreateSelect(Select->getCondition(), TrueOffset, FalseOffset);
  N.Handle =
      Only ? Only
           : B.CreateSelect(Select->getCondition(), TrueHandle, FalseHandle);
}

void BufferTracer::split(Node &N) {
  auto *I = cast<Instruction>(N.V);
  B.SetInsertPoint(I);
  if (N.Read)
    return splitRead(N);
  if (isa<PHINode, SelectInst>(I))
    return splitChoice(N);
  unsigned Side = I->getOpcode() == Instruction::Add &&
                  Low[I->getOperand(0)].Base == NoBase;
  const Node &Term = Low[I->getOperand(Side)];
  Value *Other = isa<BitCastInst>(I) ? nullptr : I->getOperand(1 - Side);
  if (!Term.Offset ||
      (I->getOpcode() == Instruction::Add && Low[Other].Base != NoBase))
    return;
  N.Handle = Term.Handle;
  N.Offset = Other ? B.CreateBinOp(cast<BinaryOperator>(I)->getOpcode(),
                                   Term.Offset, Other)
                   : Term.Offset;
}

void BufferTracer::completePhi(Node &N) {
  auto *Phi = cast<PHINode>(N.V);
  for (auto [V, From] : zip(Phi->incoming_values(), Phi->blocks())) {
    auto [Handle, Offset] = getArm(V, N);
    cast<PHINode>(N.Offset)->addIncoming(Offset, From);
    if (N.Base == ManyBases)
      cast<PHINode>(N.Handle)->addIncoming(Handle, From);
  }
}

Error BufferTracer::check(MaxwellBufferOp &Op) {
  const Node &Address = Low[Op.getLow()];
  uint32_t Upper = Op.getHigh() ? High[Op.getHigh()].Base : ManyBases;
  if (!Address.Offset || Upper == NoBase ||
      (Upper != ManyBases && Address.Base != ManyBases &&
       Upper != Address.Base + 4))
    return errorAtCode(
        Op.getOrigin(),
        unsupported("the address cannot be traced to one constant bank word"));
  for (User *U : Op.users())
    if (!is_contained(
            {OpCode::BufferLoad, OpCode::BufferStore, OpCode::BufferAtomic},
            getOpCode(U)) ||
        !match(U->getOperand(BufferLoadOp::IndexArg), m_Zero()))
      return errorAtCode(
          Op.getOrigin(),
          unsupported("the address has a use that is no access"));
  return Error::success();
}

void BufferTracer::rewrite(MaxwellBufferOp &Op) {
  const Node &Address = Low[Op.getLow()];
  for (User *U : Op.users()) {
    OpCode Code = getOpCode(U);
    // The three accesses have their first operands in common.
    auto *Access = static_cast<BufferLoadOp *>(U);
    B.SetInsertPoint(Access);
    Type *T = Code == OpCode::BufferStore
                  ? cast<BufferStoreOp>(U)->getValue()->getType()
                  : Access->getType();
    unsigned Alignment = std::max(T->getScalarSizeInBits() / 8, 4u);
    BufferAddress At = B.createBufferAddress(Address.Offset, Alignment);
    At.Offset += Access->getOffset();
    At = wrapAddress(B, At);
    SmallVector<Value *, 8> Operands = {
        Address.Handle, At.Index, B.getIndex(At.Stride), B.getIndex(At.Offset)};
    append_range(Operands, drop_begin(Access->args(), Operands.size()));
    Replaced.emplace_back(Access,
                          B.createOp(Code, Access->getType(), Operands));
  }
  Dead.add(&Op);
  Dead.add(Address.Offset);
}

Error BufferTracer::run(ArrayRef<ShaderOp *> Ops) {
  findBases(Ops);
  findWritten(Ops);
  for (Node &N : Low.Nodes)
    if (N.Base != NoBase)
      split(N);
  for (Node &N : Low.Nodes)
    if (N.Base != NoBase && isa<PHINode>(N.V))
      completePhi(N);
  Low.spoil(Broken);
  for (ShaderOp *Op : Ops)
    if (Error E = check(*cast<MaxwellBufferOp>(Op)))
      return E;
  for (ShaderOp *Op : Ops)
    rewrite(*cast<MaxwellBufferOp>(Op));
  // Only now, since an old load may have been some node's offset.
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
  BufferTracer Tracer(M, *IF);
  reportError(M.getContext(), Tracer.run(Ops));
  Tracer.Dead.sweep();
  markCoherent(M, *IF, First);
  return PreservedAnalyses::none();
}
