//===- Ops.h - The operations of the shader IR ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares a class for each operation of Ops.td, for use with `isa` and
/// `dyn_cast`. An operation is a call of a function named `llvm.shader.*`;
/// docs/operations.md lists them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_OPS_H
#define SHADEROPT_IR_OPS_H

#include "shaderopt/IR/Types.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

namespace shaderopt {

inline constexpr llvm::StringLiteral OpPrefix = "llvm.shader.";

/// Identifies an operation within one build. Stored IR holds only names.
enum class OpCode : uint8_t {
  None,
#define SHADER_OP(Name) Name,
#include "shaderopt/IR/Ops.def"
};

/// What an operation does beside giving its result.
enum class Effect : uint8_t {
  /// Nothing: it may be moved anywhere.
  Pure,
  /// It reads memory that never changes. It may be reused or removed, but not
  /// speculated.
  Fetches,
  /// It reads memory that other operations write.
  Reads,
  /// `Reads` if its first operand is a `rwbuffer` or `image`, else `Fetches`.
  ReadsIfWritable,
  Writes,
  /// It reads its neighbours in the quad, so it must not be moved. It may be
  /// deleted if it is unused.
  Derives,
  /// Its result depends on which lanes run it together. It is never moved,
  /// merged or duplicated, and is deleted only if it has a result that is
  /// unused.
  Converges,
  /// Like `Converges`, but it also reads and writes variables. It is never
  /// deleted.
  Synchronizes,
  /// It does not return: `unreachable` follows it.
  Terminates,
};

/// Whether the lanes that run an operation together get the same result.
enum class Uniformity : uint8_t {
  /// They may not, even with the same operands: it is a source of divergence.
  Divergent,
  /// They do if they have the same operands.
  AsOperands,
  /// The lanes of a quad always do, and others if they have the same operands.
  QuadUniform,
  /// The lanes of a wave always do, but two waves may differ.
  WaveUniform,
  /// One of the above, which its constant operands decide: see Uniformity.h.
  ByConstants,
};

struct OpInfo {
  /// Without the prefix.
  const char *Name;
  shaderopt::Effect Effect;
  shaderopt::Uniformity Uniformity;
  bool Elementwise;
  /// Whether only a front end makes it, for a pass to replace.
  bool Temporary;
  /// Whether any number of values may follow its operands.
  bool Variadic;
  /// A bit for each Stage that has it.
  uint16_t Stages;
};

const OpInfo &getOpInfo(OpCode Code);

/// How many operands it takes, with those that may be absent. A variadic one
/// takes any number after these.
unsigned getNumOperands(OpCode Code);

/// The operation that \p F declares, or None. This looks at the name, so switch
/// on the result once instead of trying one `dyn_cast` after another.
OpCode getOpCode(const llvm::Function &F);

inline OpCode getOpCode(const llvm::Value *V) {
  const auto *Call = dyn_cast<llvm::CallInst>(V);
  const llvm::Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee ? getOpCode(*Callee) : OpCode::None;
}

/// Whether \p F declares one of \p Codes. This is quicker than getOpCode, since
/// the number of operands rules out most functions without a look at the name.
bool declaresOp(const llvm::Function &F, ArrayRef<OpCode> Codes);

/// Whether \p V calls one of \p Codes.
inline bool callsOp(const llvm::Value *V, ArrayRef<OpCode> Codes) {
  const auto *Call = dyn_cast<llvm::CallInst>(V);
  const llvm::Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && declaresOp(*Callee, Codes);
}

/// The effect of the declaration \p F of \p Code; never ReadsIfWritable.
Effect getEffect(OpCode Code, const llvm::Function &F);

/// Finds or adds the declaration of an operation that has this type.
llvm::Function *getOpDeclaration(llvm::Module &M, OpCode Code,
                                 llvm::FunctionType *Type);

/// Gives each declaration of an operation the attributes that keep its meaning
/// through LLVM's passes, which IR written by hand may lack.
void addOpAttributes(llvm::Module &M);

/// Whether targets take this LLVM intrinsic with the result type \p T.
bool isLegalIntrinsic(llvm::Intrinsic::ID ID, const llvm::Type *T);

/// Whether \p I is arithmetic that a driver could fuse or rearrange, and that
/// forbids this. \p Code is its opcode.
bool isPreciseArithmetic(const llvm::Instruction &I, OpCode Code);

/// A call of any operation. The accessors assume that the IR is valid.
class ShaderOp : public llvm::CallInst {
public:
  ShaderOp() = delete;

