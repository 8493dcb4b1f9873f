//===- ExprPrinter.cpp - Prints GLSL expressions --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints expressions: types, literals that read back exactly, and operators
/// with the parentheses that they need.
///
//===----------------------------------------------------------------------===//

#include "Expr.h"
#include "shaderopt/Support/FloatText.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Support/Format.h"
#include <cmath>

using namespace shaderopt;
using namespace shaderopt::glsl;

namespace {

/// The precedence levels of operators, from the lowest to the highest.
enum Precedence : uint8_t {
  Conditional,
  LogicalOr,
  LogicalAnd,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relational,
  Shift,
  Additive,
  Multiplicative,
  Prefix,
  Postfix,
};

struct OperatorInfo {
  llvm::StringLiteral Text;
  Precedence Level;
};

struct ScalarSpelling {
  llvm::StringLiteral Name;
  /// Before `vec` or `mat`.
  llvm::StringLiteral Prefix;
};

} // namespace

/// In the order of Operator.
static constexpr OperatorInfo Operators[] = {
    {"-", Prefix},         {"!", Prefix},         {"~", Prefix},
    {"*", Multiplicative}, {"/", Multiplicative}, {"%", Multiplicative},
    {"+", Additive},       {"-", Additive},       {"<<", Shift},
    {">>", Shift},         {"<", Relational},     {"<=", Relational},
    {">", Relational},     {">=", Relational},    {"==", Equality},
    {"!=", Equality},      {"&", BitAnd},         {"^", BitXor},
    {"|", BitOr},          {"&&", LogicalAnd},    {"||", LogicalOr}};

/// In the order of ScalarType.
static constexpr ScalarSpelling Scalars[] = {
    {"float", ""},        {"uint", "u"},       {"int", "i"},
    {"float16_t", "f16"}, {"uint16_t", "u16"}, {"int16_t", "i16"},
    {"double", "d"},      {"uint64_t", "u64"}, {"int64_t", "i64"},
    {"uint8_t", "u8"},    {"int8_t", "i8"},    {"bool", "b"}};

static const OperatorInfo &getInfo(Operator Op) {
  return Operators[unsigned(Op)];
}

void glsl::printType(raw_ostream &OS, ExprType Type) {
  const ScalarSpelling &Spelling = Scalars[unsigned(Type.Scalar)];
  if (Type.Columns > 1) {
    OS << Spelling.Prefix << "mat" << char('0' + Type.Columns);
    if (Type.Width != Type.Columns)
      OS << 'x' << char('0' + Type.Width);
  } else if (Type.Width > 1) {
    OS << Spelling.Prefix << "vec" << char('0' + Type.Width);
  } else {
    OS << Spelling.Name;
  }
}

/// Several times as quick as the stream's own.
static void printDecimal(raw_ostream &OS, uint64_t N) {
  if (N >= 10)
    printDecimal(OS, N / 10);
  OS << char('0' + N % 10);
}

void glsl::printName(raw_ostream &OS, const Variable &V) {
  if (!V.Name.empty()) {
    OS << V.Name;
    return;
  }
  printDecimal(OS << 't', V.Number);
}

static void printHex(raw_ostream &OS, uint64_t Bits) {
  OS << llvm::format_hex(Bits, 0);
}

/// GLSL cannot spell infinities and NaNs, and may read a denormal as zero.
template <typename FloatT> static bool hasDecimalForm(FloatT Value) {
  return Value == 0 || std::isnormal(Value);
}

static void printFloatLiteral(raw_ostream &OS, uint32_t Bits) {
  // Compilers read a literal as a double first. Of all floats, only this one's
  // shortest decimal then rounds to its neighbour.
  constexpr uint32_t RoundsTwice = 0x15ae43fd;
  if (hasDecimalForm(llvm::bit_cast<float>(Bits)) &&
      (Bits & INT32_MAX) != RoundsTwice)
    return printFloat(OS, Bits);
  OS << "uintBitsToFloat(";
  printHex(OS, Bits);
  OS << 'u';
  if (isSignallingNaN(Bits))
    OS << " | " << RuntimeZeroName;
  OS << ')';
}

