//===- ChooseViews.cpp - How buffers are declared -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses whether the output declares each buffer with its members or as a
/// plain array. It collects each buffer's accesses, checks whether they all fit
/// members, and otherwise picks the array's element type.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/ChooseViews.h"
#include "FitLayout.h"
#include "shaderopt/Analysis/BufferLayout.h"
#include "shaderopt/Analysis/BufferViews.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned WordSize = 4;

namespace {

struct Access {
  const BufferAccessOp *Call;
  OpCode Code;
};

struct BufferUses {
  SmallVector<Access, 8> Accesses;
  bool AsksForSize = false;
};

/// Counts how often a buffer's 32-bit scalars are used as each type.
struct TypeVotes {
  unsigned Float = 0, Unsigned = 0, Signed = 0;
};

} // namespace

static Type *getScalar(Type *T) {
  return (T->isArrayTy() ? T->getArrayElementType() : T)->getScalarType();
}

/// For a language that can give a member any offset. It declares a buffer in
/// one way only, so every access must be to one member.
static bool fitsExplicitOffsets(const Interface &IF, const Resource &R,
                                const BufferUses &Uses) {
  if (!R.ExactLayout || IF.Types[R.Layout].Kind != DataKind::Struct ||
      (!R.Declaration && !isValidLayout(IF, R.Layout)))
    return false;
  if (getOpenMember(IF, R.Layout) ? R.Descriptor != Descriptor::StorageBuffer
                                  : Uses.AsksForSize)
    return false;
  return all_of(Uses.Accesses, [&](const Access &A) {
    Type *T = A.Call->getAccessedType();
    const std::optional<BufferPath> Path =
        findBufferPath(IF, R.Layout, /*IsExact=*/true, A.Call->getAddress(), T);
    return Path && (A.Code != OpCode::BufferAtomic ||
                    isFloat(Path->Scalar) == T->isFloatingPointTy());
  });
}

/// Whether the language can declare the arrays and structs in \p Type.
static bool hasAllowedNesting(const Interface &IF, unsigned Type,
                              const Environment &Env) {
  constexpr unsigned MaxStructDepth = 4;
  if (Env.has(Native::NestedArrays) && Env.has(Native::DeepStructs))
    return true;
  // The deepest struct nesting of each type. A type refers only to earlier
  // ones.
  SmallVector<std::optional<unsigned>, 32> Depths(Type + 1);
  Depths[Type] = 0;
  for (const unsigned Index : reverse(seq(Type + 1))) {
    const DataType &T = IF.Types[Index];
    if (!Depths[Index])
      continue;
    if (*Depths[Index] > MaxStructDepth && !Env.has(Native::DeepStructs))
      return false;
    if (T.Kind == DataKind::Array) {
      if (IF.Types[T.Element].Kind == DataKind::Array &&
          !Env.has(Native::NestedArrays))
        return false;
      Depths[T.Element] = std::max(Depths[T.Element], Depths[Index]);
    }
    for (const DataMember &M : T.Members)
      if (T.Kind == DataKind::Struct)
        Depths[M.Type] =
            std::max(Depths[M.Type].value_or(0), *Depths[Index] + 1);
  }
  return true;
}

/// The rules that give the members of \p Layout their offsets, if any do.
static std::optional<LayoutRules> findRules(const Interface &IF,
                                            Descriptor Kind, unsigned Layout,
                                            const Environment &Env) {
  if (!isValidLayout(IF, Layout) || !hasAllowedNesting(IF, Layout, Env))
    return std::nullopt;
  const DataType &T = IF.Types[Layout];
  const bool HasOpenMember =
      T.Kind == DataKind::Struct && getOpenMember(IF, Layout);
  const bool IsOpen = HasOpenMember || (T.Kind == DataKind::Array && !T.Length);
  if (IsOpen && Kind != Descriptor::StorageBuffer)
    return std::nullopt;
  const bool PlacesFreely = Env.has(Native::ScalarBlocks);
  for (const LayoutRules Rules :
       {LayoutRules::Std430, LayoutRules::Std140, LayoutRules::Scalar}) {
    if ((Rules == LayoutRules::Scalar && !PlacesFreely) ||
        (Rules == LayoutRules::Std430 && Kind == Descriptor::UniformBuffer) ||
        !followsRules(IF, Layout, Rules))
      continue;
    if (!HasOpenMember || PlacesFreely || !findGaps(IF, Layout, Rules).back())
      return Rules;
  }
  return std::nullopt;
}

/// How many uniform buffers may have a second block, for the reads that fall on
/// no member. That is harmless, unless it counts towards a stage's limit.
static uint64_t countSpareBlocks(const Interface &IF, const Environment &Env) {
  if (Env.has(Native::FreeBlockAliases))
    return UINT64_MAX;
  uint64_t Spare = Env.getSafeLimit(Limit::UniformBuffers);
  for (const Resource &R : IF.Resources)
    if (R.Descriptor == Descriptor::UniformBuffer)
      Spare -= std::min<uint64_t>(Spare, R.Count);
  return Spare;
}

