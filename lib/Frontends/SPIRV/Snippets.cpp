//===- Snippets.cpp - Builds snippets -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds snippets. It copies an instruction into a SPIR-V function of its own,
/// whose parameters are the instruction's operands, and calls that through an
/// operation with conservative effects.
///
//===----------------------------------------------------------------------===//

#include "Snippets.h"
#include "Lowering.h"
#include "Validation.h"
#include "Variable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

/// How many instructions may lead to a pointer or a descriptor.
static constexpr unsigned MaxDepth = 256;

namespace {
class SnippetBuilder {
public:
  explicit SnippetBuilder(Context &C) : C(C) {}

  /// Each gives an id that the snippet can use.
  /// @{
  uint32_t addParameter(Value *V, const TypeInfo &T);
  uint32_t addOperand(uint32_t Id, unsigned Depth = 0);
  uint32_t addCopy(const ParsedInstruction &I, unsigned Depth = 0);
  uint32_t addInstruction(Op Opcode, const TypeInfo &T, ArrayRef<uint32_t> Ids,
                          ArrayRef<uint32_t> Literals = {});
  /// @}

  void addStore(uint32_t Pointer, uint32_t Stored) {
    appendInstruction(Body, Op::OpStore, {Pointer, Stored});
    noteId(Body.size() - 1);
  }

  /// Builds the call. \p T is null if the snippet has no \p Result.
  Value *finish(OpCode Code, const TypeInfo *T, uint32_t Result);

  /// Whether it uses a variable that may change while the shader runs, or a
  /// pointer that may point into one.
  bool ReachesMutable = false;

private:
  uint32_t keep(uint32_t Id) {
    C.Kept.keep(Id);
    return Id;
  }
  uint32_t keep(const TypeInfo &T) { return keep(T.Declaration->Result); }
  /// Notes that the word \p Position of the body is an id.
  void noteId(unsigned Position) {
    if (Body[Position] >= KeptModule::FirstLocal)
      Locals.push_back(Position);
  }
  uint32_t addVariable(const ParsedInstruction &Var, const Object &O);
  uint32_t addComposite(const TypeInfo &T, const Value *const *&Leaves);

  Context &C;
  uint32_t NextId = KeptModule::FirstLocal + 1;
  /// The type and the id of each parameter.
  SmallVector<std::pair<uint32_t, uint32_t>, 8> Parameters;
  SmallVector<Value *, 8> Arguments = {nullptr};
  WordList Body;
  SmallVector<unsigned, 16> Locals;
};
} // namespace

uint32_t SnippetBuilder::addParameter(Value *V, const TypeInfo &T) {
  Arguments.push_back(V);
  return Parameters.emplace_back(keep(T), NextId++).second;
}

uint32_t SnippetBuilder::addInstruction(Op Opcode, const TypeInfo &T,
                                        ArrayRef<uint32_t> Ids,
                                        ArrayRef<uint32_t> Literals) {
  WordList Head = {keep(T), NextId};
  append_range(Head, Ids);
  const unsigned Start = Body.size() + 1;
  if (1 + Head.size() + Literals.size() > MaxInstructionWords)
    C.fail(
        pastLimit("a composite has more parts than one instruction can take"));
  appendInstruction(Body, Opcode, Head, Literals);
  for (const unsigned N : seq(Head.size()))
    noteId(Start + N);
  return NextId++;
}

uint32_t SnippetBuilder::addComposite(const TypeInfo &T,
                                      const Value *const *&Leaves) {
  if (T.IR)
    return addParameter(const_cast<Value *>(*Leaves++), T);
  WordList Parts;
  for (unsigned I = 0; I != T.Length && C.spend(); ++I)
    Parts.push_back(addComposite(T.part(I), Leaves));
  return addInstruction(Op::OpCompositeConstruct, T, Parts);
}

