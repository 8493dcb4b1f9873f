//===- Verifier.cpp - Checks shader IR ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks each declaration of an operation against its record, and each call
/// against the interface.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Verifier.h"
#include "Signature.h"
#include "VerifyInterface.h"
#include "VerifyTextures.h"
#include "VerifyVariables.h"
#include "shaderopt/IR/Convergence.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/HitObjects.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace shaderopt;

/// Succeeds if \p Holds, and otherwise gives an error with this message.
static Error require(bool Holds, const char *Message) {
  return Holds ? Error::success() : makeError(ErrorKind::Invalid, Message);
}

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

static Error checkMatrixOp(const CallInst &Call, OpCode Code) {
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
  return require(Fits && Shape == getShape(Result) &&
                     getScalar(X) == getScalar(Y) &&
                     getScalar(X) == getScalar(Result),
                 "the rows, columns or scalar types of the operands and the "
                 "result do not match");
}

static Error checkAtomic(AtomicKind Kind, Type *T, const Value *Expected) {
  if ((Kind == AtomicKind::CompareExchange) != (Expected != nullptr))
    return makeError("compare_exchange needs the operand 'expected', and no "
                     "other kind takes it");
  const bool Either = Kind == AtomicKind::Exchange ||
                      Kind == AtomicKind::Load || Kind == AtomicKind::Store;
  return require(Either || T->isFloatingPointTy() == (Kind >= AtomicKind::FAdd),
                 "the kind does not match the type: float kinds need a float, "
                 "and integer kinds an integer");
}

static Error checkAddress(Type *T, unsigned Stride, unsigned Offset) {
  const unsigned Size = getScalar(withoutStatus(T))->getScalarSizeInBits() / 8;
  if ((Stride | Offset) & (Size - 1))
    return makeError("the stride {0} and the offset {1} must both be multiples "
                     "of the scalar size, {2}",
                     Stride, Offset, Size);
  return Error::success();
}

