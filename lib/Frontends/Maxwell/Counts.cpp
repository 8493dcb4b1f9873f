//===- Counts.cpp - Declared sizes against the code -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the constant addresses in local memory, shared memory and the generic
/// attributes that the directives of a listing do not provide.
///
//===----------------------------------------------------------------------===//

#include "Encoding.h"
#include "Modifiers.h"
#include "Program.h"
#include "shaderopt/Frontends/Maxwell.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// What \p I needs of a memory that has \p Declared bytes, if it lacks that.
static std::string findMissingBytes(const MachineInst &I, uint32_t Declared,
                                    StringRef Directive) {
  // The first word is all that is known of an atomic operation's size, and
  // nothing is known of an address with a register.
  const unsigned Size = I.opcode() == Opcode::ATOMS
                            ? sizeof(uint32_t)
                            : getNumBytes(I.get<AccessSize>(Field::Size));
  const uint64_t End =
      uint64_t{I[Field::Ra] == RZ ? I[Field::Offset] : 0} + Size;
  if (End <= Declared)
    return "";
  return formatv("needs {0} bytes, but {1} declares {2}", End, Directive,
                 Declared);
}

/// A generic attribute that \p I names, if \p Header does not map it.
static std::string findMissingAttribute(const MachineInst &I,
                                        const ProgramHeader &Header) {
  const bool IsOutput = I.opcode() == Opcode::AST || I[Field::Output];
  if (I[Field::Ra] != RZ || I[Field::Patch])
    return "";
  for (unsigned Word = 0; Word <= I[Field::Size]; ++Word) {
    const unsigned Address = I[Field::Offset] + 4 * Word;
    if (Address >= Generics && Address < FrontColors &&
        !Header[IsOutput ? Header.outputField(Address)
                         : Header.inputField(Address)])
      return formatv("uses a[{0:x}], which is not among the header's {1}",
                     Address, IsOutput ? "outputs" : "inputs");
  }
  return "";
}

static std::string findMissing(const MachineInst &I, const Program &P) {
  switch (I.opcode()) {
  case Opcode::LDL:
  case Opcode::STL:
    return findMissingBytes(I, P.LocalBytes, ".local_memory");
  case Opcode::LDS:
  case Opcode::STS:
  case Opcode::ATOMS:
    return findMissingBytes(I, P.SharedBytes, ".shared_memory");
  case Opcode::ALD:
  case Opcode::AST:
  case Opcode::IPA:
    return P.Header ? findMissingAttribute(I, *P.Header) : "";
  default:
    return "";
  }
}

Error maxwell::checkCounts(ArrayRef<uint8_t> Bytes,
                           std::vector<std::string> &Findings) {
  // Assembled code has whole groups, so a header shows in the size. Code alone
  // declares nothing.
  static_assert(sizeof(ProgramHeader) % GroupSize != 0);
  if (!isDKSH(Bytes) && Bytes.size() % GroupSize == 0)
    return Error::success();
  Expected<Program> P = readProgram(Bytes, /*IsCompute=*/false);
  if (!P)
    return P.takeError();

  // A DKSH file's literals follow the code.
  size_t Size = P->Code.size();
  if (const auto &Literals = P->Banks[LiteralBank])
    Size = std::min<size_t>(Size, Literals->data() - P->Code.data());
  StringSet<> Reported;
  for (uint32_t Address = skipSchedule(0); Address + WordSize <= Size;
       Address = nextAddress(Address)) {
    const std::optional<MachineInst> I =
        expectedToOptional(decode(P->Code, Address));
    const std::string Missing = I ? findMissing(*I, *P) : "";
    if (Missing.empty() || !Reported.insert(Missing).second)
      continue;
    raw_string_ostream OS(Findings.emplace_back("'"));
    print(*I, OS);
    OS << "' " << Missing;
  }
  return Error::success();
}
