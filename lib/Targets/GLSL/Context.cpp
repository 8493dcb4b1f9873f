//===- Context.cpp - Extensions and helper functions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Keeps track of what a shader needs beyond core GLSL, and prints that.
///
//===----------------------------------------------------------------------===//

#include "Context.h"
#include "shaderopt/IR/Types.h"
#include "llvm/Support/raw_ostream.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

namespace {

/// In the text, `$` stands for the parameters' type, and `@` for the result's.
struct HelperInfo {
  StringRef Name, Comment, Parameters, Body;
  /// If it is there, the body for a `float`, or for any scalar if the result
  /// is a `bool`.
  StringRef ScalarBody = "";
  /// If it is there, the body for a scalar in a language without `precise`.
  StringRef PlainBody = "";
};

} // namespace

/// In the order of Helper. GLSL leaves open what `min`, `max` and `clamp` make
/// of a NaN.
static constexpr HelperInfo HelperInfos[] = {
    {"saturate", "Clamps to [0, 1]. A NaN gives 0.", "$ x",
     "    return mix(clamp(x, $(0.0), $(1.0)), $(0.0), isnan(x));\n",
     "    return isnan(x) ? 0.0 : clamp(x, 0.0, 1.0);\n"},
    {"minNum", "As min, but ignores a NaN.", "$ a, $ b",
     "    return mix(mix(min(a, b), a, isnan(b)), b, isnan(a));\n"},
    {"maxNum", "As max, but ignores a NaN.", "$ a, $ b",
     "    return mix(mix(max(a, b), a, isnan(b)), b, isnan(a));\n"},
    {"clampNum", "As clamp, but a NaN gives the lower bound.",
     "$ x, $ low, $ high",
     "    return mix(clamp(x, low, high), low, isnan(x));\n"},
    {"mulHigh", "The upper half of the unsigned product.", "$ a, $ b",
     "    $ high, low;\n"
     "    umulExtended(a, b, high, low);\n"
     "    return high;\n"},
    {"mulHigh", "The upper half of the signed product.", "$ a, $ b",
     "    $ high, low;\n"
     "    imulExtended(a, b, high, low);\n"
     "    return high;\n"},
    {"quantizeToHalf", "Rounds to a half. A denormal half gives 0.", "$ x",
     "    uint bits = packHalf2x16(vec2(x, 0.0));\n"
     "    return unpackHalf2x16((bits & 0x7c00u) == 0u ? bits & 0x8000u : "
     "bits).x;\n"},
    {"toInt", "Clamps to the range of an int. A NaN gives 0.", "$ x",
     "    @ result = @(clamp(x, -2147483648.0, 2147483520.0));\n"
     "    result = mix(result, @(0x7fffffff), "
     "greaterThanEqual(x, $(2147483648.0)));\n"
     "    return mix(result, @(0), isnan(x));\n",
     "    return isnan(x) ? 0 : x >= 2147483648.0 ? 0x7fffffff : "
     "int(max(x, -2147483648.0));\n"},
    {"toUint", "Clamps to the range of a uint. A NaN gives 0.", "$ x",
     "    @ result = @(clamp(x, 0.0, 4294967040.0));\n"
     "    result = mix(result, @(0xffffffffu), "
     "greaterThanEqual(x, $(4294967296.0)));\n"
     "    return mix(result, @(0u), isnan(x));\n",
     "    return isnan(x) ? 0u : x >= 4294967296.0 ? 0xffffffffu : "
     "uint(max(x, 0.0));\n"},
    {"legacyMul", "As a * b, but zero times anything is zero.", "$ a, $ b",
     "    const $ zero = $(0.0);\n"
     "    return mix(a, zero, equal(b, zero)) * mix(b, zero, equal(a, "
     "zero));\n",
     "    return (b == 0.0 ? 0.0 : a) * (a == 0.0 ? 0.0 : b);\n"},
    {"legacyDot", "As dot, but zero times anything is zero.", "$ a, $ b",
     "    const $ zero = $(0.0);\n"
     "    return dot(mix(a, zero, equal(b, zero)), mix(b, zero, equal(a, "
     "zero)));\n"},
    {"isLess",
     "As a < b, which is false for a NaN even if the compiler inverts it.",
     "$ a, $ b",
     "    precise @ result = lessThan(a, b);\n"
     "    return result;\n",
     "    precise bool result = a < b;\n"
     "    return result;\n",
     "    return a < b && !isnan(a) && !isnan(b);\n"},
    {"isLessEqual",
     "As a <= b, which is false for a NaN even if the compiler inverts it.",
     "$ a, $ b",
     "    precise @ result = lessThanEqual(a, b);\n"
     "    return result;\n",
     "    precise bool result = a <= b;\n"
     "    return result;\n",
     "    return a <= b && !isnan(a) && !isnan(b);\n"},
    {"isGreater",
     "As a > b, which is false for a NaN even if the compiler inverts it.",
     "$ a, $ b",
     "    precise @ result = greaterThan(a, b);\n"
     "    return result;\n",
     "    precise bool result = a > b;\n"
     "    return result;\n",
     "    return a > b && !isnan(a) && !isnan(b);\n"},
    {"isGreaterEqual",
     "As a >= b, which is false for a NaN even if the compiler inverts it.",
     "$ a, $ b",
     "    precise @ result = greaterThanEqual(a, b);\n"
     "    return result;\n",
     "    precise bool result = a >= b;\n"
     "    return result;\n",
     "    return a >= b && !isnan(a) && !isnan(b);\n"},
    {"opaque",
     "Gives x, but keeps the compiler from fusing or rearranging around it.",
     "$ x", "    return uintBitsToFloat(floatBitsToUint(x) | opaqueZero);\n"},
    {"countLevels",
     "The levels that the host has given, or else those of a full chain.",
     "$ given, $ size",
     "    return given > 0 ? given : max((floatBitsToInt(float(size)) >> 23) - "
     "126, 0);\n"},
};

