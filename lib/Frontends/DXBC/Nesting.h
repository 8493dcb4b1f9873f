//===- Nesting.h - Checks the nesting of control flow -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the checker for the nesting of DXBC's control flow.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_NESTING_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_NESTING_H

#include "InstructionInfo.h"

namespace shaderopt::dxbc {

/// Follows a program's opcodes, and checks that its blocks nest.
class NestingChecker {
public:
  /// The error has no position; the caller adds that.
  Error visit(Opcode Op);
  /// Checks that no block is open.
  Error finish() const;

private:
  Error close(Opcode Op, Opcode Opener, Opcode Middle);

  /// What opened each block, or the `else` or `default` that it has had.
  SmallVector<Opcode, 16> Open;
  unsigned NumLoops = 0, NumSwitches = 0;
};

/// Whether \p Op ends the code before it, and starts a subroutine or a phase.
inline bool startsRoutine(Opcode Op) {
  return Op == Opcode::Label || Op == Opcode::HSControlPointPhase ||
         Op == Opcode::HSForkPhase || Op == Opcode::HSJoinPhase;
}

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_NESTING_H
