//===- Disassembler.cpp - Lists a program ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds where a Maxwell program ends, and prints its listing.
///
//===----------------------------------------------------------------------===//

#include "Directives.h"
#include "Modifiers.h"
#include "shaderopt/Frontends/Maxwell.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Format.h"

using namespace shaderopt;
using namespace shaderopt::maxwell;

static bool isInstructionAt(ArrayRef<uint8_t> Code, int64_t Address) {
  return Address >= 0 && Address % WordSize == 0 &&
         uint64_t(Address) + WordSize <= Code.size();
}

static bool fallsThrough(const MachineInst &I) {
  FlowKind Kind = getFlowKind(I.opcode());
  return Kind == FlowKind::None || Kind == FlowKind::Push ||
         Kind == FlowKind::Call || Kind == FlowKind::Kill ||
         getLikelihood(I) != Likelihood::Always;
}

static bool hasTarget(const MachineInst &I) {
  FlowKind Kind = getFlowKind(I.opcode());
  return (Kind == FlowKind::Branch || Kind == FlowKind::Push ||
          Kind == FlowKind::Call) &&
         !I[Field::Indirect];
}

/// The last instruction that is reachable without a jump table. A pushed target
/// counts as reachable. A branch out of the code is ignored, so that the
/// listing can show it.
static Expected<uint32_t> findLastReached(ArrayRef<uint8_t> Code) {
  llvm::BitVector Seen(Code.size() / WordSize + 1);
  SmallVector<uint32_t, 16> Work = {skipSchedule(0)};
  uint32_t Last = 0;
  while (!Work.empty()) {
    uint32_t Address = Work.pop_back_val();
    Expected<MachineInst> I = decode(Code, Address);
    if (!I)
      return I.takeError();
    Last = std::max(Last, Address);
    auto Reach = [&](int64_t Target) {
      if (!isInstructionAt(Code, Target) || Seen[Target / WordSize] ||
          !isInstructionAt(Code, skipSchedule(Target)))
        return;
      Seen.set(Target / WordSize);
      Work.push_back(skipSchedule(Target));
    };
    if (hasTarget(*I))
      Reach(getTarget(*I));
    if (fallsThrough(*I))
      Reach(nextAddress(Address));
  }
  return Last;
}

/// Extends the program to the branch to itself with which compilers end it, to
/// include jump table cases and dead code. Without that marker, what follows \p
/// Last is not code.
static uint32_t extendToEndMarker(ArrayRef<uint8_t> Code, uint32_t Last) {
  for (uint32_t Address = Last; isInstructionAt(Code, Address);
       Address = nextAddress(Address)) {
    std::optional<MachineInst> I = expectedToOptional(decode(Code, Address));
    if (!I)
      break;
    if (isEndMarker(*I))
      return Address;
  }
  return Last;
}

static void printLine(ArrayRef<uint8_t> Code, uint32_t Address,
                      raw_ostream &OS) {
  constexpr unsigned TextWidth = 64, WordWidth = 18;
  uint64_t Word = readWord(Code, Address);
  llvm::SmallString<TextWidth> Text;
  llvm::raw_svector_ostream Line(Text);
  if (const Encoding *Form = findEncoding(Word)) {
    uint64_t Schedule = readWord(Code, llvm::alignDown(Address, GroupSize));
    print({Word, Form, Address}, Line, Schedule >> getHintPosition(Address));
  } else {
    Line << ".word " << llvm::format_hex(Word, WordWidth);
  }
  Line << (Text.back() == ' ' ? ";" : " ;");
  OS << "/*" << llvm::format_hex_no_prefix(Address, 4) << "*/ "
     << llvm::left_justify(Text, TextWidth) << " /* "
     << llvm::format_hex(Word, WordWidth) << " */\n";
}

Error maxwell::disassemble(ArrayRef<uint8_t> Bytes, const Options &Opts,
                           raw_ostream &OS, InstructionStarts *Starts) {
  Expected<Program> P = readProgram(Bytes, Opts.IsCompute);
  if (!P)
    return P.takeError();
  Expected<uint32_t> Reached = findLastReached(P->Code);
  if (!Reached)
    return Reached.takeError();
  printDirectives(*P, OS);
  uint32_t Last = extendToEndMarker(P->Code, *Reached);
  for (uint32_t Address = skipSchedule(0); Address <= Last;
       Address = nextAddress(Address)) {
    if (Starts)
      Starts->push_back(OS.tell());
    printLine(P->Code, Address, OS);
  }
  return Error::success();
}
