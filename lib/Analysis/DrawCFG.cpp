//===- DrawCFG.cpp - Draw a control-flow graph ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Draws each function's control-flow graph in Graphviz's format. A node shows
/// its block's name, its size and the operations that it calls.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/DrawCFG.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/GraphWriter.h"

using namespace llvm;
using namespace shaderopt;

static void drawLabel(const BasicBlock &Block, unsigned Number,
                      raw_ostream &OS) {
  if (Block.hasName())
    OS << DOT::EscapeString(Block.getName().str());
  else
    OS << "block " << Number;
  OS << " (" << Block.size() << ")\\l";
  SmallSetVector<const char *, 8> Names;
  for (const Instruction &I : Block)
    if (const auto *Op = dyn_cast<ShaderOp>(&I))
      Names.insert(Op->getInfo().Name);
  for (const char *Name : Names)
    OS << "  " << Name << "\\l";
}

static std::string getEdgeLabel(const Instruction &Terminator, unsigned Edge) {
  if (const auto *Switch = dyn_cast<SwitchInst>(&Terminator))
    return Edge ? toString((Switch->case_begin() + (Edge - 1))
                               ->getCaseValue()
                               ->getValue(),
                           10, /*Signed=*/true)
                : "default";
  if (Terminator.getNumSuccessors() == 1)
    return "";
  return Edge ? "false" : "true";
}

static void drawFunction(const Function &F, StringRef Title, const Twine &ID,
                         raw_ostream &OS) {
  DenseMap<const BasicBlock *, unsigned> Numbers;
  for (const BasicBlock &Block : F)
    Numbers.try_emplace(&Block, Numbers.size());

  OS << "  subgraph cluster_" << ID << " {\n    label=\""
     << DOT::EscapeString(F.getName().str()) << ", " << Title << "\";\n";
  for (auto [Number, Block] : enumerate(F)) {
    OS << "    " << ID << '_' << Number << " [label=\"";
    drawLabel(Block, Number, OS);
    OS << "\"];\n";
    const Instruction &Terminator = *Block.getTerminator();
    for (unsigned Edge = 0; Edge != Terminator.getNumSuccessors(); ++Edge)
      OS << "    " << ID << '_' << Number << " -> " << ID << '_'
         << Numbers.lookup(Terminator.getSuccessor(Edge)) << " [label=\""
         << getEdgeLabel(Terminator, Edge) << "\"];\n";
  }
  OS << "  }\n";
}

PreservedAnalyses DrawCFGPass::run(Module &M, ModuleAnalysisManager &) {
  raw_string_ostream OS(Out);
  unsigned Number = 0;
  for (const Function &F : M)
    if (!F.isDeclaration())
      drawFunction(F, Title, Title + Twine(Number++), OS);
  return PreservedAnalyses::all();
}
