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

/// The extensions that add nothing to the grammar, and need no special
/// handling.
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
    return lowerArithmetic(C) || lowerComposite(C);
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
  bool add(Decorations &Decor, ArrayRef<uint32_t> Words);
  void applyGroup(bool ToMembers);
  void declareConstant();
  void declareSpecConstant();

  Context &C;
  ModuleParts Parts;
  bool HasMemoryModel = false;
  /// The index in the interface, by id and default value.
  DenseMap<std::pair<uint32_t, Constant *>, unsigned> SpecIndices;
  /// Types refer to the decorations, which must not change afterwards.
  bool HasGlobals = false;
  /// The decorations of each decoration group.
  DenseMap<uint32_t, SmallVector<ArrayRef<uint32_t>, 2>> Groups;
};

} // namespace

void DeclarationReader::checkExtension() {
  const std::string Name = decodeString(C.words());
  if (!findExtension(Name) && !is_contained(PermissiveExtensions, Name) &&
      !C.mayRide())
    C.fail(unsupported("unknown extension '{0}'"), Name);
}

void DeclarationReader::importInstructions() {
  const std::string Name = decodeString(C.words());
  if (StringRef(Name).starts_with(NonSemanticPrefix) ||
      is_contained(DebugSets, Name))
    C.definition(C.current()).IsNonSemantic = true;
  else if (!isGLSLSet(C.current()) && !C.mayRide())
    C.fail(unsupported("the instruction set '{0}' is not supported"), Name);
}

void DeclarationReader::checkMemoryModel() {
  HasMemoryModel = true;
  C.HasVulkanModel = spv::MemoryModel(C.word(1)) == spv::MemoryModel::Vulkan;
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
    // Each use is checked by itself.
    if (!is_contained(C.Capabilities, spv::Capability(C.word(0))))
      C.Capabilities.push_back(spv::Capability(C.word(0)));
    if (spv::Capability(C.word(0)) == spv::Capability::Kernel)
      C.fail(unsupported("the module is for OpenCL (Capability Kernel), but "
                         "only Vulkan's SPIR-V can be read"));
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
    return true;
  case Op::OpSource:
  case Op::OpSourceContinued:
  case Op::OpSourceExtension:
  case Op::OpModuleProcessed:
    Parts.Sources.push_back(&C.current());
    return true;
  default:
    return false;
  }
}

/// Returns false for a decoration that only the kept SPIR-V can express.
bool DeclarationReader::add(Decorations &Decor, ArrayRef<uint32_t> Words) {
  if (Decor.add(Words))
    return true;
  if (!C.mayRide())
    C.refuse(OperandKind::Decoration, Words[0]);
  Decor.HasUnknown = true;
  return false;
}

void DeclarationReader::decorate(uint32_t Id, ArrayRef<uint32_t> Words) {
  const auto Kind = spv::Decoration(Words[0]);
  C.HasVolatile |= Kind == spv::Decoration::Volatile;
  if (isHint(Kind))
    return;
  if (C.instruction(Id).opcode() == Op::OpDecorationGroup)
    Groups[Id].push_back(Words);
  else if (Kind == spv::Decoration::NoContraction)
    C.definition(Id).IsPrecise = true;
  else if (Kind == spv::Decoration::RelaxedPrecision &&
           !isVariable(C.instruction(Id)))
    C.definition(Id).IsRelaxed = true;
  else if (Kind == spv::Decoration::FPFastMathMode && !C.mayRide())
    C.definition(Id).IsPrecise |= (Words[1] & FastEnough) != FastEnough;
  else if (Kind == spv::Decoration::NonUniform)
    C.definition(Id).IsNonUniform = true;
  else if (Kind == spv::Decoration::BuiltIn &&
           spv::BuiltIn(Words[1]) == spv::BuiltIn::WorkgroupSize)
    Parts.WorkgroupSize = Id;
  else if (!add(C.editDecorations(Id), Words))
    C.definition(Id).HasExactMode = true;
}

