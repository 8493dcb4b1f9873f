//===- Link.cpp - Joins modules -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes one module of several, each of which has its own entry points. Types
/// and constants are shared, and each module keeps its own variables.
///
//===----------------------------------------------------------------------===//

#include "Importer.h"
#include "shaderopt/Targets/SPIRV.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Op;

static void copyFunctions(ModuleBuilder &W, Importer &From) {
  const ArrayRef<ParsedInstruction> Code =
      From.Source.instructions().drop_until([](const ParsedInstruction &I) {
        return I.opcode() == Op::OpFunction;
      });
  // Branches and phis use ids that come later.
  for (const ParsedInstruction &I : Code)
    if (I.Result)
      From.map(I.Result, W.createId());
  for (const ParsedInstruction &I : Code) {
    OperandList Head;
    for (const uint32_t Old : {I.ResultType, I.Result})
      if (Old)
        Head.push_back(From.import(Old));
    W.append(ModuleBuilder::Code, I.opcode(), Head, From.translate(I));
    if (I.Result)
      From.annotate(I.Result, From.import(I.Result));
  }
}

Error spirv::link(ArrayRef<SmallVector<char, 0>> Modules,
                  SmallVectorImpl<char> &Out) {
  std::vector<Binary> Sources;
  uint32_t Version = 0;
  for (const SmallVector<char, 0> &Bytes : Modules) {
    Expected<Binary> Source =
        Binary::parse(arrayRefFromStringRef({Bytes.data(), Bytes.size()}));
    if (!Source)
      return Source.takeError();
    Version = std::max(Version, Source->version());
    Sources.push_back(std::move(*Source));
  }
  if (any_of(Sources,
             [&](const Binary &Source) { return Source.version() != Version; }))
    return makeError(wrongUsage("the entry points need different versions of "
                                "SPIR-V; choose one with --env"));

  ModuleBuilder W(Version);
  for (const Binary &Source : Sources) {
    Importer From(W, Source);
    if (&Source == &Sources.front())
      From.copySources();
    copyFunctions(W, From);
    for (const ParsedInstruction &I : Source.instructions()) {
      if (I.opcode() == Op::OpEntryPoint)
        W.append(ModuleBuilder::EntryPoints, I.opcode(), From.translate(I));
      else if (I.opcode() == Op::OpExecutionMode ||
               I.opcode() == Op::OpExecutionModeId)
        W.append(ModuleBuilder::Modes, I.opcode(), From.translate(I));
      // A host sees these, whether or not any code uses them.
      else if (I.opcode() == Op::OpDecorate &&
               is_contained({spv::Decoration::SpecId, spv::Decoration::BuiltIn},
                            spv::Decoration(I.operands()[1])))
        From.import(I.operands()[0]);
    }
  }
  return W.finish(Out);
}
