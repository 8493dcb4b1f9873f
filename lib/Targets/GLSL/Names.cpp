//===- Names.cpp - GLSL identifiers ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes identifiers valid and unique, and avoids the words that GLSL, its
/// extensions and its preprocessor reserve.
///
//===----------------------------------------------------------------------===//

#include "Names.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

static constexpr size_t MaxNameLength = 96;

// clang-format off
/// Sorted. `length` is here since a member of that name would read as a method.
static constexpr llvm::StringLiteral Keywords[] = {
    "VULKAN", "accelerationStructureEXT", "accelerationStructureNV", "active",
    "asm", "attribute", "bool", "break", "buffer",
    "callableDataEXT", "callableDataInEXT", "case", "cast", "centroid", "class",
    "coherent", "common", "const", "continue", "default", "defined", "demote",
    "devicecoherent", "discard", "do", "double", "else", "enum", "extern",
    "external", "false", "filter", "fixed", "flat", "float", "for", "goto",
    "half", "highp", "hitAttributeEXT", "if", "ignoreIntersectionEXT", "in",
    "inline", "inout", "input", "int", "interface", "invariant", "layout",
    "length", "long", "lowp", "mediump", "namespace", "noinline", "nonprivate",
    "nontemporal", "nonuniformEXT", "noperspective", "out", "output", "packed",
    "partition", "patch", "perprimitiveEXT", "perprimitiveNV", "pervertexEXT",
    "pervertexNV", "perviewNV", "precise", "precision", "public",
    "queuefamilycoherent", "rayPayloadEXT", "rayPayloadInEXT", "rayQueryEXT",
    "readonly", "resource", "restrict", "return", "sample",
    "shadercallcoherent", "shared", "short", "sizeof", "smooth", "static",
    "struct", "subgroupcoherent", "subroutine", "superp", "switch", "taskNV",
    "taskPayloadSharedEXT", "template", "terminateInvocation",
    "terminateRayEXT", "this", "true", "typedef", "uint", "uniform", "union",
    "unsigned", "using", "varying", "void", "volatile", "while",
    "workgroupcoherent", "writeonly",
};

/// The functions that the output may call, which a variable would hide. Sorted.
static constexpr llvm::StringLiteral Functions[] = {
    "EmitStreamVertex", "EmitVertex", "EndPrimitive", "EndStreamPrimitive",
    "abs", "acos", "acosh", "all", "any", "asin", "asinh", "atan", "atanh",
    "barrier", "bitCount", "ceil", "clamp", "cos", "cosh", "countLevels",
    "cross", "degrees", "determinant", "distance", "dot", "equal", "exp",
    "exp2", "faceforward", "findLSB", "findMSB", "floor", "fma", "fract",
    "frexp", "fwidth", "fwidthCoarse", "fwidthFine", "greaterThan",
    "greaterThanEqual", "groupMemoryBarrier", "imageLoad", "imageSamples",
    "imageSize", "imageStore", "imulExtended", "inverse", "inversesqrt",
    "isGreater", "isGreaterEqual", "isLess", "isLessEqual", "isinf", "isnan",
    "ldexp", "legacyDot", "legacyMul", "lessThan", "lessThanEqual", "log",
    "log2", "main", "matrixCompMult", "max", "maxNum", "min", "minNum", "mix",
    "mod", "modf", "mulHigh", "normalize", "not", "notEqual", "opaque",
    "opaqueZero", "outerProduct", "pack16", "pack32", "pack64", "pick", "pow",
    "quantizeToHalf", "radians", "reflect", "refract", "round", "roundEven",
    "runtimeZero", "saturate", "sign", "sin", "sinh", "smoothstep", "sqrt",
    "step", "subpassLoad", "tan", "tanh", "textureOffset", "textureSamples",
    "textureSize", "toInt", "toUint", "transpose", "trunc", "uaddCarry",
    "umulExtended", "unpack16", "unpack32", "unpack8", "usubBorrow",
};

/// How the names of whole families of such functions start.
static constexpr llvm::StringLiteral FunctionFamilies[] = {
    "atomicAdd", "atomicAnd", "atomicCompSwap", "atomicExchange", "atomicMax",
    "atomicMin", "atomicOr", "atomicXor", "bitfield", "dFd", "imageAtomic",
    "interpolateAt", "memoryBarrier", "packDouble", "packFloat", "packHalf",
    "packSnorm", "packUint", "packUnorm", "rayQuery", "subgroup", "texelFetch",
    "textureGather", "textureGrad", "textureLod", "textureProj", "textureQuery",
    "unpackDouble", "unpackFloat", "unpackHalf", "unpackSnorm", "unpackUint",
    "unpackUnorm",
};
// clang-format on

