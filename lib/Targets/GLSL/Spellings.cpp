//===- Spellings.cpp - The IR in GLSL -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the rows of Spellings.def into switches.
///
//===----------------------------------------------------------------------===//

#include "Spellings.h"
#include "llvm/IR/Intrinsics.h"

using namespace shaderopt;

#define SPELL(Case, Text)                                                      \
  case Case:                                                                   \
    return Text;

// NOLINTBEGIN(bugprone-branch-clone): several rows have the same name.

StringRef glsl::getSpelling(Builtin Kind) {
  switch (Kind) {
#define GLSL_BUILTIN(Name, Text) SPELL(Builtin::Name, Text)
#include "Spellings.def"
  default:
    return "";
  }
}

StringRef glsl::getSpelling(OpCode Code) {
  switch (Code) {
#define GLSL_OP(Name, Text) SPELL(OpCode::Name, Text)
#define GLSL_WAVE_OP GLSL_OP
#define GLSL_RAY_OP GLSL_OP
#include "Spellings.def"
  default:
    return "";
  }
}

StringRef glsl::getSpelling(llvm::Intrinsic::ID ID) {
  switch (ID) {
#define GLSL_INTRINSIC(Name, Text) SPELL(llvm::Intrinsic::Name, Text)
#include "Spellings.def"
  default:
    return "";
  }
}

// NOLINTEND(bugprone-branch-clone)
