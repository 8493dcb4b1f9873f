//===- Requirements.h - The capabilities that a module needs ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Derives capabilities and extensions from the instructions that are written,
/// by the grammar.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_REQUIREMENTS_H
#define SHADEROPT_LIB_TARGETS_SPIRV_REQUIREMENTS_H

#include "Operand.h"
#include <bitset>

namespace shaderopt::spirv::writer {

class Requirements {
public:
  void note(spv::Op Opcode) {
    // The opcodes of a module's bulk are few and small.
    const auto Number = uint32_t(Opcode);
    if (Number < SeenOpcodes.size()) {
      if (SeenOpcodes[Number])
        return;
      SeenOpcodes.set(Number);
    }
    noteEntry(findOpcode(Opcode));
  }
  void note(Operand Enumerant) {
    // A module repeats a few storage classes and decorations many times.
    const uint64_t Key =
        llvm::Make_64(llvm::to_underlying(Enumerant.Kind) + 1, Enumerant.Word);
    if (std::exchange(SeenEnumerants[Key % SeenEnumerants.size()], Key) != Key)
      noteEnumerant(Enumerant);
  }
  void noteExtended(GLSLstd450 Instruction);

  /// For what follows from a combination of operands, which the grammar does
  /// not express.
  void require(spv::Capability C);

  /// These take what a module that is repeated has declared.
  /// @{
  void keep(spv::Capability C);
  void keepExtension(StringRef Name);
  /// @}

  /// Chooses among the alternatives, for a module of \p Version.
  Error resolve(uint32_t Version);

  ArrayRef<spv::Capability> capabilities() const { return Capabilities; }
  ArrayRef<std::string> extensions() const { return Extensions; }

private:
  void noteEnumerant(Operand Enumerant);
  void noteEntry(const GrammarEntry *Entry);
  bool isEnabled(spv::Capability C) const;
  Error provide(const GrammarEntry &Entry, uint32_t Version);

  std::bitset<512> SeenOpcodes;
  std::array<uint64_t, 61> SeenEnumerants = {};
  SmallVector<const GrammarEntry *, 16> Entries;
  SmallVector<spv::Capability, 8> Capabilities = {spv::Capability::Shader};
  /// Those that a module which is repeated has declared.
  SmallVector<spv::Capability, 0> Kept;
  SmallVector<std::string, 0> Extensions;
  /// Whether something was written that the grammar does not know.
  bool Unknown = false;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_REQUIREMENTS_H
