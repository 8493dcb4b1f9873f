//===- Writer.cpp - Writes a GLSL shader ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks that the IR is legal, prints the stage's modes, and puts the parts of
/// the text in order.
///
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"
#include "Limits.h"
#include "Text.h"
#include "shaderopt/Analysis/Requirements.h"
#include "shaderopt/IR/Inexact.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Targets/GLSL.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

static bool hasLegalType(const Instruction &I) {
  Type *T = I.getType();
  if (T->isVoidTy() || isValueType(T))
    return true;
  if (T->isPointerTy())
    return isa<AllocaInst, GetElementPtrInst>(I);
  if (T->isTargetExtTy())
    return isa<HandleOp, BufferAtOp, SceneAtOp, QueryOp, HitObjectOp>(I);
  return isMatrixType(T) || (isa<ShaderOp>(I) && !isa<BufferLoadOp>(I));
}

static Error checkTypes(const Function &F) {
  for (const Instruction &I : instructions(F))
    if (!hasLegalType(I))
      return atSourceOf(
          I, makeError("the type of this {0} is not legal", I.getOpcodeName()));
  return Error::success();
}

static StringRef getPrimitiveName(Primitive P) {
  return P == Primitive::None ? "triangles" : getEnumName(P);
}

static void printWorkgroup(raw_ostream &OS, Context &C) {
  const Modes &M = C.IF.Modes;
  ListSeparator Comma;
  OS << "layout(";
  for (auto [Axis, Size, Constant] :
       zip_equal(StringRef("xyz"), M.WorkgroupSize, M.WorkgroupSizeConstants)) {
    const bool IsSpecialized = Constant != Unassigned;
    const bool HasIDs = C.Env.has(Native::SpecializationConstants);
    if (IsSpecialized && !HasIDs)
      OS << Comma << "local_size_" << Axis << " = " << MacroPrefix
         << C.IF.SpecConstants[Constant].ID;
    else if (Axis == 'x' || Size != 1 || IsSpecialized)
      OS << Comma << "local_size_" << Axis << " = " << Size;
    if (IsSpecialized && HasIDs)
      OS << ", local_size_" << Axis
         << "_id = " << C.IF.SpecConstants[Constant].ID;
  }
  OS << ") in;\n";
  if (M.Derivatives != DerivativeGroup::None)
    OS << "layout(derivative_group_" << getEnumName(M.Derivatives)
       << "NV) in;\n";
}

static void printDomain(raw_ostream &OS, Context &C) {
  const Modes &M = C.IF.Modes;
  if (M.InputPrimitive == Primitive::None)
    C.refuse(ErrorKind::Usage,
             "GLSL needs the domain that is tessellated; give the hull shader "
             "with --prev");
  OS << "layout(" << getPrimitiveName(M.InputPrimitive);
  if (M.Spacing != Spacing::None)
    OS << ", " << getEnumName(M.Spacing) << "_spacing";
  if (M.Winding != Winding::None)
    OS << ", " << getEnumName(M.Winding);
  if (M.OutputPrimitive == Primitive::Points)
    OS << ", point_mode";
  OS << ") in;\n";
}

static void printGeometry(raw_ostream &OS, const Modes &M) {
  OS << "layout(" << getPrimitiveName(M.InputPrimitive);
  if (M.Invocations > 1)
    OS << ", invocations = " << M.Invocations;
  OS << ") in;\nlayout("
     << (M.OutputPrimitive == Primitive::Points  ? "points"
         : M.OutputPrimitive == Primitive::Lines ? "line_strip"
                                                 : "triangle_strip")
     << ", max_vertices = " << M.OutputVertices << ") out;\n";
}

static void printPixel(raw_ostream &OS, Context &C) {
  static constexpr const char *Interlocks[] = {
      "", "pixel_interlock_ordered", "pixel_interlock_unordered",
      "sample_interlock_ordered", "sample_interlock_unordered"};
  const Modes &M = C.IF.Modes;
  if (M.FlipsFragCoord && C.Env.has(Native::FragCoordOrigin))
    OS << "layout(origin_upper_left) in vec4 gl_FragCoord;\n";
  if (M.EarlyTests)
    OS << "layout(early_fragment_tests) in;\n";
  if (M.PostDepthCoverage)
    OS << "layout(post_depth_coverage) in;\n";
  if (M.Interlock != Interlock::None)
    OS << "layout(" << Interlocks[unsigned(M.Interlock)] << ") in;\n";
  if (M.Depth != DepthBound::Any)
    OS << "layout(depth_" << getEnumName(M.Depth)
       << ") out float gl_FragDepth;\n";
}

