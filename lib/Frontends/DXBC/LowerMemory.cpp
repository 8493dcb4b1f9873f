//===- LowerMemory.cpp - Lowers accesses to words in memory ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the accesses to raw and structured buffers and shared memory, and the
/// counters and atomic operations.
///
//===----------------------------------------------------------------------===//

#include "RegisterFile.h"
#include "shaderopt/IR/NVAPI.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

namespace {
/// A byte offset, or an element and the byte offset in it.
struct MemoryAddress {
  Value *Index, *Offset;
};
} // namespace

/// Reads the address that is in the sources from \p First on.
static MemoryAddress readMemoryAddress(RegisterFile &File, const Statement &S,
                                       unsigned First, bool IsStructured) {
  Value *Index = File.readScalar(S.source(First), File.Ctx.I32);
  if (!IsStructured)
    return {Index, nullptr};
  return {Index, File.readScalar(S.source(First + 1), File.Ctx.I32)};
}

static std::optional<d3d::Handle>
readBuffer(RegisterFile &File, const Statement &S, MemoryAddress At) {
  const std::optional<d3d::Handle> Buffer =
      File.readHandle(S.source(S.Info->ViewSource), &S);
  if (!Buffer || !File.Bound.Resources.get(*Buffer).Stride == !At.Offset)
    return Buffer;
  File.Ctx.fail(
      At.Offset
          ? "the instruction needs a structured buffer, but this one is not "
            "structured"
          : "the instruction needs a raw buffer, but this one is structured");
  return std::nullopt;
}

static void lowerSharedLoad(RegisterFile &File, const Statement &S,
                            const Operand &View, MemoryAddress At,
                            unsigned Mask) {
  Context &Ctx = File.Ctx;
  if (wantsStatus(S))
    return Ctx.fail(
        "a load from shared memory cannot return a residency status");
  const Lanes Words =
      File.Memory.getSharedWords(View, At.Index, At.Offset, Mask);
  if (Ctx.failed())
    return;
  Type *T = File.Memory.chooseSharedType(View, Ctx.I32);
  writeFetched(File, S, View,
               [&](unsigned Lane) { return Ctx.B.CreateLoad(T, Words[Lane]); });
}

static void lowerLoad(RegisterFile &File, const Statement &S) {
  Context &Ctx = File.Ctx;
  const Operand &View = S.Operands.back();
  const MemoryAddress At =
      readMemoryAddress(File, S, 0, /*IsStructured=*/S.Info->ViewSource == 2);
  const unsigned Mask = getSourceLanes(View, S.result().Mask);
  if (View.Type == RegisterType::Shared)
    return lowerSharedLoad(File, S, View, At, Mask);
  const std::optional<d3d::Handle> Buffer = readBuffer(File, S, At);
  if (!Buffer)
    return;

  // Each run of words that are used is one load. One status covers them all.
  unsigned Left = wantsStatus(S) ? firstLanes(bit_width(Mask | 1)) : Mask;
  Lanes Words = {};
  Value *Status = nullptr;
  while (Left) {
    const unsigned First = countr_zero(Left), Count = countr_one(Left >> First);
    Left &= ~firstLanes(First + Count);
    const auto Run = Ctx.check(File.Bound.Resources.loadBuffer(
        *Buffer, withWidth(Ctx.I32, Count), At.Index, At.Offset,
        First * sizeof(uint32_t), wantsStatus(S)));
    if (!Run)
      return;
    for (const unsigned N : seq(Count))
      Words[First + N] = Ctx.B.createComponent(Run->Data, N);
    Status = Run->Status;
  }
  writeFetched(
      File, S, View, [&](unsigned Lane) { return Words[Lane]; }, Status);
}

static void lowerStore(RegisterFile &File, const Statement &S) {
  Context &Ctx = File.Ctx;
  const Operand &View = S.source(0);
  if (!View.Mask)
    return;
  const MemoryAddress At =
      readMemoryAddress(File, S, 1, S.opcode() == Opcode::StoreStructured);
  Lanes Words = File.read(S.Operands.back(), View.Mask, nullptr);
  const bool IsShared = View.Type == RegisterType::Shared;
  Type *T = IsShared ? File.Memory.chooseSharedType(
                           View, Words[countr_zero(View.Mask)]->getType())
                     : Ctx.I32;
  forEachLane(View.Mask, [&](unsigned C) { Words[C] = Ctx.as(Words[C], T); });
  if (!IsShared) {
    if (const std::optional<d3d::Handle> Buffer = readBuffer(File, S, At))
      Ctx.check(File.Bound.Resources.storeBuffer(*Buffer, At.Index, At.Offset,
                                                 Words));
    return;
  }
  const Lanes Pointers =
      File.Memory.getSharedWords(View, At.Index, At.Offset, View.Mask);
  if (!Ctx.failed())
    forEachLane(View.Mask,
                [&](unsigned C) { Ctx.B.CreateStore(Words[C], Pointers[C]); });
}

