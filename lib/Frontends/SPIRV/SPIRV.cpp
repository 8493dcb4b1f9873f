//===- SPIRV.cpp - The SPIR-V front end -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses the entry points of a module, and takes each through the steps of
/// Lowering.h.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/SPIRV.h"
#include "Lowering.h"
#include "Validation.h"
#include "Variable.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/Verifier.h"
#include "shaderopt/SPIRV/Capabilities.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;

using EntryList = SmallVector<const ParsedInstruction *, 1>;

/// The operands of an OpEntryPoint. The interface's ids follow the name.
enum { ModelOperand, FunctionOperand, NameOperand };

static std::string getEntryName(const ParsedInstruction &Entry) {
  return decodeString(Entry.operands().drop_front(NameOperand));
}

static std::string getFullName(const ParsedInstruction &Entry) {
  const std::optional<Stage> S = findStage(Entry);
  return getEntryName(Entry) + (S ? ':' + getEnumName(*S).str() : "");
}

static bool isRayEntry(const ParsedInstruction *Entry) {
  const std::optional<Stage> S = findStage(*Entry);
  return S && isRayStage(*S);
}

static std::string listEntries(ArrayRef<const ParsedInstruction *> Entries) {
  return join(
      map_range(Entries,
                [&](const ParsedInstruction *Entry) {
                  const bool IsShared =
                      count_if(Entries, [&](const ParsedInstruction *Other) {
                        return getEntryName(*Other) == getEntryName(*Entry);
                      }) > 1;
                  return '\'' +
                         (IsShared ? getFullName(*Entry)
                                   : getEntryName(*Entry)) +
                         '\'';
                }),
      ", ");
}

static Expected<EntryList> chooseEntries(const EntryList &All, StringRef Name) {
  if (All.empty())
    return makeError("the module has no entry point");
  if (Name.empty()) {
    StringSet<> Names;
    if (All.size() == 1 || all_of(All, [&](const ParsedInstruction *Entry) {
          return isRayEntry(Entry) && Names.insert(getEntryName(*Entry)).second;
        }))
      return All;
    return makeError(wrongUsage("the module has several entry points; choose "
                                "one with --entry: {0}"),
                     listEntries(All));
  }
  // Entry points of different stages may share a name.
  EntryList Chosen;
  for (const ParsedInstruction *Entry : All) {
    if (Name == getEntryName(*Entry) || Name == getFullName(*Entry))
      Chosen.push_back(Entry);
  }
  if (Chosen.empty())
    return makeError(
        wrongUsage("the module has no entry point '{0}', only {1}"), Name,
        listEntries(All));
  if (Chosen.size() > 1)
    return makeError(
        wrongUsage("several entry points are named '{0}': add the stage, as "
                   "in --entry={0}:vertex"),
        Name);
  return Chosen;
}

/// Starts the entry point's function, under its own name.
static Function *createEntry(Context &C, const ParsedInstruction &Entry) {
  const std::string Name = getEntryName(Entry);
  const std::optional<Stage> S = findStage(Entry);
  Module &M = C.B.getModule();
  C.IsVendorStage =
      is_contained({spv::ExecutionModel::TaskNV, spv::ExecutionModel::MeshNV},
                   spv::ExecutionModel(C.word(ModelOperand)));
  if (!S || (C.IsVendorStage && !C.mayRide()))
    C.refuse(OperandKind::ExecutionModel, C.word(ModelOperand));
  else if (Name.empty() || StringRef(Name).starts_with("llvm.") ||
           M.getFunction(Name))
    C.fail("the entry point's name '{0}' is empty, starts with 'llvm.', or is "
           "already in use",
           Name);
  if (C.failed())
    return nullptr;
  if (GlobalVariable *Namesake = M.getNamedGlobal(Name))
    Namesake->setName(Name + "_");
  C.EntryStage = *S;
  C.IF.Stage = isRayStage(*S) ? Stage::Library : *S;
  return C.B.createEntryPoint(C.IF, Name, *S, /*FlushDenormals=*/false);
}

/// For each entry point, the variables that it lists even if nothing uses them.
using VariableLists = SmallVector<SmallVector<uint32_t, 16>, 1>;

