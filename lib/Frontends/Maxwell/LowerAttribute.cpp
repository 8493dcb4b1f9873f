//===- LowerAttribute.cpp - Lowers attribute accesses ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the loads, stores and interpolation of attributes. An address that is
/// known only at run time is compared with each that it could be.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

static Value *getAddress(Machine &M) {
  uint32_t Offset = M.I[Field::Offset];
  if (M.I[Field::Ra] == RZ)
    return M.number(Offset % AttributesEnd);
  return M.B.CreateAdd(M.get(Field::Ra, M.I32), M.number(Offset));
}

/// The end of the patch values that a run-time \p Address may reach.
static unsigned findPatchEnd(Machine &M, Value *Address) {
  constexpr unsigned End = PatchValues + 16 * NumPatchValues;
  if (unsigned Words = (*M.P->Header)[ProgramHeader::PatchWords])
    return std::min(Words * 4, End);
  uint64_t Last = computeConstantRange(Address, /*ForSigned=*/false)
                      .getUnsignedMax()
                      .getZExtValue();
  if (Last >= End)
    M.refuseInstruction("has a run-time index with no known bound");
  return std::min<uint64_t>(Last + 1, End);
}

/// The addresses that \p Address may be: itself if it is a constant, and else
/// those of the header's attributes that agree with its known bits.
static SmallVector<unsigned, 8> findCandidates(Machine &M, Value *Address,
                                               AttributePlace Kind) {
  if (auto *Known = dyn_cast<ConstantInt>(Address))
    return {unsigned(alignDown(Known->getZExtValue() % AttributesEnd, 4))};
  KnownBits Bits = computeKnownBits(Address, M.B.getModule().getDataLayout());
  SmallVector<unsigned, 8> Candidates;
  unsigned End =
      Kind.IsPatch ? findPatchEnd(M, Address) : unsigned(TexCoordsEnd);
  for (unsigned At = Kind.IsPatch ? OuterLevels : Generics; At < End; At += 4) {
    bool Exists = Kind.IsPatch
                      ? At < InnerLevels + 8 || At >= PatchValues
                      : (At < PointCoordAttribute || At >= TexCoords) &&
                            M.Varyings.isMapped({At, Kind.IsOutput});
    if (Exists && !(At & Bits.Zero.getZExtValue()) &&
        !(~At & Bits.One.getZExtValue()))
      Candidates.push_back(At);
  }
  return Candidates;
}

/// Gives \p Read of the place at \p Address, or zero if there is none.
static Value *readAddressed(Machine &M, Value *Address, AttributePlace Place,
                            function_ref<Value *(AttributePlace)> Read) {
  Value *Result = M.B.getFloat(0);
  for (unsigned Candidate : findCandidates(M, Address, Place)) {
    Place.Address = Candidate;
    Value *V = Read(Place);
    if (isa<Constant>(Address))
      return V;
    V = M.B.CreateBitCast(V, M.F32);
    Result = M.B.CreateSelect(M.B.CreateICmpEQ(Address, M.number(Candidate)), V,
                              Result);
  }
  return Result;
}

static Value *getDefault(Machine &M, AttributePlace Place) {
  return M.B.getFloat(Place.Address % 16 == 12);
}

/// Gives a built-in the value that the hardware's attribute has.
static Value *convertInput(Machine &M, Builtin Kind, Value *V) {
  if (Kind == Builtin::FrontFacing)
    return M.B.CreateSExt(V, M.I32);
  if (Kind == Builtin::InstanceIndex)
    return M.B.CreateSub(V, M.B.createBuiltinLoad(M.IF, Builtin::BaseInstance));
  return V;
}

