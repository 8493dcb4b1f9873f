//===- ModuleBuilder.cpp - Assembles a SPIR-V module ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Assembles a SPIR-V module.
///
//===----------------------------------------------------------------------===//

#include "ModuleBuilder.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/SPIRV/Binary.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Capability;
using spv::Op;

// SPIR-V's universal limits.
static constexpr uint32_t MaxBound = 4194303;
/// Names are only for people, so a longer one is cut.
static constexpr size_t MaxNameLength = 1024;

void writer::appendText(OperandList &Ops, StringRef Text) {
  SmallVector<uint32_t, 16> Words;
  appendString(Words, Text);
  for (const uint32_t Word : Words)
    Ops.push_back(Literal{Word});
}

ModuleBuilder::ModuleBuilder(uint32_t Version) : Version(Version) {}

Id ModuleBuilder::fail(Error Cause) {
  Failure.keep(Current && !Failure ? atSourceOf(*Current, std::move(Cause))
                                   : std::move(Cause));
  return createId();
}

void ModuleBuilder::append(Section S, Op Opcode, Operands Head, Operands Tail) {
  const size_t Size = 1 + Head.size() + Tail.size();
  if (Size > MaxInstructionWords)
    fail(ErrorKind::Limit, findOpcode(Opcode)->name() +
                               " would pass SPIR-V's limit of 65535 words");
  Needs.note(Opcode);
  SmallVectorImpl<uint32_t> &Words = Sections[S];
  Words.resize_for_overwrite(Words.size() + Size);
  uint32_t *Next = Words.end() - Size;
  *Next++ = Size << spv::WordCountShift | uint32_t(Opcode);
  for (Operands Ops : {Head, Tail}) {
    for (Operand O : Ops) {
      *Next++ = O.Word;
      if (O.isEnumerant())
        Needs.note(O);
    }
  }
}

Id &ModuleBuilder::findShared(Op Opcode, Id Type, Operands Ops, uint32_t Tag) {
  SmallVector<uint32_t, 16> Key = {uint32_t(Opcode), uint32_t(Type), Tag};
  for (Operand O : Ops)
    Key.push_back(O.Word);
  return Shared[Key];
}

Id ModuleBuilder::declare(Op Opcode, Id Type, Operands Ops) {
  const Id Result = createId();
  if (Type == Id::None)
    append(Declarations, Opcode, {Result}, Ops);
  else
    append(Declarations, Opcode, {Type, Result}, Ops);
  return Result;
}

Id ModuleBuilder::getShared(Op Opcode, Id Type, Operands Ops, uint32_t Tag,
                            bool &IsNew) {
  Id &Result = findShared(Opcode, Type, Ops, Tag);
  IsNew = Result == Id::None;
  if (IsNew)
    Result = declare(Opcode, Type, Ops);
  return Result;
}

Id ModuleBuilder::getConstant(Op Opcode, Id Type, Operands Ops) {
  bool IsNew = false;
  return getShared(Opcode, Type, Ops, 0, IsNew);
}

Id ModuleBuilder::getString(StringRef Text) {
  OperandList Ops;
  appendText(Ops, Text);
  Id &Result = findShared(Op::OpString, Id::None, Ops, 0);
  if (Result == Id::None)
    append(Strings, Op::OpString, {Result = createId()}, Ops);
  return Result;
}

Id ModuleBuilder::getInstructionSet(StringRef Name) {
  for (const auto &[Known, Set] : Sets)
    if (Known == Name)
      return Set;
  if (Name.starts_with(NonSemanticPrefix) && !isAtLeast(1, 6))
    keepExtension("SPV_KHR_non_semantic_info");
  return Sets.emplace_back(Name, createId()).second;
}

void ModuleBuilder::setMemoryModel(spv::AddressingModel Addressing,
                                   spv::MemoryModel NewModel) {
  UsesAddresses |= Addressing != spv::AddressingModel::Logical;
  Model = NewModel;
}

