//===- Expr.cpp - Builds GLSL expressions ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds expressions, and simplifies each into the form that reads best. Every
/// rewrite keeps the value bit for bit, and changes only how the text reads.
///
//===----------------------------------------------------------------------===//

#include "Expr.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

using namespace shaderopt;
using namespace shaderopt::glsl;
using llvm::all_of;
using llvm::any_of;

static bool isSplat(const Expr *X) {
  return X->Kind == Expr::Construct && X->Operands.size() == 1;
}

ScalarType glsl::getIntegerType(unsigned Bits, bool Signed) {
  switch (Bits) {
  case 1:
    return ScalarType::Bool;
  case 8:
    return Signed ? ScalarType::I8 : ScalarType::U8;
  case 16:
    return Signed ? ScalarType::I16 : ScalarType::U16;
  case 64:
    return Signed ? ScalarType::I64 : ScalarType::U64;
  default:
    return Signed ? ScalarType::I32 : ScalarType::U32;
  }
}

bool glsl::isSignallingNaN(uint32_t Bits) {
  return std::isnan(llvm::bit_cast<float>(Bits)) &&
         llvm::APFloat(llvm::APFloat::IEEEsingle(), llvm::APInt(32, Bits))
             .isSignaling();
}

int64_t Expr::getSigned() const {
  return llvm::SignExtend64(Bits, getBitWidth(Type.Scalar));
}

bool Expr::isConstant() const {
  return Kind == Literal ||
         (Kind == Construct &&
          all_of(Operands, [](const Expr *X) { return X->isConstant(); }));
}

bool Expr::mayFold() const {
  if (Operands.empty())
    return Kind == Literal || IsKnown;
  return all_of(Operands, [](const Expr *X) { return X->mayFold(); });
}

bool Expr::isConstantExpression() const {
  if (Operands.empty())
    return IsSpecialized || mayFold();
  return all_of(Operands,
                [](const Expr *X) { return X->isConstantExpression(); });
}

bool Expr::isSimple() const {
  switch (Kind) {
  case Name:
  case Local:
    return true;
  case Swizzle:
  case Member:
    return Operands[0]->isSimple();
  case Index:
    return Operands[0]->isSimple() && Operands[1]->isSimple();
  default:
    return isConstant();
  }
}

bool Expr::equals(const Expr *Other) const {
  return this == Other ||
         (Kind == Other->Kind && Op == Other->Op && Type == Other->Type &&
          Var == Other->Var && Bits == Other->Bits && Lanes == Other->Lanes &&
          Text == Other->Text &&
          llvm::equal(
              Operands, Other->Operands,
              [](const Expr *A, const Expr *B) { return A->equals(B); }));
}

bool Expr::mentions(const Variable *V) const {
  return isLocal(V) ||
         any_of(Operands, [V](const Expr *X) { return X->mentions(V); });
}

StringRef ExprBuilder::save(const Twine &Text) {
  llvm::SmallString<64> Buffer;
  return Text.toStringRef(Buffer).copy(Arena);
}

ArrayRef<const Expr *> ExprBuilder::save(ArrayRef<const Expr *> List) {
  return List.empty() ? ArrayRef<const Expr *>() : List.copy(Arena);
}

Expr *ExprBuilder::make(Expr::KindType Kind, ExprType Type,
                        ArrayRef<const Expr *> Operands) {
  auto *X = create<Expr>(Kind, Type);
  X->Operands = save(Operands);
  for (const Expr *Operand : Operands) {
    X->Size += Operand->Size;
    X->HasEffect |= Operand->HasEffect;
    X->Precision = std::max(X->Precision, Operand->Precision);
  }
  if (Type.isBool())
    X->Precision = Precision::None;
  else if (Kind == Expr::Name || Kind == Expr::Bitcast)
    X->Precision = Precision::High;
  else if (Kind == Expr::Index)
    X->Precision = Operands.front()->Precision;
  return X;
}

Variable *ExprBuilder::variable(ExprType Type, StringRef Name) {
  auto *V = create<Variable>();
  V->Type = Type;
  V->Name = Name;
  V->Serial = NumVariables++;
  return V;
}

const Expr *ExprBuilder::name(StringRef Text, ExprType Type, bool IsKnown) {
  Expr *X = make(Expr::Name, Type);
  X->IsKnown = IsKnown;
  X->Text = Text;
  return X;
}

