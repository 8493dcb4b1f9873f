//===- ReadModule.cpp - Reads a module's outline --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the module block: attributes, global variables, prototypes and names.
///
//===----------------------------------------------------------------------===//

#include "BitcodeReader.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Value.h"

using namespace llvm;
using namespace shaderopt::dxil;
using bc::Reader;

/// The version of the module block from which names stand in a string table.
constexpr uint64_t StringTableVersion = 2;
/// Lists name their groups, which are searched for one by one.
constexpr size_t MaxAttributeGroups = 1024;
constexpr size_t MaxAttributes = 128;

bool bc::isDXIL(ArrayRef<uint8_t> Bytes) {
  Bitstream In(Bytes);
  if (!Bitstream::hasMagic(Bytes) || !In.findOutermost(bitc::MODULE_BLOCK_ID))
    return false;
  constexpr uint64_t Architecture[] = {'d', 'x', 'i', 'l'};
  for (Bitstream::Block B = In.enter(In.header()); In.next(B);)
    if (!In.atBlock() && In.code() == bitc::MODULE_CODE_TRIPLE)
      return In.rest().take_front(std::size(Architecture)).equals(Architecture);
  return false;
}

Error bc::read(ArrayRef<uint8_t> Bytes, uint64_t Base, Detail Wanted,
               LLVMContext &Context, Module &M) {
  M.FileOffset = Base;
  if (!Bitstream::hasMagic(Bytes))
    return errorAt(Base, "expected LLVM bitcode");
  return Reader(Bytes, Wanted, Context, M).read();
}

Error Reader::read() {
  BadType.Ty = Type::getInt32Ty(Context);
  if (!In.findOutermost(bitc::MODULE_BLOCK_ID))
    In.fail("expected a module of LLVM bitcode");
  else
    readModule(In.header());
  return In.takeError(M.FileOffset);
}

StringRef Reader::copyText(ArrayRef<uint64_t> Chars) {
  const MutableArrayRef<char> Text = allocate<char>(Chars.size());
  transform(Chars, Text.begin(),
            [](uint64_t C) { return static_cast<char>(C); });
  return {Text.data(), Text.size()};
}

uint8_t Reader::checkAlignment(uint64_t Encoded) {
  if (Encoded <= llvm::Value::MaxAlignmentExponent + 1)
    return Encoded;
  In.fail("invalid alignment");
  return 0;
}

void Reader::readModule(const Header &H) {
  // Real shaders use more bits than this for each entry, so the tables never
  // reallocate.
  constexpr uint64_t BitsPerValue = 48, BitsPerInstruction = 64,
                     MaxReserved = 1 << 12, TypicalNodes = 96;
  const uint64_t Bits = H.End - H.Begin;
  M.Values.reserve(std::min(Bits / BitsPerValue, MaxReserved));
  M.Instructions.reserve(std::min(Bits / BitsPerInstruction, MaxReserved));
  M.Nodes.reserve(TypicalNodes);

  for (Bitstream::Block B = In.enter(H); In.next(B);) {
    if (In.atBlock()) {
      readModuleBlock(In.header());
    } else if (In.code() != bitc::MODULE_CODE_VERSION) {
      readModuleRecord();
    } else if (const uint64_t Version = In.take();
               Version == StringTableVersion && !StringTable) {
      readStringTable();
    } else if (Version != 1) {
      In.fail(ErrorKind::Unsupported,
              "unsupported bitcode version " + Twine(Version));
    }
  }
  if (ValueNumbers.NumShared == None)
    checkGlobals();
  for (; Current != M.Functions.size(); ++Current)
    if (M.Functions[Current].HasBody && Wanted != Detail::Types)
      In.fail("a function's body is missing");
}

void Reader::readStringTable() {
  const uint64_t Resume = In.position();
  StringTable = StringRef();
  if (In.findOutermost(bitc::STRTAB_BLOCK_ID))
    for (Bitstream::Block B = In.enter(In.header()); In.next(B);)
      if (!In.atBlock() && In.code() == bitc::STRTAB_BLOB)
        StringTable = toStringRef(In.blob());
  In.seek(Resume);
}

