//===- Variables.cpp - Writes variables -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares and accesses private and shared memory, payloads, constant tables
/// and specialization constants.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Variables.h"
#include "FunctionWriter.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

/// A table is broken into lines of about this many columns.
static constexpr unsigned TableLineWidth = 64;

static unsigned getLength(const Type *T) {
  return T->isArrayTy() ? T->getArrayNumElements() : 0;
}

static const Constant *getInitializer(const GlobalVariable &G) {
  return G.getAddressSpace() == PrivateSpace && G.hasInitializer() &&
                 !isa<UndefValue>(G.getInitializer())
             ? G.getInitializer()
             : nullptr;
}

/// Whether glslang takes the literal for \p F as a constant, with these bits.
/// It folds a signalling `float` wrongly, and does not fold the functions that
/// make the other widths from bits.
static bool hasConstantForm(const APFloat &F) {
  return &F.getSemantics() == &APFloat::IEEEsingle()
             ? !F.isSignaling()
             : F.isZero() || F.isNormal();
}

static bool hasConstantForm(const Constant *K) {
  if (const auto *Float = dyn_cast<ConstantFP>(K))
    return hasConstantForm(Float->getValue());
  if (const auto *Data = dyn_cast<ConstantDataSequential>(K))
    return !Data->getElementType()->isFloatingPointTy() ||
           all_of(seq(Data->getNumElements()), [&](uint64_t I) {
             return hasConstantForm(Data->getElementAsAPFloat(I));
           });
  return all_of(K->operand_values(), [](const Value *Part) {
    return hasConstantForm(cast<Constant>(Part));
  });
}

/// An initializer cannot mention RuntimeZeroName, so a variable that starts
/// with a signalling `float` holds bits.
static ExprType getElementType(const ValueInfo &Info) {
  const Type *T = getVariableType(Info.V);
  const ExprType Own =
      getExprType(T->isArrayTy() ? T->getArrayElementType() : T, Info.Signed);
  const auto *G = dyn_cast<GlobalVariable>(Info.V);
  const Constant *Initial = G ? getInitializer(*G) : nullptr;
  return Initial && Own.Scalar == ScalarType::F32 && !hasConstantForm(Initial)
             ? Own.with(ScalarType::U32)
             : Own;
}

/// Whether \p G is an array that a loop clears, which is shorter to write.
static bool isCleared(const GlobalVariable &G) {
  const Constant *Initial = getInitializer(G);
  return Initial && Initial->isNullValue() && G.getValueType()->isArrayTy();
}

static StringRef getDefaultName(const GlobalVariable &G) {
  switch (G.getAddressSpace()) {
  case PrivateSpace:
    return G.isConstant() ? "table" : "variable";
  case WorkgroupSpace:
    return "memory";
  case HitAttributeSpace:
  case HitObjectAttributeSpace:
    return "attributes";
  default:
    return "payload";
  }
}

const Expr *FunctionWriter::getArrayOrValue(ValueInfo &Info) {
  if (Info.X)
    return Info.X;
  const ExprType Type = getElementType(Info);
  if (const auto *G = dyn_cast<GlobalVariable>(Info.V))
    return Info.X = B.name(
               C.Names.claim(G->hasName() ? G->getName() : getDefaultName(*G)),
               Type, /*IsKnown=*/G->isConstant());
  Variable *V = B.variable(Type);
  V->Length = getLength(getVariableType(Info.V));
  V->Name = V->Length ? "array" : "";
  V->Persists = true;
  return Info.X = B.local(V);
}

const Expr *FunctionWriter::getPlace(const Value *Pointer) {
  const std::optional<VariableElement> Element =
      matchVariableElement(const_cast<Value *>(Pointer));
  if (!Element)
    return refuse(Pointer, "a pointer is not legal");
  const Expr *Whole = getArrayOrValue(*Values.find(Element->Variable));
  if (!Element->Index)
    return Whole;
  // The host may make an array longer than its type says.
  const auto *G = dyn_cast<GlobalVariable>(Element->Variable);
  const bool IsSpecialized =
      G && !isa<Constant>(Element->Index) && getSpecializedLength(*G);
  return C.element(
      Whole, get(Element->Index),
      IsSpecialized ? 0 : getLength(getVariableType(Element->Variable)),
      Whole->Type);
}

