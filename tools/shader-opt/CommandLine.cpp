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

static Error makeInvocation(ArrayRef<Setting> Settings, Invocation &Work) {
  Work.Options.Target = OutputFormat::LLVM;
  for (const Setting &S : Settings)
    if (Error E = Work.Options.set(S.Name, S.Value))
      return E;

  Work.Inputs = Inputs;
  Work.Output = Output;
  Work.Threads = Threads ? Threads.getValue()
                         : hardware_concurrency().compute_thread_count();
  Work.IsBatch = Inputs.size() > 1 || sys::fs::is_directory(Output) ||
                 StringRef(Output).ends_with("/");
  if (!Work.IsBatch)
    applyExtension(
        Output,
        any_of(Settings, [](const Setting &S) { return S.Name == "target"; }),
        Work.Options);

  if (Inputs.empty())
    return makeError("no input (give '-' for standard input, or see --help)");
  if (Output.empty())
    return makeError("-o needs a path");
  if (Work.IsBatch && Output == "-")
    return makeError("several inputs need -o <folder>");
  return Error::success();
}

std::optional<Invocation> tool::parseCommandLine(int Argc, char **Argv) {
  static LibraryOptions Library;
  SmallVector<const cl::OptionCategory *> Shown = Library.getCategories();
  Shown.push_back(&ToolCategory);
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
