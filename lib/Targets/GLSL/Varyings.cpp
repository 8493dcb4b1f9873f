//===- Varyings.cpp - Declares and accesses inputs and outputs ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Knows what each stage calls the built-in varyings, and which qualifiers the
/// others need.
///
//===----------------------------------------------------------------------===//

#include "Varyings.h"
#include "Spellings.h"
#include "shaderopt/Analysis/Reflect.h"
#include "shaderopt/Transforms/OpenGL/SplitVaryingArrays.h"
#include "llvm/Support/raw_ostream.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

/// Whether \p Kind is a member of `gl_PerVertex`.
static bool isInVertexBlock(Builtin Kind) {
  return Kind == Builtin::Position || Kind == Builtin::PointSize ||
         Kind == Builtin::ClipDistance || Kind == Builtin::CullDistance;
}

static bool isPrimitiveIndices(Builtin Kind) {
  return Kind == Builtin::PointIndices || Kind == Builtin::LineIndices ||
         Kind == Builtin::TriangleIndices;
}

/// Each stream has locations of its own.
static unsigned getSlotKey(const Varying &V, unsigned Row) {
  constexpr unsigned MaxStreams = 4;
  return (V.Location + Row) * MaxStreams + V.Stream % MaxStreams;
}

unsigned VaryingTable::getVertexCount(const Varying &V) const {
  return IsOutput ? C.IF.getOutputVertexCount(V) : C.IF.getInputVertexCount(V);
}

std::string VaryingTable::getPreferredName(const Varying &V,
                                           unsigned Row) const {
  if (!V.Name.empty())
    return V.Name;
  const StringRef Prefix = IsOutput ? "out_" : "in_";
  if (V.Semantic.empty())
    return (Prefix + Twine(V.Location + Row)).str();
  return (Prefix + V.Semantic + Twine(V.SemanticIndex + Row)).str();
}

VaryingTable::VaryingTable(Context &C, bool IsOutput)
    : C(C), IsOutput(IsOutput), Varyings(IsOutput ? C.IF.Outputs : C.IF.Inputs),
      Names(Varyings.size()) {
  for (const Varying &V : Varyings) {
    if (!V.isBuiltin() && V.Location == Unassigned)
      C.refuse("varying " + getPreferredName(V, 0) + " has no location");
    if (needsFirstVertex(V, C.Env))
      FirstVertex = C.Names.claim("first_vertex");
    if (!V.SlotWidth)
      continue;
    for (unsigned Row = 0; Row != std::max(V.Rows, 1U); ++Row) {
      auto [Entry, IsNew] = Slots.try_emplace(
          getSlotKey(V, Row),
          Slot{&V, V.Location + Row, getPreferredName(V, Row), {}});
      Slot &S = Entry->second;
      if ((S.First->Rate == Rate::Patch) != (V.Rate == Rate::Patch))
        C.refuse("location " + Twine(S.Location) +
                 " has values for each patch and for each vertex");
      if (!IsNew)
        S.WantedName +=
            "_" + V.Semantic + std::to_string(V.SemanticIndex + Row);
      if (V.Component < S.First->Component)
        S.First = &V;
    }
  }
}

StringRef VaryingTable::getName(unsigned Index) {
  const Varying &V = Varyings[Index];
  if (Names[Index].empty())
    Names[Index] = V.isBuiltin() ? getBuiltinName(V.Builtin)
                                 : C.Names.claim(getPreferredName(V, 0));
  return Names[Index];
}

StringRef VaryingTable::getName(Slot &S) {
  if (S.Name.empty())
    S.Name = C.Names.claim(S.WantedName);
  return S.Name;
}

StringRef VaryingTable::getBuiltinName(Builtin Kind) {
  const StringRef Name = getSpelling(Kind);
  switch (Kind) {
  case Builtin::BaseVertex:
  case Builtin::BaseInstance:
  case Builtin::DrawIndex:
    return C.Env.Version < DrawParametersVersion ? C.B.save(Name + "ARB")
                                                 : Name;
  case Builtin::DeviceIndex:
    C.require(Extension::DeviceGroup);
    return Name;
  case Builtin::VertexIndex:
    return C.Env.isOpenGL() ? "gl_VertexID" : Name;
  case Builtin::InstanceIndex:
    if (!C.Env.has(Native::InstanceIndex))
      C.refuse("OpenGL lacks the instance index");
    return Name;
  case Builtin::InstanceId:
    if (C.Env.has(Native::InstanceIndex) && C.Stage == Stage::Vertex)
      C.refuse("Vulkan has no instance id in a vertex shader, only an index");
    return Name;
  case Builtin::PrimitiveId:
    return C.Stage == Stage::Geometry && !IsOutput ? "gl_PrimitiveIDIn" : Name;
  case Builtin::SampleMask:
    return IsOutput ? Name : "gl_SampleMaskIn";
  default:
    return Name;
  }
}

