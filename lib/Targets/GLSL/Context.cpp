//===- Context.cpp - Extensions and helper functions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Keeps track of what a shader needs beyond core GLSL, and prints that.
///
//===----------------------------------------------------------------------===//

#include "Context.h"
#include "shaderopt/IR/Types.h"
#include "llvm/Support/raw_ostream.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

namespace {

/// What the rows of Extensions.def call the features.
namespace needs {
#define SHADER_FEATURE(Name, ...)                                              \
  [[maybe_unused]] constexpr std::optional<Feature> Name = Feature::Name;
#include "shaderopt/Support/Features.def"
constexpr std::optional<Feature> Any;
} // namespace needs

struct ExtensionInfo {
  const char *What;
  std::optional<Feature> Needs;
  const char *Vulkan;
  const char *OpenGL;

  const char *getName(const Environment &Env) const {
    return Env.isVulkan() ? Vulkan : OpenGL;
  }
};

/// In the text, `$` stands for the parameters' type, `@` for the result's, and
/// `#` for as many booleans.
struct HelperInfo {
  llvm::StringLiteral Name;
  llvm::StringLiteral Parameters;
  llvm::StringLiteral Body;
  /// Set if the result has other scalars than the parameters.
  std::optional<ScalarType> Result = std::nullopt;

  ExprType getResult(ExprType Parameter) const {
    return Parameter.with(Result.value_or(Parameter.Scalar));
  }
};

} // namespace

static constexpr ExtensionInfo ExtensionInfos[] = {
#define GLSL_EXTENSION(Name, What, Needs, Vulkan, OpenGL)                      \
  {What, needs::Needs, Vulkan, OpenGL},
#include "Extensions.def"
};
static_assert(std::size(ExtensionInfos) <= 64, "a bit for each in one word");

/// In the order of Helper. GLSL leaves open what `min`, `max` and `clamp` make
/// of a NaN.
static constexpr HelperInfo HelperInfos[] = {
    {"saturate", "$ x",
     "    return mix(clamp(x, $(0.0), $(1.0)), $(0.0), isnan(x));\n"},
    {"minNum", "$ a, $ b",
     "    return mix(mix(min(a, b), a, isnan(b)), b, isnan(a));\n"},
    {"maxNum", "$ a, $ b",
     "    return mix(mix(max(a, b), a, isnan(b)), b, isnan(a));\n"},
    {"mulHigh", "$ a, $ b",
     "    $ high, low;\n"
     "    umulExtended(a, b, high, low);\n"
     "    return high;\n"},
    {"mulHigh", "$ a, $ b",
     "    $ high, low;\n"
     "    imulExtended(a, b, high, low);\n"
     "    return high;\n"},
    {"quantizeToHalf", "$ x",
     "    uint bits = packHalf2x16(vec2(x, 0.0));\n"
     "    return unpackHalf2x16((bits & 0x7c00u) == 0u ? bits & 0x8000u : "
     "bits).x;\n"},
    {"toInt", "$ x",
     "    @ result = @(clamp(x, $(-2147483648.0), $(2147483520.0)));\n"
     "    result = mix(result, @(0x7fffffff), "
     "#(step($(2147483648.0), x)));\n"
     "    return mix(result, @(0), isnan(x));\n",
     ScalarType::I32},
    {"toUint", "$ x",
     "    @ result = @(clamp(x, $(0.0), $(4294967040.0)));\n"
     "    result = mix(result, @(0xffffffffu), "
     "#(step($(4294967296.0), x)));\n"
     "    return mix(result, @(0u), isnan(x));\n",
     ScalarType::U32},
};

