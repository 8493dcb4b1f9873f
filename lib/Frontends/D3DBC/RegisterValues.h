//===- RegisterValues.h - What the registers hold ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tracks the values of the registers that a shader writes. In straight-line
/// code they are references to lanes; at joins they become whole vectors in SSA
/// form.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_REGISTERVALUES_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_REGISTERVALUES_H

#include "Lanes.h"
#include "shaderopt/IR/Registers.h"

namespace shaderopt::d3dbc {

/// Each register starts as zeros. `a0` holds integers, and `p0` booleans.
class RegisterValues {
public:
  RegisterValues(ShaderBuilder &B, LaneBuilder &Lanes)
      : B(B), Lanes(Lanes), SSA(B) {}

  const Vec4 &read(RegisterFile File, unsigned Index);
  void write(RegisterFile File, unsigned Index, const Vec4 &New, uint8_t Mask);
  /// Whether an instruction that was lowered so far writes the register.
  bool isWritten(RegisterFile File, unsigned Index) const;

  /// Hands the pending writes to the SSA builder. Call it before any branch to
  /// a block that is later passed to `enter`.
  void flush();
  /// Continues in \p Block, which any flushed blocks may lead to. If
  /// \p IsComplete, it gets no more predecessors.
  void enter(llvm::BasicBlock *Block, bool IsComplete);
  /// Continues in \p Block, which every path reaches from the current block
  /// without writing a register.
  void proceed(llvm::BasicBlock *Block);
  void finish() { SSA.finish(); }

private:
  static constexpr unsigned NumSlots = 64;
  using SlotSet = uint64_t;

  ShaderBuilder &B;
  LaneBuilder &Lanes;
  Registers SSA;
  std::array<Vec4, NumSlots> Slots;
  /// The slots whose lanes are current, and those with writes that the SSA
  /// builder has not seen.
  SlotSet Known = 0, Unflushed = 0;
  SlotSet Written = 0;
};

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_REGISTERVALUES_H
