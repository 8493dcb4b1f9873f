//===- Resources.cpp - Direct3D's resources -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares resources, and builds handles, barriers, and the accesses to
/// constant, raw and structured buffers.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/D3D/Resources.h"
#include "shaderopt/Frontends/D3D/Arithmetic.h"
#include "shaderopt/IR/Bounds.h"
#include "shaderopt/IR/DescriptorHeap.h"
#include "shaderopt/IR/Interlock.h"
#include "shaderopt/Support/Error.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::d3d;

constexpr unsigned WordSize = 4;
constexpr unsigned MaxStride = 2048;
/// More than Direct3D's largest descriptor heap holds.
constexpr unsigned MaxArrayLength = 1 << 24;
/// Some accesses search all resources, so their number is limited.
constexpr unsigned MaxResources = 4096;

/// Sets the shape of a texture or typed buffer; false if \p Kind is neither.
static bool setShape(Resource &R, ResourceKind Kind) {
  switch (Kind) {
  case ResourceKind::Texture1DArray:
    R.Layered = true;
    [[fallthrough]];
  case ResourceKind::Texture1D:
    R.Dim = Dimension::D1;
    return true;
  case ResourceKind::Texture2DMSArray:
    R.Multisampled = true;
    [[fallthrough]];
  case ResourceKind::Texture2DArray:
    R.Layered = true;
    return true;
  case ResourceKind::Texture2DMS:
    R.Multisampled = true;
    return true;
  case ResourceKind::Texture2D:
    return true;
  case ResourceKind::Texture3D:
    R.Dim = Dimension::D3;
    return true;
  case ResourceKind::TextureCubeArray:
    R.Layered = true;
    [[fallthrough]];
  case ResourceKind::TextureCube:
    R.Dim = Dimension::Cube;
    return R.Class == RegisterClass::T;
  case ResourceKind::TypedBuffer:
  case ResourceKind::TBuffer:
    R.Dim = Dimension::Buffer;
    return true;
  default:
    return false;
  }
}

static Error describeView(Resource &R, const Declaration &D) {
  const bool IsUAV = D.Class == RegisterClass::U;
  R.Coherent = IsUAV && (D.Coherent || D.Ordered);
  if (setShape(R, D.Kind)) {
    R.TexelType =
        D.Kind == ResourceKind::TBuffer ? ScalarType::U32 : D.TexelType;
    if (R.Dim == Dimension::Buffer)
      R.Descriptor = IsUAV ? Descriptor::StorageTexelBuffer
                           : Descriptor::UniformTexelBuffer;
    else
      R.Descriptor =
          IsUAV ? Descriptor::StorageImage : Descriptor::SampledImage;
    if (getBitWidth(R.TexelType) == 64)
      R.Format = isSigned(R.TexelType) ? ImageFormat::R64i : ImageFormat::R64ui;
    return Error::success();
  }
  if (D.Kind == ResourceKind::RTAccelerationStructure && !IsUAV) {
    R.Descriptor = Descriptor::AccelerationStructure;
    return Error::success();
  }
  if (IsUAV && (D.Kind == ResourceKind::FeedbackTexture2D ||
                D.Kind == ResourceKind::FeedbackTexture2DArray)) {
    R.Descriptor = Descriptor::StorageImage;
    R.Layered = D.Kind == ResourceKind::FeedbackTexture2DArray;
    R.TexelType = ScalarType::U32;
    R.Format = ImageFormat::R32ui;
    return Error::success();
  }
  if (D.Kind == ResourceKind::StructuredBuffer) {
    if (D.Size == 0 || D.Size > MaxStride)
      return makeError("{0} has a stride of {1} bytes, but a structured buffer "
                       "needs 1 to 2048",
                       R.getSlot(), D.Size);
    R.Stride = D.Size;
  } else if (D.Kind != ResourceKind::RawBuffer) {
    return makeError("{0} is of an unknown kind", R.getSlot());
  }
  R.Descriptor = Descriptor::StorageBuffer;
  R.Writable = IsUAV;
  return Error::success();
}

