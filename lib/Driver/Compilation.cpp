//===- Compilation.cpp - One shader on its way ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Takes an input through its front end, the passes and a target.
///
//===----------------------------------------------------------------------===//

#include "Compilation.h"
#include "Backend.h"
#include "Checksum.h"
#include "Companions.h"
#include "DeviceCheck.h"
#include "Frontend.h"
#include "Input.h"
#include "InputListing.h"
#include "LLVMPasses.h"
#include "Pipeline.h"
#include "Pipelines.h"
#include "ReadIR.h"
#include "Verification.h"
#include "shaderopt/Analysis/Reflect.h"
#include "shaderopt/Analysis/Requirements.h"
#include "shaderopt/IR/BuilderCache.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/IR/Verifier.h"
#include "shaderopt/SPIRV/Disassembler.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/Legalize/VerifyLegal.h"
#include "shaderopt/Transforms/Link/Packing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace shaderopt;

namespace {
/// Keeps errors and warnings, and leaves optimization remarks to the handler
/// that the context had before.
class Collector final : public DiagnosticHandler {
public:
  Collector(FirstError &Failure, std::vector<std::string> &Warnings,
            DiagnosticHandler &Outer)
      : Failure(Failure), Warnings(Warnings), Outer(Outer) {}

  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Outer.isAnalysisRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Outer.isMissedOptRemarkEnabled(Pass);
  }
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Outer.isPassedOptRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override {
    return Outer.isAnyRemarkEnabled();
  }

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error) {
      Failure.keep(getReportedError(Info));
    } else if (Info.getSeverity() == DS_Warning) {
      raw_string_ostream OS(Warnings.emplace_back());
      DiagnosticPrinterRawOStream Printer(OS);
      Info.print(Printer);
    } else if (isa<DiagnosticInfoOptimizationBase>(Info)) {
      return Outer.handleDiagnostics(Info);
    }
    return true;
  }

private:
  FirstError &Failure;
  std::vector<std::string> &Warnings;
  DiagnosticHandler &Outer;
};
} // namespace

Compilation::Compilation(LLVMContext &Context, const TranslateOptions &Options,
                         std::vector<std::string> &Warnings,
                         BuilderCache *Cache)
    : Context(Context), Cache(Cache),
      OuterHandler(Context.getDiagnosticHandler()),
      J{Options, Options.getEnvironment()} {
  Context.setDiagnosticHandler(
      std::make_unique<Collector>(Failure, Warnings, *OuterHandler));
}

Compilation::~Compilation() {
  if (Cache && Owned)
    Cache->reclaim(*Owned);
  Context.setDiagnosticHandler(std::move(OuterHandler));
}

Error Compilation::takeError() { return Failure.get(); }

Error Compilation::runPasses(
    function_ref<void(Pipeline &, const Job &)> AddPasses) {
  Interface *Shared = IF ? &*IF : nullptr;
  // Printed IR should be whole, and so should what the user's passes see.
  if ((J.Options.Instrument || runsForeignPasses(J.Options)) && IF)
    storeInterface(*M, *IF);
  if (!Instrumentation && (J.Options.VerifyEach || J.Options.Instrument)) {
    Instrumentation = std::make_unique<PassInstrumentationCallbacks>();
    J.Instrumentation = Instrumentation.get();
    registerPassNames(*Instrumentation);
    if (J.Options.Instrument)
      J.Options.Instrument(*Instrumentation);
    if (J.Options.VerifyEach)
      registerVerifier(*Instrumentation, *M, Shared);
  }
  Analyses.registerPass(
      [&] { return PassInstrumentationAnalysis(J.Instrumentation); });
  Analyses.registerPass([&] { return InterfaceAnalysis(Shared, Cache); });

  // `debugify` makes a file name of the identifier, and that may not be empty.
  const bool LacksName = M->getModuleIdentifier().empty();
  if (LacksName)
    M->setModuleIdentifier("shader");
  Pipeline::run([&](Pipeline &Passes) { AddPasses(Passes, J); }, *M, Analyses,
                J.Instrumentation);
  if (LacksName)
    M->setModuleIdentifier("");
  return takeError();
}

Error Compilation::loadModule(Module &Given) {
  M = &Given;
  return verifyStoredShader(Given).moveInto(IF);
}

Error Compilation::lower(const Input &In) {
  ShaderBuilder B(*M, Cache);
  std::optional<Listing> Lines;
  if (J.Options.DebugLines && (Lines = makeListing(In, J.Options, Context)))
    B.setListing(*Lines);
  if (Error E = In.getFrontend()->lower(In.getBytes(), J, B, IF.emplace()))
    return E;
  if (J.Options.DebugLines)
    completeLocations(*M);
  return Error::success();
}

