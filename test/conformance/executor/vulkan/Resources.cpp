//===- Resources.cpp ------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements Resources.h.
///
//===----------------------------------------------------------------------===//

#include "Resources.h"

#include "Enums.h"

namespace {

VkImageAspectFlags aspectOf(const job::Image &Image) {
  return Image.isDepth() ? VK_IMAGE_ASPECT_DEPTH_BIT
                         : VK_IMAGE_ASPECT_COLOR_BIT;
}

VkImageType imageTypeOf(const job::Image &Image) {
  if (Image.Type == "3d")
    return VK_IMAGE_TYPE_3D;
  return Image.Type == "1d" || Image.Type == "1d_array" ? VK_IMAGE_TYPE_1D
                                                        : VK_IMAGE_TYPE_2D;
}

VkImageUsageFlags supportedUsage(const VulkanDevice &Device, VkFormat Format) {
  const std::pair<VkFormatFeatureFlags, VkImageUsageFlags> Usages[] = {
      {VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, VK_IMAGE_USAGE_SAMPLED_BIT},
      {VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT, VK_IMAGE_USAGE_STORAGE_BIT},
      {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT,
       VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT},
      {VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT,
       VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT},
  };
  VkFormatProperties Properties;
  vkGetPhysicalDeviceFormatProperties(Device.Physical, Format, &Properties);
  VkImageUsageFlags Usage =
      VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  for (auto [Feature, Flag] : Usages)
    if (Properties.optimalTilingFeatures & Feature)
      Usage |= Flag;
  return Usage;
}

VkBufferImageCopy wholeLevel(const job::Image &Image, uint32_t Level) {
  auto [Width, Height, Depth] = Image.levelSize(Level);
  VkBufferImageCopy Region{};
  Region.imageSubresource = {aspectOf(Image), Level, 0, Image.Layers};
  Region.imageExtent = {Width, Height, Depth};
  return Region;
}

VkFilter toFilter(const std::string &Name) {
  return Name == "linear" ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

} // namespace

ResourceSet::ResourceSet(const VulkanDevice &Device, const job::Run &Run)
    : Device(Device), Run(Run) {
  for (const auto &[Name, Content] : Run.Buffers)
    Buffers[Name] = createBuffer(Content);
  for (const auto &[Name, Image] : Run.Images)
    upload(Images[Name] = createImage(Image), Image);
  for (const auto &[Name, Instances] : Run.Scenes)
    Scenes[Name] = createScene(Instances);
}

ResourceSet::MappedBuffer ResourceSet::createBuffer(const ByteVector &Content) {
  VkBufferCreateInfo Info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0,
                          Content.size()};
  Info.usage =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
      VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
      VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
  if (Device.has("device_address"))
    Info.usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  if (Device.has("acceleration_structure"))
    Info.usage |=
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
  if (Device.has("ray_pipeline"))
    Info.usage |= VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
  VkBuffer Handle =
      Device.create(Cleanup, Info, vkCreateBuffer, vkDestroyBuffer);

  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(Device.Handle, Handle, &Needs);
  VkDeviceMemory Memory =
      Device.allocate(Cleanup, Needs,
                      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                          VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  check(vkBindBufferMemory(Device.Handle, Handle, Memory, 0),
        "binding buffer memory");
  void *Mapped;
  check(vkMapMemory(Device.Handle, Memory, 0, VK_WHOLE_SIZE, 0, &Mapped),
        "mapping a buffer");
  auto *Bytes = static_cast<uint8_t *>(Mapped);
  std::copy(Content.begin(), Content.end(), Bytes);
  return {Handle, Bytes};
}

VkDeviceAddress ResourceSet::addressOf(VkBuffer Buffer) const {
  if (!Device.has("device_address"))
    fail("the device has no buffer addresses");
  const VkBufferDeviceAddressInfo Info{
      VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, Buffer};
  return vkGetBufferDeviceAddress(Device.Handle, &Info);
}

VkDeviceAddress ResourceSet::store(const ByteVector &Content) {
  return addressOf(createBuffer(Content).Handle);
}

ByteVector
ResourceSet::encode(const std::vector<job::Argument> &Arguments) const {
  ByteVector Result;
  for (const auto &[Bytes, Name] : Arguments) {
    Result.insert(Result.end(), Bytes.begin(), Bytes.end());
    if (Scenes.count(Name))
      appendBytes(Result, Scenes.at(Name).Address);
    else if (!Name.empty())
      appendBytes(Result, addressOf(buffer(Name)));
  }
  return Result;
}

VkImage ResourceSet::createImage(const job::Image &Image) {
  VkImageCreateInfo Info{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO};
  if (Image.Type == "cube" || Image.Type == "cube_array")
    Info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
  Info.imageType = imageTypeOf(Image);
  Info.format = toFormat(Image.Format);
  Info.extent = {Image.Size[0], Image.Size[1], Image.Size[2]};
  Info.mipLevels = Image.Levels.size();
  Info.arrayLayers = Image.Layers;
  Info.samples = VkSampleCountFlagBits(Image.Samples);
  Info.usage = supportedUsage(Device, Info.format);

  VkImageFormatProperties Limits;
  VkResult Support = vkGetPhysicalDeviceImageFormatProperties(
      Device.Physical, Info.format, Info.imageType, Info.tiling, Info.usage,
      Info.flags, &Limits);
  if (Support != VK_SUCCESS || !(Limits.sampleCounts & Info.samples))
    fail("the device has no " + Image.Type + " images of format " +
         Image.Format + " with " + std::to_string(Image.Samples) + " samples");
  VkImage Handle = Device.create(Cleanup, Info, vkCreateImage, vkDestroyImage);

  VkMemoryRequirements Needs;
  vkGetImageMemoryRequirements(Device.Handle, Handle, &Needs);
  check(vkBindImageMemory(Device.Handle, Handle,
                          Device.allocate(Cleanup, Needs, 0), 0),
        "binding image memory");
  return Handle;
}

void ResourceSet::upload(VkImage Handle, const job::Image &Image) {
  Device.submit([&](VkCommandBuffer Commands) {
    VkImageMemoryBarrier Barrier{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER};
    Barrier.dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
    Barrier.newLayout = VK_IMAGE_LAYOUT_GENERAL;
    Barrier.image = Handle;
    Barrier.subresourceRange = {aspectOf(Image), 0, VK_REMAINING_MIP_LEVELS, 0,
                                VK_REMAINING_ARRAY_LAYERS};
    vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0,
                         nullptr, 1, &Barrier);
    if (Image.Samples > 1)
      return;
    for (uint32_t Level = 0; Level < Image.Levels.size(); ++Level) {
      VkBufferImageCopy Region = wholeLevel(Image, Level);
      VkBuffer Source = createBuffer(Image.Levels[Level]).Handle;
      vkCmdCopyBufferToImage(Commands, Source, Handle, VK_IMAGE_LAYOUT_GENERAL,
                             1, &Region);
    }
  });
}

