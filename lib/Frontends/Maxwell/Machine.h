//===- Machine.h - The state of a lowering ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the machine state that every instruction's lowering works on: the
/// registers, the flags, the instruction's operands, and the builder.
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
  /// Whether `.FTZ` needs explicit instructions, because the shader's mode
  /// keeps denormals.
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
  /// The findings for the program that is being lowered.
  Findings *Found = nullptr;
  /// Whether the lenient mode has found another instruction to leave out.
  bool HasSkipped = false;
  std::map<uint32_t, std::string> Warnings;

  template <typename... Ts> void refuse(ErrorFormat Format, Ts &&...Args) {
    if (!Failure)
      Failure = errorAtCode(I.Address, Format, std::forward<Ts>(Args)...);
  }
  /// Like refuse(), but for an error in this instruction alone. The lenient
  /// mode leaves the instruction out instead.
  void skip(const Twine &Message);
  /// Calls skip() with the instruction's text, followed by \p Reason.
  void refuseInstruction(StringRef Reason = "is not supported");
  /// Returns a placeholder, holding \p Detail, for a result that the host
  /// cannot give. If it is still used at the end, the instruction is refused
  /// for \p Reason.
  Value *createMissing(Value *Detail, StringRef Reason);
  /// Refuses the instruction outside the stage \p S.
  bool requireStage(Stage S);
  bool failed() const { return Failure.has_value(); }
  Error takeError() { return Failure ? std::move(*Failure) : Error::success(); }

  Value *number(uint32_t N) { return B.getIndex(N); }

  /// Continues in \p Block, and forgets the cached values of registers.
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
  /// Builds in \p Block until endAside(), without changing the cached values of
  /// registers.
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
