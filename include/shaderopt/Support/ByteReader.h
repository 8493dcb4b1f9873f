//===- ByteReader.h - Checked access to input bytes -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads little-endian data from untrusted bytes, in place. Unlike LLVM's
/// stream readers it makes no virtual calls, and its errors give the offset in
/// the file.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_BYTEREADER_H
#define SHADEROPT_SUPPORT_BYTEREADER_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/Support/Endian.h"

namespace shaderopt {

using llvm::support::ulittle16_t;
using llvm::support::ulittle32_t;
using llvm::support::ulittle64_t;

/// A range of the input that knows where in the file it lies. Offsets given to
/// it count from the range's start; those in its errors, from the file's.
///
/// \p What names the thing read, for "byte 0x24: the part table is cut short".
class ByteReader {
public:
  ByteReader() = default;
  explicit ByteReader(ArrayRef<uint8_t> Bytes, uint64_t FileOffset = 0)
      : Bytes(Bytes), Base(FileOffset) {}

  ArrayRef<uint8_t> bytes() const { return Bytes; }
  uint64_t size() const { return Bytes.size(); }
  uint64_t fileOffset(uint64_t Offset = 0) const { return Base + Offset; }

  /// Views \p Count objects of a type made of bytes and `ulittle` integers.
  template <typename T>
  Expected<ArrayRef<T>> array(uint64_t Offset, uint64_t Count,
                              const char *What) const {
    static_assert(alignof(T) == 1, "the input may have any alignment");
    if (Offset > size() || Count > (size() - Offset) / sizeof(T))
      return cutShort(Offset, What);
    return ArrayRef<T>(reinterpret_cast<const T *>(Bytes.data() + Offset),
                       Count);
  }

  /// Views one object of such a type.
  template <typename T>
  Expected<const T &> object(uint64_t Offset, const char *What) const {
    Expected<ArrayRef<T>> One = array<T>(Offset, 1, What);
    if (!One)
      return One.takeError();
    return One->front();
  }

  Expected<ByteReader> slice(uint64_t Offset, uint64_t Size,
                             const char *What) const;

  /// Views the text up to the next zero byte.
  Expected<StringRef> string(uint64_t Offset, const char *What) const;

  /// The longest string accepted. Many records may share one, so without a
  /// limit a small file could cost quadratic time.
  static constexpr uint64_t MaxStringLength = 4096;

private:
  Error cutShort(uint64_t Offset, const char *What) const;

  ArrayRef<uint8_t> Bytes;
  uint64_t Base = 0;
};

/// Appends the bytes of \p Values, whose type `ByteReader::array` can read.
template <typename T>
void appendBytes(SmallVectorImpl<uint8_t> &Out, ArrayRef<T> Values) {
  static_assert(alignof(T) == 1, "only little-endian types have a layout");
  const auto *Begin = reinterpret_cast<const uint8_t *>(Values.data());
  Out.append(Begin, Begin + Values.size() * sizeof(T));
}

/// Appends \p Value, least significant byte first.
inline void appendU32(SmallVectorImpl<uint8_t> &Out, uint32_t Value) {
  appendBytes<ulittle32_t>(Out, ulittle32_t(Value));
}

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_BYTEREADER_H
