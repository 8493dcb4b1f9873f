//===- Hints.cpp - Hints for loops and branches ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Converts hints to and from metadata.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Hints.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using namespace shaderopt;

static constexpr StringLiteral BranchKey = "hlsl.controlflow.hint";
static constexpr StringLiteral EnableKey = "llvm.loop.unroll.enable";
static constexpr StringLiteral FullKey = "llvm.loop.unroll.full";
static constexpr StringLiteral DisableKey = "llvm.loop.unroll.disable";
static constexpr StringLiteral CountKey = "llvm.loop.unroll.count";

static MDNode *createProperty(LLVMContext &C, StringRef Key, unsigned Number) {
  return MDNode::get(C, {MDString::get(C, Key),
                         ConstantAsMetadata::get(
                             ConstantInt::get(Type::getInt32Ty(C), Number))});
}

static unsigned getNumber(const MDNode &Property) {
  const auto *Number =
      Property.getNumOperands() == 2
          ? mdconst::dyn_extract_or_null<ConstantInt>(Property.getOperand(1))
          : nullptr;
  return Number ? Number->getLimitedValue(UINT32_MAX) : 0;
}

MDNode *shaderopt::createLoopID(LLVMContext &C, LoopHint Hint) {
  // The first operand is the node itself.
  SmallVector<Metadata *, 3> Operands = {nullptr};
  if (Hint.Kind != LoopHint::None)
    Operands.push_back(MDNode::get(
        C, MDString::get(C, Hint.Kind == LoopHint::Unroll ? EnableKey
                                                          : DisableKey)));
  if (Hint.Count)
    Operands.push_back(createProperty(C, CountKey, Hint.Count));
  if (Operands.size() == 1)
    return nullptr;
  MDNode *ID = MDNode::getDistinct(C, Operands);
  ID->replaceOperandWith(0, ID);
  return ID;
}

LoopHint shaderopt::getLoopHint(const Instruction &BackEdge) {
  LoopHint Hint;
  const MDNode *ID = BackEdge.getMetadata(LLVMContext::MD_loop);
  if (!ID)
    return Hint;
  for (const Metadata *Operand : ID->operands()) {
    const auto *Property = dyn_cast_or_null<MDNode>(Operand);
    if (!Property || !Property->getNumOperands())
      continue;
    const MDOperand &Key = Property->getOperand(0);
    if (Key.equalsStr(DisableKey))
      return {LoopHint::DontUnroll};
    if (Key.equalsStr(EnableKey) || Key.equalsStr(FullKey))
      Hint.Kind = LoopHint::Unroll;
    else if (Key.equalsStr(CountKey))
      Hint.Count = getNumber(*Property);
  }
  return Hint;
}

void shaderopt::setBranchHint(Instruction &Branch, BranchHint Hint) {
  if (Hint != BranchHint::None)
    Branch.setMetadata(BranchKey, createProperty(Branch.getContext(), BranchKey,
                                                 unsigned(Hint)));
}

BranchHint shaderopt::getBranchHint(const Instruction &Branch) {
  const MDNode *Property = Branch.hasMetadataOtherThanDebugLoc()
                               ? Branch.getMetadata(BranchKey)
                               : nullptr;
  const unsigned Number = Property ? getNumber(*Property) : 0;
  return Number <= unsigned(BranchHint::Flatten) ? BranchHint(Number)
                                                 : BranchHint::None;
}
