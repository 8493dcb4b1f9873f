//===- Main.cpp -----------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Executes jobs whose shaders are SPIR-V on a Vulkan device.
///
//===----------------------------------------------------------------------===//

#include "Pass.h"
#include "Protocol.h"

#include <deque>

namespace {

class VulkanExecutor final : public Executor {
public:
  std::string deviceName() const override {
    return Device.Properties.deviceName;
  }
  std::vector<std::string> features() const override { return Device.Features; }

  std::vector<RunResult> execute(const job::Job &Job) override {
    return Job.Device ? executeOn(VulkanDevice(&*Job.Device), Job)
                      : executeOn(Device, Job);
  }

private:
  static std::vector<RunResult> executeOn(const VulkanDevice &Device,
                                          const job::Job &Job) {
    std::deque<CompiledPipeline> Pipelines;
    for (const job::Pipeline &Pipeline : Job.Pipelines)
      Pipelines.emplace_back(Device, Pipeline);

    std::vector<RunResult> Results;
    for (const job::Run &Run : Job.Runs) {
      ResourceSet Resources(Device, Run);
      for (const job::Pass &Pass : Run.Passes)
        executePass(Device, Pipelines.at(Pass.Pipeline), Resources, Pass);
      RunResult &Result = Results.emplace_back();
      for (const std::string &Name : Run.Read)
        Result[Name] = Resources.read(Name);
    }
    return Results;
  }

  VulkanDevice Device;
};

} // namespace

int main() {
  VulkanExecutor Worker;
  serve(Worker);
}
