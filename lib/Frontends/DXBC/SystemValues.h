//===- SystemValues.h - System values ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Relates the three ways in which DXBC names a system value: in a signature,
/// in a declaration, and by a register of its own.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_SYSTEMVALUES_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_SYSTEMVALUES_H

#include "Program.h"

namespace shaderopt::dxbc {

struct SystemValueInfo {
  container::SystemValue Value;
  /// As in the `SysValue` column of a listing.
  StringRef Abbreviation;
  StringRef Semantic;
  container::ComponentType Type;
  /// Its own register, and how a signature's table spells that.
  RegisterType Register = RegisterType::Null;
  StringRef RegisterLabel = "special";
};

ArrayRef<SystemValueInfo> getSystemValues();
const SystemValueInfo *findSystemValue(container::SystemValue Value);

/// Whether fxc tells the elements of this signature apart by name alone.
inline bool holdsPixelOutputs(container::SignatureKind Kind,
                              ProgramKind Stage) {
  return Stage == ProgramKind::Pixel &&
         Kind == container::SignatureKind::Output;
}

/// The system value of an element, also where only its name says that.
container::SystemValue
getSystemValue(const container::SignatureElement &Element, bool IsPixelOutput);

/// Follows a program's instructions, to tell which signature a register is in.
class SignatureScope {
public:
  explicit SignatureScope(ProgramKind Stage) : Stage(Stage) {}

  /// Notes the start of a hull shader's phase, or of a stream's declarations.
  void visit(const Statement &I);
  /// Nothing if registers of this type are not numbered by a signature.
  std::optional<container::SignatureKind> getKind(RegisterType Type) const;
  uint32_t getStream() const { return Stream; }

private:
  ProgramKind Stage;
  bool InPatchPhase = false;
  uint32_t Stream = 0;
};

/// Makes up each signature that \p Sigs lack from the declarations in \p Code.
void inferSignatures(const Program &Code, Signatures &Sigs);

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_SYSTEMVALUES_H
