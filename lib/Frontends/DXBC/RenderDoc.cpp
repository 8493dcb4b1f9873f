//===- RenderDoc.cpp - RenderDoc's listings -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites each line of a RenderDoc listing in fxc's syntax. Text that it does
/// not recognize is left for the assembler to accept or refuse.
///
//===----------------------------------------------------------------------===//

#include "RenderDoc.h"
#include "RenderDocNames.h"
#include "Spellings.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;
using namespace shaderopt::dxbc::renderdoc;

namespace {
/// RenderDoc's word, and fxc's.
using Synonym = std::pair<StringRef, StringRef>;
} // namespace

// clang-format off
/// Where one starts another, the longer comes first.
static constexpr Synonym Mnemonics[] = {
  {"dcl_gs_instance_count", "dcl_gsinstances"}, {"debugbreak", "debug_break"},
  {"emitthencut", "emit_then_cut"}, {"error", "errorf"},
  {"gather4_statusk", "gather4_s"}, {"gather4_c_status", "gather4_c_s"},
  {"gather4_po_statusk", "gather4_po_s"}, {"gather4_po_c_status", "gather4_po_c_s"},
  {"ld_ms_status", "ldms_s"}, {"ld_ms", "ldms"}, {"ld_raw_status", "ld_raw_s"},
  {"ld_structured_status", "ld_structured_s"}, {"ld_uav_typed_status", "ld_uav_typed_s"},
  {"sample_info", "sampleinfo"}, {"sample_status", "sample_cl_s"},
  {"sample_b_status", "sample_b_cl_s"}, {"sample_c_status", "sample_c_cl_s"},
  {"sample_c_lz_status", "sample_c_lz_s"}, {"sample_d_status", "sample_d_cl_s"},
  {"sample_l_status", "sample_l_s"}};

static constexpr Synonym OperandWords[] = {
  {"vCoverageMask", "vCoverage"}, {"oDepthGreaterEqual", "oDepthGE"},
  {"oDepthLessEqual", "oDepthLE"}, {"min10f", "min2_8f"}};

static constexpr Synonym DeclarationWords[] = {
  {"doublePrecisionFloats", "enableDoublePrecisionFloatOps"},
  {"skipOptimisation", "skipOptimization"},
  {"enableMinPrecision", "enableMinimumPrecision"},
  {"doubleExtensions", "enable11_1DoubleExtensions"},
  {"shaderExtensions", "enable11_1ShaderExtensions"},
  {"d3d12AllResourcesBound", "allResourcesBound"},
  {"nointerpolation", "constant"}, {"clipdistance", "clip_distance"},
  {"culldistance", "cull_distance"}, {"vertexid", "vertex_id"},
  {"primitiveid", "primitive_id"}, {"instanceid", "instance_id"},
  {"isfrontface", "is_front_face"}, {"sampleidx", "sampleIndex"},
  {"finalLineEdgeTessFactor", "finalLineDetailTessFactor"},
  {"finalLineInsideTessFactor", "finalLineDensityTessFactor"},
  {"line_adj", "lineadj"}, {"triangle_adj", "triangleadj"}};

/// What follows a UAV's operands, where fxc has a suffix.
static constexpr Synonym UAVFlags[] = {
  {", globallyCoherant", "_glc"}, {", rasterizerOrderedAccess", "_rov"},
  {", hasOrderPreservingCounter", "_opc"}};
// clang-format on

static StringRef lookUp(ArrayRef<Synonym> Table, StringRef Word) {
  const auto *Row =
      find_if(Table, [&](const Synonym &S) { return S.first == Word; });
  return Row == Table.end() ? Word : Row->second;
}

/// Returns whether \p Text had \p Old.
static bool replaceFirst(std::string &Text, StringRef Old, StringRef New = "") {
  const size_t Place = StringRef(Text).find(Old);
  if (Place != StringRef::npos)
    Text.replace(Place, Old.size(), New);
  return Place != StringRef::npos;
}

/// Drops the `12:` that starts an instruction, if it is there.
static bool consumeNumber(StringRef &Line) {
  StringRef Rest = Line.ltrim();
  if (uint64_t Number = 0;
      Rest.consumeInteger(10, Number) || !Rest.consume_front(":"))
    return false;
  Line = Rest;
  return true;
}

