//===- ClassLinkage.cpp - Interfaces and class instances ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers dynamic linkage: records the interfaces and function tables, and
/// finds the bodies that an `fcall` may run.
///
//===----------------------------------------------------------------------===//

#include "ClassLinkage.h"
#include "shaderopt/Frontends/D3D/Arithmetic.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

/// Direct3D's limit.
static constexpr unsigned MaxSlots = 253;
/// Each call looks at all classes of its interface.
static constexpr unsigned MaxClasses = 1024;
static constexpr unsigned SlotSize = 2 * RegisterSize;

void ClassLinkage::declare(const Statement &S) {
  const uint32_t ID = S.Words[0];
  if (S.opcode() == Opcode::DclFunctionTable) {
    Lists[{RegisterType::FunctionTable, ID}] = &S;
    return;
  }
  const unsigned Count = field::InterfaceCount.get(S.Words[2]);
  if (ID >= MaxSlots || Count > MaxSlots - ID)
    return Ctx.fail("there are only {0} interface slots", MaxSlots);
  if (S.list().size() > MaxClasses)
    return Ctx.fail(pastLimit("it exceeds the limit of {0} classes"),
                    MaxClasses);
  NumSlots = std::max(NumSlots, ID + Count);
  Lists[{RegisterType::Interface, ID}] = &S;
}

Value *ClassLinkage::load(Value *Slot, unsigned Offset) {
  if (Buffer == Unassigned) {
    Buffer = Ctx.IF.Resources.size();
    Resource &R = Ctx.IF.Resources.emplace_back();
    R.Name = "ClassInstances";
    R.Slot = "classes";
    R.Size = NumSlots * SlotSize;
  }
  Slot = d3d::createClampedIndex(Ctx.B, Slot, NumSlots);
  return Ctx.B.createBufferLoad(Ctx.I32, Resources.getHandle(Buffer).V, Slot,
                                SlotSize, Offset);
}

Value *ClassLinkage::loadThis(Value *Slot, unsigned Lane) {
  return load(Slot, Lane * sizeof(uint32_t));
}

Value *ClassLinkage::loadTable(const Statement &Call, Value *Index) {
  Value *First = Ctx.B.getIndex(Call.Operands.front().Values[0]);
  return load(Ctx.B.CreateAdd(Index, First), RegisterSize);
}

SmallVector<ClassLinkage::Target, 8>
ClassLinkage::getTargets(const Statement &Call) {
  const Operand &Op = Call.Operands.front();
  const Statement *Pointer = Lists.lookup({Op.Type, Op.Values[0]});
  if (!Pointer || Op.Type != RegisterType::Interface || Op.Relative[0] ||
      Pointer->list().empty()) {
    Ctx.fail("the operand is not a declared interface with at least one "
             "function table");
    return {};
  }
  const uint32_t Method = Call.Words[0];
  SmallVector<Target, 8> Targets;
  SmallDenseSet<uint64_t, 8> Seen;
  for (const uint32_t ID : Pointer->list()) {
    const Statement *Table = Lists.lookup({RegisterType::FunctionTable, ID});
    if (!Table || Method >= Table->list().size()) {
      Ctx.fail("ft{0} has no entry {1}", ID, Method);
      return {};
    }
    if (Seen.insert(ID).second)
      Targets.push_back({ID, Table->list()[Method]});
  }
  return Targets;
}