Value *maxwell::loadVarying(Machine &M, AttributePlace Place, Value *Vertex) {
  std::optional<VaryingSlot> Slot = M.Varyings.find(Place);
  if (!Slot)
    return getDefault(M, Place);
  const Varying &V = (Place.IsOutput ? M.IF.Outputs : M.IF.Inputs)[Slot->Index];
  unsigned Count = Place.IsOutput ? M.IF.getOutputVertexCount(V)
                                  : M.IF.getInputVertexCount(V);
  Vertex = Count ? createUMin(M.B, Vertex, M.number(Count - 1)) : nullptr;
  Type *T = M.B.getType(V.Type);
  Value *Row = M.number(Slot->Row);
  if (Place.IsOutput)
    return M.B.createOutputLoad(T, Slot->Index, Row, Slot->Component, Vertex);
  Builtin Kind = V.Builtin;
  return convertInput(
      M, Kind,
      M.B.createInputLoad(T, Slot->Index, Row, Slot->Component, Vertex));
}

static Value *loadAttribute(Machine &M, AttributePlace Place, Value *Vertex) {
  // The tessellator's coordinates lie among the outputs.
  if (!Place.IsPatch && alignDown(Place.Address, 8) == TessCoordAttribute)
    Place.IsOutput = false;
  bool MayBePassed = !Place.IsPatch && M.Varyings.Passed[Place.getWord()] &&
                     Place.IsOutput == M.Varyings.passes(Place);
  if (MayBePassed && Place.IsOutput)
    return M.read(FirstPassedWord + Place.getWord());
  Value *V = loadVarying(M, Place, Vertex);
  if (!MayBePassed)
    return V;
  Value *Passed = M.read(FirstPassedWord + Place.getWord(), V->getType());
  return M.B.CreateSelect(
      M.read(FirstPassedFlag + Place.getWord(), M.B.getInt1Ty()), Passed, V);
}

static bool requireVertexAttributes(Machine &M) {
  bool Has = M.IF.Stage != Stage::Pixel && M.IF.Stage != Stage::Compute;
  if (!Has)
    M.refuseInstruction("is not allowed in a pixel or compute program");
  return Has;
}

void maxwell::lowerAttributeLoad(Machine &M) {
  if (!requireVertexAttributes(M))
    return;
  Value *Address = getAddress(M), *Vertex = M.get(Field::Rc, M.I32);
  AttributePlace Kind = {0, bool(M.I[Field::Output]), bool(M.I[Field::Patch])};
  for (unsigned Word = 0; Word <= M.I[Field::Size]; ++Word) {
    Value *At = M.B.CreateAdd(Address, M.number(4 * Word));
    M.set(Field::Rd,
          readAddressed(M, At, Kind,
                        [&](AttributePlace Place) {
                          return loadAttribute(M, Place, Vertex);
                        }),
          Word);
  }
}

static void storeVarying(Machine &M, VaryingSlot Slot,
                         ArrayRef<Value *> Words) {
  const Varying &V = M.IF.Outputs[Slot.Index];
  SmallVector<Value *, 4> Components;
  for (Value *Word : Words)
    Components.push_back(M.B.CreateBitCast(Word, M.B.getType(V.Type)));
  Value *Vertex = M.IF.getOutputVertexCount(V)
                      ? M.B.createBuiltinLoad(M.IF, Builtin::InvocationId)
                      : nullptr;
  M.B.createOutputStore(Slot.Index, M.number(Slot.Row), Slot.Component,
                        M.B.createVector(Components), Vertex);
}

/// Stores 0 to the clip distances just before \p Place that the header leaves
/// out. The host clips by every distance up to the last, so those must not clip
/// anything.
static void fillClipHoles(Machine &M, AttributePlace Place, VaryingSlot Slot) {
  if (M.IF.Outputs[Slot.Index].Builtin != Builtin::ClipDistance ||
      !M.Varyings.isMapped(Place))
    return;
  for (Place.Address -= 4; Slot.Row-- && !M.Varyings.isMapped(Place);
       Place.Address -= 4)
    storeVarying(M, Slot, M.B.getFloat(0));
}

