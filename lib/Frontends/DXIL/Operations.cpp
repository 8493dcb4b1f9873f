//===- Operations.cpp - Calls of DXIL's operations ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks a call against the table of operations, and runs its handler.
///
//===----------------------------------------------------------------------===//

#include "Operations.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;
using d3d::SignatureKind;

namespace {

constexpr unsigned bitOf(Stage S) { return 1U << static_cast<unsigned>(S); }

enum StageSet : uint16_t {
  Vertex = bitOf(Stage::Vertex),
  Hull = bitOf(Stage::Hull),
  Domain = bitOf(Stage::Domain),
  Geometry = bitOf(Stage::Geometry),
  Pixel = bitOf(Stage::Pixel),
  Amplification = bitOf(Stage::Amplification),
  Mesh = bitOf(Stage::Mesh),
  RayGeneration = bitOf(Stage::RayGeneration),
  Intersection = bitOf(Stage::Intersection),
  AnyHit = bitOf(Stage::AnyHit),
  ClosestHit = bitOf(Stage::ClosestHit),
  Miss = bitOf(Stage::Miss),
  Callable = bitOf(Stage::Callable),
  Raster = Vertex | Hull | Domain | Geometry | Pixel,
  Groups = bitOf(Stage::Compute) | Amplification | Mesh,
  Hits = Intersection | AnyHit | ClosestHit,
  Tracers = RayGeneration | ClosestHit | Miss,
  Rays = Hits | Tracers | Callable,
  All = Raster | Groups | Rays,
};

struct Row {
  const char *Name, *Overloads, *Signature;
  Value *(*Handler)(const Call &);
  unsigned Argument;
  uint16_t Stages;
  uint16_t Number;
};

constexpr Row Rows[] = {
#define DXIL_OP(Number, Name, Overloads, Signature, Stages, Handler, Argument) \
  {#Name,                                                                      \
   Overloads,                                                                  \
   Signature,                                                                  \
   lower##Handler,                                                             \
   static_cast<unsigned>(Argument),                                            \
   Stages,                                                                     \
   Number},
#include "Operations.def"
};

/// Null if DXIL has no operation of this number.
const Row *findRow(uint64_t Number) {
  // Only the last numbers have gaps.
  if (Number < std::size(Rows) && Rows[Number].Number == Number)
    return &Rows[Number];
  const Row *Found =
      partition_point(Rows, [&](const Row &R) { return R.Number < Number; });
  return Found != std::end(Rows) && Found->Number == Number ? Found : nullptr;
}

/// Reads a signature, one type at a time.
class SignatureMatcher {
public:
  explicit SignatureMatcher(const Row &R)
      : Next(R.Signature), Overloads(R.Overloads) {}

  char peek() const { return *Next; }
  void skip() { ++Next; }
  bool matchResult(Type *Ty) {
    if (*Next == 'o' || Ty->isStructTy())
      return match(Ty);
    return matchElements(Ty, [&](Type *Element) { return match(Element); });
  }

  bool match(Type *Ty) {
    switch (const char Letter = *Next++) {
    case '*':
    case 'H':
    case 'O':
      return Ty->isStructTy();
    case 'k':
      return Ty->isIntegerTy();
    case 'o':
      return matchElements(
          Ty, [&](Type *Element) { return matchOverload(Element); });
    case 'V':
      return Ty->isVectorTy() && matchWidth(Ty) &&
             matchOverload(Ty->getScalarType());
    case 'R':
      return Ty->isStructTy() && Ty->getNumContainedTypes() == TexelWidth + 1 &&
             Ty->subtypes().back()->isIntegerTy(32) &&
             matchOverloads(Ty->subtypes().drop_back());
    case 'C':
      return Ty->isStructTy() && Ty->getNumContainedTypes() != 0 &&
             Ty->getNumContainedTypes() <= CHAR_BIT &&
             matchOverloads(Ty->subtypes());
    case '{':
      return Ty->isStructTy() &&
             all_of(Ty->subtypes(),
                    [&](Type *Member) {
                      return peek() != '}' && match(Member);
                    }) &&
             *Next++ == '}';
    default:
      return Letter == getLetter(Ty);
    }
  }

private:
  static constexpr unsigned TexelWidth = 4;

  static char getLetter(Type *Ty) {
    switch (Ty->getTypeID()) {
    case Type::VoidTyID:
      return 'v';
    case Type::HalfTyID:
      return 'h';
    case Type::FloatTyID:
      return 'f';
    case Type::DoubleTyID:
      return 'd';
    case Type::PointerTyID:
      return 'p';
    case Type::IntegerTyID:
      return getIntegerLetter(Ty->getIntegerBitWidth());
    default:
      return '?';
    }
  }

  static char getIntegerLetter(unsigned Bits) {
    constexpr char ByLogarithm[] = "b??csil";
    return isPowerOf2_32(Bits) ? ByLogarithm[Log2_32(Bits)] : '?';
  }

  /// All vectors of a call are equally long.
  bool matchWidth(Type *Ty) {
    Width = Width ? Width : getWidth(Ty);
    return Width == getWidth(Ty);
  }
  /// Matches the elements of \p Ty, if the operation takes vectors.
  template <typename Fn> bool matchElements(Type *Ty, Fn Match) {
    return std::strchr(Overloads, '<')
               ? matchWidth(Ty) && Match(Ty->getScalarType())
               : Match(Ty);
  }
  bool matchOverload(Type *Ty) {
    if (!Overload && std::strchr(Overloads, getLetter(Ty)))
      Overload = Ty;
    return Ty == Overload;
  }

