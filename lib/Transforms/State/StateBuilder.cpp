//===- StateBuilder.cpp - Building code that depends on state -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads pipeline state as a constant, a specialization constant or a uniform,
/// and edits outputs.
///
//===----------------------------------------------------------------------===//

#include "StateBuilder.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Transforms/State/StatePass.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned WordBytes = 4;

PreservedAnalyses
shaderopt::detail::runStatePass(Module &M, ModuleAnalysisManager &AM,
                                const StateOptions &Options,
                                Error (*Apply)(StateBuilder &)) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  StateBuilder B(M, *IF, Options);
  if (!reportError(M.getContext(), Apply(B)))
    reportError(M.getContext(), B.takeError());
  return PreservedAnalyses::none();
}

Error StateBuilder::takeError() {
  return Conflict.empty() ? Error::success()
                          : makeError(ErrorKind::Usage, Conflict);
}

//===----------------------------------------------------------------------===//
// State
//===----------------------------------------------------------------------===//

static ScalarType getScalarType(const StateInfo &Info) {
  return Info.isReal() ? ScalarType::F32 : ScalarType::U32;
}

Type *StateBuilder::getStateType(StateKey Key) {
  const StateInfo &Info = getStateInfo(Key);
  return withWidth(getType(getScalarType(Info)), Info.Components);
}

unsigned StateBuilder::getSpecConstant(SpecConstant New) {
  for (const auto &[Index, Old] : enumerate(IF.SpecConstants)) {
    if (Old.ID != New.ID)
      continue;
    if (Old.Name == New.Name && Old.Type == New.Type)
      return Index;
    if (Conflict.empty())
      Conflict = formatv("state '{0}' cannot be specialization constant {1}, "
                         "which is already '{2}'",
                         New.Name, New.ID, Old.Name);
  }
  IF.SpecConstants.push_back(std::move(New));
  return IF.SpecConstants.size() - 1;
}

Value *StateBuilder::readSpecialized(StateId Id, const StateValue &Setting) {
  const StateInfo &Info = getStateInfo(Id.Key);
  const ScalarType Scalar = getScalarType(Info);
  SmallVector<Value *, 4> Components;
  for (unsigned C = 0; C != Info.Components; ++C) {
    std::string Name = getStateName(Id);
    if (Info.Components > 1)
      Name += {'.', "xyzw"[C]};
    const unsigned Index = getSpecConstant(
        {std::move(Name), Setting.SpecID + C, Scalar, Setting.Bits[C]});
    Components.push_back(createSpecConstant(getType(Scalar), Index));
  }
  return createVector(Components);
}

/// The types that members may have come just before the buffer's layout, in
/// this order, so that a later pass can add a member.
static constexpr std::pair<ScalarType, unsigned> MemberTypes[] = {
    {ScalarType::U32, 1},
    {ScalarType::F32, 1},
    {ScalarType::F32, 2},
    {ScalarType::F32, 3},
    {ScalarType::F32, 4}};

unsigned StateBuilder::getStateBuffer() {
  for (const auto &[Index, R] : enumerate(IF.Resources))
    if (R.Origin == SlotOrigin::State &&
        R.Descriptor == Descriptor::UniformBuffer && !R.IsArray &&
        R.Layout != Unassigned && R.Layout >= std::size(MemberTypes) &&
        IF.Types[R.Layout].Kind == DataKind::Struct)
      return Index;
  for (const auto &[Scalar, Components] : MemberTypes) {
    IF.Types.emplace_back().Scalar = Scalar;
    IF.Types.back().Components = Components;
  }
  Resource &R = IF.Resources.emplace_back();
  R.Origin = SlotOrigin::State;
  R.Name = R.Slot = StateSlot;
  R.Layout = IF.Types.size();
  IF.Types.emplace_back().Kind = DataKind::Struct;
  return IF.Resources.size() - 1;
}

