//===- MakeKernel.cpp - Shader IR as SPIR ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a compute shader into an OpenCL kernel. It gives the entry point its
/// arguments, moves variables to OpenCL's address spaces, and replaces each
/// operation.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenCL/MakeKernel.h"
#include "Kernel.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/OpenCL/AssignArguments.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::opencl;

/// The flags of OpenCL's `barrier` and `mem_fence`.
static constexpr unsigned LocalFence = 1, GlobalFence = 2;

static MDNode *makeNumbers(ShaderBuilder &B, ArrayRef<unsigned> Numbers) {
  SmallVector<Metadata *, 3> Operands;
  for (const unsigned N : Numbers)
    Operands.push_back(ConstantAsMetadata::get(B.getInt32(N)));
  return MDNode::get(B.getContext(), Operands);
}

/// Replaces the entry point with a function that takes the buffers.
static Function &createKernel(ShaderBuilder &B, const Interface &IF) {
  unsigned Count = 0;
  for (const Resource &R : IF.Resources)
    if (R.Binding != Unassigned)
      Count = std::max(Count, R.Binding + R.Count * ArgumentsPerBuffer);
  SmallVector<Type *> Parameters;
  while (Parameters.size() < Count)
    Parameters.append({B.getPtrTy(GlobalSpace), B.getInt32Ty()});

  Module &M = B.getModule();
  Function *Entry = M.getFunction(IF.EntryPoints.front().Name);
  Function *Kernel =
      Function::Create(FunctionType::get(B.getVoidTy(), Parameters, false),
                       GlobalValue::ExternalLinkage, "", M);
  Kernel->setCallingConv(CallingConv::SPIR_KERNEL);
  Kernel->setMetadata("reqd_work_group_size",
                      makeNumbers(B, IF.Modes.WorkgroupSize));
  Kernel->splice(Kernel->end(), Entry);
  Kernel->takeName(Entry);
  Entry->eraseFromParent();
  return *Kernel;
}

/// Splits parallel edges. A phi in SPIR-V names each predecessor once, and the
/// translator does not ensure that.
static void mergeParallelEdges(Instruction &Terminator) {
  SmallPtrSet<BasicBlock *, 8> Seen;
  for (unsigned I = 0; I != Terminator.getNumSuccessors(); ++I) {
    BasicBlock *Target = Terminator.getSuccessor(I);
    if (Target->phis().empty() || Seen.insert(Target).second)
      continue;
    // It redirects the given edge, and the later ones.
    const unsigned First =
        find(successors(&Terminator), Target).getSuccessorIndex();
    SplitKnownCriticalEdge(
        &Terminator, First,
        CriticalEdgeSplittingOptions().setMergeIdenticalEdges());
  }
}

/// SPIR-V wants each block after those that dominate it.
static void arrangeBlocks(Function &F) {
  EliminateUnreachableBlocks(F);
  for (BasicBlock &Block : F)
    mergeParallelEdges(*Block.getTerminator());
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    Block->moveAfter(&F.back());
}

/// Gives \p Old's accesses to \p New, which may be in another address space.
static void replaceVariable(GlobalVariable &Old, Value &New) {
  for (Use &U : make_early_inc_range(Old.uses())) {
    U.set(&New);
    if (auto *Element = dyn_cast<GetElementPtrInst>(U.getUser()))
      Element->mutateType(New.getType());
  }
  Old.eraseFromParent();
}

static void moveVariable(ShaderBuilder &B, Function &Kernel,
                         GlobalVariable &Old) {
  Type *T = Old.getValueType();
  const bool IsShared = Old.getAddressSpace() == WorkgroupSpace;
  if (!IsShared && !Old.isConstant()) {
    B.SetInsertPoint(Kernel.getEntryBlock().begin());
    Value *Local = B.CreateAlloca(T);
    if (Old.hasInitializer())
      B.CreateStore(Old.getInitializer(), Local);
    return replaceVariable(Old, *Local);
  }
  // Use Clang's naming scheme for a kernel's variables, by which drivers find
  // them.
  auto *New = new GlobalVariable(
      B.getModule(), T, !IsShared, GlobalValue::InternalLinkage,
      IsShared || !Old.hasInitializer() ? UndefValue::get(T)
                                        : Old.getInitializer(),
      Kernel.getName() + "." + Old.getName(), &Old, GlobalValue::NotThreadLocal,
      IsShared ? unsigned(WorkgroupSpace) : ConstantSpace);
  replaceVariable(Old, *New);
}

