//===- Program.h - Decoded DXBC ---------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the decoded form of a DXBC code part: a list of statements.
/// Decoding checks each instruction by itself: its length, and the register
/// types of its operands.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_PROGRAM_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_PROGRAM_H

#include "InstructionInfo.h"
#include "shaderopt/Frontends/Container/Signature.h"
#include "llvm/Support/Allocator.h"
#include <array>

namespace shaderopt::dxbc {

struct Version {
  ProgramKind Kind = ProgramKind::Pixel;
  uint8_t Major = 0, Minor = 0;

  /// Whether resources are declared as ranges in spaces.
  bool hasRanges() const { return Major == 5 && Minor >= 1; }
  bool isKnown() const {
    return Kind <= ProgramKind::Compute && (Major == 4 || Major == 5) &&
           Minor <= 1;
  }
};

struct Operand {
  RegisterType Type = RegisterType::Null;
  ComponentCount Components = ComponentCount::Zero;
  Selection Select = Selection::Mask;
  /// The components that a result writes or a declaration names.
  uint8_t Mask = 0;
  /// The component that a source selects for each position.
  std::array<uint8_t, NumComponents> Swizzle = {};
  uint8_t NumIndices = 0;
  uint8_t Precision = 0;
  bool Negate = false, Absolute = false, NonUniform = false;
  /// The constant part of each index, or the words of an immediate.
  std::array<uint32_t, NumComponents> Values = {};
  /// What is added to each index at run time.
  std::array<const Operand *, MaxIndices> Relative = {};

  bool isNull() const { return Type == RegisterType::Null; }
  bool isImmediate() const {
    return Type == RegisterType::Immediate32 ||
           Type == RegisterType::Immediate64;
  }
  unsigned numImmediateWords() const {
    if (Components == ComponentCount::Four)
      return NumComponents;
    return Type == RegisterType::Immediate64 ? 2 : 1;
  }
};

/// An instruction or a declaration.
struct Statement {
  const InstructionInfo *Info = nullptr;
  /// All of its words.
  ArrayRef<ulittle32_t> Tokens;
  /// Results, then sources.
  ArrayRef<Operand> Operands;
  /// The words that are not operands: at least `Info->NumWords`.
  ArrayRef<ulittle32_t> Words;
  /// Its extensions by `InstructionExtension`, less one; zero where absent.
  std::array<uint32_t, 3> Extensions = {};

  Opcode opcode() const { return Info->Op; }
  template <typename T = uint32_t> T get(Field F) const {
    return F.get<T>(Tokens.front());
  }
  bool saturates() const {
    return Info->takes(SuffixSet::Saturate) && get(field::Saturate);
  }
  uint32_t extension(InstructionExtension Kind) const {
    return Extensions[static_cast<unsigned>(Kind) - 1];
  }
  int texelOffset(unsigned Axis) const;
  const Operand &result(unsigned N = 0) const { return Operands[N]; }
  const Operand &source(unsigned N) const {
    return Operands[Info->NumResults + N];
  }
  /// The entries of a function table or an interface.
  ArrayRef<ulittle32_t> list() const {
    return Words.drop_front(Info->NumWords);
  }
  /// The text of a `printf` or an `errorf`.
  StringRef message() const;
};

/// A code part. It refers to the bytes that it was decoded from.
class Program {
public:
  Error decode(const ByteReader &Part);

  Version version() const { return Model; }
  ArrayRef<Statement> instructions() const { return Instructions; }
  /// Where \p Token lies in the file.
  uint64_t offsetOf(const ulittle32_t *Token) const;

private:
  friend class Decoder;

  ByteReader Code;
  Version Model;
  SmallVector<Statement, 0> Instructions;
  llvm::BumpPtrAllocator Operands;
};

constexpr unsigned NumSignatureKinds = 3;

/// A shader's signatures.
struct Signatures {
  std::array<container::Signature, NumSignatureKinds> ByKind;

  container::Signature &operator[](container::SignatureKind Kind) {
    return ByKind[static_cast<unsigned>(Kind)];
  }
  const container::Signature &operator[](container::SignatureKind Kind) const {
    return ByKind[static_cast<unsigned>(Kind)];
  }
};

constexpr container::SignatureKind SignatureKinds[] = {
    container::SignatureKind::Input, container::SignatureKind::Output,
    container::SignatureKind::PatchConstant};

/// The names of the code part before and since shader model 5.
constexpr StringRef OldCodePart = "SHDR", CodePart = "SHEX";

/// A parsed container, with its decoded code and its signatures.
struct ShaderFile {
  container::Container Parts;
  StringRef CodePartName;
  Program Code;
  Signatures Sigs;

  Error read(ArrayRef<uint8_t> Bytes);
};

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_PROGRAM_H