const Expr *ExprBuilder::specialized(StringRef Text, ExprType Type) {
  Expr *X = make(Expr::Name, Type);
  X->IsSpecialized = true;
  X->Text = Text;
  return X;
}

const Expr *ExprBuilder::local(Variable *V) {
  Expr *X = make(Expr::Local, V->Type);
  X->Var = V;
  if (!V->Type.isBool())
    X->Precision = V->Relaxed ? Precision::Medium : Precision::High;
  return X;
}

const Expr *ExprBuilder::literal(ExprType Type, uint64_t Bits) {
  Expr *X = make(Expr::Literal, Type.Scalar);
  X->Bits = Bits & llvm::maskTrailingOnes<uint64_t>(getBitWidth(Type.Scalar));
  UsesRuntimeZero |= Type.Scalar == ScalarType::F32 && isSignallingNaN(Bits);
  const Expr *Column = splat(X, Type.Width);
  if (Type.Columns == 1)
    return Column;
  return matrix(SmallVector<const Expr *, 4>(Type.Columns, Column));
}

const Expr *ExprBuilder::integer(int N) {
  if (unsigned(N) >= SmallIntegers.size())
    return literal(ScalarType::I32, uint32_t(N));
  if (!SmallIntegers[N])
    SmallIntegers[N] = literal(ScalarType::I32, N);
  return SmallIntegers[N];
}

const Expr *ExprBuilder::unary(Operator Op, const Expr *X) {
  if (X->Kind == Expr::Unary && X->Op == Op)
    return (*X)[0];
  Expr *Result = make(Expr::Unary, X->Type, X);
  Result->Op = Op;
  return Result;
}

const Expr *ExprBuilder::makeBinary(Operator Op, ExprType Type, const Expr *L,
                                    const Expr *R) {
  Expr *X = make(Expr::Binary, Type, {L, R});
  X->Op = Op;
  return X;
}

/// `Y` if \p X reads as `-Y`, else null.
const Expr *ExprBuilder::withoutMinus(const Expr *X) {
  if (X->Kind == Expr::Unary && X->Op == Operator::Negate)
    return (*X)[0];
  if (X->isBinary(Operator::Mul)) {
    const Expr *Factor = (*X)[0];
    if (Factor->Kind == Expr::Unary && Factor->Op == Operator::Negate)
      return makeBinary(Operator::Mul, X->Type, (*Factor)[0], (*X)[1]);
    Factor = withoutMinus((*X)[1]);
    return Factor ? makeBinary(Operator::Mul, X->Type, (*X)[0], Factor)
                  : nullptr;
  }
  if (X->Kind != Expr::Literal || X->getSigned() >= 0)
    return nullptr;
  if (isFloat(X->Type.Scalar))
    return literal(X->Type, X->Bits ^ uint64_t(1)
                                          << (getBitWidth(X->Type.Scalar) - 1));
  // A large unsigned constant, as in a hash, is not meant as a difference.
  constexpr int64_t LargestDifference = 0xffffff;
  return X->getSigned() >= -LargestDifference ? literal(X->Type, -X->Bits)
                                              : nullptr;
}

static StringRef getVectorComparison(Operator Op) {
  static constexpr const char *Names[] = {"lessThan",    "lessThanEqual",
                                          "greaterThan", "greaterThanEqual",
                                          "equal",       "notEqual"};
  return Names[unsigned(Op) - unsigned(Operator::Less)];
}

const Expr *ExprBuilder::compare(Operator Op, const Expr *L, const Expr *R) {
  if (L->isConstant() && !R->isConstant()) {
    static constexpr Operator Mirrors[] = {
        Operator::Greater,   Operator::GreaterEqual, Operator::Less,
        Operator::LessEqual, Operator::Equal,        Operator::NotEqual};
    return compare(Mirrors[unsigned(Op) - unsigned(Operator::Less)], R, L);
  }
  if (R->Type.isBool() && R->Kind == Expr::Literal)
    return (Op == Operator::Equal) == (R->Bits != 0) ? L : negate(L);
  const unsigned Width = L->Type.Width;
  if (const Expr *One = unsplat(L), *Other = unsplat(R);
      One->Type.Width == 1 && Other->Type.Width == 1)
    return splat(makeBinary(Op, ScalarType::Bool, One, Other), Width);
  return call(getVectorComparison(Op), {ScalarType::Bool, Width}, {L, R});
}

