//===- Lowering.cpp - Lowers DXIL to shader IR ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares a DXIL program's interface, and builds each entry point.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "shaderopt/Frontends/D3D/Promises.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;
using d3d::SignatureKind;

// Calls are inlined, so a small file could stand for a huge shader.
constexpr uint64_t MaxGrowth = 8;
constexpr uint64_t MinBudget = 1 << 18;

Lowering::Lowering(const bc::Module &Source, const Program &P, ShaderBuilder &B,
                   Interface &IF)
    : Source(Source), P(P), IF(IF), B(B), Varyings(B, IF, Start),
      Resources(B, IF, Start), Slots(Source.Values.size()),
      Budget(MinBudget + MaxGrowth * Source.Instructions.size()) {}

std::nullptr_t Lowering::fail(ErrorKind Kind, const Twine &Cause) {
  if (!failed())
    check(makeError(Kind, Cause));
  return nullptr;
}

bool Lowering::check(Error E) {
  if (const bc::Instruction *I = E ? Current.Instruction : nullptr) {
    StringRef Name = getOperationName(Source, *I);
    if (Name.empty())
      Name = Instruction::getOpcodeName(I->Opcode);
    E = atByte(Source.FileOffset + I->Offset, inContext(Name, std::move(E)));
  }
  return !Failure.keep(std::move(E));
}

void Lowering::spend(uint64_t Instructions) {
  if (Instructions > Budget)
    fail(ErrorKind::Limit,
         "with its calls and copies expanded, the shader grows past the limit "
         "of " +
             Twine(MinBudget) + " instructions and " + Twine(MaxGrowth) +
             " for each of its own");
  Budget -= std::min(Instructions, Budget);
}

void Lowering::endInvocation() {
  B.CreateUnreachable();
  B.SetInsertPoint(B.createBlock());
  HasDeadBlocks = true;
}

Error Lowering::declareResources() {
  IF.Resources.reserve(P.Resources.size());
  for (const ResourceRange &R : P.Resources) {
    if (R.Declaration.Register == UINT32_MAX)
      return makeError("the resource '{0}' has no register",
                       R.Declaration.Name);
    Expected<unsigned> Index = Resources.declare(R.Declaration);
    if (!Index)
      return Index.takeError();
    if (R.Symbol != bc::None &&
        Source.Values[R.Symbol].Kind == bc::ValueKind::Variable)
      Slots[R.Symbol] = {Slot::Symbol, false, *Index, B.getIndex(0)};
  }
  return Error::success();
}

Error Lowering::declareSignatures() {
  SmallVector<uint64_t, 4> ReadAtVertices;
  if (IF.Stage == Stage::Pixel && P.Minor >= 1)
    forEachCall(Operation::AttributeAtVertex, [&](const bc::Instruction &I) {
      ReadAtVertices.push_back(Source.getInteger(I.Operands[2]).value_or(0));
    });

  for (const SignatureKind Kind : {SignatureKind::Input, SignatureKind::Output,
                                   SignatureKind::PatchConstant}) {
    auto &List = Elements[static_cast<unsigned>(Kind)];
    if (Error E = readSignature(Source, *Shader, Kind, [&](auto &Element) {
          d3d::Element &Row = Element.First;
          Row.PerVertex = Kind == SignatureKind::Input &&
                          is_contained(ReadAtVertices, List.size());
          unsigned Last = 0;
          for (const unsigned Index : Element.SemanticIndices) {
            Row.SemanticIndex = Index;
            Row.Relaxed = Row.Type == ScalarType::F16 && !P.Has16BitTypes;
            Last = Varyings.add(Row);
            Row.Register = SaturatingAdd(Row.Register, 1U);
          }
          const unsigned Count = Element.SemanticIndices.size();
          List.emplace_back(Last + 1 - Count, Count);
        }))
      return E;
  }
  Varyings.setMaxTessFactor(Shader->MaxTessFactor);
  return Varyings.declare();
}

/// A ray tracing shader gets its payload and attributes as parameters.
void Lowering::bindRayParameters(SmallVectorImpl<Slot> &Arguments) {
  const auto Add = [&](AddressSpace Space, unsigned Size) {
    Arguments.push_back(Slot::plain(createPayload(Space, Size)));
  };
  switch (Shader->Stage) {
  case Stage::AnyHit:
  case Stage::ClosestHit:
    Add(IncomingRayPayloadSpace, Shader->PayloadSize);
    return Add(HitAttributeSpace, Shader->AttributeSize);
  case Stage::Miss:
    return Add(IncomingRayPayloadSpace, Shader->PayloadSize);
  case Stage::Callable:
    return Add(IncomingCallableDataSpace, Shader->PayloadSize);
  default:
    return;
  }
}

static Denormals getDenormals(const Entry &E) {
  const bc::Function &F = E.Body ? *E.Body : *E.PatchConstants;
  const StringRef Mode = F.getAttribute("fp32-denorm-mode").value_or("");
  return Mode == "preserve" ? Denormals::Preserve
         : Mode == "ftz"    ? Denormals::Flush
                            : Denormals::Any;
}

