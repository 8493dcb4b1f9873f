//===- Bindings.h - The resources of a job ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Creates what a job describes, and binds it as the reflections say. README.md
/// in the folder above has the format of a job.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TEST_EXECUTION_RUNNER_BINDINGS_H
#define SHADEROPT_TEST_EXECUTION_RUNNER_BINDINGS_H

#include "Device.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"
#include <map>

namespace shaderopt::runner {

/// The elements of an array that is a member of \p Object; none if it is
/// absent.
llvm::ArrayRef<llvm::json::Value> getList(const llvm::json::Object &Object,
                                          llvm::StringRef Key);

class Bindings {
public:
  Bindings(Device &GPU, const llvm::json::Object &Job);

  /// An integer or a float is one word, and a resource's name its address.
  std::vector<uint32_t> getWords(llvm::ArrayRef<llvm::json::Value> List) const;
  const Buffer &getBuffer(llvm::StringRef Name) const {
    return find(Name).Data;
  }

  void addReflection(const llvm::json::Object &Reflection);
  /// Call this once, after all reflections.
  VkPipelineLayout createLayout();
  void bind(VkCommandBuffer Commands, VkPipelineBindPoint Point) const;

private:
  struct Resource {
    Buffer Data;
    VkDescriptorImageInfo Image{};
    runner::Scene Scene;
  };

  struct Slot {
    std::string Name;
    VkDescriptorType Type;
  };

  void createResource(llvm::StringRef Name, const llvm::json::Object &Spec);
  const Resource &find(llvm::StringRef Name) const;
  /// The names of the resources in a slot; empty for a hole.
  std::vector<llvm::StringRef> getElements(const Slot &S) const;
  VkDescriptorSetLayout createSet(const std::map<uint32_t, Slot> &Slots);
  void write(uint32_t Binding, const Slot &S) const;

  Device &GPU;
  const llvm::json::Object &Job;
  llvm::StringMap<Resource> Resources;
  std::vector<std::map<uint32_t, Slot>> SlotsBySet;
  std::vector<VkDescriptorSet> Sets;
  VkPipelineLayout Layout = VK_NULL_HANDLE;
};

} // namespace shaderopt::runner

#endif // SHADEROPT_TEST_EXECUTION_RUNNER_BINDINGS_H
