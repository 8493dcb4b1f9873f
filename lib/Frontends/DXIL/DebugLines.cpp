//===- DebugLines.cpp - Source lines of DXIL ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows a location's scope to its file, and finds the text that DXC has
/// embedded for that file.
///
//===----------------------------------------------------------------------===//

#include "DebugLines.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/SourceLines.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;

static bc::NodeID getOperand(const bc::Module &Source, bc::NodeID ID,
                             size_t Position) {
  return ID < Source.Nodes.size() && Position < Source.Nodes[ID].Operands.size()
             ? Source.Nodes[ID].Operands[Position]
             : bc::None;
}

/// Empty if that operand is no string.
static StringRef getText(const bc::Module &Source, bc::NodeID ID,
                         size_t Position) {
  const bc::NodeID Operand = getOperand(Source, ID, Position);
  return Operand == bc::None ? "" : Source.Nodes[Operand].Text;
}

/// DXC spells one path in several ways, such as `./a.hlsl` and `.\a.hlsl`.
static std::string normalize(StringRef Path) {
  constexpr auto Style = sys::path::Style::windows;
  return sys::path::convert_to_slash(
      sys::path::remove_leading_dotslash(Path, Style), Style);
}

DIFile *DebugLines::getFile(LLVMContext &C, bc::NodeID ID) {
  DIFile *&File = Files[ID];
  if (File)
    return File;
  const StringRef Name = getText(Source, ID, 0);
  StringRef Text = getText(Source, ID, 1);
  const std::string Path = normalize(Name);
  for (const bc::NodeID Pair : Source.getNamedNode("dx.source.contents"))
    if (Text.empty() && normalize(getText(Source, Pair, 0)) == Path)
      Text = getText(Source, Pair, 1);
  return File = getSourceFile(
             C, Name, Text.empty() ? std::nullopt : std::optional(Text));
}

void DebugLines::setPlace(ShaderBuilder &B, const bc::Instruction &I) {
  const size_t Number = &I - Source.Instructions.data();
  if (Source.Locations.empty())
    return B.setPlace(Number);
  if (Number >= Source.Locations.size() || !Source.Locations[Number].Line)
    return;
  const auto [Line, Column, Scope] = Source.Locations[Number];
  B.SetCurrentDebugLocation(getSourceLocation(
      *B.GetInsertBlock()->getParent(),
      getFile(B.getContext(), getOperand(Source, Scope, 0)), Line, Column));
}
