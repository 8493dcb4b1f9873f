//===- ForeignFiles.cpp - Inputs that are no shader -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recognizes the kinds of file that users mistake for shader bytecode. A wrong
/// guess only changes the wording of an error.
///
//===----------------------------------------------------------------------===//

#include "ForeignFiles.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

namespace {
struct FileKind {
  StringLiteral Mark;
  StringLiteral Explanation;
};
} // namespace

static constexpr StringLiteral CompiledEffect =
    "a compiled effect without any shader";
static constexpr StringLiteral EmptyHeader =
    "a C header whose arrays hold no whole shader";
static constexpr StringLiteral Archive = "an archive: unpack it first";
static constexpr StringLiteral GLSLSource =
    "GLSL source: compile it to SPIR-V first, as with 'glslang -V'";
static constexpr StringLiteral HLSLSource =
    "HLSL source: compile it first, with dxc or fxc";
static constexpr StringLiteral EffectSource =
    "the source of an effect: compile each entry point first, with fxc";

/// Marks at the start of a binary file.
static constexpr FileKind BinaryKinds[] = {
    {"\x01\x09\xFF\xFE", CompiledEffect}, // fx_2_0
    {"\x01\x10\xFF\xFE", CompiledEffect}, // fx_4_0
    {"\x11\x10\xFF\xFE", CompiledEffect}, // fx_4_1
    {"\x01\x20\xFF\xFE", CompiledEffect}, // fx_5_0
    {"\xCF\x0B\xF0\xBC", CompiledEffect}, // XNA
    {"PK\x03\x04", Archive},
    {"\x1F\x8B", Archive},
    {"\x28\xB5\x2F\xFD", Archive},
    {"7z\xBC\xAF", Archive},
    {"DXBC", "a DXBC or DXIL container that no front end of this build reads"},
    {"DKSH", "a Maxwell shader that no front end of this build reads"},
    {"\x03\x02\x23\x07", "SPIR-V that no front end of this build reads"},
    {"MTLB", "a Metal library, which is not supported"},
    {"MZ", "a Windows program or library without any uncompressed shader"},
    {"\177ELF", "an ELF file, but not a cubin for SM 5.0 to 5.3"},
};

/// Marks anywhere in a text file. The first that is found decides.
static constexpr FileKind TextKinds[] = {
    {"\x1B[", "text with a terminal's colour codes: save it without them"},
    {"git-lfs.github.com", "a Git LFS pointer: run 'git lfs pull'"},
    {"const BYTE ", EmptyHeader},
    {"const unsigned char ", EmptyHeader},
    {"#version", GLSLSource},
    {"technique", EffectSource},
    {"gl_", GLSLSource},
    {"SV_", HLSLSource},
    {"numthreads", HLSLSource},
    {"cbuffer", HLSLSource},
    {"register(", HLSLSource},
    {"float4", HLSLSource},
    {"half4", HLSLSource},
    {"vec4", GLSLSource},
    {"void main", "shader source: compile it first"},
};

/// A file that starts with this many printable bytes was meant as text.
static constexpr ptrdiff_t LeastText = 8;

Error shaderopt::explainForeignBytes(ArrayRef<uint8_t> Bytes) {
  for (const FileKind &Kind : BinaryKinds)
    if (toStringRef(Bytes).starts_with(Kind.Mark))
      return makeError("the input is {0}", Kind.Explanation);
  const auto *Stray = find_if(Bytes, [](uint8_t C) { return C < '\t'; });
  if (Stray != Bytes.end() && Stray - Bytes.begin() >= LeastText &&
      is_contained(Bytes, '\n') &&
      all_of(Bytes.take_front(LeastText),
             [](uint8_t C) { return isPrint(C) || isSpace(C); }))
    return makeError("the input is text with the control character {0:x2} at "
                     "byte {1}",
                     unsigned(*Stray), Stray - Bytes.begin());
  return makeError("unknown format: the input starts with bytes {0} (raw "
                   "Maxwell code needs --from=maxwell)",
                   toHex(Bytes.take_front(sizeof(uint32_t)), true));
}

Error shaderopt::explainForeignText(StringRef Text) {
  if (Text.trim().empty())
    return makeError("the input is empty but for white space");
  for (const FileKind &Kind : TextKinds)
    if (Text.contains(Kind.Mark))
      return makeError("the input is {0}", Kind.Explanation);
  return makeError("unknown format: the input is text, but neither shader IR "
                   "nor Direct3D or Maxwell assembly");
}
