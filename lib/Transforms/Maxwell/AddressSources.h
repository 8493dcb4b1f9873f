//===- AddressSources.h - Where an address comes from -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the *base* of each global address: the term of its sum that was read
/// from a constant bank. Offsets may come from banks too, so a word counts as a
/// base only if it goes into the low half of an address while the next word
/// goes into the high half.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_MAXWELL_ADDRESSSOURCES_H
#define SHADEROPT_LIB_TRANSFORMS_MAXWELL_ADDRESSSOURCES_H

#include "Recovery.h"
#include "shaderopt/Analysis/Origins.h"
#include "llvm/ADT/SetVector.h"

namespace shaderopt::maxwell {

/// The bases that a value may have in it: none, one Place, or several.
enum : uint32_t { NoBase = ~0u, ManyBases = ~1u };

/// One half of the addresses of a function: all that they are sums or choices
/// of.
class AddressHalf {
public:
  enum Flag : uint8_t {
    /// Without a base: it is more than a quantity, or was loaded from memory.
    Unknown = 1,
    Loaded = 2,
    /// With a base: it may point outside the buffers of its bases, or has a
    /// term
    /// that was loaded from memory.
    Doubtful = 4,
    Mixed = 8,
  };
  struct Term {
    std::optional<BankRead> Read;
    uint32_t Base = NoBase;
    uint8_t Flags = 0;
    /// The nodes that have this as an input.
    SmallVector<unsigned, 2> Users;
  };

  AddressHalf(const Interface &IF, Trace Traced);

  /// Finds each term's `Base`, from the reads that \p IsBase accepts.
  void findBases(llvm::function_ref<bool(Place)> IsBase);
  /// Finds the flags, once the bases are settled.
  void findFlags(const Interface &IF);

  const Term &operator[](llvm::Value *V) const { return Terms[T.indexOf(V)]; }

  Trace T;
  /// One for each node.
  SmallVector<Term, 16> Terms;

private:
  uint8_t getFlags(const Interface &IF, unsigned Number) const;
};

class AddressSources {
public:
  /// \p Ops are all those of one function.
  AddressSources(const Interface &IF, ArrayRef<MaxwellBufferOp *> Ops,
                 OriginAnalysis &Origins);

  /// The base in the address of \p Op. It is ManyBases if the code chooses
  /// among bases, and NoBase if the address may point anywhere.
  uint32_t getBase(const MaxwellBufferOp &Op) const;

  AddressHalf Low, High;

private:
  llvm::SmallDenseSet<Place, 4>
  findLongOffsets(ArrayRef<MaxwellBufferOp *> Ops) const;
};

/// The bits that \p I changes in its first operand, if it is logic with a
/// constant.
std::optional<uint32_t> getChangedBits(const llvm::Instruction &I);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_TRANSFORMS_MAXWELL_ADDRESSSOURCES_H
