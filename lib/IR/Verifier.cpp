//===- Verifier.cpp - Checks shader IR ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks each declaration of an operation against its record, and each call
/// against the interface. A check returns what is wrong, or null.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Verifier.h"
#include "Signature.h"
#include "VerifyInterface.h"
#include "shaderopt/IR/Convergence.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/HitObjects.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace shaderopt;

using Problem = const char *;

static Error verifyDeclaration(const Function &F, OpCode Code) {
  ArrayRef<OperandSpec> Specs = getSignature(Code);
  ArrayRef<Type *> Types = F.getFunctionType()->subtypes();
  if (Types.size() != Specs.size() || F.isVarArg() != getOpInfo(Code).Variadic)
    return makeError("{0} must have {1} operands", F.getName(),
                     Specs.size() - 1);
  for (auto [Spec, T] : zip(Specs, Types)) {
    if (Spec.Optional && T->isTokenTy())
      continue;
    Type *Other = Types[std::min<size_t>(Spec.Other + 1, Types.size() - 1)];
    if (Spec.Form == OperandForm::ElementOf)
      Other = Other->getScalarType();
    if (Spec.Check ? !Spec.Check(T) : T != Other)
      return makeError("{0}: the type of '{1}' must be: {2}", F.getName(),
                       Spec.Name, Spec.Summary);
  }
  return Error::success();
}

static unsigned widthOf(const Value *V) { return getWidth(V->getType()); }

/// Whether \p V is a constant that is not below \p Limit.
static bool isKnownPast(const Value *V, unsigned Limit) {
  const auto *C = dyn_cast<ConstantInt>(V);
  return C && C->uge(Limit);
}

/// The columns and rows of a matrix, or of a vector as one column.
static std::pair<unsigned, unsigned> getShape(Type *T) {
  if (T->isArrayTy())
    return {T->getArrayNumElements(), getWidth(T->getArrayElementType())};
  return {1, getWidth(T)};
}

static Type *getScalar(Type *T) {
  return (T->isArrayTy() ? T->getArrayElementType() : T)->getScalarType();
}

static Problem checkMatrixOp(const CallInst &Call, OpCode Code) {
  Type *X = Call.getArgOperand(0)->getType();
  Type *Y = Call.getArgOperand(Call.arg_size() - 1)->getType();
  const auto [XColumns, XRows] = getShape(X);
  const auto [YColumns, YRows] = getShape(Y);
  std::pair<unsigned, unsigned> Shape = {YColumns, XRows};
  bool Fits = XColumns == YRows && X->isArrayTy();
  if (Code == OpCode::Transpose || Code == OpCode::OuterProduct) {
    Shape = Code == OpCode::Transpose ? std::pair(XRows, XColumns)
                                      : std::pair(YRows, XRows);
    Fits = true;
  } else if (Code == OpCode::Determinant) {
    Shape = {1, 1};
  } else if (!X->isArrayTy()) {
    Shape = {1, YColumns};
    Fits = XRows == YRows && Y->isArrayTy();
  } else if (YRows == 1) {
    Shape = {XColumns, XRows};
    Fits = true;
  }
  Type *Result = Call.getType();
  return Fits && Shape == getShape(Result) && getScalar(X) == getScalar(Y) &&
                 getScalar(X) == getScalar(Result)
             ? nullptr
             : "the shapes do not fit";
}

static Problem checkAtomic(AtomicKind Kind, Type *T, const Value *Expected) {
  if ((Kind == AtomicKind::CompareExchange) != (Expected != nullptr))
    return "'expected' belongs to compare_exchange";
  const bool Either = Kind == AtomicKind::Exchange ||
                      Kind == AtomicKind::Load || Kind == AtomicKind::Store;
  return Either || T->isFloatingPointTy() == (Kind >= AtomicKind::FAdd)
             ? nullptr
             : "this kind does not take this type";
}

