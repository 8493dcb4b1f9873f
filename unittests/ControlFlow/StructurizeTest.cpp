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
