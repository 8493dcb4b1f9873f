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
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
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
