//===- Declarations.cpp - What comes before the functions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads a module's requirements, names, decorations, types and constants.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Variable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

/// The extensions that add nothing to the grammar, and need nothing of us.
static constexpr StringLiteral PermissiveExtensions[] = {
    "SPV_AMD_gpu_shader_half_float",
    "SPV_AMD_gpu_shader_int16",
    "SPV_KHR_non_semantic_info",
};

/// The sets of debug information that are older than the non-semantic ones.
/// DXC writes the second.
static constexpr StringLiteral DebugSets[] = {"DebugInfo",
                                              "OpenCL.DebugInfo.100"};

/// OpExtInstWithForwardRefsKHR, which older headers lack. Only non-semantic
/// sets may use it.
static constexpr Op ExtInstWithForwardRefs = Op(4433);

/// The fast-math flags NotNaN, NotInf, NSZ and AllowContract. The IR keeps all
/// of those effects or none.
static constexpr uint32_t FastEnough = 0x10007;

bool spirv::isDebugInstruction(Context &C) {
  const Op Opcode = C.opcode();
  if (Opcode == Op::OpExtInst || Opcode == ExtInstWithForwardRefs)
    return C.definition(C.word(0)).IsNonSemantic;
  return Opcode == Op::OpLine || Opcode == Op::OpNoLine || Opcode == Op::OpNop;
}

static Constant *getScalarConstant(Context &C) {
  const Op Opcode = C.opcode();
  if (Opcode != Op::OpConstant && Opcode != Op::OpSpecConstant)
    return C.B.getInt1(Opcode == Op::OpConstantTrue ||
                       Opcode == Op::OpSpecConstantTrue);
  Type *T = C.resultLeaf();
  const APInt Bits(T->getScalarSizeInBits(), decodeNumber(C.words()),
                   /*isSigned=*/false, /*implicitTrunc=*/true);
  if (T->isIntegerTy())
    return C.B.getInt(Bits);
  return ConstantFP::get(T->getContext(), APFloat(T->getFltSemantics(), Bits));
}

/// Lowers a constant that is made of others, or of nothing.
static bool lowerDerivedConstant(Context &C) {
  switch (C.opcode()) {
  case Op::OpSpecConstantOp:
    C.unwrap();
    if (!lowerArithmetic(C) && !lowerComposite(C))
      C.fail("{0} cannot make a constant", findOpcode(C.opcode())->name());
    return true;
  case Op::OpConstantComposite:
  case Op::OpSpecConstantComposite:
  case Op::OpConstantNull:
  case Op::OpUndef:
    return lowerComposite(C);
  default:
    return is_contained({ConstantReplicate, SpecConstantReplicate},
                        C.opcode()) &&
           lowerComposite(C);
  }
}

namespace {

class DeclarationReader {
public:
  explicit DeclarationReader(Context &C) : C(C) {}

  ModuleParts read();

private:
  bool readPreamble();
  bool readAnnotation();
  bool readGlobal();
  void checkExtension();
  void importInstructions();
  void checkMemoryModel();
  void decorate(uint32_t Id, ArrayRef<uint32_t> Words);
  void decorateMember(uint32_t Id, uint32_t Member, ArrayRef<uint32_t> Words);
  void applyGroup(bool ToMembers);
  void declareSpecConstant();

  Context &C;
  ModuleParts Parts;
  bool HasMemoryModel = false;
  /// Types refer to the decorations, which must not change afterwards.
  bool HasGlobals = false;
  /// The decorations of each decoration group.
  DenseMap<uint32_t, SmallVector<ArrayRef<uint32_t>, 2>> Groups;
};

} // namespace

void DeclarationReader::checkExtension() {
  const std::string Name = decodeString(C.words());
  if (!findExtension(Name) && !is_contained(PermissiveExtensions, Name))
    C.fail(unsupported("unknown extension '{0}'"), Name);
}

void DeclarationReader::importInstructions() {
  const std::string Name = decodeString(C.words());
  if (StringRef(Name).starts_with(NonSemanticPrefix) ||
      is_contained(DebugSets, Name))
    C.definition(C.current()).IsNonSemantic = true;
  else if (!isGLSLSet(C.current()))
    C.fail(unsupported("the instruction set '{0}' is not supported"), Name);
}

