//===- SignatureRegisters.cpp - Input and output registers ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the varyings of a DXBC shader, and lowers the accesses to its input
/// and output registers.
///
//===----------------------------------------------------------------------===//

#include "SignatureRegisters.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;
using container::ComponentType;
using container::SignatureElement;
using container::SignatureKind;
using container::SystemValue;

/// The internal register number of an output that has none in DXBC, such as
/// depth.
static std::optional<unsigned> getSpecialRegister(RegisterType Type) {
  switch (Type) {
  case RegisterType::Depth:
  case RegisterType::DepthGreaterEqual:
  case RegisterType::DepthLessEqual:
    return MaxSignatureRegisters;
  case RegisterType::OutputCoverage:
    return MaxSignatureRegisters + 1;
  case RegisterType::StencilRef:
    return MaxSignatureRegisters + 2;
  default:
    return std::nullopt;
  }
}

/// The number of an output's component in `Context::Regs`.
static unsigned getVariable(unsigned Register, unsigned Lane) {
  return (MaxTemps + Register) * NumComponents + Lane;
}

static uint32_t getLastIndex(const Operand &Op) {
  return Op.NumIndices ? Op.Values[Op.NumIndices - 1] : 0;
}

static ScalarType getScalarType(ComponentType Type) {
  if (Type == ComponentType::UInt32)
    return ScalarType::U32;
  return Type == ComponentType::SInt32 ? ScalarType::I32 : ScalarType::F32;
}

static bool holdsControlPoints(SignatureKind Kind, Stage S) {
  return S == Stage::Hull ? Kind != SignatureKind::PatchConstant
                          : S == Stage::Domain && Kind == SignatureKind::Input;
}

/// Some versions of fxc do not mark the system values of control points. The
/// neighbouring stage may, and both must use the same built-in.
static SystemValue findVertexValue(StringRef Semantic) {
  for (const SystemValue Value :
       {SystemValue::Position, SystemValue::ClipDistance,
        SystemValue::CullDistance})
    if (findSystemValue(Value)->Semantic.equals_insensitive(Semantic))
      return Value;
  return SystemValue::None;
}

unsigned SignatureRegisters::getFile(SignatureKind Kind, unsigned Stream) {
  if (Kind == SignatureKind::Output)
    return Stream;
  return MaxStreams + (Kind == SignatureKind::PatchConstant);
}

std::optional<unsigned> SignatureRegisters::findElement(SignatureKind Kind,
                                                        unsigned Stream,
                                                        unsigned Register,
                                                        unsigned Lane) const {
  if (const unsigned Entry = Elements[getFile(Kind, Stream)][Register][Lane])
    return Entry - 1;
  return std::nullopt;
}

bool SignatureRegisters::hasElement(SignatureKind Kind, unsigned Stream,
                                    unsigned Register) const {
  return any_of(Elements[getFile(Kind, Stream)][Register],
                [](unsigned Entry) { return Entry != 0; });
}

SignatureKind SignatureRegisters::getKind(const Operand &Op) const {
  return Scope.getKind(Op.Type).value_or(SignatureKind::Output);
}

unsigned SignatureRegisters::getNumStreams(SignatureKind Kind) const {
  return Ctx.IF.Stage == Stage::Geometry && Kind == SignatureKind::Output
             ? MaxStreams
             : 1;
}

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

void SignatureRegisters::addElement(SignatureKind Kind,
                                    const SignatureElement &Row,
                                    ArrayRef<uint8_t> Modes) {
  const bool IsPixelOutput = holdsPixelOutputs(Kind, Ctx.Model.Kind);
  const unsigned Mask = Row.Mask & AllComponents;
  d3d::Element E = {Kind,
                    Row.Name,
                    Row.SemanticIndex,
                    getSystemValue(Row, IsPixelOutput),
                    getScalarType(Row.Type),
                    Row.Register};
  E.Column = countr_zero(Mask);
  E.Width = bit_width(Mask) - E.Column;
  E.Stream = Row.Stream;
  E.Relaxed = isFloat(E.Type) && isRelaxedFloat(Row.Precision);
  if (E.Value == SystemValue::None && holdsControlPoints(Kind, Ctx.IF.Stage))
    E.Value = findVertexValue(Row.Name);

  std::optional<unsigned> Register = Row.Register;
  if (Row.Register == SignatureElement::NoRegister) {
    // Inputs of this kind are read as built-ins, and need no element.
    const SystemValueInfo *Info = findSystemValue(E.Value);
    Register = Info && IsPixelOutput ? getSpecialRegister(Info->Register)
                                     : std::nullopt;
  } else if (Row.Register >= MaxSignatureRegisters || E.Stream >= MaxStreams) {
    return Ctx.fail("the signature puts {0}{1} in a register or stream that is "
                    "out of range",
                    E.Name, E.SemanticIndex);
  }
  if (!Register || !Mask || E.Stream >= MaxStreams)
    return;

  if (Kind == SignatureKind::Input)
    for (const uint8_t Mode :
         Modes.slice(*Register * NumComponents + E.Column, E.Width))
      E.Mode = std::max(E.Mode, static_cast<d3d::InterpolationMode>(Mode));
  NumElements = Varyings.add(E) + 1;
  forEachLane(Mask, [&](unsigned Lane) {
    Elements[getFile(Kind, E.Stream)][*Register][Lane] = NumElements;
  });
}

