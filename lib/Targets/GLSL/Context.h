//===- Context.h - What the parts of the writer share -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the state that the parts of the GLSL writer share: the shader's
/// names, its statements so far, and the extensions and helper functions that
/// those need.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_CONTEXT_H
#define SHADEROPT_LIB_TARGETS_GLSL_CONTEXT_H

#include "Extensions.h"
#include "Names.h"
#include "Stmt.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/MapVector.h"

namespace llvm {
class DIFile;
class Instruction;
class Type;
} // namespace llvm

namespace shaderopt::glsl {

/// A function that the output defines, because GLSL has no exact one.
enum class Helper : uint8_t {
  Saturate,
  MinNum,
  MaxNum,
  ClampNum,
  UMulHigh,
  SMulHigh,
  Quantize,
  ToInt,
  ToUint,
  LegacyMul,
  LegacyDot,
  IsLess,
  IsLessEqual,
  IsGreater,
  IsGreaterEqual,
  Opaque,
  CountLevels,
};

/// The type of a value or a matrix, with this sign if it is an integer.
ExprType getExprType(const llvm::Type *T, bool Signed);

class Context {
public:
  Context(const Interface &IF, const Environment &Env, const FeatureSet &Needs)
      : IF(IF), Env(Env), Stage(IF.EntryPoints.front().Stage), Needs(Needs),
        Extensions(findExtensions(Needs)) {}

  const Interface &IF;
  const Environment &Env;
  const shaderopt::Stage Stage;
  ExprBuilder B{Env.has(Native::IntegerMix)};
  BodyBuilder Body{B, Env.uses(Workaround::ContinueInSwitches)};
  NameTable Names{NameTable::Global};
  /// Whether an operation names a vertex stream other than the first.
  bool HasStreams = false;

  /// Says that the statements and refusals that follow come from \p I, or from
  /// no instruction.
  void setPlace(const llvm::Instruction *I);

  /// Notes that the shader cannot be written. Writing goes on, to no effect, so
  /// that callers need not check.
  void refuse(ErrorKind Kind, const Twine &Cause);
  void refuse(const Twine &Cause) { refuse(ErrorKind::Unsupported, Cause); }
  /// The first refusal.
  Error takeError() const { return Failure.get(); }

  /// For syntax that no feature of the device brings in.
  void require(Extension E) { Extensions.set(E); }
  /// Whether the text may use \p F, with the extensions that it enables anyway.
  bool enables(Feature F) const {
    return Needs.has(F) || Env.has(Native::OpenFeatures) ||
           Device::getLeast(Env.API).has(F);
  }

  /// Whether what the IR marks as \p Relaxed becomes `mediump`.
  bool relaxes(bool Relaxed) {
    Relaxed &= Env.has(Native::PrecisionQualifiers);
    HasMediump |= Relaxed;
    return Relaxed;
  }
  bool hasMediump() const { return HasMediump; }
  /// \p X, which is a built-in variable or function that OpenGL ES gives less
  /// than full precision. Arithmetic on the result has all of it.
  const Expr *widenBuiltin(const Expr *X) {
    return isOpenGLES(Env.API) ? Body.widen(X) : X;
  }

  /// Calls the helper that takes the type of the first argument.
  const Expr *callHelper(Helper H, ArrayRef<const Expr *> Arguments);

  /// `Array[Index]`. A constant index is brought within \p Length, unless that
  /// is 0, since compilers reject one that is not.
  const Expr *element(const Expr *Array, const Expr *Index, unsigned Length,
                      ExprType Type = {});

  /// Prints `#version`, the extensions and the default precisions.
  Error printHeader(raw_ostream &OS, bool IsInexact) const;
  void printHelpers(raw_ostream &OS) const;
  /// Prints a comment with the name of each file that `#line` has a number for.
  void printSources(raw_ostream &OS) const;

private:
  void printHelper(raw_ostream &OS, Helper H, ExprType Type) const;

  const FeatureSet &Needs;
  ExtensionSet Extensions;
  bool HasMediump = false;
  SmallVector<std::pair<Helper, ExprType>, 4> Helpers;
  FirstError Failure;
  const llvm::Instruction *Current = nullptr;
  llvm::SmallMapVector<const llvm::DIFile *, unsigned, 1> Sources;
};

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_CONTEXT_H
