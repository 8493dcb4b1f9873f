//===- Context.h - The state of one lowering --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the state of the SPIR-V lowering, which maps each id to its value
/// and gives checked access to the current instruction's operands.
///
/// The first failure is remembered, and ends the lowering once the instruction
/// is done. Until then each accessor still gives something of the kind that was
/// asked for, so that its caller needs no check.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_SPIRV_CONTEXT_H
#define SHADEROPT_LIB_FRONTENDS_SPIRV_CONTEXT_H

#include "KeptModule.h"
#include "TypeInfo.h"
#include "shaderopt/Frontends/SPIRV.h"
#include "shaderopt/IR/Registers.h"
#include "llvm/Support/Allocator.h"

namespace shaderopt::spirv {

class Variable;
struct AccessPath;

/// The value of an id: a list of leaves, or else an access path.
struct Object {
  const TypeInfo *Type = nullptr;
  llvm::Value *const *Leaves = nullptr;
  /// What a pointer points at, or the descriptor that an image came from.
  const AccessPath *Where = nullptr;
  /// Set instead of both, if a snippet gave it as one value of a SPIR-V type.
  llvm::Value *Whole = nullptr;
};

/// What is known about the result of an instruction.
struct Definition {
  Object Value;
  /// The type that it declares.
  TypeInfo *Declared = nullptr;
  /// The block that computed it; null if it is valid everywhere.
  llvm::BasicBlock *Block = nullptr;
  const ParsedInstruction *Name = nullptr;
  Decorations *Decor = nullptr;
  /// A label's number among the blocks of its function.
  uint32_t BlockIndex = 0;
  /// The id that a parameter stands for in the call that is being inlined.
  uint32_t Argument = 0;
  /// A specialization constant's index in the interface.
  uint32_t SpecIndex = 0;
  /// A constant's value when nothing is specialized, if that is known.
  llvm::Constant *Default = nullptr;
  /// The variable that a pointer points into.
  Definition *Root = nullptr;
  /// For such a root, its OpVariable; null for a parameter.
  const ParsedInstruction *Variable = nullptr;
  /// How a variable is used: see surveyVariables().
  const ParsedInstruction *OnlyContent = nullptr;
  bool IsIndexed = false;
  bool IsRewritten = false;
  /// Whether a load asks to see what other invocations have written.
  bool SeesOthers = false;
  /// Whether it is one of Context::Tables, which has its content already.
  bool SharesTable = false;

  /// Whether it is the base of an access chain.
  bool IsEntered = false;
  /// Whether anything but a store uses it.
  bool IsRead = false;
  /// Whether a matrix, an array or a struct in it is loaded or stored whole.
  bool IsAccessedWhole = false;
  /// Whether it may hold a value that is neither a constant nor a copy of
  /// read-only memory.
  bool HoldsComputed = false;
  /// Whether it is a variable or a constant that only snippets use.
  bool IsKept = false;
  /// Whether the host can change the value of a constant.
  bool IsSpecialized = false;
  bool IsNonSemantic = false;
  bool IsRelaxed = false;
  /// Whether it has a decoration that asks for an exact way of computing.
  bool HasExactMode = false;
  bool IsPrecise = false;
  bool IsNonUniform = false;
};

/// The value for \p Key in a table of pairs.
template <typename K, typename V, size_t N>
std::optional<V> lookUp(const std::pair<K, V> (&Table)[N], K Key) {
  for (const auto &[Known, Value] : Table)
    if (Known == Key)
      return Value;
  return std::nullopt;
}

/// Whether \p Word has any bit of one of SPIR-V's masks.
template <typename E> bool hasBits(uint32_t Word, E Mask) {
  return Word & static_cast<uint32_t>(Mask);
}

/// The scalar or vector types that an operand may have.
enum class TypeClass : uint8_t { Bool, Int, Float, Number, Any };

class Context {
public:
  Context(const Binary &Input, Keeping Level, ShaderBuilder &B, Interface &IF);
  ~Context();

