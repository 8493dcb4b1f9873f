//===- Extensions.cpp - File name extensions ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Maps between output formats and file extensions, with one table for both
/// directions.
///
//===----------------------------------------------------------------------===//

#include "Extensions.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace shaderopt;

namespace {
struct Extension {
  StringLiteral Text;
  OutputFormat Target;
  bool IsText;
};
} // namespace

/// In either direction, the first row that fits counts.
static constexpr Extension Extensions[] = {
    {".spv", OutputFormat::SPIRV, false},
    {".spirv", OutputFormat::SPIRV, false},
    {".spvasm", OutputFormat::SPIRV, true},
    {".glsl", OutputFormat::GLSL, true},
    {".vert", OutputFormat::GLSL, true},
    {".tesc", OutputFormat::GLSL, true},
    {".tese", OutputFormat::GLSL, true},
    {".geom", OutputFormat::GLSL, true},
    {".frag", OutputFormat::GLSL, true},
    {".comp", OutputFormat::GLSL, true},
    {".task", OutputFormat::GLSL, true},
    {".mesh", OutputFormat::GLSL, true},
    {".rgen", OutputFormat::GLSL, true},
    {".rint", OutputFormat::GLSL, true},
    {".rahit", OutputFormat::GLSL, true},
    {".rchit", OutputFormat::GLSL, true},
    {".rmiss", OutputFormat::GLSL, true},
    {".rcall", OutputFormat::GLSL, true},
    {".spv", OutputFormat::OpenCL, false},
    {".spvasm", OutputFormat::OpenCL, true},
    {".ll", OutputFormat::LLVM, true},
    {".bc", OutputFormat::Bitcode, false},
    {".ll", OutputFormat::Bitcode, true},
    {".asm", OutputFormat::Asm, true},
    {".dxbc", OutputFormat::DXBC, false},
    {".d3dbc", OutputFormat::D3DBC, false},
    {".scan", OutputFormat::Scan, true},
    {".maxwell", OutputFormat::Maxwell, false},
};

StringRef tool::getExtension(const TranslateOptions &Options) {
  StringRef Fallback;
  for (const Extension &E : Extensions) {
    if (E.Target != Options.Target)
      continue;
    if (E.IsText == Options.Text)
      return E.Text;
    if (Fallback.empty())
      Fallback = E.Text;
  }
  return Fallback;
}

bool tool::isBinary(const TranslateOptions &Options) {
  return !Options.Text && any_of(Extensions, [&](const Extension &E) {
    return E.Target == Options.Target && !E.IsText;
  });
}

Error tool::applyExtension(StringRef Path, bool HasTarget,
                           TranslateOptions &Options) {
  const StringRef Text = sys::path::extension(Path);
  for (const Extension &E : Extensions) {
    const bool IsIR = Options.Target == OutputFormat::LLVM &&
                      E.Target == OutputFormat::Bitcode;
    if (!E.Text.equals_insensitive(Text) ||
        (HasTarget && E.Target != Options.Target && !IsIR))
      continue;
    Options.Target = E.Target;
    Options.Text |= E.IsText;
    return Error::success();
  }
  if (HasTarget || Text.empty())
    return Error::success();
  return makeError(
      wrongUsage("the extension of '{0}' names no format that shader-opt "
                 "writes: use one that does, such as .spv, .glsl or .ll, or "
                 "choose the format with --target"),
      Path);
}
