//===- Locations.cpp - Where semantics are linked -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Assigns locations to varyings: from a fixed table for the common semantics,
/// and from the free locations for all others.
///
//===----------------------------------------------------------------------===//

#include "Locations.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/Support/Error.h"
#include <bitset>

using namespace shaderopt;
using namespace shaderopt::d3dbc;

/// Indexed by location. Translated shaders that users keep depend on it, so it
/// never changes. The first 16 are what every device has room for.
static constexpr Semantic Table[] = {
    {Usage::TexCoord, 0},  {Usage::TexCoord, 1},    {Usage::TexCoord, 2},
    {Usage::TexCoord, 3},  {Usage::TexCoord, 4},    {Usage::TexCoord, 5},
    {Usage::TexCoord, 6},  {Usage::TexCoord, 7},    {Usage::Color, 0},
    {Usage::Color, 1},     {Usage::Fog, 0},         {Usage::Normal, 0},
    {Usage::Tangent, 0},   {Usage::Binormal, 0},    {Usage::TexCoord, 8},
    {Usage::TexCoord, 9},  {Usage::TexCoord, 10},   {Usage::TexCoord, 11},
    {Usage::TexCoord, 12}, {Usage::TexCoord, 13},   {Usage::TexCoord, 14},
    {Usage::TexCoord, 15}, {Usage::Position, 1},    {Usage::Color, 2},
    {Usage::Color, 3},     {Usage::BlendWeight, 0}, {Usage::BlendIndices, 0},
    {Usage::Depth, 0},
};

static constexpr unsigned NumLocations = 32;
static constexpr unsigned FirstSpare = std::size(Table);
/// The last two locations are left to the position and the point size, which
/// count towards a device's 128 components too.
static constexpr unsigned NumSpare = NumLocations - 2 - FirstSpare;

Varying d3dbc::makeVarying(Semantic Meaning) {
  Varying V;
  V.Semantic = usageNames()[llvm::to_underlying(Meaning.Use)].upper();
  V.SemanticIndex = Meaning.Index;
  if (const auto *Row = llvm::find(Table, Meaning); Row != std::end(Table))
    V.Location = Row - Table;
  return V;
}

static bool haveSameSemantic(const Varying &L, const Varying &R) {
  return L.Semantic == R.Semantic && L.SemanticIndex == R.SemanticIndex;
}

std::optional<Semantic> d3dbc::findInTable(const Varying &V) {
  if (V.Location < std::size(Table) &&
      haveSameSemantic(V, makeVarying(Table[V.Location])))
    return Table[V.Location];
  return std::nullopt;
}

bool d3dbc::isUnwritten(const Varying &Input, const Surroundings &Around) {
  // The outputs of SPIR-V have no semantics, and match by location.
  return Around.Prev &&
         llvm::none_of(Around.Prev->Outputs, [&](const Varying &Output) {
           return Output.Semantic.empty()
                      ? !Output.isBuiltin() &&
                            Input.Location - Output.Location <
                                Output.getNumLocations()
                      : haveSameSemantic(Output, Input);
         });
}

/// Starts from a spare location that depends on the semantic alone, so that two
/// stages which know nothing of each other are likely to agree.
static unsigned findFreeLocation(const Varying &V,
                                 const std::bitset<NumLocations> &Taken) {
  const unsigned Start = V.Semantic.size() + V.SemanticIndex;
  for (unsigned N = 0; N != NumLocations; ++N) {
    const unsigned Location = N < NumSpare ? FirstSpare + (Start + N) % NumSpare
                              : N < FirstSpare + NumSpare
                                  ? FirstSpare + NumSpare - 1 - N
                                  : N;
    if (!Taken[Location])
      return Location;
  }
  return Unassigned;
}

Error d3dbc::placeOtherVaryings(llvm::MutableArrayRef<Varying> Varyings,
                                const Surroundings &Around) {
  std::bitset<NumLocations> Taken;
  SmallVector<Varying *> Others;
  for (Varying &V : Varyings) {
    if (V.Location != Unassigned)
      Taken.set(V.Location);
    else if (!V.isBuiltin())
      Others.push_back(&V);
  }
  llvm::sort(Others, [](const Varying *L, const Varying *R) {
    return std::tie(L->Semantic, L->SemanticIndex) <
           std::tie(R->Semantic, R->SemanticIndex);
  });
  if (!Others.empty() && !Around.Prev && !Around.Next && !Around.Unlinked)
    return makeError(wrongUsage("the semantic {0}{1} has no fixed location, so "
                                "the stages must agree "
                                "on one; translate the vertex shader with "
                                "--next=<pixel shader> and "
                                "the pixel shader with --prev=<vertex shader>, "
                                "or give --unlinked to "
                                "guess a location"),
                     Others.front()->Semantic, Others.front()->SemanticIndex);

  for (const Varying &Source :
       Around.Prev ? ArrayRef(Around.Prev->Outputs) : ArrayRef<Varying>()) {
    if (Source.Location >= NumLocations || Taken[Source.Location])
      continue;
    Taken.set(Source.Location);
    for (Varying *V : Others)
      if (haveSameSemantic(*V, Source))
        V->Location = Source.Location;
  }

  for (Varying *V : Others) {
    if (V->Location != Unassigned)
      continue;
    V->Location = findFreeLocation(*V, Taken);
    if (V->Location == Unassigned)
      return makeError(pastLimit("more than the limit of {0} varyings"),
                       NumLocations);
    Taken.set(V->Location);
  }
  return Error::success();
}
