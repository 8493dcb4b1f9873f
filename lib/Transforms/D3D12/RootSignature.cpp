//===- RootSignature.cpp - Direct3D 12 root signatures --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses a serialized root signature, and lays out its root arguments.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/D3D12/RootSignature.h"
#include "shaderopt/Support/ByteReader.h"
#include "shaderopt/Support/Error.h"

using namespace llvm;
using namespace shaderopt;
using Kind = RootSignature::Kind;

namespace {

enum Version : uint8_t { Version10 = 1, Version11, Version12 };

struct Header {
  ulittle32_t Version, NumParameters, Parameters, NumSamplers, Samplers, Flags;
};

struct ParameterRecord {
  ulittle32_t Type, Visibility, Payload;
};

struct TableRecord {
  ulittle32_t NumRanges, Ranges;
};

/// Flags may follow, and then comes the offset in the table.
struct RangeRecord {
  ulittle32_t Type, Count, Register, Space;
};

struct RegisterRecord {
  ulittle32_t Register, Space;
};

struct ConstantsRecord : RegisterRecord {
  ulittle32_t NumWords;
};

/// From version 1.2 on, flags follow.
struct SamplerRecord {
  ulittle32_t State[10], Register, Space, Visibility;
};

class Reader {
public:
  explicit Reader(const ByteReader &Bytes) : Bytes(Bytes) {}

  Expected<RootSignature> read();

private:
  Error readParameter(const ParameterRecord &Record);
  Error readTable(uint64_t Offset, RootSignature::Range Range);
  Error readSamplers(const Header &H);
  Error setVisibility(RootSignature::Range &Range, uint32_t Number) const;
  Error addParameter(Kind K, uint64_t Size);

  const ByteReader &Bytes;
  unsigned Version = 0;
  RootSignature Result;
};

} // namespace

constexpr uint32_t LocalFlag = 0x80;
constexpr uint64_t WordSize = 4, AddressSize = 8;
/// Direct3D's limits on the arguments of each kind of signature.
constexpr unsigned MaxGlobalSize = 256, MaxLocalSize = 4064;
constexpr unsigned MaxStaticSamplers = 2032;
/// Tables may share their ranges, so a small file could hold very many.
constexpr size_t MaxRanges = 8192;

Error Reader::setVisibility(RootSignature::Range &Range,
                            uint32_t Number) const {
  // 0 stands for all.
  static constexpr Stage Stages[] = {
      Stage::Vertex, Stage::Hull,          Stage::Domain, Stage::Geometry,
      Stage::Pixel,  Stage::Amplification, Stage::Mesh};
  if (Number > std::size(Stages))
    return makeError("unknown visibility {0}; expected 0 to 7", Number);
  if (Number != 0)
    Range.Visibility = Stages[Number - 1];
  return Error::success();
}

/// Push constants are packed, so that the largest signature fits 256 bytes. A
/// shader record has Direct3D's layout, since the application writes it.
Error Reader::addParameter(Kind K, uint64_t Size) {
  uint64_t Offset = 0;
  if (!Result.Parameters.empty())
    Offset = Result.Parameters.back().Offset + Result.Parameters.back().Size;
  if (Result.IsLocal && K != Kind::Constants) {
    Offset = alignTo(Offset, AddressSize);
    Size = AddressSize;
  }
  const unsigned Limit = Result.IsLocal ? MaxLocalSize : MaxGlobalSize;
  if (Offset + Size > Limit)
    return makeError(pastLimit("the arguments take more than {0} bytes"),
                     Limit);
  Result.Parameters.push_back(
      {K, static_cast<unsigned>(Offset), static_cast<unsigned>(Size)});
  return Error::success();
}

Error Reader::readTable(uint64_t Offset, RootSignature::Range Range) {
  static constexpr RegisterClass Classes[] = {
      RegisterClass::T, RegisterClass::U, RegisterClass::B, RegisterClass::S};
  Expected<const TableRecord &> Table =
      Bytes.object<TableRecord>(Offset, "the table");
  if (!Table)
    return Table.takeError();
  const size_t Words =
      sizeof(RangeRecord) / WordSize + 1 + (Version > Version10);
  Expected<ArrayRef<ulittle32_t>> Rest = Bytes.array<ulittle32_t>(
      Table->Ranges, Table->NumRanges * Words, "the list of ranges");
  if (!Rest)
    return Rest.takeError();
  if (Result.Ranges.size() + Table->NumRanges > MaxRanges)
    return makeError(pastLimit("there are more than {0} ranges"), MaxRanges);

  // The offset of a range that is appended to the previous one.
  uint64_t Next = 0;
  for (; !Rest->empty(); *Rest = Rest->drop_front(Words)) {
    const auto &Record = *reinterpret_cast<const RangeRecord *>(Rest->data());
    if (Record.Type >= std::size(Classes))
      return makeError("unknown range type {0}; expected 0 to 3",
                       uint32_t(Record.Type));
    Range.Class = Classes[Record.Type];
    Range.Space = Record.Space;
    Range.Register = Record.Register;
    Range.Count = Record.Count == UINT32_MAX ? 0 : uint32_t(Record.Count);
    if (const uint32_t Given = (*Rest)[Words - 1]; Given != UINT32_MAX)
      Next = Given;
    if (Record.Count == 0 || Next >= UINT32_MAX)
      return makeError("the range at {0}{1} is empty, or follows an unbounded "
                       "one",
                       getEnumName(Range.Class), Range.Register);
    Range.TableOffset = Next;
    Next += Record.Count;
    Result.Ranges.push_back(Range);
  }
  return addParameter(Kind::Table, WordSize);
}

