//===- DXIL.cpp - Joins the DXIL front end to the driver ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins the DXIL front end to the driver.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/DXIL.h"
#include "Frontend.h"
#include "shaderopt/Frontends/Container/Container.h"

using namespace shaderopt;

namespace {

class DXILFrontend final : public Frontend {
  bool recognize(ArrayRef<uint8_t> Bytes) const override {
    return dxil::recognize(Bytes);
  }

  SmallVector<uint32_t> getMagicNumbers() const override {
    return {
        llvm::support::endian::read32le(container::Container::Magic.data())};
  }

  Extent measure(ArrayRef<uint8_t> Bytes) const override {
    return dxil::measure(Bytes);
  }

  Error checkSyntax(ArrayRef<uint8_t> Bytes) const override {
    return dxil::checkSyntax(Bytes);
  }

  bool recognizeText(StringRef Text) const override {
    return dxil::recognizeText(Text);
  }

  Error assemble(StringRef Text, const TranslateOptions &Options,
                 SmallVectorImpl<uint8_t> &Out, std::vector<std::string> &,
                 InstructionStarts *Starts) const override {
    return dxil::assemble(Text, Out, Starts);
  }

  Error disassemble(ArrayRef<uint8_t> Bytes, const TranslateOptions &Options,
                    raw_ostream &OS, InstructionStarts *Starts) const override {
    return dxil::disassemble(Bytes, OS, Starts);
  }

  Error scan(ArrayRef<uint8_t> Bytes, ShaderScan &Out) const override {
    return dxil::scan(Bytes, Out);
  }

  Error lower(ArrayRef<uint8_t> Bytes, const Job &J, ShaderBuilder &B,
              Interface &IF) const override {
    dxil::Options Opts;
    Opts.Entry = J.Options.Entry;
    Opts.EntryOnlyForLibraries = J.Options.MixedInputs;
    Opts.AssumesRayPipeline = J.Options.Unlinked;
    Opts.WantsNames = J.Env.has(Native::SourceText) || J.Options.Reflect ||
                      J.HandsOutModule || isShaderIR(J.Options.Target) ||
                      J.Options.Bindings.Callback;
    Opts.WantsLines = J.Options.DebugLines;
    return dxil::lower(Bytes, Opts, B, IF);
  }
};

} // namespace

const Frontend &shaderopt::getDXILFrontend() {
  static const DXILFrontend Instance;
  return Instance;
}
