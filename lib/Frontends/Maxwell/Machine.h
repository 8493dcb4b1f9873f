//===- Machine.h - The state of a lowering ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the lowering of every instruction works on: the registers, the flags,
/// the instruction's operands, and the builder.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_MACHINE_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_MACHINE_H

#include "ConstantBanks.h"
#include "FlowGraph.h"
#include "Varyings.h"
#include "shaderopt/Frontends/Maxwell.h"
#include "shaderopt/IR/Registers.h"

namespace shaderopt::maxwell {

using llvm::Type;
using llvm::Value;

enum class Operand : uint8_t { A, B, C };

/// The state that has no register number of its own.
enum PseudoRegister : unsigned {
  FirstPredicate = RZ + 1,
  /// One for each bit of AllFlags.
  FirstFlag = FirstPredicate + PT,
  /// Whether the last viewport mask that was stored has no viewport.
  MaskIsEmpty = FirstFlag + 5,
  /// The result of the last barrier that reduces.
  BarrierCount,
  BarrierVote,
  NumCachedRegisters,
  /// What vertex program A or a passthrough program stored, for each word of
  /// the attributes, and whether it did.
  FirstPassedWord = NumCachedRegisters,
  FirstPassedFlag = FirstPassedWord + AttributesEnd / 4,
  /// The viewports that a passthrough program has still to emit to.
  ViewportsLeft = FirstPassedFlag + AttributesEnd / 4,
  /// Local memory, where all its addresses are constants.
  FirstLocalWord,
};

/// A lowering reads all its sources before it writes a result. Once it has
/// refused, it may build anything: the function is thrown away.
class Machine {
public:
  Machine(ShaderBuilder &B, Interface &IF, const maxwell::Host &Host,
          AdjacentStages Around)
      : B(B), IF(IF), Host(Host), Around(Around), I32(B.getInt32Ty()),
        F32(B.getFloatTy()), Regs(B) {}

  ShaderBuilder &B;
  Interface &IF;
  const maxwell::Host &Host;
  const AdjacentStages Around;
  Type *const I32, *const F32;
  Registers Regs;
  ConstantBanks Banks{*this};
  maxwell::Varyings Varyings{*this};

  /// The program and the instruction that are being lowered.
  const Program *P = nullptr;
  MachineInst I;
  uint8_t Needs = 0;

  /// Whether an address in local memory has a register.
  bool IndexesLocalMemory = false;
  /// Whether the code makes derivatives by hand, between `SAM` and `RAM`.
  bool HasQuadSections = false;
  /// The arrays of words, and the counter of `BAR.RED`, once they are used.
  llvm::GlobalVariable *Shared = nullptr, *Local = nullptr, *Votes = nullptr;
  /// Whether `.FTZ` takes instructions, because other code keeps denormals.
  bool FlushesByHand = false;
  llvm::SmallPtrSet<Value *, 4> Flushed;

  /// A `freeze` that stands for a result which the host cannot give.
  struct Missing {
    llvm::Instruction *Marker;
    MachineInst I;
    Findings *Found;
    StringRef Reason;
  };
  SmallVector<Missing, 0> MissingResults;
  /// A `freeze` for each read of SR_ORDERING_TICKET.
  SmallVector<llvm::Instruction *, 0> Tickets;
  /// Those of the program that is being lowered.
  Findings *Found = nullptr;
  /// Whether the lenient mode has found another instruction to leave out.
  bool HasSkipped = false;
  std::map<uint32_t, std::string> Warnings;

  template <typename... Ts> void refuse(ErrorFormat Format, Ts &&...Args) {
    if (!Failure)
      Failure = errorAtCode(I.Address, Format, std::forward<Ts>(Args)...);
  }
  /// As refuse(), for a fault of this instruction alone, which the lenient mode
  /// leaves out.
  void skip(const Twine &Message);
  /// The same by the instruction's text, with \p Reason after it.
  void refuseInstruction(StringRef Reason = "is not supported");
  /// Stands for a result, with \p Detail in it. The instruction is refused for
  /// \p Reason if the result is left in use.
  Value *createMissing(Value *Detail, StringRef Reason);
  /// Refuses the instruction outside the stage \p S.
  bool requireStage(Stage S);
  bool failed() const { return Failure.has_value(); }
  Error takeError() { return Failure ? std::move(*Failure) : Error::success(); }

