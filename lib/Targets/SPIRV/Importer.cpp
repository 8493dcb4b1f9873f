//===- Importer.cpp - Copies from another module --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Copies declarations from a parsed module. Types and constants are shared
/// with the writer's own where SPIR-V demands that. The only change is the one
/// that SPIR-V 1.4 forces: a `BufferBlock` becomes a `Block` in the class
/// `StorageBuffer`.
///
//===----------------------------------------------------------------------===//

#include "Importer.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Decoration;
using spv::Op;

/// The longest chain of declarations that refer to each other. This limit also
/// ends a cycle.
static constexpr unsigned MaxDepth = 512;

Importer::Importer(ModuleBuilder &W, const Binary &Source)
    : Source(Source), W(W), Ids(Source.instructions().size(), Id::None) {
  for (const ParsedInstruction &I : Source.instructions()) {
    const ArrayRef<uint32_t> Words = I.operands();
    if (I.opcode() == Op::OpCapability)
      W.keep(spv::Capability(Words[0]));
    else if (I.opcode() == Op::OpExtension)
      W.keepExtension(decodeString(Words));
    else if (I.opcode() == Op::OpMemoryModel)
      W.setMemoryModel(spv::AddressingModel(Words[0]),
                       spv::MemoryModel(Words[1]));
    else if (I.opcode() == Op::OpTypeForwardPointer)
      Forward.push_back(Words[0]);
    else if (isAnnotation(I) && Source.definition(Words[0]))
      Annotations[Words[0]].push_back(&I);
  }
}

const ParsedInstruction &Importer::get(uint32_t Old) {
  if (const ParsedInstruction *I = Source.definition(Old))
    return *I;
  W.fail(makeError("the kept SPIR-V does not define %{0}", Old));
  return Source.instructions().front();
}

uint32_t Importer::getPart(uint32_t Old, unsigned Index) {
  const ParsedInstruction &T = get(Old);
  Index =
      T.opcode() == Op::OpTypeStruct ? Index : T.opcode() == Op::OpTypePointer;
  return T.Info->Class == InstructionClass::Type && Index < T.operands().size()
             ? T.operands()[Index]
             : 0;
}

std::optional<uint32_t> Importer::findDecoration(uint32_t Old,
                                                 Decoration Kind) const {
  if (const auto Found = Annotations.find(Old); Found != Annotations.end())
    for (const ParsedInstruction *I : Found->second)
      if (I->opcode() == Op::OpDecorate && Decoration(I->operands()[1]) == Kind)
        return I->operands().back();
  return std::nullopt;
}

spv::StorageClass Importer::getClass(uint32_t Old) {
  const ParsedInstruction &Var = get(Old);
  const auto Class =
      spv::StorageClass(Var.operands().empty() ? 0 : Var.operands()[0]);
  if (Class != spv::StorageClass::Uniform || !W.isAtLeast(1, 4) ||
      Source.version() >= makeVersion(1, 4))
    return Class;
  const ParsedInstruction *T = &get(getPart(Var.ResultType));
  while (T->opcode() == Op::OpTypeArray ||
         T->opcode() == Op::OpTypeRuntimeArray) {
    const ParsedInstruction *Element = &get(T->operands()[0]);
    if (Element >= std::exchange(T, Element))
      break;
  }
  return findDecoration(T->Result, Decoration::BufferBlock)
             ? spv::StorageClass::StorageBuffer
             : Class;
}

OperandList Importer::translate(const ParsedInstruction &I,
                                function_ref<Id(uint32_t)> Map) {
  OperandList Ops;
  for (const uint32_t Word : I.operands())
    Ops.push_back(Literal{Word});
  Source.forEachId(I, [&](const uint32_t &Old) {
    Ops[&Old - I.operands().data()] = Map(Old);
  });
  return Ops;
}

void Importer::annotate(uint32_t Old, Id New) {
  const auto Found = Annotations.find(Old);
  if (Found == Annotations.end())
    return;
  for (const ParsedInstruction *I : Found->second) {
    OperandList Ops = translate(
        *I, [&](uint32_t Other) { return Other == Old ? New : import(Other); });
    if (I->opcode() == Op::OpName || I->opcode() == Op::OpMemberName) {
      if (!W.omitsNames())
        W.append(ModuleBuilder::Names, I->opcode(), Ops);
      continue;
    }
    const auto Kind = I->opcode() == Op::OpDecorate ? Decoration(Ops[1].Word)
                                                    : Decoration::Max;
    if (const auto Bound = Bindings.find(Old);
        Bound != Bindings.end() &&
        (Kind == Decoration::DescriptorSet || Kind == Decoration::Binding))
      Ops[2] = Literal{Kind == Decoration::Binding ? Bound->second.second
                                                   : Bound->second.first};
    if (Kind == Decoration::BufferBlock && W.isAtLeast(1, 4))
      Ops[1] = Decoration::Block;
    W.append(ModuleBuilder::Decorations, I->opcode(), Ops);
  }
}

