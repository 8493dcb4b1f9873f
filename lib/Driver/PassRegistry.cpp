//===- PassRegistry.cpp - The passes by name ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses pipelines. This is the one file that includes PassBuilder.h, which is
/// slow to compile. The rows come from each group's Passes.def.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Driver/PassRegistry.h"
#include "Backend.h"
#include "Compilation.h"
#include "ExtensionPoints.h"
#include "ForeignHost.h"
#include "LLVMPasses.h"
#include "PassHeaders.inc"
#include "Pipeline.h"
#include "PipelineText.h"
#include "Pipelines.h"
#include "Prerequisites.h"
#include "Verification.h"
#include "shaderopt/Driver/Translate.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Verifier.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace shaderopt;

/// Reads a neighbouring stage, unless \p Bytes is empty.
static Error readInterface(ArrayRef<uint8_t> Bytes, Interface &IF) {
  if (Bytes.empty())
    return Error::success();
  return inContext(
      "the neighbouring stage", guard([&] {
        return Compilation::readAlone(Bytes, TranslateOptions()).moveInto(IF);
      }));
}

static void addStandardPasses(Pipeline &Passes, const Job &J) {
  addOptimizationPasses(Passes, J);
  if (!isShaderIR(J.Options.Target))
    addTargetPasses(Passes, J);
}

namespace {

struct Neighbours {
  /// Reads the stages that the options of \p J give, and points \p J at them.
  Error read(Job &J) {
    J.Prev = J.Options.Prev.empty() ? nullptr : &Prev;
    J.Next = J.Options.Next.empty() ? nullptr : &Next;
    if (Error E = readInterface(J.Options.Prev, Prev))
      return E;
    return readInterface(J.Options.Next, Next);
  }

  Interface Prev, Next;
};

/// Skips a pass once another has refused the shader, since LLVM's pass managers
/// do not stop. It also stores what the pass has changed in the interface.
template <typename PassT> class UnlessRefused {
public:
  explicit UnlessRefused(PassT Pass) : Pass(std::move(Pass)) {}

  template <typename UnitT>
  PreservedAnalyses run(UnitT &Unit, AnalysisManager<UnitT> &AM) {
    // The pass manager may be the host's own.
    const DefaultFloatEnvironment Floats;
    if (hasErrors(Unit.getContext()))
      return PreservedAnalyses::all();
    const PreservedAnalyses Preserved = Pass.run(Unit, AM);
    if constexpr (std::is_same_v<UnitT, Module>)
      commitCachedInterface(Unit, AM);
    return Preserved;
  }
  static StringRef name() { return findPassName(PassT::name()); }
  static bool isRequired() { return isRequiredPass<PassT>(); }
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)> GetPassName) {
    printPass(OS, Pass, GetPassName);
  }

private:
  PassT Pass;
};

/// Stands for a pass whose parameters are wrong. A parsing callback has no way
/// to say why it failed, so the reason is reported when the pipeline runs.
class BadParametersPass : public PassInfoMixin<BadParametersPass> {
public:
  explicit BadParametersPass(std::string Reason) : Reason(std::move(Reason)) {}

  template <typename UnitT>
  PreservedAnalyses run(UnitT &Unit, AnalysisManager<UnitT> &) {
    reportError(Unit.getContext(), Reason);
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }

private:
  std::string Reason;
};

struct PipelineOptions : TranslateOptions {
  /// The text that these were read from.
  std::string Parameters;
};

/// `shader-pipeline<O2;target=spirv>`: all that a translation with these
/// options runs between its front end and its writer.
class StandardPipelinePass : public PassInfoMixin<StandardPipelinePass> {
public:
  StandardPipelinePass(PipelineOptions Options, PassBuilder &Builder)
      : Options(std::move(Options)),
        Instrumentation(Builder.getPassInstrumentationCallbacks()) {
    for (const ExtensionPlace Place :
         {ExtensionPlace::BeforeLevel, ExtensionPlace::AfterLevel})
      Extensions.ByPlace[to_underlying(Place)] =
          buildExtensions(Builder, Place, this->Options.Level);
  }
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) {
    Job J{Options, Options.getEnvironment(getInterface(M, AM))};
    J.Instrumentation = Instrumentation;
    if (!all_of(Extensions.ByPlace, std::mem_fn(&ModulePassManager::isEmpty)))
      J.Extensions = &Extensions;
    Neighbours Known;
    if (reportError(M.getContext(), Known.read(J)))
      return PreservedAnalyses::all();
    const auto List = [&](Pipeline &Passes) {
      Passes.add(VerifyLegalPass());
      addStandardPasses(Passes, J);
      // Other passes may follow here, in place of a writer.
      Passes.add(MarkConvergencePass());
    };
    Pipeline::run(List, M, AM, Instrumentation);
    return PreservedAnalyses::none();
  }

  void printParameters(raw_ostream &OS) const { OS << Options.Parameters; }

