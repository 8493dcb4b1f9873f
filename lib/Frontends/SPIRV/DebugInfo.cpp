//===- DebugInfo.cpp - Lines and printing ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives instructions the source lines of `OpLine` and of the non-semantic
/// `DebugLine`, and lowers `DebugPrintf`.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Snippets.h"
#include "shaderopt/IR/SourceLines.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

static constexpr StringLiteral DebugInfoSet = "NonSemantic.Shader.DebugInfo";

/// The instructions of that set.
enum : uint32_t {
  DebugSource = 35,
  DebugSourceContinued = 102,
  DebugLine = 103,
  DebugNoLine = 104
};

static std::string getString(Context &C, uint32_t Id) {
  const ParsedInstruction &I = C.instruction(Id);
  return I.opcode() == Op::OpString ? decodeString(I.operands()) : "";
}

static bool isExtended(const ParsedInstruction &I, uint32_t Number) {
  return I.opcode() == Op::OpExtInst && I.operands()[1] == Number;
}

/// The text of the OpSource that names the file \p Name.
static std::optional<std::string> findSourceText(Context &C, uint32_t Name) {
  enum { FileOperand = 2, TextOperand };
  for (const ParsedInstruction *I = C.Input.instructions().begin();
       I != C.FirstFunction && C.spend(); ++I) {
    const ArrayRef<uint32_t> Words = I->operands();
    if (I->opcode() != Op::OpSource || Words.size() <= TextOperand ||
        Words[FileOperand] != Name)
      continue;
    std::string Text = decodeString(Words.drop_front(TextOperand));
    while ((++I)->opcode() == Op::OpSourceContinued)
      Text += decodeString(I->operands());
    return Text;
  }
  return std::nullopt;
}

/// \p Id is an OpString or a DebugSource.
static DIFile *getFile(Context &C, uint32_t Id) {
  const ParsedInstruction *I = &C.instruction(Id);
  DIFile *&File = C.Files[I->Result];
  if (File)
    return File;
  const bool IsSource = isExtended(*I, DebugSource) &&
                        I->operands().size() > 2 && I < C.FirstFunction;
  const uint32_t Name = IsSource ? I->operands()[2] : Id;
  std::optional<std::string> Text;
  if (IsSource && I->operands().size() > 3) {
    Text = getString(C, I->operands()[3]);
    while (isExtended(*++I, DebugSourceContinued))
      *Text += getString(C, I->operands().back());
  } else {
    Text = findSourceText(C, Name);
  }
  return File = getSourceFile(C.B.getContext(), getString(C, Name), Text);
}

static void setLine(Context &C, uint32_t File, unsigned Line, unsigned Column) {
  C.B.SetCurrentDebugLocation(getSourceLocation(
      *C.B.GetInsertBlock()->getParent(), getFile(C, File), Line, Column));
}

static unsigned getNumber(Context &C, unsigned N) {
  const ParsedInstruction &I = C.instruction(C.word(N));
  return I.opcode() == Op::OpConstant ? I.operands()[0] : 0;
}

static void lowerPrintf(Context &C) {
  enum { FormatOperand = 2 };
  if (C.words().size() <= FormatOperand)
    return C.fail("DebugPrintf needs a format");
  const std::string Format = getString(C, C.word(FormatOperand));
  std::vector<std::string> &Formats = C.IF.Formats;
  C.spend(Formats.size() / 16);
  SmallVector<Value *, 8> Operands = {
      C.B.getIndex(find(Formats, Format) - Formats.begin())};
  for (unsigned N = FormatOperand + 1; N != C.words().size(); ++N) {
    const TypeInfo &T = *C.peek(C.word(N)).Type;
    if (!T.IR || !isValueType(T.IR))
      return ride(C, OpCode::SnippetWrite);
    Operands.push_back(C.value(N));
  }
  if (!is_contained(Formats, Format))
    Formats.push_back(Format);
  C.createOp(OpCode::Printf, C.B.getVoidTy(), Operands);
}

bool spirv::hasSourceLines(Context &C) {
  return any_of(C.Input.instructions(), [&](const ParsedInstruction &I) {
    if (!isExtended(I, DebugLine))
      return I.opcode() == Op::OpLine;
    const ParsedInstruction *Set = C.Input.definition(I.operands()[0]);
    return Set && Set->opcode() == Op::OpExtInstImport &&
           StringRef(decodeString(Set->operands())).starts_with(DebugInfoSet);
  });
}

void spirv::lowerDebugInstruction(Context &C) {
  if (C.opcode() == Op::OpLine)
    return setLine(C, C.word(0), C.word(1), C.word(2));
  if (C.opcode() == Op::OpNoLine)
    return C.B.SetCurrentDebugLocation({});
  if (C.opcode() != Op::OpExtInst)
    return;
  const std::string Set = decodeString(C.instruction(C.word(0)).operands());
  if (Set == PrintfSetName)
    return lowerPrintf(C);
  if (Set == "NonSemantic.DebugBreak" && C.mayRide())
    return ride(C, OpCode::SnippetWrite);
  if (!StringRef(Set).starts_with(DebugInfoSet))
    return;
  enum { SourceOperand = 2, LineOperand, EndLineOperand, ColumnOperand };
  if (C.word(1) == DebugLine && C.words().size() > ColumnOperand)
    setLine(C, C.word(SourceOperand), getNumber(C, LineOperand),
            getNumber(C, ColumnOperand));
  else if (C.word(1) == DebugNoLine)
    C.B.SetCurrentDebugLocation({});
}