Id Importer::declareVariable(const ParsedInstruction &I) {
  OperandList Ops = translate(I);
  const spv::StorageClass Class = getClass(I.Result);
  const bool IsMoved = Ops[0].Word != to_underlying(Class);
  const Id Type = IsMoved
                      ? W.getPointerType(Class, import(getPart(I.ResultType)))
                      : import(I.ResultType);
  Ops[0] = Literal{to_underlying(Class)};
  const Id Result = W.declare(I.opcode(), Type, Ops);
  Ids[Source.indexOf(I)] = Result;
  annotate(I.Result, Result);
  return Result;
}

Id Importer::declare(const ParsedInstruction &I) {
  const Op Opcode = I.opcode();
  if (Opcode == Op::OpString)
    return W.getString(decodeString(I.operands()));
  if (Opcode == Op::OpExtInstImport)
    return W.getInstructionSet(decodeString(I.operands()));
  if (isVariable(I))
    return declareVariable(I);
  if (I.Info->Class != InstructionClass::Type &&
      I.Info->Class != InstructionClass::Constant && Opcode != Op::OpUndef)
    return W.fail(
        makeError("%{0} of the kept SPIR-V is not a declaration", I.Result));
  if (Opcode == Op::OpTypePointer && is_contained(Forward, I.Result)) {
    const Id Result = W.createId();
    W.append(ModuleBuilder::Declarations, Op::OpTypeForwardPointer,
             {Result, Literal{I.operands()[0]}});
    Undefined.push_back(I.Result);
    return Result;
  }

  // The ids in a decoration must come before what it decorates.
  for (const ParsedInstruction *A : Annotations.lookup(I.Result))
    if (A->opcode() > Op::OpMemberDecorate)
      translate(*A, [&](uint32_t Old) {
        return Old == I.Result ? Id::None : import(Old);
      });
  const Id Type = I.ResultType ? import(I.ResultType) : Id::None;
  const OperandList Ops = translate(I);
  // Two declarations with the same words must stay apart if their decorations
  // differ, so those are a part of the key.
  uint32_t Tag = 0;
  for (const Decoration Kind :
       {Decoration::ArrayStride, Decoration::SpecId, Decoration::BuiltIn})
    if (const std::optional<uint32_t> Number = findDecoration(I.Result, Kind))
      Tag = *Number + (Kind != Decoration::ArrayStride);
  const bool IsArray =
      Opcode == Op::OpTypeArray || Opcode == Op::OpTypeRuntimeArray;
  bool IsNew = true;
  const Id Result = Opcode == Op::OpTypeStruct ||
                            (IsArray && !Tag && hasAnnotations(I.Result))
                        ? W.declare(Opcode, Type, Ops)
                        : W.getShared(Opcode, Type, Ops, Tag, IsNew);
  Ids[Source.indexOf(I)] = Result;
  if (IsNew)
    annotate(I.Result, Result);
  return Result;
}

Id Importer::import(uint32_t Old) {
  const ParsedInstruction &I = get(Old);
  Id &Known = Ids[Source.indexOf(I)];
  if (Known != Id::None)
    return Known;
  if (W.hasFailed() || Depth == MaxDepth)
    return W.fail(makeError(
        pastLimit("declarations nest past the limit of {0}"), MaxDepth));
  ++Depth;
  Known = declare(I);
  // A pointer type that was declared forward is defined after the struct that
  // holds it.
  while (Depth == 1 && !Undefined.empty()) {
    const ParsedInstruction &Pointer = get(Undefined.pop_back_val());
    W.append(ModuleBuilder::Declarations, Op::OpTypePointer,
             {import(Pointer.Result)}, translate(Pointer));
    annotate(Pointer.Result, import(Pointer.Result));
  }
  --Depth;
  return Known;
}

void Importer::copySources() {
  for (const ParsedInstruction &I : Source.instructions()) {
    if (I.opcode() == Op::OpModuleProcessed)
      W.append(ModuleBuilder::Processes, I.opcode(), translate(I));
    else if (is_contained(
                 {Op::OpSource, Op::OpSourceContinued, Op::OpSourceExtension},
                 I.opcode()))
      W.append(ModuleBuilder::Sources, I.opcode(), translate(I));
  }
}
