//===- Varyings.cpp - Declares and accesses inputs and outputs ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares and accesses inputs and outputs, with each stage's names for the
/// built-ins and the qualifiers that the others need.
///
//===----------------------------------------------------------------------===//

#include "Varyings.h"
#include "Spellings.h"
#include "shaderopt/Analysis/Reflect.h"
#include "shaderopt/Transforms/OpenGL/SplitVaryingArrays.h"
#include "llvm/Support/raw_ostream.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

/// The one member of a varying's block.
static constexpr llvm::StringLiteral BlockMemberName = "value";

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
      C.refuse("varying " + getPreferredName(V, 0) +
               " has no location; run shader-assign-locations first");
    if (needsFirstVertex(V, C.Env))
      FirstVertex = C.Names.claim("first_vertex");
    if (!V.SlotWidth)
      continue;
    for (unsigned Row = 0; Row != std::max(V.Rows, 1U); ++Row) {
      auto [Entry, IsNew] = Slots.try_emplace(
          getSlotKey(V, Row),
          Slot{&V, V.Location + Row, getPreferredName(V, Row), {}, true});
      Slot &S = Entry->second;
      if ((S.First->Rate == Rate::Patch) != (V.Rate == Rate::Patch))
        C.refuse("location " + Twine(S.Location) +
                 " has values for each patch and for each vertex");
      if (!IsNew)
        S.WantedName +=
            "_" + V.Semantic + std::to_string(V.SemanticIndex + Row);
      S.Relaxed &= V.Relaxed;
      if (V.Component < S.First->Component)
        S.First = &V;
    }
  }
}

bool VaryingTable::isBetweenStages(const Varying &V) const {
  return !V.isBuiltin() && C.Stage != (IsOutput ? Stage::Pixel : Stage::Vertex);
}

bool VaryingTable::linksByName(const Varying &V) const {
  return isBetweenStages(V) &&
         (V.ScaledByW || !C.Env.has(Native::VaryingLocations));
}

/// A geometry shader has an input and an output of the same name only if they
/// are blocks, and then the stages around it must have blocks too.
bool VaryingTable::isInBlock(const Varying &V) const {
  return linksByName(V) && !isOpenGLES(C.Env.API);
}

/// Older OpenGL links an invariant output only with an invariant input, so
/// there only what the next stage cannot declare is invariant.
bool VaryingTable::isInvariant(const Varying &V) const {
  return V.Invariant && IsOutput &&
         (C.Env.has(Native::EnhancedLayouts) || isOpenGLES(C.Env.API) ||
          !(isBetweenStages(V) || isDistance(V.Builtin)));
}

/// The name that every stage gives to what \p V has at \p Location.
static std::string getLinkName(const Varying &V, unsigned Location) {
  std::string Name = (LinkNamePrefix + Twine(Location)).str();
  if (V.Stream)
    Name += "Stream" + std::to_string(V.Stream);
  return V.ScaledByW ? Name + "TimesW" : Name;
}

StringRef VaryingTable::claimName(const Varying &V, unsigned Location,
                                  const Twine &Wanted) {
  return linksByName(V) && !isInBlock(V) ? C.B.save(getLinkName(V, Location))
                                         : C.Names.claim(Wanted);
}

StringRef VaryingTable::getName(unsigned Index) {
  const Varying &V = Varyings[Index];
  if (Names[Index].empty())
    Names[Index] = V.isBuiltin()
                       ? getBuiltinName(V.Builtin)
                       : claimName(V, V.Location, getPreferredName(V, 0));
  return Names[Index];
}

StringRef VaryingTable::getName(Slot &S) {
  if (S.Name.empty())
    S.Name = claimName(*S.First, S.Location, S.WantedName);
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
  const auto AtVertex = [&](StringRef Name, bool Relaxed = false) {
    const Expr *X = B.withPrecision(B.name(Name), C.relaxes(Relaxed));
    if (Access.Vertex)
      X = C.element(X, Access.Vertex, getVertexCount(V));
    return isInBlock(V) ? B.member(X, BlockMemberName) : X;
  };
  if (V.SlotWidth) {
    if (Access.Row->Kind != Expr::Literal)
      C.refuse("OpenGL cannot index varying " + V.Semantic + " at run time");
    const unsigned Row =
        std::min<uint64_t>(Access.Row->Bits, std::max(V.Rows, 1U) - 1);
    Slot &S = Slots.find(getSlotKey(V, Row))->second;
    return {B.retype(AtVertex(getName(S), S.Relaxed),
                     {S.First->Type, S.First->SlotWidth}),
            V.Component + Access.Component};
  }

  const StringRef Name = getName(Access.Varying);
  const Expr *X = nullptr;
  if (!V.isBuiltin() || !Access.Vertex || isPrimitiveIndices(V.Builtin))
    X = AtVertex(Name, V.Relaxed && !V.isBuiltin());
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
    X = C.Env.has(Feature::DrawParameters)
            ? B.binary(Operator::Add, X, B.name(FirstVertex, Scalar))
            : B.name(FirstVertex, Scalar);
  return {X, Access.Component};
}