static bool takesPointers(const bc::Function &F, size_t Count) {
  return F.ParameterTys.size() == Count &&
         all_of(F.ParameterTys, [](Type *Ty) { return Ty->isPointerTy(); });
}

/// The two signatures have the same elements, in the same order.
void Lowering::passControlPointsThrough() {
  const auto &Inputs = Elements[to_underlying(SignatureKind::Input)];
  const auto &Outputs = Elements[to_underlying(SignatureKind::Output)];
  const auto Shape = [&](std::pair<unsigned, unsigned> Rows) {
    const d3d::Element &E = Varyings.get(Rows.first);
    return std::tuple(Rows.second, E.Register, E.Column, E.Width);
  };
  if (!equal(map_range(Inputs, Shape), map_range(Outputs, Shape)) ||
      IF.Modes.OutputVertices > std::max(IF.Modes.InputVertices, 1U)) {
    fail("a hull shader without a control-point function must have the same "
         "output signature as input signature, and no more control points");
    return;
  }
  Value *Point = Varyings.loadBuiltin(Builtin::InvocationId);
  for (const auto [From, To] : zip(Inputs, Outputs)) {
    for (const unsigned Row : seq(From.second)) {
      const d3d::Element &E = Varyings.get(From.first + Row);
      Type *Ty = isFloat(E.Type) ? B.getFloatTy() : B.getInt32Ty();
      SmallVector<Value *, 4> Values;
      for (const unsigned Column : seq(E.Width))
        Values.push_back(Varyings.load(From.first + Row, Column, Ty, Point));
      Varyings.store(To.first + Row, Values);
    }
  }
}

void Lowering::lowerEntry(const Entry &E, StringRef Name) {
  Shader = &E;
  Payloads.clear();
  Function *F = B.createEntryPoint(IF, Name, E.Stage,
                                   getDenormals(E) != Denormals::Preserve);
  SmallVector<Slot, 2> Arguments;
  bindRayParameters(Arguments);
  if ((E.Body && !takesPointers(*E.Body, Arguments.size())) ||
      (E.Stage == Stage::Hull &&
       (!E.PatchConstants || !takesPointers(*E.PatchConstants, 0)))) {
    fail("'" + E.Name + "' does not have the functions and parameters of a " +
         getEnumName(E.Stage) + " shader");
    return;
  }
  if (E.Stage == Stage::Amplification)
    forEachCall(Operation::DispatchMesh, [&](const bc::Instruction &I) {
      placeInTaskPayload(Source.stripPointerCasts(I.Operands.back()));
    });

  if (E.Body)
    lowerBody(*E.Body, Arguments);
  else
    passControlPointsThrough();
  if (E.Stage == Stage::Hull && !failed())
    d3d::createPatchConstantPhase(B, IF,
                                  [&] { lowerBody(*E.PatchConstants, {}); });
  if (!failed())
    finishEntry(*F);
}

void Lowering::finishEntry(Function &F) {
  B.CreateRetVoid();
  if (std::exchange(HasDeadBlocks, false))
    EliminateUnreachableBlocks(F);
  if (DeferredDispatch)
    finishDispatch(*this, F);
  Resources.finish(F);
  // In an irreducible graph, our own dominance check may have missed a use.
  if (std::exchange(IsIrreducible, false) && verifyFunction(F))
    fail("a value's definition does not dominate all its uses");
}

static bool isIdentifier(StringRef Name) {
  return !Name.empty() && !isDigit(Name[0]) &&
         all_of(Name, [](char C) { return isAlnum(C) || C == '_'; });
}

Error Lowering::run() {
  Shader = &P.Entries.front();
  IF.Promises = d3d::getPromises(P.LoadsAnyFormat);
  IF.Stage = isRayStage(Shader->Stage) ? Stage::Library : Shader->Stage;
  if (IF.Stage != Stage::Library)
    IF.Modes = Shader->Modes;
  // A module has one mode, so a library's shaders must agree to get it.
  IF.Modes.Denormals = getDenormals(*Shader);
  for (const Entry &E : P.Entries)
    if (getDenormals(E) != IF.Modes.Denormals)
      return makeError(
          wrongUsage("'{0}' and '{1}' treat denormals differently; choose "
                     "one with --entry"),
          Shader->Name, E.Name);
  IF.Modes.EarlyTests &= IF.Stage == Stage::Pixel;
  if (Error E = declareResources())
    return E;
  if (Error E = declareSignatures())
    return E;

  for (const Entry &E : P.Entries) {
    if (P.IsLibrary && !isIdentifier(E.Name))
      return makeError(
          "the name of a shader in the library is not a valid identifier");
    lowerEntry(E, P.IsLibrary ? E.Name : "main");
    if (failed())
      return Failure.get();
  }
  return Error::success();
}