void ModuleBuilder::endFunction(size_t Position) {
  Sections[Code].insert(Sections[Code].begin() + Position,
                        Sections[Locals].begin(), Sections[Locals].end());
  Sections[Locals].clear();
  emitVoid(Op::OpFunctionEnd);
}

Id ModuleBuilder::getType(Op Opcode, Operands Ops) {
  return getConstant(Opcode, Id::None, Ops);
}

Id ModuleBuilder::getIntType(unsigned Bits, bool Signed) {
  if (Bits == 32 && !Signed && UIntType != Id::None)
    return UIntType;
  const Id Type = getType(Op::OpTypeInt, {Literal{Bits}, Literal{Signed}});
  if (Bits == 32 && !Signed)
    UIntType = Type;
  return Type;
}

Id ModuleBuilder::getFloatType(unsigned Bits) {
  return getType(Op::OpTypeFloat, {Literal{Bits}});
}

Id ModuleBuilder::getVectorType(Id Scalar, unsigned Components) {
  return Components == 1
             ? Scalar
             : getType(Op::OpTypeVector, {Scalar, Literal{Components}});
}

Id ModuleBuilder::getPointerType(spv::StorageClass Class, Id Pointee) {
  return getType(Op::OpTypePointer, {Class, Pointee});
}

Id ModuleBuilder::getArrayType(Id Element, unsigned Length, unsigned Stride) {
  const Op Opcode = Length ? Op::OpTypeArray : Op::OpTypeRuntimeArray;
  OperandList Ops = {Element};
  if (Length)
    Ops.push_back(getUInt(Length));
  bool IsNew = false;
  const Id Result = getShared(Opcode, Id::None, Ops, Stride, IsNew);
  if (IsNew && Stride)
    decorate(Result, spv::Decoration::ArrayStride, Literal{Stride});
  return Result;
}

Id ModuleBuilder::getBlockType(Id Member, spv::Decoration Kind, bool Coherent) {
  Id &Result = findShared(Op::OpTypeStruct, Id::None, {Member},
                          /*Tag=*/2 * uint32_t(Kind) + Coherent);
  if (Result == Id::None) {
    Result = declare(Op::OpTypeStruct, Id::None, {Member});
    decorate(Result, Kind);
    decorateMember(Result, 0, {spv::Decoration::Offset, Literal{0}});
    if (Coherent)
      decorateMember(Result, 0, {spv::Decoration::Coherent});
  }
  return Result;
}

Id ModuleBuilder::getUInt(uint32_t Value) {
  const bool Small = Value < SmallUInts.size();
  if (Small && SmallUInts[Value] != Id::None)
    return SmallUInts[Value];
  const Id Result =
      getConstant(Op::OpConstant, getIntType(32), {Literal{Value}});
  if (Small)
    SmallUInts[Value] = Result;
  return Result;
}

Id ModuleBuilder::declareVariable(spv::StorageClass Class, Id Type,
                                  Id Initial) {
  const Id Pointer = getPointerType(Class, Type);
  return Initial == Id::None
             ? declare(Op::OpVariable, Pointer, {Class})
             : declare(Op::OpVariable, Pointer, {Class, Initial});
}

void ModuleBuilder::decorate(Id Target, spv::Decoration Decoration) {
  append(Decorations, Op::OpDecorate, {Target, Decoration});
}

void ModuleBuilder::decorate(Id Target, spv::Decoration Decoration,
                             Operand Value) {
  append(Decorations, Op::OpDecorate, {Target, Decoration, Value});
}

void ModuleBuilder::decorateMember(Id Struct, unsigned Member,
                                   Operands Decoration) {
  append(Decorations, Op::OpMemberDecorate, {Struct, Literal{Member}},
         Decoration);
}

void ModuleBuilder::setName(Id Target, StringRef Name) {
  if (Name.empty() || OmitsNames)
    return;
  OperandList Text;
  appendText(Text, Name.take_front(MaxNameLength));
  append(Names, Op::OpName, {Target}, Text);
}

