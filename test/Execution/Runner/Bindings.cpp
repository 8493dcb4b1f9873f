//===- Bindings.cpp - The resources of a job ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Fills descriptor sets and push constants.
///
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::runner;

constexpr uint32_t PushConstantSize = 256;

ArrayRef<json::Value> runner::getList(const json::Object &Object,
                                      StringRef Key) {
  const json::Array *List = Object.getArray(Key);
  return List ? ArrayRef(List->data(), List->size()) : ArrayRef<json::Value>();
}

Bindings::Bindings(Device &GPU, const json::Object &Job) : GPU(GPU), Job(Job) {
  for (const auto &[Name, Spec] : *Job.getObject("resources"))
    createResource(Name, *Spec.getAsObject());
}

void Bindings::createResource(StringRef Name, const json::Object &Spec) {
  Resource &R = Resources[Name];
  if (const std::optional<StringRef> Mode = Spec.getString("sampler")) {
    R.Image.sampler = GPU.createSampler(*Mode == "wrap");
  } else if (Spec.get("texels")) {
    R.Image.imageView = GPU.createTexture(getWords(getList(Spec, "texels")));
    R.Image.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
  } else if (Spec.get("scene")) {
    std::vector<Instance> Instances;
    for (const json::Value &Each : getList(Spec, "scene")) {
      const json::Object &O = *Each.getAsObject();
      Instance &I = Instances.emplace_back();
      for (const json::Value &Number : getList(O, "shape"))
        I.Shape.push_back(bit_cast<uint32_t>(
            static_cast<float>(Number.getAsNumber().value_or(0))));
      for (auto [Row, Numbers] : zip(I.Transform.matrix, getList(O, "rows")))
        for (auto [Entry, Number] : zip(Row, *Numbers.getAsArray()))
          Entry = static_cast<float>(Number.getAsNumber().value_or(0));
      I.ID = O.getInteger("id").value_or(0);
      I.HitGroup = O.getInteger("hit_group").value_or(0);
      I.Opaque = O.getBoolean("opaque").value_or(true);
    }
    R.Scene = GPU.createScene(Instances);
  } else {
    std::vector<uint32_t> Words = getWords(getList(Spec, "words"));
    Words.resize(Words.size() + Spec.getInteger("zeros").value_or(0));
    R.Data = GPU.createBuffer(Words);
  }
}

const Bindings::Resource &Bindings::find(StringRef Name) const {
  const auto Found = Resources.find(Name);
  if (Found == Resources.end())
    die("the job has no resource '" + Name + "'");
  return Found->second;
}

std::vector<uint32_t> Bindings::getWords(ArrayRef<json::Value> List) const {
  std::vector<uint32_t> Words;
  for (const json::Value &V : List) {
    if (const std::optional<StringRef> Name = V.getAsString()) {
      const uint64_t Address =
          find(*Name).Data.Address | find(*Name).Scene.Address;
      Words.insert(Words.end(), {Lo_32(Address), Hi_32(Address)});
    } else if (const std::optional<int64_t> Integer = V.getAsInteger()) {
      Words.push_back(*Integer);
    } else {
      Words.push_back(
          bit_cast<uint32_t>(static_cast<float>(V.getAsNumber().value_or(0))));
    }
  }
  return Words;
}

