//===- Diagnostics.cpp - Errors and warnings from passes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Sends the errors and warnings of passes through LLVM's diagnostic handler.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LLVMContext.h"

using namespace llvm;
using namespace shaderopt;

namespace {
class RefusalDiagnostic final : public DiagnosticInfo {
public:
  /// A plugin has its own copy of this file, so the kind must be a constant. It
  /// is far past those that LLVM hands out.
  static constexpr int OwnKind = DK_FirstPluginKind + (1 << 20);

  explicit RefusalDiagnostic(Refusal Cause)
      : DiagnosticInfo(OwnKind, DS_Error), Cause(std::move(Cause)) {}
  void print(DiagnosticPrinter &Printer) const override {
    Printer << Cause.Message;
  }
  static bool classof(const DiagnosticInfo *Info) {
    return Info->getKind() == OwnKind;
  }

  const Refusal Cause;
};
} // namespace

void shaderopt::reportError(LLVMContext &C, const Twine &Message) {
  reportError(C, makeError(ErrorKind::Unsupported, Message));
}

bool shaderopt::reportError(LLVMContext &C, Error E) {
  if (!E)
    return false;
  C.diagnose(RefusalDiagnostic(Refusal::of(std::move(E))));
  return true;
}

Error shaderopt::getReportedError(const DiagnosticInfo &Info) {
  if (const auto *Own = dyn_cast<RefusalDiagnostic>(&Info))
    return Own->Cause.toError();
  std::string Text;
  raw_string_ostream OS(Text);
  DiagnosticPrinterRawOStream Printer(OS);
  Info.print(Printer);
  return makeError(ErrorKind::Unsupported, Text);
}

void shaderopt::reportWarning(LLVMContext &C, const Twine &Message) {
  C.diagnose(DiagnosticInfoGeneric(Message, DS_Warning));
}