private:
  PipelineOptions Options;
  PassInstrumentationCallbacks *Instrumentation;
  HostExtensions Extensions;
};

} // namespace

static constexpr StringLiteral StandardPipelineName = "shader-pipeline";

static constexpr StringLiteral OptimizerName = "shader-llvm-optimize";

static Expected<PipelineOptions> parsePipelineOptions(StringRef Parameters) {
  PipelineOptions Options;
  Options.Parameters = Parameters;
  Options.Target = OutputFormat::LLVM;
  for (StringRef Parameter : split(Parameters, ';')) {
    const auto [Name, Value] = Parameter.split('=');
    if (Parameter.empty())
      continue;
    if (Name == "passes")
      return makeError(wrongUsage("only shader-opt takes '{0}'"), Name);
    if (Error E = Options.set(Name, Value))
      return E;
  }
  if (Error E = Options.validate())
    return E;
  if (!isShaderIR(Options.Target))
    if (Error E = findBackend(Options.Target).takeError())
      return E;
  return Options;
}

/// What stands between the angle brackets of \p Text, if it has any.
static StringRef getParameters(StringRef Text, StringRef Name) {
  return Text == Name ? "" : Text.drop_front(Name.size() + 1).drop_back();
}

/// Adds the pass that \p Make makes of the parameters, if \p Text names it.
template <typename ManagerT, typename ParserT, typename MakerT>
static bool addWithParameters(ManagerT &Passes, StringRef Text, StringRef Name,
                              ParserT Parse, MakerT Make) {
  if (!PassBuilder::checkParametrizedPassName(Text, Name))
    return false;
  const DefaultFloatEnvironment Floats;
  if (auto Options = Parse(getParameters(Text, Name)))
    Passes.addPass(UnlessRefused(Make(std::move(*Options))));
  else
    Passes.addPass(UnlessRefused(BadParametersPass(
        (Name + ": " + toString(Options.takeError())).str())));
  return true;
}

#define ADD_PASS(Name, Create)                                                 \
  if (Text == (Name)) {                                                        \
    Passes.addPass(UnlessRefused(Create));                                     \
    return true;                                                               \
  }
#define ADD_PASS_WITH_PARAMS(Name, Class, Parser, Parameters)                  \
  if (addWithParameters(Passes, Text, Name, Parser, [](auto Options) {         \
        return Class(std::move(Options));                                      \
      }))                                                                      \
    return true;

static bool addModulePass(StringRef Text, ModulePassManager &Passes,
                          ArrayRef<PassBuilder::PipelineElement>) {
#define SHADER_MODULE_PASS ADD_PASS
#define SHADER_MODULE_PASS_WITH_PARAMS ADD_PASS_WITH_PARAMS
#include "Passes.def"
  return false;
}

static bool addFunctionPass(StringRef Text, FunctionPassManager &Passes,
                            ArrayRef<PassBuilder::PipelineElement>) {
#define SHADER_FUNCTION_PASS ADD_PASS
#define SHADER_FUNCTION_PASS_WITH_PARAMS ADD_PASS_WITH_PARAMS
#include "Passes.def"
  return false;
}

/// Lets a function pass stand among module passes, as LLVM's own may.
static bool addAdaptedPass(StringRef Text, ModulePassManager &Passes,
                           ArrayRef<PassBuilder::PipelineElement> Inner) {
  FunctionPassManager FunctionPasses;
  if (!addFunctionPass(Text, FunctionPasses, Inner))
    return false;
  Passes.addPass(createModuleToFunctionPassAdaptor(std::move(FunctionPasses)));
  return true;
}

/// Calls `Visit(ClassName, Name)` for each of the project's passes.
static void forEachPassName(function_ref<void(StringRef, StringRef)> Visit) {
#define SHADER_MODULE_PASS(Name, Create) Visit(decltype(Create)::name(), Name);
#define SHADER_MODULE_PASS_WITH_PARAMS(Name, Class, ...)                       \
  Visit(Class::name(), Name);
#define SHADER_FUNCTION_PASS SHADER_MODULE_PASS
#define SHADER_FUNCTION_PASS_WITH_PARAMS SHADER_MODULE_PASS_WITH_PARAMS
#include "Passes.def"
  Visit(StandardPipelinePass::name(), StandardPipelineName);
  Visit(LLVMOptimizerPass::name(), OptimizerName);
}

StringRef shaderopt::findPassName(StringRef ClassName) {
  StringRef Found = ClassName;
  forEachPassName([&](StringRef Class, StringRef Name) {
    if (Class == ClassName)
      Found = Name;
  });
  return Found;
}

