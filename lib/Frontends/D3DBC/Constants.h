//===- Constants.h - The constant files -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the float, integer and boolean constants: from a def, or else from the
/// uniform buffers that have the slots c, i and b.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_CONSTANTS_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_CONSTANTS_H

#include "ConstantTable.h"
#include "Decoder.h"
#include "Lanes.h"
#include "shaderopt/Frontends/D3DBC.h"

namespace shaderopt::d3dbc {

constexpr unsigned RegisterBytes = 16;
/// The number of float constants in software vertex processing.
constexpr unsigned MaxConstants = 8192;

class Constants {
public:
  Constants(const Program &Shader, const Options &Opts, ShaderBuilder &B,
            LaneBuilder &Lanes, Interface &IF);

  /// Register \p Index of a constant file; a boolean is an i1 in every lane.
  Vec4 read(RegisterFile File, unsigned Index);
  /// Float register `Address + Index`.
  Vec4 readRelative(Value *Address, unsigned Index);

  /// Gives the buffers their sizes, and the members in \p Names.
  void finish(ArrayRef<NamedConstant> Names);

private:
  struct Buffer {
    unsigned Resource = Unassigned;
    unsigned NumRegisters = 0;
  };

  Buffer &getBuffer(RegisterFile File);
  Value *load(RegisterFile File, Value *Address, unsigned Index);
  Value *clampForProfile(Value *Floats);
  llvm::Constant *getDefined(const Instruction &Def);
  ArrayRef<const Instruction *> getFloatDefinitions() const;
  Value *selectDefined(Value *Address, unsigned Index, Value *Loaded);
  Value *lookUpDefined(Value *Address, unsigned Index, Value *Loaded);
  void createTables();
  void addLayout(RegisterFile File, ArrayRef<NamedConstant> Names);

  const Profile &Version;
  bool IsSoftware;
  ShaderBuilder &B;
  LaneBuilder &Lanes;
  Interface &IF;
  /// The last definition of each register, sorted by file and index.
  SmallVector<const Instruction *, 16> Definitions;
  Buffer Floats, Ints, Bools;
  /// The lookup tables for a relative address. `ValueTable` holds the defined
  /// values. `PlaceTable` has, for each register from the first defined one on,
  /// its index in `ValueTable`, or 0 if it has no `def`.
  llvm::GlobalVariable *ValueTable = nullptr, *PlaceTable = nullptr;
};

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_CONSTANTS_H
