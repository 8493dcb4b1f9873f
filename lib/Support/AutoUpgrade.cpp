//===- AutoUpgrade.cpp - Text that LLVM would upgrade ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scans LLVM text for intrinsics and metadata whose upgrade could crash. It
/// uses LLVM's own lexer, so that quoted and escaped names are found too.
///
//===----------------------------------------------------------------------===//

#include "AutoUpgrade.h"
#include "shaderopt/Support/Error.h"
#include "llvm/AsmParser/LLLexer.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Type.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace shaderopt;

namespace {
/// An intrinsic whose upgrade code does not check the number of operands.
struct Upgraded {
  StringLiteral Prefix;
  unsigned LeastOperands, MostOperands;
  bool IsVoid;
};
} // namespace

/// The first matching row applies.
static constexpr Upgraded UpgradedIntrinsics[] = {
    {"llvm.dbg.assign", 6, 6, true},
    {"llvm.dbg.label", 1, 1, true},
    {"llvm.dbg.", 3, 4, true},
    {"llvm.experimental.vector.extract.last.active", 3, 3, false},
    {"llvm.mem", 4, 4, true},
    {"llvm.objectsize", 4, 4, false},
};

/// Metadata of other compilers, whose upgrade code does not check its operands.
static constexpr StringLiteral UpgradedMetadata[] = {
    "nvvm.annotations", "Objective-C Garbage Collection"};

/// Counts the operands in the parentheses that \p Lex has just opened. It takes
/// a lexer of its own, since operands can name further intrinsics.
static unsigned countOperands(LLLexer &Lex) {
  unsigned Commas = 0, Tokens = 0;
  for (unsigned Depth = 1; Depth; ++Tokens) {
    const lltok::Kind Kind = Lex.Lex();
    if (Kind == lltok::Eof || Kind == lltok::Error)
      break;
    if (is_contained(
            {lltok::lparen, lltok::lsquare, lltok::lbrace, lltok::less}, Kind))
      ++Depth;
    else if (is_contained(
                 {lltok::rparen, lltok::rsquare, lltok::rbrace, lltok::greater},
                 Kind))
      --Depth;
    else if (Depth == 1 && Kind == lltok::comma)
      ++Commas;
  }
  return Tokens > 1 ? Commas + 1 : 0;
}

/// Checks the intrinsic whose name is the next token of \p Lex.
static Error checkIntrinsic(LLLexer &Lex, bool IsVoid) {
  Lex.Lex();
  const std::string Name = Lex.getStrVal();
  const lltok::Kind Next = Lex.Lex();
  const Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(Name);
  if (ID == Intrinsic::not_intrinsic || Intrinsic::isTargetIntrinsic(ID)) {
    // Variables such as `llvm.used` have no operands.
    if (Next != lltok::lparen)
      return Error::success();
    return makeError("'{0}' is neither a shader operation nor a "
                     "target-independent intrinsic of this version of LLVM",
                     Name);
  }
  const auto *Row = find_if(UpgradedIntrinsics, [&](const Upgraded &U) {
    return StringRef(Name).starts_with(U.Prefix);
  });
  if (Row == std::end(UpgradedIntrinsics))
    return Error::success();
  const unsigned Count = Next == lltok::lparen ? countOperands(Lex) : 0;
  if (Count < Row->LeastOperands || Count > Row->MostOperands ||
      IsVoid != Row->IsVoid)
    return makeError("'{0}' has the wrong result or number of operands", Name);
  return Error::success();
}

Error shaderopt::checkAutoUpgrade(SourceMgr &Sources, LLVMContext &Context) {
  const StringRef Text =
      Sources.getMemoryBuffer(Sources.getMainFileID())->getBuffer();
  // The parser reports what the lexer cannot read, before it upgrades anything.
  SMDiagnostic Ignored;
  LLLexer Lex(Text, Sources, Ignored, Context);
  bool FollowsVoid = false;
  for (lltok::Kind Kind = Lex.Lex(); Kind != lltok::Eof && Kind != lltok::Error;
       Kind = Lex.Lex()) {
    const auto AtLine = [&](Error E) {
      return atLine(Sources.FindLineNumber(Lex.getLoc()), std::nullopt,
                    std::move(E));
    };
    const StringRef Name = Lex.getStrVal();
    if (Kind == lltok::GlobalVar && Name.starts_with("llvm.") &&
        !Name.starts_with("llvm.shader.")) {
      LLLexer Ahead(Text.substr(Lex.getLoc().getPointer() - Text.data()),
                    Sources, Ignored, Context);
      if (Error E = checkIntrinsic(Ahead, FollowsVoid))
        return AtLine(std::move(E));
    }
    if ((Kind == lltok::MetadataVar || Kind == lltok::StringConstant) &&
        is_contained(UpgradedMetadata, Name))
      return AtLine(makeError("'{0}' is metadata of another target", Name));
    FollowsVoid = Kind == lltok::Type && Lex.getTyVal()->isVoidTy();
  }
  return Error::success();
}
