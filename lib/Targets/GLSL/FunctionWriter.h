//===- FunctionWriter.h - Turns a function into statements ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds each instruction's expression in program order. Its methods are in
/// one file for each kind of instruction.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_FUNCTIONWRITER_H
#define SHADEROPT_LIB_TARGETS_GLSL_FUNCTIONWRITER_H

#include "Buffers.h"
#include "Resources.h"
#include "Spellings.h"
#include "Varyings.h"
#include "shaderopt/Analysis/Reflect.h"
#include "shaderopt/Analysis/StructuredCFG.h"

namespace llvm {
class GlobalVariable;
class IntrinsicInst;
} // namespace llvm

namespace shaderopt::glsl {

class FunctionWriter {
public:
  FunctionWriter(Context &C, const llvm::Function &F, const StructuredCFG &CFG);

  /// Adds the function's statements to the context.
  void writeBody();
  /// Prints all that those use.
  void declare(raw_ostream &OS);
  /// The names of the interface, once it is declared.
  DeclaredNames tellNames() const;
  /// Gives each specialization constant's macro a default, where they are
  /// macros.
  void defineMacros(raw_ostream &OS);

private:
  using Statement = StructuredCFG::Statement;
  using Value = llvm::Value;
  using Arguments = SmallVector<const Expr *, 8>;

  // FunctionWriter.cpp: control flow and values.
  void write(const Statement &S);
  void writeCode(const llvm::BasicBlock &BB);
  void writeCopies(const llvm::BasicBlock &From, const llvm::BasicBlock &To);
  StringRef getHint(const Statement &S);
  void writeCase(const Statement &S);
  void writeInstruction(ValueInfo &Info);
  const Expr *keepUncast(const ValueInfo &Info, const Expr *X);
  const Expr *keepMembers(const ValueInfo &Info, const Expr *X);
  Variable *getVariable(const ValueInfo &Info);
  const Expr *getConstant(const llvm::Constant *K);
  /// An integer may come with either sign.
  const Expr *get(const Value *V);
  const Expr *get(const Value *V, ScalarType As);
  const Expr *getInteger(const Value *V, bool Signed);
  /// The type that suits \p Info's value.
  ExprType getType(const ValueInfo &Info) const;
  /// Refuses the shader, and gives a stand-in for \p V.
  const Expr *refuse(const Value *V, const Twine &Cause);

  // Precision.cpp: `mediump`.
  void chooseRelaxedVariables();
  /// The value of \p Info, computed as precisely as the IR says.
  const Expr *buildWithPrecision(const ValueInfo &Info);

  // Arithmetic.cpp: LLVM's instructions. A result is null if there is none.
  const Expr *build(const ValueInfo &Info);
  ScalarType getCommonType(const ValueInfo &Info, const Value *L,
                           const Value *R);
  /// Whether it is precise arithmetic that a helper must hide from the
  /// compiler.
  bool isOpaque(const ValueInfo &Info) const;
  const Expr *buildBinary(const ValueInfo &Info);
  const Expr *buildLogical(const llvm::Instruction &I);
  const Expr *buildIntegerCompare(const llvm::ICmpInst &Compare);
  const Expr *buildFloatCompare(const llvm::FCmpInst &Compare);
  const Expr *buildCast(const ValueInfo &Info);
  const Expr *buildIntrinsic(const ValueInfo &Info);
  const Expr *callWithScalars(StringRef Function, ExprType Type,
                              Arguments Args);

  // Vectors.cpp: building vectors and matrices, and taking them apart.
  const Expr *buildInsert(const ValueInfo &Info);
  const Expr *buildExtract(const llvm::Instruction &I);
  const Expr *buildShuffle(const ValueInfo &Info);
  const Expr *buildBitcast(const ValueInfo &Info);
  const Expr *joinBits(const Expr *Parts, ScalarType To);
  const Expr *splitBits(const Expr *Whole, ScalarType To);
  const Expr *getPart(const Expr *Whole, unsigned Index);

  // Variables.cpp: private and shared memory, and specialization constants.
  const Expr *getPlace(const Value *Pointer);
  const Expr *getArrayOrValue(ValueInfo &Info);
  const Expr *getSpecConstant(unsigned Index);
  const Expr *getPayloadLocation(const Value *Pointer);
  const Expr *getSpecializedLength(const llvm::GlobalVariable &G);
  void clearArrays();
  void declareGlobal(raw_ostream &OS, const ValueInfo &Info);
  void declareSpecConstants(raw_ostream &OS);

  // Textures.cpp.
  const Resource &getResource(const Value *Handle) const;
  const Expr *getResource(const Value *Handle, ResourceTable::Use How);
  const Expr *getSampled(const Value *Texture, const Value *Sampler,
                         bool Compares);
  const Expr *getUnsampled(const Value *Texture, ResourceTable::Use How);
  const Expr *getTexelOffset(const Value *Offset, int Limit);
  ExprType getTexelType(const llvm::CallInst &Access) const;
  const Expr *callTexture(const llvm::CallInst &Access, StringRef Form,
                          Arguments Args, const Expr *Last);
  struct SampleOperands;
  const Expr *buildSample(const llvm::CallInst &Call,
                          const SampleOperands &Ops);
  const Expr *buildGather(const GatherOp &Gather);
  const Expr *buildTexelLoad(const TexelLoadOp &Load);
  const Expr *buildCount(const Value *Handle, bool OfLevels);
  const Expr *buildTextureOp(const ValueInfo &Info);

  // Operations.cpp: the other operations.
  const Expr *buildOp(const ValueInfo &Info);
  const Expr *buildMath(const ValueInfo &Info);
  const Expr *buildHandle(const HandleOp &Handle);
  const Expr *buildAtomic(AtomicKind Kind, bool OnImage, Arguments Place,
                          ScalarType Type, const Value *Operand,
                          const Value *Expected);
  BufferAccess getBufferAccess(const BufferAccessOp &Call);
  VaryingAccess getVaryingAccess(const VaryingAccessOp &Call,
                                 const Value *Vertex);
  const Expr *buildInterpolate(const InterpolateOp &Op);
  const Expr *buildDerivative(const llvm::CallInst &Call, StringRef Function);
  void writeBarrier(const BarrierOp &Barrier);
  const Expr *buildPrintf(const PrintfOp &Printf);
  const Expr *buildStageOp(const ValueInfo &Info);

  // Waves.cpp and Rays.cpp.
  const Expr *buildWaveOp(const ValueInfo &Info);
  const Expr *buildWaveReduce(const WaveReduceOp &Reduce);
  const Expr *buildRayOp(const ValueInfo &Info);
  const Expr *getQuery(const QueryOp &Query);
  const Expr *buildQueryGet(const QueryGetOp &Get);
  void declareQueries(raw_ostream &OS);

  Context &C;
  ExprBuilder &B;
  BodyBuilder &Body;
  const StructuredCFG &CFG;
  ValueTable Values;
  BufferTable Buffers;
  ResourceTable Resources;
  VaryingTable Inputs, Outputs;

  /// Where a block stands among the incoming blocks of another's first phi.
  llvm::DenseMap<std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>,
                 unsigned>
      IncomingIndices;
  /// Empty while the constant is unused.
  SmallVector<StringRef, 0> SpecConstantNames;
  /// The name of each array of ray queries, by its number and length.
  llvm::SmallMapVector<std::tuple<OpCode, unsigned, unsigned>, StringRef, 1>
      Queries;
};

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_FUNCTIONWRITER_H