Error Reader::readParameter(const ParameterRecord &Record) {
  // In the order of D3D12_ROOT_PARAMETER_TYPE.
  static constexpr std::pair<Kind, RegisterClass> Types[] = {
      {Kind::Table, RegisterClass::None},
      {Kind::Constants, RegisterClass::B},
      {Kind::Descriptor, RegisterClass::B},
      {Kind::Descriptor, RegisterClass::T},
      {Kind::Descriptor, RegisterClass::U}};
  if (Record.Type >= std::size(Types))
    return makeError("unknown type {0}; expected 0 to 4",
                     uint32_t(Record.Type));
  RootSignature::Range Range{};
  std::tie(Range.Kind, Range.Class) = Types[Record.Type];
  Range.Owner = Result.Parameters.size();
  if (Error E = setVisibility(Range, Record.Visibility))
    return E;
  if (Range.Kind == Kind::Table)
    return readTable(Record.Payload, Range);

  Expected<const RegisterRecord &> Place =
      Bytes.object<RegisterRecord>(Record.Payload, "the register");
  if (!Place)
    return Place.takeError();
  Range.Space = Place->Space;
  Range.Register = Place->Register;
  Range.Count = 1;
  Result.Ranges.push_back(Range);
  if (Range.Kind == Kind::Descriptor)
    return addParameter(Range.Kind, AddressSize);
  Expected<const ConstantsRecord &> Constants =
      Bytes.object<ConstantsRecord>(Record.Payload, "the count of constants");
  if (!Constants)
    return Constants.takeError();
  if (Error E = addParameter(Range.Kind, Constants->NumWords * WordSize))
    return inContext(formatv("b{0}", Range.Register), std::move(E));
  return Error::success();
}

Error Reader::readSamplers(const Header &H) {
  const uint64_t Stride =
      sizeof(SamplerRecord) + (Version >= Version12 ? WordSize : 0);
  if (H.NumSamplers > MaxStaticSamplers)
    return makeError(pastLimit("more than {0} static samplers"),
                     MaxStaticSamplers);
  Result.NumStaticSamplers = H.NumSamplers;
  for (unsigned I = 0; I != Result.NumStaticSamplers; ++I) {
    Expected<const SamplerRecord &> Record = Bytes.object<SamplerRecord>(
        H.Samplers + I * Stride, "a static sampler");
    if (!Record)
      return Record.takeError();
    RootSignature::Range Range{Kind::StaticSampler, RegisterClass::S,
                               Record->Space, Record->Register, 1};
    Range.Owner = I;
    if (Error E = setVisibility(Range, Record->Visibility))
      return inContext(formatv("s{0}", Range.Register), std::move(E));
    Result.Ranges.push_back(Range);
  }
  return Error::success();
}

Expected<RootSignature> Reader::read() {
  Expected<const Header &> H = Bytes.object<Header>(0, "the header");
  if (!H)
    return H.takeError();
  Version = H->Version;
  if (Version < Version10 || Version > Version12)
    return errorAt(
        Bytes.fileOffset(),
        "unknown version {0}; expected 1 to 3, for root signatures 1.0 to 1.2",
        Version);
  Result.IsLocal = H->Flags & LocalFlag;
  Expected<ArrayRef<ParameterRecord>> Records = Bytes.array<ParameterRecord>(
      H->NumParameters ? uint32_t(H->Parameters) : 0, H->NumParameters,
      "the list of parameters");
  if (!Records)
    return Records.takeError();
  for (const auto [Index, Record] : enumerate(*Records))
    if (Error E = readParameter(Record))
      return inContext(formatv("parameter {0}", Index), std::move(E));
  if (Error E = readSamplers(*H))
    return E;
  return std::move(Result);
}

Expected<RootSignature> RootSignature::read(const ByteReader &Bytes) {
  Expected<RootSignature> Signature = Reader(Bytes).read();
  if (!Signature)
    return inContext("the root signature is damaged", Signature.takeError());
  const ArrayRef<ulittle32_t> Words = cantFail(Bytes.array<ulittle32_t>(
      0, Bytes.size() / sizeof(uint32_t), "root signature"));
  Signature->Words.assign(Words.begin(), Words.end());
  return Signature;
}
