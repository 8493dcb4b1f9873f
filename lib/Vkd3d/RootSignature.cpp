//===- RootSignature.cpp - Root signatures for clients --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads, writes and converts root signatures. The serialized form is a header,
/// a row for each parameter, the parameters, and the static samplers. Its
/// offsets count bytes from its start.
///
//===----------------------------------------------------------------------===//

#include "RootSignature.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::vkd3d;

namespace {

struct Header {
  RootVersion Version;
  uint32_t NumParameters, Parameters, NumSamplers, Samplers, Flags;
};

struct Row {
  RootKind Kind;
  Visibility SeenBy;
  uint32_t Offset;
};

struct TableHeader {
  uint32_t NumRanges, Ranges;
};

} // namespace

/// What version 1.0 assumes of ranges, and of root descriptors.
static constexpr uint32_t VolatileDescriptors = 1, VolatileData = 2;

static Error checkVersion(RootVersion Version) {
  if (Version != RootVersion::V10 && Version != RootVersion::V11)
    return makeError(wrongUsage("root signature version {0} is not known"),
                     to_underlying(Version));
  return Error::success();
}

static Error checkKind(RootKind Kind) {
  if (Kind > RootKind::UAV)
    return makeError(wrongUsage("root parameter type {0} is not known"),
                     to_underlying(Kind));
  return Error::success();
}

static size_t getRangeSize(RootVersion Version) {
  return Version == RootVersion::V10 ? sizeof(Range10) : sizeof(Range11);
}

/// The bytes of a parameter that is not a table.
static size_t getWordsSize(RootVersion Version, RootKind Kind) {
  return sizeof(uint32_t) *
         (Version == RootVersion::V10 && Kind != RootKind::Constants ? 2 : 3);
}

static Expected<ArrayRef<uint8_t>> slice(ArrayRef<uint8_t> Part,
                                         uint64_t Offset, uint64_t Size) {
  if (Size && Offset + Size > Part.size())
    return makeError(wrongUsage("the root signature has {0} bytes, but refers "
                                "to {1} at offset {2}"),
                     Part.size(), Size, Offset);
  return Size ? Part.slice(Offset, Size) : ArrayRef<uint8_t>();
}

static Error read(ArrayRef<uint8_t> Part, uint64_t Offset, uint64_t Size,
                  void *Out) {
  Expected<ArrayRef<uint8_t>> Bytes = slice(Part, Offset, Size);
  if (Bytes)
    copy(*Bytes, static_cast<uint8_t *>(Out));
  return Bytes.takeError();
}

template <typename T>
static Error readArray(ArrayRef<uint8_t> Part, uint64_t Offset, uint64_t Size,
                       const T *&Out) {
  Expected<ArrayRef<uint8_t>> Bytes = slice(Part, Offset, Size);
  if (Bytes)
    Out = reinterpret_cast<const T *>(giveAway(*Bytes));
  return Bytes.takeError();
}

static Error readParameter(ArrayRef<uint8_t> Part, RootVersion Version,
                           uint64_t Offset, RootParameter &Out) {
  Row R = {};
  if (Error E = read(Part, Offset, sizeof(R), &R))
    return E;
  if (Error E = checkKind(R.Kind))
    return E;
  Out.Kind = R.Kind;
  Out.SeenBy = R.SeenBy;
  if (R.Kind != RootKind::Table)
    return read(Part, R.Offset, getWordsSize(Version, R.Kind), &Out.Words);
  TableHeader Table = {};
  if (Error E = read(Part, R.Offset, sizeof(Table), &Table))
    return E;
  Out.Table.NumRanges = Table.NumRanges;
  return readArray(Part, Table.Ranges,
                   uint64_t(Table.NumRanges) * getRangeSize(Version),
                   Out.Table.Ranges);
}

Error vkd3d::readRootSignature(ArrayRef<uint8_t> Part, RootSignature &Out) {
  Header H = {};
  if (Error E = read(Part, 0, sizeof(H), &H))
    return E;
  if (Error E = checkVersion(H.Version))
    return E;
  if (Error E =
          slice(Part, H.Parameters, uint64_t(H.NumParameters) * sizeof(Row))
              .takeError())
    return E;
  RootParameter *Parameters =
      giveAway<RootParameter>(std::vector<RootParameter>(H.NumParameters));
  Out = {H.Version,     H.NumParameters, Parameters,
         H.NumSamplers, nullptr,         H.Flags};
  for (const uint64_t Index : seq(H.NumParameters))
    if (Error E =
            readParameter(Part, H.Version, H.Parameters + Index * sizeof(Row),
                          Parameters[Index]))
      return E;
  return readArray(Part, H.Samplers,
                   uint64_t(H.NumSamplers) * sizeof(StaticSampler),
                   Out.Samplers);
}

