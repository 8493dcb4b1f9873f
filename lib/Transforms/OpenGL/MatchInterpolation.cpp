//===- MatchInterpolation.cpp - Interpolation -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives each output the interpolation of the input that reads it, and emulates
/// `noperspective`.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/MatchInterpolation.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned W = 3;

/// The names of \p V in InterpolationOptions::Modes. The semantic comes first,
/// since a stage that is read alone may not get its final locations.
static SmallVector<std::string, 2> getKeys(const Varying &V) {
  SmallVector<std::string, 2> Keys;
  if (!V.Semantic.empty() &&
      all_of(V.Semantic, [](char C) { return isAlnum(C) || C == '_'; }))
    Keys.push_back(StringRef(V.Semantic).upper() + utostr(V.SemanticIndex));
  for (unsigned Row = 0; V.Location != Unassigned && Row != V.getNumLocations();
       ++Row)
    Keys.push_back(utostr(V.Location + Row));
  return Keys;
}

InterpolationOptions shaderopt::getInterpolationOptions(const Interface *Next,
                                                        bool ScalesByW) {
  InterpolationOptions Options = {ScalesByW, std::nullopt, {}};
  if (!Next)
    return Options;
  Options.Next = Next->Stage;
  for (const Varying &V : Next->Inputs)
    if (!V.isBuiltin())
      for (const std::string &Key : getKeys(V))
        Options.Modes.try_emplace(Key, V.getInterpolation(), V.Sampling);
  return Options;
}

static void copyModes(Interface &IF, const InterpolationOptions &Options) {
  for (Varying &V : IF.Outputs) {
    if (V.isBuiltin())
      continue;
    std::tie(V.Interpolation, V.Sampling) =
        std::pair(Interpolation::Smooth, Sampling::Center);
    for (const std::string &Key : getKeys(V)) {
      if (const auto Read = Options.Modes.find(Key);
          Read != Options.Modes.end()) {
        std::tie(V.Interpolation, V.Sampling) = Read->second;
        break;
      }
    }
  }
}

/// Makes `no_perspective` varyings smooth where scaling by w can compensate.
/// Returns whether any is now scaled.
static bool dropNoPerspective(std::vector<Varying> &Varyings,
                              bool IsRasterized) {
  bool Scales = false;
  for (Varying &V : Varyings) {
    if (V.isBuiltin() || V.getInterpolation() != Interpolation::NoPerspective ||
        (IsRasterized &&
         (V.Sampling != Sampling::Center || V.Type != ScalarType::F32 ||
          V.XfbBuffer != Unassigned)))
      continue;
    V.Interpolation = Interpolation::Smooth;
    Scales = V.ScaledByW = IsRasterized;
  }
  return Scales;
}

static Value *scale(ShaderBuilder &B, Value *V, Value *Factor) {
  return B.CreateFMul(V, B.createVector(SmallVector<Value *, 4>(
                             getWidth(V->getType()), Factor)));
}

static void scaleInputs(Module &M, Interface &IF) {
  ShaderBuilder B(M);
  for (ShaderOp *Load : findOps(
           M, {OpCode::InputLoad, OpCode::Interpolate}, [&](CallInst &Call) {
             return IF.Inputs[cast<VaryingAccessOp>(Call).getVarying()]
                 .ScaledByW;
           })) {
    if (isa<InterpolateOp>(Load)) {
      // The device's own mode is needed after all.
      IF.Inputs[cast<InterpolateOp>(Load)->getVarying()].Interpolation =
          Interpolation::NoPerspective;
      continue;
    }
    B.SetInsertPoint(Load);
    Value *Scaled = B.Insert(Load->clone());
    Load->replaceAllUsesWith(
        scale(B, Scaled, B.createBuiltinLoad(IF, Builtin::FragCoord, W)));
    Load->eraseFromParent();
  }
}

/// Multiplies the scaled outputs by w before each vertex is emitted.
static void scaleOutputs(Module &M, Interface &IF) {
  const unsigned Position = IF.findOutput(Builtin::Position);
  if (Position == Unassigned)
    return;
  ShaderBuilder B(M);
  for (Instruction &I :
       instructions(*M.getFunction(IF.EntryPoints.front().Name))) {
    if (IF.Stage == Stage::Geometry ? !isa<EmitVertexOp>(I)
                                    : !isa<ReturnInst>(I))
      continue;
    B.SetInsertPoint(&I);
    Value *Factor =
        B.createOutputLoad(B.getFloatTy(), Position, B.getIndex(0), W);
    for (const auto [Index, V] : enumerate(IF.Outputs))
      for (unsigned Row = 0; V.ScaledByW && Row != std::max(V.Rows, 1U);
           ++Row) {
        Value *Plain = B.createOutputLoad(
            withWidth(B.getFloatTy(), V.Components), Index, B.getIndex(Row), 0);
        B.createOutputStore(Index, B.getIndex(Row), 0, scale(B, Plain, Factor));
      }
  }
}

PreservedAnalyses MatchInterpolationPass::run(Module &M,
                                              ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  const bool IsPixel = IF->Stage == Stage::Pixel;
  if (Options.Next)
    copyModes(*IF, Options);
  if (!Options.ScalesByW)
    return PreservedAnalyses::all();
  if (dropNoPerspective(IF->Inputs, IsPixel))
    scaleInputs(M, *IF);
  const bool FeedsRasterizer =
      !IsPixel && IF->Stage != Stage::Hull &&
      Options.Next.value_or(Stage::Pixel) == Stage::Pixel;
  if (dropNoPerspective(IF->Outputs, FeedsRasterizer))
    scaleOutputs(M, *IF);
  return PreservedAnalyses::none();
}

void MatchInterpolationPass::printParameters(raw_ostream &OS) const {
  ListSeparator Separator(";");
  if (Options.ScalesByW)
    OS << Separator << "scale-by-w";
  if (Options.Next)
    OS << Separator << "next=" << getEnumName(*Options.Next);
  for (const auto &[Key, Mode] : Options.Modes)
    OS << Separator << Key << '=' << getEnumName(Mode.first) << ':'
       << getEnumName(Mode.second);
}

Expected<InterpolationOptions>
shaderopt::parseInterpolationOptions(StringRef Parameters) {
  InterpolationOptions Options;
  for (const StringRef Item : split(Parameters, ';')) {
    const auto [Name, Text] = Item.split('=');
    const auto Mode = parseEnum<Interpolation>(Text.split(':').first);
    const auto Place = parseEnum<Sampling>(Text.split(':').second);
    if (Item == "scale-by-w")
      Options.ScalesByW = true;
    else if (Name == "next" && parseEnum<Stage>(Text))
      Options.Next = parseEnum<Stage>(Text);
    else if (Mode && Place)
      Options.Modes[Name.str()] = {*Mode, *Place};
    else if (!Item.empty())
      return makeError("unknown parameter '{0}'; expected scale-by-w, "
                       "next=<stage> or <varying>=<interpolation>:<sampling>",
                       Item);
  }
  return Options;
}