void Bindings::addReflection(const json::Object &Reflection) {
  for (const json::Value &Each : getList(Reflection, "resources")) {
    const json::Object &O = *Each.getAsObject();
    const StringRef Kind = O.getString("descriptor").value_or("");
    const VkDescriptorType Type =
        StringSwitch<VkDescriptorType>(Kind)
            .Case("uniform_buffer", VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
            .Case("storage_buffer", VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
            .Case("sampled_image", VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE)
            .Case("sampler", VK_DESCRIPTOR_TYPE_SAMPLER)
            .Case("acceleration_structure",
                  VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR)
            .Default(VK_DESCRIPTOR_TYPE_MAX_ENUM);
    if (Type == VK_DESCRIPTOR_TYPE_MAX_ENUM)
      die("cannot bind a " + Kind);
    const size_t Set = O.getInteger("set").value_or(0);
    SlotsBySet.resize(std::max(SlotsBySet.size(), Set + 1));
    const Slot New{O.getString("slot").value_or("").str(), Type};
    const Slot &Known =
        SlotsBySet[Set]
            .try_emplace(O.getInteger("binding").value_or(0), New)
            .first->second;
    if (Known.Name != New.Name || Known.Type != New.Type)
      die(Known.Name + " and " + New.Name + " have one binding");
  }
}

std::vector<StringRef> Bindings::getElements(const Slot &S) const {
  std::vector<StringRef> Names;
  for (const json::Value &V : getList(*Job.getObject("slots"), S.Name))
    Names.push_back(V.getAsString().value_or(""));
  if (Names.empty())
    die("the job has nothing for " + S.Name);
  return Names;
}

/// Of a heap, each array gets the resources that suit its kind of descriptor.
void Bindings::write(uint32_t Binding, const Slot &S) const {
  for (const auto [Index, Name] : enumerate(getElements(S))) {
    if (Name.empty())
      continue;
    const Resource &R = find(Name);
    const bool Suits =
        S.Type == VK_DESCRIPTOR_TYPE_SAMPLER         ? bool(R.Image.sampler)
        : S.Type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ? bool(R.Image.imageView)
        : S.Type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR
            ? bool(R.Scene.Handle)
            : bool(R.Data.Handle);
    const VkDescriptorBufferInfo Range{R.Data.Handle, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSetAccelerationStructureKHR Scenes{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
        nullptr, 1, &R.Scene.Handle};
    const VkWriteDescriptorSet Write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     R.Scene.Handle ? &Scenes : nullptr,
                                     Sets.back(),
                                     Binding,
                                     static_cast<uint32_t>(Index),
                                     1,
                                     S.Type,
                                     &R.Image,
                                     &Range};
    if (Suits)
      vkUpdateDescriptorSets(GPU.Handle, 1, &Write, 0, nullptr);
  }
}

VkDescriptorSetLayout
Bindings::createSet(const std::map<uint32_t, Slot> &Slots) {
  std::vector<VkDescriptorSetLayoutBinding> Rows;
  std::vector<VkDescriptorPoolSize> Sizes;
  for (const auto &[Binding, S] : Slots) {
    const uint32_t Count = getElements(S).size();
    Rows.push_back({Binding, S.Type, Count, VK_SHADER_STAGE_ALL});
    Sizes.push_back({S.Type, Count});
  }
  const uint32_t Count = Rows.size();
  const std::vector<VkDescriptorBindingFlags> Flags(
      Count, VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT);
  const VkDescriptorSetLayoutBindingFlagsCreateInfo FlagInfo{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
      nullptr, Count, Flags.data()};
  const VkDescriptorSetLayoutCreateInfo Info{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &FlagInfo, 0, Count,
      Rows.data()};
  VkDescriptorSetLayout SetLayout = VK_NULL_HANDLE;
  check(vkCreateDescriptorSetLayout(GPU.Handle, &Info, nullptr, &SetLayout));

  const VkDescriptorPoolCreateInfo PoolInfo{
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
      nullptr,
      0,
      1,
      Count,
      Sizes.data()};
  VkDescriptorPool Pool = VK_NULL_HANDLE;
  check(vkCreateDescriptorPool(GPU.Handle, &PoolInfo, nullptr, &Pool));
  const VkDescriptorSetAllocateInfo Allocation{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, Pool, 1,
      &SetLayout};
  check(
      vkAllocateDescriptorSets(GPU.Handle, &Allocation, &Sets.emplace_back()));
  for (const auto &[Binding, S] : Slots)
    write(Binding, S);
  return SetLayout;
}

VkPipelineLayout Bindings::createLayout() {
  std::vector<VkDescriptorSetLayout> Layouts(SlotsBySet.size());
  for (const auto [SetLayout, Slots] : zip(Layouts, SlotsBySet))
    SetLayout = createSet(Slots);
  const VkPushConstantRange Range{VK_SHADER_STAGE_ALL, 0, PushConstantSize};
  const VkPipelineLayoutCreateInfo Info{
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      nullptr,
      0,
      static_cast<uint32_t>(Layouts.size()),
      Layouts.data(),
      1,
      &Range};
  check(vkCreatePipelineLayout(GPU.Handle, &Info, nullptr, &Layout));
  return Layout;
}

void Bindings::bind(VkCommandBuffer Commands, VkPipelineBindPoint Point) const {
  if (!Sets.empty())
    vkCmdBindDescriptorSets(Commands, Point, Layout, 0, Sets.size(),
                            Sets.data(), 0, nullptr);
  std::vector<uint32_t> Root = getWords(getList(Job, "root"));
  Root.resize(PushConstantSize / sizeof(uint32_t));
  vkCmdPushConstants(Commands, Layout, VK_SHADER_STAGE_ALL, 0, PushConstantSize,
                     Root.data());
}
