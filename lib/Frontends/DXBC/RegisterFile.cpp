//===- RegisterFile.cpp - Reads and writes operands -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the reads and writes of operands, for every type of register.
///
//===----------------------------------------------------------------------===//

#include "RegisterFile.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

Value *dxbc::matchBoolean(Value *V) {
  if (auto *Cast = dyn_cast<BitCastInst>(V))
    V = Cast->getOperand(0);
  auto *Extension = dyn_cast<SExtInst>(V);
  return Extension && Extension->getSrcTy()->isIntegerTy(1)
             ? Extension->getOperand(0)
             : nullptr;
}

Value *RegisterFile::isNonZero(Value *V) {
  if (Value *Condition = matchBoolean(V))
    return Condition;
  return B.CreateICmpNE(Ctx.as(V, Ctx.I32), B.getIndex(0));
}

Value *RegisterFile::readIndex(const Operand &Op, unsigned N) {
  Value *Fixed = B.getIndex(Op.Values[N]);
  if (!Op.Relative[N])
    return Fixed;
  return B.CreateAdd(readScalar(*Op.Relative[N], Ctx.I32), Fixed);
}

SignatureRegisters::Address RegisterFile::readAddress(const Operand &Op) {
  SignatureRegisters::Address A;
  if (Op.NumIndices == 2)
    A.Vertex = readIndex(Op, 0);
  if (Op.NumIndices != 0)
    A.Register = readIndex(Op, Op.NumIndices - 1);
  return A;
}

std::optional<d3d::Handle> RegisterFile::readHandle(const Operand &Op,
                                                    const Statement *User) {
  if (isBindable(Op.Type))
    return Bound.getHandle(Op, readIndex(Op, Bound.getSlotIndex()), User);
  Ctx.fail("expected a resource register (t, u, s or cb), found '{0}'",
           getInfo(Op.Type).Spelling);
  return std::nullopt;
}

bool RegisterFile::checkTemp(const Operand &Op) {
  if (Op.Values[0] >= MaxTemps || Op.Relative[0]) {
    Ctx.fail("an 'r' register needs a constant number below {0}; use an 'x' "
             "register for run-time indexing",
             MaxTemps);
    return false;
  }
  const size_t End = (size_t{Op.Values[0]} + 1) * NumComponents;
  if (TempTypes.size() < End)
    TempTypes.resize(End);
  return true;
}

/// If the read needs a phi, the phi gets the type that is requested here. The
/// type of the last write predicts its incoming values better than the type of
/// the read does.
Value *RegisterFile::readTemp(const Operand &Op, unsigned Lane, Type *T) {
  const unsigned Number = Op.Values[0] * NumComponents + Lane;
  Type *Likely = TempTypes[Number] ? TempTypes[Number] : T;
  return Ctx.Regs.readAnyType(Number, Likely ? Likely : Ctx.F32);
}

Lanes RegisterFile::readConstantBuffer(const Operand &Op, unsigned Mask) {
  Lanes Values;
  Values.fill(B.getIndex(0));
  const std::optional<d3d::Handle> Buffer = readHandle(Op, nullptr);
  if (!Buffer)
    return Values;
  Value *Row = readIndex(Op, Op.NumIndices - 1);
  const auto LoadRow = [&] {
    return cantFail(Bound.Resources.loadConstants(
        *Buffer, withWidth(Ctx.F32, NumComponents), Row, 0));
  };
  Resource &R = Ctx.IF.Resources[Buffer->Resource];
  const auto *Fixed = dyn_cast<ConstantInt>(Row);
  if (!Fixed || R.IsArray) {
    // Games index past the declared size, and get what is bound there.
    if (!Fixed && R.Size < MaxUniformBufferSize)
      R.DeclaredSize = std::exchange(R.Size, MaxUniformBufferSize);
    Value *Whole = LoadRow();
    forEachLane(Mask,
                [&](unsigned C) { Values[C] = B.createComponent(Whole, C); });
    return Values;
  }
  // Each component has a key, and the row has the one after them.
  const uint64_t Key =
      Make_64(Buffer->Resource, Fixed->getZExtValue()) * (NumComponents + 1);
  forEachLane(Mask, [&](unsigned C) {
    Values[C] = Flow.reuse(Key + C, [&] {
      return B.createComponent(Flow.reuse(Key + NumComponents, LoadRow), C);
    });
  });
  return Values;
}

