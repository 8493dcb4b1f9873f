//===- Buffers.h - Declares and accesses buffers ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A buffer keeps the members of its source if GLSL can lay them out and every
/// access falls on one. Otherwise it is an array of words or vectors. An access
/// that needs another type, such as a signed atomic on unsigned words, goes
/// through a second block with the same binding.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_BUFFERS_H
#define SHADEROPT_LIB_TARGETS_GLSL_BUFFERS_H

#include "Context.h"
#include "Values.h"
#include "shaderopt/Analysis/BufferLayout.h"

namespace shaderopt::glsl {

/// The value that a `buffer.load`, `buffer.store` or `buffer.atomic` moves.
const llvm::Value *getAccessed(const llvm::CallInst &Access);

/// A buffer operation, with its operands as expressions.
struct BufferAccess {
  const llvm::CallInst &Call;
  /// The index into an array of buffers, or a device address.
  const Expr *Element;
  const Expr *Index;
};

class BufferTable {
public:
  /// Decides which buffers keep their members.
  BufferTable(Context &C, ValueTable &Values);

  /// The scalar type that is declared where \p Access goes, if any is.
  std::optional<ScalarType> getMemberType(const llvm::CallInst &Access) const;
  /// Decides what the other buffers are arrays of. Requires the signs.
  void chooseElements(ValueTable &Values);

  /// In whichever scalar type the buffer has.
  const Expr *load(const BufferAccess &Access);
  void store(const BufferAccess &Access, const Expr *Value);
  /// The scalar that an atomic works on, in a type that suits it.
  const Expr *getAtomicPlace(const BufferAccess &Access);
  const Expr *getSize(const BufferSizeOp &Size, const Expr *Element);
  /// Makes writes visible to other invocations.
  void setCoherent() { AllCoherent = true; }

  void declare(raw_ostream &OS);

private:
  /// A block that sees a buffer as an array.
  struct View {
    ExprType Element;
    StringRef Name;
  };

  struct Entry {
    /// Set if the buffer keeps its members.
    std::optional<LayoutRules> Rules;
    /// The name of the block with those members, once it is used.
    StringRef Name;
    /// What its 32-bit scalars are seen as otherwise.
    ExprType Element = ScalarType::U32;
    SmallVector<View, 1> Views;
    /// The end of the furthest access at a constant place.
    uint64_t ConstantEnd = 0;
    bool Used = false, Indexed = false, Read = false, Written = false;
  };

  /// The names of a struct's type and members.
  struct StructNames {
    StringRef Name;
    SmallVector<StringRef, 0> Members;
  };

  /// The last entry is for all device addresses.
  unsigned getEntryIndex(const llvm::Value *Handle) const;
  std::optional<LayoutRules> chooseRules(const Resource &R) const;
  void noteAccess(const llvm::CallInst &Call, OpCode Code);
  std::optional<BufferPath> findPath(const llvm::CallInst &Call) const;
  StringRef getMemberName(unsigned Struct, unsigned Member);
  const Expr *getMember(const BufferAccess &Access, const BufferPath &Path);
  const Expr *getArray(unsigned Entry, ExprType Type, const Expr *Element);
  ExprType getElementType(unsigned Entry, const llvm::Type *Accessed) const;
  void getPlaces(const BufferAccess &Access, ExprType Type, unsigned Column,
                 SmallVectorImpl<const Expr *> &Places);
  unsigned getLength(unsigned Entry, ExprType Element) const;

  void declareStructs(raw_ostream &OS, unsigned Type);
  void declareMember(raw_ostream &OS, unsigned Type, StringRef Name);
  void openBlock(raw_ostream &OS, unsigned Entry, LayoutRules Rules,
                 const Twine &Name);
  void closeBlock(raw_ostream &OS, const Resource &R, StringRef Instance);
  void declareMembers(raw_ostream &OS, unsigned Entry);
  void declareView(raw_ostream &OS, unsigned Entry, const View &V);
  void declareReference(raw_ostream &OS, const View &V);

  Context &C;
  SmallVector<Entry, 4> Entries;
  /// By index into Interface::Types.
  SmallVector<StructNames, 0> Structs;
  bool AllCoherent = false;
};

/// The one member of a block whose own name is that of the buffer.
inline constexpr llvm::StringLiteral DataMemberName = "data";

/// Whether a buffer that is one array can be declared without an instance, so
/// that an access reads `name[i]`.
inline bool isAnonymous(const Resource &R) { return !R.IsArray; }

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_BUFFERS_H