  bool matchOverloads(ArrayRef<Type *> Types) {
    return all_of(Types, [&](Type *Ty) { return matchOverload(Ty); });
  }

  const char *Next, *Overloads;
  Type *Overload = nullptr;
  unsigned Width = 0;
};

} // namespace

static const bc::Function &getCallee(const bc::Module &M,
                                     const bc::Instruction &I) {
  return M.Functions[M.Values[I.Operands[0]].Data];
}

/// The first operand of a call, if that is a constant.
static uint64_t getNumber(const bc::Module &M, const bc::Instruction &I) {
  if (I.Opcode != Instruction::Call || I.Operands.size() < 2)
    return UINT64_MAX;
  return M.getInteger(I.Operands[1]).value_or(UINT64_MAX);
}

StringRef shaderopt::dxil::getOperationName(const bc::Module &M,
                                            const bc::Instruction &I) {
  const Row *R = findRow(getNumber(M, I));
  return R && getCallee(M, I).isOperation() ? R->Name : "";
}

void Lowering::forEachCall(Operation Op,
                           function_ref<void(const bc::Instruction &)> Visit) {
  constexpr unsigned LeastOperands = 3;
  for (const bc::Instruction &I : Source.Instructions)
    if (I.Operands.size() >= LeastOperands &&
        getNumber(Source, I) == static_cast<uint64_t>(Op) &&
        getCallee(Source, I).isOperation())
      Visit(I);
}

static bool checkOperands(Lowering &L, const bc::Instruction &I, const Row &R) {
  SignatureMatcher Signature(R);
  bool Matches = Signature.matchResult(getCallee(L.Source, I).ResultTy);
  if (Matches)
    Signature.skip();
  for (const bc::ValueID ID : I.Operands.drop_front(2)) {
    const char Letter = Signature.peek();
    Matches = Matches && Letter && Signature.match(L.Source.Values[ID].Ty);
    if (!Matches)
      break;
    if (Letter == 'k' && !L.Source.getInteger(ID))
      L.fail("an operand must be a constant");
    else if (Letter == 'H' && L.getSlot(ID).Kind != Slot::Handle)
      L.fail("a handle has no known resource");
  }
  if (!Matches || Signature.peek())
    L.fail("the call has the wrong types");
  return !L.failed();
}

static void lowerEachElement(Call &C, const Row &R, unsigned Width) {
  SmallVector<Value *, 4> Results;
  for (; C.Lane != Width; ++C.Lane) {
    Results.push_back(R.Handler(C));
    if (C.L.failed())
      return;
  }
  C.L.defineParts(C.I.Result, Results);
}

void shaderopt::dxil::lowerOperation(Lowering &L, const bc::Instruction &I) {
  const uint64_t Number = getNumber(L.Source, I);
  const Row *Found = findRow(Number);
  if (!Found) {
    if (Number == UINT64_MAX)
      L.fail("the number of an operation must be a constant");
    else
      L.fail("unknown operation " + Twine(Number));
    return;
  }
  const Row &R = *Found;
  if (!(R.Stages & bitOf(L.Shader->Stage))) {
    L.fail("a " + getEnumName(L.Shader->Stage) + " shader cannot use it");
    return;
  }
  if (*R.Signature && !checkOperands(L, I, R))
    return;
  L.B.setPrecise(L.P.IsPrecise ||
                 (I.FirstAttachment != bc::None &&
                  L.Source.getAttachment(I, "dx.precise") != bc::None));
  Call C(L, I, static_cast<Operation>(Number), R.Argument);
  if (Type *Ty = getCallee(L.Source, I).ResultTy;
      Ty->isVectorTy() && *R.Signature)
    return lowerEachElement(C, R, getWidth(Ty));
  Value *Result = R.Handler(C);
  if (Result && I.Result != bc::None)
    L.define(I.Result, Slot::plain(Result));
}

Value *shaderopt::dxil::lowerUnsupported(const Call &C) {
  static constexpr const char *Causes[] = {
      "this operation is internal to the compiler, and not valid in DXIL",
      "wave matrices are not supported", "work graphs are not supported",
      "a custom hit kind and custom attributes are not supported",
      "cooperative vectors are not supported"};
  return C.L.fail(ErrorKind::Unsupported, Causes[C.argument()]);
}

unsigned Call::constantBelow(unsigned N, uint64_t Limit) const {
  if (constant(N) < Limit)
    return constant(N);
  L.fail("operand " + Twine(N + 1) + " cannot be " + Twine(constant(N)));
  return 0;
}

Type *Call::resultType() const {
  Type *Ty = getCallee(L.Source, I).ResultTy;
  return L.getScalarType(
      (Ty->isStructTy() ? Ty->getStructElementType(0) : Ty)->getScalarType());
}

Value *Call::returnParts(function_ref<Value *(unsigned)> MakePart) const {
  SmallVector<Value *, 8> Parts(
      L.Source.Values[I.Result].Ty->getStructNumElements());
  for (const auto [N, Part] : enumerate(Parts))
    if (usedParts() >> N & 1)
      Part = MakePart(N);
  L.defineParts(I.Result, Parts);
  return nullptr;
}

Value *Call::returnComponents(Value *Vector) const {
  return returnParts([&](unsigned N) { return B.createComponent(Vector, N); });
}

Value *Call::valueOf(Expected<Value *> Result) const {
  return L.check(Result.takeError()) ? *Result : nullptr;
}
