//===- Scan.cpp - Lists what a shader uses --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scans a shader of model 1 to 3 for its resources and signatures. These
/// shaders store no signatures, so they are derived from the registers that are
/// declared or used.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/Scan.h"
#include "Decoder.h"
#include "Varyings.h"
#include <bitset>

using namespace shaderopt;
using namespace shaderopt::d3dbc;
using container::SystemValue;

namespace {

class Scanner {
public:
  Scanner(const Profile &Version, ShaderScan &Out)
      : Version(Version), Out(Out) {}
  void run(ArrayRef<Instruction> Code);

private:
  ScannedElement &addElement(bool IsOutput, StringRef Name, unsigned Index,
                             unsigned Register, uint8_t Mask);
  ScannedElement &addElement(const Operand &Op, Semantic Meaning, uint8_t Mask);
  void addSampler(unsigned Index, TextureType Type);
  void declare(const Instruction &I);
  void use(const Operand &Op, uint8_t Mask);

  const Profile &Version;
  ShaderScan &Out;
  std::bitset<NumSamplers> Samplers;
  /// For each of the three kinds of constant: those that `def` gives, and how
  /// many the host must give.
  std::array<std::bitset<NumNumbers>, 3> Defined;
  std::array<unsigned, 3> NumConstants = {};
};

} // namespace

static constexpr RegisterFile ConstantFiles[] = {
    RegisterFile::Float, RegisterFile::Int, RegisterFile::Bool};

/// Registers with names of their own are numbered after the texture
/// coordinates, so that the two stages agree.
static unsigned getNumber(const Profile &Version, const Operand &Op) {
  constexpr unsigned FirstColor = NumTextures,
                     Position = FirstColor + NumColors;
  switch (Op.file()) {
  case RegisterFile::Input:
    return Op.Index +
           (Version.is(profiles::PS1 | profiles::PS2) ? FirstColor : 0);
  case RegisterFile::ColorOut:
    return FirstColor + Op.Index;
  case RegisterFile::Position:
    return Position;
  case RegisterFile::Fog:
    return Position + 1;
  case RegisterFile::PointSize:
    return Position + 2;
  case RegisterFile::Face:
    return 1;
  default:
    return Op.Index;
  }
}

ScannedElement &Scanner::addElement(bool IsOutput, StringRef Name,
                                    unsigned Index, unsigned Register,
                                    uint8_t Mask) {
  std::vector<ScannedElement> &Elements = Out.Signatures[IsOutput];
  const auto Old = llvm::find_if(Elements, [&](const ScannedElement &E) {
    return E.Index == Index && Name.equals_insensitive(E.Semantic);
  });
  ScannedElement &E = Old != Elements.end()
                          ? *Old
                          : Elements.emplace_back(ScannedElement{
                                Name.upper(), Index, 0, SystemValue::None,
                                container::ComponentType::Float32, Register});
  // A signature's masks have no holes.
  if (const unsigned Bits = E.Mask | Mask)
    E.Mask = llvm::NextPowerOf2(Bits) - (1U << llvm::countr_zero(Bits));
  return E;
}

ScannedElement &Scanner::addElement(const Operand &Op, Semantic Meaning,
                                    uint8_t Mask) {
  const bool IsOutput = isOutput(Op.file());
  ScannedElement &E =
      addElement(IsOutput, usageNames()[llvm::to_underlying(Meaning.Use)],
                 Meaning.Index, getNumber(Version, Op), Mask);
  if (IsOutput && Meaning == Semantic{Usage::Position})
    E.Value = SystemValue::Position;
  else if (Op.file() == RegisterFile::Target ||
           Op.file() == RegisterFile::Depth)
    E.Value = Op.file() == RegisterFile::Target ? SystemValue::Target
                                                : SystemValue::Depth;
  return E;
}

void Scanner::addSampler(unsigned Index, TextureType Type) {
  if (Index >= NumSamplers || Samplers[Index])
    return;
  Samplers.set(Index);
  Out.Resources.push_back({RegisterClass::S, 0, Index});
  Out.Resources.push_back(
      {RegisterClass::T, 0, Index, 1,
       Type == TextureType::Cube     ? ViewDimension::TextureCube
       : Type == TextureType::Volume ? ViewDimension::Texture3D
                                     : ViewDimension::Texture2D,
       ScannedType::Float});
}

void Scanner::declare(const Instruction &I) {
  const RegisterFile File = I.Dst.file();
  if (File == RegisterFile::Sampler)
    addSampler(I.Dst.Index, I.Texture);
  else if (File == RegisterFile::PixelPosition)
    addElement(false, "VPOS", 0, 0, I.Dst.Mask).Value = SystemValue::Position;
  else if (File == RegisterFile::Face)
    addElement(false, "VFACE", 0, getNumber(Version, I.Dst), 1).Value =
        SystemValue::IsFrontFace;
  else
    addElement(
        I.Dst,
        Version.is(profiles::PS1 | profiles::PS2)
            ? getImpliedSemantic(Version, File, I.Dst.Index).value_or(I.Meaning)
            : I.Meaning,
        I.Dst.Mask);
}

