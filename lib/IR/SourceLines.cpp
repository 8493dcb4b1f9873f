//===- SourceLines.cpp - Source locations ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives a module one compile unit and each function a subprogram, which is the
/// least that LLVM needs for line tables.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Guard.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

DIFile *shaderopt::getSourceFile(LLVMContext &C, StringRef Name,
                                 std::optional<StringRef> Text) {
  // LLVM's verifier wants a name.
  return DIFile::get(C, Name.empty() ? "<unnamed>" : Name, "", std::nullopt,
                     Text);
}

static DICompileUnit *getUnit(Module &M, DIFile *File) {
  NamedMDNode *Units = M.getOrInsertNamedMetadata("llvm.dbg.cu");
  if (Units->getNumOperands())
    return cast<DICompileUnit>(Units->getOperand(0));
  auto *Unit = DICompileUnit::getDistinct(
      M.getContext(), DISourceLanguageName(dwarf::DW_LANG_C), File,
      "shader-opt", /*IsOptimized=*/false, /*Flags=*/"",
      /*RuntimeVersion=*/0, /*SplitDebugFilename=*/"",
      DICompileUnit::LineTablesOnly, /*EnumTypes=*/nullptr,
      /*RetainedTypes=*/nullptr, /*GlobalVariables=*/nullptr,
      /*ImportedEntities=*/nullptr, /*Macros=*/nullptr,
      /*DWOId=*/0, /*SplitDebugInlining=*/false,
      /*DebugInfoForProfiling=*/false, DICompileUnit::DebugNameTableKind::None,
      /*RangesBaseAddress=*/false, /*SysRoot=*/"", /*SDK=*/"");
  Units->addOperand(Unit);
  M.addModuleFlag(Module::Warning, "Debug Info Version",
                  DEBUG_METADATA_VERSION);
  return Unit;
}

DebugLoc shaderopt::getSourceLocation(Function &F, DIFile *File, unsigned Line,
                                      unsigned Column) {
  LLVMContext &C = F.getContext();
  if (!F.getSubprogram())
    F.setSubprogram(DISubprogram::getDistinct(
        C, File, F.getName(), /*LinkageName=*/"", File, Line,
        DISubroutineType::get(C, DINode::FlagZero, /*CC=*/0,
                              MDTuple::get(C, {})),
        Line, /*ContainingType=*/nullptr,
        /*VirtualIndex=*/0, /*ThisAdjustment=*/0, DINode::FlagZero,
        DISubprogram::SPFlagDefinition, getUnit(*F.getParent(), File)));
  DILocalScope *Scope = F.getSubprogram();
  if (Scope->getFile() != File)
    Scope = DILexicalBlockFile::get(C, Scope, File, /*Discriminator=*/0);
  return DILocation::get(C, Line, Column, Scope);
}

template <typename RangeT>
static const DILocation *findFirstLocation(RangeT &&Instructions) {
  for (const Instruction &I : Instructions)
    if (I.getDebugLoc())
      return I.getDebugLoc();
  return nullptr;
}

static void completeFunction(Function &F, const DILocation *Nearest) {
  for (BasicBlock &Block : F) {
    if (const DILocation *First = findFirstLocation(Block))
      Nearest = First;
    for (Instruction &I : Block) {
      if (I.getDebugLoc())
        Nearest = I.getDebugLoc();
      // A builder keeps its location when it moves to another function.
      if (Nearest->getInlinedAtScope()->getSubprogram() != F.getSubprogram())
        Nearest = getSourceLocation(F, Nearest->getFile(), Nearest->getLine(),
                                    Nearest->getColumn());
      I.setDebugLoc(Nearest);
    }
  }
}

void shaderopt::completeLocations(Function &F) {
  if (F.getSubprogram())
    if (const DILocation *First = findFirstLocation(instructions(F)))
      completeFunction(F, First);
}

void shaderopt::completeLocations(Module &M) {
  const DILocation *InModule = nullptr;
  for (const Function &F : M)
    InModule = InModule ? InModule : findFirstLocation(instructions(F));
  if (!InModule)
    return;
  for (Function &F : M) {
    const DILocation *First = findFirstLocation(instructions(F));
    completeFunction(F, First ? First : InModule);
  }
}

static const DILocation *findLocation(const Value &V) {
  const auto OwnLocation = [](const Value *Each) -> const DILocation * {
    const auto *I = dyn_cast<Instruction>(Each);
    const DILocation *Place = I ? I->getDebugLoc().get() : nullptr;
    return Place && Place->getLine() ? Place : nullptr;
  };
  const DILocation *First = OwnLocation(&V);
  if (First || !V.hasUseList())
    return First;
  for (const User *U : V.users())
    if (const DILocation *Place = OwnLocation(U))
      if (!First || Place->getLine() < First->getLine())
        First = Place;
  return First;
}

/// The start of the line that \p Place is on, if its file has a text.
static std::string quoteLine(const DILocation &Place) {
  constexpr size_t MaxQuoted = 100;
  StringRef Rest = Place.getSource().value_or("");
  for (unsigned Line = 1; Line != Place.getLine() && !Rest.empty(); ++Line)
    Rest = Rest.split('\n').second;
  SmallVector<StringRef> Words;
  SplitString(Rest.split('\n').first, Words);
  std::string Text = join(Words, " ");
  if (Text.size() > MaxQuoted)
    Text = Text.substr(0, MaxQuoted) + "...";
  return Text.empty() ? "" : ": '" + Text + "'";
}

Error shaderopt::atSourceOf(const Value &V, Error Cause) {
  const DILocation *Place = Cause ? findLocation(V) : nullptr;
  if (!Place || Cause.isA<FatalError>())
    return Cause;
  Refusal Placed = Refusal::of(std::move(Cause));
  if (Placed.Place.Line)
    return Placed.toError();
  Placed.Place.Line = Place->getLine();
  std::string Text = formatv("{0}:{1}", Place->getFilename(), Place->getLine());
  if (Place->getColumn()) {
    Placed.Place.Column = Place->getColumn();
    Text += formatv(":{0}", Place->getColumn());
  }
  Text += quoteLine(*Place);
  // Replace control characters, so that the input cannot send escape sequences
  // to a terminal.
  std::replace_if(
      Text.begin(), Text.end(),
      [](unsigned char C) { return C < ' ' || C == 0x7F; }, '?');
  Placed.Message += " (at " + Text + ")";
  return Placed.toError();
}
