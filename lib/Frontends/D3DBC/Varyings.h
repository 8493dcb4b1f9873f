//===- Varyings.h - Inputs and outputs --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Ties the input and output registers of a shader to the varyings of its
/// interface.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_VARYINGS_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_VARYINGS_H

#include "RegisterValues.h"
#include "shaderopt/Frontends/D3DBC.h"

namespace shaderopt::d3dbc {

bool isOutput(RegisterFile File);

/// The semantic that a register has by its name, without a declaration.
std::optional<Semantic> getImpliedSemantic(const Profile &Version,
                                           RegisterFile File, unsigned Index);

/// An input joins the interface when it is first read. Outputs live in
/// registers until the shader ends.
class Varyings {
public:
  Varyings(const Profile &Version, ShaderBuilder &B, LaneBuilder &Lanes,
           RegisterValues &Regs, Interface &IF, const Surroundings &Around)
      : Version(Version), B(B), Lanes(Lanes), Regs(Regs), IF(IF),
        Around(Around) {}

  /// Takes note of what \p I declares, or of the output that it writes. Every
  /// instruction comes here before the first is lowered.
  Error scan(const Instruction &I);

  /// Whether an input or output register has a semantic, by its declaration or
  /// by its name.
  bool exists(RegisterFile File, unsigned Index) const;
  /// Reads an input register that exists.
  Vec4 read(RegisterFile File, unsigned Index);

  /// Stores the outputs and gives every varying its location.
  Error finish();

private:
  /// Some components of a register, and the semantic that they have.
  struct Port {
    RegisterFile File;
    uint16_t Index;
    uint8_t Mask;
    Semantic Meaning;
    bool Centroid = false;
    /// Its index in the interface, if it is an input that has been read.
    unsigned Varying = Unassigned;

    bool isIn(RegisterFile F, unsigned I) const {
      return File == F && Index == I;
    }
  };

  std::optional<Semantic> getImplied(RegisterFile File, unsigned Index) const {
    return getImpliedSemantic(Version, File, Index);
  }
  Error addOutput(const Port &New);
  Vec4 getDefault(Semantic Meaning);
  unsigned addInput(const Port &P);
  Vec4 readPort(Port &P);
  Vec4 readPixelPosition();
  Builtin getOutputBuiltin(const Port &P) const;
  void store(Varying V, Value *Stored);
  void storePort(const Port &P);
  void storeDefault(Semantic Meaning);
  void storeMissing();

  const Profile &Version;
  ShaderBuilder &B;
  LaneBuilder &Lanes;
  RegisterValues &Regs;
  Interface &IF;
  const Surroundings &Around;
  SmallVector<Port, NumInputs> Inputs, Outputs;
};

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_VARYINGS_H
