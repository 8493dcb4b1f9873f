//===- BlockLayouts.cpp - The layout rules of a module --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows "Offset and Stride Assignment" in the Vulkan specification. It reads
/// the finished module, since a target may declare a buffer in other ways than
/// the source did.
///
//===----------------------------------------------------------------------===//

#include "BlockLayouts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shaderopt;
using spirv::ParsedInstruction;
using spv::Decoration;
using spv::Op;

/// No vector may straddle a multiple of this, and in a uniform block it is the
/// least alignment of anything larger.
static constexpr unsigned RowBytes = 16;

namespace {

/// The decorations of a type or a member.
struct Layout {
  unsigned Offset = 0;
  unsigned Stride = 0;
  bool RowMajor = false;
  bool IsBlock = false;
};

/// By the type's id and the member's number.
using LayoutMap = DenseMap<std::pair<uint32_t, uint32_t>, Layout>;
constexpr uint32_t WholeType = ~0U;

struct Shape {
  uint64_t Size = 0;
  unsigned Alignment = 1;
  /// A bit for each byte of a row at which it may start. None is set if it
  /// breaks a rule by itself.
  uint16_t Starts = UINT16_MAX;
  bool IsAggregate = false;
};

/// Measures types under one set of rules.
class Ruler {
public:
  Ruler(const spirv::Binary &Module, const LayoutMap &Layouts,
        unsigned AggregateAlignment)
      : Module(Module), Layouts(Layouts),
        AggregateAlignment(AggregateAlignment) {}

  bool accepts(uint32_t Block) { return measure(Block, {}).Starts & 1; }

private:
  Shape measure(uint32_t Id, const Layout &Member);
  Shape measureArray(Shape Element, unsigned Stride, uint64_t Length) const;
  Shape measureStruct(const ParsedInstruction &Type);

  const spirv::Binary &Module;
  const LayoutMap &Layouts;
  unsigned AggregateAlignment;
  DenseMap<uint32_t, Shape> Structs;
};

} // namespace

/// Where a type may start, given that \p Part lies at \p Offset in it.
static uint16_t getStarts(const Shape &Part, uint64_t Offset) {
  return rotr(Part.Starts, Offset % RowBytes);
}

static Shape measureVector(unsigned ScalarSize, unsigned Components) {
  Shape Vector;
  Vector.Size = uint64_t(ScalarSize) * Components;
  Vector.Alignment = ScalarSize * bit_ceil(Components);
  Vector.Starts = 1;
  for (unsigned At = 0; At + Vector.Size <= RowBytes; At += ScalarSize)
    Vector.Starts |= 1U << At;
  return Vector;
}

Shape Ruler::measureArray(Shape Element, unsigned Stride,
                          uint64_t Length) const {
  Shape Array;
  Array.IsAggregate = true;
  Array.Size = (Length - 1) * Stride + Element.Size;
  Array.Alignment = std::max(Element.Alignment, AggregateAlignment);
  for (uint64_t I = 0; I != std::min<uint64_t>(Length, RowBytes); ++I)
    Array.Starts &= getStarts(Element, I * Stride);
  if (Stride % Array.Alignment)
    Array.Starts = 0;
  return Array;
}

Shape Ruler::measureStruct(const ParsedInstruction &Type) {
  if (const auto Known = Structs.find(Type.Result); Known != Structs.end())
    return Known->second;
  Shape Struct;
  Struct.IsAggregate = true;
  Struct.Alignment = AggregateAlignment;
  uint64_t Free = 0;
  for (const auto [Number, Id] : enumerate(Type.operands())) {
    const Layout Member = Layouts.lookup({Type.Result, Number});
    const Shape Part = measure(Id, Member);
    Struct.Starts &= getStarts(Part, Member.Offset);
    if (Member.Offset < Free ||
        (Part.IsAggregate && Member.Offset % Part.Alignment))
      Struct.Starts = 0;
    Struct.Alignment = std::max(Struct.Alignment, Part.Alignment);
    Struct.Size = Member.Offset + Part.Size;
    Free = alignTo(Struct.Size, Part.IsAggregate ? Part.Alignment : 1);
  }
  return Structs[Type.Result] = Struct;
}

Shape Ruler::measure(uint32_t Id, const Layout &Member) {
  const ParsedInstruction &Type = *Module.definition(Id);
  const ArrayRef<uint32_t> Words = Type.operands();
  switch (Type.opcode()) {
  case Op::OpTypeStruct:
    return measureStruct(Type);
  case Op::OpTypeArray:
  case Op::OpTypeRuntimeArray:
    // Later elements only repeat the places in a row.
    return measureArray(
        measure(Words[0], Member), Layouts.lookup({Id, WholeType}).Stride,
        Words.size() > 1 ? Module.definition(Words[1])->operands()[0]
                         : RowBytes);
  case Op::OpTypeMatrix: {
    const ArrayRef<uint32_t> Column = Module.definition(Words[0])->operands();
    const unsigned Rows = Column[1], Columns = Words[1];
    return measureArray(measureVector(measure(Column[0], {}).Size,
                                      Member.RowMajor ? Columns : Rows),
                        Member.Stride, Member.RowMajor ? Rows : Columns);
  }
  case Op::OpTypeVector:
    return measureVector(measure(Words[0], {}).Size, Words[1]);
  case Op::OpTypePointer:
    return measureVector(sizeof(uint64_t), 1);
  default:
    return measureVector(Words[0] / CHAR_BIT, 1);
  }
}

static LayoutMap readLayouts(const spirv::Binary &Module) {
  LayoutMap Layouts;
  for (const ParsedInstruction &I : Module.instructions()) {
    const bool OfMember = I.opcode() == Op::OpMemberDecorate;
    if (!OfMember && I.opcode() != Op::OpDecorate)
      continue;
    const ArrayRef<uint32_t> Words = I.operands();
    Layout &L = Layouts[{Words[0], OfMember ? Words[1] : WholeType}];
    const auto Kind = Decoration(Words[OfMember ? 2 : 1]);
    L.IsBlock |= Kind == Decoration::Block;
    L.RowMajor |= Kind == Decoration::RowMajor;
    if (Kind == Decoration::Offset)
      L.Offset = Words.back();
    if (Kind == Decoration::ArrayStride || Kind == Decoration::MatrixStride)
      L.Stride = Words.back();
  }
  return Layouts;
}

std::optional<Feature>
shaderopt::findLayoutFeature(const spirv::Binary &Module) {
  using spv::StorageClass;
  const LayoutMap Layouts = readLayouts(Module);
  Ruler Base(Module, Layouts, 1), Extended(Module, Layouts, RowBytes);
  std::optional<Feature> Needed;
  for (const ParsedInstruction &I : Module.instructions()) {
    if (I.opcode() != Op::OpTypePointer)
      continue;
    const auto Class = StorageClass(I.operands()[0]);
    const ParsedInstruction *Block = Module.definition(I.operands()[1]);
    if (is_contained({Op::OpTypeArray, Op::OpTypeRuntimeArray},
                     Block->opcode()))
      Block = Module.definition(Block->operands()[0]);
    if (!Layouts.lookup({Block->Result, WholeType}).IsBlock ||
        Class == StorageClass::Input || Class == StorageClass::Output)
      continue;
    if (!Base.accepts(Block->Result))
      return Feature::ScalarLayout;
    if (Class == StorageClass::Uniform && !Extended.accepts(Block->Result))
      Needed = Feature::Std430Uniforms;
  }
  return Needed;
}