static void printDoubleLiteral(raw_ostream &OS, uint64_t Bits) {
  if (hasDecimalForm(llvm::bit_cast<double>(Bits))) {
    printDouble(OS, Bits);
    OS << "lf";
    return;
  }
  OS << "packDouble2x32(uvec2(";
  printHex(OS, llvm::Lo_32(Bits));
  OS << "u, ";
  printHex(OS, llvm::Hi_32(Bits));
  OS << "u))";
}

static void printHalfLiteral(raw_ostream &OS, uint16_t Bits) {
  const llvm::APFloat Value(llvm::APFloat::IEEEhalf(), llvm::APInt(16, Bits));
  if (Value.isZero() || Value.isNormal()) {
    printFloat(OS, llvm::bit_cast<uint32_t>(Value.convertToFloat()));
    OS << "hf";
    return;
  }
  OS << "unpackFloat2x16(";
  printHex(OS, Bits);
  OS << "u).x";
}

static void printIntegerLiteral(raw_ostream &OS, const Expr &X, bool IsMask) {
  constexpr uint64_t LargestDecimalMask = 31, LargestDecimal = 0xffffff;
  // A large multiple of this is a pattern of bits too.
  constexpr uint64_t Round = 0x10000;
  IsMask |= X.Bits > Round && X.Bits % Round == 0;
  const unsigned Size = getBitWidth(X.Type.Scalar);
  const bool Signed = isSigned(X.Type.Scalar);
  const int64_t Value = X.getSigned();
  // The least value is no negated literal, and short types have no suffix that
  // every compiler knows.
  const bool IsLeast = Signed && Value == llvm::minIntN(Size);
  const bool NeedsCast = Size < 32 || IsLeast;
  if (NeedsCast) {
    printType(OS, X.Type);
    OS << '(';
  }
  if (Signed && Value < 0 && !IsLeast)
    OS << Value;
  else if (X.Bits > (IsMask ? LargestDecimalMask : LargestDecimal))
    printHex(OS, X.Bits);
  else
    printDecimal(OS, X.Bits);
  if (!Signed || IsLeast)
    OS << 'u';
  if (Size == 64)
    OS << 'l';
  if (NeedsCast)
    OS << ')';
}

static void printLiteral(raw_ostream &OS, const Expr &X, bool IsMask) {
  switch (X.Type.Scalar) {
  case ScalarType::Bool:
    OS << (X.Bits ? "true" : "false");
    return;
  case ScalarType::F16:
    return printHalfLiteral(OS, X.Bits);
  case ScalarType::F32:
    return printFloatLiteral(OS, X.Bits);
  case ScalarType::F64:
    return printDoubleLiteral(OS, X.Bits);
  default:
    return printIntegerLiteral(OS, X, IsMask);
  }
}

static Precedence getPrecedence(const Expr &X) {
  switch (X.Kind) {
  case Expr::Select:
    return Conditional;
  case Expr::Binary:
    return getInfo(X.Op).Level;
  case Expr::Unary:
    return Prefix;
  case Expr::Literal: {
    const bool HasSign = isFloat(X.Type.Scalar) || isSigned(X.Type.Scalar);
    return HasSign && X.getSigned() < 0 ? Prefix : Postfix;
  }
  default:
    return Postfix;
  }
}

/// Prints \p X where what binds less tightly than \p Least needs parentheses.
/// \p IsMask says that its constants are meant as bits.
static void print(raw_ostream &OS, const Expr &X, unsigned Least,
                  bool IsMask = false);