std::pair<const Expr *, unsigned>
VaryingTable::getVector(const VaryingAccess &Access) {
  ExprBuilder &B = C.B;
  const Varying &V = Varyings[Access.Varying];
  const auto AtVertex = [&](StringRef Name) {
    const Expr *X = B.name(Name);
    return Access.Vertex ? C.element(X, Access.Vertex, getVertexCount(V)) : X;
  };

  if (V.SlotWidth) {
    if (Access.Row->Kind != Expr::Literal)
      C.refuse("OpenGL cannot index varying " + V.Semantic + " at run time");
    const unsigned Row =
        std::min<uint64_t>(Access.Row->Bits, std::max(V.Rows, 1U) - 1);
    Slot &S = Slots.find(getSlotKey(V, Row))->second;
    return {B.retype(AtVertex(getName(S)), {S.First->Type, S.First->SlotWidth}),
            V.Component + Access.Component};
  }

  const StringRef Name = getName(Access.Varying);
  const Expr *X = nullptr;
  if (!V.isBuiltin() || !Access.Vertex || isPrimitiveIndices(V.Builtin))
    X = AtVertex(Name);
  else if (C.Stage != Stage::Mesh)
    X = B.member(AtVertex(IsOutput ? "gl_out" : "gl_in"), Name);
  else
    X = B.member(AtVertex(isInVertexBlock(V.Builtin) ? "gl_MeshVerticesEXT"
                                                     : "gl_MeshPrimitivesEXT"),
                 Name);
  if (V.Rows)
    X = C.element(X, Access.Row, V.Rows);
  const ScalarType Scalar =
      V.isBuiltin() ? Varying::forBuiltin(V.Builtin).Type : V.Type;
  X = B.retype(X, {Scalar, V.Components});
  if (needsFirstVertex(V, C.Env))
    X = B.binary(Operator::Add, X, B.name(FirstVertex, Scalar));
  return {X, Access.Component};
}

const Expr *VaryingTable::get(const VaryingAccess &Access) {
  const auto [Vector, First] = getVector(Access);
  return C.B.slice(Vector, First, Access.Width);
}

void VaryingTable::printTransformFeedback(raw_ostream &OS, const Varying &V) {
  OS << "xfb_buffer = " << V.XfbBuffer << ", xfb_offset = " << V.XfbOffset
     << ", xfb_stride = " << V.XfbStride;
}

void VaryingTable::printQualifiers(raw_ostream &OS, const Varying &V,
                                   unsigned Location, unsigned Component) {
  OS << "layout(location = " << Location;
  if (Component)
    OS << ", component = " << Component;
  if (V.BlendIndex)
    OS << ", index = " << V.BlendIndex;
  if (V.Stream)
    OS << ", stream = " << V.Stream;
  if (V.XfbBuffer != Unassigned)
    printTransformFeedback(OS << ", ", V);
  OS << ") ";
  if (V.Invariant && IsOutput)
    OS << "invariant ";
  if (V.Rate == Rate::Patch)
    OS << "patch ";
  if (V.Rate == Rate::Primitive)
    OS << "perprimitiveEXT ";
  // Only the pixel stage's qualifiers count.
  if (C.Stage == Stage::Pixel && !IsOutput) {
    static constexpr const char *Interpolations[] = {
        "", "flat ", "noperspective ", "pervertexEXT "};
    static constexpr const char *Samplings[] = {"", "centroid ", "sample "};
    const Interpolation Mode = V.getInterpolation();
    OS << Interpolations[unsigned(Mode)];
    if (Mode != Interpolation::PerVertex)
      OS << Samplings[unsigned(V.Sampling)];
  }
  OS << (IsOutput ? "out " : "in ");
}

void VaryingTable::declareVariable(raw_ostream &OS, const Varying &V,
                                   ExprType Type, StringRef Name,
                                   unsigned Rows) {
  printType(OS, Type);
  OS << ' ' << Name << (getVertexCount(V) ? "[]" : "");
  if (Rows)
    OS << '[' << Rows << ']';
  OS << ";\n";
}

