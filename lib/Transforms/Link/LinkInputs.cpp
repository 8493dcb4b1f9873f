//===- LinkInputs.cpp - Matches inputs to outputs -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Redeclares a stage's inputs to match the outputs of the previous stage. It
/// finds the output that each component comes from, and rewrites each load to
/// read that.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Link/LinkInputs.h"
#include "Varyings.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/EraseVaryings.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

namespace {

/// A component of an output of the stage before.
struct Source {
  unsigned Output, Row, Component;
};

class Linker {
public:
  Linker(Module &M, Interface &IF, ArrayRef<Varying> Outputs);
  Error run();

private:
  void place();
  std::optional<Source> findSource(unsigned Input, unsigned Row,
                                   unsigned Component) const;
  unsigned adopt(unsigned Output, unsigned Input);
  Value *read(const VaryingAccessOp &Old, Type *Scalar, unsigned Width,
              Source From, Value *Row);
  Value *readRow(const VaryingAccessOp &Old, unsigned Row);
  Value *rewrite(const VaryingAccessOp &Old);

  Interface &IF;
  ShaderBuilder B;
  ArrayRef<Varying> Outputs;
  /// The original inputs, with the locations that they read from.
  std::vector<Varying> Inputs;
  /// The source of each slot, keyed also by whether it is a patch constant.
  DenseMap<std::pair<uint64_t, unsigned>, Source> Sources;
  /// The new input for each output that has one.
  SmallVector<unsigned, 32> Adopted;
  FirstError Failure;
};

} // namespace

static std::string describe(const Varying &V) {
  return V.Semantic.empty() ? "at location " + utostr(V.Location)
                            : V.Semantic + utostr(V.SemanticIndex);
}

Linker::Linker(Module &M, Interface &IF, ArrayRef<Varying> Outputs)
    : IF(IF), B(M), Outputs(Outputs), Inputs(IF.Inputs),
      Adopted(Outputs.size(), Unassigned) {
  for (const auto [Index, V] : enumerate(Outputs)) {
    // Only the first stream is rasterized.
    if (V.isBuiltin() || V.Stream)
      continue;
    for (const unsigned Row : seq(std::max(V.Rows, 1U)))
      for (const unsigned Component : seq(V.Components))
        Sources.try_emplace(
            {link::getSlot(V, Row, Component), V.Rate == Rate::Patch},
            Source{unsigned(Index), Row, Component});
  }
}

/// Moves each input to the location of the output with its semantic. An input
/// without a match keeps its location, unless another input has claimed the
/// output there.
void Linker::place() {
  BitVector Claimed(Outputs.size());
  SmallVector<unsigned> Unmatched;
  for (auto [Index, In] : enumerate(Inputs)) {
    const auto IsNamesake = [&In = In](const Varying &V) {
      return !V.isBuiltin() && !V.Stream && link::hasSemanticOf(In, V);
    };
    const auto GetLocation = [&In = In](const Varying &V) {
      return V.Location + In.SemanticIndex - V.SemanticIndex;
    };
    for (const Varying &V : Outputs)
      if (In.isBuiltin() && V.Builtin == In.Builtin &&
          V.Rate == Rate::Primitive)
        IF.Inputs[Index].Rate = V.Rate;
    if (In.isBuiltin() || any_of(Outputs, [&, &In = In](const Varying &V) {
          return IsNamesake(V) && GetLocation(V) == In.Location;
        }))
      continue;
    const Varying *Out = find_if(Outputs, IsNamesake);
    if (Out == Outputs.end()) {
      Unmatched.push_back(Index);
      continue;
    }
    Claimed.set(Out - Outputs.begin());
    In.Location = GetLocation(*Out);
    In.Component = Out->Component;
  }
  for (const unsigned Index : Unmatched)
    if (const auto From = findSource(Index, 0, 0);
        From && Claimed[From->Output])
      Inputs[Index].Location = Unassigned;
}

std::optional<Source> Linker::findSource(unsigned Input, unsigned Row,
                                         unsigned Component) const {
  const Varying &In = Inputs[Input];
  const auto Found =
      Sources.find({link::getSlot(In, Row, Component), In.Rate == Rate::Patch});
  if (In.Location == Unassigned || Found == Sources.end())
    return std::nullopt;
  return Found->second;
}

unsigned Linker::adopt(unsigned Output, unsigned Input) {
  const Varying &In = Inputs[Input], &Out = Outputs[Output];
  if (getBitWidth(In.Type) != getBitWidth(Out.Type))
    Failure.keep(makeError("the input {0} has scalars of {1} bits, but the "
                           "stage before writes {2} bits there",
                           describe(In), getBitWidth(In.Type),
                           getBitWidth(Out.Type)));
  if (IF.Stage == Stage::Pixel && !isFloat(Out.Type) &&
      !is_contained({Interpolation::Flat, Interpolation::PerVertex},
                    In.getInterpolation()))
    Failure.keep(makeError("the input {0} is interpolated, but the stage "
                           "before writes integers there",
                           describe(In)));
  if (Adopted[Output] != Unassigned)
    return Adopted[Output];
  Varying &New = IF.Inputs.emplace_back(In);
  New.Interpolation =
      IF.Stage == Stage::Pixel ? In.getInterpolation() : In.Interpolation;
  std::tie(New.Semantic, New.SemanticIndex, New.Type, New.Components, New.Rows,
           New.Matrix, New.Location, New.Component, New.Rate) =
      std::tie(Out.Semantic, Out.SemanticIndex, Out.Type, Out.Components,
               Out.Rows, Out.Matrix, Out.Location, Out.Component, Out.Rate);
  return Adopted[Output] = IF.Inputs.size() - 1;
}

