//===- TraceHandles.cpp - Traces handles to textures and images -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns Maxwell's texture and image handles into declared resources.
/// HandleSources.h finds where each handle comes from, HandleBinder.h declares
/// its resource, and HandleAccesses.h rewrites the accesses.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Maxwell/TraceHandles.h"
#include "HandleAccesses.h"
#include "HandleBinder.h"
#include "HandleSources.h"
#include "Recovery.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

class HandleTracer {
public:
  HandleTracer(Module &M, Interface &IF, const Host &Outside)
      : B(M), IF(IF), Outside(Outside), Binder(B, IF, Outside) {}

  Error run(ArrayRef<ShaderOp *> Ops);

  Leftovers Dead;

private:
  Error replace(ShaderOp &Op, const std::optional<HandleChoice> &Choice);
  void drop(ShaderOp &Op);

  ShaderBuilder B;
  Interface &IF;
  const Host &Outside;
  HandleBinder Binder;
};

} // namespace

Error HandleTracer::replace(ShaderOp &Op,
                            const std::optional<HandleChoice> &Choice) {
  auto *Query = dyn_cast<MaxwellQueryOp>(&Op);
  if (!Query && !all_of(Op.users(), isPlainAccess))
    return makeError(unsupported("the handle has a use that is not a 32-bit "
                                 "sample, load or store, or an atomic"));
  B.SetInsertPoint(&Op);
  Expected<BoundHandle> To =
      Choice ? Binder.bindChoice(Op, *Choice) : Binder.bindPool(Op);
  if (!To)
    return To.takeError();
  Dead.add(&Op);
  Dead.add(To->Handle);
  if (Query) {
    Op.replaceAllUsesWith(answerQuery(B, *Query, To->Handle, To->V));
    return Error::success();
  }
  for (User *U : make_early_inc_range(Op.users())) {
    auto &Access = *cast<ShaderOp>(U);
    B.SetInsertPoint(&Access);
    if (auto *Texture = dyn_cast<MaxwellTextureOp>(&Op))
      rewriteTextureAccess(B, Binder, *Texture, Access, *To);
    else
      rewriteImageAccess(B, cast<MaxwellImageOp>(Op), Access, *To);
    Dead.erase(&Access);
  }
  return Error::success();
}

/// Removes the accesses of \p Op, which then give zeros.
void HandleTracer::drop(ShaderOp &Op) {
  auto Clear = [](Instruction &I) {
    if (!I.getType()->isVoidTy())
      I.replaceAllUsesWith(Constant::getNullValue(I.getType()));
  };
  Dead.add(&Op);
  if (isa<MaxwellQueryOp>(Op))
    return Clear(Op);
  while (!Op.use_empty()) {
    Instruction *Access = Op.user_back();
    for (User *U : Access->users())
      if (isa<ExtractValueInst>(U))
        for (User *Test : U->users())
          if (isa<IsResidentOp>(Test))
            Dead.replace(cast<Instruction>(Test), B.getTrue());
    Clear(*Access);
    Dead.erase(Access);
  }
}

Error HandleTracer::run(ArrayRef<ShaderOp *> Ops) {
  // Trace all handles first, since rewriting erases instructions that a trace
  // may pass through.
  SmallVector<std::optional<HandleChoice>, 8> Choices;
  std::optional<OriginAnalysis> Origins;
  for (auto [Number, Op] : enumerate(Ops)) {
    if (!Number || Op->getFunction() != Ops[Number - 1]->getFunction())
      Origins.emplace(*Op->getFunction());
    if (Choices.emplace_back(
            findHandle(B, IF, *Origins, Op->getArgOperandUse(0))))
      for (const HandleForm &Form : Choices.back()->Forms)
        Binder.noteStride(Form);
  }

  // Bind the queries last, so that they reuse the views that the accesses
  // declare.
  SmallVector<size_t, 16> Accesses, Queries;
  for (auto [Number, Op] : enumerate(Ops))
    (isa<MaxwellQueryOp>(Op) || isUsedOnlyBy<TextureLodOp>(*Op) ? Queries
                                                                : Accesses)
        .push_back(Number);
  for (size_t Number : concat<size_t>(Accesses, Queries)) {
    ShaderOp &Op = *Ops[Number];
    Error E = replace(Op, Choices[Number]);
    if (!E)
      continue;
    // Each of the three operations has its origin last.
    auto *Origin = cast<ConstantInt>(Op.getArgOperand(Op.arg_size() - 1));
    E = atCode(Origin->getZExtValue(), std::move(E));
    if (!Outside.Lenient ||
        (!isa<MaxwellQueryOp>(Op) && !all_of(Op.users(), isPlainAccess)))
      return E;
    reportWarning(B.getContext(), toString(std::move(E)) + SkipNotice);
    drop(Op);
  }
  return Error::success();
}

PreservedAnalyses TraceHandlesPass::run(Module &M, ModuleAnalysisManager &AM) {
  SmallVector<ShaderOp *, 16> Ops = findOps(
      M, {OpCode::MaxwellTexture, OpCode::MaxwellImage, OpCode::MaxwellQuery});
  Interface *IF = Ops.empty() ? nullptr : getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  size_t First = IF->Resources.size();
  HandleTracer Tracer(M, *IF, Outside);
  reportError(M.getContext(), Tracer.run(Ops));
  Tracer.Dead.sweep();
  markCoherent(M, *IF, First);
  return PreservedAnalyses::none();
}
