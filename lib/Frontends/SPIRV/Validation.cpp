//===- Validation.cpp - Checks what is repeated ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks the rules of SPIR-V that a damaged module most often breaks. This is
/// no complete validator. A module that fails here is rebuilt from the IR,
/// which has checks of its own.
///
//===----------------------------------------------------------------------===//

#include "Validation.h"
#include "Variable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

/// Whether nothing follows the string that \p Words start with.
static bool isString(ArrayRef<uint32_t> Words) {
  const auto HasZeroByte = [](uint32_t Word) {
    return ((Word - 0x01010101) & ~Word & 0x80808080) != 0;
  };
  return find_if(Words, HasZeroByte) + 1 == Words.end();
}

/// Whether the module has declared a capability that allows an enumerant.
static bool isEnabled(Context &C, OperandKind Kind, uint32_t Value) {
  const ArrayRef<spv::Capability> Enabling =
      findEnumerant(Kind, Value)->capabilities();
  return Enabling.empty() || Enabling[0] == spv::Capability::Shader ||
         any_of(Enabling, [&](spv::Capability Needed) {
           return any_of(C.Capabilities, [&](spv::Capability Declared) {
             return implies(Declared, Needed);
           });
         });
}

/// Whether a variable or a member of the type \p Type may be the built-in \p
/// Value.
static bool canBeBuiltin(Context &C, uint32_t Value, uint32_t Type) {
  const Builtin Kind = findBuiltin(Value);
  // Compilers declare these two in every gl_PerVertex.
  if (Kind != Builtin::ClipDistance && Kind != Builtin::CullDistance &&
      !isEnabled(C, OperandKind::BuiltIn, Value))
    return false;
  if (Kind == Builtin::None)
    return true;
  const TypeInfo &Declared = C.type(Type);
  const TypeInfo &Leaf = (Declared.Kind == TypeKind::Pointer && Declared.Element
                              ? *Declared.Element
                              : Declared)
                             .withoutArrays();
  const Varying Wanted = Varying::forBuiltin(Kind);
  // A mask of lanes may be one 64-bit integer too.
  return Leaf.Scalar == ScalarType::U64 ||
         (Leaf.getComponents() == Wanted.Components &&
          isFloat(Leaf.Scalar) == isFloat(Wanted.Type) &&
          getBitWidth(Leaf.Scalar) == getBitWidth(Wanted.Type));
}

/// Whether \p Words, a decoration and its parameters, suit something of the
/// type \p Type.
static bool isValidDecoration(Context &C, ArrayRef<uint32_t> Words,
                              uint32_t Type) {
  return isEnabled(C, OperandKind::Decoration, Words[0]) &&
         (Decoration(Words[0]) != Decoration::BuiltIn || !Type ||
          canBeBuiltin(C, Words[1], Type));
}

static bool canDecorate(Decoration Kind, const ParsedInstruction &Target) {
  const auto IsVariableIn = [&](std::initializer_list<StorageClass> Classes) {
    return isVariable(Target) && is_contained(Classes, getStorageClass(Target));
  };
  if (Target.opcode() == Op::OpDecorationGroup)
    return true;
  switch (Kind) {
  case Decoration::SpecId:
    return Target.Info->Class == InstructionClass::Constant;
  case Decoration::BuiltIn:
    return isGlobalVariable(Target) ||
           Target.Info->Class == InstructionClass::Constant;
  case Decoration::Location:
  case Decoration::Component:
    return isGlobalVariable(Target);
  case Decoration::DescriptorSet:
  case Decoration::Binding:
    return isVariable(Target) &&
           !IsVariableIn({StorageClass::Input, StorageClass::Output,
                          StorageClass::Private, StorageClass::Function,
                          StorageClass::Workgroup, StorageClass::PushConstant});
  case Decoration::Block:
  case Decoration::BufferBlock:
    return Target.opcode() == Op::OpTypeStruct;
  case Decoration::RowMajor:
  case Decoration::ColMajor:
  case Decoration::MatrixStride:
    return false;
  case Decoration::NonWritable:
  case Decoration::NonReadable:
    return Target.Info->Class != InstructionClass::Type;
  default:
    return true;
  }
}