/// GLSL has no words for these, so they are given by SPIR-V's numbers.
static void printFloatControls(raw_ostream &OS, Context &C) {
  constexpr unsigned DenormPreserve = 4459, DenormFlushToZero = 4460,
                     SignedZeroInfNanPreserve = 4461, ToCapability = 5;
  const auto Print = [&](unsigned Mode, unsigned Width, StringRef Comment) {
    OS << "// " << Comment << "\nspirv_execution_mode(extensions = "
       << "[\"SPV_KHR_float_controls\"], capabilities = ["
       << Mode + ToCapability << "], " << Mode << ", " << Width << ");\n";
  };
  for (const unsigned Width : {16, 32, 64})
    if (C.IF.Modes.NaNWidths & Width)
      Print(SignedZeroInfNanPreserve, Width,
            "Keep signed zeros, infinities and NaNs.");
  for (const unsigned Width : {16, 64})
    if (C.IF.Modes.DenormalWidths & Width)
      Print(DenormPreserve, Width, "Keep denormals.");
  if (C.IF.Modes.Denormals == Denormals::Preserve)
    Print(DenormPreserve, 32, "Keep denormals.");
  else if (C.IF.Modes.Denormals == Denormals::Flush)
    Print(DenormFlushToZero, 32, "Flush denormals.");
}

static void printModes(raw_ostream &OS, Context &C) {
  const Modes &M = C.IF.Modes;
  printFloatControls(OS, C);
  if (hasWorkgroup(C.Stage))
    printWorkgroup(OS, C);
  switch (C.Stage) {
  case Stage::Hull:
    OS << "layout(vertices = " << std::max(M.OutputVertices, 1U) << ") out;\n";
    return;
  case Stage::Domain:
    return printDomain(OS, C);
  case Stage::Geometry:
    return printGeometry(OS, M);
  case Stage::Pixel:
    return printPixel(OS, C);
  case Stage::Mesh:
    OS << "layout(" << getPrimitiveName(M.OutputPrimitive)
       << ", max_vertices = " << std::max(M.OutputVertices, 1U)
       << ", max_primitives = " << std::max(M.OutputPrimitives, 1U)
       << ") out;\n";
    return;
  default:
    return;
  }
}

Error glsl::write(const Module &M, const Interface &IF, const Environment &Env,
                  const FeatureSet &Needs, raw_ostream &OS,
                  DeclaredNames *Names) {
  if (IF.EntryPoints.size() != 1)
    return makeError(
        wrongUsage("GLSL holds one shader, and this library has {0}; choose "
                   "one with --entry"),
        IF.EntryPoints.size());
  const Function &F = *M.getFunction(IF.EntryPoints.front().Name);
  if (Error E = checkLimits(IF, Env))
    return E;
  if (Error E = checkTypes(F))
    return E;
  const auto Check = [&](const FeatureSet &Set) {
    return getExtensions(Set, Env).takeError();
  };
  if (Error E = checkNeeds(M, IF, Env, Needs, Check))
    return E;
  Expected<StructuredCFG> CFG = StructuredCFG::compute(F);
  if (!CFG)
    return CFG.takeError();

  Context C(IF, Env, Needs);
  FunctionWriter Writer(C, F, *CFG);
  Writer.writeBody();

  // What the header says is known only after the declarations.
  TextStream Declarations;
  printModes(Declarations, C);
  const bool HasModes = Declarations.tell();
  Writer.declare(Declarations);
  if (Error E = C.takeError())
    return E;

  if (Error E = C.printHeader(OS, F.hasFnAttribute(InexactAttribute)))
    return E;
  if (Names)
    *Names = Writer.tellNames();
  Writer.defineMacros(OS);
  C.printHelpers(OS << (HasModes ? "\n" : "") << Declarations.str());
  C.printSources(OS);
  OS << "\nvoid main() ";
  if (IF.Modes.MaximalReconvergence)
    OS << "[[maximally_reconverges]] ";
  Block &Body = C.Body.finish();
  if (C.Stage == Stage::Hull)
    if (Error E = checkPatchBarriers(Body))
      return E;
  TextStream Statements;
  printBody(Statements, Body, C.Names);
  printWrapped(OS << "{\n", Statements.str());
  OS << "}\n";
  return Error::success();
}
