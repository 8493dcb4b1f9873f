//===- WaveOps.td - Operations across the lanes of a wave -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the wave (subgroup) operations. Only the active lanes, which reach
/// an operation together, take part in it. A ballot has a bit for each lane.
///
//===----------------------------------------------------------------------===//

class WaveOp<string name, string feature, OpType result, dag operands, string doc>
    : ShaderOp<"wave." # name, result, operands, Converges, doc> {
  let Feature = "Wave" # feature;
}

class WaveRead<string name, string feature, string doc>
    : WaveOp<name, feature, Like<"value">, (ins AnyValue:$value, I32:$lane), doc>;

let Group = "Waves" in {
  def WaveElect : WaveOp<"elect", "Basic", I1, (ins), "True in the first lane.">;
  def WaveAll : WaveOp<"all", "Vote", I1, (ins I1:$value), "Whether it is true in all.">, Lanes<WaveUniform>;
  def WaveAny : WaveOp<"any", "Vote", I1, (ins I1:$value), "Whether it is true in one.">, Lanes<WaveUniform>;
  def WaveAllEqual : WaveOp<"all.equal", "Vote", I1, (ins AnyValue:$value),
      "Whether all have the same.">, Lanes<WaveUniform>;
  def WaveBallot : WaveOp<"ballot", "Ballot", V4I32, (ins I1:$value),
      "The lanes in which it is true.">, Lanes<WaveUniform>;
  def WaveInverseBallot : WaveOp<"ballot.inverse", "Ballot", I1,
      (ins V4I32:$ballot), "This lane's bit of a ballot that all agree on.">;
  def WaveBallotBit : WaveOp<"ballot.bit", "Ballot", I1,
      (ins V4I32:$ballot, I32:$lane), "One lane's bit.">, Lanes<AsOperands>;
  def WaveBallotFirst : WaveOp<"ballot.first", "Ballot", I32,
      (ins V4I32:$ballot), "The lowest lane whose bit is set.">, Lanes<AsOperands>;
  def WaveBallotLast : WaveOp<"ballot.last", "Ballot", I32,
      (ins V4I32:$ballot), "The highest lane whose bit is set.">, Lanes<AsOperands>;
  let Feature = "WaveBallot" in
  def WaveBallotCount : ShaderOp<"wave.ballot.count", I32,
      (ins V4I32:$ballot, EnumImm<Scan>:$scan), Converges, "The number of set bits.">, Lanes<ByConstants>;
  def WaveReadFirst : WaveOp<"read.first", "Ballot", Like<"value">,
      (ins AnyValue:$value), "The first lane's value.">, Lanes<WaveUniform>;
  def WaveShuffle : WaveRead<"shuffle", "Shuffle", "The value of `lane`, which may differ between lanes.">, Lanes<ByConstants>;
  def WaveShuffleXor : WaveRead<"shuffle.xor", "Shuffle", "That of this lane's number xor `lane`.">;
  def WaveShuffleUp : WaveRead<"shuffle.up", "Relative", "That of this lane's number minus `lane`.">;
  def WaveShuffleDown : WaveRead<"shuffle.down", "Relative", "That of this lane's number plus `lane`.">;
  def WaveReduce : ShaderOp<"wave.reduce", Like<"value">,
      (ins AnyValue:$value, EnumImm<Reduction>:$reduction, EnumImm<Scan>:$scan, Imm:$cluster),
      Converges, "Combines the lanes' values. A `cluster` other than 0 is a power of two, and `reduce` works within groups of that many lanes.">, Lanes<ByConstants>;
  let Feature = "WaveQuad" in
  def QuadRead : ShaderOp<"quad.read", Like<"value">, (ins AnyValue:$value, Imm:$lane),
      Converges, "The value of lane 0 to 3 of the quad.">, Lanes<QuadUniform>;
  let Feature = "WaveQuad" in
  def QuadSwap : ShaderOp<"quad.swap", Like<"value">,
      (ins AnyValue:$value, EnumImm<QuadDirection>:$direction), Converges,
      "The neighbour's value.">;
}
