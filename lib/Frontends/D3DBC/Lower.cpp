//===- Lower.cpp - Instructions to IR -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers a shader of model 1 to 3: walks its instructions, reads their sources
/// and writes their destinations.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "shaderopt/IR/Precision.h"
#include <cmath>

using namespace shaderopt;
using namespace shaderopt::d3dbc;

Lowering::Lowering(const Program &Shader, const Options &Opts,
                   const Surroundings &Around, ShaderBuilder &B, Interface &IF)
    : Shader(Shader), Version(*Shader.Version), Around(Around), IF(IF), B(B),
      Lanes(B), Math(B, Lanes, Opts.Floats), Regs(B, Lanes),
      Consts(Shader, Opts, B, Lanes, IF),
      IO(Version, B, Lanes, Regs, IF, Around) {}

//===----------------------------------------------------------------------===//
// Sources
//===----------------------------------------------------------------------===//

Value *Lowering::readAddress(const Operand &Op) {
  if (Op.Address->File == RegisterFile::Address)
    return Lanes.scalar(
        Regs.read(RegisterFile::Address, 0)[swizzled(Op.AddressSwizzle, X)]);
  if (LoopCounter)
    return LoopCounter;
  fail("aL is used outside a loop");
  return B.getIndex(0);
}

/// Input `Address + First`, or zeros if that is not declared.
Value *Lowering::selectInput(Value *Address, unsigned First) {
  Value *Chosen = Lanes.gather(spread(B.getFloat(0)));
  for (unsigned Index = 0; Index != NumInputs; ++Index) {
    if (!IO.exists(RegisterFile::Input, Index))
      continue;
    Value *Input = Lanes.gather(IO.read(RegisterFile::Input, Index));
    Value *Hits = B.CreateICmpEQ(Address, B.getIndex(Index - First));
    Chosen = B.CreateSelect(Hits, Input, Chosen);
  }
  return Chosen;
}

Vec4 Lowering::readInput(const Operand &Op) {
  if (Op.Address) {
    Value *Address = readAddress(Op);
    return spread(
        Lanes.remember(LaneBuilder::Recipe::Input, Address, Op.Index,
                       [&] { return selectInput(Address, Op.Index); }));
  }
  if (IO.exists(RegisterFile::Input, Op.Index))
    return IO.read(RegisterFile::Input, Op.Index);
  fail("the input {0} is read, but has no dcl", Op.name());
  return spread(B.getFloat(0));
}

Vec4 Lowering::readRegister(const Operand &Op) {
  const RegisterFile File = Op.file();
  switch (File) {
  case RegisterFile::Float:
    if (Op.Address)
      return Consts.readRelative(readAddress(Op), Op.Index);
    [[fallthrough]];
  case RegisterFile::Int:
  case RegisterFile::Bool:
    return Consts.read(File, Op.Index);
  case RegisterFile::Input:
    return readInput(Op);
  case RegisterFile::Texture:
    // Up to ps_1_3 these are written like temporaries.
    if (Regs.isWritten(File, Op.Index) && Version.is(profiles::PS11))
      return Regs.read(File, Op.Index);
    [[fallthrough]];
  case RegisterFile::PixelPosition:
  case RegisterFile::Face:
    return IO.read(File, Op.Index);
  default:
    return Regs.read(File, Op.Index);
  }
}

/// The division of ps_1_x, which gives 1 if \p Divisor, a scalar, is zero.
Value *Lowering::divideOrOne(Value *Dividend, Value *Divisor) {
  Value *Quotient = B.CreateFDiv(Dividend, Lanes.splat(Divisor, Dividend));
  Value *ByZero = B.CreateFCmpOEQ(Divisor, B.getFloat(0));
  return B.CreateSelect(ByZero, getFloatLike(Dividend, 1), Quotient);
}