  OpCode getCode() const { return getOpCode(this); }
  const OpInfo &getInfo() const { return getOpInfo(getCode()); }

  static bool classof(const llvm::Value *V) {
    return getOpCode(V) != OpCode::None;
  }

protected:
  template <typename T> T getImmediate(unsigned Index) const {
    return static_cast<T>(
        cast<llvm::ConstantInt>(getArgOperand(Index))->getZExtValue());
  }

  llvm::Value *getOptional(unsigned Index) const {
    llvm::Value *V = getArgOperand(Index);
    return isa<llvm::ConstantTokenNone>(V) ? nullptr : V;
  }
};

/// The calls of any of \p Codes, in the order of the module or function. This
/// is quick where there are none. \p Wanted, if it is given, chooses among
/// them.
/// @{
SmallVector<ShaderOp *, 16>
findOps(llvm::Module &M, ArrayRef<OpCode> Codes,
        llvm::function_ref<bool(llvm::CallInst &)> Wanted = nullptr);
SmallVector<ShaderOp *, 16> findOps(llvm::Function &F, ArrayRef<OpCode> Codes);
/// @}

/// Calls `Visit(Call, Code)` for each call of any of \p Codes. It walks no
/// code, so it is quicker than findOps, but its order may differ between IR
/// that was built and IR that was read. \p Visit may not change the module.
void forEachOp(const llvm::Module &M, ArrayRef<OpCode> Codes,
               llvm::function_ref<void(const ShaderOp &, OpCode)> Visit);

/// The address of a buffer access: byte `Index * Stride + Offset`.
struct BufferAddress {
  llvm::Value *Index;
  unsigned Stride;
  unsigned Offset;
};

/// A `buffer.load`, `buffer.store` or `buffer.atomic`, which start with the
/// same operands.
class BufferAccessOp : public ShaderOp {
public:
  enum : unsigned { BufferArg, IndexArg, StrideArg, OffsetArg, ValueArg };

  llvm::Value *getBuffer() const { return getArgOperand(BufferArg); }
  BufferAddress getAddress() const {
    return {getArgOperand(IndexArg), getImmediate<unsigned>(StrideArg),
            getImmediate<unsigned>(OffsetArg)};
  }
  /// What a store writes, or else the operation's own result.
  const llvm::Value *getAccessed() const {
    return getType()->isVoidTy() ? getArgOperand(ValueArg) : this;
  }
  llvm::Type *getAccessedType() const {
    return withoutStatus(getAccessed()->getType());
  }

  static bool hasCode(OpCode Code) {
    return Code == OpCode::BufferLoad || Code == OpCode::BufferStore ||
           Code == OpCode::BufferAtomic;
  }
  static bool classof(const llvm::Value *V) { return hasCode(getOpCode(V)); }
};

/// An operation that reads or writes a varying. All start with the same
/// operands.
class VaryingAccessOp : public ShaderOp {
public:
  enum : unsigned { VaryingArg, RowArg, ComponentArg, ValueArg };
  static constexpr OpCode Codes[] = {OpCode::InputLoad, OpCode::Interpolate,
                                     OpCode::OutputLoad, OpCode::OutputStore};

  /// An index into the inputs or the outputs of the interface.
  unsigned getVarying() const { return getImmediate<unsigned>(VaryingArg); }
  llvm::Value *getRow() const { return getArgOperand(RowArg); }
  unsigned getComponent() const { return getImmediate<unsigned>(ComponentArg); }
  /// The type that is loaded or stored.
  llvm::Type *getAccessedType() const {
    return getType()->isVoidTy() ? getArgOperand(ValueArg)->getType()
                                 : getType();
  }
  bool isOfOutput() const {
    return llvm::is_contained({OpCode::OutputLoad, OpCode::OutputStore},
                              getCode());
  }

  static bool classof(const llvm::Value *V) { return callsOp(V, Codes); }
};

/// An operation that runs a snippet of the interface's SPIR-V.
class SnippetOp : public ShaderOp {
public:
  /// The id of the snippet's function.
  unsigned getSnippet() const { return getImmediate<unsigned>(0); }

  static bool hasCode(OpCode Code) {
    return Code >= OpCode::SnippetFetch && Code <= OpCode::SnippetTerminate;
  }
  static bool classof(const llvm::Value *V) { return hasCode(getOpCode(V)); }
};

template <OpCode Code, typename BaseT> class OpWithCode : public BaseT {
public:
  static bool classof(const llvm::Value *V) { return callsOp(V, Code); }
};

#include "shaderopt/IR/Ops.h.inc"

} // namespace shaderopt

#endif // SHADEROPT_IR_OPS_H
