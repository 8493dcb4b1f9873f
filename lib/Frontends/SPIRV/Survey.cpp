//===- Survey.cpp - How variables are used --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds out how each variable is used, in one pass over the module, since its
/// form must be chosen before its first access. A variable with a run-time
/// index needs memory, and one that only ever holds a constant becomes a table.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Variable.h"
#include "spirv/unified1/GLSL.std.450.h"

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
  void noteUnknownUses(const ParsedInstruction &I);
  void noteKeptUses(const ParsedInstruction &I);
  void noteFlow(uint32_t Id, Definition *Holder);
  void noteAccess(uint32_t Pointer, uint32_t Type);
  void noteForwarding(uint32_t Pointer, const ParsedInstruction &Stored);
  void mark(Definition *Root, bool Definition::*Flag);

  Op opcodeOf(uint32_t Id) const {
    const ParsedInstruction *I = C.Input.definition(Id);
    return I ? I->opcode() : Op::OpNop;
  }

  bool isAggregate(uint32_t Type) const {
    return is_contained({Op::OpTypeMatrix, Op::OpTypeArray, Op::OpTypeStruct},
                        opcodeOf(Type));
  }
  /// The variable or parameter that \p Id points into, or null.
  Definition *rootOf(uint32_t Id) const {
    const ParsedInstruction *I = C.Input.definition(Id);
    return I ? C.definition(*I).Root : nullptr;
  }

  Context &C;
  /// The variables and parameters that calls pass for each parameter.
  DenseMap<Definition *, SmallVector<Definition *, 2>> Arguments;
  /// The variables and parameters that each is copied to.
  DenseMap<Definition *, SmallVector<Definition *, 2>> Copies;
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
    Definition *Own = &C.definition(*Parameter);
    if (Definition *Root = rootOf(Argument)) {
      Arguments[Own].push_back(Root);
      Copies[Root].push_back(Own);
    } else if (C.keeps()) {
      noteFlow(Argument, Own);
    }
  }
}

/// Keeps each variable that an operand of \p I points into.
void Survey::noteUnknownUses(const ParsedInstruction &I) {
  if (any_of(I.operands(), [&](uint32_t Word) { return rootOf(Word); }))
    C.Input.forEachId(I, [&](uint32_t Id) {
      mark(rootOf(Id), &Definition::IsKept);
      mark(rootOf(Id), &Definition::IsRead);
    });
}

/// Notes that the value \p Id goes into a variable or a parameter.
void Survey::noteFlow(uint32_t Id, Definition *Holder) {
  const ParsedInstruction *I = C.Input.definition(Id);
  while (I &&
         (I->opcode() == Op::OpCopyLogical ||
          I->opcode() == Op::OpCompositeExtract) &&
         C.spend())
    I = C.Input.definition(I->operands()[0]);
  if (!I || !Holder || I->Info->Class == InstructionClass::Constant)
    return;
  Definition *Source =
      I->opcode() == Op::OpLoad ? rootOf(I->operands()[0]) : rootOf(I->Result);
  using Class = spv::StorageClass;
  if (Source && (!Source->Variable || isPerInvocation(*Source->Variable)))
    Copies[Source].push_back(Holder);
  else if (!Source ||
           !is_contained({Class::Uniform, Class::PushConstant, Class::Input},
                         getStorageClass(*Source->Variable)))
    mark(Holder, &Definition::HoldsComputed);
}

/// Notes a load or a store of a value of \p Type.
void Survey::noteAccess(uint32_t Pointer, uint32_t Type) {
  if (isAggregate(Type))
    mark(rootOf(Pointer), &Definition::IsAccessedWhole);
}

