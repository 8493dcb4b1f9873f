//===- Bindings.h - Resource registers --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the mapping from DXBC's resource registers to the resources of the
/// interface.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_BINDINGS_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_BINDINGS_H

#include "Context.h"
#include "shaderopt/Frontends/D3D/Resources.h"

namespace shaderopt::dxbc {

/// Maps the `cb`, `t`, `s` and `u` registers to resources.
class Bindings {
public:
  explicit Bindings(Context &Ctx)
      : Resources(Ctx.B, Ctx.IF, Ctx.Start), Ctx(Ctx) {
    Resources.IsDirect3D11 = !Ctx.Model.hasRanges();
  }

  /// Makes all constant buffers one array, for a shader whose class instances
  /// may lie in any of them. Call it before `declare`.
  void declareConstantBufferArray();
  void declare(const Statement &S);

  /// Which index of a bound register chooses the descriptor.
  unsigned getSlotIndex() const { return Ctx.Model.hasRanges(); }

  /// The descriptor that \p Op names, where \p Slot is the value of that index.
  /// \p User is the instruction, which says what a class instance's texture or
  /// sampler must be like.
  std::optional<d3d::Handle> getHandle(const Operand &Op, llvm::Value *Slot,
                                       const Statement *User);

  d3d::Resources Resources;

private:
  struct Entry {
    unsigned Resource;
    const Statement *Declaration;
  };

  static uint64_t getKey(const Operand &Op) {
    return llvm::Make_64(static_cast<uint32_t>(Op.Type), Op.Values[0]);
  }
  std::optional<d3d::Handle> choose(const Operand &Op, llvm::Value *Slot,
                                    const Statement &User);

  Context &Ctx;
  llvm::SmallDenseMap<uint64_t, unsigned, 16> ByRegister;
  /// The declaration of each resource that has one.
  SmallVector<Entry, 16> Entries;
  unsigned ConstantBufferArray = Unassigned;
};

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_BINDINGS_H
