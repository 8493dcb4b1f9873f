//===- WriterContext.h ------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the state that the parts of the SPIR-V writer share: the module
/// that is being written, and the ids of LLVM's types and values.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_WRITERCONTEXT_H
#define SHADEROPT_LIB_TARGETS_SPIRV_WRITERCONTEXT_H

#include "Importer.h"
#include "ModuleBuilder.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/Support/Environment.h"
#include "llvm/ADT/SetVector.h"

namespace shaderopt::spirv::writer {

/// A pointer that an atomic instruction can take.
struct AtomicTarget {
  Id Pointer;
  /// What it points at, which may differ from the value's type in its sign or
  /// in being a float.
  Id Type;
  spv::Scope Scope;
};

/// Every integer in a register is unsigned. Only varyings, texels and members
/// of buffers may be signed, and are cast when they are accessed.
class WriterContext : public ModuleBuilder {
public:
  WriterContext(const llvm::Module &M, const Interface &IF,
                const Environment &Env, const FeatureSet &Needs);

  const llvm::Module &M;
  const Interface &IF;
  const FeatureSet &Features;
  /// Copies from the kept SPIR-V, if the interface has any.
  std::optional<Importer> Kept;
  /// The stage of the entry point that is being written.
  shaderopt::Stage Stage = Stage::Compute;

  using ModuleBuilder::getType;
  Id getType(llvm::Type *T);
  Id getType(ScalarType T, unsigned Components = 1);

  /// A constant, an instruction that has been written, or a component of one.
  Id get(const llvm::Value *V);
  void set(const llvm::Value *V, Id Result) { Values[V] = Result; }
  /// `Value * Factor + Addend`, for an `i32`.
  Id getScaled(const llvm::Value *V, uint32_t Factor, uint32_t Addend);
  Id getSpecConstant(unsigned Index);

  /// Writes \p Opcode with the type of \p I.
  Id emitLike(const llvm::Instruction &I, spv::Op Opcode,
              ArrayRef<const llvm::Value *> Values);
  /// \p Value, of type \p From, as the type \p To of the same size.
  Id emitCast(Id Value, Id From, Id To);
  /// \p V as the type \p To, which may differ from its own in its sign.
  Id getAs(const llvm::Value *V, Id To);
  /// \p Base if there are no indices.
  Id emitAccessChain(spv::StorageClass Class, Id Pointee, Id Base,
                     Operands Indices);
  /// The components of \p Vector from \p First on, as many as \p Width.
  Id emitSlice(Id Vector, Id Scalar, unsigned VectorWidth, unsigned First,
               unsigned Width);
  Id emitAtomic(const AtomicTarget &Target, AtomicKind Kind,
                const llvm::Value *Value, const llvm::Value *Expected);

  /// Notes that the current entry point uses a global variable.
  Id use(Id Variable, spv::StorageClass Class);
  /// The same for the variable \p Old of the kept SPIR-V.
  Id useKept(uint32_t Old) {
    return use(Kept->import(Old), Kept->getClass(Old));
  }
  /// Returns the variables that the current entry point uses, and starts a new
  /// list.
  SmallVector<Id, 16> takeUsedVariables() { return Used.takeVector(); }

  /// Fails with an error that quotes \p V, for which SPIR-V has no instruction.
  Id refuse(const llvm::Value &V);

private:
  Id declareType(llvm::Type *T);
  Id declareConstant(const llvm::Constant &C);
  Id declareScalar(spv::Op Opcode, llvm::Type *T, uint64_t Bits);

  llvm::DenseMap<const llvm::Value *, Id> Values;
  llvm::SmallDenseMap<llvm::Type *, Id, 16> Types;
  /// The operand of each cast that emitCast() has written, and its type.
  llvm::DenseMap<Id, std::pair<Id, Id>> Casts;
  /// By scalar type and number of components.
  std::array<std::array<Id, 5>, NumCases<ScalarType>> NumericTypes = {};
  SmallVector<Id, 0> SpecConstants;
  llvm::SmallSetVector<Id, 16> Used;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_WRITERCONTEXT_H
