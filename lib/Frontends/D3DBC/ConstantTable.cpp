//===- ConstantTable.cpp - The CTAB comment -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads D3DXSHADER_CONSTANTTABLE and the records that it points to.
///
//===----------------------------------------------------------------------===//

#include "ConstantTable.h"
#include "shaderopt/Support/ByteReader.h"
#include "shaderopt/Support/Error.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;

namespace {

struct TableHeader {
  ulittle32_t Size;
  ulittle32_t CreatorOffset;
  ulittle32_t Version;
  ulittle32_t NumConstants;
  ulittle32_t ConstantsOffset;
  ulittle32_t Flags;
  ulittle32_t TargetOffset;
};

struct ConstantRecord {
  ulittle32_t NameOffset;
  ulittle16_t RegisterSet;
  ulittle16_t First;
  ulittle16_t Count;
  ulittle16_t Reserved;
  ulittle32_t TypeOffset;
  ulittle32_t DefaultOffset;
};

} // namespace

static constexpr RegisterFile RegisterSets[] = {
    RegisterFile::Bool, RegisterFile::Int, RegisterFile::Float,
    RegisterFile::Sampler};

Expected<ConstantTable> d3dbc::readConstantTable(ArrayRef<uint8_t> Bytes) {
  const ByteReader In(Bytes);
  auto Header = In.object<TableHeader>(0, "the header");
  if (!Header)
    return Header.takeError();
  auto Records = In.array<ConstantRecord>(
      Header->ConstantsOffset, Header->NumConstants, "the list of constants");
  if (!Records)
    return Records.takeError();
  Expected<StringRef> Creator = In.string(Header->CreatorOffset, "the creator");
  if (!Creator)
    return Creator.takeError();

  ConstantTable Table;
  Table.Creator = *Creator;
  for (const ConstantRecord &Record : *Records) {
    Expected<StringRef> Name = In.string(Record.NameOffset, "a name");
    if (!Name)
      return Name.takeError();
    const unsigned Set = Record.RegisterSet;
    if (Set >= std::size(RegisterSets))
      return makeError("unknown register set {0}", Set);
    Table.Constants.push_back(
        {*Name, RegisterSets[Set], Record.First, Record.Count});
  }
  return Table;
}