const Expr *ExprBuilder::binary(Operator Op, const Expr *L, const Expr *R) {
  if (isComparison(Op))
    return compare(Op, L, R);
  const ExprType Type = L->Type.Width >= R->Type.Width ? L->Type : R->Type;

  // Either operand of an operator may be a scalar, but not what is shifted.
  if (L->Type.Width == Type.Width && unsplat(R) != R)
    R = unsplat(R);
  else if (R->Type.Width == Type.Width && Op != Operator::Shl &&
           Op != Operator::Shr)
    L = unsplat(L);

  if (Op == Operator::Add) {
    if (const Expr *Subtrahend = withoutMinus(R))
      return makeBinary(Operator::Sub, Type, L, Subtrahend);
    if (const Expr *Subtrahend =
            L->Kind == Expr::Literal ? nullptr : withoutMinus(L))
      return makeBinary(Operator::Sub, Type, R, Subtrahend);
  }
  if (Op == Operator::Sub && R->Kind == Expr::Unary &&
      R->Op == Operator::Negate)
    return makeBinary(Operator::Add, Type, L, (*R)[0]);
  // Both orders give the same bits, and this one needs no parentheses.
  const bool Commutes =
      Op == Operator::Add || Op == Operator::Mul || isBitwise(Op);
  if (Commutes && R->isBinary(Op) && L->Kind != Expr::Binary)
    std::swap(L, R);
  return makeBinary(Op, Type, L, R);
}

const Expr *ExprBuilder::binary(Operator Op, const Expr *L, uint64_t R) {
  const bool Scales = Op == Operator::Mul || Op == Operator::Div;
  if ((Scales && R == 1) || (Op == Operator::Add && R == 0))
    return L;
  if (L->Kind == Expr::Literal && (Op == Operator::Mul || Op == Operator::Add))
    return literal(L->Type, Op == Operator::Mul ? L->Bits * R : L->Bits + R);
  return binary(Op, L, literal(L->Type.Scalar, R));
}

const Expr *ExprBuilder::product(ExprType Type, const Expr *L, const Expr *R) {
  return makeBinary(Operator::Mul, Type, L, R);
}

const Expr *ExprBuilder::both(const Expr *L, const Expr *R) {
  if (R->isBinary(Operator::LogicalAnd))
    return both(both(L, (*R)[0]), (*R)[1]);
  if (L->Type.Width == 1)
    return makeBinary(Operator::LogicalAnd, L->Type, L, R);
  return select(L, R, literal(L->Type, false));
}

const Expr *ExprBuilder::either(const Expr *L, const Expr *R) {
  if (R->isBinary(Operator::LogicalOr))
    return either(either(L, (*R)[0]), (*R)[1]);
  if (L->Type.Width == 1)
    return makeBinary(Operator::LogicalOr, L->Type, L, R);
  return select(L, literal(L->Type, true), R);
}

/// Whether the opposite of \p X can be written without a `!`.
static bool hasOpposite(const Expr *X) {
  if (X->Kind != Expr::Binary)
    return X->Kind == Expr::Unary;
  if (!isComparison(X->Op))
    return hasOpposite((*X)[0]) && hasOpposite((*X)[1]);
  // With a NaN, `<` and `>=` are both false.
  return X->Op >= Operator::Equal || !isFloat((*X)[0]->Type.Scalar);
}

const Expr *ExprBuilder::negate(const Expr *X) {
  if (isSplat(X))
    return splat(negate((*X)[0]), X->Type.Width);
  if (X->Type.Width > 1)
    return call("not", X->Type, X);
  if (X->Kind == Expr::Literal)
    return literal(X->Type, !X->Bits);
  if (X->Kind != Expr::Binary || !hasOpposite(X))
    return unary(Operator::Not, X);
  if (isComparison(X->Op)) {
    static constexpr Operator Opposites[] = {
        Operator::GreaterEqual, Operator::Greater,  Operator::LessEqual,
        Operator::Less,         Operator::NotEqual, Operator::Equal};
    return makeBinary(Opposites[unsigned(X->Op) - unsigned(Operator::Less)],
                      X->Type, (*X)[0], (*X)[1]);
  }
  const Expr *L = negate((*X)[0]);
  const Expr *R = negate((*X)[1]);
  return X->Op == Operator::LogicalAnd ? either(L, R) : both(L, R);
}