void DeclarationReader::checkMemoryModel() {
  HasMemoryModel = true;
  const auto Addressing = spv::AddressingModel(C.word(0));
  if (Addressing != spv::AddressingModel::Logical &&
      Addressing != spv::AddressingModel::PhysicalStorageBuffer64)
    C.refuse(OperandKind::AddressingModel, C.word(0));
  else if (spv::MemoryModel(C.word(1)) == spv::MemoryModel::OpenCL)
    C.refuse(OperandKind::MemoryModel, C.word(1));
}

bool DeclarationReader::readPreamble() {
  switch (C.opcode()) {
  case Op::OpCapability:
    // The output declares what it needs, and each use is checked by itself.
    if (spv::Capability(C.word(0)) == spv::Capability::Kernel)
      C.fail(unsupported(
          "the module is OpenCL's (Capability Kernel), and only Vulkan's "
          "SPIR-V is read"));
    return true;
  case Op::OpExtension:
    checkExtension();
    return true;
  case Op::OpExtInstImport:
    importInstructions();
    return true;
  case Op::OpMemoryModel:
    checkMemoryModel();
    return true;
  case Op::OpEntryPoint:
    Parts.EntryPoints.push_back(&C.current());
    return true;
  case Op::OpExecutionMode:
  case Op::OpExecutionModeId:
    Parts.Modes.push_back(&C.current());
    return true;
  case Op::OpString:
  case Op::OpSource:
  case Op::OpSourceContinued:
  case Op::OpSourceExtension:
  case Op::OpModuleProcessed:
    return true;
  default:
    return false;
  }
}

void DeclarationReader::decorate(uint32_t Id, ArrayRef<uint32_t> Words) {
  const auto Kind = spv::Decoration(Words[0]);
  if (isHint(Kind))
    return;
  if (C.instruction(Id).opcode() == Op::OpDecorationGroup)
    Groups[Id].push_back(Words);
  else if (Kind == spv::Decoration::NoContraction)
    C.definition(Id).IsPrecise = true;
  else if (Kind == spv::Decoration::FPFastMathMode)
    C.definition(Id).IsPrecise |= (Words[1] & FastEnough) != FastEnough;
  else if (Kind == spv::Decoration::NonUniform)
    C.definition(Id).IsNonUniform = true;
  else if (Kind == spv::Decoration::BuiltIn &&
           spv::BuiltIn(Words[1]) == spv::BuiltIn::WorkgroupSize)
    Parts.WorkgroupSize = Id;
  else if (!C.editDecorations(Id).add(Words))
    C.refuse(OperandKind::Decoration, Words[0]);
}

void DeclarationReader::decorateMember(uint32_t Id, uint32_t Member,
                                       ArrayRef<uint32_t> Words) {
  if (!C.editDecorations(Id, Member).add(Words))
    C.refuse(OperandKind::Decoration, Words[0]);
}

void DeclarationReader::applyGroup(bool ToMembers) {
  if (C.instruction(C.word(0)).opcode() != Op::OpDecorationGroup)
    return C.fail("%{0} is not a decoration group", C.word(0));
  const auto Group = Groups.lookup(C.word(0));
  for (unsigned N = 1; N < C.words().size() && C.spend(Group.size());
       N += ToMembers ? 2 : 1) {
    for (const ArrayRef<uint32_t> Words : Group) {
      if (ToMembers)
        decorateMember(C.word(N), C.word(N + 1), Words);
      else
        decorate(C.word(N), Words);
    }
  }
  C.spend(Group.size());
}

