//===- Fields.h - Reads tuples of metadata ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the fields of metadata tuples, and tolerates malformed ones.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_FIELDS_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_FIELDS_H

#include "Bitcode.h"

namespace shaderopt::dxil {

/// Takes the operands of a tuple in turn. One that is missing or of the wrong
/// kind reads as nothing and sets `Malformed`, which nested tuples share.
class Fields {
public:
  Fields(const bc::Module &M, ArrayRef<bc::NodeID> Rest, bool &Malformed)
      : M(M), Rest(Rest), Malformed(Malformed) {}

  bool empty() const { return Rest.empty(); }

  bc::NodeID takeAny() {
    Malformed |= Rest.empty();
    return Rest.empty() ? bc::None : Rest.consume_front();
  }

  /// `null` is an empty tuple.
  Fields takeTuple() {
    const bc::NodeID ID = takeAny();
    if (ID == bc::None)
      return {M, {}, Malformed};
    Malformed |= M.Nodes[ID].Kind < bc::NodeKind::Tuple;
    return {M, M.Nodes[ID].Operands, Malformed};
  }

  StringRef takeString() {
    const bc::NodeID ID = takeAny();
    return ID == bc::None ? StringRef() : M.Nodes[ID].Text;
  }

  /// `None` if it is no value.
  bc::ValueID takeValue() {
    const bc::NodeID ID = takeAny();
    return ID == bc::None || M.Nodes[ID].Kind != bc::NodeKind::Value
               ? bc::None
               : M.stripPointerCasts(M.Nodes[ID].Value);
  }

  /// The bits of an integer or a float.
  uint64_t takeWide() {
    const bc::ValueID ID = takeValue();
    if (ID != bc::None && M.Values[ID].Kind <= bc::ValueKind::Scalar)
      return M.Values[ID].Data;
    Malformed = true;
    return 0;
  }

  unsigned take() { return static_cast<unsigned>(takeWide()); }

  /// A number that must be less than \p Limit.
  unsigned takeBelow(size_t Limit) {
    const uint64_t Number = takeWide();
    Malformed |= Number >= Limit;
    return Number < Limit ? static_cast<unsigned>(Number) : 0;
  }

  /// The entry of \p Table that the next number selects.
  template <typename T, size_t N> T takeFrom(const T (&Table)[N]) {
    return Table[takeBelow(N)];
  }

  /// A function with a body, or null.
  const bc::Function *takeFunction() {
    const bc::ValueID ID = takeValue();
    if (ID == bc::None)
      return nullptr;
    const bc::Value &V = M.Values[ID];
    if (V.Kind == bc::ValueKind::Function && M.Functions[V.Data].HasBody)
      return &M.Functions[V.Data];
    Malformed = true;
    return nullptr;
  }

private:
  const bc::Module &M;
  ArrayRef<bc::NodeID> Rest;
  bool &Malformed;
};

} // namespace shaderopt::dxil

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_FIELDS_H