uint32_t SnippetBuilder::addVariable(const ParsedInstruction &Var,
                                     const Object &O) {
  Variable &Root = *O.Where->Root;
  if (const Resource *R = Root.resource()) {
    ReachesMutable |= R->Writable;
    return addParameter(Root.handle({&Root, O.Type}), *O.Type);
  }
  if (O.Where != C.KeptPath)
    C.fail(unsupported("the variable %{0} cannot be used in this way"),
           Var.Result);
  ReachesMutable = true;
  return keep(Var.Result);
}

uint32_t SnippetBuilder::addOperand(uint32_t Id, unsigned Depth) {
  if (Depth > MaxDepth)
    C.fail(pastLimit("more than {0} instructions lead to a pointer"), MaxDepth);
  const ParsedInstruction &I = C.instruction(Id);
  if (!C.spend())
    return Id;
  if (I.opcode() == Op::OpFunction || I.opcode() == Op::OpLabel)
    C.fail(unsupported(
        "an instruction that takes a function or a block is not supported"));
  if (&I < C.FirstFunction && !isVariable(I))
    return keep(Id);

  const Object O = C.peek(Id);
  const Definition &Def = C.definition(I);
  if (C.failed())
    return Id;
  if (O.Where) {
    if (isVariable(I))
      return addVariable(I, O);
    return Def.Argument ? addOperand(Def.Argument, Depth + 1)
                        : addCopy(I, Depth + 1);
  }
  ReachesMutable |=
      O.Type->Kind == TypeKind::Pointer || O.Type->Kind == TypeKind::Unknown;
  const Value *const *Leaves = O.Leaves;
  const uint32_t Result =
      O.Whole ? addParameter(O.Whole, *O.Type) : addComposite(*O.Type, Leaves);
  if (!Def.IsNonUniform || O.Type->Kind != TypeKind::Scalar)
    return Result;
  // Some drivers look for the decoration on the index.
  const uint32_t Copy = addInstruction(Op::OpCopyObject, *O.Type, Result);
  appendInstruction(Body, Op::OpDecorate,
                    {Copy, to_underlying(spv::Decoration::NonUniform)});
  noteId(Body.size() - 2);
  return Copy;
}

uint32_t SnippetBuilder::addCopy(const ParsedInstruction &I, unsigned Depth) {
  WordList Words(I.Words, I.Words + I.size());
  SmallVector<unsigned, 8> Positions;
  C.Input.forEachId(I, [&](const uint32_t &Id) {
    Positions.push_back(&Id - I.Words);
    Words[Positions.back()] = addOperand(Id, Depth);
  });
  keep(I.ResultType);
  const uint32_t Result = I.Result ? NextId++ : 0;
  if (Result) {
    Positions.push_back(I.ResultType ? 2 : 1);
    Words[Positions.back()] = Result;
  }
  append_range(Body, Words);
  for (const unsigned Position : Positions)
    noteId(Body.size() - Words.size() + Position);

  for (const Annotation &A : C.Kept.getAnnotations(I.Result)) {
    if (A.Opcode != Op::OpDecorate)
      continue;
    appendInstruction(Body, A.Opcode, Result, A.Words);
    noteId(Body.size() - A.Words.size() - 1);
  }
  return Result;
}

Value *SnippetBuilder::finish(OpCode Code, const TypeInfo *T, uint32_t Result) {
  requireSnippets(C);
  Type *Returned = T ? getWholeType(C, *T) : C.B.getVoidTy();
  if (C.failed())
    return T ? PoisonValue::get(Returned) : nullptr;
  if (T) {
    appendInstruction(Body, Op::OpReturnValue, Result);
    noteId(Body.size() - 1);
  }
  // Nothing reads the function's type, so the result's type is used in its
  // place.
  const uint32_t TypeId =
      keep(T ? T->Declaration->Result : C.FirstFunction->ResultType);
  WordList Words;
  appendInstruction(Words, Op::OpFunction,
                    {TypeId, KeptModule::FirstLocal, 0, TypeId});
  SmallVector<unsigned, 16> Positions = {2};
  for (const auto &[Type, Id] : Parameters) {
    appendInstruction(Words, Op::OpFunctionParameter, {Type, Id});
    Positions.push_back(Words.size() - 1);
  }
  for (const unsigned Position : Locals)
    Positions.push_back(Words.size() + Position);
  append_range(Words, Body);
  appendInstruction(Words, Op::OpFunctionEnd, {});
  Arguments[0] = C.B.getIndex(C.Kept.addSnippet(std::move(Words), Positions));
  return C.createOp(Code, Returned, Arguments);
}