Value *StateBuilder::readUniform(StateId Id) {
  const StateInfo &Info = getStateInfo(Id.Key);
  const unsigned Bytes = Info.Components * WordBytes;
  const unsigned Offset = Info.Offset + Id.Index * Bytes;
  const unsigned Buffer = getStateBuffer();
  Resource &R = IF.Resources[Buffer];
  R.Size = std::max<unsigned>(R.Size, alignTo(Offset + Bytes, RowSize));

  std::vector<DataMember> &Members = IF.Types[R.Layout].Members;
  const auto Place = find_if(
      Members, [&](const DataMember &Old) { return Old.Offset >= Offset; });
  if (Place == Members.end() || Place->Offset != Offset) {
    const unsigned Distance =
        std::end(MemberTypes) -
        find(MemberTypes, std::pair(getScalarType(Info), Info.Components));
    Members.insert(Place, {getStateName(Id), Offset, R.Layout - Distance});
  }
  Value *Handle = createResourceHandle(IF, Buffer);
  return createBufferLoad(getStateType(Id.Key), Handle, getIndex(0), 0, Offset);
}

Value *StateBuilder::readHostBuffer(StateId Id, const StateValue &Setting) {
  const size_t Buffer = find_if(IF.Resources,
                                [&](const Resource &R) {
                                  return R.Origin == SlotOrigin::State &&
                                         R.Set == Setting.Set &&
                                         R.Binding == Setting.Binding;
                                }) -
                        IF.Resources.begin();
  if (Buffer == IF.Resources.size()) {
    Resource &New = IF.Resources.emplace_back();
    New.Origin = SlotOrigin::State;
    New.Slot = StateSlot;
    New.Set = Setting.Set;
    New.Binding = Setting.Binding;
  }
  unsigned &Size = IF.Resources[Buffer].Size;
  Size = std::max<unsigned>(
      Size,
      alignTo(Setting.Offset + getStateInfo(Id.Key).Components * WordBytes,
              RowSize));
  return createBufferLoad(getStateType(Id.Key),
                          createResourceHandle(IF, Buffer), getIndex(0), 0,
                          Setting.Offset);
}

Value *StateBuilder::read(StateId Id) {
  const StateValue Setting = Options.get(Id);
  if (Setting.Source == StateSource::Specialized)
    return readSpecialized(Id, Setting);
  if (Setting.Source == StateSource::Uniform)
    return readUniform(Id);
  if (Setting.Source == StateSource::HostBuffer)
    return readHostBuffer(Id, Setting);
  const StateInfo &Info = getStateInfo(Id.Key);
  if (!Info.isReal())
    return getIndex(Setting.Bits[0]);
  SmallVector<Value *, 4> Components;
  for (const uint32_t Bits : ArrayRef(Setting.Bits).take_front(Info.Components))
    Components.push_back(getFloat(bit_cast<float>(Bits)));
  return createVector(Components);
}

//===----------------------------------------------------------------------===//
// Places
//===----------------------------------------------------------------------===//

/// "t3", or outside space 0 "t3,space1". A slash may stand for the comma.
static bool isSlotOf(StringRef Text, const Resource &R) {
  const size_t End = Text.find_first_of(",/");
  const StringRef Space =
      End == StringRef::npos ? "space0" : Text.substr(End + 1);
  return Text.substr(0, End) == R.getSlot() &&
         Space == "space" + utostr(R.Space);
}

static bool hasState(const Resource &R, StateOwner Kind) {
  return Kind == StateOwner::Buffer
             ? R.Descriptor == Descriptor::StorageBuffer
             : R.hasTexels() && R.Dim != Dimension::Buffer &&
                   R.Dim != Dimension::Subpass;
}