/// Payloads are known by their locations, which are their numbers here.
const Expr *FunctionWriter::getPayloadLocation(const Value *Pointer) {
  if (!isa<GlobalVariable>(Pointer))
    return refuse(Pointer, "a payload is not a whole variable");
  ValueInfo &Info = *Values.find(Pointer);
  getArrayOrValue(Info);
  return B.integer(Values.getIndex(Info));
}

void FunctionWriter::clearArrays() {
  for (ValueInfo &Info : Values) {
    const auto *G = dyn_cast<GlobalVariable>(Info.V);
    if (!G)
      return;
    if (!isCleared(*G) || G->use_empty() ||
        !isLegalVariableType(G->getValueType()))
      continue;
    const Expr *Array = getArrayOrValue(Info);
    const Expr *Counter = Body.copy(B.integer(0));
    Body.open(Stmt::Loop);
    Body.open(Stmt::If, B.binary(glsl::Operator::GreaterEqual, Counter,
                                 getLength(G->getValueType())));
    Body.jump(Stmt::Break);
    Body.close();
    Body.assign(B.index(Array, Counter, Array->Type),
                B.literal(Array->Type, 0));
    Body.assign(Counter, B.binary(glsl::Operator::Add, Counter, 1));
    Body.close();
  }
}

/// A float whose default has no constant form is declared as its bits.
static ScalarType getDeclaredType(const SpecConstant &K) {
  if (!isFloat(K.Type))
    return K.Type;
  const unsigned Bits = getBitWidth(K.Type);
  const APFloat Default(Bits == 16   ? APFloat::IEEEhalf()
                        : Bits == 32 ? APFloat::IEEEsingle()
                                     : APFloat::IEEEdouble(),
                        APInt(64, K.Default).zextOrTrunc(Bits));
  return hasConstantForm(Default) ? K.Type
                                  : getIntegerType(Bits, /*Signed=*/false);
}

const Expr *FunctionWriter::getSpecConstant(unsigned Index) {
  const SpecConstant &K = C.IF.SpecConstants[Index];
  StringRef &Name = SpecConstantNames[Index];
  if (Name.empty())
    Name = K.Name.empty() ? C.Names.claim("constant" + Twine(K.ID))
                          : C.Names.claim(K.Name);
  const ScalarType Declared = getDeclaredType(K);
  return B.reinterpret(!C.Env.has(Native::SpecializationConstants)
                           ? B.name(Name, Declared, /*IsKnown=*/true)
                           : B.specialized(Name, Declared),
                       K.Type);
}

void FunctionWriter::declareSpecConstants(raw_ostream &OS) {
  // glslang keeps the number in a bit field.
  constexpr unsigned MaxID = 2046;
  for (auto [K, Name] : zip_equal(C.IF.SpecConstants, SpecConstantNames)) {
    if (Name.empty())
      continue;
    if (C.Env.has(Native::SpecializationConstants)) {
      if (K.ID > MaxID)
        C.refuse(ErrorKind::Limit,
                 "specialization id " + Twine(K.ID) +
                     " is too large for GLSL, which allows ids up to 2046");
      OS << "layout(constant_id = " << K.ID << ") ";
    }
    const ScalarType Type = getDeclaredType(K);
    printType(OS << "const ", Type);
    OS << ' ' << Name << " = ";
    if (C.Env.has(Native::SpecializationConstants)) {
      printExpr(OS, B.literal(Type, K.Default));
    } else {
      // The host may define the macro as a number of any type.
      printType(OS, Type);
      OS << '(' << MacroPrefix << K.ID << ')';
    }
    OS << ";\n";
  }
}

