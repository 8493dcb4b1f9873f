//===- Varyings.cpp - Inputs and outputs ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers inputs and outputs. Each field of one becomes a varying, with its
/// arrays and its matrix's columns as rows. Each element of an array of structs
/// gets varyings of its own, because their locations interleave.
///
//===----------------------------------------------------------------------===//

#include "Variable.h"
#include "shaderopt/IR/Verifier.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;

Builtin spirv::findBuiltin(uint32_t Value) {
  static constexpr std::pair<spv::BuiltIn, Builtin> Builtins[] = {
#define SPIRV_BUILTIN(Kind, Spelling) {spv::Spelling, Builtin::Kind},
#include "shaderopt/SPIRV/Spellings.def"
  };
  return lookUp(Builtins, spv::BuiltIn(Value)).value_or(Builtin::None);
}

namespace {

struct Field {
  const TypeInfo *Leaf = nullptr;
  /// Its varyings, and the number of leaves in each.
  SmallVector<unsigned, 1> Varyings;
  unsigned LeavesEach = 1;
  /// A built-in joins the interface when it is first used: glslang declares the
  /// whole of gl_PerVertex, and some members need a device feature.
  uint32_t BuiltIn = Unassigned;
  Varying Declared;
};

/// The operands that name a part of a varying.
struct VaryingAddress {
  Value *Index, *Row;
};

class VaryingVariable final : public Variable {
public:
  VaryingVariable(Context &C, bool IsInput) : Variable(C), IsInput(IsInput) {}

  AccessPath declare(const ParsedInstruction &Var, const TypeInfo &T);

  Value *loadLeaf(const AccessPath &P) override;
  void storeLeaf(const AccessPath &P, Value *V) override;
  Value *interpolate(const AccessPath &P, Value *Sample,
                     Value *Offset) override;

private:
  void decorate(Varying &V, const Decorations &Decor);
  void addFields(const TypeInfo &T, Varying V, unsigned First,
                 uint32_t BuiltIn);
  void addLeaf(const TypeInfo &T, Varying V, Field &F, uint32_t BuiltIn);
  void addBuiltin(Field &F);
  VaryingAddress locate(const AccessPath &P);
  bool hasUnknownVarying(const AccessPath &P) const {
    return Fields[P.Field].Varyings.size() > 1 && !isa<ConstantInt>(P.Element);
  }
  template <typename Fn> void forEachElement(const AccessPath &P, Fn Visit);
  void storeIf(Value *Condition, const AccessPath &P, Value *V);
  Value *read(OpCode Code, const AccessPath &P, ArrayRef<Value *> Rest);

  std::vector<Varying> &varyings() {
    return IsInput ? C.IF.Inputs : C.IF.Outputs;
  }

  const bool IsInput;
  bool IsVolatile = false;
  SmallVector<Field, 1> Fields;
  /// Where the next leaf goes, unless it is decorated.
  unsigned NextLocation = Unassigned;
  unsigned NextXfbOffset = Unassigned;
};

} // namespace

void VaryingVariable::decorate(Varying &V, const Decorations &Decor) {
  const auto Take = [](unsigned &To, uint32_t From) {
    To = From == Unassigned ? To : From;
  };
  Take(NextLocation, Decor.Location);
  Take(V.Component, Decor.Component);
  Take(V.BlendIndex, Decor.Index);
  Take(V.Stream, Decor.Stream);
  if (C.HasXfb && !IsInput) {
    Take(V.XfbBuffer, Decor.XfbBuffer);
    Take(V.XfbStride, Decor.XfbStride);
    Take(NextXfbOffset, Decor.Offset);
  }
  V.Interpolation = Decor.Interpolation.value_or(V.Interpolation);
  V.Sampling = Decor.Sampling.value_or(V.Sampling);
  V.Rate = Decor.Rate.value_or(V.Rate);
  V.Invariant |= Decor.Invariant;
  V.Relaxed |= Decor.Relaxed;
  C.IF.Promises.RelaxedArithmetic |= Decor.Relaxed;
}

