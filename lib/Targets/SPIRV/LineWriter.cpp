//===- LineWriter.cpp - Source lines --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes `OpLine`, `OpString` and `OpSource`, which is the form that every
/// debugger reads and that needs no extension.
///
//===----------------------------------------------------------------------===//

#include "LineWriter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Op;

/// The most bytes of text in one instruction.
static constexpr size_t MaxPiece = 4 * (MaxInstructionWords - 8);

static constexpr size_t LineWords = 4;

/// Takes as much of \p Text as fits, and splits no character.
static StringRef takePiece(StringRef &Text) {
  size_t Size = std::min(Text.size(), MaxPiece);
  while (Size < Text.size() &&
         Size > MaxPiece - UNI_MAX_UTF8_BYTES_PER_CODE_POINT &&
         (Text[Size] & 0xC0) == 0x80)
    --Size;
  return std::exchange(Text, Text.drop_front(Size)).take_front(Size);
}

/// Whether the kept SPIR-V has the text of the file \p Name already.
static bool isKept(WriterContext &W, StringRef Name) {
  enum { FileOperand = 2, TextOperand };
  return W.Kept &&
         any_of(W.Kept->Source.instructions(), [&](const ParsedInstruction &I) {
           return I.opcode() == Op::OpSource &&
                  I.operands().size() > TextOperand &&
                  decodeString(
                      W.Kept->get(I.operands()[FileOperand]).operands()) ==
                      Name;
         });
}

Id LineWriter::getFile(const DIFile &File) {
  Id &Name = Files[&File];
  if (Name != Id::None)
    return Name;
  Name = W.getString(File.getFilename().take_front(MaxPiece));
  StringRef Text = File.getSource().value_or("");
  if (Text.empty() || isKept(W, File.getFilename()))
    return Name;
  OperandList Ops = {Literal{to_underlying(spv::SourceLanguage::Unknown)},
                     /*Version=*/Literal{0}, Name};
  for (Op Opcode = Op::OpSource; !Text.empty();
       Opcode = Op::OpSourceContinued) {
    appendText(Ops, takePiece(Text));
    W.append(ModuleBuilder::Sources, Opcode, Ops);
    Ops.clear();
  }
  return Name;
}

void LineWriter::write(const DILocation &Place) {
  // LLVM gives line 0 to an instruction that was merged from several lines.
  if (W.omitsNames() || !Place.getLine() || !Place.getFile())
    return;
  Current = &Place;
  // If no code has followed the last OpLine, the new one replaces it.
  if (End == W.getPosition())
    W.dropCode(End - LineWords);
  W.emitVoid(Op::OpLine, {getFile(*Place.getFile()), Literal{Place.getLine()},
                          Literal{Place.getColumn()}});
  End = W.getPosition();
}
