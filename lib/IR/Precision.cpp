//===- Precision.cpp - Relaxed precision ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Sets and clears the mark of relaxed precision.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Precision.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using namespace shaderopt;

bool shaderopt::canBeRelaxed(const Type *T) {
  return (isMatrixType(T) ? T->getArrayElementType() : T)
      ->getScalarType()
      ->isFloatTy();
}

void shaderopt::setRelaxed(Instruction &I, bool Relaxed) {
  if (canBeRelaxed(I.getType()) && Relaxed != isRelaxed(&I))
    I.setMetadata(RelaxedMetadata,
                  Relaxed ? MDNode::get(I.getContext(), {}) : nullptr);
}

/// Loads and moves may be shared with code that needs all their bits.
static bool computes(const Instruction &I) {
  if (!isa<CallInst>(I))
    return isa<BinaryOperator, UnaryOperator, SIToFPInst, UIToFPInst>(I);
  const OpCode Code = getOpCode(&I);
  const Effect E = getOpInfo(Code).Effect;
  return is_contained({OpCode::SampleLod, OpCode::Gather, OpCode::TexelLoad},
                      Code) ||
         E == Effect::Derives ||
         (E == Effect::Pure && Code != OpCode::SpecConstant &&
          Code != OpCode::State);
}

void shaderopt::relaxAfter(BasicBlock &Block, Instruction *Last) {
  for (Instruction &I : make_range(
           Last ? std::next(Last->getIterator()) : Block.begin(), Block.end()))
    if (computes(I))
      setRelaxed(I);
}
