//===- SharedIds.h - Ids of shared instructions -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the id that an instruction already has, by its words.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_SHAREDIDS_H
#define SHADEROPT_LIB_TARGETS_SPIRV_SHAREDIDS_H

#include "Operand.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace shaderopt::spirv::writer {

class SharedIds {
public:
  /// None if \p Words are new. The reference lasts until the next call.
  Id &operator[](ArrayRef<uint32_t> Words) {
    Key Sought = {Words.data(), uint32_t(Words.size()), 0};
    for (const uint32_t Word : Words)
      Sought.Hash = llvm::rotl(Sought.Hash ^ Word, 13) * 0x9e3779b1;
    auto [Place, IsNew] = Ids.try_emplace(Sought, Id::None);
    // The copy is equal, so the entry stays where it is.
    if (IsNew)
      Place->first.Words = Words.copy(Storage).data();
    return Place->second;
  }

private:
  /// Keeps its hash, so that most comparisons read no words.
  struct Key {
    const uint32_t *Words;
    uint32_t Size, Hash;

    static Key getEmptyKey() { return {nullptr, 0, 0}; }
    static Key getTombstoneKey() { return {nullptr, 0, 1}; }
    static unsigned getHashValue(const Key &K) { return K.Hash ^ K.Hash >> 16; }
    static bool isEqual(const Key &A, const Key &B) {
      return A.Hash == B.Hash &&
             ArrayRef(A.Words, A.Size) == ArrayRef(B.Words, B.Size);
    }
  };

  llvm::BumpPtrAllocator Storage;
  llvm::SmallDenseMap<Key, Id, 128, Key> Ids;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_SHAREDIDS_H