void ModuleBuilder::setMemberName(Id Struct, unsigned Member, StringRef Name) {
  if (Name.empty() || OmitsNames)
    return;
  OperandList Text;
  appendText(Text, Name.take_front(MaxNameLength));
  append(Names, Op::OpMemberName, {Struct, Literal{Member}}, Text);
}

void ModuleBuilder::addEntryPoint(spv::ExecutionModel Model, Id Function,
                                  StringRef Name, ArrayRef<Id> Variables) {
  OperandList Ops;
  appendText(Ops, Name);
  Ops.append(Variables.begin(), Variables.end());
  append(EntryPoints, Op::OpEntryPoint, {Model, Function}, Ops);
}

void ModuleBuilder::addMode(Id Function, spv::ExecutionMode Mode,
                            Operands Values) {
  append(Modes, Op::OpExecutionMode, {Function, Mode}, Values);
}

Id ModuleBuilder::emit(Op Opcode, Id Type, Operands Ops) {
  const Id Result = createId();
  append(Code, Opcode, {Type, Result}, Ops);
  return Result;
}

void ModuleBuilder::emitVoid(Op Opcode, Operands Ops) {
  append(Code, Opcode, Ops);
}

Id ModuleBuilder::emitExtended(GLSLstd450 Instruction, Id Type, Operands Ops) {
  if (ExtendedSet == Id::None)
    ExtendedSet = getInstructionSet(GLSLSetName);
  Needs.noteExtended(Instruction);
  const Id Result = createId();
  append(Code, Op::OpExtInst,
         {Type, Result, ExtendedSet, Literal{uint32_t(Instruction)}}, Ops);
  return Result;
}

Id ModuleBuilder::emitOnce(Op Opcode, Id Type, Operands Ops, bool *IsNew) {
  Id &Result = findShared(Opcode, Type, Ops, uint32_t(CurrentBlock));
  if (IsNew)
    *IsNew = Result == Id::None;
  if (Result == Id::None)
    Result = emit(Opcode, Type, Ops);
  return Result;
}

void ModuleBuilder::startBlock(Id Label) {
  CurrentBlock = Label;
  append(Code, Op::OpLabel, {Label});
}

Error ModuleBuilder::finish(SmallVectorImpl<char> &Out) {
  if (Bound > MaxBound)
    fail(ErrorKind::Limit, "the shader passes SPIR-V's limit of 4194303 ids");
  if (hasFailed())
    return Failure.get();
  const spv::AddressingModel Addressing =
      UsesAddresses ? spv::AddressingModel::PhysicalStorageBuffer64
                    : spv::AddressingModel::Logical;
  Needs.note(Addressing);
  if (Error E = Needs.resolve(Version))
    return E;

  // The generator has no registered number, and the schema is reserved.
  Sections[Preamble] = {spv::MagicNumber, Version, 0, Bound, 0};
  for (Capability C : Needs.capabilities())
    append(Preamble, Op::OpCapability, {Literal{uint32_t(C)}});
  for (const std::string &Extension : Needs.extensions()) {
    OperandList Name;
    appendText(Name, Extension);
    append(Preamble, Op::OpExtension, Name);
  }
  for (const auto &[Text, Set] : Sets) {
    OperandList Name;
    appendText(Name, Text);
    append(Preamble, Op::OpExtInstImport, {Set}, Name);
  }
  append(Preamble, Op::OpMemoryModel, {Addressing, Model});

  size_t Words = 0;
  for (ArrayRef<uint32_t> Section : Sections)
    Words += Section.size();
  Out.resize_for_overwrite(Out.size() + Words * sizeof(uint32_t));
  char *Next = Out.end() - Words * sizeof(uint32_t);
  for (ArrayRef<uint32_t> Section : Sections) {
    for (uint32_t Word : Section)
      support::endian::write32le(std::exchange(Next, Next + sizeof(Word)),
                                 Word);
  }
  return Error::success();
}
