//===- CommandLine.cpp - The tool's arguments -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The options about files and threads, which only the tool has, and the
/// library's table of options as command-line options.
///
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "PassOptions.h"
#include "shaderopt/Driver/OptionTable.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"
#include <deque>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;

static cl::OptionCategory ToolCategory("File options");

static cl::list<std::string> Inputs(cl::Positional, cl::desc("<input>..."),
                                    cl::cat(ToolCategory));
static cl::opt<std::string>
    Output("o", cl::init("-"), cl::value_desc("path"), cl::cat(ToolCategory),
           cl::desc("The output file, or a folder for several inputs"));
static cl::opt<unsigned>
    Threads("j", cl::Prefix, cl::init(1), cl::value_desc("n"),
            cl::cat(ToolCategory),
            cl::desc("Translate on n threads (0: one for each core)"));
static cl::opt<std::string>
    Reflection("reflect", cl::value_desc("path"), cl::cat(ToolCategory),
               cl::desc("Also write the reflection, as JSON"));
static cl::opt<std::string> Graphs(
    "emit-cfg", cl::value_desc("path"), cl::cat(ToolCategory),
    cl::desc("Also draw the graph before and after structurizing (Graphviz)"));
static cl::opt<unsigned> BenchRuns(
    "bench", cl::value_desc("n"), cl::cat(ToolCategory),
    cl::desc("Write nothing; print each input's least CPU time of n runs"));

namespace {

struct Extension {
  StringLiteral Text;
  OutputFormat Target;
  bool IsText;
  /// Whether `-o` with this extension chooses the target.
  bool Chooses;
};

/// An option of the library's table, with its value.
struct Setting {
  StringRef Name;
  std::string Value;
};

/// The library's options, which are gathered in the order that they are given.
class LibraryOptions {
public:
  LibraryOptions();

  ArrayRef<Setting> getSettings() const { return Settings; }
  SmallVector<const cl::OptionCategory *> getCategories() const {
    return to_vector(make_pointer_range(Categories));
  }

private:
  void add(const OptionInfo &Info, cl::OptionCategory &Category);

  std::deque<cl::opt<bool>> Switches;
  std::deque<cl::OptionCategory> Categories;
  std::deque<cl::opt<std::string>> Options;
  std::vector<Setting> Settings;
};

} // namespace

static constexpr Extension Extensions[] = {
    {".spv", OutputFormat::SPIRV, false, true},
    {".spvasm", OutputFormat::SPIRV, true, true},
    {".glsl", OutputFormat::GLSL, true, true},
    {".spv", OutputFormat::OpenCL, false, false},
    {".spvasm", OutputFormat::OpenCL, true, false},
    {".ll", OutputFormat::LLVM, true, true},
    {".bc", OutputFormat::Bitcode, false, true},
    {".ll", OutputFormat::Bitcode, true, false},
    {".asm", OutputFormat::Asm, true, true},
    {".dxbc", OutputFormat::DXBC, false, false},
    {".d3dbc", OutputFormat::D3DBC, false, false},
    {".maxwell", OutputFormat::Maxwell, false, false},
};

StringRef tool::getExtension(const TranslateOptions &Options) {
  StringRef Result;
  for (const Extension &E : Extensions)
    if (E.Target == Options.Target &&
        (Result.empty() || E.IsText == Options.Text))
      Result = E.Text;
  return Result;
}

LibraryOptions::LibraryOptions() {
  for (const OptionGroup &Group : getOptionGroups()) {
    cl::OptionCategory &Category = Categories.emplace_back(Group.Title);
    for (const OptionInfo &Info : Group.Options)
      add(Info, Category);
  }
}