bool DeclarationReader::readAnnotation() {
  switch (C.opcode()) {
  case Op::OpName:
    // Optimizers leave names of what they have removed.
    if (const ParsedInstruction *Target = C.Input.definition(C.word(0)))
      C.definition(*Target).Name = &C.current();
    return true;
  case Op::OpMemberName:
    if (C.Input.definition(C.word(0)))
      C.editDecorations(C.word(0), C.word(1)).MemberName =
          C.words().drop_front(2);
    return true;
  case Op::OpDecorate:
  case Op::OpDecorateId:
  case Op::OpDecorateString:
    decorate(C.word(0), C.words().drop_front());
    return true;
  case Op::OpMemberDecorate:
  case Op::OpMemberDecorateString:
    decorateMember(C.word(0), C.word(1), C.words().drop_front(2));
    return true;
  case Op::OpGroupDecorate:
  case Op::OpGroupMemberDecorate:
    applyGroup(C.opcode() == Op::OpGroupMemberDecorate);
    return true;
  default:
    return C.opcode() == Op::OpDecorationGroup;
  }
}

void DeclarationReader::declareSpecConstant() {
  Constant *Default = getScalarConstant(C);
  C.define(Default);
  const uint32_t Id = C.current().Result;
  const uint32_t SpecId = C.decorations(Id).SpecId;
  if (SpecId == Unassigned || C.failed())
    return;
  const APInt Bits =
      isa<ConstantFP>(Default)
          ? cast<ConstantFP>(Default)->getValue().bitcastToAPInt()
          : Default->getUniqueInteger();
  C.IF.SpecConstants.push_back(
      {C.name(Id), SpecId, C.resultType().Scalar, Bits.getZExtValue()});
  Parts.SpecConstants.push_back(&C.current());
}

bool DeclarationReader::readGlobal() {
  HasGlobals = true;
  switch (C.opcode()) {
  case Op::OpConstant:
  case Op::OpConstantTrue:
  case Op::OpConstantFalse:
    C.define(getScalarConstant(C));
    return true;
  case Op::OpSpecConstant:
  case Op::OpSpecConstantTrue:
  case Op::OpSpecConstantFalse:
    declareSpecConstant();
    return true;
  case Op::OpVariable:
    if (!isGlobalVariable(C.current()))
      C.fail("a Function variable must be in a function");
    else if (C.words().size() > 1 &&
             getStorageClass(C.current()) != spv::StorageClass::Output)
      Parts.Initialized.push_back(&C.current());
    return true;
  case Op::OpSpecConstantOp:
  case Op::OpSpecConstantComposite:
    Parts.SpecConstants.push_back(&C.current());
    return lowerDerivedConstant(C);
  default:
    if (C.opcode() == SpecConstantReplicate)
      Parts.SpecConstants.push_back(&C.current());
    return declareType(C) || lowerDerivedConstant(C);
  }
}

ModuleParts DeclarationReader::read() {
  for (const ParsedInstruction &I : C.Input.instructions()) {
    if (I.opcode() == Op::OpFunction || C.failed())
      break;
    C.enter(I);
    if (isDebugInstruction(C) ||
        (!HasGlobals && (readAnnotation() || readPreamble())))
      continue;
    if (!readGlobal())
      C.fail(
          unsupported("the instruction is not supported, or is out of place"));
  }
  if (!HasMemoryModel)
    C.fail("the module has no OpMemoryModel");
  return std::move(Parts);
}

ModuleParts spirv::readDeclarations(Context &C) {
  // What does not fold to a constant, such as a division by zero, needs a home.
  Function *Scratch =
      Function::Create(FunctionType::get(C.B.getVoidTy(), false),
                       GlobalValue::InternalLinkage, "", C.B.getModule());
  C.B.SetInsertPoint(BasicBlock::Create(C.B.getContext(), "", Scratch));
  ModuleParts Parts = DeclarationReader(C).read();
  if (!Scratch->getEntryBlock().empty())
    C.forgetInstructions();
  C.B.ClearInsertionPoint();
  Scratch->eraseFromParent();
  return Parts;
}

void spirv::lowerSpecConstants(Context &C, const ModuleParts &Parts) {
  unsigned Next = 0;
  for (const ParsedInstruction *I : Parts.SpecConstants) {
    if (!C.spend())
      return;
    C.enter(*I);
    if (!lowerDerivedConstant(C))
      C.define(C.B.createSpecConstant(C.resultLeaf(), Next++));
  }
}
