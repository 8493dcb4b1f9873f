//===- DXBC.cpp - Joins the DXBC front end to the driver ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins the DXBC front end to the driver.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/DXBC.h"
#include "Frontend.h"
#include "shaderopt/Frontends/Container/Container.h"

using namespace shaderopt;

namespace {

class DXBCFrontend final : public Frontend {
  bool recognize(ArrayRef<uint8_t> Bytes) const override {
    return dxbc::recognize(Bytes);
  }

  SmallVector<uint32_t> getMagicNumbers() const override {
    return {
        llvm::support::endian::read32le(container::Container::Magic.data())};
  }

  Extent measure(ArrayRef<uint8_t> Bytes) const override {
    return dxbc::measure(Bytes);
  }

  Error checkSyntax(ArrayRef<uint8_t> Bytes) const override {
    return dxbc::checkSyntax(Bytes);
  }

  bool recognizeText(StringRef Text) const override {
    return dxbc::recognizeText(Text);
  }

  Error assemble(StringRef Text, const TranslateOptions &Options,
                 SmallVectorImpl<uint8_t> &Out,
                 std::vector<std::string> &Warnings,
                 InstructionStarts *Starts) const override {
    return dxbc::assemble(Text, Options.Original, Out, Warnings, Starts);
  }

  Error checkCounts(ArrayRef<uint8_t> Bytes,
                    std::vector<std::string> &Findings) const override {
    return dxbc::checkCounts(Bytes, Findings);
  }

  Error disassemble(ArrayRef<uint8_t> Bytes, const TranslateOptions &Options,
                    raw_ostream &OS, InstructionStarts *Starts) const override {
    return dxbc::disassemble(Bytes, OS, Starts);
  }

  Error scan(ArrayRef<uint8_t> Bytes, ShaderScan &Out) const override {
    return dxbc::scan(Bytes, Out);
  }

  Error lower(ArrayRef<uint8_t> Bytes, const Job &J, ShaderBuilder &B,
              Interface &IF) const override {
    return dxbc::lower(Bytes, B, IF);
  }
};

} // namespace

const Frontend &shaderopt::getDXBCFrontend() {
  static const DXBCFrontend Instance;
  return Instance;
}
