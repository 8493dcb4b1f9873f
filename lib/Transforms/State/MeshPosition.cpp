//===- MeshPosition.cpp - The positions that a mesh shader writes ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites the stores of a position where they stand, or collects the
/// positions in workgroup memory and stores them at the end.
///
//===----------------------------------------------------------------------===//

#include "MeshPosition.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned Width = std::tuple_size_v<PositionParts>;

unsigned shaderopt::getStoredComponents(const OutputStoreOp &Store) {
  return maskTrailingOnes<unsigned>(getWidth(Store.getValue()->getType()))
         << Store.getComponent();
}

unsigned shaderopt::getStoredComponents(const StoreRun &Run) {
  unsigned Mask = 0;
  for (const OutputStoreOp *Store : Run)
    Mask |= getStoredComponents(*Store);
  return Mask;
}

PositionParts shaderopt::getInitialPosition(ShaderBuilder &B) {
  return {B.getFloat(0), B.getFloat(0), B.getFloat(0), B.getFloat(1)};
}

void shaderopt::storePosition(ShaderBuilder &B, unsigned Position,
                              const PositionParts &Parts, Value *Vertex) {
  if (!is_contained(Parts, nullptr)) {
    B.createOutputStore(Position, B.getIndex(0), 0, B.createVector(Parts),
                        Vertex);
    return;
  }
  for (const auto [Component, Part] : enumerate(Parts))
    if (Part)
      B.createOutputStore(Position, B.getIndex(0), Component, Part, Vertex);
}

std::optional<SmallVector<StoreRun>>
shaderopt::findStoreRuns(Function &F, unsigned Position) {
  SmallVector<StoreRun> Runs;
  bool IsOpen = false;
  for (Instruction &I : instructions(F)) {
    if (const auto *Load = dyn_cast<OutputLoadOp>(&I);
        Load && Load->getVarying() == Position)
      return std::nullopt;
    if (I.isTerminator() || isa<BarrierOp>(I))
      IsOpen = false;
    auto *Store = dyn_cast<OutputStoreOp>(&I);
    if (!Store || Store->getVarying() != Position)
      continue;
    if (!IsOpen || Runs.back().front()->getVertex() != Store->getVertex())
      Runs.emplace_back();
    Runs.back().push_back(Store);
    IsOpen = true;
  }
  return Runs;
}

static void takeParts(ShaderBuilder &B, const OutputStoreOp &Store,
                      PositionParts &Parts) {
  for (const unsigned N : seq(getWidth(Store.getValue()->getType())))
    Parts[Store.getComponent() + N] = B.createComponent(Store.getValue(), N);
}

void shaderopt::editStoreRun(ShaderBuilder &B, const StoreRun &Run,
                             function_ref<void(PositionParts &)> Edit) {
  B.SetInsertPoint(Run.back());
  PositionParts Parts = {};
  for (const OutputStoreOp *Store : Run)
    takeParts(B, *Store, Parts);
  Edit(Parts);
  storePosition(B, Run.back()->getVarying(), Parts, Run.back()->getVertex());
  for (OutputStoreOp *Store : Run)
    Store->eraseFromParent();
}

namespace {

/// The positions of a mesh, and their number, in workgroup memory.
class StagedPositions {
public:
  StagedPositions(ShaderBuilder &B, Interface &IF, Function &F)
      : B(B), IF(IF), F(F), Position(IF.findOutput(Builtin::Position)),
        MaxVertices(IF.Modes.OutputVertices),
        // A further vertex takes the accesses that are out of range.
        Memory(B.createGlobal(
            ArrayType::get(B.getFloatTy(), (uint64_t(MaxVertices) + 1) * Width),
            WorkgroupSpace, "positions")),
        Count(B.createGlobal(B.getInt32Ty(), WorkgroupSpace, "vertex_count")) {}

  void redirectAccesses();
  void addPrologue();
  void addEpilogue(function_ref<void(PositionParts &)> Edit);

private:
  Value *limit(Value *Vertex) {
    return B.createMath(Intrinsic::umin, {Vertex, B.getIndex(MaxVertices)});
  }
  Value *locate(Value *Vertex, unsigned Component);
  SmallVector<Value *, Width> load(Value *Vertex, unsigned First,
                                   unsigned Number);
  void store(Value *Vertex, const PositionParts &Parts);
  void createBarrier() {
    B.createBarrier(Scope::Workgroup, Scope::Workgroup, WorkgroupMemory);
  }
  Value *createWorkgroupSize();
  void forEachVertex(Value *End, function_ref<void(Value *)> Build);

  ShaderBuilder &B;
  Interface &IF;
  Function &F;
  unsigned Position, MaxVertices;
  GlobalVariable *Memory, *Count;
};

} // namespace

