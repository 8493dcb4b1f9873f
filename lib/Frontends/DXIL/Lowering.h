//===- Lowering.h - Lowers DXIL to shader IR --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the class that lowers DXIL to IR. Every call is inlined, so that
/// the result has only entry points, and every handle and pointer can be traced
/// to its origin.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_LOWERING_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_LOWERING_H

#include "DebugLines.h"
#include "Graph.h"
#include "Program.h"
#include "shaderopt/Support/Error.h"

namespace shaderopt::dxil {

/// The most scalars in a variable.
constexpr uint64_t MaxScalars = 1 << 20;

/// DXIL's numbers for its operations.
enum class Operation : uint16_t {
#define DXIL_OP(Number, Name, ...) Name = (Number),
#include "Operations.def"
};

/// The lowered form of a DXIL value.
struct Slot {
  enum KindType : uint8_t {
    Unset,
    /// `V` is a scalar or a pointer.
    Plain,
    /// The scalars of a vector or an aggregate start at `Lowering::Parts[ID]`.
    Split,
    /// The other fields are a d3d::Handle's.
    Handle,
    /// Element `V` of a descriptor heap, before its type is known. `ID` is 1
    /// for the sampler heap.
    HeapEntry,
    /// Element `V` of resource `ID`, as a library's global gives it.
    Symbol,
    /// The zero in `dx.break.cond`, and the result of comparing it with zero.
    BreakWord,
    BreakCondition,
    /// `V` is a value of IR/HitObjects.h.
    HitObject,
  };

  KindType Kind = Unset;
  bool NonUniform = false;
  uint32_t ID = 0;
  llvm::Value *V = nullptr;
  llvm::Value *Index = nullptr;
  /// The source's block that defines it.
  uint32_t Block = 0;

  static Slot plain(llvm::Value *V) { return {Plain, false, 0, V}; }
  static Slot handle(const d3d::Handle &H) {
    return {Handle, H.NonUniform, H.Resource, H.V, H.Index};
  }
  d3d::Handle getHandle() const { return {V, ID, Index, NonUniform}; }
};

/// The first failure is kept and ends the translation. Until the current
/// instruction is done, queries still give values of the right types.
class Lowering {
public:
  Lowering(const bc::Module &Source, const Program &P, ShaderBuilder &B,
           Interface &IF);

  /// Lowers one shader, or any number of ray tracing shaders.
  Error run();

  /// Records an error at the current instruction, and returns null.
  std::nullptr_t fail(ErrorKind Kind, const Twine &Cause);
  std::nullptr_t fail(const Twine &Cause) {
    return fail(ErrorKind::Invalid, Cause);
  }
  /// Notes \p E, and returns whether it was success.
  bool check(Error E);
  bool failed() const { return bool(Failure); }

  /// \name Values (Values.cpp)
  /// @{

  /// The IR type for a DXIL scalar type. `half` means minimum precision, and
  /// becomes `float`, unless the program has native 16-bit types.
  llvm::Type *getScalarType(llvm::Type *Ty) {
    return Ty->isHalfTy() && !P.Has16BitTypes ? B.getFloatTy() : Ty;
  }
  Slot getSlot(bc::ValueID ID);
  /// A scalar or a pointer.
  llvm::Value *get(bc::ValueID ID) {
    const Slot &S = Slots[ID];
    if (S.Kind == Slot::Plain && isVisible(S))
      return S.V;
    return getSlowly(ID);
  }
  /// Element \p Index of a vector; a scalar or a pointer stands for each.
  llvm::Value *getPart(bc::ValueID ID, unsigned Index) {
    return Source.Values[ID].Ty->isVectorTy() ? getElement(ID, Index) : get(ID);
  }
  /// Appends the scalars of any value that is made of numbers.
  void getParts(bc::ValueID ID, SmallVectorImpl<llvm::Value *> &Out);
  void define(bc::ValueID ID, const Slot &S) {
    Slots[ID] = S;
    Slots[ID].Block = Current.Block;
  }
  /// Members that nothing uses may be null.
  void defineParts(bc::ValueID ID, ArrayRef<llvm::Value *> Values);
  /// The bits of a scalar as \p To, which is a type of the source.
  llvm::Value *createBitCast(llvm::Value *X, llvm::Type *To);
  /// @}

