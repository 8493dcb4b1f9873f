//===- SystemValues.cpp - System values -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the table of system values, and infers missing signatures from the
/// declarations in the code.
///
//===----------------------------------------------------------------------===//

#include "SystemValues.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
using namespace shaderopt::dxbc;

static constexpr ComponentType Float = ComponentType::Float32;
static constexpr ComponentType UInt = ComponentType::UInt32;

// clang-format off
static constexpr SystemValueInfo SystemValues[] = {
    {SystemValue::None, "NONE", "TEXCOORD", Float},
    {SystemValue::Position, "POS", "SV_Position", Float},
    {SystemValue::ClipDistance, "CLIPDST", "SV_ClipDistance", Float},
    {SystemValue::CullDistance, "CULLDST", "SV_CullDistance", Float},
    {SystemValue::RenderTargetArrayIndex, "RTINDEX", "SV_RenderTargetArrayIndex", UInt},
    {SystemValue::ViewportArrayIndex, "VPINDEX", "SV_ViewportArrayIndex", UInt},
    {SystemValue::VertexID, "VERTID", "SV_VertexID", UInt},
    {SystemValue::PrimitiveID, "PRIMID", "SV_PrimitiveID", UInt, RegisterType::PrimitiveID, "primID"},
    {SystemValue::InstanceID, "INSTID", "SV_InstanceID", UInt},
    {SystemValue::IsFrontFace, "FFACE", "SV_IsFrontFace", UInt},
    {SystemValue::SampleIndex, "SAMPLE", "SV_SampleIndex", UInt},
    {SystemValue::QuadEdgeTessFactor, "QUADEDGE", "SV_TessFactor", Float},
    {SystemValue::QuadInsideTessFactor, "QUADINT", "SV_InsideTessFactor", Float},
    {SystemValue::TriEdgeTessFactor, "TRIEDGE", "SV_TessFactor", Float},
    {SystemValue::TriInsideTessFactor, "TRIINT", "SV_InsideTessFactor", Float},
    {SystemValue::LineDetailTessFactor, "LINEDET", "SV_TessFactor", Float},
    {SystemValue::LineDensityTessFactor, "LINEDEN", "SV_TessFactor", Float},
    {SystemValue::Target, "TARGET", "SV_Target", Float},
    {SystemValue::Depth, "DEPTH", "SV_Depth", Float, RegisterType::Depth, "oDepth"},
    {SystemValue::Coverage, "COVERAGE", "SV_Coverage", UInt, RegisterType::OutputCoverage, "oMask"},
    {SystemValue::DepthGreaterEqual, "DEPTHGE", "SV_DepthGreaterEqual", Float, RegisterType::DepthGreaterEqual, "oDepthGE"},
    {SystemValue::DepthLessEqual, "DEPTHLE", "SV_DepthLessEqual", Float, RegisterType::DepthLessEqual, "oDepthLE"},
    {SystemValue::StencilRef, "STENCILREF", "SV_StencilRef", UInt, RegisterType::StencilRef, "oStencilRef"},
    {SystemValue::InnerCoverage, "INNERCOV", "SV_InnerCoverage", UInt},
};
// clang-format on

ArrayRef<SystemValueInfo> dxbc::getSystemValues() { return SystemValues; }

const SystemValueInfo *dxbc::findSystemValue(SystemValue Value) {
  for (const SystemValueInfo &Info : SystemValues)
    if (Info.Value == Value)
      return &Info;
  return nullptr;
}

SystemValue dxbc::getSystemValue(const SignatureElement &Element,
                                 bool IsPixelOutput) {
  if (Element.Value != SystemValue::None || !IsPixelOutput)
    return Element.Value;
  for (const SystemValueInfo &Info : SystemValues)
    if (Info.Value > SystemValue::Target &&
        Info.Semantic.equals_insensitive(Element.Name))
      return Info.Value;
  // Shaders written for Direct3D 9 say `DEPTH` and `COLOR`.
  return Element.Register == SignatureElement::NoRegister ? SystemValue::Depth
                                                          : SystemValue::Target;
}

void SignatureScope::visit(const Statement &I) {
  if (I.opcode() == Opcode::HSForkPhase || I.opcode() == Opcode::HSJoinPhase)
    InPatchPhase = true;
  else if (I.opcode() == Opcode::HSControlPointPhase)
    InPatchPhase = false;
  else if (I.opcode() == Opcode::DclStream)
    Stream = I.Operands.front().Values.front();
}

std::optional<SignatureKind> SignatureScope::getKind(RegisterType Type) const {
  switch (Type) {
  case RegisterType::Input:
  case RegisterType::InputControlPoint:
    return SignatureKind::Input;
  case RegisterType::Output:
    return InPatchPhase ? SignatureKind::PatchConstant : SignatureKind::Output;
  case RegisterType::OutputControlPoint:
    return Stage == ProgramKind::Hull ? SignatureKind::Output
                                      : SignatureKind::Input;
  case RegisterType::PatchConstant:
    return SignatureKind::PatchConstant;
  default:
    return std::nullopt;
  }
}