static Problem checkAddress(Type *T, unsigned Stride, unsigned Offset) {
  const unsigned Size = getScalar(withoutStatus(T))->getScalarSizeInBits() / 8;
  return (Stride | Offset) & (Size - 1) ? "the address is not aligned"
                                        : nullptr;
}

static Problem checkReduction(const WaveReduceOp &Op) {
  const Reduction Kind = Op.getReduction();
  const bool Logical = Kind >= Reduction::And && Kind <= Reduction::Xor;
  if (Op.getType()->isFPOrFPVectorTy() != (Kind >= Reduction::FAdd) ||
      (Op.getType()->isIntOrIntVectorTy(1) && !Logical))
    return "this reduction does not take this type";
  if (Op.getCluster() &&
      (!isPowerOf2_32(Op.getCluster()) || Op.getScan() != Scan::Reduce))
    return "a cluster is a power of two, and only for 'reduce'";
  return nullptr;
}

static Type *getPropertyType(LLVMContext &C, RayProperty Property) {
  using P = RayProperty;
  Type *Float = Type::getFloatTy(C);
  switch (Property) {
  case P::TMin:
  case P::T:
    return Float;
  case P::Barycentrics:
    return withWidth(Float, 2);
  case P::WorldOrigin:
  case P::WorldDirection:
  case P::ObjectOrigin:
  case P::ObjectDirection:
    return withWidth(Float, 3);
  case P::ObjectToWorld:
  case P::WorldToObject:
    return ArrayType::get(withWidth(Float, 3), 4);
  case P::CandidateIsOpaque:
  case P::FrontFace:
    return Type::getInt1Ty(C);
  default:
    return Type::getInt32Ty(C);
  }
}

static Problem checkSpace(const Value *Pointer,
                          std::initializer_list<unsigned> Spaces) {
  return !Pointer || is_contained(Spaces,
                                  Pointer->getType()->getPointerAddressSpace())
             ? nullptr
             : "the pointer is in the wrong address space";
}

namespace {

/// The operands that texture operations share; null where one has none.
struct TexelAccess {
  Value *Coord = nullptr;
  Type *Texel = nullptr;
  Value *Offset = nullptr;
  Value *Sample = nullptr;
  Value *Lod = nullptr;
};

class CallChecker {
public:
  CallChecker(const Interface &IF, const CallInst &Call, Stage S, bool IsSource)
      : IF(IF), Call(Call), S(S), IsSource(IsSource) {}

  Problem check(OpCode Code);

private:
  template <typename OpT> const OpT &as() const {
    return static_cast<const OpT &>(Call);
  }

  /// A pass may make any index a constant, in code that never runs.
  bool isStrayIndex(const Value *Index, unsigned Count) const {
    return IsSource && isKnownPast(Index, Count);
  }

  Problem checkStage(OpCode Code) const;
  template <typename OpT>
  Problem checkVarying(bool IsInput, Type *T, Value *Vertex) const;
  Problem checkHandle() const;
  Problem checkTexture(OpCode Code, const Resource &R) const;
  Problem checkFiltering(const Resource &R, Value *Sampler, Value *Compare,
                         TexelAccess Access) const;
  Problem checkFetch(const Resource &R, TexelAccess Access) const;

  const Interface &IF;
  const CallInst &Call;
  /// Library if the call is in a function that several stages may call.
  Stage S;
  /// Whether the call is as the source has it.
  bool IsSource;
};

} // namespace

static Problem checkImmediates(const CallInst &Call, OpCode Code) {
  for (auto [Spec, Arg] : zip(getSignature(Code).drop_front(), Call.args())) {
    if (Spec.Form != OperandForm::Immediate)
      continue;
    if (!isa<ConstantInt>(Arg) || (Spec.Cases && isKnownPast(Arg, Spec.Cases)))
      return "an immediate operand is no constant, or out of range";
  }
  return nullptr;
}