static void printArguments(raw_ostream &OS, const Expr &X, bool IsMask) {
  OS << '(';
  for (const Expr *const &Operand : X.Operands) {
    if (&Operand != X.Operands.begin())
      OS << ", ";
    print(OS, *Operand, Conditional, IsMask);
  }
  OS << ')';
}

static void printBinary(raw_ostream &OS, const Expr &X) {
  const OperatorInfo &Info = getInfo(X.Op);
  print(OS, *X[0], Info.Level, isBitwise(X.Op));
  OS << ' ' << Info.Text << ' ';
  print(OS, *X[1], Info.Level + 1, isBitwise(X.Op));
}

static void printBare(raw_ostream &OS, const Expr &X, bool IsMask) {
  switch (X.Kind) {
  case Expr::Name:
    OS << X.Text;
    return;
  case Expr::Local:
    return printName(OS, *X.Var);
  case Expr::Literal:
    return printLiteral(OS, X, IsMask);
  case Expr::Unary:
    OS << getInfo(X.Op).Text;
    return print(OS, *X[0], Postfix);
  case Expr::Binary:
    return printBinary(OS, X);
  case Expr::Select:
    print(OS, *X[0], LogicalOr);
    OS << " ? ";
    print(OS, *X[1], LogicalOr);
    OS << " : ";
    return print(OS, *X[2], Conditional);
  case Expr::Call:
  case Expr::Bitcast:
    OS << X.Text;
    return printArguments(OS, X, /*IsMask=*/false);
  case Expr::Construct:
  case Expr::Convert: {
    // A constructor converts each of its parts by itself.
    const bool Merges =
        X.Kind == Expr::Convert && X[0]->Kind == Expr::Construct;
    printType(OS, X.Type);
    return printArguments(OS, Merges ? *X[0] : X, IsMask);
  }
  case Expr::Swizzle:
    print(OS, *X[0], Postfix);
    OS << '.';
    for (unsigned I = 0; I != X.Type.Width; ++I)
      OS << "xyzw"[X.Lanes[I]];
    return;
  case Expr::Index:
    print(OS, *X[0], Postfix);
    OS << '[';
    print(OS, *X[1], Conditional);
    OS << ']';
    return;
  case Expr::Member:
    print(OS, *X[0], Postfix);
    OS << '.' << X.Text;
    return;
  }
}

static void print(raw_ostream &OS, const Expr &X, unsigned Least, bool IsMask) {
  if (getPrecedence(X) >= Least)
    return printBare(OS, X, IsMask);
  OS << '(';
  printBare(OS, X, IsMask);
  OS << ')';
}

void glsl::printExpr(raw_ostream &OS, const Expr *X) {
  print(OS, *X, Conditional);
}

/// `Y` if \p Value is `Target op Y` for an operator that has an assignment.
static const Expr *getUpdate(const Expr *Target, const Expr &Value) {
  if (Value.Kind != Expr::Binary || Value.Type.isBool())
    return nullptr;
  if (Target->equals(Value[0]))
    return Value[1];
  const bool Commutes =
      Value.Op == Operator::Add || isBitwise(Value.Op) ||
      (Value.Op == Operator::Mul && Value[0]->Type.Columns == 1 &&
       Value[1]->Type.Columns == 1);
  return Commutes && Target->equals(Value[1]) ? Value[0] : nullptr;
}

void glsl::printAssignment(raw_ostream &OS, const Expr *Target,
                           const Expr *Value) {
  printExpr(OS, Target);
  const Expr *Update = getUpdate(Target, *Value);
  if (!Update) {
    OS << " = ";
    return printExpr(OS, Value);
  }
  const OperatorInfo &Info = getInfo(Value->Op);
  if (Info.Level == Additive && Update->Type.isInteger() &&
      Update->isLiteral(1)) {
    OS << Info.Text << Info.Text;
    return;
  }
  OS << ' ' << Info.Text << "= ";
  print(OS, *Update, Conditional, isBitwise(Value->Op));
}
