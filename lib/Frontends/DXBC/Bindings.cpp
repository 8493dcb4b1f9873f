//===- Bindings.cpp - Resource registers ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the declarations of `cb`, `t`, `s` and `u` registers into resources,
/// and their uses into handles.
///
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#include "shaderopt/Frontends/D3D/Arithmetic.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;
using d3d::ResourceKind;

/// Direct3D 11's slots.
static constexpr unsigned NumConstantBufferSlots = 14, NumTextureSlots = 128;

static ResourceKind getResourceKind(ViewDimension Dim) {
  static constexpr ResourceKind Kinds[] = {
      ResourceKind::Invalid,          ResourceKind::TypedBuffer,
      ResourceKind::Texture1D,        ResourceKind::Texture2D,
      ResourceKind::Texture2DMS,      ResourceKind::Texture3D,
      ResourceKind::TextureCube,      ResourceKind::Texture1DArray,
      ResourceKind::Texture2DArray,   ResourceKind::Texture2DMSArray,
      ResourceKind::TextureCubeArray, ResourceKind::RawBuffer,
      ResourceKind::StructuredBuffer};
  return to_underlying(Dim) < std::size(Kinds) ? Kinds[to_underlying(Dim)]
                                               : ResourceKind::Invalid;
}

static ScalarType getTexelType(ReturnType Type) {
  switch (Type) {
  case ReturnType::UNorm:
  case ReturnType::SNorm:
  case ReturnType::Float:
    return ScalarType::F32;
  case ReturnType::SInt:
    return ScalarType::I32;
  default:
    // A `tbuffer` is mixed, and a double is two words.
    return ScalarType::U32;
  }
}

static std::pair<RegisterType, RegisterClass> getDeclaredClass(Opcode Op) {
  switch (Op) {
  case Opcode::DclConstantBuffer:
    return {RegisterType::ConstantBuffer, RegisterClass::B};
  case Opcode::DclSampler:
    return {RegisterType::Sampler, RegisterClass::S};
  case Opcode::DclUAVTyped:
  case Opcode::DclUAVRaw:
  case Opcode::DclUAVStructured:
    return {RegisterType::UAV, RegisterClass::U};
  default:
    return {RegisterType::Resource, RegisterClass::T};
  }
}

void Bindings::declareConstantBufferArray() {
  d3d::Declaration D;
  D.Class = RegisterClass::B;
  D.Count = NumConstantBufferSlots;
  D.Size = MaxUniformBufferSize;
  ConstantBufferArray = cantFail(Resources.declare(D));
}

static void describeView(const Statement &S, d3d::Declaration &D) {
  if (S.Info->takes(SuffixSet::UAV)) {
    D.Coherent = S.get(field::Coherent);
    D.Ordered = S.get(field::RasterOrdered);
  }
  if (S.Info->takes(SuffixSet::Texture)) {
    D.Kind = getResourceKind(S.get<ViewDimension>(field::Dimension));
    if (!S.Info->takes(SuffixSet::UAV))
      D.NumSamples = S.get(field::SampleCount);
    D.TexelType = getTexelType(field::ReturnType.get<ReturnType>(S.Words[0]));
  } else if (S.Info->NumWords) {
    D.Kind = ResourceKind::StructuredBuffer;
    D.Size = S.Words[0];
  } else {
    D.Kind = ResourceKind::RawBuffer;
  }
}

void Bindings::declare(const Statement &S) {
  const Operand &Op = S.Operands.front();
  const bool HasRanges = Ctx.Model.hasRanges();
  const auto [Type, Class] = getDeclaredClass(S.opcode());
  if (Op.Type != Type ||
      Op.NumIndices != (HasRanges ? MaxIndices : getInfo(Type).NumIndices))
    return Ctx.fail("it names the wrong kind of register");
  // Each phase of a hull shader may declare it again.
  if (ByRegister.contains(getKey(Op)) ||
      (Class == RegisterClass::B && ConstantBufferArray != Unassigned))
    return;

  d3d::Declaration D;
  D.Class = Class;
  D.Register = Op.Values[getSlotIndex()];
  if (HasRanges) {
    const uint32_t Last = Op.Values[2];
    if (Last < D.Register)
      return Ctx.fail("the range ends before it starts");
    D.Count = Last == UnboundedRange ? 0 : Last - D.Register + 1;
    D.Space = S.Words.back();
  }
  if (Class == RegisterClass::B)
    D.Size = std::min<uint64_t>(
        uint64_t{HasRanges ? S.Words[0].value() : Op.Values[1]} * RegisterSize,
        MaxUniformBufferSize);
  else if (Class == RegisterClass::S)
    D.Compares =
        S.get<SamplerMode>(field::SamplerMode) == SamplerMode::Comparison;
  else
    describeView(S, D);
  if (const std::optional<unsigned> Resource =
          Ctx.check(Resources.declare(D))) {
    ByRegister[getKey(Op)] = *Resource;
    if (D.Register < NumTextureSlots)
      Entries.push_back({*Resource, &S});
  }
}

