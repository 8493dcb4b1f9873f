//===- Blocks.cpp - Declares buffers --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints the uniform and storage blocks that the accesses have asked for, and
/// the structs in them.
///
//===----------------------------------------------------------------------===//

#include "Buffers.h"
#include "Resources.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

/// Declares the structs within \p Type, each once and before its uses.
void BufferTable::declareStructs(raw_ostream &OS, unsigned Type) {
  const DataType &T = C.IF.Types[Type];
  if (T.Kind == DataKind::Array)
    return declareStructs(OS, T.Element);
  if (T.Kind != DataKind::Struct || !Structs[Type].Name.empty())
    return;
  for (const DataMember &M : T.Members)
    declareStructs(OS, M.Type);
  Structs[Type].Name = C.Names.claim(T.Name.empty() ? "Struct" : T.Name);
  OS << "\nstruct " << Structs[Type].Name << " {\n";
  for (auto [I, M] : llvm::enumerate(T.Members))
    declareMember(OS << "    ", M.Type, getMemberName(Type, I));
  OS << "};\n";
}

void BufferTable::declareMember(raw_ostream &OS, unsigned Type,
                                StringRef Name) {
  unsigned Innermost = Type;
  while (C.IF.Types[Innermost].Kind == DataKind::Array)
    Innermost = C.IF.Types[Innermost].Element;
  if (const DataType &T = C.IF.Types[Innermost]; T.Kind == DataKind::Struct) {
    OS << Structs[Innermost].Name;
  } else {
    const StoredShape Shape = getStoredShape(T);
    printType(OS, {T.Scalar == ScalarType::Bool ? ScalarType::U32 : T.Scalar,
                   Shape.Components, Shape.Vectors});
  }
  OS << ' ' << Name;
  for (; Type != Innermost; Type = C.IF.Types[Type].Element) {
    OS << '[';
    if (const unsigned Length = C.IF.Types[Type].Length)
      OS << Length;
    OS << ']';
  }
  OS << ";\n";
}

/// Fills the bytes from \p Begin to \p End with words and whole rows. The names
/// start with an underscore and a letter, as no member's does.
void BufferTable::declarePadding(raw_ostream &OS, unsigned Begin,
                                 unsigned End) {
  while (Begin < End) {
    const unsigned Rows = Begin % RowSize ? 0 : (End - Begin) / RowSize;
    OS << (Rows ? "    vec4 _pad" : "    float _pad") << Begin;
    if (Rows > 1)
      OS << '[' << Rows << ']';
    OS << ";\n";
    Begin += Rows ? Rows * RowSize : sizeof(float);
  }
}

void BufferTable::openBlock(raw_ostream &OS, unsigned Entry, LayoutRules Rules,
                            const Twine &Name) {
  static constexpr const char *RuleNames[] = {"std140", "std430", "scalar"};
  const Resource &R = C.IF.Resources[Entry];
  auto &E = Entries[Entry];
  if (Rules == LayoutRules::Scalar)
    C.require(Extension::ScalarLayout);
  LayoutQualifier Layout;
  if (R.Descriptor == Descriptor::PushConstants) {
    C.require(Extension::PushConstants);
    Layout.add("push_constant");
  } else if (R.Descriptor == Descriptor::ShaderRecord) {
    Layout.add("shaderRecordEXT");
  } else {
    Layout = getBinding(C, R);
  }
  Layout.add(RuleNames[unsigned(Rules)]);
  OS << '\n' << Layout;
  if (R.Descriptor == Descriptor::StorageBuffer) {
    if (R.Coherent)
      OS << "coherent ";
    OS << (E.Written ? "buffer " : "readonly buffer ");
  } else {
    OS << (R.Descriptor == Descriptor::ShaderRecord ? "buffer " : "uniform ");
  }
  OS << E.Blocks.emplace_back(claimLinkedName(C, Name)) << " {\n";
}

void BufferTable::closeBlock(raw_ostream &OS, const Resource &R,
                             StringRef Instance) {
  OS << '}';
  if (!Instance.empty())
    printArraySuffix(OS << ' ' << Instance, C, R);
  OS << ";\n";
}

