//===- Cubin.cpp - CUDA's object files ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the one kernel of a cubin, which is an ELF file whose sections are
/// named after the kernel.
///
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

// LLVM's own ELF reader needs aligned input, and would bring in its library.
struct ElfHeader {
  uint8_t Ident[ELF::EI_NIDENT];
  ulittle16_t Type, Machine;
  ulittle32_t Version;
  ulittle64_t Entry, SegmentOffset, SectionOffset;
  ulittle32_t Flags;
  ulittle16_t Size, SegmentSize, NumSegments, SectionSize, NumSections, Names;
};

struct ElfSection {
  ulittle32_t Name, Type;
  ulittle64_t Flags, Address, Offset, Size;
  ulittle32_t Link, Info;
  ulittle64_t Alignment, EntrySize;
};

/// A record of an `.nv.info` section.
struct InfoRecord {
  enum : uint8_t { HasData = 4 };
  enum : uint8_t { WorkgroupSize = 0x10, LocalSize = 0x12 };

  uint8_t Format, ID;
  /// With HasData, the number of bytes that follow.
  ulittle16_t Value;
};

struct Section {
  StringRef Name;
  const ElfSection *Header;
};

} // namespace

constexpr unsigned FirstMaxwell = 50, LastMaxwell = 53;

bool maxwell::isCubin(ArrayRef<uint8_t> Bytes) {
  return Bytes.size() >= sizeof(ElfHeader) &&
         toStringRef(Bytes).starts_with(ELF::ElfMagic) &&
         reinterpret_cast<const ElfHeader *>(Bytes.data())->Machine ==
             ELF::EM_CUDA;
}

static Error readSections(const ByteReader &In, SmallVectorImpl<Section> &Out) {
  const ElfHeader &Elf = cantFail(In.object<ElfHeader>(0, "the ELF header"));
  if (Elf.Ident[ELF::EI_CLASS] != ELF::ELFCLASS64)
    return makeError("the cubin is not a 64-bit ELF file");
  if (unsigned SM = Elf.Flags & ELF::EF_CUDA_SM;
      SM < FirstMaxwell || SM > LastMaxwell)
    return makeError(
        unsupported("the cubin is not for Maxwell (sm_{0} to sm_{1})"),
        FirstMaxwell, LastMaxwell);
  auto Headers = In.array<ElfSection>(Elf.SectionOffset, Elf.NumSections,
                                      "the section table");
  if (!Headers)
    return Headers.takeError();
  if (Elf.Names >= Headers->size())
    return makeError("the cubin's sections have no names");
  const ElfSection &NameTable = (*Headers)[Elf.Names];
  auto Names = In.slice(NameTable.Offset, NameTable.Size, "the section names");
  if (!Names)
    return Names.takeError();
  for (const ElfSection &Header : *Headers) {
    Expected<StringRef> Name = Names->string(Header.Name, "a section's name");
    if (!Name)
      return Name.takeError();
    Out.push_back({*Name, &Header});
  }
  return Error::success();
}

static Expected<StringRef> findKernel(ArrayRef<Section> Sections) {
  SmallVector<StringRef, 1> Kernels;
  for (Section S : Sections)
    if (S.Name.consume_front(".text."))
      Kernels.push_back(S.Name);
  if (Kernels.size() != 1)
    return makeError(
        unsupported("the cubin has {0} kernels, but must have exactly one; "
                    "compile each kernel to its own cubin"),
        Kernels.size());
  return Kernels.front();
}

static Error readInfo(const ByteReader &In, Program &P) {
  for (uint64_t Offset = 0; Offset < In.size();) {
    auto Record = In.object<InfoRecord>(Offset, "an information record");
    if (!Record)
      return Record.takeError();
    Offset += sizeof(InfoRecord);
    if (Record->Format != InfoRecord::HasData)
      continue;
    auto Words = In.array<ulittle32_t>(Offset, Record->Value / 4,
                                       "an information record");
    if (!Words)
      return Words.takeError();
    Offset += Record->Value;
    if (Record->ID == InfoRecord::WorkgroupSize && Words->size() == 3)
      copy(*Words, P.WorkgroupSize.begin());
    // The first word names a function: the kernel, or one that it calls.
    if (Record->ID == InfoRecord::LocalSize && Words->size() == 2)
      P.LocalBytes = std::max<uint32_t>(P.LocalBytes, (*Words)[1]);
  }
  return Error::success();
}

/// \p Kind is the section's name without the kernel's.
static Error readSection(const ByteReader &In, StringRef Kind,
                         const ElfSection &Header, Program &P) {
  if (Kind == ".nv.shared") {
    P.SharedBytes = std::min<uint64_t>(Header.Size, UINT32_MAX);
    return Error::success();
  }
  if (Header.Type == ELF::SHT_REL || Header.Type == ELF::SHT_RELA) {
    P.HasRelocations |= Header.Size != 0 && (Kind.ends_with(".text") ||
                                             Kind.contains(".nv.constant"));
    return Error::success();
  }
  unsigned Bank = 0;
  bool IsBank = Kind.consume_front(".nv.constant") &&
                !Kind.getAsInteger(10, Bank) && Bank > 0 && Bank < NumBanks;
  if (!IsBank && Kind != ".text" && Kind != ".nv.info")
    return Error::success();

  auto Content = In.slice(Header.Offset, Header.Size, "a section");
  if (!Content)
    return Content.takeError();
  if (IsBank)
    P.Banks[Bank] = Content->bytes();
  else if (Kind == ".text")
    P.Code = Content->bytes();
  else
    return readInfo(*Content, P);
  return Error::success();
}

Expected<Program> maxwell::readCubin(const ByteReader &In) {
  SmallVector<Section, 16> Sections;
  if (Error E = readSections(In, Sections))
    return E;
  Expected<StringRef> Kernel = findKernel(Sections);
  if (!Kernel)
    return Kernel.takeError();

  Program P;
  P.Wrapper = Wrapper::Cubin;
  // Sections may overlap, so reading every one could take quadratic time.
  constexpr unsigned MaxSections = 256;
  if (Sections.size() > MaxSections)
    return makeError(pastLimit("the cubin has more than {0} sections"),
                     MaxSections);
  for (auto [Name, Header] : Sections) {
    StringRef Kind = Name;
    if (!Kind.consume_back(*Kernel) || !Kind.consume_back("."))
      Kind = Name;
    if (Error E = readSection(In, Kind, *Header, P))
      return E;
  }
  return P;
}