static Error checkReduction(const WaveReduceOp &Op) {
  const Reduction Kind = Op.getReduction();
  const bool Logical = Kind >= Reduction::And && Kind <= Reduction::Xor;
  if (Op.getType()->isFPOrFPVectorTy() != (Kind >= Reduction::FAdd) ||
      (Op.getType()->isIntOrIntVectorTy(1) && !Logical))
    return makeError(
        "the reduction does not match the type: float reductions need a float, "
        "integer ones an integer, and i1 takes only and, or and xor");
  if (Op.getCluster() &&
      (!isPowerOf2_32(Op.getCluster()) || Op.getScan() != Scan::Reduce))
    return makeError("a cluster size must be a power of two, and is allowed "
                     "only with the scan 'reduce'");
  return Error::success();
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

static Error checkSpace(const Value *Pointer,
                        std::initializer_list<unsigned> Spaces) {
  if (!Pointer)
    return Error::success();
  const unsigned Space = Pointer->getType()->getPointerAddressSpace();
  if (is_contained(Spaces, Space))
    return Error::success();
  return makeError(
      "the pointer is in address space {0}, but must be in {1:$[ or ]}", Space,
      make_range(Spaces.begin(), Spaces.end()));
}

namespace {

class CallChecker {
public:
  CallChecker(const Interface &IF, const CallInst &Call, Stage S, bool IsSource)
      : IF(IF), Call(Call), S(S), IsSource(IsSource) {}

  Error check(OpCode Code);

private:
  template <typename OpT> const OpT &as() const {
    return static_cast<const OpT &>(Call);
  }

  /// Whether \p Index is a constant that is out of range. That is an error only
  /// in the source, since a pass may fold any index to a constant in dead code.
  bool isOutOfRange(const Value *Index, unsigned Count) const {
    return IsSource && isKnownPast(Index, Count);
  }

  Error checkStage(OpCode Code) const;
  template <typename OpT>
  Error checkVarying(bool IsInput, Type *T, Value *Vertex) const;
  Error checkHandle() const;

  const Interface &IF;
  const CallInst &Call;
  /// Library if the call is in a function that several stages may call.
  Stage S;
  /// Whether the call comes straight from the source, before any pass.
  bool IsSource;
};

} // namespace

static Error checkImmediates(const CallInst &Call, OpCode Code) {
  for (auto [Spec, Arg] : zip(getSignature(Code).drop_front(), Call.args())) {
    if (Spec.Form != OperandForm::Immediate)
      continue;
    if (!isa<ConstantInt>(Arg) || (Spec.Cases && isKnownPast(Arg, Spec.Cases)))
      return makeError(
          "an immediate operand is not a constant, or is out of range");
  }
  return Error::success();
}

Error CallChecker::checkStage(OpCode Code) const {
  if (S == Stage::Library)
    return Error::success();
  const OpInfo &Info = getOpInfo(Code);
  if (!(Info.Stages >> unsigned(S) & 1))
    return makeError("not allowed in a {0} shader", getEnumName(S));
  const bool HasQuads =
      S == Stage::Pixel ||
      (hasWorkgroup(S) && IF.Modes.Derivatives != DerivativeGroup::None);
  // A pass replaces these two, and its result is checked then.
  const bool IsReplaced =
      Code == OpCode::SampleOpen || Code == OpCode::MaxwellSwizzleAdd;
  if (Info.Effect == Effect::Derives && !IsReplaced && !HasQuads)
    return makeError("derivatives need a pixel shader, or a workgroup with a "
                     "derivative mode, but this {0} shader is neither",
                     getEnumName(S));
  if (Code == OpCode::Barrier) {
    const auto &Barrier = as<BarrierOp>();
    if (Barrier.getExecution() == Scope::Device ||
        Barrier.getClasses() > AllMemory)
      return makeError("a barrier cannot have device execution scope, or "
                       "unknown bits in 'classes'");
    if (!hasWorkgroup(S) && S != Stage::Hull &&
        (Barrier.getExecution() == Scope::Workgroup ||
         Barrier.getMemory() == Scope::Workgroup))
      return makeError("workgroup scope needs a compute, amplification, mesh "
                       "or hull shader");
  }
  return Error::success();
}

template <typename OpT>
Error CallChecker::checkVarying(bool IsInput, Type *T, Value *Vertex) const {
  const OpT &Op = as<OpT>();
  ArrayRef<Varying> Varyings = IsInput ? IF.Inputs : IF.Outputs;
  const char *Kind = IsInput ? "input" : "output";
  const unsigned Index = Op.getVarying();
  if (Index >= Varyings.size())
    return makeError("{0} {1} does not exist; the interface has {2}", Kind,
                     Index, Varyings.size());
  const Varying &V = Varyings[Index];
  if (IsInput && S != Stage::Library && !hasBuiltinInput(S, V.Builtin))
    return makeError(
        "a {0} shader cannot read input {1}, whose built-in is '{2}'",
        getEnumName(S), Index, getEnumName(V.Builtin));
  if (T->getScalarType() != getLLVMType(T->getContext(), V.Type))
    return makeError(
        "the access must have the scalar type of {0} {1}, which is {2}", Kind,
        Index, getEnumName(V.Type));
  const unsigned Rows = std::max(V.Rows, 1u);
  if (uint64_t(Op.getComponent()) + getWidth(T) > V.Components ||
      isOutOfRange(Op.getRow(), Rows))
    return makeError("the row or component is out of range; {0} {1} has {2} x "
                     "{3} components",
                     Kind, Index, Rows, V.Components);
  const unsigned Vertices =
      IsInput ? IF.getInputVertexCount(V) : IF.getOutputVertexCount(V);
  if ((Vertices != 0) != (Vertex != nullptr))
    return makeError("'vertex' is required for a per-vertex array, and not "
                     "allowed for any other varying");
  if (Vertex && isOutOfRange(Vertex, Vertices))
    return makeError("the vertex must be less than {0}", Vertices);
  return Error::success();
}

Error CallChecker::checkHandle() const {
  const auto &Op = as<HandleOp>();
  if (Op.getResource() >= IF.Resources.size())
    return makeError("resource {0} does not exist; the interface has {1}",
                     Op.getResource(), IF.Resources.size());
  const Resource &R = IF.Resources[Op.getResource()];
  if (!isHandle(Op.getType(), getHandleKind(R)))
    return makeError("the handle's type does not match the resource: {0}",
                     R.describe());
  if (R.Count && isOutOfRange(Op.getIndex(), R.Count))
    return makeError("the array index must be less than {0}", R.Count);
  if (R.Descriptor == Descriptor::InputAttachment && S != Stage::Pixel)
    return makeError("only a pixel shader has input attachments");
  if (R.Descriptor == Descriptor::ShaderRecord && S < Stage::Library)
    return makeError("only a ray tracing shader has a shader record");
  return Error::success();
}

Error CallChecker::check(OpCode Code) {
  if (Error E = checkStage(Code))
    return E;

  // A front end keeps the SPIR-V last.
  if (SnippetOp::hasCode(Code) && !IsSource && IF.SPIRV.Words.empty())
    return makeError("the interface holds no SPIR-V");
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
      return makeError("'sample' and 'offset' cannot both be given");
    return checkVarying<InterpolateOp>(true, T, nullptr);
  case OpCode::SpecConstant: {
    const unsigned Index = as<SpecConstantOp>().getConstant();
    return require(
        Index < IF.SpecConstants.size() &&
            T == getLLVMType(T->getContext(), IF.SpecConstants[Index].Type),
        "the interface has no specialization constant with this index and "
        "type");
  }
  case OpCode::Printf:
    if (as<PrintfOp>().getFormat() >= IF.Formats.size())
      return makeError("the interface has no such format");
    return require(
        all_of(Call.args(),
               [](const Value *V) { return isValueType(V->getType()); }),
        "the operands must be scalars or vectors");
  case OpCode::State:
    return require(as<StateOp>().getState() < IF.States.size(),
                   "the interface has no such state");
  case OpCode::Handle:
    return checkHandle();
  case OpCode::BufferAt:
    return require(isPowerOf2_32(as<BufferAtOp>().getAlignment()),
                   "the alignment must be a power of two");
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
    if (Error E = checkAtomic(Op.getKind(), T, Op.getExpected()))
      return E;
    return checkAddress(T, Op.getStride(), Op.getOffset());
  }
  case OpCode::SharedAtomic: {
    const auto &Op = as<SharedAtomicOp>();
    if (Error E = checkAtomic(Op.getKind(), T, Op.getExpected()))
      return E;
    return checkSpace(Op.getPointer(), {WorkgroupSpace, TaskPayloadSpace});
  }
  case OpCode::TexelAtomic: {
    const auto &Op = as<TexelAtomicOp>();
    if (Error E = checkAtomic(Op.getKind(), T, Op.getExpected()))
      return E;
    [[fallthrough]];
  }
  case OpCode::Sample:
  case OpCode::SampleLod:
  case OpCode::Gather:
  case OpCode::TextureLod:
  case OpCode::TexelLoad:
  case OpCode::TexelStore:
  case OpCode::TextureSize:
  case OpCode::TextureLevels:
  case OpCode::TextureSamples: {
    // A handle from a phi or a select is checked after it has been resolved,
    // and a malformed `handle` call gets an error of its own.
    const auto *Handle = dyn_cast<HandleOp>(Call.getArgOperand(0));
    if (!Handle ||
        !isa<ConstantInt>(Handle->getArgOperand(HandleOp::ResourceArg)) ||
        Handle->getResource() >= IF.Resources.size())
      return Error::success();
    return verifyTextureAccess(Call, Code, IF.Resources[Handle->getResource()]);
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
    return require(as<QuadReadOp>().getLane() < 4,
                   "the lane of a quad must be 0 to 3");
  case OpCode::EmitVertex:
  case OpCode::EndPrimitive:
    return require(!isKnownPast(Call.getArgOperand(0), 4),
                   "the stream must be 0 to 3");
  case OpCode::InterlockBegin:
  case OpCode::InterlockEnd:
    return require(IF.Modes.Interlock != Interlock::None,
                   "the interface must set an interlock mode");
  case OpCode::Clock:
    return require(is_contained({Scope::Subgroup, Scope::Device},
                                as<ClockOp>().getScope()),
                   "the scope of a clock must be subgroup or device");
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
    return require(
        T == getHitPropertyType(T->getContext(), as<HitGetOp>().getProperty()),
        "the result's type does not match the property");
  case OpCode::HitObject: {
    const auto &Op = as<HitObjectOp>();
    return require(Op.getCount() && !isOutOfRange(Op.getIndex(), Op.getCount()),
                   "the index must be less than the count, which cannot be 0");
  }
  case OpCode::CallShader:
    return checkSpace(as<CallShaderOp>().getData(),
                      {CallableDataSpace, IncomingCallableDataSpace});
  case OpCode::RayTMax:
    return require(S == Stage::Library || hasBuiltinInput(S, Builtin::RayTMin),
                   "needs a stage that has a current ray");
  case OpCode::Query: {
    const auto &Op = as<QueryOp>();
    return require(Op.getCount() && !isOutOfRange(Op.getIndex(), Op.getCount()),
                   "the index must be less than the count, which cannot be 0");
  }
  case OpCode::QueryGet:
    return require(
        T == getPropertyType(T->getContext(), as<QueryGetOp>().getProperty()),
        "the result's type does not match the property");
  default:
    return Error::success();
  }
}

/// Without \p IF, checks only what the record says.
static Error verifyCall(const CallInst &Call, OpCode Code, const Interface *IF,
                        Stage S, bool IsSource = false) {
  Error E = checkImmediates(Call, Code);
  if (!E && IF)
    E = CallChecker(*IF, Call, S, IsSource).check(Code);
  if (!E)
    return Error::success();
  return atSourceOf(Call, inContext(getOpInfo(Code).Name, std::move(E)));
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

Error shaderopt::verifyShader(const Module &M, const Interface &IF) {
  if (Error E = verifyInterface(IF))
    return E;
  if (Error E = verifyVariables(M))
    return E;
  SmallDenseMap<const Function *, Stage> Stages;
  for (const EntryPoint &Entry : IF.EntryPoints) {
    const Function *F = M.getFunction(Entry.Name);
    if (!F || F->isDeclaration() || F->arg_size() ||
        !F->getReturnType()->isVoidTy() ||
        !Stages.try_emplace(F, Entry.Stage).second)
      return makeError(
          "the entry point '{0}' must be a defined function that takes and "
          "returns nothing, and that no other entry point shares",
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