  const Binary &Input;
  Interface &IF;
  ShaderBuilder &B;
  Registers Regs;
  const Keeping Level;
  KeptModule Kept;
  SmallVector<spv::Capability, 8> Capabilities;
  bool keeps() const { return Level != Keeping::Nothing; }
  /// Whether instructions may be carried through the IR as snippets.
  bool mayRide() const { return Level > Keeping::Declarations; }
  /// Whether the memory model is Vulkan's, and whether anything is `Volatile`.
  bool HasVulkanModel = false, HasVolatile = false;
  /// Whether the entry point has a mode that LLVM's arithmetic would not obey.
  bool HasFloatMode = false;
  /// Whether the output's version forbids the offsets and strides that the
  /// input's allows in private variables.
  bool ForbidsLocalLayouts = false;
  /// Whether it is of one of a vendor's own stages.
  bool IsVendorStage = false;
  /// All instructions before this one are declarations.
  const ParsedInstruction *FirstFunction = nullptr;
  /// The access path of each pointer and descriptor that only snippets use.
  const AccessPath *KeptPath;
  /// The source files, by the id of their name or of their DebugSource.
  llvm::DenseMap<uint32_t, llvm::DIFile *> Files;
  /// Whether instructions get the lines of the listing.
  bool UsesListing = false;
  /// The stage of the entry point that is being lowered.
  Stage EntryStage = Stage::Compute;
  /// Whether the entry point has transform feedback.
  bool HasXfb = false;
  /// Whether it asks to keep signed zeros, infinities and NaNs everywhere.
  bool IsAllPrecise = false;
  /// Whether a variable or parameter that may hold a device address has the
  /// decoration `Coherent`, or `Volatile`. It then applies to all addresses.
  bool HasCoherentAddresses = false, HasVolatileAddresses = false;
  /// Set by each wave operation, for the control flow around it.
  bool SawWaveOp = false;

  //===--------------------------------------------------------------------===//
  // Failure
  //===--------------------------------------------------------------------===//

  template <typename... Ts> void fail(ErrorFormat Format, Ts &&...Args) {
    if (!failed())
      fail(makeError(Format, std::forward<Ts>(Args)...));
  }
  /// Does nothing if \p Cause is success.
  void fail(Error Cause);
  /// Refuses an enumerant by its name.
  void refuse(OperandKind Kind, uint32_t Value);
  bool failed() const { return bool(Failure); }
  Error takeError() const { return Failure.get(); }

  /// Counts work that inlining or a large type multiplies, and fails past the
  /// limit. Returns whether the lowering may go on.
  bool spend(uint64_t Steps = 1);
  /// Fails now if \p Steps more would pass that limit, and spends nothing.
  void checkBudget(uint64_t Steps) {
    if (Steps > Budget)
      spend(Steps);
  }

  //===--------------------------------------------------------------------===//
  // Ids
  //===--------------------------------------------------------------------===//

  /// The instruction that defines \p Id; an OpNop if there is none.
  const ParsedInstruction &instruction(uint32_t Id);
  Definition &definition(const ParsedInstruction &I);
  Definition &definition(uint32_t Id) { return definition(instruction(Id)); }

  /// The text of an id's OpName, or "".
  std::string name(uint32_t Id);
  const Decorations &decorations(uint32_t Id);
  const Decorations &decorations(uint32_t Struct, uint32_t Member) const;
  Decorations &editDecorations(uint32_t Id);
  Decorations &editDecorations(uint32_t Struct, uint32_t Member);

  const TypeInfo &type(uint32_t Id);
  /// The value of \p Id, for a use at the builder's insertion point.
  Object object(uint32_t Id);
  /// The same, but it has no leaves if a snippet would have to compute them.
  Object peek(uint32_t Id);
  /// The leaves of \p Id, which must have the type \p T.
  ArrayRef<llvm::Value *> leaves(uint32_t Id, const TypeInfo &T);
  /// The leaves of the value of \p T that is all zero.
  ArrayRef<llvm::Value *> zero(const TypeInfo &T);

  /// Forgets the values that belong to the last entry point.
  void forgetInstructions();
  /// Checks that each value's definition dominates its uses.
  void checkDominance(llvm::Function &F);

  //===--------------------------------------------------------------------===//
  // The current instruction
  //===--------------------------------------------------------------------===//

  void enter(const ParsedInstruction &I);
  /// Lets an OpSpecConstantOp stand for the instruction that it names.
  void unwrap() { Opcode = spv::Op(Words.consume_front()); }
  const ParsedInstruction &current() const { return *Current; }
  spv::Op opcode() const { return Opcode; }
  /// The operands after the result. The parser has checked their number.
  ArrayRef<uint32_t> words() const { return Words; }
  uint32_t word(unsigned N) const { return Words[N]; }

