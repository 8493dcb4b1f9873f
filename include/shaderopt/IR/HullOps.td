//===- HullOps.td - Operations on index ranges ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the operations that access inputs and outputs by a run-time register
/// index. `shader-lower-index-ranges` replaces them.
///
//===----------------------------------------------------------------------===//

let Group = "Index ranges", Temporary = 1 in {
  def RangeLoad : ShaderOp<"range.load", Scalar,
      (ins Pointer:$range, BoolImm:$is_output, I32:$index, Optional<I32>:$vertex), Reads,
      "Reads 32 bits of an input or output. `range` is a constant table of `<3 x i32>`, whose entry `index` has the varying, row and component; a varying of -1 reads as 0. So does an index past the end.">;
  def RangeStore : ShaderOp<"range.store", Void,
      (ins Pointer:$range, I32:$index, Scalar:$value, Optional<I32>:$vertex), Writes,
      "Writes an output likewise. An index past the end writes nothing.">;
}