void VaryingVariable::addLeaf(const TypeInfo &T, Varying V, Field &F,
                              uint32_t BuiltIn) {
  F.Leaf = &T;
  F.LeavesEach = std::max(V.Rows, 1U);
  V.Type = T.Scalar;
  if (T.Kind == TypeKind::Matrix) {
    V.Matrix = V.Rows == 0;
    V.Rows = F.LeavesEach * T.Length;
  }
  V.Components = T.getComponents();
  if (NextXfbOffset == Unassigned) {
    V.XfbBuffer = Unassigned;
    V.XfbStride = 0;
  } else {
    const unsigned Size = divideCeil(getBitWidth(V.Type), 8);
    V.XfbOffset = alignTo(NextXfbOffset, Size);
    NextXfbOffset = V.XfbOffset + std::max(V.Rows, 1U) * V.Components * Size;
  }
  if (BuiltIn != Unassigned) {
    F.BuiltIn = BuiltIn;
    F.Declared = std::move(V);
    return;
  }
  if (NextLocation == Unassigned)
    return C.fail("the variable needs a Location or a BuiltIn decoration");
  V.Location = NextLocation;
  NextLocation += V.getNumLocations();
  F.Varyings.push_back(varyings().size());
  varyings().push_back(std::move(V));
}

void VaryingVariable::addFields(const TypeInfo &T, Varying V, unsigned First,
                                uint32_t BuiltIn) {
  if (!C.spend(1 + V.Name.size()))
    return;
  if (T.IR)
    return addLeaf(T, std::move(V), Fields[First], BuiltIn);
  if (T.withoutArrays().Kind != TypeKind::Struct) {
    V.Rows = std::max(V.Rows, 1U) * T.Length;
    return addFields(*T.Element, std::move(V), First, BuiltIn);
  }
  // A block captures only the members that have an offset.
  const bool IsBlock = C.decorations(T.Declaration->Result).Block;
  for (unsigned I = 0; I != T.Length && !C.failed(); ++I) {
    Varying Part = V;
    if (V.Declaration)
      Part.Path.push_back(I);
    if (T.Kind == TypeKind::Array) {
      Part.Name += '_' + utostr(I);
      addFields(*T.Element, std::move(Part), First, Unassigned);
      continue;
    }
    const MemberInfo &Member = T.Members[I];
    Part.Name +=
        (V.Name.empty() ? "" : "_") + decodeString(Member.Decor->MemberName);
    if (IsBlock)
      NextXfbOffset = Unassigned;
    decorate(Part, *Member.Decor);
    addFields(*Member.Type, std::move(Part), First + Member.FirstField,
              Member.Decor->BuiltIn);
  }
}

AccessPath VaryingVariable::declare(const ParsedInstruction &Var,
                                    const TypeInfo &T) {
  const Decorations &Decor = C.decorations(Var.Result);
  IsVolatile = Decor.Volatile;
  Varying V;
  if (Decor.BuiltIn != Unassigned) {
    const Builtin Kind = findBuiltin(Decor.BuiltIn);
    // Any built-in that is not for each vertex stands in for an unknown one.
    V = Varying::forBuiltin(Kind == Builtin::None ? Builtin::ViewIndex : Kind);
    V.Rows = 0;
  }
  V.Name = C.name(Var.Result);
  V.InSnippets = Rides;
  if (C.keeps()) {
    V.Declaration = Var.Result;
    C.Kept.keep(Var.Result);
  }
  decorate(V, Decor);

  // Whether the variable is an array over vertices depends on the decorations
  // Patch, PerPrimitiveEXT and PerVertexKHR. A block may have them on its
  // members instead of on the variable, and then the first member decides.
  Varying Probe = V;
  if (const ArrayRef<MemberInfo> Members = T.withoutArrays().Members;
      !Members.empty()) {
    Probe.Rate = Members[0].Decor->Rate.value_or(V.Rate);
    Probe.Interpolation =
        Members[0].Decor->Interpolation.value_or(V.Interpolation);
  }
  AccessPath Whole = {this, &T};
  Whole.OuterLevels = (IsInput ? C.IF.getInputVertexCount(Probe)
                               : C.IF.getOutputVertexCount(Probe)) != 0;
  if (Whole.OuterLevels && T.Kind != TypeKind::Array) {
    C.fail("in this stage the variable must be an array, with an element for "
           "each vertex or primitive");
    return Whole;
  }
  const TypeInfo &Content = Whole.OuterLevels ? *T.Element : T;
  if (!Content.isData())
    C.fail("an input or output must be plain data of a fixed size");
  if (C.spend(uint64_t(Content.NumLeaves) * sizeof(Field) / sizeof(Value *))) {
    Fields.resize(Content.NumFields);
    addFields(Content, std::move(V), 0, Decor.BuiltIn);
  }
  return Whole;
}

