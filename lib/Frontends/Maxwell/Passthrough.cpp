//===- Passthrough.cpp - Lowers passthrough geometry programs -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emulates passthrough geometry programs. Such a program emits nothing: it
/// stores a few values for the whole primitive, and the hardware passes the
/// primitive on with them. Here the primitive is emitted explicitly once the
/// program has ended.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// Whether each vertex of a primitive has its own value at \p Address.
static bool isPerVertex(unsigned Address) {
  return (Address >= PointSizeAttribute && Address < PointCoordAttribute) ||
         Address == FogAttribute ||
         (Address >= TexCoords && Address < TexCoordsEnd);
}

void maxwell::mapPassedAttributes(ProgramHeader &Header, const Host &Outside,
                                  AdjacentStages Around) {
  auto Map = [&](unsigned Address) {
    if (!isPerVertex(Address))
      return;
    Header.set(Header.inputField(Address), 1);
    Header.set(Header.outputField(Address), 1);
  };
  uint32_t Given = Outside.ask(Topic::Generics).value_or(0);
  for (unsigned Address = 0; Address != MappedEnd; Address += 4) {
    const bool IsPosition = alignDown(Address, 16) == PositionAttribute;
    const bool IsGivenByHost = AttributePlace{Address}.isGeneric() &&
                               ((Given >> ((Address - Generics) / 16)) & 1);
    if (Header[Header.inputField(Address)] || IsPosition || IsGivenByHost)
      Map(Address);
  }
  if (Around.Prev || Around.Next)
    for (const Varying &V :
         Around.Prev ? Around.Prev->Outputs : Around.Next->Inputs)
      for_each(getAddresses(V), Map);
}

/// The word at \p Address of one vertex; null if it has none.
static Value *getWord(Machine &M, unsigned Address, unsigned Vertex) {
  ShaderBuilder &B = M.B;
  Value *Input = nullptr;
  if (isPerVertex(Address) && M.Varyings.isMapped({Address}))
    Input = B.CreateBitCast(loadVarying(M, {Address}, M.number(Vertex)), M.F32);
  else if (Address == PrimitiveIdAttribute && M.Around.Next &&
           M.Around.Next->findInput(Builtin::PrimitiveId) != Unassigned)
    Input = B.CreateBitCast(loadVarying(M, {Address}, nullptr), M.F32);
  if (!M.Varyings.Passed[Address / 4])
    return Input;
  Value *Stored = M.read(FirstPassedWord + Address / 4, M.F32);
  if (!Input)
    return Stored;
  return B.CreateSelect(M.read(FirstPassedFlag + Address / 4, B.getInt1Ty()),
                        Stored, Input);
}

static void emitVertices(Machine &M, ArrayRef<unsigned> Vertices,
                         Value *Viewport) {
  for (unsigned Vertex : Vertices) {
    for (unsigned Start = PrimitiveIdAttribute; Start != TexCoordsEnd;) {
      // Each run of words is stored at once.
      SmallVector<Value *, 16> Words;
      unsigned End = Start;
      for (Value *Word; End != TexCoordsEnd && (Word = getWord(M, End, Vertex));
           End += 4)
        Words.push_back(Word);
      storeAttributes(M, {Start, /*IsOutput=*/true}, Words);
      Start = std::max(End, Start + 4);
    }
    if (Viewport)
      storeAttributes(M, {ViewportAttribute, /*IsOutput=*/true}, Viewport);
    M.B.createEmitVertex(0);
  }
  M.B.createEndPrimitive(0);
}

void maxwell::emitPassedPrimitive(Machine &M) {
  ShaderBuilder &B = M.B;
  Modes &Out = M.IF.Modes;
  SmallVector<unsigned, 3> Vertices = {0, 1, 2};
  Out.OutputPrimitive = Primitive::Triangles;
  if (Out.InputPrimitive == Primitive::TrianglesAdjacency) {
    Vertices = {0, 2, 4};
  } else if (Out.InputPrimitive == Primitive::Points) {
    Vertices = {0};
    Out.OutputPrimitive = Primitive::Points;
  } else if (Out.InputPrimitive != Primitive::Triangles) {
    unsigned First = Out.InputPrimitive == Primitive::LinesAdjacency;
    Vertices = {First, First + 1};
    Out.OutputPrimitive = Primitive::Lines;
  }
  Out.OutputVertices = Vertices.size();
  M.Varyings.Passes = Varyings::Passing::None;
  constexpr unsigned MaskWord = ViewportMaskAttribute / 4;
  if (!M.Varyings.Passed[MaskWord])
    return emitVertices(M, Vertices, nullptr);

  // Each viewport of the mask gets the primitive.
  Value *Mask = B.CreateAnd(M.read(FirstPassedWord + MaskWord, M.I32),
                            maskTrailingOnes<uint32_t>(NumViewports));
  Out.OutputVertices *=
      std::max(computeKnownBits(Mask, B.getModule().getDataLayout())
                   .countMaxPopulation(),
               1u);
  M.write(ViewportsLeft, Mask);
  BasicBlock *Header = B.createBlock(), *Body = B.createBlock();
  BasicBlock *After = B.createBlock();
  B.CreateBr(Header);
  M.enterBlock(Header);
  Mask = M.read(ViewportsLeft, M.I32);
  B.CreateCondBr(B.CreateIsNotNull(Mask), Body, After);
  M.enterBlock(Body);
  emitVertices(M, Vertices, B.createFindLSB(Mask));
  M.write(ViewportsLeft, B.CreateAnd(Mask, B.CreateSub(Mask, M.number(1))));
  B.CreateBr(Header);
  M.enterBlock(After);
}