namespace {
struct BuiltinRegister {
  RegisterType Type;
  Builtin Kind;
  unsigned Width;
  /// A bit for each stage that has it.
  unsigned Stages;
};
} // namespace

static constexpr unsigned in(Stage S) { return 1u << to_underlying(S); }

static constexpr BuiltinRegister BuiltinRegisters[] = {
    {RegisterType::ThreadID, Builtin::GlobalInvocationId, 3,
     in(Stage::Compute)},
    {RegisterType::GroupID, Builtin::WorkgroupId, 3, in(Stage::Compute)},
    {RegisterType::ThreadIDInGroup, Builtin::LocalInvocationId, 3,
     in(Stage::Compute)},
    {RegisterType::ThreadIndex, Builtin::LocalInvocationIndex, 1,
     in(Stage::Compute)},
    {RegisterType::PrimitiveID, Builtin::PrimitiveId, 1,
     in(Stage::Hull) | in(Stage::Domain) | in(Stage::Geometry)},
    {RegisterType::GSInstanceID, Builtin::InvocationId, 1, in(Stage::Geometry)},
    {RegisterType::DomainPoint, Builtin::TessCoord, 3, in(Stage::Domain)},
    {RegisterType::InputCoverage, Builtin::SampleMask, 1, in(Stage::Pixel)},
    {RegisterType::InnerCoverage, Builtin::FullyCovered, 1, in(Stage::Pixel)},
};

Value *RegisterFile::readSystemValue(const Operand &Op, unsigned Lane) {
  const auto *Row = find_if(BuiltinRegisters, [&](const BuiltinRegister &R) {
    return R.Type == Op.Type && R.Stages & in(Ctx.IF.Stage);
  });
  if (Row == std::end(BuiltinRegisters)) {
    Ctx.fail("a {0} shader cannot read '{1}'", getEnumName(Ctx.IF.Stage),
             getInfo(Op.Type).Spelling);
    return B.getIndex(0);
  }
  if (Row->Width == 1)
    Lane = 0;
  if (Lane >= Row->Width)
    return B.getIndex(0);
  Value *V = Signature.getVaryings().loadBuiltin(Row->Kind, Lane);
  return V->getType()->isIntegerTy(1) ? B.CreateZExt(V, Ctx.I32) : V;
}

Lanes RegisterFile::readRegister(const Operand &Op, unsigned Mask, Type *T) {
  Lanes Values = {};
  const auto Each = [&](auto Read) {
    forEachLane(Mask, [&](unsigned Lane) { Values[Lane] = Read(Lane); });
    return Values;
  };
  switch (Op.Type) {
  case RegisterType::Temp:
    if (!checkTemp(Op))
      return Each([&](unsigned) { return B.getIndex(0); });
    return Each([&](unsigned Lane) { return readTemp(Op, Lane, T); });
  case RegisterType::Immediate32:
  case RegisterType::Immediate64:
    return Each([&](unsigned Lane) -> Value * {
      if (T != Ctx.F32)
        return B.getIndex(Op.Values[Lane]);
      return B.getFloatOfBits(Op.Values[Lane]);
    });
  case RegisterType::ConstantBuffer:
    return readConstantBuffer(Op, Mask);
  case RegisterType::ImmediateConstants:
    return Memory.loadConstants(readIndex(Op, 0), Mask, T);
  case RegisterType::IndexableTemp:
    return Memory.loadTemp(Op.Values[0], readIndex(Op, 1), Mask, T);
  case RegisterType::Input:
  case RegisterType::Output:
  case RegisterType::InputControlPoint:
  case RegisterType::OutputControlPoint:
  case RegisterType::PatchConstant:
    return Each([&, A = readAddress(Op)](unsigned Lane) {
      return Signature.load(Op, A, Lane, T);
    });
  case RegisterType::This:
    return Each([&, Slot = readIndex(Op, 0)](unsigned Lane) {
      return Classes.loadThis(Slot, Lane);
    });
  case RegisterType::CycleCounter:
    return Each([&, Time = B.createClock(Scope::Subgroup)](unsigned Lane) {
      return Lane < 2 ? B.createComponent(Time, Lane) : B.getIndex(0);
    });
  case RegisterType::ControlPointID:
  case RegisterType::ForkInstanceID:
  case RegisterType::JoinInstanceID:
    if (Instance)
      return Each([&](unsigned) { return Instance; });
    [[fallthrough]];
  default:
    return Each([&](unsigned Lane) { return readSystemValue(Op, Lane); });
  }
}