/// Checks the built-ins that need a certain kind of target.
static bool canHoldItsBuiltin(Context &C, const ParsedInstruction &Target) {
  const Decorations &Decor = C.decorations(Target.Result);
  switch (spv::BuiltIn(Decor.BuiltIn)) {
  case spv::BuiltIn::TessLevelOuter:
  case spv::BuiltIn::TessLevelInner:
    return Decor.Rate.has_value();
  case spv::BuiltIn::WorkgroupSize:
    return !isVariable(Target);
  default:
    return true;
  }
}

static bool isValidAnnotation(Context &C, const ParsedInstruction &I) {
  const ArrayRef<uint32_t> Words = I.operands();
  // Optimizers leave the names of what they have removed.
  const ParsedInstruction *Target = C.Input.definition(Words[0]);
  if (!Target)
    return true;
  switch (I.opcode()) {
  case Op::OpName:
    return isString(Words.drop_front());
  case Op::OpDecorate:
    return canHoldItsBuiltin(C, *Target) &&
           canDecorate(Decoration(Words[1]), *Target) &&
           isValidDecoration(C, Words.drop_front(), Target->ResultType);
  case Op::OpMemberName:
  case Op::OpMemberDecorate:
    if (Target->opcode() != Op::OpTypeStruct ||
        Words[1] >= Target->operands().size())
      return false;
    if (I.opcode() == Op::OpMemberName)
      return isString(Words.drop_front(2));
    return !is_contained({Decoration::SpecId, Decoration::Block,
                          Decoration::BufferBlock, Decoration::ArrayStride,
                          Decoration::DescriptorSet, Decoration::Binding},
                         Decoration(Words[2])) &&
           isValidDecoration(C, Words.drop_front(2),
                             Target->operands()[Words[1]]);
  default:
    return true;
  }
}

static bool isValidVariable(Context &C, const ParsedInstruction &Var) {
  const TypeInfo &Pointer = C.type(Var.ResultType);
  if (Pointer.Kind != TypeKind::Pointer || !Pointer.Element ||
      Pointer.Declaration->operands()[0] != Var.operands()[0])
    return false;
  const TypeInfo &Content = *Pointer.Element;
  if (const TypeInfo &Block = Content.withoutArrays();
      Block.Kind == TypeKind::Struct &&
      is_contained({StorageClass::Uniform, StorageClass::StorageBuffer,
                    StorageClass::PushConstant},
                   getStorageClass(Var))) {
    const Decorations &Decor = C.decorations(Block.Declaration->Result);
    return Decor.Block || Decor.BufferBlock;
  }
  // Only an invocation's own variables may hold a logical pointer.
  return isPerInvocation(Var) || Content.Kind != TypeKind::Pointer ||
         Content.IR;
}

