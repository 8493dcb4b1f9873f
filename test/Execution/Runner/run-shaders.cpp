//===- run-shaders.cpp - Runs compute and ray tracing shaders -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// run-shaders [--main] <job> <module>...
///
/// Each SPIR-V module has its reflection in <module>.json. With --main, each
/// has one shader whose entry point is main, as glslang writes it.
///
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace shaderopt::runner;

namespace {

class Runner {
public:
  explicit Runner(const json::Object &Job) : Job(Job), Resources(GPU, Job) {}

  void addModule(StringRef Path, bool EntryIsMain);
  void run();

private:
  uint32_t findStage(const json::Object &Group, StringRef Key) const;
  void dispatch(VkPipelineLayout Layout);
  VkPipeline createRayPipeline(VkPipelineLayout Layout);
  void traceRays(VkPipelineLayout Layout);

  const json::Object &Job;
  Device GPU;
  Bindings Resources;
  std::vector<VkPipelineShaderStageCreateInfo> Stages;
  StringMap<uint32_t> StageNumbers;
};

} // namespace

/// The tables of a ray pipeline, in the order that vkCmdTraceRaysKHR takes.
static constexpr StringLiteral Tables[] = {"generation", "miss", "hit",
                                           "callable"};

static std::unique_ptr<MemoryBuffer> readFile(const Twine &Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    die("cannot read " + Path);
  return std::move(*File);
}

static json::Object readJSON(const Twine &Path) {
  Expected<json::Value> Value = json::parse(readFile(Path)->getBuffer());
  if (!Value)
    die(Path + ": " + toString(Value.takeError()));
  return std::move(*Value->getAsObject());
}

void Runner::addModule(StringRef Path, bool EntryIsMain) {
  const std::unique_ptr<MemoryBuffer> Code = readFile(Path);
  const VkShaderModuleCreateInfo Info{
      VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
      Code->getBufferSize(),
      reinterpret_cast<const uint32_t *>(Code->getBufferStart())};
  VkShaderModule Module = VK_NULL_HANDLE;
  check(vkCreateShaderModule(GPU.Handle, &Info, nullptr, &Module));
  const json::Object Reflection = readJSON(Path + ".json");
  Resources.addReflection(Reflection);

  const auto Add = [&](const json::Object &Entry, StringRef NameKey) {
    const VkShaderStageFlagBits Stage =
        StringSwitch<VkShaderStageFlagBits>(
            Entry.getString("stage").value_or(""))
            .Case("ray_generation", VK_SHADER_STAGE_RAYGEN_BIT_KHR)
            .Case("intersection", VK_SHADER_STAGE_INTERSECTION_BIT_KHR)
            .Case("any_hit", VK_SHADER_STAGE_ANY_HIT_BIT_KHR)
            .Case("closest_hit", VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR)
            .Case("miss", VK_SHADER_STAGE_MISS_BIT_KHR)
            .Case("callable", VK_SHADER_STAGE_CALLABLE_BIT_KHR)
            .Default(VK_SHADER_STAGE_COMPUTE_BIT);
    const char *Name =
        StageNumbers
            .try_emplace(Entry.getString(NameKey).value_or(""), Stages.size())
            .first->getKeyData();
    Stages.push_back({VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                      nullptr, 0, Stage, Module, EntryIsMain ? "main" : Name});
  };
  if (!Reflection.get("entry_points"))
    Add(Reflection, "entry");
  for (const json::Value &Entry : getList(Reflection, "entry_points"))
    Add(*Entry.getAsObject(), "name");
}

void Runner::dispatch(VkPipelineLayout Layout) {
  const VkComputePipelineCreateInfo Info{
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, 0,
      Stages.front(), Layout};
  VkPipeline Pipeline = VK_NULL_HANDLE;
  check(vkCreateComputePipelines(GPU.Handle, VK_NULL_HANDLE, 1, &Info, nullptr,
                                 &Pipeline));
  GPU.submit([&](VkCommandBuffer Commands) {
    vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Pipeline);
    Resources.bind(Commands, VK_PIPELINE_BIND_POINT_COMPUTE);
    vkCmdDispatch(Commands, 1, 1, 1);
  });
}

