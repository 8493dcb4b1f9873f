//===- Rebuild.cpp - A DXIL module as LLVM sees it ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rebuilds each global, instruction and metadata node of checked bitcode in an
/// llvm::Module, unchanged.
///
//===----------------------------------------------------------------------===//

#include "Rebuild.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;

/// LLVM's printer recurses through metadata.
constexpr unsigned MaxNodeHeight = 128;

namespace {

class Rebuilder {
public:
  Rebuilder(const bc::Module &From, Module &To)
      : From(From), To(To), Context(To.getContext()),
        Values(From.Values.size()), Nodes(From.Nodes.size()),
        Heights(From.Nodes.size()), Blocks(From.Functions.size()) {}

  Error run();

private:
  void declare(const bc::Variable &V);
  void declare(const bc::Function &F);
  void define(const bc::Function &F, SmallVectorImpl<BasicBlock *> &Labels);
  Constant *getConstant(bc::ValueID ID);
  Value *getValue(bc::ValueID ID);
  Metadata *getNode(bc::NodeID ID, unsigned Depth = 0);
  Instruction *build(const bc::Instruction &I, ArrayRef<BasicBlock *> Labels);
  Instruction *buildFlow(const bc::Instruction &I,
                         ArrayRef<BasicBlock *> Labels);
  Instruction *buildFromValues(const bc::Instruction &I, ArrayRef<Value *> Ops);

  const bc::Module &From;
  Module &To;
  LLVMContext &Context;
  SmallVector<Value *, 0> Values;
  SmallVector<Metadata *, 0> Nodes;
  SmallVector<unsigned, 0> Heights;
  SmallVector<SmallVector<BasicBlock *, 0>, 0> Blocks;
  bool TooDeep = false;
};

} // namespace

static GlobalValue::LinkageTypes getLinkage(bool IsInternal) {
  return IsInternal ? GlobalValue::InternalLinkage
                    : GlobalValue::ExternalLinkage;
}

/// LLVM cannot hold a name with a zero byte.
static void setName(Value &V, StringRef Name) {
  V.setName(Name.substr(0, Name.find('\0')));
}

void Rebuilder::declare(const bc::Variable &V) {
  auto *GV =
      new GlobalVariable(To, V.Ty, V.IsConstant, getLinkage(V.IsInternal),
                         nullptr, "", nullptr, GlobalValue::NotThreadLocal,
                         From.Values[V.ID].Ty->getPointerAddressSpace());
  setName(*GV, V.Name);
  GV->setAlignment(decodeMaybeAlign(V.Alignment));
  if (V.HasUnnamedAddress)
    GV->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  Values[V.ID] = GV;
}

static void addAttribute(Function &F, const bc::Attribute &A) {
  switch (A.Kind) {
  case bitc::ATTR_KIND_NO_UNWIND:
    return F.setDoesNotThrow();
  case bitc::ATTR_KIND_NO_RETURN:
    return F.setDoesNotReturn();
  case bitc::ATTR_KIND_READ_NONE:
    return F.setDoesNotAccessMemory();
  case bitc::ATTR_KIND_READ_ONLY:
    return F.setOnlyReadsMemory();
  case bitc::ATTR_KIND_ARGMEMONLY:
    return F.setOnlyAccessesArgMemory();
  case bitc::ATTR_KIND_NO_DUPLICATE:
    return F.setCannotDuplicate();
  case bitc::ATTR_KIND_NO_INLINE:
    return F.addFnAttr(Attribute::NoInline);
  case bitc::ATTR_KIND_ALWAYS_INLINE:
    return F.addFnAttr(Attribute::AlwaysInline);
  default:
    if (!A.Key.empty())
      F.addFnAttr(A.Key, A.Text);
  }
}

void Rebuilder::declare(const bc::Function &F) {
  Function *New = Function::Create(
      FunctionType::get(F.ResultTy, F.ParameterTys, /*isVarArg=*/false),
      getLinkage(F.IsInternal), "", To);
  setName(*New, F.Name);
  for (const bc::Attribute &A : F.Attributes)
    addAttribute(*New, A);
  Values[F.ID] = New;
}

Constant *Rebuilder::getConstant(bc::ValueID ID) {
  if (Values[ID])
    return cast<Constant>(Values[ID]);
  const bc::Value &V = From.Values[ID];
  Constant *C = nullptr;
  if (V.Kind == bc::ValueKind::Undef) {
    C = UndefValue::get(V.Ty);
  } else if (V.Kind == bc::ValueKind::PointerCast) {
    C = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        getConstant(From.Composites[V.Data].Elements[0]), V.Ty);
  } else if (V.Kind == bc::ValueKind::Address) {
    const bc::Composite &Address = From.Composites[V.Data];
    SmallVector<Constant *, 4> Ops;
    for (const uint64_t Operand : Address.Elements)
      Ops.push_back(getConstant(Operand));
    C = ConstantExpr::getGetElementPtr(
        Address.IndexedTy, Ops[0], ArrayRef(Ops).drop_front(),
        Address.InBounds ? GEPNoWrapFlags::inBounds() : GEPNoWrapFlags::none());
  } else {
    C = From.buildConstant(
        ID, [&](bc::ValueID Member) { return getConstant(Member); });
  }
  Values[ID] = C;
  return C;
}