/// Declares the variables that matter even if no instruction uses them.
static void declareEagerly(Context &C, const ParsedInstruction &Entry,
                           const ModuleParts &Parts, VariableLists &Lists) {
  using spv::StorageClass;
  SmallVector<uint32_t, 16> Listed;
  C.enter(Entry);
  const ArrayRef<uint32_t> Rest = C.words().drop_front(NameOperand);
  for (const uint32_t Id : Rest.drop_front(stringWords(Rest))) {
    const ParsedInstruction &Var = C.instruction(Id);
    if (!isGlobalVariable(Var))
      return C.fail("%{0} is not a global variable", Id);
    const StorageClass Class = getStorageClass(Var);
    // Other stages see a payload, and vendors' instructions find it by its
    // location.
    const bool IsPayload =
        C.mayRide() &&
        is_contained(
            {StorageClass::RayPayloadKHR, StorageClass::IncomingRayPayloadKHR,
             StorageClass::HitAttributeKHR, StorageClass::CallableDataKHR,
             StorageClass::IncomingCallableDataKHR,
             StorageClass::TaskPayloadWorkgroupEXT},
            Class);
    if ((Class == StorageClass::Input || Class == StorageClass::Output ||
         IsPayload) &&
        (C.object(Id).Where == C.KeptPath || Class == StorageClass::Output))
      Listed.push_back(Id);
  }
  Lists.push_back(std::move(Listed));
  for (const ParsedInstruction *Var : Parts.Initialized)
    if (isPerInvocation(*Var) || hasWorkgroup(C.EntryStage))
      C.object(Var->Result);
}

static void declareUnusedResources(Context &C) {
  using spv::StorageClass;
  for (const ParsedInstruction &I :
       make_range(C.Input.instructions().begin(), C.FirstFunction))
    if (I.opcode() == spv::Op::OpVariable &&
        is_contained({StorageClass::UniformConstant, StorageClass::Uniform,
                      StorageClass::StorageBuffer},
                     getStorageClass(I)))
      C.peek(I.Result);
}

static void lowerEntry(Context &C, const ParsedInstruction &Entry,
                       ModuleParts &Parts, VariableLists &Lists,
                       const Options &Opts) {
  C.enter(Entry);
  const uint32_t Body = C.word(FunctionOperand);
  if (!C.IF.EntryPoints.empty())
    C.forgetInstructions();
  Function *F = createEntry(C, Entry);
  if (!F)
    return;
  lowerSpecConstants(C, Parts);
  readModes(C, Parts, Body);
  if (C.mayRide())
    keepDerivedConstants(C, Parts);
  declareEagerly(C, Entry, Parts, Lists);
  if (Opts.KeepsUnused)
    declareUnusedResources(C);
  if (!C.failed())
    lowerFunction(C, Body);
  if (!C.failed())
    C.checkDominance(*F);
  if (C.keeps() && !C.failed()) {
    C.enter(Entry);
    validateModes(C, Parts);
  }
  if (!C.failed())
    C.Regs.finish();
  C.B.SetCurrentDebugLocation({});
}

bool spirv::recognize(ArrayRef<uint8_t> Bytes) {
  return Binary::hasMagicNumber(Bytes);
}

Expected<std::vector<std::string>>
spirv::listEntryPoints(ArrayRef<uint8_t> Bytes) {
  Expected<Binary> Input = Binary::parse(Bytes);
  if (!Input)
    return Input.takeError();
  std::vector<std::string> Names;
  for (const ParsedInstruction &I : Input->instructions())
    if (I.opcode() == spv::Op::OpEntryPoint)
      Names.push_back(getFullName(I));
  return Names;
}

