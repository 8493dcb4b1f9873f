//===- Fingerprints.cpp - Hashes of declarations --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Hashes the parts of an interface that kept SPIR-V declares, so that a change
/// by any pass is noticed. Stored IR holds these hashes: a field that is added
/// here must leave the hash alone while it has its default.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Interface.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace shaderopt;

namespace {
class Hasher {
public:
  template <typename... Ts> Hasher &add(Ts... Fields) {
    (Words.emplace_back(static_cast<uint32_t>(Fields)), ...);
    return *this;
  }
  uint64_t finish() const {
    return xxh3_64bits({reinterpret_cast<const uint8_t *>(Words.data()),
                        Words.size_in_bytes()}) |
           1;
  }

private:
  SmallVector<support::ulittle32_t, 256> Words;
};
} // namespace

uint64_t shaderopt::getFingerprint(const Modes &M) {
  Hasher H;
  for (const auto [Size, Constant] :
       zip(M.WorkgroupSize, M.WorkgroupSizeConstants))
    H.add(Size, Constant);
  return H
      .add(M.Derivatives, M.MaximalReconvergence, M.Denormals, M.NaNWidths,
           M.DenormalWidths, M.InputPrimitive, M.OutputPrimitive, M.Spacing,
           M.Winding, M.OutputVertices, M.OutputPrimitives, M.Invocations,
           M.EarlyTests, M.PostDepthCoverage, M.Depth, M.Interlock)
      .finish();
}

uint64_t shaderopt::getFingerprint(ArrayRef<Varying> Varyings) {
  Hasher H;
  for (const Varying &V : Varyings)
    H.add(V.Builtin, V.Type, V.Components, V.Rows, V.Matrix, V.Location,
          V.Component, V.BlendIndex, V.Interpolation, V.Sampling, V.Rate,
          V.Stream, V.Invariant, V.Relaxed, V.XfbBuffer, V.XfbOffset,
          V.XfbStride, V.Declaration);
  return H.finish();
}

uint64_t shaderopt::getFingerprint(const Resource &R) {
  return Hasher()
      .add(R.Descriptor, R.IsArray, R.Count, R.Writable, R.Layout, R.Dim,
           R.Layered, R.Multisampled, R.Shadow, R.TexelType, R.Format,
           R.AttachmentIndex, R.ReadOnly)
      .finish();
}
