//===- BufferLayout.cpp - Members of buffers ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Walks a buffer's declared layout by byte offset, and measures it under
/// GLSL's layout rules.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/BufferLayout.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

static constexpr unsigned MaxLayoutDepth = 64;

StoredShape shaderopt::getStoredShape(const DataType &T) {
  const unsigned ScalarSize =
      T.Scalar == ScalarType::Bool ? 4 : getBitWidth(T.Scalar) / 8;
  if (T.RowMajor && T.Columns > 1)
    return {T.Components, T.Columns, ScalarSize};
  return {T.Columns, T.Components, ScalarSize};
}

namespace {

class PathFinder {
public:
  PathFinder(const Interface &IF, unsigned Layout, bool IsExact,
             const BufferAddress &Address,
             std::optional<unsigned> GreatestIndex)
      : IF(IF), Current(Layout), Offset(Address.Offset), Stride(Address.Stride),
        IsExact(IsExact), GreatestIndex(GreatestIndex) {
    if (const auto *Index = dyn_cast<ConstantInt>(Address.Index))
      Offset += Index->getZExtValue() * std::exchange(Stride, 0);
  }

  std::optional<BufferPath> find(const Type *T);

private:
  bool enterMember(const DataType &Struct);
  bool enterElement(unsigned ElementStride, unsigned Length);
  bool enterNumeric(const DataType &Numeric, const Type *T);

  const Interface &IF;
  BufferPath Path;
  /// The type that the path has reached, and the byte in it.
  unsigned Current;
  uint64_t Offset;
  /// What the index is multiplied by; 0 once a step has taken all of it.
  unsigned Stride;
  const bool IsExact;
  const std::optional<unsigned> GreatestIndex;
  /// Whether a step has taken a part of the index.
  bool IsIndexed = false;
  /// Whether the buffer holds nothing but the current type.
  bool IsWholeBuffer = true;
};

} // namespace

bool PathFinder::enterMember(const DataType &Struct) {
  const auto After = partition_point(
      Struct.Members, [&](const DataMember &M) { return M.Offset <= Offset; });
  if (After == Struct.Members.begin())
    return false;
  const DataMember &Member = *std::prev(After);
  Path.Steps.push_back(
      {Current, static_cast<unsigned>(&Member - Struct.Members.data()), 0});
  IsWholeBuffer &= Struct.Members.size() == 1 && Member.Offset == 0;
  Offset -= Member.Offset;
  Current = Member.Type;
  return true;
}

bool PathFinder::enterElement(unsigned ElementStride, unsigned Length) {
  const uint64_t Element = Offset / ElementStride;
  if (Element >= (Length ? Length : INT32_MAX))
    return false;
  // Without the promise of an exact layout, an index may lead from one member
  // into another, unless it is too small or there is no other.
  const bool StaysInside =
      GreatestIndex ? Element + *GreatestIndex < Length : IsWholeBuffer;
  const bool TakesIndex =
      Stride && (IsExact ? ElementStride % Stride == 0
                         : StaysInside && ElementStride == Stride);
  Path.Steps.push_back({Current, static_cast<unsigned>(Element),
                        TakesIndex ? ElementStride / Stride : 0});
  IsIndexed |= TakesIndex;
  IsWholeBuffer = false;
  if (TakesIndex && ElementStride == Stride)
    Stride = 0;
  Offset %= ElementStride;
  return true;
}

bool PathFinder::enterNumeric(const DataType &Numeric, const Type *T) {
  const auto [Vectors, Components, ScalarSize] = getStoredShape(Numeric);
  Path.Scalar =
      Numeric.Scalar == ScalarType::Bool ? ScalarType::U32 : Numeric.Scalar;
  Path.Width = Components;
  // Only an array can be declared as long as the buffer may be.
  IsWholeBuffer = false;
  if (T->isArrayTy()) {
    const Type *Column = T->getArrayElementType();
    return Offset == 0 && Numeric.Stride == RowSize &&
           T->getArrayNumElements() == Vectors && isFloat(Numeric.Scalar) &&
           getWidth(Column) == Components &&
           Column->getScalarSizeInBits() == ScalarSize * 8;
  }
  if (T->getScalarSizeInBits() != ScalarSize * 8 ||
      (Vectors > 1 && !enterElement(Numeric.Stride, Vectors)) ||
      Offset % ScalarSize || Offset / ScalarSize + getWidth(T) > Components)
    return false;
  if (Components > 1 && getWidth(T) == 1) {
    Path.Width = 1;
    return enterElement(ScalarSize, Components);
  }
  Path.FirstComponent = Offset / ScalarSize;
  return true;
}

