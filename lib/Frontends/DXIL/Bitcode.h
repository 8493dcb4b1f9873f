//===- Bitcode.h - A checked LLVM module ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the flat tables that hold a DXIL program's bitcode. They are far
/// cheaper to build than an llvm::Module, and only the parts that are needed
/// ever become IR.
///
/// The reader has checked every index and every type, so its users need not. It
/// has not checked that definitions dominate uses, nor that phis match the
/// control-flow graph.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_BITCODE_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_BITCODE_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/FMF.h"
#include "llvm/Support/Allocator.h"
#include <optional>

namespace llvm {
class Constant;
class LLVMContext;
class Type;
} // namespace llvm

namespace shaderopt::dxil::bc {

/// An index into `Module::Values`. Unlike the file's numbers, these do not
/// start again in each function.
using ValueID = uint32_t;
/// An index into `Module::Nodes`.
using NodeID = uint32_t;
constexpr uint32_t None = ~0U;

enum class ValueKind : uint8_t {
  Undef,
  Zero,
  Scalar,      ///< `Data` holds the bits of an integer or a float.
  Aggregate,   ///< `Data` indexes `Composites`, whose elements are values.
  Sequence,    ///< Likewise, but the elements are the bits of scalars.
  PointerCast, ///< Likewise; the element is a pointer.
  Address,     ///< Likewise; the elements are a `getelementptr`'s operands.
  Variable,    ///< `Data` indexes `Variables`.
  Function,    ///< `Data` indexes `Functions`.
  Argument,    ///< `Data` is its position.
  Instruction, ///< `Data` indexes `Instructions`.
};

/// In `Value::UsedParts`, a use of the whole value.
constexpr uint8_t AllParts = 0xFF;

struct Value {
  /// Pointers are opaque, whatever the file says.
  llvm::Type *Ty;
  uint64_t Data;
  ValueKind Kind;
  /// A bit for each member that an `extractvalue` reads; zero if it is unused.
  uint8_t UsedParts = 0;

  bool isConstant() const { return Kind < ValueKind::Argument; }
};

struct Composite {
  ArrayRef<uint64_t> Elements;
  /// For an address, the type that is indexed.
  llvm::Type *IndexedTy = nullptr;
  bool InBounds = false;
};

struct Variable {
  ValueID ID;
  llvm::Type *Ty;
  ValueID Initializer;
  bool IsConstant, IsInternal, HasUnnamedAddress;
  /// One more than the logarithm of the alignment; zero for none.
  uint8_t Alignment;
  StringRef Name;
};

/// An attribute of a function: a `bitc::AttributeKindCodes`, or else a string.
struct Attribute {
  unsigned Kind;
  uint64_t Number;
  StringRef Key, Text;
};

/// A range of `Module::Instructions`, which ends with a terminator.
struct Block {
  uint32_t Begin, End;
};

struct Function {
  ValueID ID;
  unsigned TypeID;
  llvm::Type *ResultTy;
  ArrayRef<llvm::Type *> ParameterTys;
  bool HasBody, IsInternal;
  ArrayRef<Attribute> Attributes;
  StringRef Name;
  ValueID FirstArgument = 0;
  ArrayRef<Block> Blocks;

  bool isOperation() const { return !HasBody && Name.starts_with("dx.op."); }

  /// The value of a string attribute, if the function has it.
  std::optional<StringRef> getAttribute(StringRef Key) const;
};

/// The opcode of a call that only carries debug information.
constexpr uint8_t DebugCall = 0;

/// Operands are values, in LLVM's order, with these exceptions:
///
///     call                       callee, arguments
///     phi                        (value, block)...
///     br                         block, or block, block, condition
///     switch                     value, block, (constant, block)...
///     extractvalue, insertvalue  values, then literal indices
struct Instruction {
  /// One of `llvm::Instruction`'s.
  uint8_t Opcode;
  /// A comparison's predicate, or an `atomicrmw`'s operation.
  uint8_t Variant = 0;
  /// The bits that the file has for `fast`, `nsw`, `inbounds` and the like.
  uint8_t Flags = 0;
  /// One more than the logarithm of the alignment; zero for none.
  uint8_t Alignment = 0;
  ValueID Result = None;
  /// The byte of the bitcode at which it starts.
  uint32_t Offset = 0;
  /// The first of its `Module::Attachments`.
  uint32_t FirstAttachment = None;
  ArrayRef<uint32_t> Operands;
  /// The type that is allocated or indexed.
  llvm::Type *MemoryTy = nullptr;

