//===- HandleOperations.cpp - DXIL's handles ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the resource that a handle stands for: by its ID, its binding, its
/// global, or the type that a heap's descriptor is said to have.
///
//===----------------------------------------------------------------------===//

#include "Operations.h"
#include "shaderopt/IR/DescriptorHeap.h"

using namespace llvm;

namespace shaderopt::dxil {

namespace {

/// In the first word of an annotation.
enum PropertyFlag : uint32_t {
  IsUAV = 1 << 12,
  IsOrdered = 1 << 13,
  IsCoherent = 1 << 14,
  Compares = 1 << 15,
  IsReorderCoherent = 1 << 16,
};

} // namespace

/// Returns the element \p Register of the first range that \p Matches.
template <typename Fn>
static Value *returnElement(const Call &C, uint64_t Class, Value *Register,
                            bool NonUniform, Fn Matches) {
  const std::optional<RegisterClass> Wanted = getRegisterClass(Class);
  for (const auto [Resource, R] : enumerate(C.L.P.Resources)) {
    const d3d::Declaration &D = R.Declaration;
    if (D.Class != Wanted || !Matches(R))
      continue;
    Value *Index = nullptr;
    if (D.Count != 1) {
      // DXC has added the first register, unless it could fold that away.
      Value *First = C.B.getInt32(D.Register);
      auto *Sum = dyn_cast<AddOperator>(Register);
      Index = Sum && Sum->getOperand(1) == First
                  ? Sum->getOperand(0)
                  : C.B.CreateSub(Register, First);
    }
    return C.returnSlot(
        Slot::handle(C.L.Resources.getHandle(Resource, Index, NonUniform)));
  }
  return C.L.fail(
      "the handle names a resource that dx.resources does not declare");
}

Value *lowerCreateHandle(const Call &C) {
  return returnElement(
      C, C.constant(0), C[2], C.constant(3),
      [&](const ResourceRange &R) { return R.ID == C.constant(1); });
}

Value *lowerCreateHandleFromBinding(const Call &C) {
  enum Member : uint8_t { Lower, Upper, Space, Class };
  const auto Get = [&](Member M) {
    return C.L.Source.getIntegerMember(C.id(0), M).value_or(UINT64_MAX);
  };
  const uint64_t First = Get(Lower), InSpace = Get(Space);
  return returnElement(C, Get(Class), C[1], C.constant(2),
                       [&](const ResourceRange &R) {
                         return R.Declaration.Register == First &&
                                R.Declaration.Space == InSpace;
                       });
}

Value *lowerCreateHandleForLib(const Call &C) {
  const Slot S = C.L.getSlot(C.id(0));
  if (S.Kind == Slot::Handle || S.Kind == Slot::HeapEntry)
    return C.returnSlot(S);
  if (S.Kind != Slot::Symbol)
    return C.L.fail(
        "the operand is not the global of a resource in dx.resources");
  return C.returnSlot(
      Slot::handle(C.L.Resources.getHandle(S.ID, S.V, S.NonUniform)));
}

Value *lowerCreateHandleFromHeap(const Call &C) {
  return C.returnSlot(
      {Slot::HeapEntry, C.constant(2) != 0, C.constant(1) != 0, C[0]});
}

/// The two words of an annotation, if it is a constant.
static std::optional<uint64_t> getProperties(const bc::Module &M,
                                             bc::ValueID ID) {
  const std::optional<uint64_t> Low = M.getIntegerMember(ID, 0),
                                High = M.getIntegerMember(ID, 1);
  if (!Low || !High)
    return std::nullopt;
  return *Low | *High << 32;
}

/// Whether a 64-bit atomic uses a handle with these properties. An annotation
/// describes a 64-bit texel as two words, so only its uses reveal the type.
static bool hasWideAtomics(Lowering &L, uint64_t Properties) {
  const bc::Module &M = L.Source;
  const auto Note = [&](const bc::Instruction &Atomic) {
    const bc::Value &Handle = M.Values[Atomic.Operands[2]];
    if (M.Values[Atomic.Operands.back()].Ty->isIntegerTy(64) &&
        Handle.Kind == bc::ValueKind::Instruction &&
        M.Instructions[Handle.Data].Opcode == Instruction::Call)
      L.WideAtomicViews->push_back(
          getProperties(M, M.Instructions[Handle.Data].Operands.back())
              .value_or(0));
  };
  if (!L.WideAtomicViews) {
    L.WideAtomicViews.emplace();
    L.forEachCall(Operation::AtomicBinOp, Note);
    L.forEachCall(Operation::AtomicCompareExchange, Note);
  }
  return is_contained(*L.WideAtomicViews, Properties);
}

static d3d::Declaration describeView(Lowering &L, uint64_t Properties) {
  d3d::Declaration D;
  D.Count = 0;
  D.Kind = static_cast<d3d::ResourceKind>(Properties & UINT8_MAX);
  if (D.Kind == d3d::ResourceKind::CBuffer)
    D.Class = RegisterClass::B;
  else if (D.Kind == d3d::ResourceKind::Sampler)
    D.Class = RegisterClass::S;
  else
    D.Class = Properties & IsUAV ? RegisterClass::U : RegisterClass::T;
  D.Ordered = Properties & IsOrdered;
  D.Coherent = Properties & (IsCoherent | IsReorderCoherent);
  D.Compares = Properties & Compares;
  // The second word is a size, or it has a byte each for a texel's component
  // type, its components and its samples.
  D.Size = Hi_32(Properties);
  if (D.Class == RegisterClass::T)
    D.NumSamples = (D.Size >> (2 * CHAR_BIT)) & UINT8_MAX;
  const bool MayBeWide =
      D.Class == RegisterClass::U && D.Kind <= d3d::ResourceKind::TypedBuffer;
  D.TexelType = getTexelType(D.Size & UINT8_MAX,
                             MayBeWide && hasWideAtomics(L, Properties));
  return D;
}

Value *lowerAnnotateHandle(const Call &C) {
  Lowering &L = C.L;
  const Slot S = L.getSlot(C.id(0));
  const std::optional<uint64_t> Properties = getProperties(L.Source, C.id(1));
  if (S.Kind == Slot::Handle) {
    // A local variable may be `globallycoherent` where its resource is not.
    if (Properties.value_or(0) & (IsCoherent | IsReorderCoherent))
      L.Resources.makeCoherent(S.getHandle());
    return C.returnSlot(S);
  }
  // The bits after the last flag are reserved.
  if (S.Kind != Slot::HeapEntry || !Properties ||
      Lo_32(*Properties) >= 2 * IsReorderCoherent)
    return L.fail("it needs a handle and valid, constant properties");

  const auto [View, IsNew] = L.HeapViews.try_emplace(*Properties);
  if (IsNew) {
    Expected<unsigned> Resource =
        L.Resources.declare(describeView(L, *Properties));
    if (!L.check(Resource.takeError()))
      return nullptr;
    placeInHeap(L.IF, View->second = *Resource);
  }
  if (S.ID != (L.IF.Resources[View->second].Descriptor == Descriptor::Sampler))
    return L.fail("a sampler must come from SamplerDescriptorHeap, and any "
                  "other resource from ResourceDescriptorHeap");
  return C.returnSlot(
      Slot::handle(L.Resources.getHandle(View->second, S.V, S.NonUniform)));
}

} // namespace shaderopt::dxil
