//===- RawTexels.cpp - A texel as it is stored ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Packs and unpacks the texels of each format.
///
//===----------------------------------------------------------------------===//

#include "RawTexels.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

namespace {

enum class Encoding : uint8_t { Unsigned, Signed, Float, Unorm, Snorm };

/// How a format stores its components, from the lowest bit up.
struct Layout {
  Encoding As;
  SmallVector<unsigned, 4> Bits;

  explicit Layout(ImageFormat Format);
};

} // namespace

Layout::Layout(ImageFormat Format) {
  StringRef Name = getEnumName(Format);
  ScalarType Type = getTexelType(Format);
  if (!isFloat(Type))
    As = isSigned(Type) ? Encoding::Signed : Encoding::Unsigned;
  else if (Name.ends_with("f"))
    As = Encoding::Float;
  else
    As = Name.ends_with("_snorm") ? Encoding::Snorm : Encoding::Unorm;
  // Each part of the name has some channels and then their width: "rgb10_a2".
  for (StringRef Part : split(Name, '_')) {
    size_t Channels = Part.find_if(isDigit);
    unsigned Width;
    if (Channels != StringRef::npos &&
        !Part.drop_front(Channels).take_while(isDigit).getAsInteger(10, Width))
      Bits.append(Channels, Width);
  }
}

unsigned maxwell::getTexelBytes(ImageFormat Format) {
  return sum_of(Layout(Format).Bits) / 8;
}

/// The floats of 10 and 11 bits are halves without the sign and the last bits.
static unsigned getShiftFromHalf(unsigned Bits) {
  return Bits < 16 ? 15 - Bits : 0;
}

static Value *getScale(ShaderBuilder &B, Encoding As, unsigned Bits) {
  return B.getFloat(maxUIntN(Bits - (As == Encoding::Snorm)));
}

static Value *encode(ShaderBuilder &B, Encoding As, unsigned Bits, Value *V) {
  if (As <= Encoding::Signed || Bits == 32)
    return B.CreateBitCast(V, B.getInt32Ty());
  if (As == Encoding::Float)
    return B.CreateLShr(
        B.createPackHalf2x16(B.createVector({V, B.getFloat(0)})),
        getShiftFromHalf(Bits));
  V = B.createMath(Intrinsic::roundeven,
                   B.CreateFMul(V, getScale(B, As, Bits)));
  return B.CreateFPToSI(V, B.getInt32Ty());
}

static Value *decode(ShaderBuilder &B, Encoding As, unsigned Bits, Value *V) {
  if (As <= Encoding::Signed)
    return V;
  if (Bits == 32)
    return B.CreateBitCast(V, B.getFloatTy());
  if (As == Encoding::Float)
    return B.createComponent(
        B.createUnpackHalf2x16(B.CreateShl(V, getShiftFromHalf(Bits))), 0);
  return B.CreateFDiv(B.CreateSIToFP(V, B.getFloatTy()), getScale(B, As, Bits));
}

Value *maxwell::encodeTexel(ShaderBuilder &B, ImageFormat Format,
                            Value *Components) {
  Layout L(Format);
  SmallVector<Value *, 4> Words(4, B.getIndex(0));
  unsigned At = 0;
  for (auto [Index, Bits] : enumerate(L.Bits)) {
    Value *V = encode(B, L.As, Bits, B.createComponent(Components, Index));
    V = B.CreateShl(B.CreateAnd(V, maxUIntN(Bits)), At % 32);
    Words[At / 32] = B.CreateOr(Words[At / 32], V);
    At += Bits;
  }
  return B.createVector(Words);
}

Value *maxwell::decodeTexel(ShaderBuilder &B, ImageFormat Format,
                            Value *Words) {
  Layout L(Format);
  SmallVector<Value *, 4> Components;
  unsigned At = 0;
  for (unsigned Bits : L.Bits) {
    Value *V = B.createComponent(Words, At / 32);
    Value *First = B.getIndex(At % 32), *Count = B.getIndex(Bits);
    if (Bits != 32 && (L.As == Encoding::Signed || L.As == Encoding::Snorm))
      V = B.createSBitExtract(V, First, Count);
    else if (Bits != 32)
      V = B.createUBitExtract(V, First, Count);
    Components.push_back(decode(B, L.As, Bits, V));
    At += Bits;
  }
  Components.resize(4, Constant::getNullValue(Components.front()->getType()));
  return B.createVector(Components);
}