/// Selects by a vector of conditions, which `?:` cannot do.
const Expr *ExprBuilder::selectComponents(const Expr *Condition, const Expr *T,
                                          const Expr *F) {
  if (Condition->isConstant() && T->isSimple() && F->isSimple()) {
    SmallVector<const Expr *, 4> Parts;
    for (unsigned I = 0; I != Condition->Type.Width; ++I)
      Parts.push_back(slice(slice(Condition, I)->Bits ? T : F, I));
    return vector(Parts);
  }
  // A choice between 1 and 0 is a conversion of the condition.
  const bool IsFloat32 = T->Type.Scalar == ScalarType::F32;
  const uint64_t One = IsFloat32 ? llvm::bit_cast<uint32_t>(1.0F) : 1;
  if ((IsFloat32 || T->Type.isInteger()) && unsplat(T)->isLiteral(One) &&
      unsplat(F)->isLiteral(0))
    return convert(Condition, T->Type.Scalar);
  if (HasIntegerMix || isFloat(T->Type.Scalar))
    return call("mix", T->Type, {F, T, Condition});
  if (!llvm::is_contained(PickedTypes, T->Type))
    PickedTypes.push_back(T->Type);
  return call(PickName, T->Type, {F, T, Condition});
}

const Expr *ExprBuilder::select(const Expr *Condition, const Expr *T,
                                const Expr *F) {
  Condition = unsplat(Condition);
  if (Condition->Kind == Expr::Unary ||
      (Condition->Kind == Expr::Call && Condition->Text == "not"))
    return select((*Condition)[0], F, T);
  if (Condition->Type.Width > 1)
    return selectComponents(Condition, T, F);
  if (T->Type == ScalarType::Bool) {
    if (Condition->isSimple() && Condition->equals(F))
      return both(Condition, T);
    if (Condition->isSimple() && Condition->equals(T))
      return either(Condition, F);
    if (T->Kind == Expr::Literal && F->isLiteral(!T->Bits))
      return T->Bits ? Condition : negate(Condition);
    if (F->Kind == Expr::Literal)
      return F->Bits ? either(negate(Condition), T) : both(Condition, T);
    if (T->Kind == Expr::Literal)
      return T->Bits ? either(Condition, F) : both(negate(Condition), F);
  }
  return make(Expr::Select, T->Type, {Condition, T, F});
}

const Expr *ExprBuilder::call(StringRef Function, ExprType Type,
                              ArrayRef<const Expr *> Arguments) {
  Expr *X = make(Expr::Call, Type, Arguments);
  X->Text = Function;
  return X;
}

const Expr *ExprBuilder::effect(StringRef Function, ExprType Type,
                                ArrayRef<const Expr *> Arguments) {
  Expr *X = make(Expr::Call, Type, Arguments);
  X->Text = Function;
  X->HasEffect = true;
  return X;
}

/// One swizzle for two of the same vector, or null.
const Expr *ExprBuilder::joinSwizzles(const Expr *L, const Expr *R) {
  if (L->Kind != Expr::Swizzle || R->Kind != Expr::Swizzle ||
      !(*L)[0]->equals((*R)[0]))
    return nullptr;
  SmallVector<uint8_t, 4> Lanes(L->Lanes.begin(),
                                L->Lanes.begin() + L->Type.Width);
  Lanes.append(R->Lanes.begin(), R->Lanes.begin() + R->Type.Width);
  Expr *Joined = make(Expr::Swizzle, {L->Type.Scalar, unsigned(Lanes.size())},
                      L->Operands);
  llvm::copy(Lanes, Joined->Lanes.begin());
  return Joined;
}

const Expr *ExprBuilder::vector(ArrayRef<const Expr *> Parts) {
  const Expr *First = Parts.front();
  if (Parts.size() == 1)
    return First;
  if (First->Type.Width == 1 &&
      all_of(Parts, [First](const Expr *X) { return X->equals(First); }))
    return splat(First, Parts.size());

  SmallVector<const Expr *, 4> Joined;
  if (all_of(Parts, [First](const Expr *X) {
        return (X->Kind == Expr::Convert || X->Kind == Expr::Bitcast) &&
               X->Kind == First->Kind &&
               (*X)[0]->Type.Scalar == (*First)[0]->Type.Scalar;
      })) {
    for (const Expr *Part : Parts)
      Joined.push_back((*Part)[0]);
    return First->Kind == Expr::Convert
               ? convert(vector(Joined), First->Type.Scalar)
               : reinterpret(vector(Joined), First->Type.Scalar);
  }

  unsigned Width = 0;
  for (const Expr *Part : Parts) {
    Width += Part->Type.Width;
    if (const Expr *Both =
            Joined.empty() ? nullptr : joinSwizzles(Joined.back(), Part))
      Joined.back() = Both;
    else if (Part->Kind == Expr::Construct && Part->Operands.size() > 1)
      llvm::append_range(Joined, Part->Operands);
    else if (isSplat(Part) && Part->isConstant())
      Joined.append(Part->Type.Width, (*Part)[0]);
    else
      Joined.push_back(Part);
  }
  for (const Expr *&Part : Joined)
    if (Part->Kind == Expr::Swizzle)
      Part = swizzle((*Part)[0], {Part->Lanes.data(), Part->Type.Width});
  if (Joined.size() == 1)
    return Joined.front();
  return make(Expr::Construct, {First->Type.Scalar, Width}, Joined);
}

