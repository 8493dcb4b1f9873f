//===- OpBase.td - The vocabulary of operation records --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the TableGen classes from which Ops.td and Enums.td build their
/// records. lib/IR/generate.py turns the records into C++ and a manual page.
///
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Enumerations
//===----------------------------------------------------------------------===//

// An `enum class` of the record's name. A case's text is its name in
// snake_case, and its number is its position. Stored IR holds both, so only
// ever append cases.
class ShaderEnum<list<string> cases, string doc> {
  list<string> Cases = cases;
  string Doc = doc;
}

//===----------------------------------------------------------------------===//
// Types of operands and results
//===----------------------------------------------------------------------===//

class OpType<string summary> {
  string Summary = summary;
}

// Exactly one type, which the C++ expression `make` gives from `Context`.
class Fixed<string summary, string make> : OpType<summary> {
  string Make = make;
}

// Any type T for which the C++ expression `check` holds. The function's name
// gets a suffix for the type.
class Overloaded<string summary, string check> : OpType<summary> {
  string Check = check;
}

// The type of another operand, and the type of its elements.
class Like<string operand> : OpType<"as `" # operand # "`"> {
  string Operand = operand;
  bit Scalar = 0;
}
class ElementOf<string operand> : Like<operand> {
  let Summary = "element of `" # operand # "`";
  let Scalar = 1;
}

// An operand that may be absent: `token none` in the IR, null in C++.
class Optional<OpType type> : OpType<"optional " # type.Summary> {
  OpType Type = type;
}

// A constant operand, which C++ sees as the type `cxx`.
class Immediate<string summary, string cxx> : OpType<summary> {
  string Cxx = cxx;
}
class EnumImm<ShaderEnum e> : Immediate<!cast<string>(e), !cast<string>(e)>;

def Imm : Immediate<"constant", "unsigned">;
def BoolImm : Immediate<"constant i1", "bool">;

def Void : Fixed<"void", "llvm::Type::getVoidTy(Context)">;
def I1 : Fixed<"i1", "llvm::Type::getInt1Ty(Context)">;
def I32 : Fixed<"i32", "llvm::Type::getInt32Ty(Context)">;
def I64 : Fixed<"i64", "llvm::Type::getInt64Ty(Context)">;
def F32 : Fixed<"float", "llvm::Type::getFloatTy(Context)">;

class FixedVector<int n, Fixed element>
    : Fixed<"<" # n # " x " # element.Summary # ">",
            "llvm::FixedVectorType::get(" # element.Make # ", " # n # ")">;
def V2I32 : FixedVector<2, I32>;
def V4I32 : FixedVector<4, I32>;
def V2F32 : FixedVector<2, F32>;
def V3F32 : FixedVector<3, F32>;
def V4F32 : FixedVector<4, F32>;

class FixedHandle<string summary, string kind>
    : Fixed<summary, "getHandleType(Context, HandleKind::" # kind # ")">;
def RWBuffer : FixedHandle<"rwbuffer", "RWBuffer">;
def Texture : FixedHandle<"texture", "Texture">;
def Image : FixedHandle<"image", "Image">;
def Sampler : FixedHandle<"sampler", "Sampler">;
def Scene : FixedHandle<"scene", "Scene">;
def RayQuery : FixedHandle<"rayquery", "RayQuery">;
def HitHandle : FixedHandle<"hitobject", "HitObject">;

def AnyHandle : Overloaded<"handle", "getHandleKind(T).has_value()">;
def AnyBuffer : Overloaded<"buffer or rwbuffer",
    "isHandle(T, HandleKind::Buffer) || isHandle(T, HandleKind::RWBuffer)">;
def AnyTexture : Overloaded<"texture or image",
    "isHandle(T, HandleKind::Texture) || isHandle(T, HandleKind::Image)">;
def AnyWritable : Overloaded<"rwbuffer or image",
    "isHandle(T, HandleKind::RWBuffer) || isHandle(T, HandleKind::Image)">;

def Pointer : Overloaded<"pointer", "T->isPointerTy()">;
def Float : Overloaded<"float(s)", "isValueType(T) && T->isFPOrFPVectorTy()">;
def NarrowFloat : Overloaded<"16- or 32-bit float(s)",
    "isValueType(T) && T->isFPOrFPVectorTy() && T->getScalarSizeInBits() < 64">;