  /// \name Memory (Memory.cpp)
  /// @{

  /// A variable of \p Size bytes that another shader sees too. Both sides see
  /// plain words, so their types match whatever the source called them.
  llvm::GlobalVariable *createPayload(AddressSpace Space, uint64_t Size);
  /// The size in bytes of the variable, or the part of one, that \p Pointer
  /// points to.
  uint64_t getObjectSize(llvm::Value *Pointer);
  /// Copies the memory at \p Data into \p Payload, or if \p Back is set, from
  /// it.
  void copyPayload(llvm::GlobalVariable *Payload, llvm::Value *Data, bool Back);
  /// Lowers the global \p ID as the payload of an amplification shader.
  void placeInTaskPayload(bc::ValueID ID);
  /// @}

  /// Visits each call of \p Op in the module that has an operand.
  void forEachCall(Operation Op,
                   llvm::function_ref<void(const bc::Instruction &)> Visit);

  /// Call this after an operation that does not return.
  void endInvocation();

  const bc::Module &Source;
  const Program &P;
  Interface &IF;
  ShaderBuilder &B;
  d3d::Prologue Start;
  d3d::Varyings Varyings;
  d3d::Resources Resources;
  const Entry *Shader = nullptr;

  /// \name What operations remember
  /// @{

  /// For each signature and each of its IDs: the first row, and how many.
  std::array<SmallVector<std::pair<unsigned, unsigned>, 8>, 3> Elements;

  /// DXIL writes an output one component at a time. They are gathered here.
  struct PendingStore {
    /// An entry of `Elements`.
    std::pair<unsigned, unsigned> Rows;
    llvm::Value *Row = nullptr, *Vertex = nullptr;
    std::array<llvm::Value *, 4> Values = {};
  } Pending;
  void flushOutputs();

  /// The resource that views a heap with the properties of an annotation.
  llvm::SmallDenseMap<uint64_t, unsigned> HeapViews;
  /// The properties of the handles that 64-bit atomics use. Computed on demand.
  std::optional<SmallVector<uint64_t, 2>> WideAtomicViews;
  /// The instructions that allocate ray queries, in order. Computed on demand.
  SmallVector<const bc::Instruction *, 2> RayQueries;
  llvm::GlobalVariable *TaskPayload = nullptr;
  /// The group counts of a `DispatchMesh` that more code follows.
  llvm::AllocaInst *DeferredDispatch = nullptr;
  /// The outgoing payloads of this entry point, by address space and size.
  llvm::SmallDenseMap<std::pair<unsigned, uint64_t>, llvm::GlobalVariable *>
      Payloads;
  /// @}

  /// Whether the shader returns right after \p I.
  bool isLast(const bc::Instruction &I) const;

private:
  struct Frame;

  /// Where the lowering is.
  struct Position {
    Frame *Active = nullptr;
    const Graph *Blocks = nullptr;
    uint32_t Block = 0;
    const bc::Instruction *Instruction = nullptr;
  };

  /// How a type of the source lies in memory.
  struct Layout {
    /// Null if it holds anything but numbers. Vectors have become arrays.
    llvm::Type *Ty = nullptr;
    uint64_t NumScalars = 0;
  };

  // Lowering.cpp
  void spend(uint64_t Instructions);
  Error declareResources();
  Error declareSignatures();
  void lowerEntry(const Entry &E, StringRef Name);
  void passControlPointsThrough();
  void bindRayParameters(SmallVectorImpl<Slot> &Arguments);
  void finishEntry(llvm::Function &F);

  // Functions.cpp
  /// Leaves the builder where the function returns to.
  Slot lowerBody(const bc::Function &F, ArrayRef<Slot> Arguments);
  bool hasMinimumPrecision(const bc::Instruction &I) const;
  void addHints(const bc::Instruction &I);
  void lowerBlock(Frame &In);
  void lowerTerminator(const bc::Instruction &I, Frame &In);
  void lowerCall(const bc::Instruction &I);
  void startPhi(const bc::Instruction &I, Frame &In);
  void finishPhi(const bc::Instruction &I, Frame &In);
  bool findIncoming(const bc::Instruction &I, Frame &In,
                    SmallVectorImpl<bc::ValueID> &Values);
  Slot joinReturns(Frame &In);