Error Compilation::readModule(const Input &In) {
  if (!In.getFrontend()) {
    InstructionStarts Starts;
    if (Error E = readIR(In.getBytes(), In.isText(), Context,
                         J.Options.DebugLines ? &Starts : nullptr)
                      .moveInto(Owned))
      return E;
    if (J.Options.DebugLines)
      addListingLines(*Owned, In, J.Options, std::move(Starts));
    return loadModule(*Owned);
  }

  J.Input = In.getBytes();
  Owned = std::make_unique<Module>("", Context);
  M = Owned.get();
  initializeModule(*M);
  if (Error E = lower(In))
    return E;
  if (J.Options.VerifyEach && !hasErrors(Context))
    if (Error E = verifyModuleAndShader(*M, &*IF))
      return inContext("after lowering",
                       withKind(ErrorKind::Internal, std::move(E)));
  return runPasses([&](Pipeline &Passes, const Job &) {
    addFrontEndPasses(Passes, In.getFormat(), J);
  });
}

Expected<Interface> Compilation::readAlone(ArrayRef<uint8_t> Bytes,
                                           const TranslateOptions &Options,
                                           LLVMContext *Context) {
  const auto Read = [&](TranslateOptions Alone) -> Expected<Interface> {
    // The stage's own neighbours do not change what it tells another.
    Alone.Unlinked = true;
    Alone.Reflect = Alone.DebugLines = false;
    Alone.Original.clear();
    Expected<Input> In = Input::open(Bytes, Alone);
    if (!In)
      return In.takeError();
    std::vector<std::string> Ignored;
    std::optional<LLVMContext> Separate;
    Compilation Stage(Context && In->getFrontend() ? *Context
                                                   : Separate.emplace(),
                      Alone, Ignored);
    if (Error E = Stage.readModule(*In))
      return E;
    if (!Stage.IF)
      return makeError("the module has no interface");
    if (Stage.IF->Stage == shaderopt::Stage::Pixel)
      if (Error E = Stage.runPasses([&](Pipeline &Passes, const Job &) {
            addNeighbourPasses(Passes, Options.State);
          }))
        return E;
    eraseUnusedInputs({*Stage.M, *Stage.IF});
    return std::move(*Stage.IF);
  };
  // Options such as --entry and --stage are meant for the input. Yet raw code
  // cannot be read without those that the stages share.
  if (std::optional<Interface> Plain =
          expectedToOptional(Read(TranslateOptions())))
    return std::move(*Plain);
  return Read(Options);
}

void Compilation::link(const Interface *Before, const Interface *After) {
  J.IsLinked = true;
  J.Prev = Before ? &Prev.emplace(*Before) : nullptr;
  J.Next = After ? &Next.emplace(*After) : nullptr;
}

Error Compilation::readNeighbours() {
  const auto Read = [&](ArrayRef<uint8_t> Bytes, StringRef Option,
                        std::optional<Interface> &Kept,
                        const Interface *&Known) -> Error {
    if (Bytes.empty())
      return Error::success();
    if (Error E = readAlone(Bytes, J.Options, &Context).moveInto(Kept))
      return inContext(Option, std::move(E));
    Known = &*Kept;
    return Error::success();
  };
  if (Error E = Read(J.Options.Prev, "--prev", Prev, J.Prev))
    return E;
  return Read(J.Options.Next, "--next", Next, J.Next);
}

/// Refuses the options and the neighbours that do not go with the stage.
Error Compilation::checkPlaceInPipeline() {
  if (!IF)
    return Error::success();
  if (!IF->SPIRV.Words.empty()) {
    J.Env = J.Options.getEnvironment(&*IF);
    // Linking may split a struct in one stage, and then the next must match.
    if (J.IsLinked)
      IF->SPIRV.Inputs = IF->SPIRV.Outputs = 0;
    if (J.Input.empty() && (J.rewritesResources() || J.rewritesVaryings()) &&
        any_of(*M, [](const Function &F) {
          return SnippetOp::hasCode(getOpCode(F));
        }))
      return makeError(
          wrongUsage("the IR has snippets of SPIR-V, which the options cannot "
                     "rewrite; give those options with the SPIR-V itself"));
  }
  const Stage Own = IF->Stage;
  for (const bool IsPrev : {true, false}) {
    const Interface *&Other = IsPrev ? J.Prev : J.Next;
    if (!Other ||
        (IsPrev ? canFollow(Other->Stage, Own) : canFollow(Own, Other->Stage)))
      continue;
    if (!J.Options.MixedInputs)
      return makeError("--{0} names a {1} shader, which cannot come directly "
                       "{2} a {3} shader",
                       IsPrev ? "prev" : "next", getEnumName(Other->Stage),
                       IsPrev ? "before" : "after", getEnumName(Own));
    Other = nullptr;
  }
  return checkStage(J.Options, Own);
}

