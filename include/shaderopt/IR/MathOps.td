//===- MathOps.td - Arithmetic operations ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the arithmetic operations that LLVM has no instruction or intrinsic
/// for. None gives poison: outside its domain, a result is an unspecified
/// value.
///
//===----------------------------------------------------------------------===//

class MathOp<string name, OpType result, dag operands, string doc>
    : ShaderOp<name, result, operands, Pure, doc>, Lanes<AsOperands>;

class Unary<string name, OpType type, string doc>
    : MathOp<name, Like<"x">, (ins type:$x), doc>;
class Binary<string name, OpType type, string doc>
    : MathOp<name, Like<"x">, (ins type:$x, Like<"x">:$y), doc>;
class Ternary<string name, OpType type, string doc>
    : MathOp<name, Like<"x">, (ins type:$x, Like<"x">:$y, Like<"x">:$z), doc>;

let Group = "Arithmetic on each component", Elementwise = 1 in {
  def RSqrt : Unary<"rsqrt", Float, "1 / sqrt(x).">;
  def Fract : Unary<"fract", Float, "x - floor(x).">;
  def Round : Unary<"round", Float,
      "The nearest integer; a tie goes either way.">;
  def FSign : Unary<"fsign", Float, "-1, 0 or 1.">;
  def SSign : Unary<"ssign", Int, "-1, 0 or 1.">;
  def Radians : Unary<"radians", NarrowFloat, "x * pi / 180.">;
  def Degrees : Unary<"degrees", NarrowFloat, "x * 180 / pi.">;
  def Asinh : Unary<"asinh", NarrowFloat, "The inverse of sinh.">;
  def Acosh : Unary<"acosh", NarrowFloat, "The inverse of cosh.">;
  def Atanh : Unary<"atanh", NarrowFloat, "The inverse of tanh.">;
  def Pow : Binary<"pow", NarrowFloat,
      "exp2(y * log2(x)), for x > 0, or x = 0 and y > 0.">;
  def FMin : Binary<"fmin", Float,
      "The smaller; either if one is NaN. `llvm.minimumnum` ignores a NaN.">;
  def FMax : Binary<"fmax", Float,
      "The larger; either if one is NaN. `llvm.maximumnum` ignores a NaN.">;
  def Step : Binary<"step", Float, "0 if y < x, else 1.">;
  def FClamp : Ternary<"fclamp", Float,
      "fmin(fmax(x, y), z), for y <= z.">;
  def NClamp : Ternary<"nclamp", Float,
      "minimumnum(maximumnum(x, y), z), for y <= z. A NaN gives y, so with 0 and 1 it is Direct3D's saturate.">;
  def SClamp : Ternary<"sclamp", Int, "smin(smax(x, y), z), for y <= z.">;
  def UClamp : Ternary<"uclamp", Int, "umin(umax(x, y), z), for y <= z.">;
  def Mix : Ternary<"mix", Float, "x * (1 - z) + y * z.">;
  def SmoothStep : Ternary<"smoothstep", Float,
      "Hermite interpolation of z between the edges x < y.">;
  def FindLSB : Unary<"find.lsb", Int32,
      "The number of the lowest set bit, or -1.">;
  def FindUMSB : Unary<"find.umsb", Int32,
      "The number of the highest set bit, or -1.">;
  def FindSMSB : Unary<"find.smsb", Int32,
      "The number of the highest bit that differs from the sign, or -1.">;

  def FMod : MathOp<"fmod", Like<"x">, (ins Float:$x, Like<"x">:$y),
      "x - y * floor(x / y).">;
  def Quantize : MathOp<"quantize", Like<"x">, (ins Float32:$x),
      "x as a half can hold it; what would be a denormal half becomes 0.">;
  def UMulHigh : MathOp<"umul.high", Like<"x">, (ins Int:$x, Like<"x">:$y),
      "The upper half of the unsigned product.">;
  def SMulHigh : MathOp<"smul.high", Like<"x">, (ins Int:$x, Like<"x">:$y),
      "The upper half of the signed product.">;
}

