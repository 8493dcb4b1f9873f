//===- CheckKeptSPIRV.cpp - Drops stale SPIR-V ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides which declarations of a SPIR-V input the output can repeat
/// unchanged. It compares the interface with the fingerprints that the front
/// end took, and changes only the interface.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/CheckKeptSPIRV.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/SPIRV/Binary.h"
#include "shaderopt/SPIRV/Capabilities.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

/// The name of the last instruction of a snippet that \p M calls, if it calls
/// any.
static std::optional<StringRef> findSnippet(const Module &M,
                                            const Interface &IF) {
  for (const Function &F : M) {
    if (F.use_empty() || !SnippetOp::hasCode(getOpCode(F)))
      continue;
    StringRef Name = "an instruction";
    const std::optional<spirv::Binary> Kept =
        expectedToOptional(spirv::Binary::parse(IF.SPIRV.Words));
    const spirv::ParsedInstruction *I =
        Kept ? Kept->definition(cast<SnippetOp>(F.user_back())->getSnippet())
             : nullptr;
    for (; I && I != Kept->instructions().end() &&
           I->opcode() != spv::Op::OpReturnValue &&
           I->opcode() != spv::Op::OpFunctionEnd;
         ++I)
      if (!isAnnotation(*I))
        Name = I->Info->name();
    return Name;
  }
  return std::nullopt;
}

static Error forget(std::vector<Varying> &Varyings, uint64_t &Fingerprint) {
  Fingerprint = 0;
  for (Varying &V : Varyings) {
    if (V.InSnippets)
      return makeError(
          unsupported("a pass has changed the inputs or outputs, but '{0}' "
                      "must stay as the SPIR-V input declares it"),
          V.Name);
    V.Declaration = 0;
    V.Path.clear();
  }
  return Error::success();
}

static Error dropAll(const Module &M, Interface &IF, const Environment &Env) {
  if (const std::optional<StringRef> Name = findSnippet(M, IF))
    return makeError(unsupported("the IR keeps {0} as SPIR-V, which can only "
                                 "be written as SPIR-V {1}"),
                     *Name,
                     Env.Language == Language::SPIRV
                         ? "of the same or a later version, for a device with "
                           "all its capabilities"
                         : "for Vulkan");
  if (Error E = forget(IF.Inputs, IF.SPIRV.Inputs))
    return E;
  if (Error E = forget(IF.Outputs, IF.SPIRV.Outputs))
    return E;
  for (Resource &R : IF.Resources)
    R.Declaration = 0;
  for (SpecConstant &C : IF.SpecConstants)
    C.Declaration = 0;
  IF.SPIRV = {};
  return Error::success();
}

static Error dropResources(const Module &M, Interface &IF,
                           bool ReachesVersion16) {
  BitVector InSnippets(IF.Resources.size());
  forEachOp(M, OpCode::Handle, [&](const ShaderOp &Handle, OpCode) {
    if (any_of(Handle.users(), IsaPred<SnippetOp>))
      InSnippets.set(cast<HandleOp>(Handle).getResource());
  });
  for (const auto [Index, R] : enumerate(IF.Resources)) {
    // SPIR-V 1.6 no longer combines a texel buffer with a sampler.
    if (R.Fingerprint != getFingerprint(R) ||
        (ReachesVersion16 && !InSnippets[Index] &&
         R.Descriptor == Descriptor::UniformTexelBuffer))
      R.Declaration = 0;
    if (InSnippets[Index] && !R.Declaration)
      return makeError(unsupported("a pass has changed the resource {0}, which "
                                   "must stay as the SPIR-V input declares it"),
                       R.getSlot());
  }
  return Error::success();
}

static Error check(const Module &M, Interface &IF, const Environment &Env) {
  KeptSPIRV &Kept = IF.SPIRV;
  FeatureSet Declared;
  spirv::addDeclaredFeatures(Kept.Words, Declared);
  const uint32_t Version = spirv::getVersion(Kept.Words);
  if (Env.Language != Language::SPIRV || Env.Version < Version ||
      Declared.overlaps(Env.Missing))
    return dropAll(M, IF, Env);

  // From SPIR-V 1.6 on, HelperInvocation must be volatile.
  const bool ReachesVersion16 = Version < spirv::makeVersion(1, 6) &&
                                Env.Version >= spirv::makeVersion(1, 6);
  if (Kept.Inputs != getFingerprint(IF.Inputs) ||
      (ReachesVersion16 &&
       IF.findInput(Builtin::HelperInvocation) != Unassigned))
    if (Error E = forget(IF.Inputs, Kept.Inputs))
      return E;
  if (Kept.Outputs != getFingerprint(IF.Outputs))
    if (Error E = forget(IF.Outputs, Kept.Outputs))
      return E;
  // Some modes follow from the outputs.
  if (Kept.Modes != getFingerprint(IF.Modes) || !Kept.Outputs)
    Kept.Modes = 0;
  return dropResources(M, IF, ReachesVersion16);
}

PreservedAnalyses CheckKeptSPIRVPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  if (Interface *IF = getInterface(M, AM); IF && !IF->SPIRV.Words.empty())
    reportError(M.getContext(), check(M, *IF, Env));
  return PreservedAnalyses::all();
}
