//===- DXIL.cpp - The DXIL front end --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the bitcode in a file, and hands it to the reader.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/DXIL.h"
#include "Annotations.h"
#include "Lowering.h"
#include "Rebuild.h"
#include "Scan.h"
#include "shaderopt/Frontends/Container/Container.h"
#include "shaderopt/Frontends/D3D/Names.h"
#include "shaderopt/Frontends/Scan.h"
#include "shaderopt/IR/Library.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/LLVMText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;
using container::Container;

namespace {

/// What precedes the bitcode in a part.
struct ProgramHeader {
  ulittle32_t Version, SizeInWords;
  char Magic[4];
  ulittle32_t DXILVersion;
  /// Counts from `Magic`.
  ulittle32_t BitcodeOffset;
  ulittle32_t BitcodeSize;
};

} // namespace

/// `ILDB` is the same program with debug information.
static constexpr StringRef ProgramParts[] = {"DXIL", "ILDB"};

static const container::Part *findProgram(const Container &File,
                                          bool WantsLines = false) {
  const container::Part *Debug = WantsLines ? File.find("ILDB") : nullptr;
  return Debug ? Debug : File.findAny(ProgramParts);
}

static Expected<ByteReader> getBitcode(const container::Part &Program) {
  Expected<const ProgramHeader &> Header =
      Program.Data.object<ProgramHeader>(0, "the program's header");
  if (!Header)
    return Header.takeError();
  return Program.Data.slice(offsetof(ProgramHeader, Magic) +
                                Header->BitcodeOffset,
                            Header->BitcodeSize, "the bitcode");
}

static Expected<ByteReader> findBitcode(ArrayRef<uint8_t> Bytes,
                                        bool WantsLines) {
  if (!Container::recognize(Bytes))
    return ByteReader(Bytes);
  Expected<Container> File = Container::parse(Bytes);
  if (!File)
    return File.takeError();
  const container::Part *Program = findProgram(*File, WantsLines);
  if (!Program)
    return makeError("the container has no DXIL part");
  return getBitcode(*Program);
}

static Error readBitcode(ArrayRef<uint8_t> Bytes, bc::Detail Wanted,
                         LLVMContext &Context, bc::Module &Source) {
  Expected<ByteReader> Bitcode =
      findBitcode(Bytes, Wanted == bc::Detail::Lines);
  if (!Bitcode)
    return Bitcode.takeError();
  return bc::read(Bitcode->bytes(), Bitcode->fileOffset(), Wanted, Context,
                  Source);
}

Extent shaderopt::dxil::measure(ArrayRef<uint8_t> Bytes) {
  return Container::measure(Bytes, ProgramParts);
}

Error shaderopt::dxil::checkSyntax(ArrayRef<uint8_t> Bytes) {
  LLVMContext Context;
  bc::Module Source;
  return readBitcode(Bytes, bc::Detail::Meaning, Context, Source);
}

bool shaderopt::dxil::recognize(ArrayRef<uint8_t> Bytes) {
  if (!Container::recognize(Bytes))
    return bc::isDXIL(Bytes);
  Expected<Container> File = Container::parse(Bytes);
  if (File)
    return findProgram(*File);
  consumeError(File.takeError());
  return toStringRef(Bytes).contains("DXIL");
}

bool shaderopt::dxil::recognizeText(StringRef Text) {
  constexpr StringLiteral Line = "\ntarget triple = \"dxil";
  return Text.starts_with(Line.drop_front()) || Text.contains(Line);
}

/// Keeps only the entry points to translate, and refuses a set that cannot
/// share one module.
static Error selectEntries(Program &P, const Options &Opts) {
  const StringRef Name = Opts.Entry;
  if (!Name.empty() && P.IsLibrary) {
    erase_if(P.Entries, [&](const Entry &E) { return E.Name != Name; });
    if (P.Entries.empty())
      return makeError(wrongUsage("--entry names '{0}', but the library has no "
                                  "shader of that name"),
                       Name);
  }
  if (P.Entries.empty())
    return makeError("the library has no shaders");
  if (!P.IsLibrary && !Opts.EntryOnlyForLibraries &&
      !is_contained<StringRef>({"", "main", P.Entries.front().Name}, Name))
    return makeError(
        wrongUsage("--entry names '{0}', but the input's only shader is '{1}'"),
        Name, P.Entries.front().Name);
  const auto IsForRays = [](const Entry &E) { return isRayStage(E.Stage); };
  const bool HasRays = any_of(P.Entries, IsForRays);
  for (const Entry &E : P.Entries) {
    if (P.Entries.size() == 1 || IsForRays(E))
      continue;
    if (!HasRays)
      return makeError(
          wrongUsage("the {0} shader '{1}' cannot share a module with "
                     "others; choose one with --entry"),
          getEnumName(E.Stage), E.Name);
    if (!Opts.AssumesRayPipeline)
      return makeError(
          wrongUsage("the {0} shader '{1}' cannot share a module with ray "
                     "tracing shaders; choose one shader with --entry, or "
                     "give --unlinked to take the ray tracing shaders alone"),
          getEnumName(E.Stage), E.Name);
  }
  if (HasRays)
    erase_if(P.Entries, std::not_fn(IsForRays));
  return Error::success();
}

