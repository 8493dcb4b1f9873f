//===- Buffers.h - Declares and accesses buffers ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares each buffer as its BufferView says: with its members, or as an
/// array of words or vectors. A second block with the same binding serves an
/// access that needs another type, such as a signed atomic on unsigned words,
/// and the reads of a uniform buffer that fall on no member.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_BUFFERS_H
#define SHADEROPT_LIB_TARGETS_GLSL_BUFFERS_H

#include "Context.h"
#include "Values.h"
#include "shaderopt/Analysis/BufferLayout.h"
#include "shaderopt/Analysis/Reflection.h"
#include "llvm/ADT/MapVector.h"

namespace shaderopt::glsl {

ExprType getAccessedType(const BufferAccessOp &Access);

/// A buffer operation, with its operands as expressions.
struct BufferAccess {
  const BufferAccessOp &Call;
  /// The index into an array of buffers, or a device address.
  const Expr *Element;
  const Expr *Index;
};

class BufferTable {
public:
  /// Finds the members that each access falls on.
  BufferTable(Context &C, ValueTable &Values);

  /// The scalar type that is declared where \p Access goes, if any is.
  std::optional<ScalarType> getMemberType(const BufferAccessOp &Access) const;
  bool spansMembers(const llvm::CallInst &Access) const {
    return getMembers(Access).size() > 1;
  }
  /// If \p V is the length of the array that ends a buffer, the buffer's size.
  const BufferSizeOp *matchLength(const llvm::Value *V) const;

  /// In whichever scalar type the buffer has.
  const Expr *load(const BufferAccess &Access);
  void store(const BufferAccess &Access, const Expr *Value);
  /// The scalar that an atomic works on, in a type that suits it.
  const Expr *getAtomicPlace(const BufferAccess &Access);
  /// Null unless \p Atomic works on an atomic counter of OpenGL.
  const Expr *count(const BufferAtomicOp &Atomic);
  const Expr *getSize(const BufferSizeOp &Size, const Expr *Element);
  /// The length that matchLength() has found.
  const Expr *getLastLength(const llvm::Value *Handle, const Expr *Element);

  void declare(raw_ostream &OS);
  void tellNames(llvm::MutableArrayRef<ResourceNames> Names) const;

private:
  /// A block that sees a buffer as an array.
  struct View {
    ExprType Element;
    StringRef Name;
  };

  struct Entry {
    /// The name of the block with its members, once it is used.
    StringRef Name;
    SmallVector<View, 1> Views;
    StringRef CounterName;
    /// The blocks that have been declared.
    SmallVector<StringRef, 1> Blocks;
    /// The constants for the first rows of members, by the members' numbers.
    llvm::SmallMapVector<unsigned, const Expr *, 2> FirstRows;
    bool Written = false;
  };

  using Member = AccessedMember;

  /// The names of a struct's type and members.
  struct StructNames {
    StringRef Name;
    SmallVector<StringRef, 0> Members;
  };

  /// The last entry is for all device addresses.
  unsigned getEntryIndex(const llvm::Value *Handle) const;
  /// The view of device addresses is the default one.
  BufferView getView(unsigned Entry) const;

  // Members.cpp.
  /// Empty if the access goes through an array.
  ArrayRef<Member> getMembers(const llvm::CallInst &Call) const;
  StringRef getMemberName(unsigned Struct, unsigned Member);
  const Expr *getBlock(unsigned Entry, const Expr *Element);
  const Expr *getMember(const BufferAccess &Access, const Member &Part);
  const Expr *loadMembers(const BufferAccess &Access);
  const Expr *countFromMember(unsigned Entry, const Expr *Index,
                              unsigned Offset);

  const Expr *getArray(unsigned Entry, ExprType Type, const Expr *Element);
  ExprType getElementType(unsigned Entry, const llvm::Type *Accessed) const;
  void getPlaces(const BufferAccess &Access, ExprType Type, unsigned Column,
                 SmallVectorImpl<const Expr *> &Places);
  unsigned getLength(unsigned Entry, ExprType Element) const;

  void declareStructs(raw_ostream &OS, unsigned Type);
  void declareMember(raw_ostream &OS, unsigned Type, StringRef Name);
  void declarePadding(raw_ostream &OS, unsigned Begin, unsigned End);
  void openBlock(raw_ostream &OS, unsigned Entry, LayoutRules Rules,
                 const Twine &Name);
  void closeBlock(raw_ostream &OS, const Resource &R, StringRef Instance);
  void declareMembers(raw_ostream &OS, unsigned Entry);
  void declareView(raw_ostream &OS, unsigned Entry, const View &V);
  void declareFirstRows(raw_ostream &OS, unsigned Entry);
  void declareReference(raw_ostream &OS, const View &V);

  Context &C;
  SmallVector<Entry, 4> Entries;
  /// By index into Interface::Types.
  SmallVector<StructNames, 0> Structs;
  SmallVector<Member, 8> Members;
  /// The first of those that an access has, and their number.
  llvm::SmallDenseMap<const llvm::CallInst *, std::pair<unsigned, unsigned>, 16>
      MemberRanges;
};

/// The one member of a block whose own name is that of the buffer.
inline constexpr llvm::StringLiteral DataMemberName = "data";

/// Whether a buffer that is one array can be declared without an instance, so
/// that an access reads `name[i]`.
inline bool isAnonymous(const Resource &R) { return !R.IsArray; }

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_BUFFERS_H
