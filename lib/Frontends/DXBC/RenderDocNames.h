//===- RenderDocNames.h - Names in RenderDoc's listings ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the registers for which RenderDoc prints the names of constants.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_RENDERDOCNAMES_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_RENDERDOCNAMES_H

#include "Program.h"
#include "shaderopt/Frontends/Container/ResourceDefinitions.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>

namespace shaderopt::dxbc::renderdoc {

/// The variables of a shader's constant buffers.
class ConstantNames {
public:
  /// \p Original may be null, or lack names.
  explicit ConstantNames(const ShaderFile *Original);

  /// Whether \p Name is a variable, and not only a member of one.
  bool isVariable(StringRef Name) const { return Variables.contains(Name); }

  /// Takes an operand such as `light.matrix[2].xyzw` from the start of \p Text,
  /// and returns it as `cb0[6].xyzw`.
  Expected<std::string> takeOperand(StringRef &Text) const;

private:
  struct BufferVariable {
    uint32_t Buffer;
    const container::VariableDefinition *Variable;
  };

  container::ResourceDefinitions Defs;
  llvm::StringMap<BufferVariable> Variables;
};

/// Takes a name from the start of \p Text.
StringRef takeName(StringRef &Text);

} // namespace shaderopt::dxbc::renderdoc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_RENDERDOCNAMES_H
