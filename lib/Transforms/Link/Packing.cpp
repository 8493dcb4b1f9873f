//===- Packing.cpp - Packs linked stages ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Keeps the order of locations, and takes resources in the order of the
/// stages.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Link/Packing.h"
#include "Varyings.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/IR/EraseVaryings.h"
#include <map>

using namespace llvm;
using namespace shaderopt;

void shaderopt::eraseUnusedInputs(LinkedStage Stage) {
  eraseVaryings(Stage.M, Stage.IF, /*AreOutputs=*/false,
                findUsedInputs(Stage.M, Stage.IF).flip());
}

void shaderopt::packLocations(Interface &Prev, Interface &Next) {
  SmallVector<unsigned, 32> Used;
  for (const Varying &V : Prev.Outputs)
    if (!V.isBuiltin())
      append_range(Used, seq(V.Location, V.Location + V.getNumLocations()));
  sort(Used);
  Used.erase(unique(Used), Used.end());
  for (Varying &V : concat<Varying>(Prev.Outputs, Next.Inputs))
    if (!V.isBuiltin())
      V.Location = lower_bound(Used, V.Location) - Used.begin();
}

void shaderopt::packBindings(ArrayRef<LinkedStage> Stages, BindingPoint First,
                             bool SeparateNameSpaces) {
  struct Sequence {
    /// The first binding of each resource that is placed, and its end.
    std::multimap<uint64_t, uint64_t> Taken;
    uint64_t Next = 0;
  };
  std::map<Descriptor, Sequence> Sequences;
  const auto GetSequence = [&](const Resource &R) -> Sequence & {
    return Sequences[SeparateNameSpaces ? getUnitKind(R) : Descriptor()];
  };
  // In OpenGL, each element of an array takes a unit.
  const auto GetLength = [&](const Resource &R) -> uint64_t {
    return SeparateNameSpaces ? std::max(R.Count, 1U) : 1;
  };

  SmallVector<Resource *, 32> Bounded, Unbounded;
  for (const auto &[M, IF] : Stages) {
    const BitVector Used = findUsedResources(M, IF);
    for (const unsigned Index : Used.set_bits()) {
      Resource &R = IF.Resources[Index];
      if (!R.hasBinding() || R.AliasOf != Unassigned)
        continue;
      if (R.Binding == Unassigned)
        (R.Count ? Bounded : Unbounded).push_back(&R);
      else if (R.Set == First.Set)
        GetSequence(R).Taken.emplace(R.Binding, R.Binding + GetLength(R));
    }
  }
  // Only the last binding of a set may have a variable count.
  append_range(Bounded, Unbounded);
  for (Resource *R : Bounded) {
    auto &[Taken, Next] = GetSequence(*R);
    Next = std::max<uint64_t>(Next, First.Binding);
    for (; !Taken.empty() && Taken.begin()->first < Next + GetLength(*R);
         Taken.erase(Taken.begin()))
      Next = std::max(Next, Taken.begin()->second);
    R->Set = First.Set;
    R->Binding = std::exchange(Next, Next + GetLength(*R));
  }
}
