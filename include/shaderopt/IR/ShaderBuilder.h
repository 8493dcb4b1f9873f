//===- ShaderBuilder.h - Builds shader IR -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the builder of shader IR: an IRBuilder that has a `create` method
/// for each operation, and folds as it builds.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_SHADERBUILDER_H
#define SHADEROPT_IR_SHADERBUILDER_H

#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/IRBuilder.h"

namespace shaderopt {

class BuilderCache;
class Listing;

/// Gives an empty module the data layout of shader IR.
void initializeModule(llvm::Module &M);

/// As Function::getInstructionCount, in a fraction of the time.
unsigned countInstructions(const llvm::Function &F);

/// Folds constants as LLVM does, but leaves alone what would become poison or a
/// constant expression. Also sees through identities, pairs of casts, and
/// vectors that are built only to be taken apart.
class ShaderFolder final : public llvm::IRBuilderFolder {
  using Value = llvm::Value;
  using BinaryOps = llvm::Instruction::BinaryOps;

public:
  Value *FoldBinOp(BinaryOps Op, Value *L, Value *R) const override;
  Value *FoldExactBinOp(BinaryOps Op, Value *L, Value *R, bool) const override;
  Value *FoldNoWrapBinOp(BinaryOps Op, Value *L, Value *R, bool,
                         bool) const override;
  Value *FoldBinOpFMF(BinaryOps Op, Value *L, Value *R,
                      llvm::FastMathFlags) const override;
  Value *FoldUnOpFMF(llvm::Instruction::UnaryOps Op, Value *V,
                     llvm::FastMathFlags) const override;
  Value *FoldCmp(llvm::CmpInst::Predicate P, Value *L, Value *R) const override;
  Value *FoldGEP(llvm::Type *, Value *, ArrayRef<Value *>,
                 llvm::GEPNoWrapFlags) const override;
  Value *FoldSelect(Value *C, Value *T, Value *F) const override;
  Value *FoldExtractValue(Value *Aggregate,
                          ArrayRef<unsigned> Indices) const override;
  Value *FoldInsertValue(Value *Aggregate, Value *V,
                         ArrayRef<unsigned> Indices) const override;
  Value *FoldExtractElement(Value *Vector, Value *Index) const override;
  Value *FoldInsertElement(Value *Vector, Value *V,
                           Value *Index) const override;
  Value *FoldShuffleVector(Value *A, Value *B,
                           ArrayRef<int> Mask) const override;
  Value *FoldCast(llvm::Instruction::CastOps Op, Value *V,
                  llvm::Type *To) const override;
  Value *FoldBinaryIntrinsic(llvm::Intrinsic::ID ID, Value *L, Value *R,
                             llvm::Type *, llvm::Instruction *) const override;
  Value *CreatePointerCast(llvm::Constant *C, llvm::Type *To) const override;
  Value *CreatePointerBitCastOrAddrSpaceCast(llvm::Constant *C,
                                             llvm::Type *To) const override;
};

/// An inserter that skips setting an empty name, which is slow.
class ShaderInserter final : public llvm::IRBuilderDefaultInserter {
public:
  void InsertHelper(llvm::Instruction *I, const Twine &Name,
                    llvm::BasicBlock::iterator Place) const override;
};

/// Makes an operation with these flags round exactly as it is written. If it
/// was not precise, it gets `nsz`, which spares it the float controls that keep
/// signed zeros, infinities and NaNs.
inline llvm::FastMathFlags withFixedRounding(llvm::FastMathFlags Flags) {
  Flags.setNoSignedZeros(Flags.allowContract() || Flags.noSignedZeros());
  Flags.setAllowContract(false);
  return Flags;
}

/// Float operations get the flag `contract` unless setPrecise() says otherwise.
/// A builder remembers declarations, so none may be erased while it lives.
class ShaderBuilder : public llvm::IRBuilder<ShaderFolder, ShaderInserter> {
public:
  explicit ShaderBuilder(llvm::Module &M, BuilderCache *Cache = nullptr);

  /// Erases all functions and variables, for a front end that starts again.
  void clearModule();
  /// Inserts before \p I.
  explicit ShaderBuilder(llvm::Instruction *I);

  llvm::Module &getModule() const { return M; }

  /// Whether float operations must round exactly as they are written.
  void setPrecise(bool Precise) { FMF.setAllowContract(!Precise); }

