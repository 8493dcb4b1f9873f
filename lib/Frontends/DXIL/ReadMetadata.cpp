//===- ReadMetadata.cpp - Reads metadata ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads strings, tuples and attachments. Of debug information it reads only
/// what leads from an instruction to its line and its file.
///
//===----------------------------------------------------------------------===//

#include "BitcodeReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/LLVMBitCodes.h"

using namespace llvm;
using namespace shaderopt::dxil;
using bc::Reader;

void Reader::readMetadata(const Header &H) {
  StringRef Name;
  for (Bitstream::Block B = In.enter(H); In.next(B);) {
    if (In.atBlock())
      continue;
    switch (In.code()) {
    case bitc::METADATA_STRING_OLD:
      M.Nodes.push_back({NodeKind::String, None, copyText(In.rest())});
      break;
    case bitc::METADATA_STRINGS:
      readStrings();
      break;
    case bitc::METADATA_VALUE:
      In.take(); // The value's type.
      M.Nodes.push_back({NodeKind::Value, ValueNumbers.resolve(In.take())});
      break;
    case bitc::METADATA_NODE:
      M.Nodes.push_back({NodeKind::Tuple, None, {}, takeNodes(1)});
      break;
    case bitc::METADATA_DISTINCT_NODE:
      M.Nodes.push_back({NodeKind::DistinctTuple, None, {}, takeNodes(1)});
      break;
    case bitc::METADATA_NAME:
      Name = copyText(In.rest());
      break;
    case bitc::METADATA_NAMED_NODE:
      if (Name.empty() || NodeNumbers.NumShared != None)
        In.fail("misplaced named metadata");
      M.NamedNodes.push_back({Name, takeNodes(0)});
      break;
    case bitc::METADATA_KIND:
      // DXC gives these records a block of their own.
      KindBlock = H;
      return In.leave(B);
    case bitc::METADATA_GLOBAL_DECL_ATTACHMENT:
    case bitc::METADATA_INDEX_OFFSET:
    case bitc::METADATA_INDEX:
      break;
    default:
      readDebugNode();
      break;
    }
  }
}

void Reader::readDebugNode() {
  M.Nodes.push_back({NodeKind::Debug});
  if (Wanted != Detail::Lines)
    return;
  // LLVM 3.7 and today's LLVM have these fields in the same places.
  SmallVector<size_t, 2> Fields;
  if (In.code() == bitc::METADATA_FILE)
    Fields = {1, 5};
  else if (In.code() == bitc::METADATA_SUBPROGRAM)
    Fields = {4};
  else if (In.code() == bitc::METADATA_LEXICAL_BLOCK ||
           In.code() == bitc::METADATA_LEXICAL_BLOCK_FILE)
    Fields = {2};
  const auto IDs = allocate<NodeID>(Fields.size());
  transform(Fields, IDs.begin(), [&](size_t Field) {
    const uint64_t Number = Field < In.rest().size() ? In.rest()[Field] : 0;
    return Number ? NodeNumbers.resolve(Number - 1) : None;
  });
  M.Nodes.back().Operands = IDs;
}

/// A location follows the instruction that it is for.
void Reader::readLocation() {
  if (Wanted != Detail::Lines || M.Instructions.empty())
    return;
  if (In.code() == bitc::FUNC_CODE_DEBUG_LOC) {
    LastLocation.Line = In.take();
    LastLocation.Column = In.take();
    LastLocation.Scope = NodeNumbers.resolve(In.take() - 1);
  } else if (In.code() != bitc::FUNC_CODE_DEBUG_LOC_AGAIN) {
    return;
  }
  M.Locations.resize(M.Instructions.size());
  M.Locations.back() = LastLocation;
}

/// The blob holds the lengths, as a bitstream, and then the characters.
void Reader::readStrings() {
  constexpr unsigned LengthWidth = 6;
  const uint64_t Count = In.take();
  const uint64_t Split = In.take();
  if (Split > In.blob().size() || Count > Split * 8 / LengthWidth) {
    In.fail("malformed metadata strings");
    return;
  }
  Bitstream Lengths(In.blob().take_front(Split));
  StringRef Chars = toStringRef(In.blob().drop_front(Split));
  for (uint64_t I = 0; I != Count; ++I) {
    const uint64_t Length = Lengths.readVBR(LengthWidth);
    M.Nodes.push_back({NodeKind::String, None, Chars.substr(0, Length)});
    Chars = Chars.substr(Length);
  }
}

/// Takes references that are written as a node's number plus \p Bias.
ArrayRef<bc::NodeID> Reader::takeNodes(unsigned Bias) {
  const auto IDs = allocate<NodeID>(In.rest().size());
  transform(In.rest(), IDs.begin(), [&](uint64_t Field) {
    return Field < Bias ? None : NodeNumbers.resolve(Field - Bias);
  });
  return IDs;
}

bool Reader::isTupleOrDebug(NodeID ID) const {
  return ID < M.Nodes.size() && M.Nodes[ID].Kind >= NodeKind::Tuple;
}

void Reader::checkNodes(size_t First) {
  for (Node &N : MutableArrayRef(M.Nodes).drop_front(First)) {
    if (N.Kind == NodeKind::Value) {
      if (N.Value >= M.Values.size())
        In.fail("metadata refers to an unknown value");
      else if (!M.Values[N.Value].isConstant())
        N.Kind = NodeKind::Debug;
    }
    for (const NodeID ID : N.Operands)
      if (ID != None && ID >= M.Nodes.size())
        In.fail("metadata refers to an unknown node");
  }
}

void Reader::readKinds() {
  const uint64_t Resume = In.position();
  for (Bitstream::Block B = In.enter(*KindBlock); In.next(B);) {
    if (In.atBlock() || In.code() != bitc::METADATA_KIND)
      continue;
    const auto Kind = static_cast<uint16_t>(In.take());
    Kinds[Kind] = copyText(In.rest());
  }
  KindBlock.reset();
  In.seek(Resume);
}

void Reader::readAttachments(const Header &H, size_t FirstInstruction) {
  for (Bitstream::Block B = In.enter(H); In.next(B);) {
    // A record with an even number of fields is about the function itself.
    if (In.atBlock() || In.rest().size() % 2 == 0)
      continue;
    const uint64_t Position = In.take();
    if (Position >= M.Instructions.size() - FirstInstruction) {
      In.fail("metadata is attached to an unknown instruction");
      return;
    }
    const uint32_t Index = FirstInstruction + Position;
    M.Instructions[Index].FirstAttachment = M.Attachments.size();
    const SmallVector<uint64_t, 8> Pairs(In.rest());
    if (KindBlock)
      readKinds();
    for (size_t I = 0; I != Pairs.size(); I += 2) {
      const StringRef Kind = Kinds.lookup(static_cast<uint16_t>(Pairs[I]));
      const NodeID ID = NodeNumbers.resolve(Pairs[I + 1]);
      if (Kind.empty() || !isTupleOrDebug(ID))
        In.fail("invalid metadata attachment");
      M.Attachments.push_back({Index, Kind, ID});
    }
  }
}