/// Whether \p Line is `file.hlsl:12` or `file.hlsl:12 - main()`.
static bool isSourceLocation(StringRef Line) {
  Line = Line.trim();
  if (Line.ends_with("()"))
    Line = Line.rsplit(" - ").first;
  const StringRef Number = Line.rsplit(':').second;
  return !Number.empty() && all_of(Number, isDigit) && !Line.contains("//");
}

bool renderdoc::recognize(StringRef Text) {
  if (Text.ltrim().starts_with(HashTitle))
    return true;
  const StringRef Code = Text.ltrim().split('\n').second;
  return Code.starts_with("     ") && Code.ltrim().starts_with("dcl_") &&
         Code.contains("\n   0: ");
}

/// Follows the nesting \p Depth of parentheses over the character \p C.
static void trackParentheses(char C, unsigned &Depth) {
  if (C == '(')
    ++Depth;
  else if (C == ')')
    --Depth;
}

/// Counts operands by the commas that are outside parentheses.
static unsigned countOperands(StringRef Text) {
  unsigned Depth = 0, Count = 1;
  for (const char C : Text) {
    trackParentheses(C, Depth);
    if (C == ',' && Depth == 0)
      ++Count;
  }
  return Count;
}

/// Respells a mnemonic with its suffixes and parentheses. RenderDoc has no
/// `_aoffimmi`, and writes `_indexable` by other rules.
static std::string respellHead(StringRef Head, StringRef Operands) {
  std::string Text = Head.str();
  for (const StringRef Suffix : {"_indexable", "_indexable", "_aoffimmi"})
    replaceFirst(Text, Suffix);
  if (StringRef(Text).starts_with("resinfo"))
    replaceFirst(Text, "_float");
  replaceFirst(Text, "rawbuffer", "raw_buffer");

  StringRef Rest = Text;
  StringRef Stem = takeName(Rest);
  std::string Result;
  for (const auto &[Theirs, Ours] : Mnemonics)
    if (Stem.starts_with_insensitive(Theirs) &&
        (Stem.size() == Theirs.size() || Stem[Theirs.size()] == '_')) {
      Result = Ours;
      Stem = Stem.drop_front(Theirs.size());
      break;
    }
  Result += Stem;
  // The load with a status is `ld`, and has the status as its second operand.
  if (Head.split('(').first == "ld") {
    const unsigned NumOperands = countOperands(Operands.split("//").first);
    if (NumOperands == getInfo(Opcode::Ld).Operands.size() + 1)
      Result += "_s";
  }
  if (!Rest.starts_with("(") || Stem.starts_with("dcl_"))
    return Result + Rest.str();
  const StringRef First = Rest.drop_front().ltrim("- ");
  const bool HasOffsets = !First.empty() && isDigit(First.front());
  if (HasOffsets)
    Result += "_aoffimmi";
  // Any further parentheses hold the resource's dimension and return types.
  if (Rest.count('(') > (HasOffsets ? 1U : 0U))
    Result += "_indexable";
  return Result + Rest.str();
}

namespace {
class Respeller {
public:
  explicit Respeller(const ShaderFile *Original) : Constants(Original) {}

  Error respellLine(StringRef Line);

  std::string Out;

private:
  void respellDeclaration(StringRef Head, std::string Operands);
  void takeResourceName(StringRef Head, std::string &Operands);
  void respellRange(std::string &Operands);
  Error respellOperands(StringRef Text);
  Error respellName(StringRef &Text);
  bool isOnlyConstant(StringRef Text) const;

  ConstantNames Constants;
  /// What to write for a resource: its register for its name, or in model 5.1
  /// `T0[3]` for `T0`.
  StringMap<std::string> Resources;
  /// The operand of each `dcl_constantbuffer`.
  SmallVector<std::string, 1> Buffers;
};
} // namespace

