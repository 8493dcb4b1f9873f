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
#include "Frontend.h"
#include "Input.h"
#include "LLVMPasses.h"
#include "Pipeline.h"
#include "Pipelines.h"
#include "ReadIR.h"
#include "Requirements.h"
#include "Verification.h"
#include "shaderopt/Analysis/Reflection.h"
#include "shaderopt/IR/DeclarationPool.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/Verifier.h"
#include "shaderopt/SPIRV/Disassembler.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/Legalize/VerifyLegal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace shaderopt;

namespace {
class Collector final : public DiagnosticHandler {
public:
  Collector(std::string &FirstError, std::vector<std::string> &Warnings)
      : FirstError(FirstError), Warnings(Warnings) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Warning)
      print(Info, Warnings.emplace_back());
    else if (Info.getSeverity() == DS_Error && FirstError.empty())
      print(Info, FirstError);
    return true;
  }

private:
  static void print(const DiagnosticInfo &Info, std::string &Text) {
    raw_string_ostream OS(Text);
    DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
  }

  std::string &FirstError;
  std::vector<std::string> &Warnings;
};
} // namespace

Compilation::Compilation(LLVMContext &Context, const TranslateOptions &Options,
                         std::vector<std::string> &Warnings,
                         DeclarationPool *Pool)
    : Context(Context), Pool(Pool),
      OuterHandler(Context.getDiagnosticHandler()),
      J{Options, Options.getEnvironment()} {
  Context.setDiagnosticHandler(
      std::make_unique<Collector>(FirstError, Warnings));
}

Compilation::~Compilation() {
  if (Pool && Owned)
    Pool->reclaim(*Owned);
  Context.setDiagnosticHandler(std::move(OuterHandler));
}

Error Compilation::takeError() {
  return hasErrors(Context) ? createStringError(FirstError) : Error::success();
}

Error Compilation::runPasses(function_ref<void(Pipeline &)> AddPasses) {
  Interface *Shared = IF ? &*IF : nullptr;
  // Printed IR should be whole.
  if (J.Options.Instrument && IF)
    storeInterface(*M, *IF);
  if (!Instrumentation && (J.Options.VerifyEach || J.Options.Instrument)) {
    Instrumentation = std::make_unique<PassInstrumentationCallbacks>();
    J.Instrumentation = Instrumentation.get();
    if (J.Options.Instrument) {
      registerPassNames(*Instrumentation);
      J.Options.Instrument(*Instrumentation);
    }
    if (J.Options.VerifyEach)
      registerVerifier(*Instrumentation, *M, Shared);
  }
  Analyses.registerPass(
      [&] { return PassInstrumentationAnalysis(J.Instrumentation); });
  Analyses.registerPass([Shared] { return InterfaceAnalysis(Shared); });

  Pipeline Passes;
  AddPasses(Passes);
  Passes.run(*M, Analyses, J.Instrumentation);
  return takeError();
}

Error Compilation::loadModule(Module &Given) {
  M = &Given;
  return verifyStoredShader(Given).moveInto(IF);
}

Error Compilation::readModule(const Input &In) {
  const Frontend *Reader = In.getFrontend();
  if (!Reader) {
    if (Error E = readIR(In.getBytes(), In.isText(), Context).moveInto(Owned))
      return E;
    return loadModule(*Owned);
  }

  J.Input = In.getBytes();
  Owned = std::make_unique<Module>("", Context);
  M = Owned.get();
  initializeModule(*M);
  if (ShaderBuilder B(*M, Pool);
      Error E = Reader->lower(In.getBytes(), J, B, IF.emplace()))
    return E;
  if (J.Options.VerifyEach && !hasErrors(Context))
    if (Error E = verifyModuleAndShader(*M, &*IF))
      return makeError("after lowering: {0}", toString(std::move(E)));
  return runPasses(
      [&](Pipeline &Passes) { addFrontEndPasses(Passes, In.getFormat(), J); });
}

