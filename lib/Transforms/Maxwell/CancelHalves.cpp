//===- CancelHalves.cpp - Cancels the packing of halves -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes the packing and unpacking of halves between Maxwell's half-precision
/// instructions. It traces each 16-bit half of a word back to the instruction
/// that produced it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Maxwell/CancelHalves.h"
#include "Recovery.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// How far a half, or a value that may be one, is followed.
constexpr unsigned MaxDepth = 6;

namespace {

struct HalfOf {
  Value *Word;
  unsigned Index;

  uint32_t select(uint64_t Bits) const { return uint16_t(Bits >> 16 * Index); }
  bool isZero() const {
    auto *Known = dyn_cast<ConstantInt>(Word);
    return Known && select(Known->getZExtValue()) == 0;
  }
};

} // namespace

/// Sees through the moves of whole halves.
static HalfOf findSource(HalfOf H, unsigned Depth = MaxDepth) {
  HalfOf Zero = {Constant::getNullValue(H.Word->getType()), 0};
  Value *X, *Y;
  uint64_t N;
  if (Depth-- == 0)
    return H;
  if (match(H.Word, m_Shl(m_Value(X), m_SpecificInt(16))))
    return H.Index ? findSource({X, 0}, Depth) : Zero;
  if (match(H.Word, m_LShr(m_Value(X), m_SpecificInt(16))))
    return H.Index ? Zero : findSource({X, 1}, Depth);
  if (match(H.Word, m_And(m_Value(X), m_ConstantInt(N))) &&
      (H.select(N) == 0 || H.select(N) == UINT16_MAX))
    return H.select(N) ? findSource({X, H.Index}, Depth) : Zero;
  if (match(H.Word, m_Or(m_Value(X), m_Value(Y)))) {
    HalfOf First = findSource({X, H.Index}, Depth);
    HalfOf Second = findSource({Y, H.Index}, Depth);
    return First.isZero() ? Second : Second.isZero() ? First : H;
  }
  if (auto *Insert = dyn_cast<BitInsertOp>(H.Word);
      Insert && match(Insert->getCount(), m_SpecificInt(16)) &&
      match(Insert->getOffset(), m_ConstantInt(N)) && (N == 0 || N == 16))
    return findSource(N / 16 == H.Index ? HalfOf{Insert->getField(), 0}
                                        : HalfOf{Insert->getX(), H.Index},
                      Depth);
  return H;
}

static std::optional<HalfOf> matchUnpacked(Value *V) {
  Value *Vector;
  uint64_t Index;
  if (!V || !match(V, m_ExtractElt(m_Value(Vector), m_ConstantInt(Index))) ||
      Index > 1 || !isa<UnpackHalf2x16Op>(Vector))
    return std::nullopt;
  return HalfOf{cast<UnpackHalf2x16Op>(Vector)->getX(), unsigned(Index)};
}

static APFloat convert(APFloat Number, const fltSemantics &To, bool &Inexact) {
  Number.convert(To, APFloat::rmNearestTiesToEven, &Inexact);
  return Number;
}

/// Whether a half can hold the float \p V, so that packing does not round it.
static bool isHalf(Value *V, unsigned Depth = MaxDepth) {
  if (auto *Known = dyn_cast<ConstantFP>(V)) {
    bool Inexact;
    convert(Known->getValue(), APFloat::IEEEhalf(), Inexact);
    return !Inexact;
  }
  if (matchUnpacked(V) || isa<QuantizeOp>(V))
    return true;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == 0)
    return false;
  // These give one of their operands, or change only its sign.
  bool Keeps = isa<SelectInst, NClampOp>(I) || match(I, m_FNeg(m_Value())) ||
               match(I, m_FAbs(m_Value())) ||
               match(I, m_Intrinsic<Intrinsic::minimumnum>()) ||
               match(I, m_Intrinsic<Intrinsic::maximumnum>());
  return Keeps && all_of(I->operands(), [&](Value *Operand) {
           return !Operand->getType()->isFloatTy() ||
                  isHalf(Operand, Depth - 1);
         });
}

