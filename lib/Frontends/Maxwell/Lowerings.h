//===- Lowerings.h - The lowerings of instructions --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the lowering function of each opcode, and the helpers that several
/// of them share.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_LOWERINGS_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_LOWERINGS_H

#include "Arithmetic.h"
#include "Machine.h"

namespace shaderopt::maxwell {

#define LOWERING(Op, Function, NeedsBranch) void Function(Machine &M);
#include "Lowerings.def"

/// Whether the condition code passes \p Test.
Value *testCondition(Machine &M, Condition Test);

/// Ends a comparison: combines \p Result with the third predicate, and writes
/// the register or the two predicates.
void finishSet(Machine &M, Value *Result);

/// The lane's number in its warp of 32.
Value *getLane(Machine &M);

/// The hardware's handle for the texture or image in the instruction's slot.
Value *getBoundHandle(Machine &M);

/// Says whether an access met memory that is not mapped, in the predicate of
/// Field::Sparse.
inline void setFault(Machine &M, Value *Faults) {
  if (unsigned Number = PT - M.I[Field::Sparse]; Number != PT)
    M.write(FirstPredicate + Number, Faults);
}

/// Writes zeros for the results of the current instruction.
void lowerSkipped(Machine &M);
void clearTextureResults(Machine &M);

/// Performs one of the host's atomic accesses on the memory that the
/// instruction addresses.
using AtomicAccess =
    llvm::function_ref<Value *(AtomicKind Kind, Value *V, Value *Expected)>;

/// Lowers the current atomic instruction, which has this \p Type.
void lowerAtomic(Machine &M, AtomicType Type, AtomicAccess Access);
AtomicType getAtomicType(const MachineInst &I);
bool isWideAtomic(const MachineInst &I, AtomicType Type);

/// Stores a pixel program's outputs from the registers that hold them.
void storePixelOutputs(Machine &M);

/// Reads an input, or (0, 0, 0, 1) if the header lacks it.
Value *loadVarying(Machine &M, AttributePlace Place, Value *Vertex);
/// Stores floats from \p Place on.
void storeAttributes(Machine &M, AttributePlace Place, ArrayRef<Value *> Words);
/// Drops the primitive of the finished vertex if its viewport mask is empty.
void finishVertex(Machine &M);

/// Adds to the header of a passthrough geometry program all that it passes on.
void mapPassedAttributes(ProgramHeader &Header, const Host &Outside,
                         AdjacentStages Around);
/// Emits the input primitive of such a program, with what it has stored.
void emitPassedPrimitive(Machine &M);

/// Replaces the code that waits for and hands on SR_ORDERING_TICKET with the
/// host's interlock. The registers must be finished.
void lowerTickets(Machine &M, llvm::Function &F);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_LOWERINGS_H