void spirv::requireSnippets(Context &C) {
  if (!C.mayRide())
    C.fail(unsupported("this can be translated only to SPIR-V, since the IR "
                       "has no operation for it"));
}

Type *spirv::getWholeType(Context &C, const TypeInfo &T) {
  if (T.IR)
    return T.IR;
  C.Kept.keep(T.Declaration->Result);
  return getSPIRVType(C.B.getContext(), T.Declaration->Result);
}

Value *spirv::pack(Context &C, uint32_t Id) {
  const Object O = C.peek(Id);
  if (O.Whole)
    return O.Whole;
  SnippetBuilder Snippet(C);
  return Snippet.finish(OpCode::SnippetFetch, O.Type, Snippet.addOperand(Id));
}

static void unpack(Context &C, const Object &Whole, const TypeInfo &T,
                   WordList &Path, SmallVectorImpl<Value *> &Leaves) {
  if (T.IR) {
    SnippetBuilder Snippet(C);
    const uint32_t Part = Snippet.addInstruction(
        Op::OpCompositeExtract, T,
        Snippet.addParameter(Whole.Whole, *Whole.Type), Path);
    return Leaves.push_back(Snippet.finish(OpCode::SnippetFetch, &T, Part));
  }
  for (Path.push_back(0); Path.back() != T.Length && C.spend(); ++Path.back())
    unpack(C, Whole, T.part(Path.back()), Path, Leaves);
  Path.pop_back();
}

SmallVector<Value *> spirv::unpack(Context &C, const Object &Whole) {
  SmallVector<Value *> Leaves;
  WordList Path;
  ::unpack(C, Whole, *Whole.Type, Path, Leaves);
  return Leaves;
}

void spirv::initializeKept(Context &C, const ParsedInstruction &Var) {
  SnippetBuilder Snippet(C);
  const uint32_t Pointer = Snippet.addOperand(Var.Result);
  Snippet.addStore(Pointer, Snippet.addOperand(Var.operands()[1]));
  Snippet.finish(OpCode::SnippetWrite, nullptr, 0);
}

Object spirv::useKeptConstant(Context &C, const ParsedInstruction &I) {
  const TypeInfo &T = C.type(I.ResultType);
  SnippetBuilder Snippet(C);
  Value *V =
      Snippet.finish(OpCode::SnippetFetch, &T, Snippet.addOperand(I.Result));
  return T.IR ? Object{&T, C.allocate(V)} : Object{&T, nullptr, nullptr, V};
}

/// Whether the current instruction makes a pointer or a descriptor from
/// another.
static bool isRepeatable(Context &C) {
  const Op Opcode = C.opcode();
  if (Opcode == Op::OpLoad) {
    const TypeInfo &Pointer = *C.peek(C.word(0)).Type;
    return C.resultType().IsOpaque && Pointer.Kind == TypeKind::Pointer &&
           spv::StorageClass(Pointer.Declaration->operands()[0]) ==
               spv::StorageClass::UniformConstant;
  }
  const StringRef Name = C.current().Info->name();
  return Opcode == Op::OpSampledImage || Opcode == Op::OpImage ||
         Opcode == Op::OpConvertUToAccelerationStructureKHR ||
         Name.contains("AccessChain") || Name.contains("TexelPointer") ||
         Name.contains("BufferPointer");
}

