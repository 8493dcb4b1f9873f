//===- Guarantees.cpp - Joins the guarantees to the driver ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Front ends add those passes of the group that their source needs. This adds
/// the one that any source needs.
///
//===----------------------------------------------------------------------===//

#include "Component.h"
#include "Pipeline.h"
#include "shaderopt/Transforms/Guarantees/DeclareSampleRate.h"

using namespace shaderopt;

namespace {

class GuaranteesTransforms final : public TransformGroup {
  void addTargetPasses(Pipeline &Passes, const Job &J) const override {
    Passes.add(DeclareSampleRatePass());
  }
};

} // namespace

const TransformGroup &shaderopt::getGuaranteesTransforms() {
  static const GuaranteesTransforms Instance;
  return Instance;
}
