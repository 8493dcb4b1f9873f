//===- Options.cpp - Options by name --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the options that belong to no single component, and looks up any
/// option by its name.
///
//===----------------------------------------------------------------------===//

#include "Applicability.h"
#include "Backend.h"
#include "Frontend.h"
#include "Input.h"
#include "LLVMPasses.h"
#include "shaderopt/Driver/OptionTable.h"
#include "shaderopt/SPIRV/Binary.h"
#include "shaderopt/SPIRV/Capabilities.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Files.h"
#include "shaderopt/Support/Guard.h"
#include "shaderopt/Support/VersionExtensions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static constexpr StringLiteral InputFormatNames[] = {
    "d3dbc", "dxbc", "dxil", "maxwell", "spirv", "llvm", "asm"};
static constexpr StringLiteral OutputFormatNames[] = {
    "spirv", "glsl", "opencl", "llvm",    "llvm-bc",
    "asm",   "dxbc", "d3dbc",  "maxwell", "scan"};

StringRef shaderopt::getName(InputFormat Format) {
  return InputFormatNames[static_cast<size_t>(Format)];
}

StringRef shaderopt::getName(OutputFormat Format) {
  return OutputFormatNames[static_cast<size_t>(Format)];
}

Expected<std::vector<uint8_t>> shaderopt::readFile(StringRef Path) {
  return guard([&]() -> Expected<std::vector<uint8_t>> {
    Expected<std::vector<uint8_t>> Bytes = readUpToLimit(Path);
    if (!Bytes)
      return inContext(formatv("cannot read '{0}'", Path), Bytes.takeError());
    return Bytes;
  });
}

Error OptionValue::toNumber(uint32_t &Out) const {
  StringRef Digits = Text;
  const unsigned Radix = Digits.consume_front_insensitive("0x") ? 16 : 10;
  if (Digits.getAsInteger(Radix, Out))
    return makeError("'{0}' is not a 32-bit number", Text);
  return Error::success();
}

Error OptionValue::toFlag(bool &Out) const {
  if (!is_contained({"", "true", "1", "false", "0"}, Text))
    return makeError("'{0}' is neither true nor false", Text);
  Out = Text != "false" && Text != "0";
  return Error::success();
}

Expected<size_t> OptionValue::toIndex(ArrayRef<StringLiteral> Names) const {
  const auto *Found = find(Names, Text);
  if (Found == Names.end())
    return makeError("'{0}' is not one of {1}", Text, join(Names, ", "));
  return Found - Names.begin();
}

static Error readShaderFile(const OptionValue &V, std::vector<uint8_t> &Out) {
  if (Error E = V.Read(V.Text).moveInto(Out))
    return E;
  return Out.empty() ? makeError("'{0}' is empty", V.Text) : Error::success();
}

template <OptLevel Level>
static Error setLevel(TranslateOptions &O, const OptionValue &V) {
  bool On = false;
  Error E = V.toFlag(On);
  if (On)
    O.Level = Level;
  return E;
}

static constexpr OptionInfo FormatOptions[] = {
    {"from", "format",
     "d3dbc, dxbc, dxil, maxwell, spirv, llvm or asm (default: detected)",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toEnum<InputFormat>(InputFormatNames, O.From);
     }},
    {"target", "format",
     "spirv, glsl, opencl, llvm, llvm-bc, asm or scan; or dxbc, d3dbc or "
     "maxwell\n"
     "to assemble (default: by the extension of -o, else llvm)",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toEnum<OutputFormat>(OutputFormatNames, O.Target);
     }},
    {"S", "", "Write the text form of a binary target",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.Text);
     }},
    {"env", "api",
     "vulkan1.0 to vulkan1.4, opengl3.3, opengl4.1, opengl4.5, opengl4.6,\n"
     "gles3.0 to gles3.2, or webgl2\n"
     "(default: vulkan1.3 for spirv, opengl4.5 for glsl)",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toEnum<API>(APINames, O.Env);
     }},
    {"entry", "name",
     "The entry point to translate; <name>:<stage> if several have that name",
     [](TranslateOptions &O, const OptionValue &V) -> Error {
       O.Entry = V.Text;
       return Error::success();
     }},
    {"first-shader", "",
     "Ignore whatever follows the shader that starts the input",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.FirstShader);
     }},
    {"original", "shader",
     "The bytecode that a listing was made from, whose other parts are kept",
     [](TranslateOptions &O, const OptionValue &V) {
       return readShaderFile(V, O.Original);
     }},
    {"unchecked", "",
     "Assemble a listing even if its code contradicts its declarations",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.Unchecked);
     }},
    {"entry-name", "name", "The name of the entry point in SPIR-V output",
     [](TranslateOptions &O, const OptionValue &V) -> Error {
       O.OutputEntry.Name = V.Text;
       return Error::success();
     }},
    {"strip", "", "Leave names and debug information out of SPIR-V output",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.OutputEntry.Strip);
     }},
    {"frag-coord-origin", "lower-left|upper-left",
     "Where gl_FragCoord starts on OpenGL (default: lower-left)",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toEnum<bool>({"lower-left", "upper-left"},
                             O.OutputEntry.FlipFragCoord);
     }},
    {"zero-shared-memory", "",
     "Fill workgroup memory with zeros before a shader starts",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.ZeroSharedMemory);
     }},
    {"for-reading", "",
     "Write GLSL without 'precise' and the care for NaNs; results may differ",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.ForReading);
     }},
    {"prev", "shader", "The stage before the input",
     [](TranslateOptions &O, const OptionValue &V) {
       return readShaderFile(V, O.Prev);
     }},
    {"next", "shader", "The stage after the input",
     [](TranslateOptions &O, const OptionValue &V) {
       return readShaderFile(V, O.Next);
     }},
    {"unlinked", "", "Guess what only --prev or --next could say",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.Unlinked);
     }},
    {"mixed-inputs", "",
     "Skip the options that are for another format or stage than the\n"
     "input's (default: on for a batch)",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.MixedInputs);
     }},
};