void VaryingVariable::addBuiltin(Field &F) {
  const Builtin Kind = findBuiltin(F.BuiltIn);
  const Varying &Declared = F.Declared;
  Varying V = Varying::forBuiltin(Kind, Declared.Rows);
  if (Kind == Builtin::None)
    C.refuse(OperandKind::BuiltIn, F.BuiltIn);
  else if (V.Rows != Declared.Rows || V.Components != Declared.Components)
    C.fail("the built-in {0} has the wrong type", getEnumName(Kind));
  V.Sampling = Declared.Sampling;
  V.Invariant = Declared.Invariant;
  V.Relaxed = Declared.Relaxed;
  V.Declaration = Declared.Declaration;
  V.Path = Declared.Path;
  V.Stream = Declared.Stream;
  V.XfbBuffer = Declared.XfbBuffer;
  V.XfbOffset = Declared.XfbOffset;
  V.XfbStride = Declared.XfbStride;
  if (Declared.Rate == Rate::Primitive && !IsInput)
    V.Rate = Rate::Primitive;

  // Several variables may be one built-in.
  unsigned Index = IsInput ? C.IF.findInput(Kind) : C.IF.findOutput(Kind);
  if (Index == Unassigned) {
    Index = varyings().size();
    varyings().push_back(std::move(V));
  }
  F.Varyings.push_back(Index);
}

VaryingAddress VaryingVariable::locate(const AccessPath &P) {
  Field &F = Fields[P.Field];
  if (F.Varyings.empty())
    addBuiltin(F);
  unsigned Which = 0;
  Value *Element = P.Element;
  if (F.Varyings.size() > 1) {
    const auto *Known = dyn_cast<ConstantInt>(Element);
    if (!Known)
      C.fail(unsupported(
          "a run-time index into an array of structs is supported only for "
          "loads and stores"));
    const unsigned Flat = Known ? Known->getZExtValue() : 0;
    Which = std::min<size_t>(Flat / F.LeavesEach, F.Varyings.size() - 1);
    Element = C.B.getIndex(Flat % F.LeavesEach);
  }
  Value *Row = P.Column ? combine(Element, F.Leaf->Length, P.Column) : Element;
  return {C.B.getIndex(F.Varyings[Which]), orZero(Row)};
}

/// Builds an operation whose operands are a varying, a row, a component and
/// then \p Rest.
Value *VaryingVariable::read(OpCode Code, const AccessPath &P,
                             ArrayRef<Value *> Rest) {
  const auto [Index, Row] = locate(P);
  const bool IsDynamic = P.Component && !isa<ConstantInt>(P.Component);
  SmallVector<Value *, 5> Operands = {
      Index, Row, orZero(IsDynamic ? nullptr : P.Component)};
  append_range(Operands, Rest);
  if (!IsDynamic)
    return C.createOp(Code, P.Type->IR, Operands);
  const TypeInfo &Leaf = *Fields[P.Field].Leaf;
  Value *Vector =
      C.createOp(Code, P.Column ? Leaf.Element->IR : Leaf.IR, Operands);
  return extractComponent(C, Vector, P.Component);
}

/// Visits each element that \p P may select, with the condition under which it
/// does.
template <typename Fn>
void VaryingVariable::forEachElement(const AccessPath &P, Fn Visit) {
  const Field &F = Fields[P.Field];
  AccessPath Element = P;
  for (unsigned I = 0; I != F.Varyings.size() * F.LeavesEach && C.spend();
       ++I) {
    Element.Element = C.B.getIndex(I);
    Visit(Element, C.B.CreateICmpEQ(P.Element, Element.Element));
  }
}

Value *VaryingVariable::loadLeaf(const AccessPath &P) {
  if (P.Type->Kind == TypeKind::Matrix)
    return loadColumns(P);
  if (hasUnknownVarying(P)) {
    Value *Chosen = Constant::getNullValue(P.Type->IR);
    forEachElement(P, [&](const AccessPath &Element, Value *IsIt) {
      Chosen = C.B.CreateSelect(IsIt, loadLeaf(Element), Chosen);
    });
    return Chosen;
  }
  // These two can change while the shader runs.
  const auto BuiltIn = spv::BuiltIn(Fields[P.Field].BuiltIn);
  if (BuiltIn == spv::BuiltIn::RayTmaxKHR || BuiltIn == spv::BuiltIn::HitTNV)
    return C.createOp(OpCode::RayTMax, P.Type->IR, {});
  if (BuiltIn == spv::BuiltIn::HelperInvocation && (IsVolatile || P.IsVolatile))
    return C.createOp(OpCode::IsHelper, P.Type->IR, {});
  return read(IsInput ? OpCode::InputLoad : OpCode::OutputLoad, P, {P.Outer});
}

/// Writing an old value back would not do: a mesh shader cannot read its
/// outputs, and several invocations may write parts of one.
void VaryingVariable::storeIf(Value *Condition, const AccessPath &P, Value *V) {
  BasicBlock *Then = C.B.createBlock(), *Rest = C.B.createBlock();
  C.B.CreateCondBr(Condition, Then, Rest);
  C.B.SetInsertPoint(Then);
  storeLeaf(P, V);
  C.B.CreateBr(Rest);
  C.B.SetInsertPoint(Rest);
}