/// `STAT` is the module without its code, but with the names that were stripped
/// from \p Source. Direct3D does not look at them, so damage there is no error.
static void addNames(ArrayRef<uint8_t> Bytes, const Options &Opts,
                     const bc::Module &Source, const Program &P,
                     LLVMContext &Context, Interface &IF) {
  std::optional<ByteReader> Bitcode;
  if (hasAnnotations(Source)) {
    Bitcode = cantFail(findBitcode(Bytes, Opts.WantsLines));
  } else if (Container::recognize(Bytes)) {
    const Container File = cantFail(Container::parse(Bytes));
    if (const container::Part *Part = File.find("STAT"))
      Bitcode = expectedToOptional(getBitcode(*Part));
  }
  bc::Module Notes;
  if (!Bitcode || errorToBool(bc::read(Bitcode->bytes(), 0, bc::Detail::Types,
                                       Context, Notes)))
    return;
  // Binary output is the same whether or not the names were asked for.
  const auto Own = to_vector(
      map_range(IF.Resources, [](const Resource &R) { return R.Name; }));
  d3d::addNames(readAnnotations(Notes, P.Has16BitTypes), IF);
  for (auto [R, Name] : zip_equal(IF.Resources, Own)) {
    R.NameIsStripped = Name.empty() && !R.Name.empty();
    if (!Name.empty())
      R.Name = Name;
  }
}

static Error readAndLower(ArrayRef<uint8_t> Bytes, const Options &Opts,
                          bc::Module &Source, Program &P, ShaderBuilder &B,
                          Interface &IF) {
  if (Error E = readBitcode(
          Bytes, Opts.WantsLines ? bc::Detail::Lines : bc::Detail::Meaning,
          B.getContext(), Source))
    return E;
  if (Error E = readProgram(Source, P))
    return E;
  if (Error E = selectEntries(P, Opts))
    return E;
  return Lowering(Source, P, B, IF).run();
}

Error shaderopt::dxil::lower(ArrayRef<uint8_t> Bytes, const Options &Opts,
                             ShaderBuilder &B, Interface &IF) {
  bc::Module Source;
  Program P;
  if (Error E = readAndLower(Bytes, Opts, Source, P, B, IF))
    return E;
  if (P.IsLibrary && Opts.Entry.empty() && IF.Stage != Stage::Library)
    B.getModule()
        .getFunction(IF.EntryPoints.front().Name)
        ->addFnAttr(LibraryAttribute);
  if (Opts.WantsNames && !P.Resources.empty())
    addNames(Bytes, Opts, Source, P, B.getContext(), IF);
  return Error::success();
}

Error shaderopt::dxil::scan(ArrayRef<uint8_t> Bytes, ShaderScan &Out) {
  LLVMContext Context;
  // What the lowering reports matters only to a translation.
  Context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  Module M("", Context);
  initializeModule(M);
  ShaderBuilder B(M);
  Interface IF;
  bc::Module Source;
  Program P;
  Options Opts;
  Opts.AssumesRayPipeline = true;
  if (Error E = readAndLower(Bytes, Opts, Source, P, B, IF))
    return E;
  describe(P, M, IF, Out);
  // Bare bitcode has no signature parts.
  if (!Container::recognize(Bytes))
    return Error::success();
  Error Failure = Out.readSignatures(cantFail(Container::parse(Bytes)));
  // Older compilers do not record which components are read.
  for (std::vector<ScannedElement> &Signature : Out.Signatures)
    for (ScannedElement &E : Signature)
      E.UsedMask = E.UsedMask ? E.UsedMask : E.Mask;
  return Failure;
}

Error shaderopt::dxil::disassemble(ArrayRef<uint8_t> Bytes, raw_ostream &OS,
                                   InstructionStarts *Starts) {
  LLVMContext Context;
  bc::Module Source;
  if (Error E = readBitcode(Bytes, bc::Detail::Names, Context, Source))
    return E;
  Module M("", Context);
  if (Error E = rebuild(Source, M))
    return E;
  // Today's LLVM rejects DXIL's layout, which aligns i8 to 32 bits.
  OS << "; target datalayout = \"";
  printEscapedString(Source.DataLayout, OS);
  OS << "\"\n";
  printLLVMText(M, OS, Starts);
  return Error::success();
}

Error shaderopt::dxil::assemble(StringRef Text, SmallVectorImpl<uint8_t> &Out,
                                InstructionStarts *Starts) {
  LLVMContext Context;
  Module M("", Context);
  if (Error E = parseLLVMText(Text, M, Starts))
    return E;
  // LLVM 3.7's debug information parses, but today's verifier rejects it.
  bool IsBroken = false;
  if (!Starts || verifyModule(M, nullptr, &IsBroken) || IsBroken)
    StripDebugInfo(M);

  std::string Fault;
  raw_string_ostream FaultStream(Fault);
  if (verifyModule(M, &FaultStream))
    return makeError("invalid LLVM IR: {0}", StringRef(Fault).rtrim());

  SmallVector<char, 0> Buffer;
  BitcodeWriter Writer(Buffer);
  Writer.writeModule(M);
  Writer.writeStrtab();
  Out.assign(Buffer.begin(), Buffer.end());
  return Error::success();
}
