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

using namespace shaderopt;

namespace {

class DXBCFrontend final : public Frontend {
  bool recognize(ArrayRef<uint8_t> Bytes) const override {
    return dxbc::recognize(Bytes);
  }

  bool recognizeText(StringRef Text) const override {
    return dxbc::recognizeText(Text);
  }

  Error assemble(StringRef Text, const TranslateOptions &Options,
                 SmallVectorImpl<uint8_t> &Out) const override {
    return dxbc::assemble(Text, Out);
  }

  Error checkCounts(ArrayRef<uint8_t> Bytes,
                    std::vector<std::string> &Warnings) const override {
    return dxbc::checkCounts(Bytes, Warnings);
  }

  Error disassemble(ArrayRef<uint8_t> Bytes, const TranslateOptions &Options,
                    raw_ostream &OS) const override {
    return dxbc::disassemble(Bytes, OS);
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
