//===- Context.h - What the parts of the lowering share ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the state and the helpers that all parts of the DXBC lowering
/// share.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_CONTEXT_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_CONTEXT_H

#include "Program.h"
#include "shaderopt/Frontends/D3D/Flow.h"
#include "shaderopt/IR/Registers.h"
#include "shaderopt/Support/Error.h"

namespace shaderopt::dxbc {

/// A value for each component of a register; null where there is none.
using Lanes = std::array<llvm::Value *, NumComponents>;

/// Calls \p Visit with the number of each component in \p Mask.
template <typename Fn> void forEachLane(unsigned Mask, Fn Visit) {
  for (; Mask; Mask &= Mask - 1)
    Visit(static_cast<unsigned>(llvm::countr_zero(Mask)));
}

/// The mask of the first \p Count components.
constexpr unsigned firstLanes(unsigned Count) { return (1u << Count) - 1; }

/// The register components that the swizzle of \p Op selects for the positions
/// in \p Mask.
inline unsigned getSourceLanes(const Operand &Op, unsigned Mask) {
  unsigned Used = 0;
  forEachLane(Mask, [&](unsigned C) { Used |= 1u << Op.Swizzle[C]; });
  return Used;
}

/// Direct3D's limits.
constexpr unsigned MaxTemps = 4096, MaxSignatureRegisters = 32, MaxStreams = 4;

/// The first failure is kept, and the step that met it goes on with zeros. So
/// only the loop over the instructions has to check.
class Context {
public:
  Context(ShaderBuilder &B, Interface &IF, Version Model)
      : B(B), IF(IF), Model(Model), Regs(B), I32(B.getInt32Ty()),
        F32(B.getFloatTy()) {}

  template <typename... Ts> void fail(ErrorFormat Format, Ts &&...Args) {
    check(makeError(Format, std::forward<Ts>(Args)...));
  }
  /// Whether \p E is success.
  bool check(Error E) { return !Failure.keep(std::move(E)); }
  template <typename T> std::optional<T> check(Expected<T> Result) {
    if (Result)
      return std::move(*Result);
    check(Result.takeError());
    return std::nullopt;
  }
  bool failed() const { return bool(Failure); }
  Error getFailure() const { return Failure.get(); }

  /// Fails unless the shader is of stage \p Only.
  bool requireStage(Stage Only) {
    if (IF.Stage != Only)
      fail("only a {0} shader can have this", getEnumName(Only));
    return IF.Stage == Only;
  }

  /// Bitcasts \p V to \p T, or returns it unchanged if \p T is null.
  llvm::Value *as(llvm::Value *V, llvm::Type *T) {
    return T ? B.CreateBitCast(V, T) : V;
  }

  ShaderBuilder &B;
  Interface &IF;
  const Version Model;
  d3d::Prologue Start;
  /// Numbers below `MaxTemps * NumComponents` are the temps' components.
  Registers Regs;
  llvm::Type *const I32, *const F32;
  /// Set by an instruction whose result depends on which lanes run it together:
  /// a vendor intrinsic, or an access to an array of resources at an index that
  /// must be uniform. In a loop, it must stay in its iteration.
  bool DependsOnLanes = false;

private:
  FirstError Failure;
};

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_CONTEXT_H