const Expr *ExprBuilder::matrix(ArrayRef<const Expr *> Columns) {
  ExprType Type = Columns.front()->Type;
  Type.Columns = Columns.size();
  // The columns may be those of one matrix, or of its upper left corner.
  const auto GetWhole = [&](unsigned Index) -> const Expr * {
    const Expr *X = Columns[Index];
    if (X->Kind == Expr::Swizzle &&
        llvm::equal(ArrayRef(X->Lanes).take_front(Type.Width),
                    llvm::seq<uint8_t>(Type.Width)))
      X = (*X)[0];
    return X->Kind == Expr::Index && (*X)[1]->isLiteral(Index) &&
                   (*X)[0]->Type.Columns >= Type.Columns
               ? (*X)[0]
               : nullptr;
  };
  const Expr *Whole = GetWhole(0);
  if (Whole &&
      all_of(llvm::seq<unsigned>(1, Type.Columns), [&](unsigned Index) {
        return GetWhole(Index) && GetWhole(Index)->equals(Whole);
      })) {
    std::string Name;
    llvm::raw_string_ostream OS(Name);
    printType(OS, Type);
    return Whole->Type == Type ? Whole : call(save(Name), Type, Whole);
  }
  return make(Expr::Construct, Type, Columns);
}

const Expr *ExprBuilder::splat(const Expr *X, unsigned Width) {
  return Width == 1 ? X : make(Expr::Construct, {X->Type.Scalar, Width}, X);
}

const Expr *ExprBuilder::unsplat(const Expr *X) {
  if (X->Kind == Expr::Swizzle && X->Type.Width > 1 &&
      llvm::all_equal(ArrayRef(X->Lanes.data(), X->Type.Width)))
    return slice((*X)[0], X->Lanes.front());
  return isSplat(X) ? (*X)[0] : X;
}

const Expr *ExprBuilder::convert(const Expr *X, ScalarType To) {
  if (X->Type.Scalar == To)
    return X;
  return make(Expr::Convert, X->Type.with(To), X);
}

static StringRef getBitcastFunction(ScalarType From, ScalarType To) {
  const bool FromFloat = isFloat(From);
  switch (FromFloat ? To : From) {
  case ScalarType::U16:
    return FromFloat ? "float16BitsToUint16" : "uint16BitsToFloat16";
  case ScalarType::I16:
    return FromFloat ? "float16BitsToInt16" : "int16BitsToFloat16";
  case ScalarType::U64:
    return FromFloat ? "doubleBitsToUint64" : "uint64BitsToDouble";
  case ScalarType::I64:
    return FromFloat ? "doubleBitsToInt64" : "int64BitsToDouble";
  case ScalarType::I32:
    return FromFloat ? "floatBitsToInt" : "intBitsToFloat";
  default:
    return FromFloat ? "floatBitsToUint" : "uintBitsToFloat";
  }
}

