//===- SignatureRegisters.h - Input and output registers --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the mapping from DXBC's input and output registers to varyings.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_SIGNATUREREGISTERS_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_SIGNATUREREGISTERS_H

#include "Context.h"
#include "SystemValues.h"
#include "shaderopt/Frontends/D3D/Varyings.h"

namespace shaderopt::dxbc {

/// Maps the registers that signatures describe to varyings.
///
/// Outputs are held as SSA values and stored whole by `flush`, except those in
/// an index range, which each write stores at once.
class SignatureRegisters {
public:
  explicit SignatureRegisters(Context &Ctx)
      : Ctx(Ctx), Varyings(Ctx.B, Ctx.IF, Ctx.Start), Scope(Ctx.Model.Kind) {}

  /// Declares the varyings. The stage's modes must be set.
  void declare(const Signatures &Sigs, ArrayRef<Statement> Code);

  /// Takes the declarations of inputs, outputs, streams and index ranges, and
  /// the start of each phase, in their order.
  void visit(const Statement &S);

  /// The values of an operand's indices.
  struct Address {
    /// Null if the operand has no vertex.
    llvm::Value *Vertex = nullptr;
    llvm::Value *Register = nullptr;
  };

  llvm::Value *load(const Operand &Op, const Address &A, unsigned Lane,
                    llvm::Type *T);
  void store(const Operand &Op, const Address &A, const Lanes &Values);

  /// Reads a pixel input at another place; see `d3d::Varyings::evaluate`.
  llvm::Value *evaluate(const Operand &Op, const Address &A, unsigned Lane,
                        llvm::Value *Sample, llvm::Value *Offset);

  /// Gives the position's w its initial value, at the start of a function.
  void initializePosition();

  /// Stores the outputs that are declared for \p Stream, in this phase.
  void flush(unsigned Stream);

  /// Limits the tessellation factors that earlier phases wrote.
  void clampTessFactors(float Max);

  d3d::Varyings &getVaryings() { return Varyings; }

private:
  using SignatureKind = container::SignatureKind;

  /// Depth, coverage and stencil follow the numbered registers.
  static constexpr unsigned NumRegisters = MaxSignatureRegisters + 3;
  /// The inputs, the patch constants, and each stream's outputs.
  static constexpr unsigned NumFiles = 2 + MaxStreams;

  struct IndexRange {
    SignatureKind Kind;
    unsigned First, Count, Mask;
  };

  static unsigned getFile(SignatureKind Kind, unsigned Stream);
  /// The element that holds a component, if any does.
  std::optional<unsigned> findElement(SignatureKind Kind, unsigned Stream,
                                      unsigned Register, unsigned Lane) const;
  bool hasElement(SignatureKind Kind, unsigned Stream, unsigned Register) const;
  SignatureKind getKind(const Operand &Op) const;
  unsigned getNumStreams(SignatureKind Kind) const;
  void addElement(SignatureKind Kind, const container::SignatureElement &Row,
                  ArrayRef<uint8_t> Modes);
  void declareRegister(const Statement &S);
  void declareRange(const Statement &S);
  std::optional<unsigned> getFixedRegister(const Operand &Op);
  std::optional<IndexRange> findRange(const Operand &Op, unsigned Lane);

  /// The operands of an access to one component of an index range.
  struct RangeAccess {
    llvm::GlobalVariable *Table = nullptr;
    llvm::Value *Index = nullptr, *Vertex = nullptr;
  };
  RangeAccess accessRange(const Operand &Op, const Address &A, unsigned Stream,
                          unsigned Lane);
  void storeElements(SignatureKind Kind, unsigned Stream, unsigned Register,
                     const Lanes &Values);

  Context &Ctx;
  d3d::Varyings Varyings;
  SignatureScope Scope;
  unsigned NumElements = 0;
  /// One more than the number of the element in each component; else 0.
  uint16_t Elements[NumFiles][NumRegisters][NumComponents] = {};
  /// The components that this phase declares of each output.
  uint8_t Declared[MaxStreams][NumRegisters] = {};
  /// A bit for each output that is stored at once.
  uint64_t Direct = 0;
  SmallVector<IndexRange, 2> Ranges;
  llvm::DenseMap<llvm::Constant *, llvm::GlobalVariable *> Tables;
};

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_SIGNATUREREGISTERS_H
