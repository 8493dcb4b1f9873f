//===- Nesting.cpp - Checks the nesting of control flow -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks that each `if`, `loop` and `switch` is closed by its own end
/// instruction.
///
//===----------------------------------------------------------------------===//

#include "Nesting.h"
#include "shaderopt/Support/Error.h"

using namespace shaderopt;
using namespace shaderopt::dxbc;

static Error misplaced(Opcode Op, Opcode Opener) {
  return makeError("'{0}' has no matching '{1}'", getInfo(Op).Mnemonic,
                   getInfo(Opener).Mnemonic);
}

Error NestingChecker::close(Opcode Op, Opcode Opener, Opcode Middle) {
  if (Open.empty() || (Open.back() != Opener && Open.back() != Middle))
    return misplaced(Op, Opener);
  Open.pop_back();
  return Error::success();
}

Error NestingChecker::visit(Opcode Op) {
  switch (Op) {
  case Opcode::If:
  case Opcode::Loop:
  case Opcode::Switch:
    if (Op == Opcode::Loop)
      ++NumLoops;
    if (Op == Opcode::Switch)
      ++NumSwitches;
    Open.push_back(Op);
    return Error::success();
  case Opcode::Else:
  case Opcode::Default: {
    const Opcode Opener = Op == Opcode::Else ? Opcode::If : Opcode::Switch;
    if (Open.empty() || Open.back() != Opener)
      return misplaced(Op, Opener);
    Open.back() = Op;
    return Error::success();
  }
  case Opcode::Case:
    if (Open.empty() ||
        (Open.back() != Opcode::Switch && Open.back() != Opcode::Default))
      return misplaced(Op, Opcode::Switch);
    return Error::success();
  case Opcode::EndIf:
    return close(Op, Opcode::If, Opcode::Else);
  case Opcode::EndLoop:
    --NumLoops;
    return close(Op, Opcode::Loop, Opcode::Loop);
  case Opcode::EndSwitch:
    --NumSwitches;
    return close(Op, Opcode::Switch, Opcode::Default);
  case Opcode::Break:
  case Opcode::BreakC:
    return NumLoops || NumSwitches ? Error::success()
                                   : misplaced(Op, Opcode::Loop);
  case Opcode::Continue:
  case Opcode::ContinueC:
    return NumLoops ? Error::success() : misplaced(Op, Opcode::Loop);
  default:
    return startsRoutine(Op) ? finish() : Error::success();
  }
}

Error NestingChecker::finish() const {
  if (Open.empty())
    return Error::success();
  Opcode End = Opcode::EndSwitch;
  if (Open.back() == Opcode::Loop)
    End = Opcode::EndLoop;
  else if (Open.back() == Opcode::If || Open.back() == Opcode::Else)
    End = Opcode::EndIf;
  return makeError("an '{0}' is missing", getInfo(End).Mnemonic);
}
