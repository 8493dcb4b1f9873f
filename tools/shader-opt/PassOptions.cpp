//===- PassOptions.cpp - Watching and adding passes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM owns the options that print and time, and its instrumentation reads
/// them.
///
//===----------------------------------------------------------------------===//

#include "PassOptions.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/PassTimingInfo.h"
#include "llvm/IR/PrintPasses.h"
#include "llvm/Pass.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;

static cl::OptionCategory Category("Pass development options");

static cl::opt<bool>
    PrintPasses("print-passes", cl::cat(Category),
                cl::desc("List the passes that -passes takes"));

/// Plugins load while the arguments are parsed, so that their own options can
/// follow.
static std::vector<PassPlugin> Plugins;
static std::string PluginError;
static cl::list<std::string>
    PluginPaths("load-pass-plugin", cl::value_desc("library"),
                cl::cat(Category),
                cl::desc("Load passes for -passes from a plugin"),
                cl::callback([](const std::string &Path) {
                  if (Expected<PassPlugin> Plugin = PassPlugin::Load(Path))
                    Plugins.push_back(*Plugin);
                  else
                    PluginError = toString(Plugin.takeError());
                }));

cl::OptionCategory &tool::showPassOptions() {
  auto &Registered = cl::getRegisteredOptions();
  for (StringRef Name :
       {"print-after", "print-after-all", "print-before", "print-before-all",
        "print-pipeline-passes", "time-passes"})
    if (cl::Option *Option = Registered.lookup(Name)) {
      Option->setHiddenFlag(cl::NotHidden);
      Option->addCategory(Category);
    }
  return Category;
}

namespace {
/// Outlives every translation, so that the times add up over a batch.
struct Observers {
  PrintIRInstrumentation Printer;
  TimePassesHandler Timer;
};
} // namespace

Error tool::applyPassOptions(Invocation &Work) {
  if (!PluginError.empty())
    return createStringError(PluginError);
  Work.PrintsPasses = PrintPasses;
  Work.PrintsPipeline = PrintPipelinePasses;
  for (const std::string &Path : PluginPaths)
    Work.Protected.addOther(Path);
  if (!Plugins.empty())
    Work.Options.ExtendPassBuilder = [](PassBuilder &Builder) {
      for (const PassPlugin &Plugin : Plugins)
        Plugin.registerPassBuilderCallbacks(Builder);
    };

  if (!shouldPrintBeforeSomePass() && !shouldPrintAfterSomePass() &&
      !TimePassesIsEnabled)
    return Error::success();
  // The observers are not safe from several threads.
  Work.Threads = 1;
  Work.Options.Instrument = [Watching = std::make_shared<Observers>()](
                                PassInstrumentationCallbacks &Callbacks) {
    Watching->Printer.registerCallbacks(Callbacks);
    Watching->Timer.registerCallbacks(Callbacks);
  };
  return Error::success();
}