/// A forward reference gets a placeholder.
Value *Rebuilder::getValue(bc::ValueID ID) {
  if (From.Values[ID].isConstant())
    return getConstant(ID);
  if (!Values[ID])
    Values[ID] = new Argument(From.Values[ID].Ty);
  return Values[ID];
}

Metadata *Rebuilder::getNode(bc::NodeID ID, unsigned Depth) {
  TooDeep |= Depth > MaxNodeHeight;
  if (ID == bc::None || TooDeep)
    return nullptr;
  const bc::Node &N = From.Nodes[ID];
  if (Nodes[ID] || N.Kind == bc::NodeKind::Debug)
    return Nodes[ID];
  if (N.Kind == bc::NodeKind::String)
    return Nodes[ID] = MDString::get(Context, N.Text);
  if (N.Kind == bc::NodeKind::Value)
    return Nodes[ID] = ConstantAsMetadata::get(getConstant(N.Value));

  SmallVector<Metadata *, 16> Ops;
  for (const bc::NodeID Operand : N.Operands) {
    Ops.push_back(Operand == ID ? nullptr : getNode(Operand, Depth + 1));
    if (Ops.back())
      Heights[ID] = std::max(Heights[ID], Heights[Operand] + 1);
  }
  TooDeep |= Heights[ID] > MaxNodeHeight;
  if (N.Kind == bc::NodeKind::Tuple && !is_contained(N.Operands, ID))
    return Nodes[ID] = MDTuple::get(Context, Ops);
  MDTuple *Tuple = MDTuple::getDistinct(Context, Ops);
  for (const auto [Position, Operand] : enumerate(N.Operands))
    if (Operand == ID)
      Tuple->replaceOperandWith(Position, Tuple);
  return Nodes[ID] = Tuple;
}

Instruction *Rebuilder::buildFlow(const bc::Instruction &I,
                                  ArrayRef<BasicBlock *> Labels) {
  const ArrayRef<uint32_t> Ops = I.Operands;
  if (I.Opcode == Instruction::Br)
    return Ops.size() == 1 ? BranchInst::Create(Labels[Ops[0]])
                           : BranchInst::Create(Labels[Ops[0]], Labels[Ops[1]],
                                                getValue(Ops[2]));
  if (I.Opcode == Instruction::PHI) {
    PHINode *Phi = PHINode::Create(From.Values[I.Result].Ty, Ops.size() / 2);
    for (size_t K = 0; K != Ops.size(); K += 2)
      Phi->addIncoming(getValue(Ops[K]), Labels[Ops[K + 1]]);
    return Phi;
  }
  SwitchInst *Switch =
      SwitchInst::Create(getValue(Ops[0]), Labels[Ops[1]], Ops.size() / 2);
  for (size_t K = 2; K != Ops.size(); K += 2)
    Switch->addCase(cast<ConstantInt>(getConstant(Ops[K])), Labels[Ops[K + 1]]);
  return Switch;
}

Instruction *Rebuilder::buildFromValues(const bc::Instruction &I,
                                        ArrayRef<Value *> Ops) {
  constexpr AtomicOrdering Order = AtomicOrdering::SequentiallyConsistent;
  Align Alignment;
  if (I.MemoryTy)
    Alignment = decodeMaybeAlign(I.Alignment)
                    .value_or(To.getDataLayout().getPrefTypeAlign(I.MemoryTy));
  switch (I.Opcode) {
  case Instruction::Ret:
    return ReturnInst::Create(Context, Ops.empty() ? nullptr : Ops[0]);
  case Instruction::Unreachable:
    return new UnreachableInst(Context);
  case Instruction::Call:
    return CallInst::Create(cast<Function>(Ops[0]), Ops.drop_front());
  case Instruction::FNeg:
    return UnaryOperator::CreateFNeg(Ops[0]);
  case Instruction::ICmp:
  case Instruction::FCmp:
    return CmpInst::Create(static_cast<Instruction::OtherOps>(I.Opcode),
                           static_cast<CmpInst::Predicate>(I.Variant), Ops[0],
                           Ops[1]);
  case Instruction::Select:
    return SelectInst::Create(Ops[0], Ops[1], Ops[2]);
  case Instruction::ExtractElement:
    return ExtractElementInst::Create(Ops[0], Ops[1]);
  case Instruction::InsertElement:
    return InsertElementInst::Create(Ops[0], Ops[1], Ops[2]);
  case Instruction::ShuffleVector:
    return new ShuffleVectorInst(Ops[0], Ops[1], Ops[2]);
  case Instruction::Alloca:
    return new AllocaInst(I.MemoryTy, 0, nullptr, Alignment);
  case Instruction::GetElementPtr:
    return GetElementPtrInst::Create(I.MemoryTy, Ops[0], Ops.drop_front(),
                                     I.Flags & 1 << bitc::GEP_INBOUNDS
                                         ? GEPNoWrapFlags::inBounds()
                                         : GEPNoWrapFlags::none());
  case Instruction::Load:
    return new LoadInst(I.MemoryTy, Ops[0], "", I.Flags, Alignment);
  case Instruction::Store:
    return new StoreInst(Ops[0], Ops[1], I.Flags, Alignment);
  case Instruction::AtomicRMW:
    return new AtomicRMWInst(static_cast<AtomicRMWInst::BinOp>(I.Variant),
                             Ops[0], Ops[1], Alignment, Order,
                             SyncScope::System);
  case Instruction::AtomicCmpXchg:
    return new AtomicCmpXchgInst(Ops[0], Ops[1], Ops[2], Alignment, Order,
                                 Order, SyncScope::System);
  default:
    if (Instruction::isCast(I.Opcode))
      return CastInst::Create(static_cast<Instruction::CastOps>(I.Opcode),
                              Ops[0], From.Values[I.Result].Ty);
    return BinaryOperator::Create(static_cast<Instruction::BinaryOps>(I.Opcode),
                                  Ops[0], Ops[1]);
  }
}