void StateBuilder::numberResources(StateOwner Kind) {
  const ArrayRef<std::string> Slots = Options.getSlots(Kind);
  unsigned Next = 0;
  for (Resource &R : IF.Resources) {
    if (!hasState(R, Kind))
      continue;
    if (R.AliasOf != Unassigned && hasState(IF.Resources[R.AliasOf], Kind)) {
      R.StateIndex = IF.Resources[R.AliasOf].StateIndex;
      continue;
    }
    R.StateIndex = find_if(Slots,
                           [&](StringRef Slot) {
                             return !Slot.empty() && isSlotOf(Slot, R);
                           }) -
                   Slots.begin();
    if (R.StateIndex != Slots.size())
      continue;
    while (Next < Slots.size() && !Slots[Next].empty())
      ++Next;
    R.StateIndex = Next < MaxStateOwners ? Next++ : Unassigned;
  }
}

Error StateBuilder::forEachAccess(
    StateOwner Kind, StateKey Key, ArrayRef<OpCode> Accesses,
    function_ref<Error(ShaderOp &, Resource &, StateId)> Edit) {
  if (!Options.isAnySet(Key))
    return Error::success();
  numberResources(Kind);
  // Reading state may add a resource, which must not move the others.
  IF.Resources.reserve(IF.Resources.size() + 1);
  for (ShaderOp *Access : findOps(getModule(), Accesses)) {
    if (isa<BufferAtOp>(Access->getArgOperand(0)))
      continue;
    const auto *Handle = dyn_cast<HandleOp>(Access->getArgOperand(0));
    if (!Handle)
      return makeError(
          wrongUsage("state '{0}' needs shader-resolve-handles first"),
          getStateInfo(Key).Name);
    Resource &R = IF.Resources[Handle->getResource()];
    if (!hasState(R, Kind))
      continue;
    if (R.StateIndex == Unassigned && Options.isSet({Key, MaxStateOwners - 1}))
      return makeError(pastLimit("state '{0}' serves at most {1} resources"),
                       getStateInfo(Key).Name, MaxStateOwners);
    SetInsertPoint(Access);
    if (R.StateIndex != Unassigned)
      if (Error E = Edit(*Access, R, {Key, R.StateIndex}))
        return E;
  }
  return Error::success();
}

bool StateBuilder::makesVertices() const {
  return is_contained(
      {Stage::Vertex, Stage::Domain, Stage::Geometry, Stage::Mesh}, IF.Stage);
}