static ExprType getResultType(Helper H, ExprType Parameter) {
  switch (H) {
  case Helper::ToInt:
    return Parameter.with(ScalarType::I32);
  case Helper::ToUint:
    return Parameter.with(ScalarType::U32);
  case Helper::LegacyDot:
    return Parameter.Scalar;
  case Helper::IsLess:
  case Helper::IsLessEqual:
  case Helper::IsGreater:
  case Helper::IsGreaterEqual:
    return Parameter.with(ScalarType::Bool);
  default:
    return Parameter;
  }
}

ExprType glsl::getExprType(const llvm::Type *T, bool Signed) {
  unsigned Columns = 1;
  if (T->isArrayTy()) {
    Columns = T->getArrayNumElements();
    T = T->getArrayElementType();
  }
  const llvm::Type *Scalar = T->getScalarType();
  return {Scalar->isIntegerTy()
              ? getIntegerType(Scalar->getIntegerBitWidth(), Signed)
          : Scalar->isHalfTy()   ? ScalarType::F16
          : Scalar->isDoubleTy() ? ScalarType::F64
                                 : ScalarType::F32,
          getWidth(T), Columns};
}

/// Whether the helper for a vector must call that for each scalar, since its
/// own body has what \p Env lacks.
static bool goesByComponent(Helper H, ExprType Type, const Environment &Env) {
  if (H == Helper::ToInt || H == Helper::ToUint)
    return Type.Width > 1 && !Env.has(Native::IntegerMix);
  return Type.Width > 1 && !HelperInfos[unsigned(H)].PlainBody.empty() &&
         !Env.has(Feature::Precise);
}

const Expr *Context::callHelper(Helper H, ArrayRef<const Expr *> Arguments) {
  const auto Declare = [&](std::pair<Helper, ExprType> Instance) {
    if (!llvm::is_contained(Helpers, Instance))
      Helpers.insert(llvm::upper_bound(Helpers, Instance, llvm::less_first()),
                     Instance);
  };
  const ExprType Type = Arguments.front()->Type;
  if (goesByComponent(H, Type, Env))
    Declare({H, Type.Scalar});
  Declare({H, Type});
  return B.withPrecision(
      B.call(HelperInfos[unsigned(H)].Name, getResultType(H, Type), Arguments),
      /*Relaxed=*/false);
}