def FloatVector : Overloaded<"float vector",
    "isValueType(T) && T->isVectorTy() && T->isFPOrFPVectorTy()">;
def Float3 : Overloaded<"three floats",
    "isValueType(T) && getWidth(T) == 3 && T->isFPOrFPVectorTy()">;
def Float32 : Overloaded<"32-bit float(s)",
    "isValueType(T) && T->getScalarType()->isFloatTy()">;
def Int : Overloaded<"integer(s)", "isNumericType(T) && T->isIntOrIntVectorTy()">;
def Int32 : Overloaded<"32-bit integer(s)",
    "isValueType(T) && T->isIntOrIntVectorTy(32)">;
def BoolVector : Overloaded<"i1 vector",
    "isValueType(T) && T->isVectorTy() && T->isIntOrIntVectorTy(1)">;
def Scalar : Overloaded<"scalar", "isValueType(T) && !T->isVectorTy()">;
def AtomicScalar : Overloaded<"32- or 64-bit scalar",
    "isValueType(T) && !T->isVectorTy() && T->getScalarSizeInBits() >= 32">;
def Numeric : Overloaded<"number(s)", "isNumericType(T)">;
def AnyValue : Overloaded<"number(s) or i1(s)", "isValueType(T)">;
def Matrix : Overloaded<"matrix", "isMatrixType(T)">;
def Linear : Overloaded<"float(s) or matrix",
    "isMatrixType(T) || (isValueType(T) && T->isFPOrFPVectorTy())">;
def Stored : Overloaded<"number(s) or matrix",
    "isNumericType(T) || isMatrixType(T)">;
def Queried : Overloaded<"number(s), i1 or matrix",
    "isValueType(T) || isMatrixType(T)">;
def MaybeSparse : Overloaded<"number(s) or matrix, or those with a status",
    "isNumericType(withoutStatus(T)) || isMatrixType(T)">;
def AnyResult : Overloaded<"void, value, matrix or SPIR-V's type",
                           "T->isVoidTy() || isSnippetValueType(T)">;
def Gather4 : Overloaded<"[4 x <2 x i32>]", "isGatherOffsetsType(T)">;

//===----------------------------------------------------------------------===//
// Operations
//===----------------------------------------------------------------------===//

// What an operation does beside giving its result. Each is a case of
// shaderopt::Effect, which Ops.h explains.
class OpEffect;
def Pure : OpEffect;
def Fetches : OpEffect;
def Reads : OpEffect;
def ReadsIfWritable : OpEffect;
def Writes : OpEffect;
def Derives : OpEffect;
def Converges : OpEffect;
def Synchronizes : OpEffect;
def Terminates : OpEffect;

// Whether the lanes that run an operation together get the same result. Each
// is a case of shaderopt::Uniformity, which Ops.h explains.
class OpUniformity;
def Divergent : OpUniformity;
def AsOperands : OpUniformity;
def QuadUniform : OpUniformity;
def WaveUniform : OpUniformity;
def ByConstants : OpUniformity;

// A further base of a record, after ShaderOp, that sets its uniformity.
class Lanes<OpUniformity uniformity> {
  OpUniformity Uniformity = uniformity;
}

def ins;

// The function `llvm.shader.<name>`. A record Foo gives the class FooOp, the
// opcode OpCode::Foo and ShaderBuilder::createFoo.
class ShaderOp<string name, OpType result, dag operands, OpEffect effect,
               string doc> {
  string Name = name;
  OpType Result = result;
  dag Operands = operands;
  OpEffect Effect = effect;
  string Doc = doc;

  // It is a source of divergence unless its record says otherwise, with Lanes.
  OpUniformity Uniformity = Divergent;
  // The heading that it stands under in the manual.
  string Group = ?;
  // The stages that have it; all if empty.
  list<string> Stages = [];
  // Whether it works on each component alone, with all operands as wide as
  // the result, so that scalar calls can become one vector call.
  bit Elementwise = 0;
  // Whether only a front end makes it, for a pass to replace. No target has it.
  bit Temporary = 0;
  // Whether any number of values may follow the operands.
  bit Variadic = 0;
  // The row of Features.def that a device needs for any use of it.
  string Feature = "";
  // The class in Ops.h that its own class derives from.
  string Base = "ShaderOp";
}
