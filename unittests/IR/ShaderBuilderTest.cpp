//===- ShaderBuilderTest.cpp - Tests of the builder -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests of the builder.
///
//===----------------------------------------------------------------------===//

#include "Fixture.h"

using namespace llvm;
using namespace shaderopt;

namespace {

using ShaderBuilderTest = BuilderFixture;

TEST_F(ShaderBuilderTest, EachOperationIsKnownByItsName) {
  const OpCode Codes[] = {
#define SHADER_OP(Name) OpCode::Name,
#include "shaderopt/IR/Ops.def"
  };
  for (OpCode Code : Codes) {
    for (const char *Suffix : {"", ".v4f32"}) {
      const Function *Declared =
          Function::Create(F->getFunctionType(), Function::ExternalLinkage,
                           OpPrefix + getOpInfo(Code).Name + Suffix, M);
      EXPECT_EQ(getOpCode(*Declared), Code) << Declared->getName().str();
    }
  }
}

TEST_F(ShaderBuilderTest, AnOptionalOperandIsNullWhenAbsent) {
  Value *Texture = unknown(B.getType(HandleKind::Texture));
  SampleOp::Args Args;
  Args.Texture = Texture;
  Args.Coord = B.getFloat(0.5);
  Args.Bias = B.getFloat(2);
  auto *Sample =
      cast<SampleOp>(B.createSample(withWidth(B.getFloatTy(), 4), Args));
  EXPECT_EQ(Sample->getCalledFunction()->getName(),
            "llvm.shader.sample.v4f32.f32.bias");
  EXPECT_EQ(Sample->getBias(), Args.Bias);
  EXPECT_EQ(Sample->getCompare(), nullptr);
}

TEST_F(ShaderBuilderTest, AnAddressShowsItsIndex) {
  Value *Index = unknown(B.getInt32Ty());
  Value *Scaled = B.CreateShl(Index, 4);
  const BufferAddress Address =
      B.createBufferAddress(B.CreateAdd(Scaled, B.getInt32(8)), 4);
  EXPECT_EQ(Address.Index, Index);
  EXPECT_EQ(Address.Stride, 16u);
  EXPECT_EQ(Address.Offset, 8u);
}

TEST_F(ShaderBuilderTest, ANegativeOffsetStaysInTheIndex) {
  Value *Bytes = B.CreateAdd(unknown(B.getInt32Ty()), B.getInt32(uint32_t(-4)));
  const BufferAddress Address = B.createBufferAddress(Bytes, 4);
  EXPECT_EQ(cast<Instruction>(Address.Index)->getOperand(0), Bytes);
  EXPECT_EQ(Address.Offset, 0u);
}

} // namespace
