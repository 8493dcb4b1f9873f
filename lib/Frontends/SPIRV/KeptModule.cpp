//===- KeptModule.cpp - Collects the SPIR-V to keep -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds all that the kept declarations refer to, and writes them in the order
/// of the input, each followed by its names and decorations.
///
//===----------------------------------------------------------------------===//

#include "KeptModule.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

void spirv::appendInstruction(SmallVectorImpl<uint32_t> &Words, Op Opcode,
                              ArrayRef<uint32_t> Head,
                              ArrayRef<uint32_t> Tail) {
  Words.push_back((1 + Head.size() + Tail.size()) << spv::WordCountShift |
                  to_underlying(Opcode));
  append_range(Words, Head);
  append_range(Words, Tail);
}

KeptModule::KeptModule(const Binary &Input)
    : Input(Input), Bound(Input.bound()) {}

void KeptModule::keep(const ParsedInstruction &I) {
  append_range(Head, ArrayRef(I.Words, I.size()));
  Input.forEachId(I, [&](uint32_t Id) { keep(Id); });
}

void KeptModule::keepEntryPoint(const ParsedInstruction &Entry,
                                ArrayRef<uint32_t> Variables) {
  const ArrayRef<uint32_t> Words = Entry.operands();
  appendInstruction(Head, Op::OpEntryPoint,
                    Words.take_front(2 + stringWords(Words.drop_front(2))),
                    Variables);
  append_range(Pending, Variables);
}

void KeptModule::findAnnotations() {
  auto &All = Annotations.emplace();
  const auto Add = [&](uint32_t Id, Annotation A) {
    // A group may repeat a decoration, which a declaration itself must not.
    if (Input.definition(Id) &&
        (A.Opcode != Op::OpDecorate ||
         none_of(All[Id], [&](const Annotation &Earlier) {
           return Earlier.Opcode == A.Opcode && Earlier.Words == A.Words;
         })))
      All[Id].push_back(std::move(A));
  };
  for (const ParsedInstruction &I : Input.instructions()) {
    const ArrayRef<uint32_t> Words = I.operands();
    const Op Opcode = I.opcode();
    if (Opcode == Op::OpFunction)
      break;
    if (isAnnotation(I))
      Add(Words[0], {Opcode, WordList(Words.drop_front()), &I});
    if ((Opcode != Op::OpGroupDecorate &&
         Opcode != Op::OpGroupMemberDecorate) ||
        !Input.definition(Words[0]))
      continue;
    // The reader has limited the work that groups make.
    const SmallVector<Annotation, 0> Group = All.lookup(Words[0]);
    const bool OfMembers = Opcode == Op::OpGroupMemberDecorate;
    for (unsigned N = 1; N < Words.size(); N += 1 + OfMembers) {
      for (Annotation A : Group) {
        if (A.Opcode != Op::OpDecorate)
          continue;
        if (OfMembers) {
          A.Opcode = Op::OpMemberDecorate;
          A.Words.insert(A.Words.begin(), Words[N + 1]);
        }
        Add(Words[N], std::move(A));
      }
    }
  }
}

ArrayRef<Annotation> KeptModule::getAnnotations(uint32_t Id) {
  if (!Annotations)
    findAnnotations();
  const auto Found = Annotations->find(Id);
  return Found == Annotations->end() ? ArrayRef<Annotation>() : Found->second;
}

uint32_t KeptModule::addSnippet(WordList Words, ArrayRef<unsigned> Locals) {
  const auto [Known, IsNew] = Snippets.try_emplace(Words, Bound);
  if (!IsNew)
    return Known->second;
  for (const unsigned Position : Locals) {
    Words[Position] += Known->second - FirstLocal;
    Bound = std::max(Bound, Words[Position] + 1);
  }
  append_range(Code, Words);
  return Known->second;
}

void KeptModule::keepPending() {
  const auto Keep = [&](uint32_t Id) { keep(Id); };
  IsKept.resize(Input.instructions().size());
  while (!Pending.empty()) {
    const ParsedInstruction *I = Input.definition(Pending.pop_back_val());
    // A mode names its function, which the output has in another form.
    if (!I || I->opcode() == Op::OpFunction || IsKept[Input.indexOf(*I)])
      continue;
    IsKept.set(Input.indexOf(*I));
    keep(I->ResultType);
    if (!Folded.contains(I->Result))
      Input.forEachId(*I, Keep);
    for (const Annotation &A : getAnnotations(I->Result))
      if (A.Opcode != Op::OpName && A.Opcode != Op::OpDecorate &&
          A.Opcode != Op::OpMemberName && A.Opcode != Op::OpMemberDecorate)
        Input.forEachId(*A.Source, Keep);
  }
}

void KeptModule::writeDeclaration(const ParsedInstruction &I,
                                  SmallVectorImpl<uint32_t> &Words) {
  if (const auto *Value =
          dyn_cast_or_null<ConstantInt>(Folded.lookup(I.Result))) {
    const ParsedInstruction &Type = *Input.definition(I.ResultType);
    const bool IsSigned = Type.opcode() == Op::OpTypeInt && Type.operands()[1];
    const uint64_t Bits =
        IsSigned ? Value->getSExtValue() : Value->getZExtValue();
    const uint32_t Halves[] = {Lo_32(Bits), Hi_32(Bits)};
    if (Value->getBitWidth() == 1)
      appendInstruction(Words, Bits ? Op::OpConstantTrue : Op::OpConstantFalse,
                        {I.ResultType, I.Result});
    else
      appendInstruction(Words, Op::OpConstant, {I.ResultType, I.Result},
                        ArrayRef(Halves, divideCeil(Value->getBitWidth(), 32)));
  } else if (is_contained(Uninitialized, I.Result)) {
    appendInstruction(Words, I.opcode(),
                      {I.ResultType, I.Result, I.operands()[0]});
  } else {
    append_range(Words, ArrayRef(I.Words, I.size()));
  }
  const bool IsFrozen = is_contained(
      {Op::OpConstant, Op::OpConstantTrue, Op::OpConstantFalse}, I.opcode());
  for (const Annotation &A : getAnnotations(I.Result))
    if (!IsFrozen || A.Opcode != Op::OpDecorate ||
        spv::Decoration(A.Words[0]) != spv::Decoration::SpecId)
      appendInstruction(Words, A.Opcode, I.Result, A.Words);
}

Expected<std::vector<uint32_t>> KeptModule::finish() {
  if (Bound > MaxIdBound)
    return makeError(pastLimit("the shader passes SPIR-V's limit of {0} ids"),
                     MaxIdBound);
  keepPending();
  SmallVector<uint32_t, 0> Words = {spv::MagicNumber, Input.version(), 0, Bound,
                                    0};
  append_range(Words, Head);
  for (const ParsedInstruction &I : Input.instructions()) {
    const ParsedInstruction *Forward = I.opcode() == Op::OpTypeForwardPointer
                                           ? Input.definition(I.operands()[0])
                                           : nullptr;
    if (Forward && IsKept[Input.indexOf(*Forward)])
      append_range(Words, ArrayRef(I.Words, I.size()));
    else if (IsKept[Input.indexOf(I)])
      writeDeclaration(I, Words);
  }
  append_range(Words, Code);
  // The operands of an invalid instruction may not fit its snippet.
  if (!Code.empty())
    if (Error E = Binary::parse(Words).takeError())
      return E;
  return std::vector<uint32_t>(Words.begin(), Words.end());
}
