//===- Expr.h - GLSL expressions --------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares typed expression trees, and a builder that gives each the form in
/// which a person would write it. A tree never changes, so trees share their
/// parts.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_EXPR_H
#define SHADEROPT_LIB_TARGETS_GLSL_EXPR_H

#include "shaderopt/IR/Enums.h"
#include "llvm/Support/Allocator.h"
#include <array>

namespace shaderopt::glsl {

struct Stmt;

/// A scalar, vector or matrix. Other expressions have the default.
struct ExprType {
  ScalarType Scalar = ScalarType::F32;
  /// The components of a vector, or of a column.
  uint8_t Width = 1;
  uint8_t Columns = 1;

  ExprType() = default;
  ExprType(ScalarType Scalar, unsigned Width = 1, unsigned Columns = 1)
      : Scalar(Scalar), Width(Width), Columns(Columns) {}

  ExprType with(ScalarType Other) const { return {Other, Width, Columns}; }
  bool isBool() const { return Scalar == ScalarType::Bool; }
  bool isInteger() const { return !isBool() && !isFloat(Scalar); }
  bool operator==(ExprType Other) const {
    return Scalar == Other.Scalar && Width == Other.Width &&
           Columns == Other.Columns;
  }
};

ScalarType getIntegerType(unsigned Bits, bool Signed);

/// A global `uint` that holds 0 and is not `const`. glslang folds constants in
/// double precision, which sets the quiet bit of a `float` that is a signalling
/// NaN. It cannot fold bits that are combined with this variable.
inline constexpr llvm::StringLiteral RuntimeZeroName = "runtimeZero";

/// The function that stands in for a `mix` of integers or booleans.
inline constexpr llvm::StringLiteral PickName = "pick";

/// Whether a `float` with these bits is a signalling NaN.
bool isSignallingNaN(uint32_t Bits);

/// GLSL computes an operation as precisely as its most precise operand.
enum class Precision : uint8_t {
  /// A literal or a `bool`, which takes the precision of what it meets.
  None,
  Medium,
  High,
};

/// A variable of `main`.
struct Variable {
  ExprType Type;
  /// An array's length, or 0.
  unsigned Length = 0;
  /// What its name should be like; if empty, it is numbered.
  StringRef Name;
  unsigned Number = 0;
  /// How many variables were made before it.
  unsigned Serial = 0;
  bool Precise = false;
  /// Whether it is `mediump`.
  bool Relaxed = false;
  /// Whether an iteration of a loop may read what an earlier one wrote,
  /// although nothing before the loop mentions it.
  bool Persists = false;
  /// Whether only one statement assigns to it.
  bool Steady = false;

  /// The statement before which it is declared, and that one's depth.
  Stmt *Anchor = nullptr;
  unsigned Depth = 0;
  /// The first and last line that mention it; 0 if none does.
  unsigned FirstLine = 0, LastLine = 0;
  /// The next one with the same anchor.
  Variable *Next = nullptr;
};

enum class Operator : uint8_t {
  Negate,
  Not,
  Complement,
  Mul,
  Div,
  Rem,
  Add,
  Sub,
  Shl,
  Shr,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  And,
  Xor,
  Or,
  LogicalAnd,
  LogicalOr,
};

inline bool isComparison(Operator Op) {
  return Op >= Operator::Less && Op <= Operator::NotEqual;
}
inline bool isBitwise(Operator Op) {
  return Op >= Operator::And && Op <= Operator::Or;
}

struct Expr {
  enum KindType : uint8_t {
    /// `Text`, which is declared outside `main`.
    Name,
    Local,
    /// A scalar with these `Bits`.
    Literal,
    Unary,
    Binary,
    Select,
    /// `Text(Operands...)`.
    Call,
    /// A vector or matrix of its parts, or a vector that repeats one scalar.
    Construct,
    /// Its operand's value in another scalar type.
    Convert,
    /// Its operand's bits in another scalar type, through the function `Text`.
    Bitcast,
    Swizzle,
    Index,
    /// `Operand.Text`.
    Member,
  };

  KindType Kind;
  Operator Op = Operator::Add;
  ExprType Type;
  std::array<uint8_t, 4> Lanes = {};
  glsl::Precision Precision = Precision::None;
  /// Whether it has a side effect, and must be evaluated where it stands.
  bool HasEffect = false;
  /// Whether a name is declared `const`, with a value that the compiler knows.
  bool IsKnown = false;
  /// Whether a name is declared `const`, with a value that the host may set.
  bool IsSpecialized = false;
  /// The nodes in its text.
  unsigned Size = 1;
  uint64_t Bits = 0;
  Variable *Var = nullptr;
  StringRef Text;
  ArrayRef<const Expr *> Operands;

  Expr(KindType Kind, ExprType Type) : Kind(Kind), Type(Type) {}

  const Expr *operator[](unsigned I) const { return Operands[I]; }
  bool isBinary(Operator Which) const { return Kind == Binary && Op == Which; }
  bool isLocal(const Variable *V) const { return Kind == Local && Var == V; }
  bool isLiteral(uint64_t N) const { return Kind == Literal && Bits == N; }
  /// An integer literal, read as signed.
  int64_t getSigned() const;
  /// Whether it is made of literals.
  bool isConstant() const;
  /// Whether a compiler may work out its value.
  bool mayFold() const;
  /// The same once specialization constants have their values.
  bool isConstantExpression() const;
  /// Whether it only names a value, so that it may stand twice.
  bool isSimple() const;
  bool equals(const Expr *Other) const;
  bool mentions(const Variable *V) const;

