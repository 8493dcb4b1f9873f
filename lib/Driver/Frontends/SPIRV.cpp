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
#include "shaderopt/SPIRV/Assembler.h"
#include "shaderopt/SPIRV/Binary.h"
#include "shaderopt/SPIRV/Disassembler.h"
#include "shaderopt/SPIRV/Extent.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace shaderopt;

using spirv::Keeping;

static constexpr OptionInfo Rows[] = {
    {"spec-constant", "id=value",
     "A new default for a specialization constant, by its id or its name",
     [](TranslateOptions &O, const OptionValue &V) -> Error {
       for (const StringRef Item : llvm::split(V.Text, ',')) {
         const auto [Constant, Value] = Item.split('=');
         if (Constant.empty() || Value.empty())
           return makeError("'{0}' is not of the form <id>=<value>", Item);
         O.SpecConstants.Values.push_back({Constant.str(), Value.str()});
       }
       return Error::success();
     }},
    {"freeze-spec-constants", "",
     "Make ordinary constants of the specialization constants",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.SpecConstants.Freeze);
     }},
    {"keep-spirv", "none|declarations|all",
     "How much of the input SPIR-V output repeats word for word\n(default: all "
     "that the other options allow)",
     [](TranslateOptions &O, const OptionValue &V) -> Error {
       static constexpr Keeping Levels[] = {
           Keeping::Nothing, Keeping::Declarations, Keeping::All};
       Expected<size_t> Index = V.toIndex({"none", "declarations", "all"});
       if (!Index)
         return Index.takeError();
       O.KeepSPIRV = Levels[*Index];
       return Error::success();
     }},
};

static SmallVector<Keeping, 3> getAttempts(const Job &J) {
  const bool MakesIR = J.HandsOutModule || isShaderIR(J.Options.Target);
  if (!MakesIR && J.Options.Target != OutputFormat::SPIRV)
    return {Keeping::Nothing};
  const Keeping Allowed = J.rewritesResources()  ? Keeping::Declarations
                          : J.rewritesVaryings() ? Keeping::AllButVaryings
                                                 : Keeping::All;
  if (J.Options.KeepSPIRV)
    return {std::min(*J.Options.KeepSPIRV, Allowed)};
  // IR without snippets can still become GLSL.
  if (MakesIR)
    return {Keeping::Declarations, Keeping::Nothing, Allowed};
  if (Allowed > Keeping::Declarations)
    return {Allowed, Keeping::Declarations, Keeping::Nothing};
  return {Allowed, Keeping::Nothing};
}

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
    const TranslateOptions &O = J.Options;
    spirv::Options Opts = {O.Entry,
                           getAttempts(J),
                           J.Env.Version,
                           O.MissingFeatures,
                           O.SpecConstants,
                           O.MixedInputs,
                           O.Bindings.KeepUnused,
                           O.DebugLines,
                           O.Env.has_value()};
    if (O.Device)
      Opts.Missing.set(O.Device->Missing);
    Opts.Missing.set(O.PresentFeatures, false);
    return spirv::lower(Bytes, Opts, B, IF);
  }

  std::vector<std::string>
  listEntryPoints(ArrayRef<uint8_t> Bytes) const override {
    return expectedToOptional(spirv::listEntryPoints(Bytes))
        .value_or(std::vector<std::string>());
  }

  bool recognizeText(StringRef Text) const override {
    return spirv::isAssembly(Text);
  }

  Error assemble(StringRef Text, const TranslateOptions &,
                 SmallVectorImpl<uint8_t> &Out, std::vector<std::string> &,
                 InstructionStarts *Starts) const override {
    Expected<std::vector<uint32_t>> Words =
        spirv::assemble(Text, /*KeepNumbers=*/false, Starts);
    if (!Words)
      return Words.takeError();
    const auto *Bytes = reinterpret_cast<const uint8_t *>(Words->data());
    Out.assign(Bytes, Bytes + Words->size() * sizeof(uint32_t));
    return Error::success();
  }

  OptionGroup getOptions() const override {
    return {"SPIR-V input options", Rows};
  }
};

} // namespace

const Frontend &shaderopt::getSPIRVFrontend() {
  static const SPIRVFrontend Instance;
  return Instance;
}