void Scanner::use(const Operand &Op, uint8_t Mask) {
  const RegisterFile File = Op.file();
  if (const auto *Kind = llvm::find(ConstantFiles, File);
      Kind != std::end(ConstantFiles)) {
    const size_t Set = Kind - ConstantFiles;
    unsigned &Needed = NumConstants[Set];
    if (Op.Address || Op.Index >= NumNumbers || !Defined[Set][Op.Index])
      Needed = std::max(Needed, Op.Index + 1U);
    // A relative address may reach every constant of the stage.
    if (Op.Address)
      Needed =
          std::max(Needed, Version.is(profiles::Vertex) ? NumVertexConstants
                                                        : NumPixelConstants);
    return;
  }
  if (File == RegisterFile::Temp && Version.is(profiles::PS1) &&
      Op.Index == 0) {
    ScannedElement &Color = addElement(true, "COLOR", 0, 0, Mask);
    Color.Value = SystemValue::Target;
    Color.UsedMask |= Mask;
  }
  if (llvm::is_contained({RegisterFile::Fog, RegisterFile::PointSize,
                          RegisterFile::Depth, RegisterFile::Face},
                         File))
    Mask = 1;
  const bool IsSpecial =
      File == RegisterFile::PixelPosition || File == RegisterFile::Face;
  const std::optional<Semantic> Implied =
      getImpliedSemantic(Version, File, Op.Index);
  bool IsDeclared = false;
  const bool MayHaveDeclaration =
      IsSpecial || File == RegisterFile::Output ||
      (File == RegisterFile::Input &&
       Version.is(profiles::Vertex | profiles::PS3));
  if (MayHaveDeclaration)
    for (ScannedElement &E : Out.Signatures[isOutput(File)])
      if (E.Register == getNumber(Version, Op) &&
          (isOutput(File) || (E.Value != SystemValue::None) == IsSpecial)) {
        E.UsedMask |= Mask & E.Mask;
        IsDeclared = true;
      }
  if (Implied && !IsDeclared)
    addElement(Op, *Implied, Mask).UsedMask |= Mask;
}

/// The sampler that \p I reads, if it reads one.
static std::optional<unsigned> getSampler(const Instruction &I) {
  if (I.Info->Operands.contains('S'))
    return I.Src[1].Index;
  using O = Opcode;
  if (llvm::is_contained({O::Tex, O::TexLdStage, O::TexBem, O::TexBemL,
                          O::TexReg2AR, O::TexReg2GB, O::TexReg2RGB,
                          O::TexM3x2Tex, O::TexM3x3Tex, O::TexM3x3Spec,
                          O::TexM3x3VSpec, O::TexDp3Tex},
                         I.op()))
    return I.Dst.Index;
  return std::nullopt;
}

void Scanner::run(ArrayRef<Instruction> Code) {
  for (const Instruction &I : Code)
    if (I.Info->numLiterals() && I.Dst.Index < NumNumbers)
      Defined[llvm::find(ConstantFiles, I.Dst.file()) - ConstantFiles].set(
          I.Dst.Index);
  for (const Instruction &I : Code) {
    if (I.op() == Opcode::Dcl)
      declare(I);
    if (I.op() == Opcode::Dcl || I.Info->numLiterals())
      continue;
    if (I.Dst.Info)
      use(I.Dst, I.Dst.Mask);
    for (Operand Source : ArrayRef(I.Src).take_front(I.Info->numSources())) {
      uint8_t Mask = 0;
      for (unsigned Lane = 0; Lane != NumComponents; ++Lane)
        Mask |= 1 << swizzled(Source.Swizzle, Lane);
      use(Source, Mask);
    }
    // The second source of `m4x3` and its like is the first of several rows.
    if (const StringRef Name = I.Info->Mnemonic;
        Name.size() == 4 && Name[0] == 'm' && Name[2] == 'x')
      for (Operand Row = I.Src[1];
           ++Row.Index < I.Src[1].Index + Name[3] - '0' &&
           Row.file() == RegisterFile::Float;)
        use(Row, AllComponents);
    if (const std::optional<unsigned> Sampler = getSampler(I)) {
      addSampler(*Sampler, TextureType::Flat);
      Out.Pairs.push_back({0, *Sampler, 0, *Sampler});
    }
  }
  for (const auto [Set, Count] : llvm::enumerate(NumConstants))
    if (Count)
      Out.Resources.push_back({RegisterClass::B, 0, unsigned(Set), 1,
                               ViewDimension::Unknown, ScannedType::None,
                               Count * RowSize});
}

Error d3dbc::scan(ArrayRef<uint8_t> Bytes, ShaderScan &Out) {
  Expected<Program> Shader = decode(Bytes);
  if (!Shader)
    return Shader.takeError();
  const Profile &Version = *Shader->Version;
  Out.Stage = Version.is(profiles::Vertex) ? Stage::Vertex : Stage::Pixel;
  Out.Major = Version.Token >> CHAR_BIT & UINT8_MAX;
  Out.Minor = Version.Token & UINT8_MAX;
  Scanner(Version, Out).run(Shader->Instructions);
  Out.removeRepeatedPairs();
  return Error::success();
}
