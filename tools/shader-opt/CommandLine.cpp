//===- CommandLine.cpp - The tool's arguments -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses and checks the command line. It defines the options about files and
/// threads, which only the tool has, and registers the library's table of
/// options.
///
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "BitcodeProcess.h"
#include "Extensions.h"
#include "Files.h"
#include "PassOptions.h"
#include "Version.h"
#include "shaderopt/Driver/OptionTable.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/WithColor.h"
#include <deque>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;

/// The help sorts categories by name, so this one comes first.
static cl::OptionCategory BasicCategory("Basic options");
static constexpr StringLiteral BasicOptions[] = {
    "O0", "O1", "O2", "S",      "entry",   "env",
    "g",  "j",  "o",  "passes", "reflect", "target"};

static constexpr StringLiteral Overview =
    R"(translates and optimizes GPU shader bytecode

It reads DXIL, DXBC, shader models 1 to 3, Maxwell code, SPIR-V and its own
LLVM IR, and detects the format from the content. With no input it reads
standard input.

EXAMPLES:

  shader-opt a.dxil -o a.spv --reflect=a.json    Vulkan SPIR-V and its bindings
  shader-opt a.dxbc --target=glsl                OpenGL GLSL, to standard output
  shader-opt a.dxbc --target=asm                 the input's listing
  shader-opt a.spv -O2 -o smaller.spv            optimize SPIR-V
  shader-opt a.spv -passes=sroa,gvn,adce         the IR after these passes
  shader-opt -j 8 *.dxbc --target=spirv -o out   a batch, into a folder
)";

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
static cl::opt<bool> Links(
    "link", cl::cat(ToolCategory),
    cl::desc("Translate the inputs together, as the stages of one pipeline"));
static cl::opt<bool>
    Extracts("extract", cl::cat(ToolCategory),
             cl::desc("Write each shader inside the inputs to the folder -o"));
static cl::opt<std::string>
    Depfile("depfile", cl::value_desc("path"), cl::cat(ToolCategory),
            cl::desc("Also list the files that were read, for Make or Ninja"));
static cl::opt<bool>
    DisableOutput("disable-output", cl::cat(ToolCategory),
                  cl::desc("Translate, but do not write the output"));
static cl::opt<unsigned> BenchRuns(
    "bench", cl::value_desc("n"), cl::cat(ToolCategory),
    cl::desc("Write nothing; print each input's least CPU time of n runs"));

namespace {

/// Names an option. Given a name of one letter in the usual way, LLVM would try
/// it on each misspelled option that starts with that letter, as in `ls -la`.
struct Named {
  void apply(cl::Option &Option) const { Option.ArgStr = Name; }
  StringRef Name;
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

/// Gives LLVM's parser the response files, which are inputs like any other.
class ResponseFiles final : public vfs::ProxyFileSystem {
public:
  explicit ResponseFiles(InputFiles &Protected)
      : ProxyFileSystem(vfs::getRealFileSystem()), Protected(Protected) {}

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Name) override {
    const std::string Path = Name.str();
    Protected.addOther(Path);
    Expected<std::vector<uint8_t>> Bytes = readFile(Path);
    if (!Bytes) {
      Failure = toString(Bytes.takeError());
      return std::errc::io_error;
    }
    const std::string Key = "/" + utostr(NumRead++);
    Contents.addFile(
        Key, 0, MemoryBuffer::getMemBufferCopy(toStringRef(ArrayRef(*Bytes))));
    return Contents.openFileForRead(Key);
  }

  /// Why a file could not be read, which an error code cannot say.
  std::string Failure;

private:
  InputFiles &Protected;
  vfs::InMemoryFileSystem Contents;
  unsigned NumRead = 0;
};

} // namespace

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
    Switches.emplace_back(Named{Name}, cl::desc(Info.Help), cl::cat(Category))
        .setCallback([this, Name](const bool &On) {
          Settings.push_back({Name, On ? "true" : "false"});
        });
    return;
  }
  Options
      .emplace_back(Named{Name}, cl::desc(Info.Help),
                    cl::value_desc(Info.ValueName), cl::cat(Category))
      .setCallback([this, Name](const std::string &Value) {
        Settings.push_back({Name, Value});
      });
}