static bool isValidDeclaration(Context &C, const ParsedInstruction &I) {
  // LongVectorEXT, which older headers lack.
  constexpr auto LongVector = spv::Capability(5425);
  const ArrayRef<uint32_t> Words = I.operands();
  switch (I.opcode()) {
  case Op::OpSource:
    return findEnumerant(OperandKind::SourceLanguage, Words[0]) &&
           (Words.size() < 4 || isString(Words.drop_front(3)));
  case Op::OpCapability: {
    const GrammarEntry *Entry =
        findEnumerant(OperandKind::Capability, Words[0]);
    return Entry &&
           !is_contained({spv::Capability::Kernel, spv::Capability::Addresses},
                         spv::Capability(Words[0])) &&
           !is_contained(Entry->capabilities(), spv::Capability::Kernel);
  }
  case Op::OpMemoryModel:
    return isEnabled(C, OperandKind::MemoryModel, Words[1]);
  case Op::OpExecutionMode:
    return isEnabled(C, OperandKind::ExecutionMode, Words[1]);
  case Op::OpExtInstImport:
    // The other sets are named for their extension or for their vendor.
    return isGLSLSet(I) || C.definition(I).IsNonSemantic ||
           any_of(std::array{"SPV_", "Arm.", "TOSA."}, [&](StringRef Prefix) {
             return StringRef(decodeString(Words)).starts_with(Prefix);
           });
  case Op::OpSourceExtension:
  case Op::OpModuleProcessed:
  case Op::OpExtension:
    return isString(Words);
  case Op::OpTypeInt:
  case Op::OpTypeFloat:
    // An integer has a signedness, and a float of 16 bits or less may have an
    // encoding.
    return isPowerOf2_32(Words[0]) && Words[0] >= 4 && Words[0] <= 64 &&
           (I.opcode() == Op::OpTypeInt ? Words[1] <= 1
                                        : Words.size() == 1 || Words[0] <= 16);
  case Op::OpTypeVector:
    return (Words[1] >= 2 && Words[1] <= 4) ||
           is_contained(C.Capabilities, LongVector);
  case Op::OpTypeMatrix:
    return Words[1] >= 2 && Words[1] <= 4 &&
           C.instruction(Words[0]).opcode() == Op::OpTypeVector;
  case Op::OpTypeImage: {
    enum { Dim = 1, Depth, Arrayed, Multisampled, Sampled, Format };
    return Words[Depth] <= 2 && Words[Arrayed] <= 1 &&
           Words[Multisampled] <= 1 &&
           isEnabled(C, OperandKind::Dim, Words[Dim]) &&
           isEnabled(C, OperandKind::ImageFormat, Words[Format]);
  }
  case Op::OpTypeStruct:
    return none_of(Words, [&](uint32_t Member) {
      return C.decorations(I.Result).Block && C.decorations(Member).Block;
    });
  case Op::OpConstantComposite:
    if (const TypeInfo &T = C.type(I.ResultType); T.Kind == TypeKind::Vector)
      return all_of(Words, [&](uint32_t Part) {
        return C.instruction(Part).ResultType == T.Element->Declaration->Result;
      });
    return C.type(I.ResultType).isComposite() ||
           C.type(I.ResultType).Kind == TypeKind::Unknown;
  case Op::OpVariable:
    return isValidVariable(C, I);
  default:
    return !isAnnotation(I) || isValidAnnotation(C, I);
  }
}

/// A decoration's parameters, by its target, its member and its kind.
using DecorationMap =
    DenseMap<std::tuple<uint32_t, uint32_t, uint32_t>, ArrayRef<uint32_t>>;

/// Notes a decoration, and returns whether the output would have it twice.
static bool repeatsDecoration(const ParsedInstruction &I, DecorationMap &Seen) {
  const bool IsMember = I.opcode() == Op::OpMemberDecorate;
  if (!IsMember && I.opcode() != Op::OpDecorate)
    return false;
  const ArrayRef<uint32_t> Words = I.operands(),
                           Rest = Words.drop_front(1 + IsMember);
  // No two members of a struct may be the same built-in.
  if (IsMember && Decoration(Rest[0]) == Decoration::BuiltIn &&
      !Seen.try_emplace({Words[0], Rest[1], Unassigned}).second)
    return true;
  const auto [Earlier, IsNew] = Seen.try_emplace(
      {Words[0], IsMember ? Words[1] : Unassigned, Rest[0]}, Rest);
  // KeptModule drops a mere copy of an OpDecorate.
  return !IsNew && Decoration(Rest[0]) != Decoration::UserSemantic &&
         (IsMember || Earlier->second != Rest);
}

