//===- Varyings.h - Declares and accesses inputs and outputs ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Most varyings are one variable each. Those that have a `SlotWidth` share one
/// vector for each location.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_VARYINGS_H
#define SHADEROPT_LIB_TARGETS_GLSL_VARYINGS_H

#include "Context.h"
#include "llvm/ADT/MapVector.h"

namespace shaderopt::glsl {

/// A part of a varying. The expressions are null where there is no such index.
struct VaryingAccess {
  unsigned Varying;
  const Expr *Row;
  const Expr *Vertex;
  unsigned Component;
  unsigned Width;
};

/// The inputs, or the outputs.
class VaryingTable {
public:
  VaryingTable(Context &C, bool IsOutput);

  /// In the scalar type that it is declared with.
  const Expr *get(const VaryingAccess &Access);
  /// The whole vector that holds those components, and where they start in it.
  std::pair<const Expr *, unsigned> getVector(const VaryingAccess &Access);

  bool isUsed(unsigned Index) const { return !Names[Index].empty(); }

  /// Mentions the last element of each array that gets its size that way.
  void sizeImplicitArrays();
  void declare(raw_ostream &OS);

private:
  /// One location of the varyings that are declared that way.
  struct Slot {
    /// The varying that starts first in it, which gives it its qualifiers.
    const Varying *First;
    unsigned Location;
    std::string WantedName;
    StringRef Name;
  };

  unsigned getVertexCount(const Varying &V) const;
  std::string getPreferredName(const Varying &V, unsigned Row) const;
  StringRef getName(unsigned Index);
  StringRef getName(Slot &S);
  StringRef getBuiltinName(Builtin Kind);

  void printQualifiers(raw_ostream &OS, const Varying &V, unsigned Location,
                       unsigned Component);
  void printTransformFeedback(raw_ostream &OS, const Varying &V);
  void declareVariable(raw_ostream &OS, const Varying &V, ExprType Type,
                       StringRef Name, unsigned Rows);
  bool needsVertexBlock() const;
  void declareBuiltins(raw_ostream &OS);
  void declareVertexBlock(raw_ostream &OS);

  Context &C;
  const bool IsOutput;
  const std::vector<Varying> &Varyings;
  /// Empty while the varying is unused.
  SmallVector<StringRef, 8> Names;
  llvm::SmallMapVector<unsigned, Slot, 4> Slots;
  /// The name of the uniform at FirstVertexLocation, if there is one.
  StringRef FirstVertex;
};

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_VARYINGS_H