Instruction *Rebuilder::build(const bc::Instruction &I,
                              ArrayRef<BasicBlock *> Labels) {
  const ArrayRef<uint32_t> IDs = I.Operands;
  switch (I.Opcode) {
  case Instruction::Br:
  case Instruction::Switch:
  case Instruction::PHI:
    return buildFlow(I, Labels);
  case Instruction::ExtractValue:
    return ExtractValueInst::Create(getValue(IDs[0]), IDs.drop_front());
  case Instruction::InsertValue:
    return InsertValueInst::Create(getValue(IDs[0]), getValue(IDs[1]),
                                   IDs.drop_front(2));
  default:
    break;
  }
  SmallVector<Value *, 16> Ops;
  for (const bc::ValueID ID : IDs)
    Ops.push_back(getValue(ID));
  Instruction *New = buildFromValues(I, Ops);
  if (isa<FPMathOperator>(New)) {
    New->setFastMathFlags(I.getFastMathFlags());
  } else if (New->isBinaryOp() && isa<OverflowingBinaryOperator>(New)) {
    New->setHasNoUnsignedWrap(I.Flags & 1 << bitc::OBO_NO_UNSIGNED_WRAP);
    New->setHasNoSignedWrap(I.Flags & 1 << bitc::OBO_NO_SIGNED_WRAP);
  } else if (isa<PossiblyExactOperator>(New)) {
    New->setIsExact(I.Flags & 1 << bitc::PEO_EXACT);
  }
  return New;
}

void Rebuilder::define(const bc::Function &F,
                       SmallVectorImpl<BasicBlock *> &Labels) {
  auto *New = cast<Function>(Values[F.ID]);
  for (Argument &A : New->args())
    Values[F.FirstArgument + A.getArgNo()] = &A;
  for (size_t K = 0; K != F.Blocks.size(); ++K)
    Labels.push_back(BasicBlock::Create(Context, "", New));

  for (const auto [Block, Label] : zip(F.Blocks, Labels)) {
    for (const bc::Instruction &I : From.getInstructions(Block)) {
      if (I.Opcode == bc::DebugCall)
        continue;
      Instruction *Built = build(I, Labels);
      Built->insertInto(Label, Label->end());
      for (const bc::Attachment &A : From.getAttachments(I))
        if (A.Kind != "dbg" && A.Kind != "DIAssignID")
          Built->setMetadata(A.Kind, cast_or_null<MDNode>(getNode(A.Node)));
      if (I.Result == bc::None)
        continue;
      if (Value *StandIn = std::exchange(Values[I.Result], Built)) {
        StandIn->replaceAllUsesWith(Built);
        StandIn->deleteValue();
      }
    }
  }
}

Error Rebuilder::run() {
  To.setTargetTriple(Triple(From.Triple));
  for (const bc::Variable &V : From.Variables)
    declare(V);
  for (const bc::Function &F : From.Functions)
    if (none_of(F.ParameterTys, [](Type *Ty) { return Ty->isMetadataTy(); }))
      declare(F);
    else
      Values[F.ID] = UndefValue::get(From.Values[F.ID].Ty);
  for (const bc::Variable &V : From.Variables)
    if (V.Initializer != bc::None)
      cast<GlobalVariable>(Values[V.ID])
          ->setInitializer(getConstant(V.Initializer));
  for (const auto [F, Labels] : zip(From.Functions, Blocks))
    if (F.HasBody)
      define(F, Labels);
  for (const bc::LocalName &L : From.LocalNames)
    setName(L.Function == bc::None ? *Values[L.ID] : *Blocks[L.Function][L.ID],
            L.Name);

  for (const bc::NamedNode &N : From.NamedNodes)
    for (const bc::NodeID ID : N.Operands)
      if (Metadata *Operand = getNode(ID))
        To.getOrInsertNamedMetadata(N.Name)->addOperand(cast<MDNode>(Operand));
  if (TooDeep)
    return makeError(pastLimit("metadata is nested more than {0} deep"),
                     MaxNodeHeight);
  return Error::success();
}

Error shaderopt::dxil::rebuild(const bc::Module &From, Module &To) {
  return Rebuilder(From, To).run();
}
