//===- FlowGraph.h - The blocks of a function -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the control-flow graph of a SPIR-V function. It is computed once,
/// and serves each call that inlines the function.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_SPIRV_FLOWGRAPH_H
#define SHADEROPT_LIB_FRONTENDS_SPIRV_FLOWGRAPH_H

#include "Context.h"

namespace shaderopt::spirv {

struct FlowBlock {
  const ParsedInstruction *Label;
  const ParsedInstruction *Terminator = nullptr;
  /// One for each edge, in the order of the terminator's operands.
  SmallVector<unsigned, 2> Successors = {};
  /// A loop header's merge block.
  unsigned Merge = Unassigned;

  /// These count only the blocks that can be reached.
  /// @{
  unsigned Position = Unassigned;
  unsigned NumEdgesIn = 0;
  bool HasBackEdge = false;
  /// The header of the innermost loop construct that it is in. A header is not
  /// in its own.
  unsigned Loop = Unassigned;
  /// @}

  bool isLoopHeader() const { return Merge != Unassigned && HasBackEdge; }
};

class FlowGraph {
public:
  /// Fails in \p C unless \p Function is an OpFunction with well-formed blocks.
  FlowGraph(Context &C, const ParsedInstruction &Function);

  /// The number of the block that has the label \p Id, or Unassigned.
  unsigned findBlock(uint32_t Id) const;

  SmallVector<const ParsedInstruction *, 4> Parameters;
  std::vector<FlowBlock> Blocks;
  /// The blocks that can be reached, in reverse post-order.
  SmallVector<unsigned, 0> Order;

private:
  void split(const ParsedInstruction &Function);
  void connect(FlowBlock &Block);
  void sort();
  void findLoops();

  Context &C;
};

} // namespace shaderopt::spirv

#endif // SHADEROPT_LIB_FRONTENDS_SPIRV_FLOWGRAPH_H