Expected<unsigned> Resources::declare(const Declaration &D) {
  if (IF.Resources.size() >= MaxResources)
    return makeError(pastLimit("the shader declares more than {0} resources"),
                     MaxResources);
  Resource &R = IF.Resources.emplace_back();
  R.Name = D.Name;
  R.Class = D.Class;
  R.Space = D.Space;
  R.Register = D.Register;
  R.IsArray = D.Count != 1;
  R.Count = D.Count > MaxArrayLength ? 0 : D.Count;
  if (D.Class == RegisterClass::B) {
    R.Size = alignTo(std::clamp(D.Size, 1U, MaxUniformBufferSize), RowSize);
  } else if (D.Class == RegisterClass::S) {
    R.Descriptor = Descriptor::Sampler;
    R.Shadow = D.Compares;
  } else if (Error E = describeView(R, D)) {
    return E;
  }
  if (R.Multisampled && D.NumSamples == 1) {
    // Vulkan and OpenGL see a texture of one sample as an ordinary one.
    R.Multisampled = false;
    OneSampleTextures.insert(IF.Resources.size() - 1);
  }
  HasOrderedViews |= D.Ordered && D.Class == RegisterClass::U;
  return IF.Resources.size() - 1;
}

Handle Resources::getHandle(unsigned Resource, Value *Index, bool NonUniform) {
  const shaderopt::Resource &R = IF.Resources[Resource];
  if (!R.IsArray) {
    if (Resource >= Handles.size())
      Handles.resize(IF.Resources.size());
    if (!Handles[Resource])
      Handles[Resource] =
          Start.append(B, [&] { return B.createResourceHandle(IF, Resource); });
    return {Handles[Resource], Resource, B.getIndex(0)};
  }
  if (!Index)
    Index = B.getIndex(0);
  if (auto *C = dyn_cast<ConstantInt>(Index)) {
    NonUniform = false;
    const unsigned Count = R.Count ? R.Count : MaxArrayLength;
    if (C->getZExtValue() >= Count)
      Index = B.getIndex(Count - 1);
  }
  return {B.createResourceHandle(IF, Resource, Index, NonUniform), Resource,
          Index, NonUniform};
}

static bool areAlike(const Resource &X, const Resource &Y) {
  const auto Shape = [](const Resource &R) {
    return std::tie(R.Descriptor, R.Writable, R.IsCounter, R.Stride, R.Dim,
                    R.Layered, R.Multisampled, R.TexelType);
  };
  return Shape(X) == Shape(Y);
}

bool Resources::areAlike(const Handle &X, const Handle &Y) const {
  return ::areAlike(get(X), get(Y));
}

void Resources::forEachChoice(const Handle &H,
                              function_ref<void(unsigned)> Visit) {
  if (H.Index)
    return Visit(H.Resource);
  for (unsigned I = 0, E = IF.Resources.size(); I != E; ++I)
    if (::areAlike(IF.Resources[I], get(H)))
      Visit(I);
}

Error Resources::mismatch(const Handle &H, const char *Action) const {
  return makeError("cannot {0} {1}, which is a {2}", Action, get(H).getSlot(),
                   getEnumName(get(H).Descriptor));
}

static bool isUAV(const Resource &R) {
  return (R.Writable && !R.IsCounter) || R.isStorageImage();
}

void Resources::makeCoherent(const Handle &H) {
  if (isUAV(get(H)))
    forEachChoice(H, [&](unsigned I) { IF.Resources[I].Coherent = true; });
}

void Resources::finish(Function &F) {
  Handles.clear();
  // Direct3D keeps every UAV coherent within a group; Vulkan does so only for
  // those that ask.
  if (HasUAVFence)
    for (Resource &R : IF.Resources)
      R.Coherent |= isUAV(R);
  if (HasOrderedViews && IF.Stage == Stage::Pixel)
    addInterlock(B, IF, F);
}

void Resources::createBarrier(unsigned Flags) {
  const bool HasGroups = IF.Stage == Stage::Compute ||
                         IF.Stage == Stage::Amplification ||
                         IF.Stage == Stage::Mesh;
  unsigned Classes = 0;
  if (Flags & (FenceDeviceUAVs | FenceGroupUAVs)) {
    Classes = BufferMemory | ImageMemory;
    HasUAVFence |= HasGroups;
  }
  if (HasGroups && Flags & FenceGroupShared)
    Classes |= WorkgroupMemory;
  const bool Waits = HasGroups && Flags & SyncThreads;
  if (!Waits && !Classes)
    return;
  const Scope Memory = !Classes ? Scope::None
                       : Flags & FenceDeviceUAVs || !HasGroups
                           ? Scope::Device
                           : Scope::Workgroup;
  B.createBarrier(Waits ? Scope::Workgroup : Scope::None, Memory, Classes);
}

