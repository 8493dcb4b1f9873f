//===- Division.h - Integer division ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Relates LLVM's integer divisions, which have undefined behaviour for some
/// divisors, to the shader operations that have none.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_DIVISION_H
#define SHADEROPT_IR_DIVISION_H

#include "shaderopt/IR/Ops.h"
#include "llvm/IR/PatternMatch.h"

namespace shaderopt {

inline constexpr std::pair<llvm::Instruction::BinaryOps, OpCode> Divisions[] = {
    {llvm::Instruction::UDiv, OpCode::UDiv},
    {llvm::Instruction::SDiv, OpCode::SDiv},
    {llvm::Instruction::URem, OpCode::URem},
    {llvm::Instruction::SRem, OpCode::SRem}};

inline OpCode getDivisionOp(llvm::Instruction::BinaryOps Opcode) {
  return llvm::find_if(Divisions, [&](auto Row) { return Row.first == Opcode; })
      ->second;
}

inline bool isSignedDivision(llvm::Instruction::BinaryOps Opcode) {
  return Opcode == llvm::Instruction::SDiv || Opcode == llvm::Instruction::SRem;
}

/// Whether \p Divisor is a constant by which LLVM's \p Opcode can divide any
/// number.
inline bool isSafeDivisor(llvm::Instruction::BinaryOps Opcode,
                          const llvm::Value *Divisor) {
  using namespace llvm::PatternMatch;
  return match(Divisor, m_CheckedInt([&](const llvm::APInt &N) {
                 return !N.isZero() &&
                        !(isSignedDivision(Opcode) && N.isAllOnes());
               }));
}

} // namespace shaderopt

#endif // SHADEROPT_IR_DIVISION_H
