//===- ConstantBanks.h - Reads constant banks -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a read of a constant bank into a load from a uniform buffer, or into
/// the data itself where that is fixed.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_CONSTANTBANKS_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_CONSTANTBANKS_H

#include "Program.h"
#include "shaderopt/Analysis/MaxwellBanks.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/DenseMap.h"

namespace shaderopt::maxwell {

class Machine;

/// A read outside a bank, or of a bank that does not exist, gives zero.
class ConstantBanks {
public:
  explicit ConstantBanks(Machine &M) : M(M) {}

  /// Starts a program, which may bring banks of its own.
  void beginProgram();

  /// A word of a fixed bank, or of another if the host knows it.
  Answer readWord(Place Where);

  bool isFixed(unsigned Bank) { return classify(Bank).FixedSize.has_value(); }
  /// Matches what load() gives for a bank of either kind, but for a constant.
  std::optional<BankRead> matchRead(llvm::Value *V) const;

  /// The word at \p Offset, a multiple of 4.
  llvm::Value *load(unsigned Bank, unsigned Offset, llvm::Type *T);
  /// The word that holds the byte \p Offset.
  llvm::Value *load(unsigned Bank, llvm::Value *Offset);
  /// The same, from the one of the banks in \p Mask that \p Bank names.
  llvm::Value *loadChosen(llvm::Value *Bank, uint32_t Mask,
                          llvm::Value *Offset);
  /// Loads a texture handle. It stays a load even if the bank is fixed, so that
  /// its offset can be traced.
  llvm::Value *loadHandle(unsigned Bank, unsigned Offset);

  /// Forgets the cached loads, when they no longer dominate the insertion
  /// point.
  void forgetLoads() { Loads.clear(); }

private:
  struct BankState {
    bool IsClassified = false;
    /// In bytes; absent if the bank is a uniform buffer.
    std::optional<uint32_t> FixedSize;
    /// The fixed bytes, unless the host's callback has them.
    std::optional<ArrayRef<uint8_t>> Data;
    llvm::GlobalVariable *Table = nullptr;
    llvm::Value *Handle = nullptr;
    /// The bytes that the uniform buffer is known to hold.
    unsigned Size = 0;
  };

  BankState &classify(unsigned Bank);
  unsigned getLimit();
  llvm::Value *getHandle(unsigned Bank, unsigned Size);
  llvm::Value *loadFixed(unsigned Bank, llvm::Value *Offset);
  llvm::Value *loadUniform(llvm::Value *Handle, llvm::Value *Offset);

  Machine &M;
  std::array<BankState, NumBanks> States;
  unsigned Limit = 0;
  llvm::SmallDenseMap<std::pair<Place, llvm::Type *>, llvm::Value *, 16> Loads;
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_CONSTANTBANKS_H
