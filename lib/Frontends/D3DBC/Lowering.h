//===- Lowering.h - Instructions to IR --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the class that lowers a decoded shader to IR. Lower.cpp implements
/// its operands, and LowerArithmetic.cpp, LowerTexture.cpp and LowerFlow.cpp
/// its instructions.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_LOWERING_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_LOWERING_H

#include "Constants.h"
#include "Products.h"
#include "Varyings.h"
#include "shaderopt/Support/Error.h"

namespace shaderopt::d3dbc {

/// Calls are expanded in place. Direct3D 9 allows four levels of them.
constexpr unsigned MaxCallDepth = 16;
/// The most instructions that all calls together may expand to.
constexpr unsigned MaxCalledInstructions = 1 << 16;

/// An instruction's lowering reads its sources and returns its result, which is
/// written afterwards. The first failure is kept and the lowering carries on
/// with zeros until the instruction ends, so readers need no checks.
class Lowering {
public:
  Lowering(const Program &Shader, const Options &Opts,
           const Surroundings &Around, ShaderBuilder &B, Interface &IF);

  Error run();

private:
  template <typename... Ts> void fail(ErrorFormat Format, Ts &&...Args) {
    Failure.keep(errorAt(Offset, Format, std::forward<Ts>(Args)...));
  }
  bool failed() const { return bool(Failure); }
  llvm::Constant *getFloatLike(const Value *Like, float Number) const {
    return llvm::ConstantFP::get(Like->getType(), llvm::APFloat(Number));
  }

  //===--------------------------------------------------------------------===//
  // Lower.cpp
  //===--------------------------------------------------------------------===//

  /// The lanes in Mask go to the instruction's destination.
  struct Result {
    Vec4 Lanes;
    uint8_t Mask = 0;
  };

  void scan();
  void withPrecision(const Instruction &I, llvm::function_ref<void()> Build);
  void lowerInstruction(const Instruction &I, bool NextIsCoIssued);

  /// A source after its swizzle and, in the lanes of \p Mask, its modifier.
  Vec4 readLanes(const Operand &Op, uint8_t Mask);
  Value *read(const Operand &Op, uint8_t Mask);
  Vec4 readRegister(const Operand &Op);
  Vec4 readInput(const Operand &Op);
  Value *selectInput(Value *Address, unsigned First);
  Value *readAddress(const Operand &Op);
  Value *applyModifier(Value *V, SourceModifier Modifier);
  Value *divideOrOne(Value *Dividend, Value *Divisor);

  void write(const Instruction &I, Result R);
  Value *finishResult(const Instruction &I, Value *V);
  Vec4 selectLanes(const Vec4 &Condition, const Vec4 &IfTrue,
                   const Vec4 &IfFalse, uint8_t Mask);
  void writeRegister(const Instruction &I, unsigned Index, Result R,
                     Value *IsAddressed);

  //===--------------------------------------------------------------------===//
  // LowerArithmetic.cpp
  //===--------------------------------------------------------------------===//

  /// Gives null unless the instruction's result is one number.
  Value *lowerScalarOp(const Instruction &I);
  Result lowerArithmetic(const Instruction &I);
  Result lowerComponentwise(const Instruction &I);
  Value *combine(const Instruction &I, ArrayRef<Value *> Sources);
  Value *compare(Comparison Kind, Value *L, Value *R);
  Value *dot(const Operand &L, const Operand &R, unsigned Width);
  Result lowerMatrix(const Instruction &I, unsigned Columns, unsigned Rows);
  Result lowerCross(const Instruction &I);
  Result lowerLight(const Instruction &I);
  Result lowerDistance(const Instruction &I);
  Result lowerExpParts(const Instruction &I);
  Result lowerSinCos(const Instruction &I);
  Result lowerNormalize(const Instruction &I);

  //===--------------------------------------------------------------------===//
  // LowerTexture.cpp
  //===--------------------------------------------------------------------===//

  struct Sampler {
    TextureType Type = TextureType::Unknown;
    unsigned Resource = Unassigned;
  };
  /// How the level is chosen. With none of these, it is by derivatives.
  struct Level {
    Value *Bias = nullptr, *Lod = nullptr, *DdX = nullptr, *DdY = nullptr;
  };