/// Turns `Albedo (t0)` into `t0`, and `cb0[1] (Material)` into `cb0[1]`.
void Respeller::takeResourceName(StringRef Head, std::string &Operands) {
  const size_t Open = Operands.rfind(" (");
  const size_t Close = Operands.find(')', Open);
  if (Close == std::string::npos)
    return;
  const std::string Inside(StringRef(Operands).slice(Open + 2, Close));
  if (Head == getInfo(Opcode::DclConstantBuffer).Mnemonic) {
    Operands.erase(Open, Close + 1 - Open);
  } else if (!StringRef(Inside).contains(',') && Open != 0) {
    const size_t Start = Operands.rfind(' ', Open - 1) + 1;
    Resources[StringRef(Operands).slice(Start, Open)] = Inside;
    Operands.replace(Start, Close + 1 - Start, Inside);
  }
}

/// Turns `T0 space=1,reg=3` into `T0[3:3], space=1`.
void Respeller::respellRange(std::string &Operands) {
  const auto [Before, After] = StringRef(Operands).split(" space=");
  const auto [Space, Registers] = After.split(",reg");
  if (Registers.empty())
    return;
  std::string Text = Before.str();
  if (StringRef Register = Registers.trim(); Register.consume_front("=")) {
    // The operand follows any return types.
    StringRef Rest = Before.drop_front(Before.rfind(')') + 1).ltrim();
    const StringRef ID = takeName(Rest);
    Resources[ID] = (ID + "[" + Register + "]").str();
    Text.insert(ID.end() - Before.begin(),
                ("[" + Register + ":" + Register + "]").str());
  }
  replaceFirst(Text, ":unbound]", ":*]");
  Operands = (Text + ", space=" + Space).str();
}

void Respeller::respellDeclaration(StringRef Head, std::string Operands) {
  Out += Head;
  for (const auto &[Flag, Suffix] : UAVFlags)
    if (replaceFirst(Operands, Flag))
      Out += Suffix;
  const auto Is = [&](Opcode Op) {
    return Head.equals_insensitive(getInfo(Op).Mnemonic);
  };
  if (Is(Opcode::DclGlobalFlags))
    llvm::replace(Operands, ',', '|');
  if (Is(Opcode::DclOutputTopology) && StringRef(Operands).trim() == "point")
    Operands = " pointlist";
  replaceFirst(Operands, "control_point_patch_", "patch");
  takeResourceName(Head, Operands);
  respellRange(Operands);
  if (Is(Opcode::DclConstantBuffer))
    Buffers.emplace_back(StringRef(Operands).split(',').first.trim());
  for (StringRef Text = Operands; !Text.empty();) {
    Out += lookUp(OperandWords, lookUp(DeclarationWords, takeName(Text)));
    Out += Text.take_front();
    Text = Text.substr(1);
  }
}

static bool isRegister(StringRef Word) {
  const StringRef Name = Word.rtrim("0123456789");
  return any_of(getRegisterTable(), [&](const RegisterInfo &Info) {
    return Info.Spelling.equals_insensitive(Name);
  });
}

/// Whether an unknown constant can only be the shader's single constant
/// register, because its swizzle, at the start of \p Text, reaches w.
bool Respeller::isOnlyConstant(StringRef Text) const {
  if (Buffers.size() != 1 || !StringRef(Buffers.front()).ends_with("[1]") ||
      !Text.consume_front("."))
    return false;
  const StringRef Swizzle = takeName(Text);
  return Swizzle.contains('w') && Swizzle.ltrim(ComponentLetters).empty();
}

/// Takes an operand that starts with a name, at least as far as the name goes.
Error Respeller::respellName(StringRef &Text) {
  StringRef Rest = Text;
  const StringRef Name = takeName(Rest);
  // An element of an array of resources has its index in its name.
  constexpr size_t MaxIndexLength = 16;
  const size_t IndexLength = Rest.take_front(MaxIndexLength).find(']') + 1;
  for (const size_t Length : {Name.size() + IndexLength, Name.size()})
    if (const auto Found = Resources.find(Text.take_front(Length));
        Found != Resources.end() && !Rest.starts_with("(")) {
      Out += Found->second;
      Text = Text.drop_front(Length);
      return Error::success();
    }

  const StringRef Word = lookUp(OperandWords, Name);
  const bool HasNumber = isDigit(Name.back());
  if (Constants.isVariable(Name) && !Rest.starts_with("(")) {
    if (isRegister(Name) && HasNumber)
      return makeError("'{0}' is both a register and a constant; turn off "
                       "RenderDoc's setting DXBC_Disassembly_FriendlyNaming",
                       Name);
    Expected<std::string> Operand = Constants.takeOperand(Text);
    if (!Operand)
      return Operand.takeError();
    Out += *Operand;
    return Error::success();
  }
  Text = Rest;
  if (isRegister(Word) &&
      (HasNumber || Word.size() > 2 || !Rest.starts_with(".")))
    Out += Word;
  else if (isOnlyConstant(Rest))
    Out += StringRef(Buffers.front()).drop_back(strlen("[1]")).str() + "[0]";
  else if (Name == "oUnsupported")
    return makeError("this operand is missing; make the listing from the "
                     "bytecode, with --target=asm");
  else
    return makeError("the listing does not say which register '{0}' is; give "
                     "the shader's bytecode with --original, or turn off "
                     "RenderDoc's setting DXBC_Disassembly_FriendlyNaming",
                     Name);
  return Error::success();
}