/// Sets the system value, and the semantic index of a tessellation factor.
static void applySystemName(SystemName Name, SignatureElement &Element) {
  static constexpr struct {
    SystemName First;
    SystemValue Value;
    unsigned FirstIndex;
  } Factors[] = {
      {SystemName::LineDensity, SystemValue::LineDensityTessFactor, 0},
      {SystemName::LineDetail, SystemValue::LineDetailTessFactor, 1},
      {SystemName::TriangleInside, SystemValue::TriInsideTessFactor, 0},
      {SystemName::FirstTriangleEdge, SystemValue::TriEdgeTessFactor, 0},
      {SystemName::FirstQuadInside, SystemValue::QuadInsideTessFactor, 0},
      {SystemName::FirstQuadEdge, SystemValue::QuadEdgeTessFactor, 0}};
  Element.Value = static_cast<SystemValue>(Name);
  for (const auto &Factor : Factors)
    if (Name >= Factor.First) {
      Element.Value = Factor.Value;
      Element.SemanticIndex =
          Factor.FirstIndex + to_underlying(Name) - to_underlying(Factor.First);
      return;
    }
}

/// Adds \p Element, unless it is there already, and gives it a name.
static void addElement(Signature &Sig, SignatureElement Element,
                       bool IsPixelOutput, bool IsOutput) {
  constexpr unsigned NumRegisters = 32;
  for (SignatureElement &Other : Sig.Elements) {
    if (Other.Stream != Element.Stream)
      continue;
    if (Other.Register == Element.Register && (Other.Mask & Element.Mask) &&
        Element.Register != SignatureElement::NoRegister) {
      Other.Mask |= Element.Mask;
      Other.AccessMask = IsOutput ? ~Other.Mask & AllComponents : Other.Mask;
      return;
    }
    if (Other.Value == Element.Value &&
        (Other.Value == SystemValue::ClipDistance ||
         Other.Value == SystemValue::CullDistance))
      ++Element.SemanticIndex;
  }
  if (Element.Value == SystemValue::None)
    Element.SemanticIndex =
        Element.Register +
        (IsPixelOutput ? 0 : NumRegisters * countr_zero(Element.Mask));
  const SystemValueInfo *Info =
      findSystemValue(getSystemValue(Element, IsPixelOutput));
  if (!Info || Sig.Elements.size() == Signature::MaxElements)
    return;
  Element.Name = Info->Semantic;
  Element.Type = Info->Type;
  Element.AccessMask = IsOutput ? ~Element.Mask & AllComponents : Element.Mask;
  if (IsPixelOutput)
    Element.Value = SystemValue::None;
  Sig.Elements.push_back(Element);
}

static void inferElement(const Statement &I, const SignatureScope &Scope,
                         ProgramKind Stage, Signatures &Sigs) {
  const Operand &Op = I.Operands.front();
  const bool IsOutput = I.opcode() >= Opcode::DclOutput;
  std::optional<SignatureKind> Kind = Scope.getKind(Op.Type);
  SignatureElement Element;
  Element.Mask = Op.Mask;
  Element.Precision = static_cast<MinPrecision>(Op.Precision);
  Element.Stream = IsOutput ? Scope.getStream() : 0;
  if (Kind && Op.NumIndices != 0) {
    Element.Register = Op.Values[Op.NumIndices - 1];
    if (!I.Words.empty())
      applySystemName(field::SystemName.get<SystemName>(I.Words[0]), Element);
    // A declaration names only the components in use, but this starts at x.
    if (Element.Value == SystemValue::Position)
      Element.Mask = maskTrailingOnes<uint8_t>(bit_width(Element.Mask));
  } else {
    const auto *Info = find_if(SystemValues, [&](const SystemValueInfo &Row) {
      return Row.Register == Op.Type;
    });
    if (!IsOutput || Op.isNull() || Info == std::end(SystemValues))
      return;
    Kind = SignatureKind::Output;
    Element.Register = SignatureElement::NoRegister;
    Element.Value = Info->Value;
  }
  if (!Sigs[*Kind].Present)
    addElement(Sigs[*Kind], Element, holdsPixelOutputs(*Kind, Stage), IsOutput);
}

void dxbc::inferSignatures(const Program &Code, Signatures &Sigs) {
  const ProgramKind Stage = Code.version().Kind;
  SignatureScope Scope(Stage);
  bool PassesThrough = Stage == ProgramKind::Hull;
  for (const Statement &I : Code.instructions()) {
    Scope.visit(I);
    PassesThrough &= I.opcode() != Opcode::HSControlPointPhase;
    if (I.opcode() >= Opcode::DclInput && I.opcode() <= Opcode::DclOutputSIV)
      inferElement(I, Scope, Stage, Sigs);
  }
  if (PassesThrough && !Sigs[SignatureKind::Output].Present)
    for (const SignatureElement &Input : Sigs[SignatureKind::Input].Elements)
      addElement(Sigs[SignatureKind::Output], Input, false, true);
  Sigs[SignatureKind::Input].Present = true;
  Sigs[SignatureKind::Output].Present = true;
  if (Stage == ProgramKind::Hull || Stage == ProgramKind::Domain)
    Sigs[SignatureKind::PatchConstant].Present = true;
}
