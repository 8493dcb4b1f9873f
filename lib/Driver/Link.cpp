//===- Link.cpp - Translates a pipeline -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates the stages of a pipeline together. All stages finish each step
/// before any starts the next. A stage's outputs are passed forwards, and the
/// inputs that it still reads after optimization are passed backwards.
///
//===----------------------------------------------------------------------===//

#include "Compilation.h"
#include "Input.h"
#include "Pipelines.h"
#include "shaderopt/Transforms/Link/Packing.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

namespace {

/// One input. Its members refer to each other, so it never moves.
struct Member {
  Member(unsigned Index, ArrayRef<uint8_t> Bytes, TranslateOptions Options)
      : Index(Index), Bytes(Bytes), Options(std::move(Options)) {
    std::vector<std::string> &Names = this->Options.InputNames;
    Names.erase(Names.begin(),
                Names.begin() + std::min<size_t>(Index, Names.size()));
  }

  unsigned Index;
  ArrayRef<uint8_t> Bytes;
  TranslateOptions Options;
  /// Its interface when it is read by itself.
  Interface Alone;
  std::optional<Input> In;
  LLVMContext Context;
  Translation Result;
  std::optional<Compilation> Steps;
};

class Linker {
public:
  Expected<std::vector<Translation>> run(ArrayRef<ArrayRef<uint8_t>> Inputs,
                                         const TranslateOptions &Options);

private:
  Error sortStages();
  Error read(size_t Position);
  Error optimize(size_t Position);
  Error pack(const TranslateOptions &Options);
  void introduceNeighbours(size_t Position);

  /// In the order of the pipeline, once they are sorted.
  std::vector<std::unique_ptr<Member>> Stages;
};

} // namespace

static Error blame(const Member &Culprit, Error E) {
  if (!E || E.isA<FatalError>())
    return E;
  Refusal Cause = Refusal::of(std::move(E));
  Cause.Place.Input = Culprit.Index;
  return Cause.toError();
}

static size_t getRank(Stage S) {
  static constexpr Stage Order[] = {
      Stage::Vertex,        Stage::Hull, Stage::Domain, Stage::Geometry,
      Stage::Amplification, Stage::Mesh, Stage::Pixel};
  return find(Order, S) - std::begin(Order);
}

/// Only a vertex program keeps the first half of a dual pair.
static Error readAlone(Member &S) {
  auto VertexA = std::exchange(S.Options.Maxwell.VertexA, std::nullopt);
  if (Error E = Compilation::readAlone(S.Bytes, S.Options).moveInto(S.Alone))
    return E;
  if (!VertexA || S.Alone.Stage != Stage::Vertex)
    return Error::success();
  S.Options.Maxwell.VertexA = std::move(VertexA);
  return Compilation::readAlone(S.Bytes, S.Options).moveInto(S.Alone);
}

Error Linker::sortStages() {
  for (const auto &S : Stages)
    if (Error E = readAlone(*S))
      return blame(*S, std::move(E));
  sort(Stages, [](const auto &A, const auto &B) {
    return std::pair(getRank(A->Alone.Stage), A->Index) <
           std::pair(getRank(B->Alone.Stage), B->Index);
  });
  for (const auto [Before, After] : zip(Stages, drop_begin(Stages)))
    if (!canFollow(Before->Alone.Stage, After->Alone.Stage))
      return blame(
          *After,
          makeError(
              wrongUsage("the inputs do not form a pipeline: a {0} shader "
                         "cannot come directly after a {1} shader"),
              getEnumName(After->Alone.Stage),
              getEnumName(Before->Alone.Stage)));
  return Error::success();
}

/// Gives a stage the current interfaces of its neighbours.
void Linker::introduceNeighbours(size_t Position) {
  const auto Get = [&](size_t At) -> const Interface * {
    if (At >= Stages.size())
      return nullptr;
    return Stages[At]->Steps ? &Stages[At]->Steps->getInterface()
                             : &Stages[At]->Alone;
  };
  Stages[Position]->Steps->link(Get(Position - 1), Get(Position + 1));
}

Error Linker::read(size_t Position) {
  Member &S = *Stages[Position];
  const bool IsLast = Position + 1 == Stages.size();
  // Only the last stage before the rasterizer has stream output.
  if (IsLast ? Position && S.Alone.Stage == Stage::Pixel
             : Stages[Position + 1]->Alone.Stage != Stage::Pixel)
    S.Options.StreamOutput = {};
  if (Error E = Input::open(S.Bytes, S.Options).moveInto(S.In))
    return E;
  append_range(S.Result.Warnings, S.In->getWarnings());
  S.Context.setDiscardValueNames(S.In->getFrontend() != nullptr);
  S.Steps.emplace(S.Context, S.Options, S.Result.Warnings);
  introduceNeighbours(Position);
  if (Error E = S.Steps->read(*S.In))
    return E;
  return S.Steps->runPasses(addOptionPasses);
}

Error Linker::optimize(size_t Position) {
  Compilation &Steps = *Stages[Position]->Steps;
  introduceNeighbours(Position);
  if (Error E = Steps.runPasses(addLevelPasses))
    return E;
  if (Position)
    eraseUnusedInputs({Steps.getModule(), Steps.getInterface()});
  return Error::success();
}

Error Linker::pack(const TranslateOptions &Options) {
  for (const auto [Before, After] : zip(Stages, drop_begin(Stages)))
    packLocations(Before->Steps->getInterface(), After->Steps->getInterface());
  if (isShaderIR(Options.Target))
    return Error::success();
  for (const size_t Position : seq(Stages.size()))
    introduceNeighbours(Position);
  SmallVector<LinkedStage> Linked;
  for (const auto &S : Stages) {
    if (Error E = S->Steps->startTarget())
      return blame(*S, std::move(E));
    Linked.push_back({S->Steps->getModule(), S->Steps->getInterface()});
  }
  packBindings(Linked, Options.Bindings.FirstAutomatic.value_or(BindingPoint()),
               /*SeparateNameSpaces=*/
               !Options.getEnvironment().has(Native::DescriptorSets));
  return Error::success();
}

Expected<std::vector<Translation>>
Linker::run(ArrayRef<ArrayRef<uint8_t>> Inputs,
            const TranslateOptions &Options) {
  for (const auto [Index, Bytes] : enumerate(Inputs))
    Stages.emplace_back(std::make_unique<Member>(Index, Bytes, Options))
        ->Options.MixedInputs = true;
  if (Error E = sortStages())
    return E;
  for (const size_t Position : seq(Stages.size()))
    if (Error E = read(Position))
      return blame(*Stages[Position], std::move(E));
  for (const size_t Position : reverse(seq(Stages.size())))
    if (Error E = optimize(Position))
      return blame(*Stages[Position], std::move(E));
  if (Error E = pack(Options))
    return E;
  std::vector<Translation> Results(Stages.size());
  for (const auto &S : Stages) {
    if (Error E = S->Steps->write(S->Result))
      return blame(*S, std::move(E));
    Results[S->Index] = std::move(S->Result);
  }
  return Results;
}

Expected<std::vector<Translation>>
shaderopt::translatePipeline(ArrayRef<ArrayRef<uint8_t>> Inputs,
                             const TranslateOptions &Options) {
  return guard([&]() -> Expected<std::vector<Translation>> {
    if (Error E = checkLinking(Options))
      return E;
    return Linker().run(Inputs, Options);
  });
}
