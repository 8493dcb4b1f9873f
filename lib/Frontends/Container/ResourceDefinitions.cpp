//===- ResourceDefinitions.cpp - The RDEF part ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the bindings, buffers and types of an RDEF part.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/Container/ResourceDefinitions.h"
#include "DefinitionRecords.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
using namespace shaderopt::container::rdef;

namespace {

/// The first failure is kept, and every read after it gives zeros.
class Reader {
public:
  Reader(const ByteReader &Data, ResourceDefinitions &Out)
      : Data(Data), Out(Out) {}

  Error read();

private:
  template <typename T> T record(uint64_t Offset) {
    return keep(Data.object<T>(Offset, "a resource definition"), T{});
  }
  StringRef name(uint32_t Offset) {
    return keep(Data.string(Offset, "a name"), StringRef());
  }
  template <typename E, typename T> T keep(Expected<E> Value, T Fallback) {
    if (Value)
      return Failure ? Fallback : *Value;
    fail(Value.takeError());
    return Fallback;
  }
  void fail(Error E) { Failure.keep(std::move(E)); }
  /// Counts entries against the limit, and says whether to go on.
  bool admit(uint64_t Count);

  void readBinding(uint64_t Offset);
  void readBuffer(uint64_t Offset);
  unsigned readType(uint64_t Offset, unsigned Depth);

  const ByteReader &Data;
  ResourceDefinitions &Out;
  bool IsModel5 = false, HasRanges = false;
  uint64_t Entries = 0;
  struct KnownType {
    unsigned Index, Depth;
    uint64_t Entries;
  };
  SmallDenseMap<uint64_t, KnownType, 16> Types;
  FirstError Failure;
};

} // namespace

char BindingDefinition::getRegisterLetter() const {
  switch (Kind) {
  case BindingKind::ConstantBuffer:
    return 'b';
  case BindingKind::Sampler:
    return 's';
  case BindingKind::TextureBuffer:
  case BindingKind::Texture:
  case BindingKind::Structured:
  case BindingKind::Raw:
    return 't';
  default:
    return 'u';
  }
}

unsigned TypeDefinition::getNumRegisters() const {
  const bool IsColumnMajor = Class == TypeClass::ColumnMajorMatrix;
  const unsigned Words =
      (IsColumnMajor ? Rows : Columns) * (Base == BaseType::Double ? 2 : 1);
  return (IsColumnMajor ? Columns : Rows) * divideCeil(Words, 4);
}

bool Reader::admit(uint64_t Count) {
  Entries += Count;
  if (Entries > ResourceDefinitions::MaxEntries)
    fail(errorAt(Data.fileOffset(),
                 pastLimit("more than the limit of {0} definitions"),
                 ResourceDefinitions::MaxEntries));
  return !Failure;
}

void Reader::readBinding(uint64_t Offset) {
  const auto Record = record<BindingRecord>(Offset);
  BindingDefinition &Binding = Out.Bindings.emplace_back();
  Binding.Name = name(Record.Name);
  Binding.Kind = static_cast<BindingKind>(Record.Kind.value());
  Binding.ReturnType = Record.ReturnType;
  Binding.Dimension = Record.Dimension;
  Binding.Samples = Record.Samples;
  Binding.Register = Record.Register;
  Binding.Count = Record.Count;
  Binding.Components = (Record.Flags >> ComponentsShift & ComponentsMask) + 1;
  Binding.Compares = Record.Flags & ComparisonFlag;
  if (!HasRanges)
    return;
  const auto Range = record<RangeRecord>(Offset + sizeof(Record));
  Binding.Space = Range.Space;
  Binding.ID = Range.ID;
}

unsigned Reader::readType(uint64_t Offset, unsigned Depth) {
  // A type that is met deeper than before is read again, to check the limit.
  if (auto Known = Types.find(Offset);
      Known != Types.end() && Depth <= Known->second.Depth) {
    admit(Known->second.Entries);
    return Known->second.Index;
  }
  if (Depth == ResourceDefinitions::MaxTypeDepth)
    fail(errorAt(Data.fileOffset(Offset),
                 pastLimit("structs nest deeper than the limit of {0}"),
                 Depth));
  const auto Record = record<TypeRecord>(Offset);
  TypeDefinition Type;
  if (IsModel5)
    if (uint32_t Name = record<ClassRecord>(Offset + sizeof(Record)).Name)
      Type.Name = name(Name);
  Type.Class = static_cast<TypeClass>(Record.Class.value());
  Type.Base = static_cast<BaseType>(Record.Base.value());
  Type.Rows = Record.Rows;
  Type.Columns = Record.Columns;
  Type.Elements = Record.Elements;
  const uint64_t Before = Entries;
  for (uint64_t N = 0; N != Record.NumMembers && admit(1); ++N) {
    const auto Member =
        record<MemberRecord>(Record.Members + N * sizeof(MemberRecord));
    Type.Members.push_back(
        {name(Member.Name), Member.Offset, readType(Member.Type, Depth + 1)});
  }
  const unsigned Index = Out.Types.size();
  Out.Types.push_back(std::move(Type));
  Types[Offset] = {Index, Depth, Entries - Before};
  return Index;
}

void Reader::readBuffer(uint64_t Offset) {
  constexpr unsigned BytesPerEntry = 64;
  const auto Record = record<BufferRecord>(Offset);
  BufferDefinition &Buffer = Out.Buffers.emplace_back();
  Buffer.Name = name(Record.Name);
  Buffer.Kind = static_cast<BufferKind>(Record.Kind.value());
  Buffer.Size = Record.Size;
  const uint64_t Stride =
      sizeof(VariableRecord) + (IsModel5 ? sizeof(ObjectsRecord) : 0);
  for (uint64_t N = 0; N != Record.Variables.Count && admit(1); ++N) {
    const auto Variable =
        record<VariableRecord>(Record.Variables.Offset + N * Stride);
    Buffer.Variables.push_back({name(Variable.Name), Variable.Offset,
                                readType(Variable.Type, 0), Variable.Size,
                                (Variable.Flags & UsedFlag) != 0});
    // Many variables may share the bytes, so they count against the limit.
    if (Variable.Default && admit(Variable.Size / BytesPerEntry))
      Buffer.Variables.back().Default =
          keep(Data.array<uint8_t>(Variable.Default, Variable.Size,
                                   "a default value"),
               ArrayRef<uint8_t>());
  }
}

Error Reader::read() {
  const auto Head = record<Header>(0);
  IsModel5 = Head.Major >= 5;
  HasRanges = IsModel5 && Head.Minor >= 1;
  Out.Creator = name(Head.Creator);
  const uint64_t Stride =
      sizeof(BindingRecord) + (HasRanges ? sizeof(RangeRecord) : 0);
  for (uint64_t N = 0; N != Head.Bindings.Count && admit(1); ++N)
    readBinding(Head.Bindings.Offset + N * Stride);
  for (uint64_t N = 0; N != Head.Buffers.Count && admit(1); ++N)
    readBuffer(Head.Buffers.Offset + N * sizeof(BufferRecord));
  return Failure.get();
}

Expected<ResourceDefinitions>
container::readResourceDefinitions(const Container &File) {
  ResourceDefinitions Definitions;
  if (const Part *Found = File.find(DefinitionsPart))
    if (Error E = Reader(Found->Data, Definitions).read())
      return E;
  return Definitions;
}