/// For a language that places members by rules. Leaves in \p Uses only the
/// accesses that may go through an array.
static void chooseRules(Interface &IF, Resource &R, BufferUses &Uses,
                        const Environment &Env, uint64_t &SpareBlocks) {
  unsigned Layout = R.Layout;
  // A source with an exact layout has chosen its rules.
  if (R.Descriptor == Descriptor::UniformBuffer &&
      IF.Types[Layout].Kind == DataKind::Struct &&
      !(R.ExactLayout && Env.has(Native::ScalarBlocks)) &&
      !followsRules(IF, Layout, LayoutRules::Std140))
    Layout = fitToStd140(IF, Layout);
  const std::optional<LayoutRules> Rules =
      findRules(IF, R.Descriptor, Layout, Env);
  if (!Rules)
    return;
  // An index that nothing bounds may lead past the size that the source
  // declares.
  const auto IsUnbounded = [](const Access &A) {
    return foldIndex(A.Call->getAddress()).Stride && !getGreatestIndex(*A.Call);
  };
  if (R.Descriptor == Descriptor::UniformBuffer && !R.ExactLayout &&
      any_of(Uses.Accesses, IsUnbounded))
    Layout = stretchOnlyArray(IF, Layout, R.Size);
  R.View.Layout = Layout;
  R.View.Rules = *Rules;
  SmallVector<Access, 8> Others;
  size_t NumStrays = 0;
  for (const Access &A : Uses.Accesses) {
    SmallVector<AccessedMember, 4> Members;
    const bool IsStray = !findAccessedMembers(IF, R, *A.Call, Members);
    NumStrays += IsStray;
    // An atomic of the other sign goes through an array too.
    if (IsStray || A.Code == OpCode::BufferAtomic)
      Others.push_back(A);
  }
  const bool MayHaveBoth =
      R.Descriptor == Descriptor::UniformBuffer && R.Count <= SpareBlocks;
  if (NumStrays == Uses.Accesses.size() || (NumStrays && !MayHaveBoth)) {
    R.View = BufferView();
    return;
  }
  SpareBlocks -= NumStrays ? R.Count : 0;
  Uses.Accesses = std::move(Others);
}

static bool isSignedOperation(const Value *V) {
  if (const auto *Compare = dyn_cast<ICmpInst>(V))
    return Compare->isSigned();
  if (const auto *MinMax = dyn_cast<MinMaxIntrinsic>(V))
    return MinMax->isSigned();
  const auto *I = dyn_cast<Instruction>(V);
  return I && is_contained<unsigned>({Instruction::SIToFP, Instruction::FPToSI,
                                      Instruction::SDiv, Instruction::AShr,
                                      Instruction::SExt},
                                     I->getOpcode());
}

/// Counts that \p Operation takes or makes a value of type \p T.
static void vote(Type *T, const Value *Operation, TypeVotes &Votes) {
  T = getScalar(T);
  if (T->isFloatTy())
    ++Votes.Float;
  else if (T->isIntegerTy(32))
    ++(Operation && isSignedOperation(Operation) ? Votes.Signed
                                                 : Votes.Unsigned);
}

/// Counts the types as which \p Loaded and its components are used. GLSL needs
/// no cast where the uses agree with the declaration.
static void voteByUses(const Value *Loaded, TypeVotes &Votes,
                       bool IsPart = false) {
  for (const User *U : Loaded->users()) {
    if (!IsPart && isa<ExtractElementInst, ShuffleVectorInst>(U))
      voteByUses(U, Votes, /*IsPart=*/true);
    else if (isa<BitCastInst>(U) && !U->use_empty())
      vote(U->getType(),
           any_of(U->users(), isSignedOperation)
               ? *find_if(U->users(), isSignedOperation)
               : nullptr,
           Votes);
    else
      vote(Loaded->getType(), U, Votes);
  }
}

static ScalarType chooseScalar(ArrayRef<Access> Accesses,
                               const Environment &Env) {
  const bool IsText = Env.has(Native::SourceText);
  TypeVotes Votes;
  bool WritesIntegers = false;
  for (const auto [Call, Code] : Accesses) {
    const Value *V = Call->getAccessed();
    if (Code == OpCode::BufferAtomic && !V->getType()->isFloatingPointTy())
      return ScalarType::U32;
    const Value *Source =
        isa<BitCastInst>(V) ? cast<User>(V)->getOperand(0) : V;
    WritesIntegers |= Code == OpCode::BufferStore &&
                      Source->getType()->isIntOrIntVectorTy(32);
    if (!IsText)
      vote(V->getType(), nullptr, Votes);
    else if (Code == OpCode::BufferStore)
      vote(Source->getType(), Source, Votes);
    else
      voteByUses(V, Votes);
  }
  // As a float, a small integer is a denormal that a driver may flush.
  if (!WritesIntegers &&
      Votes.Float + IsText > std::max(Votes.Unsigned, Votes.Signed))
    return ScalarType::F32;
  return Votes.Signed > Votes.Unsigned ? ScalarType::I32 : ScalarType::U32;
}

