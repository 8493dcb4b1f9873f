//===- TableWriter.h - Records that point to each other ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lays out RDEF and CTAB, whose records give the offsets of strings and of
/// other records.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_CONTAINER_TABLEWRITER_H
#define SHADEROPT_FRONTENDS_CONTAINER_TABLEWRITER_H

#include "shaderopt/Support/ByteReader.h"
#include "llvm/ADT/StringMap.h"

namespace shaderopt::container {

/// Appends to a table, and returns offsets from its start. Everything is
/// aligned to four bytes.
class TableWriter {
public:
  /// Leaves room for the header.
  explicit TableWriter(size_t HeaderSize) : Bytes(HeaderSize) {}

  size_t size() const { return Bytes.size(); }

  /// Returns 0 if there are no \p Records.
  template <typename T> uint32_t add(ArrayRef<T> Records) {
    const size_t Offset = Bytes.size();
    appendBytes(Bytes, Records);
    Bytes.resize(llvm::alignTo(Bytes.size(), sizeof(uint32_t)));
    return Records.empty() ? 0 : Offset;
  }

  uint32_t addString(StringRef Text) {
    uint32_t &Offset = Strings[Text];
    if (!Offset)
      Offset = add(ArrayRef(Text.str().c_str(), Text.size() + 1));
    return Offset;
  }

  /// Fills in the header, and appends the table to \p Out.
  void finish(ArrayRef<uint8_t> Header, SmallVectorImpl<uint8_t> &Out) const {
    llvm::append_range(Out, Header);
    llvm::append_range(Out, ArrayRef(Bytes).drop_front(Header.size()));
  }

private:
  SmallVector<uint8_t, 0> Bytes;
  llvm::StringMap<uint32_t> Strings;
};

} // namespace shaderopt::container

#endif // SHADEROPT_FRONTENDS_CONTAINER_TABLEWRITER_H