static Error checkInvocation(const Invocation &Work) {
  if (Inputs.empty() && !hasPipedInput())
    return makeError("no input: name a file or pipe one in, or see --help");
  if (DisableOutput && Output.getNumOccurrences())
    return makeError("--disable-output writes nothing, so leave out -o");
  for (const auto *Path : {&Output, &Reflection, &Graphs, &Depfile})
    if (Path->getNumOccurrences() && Path->empty())
      return makeError("'{0}' needs a path", Path->ArgStr);
  if (BenchRuns.getNumOccurrences() && !Work.BenchRuns)
    return makeError(wrongUsage("--bench needs at least one run"));
  if (Work.Links && Work.BenchRuns)
    return makeError("--bench times each input alone, so leave out --link");
  if (Work.Links && (!Work.Options.Prev.empty() || !Work.Options.Next.empty()))
    return makeError("--link finds the neighbours among the inputs; leave out "
                     "--prev and --next");
  if (Work.Extracts && Work.Output == "-")
    return makeError("--extract needs -o <folder>");
  if (!Work.Depfile.empty() && (Work.Output == "-" || Work.BenchRuns))
    return makeError("--depfile names the output, and so needs -o <path>");
  if (Work.IsBatch && !Work.BenchRuns && !DisableOutput && Work.Output == "-")
    return makeError(Work.Links ? "--link needs -o <folder>"
                                : "several inputs need -o <folder>");
  const StringRef Outputs[] = {Work.Output, Work.Reflection, Work.Graphs,
                               Work.Depfile};
  for (const auto [Index, Path] : enumerate(Outputs))
    for (const StringRef Earlier : ArrayRef(Outputs).take_front(Index))
      if (!Work.IsBatch && isSameOutput(Earlier, Path))
        return makeError(
            "two outputs would go to '{0}'; give each its own path", Earlier);
  return Work.Depfile.empty() ? Error::success()
                              : Work.Protected.checkOutput(Work.Depfile);
}

/// Refuses the options of a translation, which `--extract` does not make.
static Error checkExtraction(ArrayRef<Setting> Settings,
                             const Invocation &Work) {
  const auto Refuse = [](StringRef Name) {
    return makeError("--{0} has no effect with --extract, which copies shaders "
                     "unchanged; give it when you translate them",
                     Name);
  };
  for (const Setting &S : Settings)
    if (S.Name != "from" && S.Name != "verify-each")
      return Refuse(S.Name);
  for (const cl::Option *Option : std::initializer_list<const cl::Option *>{
           &Reflection, &Graphs, &Links, &BenchRuns})
    if (Option->getNumOccurrences())
      return Refuse(Option->ArgStr);
  return checkInvocation(Work);
}

/// Adds the files that the parameters of passes name, as in
/// `shader-pipeline<prev=hull.dxbc>`. Those are spelled as options are.
static void addPipelineFiles(StringRef Pipeline, InputFiles &Protected) {
  SmallVector<StringRef> Parameters;
  SplitString(Pipeline, Parameters, "<;>");
  for (const StringRef Parameter : Parameters) {
    const auto [Name, Value] = Parameter.split('=');
    consumeError(TranslateOptions().set(
        Name, Value, [&](StringRef Path) -> Expected<std::vector<uint8_t>> {
          Protected.addOther(Path);
          return std::vector<uint8_t>();
        }));
  }
}

static Error applySettings(ArrayRef<Setting> Settings, Invocation &Work) {
  TranslateOptions &Options = Work.Options;
  const auto Read = [&](StringRef Path) {
    Work.Protected.addOther(Path);
    return readFile(Path);
  };
  Options.Target = OutputFormat::LLVM;
  for (const Setting &S : Settings)
    if (Error E = Options.set(S.Name, S.Value, Read))
      return E;
  for (const auto &[Name, Bytes] :
       {std::pair("prev", &Options.Prev), {"next", &Options.Next}})
    if (Error E = checkForeignBitcode(*Bytes))
      return inContext(formatv("--{0}", Name), std::move(E));
  if (Options.Passes)
    addPipelineFiles(*Options.Passes, Work.Protected);
  Work.Protected.addOther(Options.OpenCL.Translator);
  return Error::success();
}

