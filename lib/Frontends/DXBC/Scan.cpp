//===- Scan.cpp - Lists what DXBC declares --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scans a DXBC shader for its resources, and for how the instructions use
/// them.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/Scan.h"
#include "Modes.h"
#include "Program.h"
#include "shaderopt/Frontends/DXBC.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

namespace {

class Scanner {
public:
  Scanner(Version Model, ShaderScan &Out)
      : HasRanges(Model.hasRanges()), Out(Out) {}
  void visit(const Statement &S);

private:
  static uint64_t getKey(const Operand &Op) {
    return Make_64(to_underlying(Op.Type), Op.Values[0]);
  }
  ScannedResource *find(const Operand &Op) {
    const auto Found = Declared.find(getKey(Op));
    return Found == Declared.end() ? nullptr : &Out.Resources[Found->second];
  }
  void declare(const Statement &S);
  void addPair(const Operand &Texture, const Operand *Sampler);

  const bool HasRanges;
  ShaderScan &Out;
  SmallDenseMap<uint64_t, unsigned, 16> Declared;
};

} // namespace

template <typename EnumT> static EnumT atMost(uint32_t Number, EnumT Last) {
  return Number <= to_underlying(Last) ? EnumT(Number) : EnumT();
}

void Scanner::declare(const Statement &S) {
  const Operand &Op = S.Operands.front();
  // Each phase of a hull shader may declare it again.
  if (!Declared.try_emplace(getKey(Op), Out.Resources.size()).second)
    return;
  ScannedResource &R = Out.Resources.emplace_back();
  R.Register = Op.Values[HasRanges];
  if (HasRanges) {
    R.Count =
        Op.Values[2] == UnboundedRange ? 0 : Op.Values[2] - R.Register + 1;
    R.Space = S.Words.back();
  }
  if (S.opcode() == Opcode::DclConstantBuffer) {
    R.Size = (HasRanges ? S.Words[0].value() : Op.Values[1]) * RegisterSize;
    return;
  }
  if (S.opcode() == Opcode::DclSampler) {
    R.Class = RegisterClass::S;
    R.Compares =
        S.get<SamplerMode>(field::SamplerMode) == SamplerMode::Comparison;
    return;
  }
  R.Class = S.Info->takes(SuffixSet::UAV) ? RegisterClass::U : RegisterClass::T;
  if (S.Info->takes(SuffixSet::Texture)) {
    R.Shape = atMost(S.get(field::Dimension), ViewDimension::TextureCubeArray);
    R.Type = atMost(field::ReturnType.get(S.Words[0]), ScannedType::Continued);
  } else {
    R.Shape = S.Info->NumWords ? ViewDimension::StructuredBuffer
                               : ViewDimension::RawBuffer;
    R.Size = S.Info->NumWords ? S.Words[0].value() : 0;
  }
}

void Scanner::addPair(const Operand &Texture, const Operand *Sampler) {
  const ScannedResource *T = find(Texture),
                        *S = Sampler ? find(*Sampler) : nullptr;
  if (T && !Texture.Relative[HasRanges] &&
      (!Sampler || (S && !Sampler->Relative[HasRanges])))
    Out.Pairs.push_back(
        {T->Space, Texture.Values[HasRanges], S ? S->Space : 0,
         S ? Sampler->Values[HasRanges] : ScannedPair::NoSampler});
}

void Scanner::visit(const Statement &S) {
  const Opcode Op = S.opcode();
  if (S.Info->IsBinding)
    return declare(S);
  if (Op == Opcode::DclTessPartitioning)
    Out.Partitioning = S.get(field::TessPartitioning);
  if (Op == Opcode::DclTessOutput)
    Out.OutputPrimitive = S.get(field::TessOutput);
  if (S.Info->Group != InstructionGroup::Texture &&
      S.Info->Group != InstructionGroup::Memory)
    return;
  const bool Asks =
      is_contained({Opcode::ResInfo, Opcode::BufInfo, Opcode::SampleInfo}, Op);
  const bool Counts = Op == Opcode::ImmAlloc || Op == Opcode::ImmConsume;
  const auto *Sampler = find_if(S.Operands, [](const Operand &O) {
    return O.Type == RegisterType::Sampler;
  });
  for (const auto [Index, O] : enumerate(S.Operands)) {
    if (O.Type == RegisterType::Resource)
      addPair(O, Sampler == S.Operands.end() ? nullptr : Sampler);
    ScannedResource *R = O.Type == RegisterType::UAV ? find(O) : nullptr;
    if (!R)
      continue;
    const OperandKind Kind = S.Info->kind(Index);
    R->Read |= Kind == OperandKind::View && !Asks;
    R->Written |= Kind == OperandKind::Store;
    R->Atomic |= Kind == OperandKind::Atomic && !Counts;
    R->Counter |= Counts;
  }
}

Error dxbc::scan(ArrayRef<uint8_t> Bytes, ShaderScan &Out) {
  ShaderFile Shader;
  if (Error E = Shader.read(Bytes))
    return E;
  const Version Model = Shader.Code.version();
  Out.Stage = getStage(Model.Kind);
  Out.Major = Model.Major;
  Out.Minor = Model.Minor;
  for (const container::SignatureKind Kind : SignatureKinds)
    Out.addSignature(Kind, Shader.Sigs[Kind]);
  Scanner Visitor(Model, Out);
  for (const Statement &S : Shader.Code.instructions())
    Visitor.visit(S);
  Out.removeRepeatedPairs();
  return Error::success();
}