void SignatureRegisters::declare(const Signatures &Sigs,
                                 ArrayRef<Statement> Code) {
  std::array<uint8_t, size_t{MaxSignatureRegisters} * NumComponents> Modes = {};
  for (const Statement &S : Code) {
    if (S.opcode() < Opcode::DclInputPS || S.opcode() > Opcode::DclInputPSSIV)
      continue;
    const Operand &Op = S.Operands.front();
    const unsigned Mode = S.get(field::Interpolation);
    if (Mode > LastInterpolation)
      return Ctx.fail("unknown interpolation mode {0}", Mode);
    if (Op.Type == RegisterType::Input && Op.Values[0] < MaxSignatureRegisters)
      forEachLane(Op.Mask, [&](unsigned Lane) {
        Modes[Op.Values[0] * NumComponents + Lane] = Mode;
      });
  }
  for (const SignatureKind Kind : SignatureKinds)
    for (const SignatureElement &Row : Sigs[Kind].Elements)
      addElement(Kind, Row, Modes);
  if (!Ctx.failed())
    Ctx.check(Varyings.declare());
}

void SignatureRegisters::declareRegister(const Statement &S) {
  const Operand &Op = S.Operands.front();
  const std::optional<unsigned> Special = getSpecialRegister(Op.Type);
  if (!Special && !Scope.getKind(Op.Type))
    return;
  const bool IsOutput = Special || Op.Type == RegisterType::Output;
  const unsigned Register = Special.value_or(getLastIndex(Op));
  const unsigned Stream = IsOutput ? Scope.getStream() : 0;
  if ((!Special && Register >= MaxSignatureRegisters) ||
      !hasElement(getKind(Op), Stream, Register))
    return Ctx.fail("this register is not in the signature");
  if (IsOutput)
    Declared[Stream][Register] |= Op.Mask;
}

void SignatureRegisters::declareRange(const Statement &S) {
  const Operand &Op = S.Operands.front();
  const uint32_t First = getLastIndex(Op), Count = S.Words[0];
  if (!Scope.getKind(Op.Type) || First >= MaxSignatureRegisters || Count == 0 ||
      Count > MaxSignatureRegisters - First)
    return Ctx.fail("an index range must cover 1 to 32 of the 32 input or "
                    "output registers");
  if (Ranges.size() == size_t{NumFiles} * NumRegisters * NumComponents)
    return Ctx.fail("there are more index ranges than components");
  Ranges.push_back({getKind(Op), First, Count, Op.Mask});
  if (Op.Type == RegisterType::Output)
    Direct |= maskTrailingOnes<uint64_t>(Count) << First;
}

void SignatureRegisters::visit(const Statement &S) {
  if (S.opcode() == Opcode::DclStream &&
      (!Ctx.requireStage(Stage::Geometry) ||
       S.Operands.front().Values[0] >= MaxStreams))
    return Ctx.fail("there are only {0} streams", MaxStreams);
  Scope.visit(S);
  if (S.opcode() == Opcode::DclIndexRange) {
    declareRange(S);
  } else if (S.opcode() >= Opcode::DclInput &&
             S.opcode() <= Opcode::DclOutputSIV) {
    declareRegister(S);
  } else if (S.opcode() != Opcode::DclStream) {
    fill(Declared[0], 0);
    Direct = 0;
    Ranges.clear();
  }
}

//===----------------------------------------------------------------------===//
// Index ranges
//===----------------------------------------------------------------------===//

/// The range that holds the constant part of the index. If a compiler has put
/// all of the index into the register, this is the span of all ranges.
std::optional<SignatureRegisters::IndexRange>
SignatureRegisters::findRange(const Operand &Op, unsigned Lane) {
  unsigned Begin = MaxSignatureRegisters, End = 0;
  for (const IndexRange &Range : Ranges) {
    if (Range.Kind != getKind(Op))
      continue;
    if (getLastIndex(Op) - Range.First < Range.Count && Range.Mask >> Lane & 1)
      return Range;
    Begin = std::min(Begin, Range.First);
    End = std::max(End, Range.First + Range.Count);
  }
  if (Begin < End)
    return IndexRange{getKind(Op), Begin, End - Begin, AllComponents};
  Ctx.fail("this register is indexed at run time, but no 'dcl_indexrange' "
           "covers it");
  return std::nullopt;
}

