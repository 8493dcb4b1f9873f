//===- ModuleBuilder.h - Assembles a SPIR-V module --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Holds the sections of a module as words, shares types and constants, and
/// knows nothing of LLVM IR.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_MODULEBUILDER_H
#define SHADEROPT_LIB_TARGETS_SPIRV_MODULEBUILDER_H

#include "Requirements.h"
#include "SharedIds.h"
#include "shaderopt/Support/Error.h"
#include <array>

namespace llvm {
class Value;
} // namespace llvm

namespace shaderopt::spirv::writer {

class ModuleBuilder {
public:
  explicit ModuleBuilder(uint32_t Version);

  bool isAtLeast(unsigned Major, unsigned Minor) const {
    return Version >= makeVersion(Major, Minor);
  }
  Id createId() { return Id(Bound++); }
  /// All ids so far are below this one.
  Id getBound() const { return Id(Bound); }
  void require(spv::Capability C) { Needs.require(C); }

  /// Names the instruction that is being written, or none, for errors.
  void setCurrent(const llvm::Value *V) { Current = V; }
  /// Refuses the shader. Writing may go on, with the id that this returns,
  /// since finish() gives only the first failure.
  Id fail(Error Cause);
  Id fail(ErrorKind Kind, const Twine &Message) {
    return fail(makeError(Kind, Message));
  }
  Id fail(const Twine &Message) {
    return fail(ErrorKind::Unsupported, Message);
  }
  bool hasFailed() const { return bool(Failure); }

  /// \name Types and constants
  /// Equal ones are shared.
  /// @{
  Id getType(spv::Op Opcode, Operands Ops = {});
  Id getIntType(unsigned Bits, bool Signed = false);
  Id getFloatType(unsigned Bits);
  /// \p Scalar itself for one component.
  Id getVectorType(Id Scalar, unsigned Components);
  Id getPointerType(spv::StorageClass Class, Id Pointee);
  /// Unbounded if \p Length is 0. A \p Stride other than 0 is an explicit
  /// layout, which makes it another type.
  Id getArrayType(Id Element, unsigned Length, unsigned Stride = 0);
  /// A block whose one member starts at byte 0.
  Id getBlockType(Id Member, spv::Decoration Kind, bool Coherent = false);
  Id getConstant(spv::Op Opcode, Id Type, Operands Ops = {});
  Id getUInt(uint32_t Value);
  Id getString(StringRef Text);
  Id getInstructionSet(StringRef Name);
  /// @}

  /// \name Declarations
  /// @{
  /// One that is never shared. \p Type is None if it is a type itself.
  Id declare(spv::Op Opcode, Id Type, Operands Ops);
  Id declareVariable(spv::StorageClass Class, Id Type, Id Initial = Id::None);
  void decorate(Id Target, spv::Decoration Decoration);
  void decorate(Id Target, spv::Decoration Decoration, Operand Value);
  void decorateMember(Id Struct, unsigned Member, Operands Decoration);
  void setName(Id Target, StringRef Name);
  void setMemberName(Id Struct, unsigned Member, StringRef Name);
  void addEntryPoint(spv::ExecutionModel Model, Id Function, StringRef Name,
                     ArrayRef<Id> Variables);
  void addMode(Id Function, spv::ExecutionMode Mode, Operands Values = {});
  /// Makes the two functions that set names do nothing.
  void omitNames() { OmitsNames = true; }
  void useDeviceAddresses() { UsesAddresses = true; }
  /// @}

  /// \name Code
  /// @{
  Id emit(spv::Op Opcode, Id Type, Operands Ops);
  void emitVoid(spv::Op Opcode, Operands Ops = {});
  Id emitExtended(GLSLstd450 Instruction, Id Type, Operands Ops);
  /// For an instruction whose result depends only on its operands: gives an
  /// earlier one of this block if there is one. \p IsNew says which it was.
  Id emitOnce(spv::Op Opcode, Id Type, Operands Ops, bool *IsNew = nullptr);
  void startBlock(Id Label);
  /// Ends the function, and puts its variables at \p Position in the code.
  void endFunction(size_t Position);
  /// Where the next word of code goes, for patch().
  size_t getPosition() const { return Sections[Code].size(); }
  void dropCode(size_t Position) { Sections[Code].truncate(Position); }
  void patch(size_t Position, Id Value) {
    Sections[Code][Position] = uint32_t(Value);
  }
  /// @}

  Error finish(SmallVectorImpl<char> &Out);

  /// \name What another module has given
  /// @{

  enum Section : uint8_t {
    Preamble,
    EntryPoints,
    Modes,
    Strings,
    Sources,
    Names,
    Processes,
    Decorations,
    Declarations,
    Code,
    /// The variables of the current function, until it ends.
    Locals,
    NumSections
  };

  void append(Section S, spv::Op Opcode, Operands Head, Operands Tail = {});
  /// A declaration that is shared with those which have the same words and
  /// \p Tag. \p IsNew says whether there was none.
  Id getShared(spv::Op Opcode, Id Type, Operands Ops, uint32_t Tag,
               bool &IsNew);
  void keep(spv::Capability C) { Needs.keep(C); }
  void keepExtension(StringRef Name) { Needs.keepExtension(Name); }
  void setMemoryModel(spv::AddressingModel Addressing, spv::MemoryModel Model);
  bool hasVulkanModel() const { return Model == spv::MemoryModel::Vulkan; }
  bool omitsNames() const { return OmitsNames; }

  /// @}

private:
  /// The place of an instruction's id in the table of shared ones, which holds
  /// None if it is new. \p Tag tells apart instructions with equal words.
  Id &findShared(spv::Op Opcode, Id Type, Operands Ops, uint32_t Tag);

  uint32_t Version;
  uint32_t Bound = 1;
  std::array<SmallVector<uint32_t, 256>, NumSections> Sections;
  Requirements Needs;
  FirstError Failure;
  const llvm::Value *Current = nullptr;

  SharedIds Shared;
  std::array<Id, 64> SmallUInts = {};
  Id UIntType = Id::None;
  Id ExtendedSet = Id::None;
  SmallVector<std::pair<std::string, Id>, 1> Sets;
  spv::MemoryModel Model = spv::MemoryModel::GLSL450;
  Id CurrentBlock = Id::None;
  bool UsesAddresses = false;
  bool OmitsNames = false;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_MODULEBUILDER_H