void BufferTable::declareMembers(raw_ostream &OS, unsigned Entry) {
  const Resource &R = C.IF.Resources[Entry];
  const auto &E = Entries[Entry];
  const DataType &T = C.IF.Types[R.View.Layout];
  const std::string Name = getPreferredName(R);
  if (T.Kind != DataKind::Struct) {
    declareStructs(OS, R.View.Layout);
    openBlock(OS, Entry, R.View.Rules, Name + "_block");
    declareMember(OS << "    ", R.View.Layout,
                  isAnonymous(R) ? E.Name : DataMemberName);
    return closeBlock(OS, R, isAnonymous(R) ? "" : E.Name);
  }
  for (const DataMember &M : T.Members)
    declareStructs(OS, M.Type);
  openBlock(OS, Entry, R.View.Rules,
            T.Name.empty() || T.Name == Name || T.Name == E.Name
                ? (E.Name + "_block").str()
                : T.Name);
  const SmallVector<unsigned> Gaps =
      findGaps(C.IF, R.View.Layout, R.View.Rules);
  for (auto [I, M] : llvm::enumerate(T.Members)) {
    const bool HasOffsets = C.Env.has(Native::EnhancedLayouts);
    if (!HasOffsets)
      declarePadding(OS, M.Offset - Gaps[I], M.Offset);
    OS << "    ";
    if (Gaps[I] && HasOffsets)
      OS << "layout(offset = " << M.Offset << ") ";
    declareMember(OS, M.Type, getMemberName(R.View.Layout, I));
  }
  closeBlock(OS, R, E.Name);
}

void BufferTable::declareView(raw_ostream &OS, unsigned Entry, const View &V) {
  const Resource &R = C.IF.Resources[Entry];
  openBlock(OS, Entry,
            R.Descriptor == Descriptor::UniformBuffer ? LayoutRules::Std140
                                                      : LayoutRules::Std430,
            getPreferredName(R) + "_block");
  printType(OS << "    ", V.Element);
  OS << ' ' << (isAnonymous(R) ? V.Name : DataMemberName) << '[';
  if (const unsigned Length = getLength(Entry, V.Element))
    OS << Length;
  OS << "];\n";
  closeBlock(OS, R, isAnonymous(R) ? "" : V.Name);
}

void BufferTable::declareFirstRows(raw_ostream &OS, unsigned Entry) {
  auto Rows = Entries[Entry].FirstRows.takeVector();
  llvm::sort(Rows, llvm::less_first());
  for (const auto &[Member, Name] : Rows) {
    const unsigned Offset =
        C.IF.Types[C.IF.Resources[Entry].Layout].Members[Member].Offset;
    printType(OS << "const ", Name->Type);
    printExpr(OS << ' ' << Name->Text << " = ",
              C.B.literal(Name->Type, Offset / RowSize));
    OS << ";\n";
  }
}

void BufferTable::declareReference(raw_ostream &OS, const View &V) {
  OS << "\nlayout(buffer_reference, buffer_reference_align = "
     << getBitWidth(V.Element.Scalar) / 8 << ", std430) "
     << (C.IF.Modes.CoherentAddresses ? "coherent " : "") << "buffer " << V.Name
     << " {\n    ";
  printType(OS, V.Element);
  OS << ' ' << DataMemberName << "[];\n};\n";
}

void BufferTable::declare(raw_ostream &OS) {
  for (const View &V : Entries.back().Views)
    declareReference(OS, V);
  // OpenGL promises a stage 8, and most devices have this many.
  constexpr uint64_t MaxStorageBlocks = 16;
  uint64_t NumStorageBlocks = 0;
  for (auto [R, E] : llvm::zip_first(C.IF.Resources, Entries))
    if (R.Descriptor == Descriptor::StorageBuffer)
      NumStorageBlocks += R.Count * (E.Views.size() + !E.Name.empty());
  if (!C.Env.has(Native::FreeBlockAliases) &&
      NumStorageBlocks > MaxStorageBlocks)
    C.refuse(ErrorKind::Limit, "the shader needs " + Twine(NumStorageBlocks) +
                                   " storage blocks, and a stage has " +
                                   Twine(MaxStorageBlocks) + " in OpenGL");

  for (unsigned Entry = 0; Entry != C.IF.Resources.size(); ++Entry) {
    if (const StringRef Name = Entries[Entry].CounterName; !Name.empty()) {
      LayoutQualifier Layout = getBinding(C, C.IF.Resources[Entry]);
      Layout.add("offset", C.IF.Resources[Entry].AtomicOffset);
      OS << '\n' << Layout << "uniform atomic_uint " << Name << ";\n";
    }
    if (!Entries[Entry].Name.empty())
      declareMembers(OS, Entry);
    for (const View &V : Entries[Entry].Views)
      declareView(OS, Entry, V);
    declareFirstRows(OS, Entry);
  }
}

void BufferTable::tellNames(llvm::MutableArrayRef<ResourceNames> Names) const {
  for (auto [Told, E] : llvm::zip_first(Names, Entries))
    for (const StringRef Name : E.Blocks)
      Told.Declarations.emplace_back(Name);
}
