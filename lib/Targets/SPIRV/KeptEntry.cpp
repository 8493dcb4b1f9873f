//===- KeptEntry.cpp - Repeats entry points -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Copies modes and unused declarations from the kept SPIR-V, except
/// for those that `shader-check-kept-spirv` has dropped.
///
//===----------------------------------------------------------------------===//

#include "KeptEntry.h"
#include "Descriptors.h"
#include "shaderopt/Analysis/ResourceUsage.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;

const ParsedInstruction *writer::findKeptEntry(WriterContext &W,
                                               const EntryPoint &Entry) {
  const ParsedInstruction *Found = nullptr;
  if (W.Kept)
    for (const ParsedInstruction &I : W.Kept->Source.instructions())
      if (I.opcode() == spv::Op::OpEntryPoint &&
          (!Found || decodeString(I.operands().drop_front(2)) == Entry.Name))
        Found = &I;
  return Found;
}

void writer::repeatEntry(WriterContext &W, const ParsedInstruction &Entry,
                         Id Function) {
  Importer &Kept = *W.Kept;
  const uint32_t OldFunction = Entry.operands()[1];
  Kept.Source.forEachId(Entry, [&](const uint32_t &Old) {
    if (Old != OldFunction &&
        (W.IF.SPIRV.Outputs || Kept.getClass(Old) != spv::StorageClass::Output))
      W.useKept(Old);
  });
  unsigned NumModes = 0;
  for (const ParsedInstruction &I : Kept.Source.instructions()) {
    const ArrayRef<uint32_t> Words = I.operands();
    if (I.opcode() == spv::Op::OpDecorate &&
        spv::Decoration(Words[1]) == spv::Decoration::BuiltIn &&
        spv::BuiltIn(Words[2]) == spv::BuiltIn::WorkgroupSize &&
        W.IF.SPIRV.Modes)
      Kept.import(Words[0]);
    if (I.opcode() != spv::Op::OpExecutionMode &&
        I.opcode() != spv::Op::OpExecutionModeId)
      continue;
    if ((NumModes++ >= W.IF.SPIRV.NumKnownModes || W.IF.SPIRV.Modes) &&
        Words[0] == OldFunction)
      W.append(ModuleBuilder::Modes, I.opcode(),
               Kept.translate(I, [&](uint32_t Old) {
                 return Old == OldFunction ? Function : Kept.import(Old);
               }));
  }
}

void writer::startKeeping(WriterContext &W, const Binary &Source) {
  Importer &Kept = W.Kept.emplace(W, Source);
  const BitVector Used = findUsedResources(W.M, W.IF);
  for (const unsigned Index : Used.set_bits())
    if (const Resource &R = W.IF.Resources[Index];
        R.Declaration && R.hasBinding())
      Kept.Bindings[Kept.get(R.Declaration).Result] = {getBound(W, R).Set,
                                                       getBound(W, R).Binding};
  for (const SpecConstant &C : W.IF.SpecConstants)
    if (C.Declaration)
      Kept.import(C.Declaration);
}
