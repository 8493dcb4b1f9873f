//===- Varyings.h - Attributes as varyings ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Maps the addresses of attributes to the inputs and outputs of the interface,
/// and adds those when they are first used.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_VARYINGS_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_VARYINGS_H

#include "Program.h"
#include "shaderopt/IR/Interface.h"
#include <bitset>

namespace shaderopt::maxwell {

class Machine;

/// A word in the space of attributes.
struct AttributePlace {
  unsigned Address;
  bool IsOutput = false;
  /// Whether it is in the patch's space, and not in a vertex's.
  bool IsPatch = false;

  bool isGeneric() const {
    return !IsPatch && Address >= Generics && Address < FrontColors;
  }
  unsigned getWord() const { return Address / 4; }
};

/// Where the interface has an attribute.
struct VaryingSlot {
  unsigned Index = 0, Row = 0, Component = 0;
  /// How many words from this one on one access can take.
  unsigned Room = 1;
};

/// The bits of the viewport mask.
constexpr unsigned NumViewports = 16;
/// The patch's space has this many vectors after the tessellation levels.
constexpr unsigned NumPatchValues = 30;

/// The addresses of the words of a neighbouring stage's varying.
SmallVector<unsigned, 8> getAddresses(const Varying &V);

class Varyings {
public:
  explicit Varyings(Machine &M) : M(M) {}

  /// Gives nothing for a generic attribute that the header leaves out. The
  /// hardware drops stores to one, and reads it as (0, 0, 0, 1).
  std::optional<VaryingSlot> find(AttributePlace Place);

  /// Whether the header has this word as an input or an output.
  bool isMapped(AttributePlace Place) const;

  /// Adds the header's generic outputs, which the next stage may declare even
  /// if this one never stores them.
  void declareOutputs();
  /// Adds the outputs that only the next stage has, and gives the
  /// fixed-function attributes locations beside the generic ones.
  Error finish();
  unsigned getColorTarget(unsigned Target);

  /// The vectors, by address, that a pixel program reads only at the centroid.
  std::bitset<AttributesEnd / 16> AtCentroid;

  /// Which stores go to registers: the generic ones of vertex program A, for B,
  /// or all of a passthrough geometry program, for each of its vertices.
  enum class Passing : uint8_t { None, Generics, All } Passes = Passing::None;
  std::bitset<AttributesEnd / 4> Passed;

  bool passes(AttributePlace Place) const {
    return Passes == Passing::All ||
           (Passes == Passing::Generics && Place.isGeneric());
  }

private:
  std::optional<VaryingSlot> findBuiltin(AttributePlace Place);
  std::optional<VaryingSlot> findVector(AttributePlace Place);
  VaryingSlot addVector(AttributePlace Place, Varying V);
  void setInterpolation(AttributePlace Place, Varying &V) const;
  Error placeFixedFunction(bool IsOutput);

  Machine &M;
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_VARYINGS_H