static Error makeInvocation(ArrayRef<Setting> Settings, Invocation &Work) {
  Work.Links = Links;
  Work.Extracts = Extracts;
  Work.IsBatch = Links || Extracts || Inputs.size() > 1 ||
                 sys::fs::is_directory(Output) ||
                 StringRef(Output).ends_with("/");
  Work.Options.MixedInputs = Work.IsBatch;
  if (Error E = applySettings(Settings, Work))
    return E;

  Work.Inputs = Inputs;
  if (Inputs.empty())
    Work.Inputs = {"-"};
  for (const std::string &Input : Work.Inputs)
    Work.Protected.addShader(Input);
  Work.Output = Output;
  Work.Reflection = Reflection;
  Work.Options.Reflect = !Reflection.empty();
  Work.Graphs = Graphs;
  Work.Options.EmitCFG = !Graphs.empty();
  Work.Depfile = Depfile;
  Work.BenchRuns = BenchRuns;
  Work.DiscardsOutput = DisableOutput;
  Work.Threads = Threads ? Threads.getValue()
                         : hardware_concurrency().compute_thread_count();

  if (Error E = applyPassOptions(Work))
    return E;
  if (Work.PrintsPasses)
    return Error::success();
  if (Work.Extracts)
    return checkExtraction(Settings, Work);
  if (!Work.Options.Original.empty() && Work.Inputs.size() > 1)
    return makeError("--original belongs to one listing, so give one input");
  if (!Work.PrintsPipeline)
    if (Error E = checkInvocation(Work))
      return E;
  const bool HasTarget =
      any_of(Settings, [](const Setting &S) { return S.Name == "target"; });
  if (!Work.IsBatch)
    if (Error E = applyExtension(Output, HasTarget, Work.Options))
      return E;
  const bool Writes =
      !Work.PrintsPipeline && !Work.BenchRuns && !Work.DiscardsOutput;
  if (Writes && Work.Output == "-" && isBinary(Work.Options) &&
      outs().is_displayed())
    return makeError("--target={0} is binary, and standard output is a "
                     "terminal: name a file with -o, or ask for text with -S",
                     getName(Work.Options.Target));
  return Work.Options.validate();
}

std::optional<Invocation> tool::parseCommandLine(int Argc, char **Argv) {
  static LibraryOptions Library;
  SmallVector<const cl::OptionCategory *> Shown = Library.getCategories();
  static const cl::alias PassesAlias(
      Named{"p"}, cl::aliasopt(*cl::getRegisteredOptions().lookup("passes")),
      cl::desc("The same as -passes"), cl::NotHidden);
  for (const StringRef Name : BasicOptions)
    cl::getRegisteredOptions().lookup(Name)->Categories = {&BasicCategory};
  Shown.push_back(&BasicCategory);
  Shown.push_back(&ToolCategory);
  Shown.push_back(&showPassOptions());
  cl::HideUnrelatedOptions(Shown);
  cl::SetVersionPrinter(printVersion);
  Invocation Work;
  ResponseFiles Responses(Work.Protected);
  std::string Complaint;
  raw_string_ostream OS(Complaint);
  if (!cl::ParseCommandLineOptions(Argc, Argv, Overview, &OS, &Responses)) {
    if (Responses.Failure.empty())
      errs() << Complaint;
    else
      WithColor::error(errs(), "shader-opt") << Responses.Failure << '\n';
    return std::nullopt;
  }
  if (Error E = makeInvocation(Library.getSettings(), Work)) {
    WithColor::error(errs(), "shader-opt") << toString(std::move(E)) << '\n';
    return std::nullopt;
  }
  return Work;
}
