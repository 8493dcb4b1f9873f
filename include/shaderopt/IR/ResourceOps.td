//===- ResourceOps.td - Operations on resources ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the operations on handles, buffers and textures, and the atomics.
///
//===----------------------------------------------------------------------===//

let Group = "Handles" in {
  def Handle : ShaderOp<"handle", AnyHandle,
      (ins Imm:$resource, I32:$index, BoolImm:$non_uniform), Fetches,
      "Element `index` of a resource of the interface; 0 unless it is an array. `non_uniform` says that lanes may disagree on the index.">, Lanes<ByConstants>;
  def Counter : ShaderOp<"counter", RWBuffer, (ins AnyWritable:$owner), Fetches,
      "The same element of the owner's counter resource. `shader-resolve-handles` replaces it.">, Lanes<AsOperands>;
  let Feature = "BufferAddresses" in
  def BufferAt : ShaderOp<"buffer.at", RWBuffer, (ins I64:$address, Imm:$alignment), Pure,
      "The memory at a device address, which is a multiple of `alignment`. It has no size and no bounds check.">, Lanes<AsOperands>;
  def SceneAt : ShaderOp<"scene.at", Scene, (ins I64:$address), Pure,
      "The acceleration structure at a device address.">, Lanes<AsOperands>;
}

let Group = "Buffers" in {
  let Base = "BufferAccessOp" in
  def BufferLoad : ShaderOp<"buffer.load", MaybeSparse,
      (ins AnyBuffer:$buffer, I32:$index, Imm:$stride, Imm:$offset), ReadsIfWritable,
      "Reads at byte `index * stride + offset`. Stride and offset are multiples of the component's size. A matrix's columns are 16 bytes apart. With robust access, what lies past the end reads as 0.">, Lanes<AsOperands>;
  let Base = "BufferAccessOp" in
  def BufferStore : ShaderOp<"buffer.store", Void,
      (ins RWBuffer:$buffer, I32:$index, Imm:$stride, Imm:$offset, Stored:$value), Writes,
      "Writes there.">;
  let Base = "BufferAccessOp" in
  def BufferAtomic : ShaderOp<"buffer.atomic", Like<"value">,
      (ins RWBuffer:$buffer, I32:$index, Imm:$stride, Imm:$offset,
           EnumImm<AtomicKind>:$kind, AtomicScalar:$value, Optional<Like<"value">>:$expected),
      Writes, "Gives the old value. `expected` is there for `compare_exchange` alone.">;
  def BufferSize : ShaderOp<"buffer.size", I32, (ins AnyBuffer:$buffer), Fetches,
      "The bytes in a storage buffer, rounded down to whole 32-bit words.">, Lanes<AsOperands>;
  def SharedAtomic : ShaderOp<"shared.atomic", Like<"value">,
      (ins Pointer:$pointer, EnumImm<AtomicKind>:$kind, AtomicScalar:$value,
           Optional<Like<"value">>:$expected),
      Synchronizes, "The same on workgroup memory or a task payload.">;
}

let Group = "Textures" in {
  def Sample : ShaderOp<"sample", MaybeSparse,
      (ins Texture:$texture, Optional<Sampler>:$sampler, Float32:$coord,
           Optional<F32>:$compare, Optional<F32>:$bias, Optional<Int32>:$offset,
           Optional<F32>:$min_lod), Derives,
      "Filters at the level that the derivatives of `coord` give. The layer is the last coordinate. A combined image sampler takes no `sampler`. The result has four 32-bit components, or is one float with `compare`. `offset` is a constant.">, Lanes<AsOperands>;
  def SampleLod : ShaderOp<"sample.lod", MaybeSparse,
      (ins Texture:$texture, Optional<Sampler>:$sampler, Float32:$coord,
           Optional<F32>:$compare, Optional<F32>:$lod, Optional<Float32>:$ddx,
           Optional<Float32>:$ddy, Optional<Int32>:$offset, Optional<F32>:$min_lod), Fetches,
      "The same at level `lod`, or else with the given derivatives, which alone allow `min_lod`.">, Lanes<AsOperands>;
  let Temporary = 1 in
  def SampleOpen : ShaderOp<"sample.open", V4F32,
      (ins Texture:$texture, V4F32:$coord, Optional<F32>:$bias, Optional<F32>:$lod,
           Optional<V3F32>:$ddx, Optional<V3F32>:$ddy), Derives,
      "Samples a combined image sampler whose dimension and comparison are pipeline state, with as many coordinates as those need. `shader-sampler-state` replaces it.">, Lanes<AsOperands>;
  def Gather : ShaderOp<"gather", MaybeSparse,
      (ins Texture:$texture, Optional<Sampler>:$sampler, Float32:$coord, Imm:$component,
           Optional<F32>:$compare, Optional<V2I32>:$offset, Optional<Gather4>:$offsets), Fetches,
      "One component of the four texels that bilinear filtering of level 0 reads. `offset` may vary; `offsets`, one for each texel, is a constant.">, Lanes<AsOperands>;
  def TexelLoad : ShaderOp<"texel.load", MaybeSparse,
      (ins AnyTexture:$texture, Int32:$coord, Optional<I32>:$lod, Optional<I32>:$sample,
           Optional<Int32>:$offset), ReadsIfWritable,
      "One texel, as four components. `lod` and the constant `offset` are for a texture with levels; `sample` is there if it is multisampled. A cube image's third coordinate is 6 * layer + face, and an input attachment's coordinates are (0, 0).">, Lanes<AsOperands>;
  def TexelStore : ShaderOp<"texel.store", Void,
      (ins Image:$image, Int32:$coord, Numeric:$value, Optional<I32>:$sample), Writes,
      "Writes one texel from four components.">;
  def TexelAtomic : ShaderOp<"texel.atomic", Like<"value">,
      (ins Image:$image, Int32:$coord, EnumImm<AtomicKind>:$kind, AtomicScalar:$value,
           Optional<Like<"value">>:$expected, Optional<I32>:$sample), Writes,
      "An atomic access to a texel of one component.">;
  def TextureSize : ShaderOp<"texture.size", Int32,
      (ins AnyTexture:$texture, Optional<I32>:$lod), Fetches,
      "The size in texels, then the layers. A cube has two sizes and counts whole cubes. `lod` is for a texture with levels, and must be one of them.">, Lanes<AsOperands>;
  def TextureLevels : ShaderOp<"texture.levels", I32, (ins Texture:$texture), Fetches,
      "The number of levels.">, Lanes<AsOperands>;
  def TextureSamples : ShaderOp<"texture.samples", I32, (ins AnyTexture:$texture), Fetches,
      "The number of samples of a multisampled texture.">, Lanes<AsOperands>;
  def TextureLod : ShaderOp<"texture.lod", V2F32,
      (ins Texture:$texture, Optional<Sampler>:$sampler, Float32:$coord), Derives,
      "The level that `sample` would use, clamped and then unclamped. `coord` has no layer.">;
  let Feature = "Sparse" in
  def IsResident : ShaderOp<"is.resident", I1, (ins I32:$status), Pure,
      "Whether all that an access touched was mapped. An access whose result type is `{T, i32}` gives the status beside its value.">, Lanes<AsOperands>;
}