  /// Operand \p N, which must be a single leaf.
  llvm::Value *value(unsigned N);
  llvm::Value *value(unsigned N, llvm::Type *T);
  llvm::Value *value(unsigned N, TypeClass Class);
  /// Operand \p N, an integer scalar of any width, as an `i32`.
  llvm::Value *index(unsigned N, bool IsSigned = true);
  /// Operand \p N, an integer constant.
  uint32_t constant(unsigned N);
  /// Operand \p N, a pointer or something opaque.
  const AccessPath &path(unsigned N);

  const TypeInfo &resultType() { return type(Current->ResultType); }
  /// The result's type, which must be a single leaf.
  llvm::Type *resultLeaf();
  llvm::Type *resultLeaf(TypeClass Class);

  /// Each gives the current instruction its result, and checks its type.
  /// @{
  void define(llvm::Value *V);
  void define(const AccessPath &P);
  void defineLeaves(ArrayRef<llvm::Value *> Leaves);
  void defineCopy(const Object &O);
  void defineWhole(llvm::Value *V);
  /// @}

  //===--------------------------------------------------------------------===//
  // Building
  //===--------------------------------------------------------------------===//

  /// Builds an operation and verifies it. An absent operand is null.
  llvm::Value *createOp(OpCode Code, llvm::Type *Result,
                        ArrayRef<llvm::Value *> Operands);
  /// Builds an operation that has the current instruction's result, if any, and
  /// its operands from \p First on.
  void forward(OpCode Code, unsigned First = 0);
  template <typename E> llvm::Value *immediate(E Case) {
    return B.getIndex(static_cast<uint32_t>(Case));
  }
  /// A name for a global variable that the OpName of \p Id suggests.
  std::string globalName(uint32_t Id);

  template <typename T> T *allocate(const T &Value) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (Allocator.Allocate<T>()) T(Value);
  }
  template <typename T> ArrayRef<T> allocateCopy(ArrayRef<T> Values) {
    return Values.copy(Allocator);
  }
  /// Makes a Variable that lives as long as the context.
  template <typename T, typename... Ts> T &create(Ts &&...Args) {
    auto Made = std::make_unique<T>(*this, std::forward<Ts>(Args)...);
    return static_cast<T &>(*Variables.emplace_back(std::move(Made)));
  }

  /// The first register that no variable has.
  unsigned NextRegister = 0;
  /// Stands for all memory that device addresses reach, once one is used.
  Variable *DeviceMemory = nullptr;
  /// The constant tables, by their content and their type.
  llvm::DenseMap<std::pair<const ParsedInstruction *, const TypeInfo *>,
                 Variable *>
      Tables;
  /// The types of Interface::Types that have been made, by SPIR-V type and by
  /// the layout of the matrices in it.
  llvm::DenseMap<std::pair<const TypeInfo *, uint64_t>, unsigned> Layouts;
  /// The resources that have been made, by set, binding and descriptor.
  llvm::DenseMap<std::tuple<uint32_t, uint32_t, unsigned>, unsigned> Bindings;

private:
  struct RemoteUse {
    llvm::BasicBlock *Def, *Use;
    const ParsedInstruction *User;
    uint32_t Id;
  };

  void setResult(const Object &O);
  void appendZero(const TypeInfo &T, SmallVectorImpl<llvm::Value *> &Leaves);
  llvm::Type *checkClass(llvm::Type *T, TypeClass Class, uint32_t Id);

  /// Stands for the definition of an id that has none.
  const ParsedInstruction Nop;
  llvm::BumpPtrAllocator Allocator;
  /// One for each instruction, and a last one for undefined ids.
  std::vector<Definition> Definitions;
  llvm::DenseMap<uint64_t, Decorations *> MemberDecorations;
  llvm::DenseMap<const TypeInfo *, ArrayRef<llvm::Value *>> Zeros;
  SmallVector<std::unique_ptr<Variable>, 0> Variables;
  SmallVector<RemoteUse, 0> RemoteUses;

  const ParsedInstruction *Current = nullptr;
  spv::Op Opcode = spv::Op::OpNop;
  ArrayRef<uint32_t> Words;
  uint64_t Budget;
  FirstError Failure;

  /// What accessors give after a failure.
  TypeInfo StandInType;
  llvm::Value *StandInValue;
  const AccessPath *StandInPath;
};

} // namespace shaderopt::spirv

#endif // SHADEROPT_LIB_FRONTENDS_SPIRV_CONTEXT_H
