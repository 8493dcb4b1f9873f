//===- Splitter.h - Splits values into parts --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the base class of the passes that replace each value of an illegal
/// type with several legal values, its *parts*.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_LEGALIZE_SPLITTER_H
#define SHADEROPT_LIB_TRANSFORMS_LEGALIZE_SPLITTER_H

#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/DenseMap.h"

namespace shaderopt::legalize {

/// Which integer widths a module may keep.
class IntegerWidths {
public:
  explicit IntegerWidths(const llvm::Module &M) : M(M) {}
  bool isLegal(unsigned Width);

private:
  const llvm::Module &M;
  /// The widths of 8 and 16, which are also flags, that operations or variables
  /// have; found when they are first asked for.
  std::optional<unsigned> Narrow;
};

/// Rewrites each instruction that has a split type, after its operands. This
/// class does `phi` and `freeze`.
class Splitter {
public:
  using Parts = SmallVector<llvm::Value *, 4>;

  explicit Splitter(llvm::Module &M) : M(M), B(M) {}
  virtual ~Splitter() = default;

  Expected<bool> run();

protected:
  virtual bool isSplit(llvm::Type *T) = 0;
  /// Returns false if there would be more than `MaxParts`.
  virtual bool getPartTypes(llvm::Type *T,
                            SmallVectorImpl<llvm::Type *> &Types) = 0;
  /// The parts of a constant, or of a value whose type is not split.
  virtual Parts takeApart(llvm::Value *V) = 0;
  /// Calls `setParts` or `setResult`, or changes \p I in place. Returns false
  /// if it is not supported.
  virtual bool rewrite(llvm::Instruction &I) = 0;

  Parts getParts(llvm::Value *V);
  /// The same for a split type, without a copy. It lasts until the next call.
  ArrayRef<llvm::Value *> viewParts(llvm::Value *V);
  void setParts(llvm::Instruction &I, Parts P) { Known[&I] = std::move(P); }
  /// For a result whose type is not split.
  void setResult(llvm::Instruction &I, llvm::Value *V);
  /// Leaves \p I as it is, between values that \p Join puts together and the
  /// parts of its result. Returns true.
  bool keep(llvm::Instruction &I,
            llvm::function_ref<llvm::Value *(llvm::Value *)> Join);
  /// A `select` between all the parts at once.
  void rewriteSelect(llvm::SelectInst &Select);

  llvm::Module &M;
  ShaderBuilder B;

private:
  llvm::Type *findSplitType(llvm::Instruction &I);
  Error check(llvm::Instruction &I);
  Error split(llvm::Function &F);
  void beginPhi(llvm::PHINode &Phi);
  void finishPhi(llvm::PHINode &Phi);

  llvm::DenseMap<llvm::Value *, Parts> Known;
  llvm::DenseMap<llvm::Type *, unsigned> PartCounts;
  uint64_t Work = 0;
};

} // namespace shaderopt::legalize

#endif // SHADEROPT_LIB_TRANSFORMS_LEGALIZE_SPLITTER_H