Problem CallChecker::checkStage(OpCode Code) const {
  if (S == Stage::Library)
    return nullptr;
  const OpInfo &Info = getOpInfo(Code);
  if (!(Info.Stages >> unsigned(S) & 1))
    return "this stage does not have it";
  const bool HasQuads =
      S == Stage::Pixel ||
      (hasWorkgroup(S) && IF.Modes.Derivatives != DerivativeGroup::None);
  // What replaces these is checked in its turn.
  const bool IsReplaced =
      Code == OpCode::SampleOpen || Code == OpCode::MaxwellSwizzleAdd;
  if (Info.Effect == Effect::Derives && !IsReplaced && !HasQuads)
    return "this stage has no derivatives";
  if (Code == OpCode::Barrier) {
    const auto &Barrier = as<BarrierOp>();
    if (Barrier.getExecution() == Scope::Device ||
        Barrier.getClasses() > AllMemory)
      return "no barrier waits for the device, or orders other memory";
    if (!hasWorkgroup(S) && S != Stage::Hull &&
        (Barrier.getExecution() == Scope::Workgroup ||
         Barrier.getMemory() == Scope::Workgroup))
      return "this stage has no workgroup";
  }
  return nullptr;
}

template <typename OpT>
Problem CallChecker::checkVarying(bool IsInput, Type *T, Value *Vertex) const {
  const OpT &Op = as<OpT>();
  ArrayRef<Varying> Varyings = IsInput ? IF.Inputs : IF.Outputs;
  if (Op.getVarying() >= Varyings.size())
    return "the interface has no such varying";
  const Varying &V = Varyings[Op.getVarying()];
  if (IsInput && S != Stage::Library && !hasBuiltinInput(S, V.Builtin))
    return "this stage has no such input";
  if (T->getScalarType() != getLLVMType(T->getContext(), V.Type))
    return "the varying has another type";
  if (uint64_t(Op.getComponent()) + getWidth(T) > V.Components ||
      isStrayIndex(Op.getRow(), std::max(V.Rows, 1u)))
    return "the varying has no such row or component";
  const unsigned Vertices =
      IsInput ? IF.getInputVertexCount(V) : IF.getOutputVertexCount(V);
  if ((Vertices != 0) != (Vertex != nullptr))
    return "'vertex' belongs to a varying that each vertex has";
  return Vertex && isStrayIndex(Vertex, Vertices) ? "there is no such vertex"
                                                  : nullptr;
}

Problem CallChecker::checkHandle() const {
  const auto &Op = as<HandleOp>();
  if (Op.getResource() >= IF.Resources.size())
    return "the interface has no such resource";
  const Resource &R = IF.Resources[Op.getResource()];
  if (!isHandle(Op.getType(), getHandleKind(R)))
    return "the resource has another kind of handle";
  if (R.Count && isStrayIndex(Op.getIndex(), R.Count))
    return "the resource has no such element";
  if (R.Descriptor == Descriptor::InputAttachment && S != Stage::Pixel)
    return "only a pixel shader has input attachments";
  if (R.Descriptor == Descriptor::ShaderRecord && S < Stage::Library)
    return "only a ray tracing shader has a shader record";
  return nullptr;
}

static Problem checkTexelType(const Resource &R, Type *T, unsigned Width) {
  return withoutStatus(T) ==
                 withWidth(getLLVMType(T->getContext(), R.TexelType), Width)
             ? nullptr
             : "the texels have another type";
}

static Problem checkOffset(const Resource &R, const Value *Offset) {
  return Offset &&
                 (R.Dim == Dimension::Cube || widthOf(Offset) != R.getNumAxes())
             ? "the offset does not fit the dimension"
             : nullptr;
}

