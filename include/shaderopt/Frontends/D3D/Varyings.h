//===- Varyings.h - Signatures as varyings ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the elements of a shader's signatures into the varyings of the
/// interface, and gives system values Direct3D's meaning. Internal.
///
/// Stages that are translated apart fit together because a location is the
/// element's register. Patch constants, primitive attributes and further
/// streams follow the registers before them. Each row of an array is a varying
/// of its own, since the next stage may declare it so.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_D3D_VARYINGS_H
#define SHADEROPT_FRONTENDS_D3D_VARYINGS_H

#include "shaderopt/Frontends/Container/Signature.h"
#include "shaderopt/Frontends/D3D/Flow.h"

namespace shaderopt::d3d {

using container::SignatureKind;
using container::SystemValue;

/// `D3D_INTERPOLATION_MODE`.
enum class InterpolationMode : uint8_t {
  Undefined,
  Constant,
  Linear,
  LinearCentroid,
  NoPerspective,
  NoPerspectiveCentroid,
  LinearSample,
  NoPerspectiveSample,
};

/// Where in the pixel \p Mode evaluates an input.
Sampling getSampling(InterpolationMode Mode);

/// One row of a signature.
struct Element {
  /// `PatchConstant` also holds a mesh shader's primitive attributes.
  SignatureKind Kind = SignatureKind::Input;
  StringRef Name;
  /// It also says which tessellation factor this is, and orders the clip and
  /// cull distances.
  unsigned SemanticIndex = 0;
  /// A system value that has no meaning in this stage and signature is treated
  /// as `None`.
  SystemValue Value = SystemValue::None;
  /// 16-bit types and `Bool` travel as 32 bits.
  ScalarType Type = ScalarType::F32;
  /// Ignored for a system value that needs no location.
  unsigned Register = 0;
  unsigned Column = 0;
  unsigned Width = 4;
  unsigned Stream = 0;
  InterpolationMode Mode = InterpolationMode::Undefined;
  /// Whether a pixel shader reads it at each vertex.
  bool PerVertex = false;
  /// Whether it is a float of minimum precision.
  bool Relaxed = false;
};

/// An element is named by its position among those that were added, and a
/// component counts from the element's own first one. Values may have any
/// scalar type: see createReinterpret. \p Vertex is ignored where the stage has
/// no array of vertices. Where it has, null means 0, or a hull shader's own
/// control point when it writes. A constant vertex past the end reads as 0 and
/// is not written; `shader-guard-indices` guards the loads of any other.
class Varyings {
public:
  Varyings(ShaderBuilder &B, Interface &IF, Prologue &Start)
      : B(B), IF(IF), Start(Start) {}

  unsigned add(const Element &E);
  const Element &get(unsigned ID) const { return Rows[ID].Source; }

  /// Checks the elements and declares them. Call it once, after the stage and
  /// its modes are set and before any access.
  Error declare();

  /// Clamps the tessellation factors that a hull shader writes to \p Max.
  void setMaxTessFactor(float Max) { MaxTessFactor = Max; }

  /// Reads an input, or an output that has been written.
  llvm::Value *load(unsigned ID, unsigned Component, llvm::Type *Ty,
                    llvm::Value *Vertex = nullptr);

  /// Writes those components of an output that are not null in \p Values.
  void store(unsigned ID, ArrayRef<llvm::Value *> Values,
             llvm::Value *Vertex = nullptr);

  /// Reads a pixel input at a \p Sample, at an \p Offset from
  /// createSnappedOffset, or with neither at the centroid.
  llvm::Value *evaluate(unsigned ID, unsigned Component, llvm::Type *Ty,
                        llvm::Value *Sample, llvm::Value *Offset);
  /// An offset in sixteenths of a pixel, from the low four bits of each `i32`.
  llvm::Value *createSnappedOffset(llvm::Value *X, llvm::Value *Y);

  /// Where a component is in the interface.
  struct Position {
    unsigned Varying = Unassigned, Row = 0, Component = 0;
    /// The length of the array over vertices, or 0.
    unsigned NumVertices = 0;
  };
  /// Finds a component, for a caller that builds the access itself. Refuses a
  /// system value that needs more than a plain load or store.
  Expected<Position> locate(unsigned ID, unsigned Component) const;

  /// Reads a built-in input as Vulkan defines it, once for each function. This
  /// serves the values that have no element: thread IDs, `InvocationId`,
  /// `TessCoord`, `PrimitiveId`, `SampleMask`. Components count on through the
  /// rows of an array.
  llvm::Value *loadBuiltin(Builtin Kind, unsigned Component = 0);

private:
  struct Row {
    Element Source;
    bool IsOutput = false;
    /// The index of its built-in varying, and that of its varying with a
    /// location. A few system values have both.
    unsigned BuiltinIndex = Unassigned, UserIndex = Unassigned;
    /// Its first row in a built-in array, such as the clip distances.
    unsigned FirstRow = 0;
  };

  struct Loaded {
    llvm::Function *In = nullptr;
    llvm::Value *Whole = nullptr;
    std::array<llvm::Value *, 4> Components = {};
  };

  // DeclareVaryings.cpp
  Error declareBuiltin(Row &R, Builtin Kind);
  void declareDistances(Row &R, Varying &V);
  Error declareUser(Row &R);
  Error checkLocations(llvm::MutableArrayRef<Varying> List) const;
  unsigned getFirstLocation(const Row &R) const;

  // Varyings.cpp
  Loaded &getLoaded(unsigned Index);
  llvm::Value *loadOnce(unsigned Index, unsigned Component);
  llvm::Value *loadStored(const Row &R, unsigned Component,
                          llvm::Value *Vertex);
  llvm::Value *fixSystemValue(const Row &R, unsigned Component, llvm::Value *V);
  std::optional<llvm::Value *> getVertex(const Row &R, const Varying &V,
                                         llvm::Value *Vertex);
  void storeTo(const Row &R, unsigned Index, ArrayRef<llvm::Value *> Values,
               llvm::Value *Vertex);

  ShaderBuilder &B;
  Interface &IF;
  Prologue &Start;
  SmallVector<Row, 12> Rows;
  SmallVector<Loaded, 8> Inputs;
  float MaxTessFactor = 0;
};

} // namespace shaderopt::d3d

#endif // SHADEROPT_FRONTENDS_D3D_VARYINGS_H
