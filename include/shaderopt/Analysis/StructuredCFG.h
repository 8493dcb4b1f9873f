//===- StructuredCFG.h - Structured control flow ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the ifs, loops and switches of a function that `shader-structurize`
/// has shaped. docs/control-flow.md defines the form.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_STRUCTUREDCFG_H
#define SHADEROPT_ANALYSIS_STRUCTUREDCFG_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/BasicBlock.h"

namespace llvm {
class ConstantInt;
class SwitchInst;
} // namespace llvm

namespace shaderopt {

/// The structure of a function, in two views.
///
/// For SPIR-V, each block is one SPIR-V block, the function's own order is the
/// order to write, and `getConstruct` gives each block's merge instruction.
/// For a language with statements, `getStatements` is the function's body.
///
/// No case falls through, and a `break` leaves only the innermost loop or
/// switch, so both views are valid as they stand.
class StructuredCFG {
public:
  /// SPIR-V's limit on the nesting of constructs.
  static constexpr unsigned MaxDepth = 1023;

  /// What a block is the header of.
  struct Construct {
    enum KindType : uint8_t {
      /// No merge instruction. The block may still end in a conditional
      /// `break` or `continue`.
      None,
      If,
      Switch,
      Loop
    };
    KindType Kind = None;
    /// Null if nothing leaves the loop or switch. SPIR-V then needs an
    /// unreachable merge block. An `if` always has one.
    const llvm::BasicBlock *Merge = nullptr;
    /// A loop's last block and the source of its one back edge. It may be the
    /// header itself, and no other construct starts or merges there.
    const llvm::BasicBlock *Continue = nullptr;
  };

  /// One line of the body. The tree is stored in the order of its text, so a
  /// writer needs no recursion:
  ///
  ///     If ... Else ... End      Loop ... End      Switch Case ... Case ...
  ///     End
  struct Statement {
    enum KindType : uint8_t {
      /// The instructions of `Block`, without its phis and terminator.
      Code,
      /// Gives all phis of `Target` at once their values for the edge from
      /// `Block`. Left out if `Target` has no phi.
      Copy,
      /// Tests the condition of `Block`'s branch, or its opposite if
      /// `IsNegated`. `Else` always follows, and either side may be empty.
      If,
      Else,
      /// Repeats until a `Break`. `Block` is the header.
      Loop,
      /// `Block` ends in the switch, which may have a default and no case.
      Switch,
      /// The values of `Block`'s switch that lead to `Target`, which may also
      /// be its default. A case never runs on into the next.
      Case,
      End,
      /// Leaves the innermost loop or switch.
      Break,
      /// Goes to the top of the innermost loop.
      Continue,
      /// The terminator of `Block`: `ret` or `unreachable`.
      Exit
    };
    KindType Kind;
    bool IsNegated = false;
    /// For `If`, `Else`, `Loop`, `Switch` and `Case`, the index of the next
    /// `Else`, `Case` or `End` of the same construct.
    unsigned Next = 0;
    const llvm::BasicBlock *Block = nullptr;
    const llvm::BasicBlock *Target = nullptr;
  };

  /// Fails if \p F is not structured, or nests deeper than `MaxDepth`.
  static Expected<StructuredCFG> compute(const llvm::Function &F);

  const Construct &getConstruct(const llvm::BasicBlock &BB) const {
    return Constructs[BB.getNumber()];
  }

  ArrayRef<Statement> getStatements() const { return Statements; }

  /// The values of a `Case`, from the least up, as unsigned numbers.
  ArrayRef<const llvm::ConstantInt *> getCaseValues(const Statement &S) const;

  /// Prints the statements, indented.
  void print(raw_ostream &OS) const;

  /// Records that the cases of \p Switch are the next \p Count blocks. Edges
  /// and block order alone tell where an `if` or a loop ends, but not a switch.
  static void setCaseBlockCount(llvm::SwitchInst &Switch, unsigned Count);

private:
  class Parser;

  /// By block number.
  SmallVector<Construct, 8> Constructs;
  SmallVector<Statement, 8> Statements;
  /// The values of all cases, and the index of each one's `Case` statement.
  SmallVector<const llvm::ConstantInt *, 0> CaseValues;
  SmallVector<unsigned, 0> CaseStatements;
};

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_STRUCTUREDCFG_H
