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
#include "llvm/IR/PatternMatch.h"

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

/// Whether \p I computes a new value. Loads and moves are not relaxed, since
/// code that needs full precision may share them.
static bool computes(const Instruction &I) {
  if (!isa<CallInst>(I))
    return isa<BinaryOperator, UnaryOperator, SIToFPInst, UIToFPInst>(I);
  const OpCode Code = getOpCode(&I);
  const Effect E = getOpInfo(Code).Effect;
  return E == Effect::Derives ||
         (E == Effect::Pure && Code != OpCode::SpecConstant &&
          Code != OpCode::State);
}

static bool samples(const Instruction &I) {
  return is_contained(
      {OpCode::Sample, OpCode::SampleLod, OpCode::Gather, OpCode::TexelLoad},
      getOpCode(&I));
}

/// Whether \p V is a finite constant that 16 bits would make infinite.
static bool overflowsHalf(const Value *V) {
  constexpr double LargestHalf = 65504;
  const APFloat *Number = nullptr;
  return PatternMatch::match(V, PatternMatch::m_APFloat(Number)) &&
         Number->isFinite() &&
         std::abs(Number->convertToDouble()) > LargestHalf;
}

bool BlockEnd::relaxAppended() const {
  const auto Built = make_range(
      Last ? std::next(Last->getIterator()) : Block.begin(), Block.end());
  // What leads up to a sample computes its coordinates, which need all bits.
  bool Changed = false;
  for (Instruction &I : make_range(
           any_of(Built, samples) ? find_if(Built, samples) : Built.begin(),
           Built.end())) {
    if (!(samples(I) || computes(I)) || !canBeRelaxed(I.getType()) ||
        any_of(I.operands(), overflowsHalf))
      continue;
    setRelaxed(I);
    Changed = true;
  }
  return Changed;
}