Problem CallChecker::checkFiltering(const Resource &R, Value *Sampler,
                                    Value *Compare, TexelAccess Access) const {
  if (!R.hasLevels())
    return "this resource cannot be filtered";
  if ((R.Descriptor == Descriptor::SampledImage) != (Sampler != nullptr))
    return "'sampler' belongs to a texture that is not combined with one";
  if (widthOf(Access.Coord) != R.getNumAxes() + (Access.Texel && R.Layered))
    return "the coordinates do not fit the dimension";
  if (Compare && (R.Dim == Dimension::D3 || R.TexelType != ScalarType::F32))
    return "this texture cannot be compared with";
  if (Problem P = checkOffset(R, Access.Offset))
    return P;
  const bool Single = Compare && !isa<GatherOp>(Call);
  return Access.Texel ? checkTexelType(R, Access.Texel, Single ? 1 : 4)
                      : nullptr;
}

Problem CallChecker::checkFetch(const Resource &R, TexelAccess Access) const {
  const bool Cube = R.Dim == Dimension::Cube;
  if (Cube && !R.isStorageImage())
    return "a cube texture has no texel coordinates";
  if (widthOf(Access.Coord) != R.getNumAxes() + (R.Layered && !Cube))
    return "the coordinates do not fit the dimension";
  if (R.Multisampled != (Access.Sample != nullptr))
    return "'sample' belongs to a multisampled texture";
  if ((Access.Lod || Access.Offset) && !R.hasLevels())
    return "'lod' and 'offset' belong to a texture with levels";
  if (Problem P = checkOffset(R, Access.Offset))
    return P;
  return checkTexelType(R, Access.Texel, isa<TexelAtomicOp>(Call) ? 1 : 4);
}

Problem CallChecker::checkTexture(OpCode Code, const Resource &R) const {
  Type *T = Call.getType();
  switch (Code) {
  case OpCode::Sample: {
    const auto A = as<SampleOp>().getArgs();
    return checkFiltering(R, A.Sampler, A.Compare, {A.Coord, T, A.Offset});
  }
  case OpCode::SampleLod: {
    const auto A = as<SampleLodOp>().getArgs();
    if (A.Lod ? A.Ddx || A.Ddy || A.MinLod
              : !A.Ddx || !A.Ddy || widthOf(A.Ddx) != R.getNumAxes() ||
                    widthOf(A.Ddy) != R.getNumAxes())
      return "it needs either 'lod' or a derivative along each axis";
    return checkFiltering(R, A.Sampler, A.Compare, {A.Coord, T, A.Offset});
  }
  case OpCode::Gather: {
    const auto A = as<GatherOp>().getArgs();
    if (A.Component > 3 || (A.Offset && A.Offsets) ||
        (R.Dim != Dimension::D2 && (R.Dim != Dimension::Cube || A.Offsets)))
      return "this texture cannot be gathered from so";
    return checkFiltering(R, A.Sampler, A.Compare, {A.Coord, T, A.Offset});
  }
  case OpCode::TextureLod: {
    const auto &Op = as<TextureLodOp>();
    return checkFiltering(R, Op.getSampler(), nullptr, {Op.getCoord()});
  }
  case OpCode::TexelLoad: {
    const auto A = as<TexelLoadOp>().getArgs();
    return checkFetch(R, {A.Coord, T, A.Offset, A.Sample, A.Lod});
  }
  case OpCode::TexelStore: {
    const auto &Op = as<TexelStoreOp>();
    return checkFetch(
        R, {Op.getCoord(), Op.getValue()->getType(), nullptr, Op.getSample()});
  }
  case OpCode::TexelAtomic: {
    const auto A = as<TexelAtomicOp>().getArgs();
    if (Problem P = checkAtomic(A.Kind, T, A.Expected))
      return P;
    return checkFetch(R, {A.Coord, T, nullptr, A.Sample});
  }
  case OpCode::TextureSize:
    if (R.Dim == Dimension::Subpass ||
        (as<TextureSizeOp>().getLod() && !R.hasLevels()))
      return "this texture has no such size";
    return getWidth(T) ==
                   R.getNumAxes() - (R.Dim == Dimension::Cube) + R.Layered
               ? nullptr
               : "the result does not fit the dimension";
  case OpCode::TextureLevels:
    return R.hasLevels() ? nullptr : "this texture has no levels";
  default:
    return R.Multisampled && R.Dim == Dimension::D2
               ? nullptr
               : "this texture has no samples";
  }
}