const Expr *Context::element(const Expr *Array, const Expr *Index,
                             unsigned Length, ExprType Type) {
  const unsigned Last = Length ? Length - 1 : INT32_MAX - 1;
  if (Index->Kind == Expr::Literal) {
    if (Index->Bits > Last)
      Index = B.integer(Last);
  } else if (Index->mayFold()) {
    Index = B.call(
        "min", ScalarType::U32,
        {B.convert(Index, ScalarType::U32), B.literal(ScalarType::U32, Last)});
  }
  return B.index(Array, Index, Type);
}

Error Context::printHeader(raw_ostream &OS, bool IsInexact) const {
  Expected<SmallVector<StringRef>> Enabled =
      getExtensionNames(Extensions, Needs, Env);
  if (!Enabled)
    return Enabled.takeError();
  OS << "#version " << Env.Version << (isOpenGLES(Env.API) ? " es\n" : "\n");
  // OpenGL ES allows nothing before the version.
  if (IsInexact)
    OS << "// Written with --for-reading. Results may differ from the original "
          "shader's in "
          "their rounding,\n// for NaNs and infinities, and where a float is "
          "out of an integer's range.\n";
  for (const StringRef Name : *Enabled)
    OS << "#extension " << Name << " : require\n";
  if (HasMediump || isOpenGLES(Env.API))
    OS << "\nprecision highp float;\nprecision highp int;\n";
  return Error::success();
}

static void printWithTypes(raw_ostream &OS, StringRef Text, ExprType Type,
                           ExprType Result) {
  for (size_t At; (At = Text.find_first_of("$@")) != StringRef::npos;) {
    printType(OS << Text.take_front(At), Text[At] == '$' ? Type : Result);
    Text = Text.drop_front(At + 1);
  }
  OS << Text;
}

/// Prints a body that puts a vector of \p Result together. In \p Component, `#`
/// stands for the letter of each.
static void printByComponent(raw_ostream &OS, ExprType Result,
                             StringRef Component) {
  printType(OS << "    return ", Result);
  for (unsigned I = 0; I != Result.Width; ++I) {
    OS << (I ? ", " : "(");
    for (const char C : Component)
      OS << (C == '#' ? "xyzw"[I] : C);
  }
  OS << ");\n";
}

void Context::printHelper(raw_ostream &OS, Helper H, ExprType Type) const {
  const HelperInfo &Info = HelperInfos[unsigned(H)];
  const ExprType Result = getResultType(H, Type);
  printType(OS, Result);
  printWithTypes(OS << ' ' << Info.Name << '(', Info.Parameters, Type, Result);
  OS << ") {\n";
  const bool IsShort = Type.Width == 1 && !Info.ScalarBody.empty() &&
                       (Type.Scalar == ScalarType::F32 || Result.isBool());
  if (goesByComponent(H, Type, Env))
    printByComponent(
        OS, Result,
        (Info.Name + (Result.isBool() ? "(a.#, b.#)" : "(x.#)")).str());
  else if (!Info.PlainBody.empty() && !Env.has(Feature::Precise))
    OS << Info.PlainBody;
  else
    printWithTypes(OS, IsShort ? Info.ScalarBody : Info.Body, Type, Result);
  OS << "}\n";
}

void Context::printHelpers(raw_ostream &OS) const {
  if (B.usesRuntimeZero())
    OS << "\n// Keeps the compiler from folding a signalling NaN into a quiet "
          "one.\nuint "
       << RuntimeZeroName << " = 0u;\n";
  if (!B.getPickedTypes().empty())
    OS << "\n// As mix, for what are not floats.\n";
  for (const ExprType Type : B.getPickedTypes()) {
    printWithTypes(OS, ("$ " + PickName + "($ a, $ b, @ c) {\n").str(), Type,
                   Type.with(ScalarType::Bool));
    printByComponent(OS, Type, "c.# ? b.# : a.#");
    OS << "}\n";
  }
  std::optional<Helper> Previous;
  for (auto [H, Type] : Helpers) {
    if (std::exchange(Previous, H) != H)
      OS << (H == Helper::Opaque
                 ? "\n// Leave this at 0.\nuniform uint opaqueZero;\n"
                 : "")
         << "\n// " << HelperInfos[unsigned(H)].Comment << '\n';
    printHelper(OS, H, Type);
  }
}