/// A vertex goes to one viewport of the host, which is the first in the mask.
static void storeViewportMask(Machine &M, Value *Mask) {
  ShaderBuilder &B = M.B;
  std::optional<VaryingSlot> Slot = M.Varyings.find({ViewportAttribute, true});
  if (!Slot)
    return;
  if (!isKnownToBeAPowerOfTwo(Mask, B.getModule().getDataLayout(),
                              /*OrZero=*/true))
    M.Warnings[M.I.Address] =
        "only the first viewport of the mask gets the primitive";
  Mask = B.CreateAnd(Mask, maskTrailingOnes<uint32_t>(NumViewports));
  M.write(MaskIsEmpty, B.CreateIsNull(Mask));
  Value *First = B.CreateOr(Mask, 1 << NumViewports);
  auto *Known = dyn_cast<ConstantInt>(First);
  First = Known ? M.number(Known->getValue().countr_zero())
                : static_cast<Value *>(B.createFindLSB(First));
  storeVarying(M, *Slot, B.CreateAnd(First, NumViewports - 1));
}

void maxwell::finishVertex(Machine &M) {
  ShaderBuilder &B = M.B;
  unsigned Position = M.IF.findOutput(Builtin::Position);
  if (Position == Unassigned ||
      !M.Varyings.isMapped({ViewportMaskAttribute, true}))
    return;
  Value *IsEmpty = M.read(MaskIsEmpty, B.getInt1Ty());
  if (IsEmpty == B.getFalse())
    return;
  // This point lies outside the clip volume.
  BasicBlock *Cull = B.createBlock(), *After = B.createBlock();
  B.CreateCondBr(IsEmpty, Cull, After);
  B.SetInsertPoint(Cull);
  Value *Far = B.getFloat(2);
  storeVarying(M, {Position}, {Far, Far, Far, B.getFloat(1)});
  B.CreateBr(After);
  B.SetInsertPoint(After);
}

void maxwell::storeAttributes(Machine &M, AttributePlace Place,
                              ArrayRef<Value *> Words) {
  for (unsigned Count; !Words.empty() && Place.Address < AttributesEnd;
       Place.Address += 4 * Count) {
    Count = 1;
    if (M.Varyings.passes(Place)) {
      // This refuses what the stage does not have.
      if (!Place.isGeneric() && Place.Address != ViewportMaskAttribute)
        M.Varyings.find(Place);
      M.Varyings.Passed.set(Place.getWord());
      M.write(FirstPassedWord + Place.getWord(), Words.front());
      M.write(FirstPassedFlag + Place.getWord(), M.B.getTrue());
    } else if (Place.Address == ViewportMaskAttribute && !Place.IsPatch) {
      storeViewportMask(M, M.B.CreateBitCast(Words.front(), M.I32));
    } else if (std::optional<VaryingSlot> Slot = M.Varyings.find(Place)) {
      Count = std::min<unsigned>(Slot->Room, Words.size());
      storeVarying(M, *Slot, Words.take_front(Count));
      fillClipHoles(M, Place, *Slot);
    }
    Words = Words.drop_front(Count);
  }
}

void maxwell::lowerAttributeStore(Machine &M) {
  if (!requireVertexAttributes(M))
    return;
  ShaderBuilder &B = M.B;
  SmallVector<Value *, 4> Words;
  for (unsigned Word = 0; Word <= M.I[Field::Size]; ++Word)
    Words.push_back(M.get(Field::Data, M.F32, Word));
  Value *Address = getAddress(M);
  AttributePlace Place = {0, /*IsOutput=*/true, bool(M.I[Field::Patch])};
  SmallVector<unsigned, 8> Candidates = findCandidates(M, Address, Place);
  if (isa<Constant>(Address)) {
    Place.Address = Candidates.front();
    return storeAttributes(M, Place, Words);
  }
  BasicBlock *After = B.createBlock();
  SwitchInst *Switch = B.CreateSwitch(Address, After, Candidates.size());
  for (unsigned Candidate : Candidates) {
    B.SetInsertPoint(B.createBlock());
    Switch->addCase(B.getInt32(Candidate), B.GetInsertBlock());
    Place.Address = Candidate;
    storeAttributes(M, Place, Words);
    B.CreateBr(After);
  }
  B.SetInsertPoint(After);
}

/// The physical address of an attribute is taken to be its logical one.
void maxwell::lowerAttributeIndex(Machine &M) {
  if (M.writesPredicate(Field::Pd))
    return M.refuseInstruction();
  M.set(Field::Rd, getAddress(M));
}

