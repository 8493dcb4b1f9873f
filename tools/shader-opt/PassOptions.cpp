//===- PassOptions.cpp - Watching and adding passes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the options that `opt` defines for itself, and checks those that
/// LLVM's libraries own, so that each one either works or is rejected.
///
//===----------------------------------------------------------------------===//

#include "PassOptions.h"
#include "Files.h"
#include "Observers.h"
#include "shaderopt/Driver/PassRegistry.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;

static cl::OptionCategory Category("Pass development options");

static cl::opt<bool>
    PrintPasses("print-passes", cl::cat(Category),
                cl::desc("List the passes that -passes takes"));

namespace {
enum class LogDetail : uint8_t { None, Normal, Quiet, Verbose };
} // namespace

static cl::opt<LogDetail> LogPasses(
    "debug-pass-manager", cl::ValueOptional, cl::cat(Category),
    cl::desc("Print each pass and analysis as it runs"),
    cl::values(clEnumValN(LogDetail::Normal, "", ""),
               clEnumValN(LogDetail::Quiet, "quiet", "Leave out the analyses"),
               clEnumValN(LogDetail::Verbose, "verbose",
                          "Add the pass managers and adaptors")));
static cl::opt<bool>
    DebugifyEach("debugify-each", cl::cat(Category),
                 cl::desc("Check that each pass keeps source locations"));
static cl::opt<std::string>
    RemarksPath("pass-remarks-output", cl::value_desc("path"),
                cl::cat(Category), cl::desc("Write all remarks to a file"));
static cl::opt<std::string> RemarksFilter(
    "pass-remarks-filter", cl::value_desc("regex"), cl::cat(Category),
    cl::desc("Write only the remarks of these passes to that file"));
static cl::opt<std::string>
    RemarksFormat("pass-remarks-format", cl::value_desc("yaml|bitstream"),
                  cl::init("yaml"), cl::cat(Category),
                  cl::desc("The format of that file (default: yaml)"));

/// The options of LLVM's libraries that the help shows.
static constexpr StringLiteral ShownOptions[] = {
    "opt-bisect-limit",      "opt-disable",           "pass-remarks",
    "pass-remarks-analysis", "pass-remarks-missed",   "print-after",
    "print-after-all",       "print-before",          "print-before-all",
    "print-changed",         "print-pipeline-passes", "time-passes"};

/// Those that would do nothing in this tool.
static constexpr StringLiteral RejectedOptions[] = {
    "debug-pass", "dropped-variable-stats",       "stats",
    "stats-json", "verify-analysis-invalidation", "verify-pseudo-probe"};

/// Those whose value is a list of passes.
static constexpr StringLiteral PassListOptions[] = {
    "filter-passes", "opt-disable", "print-after", "print-before"};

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
  for (const StringRef Name : ShownOptions)
    if (cl::Option *Option = Registered.lookup(Name)) {
      Option->setHiddenFlag(cl::NotHidden);
      Option->addCategory(Category);
    }
  return Category;
}

static bool isGiven(StringRef Name) {
  const cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  return Option && Option->getNumOccurrences();
}

/// Whether any option is given that instrumentation may read. LLVM has many
/// beyond those that the help shows.
static bool needsObservers() {
  return any_of(cl::getRegisteredOptions(), [](const auto &Entry) {
    const cl::Option *Option = Entry.second;
    return Option->getNumOccurrences() &&
           Option->ArgStr != PluginPaths.ArgStr &&
           (Option->getOptionHiddenFlag() == cl::ReallyHidden ||
            is_contained(Option->Categories, &Category));
  });
}

/// The names of the project's passes and LLVM's, without their parameters.
static StringSet<> getKnownPasses() {
  std::string List;
  raw_string_ostream OS(List);
  printPassNames(OS);
  StringSet<> Names;
  for (StringRef Line : split(List, '\n'))
    if (Line.consume_front("  "))
      Names.insert_range(std::array{Line, Line.split('<').first});
  return Names;
}

static Expected<std::vector<NamedPass>> getNamedPasses() {
  std::vector<NamedPass> Named;
  for (const StringRef Option : PassListOptions)
    if (isGiven(Option))
      for (const std::string &Pass : *static_cast<cl::list<std::string> *>(
               cl::getRegisteredOptions().lookup(Option)))
        Named.push_back({Option, Pass});
  // A plugin does not list its passes, so only running them shows their names.
  if (Named.empty() || !Plugins.empty())
    return Named;
  const StringSet<> Known = getKnownPasses();
  for (const auto &[Option, Pass] : Named)
    if (!Known.contains(Pass))
      return makeError(
          "--{0}: there is no pass '{1}'; --print-passes lists the names",
          Option, Pass);
  return Named;
}

static Error checkPassOptions(const Invocation &Work) {
  for (const StringRef Name : RejectedOptions)
    if (isGiven(Name))
      return makeError("LLVM's option --{0} would have no effect in "
                       "shader-opt; leave it out",
                       Name);
  if (isGiven("opt-disable") &&
      (isGiven("opt-bisect-limit") || isGiven("opt-bisect")))
    return makeError("LLVM cannot bisect and disable passes at once; leave out "
                     "--opt-disable or --opt-bisect-limit");
  for (const auto *Option : {&RemarksFilter, &RemarksFormat})
    if (Option->getNumOccurrences() && RemarksPath.empty())
      return makeError("--{0} needs --pass-remarks-output", Option->ArgStr);
  for (const StringRef Output : {Work.Output, Work.Reflection, Work.Graphs})
    if (isSameOutput(Output, RemarksPath))
      return makeError("two outputs would go to '{0}'; give each its own path",
                       Output);
  return RemarksPath.empty() ? Error::success()
                             : Work.Protected.checkOutput(RemarksPath, "");
}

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

  if (!needsObservers())
    return Error::success();
  if (Error E = checkPassOptions(Work))
    return E;
  ObserverOptions Options;
  if (LogPasses != LogDetail::None)
    Options.PassManagerLog = {/*Verbose=*/LogPasses == LogDetail::Verbose,
                              /*SkipAnalyses=*/LogPasses == LogDetail::Quiet};
  Options.DebugifyEach = DebugifyEach;
  Options.RemarksPath = RemarksPath;
  Options.RemarksFilter = RemarksFilter;
  Options.RemarksFormat = RemarksFormat;
  if (Error E = getNamedPasses().moveInto(Options.Named))
    return E;

  Work.Threads = 1;
  Work.Watching = std::make_shared<Observers>(std::move(Options));
  Work.Options.Instrument =
      [Watching = Work.Watching](PassInstrumentationCallbacks &Callbacks) {
        Watching->registerCallbacks(Callbacks);
      };
  return Work.Watching->start();
}