  /// Calls \p Visit for each mention of a variable.
  template <typename Fn> void forEachVariable(Fn &&Visit) const {
    if (Kind == Local)
      Visit(*Var);
    for (const Expr *Operand : Operands)
      Operand->forEachVariable(Visit);
  }
};

/// Makes and owns the nodes of one shader.
class ExprBuilder {
public:
  /// Without \p HasIntegerMix, a choice between the components of vectors that
  /// are not floats calls PickName.
  explicit ExprBuilder(bool HasIntegerMix) : HasIntegerMix(HasIntegerMix) {}

  template <typename T, typename... Ts> T *create(Ts &&...Args) {
    return new (Arena.Allocate<T>()) T(std::forward<Ts>(Args)...);
  }
  StringRef save(const Twine &Text);
  ArrayRef<const Expr *> save(ArrayRef<const Expr *> List);

  /// Whether an expression may mention RuntimeZeroName.
  bool usesRuntimeZero() const { return UsesRuntimeZero; }

  /// The types for which an expression may call PickName.
  ArrayRef<ExprType> getPickedTypes() const { return PickedTypes; }
  Variable *variable(ExprType Type, StringRef Name = "");

  unsigned getNumVariables() const { return NumVariables; }

  const Expr *name(StringRef Text, ExprType Type = {}, bool IsKnown = false);
  /// The name of a specialization constant.
  const Expr *specialized(StringRef Text, ExprType Type);
  const Expr *local(Variable *V);
  /// Has \p Bits in each component.
  const Expr *literal(ExprType Type, uint64_t Bits);
  const Expr *integer(int N);
  const Expr *unary(Operator Op, const Expr *X);
  /// A comparison of vectors compares each component.
  const Expr *binary(Operator Op, const Expr *L, const Expr *R);
  /// The same for an integer and a constant, where that changes anything.
  const Expr *binary(Operator Op, const Expr *L, uint64_t R);
  /// A product in which a matrix takes part.
  const Expr *product(ExprType Type, const Expr *L, const Expr *R);
  /// `and`, `or` and `not` on booleans or vectors of them.
  const Expr *both(const Expr *L, const Expr *R);
  const Expr *either(const Expr *L, const Expr *R);
  const Expr *negate(const Expr *X);
  /// A vector of conditions picks each component.
  const Expr *select(const Expr *Condition, const Expr *T, const Expr *F);
  const Expr *call(StringRef Function, ExprType Type,
                   ArrayRef<const Expr *> Arguments);
  /// The same for a function that has a side effect.
  const Expr *effect(StringRef Function, ExprType Type,
                     ArrayRef<const Expr *> Arguments);
  /// Joins scalars and vectors of one scalar type into a vector.
  const Expr *vector(ArrayRef<const Expr *> Parts);
  const Expr *matrix(ArrayRef<const Expr *> Columns);
  const Expr *splat(const Expr *X, unsigned Width);
  const Expr *convert(const Expr *X, ScalarType To);
  /// Keeps the bits. Both scalar types must have the same size.
  const Expr *reinterpret(const Expr *X, ScalarType To);
  const Expr *swizzle(const Expr *X, ArrayRef<uint8_t> Lanes);
  /// \p Count components from \p First on.
  const Expr *slice(const Expr *X, unsigned First, unsigned Count = 1);
  const Expr *index(const Expr *X, const Expr *Index, ExprType Type = {});
  const Expr *member(const Expr *X, StringRef Name, ExprType Type = {});
  /// Says what type a name, element or member has.
  const Expr *retype(const Expr *X, ExprType Type);

  /// Says whether a name or a call is `mediump`, whatever its operands are.
  const Expr *withPrecision(const Expr *X, bool Relaxed);
  /// The scalar that \p X repeats, or else \p X.
  const Expr *unsplat(const Expr *X);

private:
  Expr *make(Expr::KindType Kind, ExprType Type,
             ArrayRef<const Expr *> Operands = {});
  const Expr *makeBinary(Operator Op, ExprType Type, const Expr *L,
                         const Expr *R);
  const Expr *joinSwizzles(const Expr *L, const Expr *R);
  const Expr *compare(Operator Op, const Expr *L, const Expr *R);
  const Expr *selectComponents(const Expr *Condition, const Expr *T,
                               const Expr *F);
  const Expr *withoutMinus(const Expr *X);
  const Expr *pickPart(const Expr *Construct, unsigned Lane);

  llvm::BumpPtrAllocator Arena;
  std::array<const Expr *, 8> SmallIntegers = {};
  unsigned NumVariables = 0;
  bool UsesRuntimeZero = false;
  bool HasIntegerMix;
  SmallVector<ExprType, 2> PickedTypes;
};

void printType(raw_ostream &OS, ExprType Type);
void printExpr(raw_ostream &OS, const Expr *X);
/// Prints `Target = Value`, or a shorter form such as `Target++`.
void printAssignment(raw_ostream &OS, const Expr *Target, const Expr *Value);
void printName(raw_ostream &OS, const Variable &V);

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_EXPR_H
