//===- ProgramHeader.cpp - A graphics program's header --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads and writes the bit fields of a program header.
///
//===----------------------------------------------------------------------===//

#include "ProgramHeader.h"
#include "llvm/ADT/STLExtras.h"

using namespace shaderopt;
using namespace shaderopt::maxwell;

static constexpr HeaderField Layout{0, 5}, Version{5, 5};
static constexpr unsigned VertexLayout = 1, PixelLayout = 2, MaxwellVersion = 3;

/// By StageNumber, from 1.
static constexpr Stage Stages[] = {Stage::Vertex, Stage::Hull, Stage::Domain,
                                   Stage::Geometry, Stage::Pixel};

uint32_t ProgramHeader::operator[](HeaderField F) const {
  uint32_t Value = 0;
  for (unsigned Bit = F.First + F.Count; Bit-- != F.First;)
    Value = Value << 1 | (Bytes[Bit / 8] >> Bit % 8 & 1);
  return Value;
}

void ProgramHeader::set(HeaderField F, uint32_t Value) {
  for (unsigned Bit = F.First; Bit != F.First + F.Count; ++Bit, Value >>= 1)
    Bytes[Bit / 8] = (Bytes[Bit / 8] & ~(1 << Bit % 8)) | (Value & 1)
                                                              << Bit % 8;
}

std::optional<Stage> ProgramHeader::getStage() const {
  // Program A of a vertex pair has the number 0.
  if (!(*this)[StageNumber] && (*this)[Layout] == VertexLayout &&
      (*this)[Version] == MaxwellVersion)
    return Stage::Vertex;
  unsigned Index = (*this)[StageNumber] - 1;
  return Index < std::size(Stages) ? std::optional(Stages[Index])
                                   : std::nullopt;
}

void ProgramHeader::setStage(Stage S) {
  set(Layout, S == Stage::Pixel ? PixelLayout : VertexLayout);
  set(Version, MaxwellVersion);
  set(StageNumber, llvm::find(Stages, S) - Stages + 1);
}

HeaderField ProgramHeader::inputField(unsigned Address) const {
  constexpr unsigned InputMap = 160;
  if (getStage() != Stage::Pixel)
    return {InputMap + Address / 4, Address < MappedEnd};

  // An interpolated attribute has two bits, and back colours have none.
  static constexpr struct {
    unsigned Start, End, First, Count;
  } Ranges[] = {{0, Generics, InputMap, 1},
                {Generics, BackColors, 192, 2},
                {ClipDistances, TexCoords, 464, 1},
                {TexCoords, TexCoordsEnd, 480, 2}};
  for (auto [Start, End, First, Count] : Ranges)
    if (Address >= Start && Address < End)
      return {First + (Address - Start) / 4 * Count, Count};
  return {0, 0};
}

HeaderField ProgramHeader::outputField(unsigned Address) const {
  constexpr unsigned OutputMap = 400;
  return {OutputMap + Address / 4,
          getStage() != Stage::Pixel && Address < MappedEnd};
}
