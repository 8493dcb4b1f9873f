//===- IndexMembers.cpp - Leads indices to members ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a run-time index into a constant buffer into an index into one array
/// member. It factors the constant terms and multipliers out of the index of
/// each load.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Readability/IndexMembers.h"
#include "shaderopt/Analysis/BufferLayout.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/ValueFacts.h"
#include "shaderopt/Transforms/Scalar/DeadCode.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;
using namespace llvm::PatternMatch;

/// The same address with one operation less in its index. Where the new index
/// is small, neither form wraps.
static std::optional<BufferAddress> peel(BufferAddress Address, unsigned Size) {
  Value *X = nullptr;
  uint64_t N = 0, Stride = Address.Stride, Offset = Address.Offset;
  if (match(Address.Index, m_AddLike(m_Value(X), m_ConstantInt(N))))
    Offset += N * Stride;
  else if (match(Address.Index, m_Shl(m_Value(X), m_ConstantInt(N))) && N < 32)
    Stride <<= N;
  else if (match(Address.Index, m_c_Mul(m_Value(X), m_ConstantInt(N))) &&
           N != 0)
    Stride *= N;
  else
    return std::nullopt;
  if (Stride >= Size || Offset >= Size)
    return std::nullopt;
  return BufferAddress{X, unsigned(Stride), unsigned(Offset)};
}

static void setAddress(BufferLoadOp &Load, BufferAddress Address) {
  Type *Word = Address.Index->getType();
  Load.setArgOperand(BufferAccessOp::IndexArg, Address.Index);
  Load.setArgOperand(BufferAccessOp::StrideArg,
                     ConstantInt::get(Word, Address.Stride));
  Load.setArgOperand(BufferAccessOp::OffsetArg,
                     ConstantInt::get(Word, Address.Offset));
}

static void rewrite(BufferLoadOp &Load, const Interface &IF, const Resource &R,
                    bool HasMembers, ValueFacts &Facts) {
  constexpr size_t MaxForms = 5;
  const unsigned Size = R.Size ? R.Size : MaxUniformBufferSize;
  SmallVector<BufferAddress, MaxForms> Forms = {Load.getAddress()};
  while (Forms.size() != MaxForms) {
    const std::optional<BufferAddress> Next = peel(Forms.back(), Size);
    if (!Next)
      break;
    Forms.push_back(*Next);
  }
  for (const BufferAddress &Form : reverse(Forms)) {
    if (!HasMembers)
      break;
    const uint64_t Greatest = Facts.getRange(Form.Index, Load.getParent())
                                  .getUnsignedMax()
                                  .getZExtValue();
    if (Greatest < Size &&
        findBufferPath(IF, R.Layout, /*IsExact=*/false, Form,
                       Load.getType()->getScalarType(), Greatest)) {
      setAddress(Load, Form);
      setGreatestIndex(Load, Greatest);
      return;
    }
  }
  setAddress(Load, *std::prev(find_if(Forms, [&](const BufferAddress &Form) {
               return Form.Stride != Load.getStride();
             })));
}

PreservedAnalyses IndexMembersPass::run(Module &M, ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  const auto CountsRows = [](const Resource &R) {
    return R.Descriptor == Descriptor::UniformBuffer && !R.ExactLayout;
  };
  if (!IF || none_of(IF->Resources, CountsRows))
    return PreservedAnalyses::all();
  // For each resource, once a load has asked, whether its layout can be used.
  SmallVector<std::optional<bool>> HasMembers(IF->Resources.size());
  for (Function &F : M) {
    if (F.empty())
      continue;
    ValueFacts Facts(F, *IF);
    bool Changed = false;
    for (ShaderOp *Op : findOps(F, OpCode::BufferLoad)) {
      auto &Load = *cast<BufferLoadOp>(Op);
      const auto *Handle = dyn_cast<HandleOp>(Load.getBuffer());
      if (!Handle || isa<Constant>(Load.getIndex()) ||
          Load.getStride() != RowSize || !isValueType(Load.getType()) ||
          getGreatestIndex(Load))
        continue;
      const Resource &R = IF->Resources[Handle->getResource()];
      if (!CountsRows(R))
        continue;
      std::optional<bool> &Known = HasMembers[Handle->getResource()];
      if (!Known)
        Known = R.Layout != Unassigned && isValidLayout(*IF, R.Layout);
      rewrite(Load, *IF, R, *Known, Facts);
      Changed = true;
    }
    if (Changed)
      removeDeadCode(F);
  }
  return PreservedAnalyses::none();
}
