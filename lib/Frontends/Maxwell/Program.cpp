//===- Program.cpp - Code and what surrounds it ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Detects whether an input is DKSH, a cubin or bare code, and reads bare code
/// and its header.
///
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "shaderopt/Frontends/Maxwell.h"
#include "shaderopt/Support/Error.h"

using namespace shaderopt;
using namespace shaderopt::maxwell;

bool maxwell::recognize(ArrayRef<uint8_t> Bytes) {
  return isDKSH(Bytes) || isCubin(Bytes);
}

Error maxwell::readHeaderAndCode(const ByteReader &In, Program &P) {
  auto Header = In.object<ProgramHeader>(0, "the program header");
  if (!Header)
    return Header.takeError();
  if (!Header->getStage())
    return errorAt(In.fileOffset(),
                   "the program header has the unknown stage {0}; code without "
                   "a header needs --stage=compute",
                   (*Header)[ProgramHeader::StageNumber]);
  P.Header = *Header;
  P.Code = In.bytes().drop_front(sizeof(ProgramHeader));
  P.LocalBytes = (*Header)[ProgramHeader::LocalBytes] +
                 (*Header)[ProgramHeader::HighLocalBytes];
  return Error::success();
}

void maxwell::writeHeaderAndCode(const Program &P,
                                 SmallVectorImpl<uint8_t> &Out) {
  if (P.Header)
    appendBytes<ProgramHeader>(Out, *P.Header);
  appendBytes(Out, P.Code);
}

static Expected<Program> readBare(const ByteReader &In, bool IsCompute) {
  Program P;
  if (IsCompute)
    P.Code = In.bytes();
  else if (Error E = readHeaderAndCode(In, P))
    return E;
  return P;
}

Expected<Program> maxwell::readProgram(ArrayRef<uint8_t> Bytes,
                                       bool IsCompute) {
  ByteReader In(Bytes);
  Expected<Program> P = isDKSH(Bytes)    ? readDKSH(In)
                        : isCubin(Bytes) ? readCubin(In)
                                         : readBare(In, IsCompute);
  if (P)
    P->Code = P->Code.take_front(MaxCodeSize);
  return P;
}
