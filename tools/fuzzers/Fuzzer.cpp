//===- Fuzzer.cpp - The libFuzzer targets ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the fuzz targets. Each feeds one parser, and runs what that accepts
/// through to output. As with LLVM's own fuzzers, the end of the program's name
/// chooses one: `shader-opt-fuzzer--dxil`.
///
/// An input is a plain file of its format, so any shader is a seed. With
/// `--must-accept`, a refusal is a failure too, which checks a set of seeds.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Driver/Extract.h"
#include "shaderopt/Driver/Translate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

#ifdef SHADEROPT_REPLAY_ONLY
#include "shaderopt/Support/Error.h"
#include "llvm/FuzzMutate/FuzzerCLI.h"
#endif

using namespace llvm;
using namespace shaderopt;

/// What the targets for options translate.
static constexpr StringLiteral FixedShader = R"(
cs_5_0
dcl_constantbuffer CB0[2], immediateIndexed
dcl_sampler s0, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_raw t1
dcl_uav_structured u0, 16
dcl_temps 2
dcl_thread_group 1, 1, 1
ld_raw r0.xy, cb0[1].x, t1.xyxx
sample_l r0.xyzw, r0.xyxx, t0.xyzw, s0, l(0)
imm_atomic_alloc r1.x, u0
store_structured u0.xyzw, r1.x, l(0), r0.xyzw
ret
)";

namespace {

struct FuzzTarget {
  StringLiteral Name;
  /// Without this or `Option`, the format is found from the content.
  std::optional<InputFormat> From;
  /// The option whose file the input is.
  StringRef Option;
  /// What to do in place of a translation.
  void (*Check)(ArrayRef<uint8_t> Input) = nullptr;
};

/// One way to translate.
struct Route {
  OutputFormat Target;
  OptLevel Level;
  std::optional<API> Env;
};

} // namespace

static bool MustAccept = false;

/// The verifiers report as errors what is really a fault of the translator.
static void checkRefusal(Error E) {
  if (const Refusal Cause = Refusal::of(std::move(E));
      MustAccept || Cause.Kind == ErrorKind::Internal)
    report_fatal_error(Twine(Cause.Message));
}

/// Whatever is extracted must be found again, whole, when it stands alone.
static void checkExtraction(ArrayRef<uint8_t> Input) {
  Expected<Extraction> Found = extractShaders(Input);
  if (!Found)
    return checkRefusal(Found.takeError());
  if (MustAccept && Found->Shaders.empty())
    report_fatal_error("the input holds no shader");
  for (const FoundShader &Shader : Found->Shaders) {
    const Extraction Again = cantFail(extractShaders(Shader.Bytes));
    if (Again.Shaders.size() != 1 || Again.Shaders[0].Bytes != Shader.Bytes)
      report_fatal_error("an extracted shader is not a whole shader");
  }
}

/// Assembles the listing of \p Input with that input as the original.
static void checkReassembly(ArrayRef<uint8_t> Input) {
  TranslateOptions Options;
  Options.Target = OutputFormat::Asm;
  Expected<Translation> Listing = translate(Input, Options);
  if (!Listing)
    return checkRefusal(Listing.takeError());
  Options.Original = Input;
  const StringRef Text(Listing->Output.data(), Listing->Output.size());
  if (Error E = translate(arrayRefFromStringRef(Text), Options).takeError())
    checkRefusal(std::move(E));
}

static constexpr FuzzTarget Targets[] = {
    {"container"},
    {"dxil", InputFormat::DXIL},
    {"dxbc", InputFormat::DXBC},
    {"d3dbc", InputFormat::D3DBC},
    {"maxwell", InputFormat::Maxwell},
    {"spirv", InputFormat::SPIRV},
    {"asm", InputFormat::Asm},
    {"root-signature", std::nullopt, "root-signature"},
    {"binding-map", std::nullopt, "binding-map"},
    {"extract", std::nullopt, "", checkExtraction},
    {"original", std::nullopt, "", checkReassembly}};

static constexpr Route Routes[] = {
    {OutputFormat::SPIRV, OptLevel::O1},
    {OutputFormat::SPIRV, OptLevel::O0, API::Vulkan11},
    {OutputFormat::SPIRV, OptLevel::O2},
    {OutputFormat::GLSL, OptLevel::O1, API::Vulkan13},
    {OutputFormat::GLSL, OptLevel::O0},
    {OutputFormat::Asm, OptLevel::O1}};

static const FuzzTarget *Chosen = nullptr;

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.

extern "C" int LLVMFuzzerInitialize(int *Count, char ***Arguments) {
  MustAccept =
      is_contained(ArrayRef(*Arguments, *Count), StringRef("--must-accept"));
  StringRef Name = StringRef((*Arguments)[0]).rsplit("--").second;
  Chosen =
      find_if(Targets, [&](const FuzzTarget &T) { return T.Name == Name; });
  if (Chosen != std::end(Targets))
    return 0;
  errs() << "error: the program's name must end in one of";
  for (const FuzzTarget &T : Targets)
    errs() << " --" << T.Name;
  errs() << '\n';
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  ArrayRef<uint8_t> Input(Data, Size);
  if (Chosen->Check) {
    Chosen->Check(Input);
    return 0;
  }
  // Not every shader fits every route, but all fit the first.
  const Route &Way =
      Routes[MustAccept ? 0 : xxh3_64bits(Input) % std::size(Routes)];
  TranslateOptions Options;
  Options.From = Chosen->From;
  Options.Target = Way.Target;
  Options.Level = Way.Level;
  Options.Env = Way.Env;
  Options.Reflect = Way.Target != OutputFormat::Asm;
  Options.Unlinked = true;
  Options.VerifyEach = true;

  if (!Chosen->Option.empty()) {
    auto Read = [&](StringRef) -> Expected<std::vector<uint8_t>> {
      return Input.vec();
    };
    if (Error E = Options.set(Chosen->Option, "input", Read)) {
      checkRefusal(std::move(E));
      return 0;
    }
    Input = arrayRefFromStringRef(FixedShader);
  }
  if (Error E = translate(Input, Options).takeError())
    checkRefusal(std::move(E));
  return 0;
}

// NOLINTEND(readability-identifier-naming)

#ifdef SHADEROPT_REPLAY_ONLY
int main(int Count, char **Arguments) {
  return runFuzzerOnInputs(Count, Arguments, LLVMFuzzerTestOneInput,
                           LLVMFuzzerInitialize);
}
#endif