Value *Lowering::applyModifier(Value *V, SourceModifier Modifier) {
  auto Number = [&](float N) { return getFloatLike(V, N); };
  switch (Modifier) {
  case SourceModifier::Negate:
    return B.CreateFNeg(V);
  case SourceModifier::Bias:
    return B.CreateFSub(V, Number(0.5));
  case SourceModifier::NegateBias:
    return B.CreateFSub(Number(0.5), V);
  case SourceModifier::Sign:
    return Math.mad(V, Number(2), Number(-1));
  case SourceModifier::NegateSign:
    return Math.mad(V, Number(-2), Number(1));
  case SourceModifier::Complement:
    return B.CreateFSub(Number(1), V);
  case SourceModifier::Double:
    return B.CreateFMul(V, Number(2));
  case SourceModifier::NegateDouble:
    return B.CreateFMul(V, Number(-2));
  case SourceModifier::Abs:
    return B.createMath(llvm::Intrinsic::fabs, V);
  case SourceModifier::NegateAbs:
    return B.CreateFNeg(B.createMath(llvm::Intrinsic::fabs, V));
  case SourceModifier::Not:
    return B.CreateNot(V);
  case SourceModifier::None:
  case SourceModifier::DivideZ:
  case SourceModifier::DivideW:
    break;
  }
  llvm_unreachable("readLanes deals with these");
}

Vec4 Lowering::readLanes(const Operand &Op, uint8_t Mask) {
  const Vec4 Source = swizzle(readRegister(Op), Op.Swizzle);
  if (Op.Modifier == SourceModifier::None)
    return Source;
  Value *V = Lanes.gatherDistinct(Source, Mask);
  if (Op.Modifier == SourceModifier::DivideZ)
    return spread(divideOrOne(V, Lanes.scalar(Source[Z])), Mask);
  if (Op.Modifier == SourceModifier::DivideW)
    return spread(divideOrOne(V, Lanes.scalar(Source[W])), Mask);
  return spread(applyModifier(V, Op.Modifier), Mask);
}

Value *Lowering::read(const Operand &Op, uint8_t Mask) {
  return Lanes.gather(readLanes(Op, Mask), Mask);
}

//===----------------------------------------------------------------------===//
// Destinations
//===----------------------------------------------------------------------===//

/// Applies the result modifiers, and converts to what the destination holds.
Value *Lowering::finishResult(const Instruction &I, Value *V) {
  if (I.Shift)
    V = B.CreateFMul(
        V, getFloatLike(V, std::ldexp(1.0F, llvm::SignExtend32<4>(I.Shift))));
  if (I.Saturate)
    V = B.createSaturate(V);
  if (I.Dst.file() != RegisterFile::Address)
    return V;
  // Any address past these bounds reaches no register, and within them neither
  // the conversion nor the byte offset overflows.
  V = B.createNClamp(V, getFloatLike(V, INT16_MIN), getFloatLike(V, INT16_MAX));
  V = B.createMath(Version.is(profiles::VS1) ? llvm::Intrinsic::floor
                                             : llvm::Intrinsic::roundeven,
                   V);
  return B.CreateFPToSI(V, V->getType()->getWithNewType(B.getInt32Ty()));
}

Vec4 Lowering::selectLanes(const Vec4 &Condition, const Vec4 &IfTrue,
                           const Vec4 &IfFalse, uint8_t Mask) {
  Value *Test = Lanes.gatherDistinct(Condition, Mask);
  Value *True = Lanes.gather(IfTrue, Mask);
  Value *False = Lanes.gather(IfFalse, Mask);
  return spread(B.CreateSelect(Test, True, False), Mask);
}

void Lowering::writeRegister(const Instruction &I, unsigned Index, Result R,
                             Value *IsAddressed) {
  const RegisterFile File = I.Dst.file();
  if (I.isPredicated()) {
    const Vec4 Predicate = readLanes(I.Predicate, R.Mask);
    R.Lanes = selectLanes(Predicate, R.Lanes, Regs.read(File, Index), R.Mask);
  }
  if (IsAddressed)
    R.Lanes = selectLanes(spread(IsAddressed), R.Lanes, Regs.read(File, Index),
                          R.Mask);
  // These have one component, whichever the mask names first.
  if (File == RegisterFile::Depth || File == RegisterFile::Fog ||
      File == RegisterFile::PointSize) {
    R.Lanes.fill(Lane(R.Lanes[llvm::countr_zero(R.Mask)]));
    R.Mask = AllComponents;
  }
  Regs.write(File, Index, R.Lanes, R.Mask);
}

