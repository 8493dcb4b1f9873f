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
  Intersection = bitOf(Stage::Intersection),
  AnyHit = bitOf(Stage::AnyHit),
  ClosestHit = bitOf(Stage::ClosestHit),
  Miss = bitOf(Stage::Miss),
  Callable = bitOf(Stage::Callable),
  Raster = Vertex | Hull | Domain | Geometry | Pixel,
  Groups = bitOf(Stage::Compute) | Amplification | Mesh,
  Hits = Intersection | AnyHit | ClosestHit,
  Tracers = bitOf(Stage::RayGeneration) | ClosestHit | Miss,
  Rays = Hits | Tracers | Callable,
  All = Raster | Groups | Rays,
};

struct Row {
  const char *Name, *Overloads, *Signature;
  Value *(*Handler)(const Call &);
  unsigned Argument;
  uint16_t Stages;
};

constexpr Row Rows[] = {
#define DXIL_OP(Number, Name, Overloads, Signature, Stages, Handler, Argument) \
  {                                                                            \
      #Name,                                                                   \
      Overloads,                                                               \
      Signature,                                                               \
      lower##Handler,                                                          \
      static_cast<unsigned>(Argument),                                         \
      Stages},
#include "Operations.def"
};

static_assert(std::size(Rows) ==
                  static_cast<size_t>(Operation::StartInstanceLocation) + 1,
              "the table must have a row for each number");

/// Reads a signature, one type at a time.
class SignatureMatcher {
public:
  explicit SignatureMatcher(const Row &R)
      : Next(R.Signature), Overloads(R.Overloads) {}

  char peek() const { return *Next; }
  void skip() { ++Next; }

  bool match(Type *Ty) {
    switch (const char Letter = *Next++) {
    case '*':
    case 'H':
      return Ty->isStructTy();
    case 'k':
      return Ty->isIntegerTy();
    case 'o':
      return matchOverload(Ty);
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
  const uint64_t Number = getNumber(M, I);
  return Number < std::size(Rows) && getCallee(M, I).isOperation()
             ? Rows[Number].Name
             : "";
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
  bool Matches = Signature.match(getCallee(L.Source, I).ResultTy);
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

void shaderopt::dxil::lowerOperation(Lowering &L, const bc::Instruction &I) {
  const uint64_t Number = getNumber(L.Source, I);
  if (Number >= std::size(Rows)) {
    if (Number == UINT64_MAX)
      L.fail("the number of an operation must be a constant");
    else
      L.fail("unknown operation " + Twine(Number));
    return;
  }
  const Row &R = Rows[Number];
  if (!(R.Stages & bitOf(L.Shader->Stage))) {
    L.fail("a " + getEnumName(L.Shader->Stage) + " shader cannot use it");
    return;
  }
  if (*R.Signature && !checkOperands(L, I, R))
    return;
  L.B.setPrecise(L.P.IsPrecise ||
                 (I.FirstAttachment != bc::None &&
                  L.Source.getAttachment(I, "dx.precise") != bc::None));
  Value *Result =
      R.Handler(Call(L, I, static_cast<Operation>(Number), R.Argument));
  if (Result && I.Result != bc::None)
    L.define(I.Result, Slot::plain(Result));
}

Value *shaderopt::dxil::lowerUnsupported(const Call &C) {
  static constexpr const char *Causes[] = {
      "only a compiler's unfinished code has it",
      "sampler feedback is not supported", "wave matrices are not supported",
      "work graphs are not supported"};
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
  return L.getScalarType(Ty->isStructTy() ? Ty->getStructElementType(0) : Ty);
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
