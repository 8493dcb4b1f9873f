//===- Constants.cpp - The constant files ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads constants, and describes the buffers that hold them.
///
//===----------------------------------------------------------------------===//

#include "Constants.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;
using llvm::Constant;
using Recipe = LaneBuilder::Recipe;

/// A relative address is compared with up to this many `def` registers. With
/// more, a lookup table takes fewer instructions.
static constexpr unsigned MaxTestedDefinitions = 4;

static std::pair<RegisterFile, unsigned> getRegister(const Instruction *Def) {
  return {Def->Dst.file(), Def->Dst.Index};
}

static ScalarType getScalarType(RegisterFile File) {
  if (File == RegisterFile::Float)
    return ScalarType::F32;
  return File == RegisterFile::Int ? ScalarType::I32 : ScalarType::U32;
}

static unsigned getComponents(RegisterFile File) {
  return File == RegisterFile::Bool ? 1 : NumComponents;
}

Constants::Constants(const Program &Shader, const Options &Opts,
                     ShaderBuilder &B, LaneBuilder &Lanes, Interface &IF)
    : Version(*Shader.Version),
      IsSoftware(Version.isSoftware() || Opts.SoftwareVertices), B(B),
      Lanes(Lanes), IF(IF) {
  for (const Instruction &I : Shader.Instructions)
    if (I.Info->numLiterals())
      Definitions.push_back(&I);
  llvm::sort(Definitions, [](const Instruction *L, const Instruction *R) {
    return std::pair(getRegister(L), R->Offset) <
           std::pair(getRegister(R), L->Offset);
  });
  Definitions.erase(
      llvm::unique(Definitions,
                   [](const Instruction *L, const Instruction *R) {
                     return getRegister(L) == getRegister(R);
                   }),
      Definitions.end());
}

Constants::Buffer &Constants::getBuffer(RegisterFile File) {
  if (File == RegisterFile::Float)
    return Floats;
  return File == RegisterFile::Int ? Ints : Bools;
}

Value *Constants::load(RegisterFile File, Value *Address, unsigned Index) {
  Buffer &Source = getBuffer(File);
  if (Source.Resource == Unassigned) {
    Source.Resource = IF.Resources.size();
    IF.Resources.emplace_back().Slot = findRegister(File, 0, Version)->Name;
  }
  Source.NumRegisters = std::max(Source.NumRegisters, Index + 1);
  Value *Handle = Lanes.remember(Recipe::Handle, nullptr, Source.Resource, [&] {
    return B.createResourceHandle(IF, Source.Resource);
  });
  llvm::Type *T =
      withWidth(B.getType(getScalarType(File)), getComponents(File));
  return B.createBufferLoad(T, Handle, Address ? Address : B.getIndex(0),
                            Address ? RegisterBytes : 0, Index * RegisterBytes);
}

Value *Constants::clampForProfile(Value *V) {
  if (!Version.is(profiles::PS1))
    return V;
  return B.createNClamp(V, llvm::ConstantFP::get(V->getType(), -1),
                        llvm::ConstantFP::get(V->getType(), 1));
}

Constant *Constants::getDefined(const Instruction &Def) {
  if (Def.op() == Opcode::DefB)
    return B.getInt1(Def.Literals[X]);
  if (Def.op() == Opcode::DefI)
    return llvm::ConstantDataVector::get(B.getContext(), Def.Literals);
  return llvm::ConstantDataVector::getFP(B.getFloatTy(), Def.Literals);
}

Vec4 Constants::read(RegisterFile File, unsigned Index) {
  const std::pair Register(File, Index);
  const auto *Def = llvm::partition_point(
      Definitions, [&](auto *I) { return getRegister(I) < Register; });
  const bool IsDefined =
      Def != Definitions.end() && getRegister(*Def) == Register;
  if (IsDefined && File == RegisterFile::Float && !Version.is(profiles::PS1)) {
    // LLVM is slow to take a constant vector apart.
    Vec4 Defined;
    for (auto [Part, Bits] : llvm::zip_equal(Defined, (*Def)->Literals))
      Part = {B.getFloatOfBits(Bits)};
    return Defined;
  }
  const unsigned Number = llvm::to_underlying(File) * MaxConstants + Index;
  return spread(Lanes.remember(Recipe::Constant, nullptr, Number, [&] {
    if (IsDefined)
      return clampForProfile(getDefined(**Def));
    Value *Loaded = load(File, nullptr, Index);
    return File == RegisterFile::Bool ? B.CreateIsNotNull(Loaded)
                                      : clampForProfile(Loaded);
  }));
}

ArrayRef<const Instruction *> Constants::getFloatDefinitions() const {
  static_assert(RegisterFile::Float < RegisterFile::Int &&
                RegisterFile::Float < RegisterFile::Bool);
  return {Definitions.begin(), llvm::partition_point(Definitions, [](auto *I) {
            return I->op() == Opcode::Def;
          })};
}