/// Gives the interface the SPIR-V that the output repeats.
static Error keepModule(Context &C, const ModuleParts &Parts,
                        const EntryList &Entries, const VariableLists &Lists) {
  for (const spv::Op Opcode :
       {spv::Op::OpCapability, spv::Op::OpExtension, spv::Op::OpMemoryModel})
    for (const ParsedInstruction &I :
         make_range(C.Input.instructions().begin(), C.FirstFunction))
      if (I.opcode() == Opcode)
        C.Kept.keep(I);
  for (const auto [Entry, Listed] : zip_equal(Entries, Lists))
    C.Kept.keepEntryPoint(*Entry, Listed);
  for (const ArrayRef<const ParsedInstruction *> List :
       {Parts.KnownModes.getArrayRef(), Parts.OtherModes.getArrayRef(),
        ArrayRef(Parts.Sources)})
    for (const ParsedInstruction *I : List)
      C.Kept.keep(*I);

  Interface &IF = C.IF;
  for (Resource &R : IF.Resources)
    R.Fingerprint = getFingerprint(R);
  IF.SPIRV = {{},
              unsigned(Parts.KnownModes.size()),
              getFingerprint(IF.Modes),
              getFingerprint(IF.Inputs),
              getFingerprint(IF.Outputs)};
  return C.Kept.finish().moveInto(IF.SPIRV.Words);
}

static Error lowerModule(const Binary &Input, const Options &Opts,
                         Keeping Level, ShaderBuilder &B, Interface &IF) {
  Context C(Input, Level, B, IF);
  C.ForbidsLocalLayouts = Opts.RaisesVersion &&
                          Input.version() <= makeVersion(1, 4) &&
                          Opts.MaxVersion > makeVersion(1, 4);
  ModuleParts Parts = readDeclarations(C);
  if (C.keeps() && !C.failed())
    validateDeclarations(C);
  if (C.failed())
    return C.takeError();
  Expected<EntryList> Entries = chooseEntries(Parts.EntryPoints, Opts.Entry);
  if (!Entries)
    return Entries.takeError();
  if (C.FirstFunction == Input.instructions().end())
    return makeError("the module has no function");

  C.UsesListing = Opts.WantsLines && !hasSourceLines(C);
  surveyVariables(C);
  VariableLists Lists;
  for (const ParsedInstruction *Entry : *Entries)
    if (!C.failed())
      lowerEntry(C, *Entry, Parts, Lists, Opts);
  if (!C.failed()) {
    C.enter(*Entries->front());
    if (C.keeps())
      C.fail(keepModule(C, Parts, *Entries, Lists));
    C.fail(verifyInterface(IF));
  }
  return C.takeError();
}

/// Whether an attempt would keep anything, and the target has the version and
/// the features that \p Input declares.
static bool mayKeep(const Binary &Input, const Options &Opts) {
  if (Input.version() > Opts.MaxVersion ||
      all_of(Opts.Attempts,
             [](Keeping Level) { return Level == Keeping::Nothing; }))
    return false;
  FeatureSet Declared;
  addDeclaredFeatures(Input.words(), Declared);
  return !Declared.overlaps(Opts.Missing);
}

Error spirv::lower(ArrayRef<uint8_t> Bytes, const Options &Opts,
                   ShaderBuilder &B, Interface &IF) {
  Expected<Binary> Input = Binary::parse(Bytes);
  if (!Input)
    return Input.takeError();
  if (Error E = specialize(*Input, Opts))
    return E;
  if (!mayKeep(*Input, Opts))
    return lowerModule(*Input, Opts, Keeping::Nothing, B, IF);

  // An attempt with snippets refuses the least, so its error counts. One that
  // keeps only declarations could say no more than that it needs a snippet.
  Error Failure = Error::success();
  Keeping Blamed = Keeping::Declarations;
  for (const Keeping Level : Opts.Attempts) {
    Error E = lowerModule(*Input, Opts, Level, B, IF);
    if (!E) {
      // The attempts for shader IR start with less, and expect to fail.
      if (Failure && Opts.Attempts.front() > Keeping::Declarations)
        reportWarning(B.getContext(),
                      Twine("the shader is rebuilt, so its version and its "
                            "declarations may change: ") +
                          toString(std::move(Failure)));
      else
        consumeError(std::move(Failure));
      return Error::success();
    }
    if (Blamed == Keeping::Declarations || Level > Keeping::Declarations) {
      Blamed = Level;
      consumeError(std::exchange(Failure, std::move(E)));
    } else {
      consumeError(std::move(E));
    }
    B.clearModule();
    IF = Interface();
  }
  return Failure;
}