void spirv::validateDeclarations(Context &C) {
  // Only an extension of AMD's brings the capability Groups to Vulkan.
  const auto IsExtension = [](const ParsedInstruction &I) {
    return I.opcode() == Op::OpExtension;
  };
  const bool ForbidsGroups =
      is_contained(C.Capabilities, spv::Capability::Groups) &&
      none_of(C.Input.instructions(), IsExtension);
  const auto IsForbidden = [&](const ParsedInstruction &I) {
    return ForbidsGroups && I.opcode() == Op::OpCapability &&
           spv::Capability(I.operands()[0]) == spv::Capability::Groups;
  };
  DecorationMap Seen;
  // Going backwards blames a wrong type, and not the decorations that need it.
  for (const ParsedInstruction &I : reverse(C.Input.instructions())) {
    if ((&I < C.FirstFunction || I.opcode() == Op::OpVariable) &&
        (!isValidDeclaration(C, I) || IsForbidden(I) ||
         repeatsDecoration(I, Seen))) {
      C.enter(I);
      return C.fail(
          "the instruction breaks a rule of SPIR-V; spirv-val will name it");
    }
  }
}

void spirv::validateModes(Context &C, const ModuleParts &Parts) {
  using Mode = spv::ExecutionMode;
  const auto Has = [&](Mode Which) {
    return any_of(Parts.KnownModes, [&](const ParsedInstruction *I) {
      return Mode(I->operands()[1]) == Which;
    });
  };
  if (C.EntryStage == Stage::Pixel && !Has(Mode::OriginUpperLeft))
    C.fail("the pixel shader lacks the mode OriginUpperLeft");
  if (C.IF.findOutput(Builtin::FragDepth) != Unassigned &&
      !Has(Mode::DepthReplacing))
    C.fail(
        "the pixel shader writes FragDepth, but lacks the mode DepthReplacing");
  if (C.EntryStage == Stage::Compute && !Parts.WorkgroupSize &&
      Parts.OtherModes.empty() && !Has(Mode::LocalSize) &&
      !Has(Mode::LocalSizeId))
    C.fail("the compute shader has no workgroup size");
  if (!hasWorkgroup(C.EntryStage) && Has(Mode::LocalSize))
    C.fail("a {0} shader cannot have the mode LocalSize",
           getEnumName(C.EntryStage));
}

std::optional<uint64_t> spirv::validateLayout(Context &C, unsigned Type) {
  const DataType &T = C.IF.Types[Type];
  if (!C.spend())
    return std::nullopt;
  if (T.Kind == DataKind::Struct) {
    uint64_t End = 0;
    for (const DataMember &Member : T.Members) {
      const std::optional<uint64_t> Size = validateLayout(C, Member.Type);
      const DataType *Leaf = &C.IF.Types[Member.Type];
      while (Leaf->Kind == DataKind::Array)
        Leaf = &C.IF.Types[Leaf->Element];
      const unsigned Alignment = Leaf->Kind == DataKind::Numeric
                                     ? divideCeil(getBitWidth(Leaf->Scalar), 8)
                                     : 1;
      if (!Size || Member.Offset < End || Member.Offset % Alignment)
        return std::nullopt;
      End = SaturatingAdd<uint64_t>(Member.Offset, *Size);
    }
    return End;
  }
  // A matrix is an array of its columns or rows, and a vector one of a single.
  const bool IsArray = T.Kind == DataKind::Array;
  const uint64_t Count = IsArray      ? T.Length
                         : T.RowMajor ? T.Components
                                      : T.Columns;
  const std::optional<uint64_t> Part =
      IsArray ? validateLayout(C, T.Element)
              : (T.RowMajor ? T.Columns : T.Components) *
                    divideCeil(getBitWidth(T.Scalar), 8);
  if (!Part || (Count != 1 && T.Stride < *Part))
    return std::nullopt;
  // Nothing may follow a runtime array.
  return Count ? SaturatingMultiplyAdd<uint64_t>(Count - 1, T.Stride, *Part)
               : UINT32_MAX;
}