template <typename RangeT>
static ArrayRef<RangeT> getRanges(const RootTable &Table) {
  return {static_cast<const RangeT *>(Table.Ranges), Table.NumRanges};
}

template <typename RangeT> static Error checkTable(const RootTable &Table) {
  const ArrayRef<RangeT> Ranges = getRanges<RangeT>(Table);
  for (const RangeT &Range : Ranges) {
    if (Range.Type > DescriptorType::Sampler)
      return makeError(wrongUsage("descriptor range type {0} is not known"),
                       to_underlying(Range.Type));
    if ((Range.Type == DescriptorType::Sampler) !=
        (Ranges.front().Type == DescriptorType::Sampler))
      return makeError(
          wrongUsage("a descriptor table cannot have both samplers and views"));
  }
  return Error::success();
}

Error vkd3d::writeRootSignature(const RootSignature &Given,
                                SmallVectorImpl<uint32_t> &Part) {
  if (Error E = checkVersion(Given.Version))
    return E;
  const auto GetEnd = [&] {
    return static_cast<uint32_t>(Part.size_in_bytes());
  };
  const auto Append = [&](const void *Data, size_t Size) {
    append_range(Part, ArrayRef(static_cast<const uint32_t *>(Data),
                                Size / sizeof(uint32_t)));
  };
  Part.assign((sizeof(Header) + Given.NumParameters * sizeof(Row)) /
                  sizeof(uint32_t),
              0);
  for (const auto [Index, P] :
       enumerate(ArrayRef(Given.Parameters, Given.NumParameters))) {
    if (Error E = checkKind(P.Kind))
      return E;
    const Row R = {P.Kind, P.SeenBy, GetEnd()};
    std::memcpy(
        &Part[(sizeof(Header) + Index * sizeof(Row)) / sizeof(uint32_t)], &R,
        sizeof(R));
    if (P.Kind != RootKind::Table) {
      Append(&P.Words, getWordsSize(Given.Version, P.Kind));
      continue;
    }
    if (Error E = Given.Version == RootVersion::V10
                      ? checkTable<Range10>(P.Table)
                      : checkTable<Range11>(P.Table))
      return E;
    Part.append({P.Table.NumRanges, GetEnd() + uint32_t(sizeof(TableHeader))});
    Append(P.Table.Ranges, P.Table.NumRanges * getRangeSize(Given.Version));
  }
  const Header H = {Given.Version,  Given.NumParameters,
                    sizeof(Header), Given.NumSamplers,
                    GetEnd(),       Given.Flags};
  std::memcpy(Part.data(), &H, sizeof(H));
  Append(Given.Samplers, Given.NumSamplers * sizeof(StaticSampler));
  return Error::success();
}

static Range10 convert(const Range11 &R) {
  return {R.Type, R.Count, R.Register, R.Space, R.TableOffset};
}
static Range11 convert(const Range10 &R) {
  return {R.Type,
          R.Count,
          R.Register,
          R.Space,
          VolatileDescriptors | VolatileData,
          R.TableOffset};
}

template <typename RangeT>
static const void *convertRanges(const RootTable &Table) {
  return giveAway(ArrayRef(map_to_vector(
      getRanges<RangeT>(Table), [](const RangeT &R) { return convert(R); })));
}

Error vkd3d::convertRootSignature(const RootSignature &Given,
                                  RootSignature &Out) {
  if (Error E = checkVersion(Given.Version))
    return E;
  const bool IsOld = Given.Version == RootVersion::V10;
  RootParameter *Parameters =
      giveAway(ArrayRef(Given.Parameters, Given.NumParameters));
  for (RootParameter &P : MutableArrayRef(Parameters, Given.NumParameters)) {
    if (P.Kind == RootKind::Table)
      P.Table.Ranges = IsOld ? convertRanges<Range10>(P.Table)
                             : convertRanges<Range11>(P.Table);
    else if (P.Kind != RootKind::Constants)
      P.Words[2] = IsOld ? VolatileData : 0;
  }
  Out = {IsOld ? RootVersion::V11 : RootVersion::V10,
         Given.NumParameters,
         Parameters,
         Given.NumSamplers,
         giveAway(ArrayRef(Given.Samplers, Given.NumSamplers)),
         Given.Flags};
  return Error::success();
}

void vkd3d::releaseRootSignature(RootSignature &Given) {
  if (Given.Version != RootVersion::V10 && Given.Version != RootVersion::V11)
    return;
  for (const RootParameter &P : ArrayRef(Given.Parameters, Given.NumParameters))
    if (P.Kind == RootKind::Table)
      release(P.Table.Ranges);
  release(Given.Parameters);
  release(Given.Samplers);
  Given = {};
}