VkBuffer ResourceSet::buffer(const std::string &Name) const {
  return Name.empty() ? VK_NULL_HANDLE : lookUp(Buffers, Name, "buffer").Handle;
}

VkBufferView ResourceSet::bufferView(const std::string &Name,
                                     const std::string &Format) {
  if (Name.empty())
    return VK_NULL_HANDLE;
  VkBufferViewCreateInfo Info{VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                              nullptr,
                              0,
                              buffer(Name),
                              toFormat(Format),
                              0,
                              VK_WHOLE_SIZE};
  return Device.create(Cleanup, Info, vkCreateBufferView, vkDestroyBufferView);
}

VkImageView ResourceSet::imageView(const std::string &Name, bool AllLevels) {
  if (Name.empty())
    return VK_NULL_HANDLE;
  const job::Image &Image = lookUp(Run.Images, Name, "image");
  VkImageViewCreateInfo Info{VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO};
  Info.image = Images.at(Name);
  Info.viewType = toViewType(Image.Type);
  Info.format = toFormat(Image.Format);
  Info.subresourceRange = {aspectOf(Image), 0,
                           AllLevels ? VK_REMAINING_MIP_LEVELS : 1, 0,
                           Image.Layers};
  return Device.create(Cleanup, Info, vkCreateImageView, vkDestroyImageView);
}

VkAccelerationStructureKHR ResourceSet::scene(const std::string &Name) const {
  return Name.empty() ? VK_NULL_HANDLE : lookUp(Scenes, Name, "scene").Handle;
}

VkSampler ResourceSet::sampler(const job::Sampler &Description) {
  VkSamplerCreateInfo Info{VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
  Info.minFilter = toFilter(Description.Min);
  Info.magFilter = toFilter(Description.Mag);
  Info.mipmapMode = Description.Mip == "linear"
                        ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                        : VK_SAMPLER_MIPMAP_MODE_NEAREST;
  Info.addressModeU = toAddressMode(Description.Address[0]);
  Info.addressModeV = toAddressMode(Description.Address[1]);
  Info.addressModeW = toAddressMode(Description.Address[2]);
  Info.borderColor = toBorderColor(Description.Border);
  Info.compareEnable = !Description.Compare.empty();
  if (Info.compareEnable)
    Info.compareOp = toCompareOp(Description.Compare);
  Info.mipLodBias = Description.LodBias;
  Info.minLod = Description.MinLod;
  Info.maxLod = Description.MaxLod;
  return Device.create(Cleanup, Info, vkCreateSampler, vkDestroySampler);
}

ByteVector ResourceSet::read(const std::string &Name) {
  if (auto Found = Buffers.find(Name); Found != Buffers.end())
    return {Found->second.Bytes,
            Found->second.Bytes + Run.Buffers.at(Name).size()};

  const job::Image &Image = lookUp(Run.Images, Name, "image");
  MappedBuffer Copy = createBuffer(Image.Levels[0]);
  Device.submit([&](VkCommandBuffer Commands) {
    VkBufferImageCopy Region = wholeLevel(Image, 0);
    vkCmdCopyImageToBuffer(Commands, Images.at(Name), VK_IMAGE_LAYOUT_GENERAL,
                           Copy.Handle, 1, &Region);
  });
  return {Copy.Bytes, Copy.Bytes + Image.Levels[0].size()};
}