static bool consumeAny(StringRef &Name, ArrayRef<StringRef> Prefixes) {
  return llvm::any_of(
      Prefixes, [&](StringRef Prefix) { return Name.consume_front(Prefix); });
}

static bool startsWithDigit(StringRef Name) {
  return !Name.empty() && llvm::isDigit(Name.front());
}

/// Whether \p Name, after the prefix of a scalar type, names a type.
static bool isTypeStem(StringRef Name) {
  if (consumeAny(Name, {"vec", "mat"}))
    return startsWithDigit(Name);
  if (!consumeAny(Name, {"sampler", "texture", "image", "subpassInput"}))
    return false;
  return Name.empty() ||
         consumeAny(Name, {"1D", "2D", "3D", "MS", "External"}) ||
         llvm::is_contained({"Buffer", "Shadow", "Cube", "CubeArray",
                             "CubeShadow", "CubeArrayShadow"},
                            Name);
}

static bool isTypeName(StringRef Name) {
  if (isTypeStem(Name))
    return true;
  return consumeAny(Name, {"b", "d", "f", "h", "i", "u"}) &&
         isTypeStem(Name.drop_while(llvm::isDigit));
}

static bool isKeyword(StringRef Name) {
  return llvm::binary_search(Keywords, Name) || isTypeName(Name) ||
         Name.ends_with("EXT") || Name.ends_with("NV");
}

static bool isTakenGlobally(StringRef Name) {
  if ((Name.size() == 1 && CounterNames.contains(Name)) ||
      (Name.front() == 't' && startsWithDigit(Name.drop_front()) &&
       llvm::all_of(Name.drop_front(), llvm::isDigit)))
    return true;
  if (Name.starts_with(LinkNamePrefix) &&
      startsWithDigit(Name.drop_front(LinkNamePrefix.size())))
    return true;
  return llvm::binary_search(Functions, Name) || Name.ends_with("ARB") ||
         Name.contains("BitsTo") ||
         llvm::any_of(FunctionFamilies, [Name](StringRef Family) {
           return Name.front() == Family.front() && Name.starts_with(Family);
         });
}

static bool isReserved(StringRef Name, NameTable::ScopeKind Scope) {
  // Most names have an underscore, and few of GLSL's do.
  if (Name.contains('_'))
    return Name.ends_with("_t") || Name == "atomic_uint" || Name == "row_major";
  return isKeyword(Name) ||
         (Scope == NameTable::Global && isTakenGlobally(Name));
}

/// Joins the runs of letters and digits with single underscores, since names
/// with two in a row are reserved.
static void joinWords(StringRef Text, SmallVectorImpl<char> &Name) {
  Text = Text.take_front(MaxNameLength);
  Name.resize_for_overwrite(Text.size());
  char *const Start = Name.data(), *Next = Start;
  for (const char C : Text) {
    if (llvm::isAlnum(C))
      *Next++ = C;
    else if (Next != Start && Next[-1] != '_')
      *Next++ = '_';
  }
  Name.truncate(Next - Start - (Next != Start && Next[-1] == '_'));
}

StringRef NameTable::claim(const Twine &Wanted, StringRef Suffix) {
  llvm::SmallString<64> Buffer, Name;
  joinWords(Wanted.toStringRef(Buffer), Name);
  if (Name.empty())
    Name = "unnamed";
  // With a number after it, `gl` would be reserved too.
  if (llvm::isDigit(Name.front()) || Name.starts_with("spirv_") ||
      Name.starts_with(MacroPrefix) ||
      (Name.str().starts_with_insensitive("gl") &&
       (Name.size() == 2 || Name[2] == '_')))
    Name.insert(Name.begin(), '_');
  // WebGL keeps these for itself, with or without an underscore before them.
  if (Name == "webgl" || Name.starts_with("webgl_"))
    Name.insert(Name.begin(), 'x');
  Name += Suffix;

  auto [Entry, IsNew] = Taken.try_emplace(Name, 0);
  if (IsNew && !isReserved(Name, Scope))
    return Entry->first();
  unsigned &Number = Entry->second;
  do {
    Buffer.clear();
    (Name + "_" + Twine(++Number)).toVector(Buffer);
    std::tie(Entry, IsNew) = Taken.try_emplace(Buffer, 0);
  } while (!IsNew);
  return Entry->first();
}