Error Compilation::readNeighbour(ArrayRef<uint8_t> Bytes, StringRef Option,
                                 std::optional<Interface> &Out) {
  if (Bytes.empty())
    return Error::success();
  auto Read = [&](TranslateOptions Options) -> Error {
    // The neighbour's own neighbours do not change what it tells the input.
    Options.Unlinked = true;
    Expected<Input> In = Input::open(Bytes, Options);
    if (!In)
      return In.takeError();
    std::vector<std::string> Ignored;
    LLVMContext Separate;
    Compilation Neighbour(In->getFrontend() ? Context : Separate, Options,
                          Ignored);
    if (Error E = Neighbour.readModule(*In))
      return E;
    Out = std::move(Neighbour.IF);
    return Out ? Error::success() : makeError("the module has no interface");
  };
  // Options such as --entry and --stage are meant for the input. Yet raw code
  // cannot be read without those that the stages share.
  if (!errorToBool(Read(TranslateOptions())))
    return Error::success();
  if (Error E = Read(J.Options))
    return makeError("--{0}: {1}", Option, toString(std::move(E)));
  return Error::success();
}

Error Compilation::readNeighbours() {
  if (Error E = readNeighbour(J.Options.Prev, "prev", Prev))
    return E;
  if (Error E = readNeighbour(J.Options.Next, "next", Next))
    return E;
  J.Prev = Prev ? &*Prev : nullptr;
  J.Next = Next ? &*Next : nullptr;
  return Error::success();
}

/// Refuses the options and the neighbours that do not go with the stage.
Error Compilation::checkPlaceInPipeline() {
  if (!IF)
    return Error::success();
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

Error Compilation::optimize() {
  if (J.Options.Passes && IF)
    storeInterface(*M, *IF);
  return runPasses([&](Pipeline &Passes) { addOptimizationPasses(Passes, J); });
}

std::unique_ptr<Module> Compilation::takeModule() {
  if (IF)
    storeInterface(*M, *IF);
  return std::move(Owned);
}

Error Compilation::writeIR(Translation &Result) {
  for (Function &F : make_early_inc_range(*M))
    if (F.isIntrinsic() && F.use_empty())
      F.eraseFromParent();
  if (IF)
    storeInterface(*M, *IF);
  raw_svector_ostream OS(Result.Output);
  if (J.Options.Target == OutputFormat::LLVM || J.Options.Text) {
    M->print(OS, nullptr);
  } else {
    WriteBitcodeToFile(*M, OS, /*ShouldPreserveUseListOrder=*/true);
    appendChecksum(Result.Output);
  }
  if (J.Options.Reflect)
    Result.Reflection = reflect(*M, *IF, findResourceUsage(*M, *IF), J.Env, {});
  return Error::success();
}

Error Compilation::runTargetPasses(Translation &Result) {
  if (J.Options.EmitCFG) {
    J.Graphs = &Result.Graphs;
    Result.Graphs = "digraph shader {\n  node [shape=box];\n";
  }
  if (Error E =
          runPasses([&](Pipeline &Passes) { addTargetPasses(Passes, J); }))
    return E;
  if (J.Graphs)
    Result.Graphs += "}\n";
  if (J.Options.VerifyEach)
    if (Error E = verifyLegal(*M, &*IF, getLegalRules(J.Env)))
      return makeError("after the target's passes: {0}",
                       toString(std::move(E)));
  // Writers trust the operations, and what an input asks of them is not known
  // to be valid.
  return verifyShader(*M, *IF);
}

static ArrayRef<uint8_t> asBytes(ArrayRef<char> Chars) {
  return arrayRefFromStringRef(StringRef(Chars.data(), Chars.size()));
}

/// Replaces what only the GLSL writer takes with something that needs the same
/// features and that the SPIR-V writer takes. The meaning does not matter.
static void removeGLSLOperations(Module &M) {
  for (Function &F : M) {
    const Intrinsic::ID ID = F.getIntrinsicID();
    if (ID != Intrinsic::fptosi_sat && ID != Intrinsic::fptoui_sat &&
        getOpCode(F) != OpCode::State)
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      auto *Call = cast<CallInst>(U);
      Value *Plain = ConstantInt::get(Call->getType(), 1);
      if (F.isIntrinsic())
        Plain = new FPToSIInst(Call->getArgOperand(0), Call->getType(), "",
                               Call->getIterator());
      Call->replaceAllUsesWith(Plain);
      Call->eraseFromParent();
    }
  }
}

