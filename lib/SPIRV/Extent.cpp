//===- Extent.cpp - Where a SPIR-V module ends ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows the lengths of a module's instructions to its end.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/SPIRV/Extent.h"
#include "shaderopt/SPIRV/Binary.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace shaderopt;

/// Whether an instruction of \p Size words may stand between or after
/// functions. Only debug information may.
static bool mayFollowFunction(spv::Op Opcode, size_t Size) {
  constexpr size_t LineWords = 4, LeastExtInstWords = 5;
  return (Opcode == spv::Op::OpLine && Size == LineWords) ||
         (Opcode == spv::Op::OpNoLine && Size == 1) ||
         (Opcode == spv::Op::OpExtInst && Size >= LeastExtInstWords);
}

Extent spirv::measure(ArrayRef<uint8_t> Bytes) {
  constexpr size_t WordSize = sizeof(uint32_t), FunctionWords = 5;
  const size_t NumWords = Bytes.size() / WordSize;
  if (NumWords <= HeaderWords)
    return {};
  const endianness Order =
      support::endian::read32le(Bytes.data()) == spv::MagicNumber
          ? endianness::little
          : endianness::big;
  const auto Read = [&](size_t Index) {
    return support::endian::read32(&Bytes[Index * WordSize], Order);
  };
  if (majorVersion(Read(1)) != 1 ||
      spv::Op(Read(HeaderWords) & spv::OpCodeMask) != spv::Op::OpCapability)
    return {};

  bool IsAfterFunction = false;
  size_t Index = HeaderWords;
  while (Index != NumWords) {
    const uint32_t Word = Read(Index);
    const auto Opcode = spv::Op(Word & spv::OpCodeMask);
    const size_t Size = Word >> spv::WordCountShift;
    if (Opcode == spv::Op::OpFunction && Size == FunctionWords)
      IsAfterFunction = false;
    if (Size == 0 || Size > NumWords - Index || Word == spv::MagicNumber ||
        (IsAfterFunction && !mayFollowFunction(Opcode, Size)))
      break;
    IsAfterFunction |= Opcode == spv::Op::OpFunctionEnd;
    Index += Size;
  }
  return {IsAfterFunction ? Extent::Whole : Extent::CutShort, Index * WordSize};
}
