//===- ClassLinkage.h - Interfaces and class instances ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the lowering of class linkage. The host says which class instance
/// fills each interface slot, in a uniform buffer with two rows for each slot.
/// The first is the slot's `this`; the second starts with the number of its
/// function table.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_CLASSLINKAGE_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_CLASSLINKAGE_H

#include "Bindings.h"

namespace shaderopt::dxbc {

class ClassLinkage {
public:
  ClassLinkage(Context &Ctx, d3d::Resources &Resources)
      : Ctx(Ctx), Resources(Resources) {}

  /// Takes a function table or an interface.
  void declare(const Statement &S);

  /// One component of `this[Slot]`.
  llvm::Value *loadThis(llvm::Value *Slot, unsigned Lane);

  struct Target {
    uint32_t Table, Body;
  };
  /// The bodies that \p Call may run, each with the table that has it.
  SmallVector<Target, 8> getTargets(const Statement &Call);
  /// The table of the instance that \p Call uses, with \p Index as the value of
  /// its index.
  llvm::Value *loadTable(const Statement &Call, llvm::Value *Index);

private:
  llvm::Value *load(llvm::Value *Slot, unsigned Offset);

  Context &Ctx;
  d3d::Resources &Resources;
  /// By the register type of each and its number.
  llvm::DenseMap<std::pair<RegisterType, uint32_t>, const Statement *> Lists;
  unsigned NumSlots = 1;
  unsigned Buffer = Unassigned;
};

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_CLASSLINKAGE_H