void LibraryOptions::add(const OptionInfo &Info, cl::OptionCategory &Category) {
  const StringRef Name = Info.Name;
  // Ours take the place of LLVM's own, such as --color.
  if (cl::Option *Taken = cl::getRegisteredOptions().lookup(Name))
    Taken->removeArgument();
  if (Info.ValueName.empty()) {
    Switches.emplace_back(Name, cl::desc(Info.Help), cl::cat(Category))
        .setCallback([this, Name](const bool &On) {
          Settings.push_back({Name, On ? "true" : "false"});
        });
    return;
  }
  Options
      .emplace_back(Name, cl::desc(Info.Help), cl::value_desc(Info.ValueName),
                    cl::cat(Category))
      .setCallback([this, Name](const std::string &Value) {
        Settings.push_back({Name, Value});
      });
}

/// Lets the extension of `-o` say what `--target` and `-S` left open.
static void applyExtension(StringRef Path, bool HasTarget,
                           TranslateOptions &Options) {
  const StringRef Text = sys::path::extension(Path);
  for (const Extension &E : Extensions) {
    if (!E.Text.equals_insensitive(Text))
      continue;
    const bool IsIR = Options.Target == OutputFormat::LLVM &&
                      E.Target == OutputFormat::Bitcode;
    if (HasTarget ? E.Target != Options.Target && !IsIR : !E.Chooses)
      continue;
    Options.Target = E.Target;
    Options.Text |= E.IsText;
    return;
  }
}

static Error checkInvocation(const Invocation &Work) {
  if (Work.Inputs.empty())
    return makeError("no input (give '-' for standard input, or see --help)");
  for (const auto *Path : {&Output, &Reflection, &Graphs})
    if (Path->getNumOccurrences() && Path->empty())
      return makeError("'{0}' needs a path", Path->ArgStr);
  if (BenchRuns.getNumOccurrences() && !Work.BenchRuns)
    return makeError("--bench needs at least one run");
  if (Work.IsBatch && !Work.BenchRuns && Work.Output == "-")
    return makeError("several inputs need -o <folder>");
  if (!Work.IsBatch && Work.Output != "-" && Work.Output != "/dev/null" &&
      (Work.Output == Work.Reflection || Work.Output == Work.Graphs))
    return makeError("two outputs would go to '{0}'", Work.Output);
  return Work.Options.validate();
}

static Error makeInvocation(ArrayRef<Setting> Settings, Invocation &Work) {
  Work.Options.Target = OutputFormat::LLVM;
  for (const Setting &S : Settings)
    if (Error E = Work.Options.set(S.Name, S.Value))
      return E;

  Work.Inputs = Inputs;
  Work.Output = Output;
  Work.Reflection = Reflection;
  Work.Options.Reflect = !Reflection.empty();
  Work.Graphs = Graphs;
  Work.Options.EmitCFG = !Graphs.empty();
  Work.BenchRuns = BenchRuns;
  Work.Threads = Threads ? Threads.getValue()
                         : hardware_concurrency().compute_thread_count();
  Work.IsBatch = Inputs.size() > 1 || sys::fs::is_directory(Output) ||
                 StringRef(Output).ends_with("/");
  if (!Work.IsBatch)
    applyExtension(
        Output,
        any_of(Settings, [](const Setting &S) { return S.Name == "target"; }),
        Work.Options);

  if (Error E = applyPassOptions(Work))
    return E;
  return Work.PrintsPasses ? Error::success() : checkInvocation(Work);
}

std::optional<Invocation> tool::parseCommandLine(int Argc, char **Argv) {
  static LibraryOptions Library;
  SmallVector<const cl::OptionCategory *> Shown = Library.getCategories();
  Shown.push_back(&ToolCategory);
  Shown.push_back(&showPassOptions());
  cl::HideUnrelatedOptions(Shown);
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "shader-opt " SHADEROPT_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(
          Argc, Argv, "translates and optimizes GPU shader bytecode\n",
          &errs()))
    return std::nullopt;

  Invocation Work;
  if (Error E = makeInvocation(Library.getSettings(), Work)) {
    WithColor::error(errs(), "shader-opt") << toString(std::move(E)) << '\n';
    return std::nullopt;
  }
  return Work;
}