Problem CallChecker::check(OpCode Code) {
  if (Problem P = checkStage(Code))
    return P;

  if (SnippetOp::hasCode(Code) && IF.SPIRV.Words.empty())
    return "the interface holds no SPIR-V";
  Type *T = Call.getType();
  switch (Code) {
  case OpCode::InputLoad:
    return checkVarying<InputLoadOp>(true, T, as<InputLoadOp>().getVertex());
  case OpCode::OutputLoad:
    return checkVarying<OutputLoadOp>(false, T, as<OutputLoadOp>().getVertex());
  case OpCode::OutputStore: {
    const auto &Op = as<OutputStoreOp>();
    return checkVarying<OutputStoreOp>(false, Op.getValue()->getType(),
                                       Op.getVertex());
  }
  case OpCode::Interpolate:
    if (as<InterpolateOp>().getSample() && as<InterpolateOp>().getOffset())
      return "it takes a sample or an offset, not both";
    return checkVarying<InterpolateOp>(true, T, nullptr);
  case OpCode::SpecConstant: {
    const unsigned Index = as<SpecConstantOp>().getConstant();
    return Index < IF.SpecConstants.size() &&
                   T == getLLVMType(T->getContext(),
                                    IF.SpecConstants[Index].Type)
               ? nullptr
               : "the interface has no such constant";
  }
  case OpCode::Printf:
    if (as<PrintfOp>().getFormat() >= IF.Formats.size())
      return "the interface has no such format";
    return all_of(Call.args(),
                  [](const Value *V) { return isValueType(V->getType()); })
               ? nullptr
               : "it prints only scalars and vectors";
  case OpCode::State:
    return as<StateOp>().getState() < IF.States.size()
               ? nullptr
               : "the interface has no such state";
  case OpCode::Handle:
    return checkHandle();
  case OpCode::BufferAt:
    return isPowerOf2_32(as<BufferAtOp>().getAlignment())
               ? nullptr
               : "the alignment is no power of two";
  case OpCode::BufferLoad: {
    const auto &Op = as<BufferLoadOp>();
    return checkAddress(T, Op.getStride(), Op.getOffset());
  }
  case OpCode::BufferStore: {
    const auto &Op = as<BufferStoreOp>();
    return checkAddress(Op.getValue()->getType(), Op.getStride(),
                        Op.getOffset());
  }
  case OpCode::BufferAtomic: {
    const auto &Op = as<BufferAtomicOp>();
    Problem P = checkAtomic(Op.getKind(), T, Op.getExpected());
    return P ? P : checkAddress(T, Op.getStride(), Op.getOffset());
  }
  case OpCode::SharedAtomic: {
    const auto &Op = as<SharedAtomicOp>();
    Problem P = checkAtomic(Op.getKind(), T, Op.getExpected());
    return P ? P
             : checkSpace(Op.getPointer(), {WorkgroupSpace, TaskPayloadSpace});
  }
  case OpCode::Sample:
  case OpCode::SampleLod:
  case OpCode::Gather:
  case OpCode::TextureLod:
  case OpCode::TexelLoad:
  case OpCode::TexelStore:
  case OpCode::TexelAtomic:
  case OpCode::TextureSize:
  case OpCode::TextureLevels:
  case OpCode::TextureSamples: {
    // A handle that is still a choice is checked once it has been resolved, and
    // a bad one gets an error of its own.
    const auto *Handle = dyn_cast<HandleOp>(Call.getArgOperand(0));
    if (!Handle || Handle->arg_size() <= HandleOp::ResourceArg ||
        !isa<ConstantInt>(Handle->getArgOperand(HandleOp::ResourceArg)) ||
        Handle->getResource() >= IF.Resources.size())
      return nullptr;
    return checkTexture(Code, IF.Resources[Handle->getResource()]);
  }
  case OpCode::MatrixMultiply:
  case OpCode::OuterProduct:
  case OpCode::Transpose:
  case OpCode::Determinant:
  case OpCode::Inverse:
    return checkMatrixOp(Call, Code);
  case OpCode::WaveReduce:
    return checkReduction(as<WaveReduceOp>());
  case OpCode::QuadRead:
    return as<QuadReadOp>().getLane() < 4 ? nullptr : "a quad has four lanes";
  case OpCode::EmitVertex:
  case OpCode::EndPrimitive:
    return isKnownPast(Call.getArgOperand(0), 4) ? "there are four streams"
                                                 : nullptr;
  case OpCode::InterlockBegin:
  case OpCode::InterlockEnd:
    return IF.Modes.Interlock != Interlock::None ? nullptr
                                                 : "it needs an interlock mode";
  case OpCode::Clock:
    return is_contained({Scope::Subgroup, Scope::Device},
                        as<ClockOp>().getScope())
               ? nullptr
               : "this scope has no clock";
  case OpCode::DispatchMesh:
    return checkSpace(as<DispatchMeshOp>().getPayload(), {TaskPayloadSpace});
  case OpCode::TraceRay:
    return checkSpace(as<TraceRayOp>().getPayload(),
                      {RayPayloadSpace, IncomingRayPayloadSpace});
  case OpCode::HitTrace:
  case OpCode::HitInvoke:
    return checkSpace(
        as<ShaderOp>().getArgOperand(as<ShaderOp>().arg_size() - 1),
        {RayPayloadSpace, IncomingRayPayloadSpace});
  case OpCode::HitFromQuery:
  case OpCode::HitAttributes:
    return checkSpace(
        as<ShaderOp>().getArgOperand(as<ShaderOp>().arg_size() - 1),
        {HitObjectAttributeSpace});
  case OpCode::HitGet:
    return T == getHitPropertyType(T->getContext(),
                                   as<HitGetOp>().getProperty())
               ? nullptr
               : "the property has another type";
  case OpCode::HitObject: {
    const auto &Op = as<HitObjectOp>();
    return Op.getCount() && !isStrayIndex(Op.getIndex(), Op.getCount())
               ? nullptr
               : "there is no such hit object";
  }
  case OpCode::CallShader:
    return checkSpace(as<CallShaderOp>().getData(),
                      {CallableDataSpace, IncomingCallableDataSpace});
  case OpCode::RayTMax:
    return S == Stage::Library || hasBuiltinInput(S, Builtin::RayTMin)
               ? nullptr
               : "this stage has no ray";
  case OpCode::Query: {
    const auto &Op = as<QueryOp>();
    return Op.getCount() && !isStrayIndex(Op.getIndex(), Op.getCount())
               ? nullptr
               : "there is no such query";
  }
  case OpCode::QueryGet:
    return T == getPropertyType(T->getContext(), as<QueryGetOp>().getProperty())
               ? nullptr
               : "the property has another type";
  default:
    return nullptr;
  }
}

