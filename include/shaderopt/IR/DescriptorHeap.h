//===- DescriptorHeap.h - Descriptor heaps as resources ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares resources that live in a Direct3D 12 descriptor heap. A heap
/// becomes one unbounded array for each kind of descriptor, and all use the
/// same indices. Resources of one kind but different shapes alias the same
/// array.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_DESCRIPTORHEAP_H
#define SHADEROPT_IR_DESCRIPTORHEAP_H

#include "shaderopt/IR/Interface.h"

namespace shaderopt {

/// Makes resource \p Index a view of the heap that holds its kind.
inline void placeInHeap(Interface &IF, unsigned Index) {
  Resource &R = IF.Resources[Index];
  R.Origin = SlotOrigin::Heap;
  R.Slot =
      R.Descriptor == Descriptor::Sampler ? SamplerHeapSlot : ResourceHeapSlot;
  if (R.IsCounter)
    R.Slot += ".counter";
  R.Class = RegisterClass::None;
  R.Register = R.Space = 0;
  R.IsArray = true;
  R.Count = 0;
  R.AliasOf = Unassigned;
  for (unsigned I = 0; I != Index && R.AliasOf == Unassigned; ++I)
    if (IF.Resources[I].Descriptor == R.Descriptor &&
        IF.Resources[I].Slot == R.Slot)
      R.AliasOf = I;
}

} // namespace shaderopt

#endif // SHADEROPT_IR_DESCRIPTORHEAP_H
