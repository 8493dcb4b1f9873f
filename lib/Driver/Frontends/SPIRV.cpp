//===- SPIRV.cpp - SPIR-V as an input -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins the SPIR-V front end to the driver.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/SPIRV.h"
#include "Frontend.h"
#include "shaderopt/SPIRV/Binary.h"
#include "shaderopt/SPIRV/Disassembler.h"
#include "shaderopt/SPIRV/Extent.h"

using namespace shaderopt;

namespace {

class SPIRVFrontend final : public Frontend {
  bool recognize(ArrayRef<uint8_t> Bytes) const override {
    return spirv::recognize(Bytes);
  }

  SmallVector<uint32_t> getMagicNumbers() const override {
    return {spv::MagicNumber, llvm::byteswap(spv::MagicNumber)};
  }

  Extent measure(ArrayRef<uint8_t> Bytes) const override {
    return spirv::measure(Bytes);
  }

  Error checkSyntax(ArrayRef<uint8_t> Bytes) const override {
    return spirv::Binary::parse(Bytes).takeError();
  }

  Error disassemble(ArrayRef<uint8_t> Bytes, const TranslateOptions &,
                    raw_ostream &OS, InstructionStarts *Starts) const override {
    return spirv::disassemble(Bytes, OS, Starts);
  }

  Error lower(ArrayRef<uint8_t> Bytes, const Job &J, ShaderBuilder &B,
              Interface &IF) const override {
    return spirv::lower(Bytes, {J.Options.Entry}, B, IF);
  }
};

} // namespace

const Frontend &shaderopt::getSPIRVFrontend() {
  static const SPIRVFrontend Instance;
  return Instance;
}