static void addShaderPassNames(PassInstrumentationCallbacks &Names) {
  forEachPassName([&](StringRef Class, StringRef Name) {
    Names.addClassToPassName(Class, Name);
    // Instrumentation gets the name in place of the class.
    Names.addClassToPassName(Name, Name);
  });
}

template <typename PassT> using RequiresOf = decltype(PassT::Requires);
template <typename PassT> using EnsuresOf = decltype(PassT::Ensures);

template <typename PassT> static Contract getContract() {
  Contract Declared;
  if constexpr (is_detected<RequiresOf, PassT>::value)
    Declared.Requires = PassT::Requires;
  if constexpr (is_detected<EnsuresOf, PassT>::value)
    Declared.Ensures = PassT::Ensures;
  return Declared;
}

Contract shaderopt::findContract(StringRef PassName) {
#define SHADER_MODULE_PASS_WITH_PARAMS(Name, Class, ...)                       \
  if (PassName == (Name))                                                      \
    return getContract<Class>();
#define SHADER_MODULE_PASS(Name, Create)                                       \
  SHADER_MODULE_PASS_WITH_PARAMS(Name, decltype(Create), )
#define SHADER_FUNCTION_PASS SHADER_MODULE_PASS
#define SHADER_FUNCTION_PASS_WITH_PARAMS SHADER_MODULE_PASS_WITH_PARAMS
#include "Passes.def"
  return {};
}

void shaderopt::registerShaderPasses(PassBuilder &Builder) {
  PassInstrumentationCallbacks *Instrumentation =
      Builder.getPassInstrumentationCallbacks();
  if (Instrumentation) {
    Instrumentation->registerClassToPassNameCallback(
        [Instrumentation] { addShaderPassNames(*Instrumentation); });
    skipUnsoundPasses(*Instrumentation);
    replaceTargetAnalyses(Builder, *Instrumentation);
  }
  Builder.registerAnalysisRegistrationCallback([](ModuleAnalysisManager &AM) {
    AM.registerPass([] { return InterfaceAnalysis(); });
  });
  Builder.registerPipelineParsingCallback(addModulePass);
  Builder.registerPipelineParsingCallback(addFunctionPass);
  Builder.registerPipelineParsingCallback(addAdaptedPass);
  Builder.registerPipelineParsingCallback(
      [&Builder, Instrumentation](StringRef Text, ModulePassManager &Passes,
                                  ArrayRef<PassBuilder::PipelineElement>) {
        ADD_PASS(OptimizerName, LLVMOptimizerPass(Instrumentation))
        return addWithParameters(
            Passes, Text, StandardPipelineName, parsePipelineOptions,
            [&](PipelineOptions Options) {
              return StandardPipelinePass(std::move(Options), Builder);
            });
      });
}

void shaderopt::registerPassNames(
    PassInstrumentationCallbacks &Instrumentation) {
  // The constructor registers LLVM's names, by a callback that does not refer
  // to the builder.
  PassBuilder Builder(nullptr, PipelineTuningOptions(), std::nullopt,
                      &Instrumentation);
  registerShaderPasses(Builder);
}

void shaderopt::printPassNames(raw_ostream &OS) {
#define PRINT_PASS(Name, ...) OS << "  " Name "\n";
#define PRINT_PASS_WITH_PARAMS(Name, Class, Parser, Parameters)                \
  OS << "  " Name "<" Parameters ">\n";
  OS << "Shader pipelines:\n  " << StandardPipelineName
     << "<O0;O1;O2;O3;target=T;any other option=value>\n  " << OptimizerName
     << '\n';
  OS << "Shader module passes:\n";
#define SHADER_MODULE_PASS PRINT_PASS
#define SHADER_MODULE_PASS_WITH_PARAMS PRINT_PASS_WITH_PARAMS
#include "Passes.def"
  OS << "Shader function passes:\n";
#define SHADER_FUNCTION_PASS PRINT_PASS
#define SHADER_FUNCTION_PASS_WITH_PARAMS PRINT_PASS_WITH_PARAMS
#include "Passes.def"
  PassBuilder().printPassNames(OS);
}

static bool addPrerequisitePass(StringRef Text, FunctionPassManager &Passes,
                                ArrayRef<PassBuilder::PipelineElement>) {
  if (Text != SplitIrreducibleEdgesPass::Name)
    return false;
  Passes.addPass(SplitIrreducibleEdgesPass());
  return true;
}

static Error parsePipeline(PassBuilder &Builder, StringRef Given,
                           ModulePassManager &Passes) {
  std::string Text;
  if (Error E = repairPipeline(Given).moveInto(Text))
    return E;
  if (Text.empty() || !errorToBool(Builder.parsePassPipeline(Passes, Text)))
    return Error::success();
  // LLVM takes the first pass's kind for all, but most of the project's passes
  // are module passes, and `sroa,shader-simplify` has only one meaning.
  Passes = ModulePassManager();
  return Builder.parsePassPipeline(Passes, "module(" + Text + ")");
}

