//===- Main.cpp -----------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Executes jobs whose shaders are GLSL on an OpenGL driver.
///
//===----------------------------------------------------------------------===//

#include "Context.h"
#include "Pass.h"
#include "Protocol.h"

#include <deque>

namespace {

class OpenGLExecutor final : public Executor {
public:
  std::string deviceName() const override { return Contexts.deviceName(); }
  std::vector<std::string> features() const override {
    return Contexts.features();
  }

  std::vector<RunResult> execute(const job::Job &Job) override {
    std::deque<LinkedProgram> Programs;
    for (const job::Pipeline &Pipeline : Job.Pipelines) {
      Contexts.enter(Pipeline.Context);
      Programs.emplace_back(Pipeline);
    }
    Contexts.enter(MainContext);

    std::vector<RunResult> Results;
    for (const job::Run &Run : Job.Runs) {
      ResourceSet Resources(Run);
      for (const job::Pass &Pass : Run.Passes)
        executePass(Contexts, Programs.at(Pass.Pipeline), Resources, Pass);
      RunResult &Result = Results.emplace_back();
      for (const std::string &Name : Run.Read)
        Result[Name] = Resources.read(Name);
    }
    return Results;
  }

private:
  ContextSet Contexts;
};

} // namespace

int main() {
  OpenGLExecutor Worker;
  serve(Worker);
}
