//===- ConstantTable.cpp - The CTAB comment -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads and writes the constant table (CTAB): D3DXSHADER_CONSTANTTABLE and the
/// records that it points to.
///
//===----------------------------------------------------------------------===//

#include "ConstantTable.h"
#include "shaderopt/Frontends/Container/TableWriter.h"
#include "shaderopt/Support/ByteReader.h"
#include "shaderopt/Support/Error.h"

using namespace shaderopt;
using namespace shaderopt::container;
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

struct TypeRecord {
  ulittle16_t Class, Base, Rows, Columns, Elements, NumMembers;
  ulittle32_t MembersOffset;
};

struct MemberRecord {
  ulittle32_t NameOffset, TypeOffset;
};

} // namespace

static constexpr RegisterFile RegisterSets[] = {
    RegisterFile::Bool, RegisterFile::Int, RegisterFile::Float,
    RegisterFile::Sampler};

/// Appends the type at \p Offset to \p Types, after those of its members.
static Error readType(const ByteReader &In, uint32_t Offset, unsigned Depth,
                      std::vector<TypeDefinition> &Types) {
  if (Depth == ResourceDefinitions::MaxTypeDepth ||
      Types.size() >= ResourceDefinitions::MaxEntries)
    return makeError(pastLimit("the types are too many or too deep"));
  auto Record = In.object<TypeRecord>(Offset, "a type");
  if (!Record)
    return Record.takeError();
  TypeDefinition Type = {"", static_cast<TypeClass>(Record->Class.value()),
                         static_cast<BaseType>(Record->Base.value()),
                         Record->Rows, Record->Columns};
  // Here a variable that is no array has one element.
  Type.Elements = Record->Elements > 1 ? Record->Elements.value() : 0;
  auto Members = In.array<MemberRecord>(Record->MembersOffset,
                                        Record->NumMembers, "a struct");
  if (!Members)
    return Members.takeError();
  for (const MemberRecord &Member : *Members) {
    VariableDefinition &Variable = Type.Members.emplace_back();
    if (Error E =
            In.string(Member.NameOffset, "a name").moveInto(Variable.Name))
      return E;
    if (Error E = readType(In, Member.TypeOffset, Depth + 1, Types))
      return E;
    Variable.Type = Types.size() - 1;
  }
  Types.push_back(std::move(Type));
  return Error::success();
}

/// Fills in the last constant of \p Table. What is damaged is left out.
static void readDetails(const ByteReader &In, const ConstantRecord &Record,
                        ConstantTable &Table) {
  NamedConstant &Constant = Table.Constants.back();
  if (Record.TypeOffset &&
      !errorToBool(readType(In, Record.TypeOffset, 0, Table.Types)))
    Constant.Type = Table.Types.size() - 1;
  if (Record.DefaultOffset)
    consumeError(In.array<uint8_t>(Record.DefaultOffset,
                                   uint64_t{Constant.Count} *
                                       Constant.getDefaultStride(),
                                   "a default value")
                     .moveInto(Constant.Default));
}

Expected<ConstantTable> d3dbc::readConstantTable(ArrayRef<uint8_t> Bytes,
                                                 bool Details) {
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
    if (Details)
      readDetails(In, Record, Table);
  }
  return Table;
}

void d3dbc::writeConstantTable(const ConstantTable &Table,
                               const Profile &Version,
                               SmallVectorImpl<uint8_t> &Out) {
  TableWriter Writer(sizeof(TableHeader));
  // For each type, its offset and the registers of all its elements.
  std::vector<std::pair<uint32_t, uint64_t>> Placed;
  constexpr uint64_t MaxRegisters = UINT16_MAX;
  for (const TypeDefinition &Type : Table.Types) {
    SmallVector<MemberRecord> Members;
    uint64_t Registers = Type.Members.empty() ? Type.getNumRegisters() : 0;
    for (const VariableDefinition &Member : Type.Members) {
      Members.push_back({ulittle32_t(Writer.addString(Member.Name)),
                         ulittle32_t(Placed[Member.Type].first)});
      Registers += Placed[Member.Type].second;
    }
    TypeRecord Record = {};
    Record.Class = llvm::to_underlying(Type.Class);
    Record.Base = llvm::to_underlying(Type.Base);
    Record.Rows = Type.Rows;
    Record.Columns = Type.Columns;
    Record.Elements = std::max<uint16_t>(Type.Elements, 1);
    Record.NumMembers = Members.size();
    Record.MembersOffset = Writer.add<MemberRecord>(Members);
    Placed.emplace_back(Writer.add<TypeRecord>(Record),
                        std::min(Registers * Record.Elements, MaxRegisters));
  }

  SmallVector<ConstantRecord> Records;
  for (const NamedConstant &Constant : Table.Constants) {
    const auto [TypeOffset, Registers] = Placed[Constant.Type.value_or(0)];
    ConstantRecord &Record = Records.emplace_back();
    Record.NameOffset = Writer.addString(Constant.Name);
    Record.RegisterSet = llvm::find(RegisterSets, Constant.File) - RegisterSets;
    Record.First = Constant.First;
    Record.Count = Constant.Count;
    Record.TypeOffset = TypeOffset;
    // D3DX reads a default for the whole type, though the shader may use less.
    SmallVector<uint8_t, 0> Default(Constant.Default);
    if (!Default.empty() && Writer.size() <= MaxTableSize)
      Default.resize(std::max<size_t>(
          Default.size(), Registers * NumComponents * sizeof(uint32_t)));
    Record.DefaultOffset = Writer.add<uint8_t>(Default);
  }

  TableHeader Header = {};
  Header.Size = sizeof(Header);
  Header.CreatorOffset = Writer.addString(Table.Creator);
  Header.Version = Version.Token;
  Header.NumConstants = Records.size();
  Header.ConstantsOffset = Writer.add<ConstantRecord>(Records);
  Header.TargetOffset = Writer.addString(Version.Name);
  SmallVector<uint8_t, sizeof(Header)> Start;
  appendBytes<TableHeader>(Start, Header);
  Writer.finish(Start, Out);
}