/// Reads \p Width components from \p From on, in the manner of \p Old.
Value *Linker::read(const VaryingAccessOp &Old, Type *Scalar, unsigned Width,
                    Source From, Value *Row) {
  const unsigned Input = adopt(From.Output, Old.getVarying());
  Type *Wanted = withWidth(Scalar, Width);
  if (Failure)
    return Constant::getNullValue(Wanted);
  SmallVector<Value *, 5> Operands(Old.args());
  Operands[VaryingAccessOp::VaryingArg] = B.getIndex(Input);
  Operands[VaryingAccessOp::RowArg] = Row;
  Operands[VaryingAccessOp::ComponentArg] = B.getIndex(From.Component);
  return B.CreateBitCast(
      B.createOp(Old.getCode(),
                 withWidth(B.getType(IF.Inputs[Input].Type), Width), Operands),
      Wanted);
}

Value *Linker::readRow(const VaryingAccessOp &Old, unsigned Row) {
  Type *Scalar = Old.getType()->getScalarType();
  SmallVector<std::optional<Source>, 4> From;
  for (const unsigned I : seq(getWidth(Old.getType())))
    From.push_back(findSource(Old.getVarying(), Row, Old.getComponent() + I));
  if (all_of(From, [&](const auto &S) {
        return S && S->Output == From[0]->Output && S->Row == From[0]->Row;
      }))
    return read(Old, Scalar, From.size(), *From[0], B.getIndex(From[0]->Row));
  SmallVector<Value *, 4> Components;
  for (const std::optional<Source> &S : From)
    Components.push_back(S ? read(Old, Scalar, 1, *S, B.getIndex(S->Row))
                           : Constant::getNullValue(Scalar));
  return B.createVector(Components);
}

Value *Linker::rewrite(const VaryingAccessOp &Old) {
  const unsigned Rows = std::max(Inputs[Old.getVarying()].Rows, 1U),
                 Width = getWidth(Old.getType());
  if (const auto *Row = dyn_cast<ConstantInt>(Old.getRow()))
    return !Row->uge(Rows) ? readRow(Old, Row->getZExtValue())
                           : Constant::getNullValue(Old.getType());
  const auto First = findSource(Old.getVarying(), 0, Old.getComponent());
  const auto Last =
      findSource(Old.getVarying(), Rows - 1, Old.getComponent() + Width - 1);
  if (First && Last && First->Output == Last->Output &&
      Outputs[First->Output].Rows && Last->Row == First->Row + Rows - 1)
    return read(Old, Old.getType()->getScalarType(), Width, *First,
                B.CreateAdd(Old.getRow(), B.getIndex(First->Row)));
  // The previous stage declares the rows as separate outputs.
  Value *Chosen = readRow(Old, 0);
  for (const unsigned Row : seq(1U, Rows))
    Chosen = B.CreateSelect(B.CreateICmpEQ(Old.getRow(), B.getIndex(Row)),
                            readRow(Old, Row), Chosen);
  return Chosen;
}

Error Linker::run() {
  place();
  Module &M = B.getModule();
  for (ShaderOp *Call : findOps(M, {OpCode::InputLoad, OpCode::Interpolate})) {
    const auto &Old = cast<VaryingAccessOp>(*Call);
    if (Inputs[Old.getVarying()].isBuiltin())
      continue;
    B.SetInsertPoint(Call);
    if (!Call->use_empty())
      Call->replaceAllUsesWith(rewrite(Old));
    Call->eraseFromParent();
  }
  const auto ForcesSampleRate = std::mem_fn(&Varying::forcesSampleRate);
  BitVector Replaced(IF.Inputs.size());
  for (const auto [Index, V] : enumerate(Inputs))
    Replaced[Index] = !V.isBuiltin();
  eraseVaryings(M, IF, /*AreOutputs=*/false, Replaced);
  if (IF.Stage == Stage::Pixel && any_of(Inputs, ForcesSampleRate) &&
      none_of(IF.Inputs, ForcesSampleRate))
    IF.getOrAddInput(Builtin::SampleId);
  return Failure.get();
}

PreservedAnalyses LinkInputsPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage == Stage::Vertex)
    return PreservedAnalyses::all();
  reportError(M.getContext(), Linker(M, *IF, PrevOutputs).run());
  return PreservedAnalyses::none();
}

void LinkInputsPass::printParameters(raw_ostream &OS) const {
  printVaryingList(OS, PrevOutputs);
}
