//===- Waves.cpp - Writes wave operations ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the wave operations, which both OpenGL and Vulkan have through
/// GL_KHR_shader_subgroup.
///
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

/// In the order of Scan.
static constexpr const char *ScanNames[] = {"", "Inclusive", "Exclusive"};

const Expr *FunctionWriter::buildWaveReduce(const WaveReduceOp &Reduce) {
  // In the order of Reduction.
  static constexpr const char *Names[] = {"Add", "Mul", "Min", "Max", "Min",
                                          "Max", "And", "Or",  "Xor", "Add",
                                          "Mul", "Min", "Max"};
  const Reduction Kind = Reduce.getReduction();
  Arguments Args = {get(Reduce.getValue())};
  if (Kind >= Reduction::SMin && Kind <= Reduction::UMax)
    Args.front() = getInteger(Reduce.getValue(), Kind <= Reduction::SMax);
  const unsigned Cluster = Reduce.getCluster();
  if (Cluster)
    Args.push_back(B.literal(ScalarType::U32, Cluster));
  const char *Lanes =
      Cluster ? "Clustered" : ScanNames[unsigned(Reduce.getScan())];
  return B.call(B.save(Twine("subgroup") + Lanes + Names[unsigned(Kind)]),
                Args.front()->Type, Args);
}

const Expr *FunctionWriter::buildWaveOp(const ValueInfo &Info) {
  const auto &Call = *cast<CallInst>(Info.V);
  if (Info.Code == OpCode::WaveReduce)
    return buildWaveReduce(cast<WaveReduceOp>(Call));

  // Only a value that moves between lanes keeps its sign.
  const bool TakesBallot =
      is_contained({OpCode::WaveInverseBallot, OpCode::WaveBallotBit,
                    OpCode::WaveBallotFirst, OpCode::WaveBallotLast,
                    OpCode::WaveBallotCount},
                   Info.Code);
  Arguments Args;
  for (const Value *Argument : Call.args())
    Args.push_back(Args.empty() && !TakesBallot ? get(Argument)
                                                : getInteger(Argument, false));
  const bool Moves = !Args.empty() && !TakesBallot &&
                     Call.getType() == Call.getArgOperand(0)->getType();
  const ExprType Type =
      Moves ? Args.front()->Type : getExprType(Call.getType(), false);

  switch (Info.Code) {
  case OpCode::WaveBallotCount:
    return B.call(B.save(Twine("subgroupBallot") +
                         ScanNames[Args.back()->Bits] + "BitCount"),
                  Type, Args.front());
  case OpCode::QuadRead:
    return B.call("subgroupQuadBroadcast", Type, Args);
  case OpCode::QuadSwap: {
    static constexpr const char *Names[] = {"subgroupQuadSwapHorizontal",
                                            "subgroupQuadSwapVertical",
                                            "subgroupQuadSwapDiagonal"};
    return B.call(Names[Args.back()->Bits], Type, Args.front());
  }
  default:
    return B.call(getSpelling(Info.Code), Type, Args);
  }
}
