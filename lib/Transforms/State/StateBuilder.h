//===- StateBuilder.h - Building code that depends on state -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the builder of the state passes. It reads pipeline state from
/// wherever the options put it, and finds the points at which a pass may change
/// a shader's outputs.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_STATE_STATEBUILDER_H
#define SHADEROPT_LIB_TRANSFORMS_STATE_STATEBUILDER_H

#include "StateTable.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace shaderopt {

/// An output, or a row of one that is an array.
struct OutputRow {
  unsigned Varying;
  unsigned Row = 0;
};

/// An `input.load` or an `input.interpolate`.
struct InputRead {
  llvm::Instruction *Op;
  unsigned Varying;
  unsigned Component;
};

/// Fixed state is a constant, so what depends on it folds while it is built.
class StateBuilder : public ShaderBuilder {
public:
  StateBuilder(llvm::Module &M, Interface &IF, const StateOptions &Options)
      : ShaderBuilder(M), IF(IF), Options(Options) {}

  Interface &IF;
  const StateOptions &Options;

  //===--------------------------------------------------------------------===//
  // State
  //===--------------------------------------------------------------------===//

  llvm::Type *getStateType(StateKey Key);
  llvm::Value *read(StateId Id);
  llvm::Value *readIsOn(StateId Id) { return CreateIsNotNull(read(Id)); }
  bool isFixed(StateId Id) const {
    return Options.get(Id).Source == StateSource::Fixed;
  }
  uint32_t getFixed(StateId Id) const { return Options.get(Id).Bits[0]; }

  /// Whether a float may be anything but 1.
  bool mayScale(StateId Id) const {
    return !isFixed(Id) || getFixed(Id) != llvm::bit_cast<uint32_t>(1.0F);
  }
  template <typename CaseT> bool mayBe(StateId Id, CaseT Case) const {
    return !isFixed(Id) || getFixed(Id) == llvm::to_underlying(Case);
  }
  template <typename CaseT> llvm::Value *is(llvm::Value *State, CaseT Case) {
    return CreateICmpEQ(State, getIndex(llvm::to_underlying(Case)));
  }

  //===--------------------------------------------------------------------===//
  // Places
  //===--------------------------------------------------------------------===//

  /// The instructions of these types, in order.
  template <typename... OpTs> SmallVector<llvm::Instruction *> findAll() {
    SmallVector<llvm::Instruction *> Found;
    for (llvm::Function &F : getModule())
      for (llvm::Instruction &I : instructions(F))
        if (isa<OpTs...>(I))
          Found.push_back(&I);
    return Found;
  }

  /// Calls \p Edit with each of \p Accesses whose resource has the state \p
  /// Key, and with the builder in front of it. This gives each resource of the
  /// \p Kind its index first.
  Error forEachAccess(
      StateOwner Kind, StateKey Key, ArrayRef<OpCode> Accesses,
      llvm::function_ref<Error(ShaderOp &, Resource &, StateId)> Edit);

  /// Whether the stage can be the last one before the rasterizer.
  bool makesVertices() const;
  /// Calls \p Edit with the builder in front of each instruction that hands the
  /// outputs on: an entry point's `ret`, or `emit.vertex` for \p Stream.
  /// Refuses a mesh shader, which has no such place, in the name of \p Key.
  Error forEachEnd(StateKey Key, llvm::function_ref<void()> Edit,
                   unsigned Stream = 0);

  //===--------------------------------------------------------------------===//
  // Varyings
  //===--------------------------------------------------------------------===//

  /// The first source of render target 0, if it has float components.
  std::optional<OutputRow> findFirstColor() const;
  llvm::Value *loadOutput(OutputRow Output);
  /// Also removes a store just before it that this one makes useless.
  void storeOutput(OutputRow Output, llvm::Value *V);
  /// Appends \p New at \p Location, which the state \p Key has chosen.
  Expected<unsigned> addVarying(std::vector<Varying> &Varyings, Varying New,
                                unsigned Location, StateKey Key);
  SmallVector<InputRead> findInputReads();
  /// Replaces \p Read, which reads an input, with what \p Build makes
  /// where the state \p Key is on.
  void replaceWhereOn(llvm::Instruction *Read, StateKey Key,
                      llvm::function_ref<llvm::Value *()> Build);

  /// Replaces component \p Component of each read of the input \p Kind with
  /// what
  /// \p Edit makes of it.
  void editInput(Builtin Kind, unsigned Component,
                 llvm::function_ref<llvm::Value *(llvm::Value *)> Edit);
  /// \p V with what \p Edit makes of each of its first \p Count components.
  llvm::Value *editComponents(
      llvm::Value *V, unsigned Count,
      llvm::function_ref<llvm::Value *(llvm::Value *, unsigned)> Edit);
  /// Gives the users of \p I what \p Edit makes of its result.
  void editResult(llvm::Instruction &I,
                  llvm::function_ref<llvm::Value *()> Edit);

  /// The first \p Width components of a vector.
  llvm::Value *createPrefix(llvm::Value *Vector, unsigned Width);

  /// The first conflict among specialization constants.
  Error takeError();

private:
  llvm::Value *readSpecialized(StateId Id, const StateValue &Value);
  unsigned getSpecConstant(SpecConstant New);
  llvm::Value *readUniform(StateId Id);
  llvm::Value *readHostBuffer(StateId Id, const StateValue &Setting);
  unsigned getStateBuffer();
  void numberResources(StateOwner Kind);
  OutputStoreOp *findLastStore(OutputRow Output);

  std::string Conflict;
};

/// The index of a varying that is no array and no built-in, or Unassigned.
unsigned findSemantic(ArrayRef<Varying> Varyings, StringRef Semantic,
                      unsigned Index);

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_STATE_STATEBUILDER_H