  /// Makes `setPlace` give locations in \p Lines, which must outlive this.
  void setListing(const Listing &Lines) { InputListing = &Lines; }
  /// Gives the instructions that are built next the source location of the
  /// input's instruction \p Number.
  void setPlace(size_t Number) {
    if (LLVM_UNLIKELY(InputListing))
      setListingLine(Number);
  }

  /// Adds an entry point to the module and to \p IF, and inserts in it from now
  /// on. \p FlushDenormals says that the source flushes 32-bit denormals.
  llvm::Function *createEntryPoint(Interface &IF, StringRef Name, Stage S,
                                   bool FlushDenormals);
  /// Adds a block at the end of the function that is being built.
  llvm::BasicBlock *createBlock();
  /// Adds a variable. One that invocations share has no initial value, and a
  /// private one starts as \p Initial, or as 0.
  llvm::GlobalVariable *createGlobal(llvm::Type *T, AddressSpace Space,
                                     const Twine &Name,
                                     llvm::Constant *Initial = nullptr);
  /// Adds a constant table.
  llvm::GlobalVariable *createTable(llvm::Constant *Data, const Twine &Name);

  /// As getInt32, but quicker for small numbers.
  llvm::ConstantInt *getIndex(uint32_t N);
  llvm::ConstantFP *getFloat(float F) {
    return getFloatOfBits(llvm::bit_cast<uint32_t>(F));
  }
  llvm::ConstantFP *getFloatOfBits(uint32_t Bits);
  llvm::Type *getType(ScalarType T) { return getLLVMType(Context, T); }
  llvm::Type *getType(HandleKind Kind);

  /// A vector of the values, or the value if there is one.
  llvm::Value *createVector(ArrayRef<llvm::Value *> Components);
  /// A component of a vector; a scalar is its own component 0.
  llvm::Value *createComponent(llvm::Value *V, unsigned Index);
  /// A call of an LLVM intrinsic that is overloaded on its first operand's type
  /// alone, as most math is. Quicker than CreateIntrinsic.
  llvm::Value *createMath(llvm::Intrinsic::ID ID,
                          ArrayRef<llvm::Value *> Operands);
  /// `llvm.fptosi.sat` or `llvm.fptoui.sat`.
  llvm::Value *createSaturatingCast(llvm::Value *V, llvm::Type *To,
                                    bool Signed);

  /// `llvm.fma`, which rounds once whether or not the builder is precise.
  llvm::Value *createFma(llvm::Value *X, llvm::Value *Y, llvm::Value *Z);
  /// Clamps to [0, 1]; a NaN gives 0.
  llvm::Value *createSaturate(llvm::Value *V);

  /// The handle of a resource, or of an element of it.
  llvm::Value *createResourceHandle(const Interface &IF, unsigned Resource,
                                    llvm::Value *Index = nullptr,
                                    bool NonUniform = false);
  /// Splits a byte offset for an access, which ignores the bits below
  /// \p Alignment. It undoes shifts, products and sums with constants, so that
  /// targets see the array index that the source had.
  BufferAddress createBufferAddress(llvm::Value *Bytes, unsigned Alignment);
  /// Reads one component of a built-in input that is no array, and adds that to
  /// \p IF if it is not there.
  llvm::Value *createBuiltinLoad(Interface &IF, Builtin Kind,
                                 unsigned Component = 0);

  /// Any operation. An absent operand is null.
  llvm::CallInst *createOp(OpCode Code, llvm::Type *Result,
                           ArrayRef<llvm::Value *> Operands);

#include "shaderopt/IR/ShaderBuilder.h.inc"

private:
  void setListingLine(size_t Number);
  llvm::Function *getDeclaration(OpCode Code, llvm::Type *Result,
                                 ArrayRef<llvm::Value *> Operands);
  /// \p Overloads are the result's type, then perhaps the first operand's.
  llvm::Function *getIntrinsic(llvm::Intrinsic::ID ID,
                               ArrayRef<llvm::Type *> Overloads);

  llvm::Module &M;
  BuilderCache *Cache;
  const Listing *InputListing = nullptr;
  SmallVector<std::pair<OpCode, llvm::Function *>, 16> Declarations;
  SmallVector<llvm::Function *, 8> MathDeclarations;
  std::array<llvm::ConstantInt *, 33> SmallIndices = {};
  std::array<llvm::Type *, unsigned(HandleKind::HitObject) + 1> HandleTypes =
      {};
};

} // namespace shaderopt

#endif // SHADEROPT_IR_SHADERBUILDER_H
