//===- SnippetWriter.cpp - Inlines snippets -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Copies a snippet's instructions with new ids. The writer's integers are
/// unsigned, so arguments and the result are cast to and from the types that
/// the snippet has.
///
//===----------------------------------------------------------------------===//

#include "SnippetWriter.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Op;

Id SnippetWriter::getArgument(const Value *V,
                              const ParsedInstruction &Parameter) {
  Importer &Kept = *W.Kept;
  if (isHandle(V->getType())) {
    const auto *Handle = dyn_cast<HandleOp>(V);
    if (!Handle)
      return W.refuse(*V);
    const uint32_t Variable = W.IF.Resources[Handle->getResource()].Declaration;
    if (Kept.getClass(Variable) == spv::StorageClass::StorageBuffer &&
        Kept.Source.version() < makeVersion(1, 4))
      Moved.push_back(Parameter.Result);
    return W.useKept(Variable);
  }
  return W.getAs(V, Kept.import(Parameter.ResultType));
}

Id SnippetWriter::getOperand(uint32_t Old) {
  Importer &Kept = *W.Kept;
  const ParsedInstruction &I = Kept.get(Old);
  // A constant argument is declared at its first use, like any other constant.
  if (const Value *V = Arguments.lookup(Old))
    return getArgument(V, I);
  if (!isVariable(I))
    return Kept.import(Old);
  if (Kept.getClass(Old) != spv::StorageClass::Function)
    return W.useKept(Old);
  Id &Variable = Locals[Old];
  if (Variable == Id::None) {
    OperandList Ops = Kept.translate(I);
    // A snippet stores the initializer, each time that the function is entered.
    if (I.opcode() == Op::OpVariable)
      Ops.truncate(1);
    Variable = W.createId();
    W.append(ModuleBuilder::Locals, I.opcode(),
             {Kept.import(I.ResultType), Variable}, Ops);
    Kept.annotate(Old, Variable);
  }
  return Variable;
}

void SnippetWriter::copy(const ParsedInstruction &I) {
  Importer &Kept = *W.Kept;
  const OperandList Ops =
      Kept.translate(I, [&](uint32_t Old) { return getOperand(Old); });
  if (!I.ResultType)
    return W.emitVoid(I.opcode(), Ops);
  const bool IsChain = I.opcode() == Op::OpAccessChain ||
                       I.opcode() == Op::OpInBoundsAccessChain;
  const bool IsMoved =
      (IsChain || I.opcode() == Op::OpCopyObject) &&
      is_contained(Moved, I.operands()[0]) &&
      Kept.get(I.ResultType).opcode() == Op::OpTypePointer &&
      spv::StorageClass(Kept.get(I.ResultType).operands()[0]) ==
          spv::StorageClass::Uniform;
  if (IsMoved)
    Moved.push_back(I.Result);
  const Id Type =
      IsMoved ? W.getPointerType(spv::StorageClass::StorageBuffer,
                                 Kept.import(Kept.getPart(I.ResultType)))
              : Kept.import(I.ResultType);
  const Id Result = (IsChain || I.opcode() == Op::OpImageTexelPointer) &&
                            !Kept.hasAnnotations(I.Result)
                        ? W.emitOnce(I.opcode(), Type, Ops)
                        : W.emit(I.opcode(), Type, Ops);
  Kept.map(I.Result, Result);
  Kept.annotate(I.Result, Result);
}

Id SnippetWriter::write(const SnippetOp &Call) {
  Importer &Kept = *W.Kept;
  const ParsedInstruction &Function = Kept.get(Call.getSnippet());
  const auto Misfit = [&] {
    return W.fail(
        makeError("%{0} of the kept SPIR-V is no snippet that fits its call",
                  Call.getSnippet()));
  };
  if (Function.opcode() != Op::OpFunction)
    return Misfit();
  Moved.clear();
  Arguments.clear();
  unsigned Next = 1;
  for (const ParsedInstruction &I : Kept.Source.instructions().drop_front(
           Kept.Source.indexOf(Function) + 1)) {
    if (I.opcode() == Op::OpFunctionEnd)
      return Call.getType()->isVoidTy() ? Id::None : Misfit();
    if (I.opcode() == Op::OpReturnValue && !Call.getType()->isVoidTy()) {
      if (Call.use_empty())
        return Id::None;
      const Id Result = getOperand(I.operands()[0]);
      const Id Type = W.getType(Call.getType());
      return isSPIRVType(Call.getType())
                 ? Result
                 : W.emitCast(Result, Kept.import(Function.ResultType), Type);
    }
    if (I.opcode() == Op::OpFunctionParameter) {
      if (Next == Call.arg_size())
        break;
      Arguments[I.Result] = Call.getArgOperand(Next++);
    } else if (!isAnnotation(I)) {
      copy(I);
    }
  }
  return Misfit();
}