std::optional<BufferPath> PathFinder::find(const Type *T) {
  for (;;) {
    const DataType &Declared = IF.Types[Current];
    switch (Declared.Kind) {
    case DataKind::Struct:
      if (!enterMember(Declared))
        return std::nullopt;
      break;
    case DataKind::Array:
      if (!enterElement(Declared.Stride, Declared.Length))
        return std::nullopt;
      Current = Declared.Element;
      break;
    case DataKind::Numeric:
      if (!enterNumeric(Declared, T) || (Stride && !IsIndexed))
        return std::nullopt;
      return std::move(Path);
    }
  }
}

std::optional<BufferPath>
shaderopt::findBufferPath(const Interface &IF, unsigned Layout, bool IsExact,
                          const BufferAddress &Address, const Type *T,
                          std::optional<unsigned> GreatestIndex) {
  return PathFinder(IF, Layout, IsExact, Address, GreatestIndex).find(T);
}

std::optional<unsigned>
shaderopt::getGreatestIndex(const BufferAccessOp &Access) {
  const Attribute Range = Access.getAttributes().getParamAttr(
      BufferAccessOp::IndexArg, Attribute::Range);
  if (!Range.isValid())
    return std::nullopt;
  return Range.getRange().getUnsignedMax().getZExtValue();
}

void shaderopt::setGreatestIndex(BufferAccessOp &Access, unsigned Greatest) {
  const ConstantRange Range(APInt(32, 0), APInt(32, Greatest + 1));
  Access.addParamAttr(
      BufferAccessOp::IndexArg,
      Attribute::get(Access.getContext(), Attribute::Range, Range));
}

/// A bit for each component that is stored, or that is loaded and used.
static unsigned findNeededComponents(const BufferAccessOp &Access) {
  const unsigned Width = getWidth(Access.getAccessedType());
  unsigned Needed = 0;
  for (const Use &U : Access.uses()) {
    if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(U.getUser())) {
      for (const unsigned Element : Shuffle->getShuffleMask())
        if (Element / Width == U.getOperandNo())
          Needed |= 1U << Element % Width;
    } else if (uint64_t Lane = 0;
               match(U.getUser(),
                     m_ExtractElt(m_Value(), m_ConstantInt(Lane))) &&
               Lane < Width) {
      Needed |= 1U << Lane;
    } else {
      return ~0U;
    }
  }
  return Needed ? Needed : ~0U;
}

bool shaderopt::findAccessedMembers(const Interface &IF, const Resource &R,
                                    const BufferAccessOp &Access,
                                    SmallVectorImpl<AccessedMember> &Members) {
  Type *T = Access.getAccessedType();
  BufferAddress Address = Access.getAddress();
  const auto Find = [&](const Type *Part) {
    return findBufferPath(IF, R.View.Layout, R.ExactLayout, Address, Part,
                          getGreatestIndex(Access));
  };
  const unsigned Width =
      getWidth(T->isArrayTy() ? T->getArrayElementType() : T);
  if (std::optional<BufferPath> Path = Find(T)) {
    Members.push_back({std::move(Path), Width});
    return true;
  }
  if (!T->isVectorTy())
    return false;
  const size_t First = Members.size();
  const unsigned Needed = findNeededComponents(Access);
  for (unsigned Lane = 0; Lane != Width;) {
    // The longest run from here that lies in one member.
    AccessedMember Part = {std::nullopt, 1};
    if (Needed >> Lane & 1) {
      for (Part.Width = Width - Lane; Part.Width; --Part.Width)
        if ((Part.Path = Find(withWidth(T, Part.Width))))
          break;
      if (!Part.Path) {
        Members.truncate(First);
        return false;
      }
    }
    Lane += Part.Width;
    Address.Offset += Part.Width * T->getScalarSizeInBits() / 8;
    Members.push_back(std::move(Part));
  }
  return true;
}

