//===- BitcodeReader.h - Reads and checks bitcode ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the bitcode reader, which checks every record as it fills the
/// tables of Bitcode.h.
///
/// LLVM's own reader is not used, since it trusts its input: damaged files
/// crash it or exhaust memory.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_BITCODEREADER_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_BITCODEREADER_H

#include "Bitcode.h"
#include "Bitstream.h"
#include "llvm/ADT/DenseMap.h"

namespace shaderopt::dxil::bc {

/// After a failure each method still returns something that is safe to use, so
/// a record is read to its end without a check after every field.
class Reader {
public:
  Reader(ArrayRef<uint8_t> Bytes, Detail Wanted, llvm::LLVMContext &Context,
         Module &M)
      : In(Bytes), Wanted(Wanted), Context(Context), M(M) {}

  Error read();

private:
  using Header = Bitstream::BlockHeader;

  struct TypeEntry {
    /// For a function, its result.
    llvm::Type *Ty;
    ArrayRef<llvm::Type *> ParameterTys;
    bool IsFunction = false;
    /// The nesting depth of its arrays, vectors and structures.
    uint8_t Depth = 0;
    /// The number of types that a recursive walk over it visits.
    uint32_t Weight = 1;
    /// Like `Weight`, but counts each element of an array. It saturates.
    uint32_t Expansion = 1;
  };

  /// Maps the numbers in a function's block to IDs. The module's values come
  /// first, and then the function's own.
  struct Numbering {
    uint32_t NumShared = None, FirstOwn = 0;
    uint32_t resolve(uint64_t N) const {
      const uint64_t ID = N < NumShared ? N : N - NumShared + FirstOwn;
      return N >= None || ID >= None ? None - 1 : static_cast<uint32_t>(ID);
    }
  };

  /// An operand, and the type that its definition must turn out to have.
  struct TypedID {
    ValueID ID;
    llvm::Type *Ty;
  };

  template <typename T> llvm::MutableArrayRef<T> allocate(size_t Size) {
    return {M.Storage.Allocate<T>(Size), Size};
  }
  StringRef copyText(ArrayRef<uint64_t> Chars);
  ValueID addValue(ValueKind Kind, llvm::Type *Ty, uint64_t Data) {
    M.Values.push_back({Ty, Data, Kind});
    return M.Values.size() - 1;
  }
  uint8_t takeAlignment() { return checkAlignment(In.take()); }
  uint8_t checkAlignment(uint64_t Encoded);

  // ReadModule.cpp
  void readModule(const Header &H);
  void readStringTable();
  void readModuleBlock(const Header &H);
  void readModuleRecord();
  void readAttributeGroups(const Header &H);
  void readAttributeLists(const Header &H);
  StringRef takeSymbolName();
  void readVariable();
  void readPrototype();
  void readSymbols(const Header &H, uint32_t FunctionIndex);
  void checkGlobals();

  // ReadConstants.cpp
  void readTypes(const Header &H);
  TypeEntry readType(StringRef Name);
  TypeEntry readAggregateType(StringRef Name);
  llvm::Type *getPointerType(uint64_t AddressSpace);
  const TypeEntry &getType(uint64_t ID);
  llvm::Type *getValueType(uint64_t ID);
  llvm::Type *takeType() { return getValueType(In.take()); }
  void readConstants(const Header &H);
  void readConstant(const TypeEntry &Entry);
  void readComposite(ValueKind Kind, const TypeEntry &Entry);
  void readAddress(llvm::Type *Ty);
  bool isValidConstant(const Value &V);
  bool isValidAddress(const Value &V);
  llvm::Type *getIndexedType(llvm::Type *Ty, ValueID Index);

  // ReadMetadata.cpp
  void readMetadata(const Header &H);
  void readStrings();
  void readDebugNode();
  void readLocation();
  ArrayRef<NodeID> takeNodes(unsigned Bias);
  bool isTupleOrDebug(NodeID ID) const;
  void checkNodes(size_t First);
  void readKinds();
  void readAttachments(const Header &H, size_t FirstInstruction);

  // ReadFunction.cpp
  void readFunction(const Header &H);
  void readFunctionBlock(const Header &H, size_t FirstInstruction);
  void finishFunction();
  const Instruction &addInstruction();
  llvm::Type *readInstruction(Instruction &I);
  llvm::Type *readArithmetic(Instruction &I);
  llvm::Type *readCast(Instruction &I);
  llvm::Type *readCompare(Instruction &I);
  llvm::Type *readSelect(Instruction &I);
  llvm::Type *readMemberAccess(Instruction &I);
  llvm::Type *readVectorAccess(Instruction &I);
  llvm::Type *readAlloca(Instruction &I);
  llvm::Type *readElementPointer(Instruction &I);
  llvm::Type *readLoadOrStore(Instruction &I);
  llvm::Type *readAtomic(Instruction &I);
  llvm::Type *readCall(Instruction &I);
  llvm::Type *readPhi(Instruction &I);
  llvm::Type *readTerminator(Instruction &I);
  void readSwitch();
  ValueID resolveRelative(uint64_t Distance) const;
  llvm::Type *addOperand(ValueID ID, llvm::Type *Ty, uint8_t Parts = AllParts);
  llvm::Type *takeOperand(llvm::Type *Ty);
  TypedID takeTypedID();
  llvm::Type *takeTypedOperand();
  void takePointerOperand();
  void takeBlock();
  llvm::Type *guessPointee(ValueID Pointer) const;
  llvm::Type *failType(const Twine &Cause);

  Bitstream In;
  const Detail Wanted;
  llvm::LLVMContext &Context;
  Module &M;

  /// Set for current LLVM's format, which keeps all names in one table.
  std::optional<StringRef> StringTable;
  SmallVector<TypeEntry, 48> Types;
  TypeEntry BadType{};
  SmallVector<std::pair<uint64_t, ArrayRef<Attribute>>, 8> AttributeGroups;
  SmallVector<ArrayRef<Attribute>, 8> AttributeLists;
  /// Few modules have attachments, so the names of their kinds are read late.
  std::optional<Header> KindBlock;
  llvm::SmallDenseMap<uint32_t, StringRef> Kinds;
  Numbering ValueNumbers, NodeNumbers;

  /// The function whose body is being read, or comes next.
  size_t Current = 0;
  size_t DeclaredBlocks = 0;
  Location LastLocation;
  SmallVector<Block, 32> Blocks;
  SmallVector<uint32_t, 32> Operands;
  SmallVector<TypedID, 16> ForwardUses;
};

/// Undoes the encoding that keeps the sign in the lowest bit.
inline uint64_t decodeSigned(uint64_t Field) {
  if (Field == 1)
    return uint64_t{1} << 63;
  return Field & 1 ? 0 - (Field >> 1) : Field >> 1;
}

} // namespace shaderopt::dxil::bc

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_BITCODEREADER_H
