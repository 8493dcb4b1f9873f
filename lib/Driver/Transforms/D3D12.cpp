//===- D3D12.cpp - Joins the Direct3D 12 passes to the driver -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gathers the root signatures that the options name.
///
//===----------------------------------------------------------------------===//

#include "Component.h"
#include "Pipeline.h"
#include "Pipelines.h"
#include "shaderopt/Frontends/Container/RootSignatures.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/D3D12/ApplyRootSignature.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static Error setGlobal(TranslateOptions &O, const OptionValue &V) {
  if (V.Text != "embedded")
    return V.Read(V.Text).moveInto(O.RootSignature.Global);
  O.RootSignature.Embedded = true;
  return Error::success();
}

static Error addLocal(TranslateOptions &O, const OptionValue &V) {
  RootSignatureOptions::Local &Local = O.RootSignature.Locals.emplace_back();
  const auto [Shaders, Path] = V.Text.split('=');
  if (Path.empty())
    return V.Read(V.Text).moveInto(Local.Signature);
  for (const StringRef Shader : split(Shaders, ','))
    Local.Shaders.emplace_back(Shader);
  return V.Read(Path).moveInto(Local.Signature);
}

static constexpr OptionInfo Rows[] = {
    {"root-signature", "file|embedded",
     "Bind registers as this root signature says", setGlobal},
    {"local-root-signature", "[shader,...=]file",
     "Give ray tracing shaders this local root signature", addLocal},
};

/// Reads all signatures in \p Bytes, of which there must be one.
static Expected<std::vector<LocalRootSignature>>
readAll(ArrayRef<uint8_t> Bytes, const char *Source) {
  auto Found = container::findRootSignatures(Bytes);
  if (!Found)
    return inContext(formatv("{0}", Source), Found.takeError());
  if (Found->empty())
    return makeError(wrongUsage("{0} has no root signature"), Source);
  std::vector<LocalRootSignature> All;
  for (const container::SerializedRootSignature &S : *Found) {
    Expected<RootSignature> Signature = RootSignature::read(S.Data);
    if (!Signature)
      return Signature.takeError();
    All.push_back({S.Name.empty() ? "local" : S.Name.str(),
                   std::move(*Signature),
                   {S.Shaders.begin(), S.Shaders.end()}});
  }
  return All;
}

/// Takes the local signatures in \p Bytes, and the global one that all shaders
/// of \p M have.
static Error takeSignatures(ArrayRef<uint8_t> Bytes, const char *Source,
                            const Module &M, RootSignatures &Result) {
  auto All = readAll(Bytes, Source);
  if (!All)
    return All.takeError();
  SmallVector<RootSignature *, 2> Named, Defaults;
  for (LocalRootSignature &S : *All) {
    if (S.Signature.IsLocal)
      Result.Locals.push_back(std::move(S));
    else if (S.Shaders.empty())
      Defaults.push_back(&S.Signature);
    else if (any_of(S.Shaders, [&](auto &Name) { return M.getFunction(Name); }))
      Named.push_back(&S.Signature);
  }
  const ArrayRef<RootSignature *> Globals = Named.empty() ? Defaults : Named;
  if (Globals.size() > 1)
    return makeError(
        wrongUsage("{0} has several global root signatures; choose a shader "
                   "with --entry, or give one as a file"),
        Source);
  if (!Globals.empty())
    Result.Global = std::move(*Globals[0]);
  return Error::success();
}

static Expected<RootSignatures> gatherSignatures(const Job &J,
                                                 const Module &M) {
  const RootSignatureOptions &Options = J.Options.RootSignature;
  RootSignatures Result;
  if (Options.Embedded) {
    if (!container::Container::recognize(J.Input))
      return makeError(wrongUsage("the input has no root signature"));
    if (Error E = takeSignatures(J.Input, "the input", M, Result))
      return E;
  }
  if (Options.Global)
    if (Error E =
            takeSignatures(*Options.Global, "--root-signature", M, Result))
      return E;
  if (!Options.Locals.empty())
    Result.Locals.clear();
  for (const auto [Number, Local] : enumerate(Options.Locals)) {
    auto All = readAll(Local.Signature, "--local-root-signature");
    if (!All)
      return All.takeError();
    if (All->size() != 1 || !All->front().Signature.IsLocal)
      return makeError(
          wrongUsage("--local-root-signature needs one local root signature"));
    Result.Locals.push_back({"local" + utostr(Number),
                             std::move(All->front().Signature), Local.Shaders});
  }
  return Result;
}

namespace {

/// Which signatures apply depends on the shaders that the module has.
struct RootSignaturePass : PassInfoMixin<RootSignaturePass> {
  explicit RootSignaturePass(const Job &J) : J(J) {}
  static StringRef name() { return ApplyRootSignaturePass::name(); }
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) {
    Expected<RootSignatures> Signatures = gatherSignatures(J, M);
    if (reportError(M.getContext(), Signatures.takeError()))
      return PreservedAnalyses::all();
    return ApplyRootSignaturePass(std::move(*Signatures)).run(M, AM);
  }

  void printParameters(raw_ostream &OS) const {
    LLVMContext Context;
    Expected<RootSignatures> Signatures =
        gatherSignatures(J, Module("", Context));
    // Running the pipeline reports a signature that cannot be read.
    if (!errorToBool(Signatures.takeError()))
      ApplyRootSignaturePass(std::move(*Signatures)).printParameters(OS);
  }

  const Job &J;
};

} // namespace

void shaderopt::addRootSignaturePass(Pipeline &Passes, const Job &J) {
  Passes.add(RootSignaturePass(J));
}

OptionGroup shaderopt::getD3D12Options() {
  return {"Direct3D 12 options", Rows};
}
