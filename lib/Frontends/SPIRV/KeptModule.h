//===- KeptModule.h - Collects the SPIR-V to keep ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Collects the declarations and snippets that SPIR-V output will repeat, and
/// writes them as the module of Interface::SPIRV.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_SPIRV_KEPTMODULE_H
#define SHADEROPT_LIB_FRONTENDS_SPIRV_KEPTMODULE_H

#include "shaderopt/SPIRV/Binary.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace llvm {
class Constant;
} // namespace llvm

namespace shaderopt::spirv {

using WordList = SmallVector<uint32_t, 16>;

/// Appends the instruction that has these words after its opcode.
void appendInstruction(SmallVectorImpl<uint32_t> &Words, spv::Op Opcode,
                       ArrayRef<uint32_t> Head, ArrayRef<uint32_t> Tail = {});

/// A name or a decoration.
struct Annotation {
  spv::Op Opcode;
  /// The words after the target.
  WordList Words;
  /// The instruction that has those words.
  const ParsedInstruction *Source;
};

class KeptModule {
public:
  /// A snippet numbers its own ids from this one up.
  static constexpr uint32_t FirstLocal = 1U << 31;

  explicit KeptModule(const Binary &Input);

  /// Keeps the declaration \p Id, and all that it refers to.
  void keep(uint32_t Id) { Pending.push_back(Id); }
  /// Keeps an instruction that has no result, such as a capability or a mode.
  void keep(const ParsedInstruction &I);
  /// Keeps \p Entry, with \p Variables as its interface.
  void keepEntryPoint(const ParsedInstruction &Entry,
                      ArrayRef<uint32_t> Variables);
  /// Writes the OpSpecConstantOp \p Id as the constant that it has folded to.
  void fold(uint32_t Id, const llvm::Constant &Value) { Folded[Id] = &Value; }

  /// Writes the variable \p Id without its initializer, which the IR stores.
  void dropInitializer(uint32_t Id) { Uninitialized.push_back(Id); }
  ArrayRef<Annotation> getAnnotations(uint32_t Id);

  /// Adds a function unless there is an equal one, and gives its id. The words
  /// at
  /// \p Locals are its own ids, and FirstLocal is the function's.
  uint32_t addSnippet(WordList Words, ArrayRef<unsigned> Locals);

  Expected<std::vector<uint32_t>> finish();

private:
  void findAnnotations();
  void keepPending();
  void writeDeclaration(const ParsedInstruction &I,
                        SmallVectorImpl<uint32_t> &Words);

  const Binary &Input;
  uint32_t Bound;
  SmallVector<uint32_t, 32> Pending;
  SmallVector<uint32_t, 0> Uninitialized;
  /// By the index of the instruction.
  llvm::BitVector IsKept;
  /// What comes before the declarations, and what comes after them.
  SmallVector<uint32_t, 0> Head, Code;
  std::optional<llvm::DenseMap<uint32_t, SmallVector<Annotation, 0>>>
      Annotations;
  llvm::DenseMap<uint32_t, const llvm::Constant *> Folded;
  std::map<WordList, uint32_t> Snippets;
};

} // namespace shaderopt::spirv

#endif // SHADEROPT_LIB_FRONTENDS_SPIRV_KEPTMODULE_H