/// A vertex's place in the hardware's buffer is taken to be its number.
void maxwell::lowerVertexIndex(Machine &M) {
  if (M.I[Field::Output] || M.I[Field::Mode] || M.I[Field::Skew])
    return M.refuseInstruction();
  M.set(Field::Rd, M.get(Field::Ra, M.I32));
}

void maxwell::lowerEmit(Machine &M) {
  if (!M.requireStage(Stage::Geometry))
    return;
  constexpr unsigned NumStreams = 4;
  auto *Stream = dyn_cast<ConstantInt>(M.source(Operand::B, M.I32));
  if (!Stream || Stream->uge(NumStreams) ||
      (!Stream->isZero() && M.IF.Modes.OutputPrimitive != Primitive::Points))
    return M.refuseInstruction("needs stream 0, or any constant stream if the "
                               "output topology is points");
  if (M.Varyings.Passes == Varyings::Passing::All)
    return M.refuseInstruction(
        "is not allowed in a passthrough geometry program");
  if (M.I[Field::Mode] & unsigned(OutBits::Emit)) {
    finishVertex(M);
    M.B.createEmitVertex(Stream->getZExtValue());
  }
  if (M.I[Field::Mode] & unsigned(OutBits::Cut))
    M.B.createEndPrimitive(Stream->getZExtValue());
  // The output handle that one OUT passes to the next is not needed.
  M.set(Field::Rd, M.number(0));
}

/// Interpolates somewhere other than where the varying is declared to be.
static Value *interpolateElsewhere(Machine &M, VaryingSlot Slot) {
  ShaderBuilder &B = M.B;
  InterpolateOp::Args Args = {Slot.Index, M.number(Slot.Row), Slot.Component};
  if (M.I.get<InterpolationPoint>(Field::Where) ==
      InterpolationPoint::Centroid) {
    if (M.P->PixelModes & PerSample)
      Args.Sample = B.createBuiltinLoad(M.IF, Builtin::SampleId);
    return B.createInterpolate(M.F32, Args);
  }
  Value *Packed = M.get(Field::Rc, M.I32);
  if (auto *Marker = dyn_cast<FreezeInst>(Packed)) {
    Args.Sample = Marker->getOperand(0);
    return B.createInterpolate(M.F32, Args);
  }
  // Each half has 12 bits of fraction.
  auto Unpack = [&](unsigned First) {
    Value *Fixed = extractBits(B, Packed, First, 16, /*Signed=*/true);
    return B.CreateFMul(B.CreateSIToFP(Fixed, M.F32), B.getFloat(0x1p-12f));
  };
  Args.Offset = B.createVector({Unpack(0), Unpack(16)});
  return B.createInterpolate(M.F32, Args);
}

/// What the hardware has before the instruction's multiplication: for a
/// perspective input, the value divided by w.
static Value *interpolate(Machine &M, AttributePlace Place) {
  std::optional<VaryingSlot> Slot = M.Varyings.find(Place);
  if (!Slot)
    return getDefault(M, Place);
  const Varying &V = M.IF.Inputs[Slot->Index];
  auto Where = M.I.get<InterpolationPoint>(Field::Where);
  bool Moves = !V.isBuiltin() && V.Interpolation != Interpolation::Flat &&
               Where != InterpolationPoint::Center &&
               !(Where == InterpolationPoint::Centroid &&
                 V.Sampling != Sampling::Center);
  // The header has no mode for the others, so the instruction must tell.
  bool HasMode = M.P->Header->inputField(Place.Address).Count == 2;
  bool IsDivided = HasMode ? V.Interpolation == Interpolation::Smooth
                           : M.I.get<InterpolationMode>(Field::Mode) ==
                                     InterpolationMode::Multiply &&
                                 Place.Address >= FrontColors &&
                                 Place.Address < TessCoordAttribute;
  Value *Result =
      Moves ? interpolateElsewhere(M, *Slot) : loadVarying(M, Place, nullptr);
  if (!IsDivided)
    return Result;
  return M.B.CreateFMul(Result,
                        M.B.createBuiltinLoad(M.IF, Builtin::FragCoord, 3));
}

