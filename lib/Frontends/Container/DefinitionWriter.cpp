//===- DefinitionWriter.cpp - Writes RDEF ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the RDEF part. Each record comes after those that it points to.
///
//===----------------------------------------------------------------------===//

#include "DefinitionRecords.h"
#include "shaderopt/Frontends/Container/ResourceDefinitions.h"
#include "shaderopt/Frontends/Container/TableWriter.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
using namespace shaderopt::container::rdef;

/// What the header says for each stage, in the order of the version token.
static constexpr uint16_t StageMarks[] = {0xffff, 0xfffe, 0x4753,
                                          0x4853, 0x4453, 0x4353};
/// What starts the sizes of the records, in shader model 5.0 and in 5.1.
static constexpr uint32_t Model50Mark = 0x31314452, Model51Mark = 0x25441313;
static constexpr size_t NumSizeWords = 8;
static constexpr size_t Model5HeaderSize =
    sizeof(Header) + NumSizeWords * sizeof(uint32_t);
/// `D3DCOMPILE_NO_PRESHADER`, which fxc always records.
static constexpr uint32_t UsualFlags = 0x100;

namespace {
using Bytes = SmallVector<uint8_t, 0>;

class Writer {
public:
  Writer(const ResourceDefinitions &Defs, uint8_t Major, uint8_t Minor)
      : Defs(Defs), Major(Major), Minor(Minor),
        Out(isModel5() ? Model5HeaderSize : sizeof(Header)) {}

  void write(unsigned Stage, SmallVectorImpl<uint8_t> &Part);

private:
  bool isModel5() const { return Major >= 5; }
  bool hasRanges() const { return isModel5() && Minor >= 1; }
  Table addTable(size_t Count, ArrayRef<uint8_t> Records);
  uint32_t addType(const TypeDefinition &Type);
  Table addVariables(ArrayRef<VariableDefinition> Variables);
  Table addBuffers();
  Table addBindings();

  const ResourceDefinitions &Defs;
  uint8_t Major, Minor;
  TableWriter Out;
  std::vector<uint32_t> TypeOffsets;
};
} // namespace

Table Writer::addTable(size_t Count, ArrayRef<uint8_t> Records) {
  return {ulittle32_t(Count), ulittle32_t(Out.add(Records))};
}

uint32_t Writer::addType(const TypeDefinition &Type) {
  SmallVector<MemberRecord> Members;
  for (const VariableDefinition &Member : Type.Members) {
    MemberRecord &Record = Members.emplace_back();
    Record.Name = Out.addString(Member.Name);
    Record.Type = TypeOffsets[Member.Type];
    Record.Offset = Member.Offset;
  }
  TypeRecord Record = {};
  Record.Class = to_underlying(Type.Class);
  Record.Base = to_underlying(Type.Base);
  Record.Rows = Type.Rows;
  Record.Columns = Type.Columns;
  Record.Elements = Type.Elements;
  Record.NumMembers = Members.size();
  Record.Members = Out.add<MemberRecord>(Members);
  Bytes Whole;
  appendBytes<TypeRecord>(Whole, Record);
  if (isModel5()) {
    ClassRecord Class = {};
    Class.Name = Type.Name.empty() ? 0 : Out.addString(Type.Name);
    appendBytes<ClassRecord>(Whole, Class);
  }
  return Out.add<uint8_t>(Whole);
}

Table Writer::addVariables(ArrayRef<VariableDefinition> Variables) {
  Bytes Records;
  for (const VariableDefinition &Variable : Variables) {
    VariableRecord Record = {};
    Record.Name = Out.addString(Variable.Name);
    Record.Offset = Variable.Offset;
    Record.Size = Variable.Size;
    Record.Flags = Variable.Used ? UsedFlag : 0;
    Record.Type = TypeOffsets[Variable.Type];
    Record.Default = Out.add(Variable.Default);
    appendBytes<VariableRecord>(Records, Record);
    // The first of no textures and of no samplers is -1.
    const Table None = {ulittle32_t(UINT32_MAX), ulittle32_t(0)};
    if (isModel5())
      appendBytes<ObjectsRecord>(Records, ObjectsRecord{None, None});
  }
  return addTable(Variables.size(), Records);
}

Table Writer::addBuffers() {
  Bytes Records;
  for (const BufferDefinition &Buffer : Defs.Buffers) {
    BufferRecord Record = {};
    Record.Name = Out.addString(Buffer.Name);
    Record.Variables = addVariables(Buffer.Variables);
    Record.Size = Buffer.Size;
    Record.Kind = to_underlying(Buffer.Kind);
    appendBytes<BufferRecord>(Records, Record);
  }
  return addTable(Defs.Buffers.size(), Records);
}

Table Writer::addBindings() {
  Bytes Records;
  for (const BindingDefinition &Binding : Defs.Bindings) {
    BindingRecord Record = {};
    Record.Name = Out.addString(Binding.Name);
    Record.Kind = to_underlying(Binding.Kind);
    Record.ReturnType = Binding.ReturnType;
    Record.Dimension = Binding.Dimension;
    Record.Samples = Binding.Samples;
    Record.Register = Binding.Register;
    Record.Count = Binding.Count;
    Record.Flags = (Binding.Compares ? ComparisonFlag : 0) |
                   (Binding.Components - 1) << ComponentsShift;
    appendBytes<BindingRecord>(Records, Record);
    if (hasRanges())
      appendBytes<RangeRecord>(Records, RangeRecord{ulittle32_t(Binding.Space),
                                                    ulittle32_t(Binding.ID)});
  }
  return addTable(Defs.Bindings.size(), Records);
}

void Writer::write(unsigned Stage, SmallVectorImpl<uint8_t> &Part) {
  for (const TypeDefinition &Type : Defs.Types)
    TypeOffsets.push_back(addType(Type));
  Header Head = {};
  Head.Bindings = addBindings();
  Head.Buffers = addBuffers();
  Head.Major = Major;
  Head.Minor = Minor;
  Head.Stage = StageMarks[Stage];
  Head.Flags = UsualFlags;
  Head.Creator = Out.addString(Defs.Creator);
  Bytes Start;
  appendBytes<Header>(Start, Head);
  const size_t Sizes[NumSizeWords] = {
      hasRanges() ? Model51Mark : Model50Mark,
      Model5HeaderSize,
      sizeof(BufferRecord),
      sizeof(BindingRecord) + (hasRanges() ? sizeof(RangeRecord) : 0),
      sizeof(VariableRecord) + sizeof(ObjectsRecord),
      sizeof(TypeRecord) + sizeof(ClassRecord),
      sizeof(MemberRecord)};
  if (isModel5())
    for (const size_t Size : Sizes)
      appendU32(Start, Size);
  Out.finish(Start, Part);
}

void container::writeResourceDefinitions(const ResourceDefinitions &Definitions,
                                         unsigned Stage, uint8_t Major,
                                         uint8_t Minor,
                                         SmallVectorImpl<uint8_t> &Out) {
  Writer(Definitions, Major, Minor).write(Stage, Out);
}