  /// Gives nothing unless it is a texture instruction.
  std::optional<Result> lowerTexture(const Instruction &I);
  bool isOpen(unsigned Index) const { return Around.OpenSamplers >> Index & 1; }
  uint8_t getCoordinateMask(unsigned Index) const;
  Value *getSamplerHandle(unsigned Index);
  Vec4 sample(unsigned Index, const Vec4 &Coord, const Level &How);
  Vec4 sample(unsigned Index, const Vec4 &Coord) {
    return sample(Index, Coord, Level());
  }
  Vec4 lowerLoad(const Instruction &I);
  void lowerKill(const Instruction &I);
  Value *divideByW(const Vec4 &Coord, uint8_t Mask);
  void writeDepth(const Vec4 &Fraction);
  Value *readState(StringRef Name, unsigned Stage, llvm::Type *T);
  Vec4 readTexCoord(unsigned Stage);
  Vec4 project(unsigned Stage);
  Value *perturb(unsigned Stage, Value *Coord, const Vec4 &Bump);
  Vec4 lowerBumpMap(const Instruction &I);
  Value *dotTexCoord(const Instruction &I);
  Vec4 finishMatrix(const Instruction &I, unsigned NumRows);
  Vec4 lowerReflection(const Instruction &I);
  Result lowerStageOp(const Instruction &I);

  //===--------------------------------------------------------------------===//
  // LowerFlow.cpp
  //===--------------------------------------------------------------------===//

  /// An open `if`, `else`, `loop` or `rep`.
  struct Construct {
    const Instruction *Start;
    /// The lane builder's mark at the start of the construct.
    size_t Mark;
    /// Where a false condition or a `break` goes, or the end of an `else`.
    llvm::BasicBlock *Exit;
    /// For a loop: the number of completed iterations, and the break target and
    /// counter of the enclosing loop.
    llvm::PHINode *Iterations = nullptr;
    llvm::BasicBlock *OuterBreakTarget = nullptr;
    Value *OuterCounter = nullptr;
  };
  /// The main program or one expansion of a subroutine.
  struct Routine {
    SmallVector<Construct, 4> Open;
    llvm::BasicBlock *BreakTarget = nullptr;
    /// Where a `ret` within a construct goes, once there is one.
    llvm::BasicBlock *Exit = nullptr;
  };

  void lowerRoutine(size_t First);
  bool lowerFlow(const Instruction &I, Routine &R);
  Value *readCondition(const Instruction &I);
  void joinAt(llvm::BasicBlock *Block, size_t Mark);
  void resumeAt(llvm::BasicBlock *Block, size_t Mark);
  void leaveUnless(Value *Condition, bool Stay, llvm::BasicBlock *Target);
  void jump(llvm::BasicBlock *Target);
  Construct beginIf(const Instruction &I);
  void lowerElse(const Instruction &I, Routine &R);
  void beginLoop(const Instruction &I, Routine &R);
  void endLoop(const Instruction &I, Routine &R);
  bool expectOpen(const Instruction &I, const Routine &R,
                  std::initializer_list<Opcode> Starts);
  void lowerBreak(const Instruction &I, const Routine &R);
  void lowerCall(const Instruction &I);

  const Program &Shader;
  const Profile &Version;
  const Surroundings &Around;
  Interface &IF;
  ShaderBuilder &B;
  LaneBuilder Lanes;
  Products Math;
  RegisterValues Regs;
  Constants Consts;
  Varyings IO;

  ConstantTable Names;
  std::array<Sampler, NumSamplers> Samplers;
  /// The index of the instruction after each label.
  llvm::DenseMap<unsigned, unsigned> Labels;

  /// The byte offset of the instruction that is being lowered.
  uint32_t Offset = 0;
  FirstError Failure;
  /// Results that wait for the instruction which is co-issued with theirs.
  SmallVector<std::pair<const Instruction *, Result>, 2> Unwritten;
  /// The products of the `texm3x2pad` and `texm3x3pad` instructions so far.
  SmallVector<Value *, 3> MatrixRows;
  /// `aL`, or null outside any `loop`.
  Value *LoopCounter = nullptr;
  unsigned CallDepth = 0;
  unsigned NumCalledInstructions = 0;
};

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_LOWERING_H
