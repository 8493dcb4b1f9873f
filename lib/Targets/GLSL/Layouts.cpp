//===- Layouts.cpp - Lays out the members of buffers ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// GLSL places members by one of three sets of rules, and Direct3D packs its
/// constants by none of them.
///
//===----------------------------------------------------------------------===//

#include "Buffers.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

std::optional<LayoutRules> glsl::chooseRules(const Interface &IF,
                                             const Resource &R,
                                             const Environment &Env) {
  if (R.Layout == Unassigned || !isValidLayout(IF, R.Layout))
    return std::nullopt;
  const DataType *Last = &IF.Types[R.Layout];
  if (Last->Kind == DataKind::Struct)
    Last = &IF.Types[Last->Members.back().Type];
  const bool IsUnsized = Last->Kind == DataKind::Array && !Last->Length;
  if (IsUnsized && R.Descriptor != Descriptor::StorageBuffer)
    return std::nullopt;
  for (const LayoutRules Rules :
       {LayoutRules::Std430, LayoutRules::Std140, LayoutRules::Scalar}) {
    const bool IsAllowed = Rules == LayoutRules::Scalar
                               ? Env.isVulkan()
                               : Rules == LayoutRules::Std140 ||
                                     R.Descriptor != Descriptor::UniformBuffer;
    if (!IsAllowed || !followsRules(IF, R.Layout, Rules))
      continue;
    // OpenGL's compilers give no offset to an array without a length.
    if (!IsUnsized || Env.isVulkan() || Last == &IF.Types[R.Layout] ||
        !findGaps(IF, R.Layout, Rules).back())
      return Rules;
  }
  return std::nullopt;
}

namespace {

/// Collects what GLSL can declare of a block's members.
class LayoutFitter {
public:
  explicit LayoutFitter(Interface &IF) : IF(IF) {}

  /// Gives \p R a new layout.
  void fit(Resource &R);

private:
  bool tryToAdd(const DataMember &M);
  void pushParts(const DataMember &Whole);

  /// Types may be shared, so a small interface can have very many members.
  static constexpr size_t MaxMembers = 1 << 14, MaxNameLength = 96;

  Interface &IF;
  std::vector<DataMember> Kept;
  /// The last is the next.
  std::vector<DataMember> Pending;
  size_t NumMembers = 0;
};

} // namespace

bool LayoutFitter::tryToAdd(const DataMember &M) {
  // Only the member before it can be in its way.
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

void LayoutFitter::fit(Resource &R) {
  pushParts({"", 0, R.Layout});
  while (!Pending.empty()) {
    const DataMember M = std::move(Pending.back());
    Pending.pop_back();
    if (!tryToAdd(M))
      pushParts(M);
  }
  DataType Fitted;
  Fitted.Kind = DataKind::Struct;
  Fitted.Name = IF.Types[R.Layout].Name;
  Fitted.Members = std::exchange(Kept, {});
  R.Layout = IF.Types.size();
  IF.Types.push_back(std::move(Fitted));
}

std::optional<Interface> glsl::fitLayouts(const Interface &IF,
                                          const Environment &Env) {
  std::optional<Interface> Fitted;
  std::optional<LayoutFitter> Fitter;
  for (auto [Index, R] : enumerate(IF.Resources)) {
    if (R.Descriptor != Descriptor::UniformBuffer || R.Layout == Unassigned ||
        IF.Types[R.Layout].Kind != DataKind::Struct)
      continue;
    // A source with an exact layout has chosen its rules.
    if ((R.ExactLayout && Env.isVulkan()) ||
        followsRules(IF, R.Layout, LayoutRules::Std140))
      continue;
    if (!Fitted)
      Fitter.emplace(Fitted.emplace(IF));
    Fitter->fit(Fitted->Resources[Index]);
  }
  return Fitted;
}
