//===- StreamOutput.cpp - Capture outputs in buffers ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Assigns outputs to stream output (transform feedback) buffers. It lays each
/// buffer out, and then copies the outputs that cannot be captured directly.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Bindings/StreamOutput.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace shaderopt;

namespace {
/// One row of an output.
struct Source {
  unsigned Output;
  unsigned Row;
};

struct Copy {
  Source From;
  unsigned FirstComponent;
  unsigned To;
};

class Capturer {
public:
  explicit Capturer(Interface &IF) : IF(IF), NumSources(IF.Outputs.size()) {}

  Error layOut(unsigned Number, const StreamOutputBuffer &Buffer);
  void makeCopies(Module &M) const;

private:
  Expected<Source> find(const StreamOutputEntry &Entry) const;
  Expected<unsigned> capture(const StreamOutputEntry &Entry);

  Interface &IF;
  /// The outputs that the shader had.
  unsigned NumSources;
  SmallVector<Copy> Copies;
};
} // namespace

/// The row of \p V that \p Name names.
static std::optional<unsigned> matchRow(const Varying &V, StringRef Name) {
  auto Match = [&](StringRef Stem, unsigned First) -> std::optional<unsigned> {
    StringRef Digits = Name;
    unsigned Index = 0;
    if (Stem.empty() || !Digits.consume_front_insensitive(Stem) ||
        (!Digits.empty() && Digits.getAsInteger(10, Index)) ||
        Index - First >= std::max(V.Rows, 1u))
      return std::nullopt;
    return Index - First;
  };
  if (!V.Rows && Name == V.Name)
    return 0;
  // The rows of the clip and cull distances do not correspond to semantic
  // indices.
  if (!V.isBuiltin() || !V.Rows)
    if (std::optional<unsigned> Row = Match(V.Semantic, V.SemanticIndex))
      return Row;
  if (V.isBuiltin())
    return Match(getEnumName(V.Builtin), 0);
  return V.Location == Unassigned ? std::nullopt
                                  : Match("location", V.Location);
}

Expected<Source> Capturer::find(const StreamOutputEntry &Entry) const {
  std::optional<Source> Found;
  for (unsigned I = 0; I != NumSources; ++I) {
    const Varying &V = IF.Outputs[I];
    const std::optional<unsigned> Row = matchRow(V, Entry.Name);
    if (!Row || Entry.Stream.value_or(V.Stream) != V.Stream)
      continue;
    if (Found)
      return makeError(
          wrongUsage("several outputs are named '{0}': add '@<stream>'"),
          Entry.Name);
    Found = Source{I, *Row};
  }
  if (!Found)
    return makeError(wrongUsage("no output is named '{0}'; name one by its "
                                "semantic, its built-in or location<n>"),
                     Entry.Name);
  return *Found;
}

/// Returns an output that holds exactly what \p Entry names and is not captured
/// yet. That may be a new copy.
Expected<unsigned> Capturer::capture(const StreamOutputEntry &Entry) {
  Expected<Source> From = find(Entry);
  if (!From)
    return From.takeError();
  const Varying &V = IF.Outputs[From->Output];
  const unsigned Count = Entry.Components ? Entry.Components : V.Components;
  if (uint64_t(Entry.FirstComponent) + Count > V.Components)
    return makeError(wrongUsage("'{0}' has only {1} components"), Entry.Name,
                     V.Components);
  if (getBitWidth(V.Type) < 32)
    return makeError(
        wrongUsage("'{0}' is narrower than 32 bits, and stream output captures "
                   "only 32- and 64-bit components"),
        Entry.Name);
  if (!V.isBuiltin() && !V.Rows && Count == V.Components &&
      V.XfbBuffer == Unassigned)
    return From->Output;

  Varying New;
  New.Type = V.Type;
  New.Components = Count;
  New.Stream = V.Stream;
  const unsigned Index = IF.Outputs.size();
  IF.Outputs.push_back(std::move(New));
  Copies.push_back({*From, Entry.FirstComponent, Index});
  return Index;
}