const Expr *VaryingTable::get(const VaryingAccess &Access) {
  const auto [Vector, First] = getVector(Access);
  return C.B.slice(Vector, First, Access.Width);
}

LayoutQualifier VaryingTable::getLayout(const Varying &V, unsigned Location,
                                        unsigned Component) {
  const bool IsEnhanced = C.Env.has(Native::EnhancedLayouts);
  if (Component && !IsEnhanced)
    C.refuse(C.Env.getName() +
             " lacks varyings that start within a location, and the one at "
             "location " +
             Twine(Location) + " cannot be widened; use --env=opengl4.5");
  LayoutQualifier Layout;
  if (!linksByName(V))
    Layout.add("location", Location);
  if (Component)
    Layout.add("component", Component);
  if (V.BlendIndex)
    Layout.add("index", V.BlendIndex);
  if (V.Stream)
    Layout.add("stream", V.Stream);
  if (V.XfbBuffer != Unassigned && IsEnhanced) {
    Layout.add("xfb_buffer", V.XfbBuffer);
    Layout.add("xfb_offset", V.XfbOffset);
    Layout.add("xfb_stride", V.XfbStride);
  }
  return Layout;
}

void VaryingTable::printStorage(raw_ostream &OS, const Varying &V) {
  static constexpr const char *Interpolations[] = {
      "", "flat ", "noperspective ", "pervertexEXT "};
  static constexpr const char *Samplings[] = {"", "centroid ", "sample "};
  if (V.Rate == Rate::Patch)
    OS << "patch ";
  if (V.Rate == Rate::Primitive)
    OS << "perprimitiveEXT ";
  const Interpolation Mode = V.getInterpolation();
  if (C.Stage == Stage::Pixel && !IsOutput) {
    OS << Interpolations[unsigned(Mode)];
    if (Mode != Interpolation::PerVertex)
      OS << Samplings[unsigned(V.Sampling)];
  } else if (!C.Env.has(Native::PixelInterpolation) && isBetweenStages(V) &&
             V.Rate == Rate::Vertex) {
    OS << Interpolations[unsigned(Mode)]
       << (V.Sampling == Sampling::Centroid ? "centroid " : "");
  }
  OS << (IsOutput ? "out " : "in ");
}

void VaryingTable::declareVariable(raw_ostream &OS, const Varying &V,
                                   unsigned Location, StringRef Name,
                                   bool Relaxed) {
  const bool IsEnhanced = C.Env.has(Native::EnhancedLayouts);
  const bool IsInvariant = isInvariant(V);
  const StringRef Vertices = getVertexCount(V) ? "[]" : "";
  OS << getLayout(V, Location, V.SlotWidth ? 0 : V.Component)
     << (IsInvariant && IsEnhanced ? "invariant " : "");
  if (isInBlock(V))
    OS << (V.Rate == Rate::Patch ? "patch " : "") << (IsOutput ? "out " : "in ")
       << getLinkName(V, Location) << " { ";
  // Compilers disagree on whether a member repeats its block's `patch`.
  if (!isInBlock(V) || V.Rate != Rate::Patch)
    printStorage(OS, V);
  if (C.relaxes(Relaxed))
    OS << "mediump ";
  const unsigned Rows = V.SlotWidth ? 0 : V.Rows;
  printType(OS, {V.Type, V.SlotWidth ? V.SlotWidth : V.Components,
                 V.Matrix && Rows ? Rows : 1});
  if (isInBlock(V))
    OS << ' ' << BlockMemberName;
  else
    OS << ' ' << Name << Vertices;
  if (Rows && !V.Matrix)
    OS << '[' << Rows << ']';
  if (isInBlock(V))
    OS << "; } " << Name << Vertices;
  OS << ';';
  if (linksByName(V) && !isInBlock(V))
    OS << " // "
       << NameTable(NameTable::Members)
              .claim(getPreferredName(V, Location - V.Location));
  OS << '\n';
  if (IsInvariant && !IsEnhanced)
    OS << "invariant " << Name << ";\n";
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
                  ((V.XfbBuffer != Unassigned &&
                    C.Env.has(Native::EnhancedLayouts)) ||
                   (C.Env.has(Native::LinksByLocation) && getVertexCount(V) &&
                    isDistance(V.Builtin)));
         });
}