const DataMember *shaderopt::getOpenMember(const Interface &IF,
                                           unsigned Struct) {
  const DataMember &Last = IF.Types[Struct].Members.back();
  const DataType &T = IF.Types[Last.Type];
  return T.Kind == DataKind::Array && T.Length == 0 ? &Last : nullptr;
}

namespace {

struct Extent {
  /// Up to the end of the last scalar.
  uint64_t Size;
  unsigned Alignment;
  /// The number of types that nest in it.
  unsigned Depth;
  /// A bit for each offset within a 16-byte row at which it may start without
  /// any of its vectors crossing into the next row.
  uint16_t Starts = UINT16_MAX;

  /// The same for a type that has this one at \p Offset.
  uint16_t getStarts(uint64_t Offset) const {
    return rotr(Starts, int(Offset % RowSize));
  }
};

/// Measures types, and checks them on the way.
class Measurer {
public:
  /// With \p IsTight, a stride or an inner offset must be the least that the
  /// rules allow.
  Measurer(const Interface &IF, LayoutRules Rules, bool IsTight)
      : IF(IF), Rules(Rules), IsTight(IsTight) {}

  bool check(unsigned Type) {
    const DataType &T = IF.Types[Type];
    const std::optional<Extent> Whole = T.Kind == DataKind::Struct
                                            ? measureStruct(T, 0)
                                            : measure(Type, 1, true);
    return Whole && Whole->Starts & 1;
  }

  /// For each member of the outermost struct that has been checked.
  SmallVector<unsigned> Gaps;

private:
  std::optional<Extent> measure(unsigned Type, unsigned Depth, bool IsLast);
  std::optional<Extent> measureNumeric(const DataType &T) const;
  std::optional<Extent> measureStruct(const DataType &T, unsigned Depth);
  std::optional<Extent> repeat(Extent Element, unsigned Stride,
                               unsigned Count) const;

  /// Whether a vector needs only its scalars' alignment, if it stays in a row.
  bool isRelaxed() const { return !IsTight && Rules != LayoutRules::Scalar; }
  unsigned aggregateAlignment(unsigned Alignment) const {
    return Rules == LayoutRules::Std140 ? std::max(Alignment, RowSize)
                                        : Alignment;
  }

  const Interface &IF;
  const LayoutRules Rules;
  const bool IsTight;
  /// Types may be shared, so that there are exponentially many ways to one.
  SmallDenseMap<const DataType *, std::optional<Extent>> Structs;
};

} // namespace

std::optional<Extent> Measurer::repeat(Extent Element, unsigned Stride,
                                       unsigned Count) const {
  const unsigned Alignment = aggregateAlignment(Element.Alignment);
  const uint64_t Least = alignTo(Element.Size, Alignment);
  if (Stride % Alignment || Stride < Least || (IsTight && Stride != Least))
    return std::nullopt;
  Extent Array = {uint64_t(Stride) * (Count - 1) + Element.Size, Alignment,
                  Element.Depth + 1};
  // Later elements only repeat the places in a row.
  for (uint64_t I = 0; isRelaxed() && I != std::min(Count, RowSize); ++I)
    Array.Starts &= Element.getStarts(I * Stride);
  return Array;
}