Error Capturer::layOut(unsigned Number, const StreamOutputBuffer &Buffer) {
  SmallVector<unsigned> Captured;
  uint64_t Offset = 0;
  unsigned Alignment = sizeof(uint32_t);
  for (const StreamOutputEntry &Entry : Buffer.Entries) {
    if (Entry.Name.empty()) {
      Offset += uint64_t(Entry.Components) * sizeof(uint32_t);
      continue;
    }
    if (Error E = capture(Entry).moveInto(Captured.emplace_back()))
      return E;
    Varying &V = IF.Outputs[Captured.back()];
    const unsigned Size = getBitWidth(V.Type) / CHAR_BIT;
    if (V.Stream != IF.Outputs[Captured.front()].Stream)
      return makeError(
          wrongUsage("'{0}' belongs to another stream than the buffer's other "
                     "outputs; give each stream its own buffer"),
          Entry.Name);
    if (Offset % Size)
      return makeError(wrongUsage("'{0}' would not be aligned to its 8-byte "
                                  "components; put skip=4 before it"),
                       Entry.Name);
    V.XfbBuffer = Number;
    V.XfbOffset = Offset;
    Offset += uint64_t(Size) * V.Components;
    Alignment = std::max(Alignment, Size);
  }

  const uint64_t Stride =
      Buffer.Stride ? Buffer.Stride : alignTo(Offset, Alignment);
  if (Stride < Offset || Stride % Alignment ||
      Stride > StreamOutputOptions::MaxStride)
    return makeError(
        wrongUsage("a stride of {0} bytes does not fit a vertex of {1} bytes: "
                   "it must be at least that, a multiple of the widest "
                   "component, and at most {2}"),
        Stride, Offset, StreamOutputOptions::MaxStride);
  for (const unsigned Index : Captured)
    IF.Outputs[Index].XfbStride = Stride;
  return Error::success();
}

void Capturer::makeCopies(Module &M) const {
  ShaderBuilder B(M);
  auto CopyBefore = [&](Instruction &I, unsigned Stream) {
    B.SetInsertPoint(&I);
    for (const Copy &C : Copies) {
      const Varying &To = IF.Outputs[C.To];
      if (To.Stream != Stream)
        continue;
      Value *V = B.createOutputLoad(
          withWidth(B.getType(To.Type), To.Components), C.From.Output,
          B.getIndex(C.From.Row), C.FirstComponent);
      B.createOutputStore(C.To, B.getIndex(0), 0, V);
    }
  };
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Emit = dyn_cast<EmitVertexOp>(&I))
        CopyBefore(I, Emit->getStream());
      else if (isa<ReturnInst>(I) && IF.Stage != Stage::Geometry &&
               F.getName() == IF.EntryPoints.front().Name)
        CopyBefore(I, 0);
}

static Error captureOutputs(Module &M, Interface &IF,
                            const StreamOutputOptions &Options) {
  if (!is_contained({Stage::Vertex, Stage::Domain, Stage::Geometry}, IF.Stage))
    return makeError(wrongUsage("a {0} shader has no stream output; --xfb is "
                                "for vertex, domain and geometry shaders"),
                     getEnumName(IF.Stage));
  // The options replace what the input declared.
  for (Varying &V : IF.Outputs) {
    V.XfbBuffer = Unassigned;
    V.XfbOffset = V.XfbStride = 0;
  }
  Capturer Layout(IF);
  for (auto [Number, Buffer] : enumerate(Options.Buffers))
    if (Error E = Layout.layOut(Number, Buffer))
      return withKind(
          ErrorKind::Usage,
          inContext(formatv("stream output buffer {0}", Number), std::move(E)));
  Layout.makeCopies(M);
  return Error::success();
}

PreservedAnalyses StreamOutputPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || Options.empty())
    return PreservedAnalyses::all();
  reportError(M.getContext(), captureOutputs(M, *IF, Options));
  return PreservedAnalyses::none();
}