void Reader::readModuleBlock(const Header &H) {
  if (Wanted == Detail::Types && H.ID != bitc::TYPE_BLOCK_ID_NEW &&
      H.ID != bitc::CONSTANTS_BLOCK_ID && H.ID != bitc::METADATA_BLOCK_ID)
    return;
  if (H.ID == bitc::FUNCTION_BLOCK_ID) {
    if (ValueNumbers.NumShared == None)
      checkGlobals();
    return readFunction(H);
  }
  // What the bodies refer to is complete before the first of them.
  if (ValueNumbers.NumShared != None && H.ID != bitc::VALUE_SYMTAB_BLOCK_ID)
    return;
  switch (H.ID) {
  case bitc::PARAMATTR_GROUP_BLOCK_ID:
    return readAttributeGroups(H);
  case bitc::PARAMATTR_BLOCK_ID:
    return readAttributeLists(H);
  case bitc::TYPE_BLOCK_ID_NEW:
    return readTypes(H);
  case bitc::CONSTANTS_BLOCK_ID:
    return readConstants(H);
  case bitc::METADATA_BLOCK_ID:
    return readMetadata(H);
  case bitc::METADATA_KIND_BLOCK_ID:
    KindBlock = H;
    return;
  case bitc::VALUE_SYMTAB_BLOCK_ID:
    return readSymbols(H, None);
  default:
    return;
  }
}

void Reader::readModuleRecord() {
  switch (In.code()) {
  case bitc::MODULE_CODE_TRIPLE:
    M.Triple = copyText(In.rest());
    break;
  case bitc::MODULE_CODE_DATALAYOUT:
    M.DataLayout = copyText(In.rest());
    break;
  case bitc::MODULE_CODE_GLOBALVAR:
  case bitc::MODULE_CODE_FUNCTION:
    if (ValueNumbers.NumShared != None)
      In.fail("a global is declared after a function's body");
    else if (In.code() == bitc::MODULE_CODE_FUNCTION)
      readPrototype();
    else
      readVariable();
    break;
  case bitc::MODULE_CODE_ALIAS_OLD:
  case bitc::MODULE_CODE_ALIAS:
  case bitc::MODULE_CODE_IFUNC:
    In.fail("DXIL has no aliases");
    break;
  default:
    break;
  }
}

/// Keeps the attributes of whole functions. Those of parameters only promise
/// things that the lowering does not rely on.
void Reader::readAttributeGroups(const Header &H) {
  enum Form : uint8_t { Flag = 0, Number = 1, Key = 3, KeyAndText = 4 };
  const auto TakeString = [&] {
    const ArrayRef<uint64_t> Chars =
        In.rest().take_while([](uint64_t C) { return C != 0; });
    for (size_t I = 0; I <= Chars.size(); ++I)
      In.take();
    return copyText(Chars);
  };
  for (Bitstream::Block B = In.enter(H); In.next(B);) {
    if (In.atBlock() || In.code() != bitc::PARAMATTR_GRP_CODE_ENTRY)
      continue;
    const uint64_t ID = In.take();
    if (In.take() != UINT32_MAX)
      continue;
    SmallVector<Attribute, 8> Group;
    while (In.hasMore() && !In.failed()) {
      const uint64_t Kind = In.take();
      Attribute &A = Group.emplace_back();
      if (Kind == Flag || Kind == Number) {
        A.Kind = In.take();
        A.Number = Kind == Number ? In.take() : 0;
      } else if (Kind == Key || Kind == KeyAndText) {
        A.Key = TakeString();
        A.Text = Kind == KeyAndText ? TakeString() : StringRef();
      } else {
        In.fail("malformed function attribute");
      }
    }
    if (Group.size() > MaxAttributes ||
        AttributeGroups.size() == MaxAttributeGroups)
      In.fail(ErrorKind::Limit, "attributes are past the limit of " +
                                    Twine(MaxAttributeGroups) + " groups of " +
                                    Twine(MaxAttributes));
    AttributeGroups.emplace_back(ID, ArrayRef(Group).copy(M.Storage));
  }
}