static AtomicKind getAtomicKind(Opcode Op) {
  switch (Op) {
  case Opcode::AtomicAnd:
  case Opcode::ImmAnd:
    return AtomicKind::And;
  case Opcode::AtomicOr:
  case Opcode::ImmOr:
    return AtomicKind::Or;
  case Opcode::AtomicXor:
  case Opcode::ImmXor:
    return AtomicKind::Xor;
  case Opcode::AtomicIMax:
  case Opcode::ImmIMax:
    return AtomicKind::SMax;
  case Opcode::AtomicIMin:
  case Opcode::ImmIMin:
    return AtomicKind::SMin;
  case Opcode::AtomicUMax:
  case Opcode::ImmUMax:
    return AtomicKind::UMax;
  case Opcode::AtomicUMin:
  case Opcode::ImmUMin:
    return AtomicKind::UMin;
  case Opcode::AtomicCmpStore:
  case Opcode::ImmCmpExch:
    return AtomicKind::CompareExchange;
  case Opcode::ImmExch:
    return AtomicKind::Exchange;
  default:
    return AtomicKind::Add;
  }
}

/// Gives the old value; nothing after a failure.
static std::optional<Value *> createAtomic(RegisterFile &File,
                                           const Statement &S) {
  Context &Ctx = File.Ctx;
  d3d::Resources &Resources = File.Bound.Resources;
  const Operand &View = S.source(0);
  const AtomicKind Kind = getAtomicKind(S.opcode());
  Value *Compared = Kind == AtomicKind::CompareExchange
                        ? File.readScalar(S.source(2), Ctx.I32)
                        : nullptr;
  Value *New = File.readScalar(S.Operands.back(), Ctx.I32);
  if (View.Type == RegisterType::Shared) {
    const Lanes At = File.read(S.source(1), firstLanes(2), Ctx.I32);
    Value *Word = File.Memory.getSharedWords(View, At[0], At[1], 1)[0];
    if (!Word)
      return std::nullopt;
    return Ctx.B.createSharedAtomic(Word, Kind, New, Compared);
  }
  const std::optional<d3d::Handle> Target = File.readHandle(View, &S);
  if (!Target)
    return std::nullopt;
  const unsigned Count = std::max(Resources.getNumCoordinates(*Target),
                                  Resources.get(*Target).Stride ? 2u : 1u);
  const Lanes At = File.read(S.source(1), firstLanes(Count), Ctx.I32);
  return Ctx.check(Resources.createAtomic(
      *Target, ArrayRef(At).take_front(Count), Kind, New, Compared));
}

/// Lowers an instruction that gives one number, if any.
static std::optional<Value *> createScalarAccess(RegisterFile &File,
                                                 const Statement &S) {
  if (S.Operands.size() > 2)
    return createAtomic(File, S);
  const std::optional<d3d::Handle> Buffer = File.readHandle(S.source(0), &S);
  if (!Buffer)
    return std::nullopt;
  d3d::Resources &Resources = File.Bound.Resources;
  File.Ctx.DependsOnLanes |= S.opcode() == Opcode::ImmAlloc &&
                             Resources.get(*Buffer).Stride == NVAPIStride;
  return File.Ctx.check(
      S.opcode() == Opcode::BufInfo
          ? Resources.getBufferSize(*Buffer)
          : Resources.updateCounter(*Buffer, S.opcode() == Opcode::ImmAlloc));
}

void dxbc::lowerMemoryAccess(RegisterFile &File, const Statement &S) {
  switch (S.opcode()) {
  case Opcode::LdRaw:
  case Opcode::LdRawS:
  case Opcode::LdStructured:
  case Opcode::LdStructuredS:
    return lowerLoad(File, S);
  case Opcode::StoreRaw:
  case Opcode::StoreStructured:
    return lowerStore(File, S);
  case Opcode::Sync:
    return File.Bound.Resources.createBarrier(
        S.get(field::SyncThreads) * d3d::SyncThreads |
        S.get(field::SyncShared) * d3d::FenceGroupShared |
        S.get(field::SyncUAVGroup) * d3d::FenceGroupUAVs |
        S.get(field::SyncUAVGlobal) * d3d::FenceDeviceUAVs);
  default:
    if (const std::optional<Value *> V = createScalarAccess(File, S);
        V && S.Info->NumResults) {
      File.Ctx.DependsOnLanes |= isa<AGSOp>(*V);
      File.write(S.result(), {*V, *V, *V, *V});
    }
  }
}