void FunctionWriter::defineMacros(raw_ostream &OS) {
  if (C.Env.has(Native::SpecializationConstants))
    return;
  for (auto [Index, K, Name] :
       enumerate(C.IF.SpecConstants, SpecConstantNames)) {
    if (Name.empty() && !is_contained(C.IF.Modes.WorkgroupSizeConstants, Index))
      continue;
    OS << "\n#ifndef " << MacroPrefix << K.ID << "\n#define " << MacroPrefix
       << K.ID << ' ';
    printExpr(OS, B.literal(getDeclaredType(K), K.Default));
    OS << "\n#endif\n";
  }
}

/// Null unless specialization constants give the length of \p G.
const Expr *FunctionWriter::getSpecializedLength(const GlobalVariable &G) {
  for (const SpecializedArray &Array : C.IF.SpecializedArrays) {
    if (Array.Variable != G.getName() || getInitializer(G))
      continue;
    const Expr *Length = nullptr;
    for (const unsigned Index : Array.Constants) {
      const Expr *Factor = B.convert(getSpecConstant(Index), ScalarType::I32);
      Length = Length ? B.binary(glsl::Operator::Mul, Length, Factor) : Factor;
    }
    if (Length)
      return B.binary(glsl::Operator::Add,
                      B.binary(glsl::Operator::Mul, Length, Array.Scale),
                      Array.Extra);
  }
  return nullptr;
}

static StringRef getStorageQualifier(const GlobalVariable &G, ExprType Type) {
  switch (G.getAddressSpace()) {
  case WorkgroupSpace:
    return "shared ";
  case TaskPayloadSpace:
    return "taskPayloadSharedEXT ";
  case RayPayloadSpace:
    return "rayPayloadEXT ";
  case IncomingRayPayloadSpace:
    return "rayPayloadInEXT ";
  case HitAttributeSpace:
    return "hitAttributeEXT ";
  case HitObjectAttributeSpace:
    return "hitObjectAttributeEXT ";
  case CallableDataSpace:
    return "callableDataEXT ";
  case IncomingCallableDataSpace:
    return "callableDataInEXT ";
  default:
    return G.isConstant() && getInitializer(G) && !isCleared(G) &&
                   (!isFloat(Type.Scalar) || hasConstantForm(getInitializer(G)))
               ? "const "
               : "";
  }
}

void FunctionWriter::declareGlobal(raw_ostream &OS, const ValueInfo &Info) {
  const auto &G = *cast<GlobalVariable>(Info.V);
  const ExprType Type = Info.X->Type;
  const unsigned Length = getLength(G.getValueType());
  if (G.getAddressSpace() >= RayPayloadSpace &&
      G.getAddressSpace() != HitAttributeSpace)
    OS << "layout(location = " << Values.getIndex(Info) << ") ";
  printType(OS << getStorageQualifier(G, Type), Type);
  OS << ' ' << Info.X->Text;
  if (Length) {
    const Expr *Specialized = getSpecializedLength(G);
    printExpr(OS << '[', Specialized ? Specialized : B.integer(Length));
    OS << ']';
  }

  const Constant *Initial = isCleared(G) ? nullptr : getInitializer(G);
  if (Initial && !Length) {
    printExpr(OS << " = ", get(Initial, Type.Scalar));
  } else if (Initial) {
    const bool HasLists = C.Env.has(Native::InitializerLists);
    OS << " = ";
    if (!HasLists)
      printType(OS, Type);
    OS << (HasLists ? "{" : "[](");
    uint64_t LineEnd = 0;
    for (unsigned I = 0; I != Length; ++I) {
      const bool StartsLine = OS.tell() >= LineEnd;
      OS << (StartsLine ? "\n    " : " ");
      if (StartsLine)
        LineEnd = OS.tell() + TableLineWidth;
      printExpr(OS, get(Initial->getAggregateElement(I), Type.Scalar));
      OS << (I + 1 != Length ? "," : HasLists ? "\n}" : "\n)");
    }
  }
  OS << ";\n";
}
