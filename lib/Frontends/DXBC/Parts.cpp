//===- Parts.cpp - The container of an assembled listing ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the parts that a listing describes, and merges them with those of the
/// original container.
///
//===----------------------------------------------------------------------===//

#include "Parts.h"
#include "SystemValues.h"
#include "shaderopt/Frontends/Container/ResourceDefinitions.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Support/StringSaver.h"
#include <deque>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
using namespace shaderopt::dxbc;

/// The layout that fxc gives a signature of \p Code.
static SignatureLayout getUsualLayout(const Program &Code, SignatureKind Kind) {
  if (any_of(Code.instructions(), [](const Statement &I) {
        return I.opcode() == Opcode::DclGlobalFlags &&
               (I.get(field::GlobalFlags) & EnableMinimumPrecision);
      }))
    return SignatureLayout::WithPrecision;
  const Version Model = Code.version();
  return Kind == SignatureKind::Output && Model.Kind == ProgramKind::Geometry &&
                 Model.Major >= 5
             ? SignatureLayout::WithStream
             : SignatureLayout::Basic;
}

namespace {
class PartList {
public:
  PartList(const Program &Code, const ShaderFile *Original)
      : Code(Code), Original(Original) {
    if (Original)
      append_range(Parts, Original->Parts.parts());
  }

  void setDefinitions(const ResourceDefinitions &Defs);
  void setSignatures(Signatures &Sigs);
  void setCode(StringRef Name, ArrayRef<uint8_t> Bytes);
  void setFeatures(uint64_t Features);

  SmallVector<Part, 8> Parts;

private:
  /// Puts \p New in the place of the part named \p Old, or else at the end.
  void set(const Part &New, StringRef Old);

  const Program &Code;
  const ShaderFile *Original;
  std::deque<SmallVector<uint8_t, 0>> Storage;
};
} // namespace

void PartList::set(const Part &New, StringRef Old) {
  Part *Found = find_if(Parts, [&](const Part &P) { return P.Name == Old; });
  (Found == Parts.end() ? Parts.emplace_back() : *Found) = New;
}

static std::string spell(const ResourceDefinitions &Defs, Version Model) {
  std::string Text;
  raw_string_ostream OS(Text);
  printDefinitions(OS, Defs, Model);
  return Text;
}

void PartList::setDefinitions(const ResourceDefinitions &Defs) {
  const Version Model = Code.version();
  // For a shader without resources, fxc writes an RDEF part that holds only the
  // compiler's name.
  if (Defs.Bindings.empty() && Defs.Buffers.empty() &&
      (Original || Defs.Creator.empty()))
    return;
  if (Original)
    if (const std::optional<ResourceDefinitions> Old =
            expectedToOptional(readResourceDefinitions(Original->Parts));
        Old && spell(*Old, Model) == spell(Defs, Model))
      return;
  writeResourceDefinitions(Defs, to_underlying(Model.Kind), Model.Major,
                           Model.Minor, Storage.emplace_back());
  set({DefinitionsPart, ByteReader(Storage.back())}, DefinitionsPart);
}

static std::string spell(const Signature &Sig, SignatureKind Kind,
                         ProgramKind Stage) {
  Signatures Alone;
  Alone[Kind] = Sig;
  std::string Text;
  raw_string_ostream OS(Text);
  printSignatures(OS, Alone, Stage);
  return Text;
}

void PartList::setSignatures(Signatures &Sigs) {
  const ProgramKind Stage = Code.version().Kind;
  const Signatures None;
  const Signatures &Old = Original ? Original->Sigs : None;
  for (const SignatureKind Kind : SignatureKinds)
    if (!Sigs[Kind].Present)
      Sigs[Kind] = Old[Kind];
  inferSignatures(Code, Sigs);
  for (const SignatureKind Kind : SignatureKinds) {
    Signature &Sig = Sigs[Kind];
    if (!Sig.Present ||
        (Old[Kind].Present &&
         spell(Sig, Kind, Stage) == spell(Old[Kind], Kind, Stage)))
      continue;
    // The part's name depends on its layout.
    const StringRef OldName =
        writeSignature(Old[Kind], Kind, Storage.emplace_back()).Name;
    Sig.Layout = getUsualLayout(Code, Kind);
    set(writeSignature(Sig, Kind, Storage.back()), OldName);
  }
}

void PartList::setCode(StringRef Name, ArrayRef<uint8_t> Bytes) {
  const StringRef OldName = Original ? Original->CodePartName : "";
  set({Name.empty() ? getUsualCodePart(Code) : Name, ByteReader(Bytes)},
      OldName);
}

void PartList::setFeatures(uint64_t Features) {
  const uint64_t Old = Original ? readFeatures(Original->Parts) : 0;
  if ((Features | Old) == Old)
    return;
  appendBytes<ulittle64_t>(Storage.emplace_back(), ulittle64_t(Features | Old));
  set({FeaturesPart, ByteReader(Storage.back())}, FeaturesPart);
}

Error dxbc::writeParts(ArrayRef<uint8_t> CodeBytes, ListedParts &Listed,
                       StringRef Listing, const ShaderFile *Original,
                       SmallVectorImpl<uint8_t> &Out,
                       std::vector<std::string> &Warnings) {
  Program Code;
  if (Error E = Code.decode(ByteReader(CodeBytes)))
    return inContext("a 'tokens' line does not decode as an instruction",
                     std::move(E));
  PartList List(Code, Original);
  BumpPtrAllocator Names;
  StringSaver Saver(Names);
  // A shader runs without names, so a comment is no reason to refuse it.
  if (Expected<ResourceDefinitions> Defs = parseDefinitions(Listing, Saver))
    List.setDefinitions(*Defs);
  else
    Warnings.push_back(toString(Defs.takeError()) +
                       "; the listing's resource definitions are ignored");
  List.setSignatures(Listed.Sigs);
  List.setCode(Listed.CodePartName, CodeBytes);
  List.setFeatures(Listed.Features);
  writeContainer(List.Parts, Out);
  return Error::success();
}
