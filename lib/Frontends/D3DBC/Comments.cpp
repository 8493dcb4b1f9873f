//===- Comments.cpp - The comment tokens of a listing ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the CTAB comment from a listing, and merges it with the comments of
/// the original shader.
///
//===----------------------------------------------------------------------===//

#include "Comments.h"
#include "Decoder.h"
#include "TableComments.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;

static std::string spell(const ConstantTable &Table) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  printConstantTable(OS, Table);
  return Text;
}

/// Fills \p Comment, unless \p Listing adds nothing to \p Original.
static Error buildTable(StringRef Listing, const Profile &Version,
                        const Program &Original,
                        SmallVectorImpl<uint8_t> &Comment) {
  llvm::BumpPtrAllocator Names;
  llvm::StringSaver Saver(Names);
  Expected<ConstantTable> Table = parseConstantTable(Listing, Saver);
  if (!Table)
    return Table.takeError();
  // For a shader without constants, fxc writes a table that holds only the
  // compiler's name.
  if (Table->Constants.empty() && (Original.Version || Table->Creator.empty()))
    return Error::success();
  if (const std::optional<ConstantTable> Old = expectedToOptional(
          readConstantTable(Original.ConstantTable, /*Details=*/true));
      Old && spell(*Old) == spell(*Table))
    return Error::success();
  SmallVector<uint8_t, 0> Bytes;
  writeConstantTable(*Table, Version, Bytes);
  if (Bytes.size() > MaxTableSize)
    return makeError(pastLimit("a comment holds at most {0} bytes"),
                     MaxTableSize);
  llvm::append_range(Comment, ConstantTableTag.bytes());
  llvm::append_range(Comment, Bytes);
  return Error::success();
}

Error d3dbc::writeComments(StringRef Listing, const Profile &Version,
                           ArrayRef<uint8_t> Original,
                           SmallVectorImpl<uint8_t> &Out,
                           std::vector<std::string> &Warnings) {
  Program Old;
  if (!Original.empty()) {
    if (Error E = decode(Original).moveInto(Old))
      return withKind(ErrorKind::Usage, inContext("--original", std::move(E)));
    if (Old.Version->is(profiles::Vertex) != Version.is(profiles::Vertex))
      return makeError(
          wrongUsage("--original is for another stage than this {0} listing; "
                     "give the bytecode that the listing was made from"),
          Version.Name);
  }
  SmallVector<uint8_t, 0> Table;
  // A shader runs without names, so a comment is no reason to refuse it.
  if (Error E = buildTable(Listing, Version, Old, Table))
    Warnings.push_back(toString(std::move(E)) +
                       "; the listing's constant table is ignored");
  if (!Table.empty()) {
    llvm::erase_if(Old.Comments, [](ArrayRef<uint8_t> Comment) {
      return llvm::toStringRef(Comment).starts_with(ConstantTableTag);
    });
    Old.Comments.insert(Old.Comments.begin(), Table);
  }
  for (const ArrayRef<uint8_t> Comment : Old.Comments) {
    appendU32(Out, token::Opcode.put(token::CommentOpcode) |
                       token::CommentLength.put(Comment.size() / token::Bytes));
    llvm::append_range(Out, Comment);
  }
  return Error::success();
}
