//===- LinkToMesh.cpp - Fits a pixel shader to a mesh shader --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Moves each input to where the mesh shader writes it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/D3D12/LinkToMesh.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static Error link(Varying &In, ArrayRef<Varying> Outputs) {
  const auto *Out = find_if(Outputs, [&](const Varying &V) {
    return In.isBuiltin() ? V.Builtin == In.Builtin
                          : !V.isBuiltin() && V.Semantic == In.Semantic &&
                                V.SemanticIndex == In.SemanticIndex;
  });
  if (Out == Outputs.end() && In.isBuiltin())
    return Error::success();
  if (Out == Outputs.end() || Out->Components < In.Components ||
      getBitWidth(Out->Type) != getBitWidth(In.Type))
    return makeError("the mesh shader does not write all of {0}{1}",
                     In.Semantic, In.SemanticIndex);
  In.Rate = Out->Rate;
  if (In.isBuiltin())
    return Error::success();
  if (!isFloat(Out->Type) && In.Interpolation != Interpolation::Flat &&
      In.Interpolation != Interpolation::PerVertex)
    return makeError(
        unsupported("{0}{1} is interpolated, but the mesh shader packs it "
                    "with an integer"),
        In.Semantic, In.SemanticIndex);
  In.Location = Out->Location;
  In.Component = Out->Component;
  In.Type = Out->Type;
  return Error::success();
}

/// Reads one of the optional fields of an output in the pass's parameters.
static bool parseField(StringRef Field, Varying &V) {
  const auto [Key, Value] = Field.split('=');
  const auto ParseCase = [Value = Value](auto &Out) {
    const auto Case = parseEnum<std::decay_t<decltype(Out)>>(Value);
    Out = Case.value_or(Out);
    return Case.has_value();
  };
  if (Key == "builtin")
    return ParseCase(V.Builtin);
  if (Key == "type")
    return ParseCase(V.Type);
  if (Key == "component")
    return !Value.getAsInteger(10, V.Component);
  if (Key == "components")
    return !Value.getAsInteger(10, V.Components);
  V.Rate = Rate::Primitive;
  return Field == "primitive";
}

/// Reads inputs as the type that they have now.
static void retypeLoads(Module &M, const Interface &IF) {
  ShaderBuilder B(M);
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Load = dyn_cast<InputLoadOp>(&I);
      if (!Load)
        continue;
      Type *Ty = withWidth(B.getType(IF.Inputs[Load->getVarying()].Type),
                           getWidth(Load->getType()));
      if (Ty == Load->getType())
        continue;
      B.SetInsertPoint(Load);
      Value *New = B.createInputLoad(Ty, Load->getVarying(), Load->getRow(),
                                     Load->getComponent(), Load->getVertex());
      Load->replaceAllUsesWith(B.CreateBitCast(New, Load->getType()));
      Load->eraseFromParent();
    }
  }
}

PreservedAnalyses LinkToMeshPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  // Shaders that have no semantics match by location.
  const auto HasSemantic = [](const Varying &V) { return !V.Semantic.empty(); };
  if (!IF || IF->Stage != Stage::Pixel || none_of(MeshOutputs, HasSemantic))
    return PreservedAnalyses::all();
  for (Varying &In : make_filter_range(IF->Inputs, HasSemantic))
    if (reportError(M.getContext(), link(In, MeshOutputs)))
      break;
  retypeLoads(M, *IF);
  return PreservedAnalyses::none();
}

Expected<std::vector<Varying>>
shaderopt::parseMeshOutputs(StringRef Parameters) {
  std::vector<Varying> Outputs;
  for (StringRef Text : split(Parameters, ';')) {
    Varying &V = Outputs.emplace_back();
    SmallVector<StringRef, 8> Fields;
    Text.split(Fields, ':');
    V.Semantic = Fields[0];
    if (Fields.size() < 3 || Fields[1].getAsInteger(0, V.SemanticIndex) ||
        Fields[2].getAsInteger(0, V.Location) ||
        !all_of(drop_begin(Fields, 3),
                [&](StringRef Field) { return parseField(Field, V); }))
      return makeError("'{0}' is not SEMANTIC:index:location", Text);
  }
  return Outputs;
}

void LinkToMeshPass::printParameters(raw_ostream &OS) const {
  ListSeparator Separator(";");
  for (const Varying &V : MeshOutputs) {
    OS << Separator << V.Semantic << ':' << V.SemanticIndex << ':'
       << V.Location;
    if (V.isBuiltin())
      OS << ":builtin=" << getEnumName(V.Builtin);
    OS << ":type=" << getEnumName(V.Type) << ":component=" << V.Component
       << ":components=" << V.Components
       << (V.Rate == Rate::Primitive ? ":primitive" : "");
  }
}
