//===- D3DBC.cpp - Shader models 1 to 3 in the driver ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins the front end for shader models 1 to 3 to the driver.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/D3DBC.h"
#include "Frontend.h"

using namespace shaderopt;

static constexpr OptionInfo Rows[] = {
    {"d3d9-float", "strict|fast",
     "Whether zero times anything is zero (strict, the default)",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toEnum<d3dbc::FloatMode>({"strict", "fast"}, O.D3DBC.Floats);
     }},
    {"d3d9-software-vertices", "",
     "Let a vertex shader of any profile address 8,192 float constants",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.D3DBC.SoftwareVertices);
     }},
};

namespace {

class D3DBCFrontend final : public Frontend {
  bool recognize(ArrayRef<uint8_t> Bytes) const override {
    return d3dbc::recognize(Bytes);
  }

  SmallVector<uint32_t> getMagicNumbers() const override {
    return d3dbc::getVersionTokens();
  }

  Extent measure(ArrayRef<uint8_t> Bytes) const override {
    return d3dbc::measure(Bytes);
  }

  Error checkSyntax(ArrayRef<uint8_t> Bytes) const override {
    return d3dbc::checkSyntax(Bytes);
  }

  bool recognizeText(StringRef Text) const override {
    return d3dbc::recognizeText(Text);
  }

  Error assemble(StringRef Text, const TranslateOptions &Options,
                 SmallVectorImpl<uint8_t> &Out,
                 std::vector<std::string> &Warnings,
                 InstructionStarts *Starts) const override {
    return d3dbc::assemble(Text, Options.Original, Out, Warnings, Starts);
  }

  Error disassemble(ArrayRef<uint8_t> Bytes, const TranslateOptions &Options,
                    raw_ostream &OS, InstructionStarts *Starts) const override {
    return d3dbc::disassemble(Bytes, OS, Starts);
  }

  Error scan(ArrayRef<uint8_t> Bytes, ShaderScan &Out) const override {
    return d3dbc::scan(Bytes, Out);
  }

  Error lower(ArrayRef<uint8_t> Bytes, const Job &J, ShaderBuilder &B,
              Interface &IF) const override {
    return d3dbc::lower(Bytes, J.Options.D3DBC, B, IF,
                        {J.Prev, J.Next, J.Options.Unlinked,
                         J.Options.State.getOpenSamplers()});
  }

  OptionGroup getOptions() const override {
    return {"Options for shader models 1 to 3", Rows};
  }
};

} // namespace

const Frontend &shaderopt::getD3DBCFrontend() {
  static const D3DBCFrontend Instance;
  return Instance;
}