/// The lanes of a wave hold a cooperative matrix together.
static bool hasUnknownType(Context &C) {
  bool Found =
      C.current().ResultType && C.resultType().Kind == TypeKind::Unknown;
  C.Input.forEachId(C.current(), [&](uint32_t Id) {
    const TypeInfo *T = C.definition(Id).Value.Type;
    Found |= T && T->Kind == TypeKind::Unknown;
  });
  return Found;
}

static OpCode findImageEffect(Context &C) {
  const Op Opcode = C.opcode();
  const GrammarEntry &Info = *C.current().Info;
  if (Opcode == Op::OpImageWrite)
    return OpCode::SnippetWrite;
  if (Opcode == Op::OpImageRead || Opcode == Op::OpImageSparseRead)
    return C.HasVolatile || C.HasVulkanModel ? OpCode::SnippetWrite
                                             : OpCode::SnippetRead;
  if (Opcode == Op::OpImageQueryLod || Info.name().contains("ImplicitLod"))
    return OpCode::SnippetDerive;
  return Info.Version == NeverCore ? OpCode::SnippetSynchronize
                                   : OpCode::SnippetFetch;
}

/// The operation whose effects cover those of the current instruction. An
/// unknown instruction may do anything.
static OpCode findEffect(Context &C, bool ReachesMutable) {
  switch (C.opcode()) {
  case Op::OpLoad:
    if (!ReachesMutable)
      return OpCode::SnippetFetch;
    return C.HasVolatile ||
                   (C.words().size() > 1 && hasBits(C.word(1), SharedAccess))
               ? OpCode::SnippetWrite
               : OpCode::SnippetRead;
  case Op::OpStore:
  case Op::OpCopyMemory:
    return OpCode::SnippetWrite;
  case Op::OpArrayLength:
    return OpCode::SnippetFetch;
  case Op::OpExtInst:
    if (!isGLSLSet(C.instruction(C.word(0))))
      return OpCode::SnippetSynchronize;
    // Modf and Frexp write through a pointer.
    return ReachesMutable ? OpCode::SnippetWrite : OpCode::SnippetFetch;
  default:
    break;
  }
  switch (C.current().Info->Class) {
  case InstructionClass::Computation:
    return hasUnknownType(C) ? OpCode::SnippetConverge : OpCode::SnippetFetch;
  case InstructionClass::Derivative:
    return OpCode::SnippetDerive;
  case InstructionClass::Image:
    return findImageEffect(C);
  case InstructionClass::Group:
    return OpCode::SnippetConverge;
  default:
    return OpCode::SnippetSynchronize;
  }
}

void spirv::ride(Context &C, OpCode Code) {
  SnippetBuilder Snippet(C);
  const uint32_t Result = Snippet.addCopy(C.current());
  if (Code == OpCode::None)
    Code = findEffect(C, Snippet.ReachesMutable);
  const bool IsAtomic = C.current().Info->name().starts_with("OpAtomic");
  C.SawWaveOp |= Code == OpCode::SnippetConverge ||
                 (Code == OpCode::SnippetSynchronize && !IsAtomic);
  const TypeInfo *T = C.current().ResultType ? &C.resultType() : nullptr;
  if (T && T->Kind == TypeKind::Void)
    T = nullptr;
  Value *V = Snippet.finish(Code, T, Result);
  if (T && T->IR)
    C.define(V);
  else if (T)
    C.defineWhole(V);
}

void spirv::ride(Context &C) {
  validateRider(C);
  if (!isRepeatable(C))
    return ride(C, OpCode::None);
  // The users check the operands again, but one that is not defined yet could
  // be defined by this instruction itself.
  C.Input.forEachId(C.current(), [&](uint32_t Id) {
    if (&C.instruction(Id) >= C.FirstFunction)
      C.peek(Id);
  });
  C.defineCopy({nullptr, nullptr, C.KeptPath});
}
