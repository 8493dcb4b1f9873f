//===- Formulas.h - Arithmetic, one component at a time ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Takes float arithmetic apart into sums and products of single components.
/// One matcher then serves scalar and vector code, whatever its swizzles and
/// negations.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_READABILITY_FORMULAS_H
#define SHADEROPT_LIB_TRANSFORMS_READABILITY_FORMULAS_H

#include "shaderopt/Analysis/OutputSources.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include <array>
#include <optional>
#include <tuple>

namespace shaderopt::formulas {

/// One component of a value, perhaps negated. A constant is never negative.
struct Lane {
  llvm::Value *V = nullptr;
  unsigned Index = 0;
  bool Negated = false;

  /// Looks through the instructions that only move or negate the component.
  static Lane trace(llvm::Value *V, unsigned Index);

  explicit operator bool() const { return V; }
  Lane operator-() const { return {V, Index, !Negated}; }
  Lane negatedIf(bool Condition) const { return Condition ? -*this : *this; }
  Lane withoutSign() const { return {V, Index}; }
  auto asTuple() const { return std::tuple(V, Index, Negated); }
  bool operator==(Lane Other) const { return asTuple() == Other.asTuple(); }
  bool operator!=(Lane Other) const { return !(*this == Other); }
  bool operator<(Lane Other) const { return asTuple() < Other.asTuple(); }

  /// The same component of an operand. The sign is the operand's own.
  Lane getOperand(unsigned Number) const;
  /// All the components of an operand.
  SmallVector<Lane, 4> getOperandLanes(unsigned Number) const;
  std::optional<float> getConstant() const;
};

using Lanes = SmallVector<Lane, 4>;

/// `X * Y`, or `X` alone. `X` carries the sign.
struct Term {
  Term(Lane X = {}, Lane Y = {})
      : X(X.negatedIf(Y.Negated)), Y(Y.withoutSign()) {}

  /// Both orders of the factors.
  std::array<std::pair<Lane, Lane>, 2> orders() const {
    return {{{X, Y}, {Y, X}}};
  }

  Lane X, Y;
};

using Terms = SmallVector<Term, 4>;

/// The product of the first two operands of \p L, with its sign.
Term getProduct(Lane L);

/// Matches the formula that ends in one instruction. It enters only arithmetic
/// that may be rearranged, and that has the precision of that instruction.
class Matcher {
public:
  explicit Matcher(const llvm::Instruction &Root);

  /// Whether \p I is a call or an operator on floats that may be rearranged.
  static bool isCandidate(const llvm::Instruction &I);

  /// Whether \p L is the result of this instruction, operation or intrinsic.
  /// @{
  bool is(Lane L, llvm::Instruction::BinaryOps Opcode) const;
  bool is(Lane L, OpCode Code) const;
  bool isIntrinsic(Lane L, llvm::Intrinsic::ID ID) const;
  /// @}

  /// A product, if \p L is one that nothing else needs; or else \p L alone.
  Term getTerm(Lane L) const;
  /// The two terms of a sum, a difference or a multiply-add.
  std::optional<std::array<Term, 2>> split(Lane L) const;
  /// The two to four terms of nested sums or of a dot product, or nothing.
  /// \p Inner gets the instructions of the nested sums.
  Terms flatten(Lane L, SmallVectorImpl<llvm::Value *> *Inner = nullptr) const;

private:
  bool mayEnter(Lane L) const;

  bool Relaxed;
};

/// The values that lead to invariant outputs. They are never replaced: whether
/// a formula is found depends on the code around it, so two shaders could round
/// it in two ways.
class InvariantValues {
public:
  InvariantValues(llvm::Module &M, const Interface &IF) : M(M), IF(IF) {}

  bool contains(Lane L);

private:
  llvm::Module &M;
  const Interface &IF;
  std::optional<ValueSet> Sources;
};

/// Builds the replacement of an instruction, with its precision and location.
class Emitter {
public:
  Emitter(ShaderBuilder &B, llvm::Instruction &Root);

  /// Gives \p V the precision, if it has just been made.
  llvm::Value *mark(llvm::Value *V) const;
  llvm::Value *create(Term T) const;
  /// A vector of \p Components, or the scalar if there is one.
  llvm::Value *create(ArrayRef<Term> Components) const;
  llvm::Value *create(ArrayRef<Lane> Components) const;

private:
  ShaderBuilder &B;
  llvm::Instruction &Root;
  /// The instruction before the root when the emitter was constructed. Those
  /// after it are new.
  llvm::Instruction *Earlier;
};

/// Collects the replacements of instructions, so that lanes that were matched
/// earlier stay valid until apply().
class Replacements {
public:
  /// Whether \p Roots have every component of each of their instructions.
  static bool areWhole(ArrayRef<Lane> Roots);
  static llvm::Instruction &getFirst(ArrayRef<Lane> Roots);

  /// Notes that each of \p Roots, which are whole, is that one of \p Components
  /// in \p Vector.
  void add(ShaderBuilder &B, ArrayRef<Lane> Roots,
           ArrayRef<unsigned> Components, llvm::Value *Vector);
  /// Returns whether there were any.
  bool apply();

private:
  SmallVector<std::pair<llvm::Value *, llvm::Value *>, 16> Pending;
};

} // namespace shaderopt::formulas

#endif // SHADEROPT_LIB_TRANSFORMS_READABILITY_FORMULAS_H
