//===- DKSH.cpp - deko3d's shader files -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads and writes DKSH: a control section of program records, and then a code
/// section that also holds each program's literals.
///
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "shaderopt/Frontends/Extent.h"
#include "shaderopt/Frontends/Maxwell.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

struct FileHeader {
  std::array<char, 4> Magic;
  ulittle32_t HeaderSize, ControlSize, CodeSize, RecordOffset, RecordCount;
};

struct Record {
  ulittle32_t Stage, Entry, Registers, LiteralOffset, LiteralSize, ScratchSize;
  /// The domain and pixel stages have their modes in place of the first.
  ulittle32_t WorkgroupSize[3];
  ulittle32_t SharedBytes, LocalBytes;
  ulittle32_t Unused[5];
};

} // namespace

static constexpr Stage Stages[] = {Stage::Vertex,   Stage::Pixel,
                                   Stage::Geometry, Stage::Hull,
                                   Stage::Domain,   Stage::Compute};

bool maxwell::isDKSH(ArrayRef<uint8_t> Bytes) {
  return llvm::toStringRef(Bytes).starts_with(
      {DKSHMagic.data(), DKSHMagic.size()});
}

Extent maxwell::measureDKSH(ArrayRef<uint8_t> Bytes) {
  if (Bytes.size() < sizeof(FileHeader))
    return {};
  const auto &File = *reinterpret_cast<const FileHeader *>(Bytes.data());
  if (File.HeaderSize != sizeof(FileHeader) ||
      File.ControlSize < sizeof(FileHeader))
    return {};
  const uint64_t Size = uint64_t{File.ControlSize} + File.CodeSize;
  if (Size > Bytes.size())
    return {Extent::CutShort};
  return {Extent::Whole, Size};
}

Error maxwell::checkDKSH(ArrayRef<uint8_t> Bytes) {
  return readDKSH(ByteReader(Bytes)).takeError();
}

static Error readStage(const Record &R, const ByteReader &Entry, Program &P) {
  Stage S = Stages[R.Stage];
  if (S == Stage::Compute) {
    P.Code = Entry.bytes();
    llvm::copy(R.WorkgroupSize, P.WorkgroupSize.begin());
    P.SharedBytes = R.SharedBytes;
    P.LocalBytes = R.LocalBytes;
    return Error::success();
  }
  if (Error E = readHeaderAndCode(Entry, P))
    return E;
  if (P.getStage() != S)
    return errorAt(Entry.fileOffset(),
                   "the DKSH record is for a {0} program, but the program's "
                   "header says {1}",
                   getEnumName(S), getEnumName(P.getStage()));
  if (S == Stage::Domain)
    P.Tessellation = R.WorkgroupSize[0];
  if (S == Stage::Pixel)
    P.PixelModes = R.WorkgroupSize[0];
  return Error::success();
}

Expected<Program> maxwell::readDKSH(const ByteReader &In) {
  auto File = In.object<FileHeader>(0, "the DKSH header");
  if (!File)
    return File.takeError();
  if (File->RecordCount == 0)
    return makeError("the DKSH file has no program");
  auto R = In.object<Record>(File->RecordOffset, "the program record");
  if (!R)
    return R.takeError();
  if (R->Stage >= std::size(Stages))
    return errorAt(File->RecordOffset, "unknown stage {0}", uint32_t(R->Stage));
  auto Code = In.slice(File->ControlSize, File->CodeSize, "the code section");
  if (!Code)
    return Code.takeError();

  Program P;
  P.Wrapper = Wrapper::DKSH;
  if (R->LiteralSize) {
    auto Literals = Code->slice(R->LiteralOffset, R->LiteralSize, "bank 1");
    if (!Literals)
      return Literals.takeError();
    P.Banks[LiteralBank] = Literals->bytes();
  }
  auto Entry = Code->slice(R->Entry, Code->size() - R->Entry, "the program");
  if (!Entry)
    return Entry.takeError();
  if (Error E = readStage(*R, *Entry, P))
    return E;
  return P;
}

void maxwell::writeDKSH(const Program &P, SmallVectorImpl<uint8_t> &Out) {
  // Sections and banks start on this boundary, and code after a header on half.
  constexpr unsigned Alignment = 256;
  constexpr unsigned MostRegisters = 255;
  Record R = {};
  R.Stage = llvm::find(Stages, P.getStage()) - Stages;
  R.Entry = P.Header ? Alignment / 2 - sizeof(ProgramHeader) : 0;
  R.Registers = MostRegisters;
  if (P.Header) {
    R.WorkgroupSize[0] = P.Tessellation | P.PixelModes;
  } else {
    llvm::copy(P.WorkgroupSize, R.WorkgroupSize);
    R.SharedBytes = P.SharedBytes;
    R.LocalBytes = P.LocalBytes;
  }

  SmallVector<uint8_t, 0> Code(R.Entry);
  writeHeaderAndCode(P, Code);
  Code.resize(llvm::alignTo(Code.size(), Alignment));
  if (const auto &Literals = P.Banks[LiteralBank]) {
    R.LiteralOffset = Code.size();
    R.LiteralSize = Literals->size();
    appendBytes(Code, *Literals);
    Code.resize(llvm::alignTo(Code.size(), Alignment));
  }

  FileHeader File = {DKSHMagic};
  File.HeaderSize = sizeof(FileHeader);
  File.RecordOffset = sizeof(FileHeader);
  File.ControlSize = Alignment;
  File.CodeSize = Code.size();
  File.RecordCount = 1;
  size_t Start = Out.size();
  appendBytes<FileHeader>(Out, File);
  appendBytes<Record>(Out, R);
  Out.resize(Start + Alignment);
  Out.append(Code);
}