/// The table is null if no register of the range has the component.
SignatureRegisters::RangeAccess
SignatureRegisters::accessRange(const Operand &Op, const Address &A,
                                unsigned Stream, unsigned Lane) {
  ShaderBuilder &B = Ctx.B;
  const std::optional<IndexRange> Range = findRange(Op, Lane);
  if (!Range)
    return {};
  SmallVector<Constant *, MaxSignatureRegisters> Rows;
  std::optional<unsigned> NumVertices;
  for (unsigned N = 0; N != Range->Count; ++N) {
    d3d::Varyings::Position Found;
    if (auto ID = findElement(Range->Kind, Stream, Range->First + N, Lane)) {
      Found = Ctx.check(Varyings.locate(*ID, Lane - Varyings.get(*ID).Column))
                  .value_or(Found);
      NumVertices = Found.NumVertices;
    }
    Rows.push_back(
        ConstantVector::get({B.getIndex(Found.Varying), B.getIndex(Found.Row),
                             B.getIndex(Found.Component)}));
  }
  if (!NumVertices)
    return {};

  auto *TableType = ArrayType::get(Rows[0]->getType(), Rows.size());
  Constant *Data = ConstantArray::get(TableType, Rows);
  GlobalVariable *&Table = Tables[Data];
  if (!Table)
    Table = B.createTable(Data, "range");
  RangeAccess Access = {Table,
                        B.CreateSub(A.Register, B.getIndex(Range->First))};
  if (*NumVertices && Op.Type == RegisterType::Output)
    Access.Vertex = Varyings.loadBuiltin(Builtin::InvocationId);
  else if (*NumVertices)
    Access.Vertex = A.Vertex ? A.Vertex : B.getIndex(0);
  return Access;
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

/// Nothing if the index is relative, or after a failure.
std::optional<unsigned>
SignatureRegisters::getFixedRegister(const Operand &Op) {
  if (Op.NumIndices == 0)
    return getSpecialRegister(Op.Type);
  if (Op.Relative[Op.NumIndices - 1])
    return std::nullopt;
  if (getLastIndex(Op) < MaxSignatureRegisters)
    return getLastIndex(Op);
  Ctx.fail("a signature has only {0} registers", MaxSignatureRegisters);
  return std::nullopt;
}

Value *SignatureRegisters::load(const Operand &Op, const Address &A,
                                unsigned Lane, Type *T) {
  const SignatureKind Kind = getKind(Op);
  const std::optional<unsigned> Register = getFixedRegister(Op);
  if (Register && getInfo(Op.Type).Class == RegisterCategory::Variable &&
      !(Direct >> *Register & 1))
    return Ctx.Regs.read(getVariable(*Register, Lane), T ? T : Ctx.F32);
  if (!Register) {
    const RangeAccess Access = accessRange(Op, A, 0, Lane);
    const bool IsOutput =
        Kind == SignatureKind::Output ||
        (Kind == SignatureKind::PatchConstant && Ctx.IF.Stage == Stage::Hull);
    if (Access.Table)
      return Ctx.B.createRangeLoad(T ? T : Ctx.F32, Access.Table, IsOutput,
                                   Access.Index, Access.Vertex);
  } else if (auto ID = findElement(Kind, 0, *Register, Lane)) {
    const d3d::Element &E = Varyings.get(*ID);
    Type *Own = E.Type == ScalarType::F32 ? Ctx.F32 : Ctx.I32;
    return Varyings.load(*ID, Lane - E.Column, T ? T : Own, A.Vertex);
  } else if (!hasElement(Kind, 0, *Register)) {
    Ctx.fail("a register that it reads is not in the signature");
  }
  return Constant::getNullValue(T ? T : Ctx.F32);
}

Value *SignatureRegisters::evaluate(const Operand &Op, const Address &A,
                                    unsigned Lane, Value *Sample,
                                    Value *Offset) {
  ShaderBuilder &B = Ctx.B;
  const auto Evaluate = [&](unsigned Register) -> Value * {
    const auto ID = findElement(SignatureKind::Input, 0, Register, Lane);
    if (!ID)
      return B.getFloat(0);
    return Varyings.evaluate(*ID, Lane - Varyings.get(*ID).Column, Ctx.F32,
                             Sample, Offset);
  };
  if (const std::optional<unsigned> Register = getFixedRegister(Op))
    return Evaluate(*Register);
  // Only an input itself can be interpolated, not a copy in an array.
  Value *Result = B.getFloat(0);
  if (const std::optional<IndexRange> Range = findRange(Op, Lane))
    for (const unsigned N : seq(Range->First, Range->First + Range->Count)) {
      Value *Chosen = B.CreateICmpEQ(A.Register, B.getIndex(N));
      Result = B.CreateSelect(Chosen, Evaluate(N), Result);
    }
  return Result;
}

void SignatureRegisters::storeElements(SignatureKind Kind, unsigned Stream,
                                       unsigned Register, const Lanes &Values) {
  for (unsigned Lane = 0; Lane < NumComponents; ++Lane) {
    const std::optional<unsigned> ID =
        findElement(Kind, Stream, Register, Lane);
    if (!ID || Varyings.get(*ID).Column != Lane)
      continue;
    const ArrayRef<Value *> Own =
        ArrayRef(Values).slice(Lane, Varyings.get(*ID).Width);
    if (any_of(Own, [](const Value *V) { return V; }))
      Varyings.store(*ID, Own);
  }
}

void SignatureRegisters::store(const Operand &Op, const Address &A,
                               const Lanes &Values) {
  const SignatureKind Kind = getKind(Op);
  const std::optional<unsigned> Register = getFixedRegister(Op);
  if (Register && !(Direct >> *Register & 1)) {
    if (none_of(Declared, [&](const auto &Masks) { return Masks[*Register]; }))
      return Ctx.fail("the output that it writes is not declared");
    return forEachLane(Op.Mask, [&](unsigned Lane) {
      Ctx.Regs.write(getVariable(*Register, Lane), Values[Lane]);
    });
  }
  // Which stream gets the value is not known yet.
  for (const unsigned Stream : seq(getNumStreams(Kind))) {
    if (Register) {
      storeElements(Kind, Stream, *Register, Values);
      continue;
    }
    forEachLane(Op.Mask, [&](unsigned Lane) {
      if (const RangeAccess To = accessRange(Op, A, Stream, Lane); To.Table)
        Ctx.B.createRangeStore(To.Table, To.Index, Values[Lane], To.Vertex);
    });
  }
}

void SignatureRegisters::initializePosition() {
  constexpr unsigned W = 3;
  if (getKind({RegisterType::Output}) != SignatureKind::Output)
    return;
  for (const unsigned ID : seq(NumElements)) {
    const d3d::Element &E = Varyings.get(ID);
    if (E.Kind != SignatureKind::Output || E.Value != SystemValue::Position ||
        E.Width != NumComponents || E.Register >= MaxSignatureRegisters)
      continue;
    Lanes Values = {};
    Values[W] = Ctx.B.getFloat(1);
    if (Direct >> E.Register & 1)
      Varyings.store(ID, Values);
    else
      Ctx.Regs.write(getVariable(E.Register, W), Values[W]);
  }
}

void SignatureRegisters::flush(unsigned Stream) {
  const SignatureKind Kind = getKind({RegisterType::Output});
  for (unsigned Register = 0; Register != NumRegisters; ++Register) {
    const unsigned Mask = Declared[Stream][Register];
    if (!Mask || Direct >> Register & 1)
      continue;
    // One store of a whole element is smaller than several of its components,
    // but the phases of a hull shader may each have a part of one.
    Lanes Values = {};
    for (unsigned Lane = 0; Lane != NumComponents; ++Lane) {
      const auto ID = findElement(Kind, Stream, Register, Lane);
      if (!ID)
        continue;
      const d3d::Element &E = Varyings.get(*ID);
      const unsigned Own = Kind == SignatureKind::PatchConstant
                               ? 1u << Lane
                               : firstLanes(E.Width) << E.Column;
      if (Mask & Own)
        Values[Lane] =
            Ctx.Regs.read(getVariable(Register, Lane),
                          E.Type == ScalarType::F32 ? Ctx.F32 : Ctx.I32);
    }
    storeElements(Kind, Stream, Register, Values);
  }
}

void SignatureRegisters::clampTessFactors(float Max) {
  Varyings.setMaxTessFactor(Max);
  for (const unsigned ID : seq(NumElements))
    if (const d3d::Element &E = Varyings.get(ID);
        E.Kind == SignatureKind::PatchConstant &&
        E.Value >= SystemValue::QuadEdgeTessFactor &&
        E.Value <= SystemValue::LineDensityTessFactor)
      Varyings.store(ID, Varyings.load(ID, 0, Ctx.F32));
}