Value *StagedPositions::locate(Value *Vertex, unsigned Component) {
  Value *Index = B.CreateAdd(B.CreateMul(Vertex, B.getIndex(Width)),
                             B.getIndex(Component));
  return B.CreateGEP(Memory->getValueType(), Memory, {B.getIndex(0), Index});
}

SmallVector<Value *, Width> StagedPositions::load(Value *Vertex, unsigned First,
                                                  unsigned Number) {
  SmallVector<Value *, Width> Parts;
  for (const unsigned Component : seq(First, First + Number))
    Parts.push_back(B.CreateLoad(B.getFloatTy(), locate(Vertex, Component)));
  return Parts;
}

void StagedPositions::store(Value *Vertex, const PositionParts &Parts) {
  for (const auto [Component, Part] : enumerate(Parts))
    if (Part)
      B.CreateStore(Part, locate(Vertex, Component));
}

Value *StagedPositions::createWorkgroupSize() {
  Value *Product = B.getIndex(1);
  for (const auto [Size, Constant] :
       zip(IF.Modes.WorkgroupSize, IF.Modes.WorkgroupSizeConstants))
    Product = B.CreateMul(Product,
                          Constant == Unassigned
                              ? static_cast<Value *>(B.getIndex(Size))
                              : B.createSpecConstant(B.getInt32Ty(), Constant));
  return Product;
}

/// Builds a loop in which the invocations share the vertices below \p End.
void StagedPositions::forEachVertex(Value *End,
                                    function_ref<void(Value *)> Build) {
  Value *First = B.createBuiltinLoad(IF, Builtin::LocalInvocationIndex);
  Value *Step = createWorkgroupSize();
  BasicBlock *Before = B.GetInsertBlock(), *Header = B.createBlock(),
             *Body = B.createBlock(), *After = B.createBlock();
  B.CreateBr(Header);
  B.SetInsertPoint(Header);
  PHINode *Vertex = B.CreatePHI(B.getInt32Ty(), 2);
  B.CreateCondBr(B.CreateICmpULT(Vertex, End), Body, After);
  B.SetInsertPoint(Body);
  Build(Vertex);
  Vertex->addIncoming(First, Before);
  Vertex->addIncoming(B.CreateAdd(Vertex, Step), Body);
  B.CreateBr(Header);
  B.SetInsertPoint(After);
}

void StagedPositions::redirectAccesses() {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    B.SetInsertPoint(&I);
    if (const auto *Set = dyn_cast<SetMeshOutputsOp>(&I)) {
      B.CreateStore(Set->getVertices(), Count);
    } else if (const auto *Store = dyn_cast<OutputStoreOp>(&I);
               Store && Store->getVarying() == Position) {
      PositionParts Parts = {};
      takeParts(B, *Store, Parts);
      store(limit(Store->getVertex()), Parts);
      I.eraseFromParent();
    } else if (const auto *Load = dyn_cast<OutputLoadOp>(&I);
               Load && Load->getVarying() == Position) {
      I.replaceAllUsesWith(
          B.createVector(load(limit(Load->getVertex()), Load->getComponent(),
                              getWidth(I.getType()))));
      I.eraseFromParent();
    }
  }
}

void StagedPositions::addPrologue() {
  BasicBlock &Entry = F.getEntryBlock();
  BasicBlock *Rest = Entry.splitBasicBlock(Entry.getFirstNonPHIOrDbgOrAlloca());
  Entry.getTerminator()->eraseFromParent();
  for (Instruction &I : make_early_inc_range(*Rest))
    if (isa<AllocaInst>(I))
      I.moveBefore(Entry, Entry.end());
  B.SetInsertPoint(&Entry);
  B.CreateStore(B.getIndex(0), Count);
  forEachVertex(B.getIndex(MaxVertices),
                [&](Value *Vertex) { store(Vertex, getInitialPosition(B)); });
  createBarrier();
  B.CreateBr(Rest);
}

void StagedPositions::addEpilogue(function_ref<void(PositionParts &)> Edit) {
  BasicBlock *End = B.createBlock();
  for (BasicBlock &Block : F)
    if (&Block != End && isa<ReturnInst>(Block.back())) {
      Block.back().eraseFromParent();
      B.SetInsertPoint(&Block);
      B.CreateBr(End);
    }
  B.SetInsertPoint(End);
  createBarrier();
  forEachVertex(limit(B.CreateLoad(B.getInt32Ty(), Count)), [&](Value *Vertex) {
    PositionParts Parts;
    copy(load(Vertex, 0, Width), Parts.begin());
    Edit(Parts);
    storePosition(B, Position, Parts, Vertex);
  });
  B.CreateRetVoid();
}

void shaderopt::stagePositions(ShaderBuilder &B, Interface &IF, Function &F,
                               function_ref<void(PositionParts &)> Edit) {
  StagedPositions Staged(B, IF, F);
  Staged.redirectAccesses();
  Staged.addPrologue();
  Staged.addEpilogue(Edit);
}
