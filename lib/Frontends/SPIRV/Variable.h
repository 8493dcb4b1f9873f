//===- Variable.h - What pointers point at ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the classes that lower variables and pointers. SPIR-V's pointers
/// never reach the IR. With every call inlined, each is a known access path
/// into one variable, and that variable decides how an access is lowered.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_SPIRV_VARIABLE_H
#define SHADEROPT_LIB_FRONTENDS_SPIRV_VARIABLE_H

#include "Context.h"

namespace shaderopt::spirv {

/// A part of a variable, as an access chain selects it. Each kind of variable
/// uses only the members that it needs.
struct AccessPath {
  Variable *Root;
  const TypeInfo *Type;

  /// The index into the arrays around the variable's content, which choose a
  /// descriptor or a vertex; or a device address.
  llvm::Value *Outer = nullptr;
  /// How many of those arrays are still to be entered.
  unsigned OuterLevels = 0;
  bool IsNonUniform = false;
  /// Whether `Index` is made of several indices.
  bool MergesIndices = false;

  /// For a variable that is split into fields: the field, and the element of
  /// it. A null index means 0.
  unsigned Field = 0;
  llvm::Value *Element = nullptr;
  /// The part of that leaf; null for all of it.
  llvm::Value *Column = nullptr;
  llvm::Value *Component = nullptr;

  /// For a variable with byte addresses: `Index * Stride + Offset`.
  llvm::Value *Index = nullptr;
  uint32_t Stride = 0;
  uint32_t Offset = 0;
  /// The member whose decorations lay out a matrix.
  const Decorations *Member = nullptr;
  /// The bytes between a vector's components, if they are not adjacent.
  uint32_t ComponentStride = 0;
  /// What an access through a device address promises.
  uint32_t Alignment = 0;
  bool IsVolatile = false;

  /// A sampled image's sampler, or the coordinates of a pointer to a texel.
  const AccessPath *Sampler = nullptr;
  llvm::Value *Coord = nullptr;
  llvm::Value *Sample = nullptr;
};

/// An atomic access.
struct AtomicAccess {
  AtomicKind Kind;
  llvm::Value *Value;
  llvm::Value *Expected;
};

/// The base class of all kinds of variable. An access that a kind does not
/// override is an error.
class Variable {
public:
  explicit Variable(Context &C) : C(C) {}
  virtual ~Variable() = default;

  /// Whether each access to it rides through the IR as a snippet.
  bool Rides = false;

  /// The part \p Index, an `i32`, of the composite at \p P.
  AccessPath enter(AccessPath P, llvm::Value *Index);

  void load(const AccessPath &P, SmallVectorImpl<llvm::Value *> &Leaves);
  /// Stores the leaves at the front of \p Leaves, and drops them from it.
  void store(const AccessPath &P, ArrayRef<llvm::Value *> &Leaves);

  /// These take a path to a single leaf, or to a part of one. @{
  virtual llvm::Value *loadLeaf(const AccessPath &P);
  virtual void storeLeaf(const AccessPath &P, llvm::Value *V);
  virtual llvm::Value *atomic(const AccessPath &P, const AtomicAccess &Access);
  virtual llvm::Value *interpolate(const AccessPath &P, llvm::Value *Sample,
                                   llvm::Value *Offset);
  /// @}

  /// The handle of a buffer, of something opaque, or the global of a payload.
  virtual llvm::Value *handle(const AccessPath &P);
  /// The device address of \p P.
  virtual llvm::Value *address(const AccessPath &P);
  /// Null unless it is bound to one.
  virtual Resource *resource() { return nullptr; }
  /// Notes that an access is meant for other invocations to see, or to see
  /// theirs. The output is in GLSL's memory model, which says that of whole
  /// variables.
  virtual void makeCoherent() {
    if (Resource *R = resource())
      R->Coherent = true;
  }

protected:
  /// Moves \p P to a part of its type, but leaves `P.Type` as it is. By default
  /// it counts fields and elements.
  virtual void step(AccessPath &P, llvm::Value *Index);