/// Distances that are not read get a size too, if the version has them.
bool VaryingTable::isSizedDistance(const Varying &V) const {
  return isDistance(V.Builtin) && (C.enables(Feature::CullDistance) ||
                                   (V.Builtin == Builtin::ClipDistance &&
                                    C.enables(Feature::ClipDistance)));
}

/// Drivers pack the cull distances after the clip distances, so two stages must
/// agree on the sizes even if one of them does not use every element.
void VaryingTable::sizeImplicitArrays() {
  for (auto [Index, V] : llvm::enumerate(Varyings))
    if (isSizedDistance(V) && getVertexCount(V) && !needsVertexBlock())
      C.Body.prepend(get({unsigned(Index), C.B.integer(int(V.Rows) - 1),
                          C.B.integer(0), /*Component=*/0, /*Width=*/1}));
}

void VaryingTable::declareBuiltins(raw_ostream &OS) {
  if (!FirstVertex.empty()) {
    LayoutQualifier Layout;
    if (C.Env.has(Native::DeclaredBindings))
      Layout.add("location", FirstVertexLocation);
    OS << "// Set this to `first` for glDrawArrays, and to "
       << (C.Env.has(Feature::DrawParameters) ? "0" : "the base vertex")
       << " for glDrawElements.\n"
       << Layout << "uniform int " << FirstVertex << ";\n";
  }
  if (needsVertexBlock())
    return declareVertexBlock(OS);
  for (auto [Index, V] : llvm::enumerate(Varyings)) {
    if (isSizedDistance(V) && !getVertexCount(V))
      OS << (IsOutput ? "out" : "in") << " float " << getName(Index) << '['
         << V.Rows << "];\n";
    if (isInVertexBlock(V.Builtin) && isInvariant(V) && !getVertexCount(V))
      OS << "invariant " << getName(Index) << ";\n";
  }
}

void VaryingTable::declare(raw_ostream &OS) {
  // A per-sample input turns on sample shading even if it is never read.
  const auto IsNeeded = [&](const Varying &V, StringRef Name) {
    return IsOutput || !Name.empty() || V.forcesSampleRate();
  };
  SmallVector<std::tuple<unsigned, unsigned, unsigned>, 8> Plain;
  for (auto [Index, V] : llvm::enumerate(Varyings))
    if (!V.isBuiltin() && !V.SlotWidth && IsNeeded(V, Names[Index]))
      Plain.emplace_back(V.Location, V.Component, Index);
  llvm::sort(Plain);
  for (const auto &[Location, Component, Index] : Plain)
    declareVariable(OS, Varyings[Index], Location, getName(Index),
                    Varyings[Index].Relaxed);

  SmallVector<unsigned, 8> Keys(llvm::make_first_range(Slots));
  llvm::sort(Keys);
  for (const unsigned Key : Keys)
    if (Slot &S = Slots.find(Key)->second; IsNeeded(*S.First, S.Name))
      declareVariable(OS, *S.First, S.Location, getName(S), S.Relaxed);
  declareBuiltins(OS);
}

std::vector<std::string> VaryingTable::tellNames() const {
  std::vector<std::string> Told;
  for (const auto [V, Own] : llvm::zip_equal(Varyings, Names)) {
    const StringRef Name =
        V.SlotWidth ? Slots.find(getSlotKey(V, 0))->second.Name : Own;
    if (needsFirstVertex(V, C.Env))
      Told.emplace_back(FirstVertex);
    else if (isInBlock(V) && !Name.empty())
      Told.push_back(
          (getLinkName(V, V.Location) + "." + BlockMemberName).str());
    else
      Told.emplace_back(Name);
  }
  return Told;
}
