//===- RegisterFile.h - Reads and writes operands ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the register file, through which lowered instructions read their
/// sources and write their results.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_REGISTERFILE_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_REGISTERFILE_H

#include "Arrays.h"
#include "Bindings.h"
#include "ClassLinkage.h"
#include "FlowBuilder.h"
#include "SignatureRegisters.h"

namespace shaderopt::dxbc {

/// All registers of a shader, as instructions see them: with swizzles, masks
/// and modifiers. A component is a `float` or an `i32`, whichever was written.
/// A register of minimum precision has 32 bits too.
class RegisterFile {
public:
  explicit RegisterFile(Context &Ctx)
      : Ctx(Ctx), Flow(Ctx), Signature(Ctx), Bound(Ctx), Memory(Ctx),
        Classes(Ctx, Bound.Resources), B(Ctx.B) {}

  /// Reads the positions \p Mask of a source as \p T. If \p T is null, each
  /// keeps the type that it has.
  Lanes read(const Operand &Op, unsigned Mask, llvm::Type *T);
  llvm::Value *readScalar(const Operand &Op, llvm::Type *T) {
    return read(Op, 1, T)[0];
  }
  /// Reads the double in `xy`, or in `zw` if \p Half is 1.
  llvm::Value *readDouble(const Operand &Op, unsigned Half);
  /// The value of index \p N of \p Op.
  llvm::Value *readIndex(const Operand &Op, unsigned N);
  SignatureRegisters::Address readAddress(const Operand &Op);
  std::optional<d3d::Handle> readHandle(const Operand &Op,
                                        const Statement *User);
  /// Applies a source's `-` and `||` to a number.
  llvm::Value *modify(const Operand &Op, llvm::Value *V);

  /// Writes the components of a result, which \p Values must have.
  void write(const Operand &Op, const Lanes &Values);
  /// The same for result 0 of \p S, with its saturation.
  void writeResult(const Statement &S, Lanes Values);

  /// Sets whether floats are precise, for making the components \p Mask.
  void setPrecise(const Statement &S, unsigned Mask) {
    B.setPrecise(!MayRefactor || (S.get(field::Precise) & Mask));
  }

  /// Whether any bit of \p V is set, as an `i1`.
  llvm::Value *isNonZero(llvm::Value *V);

  Context &Ctx;
  FlowBuilder Flow;
  SignatureRegisters Signature;
  Bindings Bound;
  Arrays Memory;
  ClassLinkage Classes;
  /// Without `refactoringAllowed`, every instruction is precise.
  bool MayRefactor = false;
  /// The number of a hull phase's instance.
  llvm::Value *Instance = nullptr;

private:
  llvm::Value *readTemp(const Operand &Op, unsigned Lane, llvm::Type *T);
  Lanes readConstantBuffer(const Operand &Op, unsigned Mask);
  llvm::Value *readSystemValue(const Operand &Op, unsigned Lane);
  /// The components \p Mask of the register itself.
  Lanes readRegister(const Operand &Op, unsigned Mask, llvm::Type *T);
  bool checkTemp(const Operand &Op);

  ShaderBuilder &B;
  /// The type last written to each component of a temp, if that says anything.
  SmallVector<llvm::Type *, 64> TempTypes;
};

/// If \p V is an `i1` that was sign-extended to a mask, returns the `i1`;
/// otherwise null.
llvm::Value *matchBoolean(llvm::Value *V);

/// Each of these lowers the instructions of one group.
void lowerArithmetic(RegisterFile &File, const Statement &S);
void lowerTextureAccess(RegisterFile &File, const Statement &S);
void lowerMemoryAccess(RegisterFile &File, const Statement &S);

/// Writes what an access gave, through the swizzle of its resource \p View.
void writeFetched(RegisterFile &File, const Statement &S, const Operand &View,
                  llvm::function_ref<llvm::Value *(unsigned)> GetComponent,
                  llvm::Value *Status = nullptr);

/// Whether \p S has a result for the status of sparse feedback.
inline bool wantsStatus(const Statement &S) {
  return S.Info->NumResults == 2 && S.result(1).Mask;
}

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_REGISTERFILE_H