/// An upper bound of \p V if it is a workgroup or invocation ID, from
/// Direct3D's limit on a dispatch. Some hosts exceed that limit, so the bound
/// is only used to leave out the guards of addresses, and is not stated in the
/// IR.
static uint64_t getDispatchBound(const Interface &IF, const Value *V) {
  constexpr uint64_t MaxGroups = 65535;
  const auto *Axis = dyn_cast<ExtractElementInst>(V);
  const auto *Load =
      Axis ? dyn_cast<InputLoadOp>(Axis->getVectorOperand()) : nullptr;
  switch (Load ? IF.Inputs[Load->getVarying()].Builtin : Builtin::None) {
  case Builtin::WorkgroupId:
    return MaxGroups - 1;
  case Builtin::GlobalInvocationId:
    return MaxGroups * *max_element(IF.Modes.WorkgroupSize) - 1;
  default:
    return UINT64_MAX;
  }
}

BufferAddress Resources::getAddress(const Resource &R, Type *Ty, Value *Index,
                                    Value *Offset) {
  const unsigned Size = Ty->getScalarSizeInBits() / CHAR_BIT;
  const auto Refine = [&](const Value *V, uint64_t Bound) {
    return std::min(Bound, getDispatchBound(IF, V));
  };
  if (!R.Stride)
    return wrapAddress(B, B.createBufferAddress(Index, Size), Refine);
  // Clamp the index, so that an out-of-bounds element does not wrap around into
  // the buffer.
  const uint64_t MaxElements = (uint64_t{UINT32_MAX} + 1) / R.Stride;
  if (getUpperBound(Index, Refine) >= MaxElements)
    Index = createClampedIndex(B, Index, MaxElements);
  if (!Offset)
    Offset = B.getIndex(0);
  if (auto *C = dyn_cast<ConstantInt>(Offset);
      C && R.Stride % Size == 0 && C->getZExtValue() < MaxStride)
    return {Index, R.Stride,
            static_cast<unsigned>(alignDown(C->getZExtValue(), Size))};
  return B.createBufferAddress(
      B.CreateAdd(B.CreateMul(Index, B.getInt32(R.Stride)), Offset), Size);
}

Expected<Value *> Resources::loadConstants(const Handle &H, Type *Ty,
                                           Value *Row, unsigned Offset) {
  if (get(H).Descriptor != Descriptor::UniformBuffer)
    return mismatch(H, "read constants from");
  if (auto *C = dyn_cast<ConstantInt>(Row)) {
    const uint64_t End = (C->getZExtValue() + 1) * RowSize;
    if (End > MaxUniformBufferSize)
      return Constant::getNullValue(Ty);
    forEachChoice(H, [&](unsigned I) {
      IF.Resources[I].Size = std::max<unsigned>(IF.Resources[I].Size, End);
    });
  }
  return B.createBufferLoad(Ty, H.V, Row, RowSize, Offset);
}

Fetched Resources::split(Value *Result, bool HasStatus) {
  if (!HasStatus)
    return {Result};
  Value *Data = B.CreateExtractValue(Result, 0);
  Value *IsMapped = B.createIsResident(B.CreateExtractValue(Result, 1));
  return {Data, B.CreateSExt(IsMapped, B.getInt32Ty())};
}

Expected<Fetched> Resources::loadBuffer(const Handle &H, Type *Ty, Value *Index,
                                        Value *Offset, unsigned Skip,
                                        bool WantsStatus) {
  if (!get(H).isBuffer())
    return mismatch(H, "read bytes from");
  const BufferAddress A = getAddress(get(H), Ty, Index, Offset);
  return split(B.createBufferLoad(WantsStatus ? withStatus(Ty) : Ty, H.V,
                                  A.Index, A.Stride, A.Offset + Skip),
               WantsStatus);
}