let Group = "Products of Direct3D 9" in {
  let Elementwise = 1 in {
    def LegacyMul : Binary<"legacy.mul", Float32,
        "x * y, but zero times anything, even an infinity or a NaN, is zero.">;
    def LegacyMad : Ternary<"legacy.mad", Float32, "Such a product, plus z.">;
  }
  def LegacyDot : MathOp<"legacy.dot", ElementOf<"x">, (ins FloatVector:$x, Like<"x">:$y),
      "The sum of such products.">;
}

// These are not pure, so that a division is never speculated to where the
// source did not run it.
class Division<string name>
    : ShaderOp<name, Like<"x">, (ins Int:$x, Like<"x">:$y), Fetches,
               "As LLVM's `" # name # "`, but with some value where that has undefined behaviour.">, Lanes<AsOperands>;

let Group = "Integer division" in {
  def UDiv : Division<"udiv">;
  def SDiv : Division<"sdiv">;
  def URem : Division<"urem">;
  def SRem : Division<"srem">;
}

let Group = "Bit fields and packing" in {
  def UBitExtract : MathOp<"bit.uextract", Like<"x">,
      (ins Int32:$x, I32:$offset, I32:$count),
      "`count` bits from `offset`, zero-extended, for offset + count <= 32.">;
  def SBitExtract : MathOp<"bit.sextract", Like<"x">,
      (ins Int32:$x, I32:$offset, I32:$count),
      "The same, sign-extended. No bits give 0.">;
  def BitInsert : MathOp<"bit.insert", Like<"x">,
      (ins Int32:$x, Like<"x">:$field, I32:$offset, I32:$count),
      "x with `count` bits from `offset` replaced, for offset + count <= 32.">;

  def PackHalf2x16 : MathOp<"pack.half2x16", I32,
      (ins V2F32:$x), "Two halves, the first in the low bits. The device chooses the rounding.">;
  def UnpackHalf2x16 : MathOp<"unpack.half2x16",
      V2F32, (ins I32:$x), "The two halves as floats.">;
  foreach kind = ["Unorm", "Snorm"] in
    foreach shape = ["2x16", "4x8"] in {
      defvar format = kind # shape;
      defvar vector = !if(!eq(shape, "4x8"), V4F32, V2F32);
      def Pack # format : MathOp<"pack." # !tolower(format), I32, (ins vector:$x),
          "Clamps, scales and rounds; the first component is in the low bits.">;
      def Unpack # format : MathOp<"unpack." # !tolower(format), vector,
          (ins I32:$x), "The reverse.">;
    }
}

let Group = "Vectors and matrices" in {
  def Dot : MathOp<"dot", ElementOf<"x">, (ins FloatVector:$x, Like<"x">:$y),
      "The dot product.">;
  def Any : MathOp<"any", I1, (ins BoolVector:$x), "Whether a component is true.">;
  def All : MathOp<"all", I1, (ins BoolVector:$x), "Whether each component is true.">;
  def Length : MathOp<"length", ElementOf<"x">, (ins Float:$x),
      "sqrt(dot(x, x)).">;
  def Distance : MathOp<"distance", ElementOf<"x">,
      (ins Float:$x, Like<"x">:$y), "length(x - y).">;
  def Normalize : Unary<"normalize", Float, "x / length(x).">;
  def Cross : Binary<"cross", Float3, "The cross product.">;
  def Reflect : Binary<"reflect", Float, "x - 2 * dot(y, x) * y.">;
  def FaceForward : Ternary<"faceforward", Float,
      "x if dot(z, y) < 0, else -x.">;
  def Refract : MathOp<"refract", Like<"x">,
      (ins Float:$x, Like<"x">:$normal, ElementOf<"x">:$eta),
      "x refracted at a surface, or 0 where it is totally reflected.">;

  def MatrixMultiply : MathOp<"matrix.multiply", Linear, (ins Linear:$x, Linear:$y),
      "A matrix times a matrix, column vector or scalar, or a row vector times a matrix.">;
  def OuterProduct : MathOp<"matrix.outer", Matrix, (ins FloatVector:$x, FloatVector:$y),
      "The column x times the row y.">;
  def Transpose : MathOp<"matrix.transpose", Matrix, (ins Matrix:$x),
      "Rows become columns.">;
  def Determinant : MathOp<"matrix.determinant", Float,
      (ins Matrix:$x), "Of a square matrix.">;
  def Inverse : Unary<"matrix.inverse", Matrix,
      "Of a square matrix that has one.">;
}
