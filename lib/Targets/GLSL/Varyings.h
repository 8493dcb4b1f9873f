//===- Varyings.h - Declares and accesses inputs and outputs ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the table of a shader's inputs or outputs. Most varyings are one
/// variable each. Those that have a `SlotWidth` share one vector for each
/// location.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_VARYINGS_H
#define SHADEROPT_LIB_TARGETS_GLSL_VARYINGS_H

#include "Context.h"
#include "Text.h"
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
  /// The name by which a host finds each varying, once they are declared.
  std::vector<std::string> tellNames() const;

private:
  /// One location of the varyings that are declared that way.
  struct Slot {
    /// The varying that starts first in it, which gives it its qualifiers.
    const Varying *First;
    unsigned Location;
    std::string WantedName;
    StringRef Name;
    /// Whether all the varyings in it are.
    bool Relaxed;
  };

  unsigned getVertexCount(const Varying &V) const;
  std::string getPreferredName(const Varying &V, unsigned Row) const;
  StringRef getName(unsigned Index);
  StringRef getName(Slot &S);
  StringRef getBuiltinName(Builtin Kind);

  bool isBetweenStages(const Varying &V) const;
  bool linksByName(const Varying &V) const;
  bool isInBlock(const Varying &V) const;
  bool isInvariant(const Varying &V) const;
  StringRef claimName(const Varying &V, unsigned Location, const Twine &Wanted);
  LayoutQualifier getLayout(const Varying &V, unsigned Location,
                            unsigned Component);
  void printStorage(raw_ostream &OS, const Varying &V);
  /// Declares \p V, or the slot at \p Location that it is first in.
  void declareVariable(raw_ostream &OS, const Varying &V, unsigned Location,
                       StringRef Name, bool Relaxed);
  bool needsVertexBlock() const;
  bool isSizedDistance(const Varying &V) const;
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