Error Resources::storeBuffer(const Handle &H, Value *Index, Value *Offset,
                             ArrayRef<Value *> Values) {
  if (!get(H).Writable)
    return mismatch(H, "write bytes to");
  const auto IsAbsent = [](Value *V) { return !V; };
  ArrayRef<Value *> Rest = Values.drop_while(IsAbsent);
  if (Rest.empty())
    return Error::success();
  Type *Ty = Rest[0]->getType();
  const BufferAddress A = getAddress(get(H), Ty, Index, Offset);
  while (!Rest.empty()) {
    const ArrayRef<Value *> Run =
        Rest.take_front(MaxAccessWidth).take_until(IsAbsent);
    const unsigned Skip =
        (Values.size() - Rest.size()) * Ty->getScalarSizeInBits() / CHAR_BIT;
    B.createBufferStore(H.V, A.Index, A.Stride, A.Offset + Skip,
                        B.createVector(Run));
    Rest = Rest.drop_front(Run.size()).drop_while(IsAbsent);
  }
  return Error::success();
}

/// Whether a compare-exchange at \p Address of \p R is a step of an AGS
/// intrinsic. Those have a register space of their own, unless the shader
/// chooses another; their addresses, from 1.25 GiB on, mark them anywhere.
static bool isAGSStep(const Resource &R, const Value *Address) {
  constexpr unsigned AGSSpace = 0x7FFF0ADE;
  constexpr uint32_t MarkBits = 0xFC000000, Mark = 0x50000000,
                     OpcodeBits = 0xFF;
  const auto *Word = dyn_cast<ConstantInt>(Address);
  return R.Space == AGSSpace ||
         (Word && !R.Stride && (Word->getZExtValue() & MarkBits) == Mark &&
          Word->getZExtValue() & OpcodeBits);
}

Expected<Value *> Resources::createAtomic(const Handle &H,
                                          ArrayRef<Value *> Address,
                                          AtomicKind Kind, Value *V,
                                          Value *Compared) {
  if (get(H).isStorageImage())
    return createTexelAtomic(H, Address, Kind, V, Compared);
  if (!get(H).Writable)
    return mismatch(H, "write to");
  if (Compared && V->getType()->isIntegerTy(32) &&
      isAGSStep(get(H), Address[0]))
    return B.createAGS(Address[0], Compared, V, IsDirect3D11);
  const BufferAddress A = getAddress(get(H), V->getType(), Address[0],
                                     Address.size() > 1 ? Address[1] : nullptr);
  return B.createBufferAtomic(H.V, A.Index, A.Stride, A.Offset, Kind, V,
                              Compared);
}

void Resources::addCounter(unsigned Owner) {
  const Resource &R = IF.Resources[Owner];
  if (R.Counter != Unassigned)
    return;
  Resource Counter;
  Counter.Descriptor = Descriptor::StorageBuffer;
  Counter.Class = R.Class;
  Counter.Register = R.Register;
  Counter.Space = R.Space;
  Counter.IsArray = R.IsArray;
  Counter.Count = R.Count;
  Counter.Writable = Counter.IsCounter = true;
  Counter.Size = WordSize;
  const bool IsInHeap = R.Origin == SlotOrigin::Heap;
  IF.Resources[Owner].Counter = IF.Resources.size();
  IF.Resources.push_back(std::move(Counter));
  if (IsInHeap)
    placeInHeap(IF, IF.Resources.size() - 1);
}

Expected<Value *> Resources::updateCounter(const Handle &H, bool Increment) {
  if (!get(H).Writable && get(H).Descriptor != Descriptor::StorageTexelBuffer)
    return mismatch(H, "count with");
  forEachChoice(H, [&](unsigned I) { addCounter(I); });
  Value *Counter = H.Index ? getHandle(get(H).Counter, H.Index, H.NonUniform).V
                           : B.createCounter(H.V);
  Value *Step = B.getInt32(Increment ? 1 : ~0U);
  Value *Old = B.createBufferAtomic(Counter, B.getIndex(0), WordSize, 0,
                                    AtomicKind::Add, Step);
  return Increment ? Old : B.CreateAdd(Old, Step);
}

Expected<Value *> Resources::getBufferSize(const Handle &H) {
  const Resource &R = get(H);
  if (R.hasTexels() && R.Dim == Dimension::Buffer)
    return B.createTextureSize(B.getInt32Ty(), H.V);
  if (R.Descriptor != Descriptor::StorageBuffer)
    return mismatch(H, "count the elements of");
  Value *Bytes = B.createBufferSize(H.V);
  if (!R.Stride)
    return Bytes;
  // The size is rounded down to whole words, so it may lack the last two bytes.
  if (R.Stride % WordSize && R.Stride > 2)
    Bytes = B.CreateAdd(Bytes, B.getIndex(2));
  return B.CreateUDiv(Bytes, B.getInt32(R.Stride));
}
