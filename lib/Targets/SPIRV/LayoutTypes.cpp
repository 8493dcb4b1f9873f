//===- LayoutTypes.cpp - A buffer's declared layout in SPIR-V -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the types of a buffer's declared layout, with their decorations.
///
//===----------------------------------------------------------------------===//

#include "LayoutTypes.h"
#include "shaderopt/Analysis/BufferLayout.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Decoration;
using spv::Op;

Id LayoutTypes::declareStruct(const DataType &T) {
  OperandList Members;
  for (const DataMember &Member : T.Members)
    Members.push_back(get(Member.Type));
  const Id Struct = W.declare(Op::OpTypeStruct, Id::None, Members);
  W.setName(Struct, T.Name);
  for (auto [Index, Member] : enumerate(T.Members)) {
    W.setMemberName(Struct, Index, Member.Name);
    W.decorateMember(Struct, Index,
                     {Decoration::Offset, Literal{Member.Offset}});
    const DataType *Leaf = &W.IF.Types[Member.Type];
    while (Leaf->Kind == DataKind::Array)
      Leaf = &W.IF.Types[Leaf->Element];
    if (Leaf->Kind == DataKind::Numeric && getStoredShape(*Leaf).Vectors > 1) {
      W.decorateMember(Struct, Index, {Decoration::ColMajor});
      W.decorateMember(Struct, Index,
                       {Decoration::MatrixStride, Literal{Leaf->Stride}});
    }
  }
  return Struct;
}

Id LayoutTypes::get(unsigned Type) {
  const DataType &T = W.IF.Types[Type];
  if (T.Kind == DataKind::Array)
    return W.getArrayType(get(T.Element), T.Length, T.Stride);
  if (T.Kind == DataKind::Struct) {
    const std::pair Key(Type, 0u);
    Id Struct = Structs.lookup(Key);
    if (Struct == Id::None)
      Structs[Key] = Struct = declareStruct(T);
    return Struct;
  }
  const StoredShape Shape = getStoredShape(T);
  const Id Vector =
      W.getType(T.Scalar == ScalarType::Bool ? ScalarType::U32 : T.Scalar,
                Shape.Components);
  return Shape.Vectors == 1
             ? Vector
             : W.getType(Op::OpTypeMatrix, {Vector, Literal{Shape.Vectors}});
}

Id LayoutTypes::getBlock(unsigned Struct, Decoration Kind) {
  const std::pair Key(Struct, unsigned(Kind));
  Id Block = Structs.lookup(Key);
  if (Block == Id::None) {
    Structs[Key] = Block = declareStruct(W.IF.Types[Struct]);
    W.decorate(Block, Kind);
  }
  return Block;
}