/// Without \p IF, checks only what the record says.
static Error verifyCall(const CallInst &Call, OpCode Code, const Interface *IF,
                        Stage S, bool IsSource = false) {
  Problem P = checkImmediates(Call, Code);
  if (!P && IF)
    P = CallChecker(*IF, Call, S, IsSource).check(Code);
  return P ? atSourceOf(Call, makeError("{0}: {1}", getOpInfo(Code).Name, P))
           : Error::success();
}

static Error verifyCalls(const Module &M,
                         function_ref<Error(const CallInst &, OpCode)> Verify) {
  SmallSetVector<Function *, 2> Marked;
  for (const Function &F : M) {
    const OpCode Code = getOpCode(F);
    if (Code == OpCode::None) {
      if (F.getName().starts_with(OpPrefix))
        return makeError("unknown operation {0}", F.getName());
      continue;
    }
    if (Error E = verifyDeclaration(F, Code))
      return E;
    for (const Use &U : F.uses()) {
      const auto *Call = dyn_cast<CallInst>(U.getUser());
      if (!Call || !Call->isCallee(&U) || Call->getCalledFunction() != &F)
        return makeError("{0} may only be called, as it is declared",
                         F.getName());
      if (Error E = Verify(*Call, Code))
        return E;
      if (isConvergenceMarker(Code))
        Marked.insert(cast<CallInst>(U.getUser())->getFunction());
    }
  }
  for (Function *F : Marked)
    if (Error E = findEscapedMarkers(*F).takeError())
      return E;
  return Error::success();
}

