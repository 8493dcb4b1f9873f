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
#include "Pipeline.h"
#include "shaderopt/Transforms/Guarantees/GuardIndices.h"
#include "shaderopt/Transforms/Guarantees/HoistDerivatives.h"
#include "shaderopt/Transforms/Hull/FlattenHullPhases.h"
#include "shaderopt/Transforms/Hull/LowerIndexRanges.h"
#include "shaderopt/Transforms/Hull/NormalizeControlPoints.h"
#include "shaderopt/Transforms/State/InitializePosition.h"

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

  Error lower(ArrayRef<uint8_t> Bytes, const Job &J, ShaderBuilder &B,
              Interface &IF) const override {
    return dxbc::lower(Bytes, B, IF);
  }

  void addPasses(Pipeline &Passes, const Job &J) const override {
    Passes.add(HoistDerivativesPass());
    Passes.add(GuardIndicesPass());
    Passes.add(NormalizeControlPointsPass());
    Passes.add(FlattenHullPhasesPass());
    Passes.add(LowerIndexRangesPass());
    Passes.add(InitializePositionPass());
  }
};

} // namespace

const Frontend &shaderopt::getDXBCFrontend() {
  static const DXBCFrontend Instance;
  return Instance;
}
