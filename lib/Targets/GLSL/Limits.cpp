//===- Limits.cpp - What GLSL cannot declare ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks the interface against GLSL's limits. The numbers are glslang's
/// defaults, which drivers' own compilers share or exceed.
///
//===----------------------------------------------------------------------===//

#include "Limits.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace shaderopt;

static constexpr std::array<unsigned, 3> MaxWorkgroupSize = {1024, 1024, 64};
static constexpr unsigned MaxMeshWorkgroupSize = 128;
static constexpr unsigned MaxVerticesOrPrimitives = 256;
static constexpr unsigned MaxTargets = 32;
static constexpr unsigned MaxCaptureBuffers = 4;
static constexpr unsigned MaxAttachmentIndex = 254;

static Error makeLimitError(const Twine &What, uint64_t Value, unsigned Limit) {
  return makeError(pastLimit("{0} is {1}, past GLSL's limit of {2}"),
                   What.str(), Value, Limit);
}

static Error checkModes(const Interface &IF) {
  const Modes &M = IF.Modes;
  if (hasWorkgroup(IF.Stage)) {
    const bool IsCompute = IF.Stage == Stage::Compute;
    for (auto [Axis, Size, Max] :
         zip_equal(StringRef("xyz"), M.WorkgroupSize, MaxWorkgroupSize))
      if (const unsigned Limit = IsCompute ? Max : MaxMeshWorkgroupSize;
          Size > Limit)
        return makeLimitError("the workgroup's size along " + Twine(Axis), Size,
                              Limit);
    if (!IsCompute && M.Derivatives != DerivativeGroup::None)
      return makeError(unsupported("GLSL has no derivatives in a {0} shader"),
                       getEnumName(IF.Stage));
  }
  const unsigned Count = IF.Stage == Stage::Mesh
                             ? std::max(M.OutputVertices, M.OutputPrimitives)
                         : IF.Stage == Stage::Geometry ? M.OutputVertices
                                                       : 0;
  if (Count > MaxVerticesOrPrimitives)
    return makeLimitError("the number of vertices or primitives", Count,
                          MaxVerticesOrPrimitives);
  return Error::success();
}

static Error checkOutputs(const Interface &IF) {
  for (const Varying &V : IF.Outputs) {
    if (V.XfbBuffer != Unassigned && V.XfbBuffer >= MaxCaptureBuffers)
      return makeLimitError("a stream output buffer", V.XfbBuffer,
                            MaxCaptureBuffers - 1);
    if (IF.Stage != Stage::Pixel || V.isBuiltin() || V.Location == Unassigned)
      continue;
    if (V.Matrix)
      return makeError(
          unsupported("GLSL cannot write a matrix to render targets"));
    const unsigned Last = V.Location + V.getNumLocations() - 1;
    if (Last >= MaxTargets)
      return makeLimitError("a render target", Last, MaxTargets - 1);
  }
  return Error::success();
}

/// GLSL interpolates a whole location in one way.
static Error checkPixelInputs(const Interface &IF) {
  SmallDenseMap<unsigned, std::pair<Interpolation, Sampling>, 16> Modes;
  for (const Varying &V : IF.Inputs) {
    if (V.isBuiltin() || V.Location == Unassigned)
      continue;
    const std::pair Mode(V.getInterpolation(),
                         V.Interpolation == Interpolation::PerVertex
                             ? Sampling::Center
                             : V.Sampling);
    for (unsigned Location : seq(V.Location, V.Location + V.getNumLocations()))
      if (Modes.try_emplace(Location, Mode).first->second != Mode)
        return makeError(
            unsupported("GLSL cannot interpolate the components of location "
                        "{0} in different ways"),
            Location);
  }
  return Error::success();
}

static Error checkVulkanNumbers(const Interface &IF) {
  for (const Resource &R : IF.Resources)
    if (R.Descriptor == Descriptor::InputAttachment &&
        R.AttachmentIndex > MaxAttachmentIndex)
      return makeLimitError("an input attachment's index", R.AttachmentIndex,
                            MaxAttachmentIndex);
  SmallDenseSet<uint64_t> IDs;
  for (const SpecConstant &K : IF.SpecConstants)
    if (!IDs.insert(K.ID).second)
      return makeError(
          unsupported("GLSL cannot give two specialization constants the id "
                      "{0}"),
          K.ID);
  return Error::success();
}

Error glsl::checkLimits(const Interface &IF, const Environment &Env) {
  if (Error E = checkModes(IF))
    return E;
  if (Error E = checkOutputs(IF))
    return E;
  if (IF.Stage == Stage::Pixel)
    if (Error E = checkPixelInputs(IF))
      return E;
  return Env.has(Native::SpecializationConstants) ? checkVulkanNumbers(IF)
                                                  : Error::success();
}

Error glsl::checkPatchBarriers(const Block &Body) {
  bool MayHaveReturned = false;
  for (const Stmt &Top : Body) {
    for (SmallVector<const Stmt *, 8> Work = {&Top}; !Work.empty();) {
      const Stmt &S = *Work.pop_back_val();
      if (S.Kind == Stmt::Evaluate && S.Value->Kind == Expr::Call &&
          S.Value->Text == "barrier" && (&S != &Top || MayHaveReturned))
        return makeError(
            unsupported("GLSL cannot have a hull shader's barrier within "
                        "control flow, or after a return"));
      MayHaveReturned |= S.Kind == Stmt::Exit;
      append_range(Work, make_pointer_range(S.Body));
      append_range(Work, make_pointer_range(S.Else));
    }
  }
  return Error::success();
}