Error shaderopt::verifyOp(const CallInst &Call, const Interface &IF, Stage S) {
  const OpCode Code = getOpCode(&Call);
  if (Error E = verifyDeclaration(*Call.getCalledFunction(), Code))
    return E;
  return verifyCall(Call, Code, &IF, S, /*IsSource=*/true);
}

Error shaderopt::verifyOperations(const Module &M) {
  return verifyCalls(M, [](const CallInst &Call, OpCode Code) {
    return verifyCall(Call, Code, nullptr, Stage::Library);
  });
}

static Error verifyNotWritten(const GlobalVariable &G) {
  SmallSetVector<const Value *, 8> Pointers;
  Pointers.insert(&G);
  for (size_t Next = 0; Next != Pointers.size(); ++Next)
    for (const User *U : Pointers[Next]->users()) {
      if (isa<GEPOperator>(U))
        Pointers.insert(U);
      else if (const auto *Store = dyn_cast<StoreInst>(U);
               Store && Store->getPointerOperand() == Pointers[Next])
        return makeError("the constant '{0}' is written to", G.getName());
    }
  return Error::success();
}

/// A shader is handed one payload, and one set of attributes.
static Error verifyIncomingVariables(const Module &M) {
  SmallDenseMap<std::pair<const Function *, unsigned>, const Value *> Used;
  for (const GlobalVariable &G : M.globals()) {
    const unsigned Space = G.getAddressSpace();
    if (!is_contained({TaskPayloadSpace, IncomingRayPayloadSpace,
                       HitAttributeSpace, IncomingCallableDataSpace},
                      Space))
      continue;
    SmallSetVector<const User *, 8> Users(from_range, G.users());
    for (size_t Next = 0; Next != Users.size(); ++Next) {
      const auto *I = dyn_cast<Instruction>(Users[Next]);
      if (!I)
        Users.insert_range(Users[Next]->users());
      else if (Used.try_emplace({I->getFunction(), Space}, &G).first->second !=
               &G)
        return makeError("'{0}' uses two variables in address space {1}",
                         I->getFunction()->getName(), Space);
    }
  }
  return Error::success();
}

Error shaderopt::verifyShader(const Module &M, const Interface &IF) {
  if (Error E = verifyInterface(IF))
    return E;
  if (Error E = verifyIncomingVariables(M))
    return E;
  for (const GlobalVariable &G : M.globals())
    if (G.isConstant())
      if (Error E = verifyNotWritten(G))
        return E;
  SmallDenseMap<const Function *, Stage> Stages;
  for (const EntryPoint &Entry : IF.EntryPoints) {
    const Function *F = M.getFunction(Entry.Name);
    if (!F || F->isDeclaration() || F->arg_size() ||
        !F->getReturnType()->isVoidTy() ||
        !Stages.try_emplace(F, Entry.Stage).second)
      return makeError("the entry point '{0}' must be a function of its own "
                       "that takes and returns nothing",
                       Entry.Name);
  }

  return verifyCalls(M, [&](const CallInst &Call, OpCode Code) {
    const Stage S = IF.Stage == Stage::Library
                        ? Stages.lookup_or(Call.getFunction(), IF.Stage)
                        : IF.Stage;
    return verifyCall(Call, Code, &IF, S);
  });
}

PreservedAnalyses ShaderVerifierPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF || reportError(M.getContext(), verifyShader(M, *IF)))
    return PreservedAnalyses::all();
  addOpAttributes(M);
  return PreservedAnalyses::none();
}