Error StateBuilder::forEachEnd(StateKey Key, function_ref<void()> Edit,
                               unsigned Stream) {
  if (IF.Stage == Stage::Mesh)
    return makeError(
        unsupported("state '{0}' cannot be applied to a mesh shader"),
        getStateInfo(Key).Name);
  for (Instruction *End : IF.Stage == Stage::Geometry ? findAll<EmitVertexOp>()
                                                      : findAll<ReturnInst>()) {
    const auto *Emit = dyn_cast<EmitVertexOp>(End);
    if (Emit ? Emit->getStream() != Stream
             : End->getFunction()->getName() != IF.EntryPoints.front().Name)
      continue;
    SetInsertPoint(End);
    Edit();
  }
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Varyings
//===----------------------------------------------------------------------===//

unsigned shaderopt::findSemantic(ArrayRef<Varying> Varyings, StringRef Semantic,
                                 unsigned Index) {
  for (const auto &[Place, V] : enumerate(Varyings))
    if (!V.isBuiltin() && !V.Rows && V.Semantic == Semantic &&
        V.SemanticIndex == Index)
      return Place;
  return Unassigned;
}

std::optional<OutputRow> StateBuilder::findFirstColor() const {
  for (const auto &[Index, V] : enumerate(IF.Outputs))
    if (IF.Stage == Stage::Pixel && !V.isBuiltin() && V.Location == 0 &&
        !V.Component && !V.BlendIndex && isFloat(V.Type))
      return OutputRow{static_cast<unsigned>(Index)};
  return std::nullopt;
}

/// The store of the whole of \p Output that is sure to be its last access.
OutputStoreOp *StateBuilder::findLastStore(OutputRow Output) {
  for (Instruction &I : reverse(make_range(BB->begin(), InsertPt))) {
    const auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      continue;
    auto *Store = dyn_cast<OutputStoreOp>(&I);
    if (Store && Store->getVarying() == Output.Varying)
      return Store->getRow() == getIndex(Output.Row) &&
                     getWidth(Store->getValue()->getType()) ==
                         IF.Outputs[Output.Varying].Components
                 ? Store
                 : nullptr;
    if (!Store && !Call->doesNotAccessMemory())
      break;
  }
  return nullptr;
}

Value *StateBuilder::loadOutput(OutputRow Output) {
  if (const OutputStoreOp *Store = findLastStore(Output))
    return Store->getValue();
  const Varying &V = IF.Outputs[Output.Varying];
  return createOutputLoad(withWidth(getType(V.Type), V.Components),
                          Output.Varying, getIndex(Output.Row), 0);
}

void StateBuilder::storeOutput(OutputRow Output, Value *V) {
  if (OutputStoreOp *Store = findLastStore(Output))
    Store->eraseFromParent();
  createOutputStore(Output.Varying, getIndex(Output.Row), 0, V);
}

Expected<unsigned> StateBuilder::addVarying(std::vector<Varying> &Varyings,
                                            Varying New, unsigned Location,
                                            StateKey Key) {
  for (const Varying &Old : Varyings)
    if (!Old.isBuiltin() && Old.Location != Unassigned &&
        Location - Old.Location < Old.getNumLocations())
      return makeError(
          wrongUsage("{0} needs location {1}, which the shader uses; choose "
                     "another with the state '{2}'"),
          New.Semantic, Location, getStateInfo(Key).Name);
  New.Location = Location;
  Varyings.push_back(std::move(New));
  return Varyings.size() - 1;
}

SmallVector<InputRead> StateBuilder::findInputReads() {
  SmallVector<InputRead> Reads;
  for (Instruction *I : findAll<InputLoadOp, InterpolateOp>()) {
    if (const auto *Load = dyn_cast<InputLoadOp>(I))
      Reads.push_back({I, Load->getVarying(), Load->getComponent()});
    else if (const auto *At = dyn_cast<InterpolateOp>(I))
      Reads.push_back({I, At->getVarying(), At->getComponent()});
  }
  return Reads;
}

void StateBuilder::replaceWhereOn(Instruction *Read, StateKey Key,
                                  function_ref<Value *()> Build) {
  SetInsertPoint(Read);
  Value *Replacement = Build();
  if (!isFixed(Key)) {
    Value *IsOn = readIsOn(Key);
    Replacement = CreateSelect(IsOn, Replacement, Insert(Read->clone()));
  }
  Read->replaceAllUsesWith(Replacement);
  Read->eraseFromParent();
}

void StateBuilder::editResult(Instruction &I, function_ref<Value *()> Edit) {
  const SmallVector<Use *, 4> Uses(make_pointer_range(I.uses()));
  SetInsertPoint(I.getNextNode());
  Value *New = Edit();
  for (Use *U : Uses)
    U->set(New);
}

Value *
StateBuilder::editComponents(Value *V, unsigned Count,
                             function_ref<Value *(Value *, unsigned)> Edit) {
  SmallVector<Value *, 4> Components;
  for (const unsigned Index : seq(getWidth(V->getType()))) {
    Value *Old = createComponent(V, Index);
    Components.push_back(Index < Count ? Edit(Old, Index) : Old);
  }
  return createVector(Components);
}

void StateBuilder::editInput(Builtin Kind, unsigned Component,
                             function_ref<Value *(Value *)> Edit) {
  for (const InputRead &Read : findInputReads()) {
    const unsigned Own = Component - Read.Component;
    if (IF.Inputs[Read.Varying].Builtin == Kind &&
        Own < getWidth(Read.Op->getType()))
      editResult(*Read.Op, [&] {
        return editComponents(Read.Op, Own + 1, [&](Value *V, unsigned Index) {
          return Index == Own ? Edit(V) : V;
        });
      });
  }
}

Value *StateBuilder::createPrefix(Value *Vector, unsigned Width) {
  if (Width == 1)
    return createComponent(Vector, 0);
  return CreateShuffleVector(Vector, to_vector<4>(seq<int>(Width)));
}
