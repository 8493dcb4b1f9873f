//===- Locations.h - Where semantics are linked -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives each varying between a vertex and a pixel shader a location by its
/// semantic, so that the two can be translated apart.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_LOCATIONS_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_LOCATIONS_H

#include "Instruction.h"
#include "shaderopt/Frontends/D3DBC.h"

namespace shaderopt {
struct Varying;
} // namespace shaderopt

namespace shaderopt::d3dbc {

/// A varying of four floats, with the table's location if \p Meaning has one.
Varying makeVarying(Semantic Meaning);

/// The semantic that the table gives the location of \p V, if that is its own.
std::optional<Semantic> findInTable(const Varying &V);

/// Whether the previous stage is known to write nothing for \p Input.
bool isUnwritten(const Varying &Input, const Surroundings &Around);

/// Gives a location to each of \p Varyings that is outside the table: the one
/// that it has in the previous stage, or else a free one. Refuses such a
/// varying if \p Around has no neighbour and does not allow a guess.
Error placeOtherVaryings(llvm::MutableArrayRef<Varying> Varyings,
                         const Surroundings &Around);

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_LOCATIONS_H
