//===- Bitstream.cpp - The container of LLVM bitcode ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decodes block headers, abbreviations and records.
///
//===----------------------------------------------------------------------===//

#include "Bitstream.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Bitstream/BitCodes.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;

constexpr uint8_t Magic[] = {'B', 'C', 0xC0, 0xDE};
constexpr unsigned WordBits = 32;
constexpr unsigned OutermostWidth = 2;
/// The width of counts, and of the fields of a record without abbreviation.
constexpr unsigned PlainWidth = 6;
constexpr unsigned Char6Width = 6;

// A few bits can name an abbreviation, so without these limits a small file
// could stand for a great deal of work.
constexpr unsigned MaxAbbreviations = 256;
constexpr unsigned MaxEncodings = 64;

bool Bitstream::hasMagic(ArrayRef<uint8_t> Bytes) {
  return Bytes.take_front(sizeof(Magic)) == ArrayRef(Magic);
}

bool Bitstream::fail(ErrorKind Kind, const Twine &Cause) {
  if (!Failed) {
    Failure.keep(makeError(Kind, Cause));
    FailureOffset = offset();
    Failed = true;
  }
  return false;
}

Error Bitstream::takeError(uint64_t Base) const {
  if (!Failed)
    return Error::success();
  return atByte(Base + FailureOffset, Failure.get());
}

uint64_t Bitstream::peekNearEnd() const {
  uint64_t Bits = 0;
  for (uint64_t Byte = Bytes.size(); Byte > Position / 8; --Byte)
    Bits = Bits << 8 | Bytes[Byte - 1];
  return Bits >> Position % 8;
}

