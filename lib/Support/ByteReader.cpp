//===- ByteReader.cpp - Checked access to input bytes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements bounds-checked reads of slices and strings, and their errors.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/ByteReader.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

Expected<ByteReader> ByteReader::slice(uint64_t Offset, uint64_t Size,
                                       const char *What) const {
  Expected<ArrayRef<uint8_t>> Range = array<uint8_t>(Offset, Size, What);
  if (!Range)
    return Range.takeError();
  return ByteReader(*Range, fileOffset(Offset));
}

Expected<StringRef> ByteReader::string(uint64_t Offset,
                                       const char *What) const {
  const StringRef Rest = toStringRef(Bytes).substr(Offset, MaxStringLength + 1);
  const size_t End = Rest.find('\0');
  if (End != StringRef::npos)
    return Rest.take_front(End);
  if (Rest.size() > MaxStringLength)
    return errorAt(fileOffset(Offset),
                   pastLimit("{0} is longer than the limit of {1} bytes"), What,
                   MaxStringLength);
  return cutShort(Offset, What);
}

Error ByteReader::cutShort(uint64_t Offset, const char *What) const {
  if (Offset > size())
    return errorAt(fileOffset(size()), "{0} lies past the end of its data",
                   What);
  return errorAt(fileOffset(Offset),
                 "{0} is cut short; the file may be truncated or damaged",
                 What);
}