/// LLVM's parser takes the passes of its code generator, which then crash
/// without a target machine. It may add their adaptor itself, so only the
/// parsed pipeline shows them.
static bool hasMachinePasses(ModulePassManager &Passes) {
  std::string Text;
  raw_string_ostream OS(Text);
  Passes.printPipeline(OS, [](StringRef Name) { return Name; });
  return StringRef(Text).contains("machine-function(");
}

template <typename ParserT>
static Error checkParameters(StringRef Text, StringRef Name, ParserT Parse) {
  if (!PassBuilder::checkParametrizedPassName(Text, Name))
    return Error::success();
  if (Error E = Parse(getParameters(Text, Name)).takeError())
    return inContext(formatv("{0}", Name), std::move(E));
  return Error::success();
}

/// Finds what BadParametersPass would report, before there is a shader.
static Error checkParameters(StringRef Pipeline) {
  SmallVector<StringRef> Elements;
  SplitString(Pipeline, Elements, ",()");
  for (const StringRef Text : Elements) {
#define SHADER_MODULE_PASS_WITH_PARAMS(Name, Class, Parser, Parameters)        \
  if (Error E = checkParameters(Text, Name, Parser))                           \
    return E;
#define SHADER_FUNCTION_PASS_WITH_PARAMS SHADER_MODULE_PASS_WITH_PARAMS
    SHADER_MODULE_PASS_WITH_PARAMS(StandardPipelineName, ,
                                   parsePipelineOptions, )
#include "Passes.def"
  }
  return Error::success();
}

Error shaderopt::runPassPipeline(Module *M, const Job &J, ForeignPasses Which,
                                 raw_ostream *Text) {
  // A shader is the work of one lane, so the vectorizers have nothing to gain.
  PipelineTuningOptions Tuning;
  Tuning.LoopVectorization = Tuning.LoopInterleaving = false;
  Tuning.SLPVectorization = false;
  PassInstrumentationCallbacks Unobserved;
  PassInstrumentationCallbacks &Instrumentation =
      J.Instrumentation ? *J.Instrumentation : Unobserved;
  PassBuilder Builder(nullptr, Tuning, std::nullopt, &Instrumentation);
  registerShaderPasses(Builder);
  Builder.registerPipelineParsingCallback(addPrerequisitePass);
  if (J.Options.ExtendPassBuilder)
    J.Options.ExtendPassBuilder(Builder);

  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  registerTargetAnalyses(FAM);
  Builder.registerModuleAnalyses(MAM);
  Builder.registerCGSCCAnalyses(CGAM);
  Builder.registerFunctionAnalyses(FAM);
  Builder.registerLoopAnalyses(LAM);
  Builder.crossRegisterProxies(LAM, FAM, CGAM, MAM);

  ModulePassManager Passes;
  const auto *Given = std::get_if<StringRef>(&Which);
  if (!Given)
    Passes = buildExtensions(Builder, std::get<ExtensionPlace>(Which),
                             J.Options.Level);
  else if (Error E = parsePipeline(Builder, addPrerequisites(*Given), Passes))
    return withKind(ErrorKind::Usage, inContext("-passes", std::move(E)));
  if (hasMachinePasses(Passes))
    return makeError(
        wrongUsage("-passes: machine passes belong to LLVM's code generator, "
                   "and cannot run on shader IR"));
  if (Text && !Given && Passes.isEmpty())
    *Text << "no-op-module";
  else if (Text)
    Passes.printPipeline(*Text, [&](StringRef Class) {
      const StringRef Name = Instrumentation.getPassNameForClassName(Class);
      return Name.empty() ? Class : Name;
    });
  if (!M)
    return checkParameters(Given ? *Given : "");
  Passes.run(*M, MAM);
  return Error::success();
}

Error shaderopt::printPipeline(raw_ostream &OS,
                               const TranslateOptions &Options) {
  Job J{Options, Options.getEnvironment()};
  if (Options.Passes)
    return runPassPipeline(nullptr, J, *Options.Passes, &OS);
  if (Options.RootSignature.Embedded)
    return makeError(
        wrongUsage("the pipeline depends on the input's root signature; give "
                   "that as a file"));
  Neighbours Known;
  if (Error E = Known.read(J))
    return E;
  PassInstrumentationCallbacks Names;
  addShaderPassNames(Names);
  Pipeline::print(
      [&](Pipeline &Passes) { addStandardPasses(Passes, J); }, OS,
      [&](StringRef Class) { return Names.getPassNameForClassName(Class); });
  return Error::success();
}
