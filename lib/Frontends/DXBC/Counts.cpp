//===- Counts.cpp - Declared counts against the code ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the registers, rows, vertices and addresses that the code names by a
/// constant, but that lie past what its declarations provide; and other
/// contradictions between the two.
///
//===----------------------------------------------------------------------===//

#include "InstructionText.h"
#include "Spellings.h"
#include "shaderopt/Frontends/DXBC.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

namespace {
class CountChecker {
public:
  CountChecker(Version Model, std::vector<std::string> &Findings)
      : Model(Model), Findings(Findings) {}

  void visit(const Statement &S);

private:
  struct Array {
    uint32_t Length = 0;
    uint32_t Components = NumComponents;
    /// Whether the length counts bytes, and not registers or structures.
    bool IsRaw = false;
  };

  static uint64_t getKey(RegisterType Type, uint32_t Number) {
    return Make_64(to_underlying(Type), Number);
  }

  void declare(const Statement &S);
  void checkOperand(const Operand &Op);
  void checkElement(const Operand &Op);
  void checkSharedAddress(const Operand &Op);
  void checkVarying(const Operand &Op);
  void checkHint(const Operand &Op);
  void countVertices();
  void report(const Twine &Key, const Twine &Finding);
  void require(uint64_t Needed, uint32_t Declared, const Twine &What);

  Version Model;
  std::vector<std::string> &Findings;
  StringSet<> Reported;
  const Statement *Current = nullptr;

  uint32_t Temps = 0, ConstantRows = 0;
  std::optional<uint32_t> InputVertices, OutputPoints, MaxEmits;
  DenseMap<uint64_t, Array> Arrays;
  /// The declaration of each resource.
  DenseMap<uint64_t, const Statement *> Resources;
  /// The components of each `v#` and `o#` that are declared.
  DenseMap<uint64_t, uint8_t> Varyings;
  uint32_t Emits = 0;
  bool HasBranched = false;
};
} // namespace

/// Reports each count once, at the first statement that exceeds it.
void CountChecker::require(uint64_t Needed, uint32_t Declared,
                           const Twine &What) {
  if (Needed > Declared)
    report(What, formatv("needs {0} {1}, but the listing declares {2}", Needed,
                         What.str(), Declared));
}

void CountChecker::report(const Twine &Key, const Twine &Finding) {
  constexpr size_t MaxFindings = 16;
  if (Findings.size() == MaxFindings || !Reported.insert(Key.str()).second)
    return;
  std::string Text;
  raw_string_ostream OS(Text);
  printInstruction(OS, *Current, Model);
  Findings.push_back(("'" + StringRef(Text).trim() + "' " + Finding).str());
}

static std::string getName(const Operand &Op, unsigned Index = 0) {
  return getInfo(Op.Type).Spelling.str() + utostr(Op.Values[Index]);
}

static std::optional<uint32_t> getNumVertices(InputPrimitive Kind) {
  switch (Kind) {
  case InputPrimitive::Point:
    return 1;
  case InputPrimitive::Line:
    return 2;
  case InputPrimitive::Triangle:
    return 3;
  case InputPrimitive::LineAdjacency:
    return 4;
  case InputPrimitive::TriangleAdjacency:
    return 6;
  }
  return std::nullopt;
}

void CountChecker::declare(const Statement &S) {
  const auto DeclareArray = [&](uint32_t Length) {
    const Operand &Op = S.Operands.front();
    Arrays[getKey(Op.Type, Op.Values[0])] = {
        Length, NumComponents, S.opcode() == Opcode::DclSharedRaw};
  };
  if (S.Info->IsBinding)
    Resources[getKey(S.result().Type, S.result().Values[0])] = &S;
  if (S.opcode() >= Opcode::DclInput && S.opcode() <= Opcode::DclOutputSIV)
    if (const Operand &Op = S.result(); Op.NumIndices)
      Varyings[getKey(Op.Type, Op.Values[Op.NumIndices - 1])] |= Op.Mask;
  switch (S.opcode()) {
  case Opcode::DclTemps:
    Temps = S.Words[0];
    break;
  case Opcode::DclIndexableTemp:
    Arrays[getKey(RegisterType::IndexableTemp, S.Words[0])] = {S.Words[1],
                                                               S.Words[2]};
    break;
  case Opcode::DclConstantBuffer:
    // A size of zero stands for one that is not known.
    if (const uint32_t Rows = Model.hasRanges() ? S.Words[0].value()
                                                : S.Operands.front().Values[1])
      DeclareArray(Rows);
    break;
  case Opcode::DclSharedRaw:
    DeclareArray(S.Words[0]);
    break;
  case Opcode::DclSharedStructured:
    DeclareArray(S.Words[1]);
    break;
  case Opcode::DclImmediateConstants:
    ConstantRows = S.Words.size() / NumComponents;
    break;
  case Opcode::DclInputPrimitive:
    InputVertices = getNumVertices(S.get<InputPrimitive>(field::Primitive));
    break;
  case Opcode::DclInputPoints:
    InputVertices = S.get(field::ControlPoints);
    break;
  case Opcode::DclOutputPoints:
    OutputPoints = S.get(field::ControlPoints);
    break;
  case Opcode::DclMaxOut:
    MaxEmits = S.Words[0];
    break;
  default:
    break;
  }
}

/// Checks the last index of a constant buffer or an indexable temp.
void CountChecker::checkElement(const Operand &Op) {
  const auto Found = Arrays.find(getKey(Op.Type, Op.Values[0]));
  if (Found == Arrays.end() || Op.NumIndices < 2)
    return;
  const std::string Name = getName(Op);
  if (const unsigned Last = Op.NumIndices - 1; !Op.Relative[Last])
    require(uint64_t{Op.Values[Last]} + 1, Found->second.Length,
            "registers in " + Name);
  if (Op.Select == Selection::Mask)
    require(bit_width(Op.Mask), Found->second.Components,
            "components in " + Name);
}