std::optional<Extent> Measurer::measureNumeric(const DataType &T) const {
  const auto [Vectors, Components, ScalarSize] = getStoredShape(T);
  const unsigned Aligned = Rules == LayoutRules::Scalar ? 1 : Components;
  Extent Vector = {uint64_t(Components) * ScalarSize,
                   bit_ceil(Aligned) * ScalarSize, 0};
  if (isRelaxed()) {
    Vector.Starts = 1;
    for (unsigned At = 0; At + Vector.Size <= RowSize; At += ScalarSize)
      Vector.Starts |= 1U << At;
  }
  if (Vectors == 1)
    return Vector;
  std::optional<Extent> Matrix = repeat(Vector, T.Stride, Vectors);
  if (!Matrix || Components == 1 || !isFloat(T.Scalar))
    return std::nullopt;
  // No member may lie in the padding of a matrix's last column.
  Matrix->Size = uint64_t(T.Stride) * Vectors;
  return Matrix;
}

std::optional<Extent> Measurer::measureStruct(const DataType &T,
                                              unsigned Depth) {
  if (T.Members.empty())
    return std::nullopt;
  Extent Whole = {0, 1, 0};
  uint64_t Free = 0;
  for (const DataMember &M : T.Members) {
    const std::optional<Extent> Part =
        measure(M.Type, Depth + 1, Depth == 0 && &M == &T.Members.back());
    if (!Part || M.Offset < Free)
      return std::nullopt;
    const DataType &Own = IF.Types[M.Type];
    const bool StartsAnywhere =
        isRelaxed() && Own.Kind == DataKind::Numeric && Own.Columns == 1;
    if (!StartsAnywhere && M.Offset % Part->Alignment)
      return std::nullopt;
    // Only the members of the block itself can be given explicit offsets.
    const bool HasGap = M.Offset != alignTo(Free, Part->Alignment);
    if (Depth == 0)
      Gaps.push_back(HasGap ? M.Offset - Free : 0);
    else if (IsTight && HasGap)
      return std::nullopt;

    Free = Whole.Size = M.Offset + Part->Size;
    Whole.Starts &= Part->getStarts(M.Offset);
    if (Own.Kind != DataKind::Numeric && Rules != LayoutRules::Scalar)
      Free = alignTo(Free, Part->Alignment);
    Whole.Alignment = std::max(Whole.Alignment, Part->Alignment);
    Whole.Depth = std::max(Whole.Depth, Part->Depth + 1);
  }
  Whole.Alignment = aggregateAlignment(Whole.Alignment);
  return Whole;
}

std::optional<Extent> Measurer::measure(unsigned Type, unsigned Depth,
                                        bool IsLast) {
  const DataType &T = IF.Types[Type];
  if (Depth > MaxLayoutDepth)
    return std::nullopt;
  std::optional<Extent> Result;
  if (T.Kind == DataKind::Numeric) {
    Result = measureNumeric(T);
  } else if (T.Kind == DataKind::Array) {
    const std::optional<Extent> Element = measure(T.Element, Depth + 1, false);
    if (Element && (T.Length || IsLast))
      Result = repeat(*Element, T.Stride, std::max(T.Length, 1U));
  } else if (const auto Known = Structs.find(&T); Known != Structs.end()) {
    Result = Known->second;
  } else {
    Result = measureStruct(T, Depth);
    Structs[&T] = Result;
  }
  if (!Result || Result->Size > INT32_MAX ||
      Depth + Result->Depth > MaxLayoutDepth)
    return std::nullopt;
  return Result;
}

bool shaderopt::isValidLayout(const Interface &IF, unsigned Type) {
  return Measurer(IF, LayoutRules::Scalar, /*IsTight=*/false).check(Type);
}

bool shaderopt::isAllowedInVulkan(const Interface &IF, unsigned Type,
                                  LayoutRules Rules) {
  return Measurer(IF, Rules, /*IsTight=*/false).check(Type);
}

bool shaderopt::followsRules(const Interface &IF, unsigned Type,
                             LayoutRules Rules) {
  return Measurer(IF, Rules, /*IsTight=*/true).check(Type);
}

SmallVector<unsigned> shaderopt::findGaps(const Interface &IF, unsigned Type,
                                          LayoutRules Rules) {
  Measurer M(IF, Rules, /*IsTight=*/true);
  M.check(Type);
  return std::move(M.Gaps);
}