Value *Constants::selectDefined(Value *Address, unsigned Index, Value *Loaded) {
  for (const Instruction *Def : getFloatDefinitions()) {
    Value *Hits = B.CreateICmpEQ(Address, B.getIndex(Def->Dst.Index - Index));
    Loaded = B.CreateSelect(Hits, getDefined(*Def), Loaded);
  }
  return Loaded;
}

void Constants::createTables() {
  const ArrayRef<const Instruction *> Defs = getFloatDefinitions();
  const unsigned First = Defs.front()->Dst.Index;
  llvm::Type *T = withWidth(B.getFloatTy(), NumComponents);
  SmallVector<Constant *> Values = {Constant::getNullValue(T)};
  // The last entry stands for every register outside the range.
  SmallVector<uint32_t> Places(Defs.back()->Dst.Index - First + 2);
  for (const Instruction *Def : Defs) {
    Places[Def->Dst.Index - First] = Values.size();
    Values.push_back(getDefined(*Def));
  }
  ValueTable = B.createTable(
      llvm::ConstantArray::get(llvm::ArrayType::get(T, Values.size()), Values),
      "def_values");
  PlaceTable = B.createTable(
      llvm::ConstantDataArray::get(B.getContext(), Places), "def_places");
}

Value *Constants::lookUpDefined(Value *Address, unsigned Index, Value *Loaded) {
  if (!ValueTable)
    createTables();
  auto Read = [&](llvm::GlobalVariable *Table, Value *Element) {
    llvm::Type *T = Table->getValueType()->getArrayElementType();
    return B.CreateLoad(T, B.CreateGEP(T, Table, Element));
  };
  const unsigned First = getFloatDefinitions().front()->Dst.Index;
  const unsigned Last = PlaceTable->getValueType()->getArrayNumElements() - 1;
  Value *Register = B.CreateAdd(Address, B.getIndex(Index - First));
  Value *Place = Read(PlaceTable, B.createMath(llvm::Intrinsic::umin,
                                               {Register, B.getIndex(Last)}));
  Value *Defined = Read(ValueTable, Place);
  return B.CreateSelect(B.CreateIsNull(Place), Loaded, Defined);
}

Vec4 Constants::readRelative(Value *Address, unsigned Index) {
  unsigned Reach = NumPixelConstants;
  if (Version.is(profiles::Vertex))
    Reach = IsSoftware ? MaxConstants : NumVertexConstants;
  Floats.NumRegisters = std::max(Floats.NumRegisters, Reach);
  return spread(Lanes.remember(Recipe::Constant, Address, Index, [&] {
    Value *Loaded = load(RegisterFile::Float, Address, Index);
    return getFloatDefinitions().size() <= MaxTestedDefinitions
               ? selectDefined(Address, Index, Loaded)
               : lookUpDefined(Address, Index, Loaded);
  }));
}

/// Every variable is whole registers, which is how instructions read it.
void Constants::addLayout(RegisterFile File, ArrayRef<NamedConstant> Names) {
  SmallVector<NamedConstant, 16> Sorted;
  for (const NamedConstant &Name : Names)
    if (Name.File == File && Name.Count &&
        unsigned{Name.First} + Name.Count <= MaxConstants)
      Sorted.push_back(Name);
  if (Sorted.empty())
    return;
  llvm::sort(Sorted, [](const NamedConstant &L, const NamedConstant &R) {
    return std::tie(L.First, L.Count, L.Name) <
           std::tie(R.First, R.Count, R.Name);
  });

  const unsigned RegisterType = IF.Types.size();
  IF.Types.emplace_back().Scalar = getScalarType(File);
  IF.Types.back().Components = getComponents(File);
  DataType Layout;
  Layout.Kind = DataKind::Struct;
  Layout.Members.reserve(Sorted.size());
  unsigned End = 0;
  for (const NamedConstant &Name : Sorted) {
    if (Name.First < End)
      continue;
    End = Name.First + Name.Count;
    Layout.Members.push_back(
        {Name.Name.str(), Name.First * RegisterBytes, RegisterType});
    if (Name.Count == 1)
      continue;
    Layout.Members.back().Type = IF.Types.size();
    DataType &Array = IF.Types.emplace_back();
    Array.Kind = DataKind::Array;
    Array.Element = RegisterType;
    Array.Length = Name.Count;
    Array.Stride = RegisterBytes;
  }
  Buffer &Source = getBuffer(File);
  Source.NumRegisters = std::max(Source.NumRegisters, End);
  IF.Resources[Source.Resource].Layout = IF.Types.size();
  IF.Types.push_back(std::move(Layout));
}

void Constants::finish(ArrayRef<NamedConstant> Names) {
  for (const RegisterFile File :
       {RegisterFile::Float, RegisterFile::Int, RegisterFile::Bool}) {
    const Buffer &Source = getBuffer(File);
    if (Source.Resource == Unassigned)
      continue;
    addLayout(File, Names);
    Resource &R = IF.Resources[Source.Resource];
    R.Size = Source.NumRegisters * RegisterBytes;
    if (R.Size > MaxUniformBufferSize)
      R.Descriptor = Descriptor::StorageBuffer;
  }
}
