//===- ResourceOperations.cpp - DXIL's buffers and textures ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers DXIL's operations that access buffers and textures.
///
//===----------------------------------------------------------------------===//

#include "Operations.h"
#include "shaderopt/Frontends/D3D/Arithmetic.h"

using namespace llvm;

namespace shaderopt::dxil {

/// A result has this many values, and then the status.
constexpr unsigned NumValues = 4;

static bool wantsStatus(const Call &C) {
  return C.usedParts() >> NumValues & 1;
}

/// Minimum-precision types take 32 bits in a buffer.
static Type *getStoredType(const Call &C, Type *Ty) {
  return Ty->isIntegerTy(16) && !C.L.P.Has16BitTypes ? C.B.getInt32Ty() : Ty;
}

static unsigned getSize(Type *Ty) {
  return Ty->getScalarSizeInBits() / CHAR_BIT;
}

Value *lowerConstantLoad(const Call &C) {
  Type *Ty = getStoredType(C, C.resultType());
  Value *V = nullptr;
  if (auto *Offset = dyn_cast<ConstantInt>(C[1])) {
    const uint64_t Bytes = alignDown(Offset->getZExtValue(), getSize(Ty));
    V = C.valueOf(C.L.Resources.loadConstants(
        C.handle(0), Ty, C.B.getIndex(Bytes / RowSize), Bytes % RowSize));
  } else if (Expected<d3d::Fetched> Load =
                 C.L.Resources.loadBuffer(C.handle(0), Ty, C[1], nullptr);
             C.L.check(Load.takeError())) {
    V = Load->Data;
  }
  return V ? C.B.CreateTruncOrBitCast(V, C.resultType()) : nullptr;
}

Value *lowerConstantRow(const Call &C) {
  Type *ResultTy = C.resultType(), *Ty = getStoredType(C, ResultTy);
  const unsigned Width = RowSize / getSize(Ty);
  if (C.L.Source.Values[C.I.Result].Ty->getStructNumElements() != Width)
    return C.L.fail("its result is not a row of 16 bytes");
  const d3d::Handle H = C.handle(0);
  const auto Load = [&](Type *Ty, unsigned Offset) -> Value * {
    Value *V = C.valueOf(C.L.Resources.loadConstants(H, Ty, C[1], Offset));
    return V ? V : Constant::getNullValue(Ty);
  };
  Value *Row = Width <= NumValues && popcount(C.usedParts()) > 1
                   ? Load(withWidth(Ty, Width), 0)
                   : nullptr;
  return C.returnParts([&](unsigned N) {
    return C.B.CreateTruncOrBitCast(Row ? C.B.createComponent(Row, N)
                                        : Load(Ty, N * getSize(Ty)),
                                    ResultTy);
  });
}

static Value *returnTexel(const Call &C, const d3d::Handle &H,
                          Expected<d3d::Fetched> Texel) {
  if (!C.L.check(Texel.takeError()))
    return nullptr;
  if (C.resultType()->getScalarSizeInBits() > 32)
    return C.L.fail("a texel has no 64-bit components");
  const bool IsSigned = isSigned(C.L.Resources.get(H).TexelType);
  return C.returnParts([&](unsigned N) {
    if (N == NumValues)
      return Texel->Status;
    return d3d::createReinterpret(C.B, C.B.createComponent(Texel->Data, N),
                                  C.resultType(), IsSigned);
  });
}

Value *lowerIsMapped(const Call &C) { return C.B.CreateIsNotNull(C[0]); }

Value *lowerBufferLoad(const Call &C) {
  d3d::Resources &Resources = C.L.Resources;
  const d3d::Handle H = C.handle(0);
  if (Resources.get(H).hasTexels())
    return returnTexel(
        C, H, Resources.loadTexel(H, C[1], nullptr, {}, wantsStatus(C)));

  // Only the values from the first to the last that is used are read.
  unsigned Used = C.usedParts() & maskTrailingOnes<unsigned>(NumValues);
  if (!C.usedParts())
    return nullptr;
  Used = std::max(Used, 1U);
  const unsigned First = countr_zero(Used), End = bit_width(Used);
  Type *Ty = getStoredType(C, C.resultType());
  Expected<d3d::Fetched> Load =
      Resources.loadBuffer(H, withWidth(Ty, End - First), C[1], C[2],
                           First * getSize(Ty), wantsStatus(C));
  if (!C.L.check(Load.takeError()))
    return nullptr;
  return C.returnParts([&](unsigned N) {
    if (N == NumValues)
      return Load->Status;
    return C.B.CreateTruncOrBitCast(C.B.createComponent(Load->Data, N - First),
                                    C.resultType());
  });
}

static Value *storeTexel(const Call &C, ArrayRef<Value *> Coord, unsigned First,
                         Value *Sample) {
  const auto Values = C.slice(First, NumValues);
  if (Values[0]->getType()->getScalarSizeInBits() > 32)
    return C.L.fail("a texel has no 64-bit components");
  C.L.check(C.L.Resources.storeTexel(C.handle(0), Coord, Values, Sample));
  return nullptr;
}

Value *lowerBufferStore(const Call &C) {
  enum Operand : uint8_t { Buffer, Index, Offset, First, Mask = First + 4 };
  const d3d::Handle H = C.handle(Buffer);
  if (C.L.Resources.get(H).hasTexels())
    return storeTexel(C, C[Index], First, nullptr);
  std::array<Value *, NumValues> Values = {};
  for (unsigned N = 0; N != NumValues; ++N)
    if (C.constant(Mask) >> N & 1)
      Values[N] = C.B.CreateZExtOrBitCast(
          C[First + N], getStoredType(C, C[First + N]->getType()));
  C.L.check(C.L.Resources.storeBuffer(H, C[Index], C[Offset], Values));
  return nullptr;
}

Value *lowerVectorLoad(const Call &C) {
  const unsigned Width =
      getWidth(C.L.Source.Values[C.I.Result].Ty->getStructElementType(0));
  const bool WantsStatus = C.usedParts() > 1;
  Type *Ty = getStoredType(C, C.resultType());
  SmallVector<Value *, NumValues + 1> Parts;
  Value *Status = nullptr;
  for (unsigned First = 0; First < Width; First += d3d::MaxAccessWidth) {
    const unsigned Count = std::min(Width - First, d3d::MaxAccessWidth);
    Expected<d3d::Fetched> Load =
        C.L.Resources.loadBuffer(C.handle(0), withWidth(Ty, Count), C[1], C[2],
                                 First * getSize(Ty), WantsStatus);
    if (!C.L.check(Load.takeError()))
      return nullptr;
    for (unsigned N = 0; N != Count; ++N)
      Parts.push_back(C.B.CreateTruncOrBitCast(
          C.B.createComponent(Load->Data, N), C.resultType()));
    Status = Status ? C.B.CreateAnd(Status, Load->Status) : Load->Status;
  }
  Parts.push_back(Status);
  C.L.defineParts(C.I.Result, Parts);
  return nullptr;
}

Value *lowerVectorStore(const Call &C) {
  enum Operand : uint8_t { Buffer, Index, Offset, Data };
  SmallVector<Value *, 4> Values = C.elements(Data);
  for (Value *&V : Values)
    V = C.B.CreateZExtOrBitCast(V, getStoredType(C, V->getType()));
  C.L.check(
      C.L.Resources.storeBuffer(C.handle(Buffer), C[Index], C[Offset], Values));
  return nullptr;
}

Value *lowerTextureLoad(const Call &C) {
  enum Operand : uint8_t { Texture, LodOrSample, Coord, Offset = Coord + 3 };
  const d3d::Handle H = C.handle(Texture);
  return returnTexel(C, H,
                     C.L.Resources.loadTexel(H, C.slice(Coord, 3),
                                             C[LodOrSample], C.slice(Offset, 3),
                                             wantsStatus(C)));
}

Value *lowerTextureStore(const Call &C) {
  enum Operand : uint8_t { Coord = 1, First = Coord + 3, Sample = First + 5 };
  return storeTexel(C, C.slice(Coord, 3), First,
                    C.size() > Sample ? C[Sample] : nullptr);
}

namespace {

/// The operands that every kind of sampling starts with.
struct CommonOperands : d3d::SampleOperands {
  /// \p First is the texture's operand.
  CommonOperands(const Call &C, unsigned NumCoords, unsigned NumOffsets,
                 unsigned First = 0)
      : Coords(C.slice(First + 2, NumCoords)),
        Offsets(C.slice(First + 2 + NumCoords, NumOffsets)),
        Next(First + 2 + NumCoords + NumOffsets) {
    Texture = C.handle(First);
    Sampler = C.handle(First + 1);
    Coord = Coords;
    Offset = Offsets;
    WantsStatus = C.I.Result != bc::None && wantsStatus(C);
  }