  Value *number(uint32_t N) { return B.getIndex(N); }

  /// Goes on in \p Block, about which nothing is known.
  void enterBlock(llvm::BasicBlock *Block);
  /// Makes the writes that follow depend on a source predicate; on none for PT.
  void setGuard(unsigned Predicate);
  /// Runs what follows only if the guard holds, until closeBranch().
  void openBranch();
  void closeBranch();
  /// Whether the open branch tests \p Predicate, which has not changed since.
  bool isBranchOn(unsigned Predicate) const {
    return Join && Guard.Field == Predicate && !Guard.Overwritten;
  }
  /// Builds in \p Block until endAside(), and then goes on as if it had not.
  void beginAside(llvm::BasicBlock *Block) {
    B.SetInsertPoint(Block);
    IsAside = true;
  }
  void endAside() { IsAside = false; }
  /// Whether what is built now may not dominate what comes later.
  bool isInBranch() const { return Join || IsAside; }

  /// Reads a register or a PseudoRegister. With no \p T, it has the type that
  /// it was written with.
  Value *read(unsigned Register, Type *T = nullptr);
  void write(unsigned Register, Value *V);
  /// The register \p Offset after the one in \p F. Those after RZ are RZ.
  unsigned getRegister(Field F, unsigned Offset = 0) const {
    return std::min(I[F] + Offset, RZ);
  }
  /// As read() and write(), but a 64-bit type takes two registers.
  Value *get(Field F, Type *T = nullptr, unsigned Offset = 0);
  void set(Field F, Value *V, unsigned Offset = 0);

  /// An operand's bits, from a register, the instruction or a bank.
  Value *source(Operand Which, Type *T = nullptr);
  bool isNegated(Operand Which) const;
  /// An integer operand, complemented if the instruction says so.
  Value *intSource(Operand Which);
  /// Applies the operand's absolute value and negation to \p V.
  Value *modifyFloat(Operand Which, Value *V);
  Value *floatSource(Operand Which, Type *T) {
    return modifyFloat(Which, flush(source(Which, T)));
  }
  /// Makes a denormal float zero, if the instruction does and the host will
  /// not.
  Value *flush(Value *V);

  Value *predicate(Field F);
  void setPredicate(Field F, Value *V);
  bool writesPredicate(Field F) const { return I.has(F) && I[F] != PT; }

  Value *flag(Need Flag);
  /// Whether the instruction must compute one of \p Flags.
  bool needs(unsigned Flags) const {
    return (Needs & Flags) && I[Field::WritesCC];
  }
  void setFlag(Need Flag, Value *V);
  /// Writes the destination, and the zero and sign flags that describe it. The
  /// other flags are cleared, but for those in \p Kept.
  void setResult(Value *V, unsigned Kept = 0);

private:
  Value *lookUp(unsigned Register, Type *T);
  Value *assumeGuard(Value *V, bool Holds) const;

  struct {
    unsigned Field = PT;
    /// Null for PT.
    Value *Predicate = nullptr;
    bool Overwritten = false;

    bool isNegated() const { return Field & NegatedPredicate; }
  } Guard;
  /// Where the open branch ends, and what was written in it.
  llvm::BasicBlock *Join = nullptr;
  SmallVector<unsigned, 8> WrittenInBranch;
  bool IsAside = false;
  /// What the registers are known to hold. Unlike `Regs`, this sees past the
  /// branches around guarded instructions.
  std::array<Value *, NumCachedRegisters> Known = {};
  std::optional<Error> Failure;
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_MACHINE_H
