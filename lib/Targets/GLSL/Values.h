//===- Values.h - What becomes of each value --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides, before anything is written, which values are folded into
/// expressions, which share a variable, and which integers are signed.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_VALUES_H
#define SHADEROPT_LIB_TARGETS_GLSL_VALUES_H

#include "Expr.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/ADT/DenseMap.h"

namespace shaderopt {

struct Interface;
class StructuredCFG;

namespace glsl {

class BufferTable;

/// An instruction or a global variable.
struct ValueInfo {
  enum FormType : uint8_t {
    /// It is assigned to a variable where it stands.
    Stored,
    /// It is written out at its one use.
    Folded,
    /// It only names something, and is written out at each use.
    Repeated,
    /// Its user is written as a whole: it inserts a part of a vector or matrix,
    /// or leads to an array's length.
    Link,
  };

  const llvm::Value *V;
  OpCode Code = OpCode::None;
  FormType Form = Stored;
  /// If it ends the instructions that compute the length of the array at the
  /// end of a buffer, that buffer's handle.
  const llvm::Value *LengthOf = nullptr;
  bool Signed = false;
  /// Whether a driver must not fuse or reorder it.
  bool Precise = false;
  /// Whether all the values that share its variable may be `mediump`.
  bool Relaxed = false;
  /// Whether it is a bit cast that needs no variable if it comes to no more
  /// than a name.
  bool MayRepeat = false;
  /// The value whose variable it shares, which may be itself.
  unsigned Leader = 0;

  /// What the writer has made of it.
  const Expr *X = nullptr;
  Variable *Var = nullptr;
};

/// The module's variables, then the function's instructions in order.
class ValueTable {
public:
  explicit ValueTable(const llvm::Function &F);

  const llvm::Function &getFunction() const { return F; }
  unsigned size() const { return Infos.size(); }
  ValueInfo &operator[](unsigned Index) { return Infos[Index]; }
  auto begin() { return Infos.begin(); }
  auto end() { return Infos.end(); }

  /// Null for a constant.
  ValueInfo *find(const llvm::Value *V) {
    if (!isa<llvm::Instruction, llvm::GlobalVariable>(V))
      return nullptr;
    return &Infos[Indices.lookup(V)];
  }
  unsigned getIndex(const ValueInfo &Info) const {
    return &Info - Infos.data();
  }
  /// The index of a block's first instruction, and that after its last.
  std::pair<unsigned, unsigned> getRange(const llvm::BasicBlock &BB) const {
    return Ranges[BB.getNumber()];
  }

private:
  const llvm::Function &F;
  SmallVector<ValueInfo, 0> Infos;
  SmallVector<std::pair<unsigned, unsigned>, 8> Ranges;
  llvm::DenseMap<const llvm::Value *, unsigned> Indices;
};

/// Whether a phi takes \p V, which may then share its variable.
bool feedsPhi(const llvm::Value *V);

/// Whether the instruction must be written even if nothing uses its result.
bool hasSideEffect(const ValueInfo &Info);

/// Sets `LengthOf`, and makes a `Link` of each instruction that leads there.
void findArrayLengths(ValueTable &Values, const BufferTable &Buffers);

/// Sets `Form` and `Precise`. No value moves across something that could change
/// it, or to where other lanes run.
void chooseForms(ValueTable &Values, const StructuredCFG &CFG,
                 const Interface &IF);

/// Whether an atomic compares signed or unsigned integers, if it does either.
std::optional<bool> getAtomicSign(AtomicKind Kind);
/// The same for the first operand of an operation.
std::optional<bool> getOperandSign(OpCode Code);
/// Whether the GLSL function for an operation gives a signed integer.
bool hasSignedResult(OpCode Code);

/// Sets `Signed`, so that few conversions are needed.
void chooseSigns(ValueTable &Values, const Interface &IF,
                 const BufferTable &Buffers);

/// Sets `Leader`: a phi shares its variable with each incoming value that is
/// not live at the same time. Requires the forms.
void coalescePhis(ValueTable &Values);

} // namespace glsl
} // namespace shaderopt

#endif // SHADEROPT_LIB_TARGETS_GLSL_VALUES_H