static void moveVariables(ShaderBuilder &B, Function &Kernel) {
  const auto Globals = to_vector_of<Constant *>(
      make_pointer_range(Kernel.getParent()->globals()));
  convertUsersOfConstantsToInstructions(Globals);
  for (Constant *Global : Globals)
    moveVariable(B, Kernel, *cast<GlobalVariable>(Global));
}

static Value *queryWorkItem(ShaderBuilder &B, StringRef Name, unsigned Axis) {
  return B.CreateTrunc(callLibrary(B, Name, B.getInt64Ty(), B.getIndex(Axis)),
                       B.getInt32Ty());
}

static Value *getLocalIndex(ShaderBuilder &B, const Interface &IF) {
  Value *Index = B.getIndex(0);
  for (const unsigned Axis : {2, 1, 0}) {
    Index = B.CreateMul(Index, B.getIndex(IF.Modes.WorkgroupSize[Axis]));
    Index = B.CreateAdd(Index, queryWorkItem(B, "get_local_id", Axis));
  }
  return Index;
}

static Expected<Value *> lowerInput(ShaderBuilder &B, const Interface &IF,
                                    const InputLoadOp &Load) {
  const Builtin Kind = IF.Inputs[Load.getVarying()].Builtin;
  StringRef Name;
  switch (Kind) {
  case Builtin::LocalInvocationIndex:
    return getLocalIndex(B, IF);
  case Builtin::LocalInvocationId:
    Name = "get_local_id";
    break;
  case Builtin::GlobalInvocationId:
    Name = "get_global_id";
    break;
  case Builtin::WorkgroupId:
    Name = "get_group_id";
    break;
  case Builtin::NumWorkgroups:
    Name = "get_num_groups";
    break;
  default:
    return makeError(
        unsupported("OpenCL output does not have the built-in {0}"),
        getEnumName(Kind));
  }
  SmallVector<Value *, 3> Components;
  for (unsigned I = 0; I != getWidth(Load.getType()); ++I)
    Components.push_back(queryWorkItem(B, Name, Load.getComponent() + I));
  return B.createVector(Components);
}

static Expected<Value *> lowerBarrier(ShaderBuilder &B, const BarrierOp &Op) {
  if (Op.getExecution() == Scope::Subgroup)
    return makeError(
        unsupported("OpenCL output does not have subgroup barriers"));
  const unsigned Flags = (Op.getClasses() & WorkgroupMemory ? LocalFence : 0) |
                         (Op.getClasses() & BufferMemory ? GlobalFence : 0);
  const bool Waits = Op.getExecution() == Scope::Workgroup;
  // `barrier` orders memory only within the workgroup.
  if (Flags && (!Waits || Op.getMemory() == Scope::Device))
    callLibrary(B, "mem_fence", B.getVoidTy(), B.getIndex(Flags));
  if (Waits)
    callLibrary(B, "barrier", B.getVoidTy(), B.getIndex(Flags));
  return nullptr;
}

static Value *lowerSpecConstant(ShaderBuilder &B, const SpecConstant &Constant,
                                Type *T) {
  Value *Default =
      B.CreateBitCast(B.getIntN(T->getScalarSizeInBits(), Constant.Default), T);
  return callLibrary(B, "__spirv_SpecConstant", T,
                     {B.getInt32(Constant.ID), Default}, /*IsSigned=*/true);
}