Error Respeller::respellOperands(StringRef Text) {
  // For each open parenthesis, what closes it.
  SmallVector<char> Closers;
  while (!Text.empty()) {
    const char C = Text.front();
    const bool InImmediate = !Closers.empty() && Closers.back() == ')';
    if (C == '"' || Text.starts_with("//") || Text.starts_with("/*")) {
      Out += std::exchange(Text, "");
    } else if (Text.consume_front("abs(")) {
      Out += Closers.emplace_back('|');
    } else if (Text.consume_front("[precise")) {
      Out += "[precise";
    } else if (C == '.' || C == '{' || isDigit(C)) {
      // A swizzle, an annotation or a number follows.
      Out += C;
      Text = C == '{' ? Text.drop_front().ltrim() : Text.drop_front();
      Out += lookUp(OperandWords, takeName(Text));
    } else if (!InImmediate && (isAlpha(C) || C == '_' || C == '$')) {
      if (Error E = respellName(Text))
        return E;
    } else {
      if (C == '(')
        Closers.push_back(')');
      Out += C == ')' && !Closers.empty() ? Closers.pop_back_val() : C;
      Text = Text.drop_front();
    }
  }
  return Error::success();
}

Error Respeller::respellLine(StringRef Line) {
  StringRef Text = Line;
  consumeNumber(Text);
  Text = Text.ltrim();
  if (Text.starts_with(HashTitle))
    return Error::success();
  Out.append(Line.size() - Text.size(), ' ');
  if (Text.empty() || !isAlpha(Text.front())) {
    Out += Text;
    return Error::success();
  }
  if (Text.starts_with("amd_") || Text.starts_with("nv_"))
    return makeError("'{0}' stands for several instructions; turn off "
                     "RenderDoc's setting "
                     "DXBC_Disassembly_ProcessVendorShaderExts",
                     takeName(Text));
  // The head ends at the first space outside parentheses.
  unsigned Depth = 0;
  const StringRef Head = Text.take_while([&](char C) {
    trackParentheses(C, Depth);
    return Depth || !isSpace(C);
  });
  Text = Text.drop_front(Head.size());
  if (Head.starts_with("dcl_")) {
    respellDeclaration(respellHead(Head, Text), Text.split("//").first.str());
    return Error::success();
  }
  Out += respellHead(Head, Text);
  return respellOperands(Text);
}

Expected<std::string> renderdoc::respell(StringRef Text,
                                         const ShaderFile *Original) {
  Respeller Lines(Original);
  // With debug information, a blank line starts a quotation of the source: a
  // location, a line of HLSL, or both. The first has a location.
  bool HasSource = false, MayBeSource = false;
  unsigned Number = 0;
  for (const StringRef Line : split(Text, '\n')) {
    ++Number;
    StringRef Rest = Line;
    const bool MayQuote = MayBeSource && !consumeNumber(Rest);
    const bool IsLocation = MayQuote && isSourceLocation(Line);
    HasSource |= IsLocation;
    MayBeSource = IsLocation || Line.trim().empty();
    if (!MayQuote || !HasSource)
      if (Error E = Lines.respellLine(Line))
        return atLine(Number, std::nullopt,
                      inContext("in RenderDoc's listing", std::move(E)));
    Lines.Out += '\n';
  }
  return std::move(Lines.Out);
}
