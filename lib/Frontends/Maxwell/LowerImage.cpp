//===- LowerImage.cpp - Lowers image instructions -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the loads, stores and atomics on images, which NVIDIA calls surfaces.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

/// The image and the texel that the current instruction accesses.
struct Texel {
  Value *Image, *Coord;

  /// \p Bytes is the size of a raw access.
  Texel(Machine &M, unsigned Bytes);
};

} // namespace

Texel::Texel(Machine &M, unsigned Bytes) {
  static constexpr struct {
    Dimension Dim;
    bool Layered;
    unsigned NumCoordinates;
  } Shapes[] = {{Dimension::D1, false, 1}, {Dimension::Buffer, false, 1},
                {Dimension::D1, true, 2},  {Dimension::D2, false, 2},
                {Dimension::D2, true, 3},  {Dimension::D3, false, 3}};
  ShaderBuilder &B = M.B;
  auto [Dim, Layered, NumCoordinates] = Shapes[M.I[Field::Shape]];
  Value *Handle =
      M.I.has(Field::Slot) ? getBoundHandle(M) : M.get(Field::Rc, M.I32);
  Image = B.createMaxwellImage(Handle, Dim, Layered, Bytes, M.I.Address);

  SmallVector<Value *, 3> Coordinates;
  for (unsigned Axis = 0; Axis != NumCoordinates; ++Axis) {
    Value *V = M.get(Field::Ra, M.I32, Axis);
    if (Axis == 0 && Bytes && M.I[Field::ByteAddressed])
      V = B.CreateAShr(V, Log2_32(Bytes));
    if (M.I.get<ImageBounds>(Field::Bounds) == ImageBounds::Clamp) {
      Value *Size =
          B.createMaxwellQuery(Handle, M.number(0), Axis, M.I.Address);
      V = createMinMax(B, V, M.number(0), /*Max=*/true, /*Signed=*/true);
      V = createUMin(B, V, B.CreateSub(Size, M.number(1)));
    }
    Coordinates.push_back(V);
  }
  Coord = B.createVector(Coordinates);
}

/// A raw access moves whole registers, and another the components of its mask.
static unsigned getComponentMask(const MachineInst &I) {
  return I[Field::Raw] ? (1 << getNumWords(I.get<AccessSize>(Field::Size))) - 1
                       : I[Field::Mask];
}

static unsigned getRawBytes(const MachineInst &I) {
  return I[Field::Raw] ? getNumBytes(I.get<AccessSize>(Field::Size)) : 0;
}

/// Also tells whether the texel is mapped, if the instruction asks.
static Value *loadTexel(Machine &M, Texel At, Type *T) {
  ShaderBuilder &B = M.B;
  if (!M.I[Field::Sparse])
    return B.createTexelLoad(T, At.Image, At.Coord);
  Value *Both =
      B.createTexelLoad(StructType::get(T, M.I32), At.Image, At.Coord);
  setFault(M, B.CreateNot(B.createIsResident(B.CreateExtractValue(Both, 1))));
  return B.CreateExtractValue(Both, 0);
}

void maxwell::lowerImageLoad(Machine &M) {
  unsigned Bytes = getRawBytes(M.I);
  Texel At(M, Bytes);
  Value *Components = loadTexel(M, At, withWidth(Bytes ? M.I32 : M.F32, 4));
  for (unsigned Index = 0, Written = 0; Index != 4; ++Index) {
    if (!(getComponentMask(M.I) >> Index & 1))
      continue;
    Value *V = M.B.createComponent(Components, Index);
    if (Bytes && isSigned(M.I.get<AccessSize>(Field::Size)))
      V = extractBits(M.B, V, 0, Bytes * 8, /*Signed=*/true);
    M.set(Field::Rd, V, Written++);
  }
}

void maxwell::lowerImageStore(Machine &M) {
  unsigned Bytes = getRawBytes(M.I);
  Texel At(M, Bytes);
  Type *T = Bytes ? M.I32 : M.F32;
  SmallVector<Value *, 4> Components(4, Constant::getNullValue(T));
  for (unsigned Index = 0, Read = 0; Index != 4; ++Index)
    if (getComponentMask(M.I) >> Index & 1)
      Components[Index] = M.get(Field::Data, T, Read++);
  M.B.createTexelStore(At.Image, At.Coord, M.B.createVector(Components));
}

void maxwell::lowerImageAtomic(Machine &M) {
  // These forms take their sign from the image's format, as `SD32` does. For
  // them the unsigned kinds stand for either.
  AtomicType Type = getAtomicType(M.I);
  bool FollowsFormat = Type == AtomicType::SD32 || Type == AtomicType::SD64;
  unsigned Bytes = isWideAtomic(M.I, Type) ? 8 : 4;
  if (M.I[Field::Sparse])
    return M.refuseInstruction(
        "asks for a residency status, which the host's atomics cannot give");
  Texel At(M, Bytes);
  if (FollowsFormat)
    cast<CallInst>(At.Image)->setArgOperand(MaxwellImageOp::RawBytesArg,
                                            M.number(0));
  lowerAtomic(M, Type, [&](AtomicKind Kind, Value *V, Value *Expected) {
    return M.B.createTexelAtomic(At.Image, At.Coord, Kind, V, Expected);
  });
}