  llvm::FastMathFlags getFastMathFlags() const;
};

struct Attachment {
  uint32_t Instruction;
  StringRef Kind;
  NodeID Node;
};

enum class NodeKind : uint8_t { String, Value, Tuple, DistinctTuple, Debug };

/// A piece of metadata.
struct Node {
  NodeKind Kind;
  ValueID Value = None;
  StringRef Text;
  /// `None` stands for `null`. With `Detail::Lines`, a scope has its file here,
  /// and a file its name and its text.
  ArrayRef<NodeID> Operands;
};

/// The source location of an instruction. Line 0 means that it has none.
struct Location {
  uint32_t Line = 0, Column = 0;
  /// Not checked.
  NodeID Scope = None;
};

struct NamedNode {
  StringRef Name;
  ArrayRef<NodeID> Operands;
};

/// The name of a value or, if `Function` is set, of a block of that function.
struct LocalName {
  uint32_t Function, ID;
  StringRef Name;
};

struct Module {
  /// The byte of the file at which the bitcode starts.
  uint64_t FileOffset = 0;
  StringRef Triple, DataLayout;
  SmallVector<std::pair<StringRef, llvm::Type *>, 16> NamedTypes;
  SmallVector<Value, 0> Values;
  SmallVector<Composite, 4> Composites;
  SmallVector<Variable, 4> Variables;
  SmallVector<Function, 16> Functions;
  SmallVector<Instruction, 0> Instructions;
  SmallVector<Attachment, 0> Attachments;
  /// For each instruction, up to the last that has one.
  SmallVector<Location, 0> Locations;
  SmallVector<Node, 0> Nodes;
  SmallVector<NamedNode, 8> NamedNodes;
  SmallVector<LocalName, 0> LocalNames;
  /// Owns what the strings and arrays above point to, unless the input does.
  llvm::BumpPtrAllocator Storage;

  /// The value of \p ID, without sign, if it is an integer constant.
  std::optional<uint64_t> getInteger(ValueID ID) const;

  /// Member \p Index of a constant structure, if that is an integer.
  std::optional<uint64_t> getIntegerMember(ValueID ID, unsigned Index) const;

  /// What \p ID is a cast of, through any number of constant casts.
  ValueID stripPointerCasts(ValueID ID) const;

  /// The operands of named metadata; empty if it is absent.
  ArrayRef<NodeID> getNamedNode(StringRef Name) const;

  ArrayRef<Instruction> getInstructions(Block B) const {
    return ArrayRef(Instructions).slice(B.Begin, B.End - B.Begin);
  }

  ArrayRef<Attachment> getAttachments(const Instruction &I) const;

  /// The metadata of this \p Kind on \p I, or `None`.
  NodeID getAttachment(const Instruction &I, StringRef Kind) const;

  /// Builds a constant of kind `Zero`, `Scalar`, `Aggregate` or `Sequence`.
  /// \p GetMember builds the members of an aggregate.
  llvm::Constant *
  buildConstant(ValueID ID,
                llvm::function_ref<llvm::Constant *(ValueID)> GetMember) const;
};

enum class Detail : uint8_t {
  Meaning, ///< Types, blocks and instructions get no names.
  Types,   ///< No code; but named structures of one shape stay distinct.
  Names,
  Lines, ///< As `Meaning`, with the locations of the debug information.
};

/// Whether \p Bytes are LLVM bitcode for a DXIL target.
bool isDXIL(ArrayRef<uint8_t> Bytes);

/// Reads bitcode as DXC or today's LLVM writes it. It starts at byte \p Base of
/// the file that errors speak of, and must outlive \p M.
Error read(ArrayRef<uint8_t> Bytes, uint64_t Base, Detail Wanted,
           llvm::LLVMContext &Context, Module &M);

} // namespace shaderopt::dxil::bc

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_BITCODE_H
