//===- BufferLayout.h - Members of buffers ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the member of a buffer's declared layout that an access reads or
/// writes, so that a target can keep the source's blocks and names. An access
/// itself names only bytes. If one access of a resource matches no member, a
/// target declares that resource as an array of words instead.
///
/// Every matrix is seen as it is stored: a row-major one is its column-major
/// transpose, which has the same bytes. Targets declare it that way. This
/// header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_BUFFERLAYOUT_H
#define SHADEROPT_ANALYSIS_BUFFERLAYOUT_H

#include "shaderopt/IR/Interface.h"

namespace llvm {
class Type;
} // namespace llvm

namespace shaderopt {

struct BufferAddress;
class BufferAccessOp;

/// A numeric type as it is stored: `Vectors` of `Components` scalars each.
struct StoredShape {
  unsigned Vectors, Components;
  /// The bytes in a scalar.
  unsigned ScalarSize;
};

StoredShape getStoredShape(const DataType &T);

/// Picks a member of a struct, an element of an array, a column of a matrix or
/// a component of a vector.
///
/// With `Rest` starting as the access's index, a step that has a divisor picks
/// `Constant + Rest / Divisor`, and leaves `Rest % Divisor` to the later ones.
/// All of that is unsigned. Nearly always one step has a divisor, which is 1.
struct BufferStep {
  /// What it picks from, as an index into Interface::Types.
  unsigned Type;
  unsigned Constant;
  /// 0 if it picks `Constant` whatever the index is, as all do in a struct.
  unsigned Divisor;
};

struct BufferPath {
  /// From the resource's layout to a scalar, a vector or a matrix. That is of
  /// the access's kind, but a vector may be wider than the access.
  SmallVector<BufferStep, 6> Steps;
  /// The declared scalars. They have the size of the access's, but may need a
  /// bitcast. A `bool` is given as U32.
  ScalarType Scalar = ScalarType::F32;
  /// The components of that vector, or of a column; 1 for a scalar.
  unsigned Width = 1;
  /// Where in a wider vector the access starts.
  unsigned FirstComponent = 0;
};

/// The place of an access of type \p T in \p Layout, which isValidLayout() must
/// accept. \p IsExact is as in BufferShape. Without that, an index must be
/// known to stay in its array, by \p GreatestIndex or because that array is
/// the only member.
std::optional<BufferPath>
findBufferPath(const Interface &IF, unsigned Layout, bool IsExact,
               const BufferAddress &Address, const llvm::Type *T,
               std::optional<unsigned> GreatestIndex = std::nullopt);

/// The bound that the attribute `range` gives the index of \p Access.
/// @{
std::optional<unsigned> getGreatestIndex(const BufferAccessOp &Access);
void setGreatestIndex(BufferAccessOp &Access, unsigned Greatest);
/// @}

/// The components of an access that lie in one member.
struct AccessedMember {
  /// Absent if nothing needs those components.
  std::optional<BufferPath> Path;
  unsigned Width;
};

/// Appends the members of `R.View.Layout` that \p Access falls on, in order. A
/// vector may span several. Appends nothing, and returns false, if a component
/// that is needed lies in none.
bool findAccessedMembers(const Interface &IF, const Resource &R,
                         const BufferAccessOp &Access,
                         SmallVectorImpl<AccessedMember> &Members);

/// Whether Vulkan takes the layout as it stands, given `scalarBlockLayout`:
/// everything is aligned for its scalars, members ascend and do not overlap, no
/// struct is empty, and only the last member of the outermost type has no
/// length. Also bounds the nesting, so that a target may recurse.
bool isValidLayout(const Interface &IF, unsigned Type);

/// Whether Vulkan takes a valid layout under its relaxed form of \p Rules,
/// which allows any gaps, and a vector anywhere within a row.
bool isAllowedInVulkan(const Interface &IF, unsigned Type, LayoutRules Rules);

/// The member of a struct that is an array without a length, or null.
const DataMember *getOpenMember(const Interface &IF, unsigned Struct);

/// Whether GLSL gives a valid layout its offsets and strides under \p Rules, if
/// each member of the outermost struct has an `offset` qualifier.
bool followsRules(const Interface &IF, unsigned Type, LayoutRules Rules);

/// For each member of a struct that follows \p Rules, the bytes that are free
/// before it; 0 if it needs no such qualifier.
SmallVector<unsigned> findGaps(const Interface &IF, unsigned Type,
                               LayoutRules Rules);

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_BUFFERLAYOUT_H
