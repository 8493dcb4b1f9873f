//===- Container.cpp - The Direct3D container -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses and writes Direct3D containers, and computes their checksum.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/Container/Container.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <array>
#include <cmath>
#include <cstring>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;

namespace {

struct FileHeader {
  char Magic[4];
  uint8_t Checksum[16];
  ulittle16_t Major, Minor;
  ulittle32_t FileSize;
  ulittle32_t PartCount;
};

struct PartHeader {
  char Name[4];
  ulittle32_t Size;
};

} // namespace

bool Container::recognize(ArrayRef<uint8_t> Bytes) {
  return toStringRef(Bytes).starts_with(Magic);
}

static Expected<Part> parsePart(const ByteReader &File, uint64_t Offset) {
  Expected<const PartHeader &> Header =
      File.object<PartHeader>(Offset, "a part's header");
  if (!Header)
    return Header.takeError();
  Expected<ByteReader> Data =
      File.slice(Offset + sizeof(PartHeader), Header->Size, "a part");
  if (!Data)
    return Data.takeError();
  return Part{StringRef(Header->Name, sizeof(Header->Name)), *Data};
}

Expected<Container> Container::parse(ArrayRef<uint8_t> Bytes) {
  if (!recognize(Bytes))
    return errorAt(0,
                   "not a Direct3D container: it does not start with 'DXBC'");
  const ByteReader File(Bytes);
  Expected<const FileHeader &> Header =
      File.object<FileHeader>(0, "the container's header");
  if (!Header)
    return Header.takeError();
  Expected<ArrayRef<ulittle32_t>> Offsets = File.array<ulittle32_t>(
      sizeof(FileHeader), Header->PartCount, "the table of parts");
  if (!Offsets)
    return Offsets.takeError();

  Container Result;
  for (const uint32_t Offset : *Offsets) {
    Expected<Part> Next = parsePart(File, Offset);
    if (!Next)
      return Next.takeError();
    Result.Parts.push_back(*Next);
  }
  return Result;
}

Extent Container::measure(ArrayRef<uint8_t> Bytes,
                          ArrayRef<StringRef> CodeParts) {
  // Compilers write about ten parts.
  constexpr uint32_t MaxParts = 256;
  if (Bytes.size() < sizeof(FileHeader))
    return {};
  const auto &Header = *reinterpret_cast<const FileHeader *>(Bytes.data());
  if (Header.Major != 1 || Header.Minor != 0 || Header.PartCount > MaxParts)
    return {Extent::NoShader, sizeof(FileHeader)};
  const std::optional<Container> File =
      expectedToOptional(parse(Bytes.take_front(Header.FileSize)));
  if (File && !File->findAny(CodeParts))
    return {};
  if (!File || Header.FileSize > Bytes.size())
    return {Extent::CutShort};
  return {Extent::Whole, Header.FileSize};
}

const Part *Container::find(StringRef Name) const {
  const Part *Found =
      find_if(Parts, [Name](const Part &P) { return P.Name == Name; });
  return Found == Parts.end() ? nullptr : Found;
}

const Part *Container::findAny(ArrayRef<StringRef> Names) const {
  for (const StringRef Name : Names)
    if (const Part *Found = find(Name))
      return Found;
  return nullptr;
}

/// The checksum is MD5 with a padding of its own: the last block begins with
/// the length in bits, and ends with a quarter of that plus one.
static SmallVector<uint8_t, 0> padForChecksum(ArrayRef<uint8_t> Data) {
  constexpr size_t BlockSize = 64;
  constexpr uint8_t EndMark = 0x80;
  const uint32_t Bits = Data.size() * 8;
  const size_t TailSize = Data.size() % BlockSize;
  const bool TailFits = TailSize < BlockSize - 2 * sizeof(uint32_t);

  SmallVector<uint8_t, 0> Padded(Data.drop_back(TailSize));
  if (TailFits)
    appendU32(Padded, Bits);
  append_range(Padded, Data.take_back(TailSize));
  Padded.push_back(EndMark);
  if (!TailFits) {
    Padded.resize(alignTo(Padded.size(), BlockSize));
    appendU32(Padded, Bits);
  }
  Padded.resize(alignTo(Padded.size(), BlockSize) - sizeof(uint32_t));
  appendU32(Padded, Bits >> 2 | 1);
  return Padded;
}

/// Runs MD5's rounds (RFC 1321) over whole blocks. `llvm::MD5` cannot serve,
/// since it reveals its state only after adding the standard padding.
static std::array<uint32_t, 4> digestBlocks(ArrayRef<uint8_t> Blocks) {
  constexpr unsigned Steps = 64, StepsPerRound = 16;
  static constexpr uint8_t Rotations[4][4] = {
      {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
  static const std::array<uint32_t, Steps> Sines = [] {
    std::array<uint32_t, Steps> Table;
    for (unsigned I = 0; I != Steps; ++I)
      Table[I] = std::ldexp(std::fabs(std::sin(I + 1.0)), 32);
    return Table;
  }();

  std::array<uint32_t, 4> State = {0x67452301, 0xefcdab89, 0x98badcfe,
                                   0x10325476};
  for (; !Blocks.empty(); Blocks = Blocks.drop_front(Steps)) {
    auto [A, B, C, D] = State;
#pragma GCC unroll 64
    for (unsigned I = 0; I != Steps; ++I) {
      const unsigned Round = I / StepsPerRound;
      const uint32_t Mixes[] = {(B & C) | (~B & D), (D & B) | (~D & C),
                                B ^ C ^ D, C ^ (B | ~D)};
      const unsigned Words[] = {I, 5 * I + 1, 3 * I + 5, 7 * I};
      const uint32_t Word = support::endian::read32le(
          &Blocks[Words[Round] % StepsPerRound * sizeof(uint32_t)]);
      const uint32_t Sum = A + Mixes[Round] + Sines[I] + Word;
      A = D;
      D = C;
      C = B;
      B += rotl(Sum, Rotations[Round][I % 4]);
    }
    State = {State[0] + A, State[1] + B, State[2] + C, State[3] + D};
  }
  return State;
}

static std::array<ulittle32_t, 4> computeChecksum(ArrayRef<uint8_t> File) {
  std::array<ulittle32_t, 4> Checksum;
  copy(digestBlocks(
           padForChecksum(File.drop_front(offsetof(FileHeader, Major)))),
       Checksum.begin());
  return Checksum;
}

bool container::hasValidChecksum(ArrayRef<uint8_t> Bytes) {
  return std::memcmp(computeChecksum(Bytes).data(),
                     &Bytes[offsetof(FileHeader, Checksum)],
                     sizeof(FileHeader::Checksum)) == 0;
}

void container::writeContainer(ArrayRef<Part> Parts,
                               SmallVectorImpl<uint8_t> &Out) {
  using support::endian::write32le;
  Out.assign(sizeof(FileHeader) + Parts.size() * sizeof(uint32_t), 0);
  for (auto [Index, P] : enumerate(Parts)) {
    write32le(&Out[sizeof(FileHeader) + Index * sizeof(uint32_t)], Out.size());
    append_range(Out, P.Name.bytes());
    appendU32(Out, P.Data.size());
    append_range(Out, P.Data.bytes());
    Out.resize(alignTo(Out.size(), sizeof(uint32_t)));
  }

  auto &Header = *reinterpret_cast<FileHeader *>(Out.data());
  copy(Container::Magic, Header.Magic);
  Header.Major = 1;
  Header.FileSize = Out.size();
  Header.PartCount = Parts.size();
  std::memcpy(Header.Checksum, computeChecksum(Out).data(),
              sizeof(Header.Checksum));
}