void Reader::readAttributeLists(const Header &H) {
  for (Bitstream::Block B = In.enter(H); In.next(B);) {
    if (In.atBlock())
      continue;
    ArrayRef<Attribute> &List = AttributeLists.emplace_back();
    for (const auto &[ID, Group] : AttributeGroups)
      if (is_contained(In.rest(), ID))
        List = Group;
  }
}

StringRef Reader::takeSymbolName() {
  if (!StringTable)
    return {};
  const uint64_t Offset = In.take();
  return StringTable->substr(Offset, In.take());
}

static bool isInternalLinkage(uint64_t Linkage) {
  constexpr uint64_t Internal = 3, Private = 9;
  return Linkage == Internal || Linkage == Private;
}

void Reader::readVariable() {
  constexpr uint64_t IsConstant = 1, HasExplicitType = 2;
  constexpr unsigned AddressSpaceShift = 2;
  Variable V{};
  V.Name = takeSymbolName();
  V.Ty = takeType();
  const uint64_t Flags = In.take();
  if (!(Flags & HasExplicitType))
    In.fail("a global variable has no type");
  V.IsConstant = Flags & IsConstant;
  V.Initializer = static_cast<uint32_t>(In.take()) - 1;
  V.IsInternal = isInternalLinkage(In.take());
  V.Alignment = takeAlignment();
  In.takeOr(0); // The section,
  In.takeOr(0); // the visibility,
  In.takeOr(0); // and whether it is thread-local.
  V.HasUnnamedAddress = In.takeOr(0);
  V.ID =
      addValue(ValueKind::Variable, getPointerType(Flags >> AddressSpaceShift),
               M.Variables.size());
  M.Variables.push_back(V);
}

void Reader::readPrototype() {
  Function F{};
  F.Name = takeSymbolName();
  F.TypeID = In.take();
  const TypeEntry &Type = getType(F.TypeID);
  if (!Type.IsFunction)
    In.fail("a function does not have a function's type");
  F.ResultTy = Type.Ty;
  F.ParameterTys = Type.ParameterTys;
  In.take(); // The calling convention.
  F.HasBody = !In.take();
  F.IsInternal = isInternalLinkage(In.take());
  if (const uint64_t List = In.take() - 1; List < AttributeLists.size())
    F.Attributes = AttributeLists[List];
  F.ID = addValue(ValueKind::Function, getPointerType(0), M.Functions.size());
  M.Functions.push_back(F);
}

void Reader::readSymbols(const Header &H, uint32_t FunctionIndex) {
  for (Bitstream::Block B = In.enter(H); In.next(B);) {
    if (In.atBlock())
      continue;
    if (In.code() == bitc::VST_CODE_BBENTRY && FunctionIndex != None) {
      const uint64_t Index = In.take();
      if (Index < DeclaredBlocks)
        M.LocalNames.push_back(
            {FunctionIndex, static_cast<uint32_t>(Index), copyText(In.rest())});
    } else if (In.code() == bitc::VST_CODE_ENTRY) {
      const ValueID ID = ValueNumbers.resolve(In.take());
      const StringRef Name = copyText(In.rest());
      if (ID >= M.Values.size())
        In.fail("a name belongs to no value");
      else if (const Value &V = M.Values[ID]; V.Kind == ValueKind::Variable)
        M.Variables[V.Data].Name = Name;
      else if (V.Kind == ValueKind::Function)
        M.Functions[V.Data].Name = Name;
      else if (!V.isConstant())
        M.LocalNames.push_back({None, ID, Name});
    }
  }
}

/// Checks what may have referred forward, and closes the module's numbering.
void Reader::checkGlobals() {
  for (const Variable &V : M.Variables)
    if (V.Initializer != None && (V.Initializer >= M.Values.size() ||
                                  M.Values[V.Initializer].Ty != V.Ty))
      In.fail("a global variable has an invalid initializer");
  checkNodes(0);
  for (const NamedNode &N : M.NamedNodes)
    for (const NodeID ID : N.Operands)
      if (!isTupleOrDebug(ID))
        In.fail("named metadata has an invalid operand");
  ValueNumbers.NumShared = M.Values.size();
  NodeNumbers.NumShared = M.Nodes.size();
}