void VaryingVariable::storeLeaf(const AccessPath &P, Value *V) {
  if (IsInput)
    return Variable::storeLeaf(P, V);
  if (P.Type->Kind == TypeKind::Matrix)
    return storeColumns(P, V);
  if (hasUnknownVarying(P))
    return forEachElement(P, [&](const AccessPath &Element, Value *IsIt) {
      storeIf(IsIt, Element, V);
    });
  if (P.Component && !isa<ConstantInt>(P.Component)) {
    const TypeInfo *Leaf = Fields[P.Field].Leaf;
    AccessPath Component = P;
    for (unsigned I = 0; I != (P.Column ? Leaf->Element : Leaf)->Length; ++I) {
      Component.Component = C.B.getIndex(I);
      storeIf(C.B.CreateICmpEQ(P.Component, Component.Component), Component, V);
    }
    return;
  }
  const auto [Index, Row] = locate(P);
  C.createOp(OpCode::OutputStore, C.B.getVoidTy(),
             {Index, Row, orZero(P.Component), V, P.Outer});
}

Value *VaryingVariable::interpolate(const AccessPath &P, Value *Sample,
                                    Value *Offset) {
  if (!IsInput || P.Type->Kind == TypeKind::Matrix)
    return Variable::interpolate(P, Sample, Offset);
  return read(OpCode::Interpolate, P, {Sample, Offset});
}

/// Whether \p Test holds for each type in \p T, with the decorations of the
/// member or variable that has it.
static bool holdsThroughout(
    const TypeInfo &T, const Decorations &Decor,
    function_ref<bool(const TypeInfo &, const Decorations &)> Test) {
  if (!Test(T, Decor))
    return false;
  if (T.Kind == TypeKind::Array)
    return holdsThroughout(*T.Element, Decor, Test);
  return all_of(T.Members, [&](const MemberInfo &Member) {
    return holdsThroughout(*Member.Type, *Member.Decor, Test);
  });
}

bool spirv::isKnownVarying(Context &C, const ParsedInstruction &Var,
                           const TypeInfo &T) {
  const bool IsInput = getStorageClass(Var) == spv::StorageClass::Input;
  const auto IsKnown = [&](const TypeInfo &Part, const Decorations &Decor) {
    if (!C.spend() || Decor.HasUnknown || Decor.Volatile)
      return false;
    if (Part.SpecLength || Part.Kind == TypeKind::Unknown ||
        Part.Kind == TypeKind::Pointer)
      return false;
    // An array or a struct depends only on its leaves.
    if (!Part.IR)
      return true;
    if (getBitWidth(Part.Scalar) == 8)
      return false;
    if (Decor.BuiltIn == Unassigned)
      return !IsInput || hasBuiltinInput(C.EntryStage, Builtin::None);

    const Builtin Kind = findBuiltin(Decor.BuiltIn);
    if (Kind == Builtin::None ||
        (IsInput && !hasBuiltinInput(C.EntryStage, Kind)))
      return false;
    return getBitWidth(Varying::forBuiltin(Kind).Type) ==
           getBitWidth(Part.Scalar);
  };
  return !C.IsVendorStage &&
         holdsThroughout(T, C.decorations(Var.Result), IsKnown);
}

void spirv::describeKeptVarying(Context &C, const ParsedInstruction &Var,
                                const TypeInfo &T) {
  const bool IsInput = getStorageClass(Var) == spv::StorageClass::Input;
  if (C.Level != Keeping::All && !isRayStage(C.EntryStage))
    C.fail(unsupported("this variable can be translated only to SPIR-V, since "
                       "the IR has no operation for it"));
  if (!isKnownVarying(C, Var, T))
    return;
  VaryingVariable &Described = C.create<VaryingVariable>(IsInput);
  Described.Rides = true;
  Described.declare(Var, T);
}

AccessPath spirv::declareVarying(Context &C, const ParsedInstruction &Var,
                                 const TypeInfo &T) {
  const bool IsInput = getStorageClass(Var) == spv::StorageClass::Input;
  const AccessPath Whole = C.create<VaryingVariable>(IsInput).declare(Var, T);
  if (Var.operands().size() > 1) {
    C.Kept.dropInitializer(Var.Result);
    ArrayRef<Value *> Leaves = C.leaves(Var.operands()[1], T);
    Whole.Root->store(Whole, Leaves);
  }
  return Whole;
}