/// What unpacking the half \p H gives, if that is known without doing it.
static Value *foldUnpack(HalfOf H) {
  H = findSource(H);
  if (auto *Known = dyn_cast<ConstantInt>(H.Word)) {
    bool Inexact;
    APFloat Half(APFloat::IEEEhalf(),
                 APInt(16, H.select(Known->getZExtValue())));
    return ConstantFP::get(Known->getContext(),
                           convert(Half, APFloat::IEEEsingle(), Inexact));
  }
  auto *Pack = dyn_cast<PackHalf2x16Op>(H.Word);
  Value *Packed = Pack ? findScalarElement(Pack->getX(), H.Index) : nullptr;
  return Packed && isHalf(Packed) ? Packed : nullptr;
}

/// The bits that packing gives the float \p V, if they are known.
static std::optional<HalfOf> findBits(ShaderBuilder &B, Value *V) {
  auto *Known = dyn_cast_or_null<ConstantFP>(V);
  if (!Known)
    return matchUnpacked(V);
  bool Inexact;
  APFloat Half = convert(Known->getValue(), APFloat::IEEEhalf(), Inexact);
  return HalfOf{B.getInt(Half.bitcastToAPInt().zext(32)), 0};
}

static Value *foldPack(ShaderBuilder &B, PackHalf2x16Op &Pack) {
  if (auto *Unpack = dyn_cast<UnpackHalf2x16Op>(Pack.getX()))
    return Unpack->getX();
  std::optional<HalfOf> Low = findBits(B, findScalarElement(Pack.getX(), 0));
  std::optional<HalfOf> High = findBits(B, findScalarElement(Pack.getX(), 1));
  if (!Low || !High)
    return nullptr;
  if (Low->Word == High->Word && Low->Index == 0 && High->Index == 1)
    return Low->Word;
  B.SetInsertPoint(&Pack);
  Value *First = Low->Index ? B.CreateLShr(Low->Word, 16)
                            : B.CreateAnd(Low->Word, UINT16_MAX);
  return B.CreateOr(First, High->Index ? B.CreateAnd(High->Word, ~0u << 16)
                                       : B.CreateShl(High->Word, 16));
}

/// Folds the arithmetic whose operands have become constants, on the way to the
/// next pack.
static Value *foldArithmetic(Instruction &I) {
  if (auto *Quantize = dyn_cast<QuantizeOp>(&I)) {
    // A second flush changes nothing.
    return isa<QuantizeOp>(Quantize->getX()) ? Quantize->getX() : nullptr;
  }
  ShaderFolder Folder;
  if (auto *Binary = dyn_cast<BinaryOperator>(&I))
    return Folder.FoldBinOp(Binary->getOpcode(), I.getOperand(0),
                            I.getOperand(1));
  if (auto *Unary = dyn_cast<UnaryOperator>(&I))
    return Folder.FoldUnOpFMF(Unary->getOpcode(), I.getOperand(0), {});
  return nullptr;
}

PreservedAnalyses CancelHalvesPass::run(Module &M, ModuleAnalysisManager &) {
  if (findOps(M, {OpCode::PackHalf2x16, OpCode::UnpackHalf2x16}).empty())
    return PreservedAnalyses::all();
  ShaderBuilder B(M);
  Leftovers Dead;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      for (Instruction &I : *Block) {
        std::optional<HalfOf> Unpacked = matchUnpacked(&I);
        auto *Pack = dyn_cast<PackHalf2x16Op>(&I);
        if (Value *New = Unpacked ? foldUnpack(*Unpacked)
                         : Pack   ? foldPack(B, *Pack)
                                  : foldArithmetic(I))
          Dead.replace(&I, New);
      }
  }
  return Dead.sweep();
}
