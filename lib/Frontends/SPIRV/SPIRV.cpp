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
#include "Variable.h"
#include "shaderopt/IR/Verifier.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;

using EntryList = SmallVector<const ParsedInstruction *, 1>;

/// The operands of an OpEntryPoint. The interface's ids follow the name.
enum { ModelOperand, FunctionOperand, NameOperand };

static std::string getEntryName(const ParsedInstruction &Entry) {
  return decodeString(Entry.operands().drop_front(NameOperand));
}

static bool isRayEntry(const ParsedInstruction *Entry) {
  const std::optional<Stage> S = findStage(*Entry);
  return S && isRayStage(*S);
}

static std::string listEntries(ArrayRef<const ParsedInstruction *> Entries) {
  return join(map_range(Entries,
                        [](const ParsedInstruction *Entry) {
                          return '\'' + getEntryName(*Entry) + '\'';
                        }),
              ", ");
}

static Expected<EntryList> chooseEntries(const EntryList &All, StringRef Name) {
  if (All.empty())
    return makeError("the module has no entry point");
  if (Name.empty()) {
    if (All.size() == 1 || all_of(All, isRayEntry))
      return All;
    return makeError(
        wrongUsage("choose one of the entry points with --entry: {0}"),
        listEntries(All));
  }
  // Entry points of different stages may share a name.
  EntryList Chosen;
  for (const ParsedInstruction *Entry : All) {
    const std::string Own = getEntryName(*Entry);
    const std::optional<Stage> S = findStage(*Entry);
    if (Name == Own || (S && Name == Own + ':' + getEnumName(*S).str()))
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
  if (!S)
    C.refuse(OperandKind::ExecutionModel, C.word(ModelOperand));
  else if (Name.empty() || StringRef(Name).starts_with("llvm.") ||
           M.getFunction(Name))
    C.fail("an entry point cannot be named '{0}' here", Name);
  if (C.failed())
    return nullptr;
  if (GlobalVariable *Namesake = M.getNamedGlobal(Name))
    Namesake->setName(Name + "_");
  C.EntryStage = *S;
  C.IF.Stage = isRayStage(*S) ? Stage::Library : *S;
  return C.B.createEntryPoint(C.IF, Name, *S, /*FlushDenormals=*/false);
}

/// Declares the variables that matter even if no instruction uses them.
static void declareEagerly(Context &C, const ParsedInstruction &Entry,
                           const ModuleParts &Parts) {
  C.enter(Entry);
  const ArrayRef<uint32_t> Rest = C.words().drop_front(NameOperand);
  for (const uint32_t Id : Rest.drop_front(stringWords(Rest))) {
    const ParsedInstruction &Var = C.instruction(Id);
    if (!isGlobalVariable(Var))
      return C.fail("%{0} is not a global variable", Id);
    if (getStorageClass(Var) == spv::StorageClass::Input ||
        getStorageClass(Var) == spv::StorageClass::Output)
      C.object(Id);
  }
  for (const ParsedInstruction *Var : Parts.Initialized)
    if (isPerInvocation(*Var) || hasWorkgroup(C.EntryStage))
      C.object(Var->Result);
}

static void lowerEntry(Context &C, const ParsedInstruction &Entry,
                       const ModuleParts &Parts) {
  C.enter(Entry);
  const uint32_t Body = C.word(FunctionOperand);
  if (!C.IF.EntryPoints.empty())
    C.forgetInstructions();
  Function *F = createEntry(C, Entry);
  if (!F)
    return;
  lowerSpecConstants(C, Parts);
  readModes(C, Parts, Body);
  declareEagerly(C, Entry, Parts);
  if (!C.failed())
    lowerFunction(C, Body);
  if (!C.failed())
    C.checkDominance(*F);
  if (!C.failed())
    C.Regs.finish();
}

bool spirv::recognize(ArrayRef<uint8_t> Bytes) {
  return Binary::hasMagicNumber(Bytes);
}

Error spirv::lower(ArrayRef<uint8_t> Bytes, const Options &Opts,
                   ShaderBuilder &B, Interface &IF) {
  Expected<Binary> Input = Binary::parse(Bytes);
  if (!Input)
    return Input.takeError();
  Context C(*Input, B, IF);
  const ModuleParts Parts = readDeclarations(C);
  if (C.failed())
    return C.takeError();
  Expected<EntryList> Entries = chooseEntries(Parts.EntryPoints, Opts.Entry);
  if (!Entries)
    return Entries.takeError();

  surveyVariables(C);
  for (const ParsedInstruction *Entry : *Entries)
    if (!C.failed())
      lowerEntry(C, *Entry, Parts);
  if (!C.failed()) {
    C.enter(*Entries->front());
    C.fail(verifyInterface(IF));
  }
  return C.takeError();
}