  /// Reads the rest, which the handler's SampleForm describes.
  void readForm(const Call &C) {
    const unsigned Form = C.argument();
    if (Form & dxil::Compare)
      Compare = C[Next++];
    if (Form & dxil::Bias)
      Bias = C[Next++];
    if (Form & (Level | LevelZero))
      Lod = Form & Level ? C[Next++] : C.B.getFloat(0);
    if (Form & Gradients) {
      Derivatives = C.slice(Next, 2 * NumAxes);
      DDX = ArrayRef(Derivatives).take_front(NumAxes);
      DDY = ArrayRef(Derivatives).drop_front(NumAxes);
    }
    if (Form & Clamp && !C.isUndefined(C.size() - 1))
      MinLod = C[C.size() - 1];
  }

  static constexpr unsigned NumAxes = 3;
  SmallVector<Value *, 4> Coords, Offsets;
  SmallVector<Value *, 2 * size_t{NumAxes}> Derivatives;
  /// The first operand that has not been read.
  unsigned Next;
};

} // namespace

Value *lowerSample(const Call &C) {
  CommonOperands Ops(C, CommonOperands::NumAxes + 1, CommonOperands::NumAxes);
  Ops.readForm(C);
  return returnTexel(C, Ops.Texture, C.L.Resources.sample(Ops));
}

Value *lowerFeedback(const Call &C) {
  CommonOperands Ops(C, CommonOperands::NumAxes + 1, 0, /*First=*/1);
  Ops.readForm(C);
  C.L.check(C.L.Resources.writeFeedback(C.handle(0), Ops));
  return nullptr;
}

Value *lowerGather(const Call &C) {
  CommonOperands Ops(C, 4, 2);
  if (C.argument() & Compare)
    Ops.Compare = C[Ops.Next + 1];
  return returnTexel(
      C, Ops.Texture,
      C.L.Resources.gather(Ops, C.constantBelow(Ops.Next, NumValues)));
}

/// The view has one channel of 16 or 32 bits, or two of 32.
Value *lowerGatherRaw(const Call &C) {
  CommonOperands Ops(C, 4, 2);
  Expected<d3d::Fetched> Low = C.L.Resources.gather(Ops, 0);
  if (!Low || !C.resultType()->isIntegerTy(64))
    return returnTexel(C, Ops.Texture, std::move(Low));
  Ops.WantsStatus = false;
  Value *High = cantFail(C.L.Resources.gather(Ops, 1)).Data;
  return C.returnParts([&](unsigned N) {
    if (N == NumValues)
      return Low->Status;
    Value *First = C.B.createComponent(Low->Data, N);
    return C.B.CreateBitCast(
        C.B.createVector({First, C.B.createComponent(High, N)}),
        C.resultType());
  });
}

Value *lowerCalculateLod(const Call &C) {
  const CommonOperands Ops(C, 3, 0);
  Value *Levels = C.valueOf(C.L.Resources.getLevelOfDetail(Ops));
  const bool Clamped = C.constant(Ops.Next);
  return Levels ? C.B.createComponent(Levels, Clamped ? 0 : 1) : nullptr;
}

Value *lowerGetDimensions(const Call &C) {
  constexpr unsigned LevelsOrSamples = 3;
  d3d::Resources &Resources = C.L.Resources;
  const d3d::Handle H = C.handle(0);
  const bool IsTexture = Resources.get(H).hasTexels();
  Value *Size = nullptr;
  if (!IsTexture || C.usedParts() != 1 << LevelsOrSamples) {
    Size = C.valueOf(IsTexture ? Resources.getTextureSize(H, C[1])
                               : Resources.getBufferSize(H));
    if (!Size)
      return nullptr;
  }
  return C.returnParts([&](unsigned N) -> Value * {
    if (N == LevelsOrSamples)
      return Resources.get(H).Multisampled ? Resources.getSampleCount(H)
                                           : Resources.getLevelCount(H);
    if (N >= getWidth(Size->getType()))
      return C.B.getIndex(0);
    return C.B.createComponent(Size, N);
  });
}

Value *lowerSampleCount(const Call &C) {
  return C.L.Resources.getRasterizerSampleCount();
}

Value *lowerSamplePosition(const Call &C) {
  Value *Count = C.Op == Operation::RenderTargetGetSamplePosition
                     ? lowerSampleCount(C)
                     : C.L.Resources.getSampleCount(C.handle(0));
  return C.returnComponents(
      C.L.Resources.getSamplePosition(Count, C[C.size() - 1]));
}

Value *lowerAtomic(const Call &C) {
  enum Operand : uint8_t { Target, Kind, Address, Data = Address + 3 };
  using K = AtomicKind;
  static constexpr K Kinds[] = {K::Add,  K::And,  K::Or,   K::Xor,     K::SMin,
                                K::SMax, K::UMin, K::UMax, K::Exchange};
  return C.valueOf(C.L.Resources.createAtomic(
      C.handle(Target), C.slice(Address, 3), C.choose(Kind, Kinds), C[Data]));
}

Value *lowerCompareExchange(const Call &C) {
  enum Operand : uint8_t { Target, Address, Compared = Address + 3, Data };
  return C.valueOf(C.L.Resources.createAtomic(
      C.handle(Target), C.slice(Address, 3), AtomicKind::CompareExchange,
      C[Data], C[Compared]));
}

Value *lowerUpdateCounter(const Call &C) {
  return C.valueOf(
      C.L.Resources.updateCounter(C.handle(0), C.constant(1) == 1));
}

Value *lowerBarrier(const Call &C) {
  C.L.Resources.createBarrier(C.constant(0));
  return nullptr;
}

Value *lowerScopedBarrier(const Call &C) {
  enum Memory : uint8_t { UAVs = 1, GroupShared = 2 };
  enum Semantics : uint8_t { Sync = 1, GroupScope = 2, DeviceScope = 4 };
  const uint64_t Which =
      C.Op == Operation::BarrierByMemoryType ? C.constant(0) : uint64_t{UAVs};
  const uint64_t How = C.constant(1);
  unsigned Flags = How & Sync ? d3d::SyncThreads : 0;
  if (Which & UAVs)
    Flags |= How & DeviceScope ? d3d::FenceDeviceUAVs : d3d::FenceGroupUAVs;
  if (Which & GroupShared)
    Flags |= d3d::FenceGroupShared;
  C.L.Resources.createBarrier(Flags);
  return nullptr;
}

} // namespace shaderopt::dxil