/// Redeclares `gl_PerVertex`. It keeps the members that the shader does not
/// have, so that it matches a neighbour which does not redeclare it.
void VaryingTable::declareVertexBlock(raw_ostream &OS) {
  const bool IsMesh = C.Stage == Stage::Mesh;
  bool IsArray = false;
  std::string Members;
  llvm::raw_string_ostream Body(Members);
  for (const Builtin Kind : {Builtin::Position, Builtin::PointSize,
                             Builtin::ClipDistance, Builtin::CullDistance}) {
    const unsigned Index =
        IsOutput ? C.IF.findOutput(Kind) : C.IF.findInput(Kind);
    if (Index == Unassigned) {
      const Varying Absent = Varying::forBuiltin(Kind);
      if (!IsMesh) {
        printType(Body << "    ", {Absent.Type, Absent.Components});
        Body << ' ' << getBuiltinName(Kind) << (Absent.Rows ? "[];\n" : ";\n");
      }
      continue;
    }
    const Varying &V = Varyings[Index];
    IsArray = getVertexCount(V);
    Body << "    ";
    if (V.XfbBuffer != Unassigned) {
      Body << "layout(xfb_offset = " << V.XfbOffset << ") ";
      OS << "layout(xfb_buffer = " << V.XfbBuffer
         << ", xfb_stride = " << V.XfbStride << ") ";
    }
    if (V.Invariant && IsOutput)
      Body << "invariant ";
    printType(Body, {V.Type, V.Components});
    Body << ' ' << getName(Index);
    if (V.Rows)
      Body << '[' << V.Rows << ']';
    Body << ";\n";
  }
  OS << (IsOutput ? "out " : "in ")
     << (IsMesh ? "gl_MeshPerVertexEXT" : "gl_PerVertex") << " {\n"
     << Members << '}';
  if (IsArray)
    OS << (IsMesh     ? " gl_MeshVerticesEXT[]"
           : IsOutput ? " gl_out[]"
                      : " gl_in[]");
  OS << ";\n";
}

/// Only the block can place its members in stream output, or give a size to
/// the distances of an array of vertices. But OpenGL links a redeclared block
/// only with an identical one, so there the distances stay implicitly sized.
bool VaryingTable::needsVertexBlock() const {
  return C.Stage != Stage::Pixel &&
         llvm::any_of(Varyings, [&](const Varying &V) {
           return isInVertexBlock(V.Builtin) &&
                  (V.XfbBuffer != Unassigned ||
                   (C.Env.has(Native::LinksByLocation) && getVertexCount(V) &&
                    isDistance(V.Builtin)));
         });
}

/// Drivers pack the cull distances after the clip distances, so two stages must
/// agree on the sizes even if one of them does not use every element.
void VaryingTable::sizeImplicitArrays() {
  for (auto [Index, V] : llvm::enumerate(Varyings))
    if (isDistance(V.Builtin) && getVertexCount(V) && !needsVertexBlock())
      C.Body.prepend(get({unsigned(Index), C.B.integer(int(V.Rows) - 1),
                          C.B.integer(0), /*Component=*/0, /*Width=*/1}));
}

void VaryingTable::declareBuiltins(raw_ostream &OS) {
  if (!FirstVertex.empty())
    OS << "// Set this to `first` for glDrawArrays, and to 0 for "
          "glDrawElements.\n"
       << "layout(location = " << FirstVertexLocation << ") uniform int "
       << FirstVertex << ";\n";
  if (needsVertexBlock())
    return declareVertexBlock(OS);
  for (auto [Index, V] : llvm::enumerate(Varyings)) {
    if (isDistance(V.Builtin) && !getVertexCount(V))
      OS << (IsOutput ? "out" : "in") << " float " << getName(Index) << '['
         << V.Rows << "];\n";
    if (isInVertexBlock(V.Builtin) && V.Invariant && IsOutput &&
        !getVertexCount(V))
      OS << "invariant " << getName(Index) << ";\n";
  }
}

void VaryingTable::declare(raw_ostream &OS) {
  // An input for each sample sets the shading rate by being there.
  const auto IsNeeded = [&](const Varying &V, StringRef Name) {
    return IsOutput || !Name.empty() || V.forcesSampleRate();
  };
  SmallVector<std::tuple<unsigned, unsigned, unsigned>, 8> Plain;
  for (auto [Index, V] : llvm::enumerate(Varyings))
    if (!V.isBuiltin() && !V.SlotWidth && IsNeeded(V, Names[Index]))
      Plain.emplace_back(V.Location, V.Component, Index);
  llvm::sort(Plain);
  for (const auto &[Location, Component, Index] : Plain) {
    const Varying &V = Varyings[Index];
    printQualifiers(OS, V, Location, Component);
    declareVariable(OS, V, {V.Type, V.Components, V.Matrix ? V.Rows : 1},
                    getName(Index), V.Matrix ? 0 : V.Rows);
  }
  auto Sorted = Slots.takeVector();
  llvm::sort(Sorted, llvm::less_first());
  for (Slot &S : llvm::make_second_range(Sorted)) {
    if (!IsNeeded(*S.First, S.Name))
      continue;
    printQualifiers(OS, *S.First, S.Location, 0);
    declareVariable(OS, *S.First, {S.First->Type, S.First->SlotWidth},
                    getName(S), 0);
  }
  declareBuiltins(OS);
}
