//===- MaxwellOps.td - Maxwell's idioms -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the operations for the low-level idioms of Maxwell's machine code.
/// The front end emits them, and the passes of Transforms/Maxwell recover
/// ordinary operations from them, so no target sees one. An `origin` is the
/// instruction's offset in the code, for errors.
///
//===----------------------------------------------------------------------===//

let Group = "Maxwell, before recovery", Temporary = 1 in {
  def MaxwellBuffer : ShaderOp<"maxwell.buffer", RWBuffer,
      (ins I32:$low, Optional<I32>:$high, Imm:$origin), Fetches,
      "Global memory from the address with these words on. Accesses to it have the index 0.">, Lanes<AsOperands>;
  def MaxwellTexture : ShaderOp<"maxwell.texture", Texture,
      (ins I32:$word, Optional<I32>:$offsets, EnumImm<Dimension>:$dim, BoolImm:$layered,
           BoolImm:$multisampled, Imm:$origin), Fetches,
      "The texture and sampler that the hardware's handle `word` names, with its texels' bits as floats. Sampling is displaced by `offsets`, which has four signed bits for each axis.">, Lanes<AsOperands>;
  def MaxwellImage : ShaderOp<"maxwell.image", Image,
      (ins I32:$word, EnumImm<Dimension>:$dim, BoolImm:$layered, Imm:$raw_bytes,
           Imm:$origin), Fetches,
      "The image that `word` names. With `raw_bytes`, a texel is that many bytes as they are stored, in integers. Without, it is the converted components' bits as floats.">, Lanes<AsOperands>;
  def MaxwellQuery : ShaderOp<"maxwell.query", I32,
      (ins I32:$word, I32:$lod, Imm:$component, Imm:$origin), Fetches,
      "Of the texture or image that `word` names: 0 to 2 are its sizes and then its layers, 3 its levels, and 4 its samples.">, Lanes<AsOperands>;
  def MaxwellXmad : ShaderOp<"maxwell.xmad", I32,
      (ins I32:$a, I32:$b, I32:$c, Imm:$mode), Pure,
      "`XMAD`: half of `a` times half of `b`, plus `c`. `mode` has the bits of `maxwell::XmadMode`.">, Lanes<AsOperands>;
  def MaxwellAddShift : ShaderOp<"maxwell.add.shift", I32, (ins I32:$a, I32:$b), Pure,
      "The 33-bit sum, shifted right by 16, as in `IADD3.RS`.">, Lanes<AsOperands>;
  def MaxwellSwizzleAdd : ShaderOp<"maxwell.swizzle.add", F32,
      (ins F32:$a, F32:$b, Imm:$mask), Derives,
      "`FSWZADD`. Each lane of a quad has two bits of `mask`, lane 0 the top ones: 0 is a + b, 1 is b - a, 2 is a - b, and 3 is b.">;
}
