//===- ReadFunction.cpp - Reads function bodies ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decodes the instructions of a function's block, and checks their types. Each
/// method that reads one returns the type of its result, or null for none.
///
//===----------------------------------------------------------------------===//

#include "BitcodeReader.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace shaderopt::dxil;
using bc::Reader;
using Op = llvm::Instruction;

static bool isDebugRecord(unsigned Code) {
  return Code == bitc::FUNC_CODE_DEBUG_LOC ||
         Code == bitc::FUNC_CODE_DEBUG_LOC_AGAIN ||
         (Code >= bitc::FUNC_CODE_DEBUG_RECORD_VALUE &&
          Code <= bitc::FUNC_CODE_DEBUG_RECORD_LABEL);
}

void Reader::readFunction(const Header &H) {
  while (Current != M.Functions.size() && !M.Functions[Current].HasBody)
    ++Current;
  if (Current == M.Functions.size()) {
    In.fail("a body belongs to no function");
    return;
  }
  Function &F = M.Functions[Current];
  F.FirstArgument = ValueNumbers.FirstOwn = M.Values.size();
  NodeNumbers.FirstOwn = M.Nodes.size();
  constexpr size_t MaxParameters = 256;
  if (F.ParameterTys.size() > MaxParameters ||
      any_of(F.ParameterTys, [](Type *Ty) { return Ty->isMetadataTy(); }))
    In.fail("a function has invalid parameters");
  for (const auto [Position, Ty] : enumerate(F.ParameterTys))
    addValue(ValueKind::Argument, Ty, Position);

  const uint32_t FirstInstruction = M.Instructions.size();
  uint32_t BlockBegin = FirstInstruction;
  DeclaredBlocks = 0;
  for (Bitstream::Block B = In.enter(H); In.next(B);) {
    if (In.atBlock()) {
      readFunctionBlock(In.header(), FirstInstruction);
    } else if (In.code() == bitc::FUNC_CODE_DECLAREBLOCKS && !DeclaredBlocks) {
      DeclaredBlocks = In.take();
    } else if (isDebugRecord(In.code())) {
      readLocation();
    } else if (Op::isTerminator(addInstruction().Opcode)) {
      const uint32_t End = M.Instructions.size();
      Blocks.push_back({std::exchange(BlockBegin, End), End});
    }
  }
  if (Blocks.empty() || Blocks.size() != DeclaredBlocks ||
      BlockBegin != M.Instructions.size())
    In.fail("a function does not have the blocks that it declares");
  finishFunction();
}

void Reader::readFunctionBlock(const Header &H, size_t FirstInstruction) {
  if (H.ID == bitc::CONSTANTS_BLOCK_ID)
    readConstants(H);
  else if (H.ID == bitc::METADATA_BLOCK_ID)
    readMetadata(H);
  else if (H.ID == bitc::METADATA_ATTACHMENT_ID)
    readAttachments(H, FirstInstruction);
  else if (H.ID == bitc::VALUE_SYMTAB_BLOCK_ID && Wanted == Detail::Names)
    readSymbols(H, Current);
}

void Reader::finishFunction() {
  for (const TypedID &Use : ForwardUses) {
    if (Use.ID >= M.Values.size() || M.Values[Use.ID].Ty != Use.Ty) {
      In.fail("a value is used, but never defined with that type");
      break;
    }
    M.Values[Use.ID].UsedParts = AllParts;
  }
  checkNodes(NodeNumbers.FirstOwn);
  M.Functions[Current++].Blocks = ArrayRef(Blocks).copy(M.Storage);
  ForwardUses.clear();
  Blocks.clear();
}

