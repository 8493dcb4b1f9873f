//===- DropVulkanBindings.cpp - Forgets sets and bindings -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes an input's Vulkan sets and bindings, for OpenGL output. Each
/// resource keeps its slot name, so the reflection still says where it was.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/DropVulkanBindings.h"
#include "shaderopt/IR/InterfaceAnalysis.h"

using namespace llvm;
using namespace shaderopt;

PreservedAnalyses DropVulkanBindingsPass::run(Module &M,
                                              ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  for (Resource &R : IF->Resources) {
    // The host has chosen the binding of its own buffer of state.
    if (R.Origin != SlotOrigin::State)
      R.Set = R.Binding = Unassigned;
    if (R.Descriptor != Descriptor::PushConstants)
      continue;
    R.Descriptor = Descriptor::UniformBuffer;
    if (R.Class == RegisterClass::None && R.Slot.empty())
      R.Slot = "push_constants";
  }
  return PreservedAnalyses::all();
}
