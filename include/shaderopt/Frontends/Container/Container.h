//===- Container.h - The Direct3D container ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads and writes the file that holds a shader of model 4 or later: a `DXBC`
/// header and a list of named parts.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_CONTAINER_CONTAINER_H
#define SHADEROPT_FRONTENDS_CONTAINER_CONTAINER_H

#include "shaderopt/Frontends/Extent.h"
#include "shaderopt/Support/ByteReader.h"

namespace shaderopt::container {

struct Part {
  /// Four characters, such as `SHEX`.
  StringRef Name;
  ByteReader Data;
};

/// The parts of a container, as views into its bytes.
class Container {
public:
  static constexpr StringRef Magic = "DXBC";

  /// Whether \p Bytes start as a container does.
  static bool recognize(ArrayRef<uint8_t> Bytes);

  /// Accepts parts of any name and order, trailing bytes and any checksum.
  static Expected<Container> parse(ArrayRef<uint8_t> Bytes);

  /// Finds the end of the container that starts \p Bytes. It is a shader if it
  /// has one of the parts \p CodeParts. This takes constant time.
  static Extent measure(ArrayRef<uint8_t> Bytes, ArrayRef<StringRef> CodeParts);

  ArrayRef<Part> parts() const { return Parts; }

  /// The first part of that name, or null.
  const Part *find(StringRef Name) const;

  /// The part for the first of \p Names that the container has, or null.
  const Part *findAny(ArrayRef<StringRef> Names) const;

private:
  SmallVector<Part, 8> Parts;
};

/// Whether \p Bytes, which Container::parse accepts, have the right checksum.
bool hasValidChecksum(ArrayRef<uint8_t> Bytes);

/// Replaces \p Out with a container of \p Parts that has a correct checksum.
void writeContainer(ArrayRef<Part> Parts, SmallVectorImpl<uint8_t> &Out);

} // namespace shaderopt::container

#endif // SHADEROPT_FRONTENDS_CONTAINER_CONTAINER_H
