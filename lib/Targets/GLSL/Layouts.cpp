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

/// Gives \p R a new layout with what GLSL can declare of its members.
static void fitLayout(Interface &IF, Resource &R) {
  DataType Fitted = IF.Types[R.Layout];
  std::vector<DataMember> Wanted = std::exchange(Fitted.Members, {});
  sort(Wanted, [](const DataMember &A, const DataMember &B) {
    return std::tie(A.Offset, A.Name) < std::tie(B.Offset, B.Name);
  });
  const auto TryToAdd = [&](const DataMember &M) {
    // Only the member before it can be in its way.
    DataType &Pair = IF.Types.emplace_back();
    Pair.Kind = DataKind::Struct;
    if (!Fitted.Members.empty())
      Pair.Members.push_back(
          {"", Fitted.Members.back().Offset, Fitted.Members.back().Type});
    Pair.Members.push_back({"", M.Offset, M.Type});
    const bool Fits =
        followsRules(IF, IF.Types.size() - 1, LayoutRules::Std140);
    IF.Types.pop_back();
    if (Fits)
      Fitted.Members.push_back(M);
    return Fits;
  };

  for (const DataMember &M : Wanted) {
    if (TryToAdd(M) || IF.Types[M.Type].Kind != DataKind::Numeric ||
        IF.Types[M.Type].Columns > 1)
      continue;
    const StoredShape Shape = getStoredShape(IF.Types[M.Type]);
    const unsigned Component = IF.Types.size();
    const ScalarType Scalar = IF.Types[M.Type].Scalar;
    IF.Types.emplace_back().Scalar = Scalar;
    for (unsigned I = 0; I != Shape.Components; ++I)
      TryToAdd({M.Name + '_' + "xyzw"[I], M.Offset + I * Shape.ScalarSize,
                Component});
  }
  R.Layout = IF.Types.size();
  IF.Types.push_back(std::move(Fitted));
}

std::optional<Interface> glsl::fitLayouts(const Interface &IF,
                                          const Environment &Env) {
  std::optional<Interface> Fitted;
  // The work stays in proportion even if many buffers share a large layout.
  constexpr size_t MaxMembers = 1 << 16;
  size_t NumMembers = 0;
  for (auto [Index, R] : enumerate(IF.Resources)) {
    if (R.Descriptor != Descriptor::UniformBuffer || R.Layout == Unassigned ||
        IF.Types[R.Layout].Kind != DataKind::Struct)
      continue;
    NumMembers += IF.Types[R.Layout].Members.size();
    if (NumMembers > MaxMembers)
      break;
    // A source with an exact layout has chosen its rules.
    if ((R.ExactLayout && Env.isVulkan()) ||
        followsRules(IF, R.Layout, LayoutRules::Std140))
      continue;
    if (!Fitted)
      Fitted = IF;
    fitLayout(*Fitted, Fitted->Resources[Index]);
  }
  return Fitted;
}
