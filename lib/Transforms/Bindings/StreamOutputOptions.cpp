//===- StreamOutputOptions.cpp - What stream output captures --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses and prints the value of --xfb.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Bindings/StreamOutputOptions.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static Error parseBytes(StringRef Text, unsigned &Bytes) {
  if (Text.getAsInteger(10, Bytes) || Bytes % sizeof(uint32_t) ||
      Bytes > StreamOutputOptions::MaxStride)
    return makeError("'{0}' is not a multiple of 4 bytes, up to {1}", Text,
                     StreamOutputOptions::MaxStride);
  return Error::success();
}

static Error addItem(StringRef Item, StreamOutputBuffer &Buffer) {
  if (Item.consume_front("stride="))
    return parseBytes(Item, Buffer.Stride);
  StreamOutputEntry Entry;
  if (Item.consume_front("skip=")) {
    if (Error E = parseBytes(Item, Entry.Components))
      return E;
    Entry.Components /= sizeof(uint32_t);
    Buffer.Entries.push_back(Entry);
    return Error::success();
  }

  const auto [Output, Stream] = Item.split('@');
  const auto [Name, Mask] = Output.split('.');
  const size_t First = StringRef("xyzw").find(Mask);
  if (Name.empty() || First == StringRef::npos ||
      (Item.contains('@') && Stream.getAsInteger(10, Entry.Stream.emplace())))
    return makeError("'{0}' is not <name>[.<run of xyzw>][@<stream>]", Item);
  Entry.Name = Name.str();
  Entry.FirstComponent = First;
  Entry.Components = Mask.size();
  Buffer.Entries.push_back(std::move(Entry));
  return Error::success();
}

bool StreamOutputOptions::empty() const {
  return all_of(Buffers,
                [](const StreamOutputBuffer &B) { return B.Entries.empty(); });
}

Error StreamOutputOptions::add(StringRef Text) {
  const auto [Number, Items] = Text.split(':');
  unsigned Buffer = 0;
  if (Number.getAsInteger(10, Buffer) || Buffer >= MaxBuffers)
    return makeError("'{0}' does not start with a buffer, '0:' to '3:'", Text);
  for (const StringRef Item : split(Items, ','))
    if (Error E = addItem(Item, Buffers[Buffer]))
      return E;
  return Error::success();
}

void StreamOutputOptions::print(raw_ostream &OS) const {
  ListSeparator Separator(";");
  for (const auto [Number, Buffer] : enumerate(Buffers)) {
    for (const StreamOutputEntry &Entry : Buffer.Entries) {
      OS << Separator << Number << ':' << Entry.Name;
      if (Entry.Name.empty())
        OS << "skip=" << Entry.Components * sizeof(uint32_t);
      else if (Entry.Components)
        OS << '.'
           << StringRef("xyzw").substr(Entry.FirstComponent, Entry.Components);
      if (Entry.Stream)
        OS << '@' << *Entry.Stream;
    }
    if (Buffer.Stride)
      OS << Separator << Number << ":stride=" << Buffer.Stride;
  }
}

Expected<StreamOutputOptions>
shaderopt::parseStreamOutputOptions(StringRef Parameters) {
  StreamOutputOptions Options;
  for (const StringRef Parameter : split(Parameters, ';'))
    if (!Parameter.empty())
      if (Error E = Options.add(Parameter))
        return E;
  return Options;
}