Value *RegisterFile::modify(const Operand &Op, Value *V) {
  if (V->getType()->isFloatingPointTy()) {
    if (Op.Absolute)
      V = B.createMath(Intrinsic::fabs, V);
    return Op.Negate ? B.CreateFNeg(V) : V;
  }
  if (Op.Absolute)
    V = B.createMath(Intrinsic::abs, {V, B.getFalse()});
  return Op.Negate ? B.CreateNeg(V) : V;
}

Lanes RegisterFile::read(const Operand &Op, unsigned Mask, Type *T) {
  const bool IsModified = Op.Negate || Op.Absolute;
  if (IsModified && !T)
    T = Ctx.F32;
  const unsigned Used = getSourceLanes(Op, Mask);
  Lanes Own = readRegister(Op, Used, T);
  forEachLane(Used, [&](unsigned Lane) {
    Own[Lane] = Ctx.as(Own[Lane], T);
    if (IsModified)
      Own[Lane] = modify(Op, Own[Lane]);
  });
  Lanes Values = {};
  forEachLane(Mask, [&](unsigned C) { Values[C] = Own[Op.Swizzle[C]]; });
  return Values;
}

Value *RegisterFile::readDouble(const Operand &Op, unsigned Half) {
  const unsigned Low = Op.Swizzle[2 * Half], High = Op.Swizzle[2 * Half + 1];
  const Lanes Own = readRegister(Op, 1u << Low | 1u << High, Ctx.I32);
  Value *LowWord = Ctx.as(Own[Low], Ctx.I32);
  Value *HighWord = Ctx.as(Own[High], Ctx.I32);
  return modify(Op, B.CreateBitCast(B.createVector({LowWord, HighWord}),
                                    B.getDoubleTy()));
}

void RegisterFile::write(const Operand &Op, const Lanes &Values) {
  if (!Op.Mask)
    return;
  if (Op.Type == RegisterType::Temp) {
    if (checkTemp(Op))
      forEachLane(Op.Mask, [&](unsigned Lane) {
        const unsigned Number = Op.Values[0] * NumComponents + Lane;
        Value *V = Values[Lane];
        Ctx.Regs.write(Number, V);
        TempTypes[Number] = isa<Constant>(V) ? nullptr : V->getType();
      });
    return;
  }
  Lanes Masked = {};
  forEachLane(Op.Mask, [&](unsigned Lane) { Masked[Lane] = Values[Lane]; });
  if (Op.Type == RegisterType::IndexableTemp)
    Memory.storeTemp(Op.Values[0], readIndex(Op, 1), Masked);
  else
    Signature.store(Op, readAddress(Op), Masked);
}

void RegisterFile::writeResult(const Statement &S, Lanes Values) {
  if (S.saturates())
    forEachLane(S.result().Mask, [&](unsigned Lane) {
      Values[Lane] = B.createSaturate(Ctx.as(Values[Lane], Ctx.F32));
    });
  write(S.result(), Values);
}

void dxbc::writeFetched(RegisterFile &File, const Statement &S,
                        const Operand &View,
                        function_ref<Value *(unsigned)> GetComponent,
                        Value *Status) {
  Lanes Own = {}, Values = {};
  const unsigned Mask = S.result().Mask;
  forEachLane(getSourceLanes(View, Mask),
              [&](unsigned Lane) { Own[Lane] = GetComponent(Lane); });
  forEachLane(Mask, [&](unsigned C) { Values[C] = Own[View.Swizzle[C]]; });
  File.writeResult(S, Values);
  if (Status)
    File.write(S.result(1), {Status, Status, Status, Status});
}