/// Whether the resource of \p Declaration has the kind and type that the
/// instruction \p User expects.
static bool suits(const Statement &Declaration, const Statement &User) {
  if (Declaration.opcode() == Opcode::DclSampler)
    return true;
  d3d::Declaration D;
  describeView(Declaration, D);
  const uint32_t Shape = User.extension(InstructionExtension::Dimension);
  const uint32_t Texels = User.extension(InstructionExtension::ReturnTypes);
  if (Shape && (D.Kind != getResourceKind(
                              field::HintDimension.get<ViewDimension>(Shape)) ||
                D.Size != field::HintStride.get(Shape)))
    return false;
  return !Texels || !Declaration.Info->takes(SuffixSet::Texture) ||
         D.TexelType ==
             getTexelType(field::HintReturnType.get<ReturnType>(Texels));
}

/// A class instance names its textures and samplers by slot at run time.
std::optional<d3d::Handle> Bindings::choose(const Operand &Op, Value *Slot,
                                            const Statement &User) {
  std::optional<d3d::Handle> Choice;
  for (const auto [Resource, Declaration] : Entries) {
    const Operand &Declared = Declaration->Operands.front();
    if (Declared.Type != Op.Type || !suits(*Declaration, User))
      continue;
    const d3d::Handle Next = Resources.getHandle(Resource);
    if (!Choice) {
      Choice = Next;
    } else if (Resources.areAlike(*Choice, Next)) {
      Value *Chosen =
          Ctx.B.CreateICmpEQ(Slot, Ctx.B.getIndex(Declared.Values[0]));
      Choice->V = Ctx.B.CreateSelect(Chosen, Next.V, Choice->V);
      Choice->Index = nullptr;
    } else {
      Ctx.fail("the register is indexed at run time, but the instruction does "
               "not say which kind of resource it expects");
    }
  }
  if (!Choice)
    Ctx.fail(
        "no declared '{0}' register has the kind that this instruction expects",
        getInfo(Op.Type).Spelling);
  return Choice;
}

std::optional<d3d::Handle> Bindings::getHandle(const Operand &Op, Value *Slot,
                                               const Statement *User) {
  if (Op.Type == RegisterType::ConstantBuffer &&
      ConstantBufferArray != Unassigned)
    return Resources.getHandle(
        ConstantBufferArray,
        d3d::createClampedIndex(Ctx.B, Slot, NumConstantBufferSlots));
  if (Op.Relative[0] && User && !Ctx.Model.hasRanges())
    return choose(Op, Slot, *User);

  const auto Found = ByRegister.find(getKey(Op));
  if (Found == ByRegister.end() || Op.Relative[0]) {
    Ctx.fail("{0}{1} is not declared", getInfo(Op.Type).Spelling, Op.Values[0]);
    return std::nullopt;
  }
  const Resource &R = Ctx.IF.Resources[Found->second];
  if (!R.IsArray)
    return Resources.getHandle(Found->second);
  // The operand counts from the start of the register space, but the handle's
  // index counts from the start of the range. The compiler usually added that
  // start, so strip its addition if possible.
  using namespace PatternMatch;
  Value *Index = nullptr;
  if (!match(Slot, m_Add(m_Value(Index), m_SpecificInt(R.Register))))
    Index = Ctx.B.CreateSub(Slot, Ctx.B.getIndex(R.Register));
  Ctx.DependsOnLanes |= !Op.NonUniform && isa<llvm::Instruction>(Index);
  return Resources.getHandle(Found->second, Index, Op.NonUniform);
}