uint64_t Bitstream::readLongVBR(unsigned Width) {
  const uint64_t More = uint64_t{1} << (Width - 1);
  uint64_t Value = 0;
  for (unsigned Shift = 0; Shift < 64; Shift += Width - 1) {
    const uint64_t Chunk = readFixed(Width);
    Value |= (Chunk & (More - 1)) << Shift;
    if (!(Chunk & More))
      return Value;
  }
  fail("a number has more than 64 bits");
  return 0;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t Bitstream::readScalar(Encoding E) {
  switch (E.Kind) {
  case Form::Fixed:
    return readFixed(E.Value);
  case Form::VBR:
    return readVBR(E.Value);
  case Form::Char6:
    return BitCodeAbbrevOp::DecodeChar6(readFixed(Char6Width));
  default:
    return E.Value;
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
Bitstream::readScalars(Encoding E, uint64_t *__restrict Out, uint64_t Count) {
  for (uint64_t I = 0; I != Count; ++I)
    Out[I] = readScalar(E);
}

/// Reads the number of things that follow, all of which must fit in \p B.
inline uint64_t Bitstream::readCount(const Block &B, unsigned BitsEach) {
  const uint64_t Count = readVBR(PlainWidth);
  if (Count <= B.End && Position + Count * BitsEach <= B.End)
    return Count;
  fail("a record is longer than its block");
  return 0;
}

inline uint64_t *Bitstream::reserveFields(size_t Count) {
  if (Count > Fields.size())
    Fields.resize_for_overwrite(std::max(Count, Fields.capacity()));
  return Fields.data();
}

void Bitstream::alignToWord() { Position = alignTo<WordBits>(Position); }

bool Bitstream::readHeader(uint64_t Limit) {
  Nested.ID = readVBR(bitc::BlockIDWidth);
  const uint64_t Width = readVBR(bitc::CodeLenWidth);
  alignToWord();
  const uint64_t Words = readFixed(bitc::BlockSizeWidth);
  Nested.Width = Width;
  Nested.Begin = Position;
  Nested.End = Position += Words * WordBits;
  if (Width < OutermostWidth || Width > WordBits)
    return fail("a block has abbreviation IDs of " + Twine(Width) + " bits");
  if (Nested.End > Limit)
    return fail(
        "a block extends past the end of the block or file that contains it");
  return true;
}

bool Bitstream::findOutermost(unsigned ID) {
  const uint64_t End = uint64_t{Bytes.size()} * 8;
  RecordStart = Position = sizeof(Magic) * 8;
  while (readFixed(OutermostWidth) == bitc::ENTER_SUBBLOCK && readHeader(End)) {
    if (Nested.ID == ID)
      return true;
    RecordStart = Position;
  }
  return false;
}

Bitstream::Block Bitstream::enter(const BlockHeader &Header) {
  Block B{Header, {}};
  for (size_t I = 0, E = Shared.size(); I != E; ++I)
    if (SharedWith[I] == B.ID)
      B.Abbreviations.push_back(Shared[I]);
  Position = B.Begin;
  return B;
}

bool Bitstream::defineAbbreviation(SmallVectorImpl<Abbreviation> &List) {
  constexpr unsigned CountWidth = 5, LiteralWidth = 8, FormWidth = 3,
                     WidthWidth = 5;
  const uint64_t Size = readVBR(CountWidth);
  if (Size == 0 || Size > MaxEncodings || List.size() == MaxAbbreviations)
    return fail("a block may have " + Twine(MaxAbbreviations) +
                " abbreviations, of 1 to " + Twine(MaxEncodings) + " fields");
  List.push_back(
      {static_cast<uint32_t>(Encodings.size()), static_cast<uint32_t>(Size)});
  bool IsElement = false;
  for (uint64_t I = 0; I != Size; ++I) {
    Encoding E{Form::Literal, 0};
    bool Valid = true;
    if (readFixed(1)) {
      E.Value = readVBR(LiteralWidth);
    } else {
      E.Kind = static_cast<Form>(readFixed(FormWidth));
      Valid = E.Kind != Form::Literal && E.Kind <= Form::Blob;
    }
    if (E.Kind == Form::Fixed || E.Kind == Form::VBR) {
      E.Value = readVBR(WidthWidth);
      Valid = E.Value <= WordBits;
      if (E.Value == 0)
        E.Kind = Form::Literal;
    }
    if (E.Kind == Form::Array)
      Valid = I != 0 && I + 2 == Size;
    else if (E.Kind == Form::Blob)
      Valid = I != 0 && I + 1 == Size && !IsElement;
    if (!Valid || (IsElement && E.Kind == Form::Literal))
      return fail("malformed abbreviation");
    IsElement = E.Kind == Form::Array;
    Encodings.push_back(E);
  }
  return true;
}

void Bitstream::readPlainRecord(const Block &B) {
  Code = readVBR(PlainWidth);
  const uint64_t Count = readCount(B, PlainWidth);
  uint64_t *Out = reserveFields(Count);
  Field = Out;
  FieldsEnd = Out + Count;
  readScalars({Form::VBR, PlainWidth}, Out, Count);
}

void Bitstream::readAbbreviatedRecord(const Block &B, Abbreviation A) {
  const Encoding *E = &Encodings[A.First], *End = E + A.Size;
  Code = readScalar(*E);
  uint64_t *Out = reserveFields(MaxEncodings);
  size_t Size = 0;
  for (++E; E != End; ++E) {
    if (E->Kind == Form::Array) {
      const Encoding Element = *++E;
      const uint64_t Count = readCount(B, 1);
      Out = reserveFields(Size + Count);
      readScalars(Element, Out + Size, Count);
      Size += Count;
    } else if (E->Kind == Form::Blob) {
      const uint64_t Count = readCount(B, 8);
      alignToWord();
      if (Position + Count * 8 <= B.End)
        Blob = Bytes.slice(Position / 8, Count);
      Position += Count * 8;
      alignToWord();
    } else {
      Out[Size++] = readScalar(*E);
    }
  }
  Field = Out;
  FieldsEnd = Out + Size;
}

void Bitstream::readBlockInfo() {
  const Block B = enter(Nested);
  unsigned Target = 0;
  while (!Failed && Position < B.End) {
    RecordStart = Position;
    const uint64_t ID = readFixed(B.Width);
    if (ID == bitc::END_BLOCK)
      break;
    if (ID == bitc::DEFINE_ABBREV) {
      defineAbbreviation(Shared);
      SharedWith.push_back(Target);
    } else if (ID == bitc::UNABBREV_RECORD) {
      readPlainRecord(B);
      if (Code == bitc::BLOCKINFO_CODE_SETBID)
        Target = take();
    } else {
      fail("malformed BLOCKINFO block");
    }
  }
  leave(B);
}

bool Bitstream::next(Block &B) {
  AtBlock = false;
  Blob = {};
  while (!Failed) {
    RecordStart = Position;
    const uint64_t ID = readFixed(B.Width);
    switch (ID) {
    case bitc::END_BLOCK:
      alignToWord();
      return Position != B.End && fail("a block has the wrong length");
    case bitc::ENTER_SUBBLOCK:
      if (!readHeader(B.End))
        return false;
      if (Nested.ID != bitc::BLOCKINFO_BLOCK_ID)
        return AtBlock = true;
      readBlockInfo();
      continue;
    case bitc::DEFINE_ABBREV:
      defineAbbreviation(B.Abbreviations);
      continue;
    case bitc::UNABBREV_RECORD:
      readPlainRecord(B);
      break;
    default:
      if (ID - bitc::FIRST_APPLICATION_ABBREV >= B.Abbreviations.size())
        return fail("unknown abbreviation " + Twine(ID));
      readAbbreviatedRecord(
          B, B.Abbreviations[ID - bitc::FIRST_APPLICATION_ABBREV]);
    }
    if (Position > B.End)
      return fail("a record is longer than its block");
    return !Failed;
  }
  return false;
}
