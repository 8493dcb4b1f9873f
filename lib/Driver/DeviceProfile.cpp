//===- DeviceProfile.cpp - Reads a Vulkan profile -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads a device's features and limits from a Vulkan Profiles file. It
/// collects the members of all structures by name, since Vulkan gives a member
/// the same name in every structure that has it.
///
//===----------------------------------------------------------------------===//

#include "DeviceProfile.h"
#include "JSONFile.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Features.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VersionTuple.h"

using namespace llvm;
using namespace shaderopt;

namespace {

class ProfileReader {
public:
  ProfileReader(const json::Object &Capabilities, const json::Object &Profiles)
      : Capabilities(Capabilities), Profiles(Profiles) {}

  Expected<Device> read(StringRef Name);

private:
  Error gatherProfile(StringRef Name);
  void gather(StringRef Key, const json::Value &Value);

  const json::Object &Capabilities, &Profiles;
  StringSet<> Visited, Extensions;
  /// The members that are true, and `member:FLAG` for the flags that are set.
  StringSet<> Present;
  /// The numbers, with `member[0]` for the elements of arrays.
  StringMap<uint64_t> Numbers;
};

} // namespace

void ProfileReader::gather(StringRef Key, const json::Value &Value) {
  if (const json::Object *Members = Value.getAsObject()) {
    for (const auto &[Name, Member] : *Members)
      gather(Name, Member);
  } else if (const json::Array *Items = Value.getAsArray()) {
    // VkPhysicalDeviceSubgroupProperties leaves out the first word.
    const std::string Whole = Key.starts_with("supported")
                                  ? "subgroupS" + Key.drop_front().str()
                                  : Key.str();
    for (const auto [Index, Item] : enumerate(*Items))
      if (const std::optional<StringRef> Flag = Item.getAsString())
        Present.insert(Whole + ":" + Flag->str());
      else
        gather(Whole + "[" + utostr(Index) + "]", Item);
  } else if (const std::optional<uint64_t> Number = Value.getAsUINT64()) {
    Numbers[Key] = std::max(Numbers.lookup(Key), *Number);
  } else if (Value.getAsBoolean() == true) {
    Present.insert(Key);
  }
}

/// Gathers a profile, and those that it builds on.
Error ProfileReader::gatherProfile(StringRef Name) {
  for (SmallVector<StringRef> Work = {Name}; !Work.empty();) {
    Name = Work.pop_back_val();
    if (!Visited.insert(Name).second)
      continue;
    const json::Object *Profile = Profiles.getObject(Name);
    const json::Array *Parts =
        Profile ? Profile->getArray("capabilities") : nullptr;
    if (!Parts)
      return makeError(
          "the file has no profile '{0}' with a list of capabilities", Name);
    if (const json::Array *Bases = Profile->getArray("profiles"))
      for (const json::Value &Base : *Bases)
        Work.push_back(Base.getAsString().value_or(""));
    for (const json::Value &Part : *Parts) {
      // A device has only one of a list of alternatives, so none can be used.
      const std::optional<StringRef> Key = Part.getAsString();
      if (!Key)
        continue;
      const json::Object *Block = Capabilities.getObject(*Key);
      if (!Block)
        return makeError(
            "the profile names the capabilities '{0}', which the file lacks",
            *Key);
      if (const json::Object *Names = Block->getObject("extensions"))
        for (const auto &Extension : *Names)
          Extensions.insert(StringRef(Extension.first));
      for (const StringRef Section : {"features", "properties"})
        if (const json::Value *Structures = Block->get(Section))
          gather(Section, *Structures);
    }
  }
  return Error::success();
}

static Expected<API> getAPI(const json::Object &Profile) {
  VersionTuple Version;
  const StringRef Text = Profile.getString("api-version").value_or("");
  if (Version.tryParse(Text) || Version < VersionTuple(1, 0))
    return makeError("the profile's api-version is '{0}', but must be a "
                     "version of Vulkan such as 1.3.0",
                     Text);
  if (Version < VersionTuple(1, 1))
    return API::Vulkan10;
  if (Version < VersionTuple(1, 2))
    return API::Vulkan11;
  if (Version < VersionTuple(1, 3))
    return API::Vulkan12;
  return Version < VersionTuple(1, 4) ? API::Vulkan13 : API::Vulkan14;
}

Expected<Device> ProfileReader::read(StringRef Name) {
  if (Error E = gatherProfile(Name))
    return E;
  Expected<API> Version = getAPI(*Profiles.getObject(Name));
  if (!Version)
    return Version.takeError();
  Device Described = Device::getLeast(*Version);
  FeatureSet Listed;
  for (const FeatureInfo &Info : FeatureTable) {
    const bool HasExtension = Extensions.contains(Info.VulkanExtension);
    Listed.set(Info.Feature,
               Info.hasMember(*Version)
                   ? Present.contains(Info.VulkanName) &&
                         (HasExtension || !Info.needsExtension(*Version))
                   : HasExtension);
  }
  Described.set(Listed, /*IsPresent=*/true);
  for (const LimitInfo &Info : LimitTable)
    if (const auto Found = Numbers.find(Info.VulkanName);
        Found != Numbers.end())
      Described.Limits[Info.Limit] = std::min<uint64_t>(Found->second, NoLimit);
  return Described;
}

Expected<Device> shaderopt::readDeviceProfile(ArrayRef<uint8_t> Bytes,
                                              StringRef Name) {
  Expected<json::Value> File = parseJSONFile(Bytes);
  if (!File)
    return File.takeError();
  const json::Object *Root = File->getAsObject();
  const json::Object *Capabilities =
      Root ? Root->getObject("capabilities") : nullptr;
  const json::Object *Profiles = Root ? Root->getObject("profiles") : nullptr;
  if (!Capabilities || !Profiles || Profiles->empty())
    return makeError(
        "this is not a Vulkan Profiles file, which has 'capabilities' and "
        "'profiles'; `vulkaninfo --json` writes one");
  if (Name.empty() && Profiles->size() > 1) {
    auto Names = to_vector_of<StringRef>(make_first_range(*Profiles));
    sort(Names);
    return makeError("the file has several profiles; choose one by adding "
                     "#<name> to its path: {0}",
                     join(Names, ", "));
  }
  return ProfileReader(*Capabilities, *Profiles)
      .read(Name.empty() ? StringRef(Profiles->begin()->first) : Name);
}