void DeclarationReader::decorateMember(uint32_t Id, uint32_t Member,
                                       ArrayRef<uint32_t> Words) {
  C.HasVolatile |= spv::Decoration(Words[0]) == spv::Decoration::Volatile;
  add(C.editDecorations(Id, Member), Words);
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
    return C.opcode() == Op::OpDecorationGroup ||
           (C.mayRide() && isAnnotation(C.current()));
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
  // glslang declares a workgroup's size twice with one id.
  const auto [Known, IsNew] =
      SpecIndices.try_emplace({SpecId, Default}, C.IF.SpecConstants.size());
  if (IsNew)
    C.IF.SpecConstants.push_back({C.name(Id), SpecId, C.resultType().Scalar,
                                  Bits.getZExtValue(), C.keeps() ? Id : 0});
  C.definition(Id).SpecIndex = Known->second;
  C.definition(Id).IsSpecialized = true;
  C.Kept.keep(Id);
  Parts.SpecConstants.push_back(&C.current());
}

void DeclarationReader::declareConstant() {
  const ParsedInstruction &I = C.current();
  Definition &Def = C.definition(I);
  const Op Opcode = C.opcode();
  const bool IsScalar =
      (Opcode >= Op::OpConstantTrue && Opcode <= Op::OpConstant) ||
      (Opcode >= Op::OpSpecConstantTrue && Opcode <= Op::OpSpecConstant);
  if (!IsScalar)
    C.Input.forEachId(I, [&](uint32_t Id) {
      Def.IsSpecialized |= C.definition(Id).IsSpecialized;
      Def.IsKept |= C.definition(Id).IsKept;
    });
  Def.IsKept |=
      C.keeps() && (C.resultType().IsForeign || !C.resultType().isData());
  if (!Def.IsKept && IsScalar && Opcode > Op::OpConstant)
    declareSpecConstant();
  else if (!Def.IsKept && IsScalar)
    C.define(getScalarConstant(C));
  else if (Def.IsKept || !lowerDerivedConstant(C))
    Def.IsKept = true;
  else if (Def.IsSpecialized)
    Parts.SpecConstants.push_back(&I);

  if (Def.IsKept) {
    Def.IsSpecialized = true;
    if (!C.mayRide())
      C.fail(unsupported("this constant can be translated only to SPIR-V"));
    return;
  }
  if (Def.Value.Type && Def.Value.Type->IR)
    Def.Default = dyn_cast<Constant>(Def.Value.Leaves[0]);
  if (Opcode != Op::OpSpecConstantOp || Def.IsSpecialized)
    return;
  if (isa_and_nonnull<ConstantInt>(Def.Default))
    C.Kept.fold(I.Result, *Def.Default);
  else if (Def.Block)
    Parts.SpecConstants.push_back(&I);
}

bool DeclarationReader::readGlobal() {
  HasGlobals = true;
  switch (C.opcode()) {
  case Op::OpVariable:
    if (!isGlobalVariable(C.current()))
      C.fail("a Function variable must be in a function");
    else if (C.words().size() > 1 &&
             getStorageClass(C.current()) != spv::StorageClass::Output)
      Parts.Initialized.push_back(&C.current());
    return true;
  case Op::OpUndef:
    return lowerComposite(C);
  default:
    if (C.current().Info->Class != InstructionClass::Constant)
      return declareType(C) || (C.mayRide() && isVariable(C.current()));
    declareConstant();
    return true;
  }
}

ModuleParts DeclarationReader::read() {
  C.FirstFunction =
      find_if(C.Input.instructions(), [](const ParsedInstruction &I) {
        return I.opcode() == Op::OpFunction;
      });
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
  // A constant expression that does not fold, such as a division by zero, needs
  // a function to be built in.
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
  for (const ParsedInstruction *I : Parts.SpecConstants) {
    if (!C.spend())
      return;
    C.enter(*I);
    if (!lowerDerivedConstant(C))
      C.define(
          C.B.createSpecConstant(C.resultLeaf(), C.definition(*I).SpecIndex));
  }
}

void spirv::keepDerivedConstants(Context &C, const ModuleParts &Parts) {
  for (const ParsedInstruction *I : Parts.SpecConstants)
    C.definition(*I).IsKept |=
        I->opcode() > Op::OpSpecConstant && C.definition(*I).IsSpecialized;
}