ExprType glsl::getExprType(const llvm::Type *T, bool Signed) {
  unsigned Columns = 1;
  if (T->isArrayTy()) {
    Columns = T->getArrayNumElements();
    T = T->getArrayElementType();
  }
  const llvm::Type *Scalar = T->getScalarType();
  return {Scalar->isIntegerTy()
              ? getIntegerType(Scalar->getIntegerBitWidth(), Signed)
          : Scalar->isHalfTy()   ? ScalarType::F16
          : Scalar->isDoubleTy() ? ScalarType::F64
                                 : ScalarType::F32,
          getWidth(T), Columns};
}

void Context::refuse(const Twine &Cause) {
  if (Refusal.empty())
    Refusal = Cause.str();
}

Error Context::takeError() {
  return Refusal.empty() ? Error::success() : llvm::createStringError(Refusal);
}

void Context::require(Extension E) {
  const ExtensionInfo &Info = ExtensionInfos[unsigned(E)];
  if (!Info.getName(Env))
    return refuse(Twine("OpenGL lacks ") + Info.What);
  if (Info.Needs && !Env.has(*Info.Needs))
    return refuse(Twine("the device lacks ") + Info.What);
  if (E != Extension::DrawParameters || Env.API == API::OpenGL45)
    Extensions |= uint64_t(1) << unsigned(E);
}

void Context::requireUsedTypes() {
  if (B.uses(ScalarType::F16))
    require(Extension::Float16);
  if (B.uses(ScalarType::F64))
    require(Extension::Float64);
  if (B.uses(ScalarType::U8) || B.uses(ScalarType::I8))
    require(Extension::Int8);
  if (B.uses(ScalarType::U16) || B.uses(ScalarType::I16))
    require(Extension::Int16);
  if (B.uses(ScalarType::U64) || B.uses(ScalarType::I64))
    require(Extension::Int64);
}

const Expr *Context::callHelper(Helper H, ArrayRef<const Expr *> Arguments) {
  const std::pair Instance(H, Arguments.front()->Type);
  if (!llvm::is_contained(Helpers, Instance))
    Helpers.push_back(Instance);
  const HelperInfo &Info = HelperInfos[unsigned(H)];
  return B.call(Info.Name, Info.getResult(Instance.second), Arguments);
}

const Expr *Context::element(const Expr *Array, const Expr *Index,
                             unsigned Length, ExprType Type) {
  const unsigned Last = Length ? Length - 1 : INT32_MAX - 1;
  if (Index->Kind == Expr::Literal && Index->Bits > Last)
    Index = B.integer(Last);
  return B.index(Array, Index, Type);
}

void Context::declareType(raw_ostream &OS, ExprType Type) {
  B.noteUse(Type.Scalar);
  printType(OS, Type);
}

void Context::printHeader(raw_ostream &OS) const {
  OS << (Env.API == API::OpenGL45 ? "#version 450\n" : "#version 460\n");
  StringRef Previous;
  for (auto [I, Info] : llvm::enumerate(ExtensionInfos)) {
    if (!(Extensions >> I & 1))
      continue;
    const StringRef Name = Info.getName(Env);
    if (!Name.empty() && Name != std::exchange(Previous, Name))
      OS << "#extension " << Name << " : require\n";
  }
}

static void printWithTypes(raw_ostream &OS, StringRef Text, ExprType Type,
                           ExprType Result) {
  for (size_t At; (At = Text.find_first_of("$@#")) != StringRef::npos;) {
    printType(OS << Text.take_front(At), Text[At] == '$' ? Type
                                         : Text[At] == '@'
                                             ? Result
                                             : Type.with(ScalarType::Bool));
    Text = Text.drop_front(At + 1);
  }
  OS << Text;
}

void Context::printHelpers(raw_ostream &OS) const {
  for (auto [H, Type] : Helpers) {
    const HelperInfo &Info = HelperInfos[unsigned(H)];
    const ExprType Result = Info.getResult(Type);
    printType(OS << '\n', Result);
    printWithTypes(OS << ' ' << Info.Name << '(', Info.Parameters, Type,
                   Result);
    printWithTypes(OS << ") {\n", Info.Body, Type, Result);
    OS << "}\n";
  }
}