const bc::Instruction &Reader::addInstruction() {
  Instruction I{};
  I.Offset = In.offset();
  Operands.clear();
  if (Type *Ty = readInstruction(I))
    I.Result = addValue(ValueKind::Instruction, Ty, M.Instructions.size());
  I.Operands = ArrayRef(Operands).copy(M.Storage);
  M.Instructions.push_back(I);
  return M.Instructions.back();
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

/// Operands count back from the next value's number, modulo 2^32.
inline bc::ValueID Reader::resolveRelative(uint64_t Distance) const {
  const uint32_t Next =
      M.Values.size() - ValueNumbers.FirstOwn + ValueNumbers.NumShared;
  return ValueNumbers.resolve(Next - static_cast<uint32_t>(Distance));
}

inline Type *Reader::addOperand(ValueID ID, Type *Ty, uint8_t Parts) {
  Operands.push_back(ID);
  if (ID >= M.Values.size())
    ForwardUses.push_back({ID, Ty});
  else if (M.Values[ID].Ty == Ty)
    M.Values[ID].UsedParts |= Parts;
  else
    In.fail("an operand has the wrong type");
  return Ty;
}

inline Type *Reader::takeOperand(Type *Ty) {
  return addOperand(resolveRelative(In.take()), Ty);
}

/// An operand that is defined later is followed by its type.
inline Reader::TypedID Reader::takeTypedID() {
  const ValueID ID = resolveRelative(In.take());
  return {ID, ID < M.Values.size() ? M.Values[ID].Ty : takeType()};
}

inline Type *Reader::takeTypedOperand() {
  const TypedID Operand = takeTypedID();
  return addOperand(Operand.ID, Operand.Ty);
}

void Reader::takePointerOperand() {
  if (!takeTypedOperand()->isPointerTy())
    In.fail("expected a pointer");
}

void Reader::takeBlock() {
  const uint64_t Index = In.take();
  if (Index >= DeclaredBlocks)
    In.fail("unknown block " + Twine(Index));
  Operands.push_back(Index);
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

Type *Reader::readInstruction(Instruction &I) {
  switch (In.code()) {
  case bitc::FUNC_CODE_INST_CALL:
    return readCall(I);
  case bitc::FUNC_CODE_INST_BINOP:
  case bitc::FUNC_CODE_INST_UNOP:
    return readArithmetic(I);
  case bitc::FUNC_CODE_INST_CAST:
    return readCast(I);
  case bitc::FUNC_CODE_INST_CMP2:
    return readCompare(I);
  case bitc::FUNC_CODE_INST_VSELECT:
    return readSelect(I);
  case bitc::FUNC_CODE_INST_EXTRACTVAL:
  case bitc::FUNC_CODE_INST_INSERTVAL:
    return readMemberAccess(I);
  case bitc::FUNC_CODE_INST_EXTRACTELT:
  case bitc::FUNC_CODE_INST_INSERTELT:
  case bitc::FUNC_CODE_INST_SHUFFLEVEC:
    return readVectorAccess(I);
  case bitc::FUNC_CODE_INST_ALLOCA:
    return readAlloca(I);
  case bitc::FUNC_CODE_INST_GEP:
    return readElementPointer(I);
  case bitc::FUNC_CODE_INST_LOAD:
  case bitc::FUNC_CODE_INST_STORE:
    return readLoadOrStore(I);
  case bitc::FUNC_CODE_INST_ATOMICRMW_OLD:
  case bitc::FUNC_CODE_INST_ATOMICRMW:
  case bitc::FUNC_CODE_INST_CMPXCHG:
    return readAtomic(I);
  case bitc::FUNC_CODE_INST_PHI:
    return readPhi(I);
  case bitc::FUNC_CODE_INST_RET:
  case bitc::FUNC_CODE_INST_BR:
  case bitc::FUNC_CODE_INST_SWITCH:
  case bitc::FUNC_CODE_INST_UNREACHABLE:
    return readTerminator(I);
  default:
    return failType("DXIL has no instruction with code " + Twine(In.code()));
  }
}

Type *Reader::readArithmetic(Instruction &I) {
  // Indexed by bitc::BinaryOpcodes.
  static constexpr uint8_t IntegerOps[] = {
      Op::Add, Op::Sub,  Op::Mul,  Op::UDiv, Op::SDiv, Op::URem, Op::SRem,
      Op::Shl, Op::LShr, Op::AShr, Op::And,  Op::Or,   Op::Xor};
  static constexpr uint8_t FloatOps[] = {Op::FAdd, Op::FSub, Op::FMul, 0,
                                         Op::FDiv, 0,        Op::FRem};
  static constexpr uint8_t UnaryOps[] = {Op::FNeg};
  const bool IsUnary = In.code() == bitc::FUNC_CODE_INST_UNOP;
  Type *Ty = takeTypedOperand();
  if (!IsUnary)
    takeOperand(Ty);
  ArrayRef<uint8_t> Ops;
  if (Ty->isFPOrFPVectorTy())
    Ops = IsUnary ? ArrayRef(UnaryOps) : ArrayRef(FloatOps);
  else if (Ty->isIntOrIntVectorTy() && !IsUnary)
    Ops = IntegerOps;
  const uint64_t Code = In.take();
  if (Code >= Ops.size() || !Ops[Code])
    return failType("invalid arithmetic operation");
  I.Opcode = Ops[Code];
  I.Flags = In.takeOr(0);
  return Ty;
}

Type *Reader::readCast(Instruction &I) {
  // Indexed by bitc::CastOpcodes.
  static constexpr Op::CastOps Casts[] = {
      Op::Trunc,    Op::ZExt,    Op::SExt,         Op::FPToUI, Op::FPToSI,
      Op::UIToFP,   Op::SIToFP,  Op::FPTrunc,      Op::FPExt,  Op::PtrToInt,
      Op::IntToPtr, Op::BitCast, Op::AddrSpaceCast};
  Type *From = takeTypedOperand();
  Type *To = takeType();
  const uint64_t Code = In.take();
  if (Code >= std::size(Casts) || !CastInst::castIsValid(Casts[Code], From, To))
    return failType("invalid cast");
  I.Opcode = Casts[Code];
  return To;
}

Type *Reader::readCompare(Instruction &I) {
  Type *Ty = takeOperand(takeTypedOperand());
  I.Variant = std::min<uint64_t>(In.take(), CmpInst::BAD_ICMP_PREDICATE);
  const auto Predicate = static_cast<CmpInst::Predicate>(I.Variant);
  if (Ty->isFPOrFPVectorTy() && CmpInst::isFPPredicate(Predicate)) {
    I.Opcode = Op::FCmp;
    I.Flags = In.takeOr(0);
  } else if (Ty->isIntOrIntVectorTy() && CmpInst::isIntPredicate(Predicate)) {
    I.Opcode = Op::ICmp;
  } else {
    return failType("invalid comparison");
  }
  return CmpInst::makeCmpResultType(Ty);
}

Type *Reader::readSelect(Instruction &I) {
  I.Opcode = Op::Select;
  Type *Ty = takeOperand(takeTypedOperand());
  Type *ConditionTy = takeTypedOperand();
  if (!ConditionTy->isIntegerTy(1) &&
      ConditionTy != CmpInst::makeCmpResultType(Ty))
    return failType("invalid condition");
  std::rotate(Operands.begin(), Operands.end() - 1, Operands.end());
  return Ty;
}

Type *Reader::readMemberAccess(Instruction &I) {
  const bool IsInsert = In.code() == bitc::FUNC_CODE_INST_INSERTVAL;
  I.Opcode = IsInsert ? Op::InsertValue : Op::ExtractValue;
  const TypedID Whole = takeTypedID();
  uint8_t Parts = AllParts;
  if (!IsInsert && In.hasMore() && In.rest().front() < CHAR_BIT)
    Parts = 1 << In.rest().front();
  addOperand(Whole.ID, Whole.Ty, Parts);
  Type *InsertedTy = IsInsert ? takeTypedOperand() : nullptr;

  const size_t NumValues = Operands.size();
  append_range(Operands, In.rest());
  const ArrayRef<uint32_t> Indices = ArrayRef(Operands).drop_front(NumValues);
  Type *MemberTy = ExtractValueInst::getIndexedType(Whole.Ty, Indices);
  if (Indices.empty() || !MemberTy || (IsInsert && MemberTy != InsertedTy))
    return failType("invalid member of an aggregate");
  return IsInsert ? Whole.Ty : MemberTy;
}

Type *Reader::readVectorAccess(Instruction &I) {
  auto *Ty = dyn_cast<FixedVectorType>(takeTypedOperand());
  if (!Ty)
    return failType("expected a vector");
  if (In.code() == bitc::FUNC_CODE_INST_SHUFFLEVEC) {
    I.Opcode = Op::ShuffleVector;
    takeOperand(Ty);
    auto *MaskTy = dyn_cast<FixedVectorType>(takeTypedOperand());
    if (!MaskTy || !MaskTy->isIntOrIntVectorTy(32) ||
        Operands[2] >= M.Values.size() || !M.Values[Operands[2]].isConstant())
      return failType("invalid shuffle mask");
    return FixedVectorType::get(Ty->getElementType(), MaskTy->getNumElements());
  }
  const bool IsInsert = In.code() == bitc::FUNC_CODE_INST_INSERTELT;
  I.Opcode = IsInsert ? Op::InsertElement : Op::ExtractElement;
  if (IsInsert)
    takeOperand(Ty->getElementType());
  if (!takeTypedOperand()->isIntegerTy())
    return failType("expected an integer index");
  return IsInsert ? Ty : Ty->getElementType();
}

Type *Reader::readAlloca(Instruction &I) {
  constexpr uint64_t AlignmentMask = 0x1F, HasExplicitType = 0x40;
  I.Opcode = Op::Alloca;
  I.MemoryTy = takeType();
  In.take(); // The count's type.
  const ValueID Count = ValueNumbers.resolve(In.take());
  const uint64_t Flags = In.take();
  I.Alignment = Flags & AlignmentMask;
  if (!(Flags & HasExplicitType) || Count >= M.Values.size() ||
      M.getInteger(Count) != 1U)
    return failType("an alloca must allocate one object");
  return getPointerType(0);
}

Type *Reader::readElementPointer(Instruction &I) {
  I.Opcode = Op::GetElementPtr;
  I.Flags = In.take();
  Type *Ty = I.MemoryTy = takeType();
  Type *PointerTy = takeTypedOperand();
  if (!PointerTy->isPointerTy())
    return failType("expected a pointer");
  while (In.hasMore())
    if (!takeTypedOperand()->isIntegerTy() ||
        (Operands.size() > 2 && !(Ty = getIndexedType(Ty, Operands.back()))))
      return failType("invalid getelementptr index");
  return PointerTy;
}

Type *Reader::readLoadOrStore(Instruction &I) {
  const bool IsLoad = In.code() == bitc::FUNC_CODE_INST_LOAD;
  I.Opcode = IsLoad ? Op::Load : Op::Store;
  takePointerOperand();
  I.MemoryTy = IsLoad ? takeType() : takeTypedOperand();
  I.Alignment = takeAlignment();
  I.Flags = In.take() != 0;
  if (IsLoad)
    return I.MemoryTy;
  std::swap(Operands[0], Operands[1]);
  return nullptr;
}

/// DXC's `atomicrmw` leaves the type of a later-defined operand to its pointer,
/// which in DXIL leads to an integer or into an array of them.
Type *Reader::guessPointee(ValueID Pointer) const {
  Type *Ty = nullptr;
  if (Pointer < M.Values.size()) {
    const Value &V = M.Values[Pointer];
    if (V.Kind == ValueKind::Variable)
      Ty = M.Variables[V.Data].Ty;
    else if (V.Kind == ValueKind::Address)
      Ty = M.Composites[V.Data].IndexedTy;
    else if (V.Kind == ValueKind::Instruction)
      Ty = M.Instructions[V.Data].MemoryTy;
  }
  while (Ty && Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  return Ty && Ty->isIntegerTy() ? Ty : Type::getInt32Ty(Context);
}

Type *Reader::readAtomic(Instruction &I) {
  // Indexed by bitc::RMWOperations.
  static constexpr AtomicRMWInst::BinOp Operations[] = {
      AtomicRMWInst::Xchg, AtomicRMWInst::Add,  AtomicRMWInst::Sub,
      AtomicRMWInst::And,  AtomicRMWInst::Nand, AtomicRMWInst::Or,
      AtomicRMWInst::Xor,  AtomicRMWInst::Max,  AtomicRMWInst::Min,
      AtomicRMWInst::UMax, AtomicRMWInst::UMin};
  takePointerOperand();
  Type *Ty = nullptr;
  if (In.code() == bitc::FUNC_CODE_INST_ATOMICRMW_OLD) {
    const ValueID ID = resolveRelative(In.take());
    Ty = addOperand(ID, ID < M.Values.size() ? M.Values[ID].Ty
                                             : guessPointee(Operands[0]));
  } else {
    Ty = takeTypedOperand();
  }
  if (!Ty->isIntegerTy(32) && !Ty->isIntegerTy(64))
    return failType("an atomic operation needs an integer of 32 or 64 bits");
  I.MemoryTy = Ty;
  if (In.code() == bitc::FUNC_CODE_INST_CMPXCHG) {
    I.Opcode = Op::AtomicCmpXchg;
    takeOperand(Ty);
    return StructType::get(Ty, Type::getInt1Ty(Context));
  }
  const uint64_t Code = In.take();
  if (Code >= std::size(Operations) || Code == bitc::RMW_NAND)
    return failType("DXIL has no atomic operation " + Twine(Code));
  I.Opcode = Op::AtomicRMW;
  I.Variant = Operations[Code];
  return Ty;
}

Type *Reader::readCall(Instruction &I) {
  In.take(); // The attributes.
  const uint64_t Convention = In.take();
  if (Convention >> bitc::CALL_FMF & 1)
    I.Flags = In.take();
  const uint64_t TypeID = In.take();
  const ValueID Callee = resolveRelative(In.take());
  if (!(Convention >> bitc::CALL_EXPLICIT_TYPE & 1) ||
      Callee >= M.Values.size() || M.Values[Callee].Kind != ValueKind::Function)
    return failType("a call does not name a function");
  const Function &F = M.Functions[M.Values[Callee].Data];
  if (TypeID != F.TypeID || In.rest().size() != F.ParameterTys.size())
    return failType("a call does not match its function's type");

  I.Opcode = Op::Call;
  addOperand(Callee, M.Values[Callee].Ty);
  for (Type *Ty : F.ParameterTys) {
    if (!Ty->isMetadataTy()) {
      takeOperand(Ty);
      continue;
    }
    I.Opcode = DebugCall;
    return F.ResultTy->isVoidTy() ? nullptr : failType("a call takes metadata");
  }
  return F.ResultTy->isVoidTy() ? nullptr : F.ResultTy;
}

Type *Reader::readPhi(Instruction &I) {
  I.Opcode = Op::PHI;
  Type *Ty = takeType();
  // An odd field at the end holds flags.
  while (In.rest().size() >= 2) {
    addOperand(resolveRelative(decodeSigned(In.take())), Ty);
    takeBlock();
  }
  return Ty;
}

Type *Reader::readTerminator(Instruction &I) {
  switch (In.code()) {
  case bitc::FUNC_CODE_INST_RET:
    I.Opcode = Op::Ret;
    if ((In.hasMore() ? takeTypedOperand() : Type::getVoidTy(Context)) !=
        M.Functions[Current].ResultTy)
      In.fail("a return does not match its function's type");
    break;
  case bitc::FUNC_CODE_INST_BR:
    I.Opcode = Op::Br;
    takeBlock();
    if (In.hasMore()) {
      takeBlock();
      takeOperand(Type::getInt1Ty(Context));
    }
    break;
  case bitc::FUNC_CODE_INST_SWITCH:
    I.Opcode = Op::Switch;
    readSwitch();
    break;
  default:
    I.Opcode = Op::Unreachable;
    break;
  }
  return nullptr;
}

void Reader::readSwitch() {
  Type *Ty = takeOperand(takeType());
  if (!Ty->isIntegerTy())
    In.fail("a switch needs an integer");
  takeBlock();
  SmallVector<uint64_t, 16> Cases;
  while (In.hasMore()) {
    const ValueID ID = ValueNumbers.resolve(In.take());
    if (ID >= M.Values.size() || !M.getInteger(ID)) {
      In.fail("a case of a switch is not a constant");
      return;
    }
    addOperand(ID, Ty);
    takeBlock();
    Cases.push_back(M.Values[ID].Data);
  }
  sort(Cases);
  if (std::adjacent_find(Cases.begin(), Cases.end()) != Cases.end())
    In.fail("a switch has the same case twice");
}
