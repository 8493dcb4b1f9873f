//===- FitAccesses.cpp - Gives accesses their best width ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Merges and splits loads and stores to the width that takes a target the
/// fewest instructions.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/FitAccesses.h"
#include "shaderopt/Analysis/BufferViews.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Transforms/Scalar/DeadCode.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

static constexpr unsigned WordSize = 4;

namespace {

/// The stores to one row of an output that nothing has observed yet.
struct PendingRow {
  SmallVector<OutputStoreOp *, 4> Stores;
  /// A bit for each component that they write.
  unsigned Written = 0;
};

class AccessFitter {
public:
  AccessFitter(Module &M, const Interface &IF, BuilderCache *Cache)
      : IF(IF), B(M, Cache) {}

  void run(BasicBlock &Block);

private:
  /// Identifies a row: two values and two numbers, by kind of load.
  using RowKey = std::tuple<Value *, Value *, Type *, uint64_t>;

  struct Row {
    CallInst *First;
    unsigned FirstComponent;
    /// The load of all of it, once a second load has asked for that.
    Value *Whole = nullptr;
  };

  void replaceByPart(CallInst &Load, Value *Whole, unsigned First);
  void mergeLoad(CallInst &Load, const RowKey &Key, unsigned Component,
                 unsigned RowWidth, function_ref<Value *(Type *)> LoadRow);
  void visit(InputLoadOp &Load);
  void visit(BufferLoadOp &Load);
  void visit(BufferStoreOp &Store);
  void visit(OutputStoreOp &Store);
  void splitLoad(BufferLoadOp &Load);
  const Resource *getPlainResource(Value *Handle) const;

  const Interface &IF;
  ShaderBuilder B;
  SmallDenseMap<RowKey, Row, 16> Rows;
  /// By varying.
  SmallDenseMap<unsigned, PendingRow, 8> Pending;
  SmallVector<BufferLoadOp *, 16> VectorLoads;
};

} // namespace

/// The resource behind \p Handle, unless its declared layout decides.
const Resource *AccessFitter::getPlainResource(Value *Handle) const {
  auto *Bound = dyn_cast<HandleOp>(Handle);
  const Resource *R = Bound ? &IF.Resources[Bound->getResource()] : nullptr;
  return R && !R->ExactLayout ? R : nullptr;
}

void AccessFitter::replaceByPart(CallInst &Load, Value *Whole, unsigned First) {
  B.SetInsertPoint(&Load);
  const unsigned Width = getWidth(Load.getType());
  Load.replaceAllUsesWith(
      Width == 1 ? B.createComponent(Whole, First)
                 : B.CreateShuffleVector(
                       Whole, to_vector(seq<int>(First, First + Width))));
}

void AccessFitter::mergeLoad(CallInst &Load, const RowKey &Key,
                             unsigned Component, unsigned RowWidth,
                             function_ref<Value *(Type *)> LoadRow) {
  auto [Place, IsNew] = Rows.try_emplace(Key, Row{&Load, Component});
  Row &R = Place->second;
  if (IsNew) {
    if (getWidth(Load.getType()) == RowWidth)
      R.Whole = &Load;
    return;
  }
  if (!R.Whole) {
    B.SetInsertPoint(R.First);
    R.Whole = LoadRow(withWidth(Load.getType(), RowWidth));
    replaceByPart(*R.First, R.Whole, R.FirstComponent);
  }
  replaceByPart(Load, R.Whole, Component);
}

void AccessFitter::visit(InputLoadOp &Load) {
  const unsigned Index = Load.getVarying();
  if (IF.Inputs[Index].Components == 1)
    return;
  mergeLoad(Load, {Load.getRow(), Load.getVertex(), nullptr, Index},
            Load.getComponent(), IF.Inputs[Index].Components, [&](Type *T) {
              return B.createInputLoad(T, Index, Load.getRow(), 0,
                                       Load.getVertex());
            });
}

void AccessFitter::visit(BufferLoadOp &Load) {
  const Resource *R = getPlainResource(Load.getBuffer());
  Type *T = Load.getType();
  if (!R || !isValueType(T))
    return;
  if (T->isVectorTy())
    VectorLoads.push_back(&Load);
  const unsigned Stride = Load.getStride();
  const unsigned Start = alignDown(Load.getOffset(), RowSize);
  if (R->Descriptor != Descriptor::UniformBuffer || Stride % RowSize)
    return;
  mergeLoad(Load,
            {Load.getBuffer(), Load.getIndex(), T->getScalarType(),
             Make_64(Stride, Start)},
            Load.getOffset() % RowSize / WordSize, RowSize / WordSize,
            [&](Type *Row) {
              return B.createBufferLoad(Row, Load.getBuffer(), Load.getIndex(),
                                        Stride, Start);
            });
}