Error Compilation::read(const Input &In) {
  if (Error E = checkInputFormat(J.Options, In.getFormat()))
    return E;
  if (Error E = readNeighbours())
    return E;
  if (Error E = readModule(In))
    return E;
  return checkPlaceInPipeline();
}

Error Compilation::adopt(Module &Given) {
  if (Error E = readNeighbours())
    return E;
  if (Error E = loadModule(Given))
    return E;
  return checkPlaceInPipeline();
}

Error Compilation::optimize() { return runPasses(addOptimizationPasses); }

std::unique_ptr<Module> Compilation::takeModule() {
  if (IF)
    storeInterface(*M, *IF);
  return std::move(Owned);
}

static void setReflection(Translation &Result, Reflection Reflected) {
  Result.Reflection = toJSON(Reflected);
  Result.Reflected = std::move(Reflected);
}

Error Compilation::writeIR(Translation &Result) {
  for (Function &F : make_early_inc_range(*M))
    if (F.isIntrinsic() && F.use_empty())
      F.eraseFromParent();
  if (IF && !isKernel(*M))
    storeInterface(*M, *IF);
  raw_svector_ostream OS(Result.Output);
  if (J.Options.Target == OutputFormat::LLVM || J.Options.Text) {
    M->print(OS, nullptr);
  } else {
    WriteBitcodeToFile(*M, OS, /*ShouldPreserveUseListOrder=*/true);
    appendChecksum(Result.Output);
  }
  if (J.Options.Reflect)
    setReflection(Result, reflect(*M, std::move(*IF), J.Env, {},
                                  J.Options.Bindings.KeepUnused));
  return Error::success();
}

Error Compilation::startTarget() {
  HasStartedTarget = true;
  return runPasses(addEarlyTargetPasses);
}

Error Compilation::runTargetPasses(Translation &Result) {
  if (J.Options.EmitCFG) {
    J.Graphs = &Result.Graphs;
    Result.Graphs = "digraph shader {\n  node [shape=box];\n";
  }
  if (Error E =
          runPasses(HasStartedTarget ? addLateTargetPasses : addTargetPasses))
    return E;
  if (J.Graphs)
    Result.Graphs += "}\n";
  if (J.Options.VerifyEach)
    // IR that was written by hand may hold what only a front end's passes
    // remove.
    if (Error E = verifyLegal(*M, &*IF, getLegalRules(J.Env)))
      return inContext(
          "after the target's passes",
          withKind(J.Input.empty() ? ErrorKind::Invalid : ErrorKind::Internal,
                   std::move(E)));
  // Writers assume valid operations, and an invalid input may have produced
  // others.
  return verifyShader(*M, *IF);
}

static ArrayRef<uint8_t> asBytes(ArrayRef<char> Chars) {
  return arrayRefFromStringRef(StringRef(Chars.data(), Chars.size()));
}

Error Compilation::writeTarget(Translation &Result) {
  const FeatureSet Needs = findRequiredFeatures(*M, *IF, J.Env);
  if (Error E = checkDevice(*M, *IF, Needs, J))
    return E;
  FeatureSet AllNeeds = Needs;
  if (Error E = writeCompanions(*IF, J, AllNeeds, Result))
    return E;
  std::optional<Reflection> Reflected;
  DeclaredNames Names;
  const auto Reflect = [&](Interface Final) {
    if (J.Options.Reflect)
      Reflected = reflect(*M, std::move(Final), J.Env, AllNeeds,
                          J.Options.Bindings.KeepUnused, std::move(Names));
  };
  // A kernel is no shader IR, so it is reflected before it is made.
  if (!J.Env.has(Native::ShaderInterface)) {
    Reflect(*IF);
    if (Error E = runPasses(addKernelPasses))
      return E;
  }
  const Backend &Target = cantFail(findBackend(J.Options.Target));
  if (Error E = Target.write(*M, *IF, Needs, J, Result.Output, Names))
    return E;
  if (!Reflected)
    Reflect(std::move(*IF));
  if (Reflected) {
    Target.reflect(AllNeeds, J, *Reflected);
    setReflection(Result, std::move(*Reflected));
  }

  if (!J.Options.Text || J.Env.has(Native::SourceText))
    return takeError();
  const SmallVector<char, 0> Binary = std::exchange(Result.Output, {});
  raw_svector_ostream OS(Result.Output);
  return spirv::disassemble(asBytes(Binary), OS);
}

Error Compilation::write(Translation &Result) {
  const bool WritesIR = isShaderIR(J.Options.Target);
  if (!IF && (!WritesIR || J.Options.Reflect))
    return makeError(
        "the module is not a shader, since it has no !shader.interface; add "
        "that metadata, or use --target=llvm");
  if (WritesIR)
    return writeIR(Result);
  if (Error E = findBackend(J.Options.Target).takeError())
    return E;
  if (Error E = runTargetPasses(Result))
    return E;
  return writeTarget(Result);
}
