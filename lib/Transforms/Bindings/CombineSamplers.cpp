//===- CombineSamplers.cpp - Joins textures with samplers -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces each pair of a texture and a sampler with a combined image sampler.
/// Each access gets a handle of the pair that it needs.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Bindings/CombineSamplers.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

/// Every operation that takes a sampler has the texture and the sampler as its
/// first two operands.
static constexpr unsigned TextureArg = SampleOp::TextureArg,
                          SamplerArg = SampleOp::SamplerArg;

namespace {

class Combiner {
public:
  Combiner(Module &M, Interface &IF) : B(M), IF(IF) {}

  /// Call this first for the accesses that take a sampler, so that the others
  /// can reuse their pairs.
  void rewrite(CallInst &Access);

private:
  unsigned getSampler(const HandleOp &Handle);
  unsigned getPair(unsigned Texture, unsigned Sampler, bool Shadow);

  ShaderBuilder B;
  Interface &IF;
  SmallDenseMap<std::tuple<unsigned, unsigned, unsigned>, unsigned, 8> Pairs;
  /// For each texture, its first pair that does not compare.
  SmallDenseMap<unsigned, unsigned, 8> PlainPairs;
  /// The resources that stand for single elements of arrays of samplers.
  SmallDenseMap<std::pair<unsigned, uint64_t>, unsigned> Elements;
};

} // namespace

static bool takesSampler(const CallInst &Call) {
  return Call.arg_size() > SamplerArg &&
         isHandle(Call.getArgOperand(SamplerArg)->getType(),
                  HandleKind::Sampler);
}

static bool compares(const CallInst &Call) {
  if (const auto *Gather = dyn_cast<GatherOp>(&Call))
    return Gather->getCompare();
  if (const auto *Sample = dyn_cast<SampleOp>(&Call))
    return Sample->getCompare();
  const auto *Sample = dyn_cast<SampleLodOp>(&Call);
  return Sample && Sample->getCompare();
}

unsigned Combiner::getSampler(const HandleOp &Handle) {
  const unsigned Array = Handle.getResource();
  if (!IF.Resources[Array].IsArray)
    return Array;
  const auto *Index = dyn_cast<ConstantInt>(Handle.getIndex());
  if (!Index) {
    reportError(
        B.getContext(),
        atSourceOf(
            Handle,
            makeError(
                unsupported("a combined image sampler cannot choose among the "
                            "samplers {0} at run time; index them with a "
                            "constant, or use a target with separate samplers"),
                IF.Resources[Array].getSlot())));
    return Array;
  }
  const auto [Entry, IsNew] =
      Elements.try_emplace({Array, Index->getZExtValue()}, IF.Resources.size());
  if (IsNew) {
    Resource Element = IF.Resources[Array];
    const std::string Suffix =
        "[" + std::to_string(Index->getZExtValue()) + "]";
    Element.IsArray = false;
    Element.Count = 1;
    if (Element.Class == RegisterClass::None)
      Element.Slot += Suffix;
    else
      Element.Register += Index->getZExtValue();
    if (!Element.Name.empty())
      Element.Name += Suffix;
    IF.Resources.push_back(std::move(Element));
  }
  return Entry->second;
}

unsigned Combiner::getPair(unsigned Texture, unsigned Sampler, bool Shadow) {
  const auto [Entry, IsNew] =
      Pairs.try_emplace({Texture, Sampler, Shadow}, IF.Resources.size());
  if (IsNew) {
    Resource Pair = IF.Resources[Texture];
    Pair.Descriptor = Descriptor::CombinedImageSampler;
    Pair.Sampler = Sampler;
    Pair.Shadow = Shadow;
    Pair.AliasOf = Unassigned;
    IF.Resources.push_back(std::move(Pair));
    if (!Shadow)
      PlainPairs.try_emplace(Texture, Entry->second);
  }
  return Entry->second;
}

static void eraseIfUnused(Value *Handle) {
  if (Handle->use_empty())
    cast<Instruction>(Handle)->eraseFromParent();
}

void Combiner::rewrite(CallInst &Access) {
  auto *Texture = cast<HandleOp>(Access.getArgOperand(TextureArg));
  auto *Sampler = takesSampler(Access)
                      ? cast<HandleOp>(Access.getArgOperand(SamplerArg))
                      : nullptr;
  const auto Plain = PlainPairs.find(Texture->getResource());
  const unsigned Pair =
      !Sampler && Plain != PlainPairs.end()
          ? Plain->second
          : getPair(Texture->getResource(),
                    Sampler ? getSampler(*Sampler) : Unassigned,
                    compares(Access));

  B.SetInsertPoint(&Access);
  SmallVector<Value *, 10> Operands(Access.args());
  Operands[TextureArg] = B.createHandle(
      Texture->getType(), Pair, Texture->getIndex(), Texture->getNonUniform());
  if (Sampler)
    Operands[SamplerArg] = nullptr;
  Access.replaceAllUsesWith(
      B.createOp(getOpCode(&Access), Access.getType(), Operands));
  Access.eraseFromParent();
  eraseIfUnused(Texture);
  if (Sampler)
    eraseIfUnused(Sampler);
}

void shaderopt::combineSamplers(Module &M, Interface &IF,
                                function_ref<bool(const Resource &)> Wanted) {
  SmallVector<ShaderOp *, 16> Accesses =
      findOps(M,
              {OpCode::Sample, OpCode::SampleLod, OpCode::Gather,
               OpCode::TextureLod, OpCode::TexelLoad, OpCode::TextureSize,
               OpCode::TextureLevels, OpCode::TextureSamples, OpCode::Handle},
              [&](const CallInst &Call) {
                if (isa<HandleOp>(Call))
                  return Call.use_empty();
                const auto *Texture =
                    dyn_cast<HandleOp>(Call.getArgOperand(TextureArg));
                return Texture &&
                       IF.Resources[Texture->getResource()].Descriptor ==
                           Descriptor::SampledImage &&
                       Wanted(IF.Resources[Texture->getResource()]) &&
                       (!takesSampler(Call) ||
                        isa<HandleOp>(Call.getArgOperand(SamplerArg)));
              });
  Combiner C(M, IF);
  SmallVector<CallInst *> WithoutSampler;
  for (CallInst *Call : Accesses) {
    if (isa<HandleOp>(Call))
      Call->eraseFromParent();
    else if (takesSampler(*Call))
      C.rewrite(*Call);
    else
      WithoutSampler.push_back(Call);
  }
  for (CallInst *Call : WithoutSampler)
    C.rewrite(*Call);
}

PreservedAnalyses CombineSamplersPass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  for (Resource &R : IF->Resources)
    R.Keep = false;
  combineSamplers(M, *IF, [](const Resource &) { return true; });
  return PreservedAnalyses::none();
}
