//===- UndeclaredOps.cpp - Operations without a declare -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses IR text that calls undeclared operations. It gives LLVM's parser a
/// placeholder for each name, and afterwards gives each call the declaration
/// that fits its operands.
///
//===----------------------------------------------------------------------===//

#include "UndeclaredOps.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/Support/LLVMText.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/AsmParser/LLLexer.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace shaderopt;

/// The names with the prefix of operations that \p Text uses, but neither
/// declares nor defines.
static std::vector<std::string> findUndeclared(StringRef Text,
                                               LLVMContext &Context) {
  // The lexer needs the NUL that a copy ends in. The parser reports its errors.
  SourceMgr Sources;
  const unsigned ID =
      Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), SMLoc());
  SMDiagnostic Ignored;
  LLLexer Lex(Sources.getMemoryBuffer(ID)->getBuffer(), Sources, Ignored,
              Context);

  std::vector<std::string> Used;
  StringSet<> Seen, Declared;
  bool IsInHeader = false;
  for (lltok::Kind Kind = Lex.Lex(); Kind != lltok::Eof && Kind != lltok::Error;
       Kind = Lex.Lex()) {
    IsInHeader |= Kind == lltok::kw_declare || Kind == lltok::kw_define;
    if (Kind != lltok::GlobalVar && Kind != lltok::GlobalID)
      continue;
    const std::string &Name = Lex.getStrVal();
    if (std::exchange(IsInHeader, false))
      Declared.insert(Name);
    else if (Kind == lltok::GlobalVar &&
             StringRef(Name).starts_with(OpPrefix) && Seen.insert(Name).second)
      Used.push_back(Name);
  }
  erase_if(Used,
           [&](const std::string &Name) { return Declared.contains(Name); });
  return Used;
}

static Error declareCallees(Function &Placeholder) {
  const std::string Name = Placeholder.getName().str();
  const OpCode Code = getOpCode(Placeholder);
  if (Code == OpCode::None)
    return makeError("unknown operation '{0}'", Name);
  Placeholder.setName("");
  for (Use &U : make_early_inc_range(Placeholder.uses())) {
    auto *Call = dyn_cast<CallInst>(U.getUser());
    if (!Call || !Call->isCallee(&U))
      return makeError("the operation '{0}' is used other than in a call",
                       Name);
    const unsigned Given = Call->getFunctionType()->getNumParams(),
                   Wanted = getNumOperands(Code);
    if (Given < Wanted || (Given > Wanted && !getOpInfo(Code).Variadic))
      return makeError("a call of '{0}' has {1} operands, but the operation "
                       "takes {2}; write 'token none' for one that is absent",
                       Name, Given, Wanted);
    U.set(getOpDeclaration(*Placeholder.getParent(), Code,
                           Call->getFunctionType()));
  }
  Placeholder.eraseFromParent();
  return Error::success();
}

Error shaderopt::parseWithUndeclaredOps(StringRef Text, Module &M,
                                        InstructionStarts *Starts) {
  auto *Unknown =
      FunctionType::get(Type::getVoidTy(M.getContext()), /*isVarArg=*/false);
  SmallVector<Function *> Placeholders;
  for (const std::string &Name : findUndeclared(Text, M.getContext()))
    Placeholders.push_back(
        Function::Create(Unknown, GlobalValue::ExternalLinkage, Name, M));
  if (Error E = parseLLVMText(Text, M, Starts))
    return E;
  for (Function *Placeholder : Placeholders)
    if (Error E = declareCallees(*Placeholder))
      return E;
  return Error::success();
}