void AccessFitter::splitLoad(BufferLoadOp &Load) {
  Type *T = Load.getType();
  const bool OnlyParts = all_of(Load.users(), [&](User *U) {
    uint64_t Lane;
    return match(U, m_ExtractElt(m_Value(), m_ConstantInt(Lane))) &&
           Lane < getWidth(T);
  });
  const Resource &R = *getPlainResource(Load.getBuffer());
  const bool StaysWhole = R.Descriptor == Descriptor::UniformBuffer ||
                          isVectorAccess(R, Load.getAddress(), T);
  if (!OnlyParts || (StaysWhole && !Load.hasOneUse()))
    return;
  std::array<Value *, 4> Parts = {};
  for (User *Extract : Load.users())
    Parts[cast<ConstantInt>(Extract->getOperand(1))->getZExtValue()] = Extract;
  B.SetInsertPoint(&Load);
  for (auto [Lane, Part] : enumerate(Parts))
    if (Part)
      Part = B.createBufferLoad(T->getScalarType(), Load.getBuffer(),
                                Load.getIndex(), Load.getStride(),
                                Load.getOffset() +
                                    Lane * T->getScalarSizeInBits() / 8);
  for (User *Extract : Load.users())
    Extract->replaceAllUsesWith(
        Parts[cast<ConstantInt>(Extract->getOperand(1))->getZExtValue()]);
}

void AccessFitter::visit(BufferStoreOp &Store) {
  const Resource *R = getPlainResource(Store.getBuffer());
  Value *V = Store.getValue();
  Type *T = V->getType();
  if (!R || !T->isVectorTy() || !isa<InsertElementInst, Constant>(V) ||
      isVectorAccess(*R, Store.getAddress(), T))
    return;
  B.SetInsertPoint(&Store);
  for (unsigned Lane : seq(getWidth(T)))
    B.createBufferStore(Store.getBuffer(), Store.getIndex(), Store.getStride(),
                        Store.getOffset() + Lane * T->getScalarSizeInBits() / 8,
                        B.createComponent(V, Lane));
  Store.eraseFromParent();
}

void AccessFitter::visit(OutputStoreOp &Store) {
  const unsigned Index = Store.getVarying();
  PendingRow &P = Pending[Index];
  // Another row or vertex may be this one at run time.
  if (!P.Stores.empty() && (P.Stores[0]->getRow() != Store.getRow() ||
                            P.Stores[0]->getVertex() != Store.getVertex()))
    P = {};
  P.Stores.push_back(&Store);
  P.Written |= maskTrailingOnes<unsigned>(getWidth(Store.getValue()->getType()))
               << Store.getComponent();
  const unsigned Width = IF.Outputs[Index].Components;
  if (P.Written != maskTrailingOnes<unsigned>(Width))
    return;
  if (P.Stores.size() > 1) {
    B.SetInsertPoint(&Store);
    SmallVector<Value *, 4> Components(Width);
    for (OutputStoreOp *Part : P.Stores)
      for (unsigned Lane : seq(getWidth(Part->getValue()->getType())))
        Components[Part->getComponent() + Lane] =
            B.createComponent(Part->getValue(), Lane);
    B.createOutputStore(Index, Store.getRow(), 0, B.createVector(Components),
                        Store.getVertex());
    for (OutputStoreOp *Part : P.Stores)
      Part->eraseFromParent();
  }
  P = {};
}

void AccessFitter::run(BasicBlock &Block) {
  for (Instruction &I : make_early_inc_range(Block)) {
    switch (const OpCode Code = getOpCode(&I)) {
    case OpCode::None:
      break;
    case OpCode::InputLoad:
      visit(static_cast<InputLoadOp &>(I));
      break;
    case OpCode::BufferLoad:
      visit(static_cast<BufferLoadOp &>(I));
      break;
    case OpCode::BufferStore:
      visit(static_cast<BufferStoreOp &>(I));
      break;
    case OpCode::OutputStore:
      visit(static_cast<OutputStoreOp &>(I));
      break;
    default:
      if (Code == OpCode::OutputLoad || Code == OpCode::EmitVertex ||
          getOpInfo(Code).Effect >= Effect::Synchronizes)
        Pending.clear();
    }
  }
  for (BufferLoadOp *Load : VectorLoads)
    splitLoad(*Load);
  Rows.clear();
  Pending.clear();
  VectorLoads.clear();
}

PreservedAnalyses FitAccessesPass::run(Module &M, ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  AccessFitter Fitter(M, *IF, getBuilderCache(M, AM));
  for (Function &F : M) {
    if (F.empty())
      continue;
    for (BasicBlock &Block : F)
      Fitter.run(Block);
    removeDeadCode(F);
  }
  return PreservedAnalyses::none();
}