  /// Access a matrix one column at a time.
  /// @{
  llvm::Value *loadColumns(const AccessPath &P);
  void storeColumns(const AccessPath &P, llvm::Value *Matrix);
  /// @}

  /// Adds `Index * Scale` to the address of \p P.
  void advance(AccessPath &P, llvm::Value *Index, uint32_t Scale);
  /// `Outer * Length + Inner`, where null is 0.
  llvm::Value *combine(llvm::Value *Outer, uint32_t Length, llvm::Value *Inner);
  llvm::Value *orZero(llvm::Value *Index) {
    return Index ? Index : C.B.getIndex(0);
  }
  /// Fails, and gives something in place of what \p P holds.
  llvm::Value *cannot(const AccessPath &P, const char *Verb);

  Context &C;
};

/// A component of a vector. An index past the end gives any value, not poison.
llvm::Value *extractComponent(Context &C, llvm::Value *Vector,
                              llvm::Value *Index);
llvm::Value *insertComponent(Context &C, llvm::Value *Vector, llvm::Value *V,
                             llvm::Value *Index);
/// A matrix of the columns.
llvm::Value *createMatrix(Context &C, ArrayRef<llvm::Value *> Columns);
llvm::ArrayType *getTransposedType(llvm::Type *Matrix);
llvm::Value *createTranspose(Context &C, llvm::Value *Matrix);

inline spv::StorageClass getStorageClass(const ParsedInstruction &Var) {
  return spv::StorageClass(Var.operands()[0]);
}

inline bool isGlobalVariable(const ParsedInstruction &I) {
  return isVariable(I) && getStorageClass(I) != spv::StorageClass::Function;
}

/// Whether each entry point of a library has its own of this OpVariable.
inline bool isPerInvocation(const ParsedInstruction &Var) {
  return getStorageClass(Var) == spv::StorageClass::Function ||
         getStorageClass(Var) == spv::StorageClass::Private;
}

/// Gives an OpVariable its value. A function's is declared each time that the
/// function is inlined, and starts afresh.
void declareVariable(Context &C, const ParsedInstruction &Var);

/// Each creates the variable for some storage classes, and returns the access
/// path of all of it. @{
AccessPath declareLocal(Context &C, const ParsedInstruction &Var,
                        const TypeInfo &T);
AccessPath declarePayload(Context &C, const ParsedInstruction &Var,
                          const TypeInfo &T, AddressSpace Space);
AccessPath declareVarying(Context &C, const ParsedInstruction &Var,
                          const TypeInfo &T);
AccessPath declareBuffer(Context &C, const ParsedInstruction &Var,
                         const TypeInfo &T);
AccessPath declareDescriptor(Context &C, const ParsedInstruction &Var,
                             const TypeInfo &T);
AccessPath declareRayQuery(Context &C, const ParsedInstruction &Var,
                           const TypeInfo &T);
/// @}

/// Whether the IR has a descriptor for a UniformConstant variable of \p T.
bool isKnownDescriptor(const TypeInfo &T);
/// The IR's name for SPIR-V's built-in \p Value, or None.
Builtin findBuiltin(uint32_t Value);
/// Whether the IR's operations can access an input or output of \p T.
bool isKnownVarying(Context &C, const ParsedInstruction &Var,
                    const TypeInfo &T);
/// Tells the interface of an input or output that only snippets access.
void describeKeptVarying(Context &C, const ParsedInstruction &Var,
                         const TypeInfo &T);

/// The access path of a \p T at a device address.
AccessPath pathAtAddress(Context &C, llvm::Value *Address, const TypeInfo &T);

} // namespace shaderopt::spirv

#endif // SHADEROPT_LIB_FRONTENDS_SPIRV_VARIABLE_H
