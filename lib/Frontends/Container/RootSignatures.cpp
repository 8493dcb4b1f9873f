//===- RootSignatures.cpp - Root signatures in a container ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the root signatures in a container. A library has them in its RDAT
/// part, which has sections of its own: strings, lists of indices, raw bytes,
/// and a table of subobjects that refers to the other three.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/Container/RootSignatures.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
using Signatures = SmallVector<SerializedRootSignature, 1>;

namespace {

/// The version and the number of sections; a section's kind and size; or a
/// table's rows and their size.
struct Pair {
  ulittle32_t First, Second;
};

enum Section : uint8_t {
  Strings = 1,
  IndexLists = 2,
  RawBytes = 5,
  Subobjects = 6,
  NumSections
};

struct Subobject {
  enum KindType : uint8_t {
    GlobalSignature = 1,
    LocalSignature = 2,
    Association = 8,
    HitGroup = 11
  };
  ulittle32_t Kind, Name;
  /// A signature's offset and size; an association's subobject and list of
  /// exports; or a hit group's type and three shaders.
  ulittle32_t Fields[4];
};

class RuntimeData {
public:
  Expected<Signatures> read(const ByteReader &Part);

private:
  Error readSections(const ByteReader &Part);
  Error readRows();
  Error readDefinition(const Subobject &Row);
  Error readAssociation(const Subobject &Row);
  Expected<StringRef> getString(uint32_t Offset) const {
    return Sections[Strings].string(Offset, "a subobject's name");
  }

  std::array<ByteReader, NumSections> Sections;
  SmallVector<const Subobject *, 8> Rows;
  Signatures Found;
  StringMap<unsigned> Numbers;
  StringMap<SmallVector<StringRef, 3>> HitGroups;
  /// Associations may share a list, so this counts all their exports.
  size_t NumExports = 0;
};

} // namespace

Error RuntimeData::readSections(const ByteReader &Part) {
  Expected<const Pair &> Header = Part.object<Pair>(0, "the RDAT header");
  if (!Header)
    return Header.takeError();
  Expected<ArrayRef<ulittle32_t>> Offsets = Part.array<ulittle32_t>(
      sizeof(Pair), Header->Second, "the list of RDAT sections");
  if (!Offsets)
    return Offsets.takeError();
  for (const uint64_t Offset : *Offsets) {
    Expected<const Pair &> Start = Part.object<Pair>(Offset, "an RDAT section");
    if (!Start)
      return Start.takeError();
    if (Start->First < NumSections)
      if (Error E = Part.slice(Offset + sizeof(Pair), Start->Second,
                               "an RDAT section")
                        .moveInto(Sections[Start->First]))
        return E;
  }
  return Error::success();
}

Error RuntimeData::readRows() {
  const ByteReader &Table = Sections[Subobjects];
  if (Table.size() == 0)
    return Error::success();
  Expected<const Pair &> Shape = Table.object<Pair>(0, "the subobject table");
  if (!Shape)
    return Shape.takeError();
  const uint64_t Stride = std::max<uint64_t>(Shape->Second, sizeof(Subobject));
  for (uint64_t I = 0; I != Shape->First; ++I) {
    Expected<const Subobject &> Row =
        Table.object<Subobject>(sizeof(Pair) + I * Stride, "a subobject");
    if (!Row)
      return Row.takeError();
    Rows.push_back(&*Row);
  }
  return Error::success();
}

Error RuntimeData::readDefinition(const Subobject &Row) {
  StringRef Name;
  if (Error E = getString(Row.Name).moveInto(Name))
    return E;
  if (Row.Kind == Subobject::HitGroup) {
    SmallVector<StringRef, 3> &Shaders = HitGroups[Name] = {};
    for (const uint32_t Shader : ArrayRef(Row.Fields).drop_front())
      if (Error E = getString(Shader).moveInto(Shaders.emplace_back()))
        return E;
  } else if (Row.Kind == Subobject::GlobalSignature ||
             Row.Kind == Subobject::LocalSignature) {
    constexpr size_t MaxSignatures = 256;
    if (Found.size() == MaxSignatures)
      return makeError(pastLimit("more than {0} root signatures"),
                       MaxSignatures);
    Numbers[Name] = Found.size();
    Found.push_back({Name});
    return Sections[RawBytes]
        .slice(Row.Fields[0], Row.Fields[1], "a root signature")
        .moveInto(Found.back().Data);
  }
  return Error::success();
}

Error RuntimeData::readAssociation(const Subobject &Row) {
  constexpr size_t MaxExports = 1 << 16;
  Expected<StringRef> Name = getString(Row.Fields[0]);
  if (!Name)
    return Name.takeError();
  const auto Number = Numbers.find(*Name);
  if (Number == Numbers.end() || Row.Fields[1] == UINT32_MAX)
    return Error::success();

  const uint64_t List = uint64_t{Row.Fields[1]} * sizeof(uint32_t);
  Expected<const ulittle32_t &> Count =
      Sections[IndexLists].object<ulittle32_t>(List, "a list of exports");
  if (!Count)
    return Count.takeError();
  Expected<ArrayRef<ulittle32_t>> Exports =
      Sections[IndexLists].array<ulittle32_t>(List + sizeof(uint32_t), *Count,
                                              "a list of exports");
  if (!Exports)
    return Exports.takeError();
  NumExports += Exports->size();
  if (NumExports > MaxExports)
    return makeError(pastLimit("associations name more than {0} exports"),
                     MaxExports);
  SmallVectorImpl<StringRef> &Shaders = Found[Number->second].Shaders;
  for (const uint32_t Export : *Exports) {
    if (Error E = getString(Export).moveInto(Shaders.emplace_back()))
      return E;
    append_range(Shaders, HitGroups.lookup(Shaders.back()));
  }
  return Error::success();
}

Expected<Signatures> RuntimeData::read(const ByteReader &Part) {
  if (Error E = readSections(Part))
    return E;
  if (Error E = readRows())
    return E;
  for (const Subobject *Row : Rows)
    if (Error E = readDefinition(*Row))
      return E;
  for (const Subobject *Row : Rows)
    if (Row->Kind == Subobject::Association)
      if (Error E = readAssociation(*Row))
        return E;
  return std::move(Found);
}

Expected<Signatures> container::findRootSignatures(ArrayRef<uint8_t> Bytes) {
  if (!Container::recognize(Bytes))
    return Signatures{{"", ByteReader(Bytes)}};
  Expected<Container> File = Container::parse(Bytes);
  if (!File)
    return File.takeError();
  if (const Part *Signature = File->find("RTS0"))
    return Signatures{{"", Signature->Data}};
  if (const Part *Data = File->find("RDAT"))
    return RuntimeData().read(Data->Data);
  return Signatures();
}
