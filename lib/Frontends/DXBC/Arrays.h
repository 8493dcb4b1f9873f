//===- Arrays.h - Indexable temps, constants and shared memory --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the lowering of DXBC's arrays: indexable temps, the immediate
/// constant buffer and shared memory.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_ARRAYS_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_ARRAYS_H

#include "Context.h"

namespace shaderopt::dxbc {

/// The registers that become variables: `x`, `icb` and `g`. Their indices are
/// left for `shader-guard-indices` to guard. An `x` or the `icb` is one array
/// for each component that is used, so that all components share the index as
/// it is.
class Arrays {
public:
  explicit Arrays(Context &Ctx) : Ctx(Ctx), B(Ctx.B) {}

  void declareTemp(const Statement &S);
  void declareConstants(const Statement &S);
  void declareShared(const Statement &S);
  /// Each phase of a hull shader has its own indexable temps.
  void forgetTemps() { Temps.clear(); }

  /// These read the components \p Mask, as \p T where there is a choice.
  Lanes loadTemp(uint32_t ID, llvm::Value *Index, unsigned Mask, llvm::Type *T);
  Lanes loadConstants(llvm::Value *Index, unsigned Mask, llvm::Type *T);
  void storeTemp(uint32_t ID, llvm::Value *Index, const Lanes &Values);

  /// Pointers to the words \p Mask from an address in shared memory. \p Offset
  /// counts bytes in element \p Index, or is null if \p Index counts bytes.
  /// All are null after a failure.
  Lanes getSharedWords(const Operand &Op, llvm::Value *Index,
                       llvm::Value *Offset, unsigned Mask);
  /// The type of a shared array's words, which the first call chooses.
  llvm::Type *chooseSharedType(const Operand &Op, llvm::Type *Preferred);

private:
  using Columns = std::array<llvm::GlobalVariable *, NumComponents>;

  struct Temp {
    unsigned Length = 0;
    Columns Storage = {};
  };

  struct Shared {
    /// In words; the stride is 0 for a raw array.
    unsigned Length = 0, Stride = 0;
    llvm::Type *Word = nullptr;
    llvm::GlobalVariable *Storage = nullptr;
  };

  llvm::Value *getElement(llvm::GlobalVariable *Array, llvm::Value *Index);
  llvm::Value *loadElement(llvm::GlobalVariable *Array, llvm::Value *Index);
  Temp *findTemp(uint32_t ID);
  llvm::GlobalVariable *getColumn(Temp &X, uint32_t ID, unsigned Lane,
                                  llvm::Type *T);
  llvm::GlobalVariable *getConstantColumn(unsigned Lane, llvm::Type *T);

  Context &Ctx;
  ShaderBuilder &B;
  llvm::DenseMap<uint64_t, Temp> Temps;
  llvm::DenseMap<uint64_t, Shared> SharedArrays;
  unsigned NumTempRegisters = 0, NumSharedWords = 0;
  ArrayRef<ulittle32_t> Constants;
  Columns ConstantColumns = {};
};

/// Whether \p V is a constant whose bits are more likely a float's than an
/// integer's.
bool looksLikeFloat(const llvm::Value *V);

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_ARRAYS_H
