//===- FitLayout.cpp - Fits a layout to std140 ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds a layout that follows std140. It tries to place each member after the
/// previous one, and splits those that do not fit.
///
//===----------------------------------------------------------------------===//

#include "FitLayout.h"
#include "shaderopt/Analysis/BufferLayout.h"

using namespace llvm;
using namespace shaderopt;

namespace {

/// Collects the members of a block that follow std140.
class LayoutFitter {
public:
  explicit LayoutFitter(Interface &IF) : IF(IF) {}

  unsigned fit(unsigned Struct);

private:
  bool tryToAdd(const DataMember &M);
  void pushParts(const DataMember &Whole);

  /// Types may be shared, so a small interface can have very many members.
  static constexpr size_t MaxMembers = 1 << 14, MaxNameLength = 96;

  Interface &IF;
  std::vector<DataMember> Kept;
  /// The members still to be placed, in reverse order.
  std::vector<DataMember> Pending;
  size_t NumMembers = 0;
};

} // namespace

bool LayoutFitter::tryToAdd(const DataMember &M) {
  // Only the previous member can overlap it.
  DataType &Pair = IF.Types.emplace_back();
  Pair.Kind = DataKind::Struct;
  if (!Kept.empty())
    Pair.Members.push_back({"", Kept.back().Offset, Kept.back().Type});
  Pair.Members.push_back({"", M.Offset, M.Type});
  const bool Fits = followsRules(IF, IF.Types.size() - 1, LayoutRules::Std140);
  IF.Types.pop_back();
  if (Fits)
    Kept.push_back(M);
  return Fits;
}

/// Queues the members of a struct, or the components of a vector.
void LayoutFitter::pushParts(const DataMember &Whole) {
  const DataType &T = IF.Types[Whole.Type];
  const size_t First = Pending.size();
  const auto Push = [&](const Twine &Name, uint64_t Offset, unsigned Type) {
    if (++NumMembers <= MaxMembers && Whole.Offset + Offset <= INT32_MAX)
      Pending.push_back(
          {Whole.Name.empty()
               ? Name.str()
               : (StringRef(Whole.Name).take_front(MaxNameLength) + "_" + Name)
                     .str(),
           unsigned(Whole.Offset + Offset), Type});
  };
  if (NumMembers > MaxMembers)
    return;
  if (T.Kind == DataKind::Struct) {
    for (const DataMember &M : T.Members)
      Push(M.Name, M.Offset, M.Type);
  } else if (T.Kind == DataKind::Numeric && T.Columns == 1 &&
             T.Components > 1) {
    for (unsigned I = 0; I != T.Components; ++I)
      Push(Twine("xyzw"[I]), I * getStoredShape(T).ScalarSize, IF.Types.size());
    const ScalarType Scalar = T.Scalar;
    IF.Types.emplace_back().Scalar = Scalar;
  }
  sort(drop_begin(Pending, First),
       [](const DataMember &A, const DataMember &B) {
         return std::tie(A.Offset, A.Name) > std::tie(B.Offset, B.Name);
       });
}

unsigned LayoutFitter::fit(unsigned Struct) {
  pushParts({"", 0, Struct});
  while (!Pending.empty()) {
    const DataMember M = std::move(Pending.back());
    Pending.pop_back();
    if (!tryToAdd(M))
      pushParts(M);
  }
  DataType Fitted;
  Fitted.Kind = DataKind::Struct;
  Fitted.Name = IF.Types[Struct].Name;
  Fitted.Members = std::exchange(Kept, {});
  IF.Types.push_back(std::move(Fitted));
  return IF.Types.size() - 1;
}

unsigned shaderopt::fitToStd140(Interface &IF, unsigned Struct) {
  return LayoutFitter(IF).fit(Struct);
}

unsigned shaderopt::stretchOnlyArray(Interface &IF, unsigned Layout,
                                     unsigned Size) {
  DataType T = IF.Types[Layout];
  if (T.Kind == DataKind::Array) {
    T.Length = std::max(T.Length, Size / T.Stride);
  } else if (T.Members.size() == 1 && T.Members[0].Offset == 0) {
    const unsigned Member = stretchOnlyArray(IF, T.Members[0].Type, Size);
    if (std::exchange(T.Members[0].Type, Member) == Member)
      return Layout;
  } else {
    return Layout;
  }
  IF.Types.push_back(std::move(T));
  return IF.Types.size() - 1;
}