/// Checks that a `v#` is declared, and each component of an `o#`.
void CountChecker::checkVarying(const Operand &Op) {
  const unsigned Last = Op.NumIndices - 1;
  if (Op.NumIndices == 0 || Op.Relative[Last])
    return;
  const uint8_t Declared = Varyings.lookup(getKey(Op.Type, Op.Values[Last]));
  const std::string Name = getName(Op, Last);
  if (!Declared)
    report(Name, "uses " + Name + ", which the listing does not declare");
  else if (Op.Select == Selection::Mask && (Op.Mask & ~Declared))
    report(Name, "writes a component of " + Name +
                     " that the listing does not declare");
}

/// Checks what `_indexable(...)` and a run-time index say about a resource.
void CountChecker::checkHint(const Operand &Op) {
  const Statement *Declaration =
      Op.Relative[0] ? nullptr
                     : Resources.lookup(getKey(Op.Type, Op.Values[0]));
  if (!Declaration)
    return;
  const std::string Name = getName(Op);
  const uint32_t Hint = Current->extension(InstructionExtension::Dimension);
  if (Op.Type == RegisterType::ConstantBuffer) {
    if (Op.Relative[Op.NumIndices - 1] &&
        !Declaration->get(field::DynamicallyIndexed))
      report(Name, "indexes " + Name +
                       " at run time, but the listing does not declare it as "
                       "dynamicIndexed");
  } else if (Hint && Declaration->Info->takes(SuffixSet::Texture) &&
             field::HintDimension.get(Hint) !=
                 Declaration->get(field::Dimension)) {
    report(Name,
           "gives a dimension that differs from the declaration of " + Name);
  } else if (const uint32_t Stride = field::HintStride.get(Hint);
             Stride &&
             is_contained(
                 {Opcode::DclResourceStructured, Opcode::DclUAVStructured},
                 Declaration->opcode()) &&
             Stride != Declaration->Words[0]) {
    report(Name, "gives a stride that differs from the declaration of " + Name);
  }
}

void CountChecker::checkOperand(const Operand &Op) {
  if (Op.Type == RegisterType::Input || Op.Type == RegisterType::Output)
    checkVarying(Op);
  else if (isBindable(Op.Type))
    checkHint(Op);
  for (const Operand *Index : Op.Relative)
    if (Index)
      checkOperand(*Index);
  const uint64_t Needed = Op.Relative[0] ? 0 : uint64_t{Op.Values[0]} + 1;
  switch (Op.Type) {
  case RegisterType::Temp:
    return require(Needed, Temps, "temporary registers (dcl_temps)");
  case RegisterType::ImmediateConstants:
    return require(Needed, ConstantRows, "registers in icb");
  case RegisterType::ConstantBuffer:
  case RegisterType::IndexableTemp:
    return checkElement(Op);
  case RegisterType::Input:
  case RegisterType::InputControlPoint:
    if (Op.NumIndices == 2 && InputVertices)
      require(Needed, *InputVertices, "input vertices");
    return;
  case RegisterType::OutputControlPoint:
    if (Op.NumIndices == 2 && OutputPoints)
      require(Needed, *OutputPoints, "output control points");
    return;
  case RegisterType::Shared:
    return checkSharedAddress(Op);
  default:
    return;
  }
}

void CountChecker::checkSharedAddress(const Operand &Op) {
  const auto Found = Arrays.find(getKey(Op.Type, Op.Values[0]));
  const ArrayRef<Operand> Sources =
      Current->Operands.drop_front(Current->Info->NumResults);
  // The address is the first source that is not the memory itself.
  const auto *Address =
      find_if(Sources, [&](const Operand &Source) { return &Source != &Op; });
  if (Found == Arrays.end() || Address == Sources.end() ||
      !Address->isImmediate())
    return;
  const bool IsRaw = Found->second.IsRaw;
  require(uint64_t{Address->Values[0]} + (IsRaw ? sizeof(uint32_t) : 1),
          Found->second.Length,
          (IsRaw ? "bytes in g" : "structures in g") + Twine(Op.Values[0]));
}

/// Counts the vertices that every invocation emits before its first branch.
void CountChecker::countVertices() {
  const Opcode Op = Current->opcode();
  HasBranched |= is_contained(
      {Opcode::If, Opcode::Loop, Opcode::Switch, Opcode::Ret, Opcode::RetC},
      Op);
  if (!HasBranched && MaxEmits &&
      is_contained({Opcode::Emit, Opcode::EmitThenCut, Opcode::EmitStream,
                    Opcode::EmitThenCutStream},
                   Op))
    require(++Emits, *MaxEmits, "output vertices (dcl_maxout)");
}

void CountChecker::visit(const Statement &S) {
  Current = &S;
  if (S.Info->Group == InstructionGroup::Declaration)
    return declare(S);
  // Each phase of a hull shader declares its own temporary registers.
  if (is_contained({Opcode::HSControlPointPhase, Opcode::HSForkPhase,
                    Opcode::HSJoinPhase},
                   S.opcode()))
    Temps = 0;
  countVertices();
  for (const Operand &Op : S.Operands)
    checkOperand(Op);
}

Error dxbc::checkCounts(ArrayRef<uint8_t> Bytes,
                        std::vector<std::string> &Findings) {
  ShaderFile File;
  if (Error E = File.read(Bytes))
    return E;
  CountChecker Checker(File.Code.version(), Findings);
  for (const Statement &S : File.Code.instructions())
    Checker.visit(S);
  return Error::success();
}