  // Values.cpp
  bool isVisible(const Slot &S) const {
    return S.Block == Current.Block || S.Block == 0 ||
           Current.Blocks->dominates(S.Block, Current.Block);
  }
  llvm::Value *getSlowly(bc::ValueID ID);
  llvm::Value *getElement(bc::ValueID ID, unsigned Index);
  Slot getConstant(bc::ValueID ID);
  llvm::Constant *getData(bc::ValueID ID);
  llvm::Constant *convertData(llvm::Constant *C, llvm::Type *To);
  Layout getLayout(llvm::Type *Ty);
  /// Whether values of \p Ty are numbers, and few enough to be split.
  bool isSplittable(llvm::Type *Ty);
  void appendScalars(llvm::Constant *C, SmallVectorImpl<llvm::Value *> &Out);
  /// A handle or pointer like \p ID, if that is known yet. It builds nothing.
  Slot findModel(bc::ValueID ID);
  /// The value that stands for \p ID in a phi or select of handles or pointers
  /// of the same kind as \p Model.
  llvm::Value *getAlternative(bc::ValueID ID, const Slot &Model);
  static Slot withChoice(const Slot &Model, llvm::Value *Choice);

  // Instructions.cpp
  void lowerInstruction(const bc::Instruction &I);
  llvm::Value *lowerScalar(const bc::Instruction &I, llvm::Value *X,
                           llvm::Value *Y);
  llvm::Value *lowerCast(const bc::Instruction &I, llvm::Value *X);
  void lowerElementwise(const bc::Instruction &I);
  bool lowerBreakTest(const bc::Instruction &I);
  void lowerSelect(const bc::Instruction &I);
  void lowerMemberAccess(const bc::Instruction &I);
  void lowerVectorAccess(const bc::Instruction &I);

  // Memory.cpp
  Slot declareVariable(const bc::Variable &V);
  llvm::Type *getMemoryType(llvm::Type *Ty);
  Slot getAddress(llvm::Type *Ty, ArrayRef<bc::ValueID> Operands);
  Slot indexSymbol(Slot S, llvm::Type *Ty, ArrayRef<bc::ValueID> Indices);
  llvm::Value *offsetPointer(llvm::Value *Pointer, llvm::Type *Ty,
                             llvm::Value *Offset);
  void forEachScalar(llvm::Type *Ty, llvm::Value *Pointer,
                     llvm::function_ref<void(llvm::Type *, llvm::Value *)> Fn);
  llvm::Value *getWritablePointer(bc::ValueID ID);
  void lowerLoad(const bc::Instruction &I);
  void lowerStore(const bc::Instruction &I);
  void lowerAtomic(const bc::Instruction &I);
  void lowerMemory(const bc::Instruction &I);

  // HandleVariables.cpp
  /// The type that holds a handle or a hit object, or arrays of them; null for
  /// any other type.
  llvm::Type *getHandleMemoryType(llvm::Type *Ty);
  void storeHandle(const Slot &S, llvm::Value *Pointer);
  Slot loadHandle(llvm::Value *Pointer);

  FirstError Failure;
  Position Current;
  DebugLines Lines{Source};
  SmallVector<Slot, 0> Slots;
  SmallVector<llvm::Value *, 64> Parts;
  llvm::SmallDenseMap<llvm::Type *, Layout> Layouts;
  llvm::SmallDenseMap<bc::ValueID, llvm::Constant *> Aggregates;
  /// What has been stored in a variable of handles: one of each resource.
  struct StoredHandles {
    SmallVector<Slot, 2> Origins;
    bool IsRead = false;
  };
  llvm::SmallDenseMap<const llvm::Value *, StoredHandles, 1> HandleVariables;
  /// How many more instructions may be lowered.
  uint64_t Budget;
  bool HasDeadBlocks = false, IsIrreducible = false;
};

/// Lowers a call of a `dx.op` function.
void lowerOperation(Lowering &L, const bc::Instruction &I);

/// The name of the operation that \p I calls, or nothing.
StringRef getOperationName(const bc::Module &M, const bc::Instruction &I);

/// Dispatches the mesh at each return of an amplification shader whose dispatch
/// was deferred.
void finishDispatch(Lowering &L, llvm::Function &F);

} // namespace shaderopt::dxil

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_LOWERING_H