Error Compilation::findRequirements(ArrayRef<char> Output,
                                    Requirements &Needs) {
  if (J.Options.Target != OutputFormat::GLSL)
    return addSPIRVRequirements(asBytes(Output), J.Env, Needs);
  if (J.Env.isOpenGL())
    addGLSLRequirements(toStringRef(asBytes(Output)), Needs);

  // GLSL does not name the features that it needs, but its SPIR-V would.
  Expected<const Backend &> SPIRV = findBackend(OutputFormat::SPIRV);
  if (!SPIRV)
    return SPIRV.takeError();
  Job AsVulkan = J;
  AsVulkan.Env = Environment(Language::SPIRV,
                             J.Env.isVulkan() ? J.Env.API : API::Vulkan13);
  AsVulkan.Env.Missing = J.Env.Missing;
  std::optional<Interface> WithIndex;
  if (!J.Env.has(Native::InstanceIndex)) {
    // Vulkan has an index in place of OpenGL's instance id.
    if (const unsigned Id = IF->findInput(Builtin::InstanceId);
        Id != Unassigned)
      WithIndex.emplace(*IF).Inputs[Id].Builtin = Builtin::InstanceIndex;
  }
  removeGLSLOperations(*M);
  SmallVector<char, 0> Module;
  if (Error E =
          SPIRV->write(*M, WithIndex ? *WithIndex : *IF, AsVulkan, Module))
    return E;
  if (Error E = addSPIRVRequirements(asBytes(Module), J.Env, Needs))
    return E;
  // OpenGL has no float controls. Vulkan GLSL does without them on a device
  // that lacks them, unless the shader has asked for a denormal mode.
  if (J.Env.isOpenGL() || (!J.Env.has(Feature::FloatControls) &&
                           IF->Modes.Denormals == Denormals::Any)) {
    Needs.Features.set(Feature::FloatControls, false);
    erase(Needs.Extensions, "VK_KHR_shader_float_controls");
  }
  return Error::success();
}

Error Compilation::writeTarget(Translation &Result) {
  // OpenCL's writer uses the module up.
  const bool FindsNeeds =
      J.Options.Reflect || !J.Options.MissingFeatures.empty();
  std::vector<ResourceUsage> Usage;
  if (FindsNeeds)
    Usage = findResourceUsage(*M, *IF);
  const Backend &Target = cantFail(findBackend(J.Options.Target));
  if (Error E = Target.write(*M, *IF, J, Result.Output))
    return E;

  Requirements Needs;
  if (FindsNeeds) {
    addInterfaceRequirements(*IF, Usage, Needs);
    if (Error E = findRequirements(Result.Output, Needs))
      return makeError("cannot tell which features the output needs, as "
                       "--reflect and --feature ask: {0}",
                       toString(std::move(E)));
    if (Error E = checkRequirements(Needs, J.Env))
      return E;
  }
  if (J.Options.Reflect)
    Result.Reflection = reflect(*M, *IF, Usage, J.Env, Needs);

  if (!J.Options.Text || J.Options.Target == OutputFormat::GLSL)
    return takeError();
  const SmallVector<char, 0> Binary = std::exchange(Result.Output, {});
  raw_svector_ostream OS(Result.Output);
  return spirv::disassemble(asBytes(Binary), OS);
}

Error Compilation::write(Translation &Result) {
  const bool WritesIR = isShaderIR(J.Options.Target);
  if (!IF && (!WritesIR || J.Options.Reflect))
    return makeError("the module has no !shader.interface, so it is no shader");
  if (WritesIR)
    return writeIR(Result);
  if (Error E = findBackend(J.Options.Target).takeError())
    return E;
  if (Error E = runTargetPasses(Result))
    return E;
  return writeTarget(Result);
}
