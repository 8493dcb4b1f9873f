//===- Bitstream.h - The container of LLVM bitcode --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits a bitstream into blocks and records.
///
/// llvm::BitstreamCursor does the same, but returns an Expected for each field
/// and allocates each abbreviation, which makes it a third of the whole
/// translation of a small shader. This cursor reads zeros past the end, and
/// checks once for each record.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_BITSTREAM_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_BITSTREAM_H

#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/LLVM.h"
#include "llvm/Support/Endian.h"
#include <string>

namespace shaderopt::dxil {

/// A cursor over a bitstream. The first failure is kept, and ends every block.
class Bitstream {
  /// A run of `Encodings`.
  struct Abbreviation {
    uint32_t First, Size;
  };

public:
  /// Where a block lies. It can be entered at any later time.
  struct BlockHeader {
    unsigned ID = 0, Width = 0;
    uint64_t Begin = 0, End = 0;
  };

  /// A block that is being read.
  struct Block : BlockHeader {
    SmallVector<Abbreviation, 16> Abbreviations;
  };

  explicit Bitstream(ArrayRef<uint8_t> Bytes) : Bytes(Bytes) {}

  /// Whether \p Bytes start as LLVM bitcode does.
  static bool hasMagic(ArrayRef<uint8_t> Bytes);

  /// Moves to the first block of the outermost level with this \p ID.
  bool findOutermost(unsigned ID);

  Block enter(const BlockHeader &Header);

  /// Moves to the next record or block in \p B; false at its end. A block that
  /// the caller does not enter costs nothing.
  bool next(Block &B);

  /// Leaves \p B without reading the rest of it.
  void leave(const Block &B) { Position = B.End; }

  uint64_t position() const { return Position; }
  void seek(uint64_t NewPosition) { Position = NewPosition; }

  bool atBlock() const { return AtBlock; }
  BlockHeader header() const { return Nested; }

  /// \name The current record
  /// @{
  unsigned code() const { return Code; }
  uint32_t offset() const { return static_cast<uint32_t>(RecordStart / 8); }
  ArrayRef<uint8_t> blob() const { return Blob; }
  /// The fields that have not been taken.
  ArrayRef<uint64_t> rest() const { return {Field, FieldsEnd}; }
  bool hasMore() const { return Field != FieldsEnd; }
  uint64_t take() {
    if (LLVM_LIKELY(hasMore()))
      return *Field++;
    fail("a record is too short");
    return 0;
  }
  uint64_t takeOr(uint64_t Default) { return hasMore() ? *Field++ : Default; }
  /// @}

  /// Reads a number in chunks of \p Width bits, outside any record.
  LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t readVBR(unsigned Width) {
    const uint64_t More = uint64_t{1} << (Width - 1);
    const uint64_t Bits = peek();
    // Whether a number has one chunk or two is unpredictable, so decode both
    // cases without a branch.
    const uint64_t Second = Bits & More ? Bits >> Width : 0;
    if (LLVM_UNLIKELY(Second & More || Width > MaxQuickWidth))
      return readLongVBR(Width);
    Position += Width << (Bits >> (Width - 1) & 1);
    return (Bits & (More - 1)) | (Second & (More - 1)) << (Width - 1);
  }

  /// Records an error at the current record, and returns false.
  bool fail(ErrorKind Kind, const Twine &Cause);
  bool fail(const Twine &Cause) { return fail(ErrorKind::Invalid, Cause); }
  bool failed() const { return Failed; }
  /// The first error, with its offset in a file where the stream starts at byte
  /// \p Base.
  Error takeError(uint64_t Base) const;

private:
  enum class Form : uint8_t { Literal, Fixed, VBR, Array, Char6, Blob };
  struct Encoding {
    Form Kind;
    /// A literal's value, or a width.
    uint64_t Value;
  };

  /// Two chunks of this width fit in what `peek` gives.
  static constexpr unsigned MaxQuickWidth = 28;

  /// The next 57 bits or more.
  uint64_t peek() const {
    const uint64_t Byte = Position / 8;
    if (LLVM_UNLIKELY(Byte + sizeof(uint64_t) > Bytes.size()))
      return peekNearEnd();
    return llvm::support::endian::read64le(Bytes.data() + Byte) >> Position % 8;
  }
  uint64_t readFixed(unsigned Width) {
    const uint64_t Bits = peek() & ((uint64_t{1} << Width) - 1);
    Position += Width;
    return Bits;
  }
  uint64_t peekNearEnd() const;
  LLVM_ATTRIBUTE_NOINLINE uint64_t readLongVBR(unsigned Width);
  uint64_t readScalar(Encoding E);
  void readScalars(Encoding E, uint64_t *__restrict Out, uint64_t Count);
  uint64_t readCount(const Block &B, unsigned BitsEach);
  uint64_t *reserveFields(size_t Count);
  void alignToWord();
  bool readHeader(uint64_t Limit);
  void readBlockInfo();
  bool defineAbbreviation(SmallVectorImpl<Abbreviation> &List);
  void readPlainRecord(const Block &B);
  void readAbbreviatedRecord(const Block &B, Abbreviation A);

  ArrayRef<uint8_t> Bytes;
  uint64_t Position = 0, RecordStart = 0;
  bool AtBlock = false, Failed = false;
  BlockHeader Nested;
  unsigned Code = 0;
  const uint64_t *Field = nullptr, *FieldsEnd = nullptr;
  ArrayRef<uint8_t> Blob;
  SmallVector<uint64_t, 128> Fields;
  SmallVector<Encoding, 128> Encodings;
  /// What the BLOCKINFO block gives to each block, and that block's ID.
  SmallVector<Abbreviation, 32> Shared;
  SmallVector<unsigned, 32> SharedWith;
  FirstError Failure;
  uint32_t FailureOffset = 0;
};

} // namespace shaderopt::dxil

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_BITSTREAM_H