/// Gives the call's result, if it has one.
static Expected<Value *> lowerCall(ShaderBuilder &B, const Interface &IF,
                                   CallInst &Call) {
  switch (getOpCode(&Call)) {
  case OpCode::BufferLoad:
  case OpCode::BufferStore:
  case OpCode::BufferAtomic:
  case OpCode::BufferSize:
    if (!isa<HandleOp>(Call.getArgOperand(0)))
      return makeError(
          unsupported("OpenCL output does not have device addresses"));
    return lowerBufferAccess(B, IF, cast<ShaderOp>(Call));
  case OpCode::SharedAtomic: {
    const auto &Op = cast<SharedAtomicOp>(Call);
    return createAtomic(B, Op.getPointer(), Op.getKind(), Op.getValue(),
                        Op.getExpected());
  }
  case OpCode::InputLoad:
    return lowerInput(B, IF, cast<InputLoadOp>(Call));
  case OpCode::Barrier:
    return lowerBarrier(B, cast<BarrierOp>(Call));
  case OpCode::SpecConstant:
    return lowerSpecConstant(
        B, IF.SpecConstants[cast<SpecConstantOp>(Call).getConstant()],
        Call.getType());
  case OpCode::True:
    return B.getTrue();
  case OpCode::ConvergenceEntry:
  case OpCode::ConvergenceLoop:
  case OpCode::ConvergencePoint:
    return nullptr;
  default:
    break;
  }
  if (Value *V = lowerMath(B, Call))
    return V;
  return makeError(unsupported("OpenCL output does not have the operation {0}"),
                   isa<ShaderOp>(Call) ? cast<ShaderOp>(Call).getInfo().Name
                                       : Call.getCalledOperand()->getName());
}

static Error lowerCalls(ShaderBuilder &B, const Interface &IF,
                        Function &Kernel) {
  SmallVector<CallInst *> Handles;
  for (Instruction &I : make_early_inc_range(instructions(Kernel))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      continue;
    if (getHandleKind(Call->getType())) {
      Handles.push_back(Call);
      continue;
    }
    B.SetInsertPoint(Call);
    Expected<Value *> Result = lowerCall(B, IF, *Call);
    if (!Result)
      return atSourceOf(*Call, Result.takeError());
    if (*Result)
      Call->replaceAllUsesWith(*Result);
    Call->eraseFromParent();
  }
  for (CallInst *Handle : Handles)
    Handle->eraseFromParent();
  return Error::success();
}

/// Removes what SPIR-V 1.2, or the bitcode reader of an older LLVM, lacks.
static void simplifyForms(ShaderBuilder &B, Function &F) {
  for (Instruction &I : instructions(F)) {
    I.dropPoisonGeneratingFlags();
    I.dropUnknownNonDebugMetadata();
    if (isa<FPMathOperator>(I))
      I.copyFastMathFlags(FastMathFlags());
    auto *Select = dyn_cast<SelectInst>(&I);
    if (Select && Select->getType()->isVectorTy() &&
        !Select->getCondition()->getType()->isVectorTy()) {
      B.SetInsertPoint(Select);
      Select->setCondition(B.createVector(SmallVector<Value *, 4>(
          getWidth(Select->getType()), Select->getCondition())));
    }
  }
}

static void describeModule(ShaderBuilder &B) {
  Module &M = B.getModule();
  while (!M.named_metadata_empty())
    M.eraseNamedMetadata(&*M.named_metadata_begin());
  const Triple SPIR("spir64-unknown-unknown");
  M.setTargetTriple(SPIR);
  M.setDataLayout(SPIR.computeDataLayout());
  M.setSourceFileName("");
  M.getOrInsertNamedMetadata("opencl.ocl.version")
      ->addOperand(makeNumbers(B, {1, 2}));
}

static Error makeKernel(Module &M, const Interface &IF) {
  ShaderBuilder B(M);
  describeModule(B);
  Function &Kernel = createKernel(B, IF);
  arrangeBlocks(Kernel);
  moveVariables(B, Kernel);
  if (Error E = lowerCalls(B, IF, Kernel))
    return E;
  // The translator's older LLVM cannot read today's debug information.
  StripDebugInfo(M);
  for (Function &F : make_early_inc_range(M)) {
    if (F.isIntrinsic())
      F.eraseFromParent();
    else
      simplifyForms(B, F);
  }
  return Error::success();
}

PreservedAnalyses MakeKernelPass::run(Module &M, ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  if (IF->Stage != Stage::Compute || isKernel(M))
    reportError(M.getContext(), "only a compute shader can become a kernel");
  else
    reportError(M.getContext(), makeKernel(M, *IF));
  return PreservedAnalyses::none();
}