const Expr *ExprBuilder::reinterpret(const Expr *X, ScalarType To) {
  const ScalarType From = X->Type.Scalar;
  if (From == To)
    return X;
  if (X->Kind == Expr::Literal)
    return literal(To, X->Bits);
  if (X->isConstant() && X->Type.Columns == 1) {
    SmallVector<const Expr *, 4> Parts;
    for (const Expr *Part : X->Operands)
      Parts.push_back(reinterpret(Part, To));
    return make(Expr::Construct, X->Type.with(To), Parts);
  }
  if (isSplat(X))
    return splat(reinterpret((*X)[0], To), X->Type.Width);
  if (X->Kind == Expr::Bitcast)
    return reinterpret((*X)[0], To);

  const bool ChangesSignOnly = !isFloat(From) && !isFloat(To);
  if (X->Kind == Expr::Convert && X->Type.isInteger()) {
    const ExprType Source = (*X)[0]->Type;
    if (Source.isInteger() && getBitWidth(Source.Scalar) == getBitWidth(From))
      return reinterpret((*X)[0], To);
    if (Source.isBool() && ChangesSignOnly)
      return convert((*X)[0], To);
  }
  if (X->Kind == Expr::Select && ChangesSignOnly &&
      ((*X)[1]->isConstant() || (*X)[2]->isConstant()))
    return select((*X)[0], reinterpret((*X)[1], To), reinterpret((*X)[2], To));
  if (ChangesSignOnly)
    return convert(X, To);
  if (To == ScalarType::F32 && X->mayFold()) {
    UsesRuntimeZero = true;
    X = binary(Operator::Or, X,
               convert(name(RuntimeZeroName, ScalarType::U32), From));
  }
  Expr *Cast = make(Expr::Bitcast, X->Type.with(To), X);
  Cast->Text = getBitcastFunction(From, To);
  return Cast;
}

/// A component of a vector that is made of parts.
const Expr *ExprBuilder::pickPart(const Expr *Construct, unsigned Lane) {
  for (const Expr *Part : Construct->Operands) {
    if (Lane < Part->Type.Width)
      return slice(Part, Lane);
    Lane -= Part->Type.Width;
  }
  return Construct->Operands.front();
}

const Expr *ExprBuilder::swizzle(const Expr *X, ArrayRef<uint8_t> Lanes) {
  const unsigned Width = Lanes.size();
  if (X->Type.Width == 1 || isSplat(X))
    return splat(unsplat(X), Width);
  static constexpr uint8_t InOrder[] = {0, 1, 2, 3};
  if (Lanes == ArrayRef(InOrder, X->Type.Width))
    return X;

  if (X->Kind == Expr::Convert)
    return convert(swizzle((*X)[0], Lanes), X->Type.Scalar);
  if (X->Kind == Expr::Bitcast)
    return reinterpret(swizzle((*X)[0], Lanes), X->Type.Scalar);
  if (X->Kind == Expr::Swizzle) {
    SmallVector<uint8_t, 4> Inner;
    for (uint8_t Lane : Lanes)
      Inner.push_back(X->Lanes[Lane]);
    return swizzle((*X)[0], Inner);
  }
  if (X->Kind == Expr::Construct &&
      (Width == 1 || all_of(X->Operands, [](const Expr *Part) {
         return (Part->Kind == Expr::Bitcast ? (*Part)[0] : Part)->isSimple();
       }))) {
    SmallVector<const Expr *, 4> Parts;
    for (uint8_t Lane : Lanes)
      Parts.push_back(pickPart(X, Lane));
    return vector(Parts);
  }
  Expr *Result = make(Expr::Swizzle, {X->Type.Scalar, Width}, X);
  llvm::copy(Lanes, Result->Lanes.begin());
  return Result;
}

const Expr *ExprBuilder::slice(const Expr *X, unsigned First, unsigned Count) {
  std::array<uint8_t, 4> Lanes = {};
  for (unsigned I = 0; I != Count; ++I)
    Lanes[I] = First + I;
  return swizzle(X, {Lanes.data(), Count});
}

const Expr *ExprBuilder::index(const Expr *X, const Expr *Index,
                               ExprType Type) {
  // An index may have either sign.
  if (Index->Kind == Expr::Literal)
    Index = integer(int(Index->Bits));
  else if (Index->Kind == Expr::Convert && (*Index)[0]->Type.isInteger() &&
           getBitWidth((*Index)[0]->Type.Scalar) == 32)
    Index = (*Index)[0];
  return make(Expr::Index, Type, {X, Index});
}

const Expr *ExprBuilder::member(const Expr *X, StringRef Name, ExprType Type) {
  Expr *Result = make(Expr::Member, Type, X);
  Result->Text = Name;
  return Result;
}

const Expr *ExprBuilder::withPrecision(const Expr *X, bool Relaxed) {
  const Precision Wanted = Relaxed ? Precision::Medium : Precision::High;
  if (X->Precision == Wanted || X->Type.isBool())
    return X;
  auto *Result = create<Expr>(*X);
  Result->Precision = Wanted;
  return Result;
}

const Expr *ExprBuilder::retype(const Expr *X, ExprType Type) {
  auto *Result = create<Expr>(*X);
  Result->Type = Type;
  if (Type.isBool())
    Result->Precision = Precision::None;
  return Result;
}