static constexpr OptionInfo PassOptions[] = {
    {"O0", "", "Run only what the target needs", setLevel<OptLevel::O0>},
    {"O1", "", "Translate fast, as at run time (default)",
     setLevel<OptLevel::O1>},
    {"O2", "", "Make the smallest output", setLevel<OptLevel::O2>},
    {"O3", "", "Run LLVM's default<O3>, which also unrolls loops",
     setLevel<OptLevel::O3>},
    {"passes", "pipeline", "Run these passes in place of -O, as opt does",
     [](TranslateOptions &O, const OptionValue &V) -> Error {
       O.Passes = V.Text.str();
       return Error::success();
     }},
    {"g", "",
     "Give the output source lines: those of the input's debug information,\n"
     "or else those of its listing",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.DebugLines);
     }},
    {"verify-each", "", "Verify the IR after each pass",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.VerifyEach);
     }},
};

SmallVector<OptionGroup, 16> shaderopt::getOptionGroups() {
  SmallVector<OptionGroup, 16> Groups = {{"Format options", FormatOptions},
                                         {"Pass options", PassOptions}};
  for (const BuiltFrontend &Built : getBuiltFrontends())
    Groups.push_back(Built.Get().getOptions());
#define SHADEROPT_TRANSFORMS(Name) Groups.push_back(get##Name##Options());
#include "Transforms.def"
#undef SHADEROPT_TRANSFORMS
  for (const BuiltBackend &Built : getBuiltBackends())
    Groups.push_back(Built.Get().getOptions());
  erase_if(Groups, [](const OptionGroup &G) { return G.Options.empty(); });
  return Groups;
}

static Error setOption(TranslateOptions &O, StringRef Name,
                       const OptionValue &Value) {
  for (const OptionGroup &Group : getOptionGroups())
    for (const OptionInfo &Option : Group.Options) {
      if (Option.Name != Name)
        continue;
      if (Error E = Option.Set(O, Value))
        return inContext(formatv("--{0}", Name), std::move(E));
      return Error::success();
    }
  return makeError("unknown option '{0}'", Name);
}

Error TranslateOptions::set(StringRef Name, StringRef Value, FileReader Read) {
  return withKind(ErrorKind::Usage,
                  guard([&] { return setOption(*this, Name, {Value, Read}); }));
}

/// The first version of Vulkan that takes SPIR-V of \p Version.
static API getFirstAPI(uint32_t Version) {
  API First = API::Vulkan10;
  while (Environment(Language::SPIRV, First).Version < Version)
    First = API(to_underlying(First) + 1);
  return First;
}

Environment TranslateOptions::getEnvironment(const Interface *IF) const {
  Language Written = Language::SPIRV;
  if (Target == OutputFormat::OpenCL)
    Written = Language::OpenCL;
  else if (Target == OutputFormat::GLSL)
    Written = Language::GLSL;
  API Chosen = getDefaultAPI(Written);
  if (Written != Language::OpenCL)
    Chosen = Env.value_or(Device ? Device->API : Chosen);
  const bool Keeps =
      Written == Language::SPIRV && IF && !IF->SPIRV.Words.empty();
  if (Keeps && !Env && !Device)
    Chosen = getFirstAPI(spirv::getVersion(IF->SPIRV.Words));
  Environment Result(Written, Chosen);
  if (Keeps) {
    if (!Env)
      Result.Version =
          std::min(Result.Version, spirv::getVersion(IF->SPIRV.Words));
    // The input's host has what the input declares.
    FeatureSet Declared;
    spirv::addDeclaredFeatures(IF->SPIRV.Words, Declared);
    Result.Missing.set(Declared, false);
  }
  if (Device) {
    Result.set(Device->Missing, false);
    Result.set(Device->Present, true);
    Result.Limits = Device->Limits;
    Result.Traits = Device->Traits;
  }
  Result.set(PresentFeatures, true);
  Result.set(MissingFeatures, false);
  limitToVersion(Result);
  for (const auto &[Which, On] : Workarounds)
    Result.Workarounds.set(Which, On);
  return Result;
}

Error TranslateOptions::validate() const {
  return guard([&]() -> Error {
    if (Error E = checkTarget(*this))
      return E;
    return Passes ? withKind(ErrorKind::Usage,
                             runPassPipeline(nullptr, {*this, getEnvironment()},
                                             *Passes))
                  : Error::success();
  });
}
