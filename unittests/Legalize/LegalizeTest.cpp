//===- LegalizeTest.cpp - Tests of the legalizer --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Legalizes seeded random programs, and compares what they compute before and
/// after. `SHADEROPT_SEEDS` sets how many.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/Legalize.h"
#include "Evaluator.h"
#include "RandomProgram.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/Variables.h"
#include "unittests/Seeds.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/Verifier.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::test;

static constexpr unsigned RunsPerProgram = 8;

template <typename T> static std::string toText(const T &Thing) {
  std::string Text;
  raw_string_ostream(Text) << Thing;
  return Text;
}

/// The rules of docs/ir.md, as far as random programs can break them.
static bool isLegal(Instruction &I) {
  Type *T = I.getType();
  if (Value *Pointer = getLoadStorePointerOperand(&I)) {
    std::optional<VariableElement> Element = matchVariableElement(Pointer);
    return Element && Element->Type == getLoadStoreType(&I);
  }
  if (T->isPointerTy())
    return matchVariableElement(&I).has_value();
  if (auto *Call = dyn_cast<IntrinsicInst>(&I); Call && !isa<ShaderOp>(I))
    return isLegalIntrinsic(Call->getIntrinsicID(), T) &&
           !T->isIntOrIntVectorTy(1);
  if (isa<SwitchInst>(I))
    return I.getOperand(0)->getType()->isIntegerTy(32);
  if (isa<ICmpInst>(I) && I.getOperand(0)->getType()->isIntOrIntVectorTy(1))
    return cast<ICmpInst>(I).isEquality();
  if (T->isIntOrIntVectorTy(1) && (I.isCast() || I.isBinaryOp()))
    return I.isBitwiseLogicOp();
  if (isMatrixType(T))
    return isa<PHINode, InsertValueInst>(I);
  return T->isVoidTy() || (isValueType(T) && !isa<FreezeInst>(I));
}

static void legalize(Module &M) {
  Interface IF;
  ModuleAnalysisManager AM;
  AM.registerPass([] { return PassInstrumentationAnalysis(); });
  AM.registerPass([&] { return InterfaceAnalysis(&IF); });
  LegalizePass().run(M, AM);
}

TEST(Legalize, KeepsTheResultsOfRandomPrograms) {
  for (unsigned Seed = 0, End = getSeedCount(500); Seed < End; ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    LLVMContext Context;
    Module Source("", Context);
    Module Legal("", Context);
    initializeModule(Source);
    initializeModule(Legal);
    Function &Before = *createRandomProgram(Source, Seed);
    Function &After = *createRandomProgram(Legal, Seed);
    legalize(Legal);

    ASSERT_FALSE(verifyModule(Legal, &errs())) << toText(Source);
    for (Instruction &I : instructions(After))
      ASSERT_TRUE(isLegal(I)) << toText(I) << '\n' << toText(Source);
    for (unsigned Run = Seed; Run != Seed + RunsPerProgram; ++Run) {
      auto Wanted = evaluate(Before, Run);
      if (!is_contained(Wanted, std::nullopt))
        ASSERT_EQ(evaluate(After, Run), Wanted)
            << toText(Source) << toText(Legal);
    }
  }
}
