//===- Operations.h - Calls of DXIL's operations ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the handlers of DXIL's operations, and the call that each is given.
/// The call has been checked against its row of Operations.def, so a handler
/// can trust the types of its operands.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_OPERATIONS_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_OPERATIONS_H

#include "Lowering.h"

namespace shaderopt::dxil {

/// \name Arguments of handlers
/// @{
enum Signedness : uint8_t { Unsigned, Signed };
enum StreamAction : uint8_t { Emit = 1, Cut = 2 };
enum Missing : uint8_t {
  Temporaries,
  Matrices,
  Nodes,
  HitKinds,
  CooperativeVectors
};
/// The operands of a `Sample` after its offsets, in this order.
enum SampleForm : uint8_t {
  Compare = 1,
  Bias = 2,
  Level = 4,
  Gradients = 8,
  Clamp = 16,
  /// It has no operand for the level.
  LevelZero = 32,
};
/// @}

/// Operands count from the one after the operation's number.
class Call {
public:
  Call(Lowering &L, const bc::Instruction &I, Operation Op, unsigned Argument)
      : L(L), B(L.B), I(I), Op(Op), IDs(I.Operands.drop_front(2)),
        Argument(Argument) {}

  template <typename T = unsigned> T argument() const {
    return static_cast<T>(Argument);
  }

  size_t size() const { return IDs.size(); }
  bc::ValueID id(unsigned N) const { return IDs[N]; }
  llvm::Value *operator[](unsigned N) const { return L.getPart(IDs[N], Lane); }
  bool isUndefined(unsigned N) const {
    return L.Source.Values[IDs[N]].Kind == bc::ValueKind::Undef;
  }

  SmallVector<llvm::Value *, 4> slice(unsigned First, unsigned Count) const {
    SmallVector<llvm::Value *, 4> Values;
    for (const bc::ValueID ID : IDs.slice(First, Count))
      Values.push_back(L.getPart(ID, Lane));
    return Values;
  }

  /// The value of a constant operand, which is `k` in the signature.
  uint64_t constant(unsigned N) const { return L.Source.Values[IDs[N]].Data; }
  /// Likewise; fails and gives 0 unless it is below \p Limit.
  unsigned constantBelow(unsigned N, uint64_t Limit) const;
  template <typename T, size_t Size>
  T choose(unsigned N, const T (&Table)[Size]) const {
    return Table[constantBelow(N, Size)];
  }

  /// All elements of an operand that may be a vector.
  SmallVector<llvm::Value *, 4> elements(unsigned N) const {
    SmallVector<llvm::Value *, 4> Values;
    L.getParts(IDs[N], Values);
    return Values;
  }
  /// A hit object operand, which is `O` in the signature.
  llvm::Value *hit(unsigned N) const;
  /// A handle operand, which is `H` in the signature.
  d3d::Handle handle(unsigned N) const { return L.getSlot(IDs[N]).getHandle(); }

  /// The type that holds the result, or its first member.
  llvm::Type *resultType() const;
  /// A bit for each member of the result that something reads.
  unsigned usedParts() const { return L.Source.Values[I.Result].UsedParts; }

  /// A handler returns a scalar result, or else one of these, which are null.
  /// @{
  llvm::Value *returnSlot(const Slot &S) const {
    L.define(I.Result, S);
    return nullptr;
  }
  /// Makes the members that are used, in order.
  llvm::Value *
  returnParts(llvm::function_ref<llvm::Value *(unsigned)> MakePart) const;
  llvm::Value *returnComponents(llvm::Value *Vector) const;
  /// @}

  /// The value; or else a failure is noted, and this is null.
  llvm::Value *valueOf(Expected<llvm::Value *> Result) const;

  Lowering &L;
  ShaderBuilder &B;
  const bc::Instruction &I;
  const Operation Op;
  /// The element of the vector operands that the handler is running for.
  unsigned Lane = 0;

private:
  ArrayRef<bc::ValueID> IDs;
  unsigned Argument;
};

// NOLINTBEGIN(readability-redundant-declaration): rows share handlers.
#define DXIL_OP(Number, Name, Overloads, Signature, Stages, Handler, ...)      \
  llvm::Value *lower##Handler(const Call &C);
#include "Operations.def"
// NOLINTEND(readability-redundant-declaration)

} // namespace shaderopt::dxil

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_OPERATIONS_H