static unsigned chooseWidth(const Resource &R, ArrayRef<Access> Accesses) {
  if (R.Descriptor == Descriptor::UniformBuffer)
    return RowSize / WordSize;
  // A vector that ends past the buffer may read as zero altogether, so the size
  // must be known to be a multiple of it.
  const unsigned Unit = R.Stride ? R.Stride : R.Size;
  uint64_t Alignment = Unit ? MinAlign(Unit, RowSize) : WordSize;
  unsigned Widest = 1;
  for (const auto [Call, Code] : Accesses) {
    if (Code == OpCode::BufferAtomic)
      return 1;
    Type *T = Call->getAccessedType();
    Widest = std::max(Widest,
                      getWidth(T->isArrayTy() ? T->getArrayElementType() : T));
    Alignment = MinAlign(Alignment, foldIndex(Call->getAddress()).Stride);
  }
  return std::clamp<unsigned>(Alignment / WordSize, 1, bit_ceil(Widest));
}

static unsigned chooseSize(const Resource &R, ArrayRef<Access> Accesses,
                           const Environment &Env) {
  // Every device has this many bytes in a record, after the shader group's
  // handle.
  constexpr unsigned LeastRecord = 4096 - 32;
  if (R.Descriptor == Descriptor::StorageBuffer)
    return 0;
  const unsigned Indexed =
      R.Descriptor == Descriptor::UniformBuffer
          ? std::min(MaxUniformBufferSize, Env.Limits[Limit::UniformBufferSize])
      : R.Descriptor == Descriptor::ShaderRecord
          ? LeastRecord
          : Env.getSafeLimit(Limit::PushConstantsSize);
  uint64_t Size = std::max(R.Size, WordSize);
  for (const Access &A : Accesses) {
    const BufferAddress Address = foldIndex(A.Call->getAddress());
    Size = std::max(
        {Size,
         uint64_t(Address.Offset) + getAccessSize(A.Call->getAccessedType()),
         uint64_t(Address.Stride && !R.Size ? Indexed : 0)});
  }
  return std::min<uint64_t>(Size, MaxUniformBufferSize);
}

/// Ends a uniform buffer that is past the device's limit after the last row
/// that is read. Returns false if it fits as it is, or if any row may be read.
static bool cutToLimit(Resource &R, ArrayRef<Access> Accesses,
                       const Environment &Env) {
  if (R.Descriptor != Descriptor::UniformBuffer ||
      R.Size <= Env.Limits[Limit::UniformBufferSize] ||
      any_of(Accesses, [](const Access &A) {
        return foldIndex(A.Call->getAddress()).Stride;
      }))
    return false;
  R.Size = R.DeclaredSize = 0;
  R.Size = alignTo(chooseSize(R, Accesses, Env), RowSize);
  return true;
}

PreservedAnalyses ChooseViewsPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || none_of(IF->Resources, std::mem_fn(&Resource::isBuffer)))
    return PreservedAnalyses::all();
  SmallVector<BufferUses, 8> AllUses(IF->Resources.size());
  forEachOp(M, OpCode::Handle, [&](const ShaderOp &Handle, OpCode) {
    const unsigned Index = static_cast<const HandleOp &>(Handle).getResource();
    if (!IF->Resources[Index].isBuffer())
      return;
    for (const User *U : Handle.users())
      if (const OpCode Code = getOpCode(U); BufferAccessOp::hasCode(Code))
        AllUses[Index].Accesses.push_back(
            {static_cast<const BufferAccessOp *>(U), Code});
      else
        AllUses[Index].AsksForSize |= Code == OpCode::BufferSize;
  });

  uint64_t SpareBlocks = countSpareBlocks(*IF, Env);
  for (auto [R, Uses] : zip_equal(IF->Resources, AllUses)) {
    if (!R.isBuffer())
      continue;
    R.View = BufferView();
    const bool HasMembers =
        !cutToLimit(R, Uses.Accesses, Env) && R.Layout != Unassigned;
    if (HasMembers && Env.has(Native::ExplicitOffsets)) {
      if (fitsExplicitOffsets(*IF, R, Uses)) {
        R.View.Layout = R.Layout;
        continue;
      }
    } else if (HasMembers && !Uses.Accesses.empty()) {
      chooseRules(*IF, R, Uses, Env, SpareBlocks);
    }
    R.View.Scalar = chooseScalar(Uses.Accesses, Env);
    R.View.Width = chooseWidth(R, Uses.Accesses);
    R.View.Size = chooseSize(R, Uses.Accesses, Env);
  }
  return PreservedAnalyses::all();
}