uint32_t Runner::findStage(const json::Object &Group, StringRef Key) const {
  const std::optional<StringRef> Name = Group.getString(Key);
  if (!Name)
    return VK_SHADER_UNUSED_KHR;
  if (!StageNumbers.contains(*Name))
    die("no module has the shader '" + *Name + "'");
  return StageNumbers.at(*Name);
}

VkPipeline Runner::createRayPipeline(VkPipelineLayout Layout) {
  std::vector<VkRayTracingShaderGroupCreateInfoKHR> Groups;
  for (const StringRef Table : Tables) {
    for (const json::Value &Each : getList(Job, Table)) {
      const json::Object &G = *Each.getAsObject();
      Groups.push_back(
          {VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR, nullptr,
           G.get("shader") ? VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR
           : G.get("intersection")
               ? VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR
               : VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR,
           findStage(G, "shader"), findStage(G, "closest_hit"),
           findStage(G, "any_hit"), findStage(G, "intersection")});
    }
  }
  VkRayTracingPipelineCreateInfoKHR Info{
      VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR};
  Info.stageCount = Stages.size();
  Info.pStages = Stages.data();
  Info.groupCount = Groups.size();
  Info.pGroups = Groups.data();
  Info.maxPipelineRayRecursionDepth = 1;
  Info.layout = Layout;
  VkPipeline Pipeline = VK_NULL_HANDLE;
  check(DEVICE_FUNCTION(GPU.Handle, vkCreateRayTracingPipelinesKHR)(
      GPU.Handle, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &Info, nullptr,
      &Pipeline));
  return Pipeline;
}

void Runner::traceRays(VkPipelineLayout Layout) {
  constexpr size_t RecordWords = 32,
                   RecordSize = RecordWords * sizeof(uint32_t);
  VkPipeline Pipeline = createRayPipeline(Layout);
  const uint32_t HandleSize = GPU.RayLimits.shaderGroupHandleSize;
  std::vector<VkStridedDeviceAddressRegionKHR> Regions;
  uint32_t Group = 0;
  for (const StringRef Table : Tables) {
    std::vector<uint32_t> Words;
    for (const json::Value &Each : getList(Job, Table)) {
      std::vector<uint32_t> Record(HandleSize / sizeof(uint32_t));
      check(DEVICE_FUNCTION(GPU.Handle, vkGetRayTracingShaderGroupHandlesKHR)(
          GPU.Handle, Pipeline, Group++, 1, HandleSize, Record.data()));
      append_range(Record,
                   Resources.getWords(getList(*Each.getAsObject(), "record")));
      Record.resize(RecordWords);
      append_range(Words, Record);
    }
    Regions.push_back({GPU.createBuffer(Words).Address, RecordSize,
                       Words.size() * sizeof(uint32_t)});
  }
  GPU.submit([&](VkCommandBuffer Commands) {
    vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR,
                      Pipeline);
    Resources.bind(Commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR);
    DEVICE_FUNCTION(GPU.Handle, vkCmdTraceRaysKHR)
    (Commands, &Regions[0], &Regions[1], &Regions[2], &Regions[3],
     Job.getInteger("rays").value_or(1), 1, 1);
  });
}

void Runner::run() {
  VkPipelineLayout Layout = Resources.createLayout();
  if (Job.get("rays"))
    traceRays(Layout);
  else
    dispatch(Layout);
  for (const json::Value &Each : getList(Job, "print")) {
    const StringRef Name = Each.getAsString().value_or("");
    outs() << Name << ':';
    for (const uint32_t Word : Resources.getBuffer(Name).Words)
      outs() << ' ' << Word;
    outs() << '\n';
  }
}

int main(int Count, char **Values) {
  ArrayRef<const char *> Arguments = ArrayRef(Values, Count).drop_front();
  const bool EntryIsMain = Count > 1 && StringRef(Arguments[0]) == "--main";
  Arguments = Arguments.drop_front(EntryIsMain);
  if (Arguments.size() < 2)
    die("usage: run-shaders [--main] <job> <module>...");
  const json::Object Job = readJSON(Arguments.consume_front());
  Runner R(Job);
  for (const char *Path : Arguments)
    R.addModule(Path, EntryIsMain);
  R.run();
}
