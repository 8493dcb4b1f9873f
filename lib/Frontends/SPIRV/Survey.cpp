//===- Survey.cpp - How variables are used --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A variable's form is chosen before its first access, so one pass over the
/// module looks ahead: a variable with a run-time index needs memory, and one
/// that only ever holds a constant is a table.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

namespace {

class Survey {
public:
  explicit Survey(Context &C) : C(C) {}

  void run();

private:
  void visit(const ParsedInstruction &I);
  void noteContent(Definition &Variable, uint32_t Id);
  void noteCall(ArrayRef<uint32_t> Words);
  void noteWrite(uint32_t Pointer);
  void noteLoad(uint32_t Pointer, ArrayRef<uint32_t> MemoryOperands);
  void noteHolder(const Definition &Holder);
  void mark(Definition *Root, bool Definition::*Flag);

  Op opcodeOf(uint32_t Id) const {
    const ParsedInstruction *I = C.Input.definition(Id);
    return I ? I->opcode() : Op::OpNop;
  }

  /// The variable or parameter that \p Id points into, or null.
  Definition *rootOf(uint32_t Id) const {
    const ParsedInstruction *I = C.Input.definition(Id);
    return I ? C.definition(*I).Root : nullptr;
  }

  Context &C;
  /// The variables and parameters that calls pass for each parameter.
  DenseMap<Definition *, SmallVector<Definition *, 2>> Arguments;
  /// The roots that have a flag which their arguments do not have yet.
  SmallVector<std::pair<Definition *, bool Definition::*>> Marked;
};

} // namespace

void Survey::noteContent(Definition &Variable, uint32_t Id) {
  const Op Opcode = opcodeOf(Id);
  if (Variable.OnlyContent ||
      (Opcode != Op::OpConstantComposite && Opcode != Op::OpConstantNull))
    Variable.IsRewritten = true;
  else
    Variable.OnlyContent = C.Input.definition(Id);
}

void Survey::noteWrite(uint32_t Pointer) {
  if (Definition *Root = rootOf(Pointer))
    Root->IsRewritten = true;
}

/// Sets a flag that also holds for whatever is passed for a parameter.
void Survey::mark(Definition *Root, bool Definition::*Flag) {
  if (Root && !std::exchange(Root->*Flag, true))
    Marked.emplace_back(Root, Flag);
}

void Survey::noteLoad(uint32_t Pointer, ArrayRef<uint32_t> MemoryOperands) {
  if (!MemoryOperands.empty() && hasBits(MemoryOperands[0], SharedAccess))
    mark(rootOf(Pointer), &Definition::SeesOthers);
}

/// The decorations of what holds a device address apply to the memory there.
void Survey::noteHolder(const Definition &Holder) {
  if (!Holder.Decor)
    return;
  C.HasCoherentAddresses |= Holder.Decor->Coherent;
  C.HasVolatileAddresses |= Holder.Decor->Volatile;
}

void Survey::noteCall(ArrayRef<uint32_t> Words) {
  const ParsedInstruction *Parameter = C.Input.definition(Words[0]);
  const ParsedInstruction *End = C.Input.instructions().end();
  for (const uint32_t Argument : Words.drop_front()) {
    noteWrite(Argument);
    // Debug instructions may stand between the parameters.
    while (Parameter && ++Parameter != End && !Parameter->Result && C.spend())
      continue;
    if (!Parameter || Parameter == End)
      return;
    if (Definition *Root = rootOf(Argument))
      Arguments[&C.definition(*Parameter)].push_back(Root);
  }
}

void Survey::visit(const ParsedInstruction &I) {
  const ArrayRef<uint32_t> Words = I.operands();
  Definition &Def = C.definition(I);
  switch (I.opcode()) {
  case Op::OpVariable:
    if (Words.size() > 1)
      noteContent(Def, Words[1]);
    if (is_contained({spv::StorageClass::Function, spv::StorageClass::Private},
                     spv::StorageClass(Words[0])))
      noteHolder(Def);
    Def.Root = &Def;
    return;
  case Op::OpFunctionParameter:
    noteHolder(Def);
    Def.Root = &Def;
    return;
  case Op::OpAccessChain:
  case Op::OpInBoundsAccessChain:
  case Op::OpCopyObject:
    Def.Root = rootOf(Words[0]);
    if (Def.Root && !Def.Root->IsIndexed &&
        any_of(Words.drop_front(),
               [&](uint32_t Id) { return opcodeOf(Id) != Op::OpConstant; }))
      mark(Def.Root, &Definition::IsIndexed);
    return;
  case Op::OpLoad:
    return noteLoad(Words[0], Words.drop_front());
  case Op::OpAtomicLoad:
    return mark(rootOf(Words[0]), &Definition::SeesOthers);
  case Op::OpStore:
    if (opcodeOf(Words[0]) == Op::OpVariable)
      return noteContent(C.definition(Words[0]), Words[1]);
    return noteWrite(Words[0]);
  case Op::OpCopyMemory:
    noteLoad(Words[1], Words.drop_front(findSourceMask(Words)));
    return noteWrite(Words[0]);
  case Op::OpExtInst:
    // Modf and Frexp write through their last operand.
    return noteWrite(Words.back());
  case Op::OpFunctionCall:
    return noteCall(Words);
  default:
    return;
  }
}

void Survey::run() {
  for (const ParsedInstruction &I : C.Input.instructions())
    visit(I);
  while (!Marked.empty()) {
    const auto [Parameter, Flag] = Marked.pop_back_val();
    const auto Passed = Arguments.find(Parameter);
    if (Passed == Arguments.end())
      continue;
    for (Definition *Argument : Passed->second)
      mark(Argument, Flag);
  }
}

void spirv::surveyVariables(Context &C) { Survey(C).run(); }