/// Keeps an input that is copied whole to an output, since the IR would load it
/// row by row and put it together again.
void Survey::noteForwarding(uint32_t Pointer, const ParsedInstruction &Stored) {
  const auto IsIn = [](const Definition *Root, spv::StorageClass Class) {
    return Root && Root->Variable && getStorageClass(*Root->Variable) == Class;
  };
  if (C.Level != Keeping::All || Stored.opcode() != Op::OpLoad ||
      !isAggregate(Stored.ResultType))
    return;
  Definition *Source = rootOf(Stored.operands()[0]);
  if (IsIn(Source, spv::StorageClass::Input) &&
      IsIn(rootOf(Pointer), spv::StorageClass::Output))
    mark(Source, &Definition::IsKept);
}

/// Finds the variables that an instruction which rides will use.
void Survey::noteKeptUses(const ParsedInstruction &I) {
  const ArrayRef<uint32_t> Words = I.operands();
  const auto IsShared = [&](unsigned Mask) {
    return Words.size() > Mask && hasBits(Words[Mask], SharedAccess);
  };
  switch (I.opcode()) {
  case Op::OpAccessChain:
  case Op::OpInBoundsAccessChain:
    return mark(rootOf(Words[0]), &Definition::IsEntered);
  case Op::OpStore:
    // A stored pointer may be used anywhere.
    mark(rootOf(Words[1]), &Definition::IsKept);
    mark(rootOf(Words[1]), &Definition::IsRead);
    noteAccess(Words[0], C.instruction(Words[1]).ResultType);
    noteFlow(Words[1], rootOf(Words[0]));
    noteForwarding(Words[0], C.instruction(Words[1]));
    return IsShared(2) ? noteUnknownUses(I) : void();
  case Op::OpLoad:
    mark(rootOf(Words[0]), &Definition::IsRead);
    noteAccess(Words[0], I.ResultType);
    return IsShared(1) ? noteUnknownUses(I) : void();
  case Op::OpCopyMemory:
    mark(rootOf(Words[1]), &Definition::IsRead);
    for (const uint32_t Pointer : Words.take_front(C.mayRide() ? 2 : 0))
      mark(rootOf(Pointer), &Definition::IsKept);
    return;
  case Op::OpExtInst:
    if (isGLSLSet(C.instruction(Words[0]))
            ? C.mayRide() &&
                  (Words[1] == GLSLstd450Modf || Words[1] == GLSLstd450Frexp)
            : !C.definition(Words[0]).IsNonSemantic)
      noteUnknownUses(I);
    return;
  case Op::OpFunctionCall:
  case Op::OpCopyObject:
  case Op::OpVariable:
    return;
  default:
    if (findAtomicKind(I.opcode()))
      mark(rootOf(Words[0]), &Definition::IsRead);
    if (findAtomicKind(I.opcode()) ? !isRelaxedAtomic(C, I)
                                   : !isKnownQuery(I.opcode()))
      noteUnknownUses(I);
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
    Def.Variable = &I;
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
  // A phi may take a pointer that comes later.
  for (const ParsedInstruction *I = C.FirstFunction;
       C.keeps() && I != C.Input.instructions().end(); ++I)
    noteKeptUses(*I);
  while (!Marked.empty()) {
    const auto [Parameter, Flag] = Marked.pop_back_val();
    const auto Spread = [&, From = Parameter, Flag = Flag](const auto &Edges) {
      if (const auto Found = Edges.find(From); Found != Edges.end())
        for (Definition *To : Found->second)
          mark(To, Flag);
    };
    Spread(Arguments);
    if (Flag == &Definition::HoldsComputed)
      Spread(Copies);
  }
}

void spirv::surveyVariables(Context &C) { Survey(C).run(); }

bool spirv::isDeadStore(Context &C) {
  if (!C.mayRide() ||
      (C.opcode() != Op::OpStore && C.opcode() != Op::OpCopyMemory))
    return false;
  const Definition *Root = C.definition(C.word(0)).Root;
  if (!Root || !Root->Variable || Root->IsRead)
    return false;
  // Blocks in workgroup memory are views of the same bytes.
  return isPerInvocation(*Root->Variable) ||
         (getStorageClass(*Root->Variable) == spv::StorageClass::Workgroup &&
          !is_contained(C.Capabilities,
                        spv::Capability::WorkgroupMemoryExplicitLayoutKHR));
}