void Lowering::write(const Instruction &I, Result R) {
  R.Mask &= I.Dst.Mask;
  if (!R.Mask)
    return;
  const RegisterFile File = I.Dst.file();
  if (File == RegisterFile::Address ||
      ((I.Shift || I.Saturate) && File != RegisterFile::Predicate))
    R.Lanes =
        spread(finishResult(I, Lanes.gatherDistinct(R.Lanes, R.Mask)), R.Mask);

  if (!I.Dst.Address) {
    if (File == RegisterFile::Output && !IO.exists(File, I.Dst.Index))
      return fail("the output {0} is written, but has no dcl", I.Dst.name());
    return writeRegister(I, I.Dst.Index, R, nullptr);
  }
  Value *Address = readAddress(I.Dst);
  for (unsigned Index = 0; Index != NumOutputs; ++Index)
    if (IO.exists(File, Index))
      writeRegister(I, Index, R,
                    B.CreateICmpEQ(Address, B.getIndex(Index - I.Dst.Index)));
}

//===----------------------------------------------------------------------===//
// The shader
//===----------------------------------------------------------------------===//

/// Calls \p Build, and relaxes what it builds if \p I has the modifier `_pp`.
void Lowering::withPrecision(const Instruction &I,
                             llvm::function_ref<void()> Build) {
  if (!I.PartialPrecision)
    return Build();
  const BlockEnd Start(*B.GetInsertBlock());
  const size_t Mark = Lanes.mark();
  Build();
  IF.Promises.RelaxedArithmetic |= Start.relaxAppended();
  // A later instruction of full precision must not reuse these values.
  Lanes.forgetSince(Mark);
}

void Lowering::lowerInstruction(const Instruction &I, bool NextIsCoIssued) {
  // Any other instruction without a destination does nothing, and `scan` has
  // already handled declarations and definitions.
  if (I.Dst.Info && I.op() != Opcode::Dcl && !I.Info->numLiterals()) {
    withPrecision(I, [&] {
      const std::optional<Result> Sampled = lowerTexture(I);
      Unwritten.emplace_back(&I, Sampled ? *Sampled : lowerArithmetic(I));
    });
  }
  if (NextIsCoIssued)
    return;
  for (const auto &Each : Unwritten)
    withPrecision(*Each.first, [&] { write(*Each.first, Each.second); });
  Unwritten.clear();
}

/// Collects the declarations and labels, which apply to the whole shader
/// wherever they appear.
void Lowering::scan() {
  for (const auto &[Index, I] : llvm::enumerate(Shader.Instructions)) {
    Offset = I.Offset;
    if (Error Err = IO.scan(I)) {
      Failure.keep(atByte(Offset, std::move(Err)));
      return;
    }
    if (I.op() == Opcode::Dcl && I.Dst.file() == RegisterFile::Sampler)
      Samplers[I.Dst.Index].Type = I.Texture;
    if (I.op() == Opcode::Label &&
        !Labels.try_emplace(I.Src[0].Index, Index + 1).second)
      return fail("{0} is defined twice", I.Src[0].name());
  }
  if (Shader.ConstantTable.empty())
    return;
  if (auto Table = expectedToOptional(readConstantTable(Shader.ConstantTable)))
    Names = std::move(*Table);
}

Error Lowering::run() {
  IF.Stage = Version.is(profiles::Vertex) ? Stage::Vertex : Stage::Pixel;
  B.createEntryPoint(IF, "main", IF.Stage, /*FlushDenormals=*/true);
  IF.Promises.DefaultPointSize = IF.Stage == Stage::Vertex;
  scan();
  lowerRoutine(0);
  if (failed())
    return Failure.get();
  if (Error Err = IO.finish())
    return Err;
  B.CreateRetVoid();
  Regs.finish();
  Consts.finish(Names.Constants);
  return Error::success();
}

Error d3dbc::lower(ArrayRef<uint8_t> Bytes, const Options &Opts,
                   ShaderBuilder &B, Interface &IF,
                   const Surroundings &Around) {
  Expected<Program> Shader = decode(Bytes);
  if (!Shader)
    return Shader.takeError();
  return Lowering(*Shader, Opts, Around, B, IF).run();
}
