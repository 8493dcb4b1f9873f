//===- Checksum.cpp - A checksum for bitcode ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Appends and checks the checksum block of bitcode. The block has one record,
/// whose blob is a signature and the little-endian XXH3 of all bytes before the
/// block. Stored files depend on that format.
///
//===----------------------------------------------------------------------===//

#include "Checksum.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Bitstream/BitstreamWriter.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace shaderopt;

/// Far from the ids that LLVM uses.
static constexpr unsigned ChecksumBlockID = 1000;
static constexpr unsigned ChecksumCode = 1;
static constexpr unsigned AbbrevWidth = 3;
static constexpr StringLiteral Mark = "shader-opt.xxh3:";

static SmallString<64> makeBlock(uint64_t Hash) {
  SmallString<32> Blob(Mark);
  raw_svector_ostream OS(Blob);
  support::endian::write(OS, Hash, endianness::little);

  SmallString<64> Block;
  BitstreamWriter Writer(Block);
  Writer.EnterSubblock(ChecksumBlockID, AbbrevWidth);
  auto Abbrev = std::make_shared<BitCodeAbbrev>();
  Abbrev->Add(BitCodeAbbrevOp(ChecksumCode));
  Abbrev->Add(BitCodeAbbrevOp(BitCodeAbbrevOp::Blob));
  Writer.EmitRecordWithBlob(Writer.EmitAbbrev(std::move(Abbrev)),
                            ArrayRef(ChecksumCode), Blob);
  Writer.ExitBlock();
  return Block;
}

void shaderopt::appendChecksum(SmallVectorImpl<char> &Bitcode) {
  append_range(Bitcode, makeBlock(xxh3_64bits(
                            StringRef(Bitcode.data(), Bitcode.size()))));
}

/// The offset of the block, or `npos`. Either its header or its signature
/// identifies it, since the other may be damaged.
static size_t findBlock(StringRef Bitcode) {
  constexpr size_t HeaderSize = 8;
  const SmallString<64> Blank = makeBlock(0);
  for (const StringRef Part : {Blank.substr(0, HeaderSize), StringRef(Mark)}) {
    const size_t Offset = Blank.find(Part), Found = Bitcode.rfind(Part);
    // Another tool's file may hold the same bytes, but not at its very end.
    if (Found != StringRef::npos && Found >= Offset &&
        Bitcode.substr(Found - Offset + Blank.size()).rtrim('\0').empty())
      return Found - Offset;
  }
  return StringRef::npos;
}

bool shaderopt::hasChecksum(StringRef Bitcode) {
  return findBlock(Bitcode) != StringRef::npos;
}

Expected<StringRef> shaderopt::verifyChecksum(StringRef Bitcode) {
  const size_t Start = findBlock(Bitcode);
  if (Start == StringRef::npos)
    return Bitcode;
  const StringRef Content = Bitcode.take_front(Start);
  if (!Bitcode.substr(Start).starts_with(makeBlock(xxh3_64bits(Content))))
    return makeError("the bitcode is damaged: it does not match its checksum");
  return Content;
}