void maxwell::lowerInterpolation(Machine &M) {
  if (!M.requireStage(Stage::Pixel))
    return;
  if (M.I[Field::Pc] != PT)
    return M.refuseInstruction();
  M.B.setPrecise(false);
  Value *V = readAddressed(M, getAddress(M), {0}, [&](AttributePlace Place) {
    return interpolate(M, Place);
  });
  auto Mode = M.I.get<InterpolationMode>(Field::Mode);
  bool Multiplies = Mode == InterpolationMode::Multiply;
  // Flat shading of colours is the host's pipeline state, so interpolate
  // smoothly.
  if (Mode == InterpolationMode::ShadeModel && M.I[Field::Rb] != RZ) {
    Multiplies = true;
    if (!M.P->Header->inputField(M.I[Field::Offset]).Count)
      V = M.B.CreateFMul(M.B.CreateBitCast(V, M.F32),
                         M.B.createBuiltinLoad(M.IF, Builtin::FragCoord, 3));
  }
  if (Multiplies) {
    V = M.B.CreateBitCast(V, M.F32);
    V = M.B.CreateFMul(V, M.get(Field::Rb, M.F32));
  }
  if (M.I[Field::Sat])
    V = M.B.createSaturate(M.B.CreateBitCast(V, M.F32));
  M.B.setPrecise(true);
  M.set(Field::Rd, V);
}

void maxwell::lowerPixelQuery(Machine &M) {
  if (!M.requireStage(Stage::Pixel))
    return;
  ShaderBuilder &B = M.B;
  auto Query = M.I.get<PixelQuery>(Field::Mode);
  Value *Sample = getAddress(M);
  if (Query == PixelQuery::SampleIndex) {
    M.set(Field::Rd, B.createBuiltinLoad(M.IF, Builtin::SampleId));
    return M.setPredicate(Field::Pd, B.getTrue());
  }
  // The host cannot tell a sample's offset, but can interpolate at a sample.
  if (Query == PixelQuery::Offset && !M.writesPredicate(Field::Pd))
    return M.set(Field::Rd,
                 M.createMissing(
                     Sample, "is supported only for the IPA.OFFSET after it"));
  if (Query != PixelQuery::CoverageMask && Query != PixelQuery::Covered)
    return M.refuseInstruction();
  Value *Mask = B.createBuiltinLoad(M.IF, Builtin::SampleMask);
  if (Query == PixelQuery::Covered)
    Mask = B.CreateAnd(B.CreateLShr(Mask, B.CreateAnd(Sample, 31)), 1);
  M.setPredicate(Field::Pd, B.CreateIsNotNull(Mask));
  M.set(Field::Rd, Mask);
}

void maxwell::storePixelOutputs(Machine &M) {
  const ProgramHeader &Header = *M.P->Header;
  unsigned Register = 0;
  for (unsigned Target = 0; Target != NumColorTargets; ++Target) {
    unsigned Mask = Header[ProgramHeader::ColorMask] >> 4 * Target & 15;
    if (!Mask)
      continue;
    unsigned Index = M.Varyings.getColorTarget(Target);
    Type *T = M.B.getType(M.IF.Outputs[Index].Type);
    // Each run of components is one store.
    while (Mask) {
      unsigned First = countr_zero(Mask);
      SmallVector<Value *, 4> Words;
      for (unsigned Bit = First; Mask >> Bit & 1; Mask &= ~(1 << Bit++))
        Words.push_back(M.read(Register + Bit, T));
      storeVarying(M, {Index, 0, First}, Words);
    }
    Register += 4;
  }
  if (Header[ProgramHeader::WritesSampleMask])
    storeVarying(M, {M.IF.getOrAddOutput(Builtin::SampleMask)},
                 M.read(Register, M.I32));
  if (Header[ProgramHeader::WritesDepth])
    storeVarying(M, {M.IF.getOrAddOutput(Builtin::FragDepth)},
                 M.read(Register + 1, M.F32));
}
