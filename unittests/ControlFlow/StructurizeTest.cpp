//===- StructurizeTest.cpp - Tests of the structurizer --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Structures seeded random graphs, and compares what they do before and after.
/// `SHADEROPT_SEEDS` sets how many.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/ControlFlow/Structurize.h"
#include "RandomGraph.h"
#include "Tracer.h"
#include "shaderopt/Analysis/StructuredCFG.h"
#include "unittests/Seeds.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::test;

static constexpr unsigned RunsPerGraph = 6;

static std::string toText(const Module &M) {
  std::string Text;
  raw_string_ostream(Text) << M;
  return Text;
}

static void expectTraces(const Function &F, ArrayRef<Trace> Traces) {
  ASSERT_FALSE(verifyFunction(F, &errs())) << toText(*F.getParent());
  Expected<StructuredCFG> Structure = StructuredCFG::compute(F);
  ASSERT_TRUE(bool(Structure)) << toString(Structure.takeError()) << '\n'
                               << toText(*F.getParent());
  for (auto [Run, Wanted] : enumerate(Traces)) {
    ASSERT_EQ(traceBranches(F, Run), Wanted);
    ASSERT_EQ(traceStatements(*Structure, Run), Wanted);
  }
}

TEST(Structurize, KeepsTheTracesOfRandomGraphs) {
  for (unsigned Seed = 0, End = getSeedCount(300); Seed < End; ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    LLVMContext Context;
    Module M("", Context);
    Function &F = *createRandomGraph(M, Seed);
    SmallVector<Trace> Traces;
    for (unsigned Run = 0; Run < RunsPerGraph; ++Run)
      Traces.push_back(traceBranches(F, Run));

    FunctionAnalysisManager AM;
    StructurizePass().run(F, AM);
    ASSERT_NO_FATAL_FAILURE(expectTraces(F, Traces));

    // The structure is in the text, and is itself a graph to structure.
    SMDiagnostic Diagnostic;
    std::unique_ptr<Module> Copy =
        parseAssemblyString(toText(M), Diagnostic, Context);
    ASSERT_TRUE(Copy);
    Function &Again = *Copy->getFunction("main");
    ASSERT_NO_FATAL_FAILURE(expectTraces(Again, Traces));
    StructurizePass().run(Again, AM);
    ASSERT_NO_FATAL_FAILURE(expectTraces(Again, Traces));
  }
}

/// An else-if chain in which each `if` has an end of its own. Every third end
/// has no phi for the second value.
static std::string writeNestedLadder(unsigned Rungs) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "declare i32 @observe(i32)\ndefine void @main() {\ntest0:\n";
  for (unsigned N = 0; N != Rungs; ++N)
    OS << formatv("%a{0} = call i32 @observe(i32 {0})\n"
                  "%c{0} = icmp ult i32 %a{0}, {2}\n"
                  "br i1 %c{0}, label %then{0}, label %test{1}\n"
                  "then{0}:\n%b{0} = call i32 @observe(i32 %a{0})\n"
                  "br label %end{0}\ntest{1}:\n",
                  N, N + 1, UINT32_MAX / 12);
  std::string Block = formatv("%test{0}", Rungs), X = "7", Y = "8";
  for (unsigned N = Rungs; N-- != 0;) {
    OS << formatv("br label %end{0}\nend{0}:\n"
                  "%x{0} = phi i32 [ %b{0}, %then{0} ], [ {1}, {2} ]\n",
                  N, X, Block);
    if (N % 3 != 1)
      OS << formatv("%y{0} = phi i32 [ {1}, {2} ], [ {0}, %then{0} ]\n", N, Y,
                    Block);
    X = formatv("%x{0}", N);
    Y = formatv(N % 3 != 1 ? "%y{0}" : "%a{0}", N);
    Block = formatv("%end{0}", N);
  }
  OS << "call i32 @observe(i32 %x0)\ncall i32 @observe(i32 %y0)\nret void\n}";
  return Text;
}

TEST(Structurize, FlattensLongElseIfChains) {
  LLVMContext Context;
  SMDiagnostic Diagnostic;
  std::unique_ptr<Module> M = parseAssemblyString(
      writeNestedLadder(StructuredCFG::MaxDepth + 1), Diagnostic, Context);
  ASSERT_TRUE(M) << Diagnostic.getMessage().str();
  Function &F = *M->getFunction("main");
  SmallVector<Trace> Traces;
  for (unsigned Run = 0; Run < RunsPerGraph; ++Run)
    Traces.push_back(traceBranches(F, Run));
  FunctionAnalysisManager AM;
  StructurizePass().run(F, AM);
  expectTraces(F, Traces);
}
