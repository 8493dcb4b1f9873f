//===- Interface.h - What a shader shows to its host ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the interface of a shader: its stage, modes, varyings and
/// resources. Operations refer to these by index, so passes append and never
/// reorder. InterfaceAnalysis.h ties the interface to a module.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_INTERFACE_H
#define SHADEROPT_IR_INTERFACE_H

#include "shaderopt/IR/Enums.h"
#include <array>
#include <string>
#include <vector>

namespace shaderopt {

/// An index, location or binding that is absent or not assigned yet.
inline constexpr unsigned Unassigned = ~0u;

/// The bytes in a row of a uniform buffer, which is four 32-bit components. The
/// columns of a matrix that one operation loads or stores are this far apart.
inline constexpr unsigned RowSize = 16;

/// An input or output.
struct Varying {
  /// The variable's name in the source, if that is known.
  std::string Name;
  /// In upper case. Row `n` of an array has the index `SemanticIndex + n`.
  std::string Semantic;
  unsigned SemanticIndex = 0;
  shaderopt::Builtin Builtin = Builtin::None;

  ScalarType Type = ScalarType::F32;
  unsigned Components = 4;
  /// The length of an array, or 0. The array over vertices does not count.
  unsigned Rows = 0;
  /// Whether the rows are the columns of a matrix.
  bool Matrix = false;

  unsigned Location = Unassigned;
  /// The first 32-bit component that it occupies in its location.
  unsigned Component = 0;
  /// 1 for the second source of dual-source blending.
  unsigned BlendIndex = 0;

  shaderopt::Interpolation Interpolation = Interpolation::Smooth;
  shaderopt::Sampling Sampling = Sampling::Center;
  shaderopt::Rate Rate = Rate::Vertex;
  unsigned Stream = 0;
  bool Invariant = false;
  /// Whether 16 bits are enough for it.
  bool Relaxed = false;

  /// Where stream output puts it; offset and stride are in bytes.
  unsigned XfbBuffer = Unassigned;
  unsigned XfbOffset = 0;
  unsigned XfbStride = 0;

  /// If this is not 0, the output declares each of its locations as one vector
  /// of this many components, which it shares with the other varyings there.
  unsigned SlotWidth = 0;
  /// The built-in that a geometry shader must copy this output to, because the
  /// device does not let this stage write it.
  shaderopt::Builtin Forwards = Builtin::None;
  /// Whether it is multiplied by the position's w, which stands in for
  /// `no_perspective`. It must then link only with a varying that is too.
  bool ScaledByW = false;

  /// The id of its variable in Interface::SPIRV, or 0, and the indices that
  /// select it within that variable.
  unsigned Declaration = 0;
  std::vector<unsigned> Path;
  /// Whether it is accessed by SPIR-V snippets, instead of `input.load` and
  /// `output.store`.
  bool InSnippets = false;

  /// A varying of the type that \p Kind has. \p Rows is for the clip and cull
  /// distances, whose number the shader chooses.
  static Varying forBuiltin(shaderopt::Builtin Kind, unsigned Rows = 1);

  bool isBuiltin() const { return Builtin != Builtin::None; }
  /// `Interpolation`, or `flat` for a type that no device can interpolate.
  shaderopt::Interpolation getInterpolation() const;
  /// Whether a pixel shader with this input runs for each sample, even if it
  /// never reads the input.
  bool forcesSampleRate() const;
  /// How many locations it takes.
  unsigned getNumLocations() const;
};

struct DataMember {
  std::string Name;
  unsigned Offset = 0;
  /// An index into Interface::Types.
  unsigned Type = 0;
};

/// A type in a buffer, as the source declared it. Accesses do not depend on it:
/// it gives names to the output and the reflection. A type refers only to those
/// before it in Interface::Types.
struct DataType {
  DataKind Kind = DataKind::Numeric;
  /// A struct's name.
  std::string Name;

  /// A numeric type has `Columns` vectors of `Components` scalars. A `bool`
  /// takes four bytes.
  ScalarType Scalar = ScalarType::F32;
  unsigned Components = 1;
  unsigned Columns = 1;
  bool RowMajor = false;

  /// The bytes between an array's elements, or between a matrix's columns (its
  /// rows if it is row-major).
  unsigned Stride = 0;
  unsigned Element = Unassigned;
  /// An array's length; 0 if it reaches to the end of the buffer.
  unsigned Length = 0;

  std::vector<DataMember> Members;
};

/// The kinds of source binding that passes treat specially.
enum class SlotOrigin : uint8_t {
  Other,
  /// One of Direct3D 12's descriptor heaps.
  Heap,
  /// The arguments of a global root signature.
  RootArguments,
  /// One of Maxwell's constant banks.
  ConstantBank,
  /// The uniform buffer of pipeline state.
  State,
};

/// The slot names of those bindings. @{
inline constexpr llvm::StringLiteral ResourceHeapSlot =
    "ResourceDescriptorHeap";
inline constexpr llvm::StringLiteral SamplerHeapSlot = "SamplerDescriptorHeap";
inline constexpr llvm::StringLiteral RootArgumentsSlot = "root";
inline constexpr llvm::StringLiteral BankPrefix = "c";
inline constexpr llvm::StringLiteral StateSlot = "state";
/// @}

/// A word of a constant bank that goes into a Maxwell handle, as
/// `word << Shift & Mask`.
struct HandleWord {
  unsigned Bank = 0;
  unsigned Offset = 0;
  /// The bytes from one element of an array to the next, or 0.
  unsigned Stride = 0;
  unsigned Shift = 0;
  unsigned Mask = ~0u;
};

/// Where the input binds a resource.
struct SourceBinding {
  /// Where a Direct3D shader binds it.
  RegisterClass Class = RegisterClass::None;
  unsigned Register = 0;
  unsigned Space = 0;
  /// Whether it is the counter of the resource that is bound there.
  bool IsCounter = false;

  /// Where any other shader binds it, as the reflection spells that. Passes
  /// read its meaning from the next two fields.
  std::string Slot;
  SlotOrigin Origin = SlotOrigin::Other;
  /// The number of a constant bank.
  unsigned Bank = 0;
  /// For a Maxwell handle that the slot does not fully describe: the handle is
  /// the OR of these words and bits.
  std::vector<HandleWord> HandleWords;
  unsigned HandleBits = 0;

  /// `Slot`, or the register: "t3" or "u1.counter".
  std::string getSlot() const;
};

/// Where the output binds a resource.
struct OutputBinding {
  unsigned Set = Unassigned;
  unsigned Binding = Unassigned;
  /// An earlier resource that this one aliases, and whose binding it shares.
  unsigned AliasOf = Unassigned;
  /// Whether it is declared and bound even if nothing uses it.
  bool Keep = false;
  /// For a counter that is an OpenGL atomic counter, its byte offset in the
  /// buffer.
  unsigned AtomicOffset = Unassigned;
};

/// How the output declares a buffer, which `shader-choose-views` decides.
struct BufferView {
  /// The struct whose members the output declares, as an index into
  /// Interface::Types.
  unsigned Layout = Unassigned;
  /// The layout rules that place those members, if the language needs any.
  LayoutRules Rules = LayoutRules::Std140;

  /// An access that matches no member goes to a plain array that aliases the
  /// buffer. For 32-bit accesses, its elements are vectors of at most `Width`
  /// components of type `Scalar`.
  ScalarType Scalar = ScalarType::U32;
  unsigned Width = 1;
  /// The bytes in that array, or 0 if it reaches to the buffer's end.
  unsigned Size = 0;
};

/// What a buffer holds.
struct BufferShape {
  /// Whether a storage buffer's handle is a `rwbuffer`.
  bool Writable = false;
  /// The size in bytes, or 0 if that is unknown. A uniform buffer of unknown
  /// size may have up to 64 KiB.
  unsigned Size = 0;
  /// The size that the source declares, if `Size` is larger because a shader
  /// may index past that; else 0.
  unsigned DeclaredSize = 0;
  /// The bytes in an element of a structured buffer, or 0.
  unsigned Stride = 0;
  /// The content as the source declares it, as an index into Interface::Types.
  unsigned Layout = Unassigned;
  /// Whether every access follows `Layout`: its offset selects a member, and
  /// its index only selects elements of the arrays around that member. Passes
  /// must then not move constants between index and offset.
  bool ExactLayout = false;
  BufferView View;
};

/// What a texture, an image or a texel buffer holds.
struct TexelShape {
  Dimension Dim = Dimension::D2;
  bool Layered = false;
  bool Multisampled = false;
  /// Whether a sampler, or a combined image sampler, does depth comparison.
  bool Shadow = false;
  ScalarType TexelType = ScalarType::F32;
  ImageFormat Format = ImageFormat::Unknown;
  unsigned AttachmentIndex = 0;
  /// Whether the source declares that it never writes a storage image.
  bool ReadOnly = false;
  /// Whether 16 bits are enough for each component of a texel.
  bool Relaxed = false;

  /// The components of a direction or position, without the layer.
  unsigned getNumAxes() const;
};

/// A descriptor, or an array of them. Its kind says which shape applies.
struct Resource : SourceBinding, OutputBinding, BufferShape, TexelShape {
  /// The variable's name in the source, if that is known.
  std::string Name;
  /// Whether the compiler stripped that name from the code, and kept it for
  /// tools. Binary output then leaves it out too.
  bool NameIsStripped = false;
  shaderopt::Descriptor Descriptor = Descriptor::UniformBuffer;

  bool IsArray = false;
  /// An array's length; 0 if it is unbounded.
  unsigned Count = 1;

  /// Whether other workgroups see writes to it, after a barrier.
  bool Coherent = false;
  /// The storage buffer that holds this resource's counter in its first word.
  unsigned Counter = Unassigned;
  /// The sampler resource that a pass combined with this texture.
  unsigned Sampler = Unassigned;
  /// Its number in the pipeline state of textures, or in that of buffers.
  unsigned StateIndex = Unassigned;
  /// The id of its variable in Interface::SPIRV, or 0, and the fingerprint of
  /// the resource as that declares it.
  unsigned Declaration = 0;
  uint64_t Fingerprint = 0;

  /// Whether `buffer.load` reads it, unlike a texel buffer.
  bool isBuffer() const;
  /// Whether it has texels, as texel buffers do too.
  bool hasTexels() const;
  bool isStorageImage() const;
  /// Whether it has mip levels, so that accesses can take a level of detail.
  bool hasLevels() const;
  bool hasBinding() const;
  /// Says what kind of resource it is, for an error: "t3 is a 3D texture".
  std::string describe() const;
  /// Gives a storage image of unknown format the R32 format of its texel type.
  void assumeR32();
};

struct SpecConstant {
  std::string Name;
  /// The number by which the host sets it.
  unsigned ID = 0;
  ScalarType Type = ScalarType::U32;
  /// The bits of its default value.
  uint64_t Default = 0;
  /// Its id in Interface::SPIRV, or 0.
  unsigned Declaration = 0;
};

/// A global array whose length is `Scale` times the product of some
/// specialization constants, plus `Extra`. Its type has the default length.
struct SpecializedArray {
  std::string Variable;
  std::vector<unsigned> Constants;
  unsigned Scale = 1;
  unsigned Extra = 0;
};

/// A function that the pipeline calls. It has this name in the module and in
/// the output, takes nothing and returns nothing.
struct EntryPoint {
  std::string Name = "main";
  shaderopt::Stage Stage = Stage::Compute;
};

/// How the pipeline runs the shader. Each stage reads only its own fields.
struct Modes {
  std::array<unsigned, 3> WorkgroupSize = {1, 1, 1};
  /// The specialization constants that replace those sizes.
  std::array<unsigned, 3> WorkgroupSizeConstants = {Unassigned, Unassigned,
                                                    Unassigned};
  /// The wave size that the host must ask for, or 0.
  unsigned WaveSize = 0;
  DerivativeGroup Derivatives = DerivativeGroup::None;
  bool MaximalReconvergence = false;
  /// For 32-bit floats.
  shaderopt::Denormals Denormals = Denormals::Any;
  /// The widths of the floats for which the device must keep signed zeros,
  /// infinities and NaNs: a sum of any of 16, 32 and 64.
  unsigned NaNWidths = 0;
  /// The same for keeping denormals, of the widths 16 and 64.
  unsigned DenormalWidths = 0;
  /// As Resource::Coherent, for all memory that device addresses reach.
  bool CoherentAddresses = false;
  /// Whether binary output leaves out debug names.
  bool OmitsNames = false;

  /// A geometry shader's input primitive, or the tessellation domain.
  Primitive InputPrimitive = Primitive::None;
  /// A geometry or mesh shader's output primitive. For tessellation, `points`
  /// means point mode.
  Primitive OutputPrimitive = Primitive::None;
  shaderopt::Spacing Spacing = Spacing::None;
  shaderopt::Winding Winding = Winding::None;
  /// The control points that a hull or domain shader takes; 0 if not known.
  unsigned InputVertices = 0;
  /// The number of a hull shader's output control points, or the maximum number
  /// of vertices that a geometry or mesh shader emits.
  unsigned OutputVertices = 0;
  unsigned OutputPrimitives = 0;
  /// How often a geometry shader runs for a primitive.
  unsigned Invocations = 1;

  /// Whether the y axis of `frag_coord` is flipped, where the API allows that.
  bool FlipsFragCoord = false;
  bool EarlyTests = false;
  bool PostDepthCoverage = false;
  DepthBound Depth = DepthBound::Any;
  shaderopt::Interlock Interlock = Interlock::None;
};

/// The guarantees that the source's API gives a shader, and the target's API
/// may not. A target's passes implement each one that is set.
struct Promises {
  /// Past the end of a buffer or an image, a load gives 0 and a store does
  /// nothing.
  bool RobustAccess = false;
  /// A point is one pixel wide, unless the shader gives it a size.
  bool DefaultPointSize = false;
  /// Comparisons, minimums and maximums see NaNs and infinities, even those of
  /// arithmetic that is not precise.
  bool VisibleNaNs = false;
  /// Arithmetic on 16- and 64-bit floats keeps denormals.
  bool WideDenormals = false;
  /// A storage image that the shader loads from has one 32-bit component.
  bool LoadsOnlyR32 = false;
  /// The source does not say whether clip-space depth starts at 0 or at -1.
  bool OpenDepthRange = false;
  /// The shader passes through all outputs of the previous stage, even those
  /// that are not among its inputs.
  bool OpenInputs = false;
  /// Some arithmetic needs only 16 bits: see Precision.h.
  bool RelaxedArithmetic = false;
};

/// The part of a SPIR-V input that SPIR-V output repeats word for word.
struct KeptSPIRV {
  /// A module with the input's version, capabilities, modes and declarations.
  /// Its functions are the snippets. Empty for any other input.
  std::vector<uint32_t> Words;
  /// How many of its first execution modes are in Interface::Modes too.
  unsigned NumKnownModes = 0;
  /// The fingerprints of the parts of the interface that it declares. If a pass
  /// changes such a part, that is written from the interface instead.
  uint64_t Modes = 0, Inputs = 0, Outputs = 0;
};

struct Interface {
  shaderopt::Stage Stage = Stage::Compute;
  /// One, of the same stage, unless the shader is a library.
  std::vector<EntryPoint> EntryPoints;
  shaderopt::Modes Modes;
  shaderopt::Promises Promises;
  /// For code that does not state its length, the bytes that were read of it.
  unsigned CodeSize = 0;

  std::vector<Varying> Inputs;
  std::vector<Varying> Outputs;
  std::vector<Resource> Resources;
  std::vector<DataType> Types;
  std::vector<SpecConstant> SpecConstants;
  std::vector<SpecializedArray> SpecializedArrays;
  /// The names of the pipeline state that `state` operations read.
  std::vector<std::string> States;
  /// The formats of `printf` operations.
  std::vector<std::string> Formats;
  KeptSPIRV SPIRV;

  /// The index of a built-in varying, or Unassigned.
  unsigned findInput(Builtin Kind) const;
  unsigned findOutput(Builtin Kind) const;
  unsigned getOrAddInput(Builtin Kind);
  unsigned getOrAddOutput(Builtin Kind);
  unsigned getOrAddState(StringRef Name);

  /// The length of the array that has the varying once for each vertex (or
  /// each primitive of a mesh), or 0 if its accesses take no `vertex`.
  unsigned getInputVertexCount(const Varying &V) const;
  unsigned getOutputVertexCount(const Varying &V) const;
};

/// A hash of all that a declaration in SPIR-V says of these. It is never 0.
/// @{
uint64_t getFingerprint(const Modes &M);
uint64_t getFingerprint(ArrayRef<Varying> Varyings);
uint64_t getFingerprint(const Resource &R);
/// @}

/// The maximum number of control points in a patch.
inline constexpr unsigned MaxPatchVertices = 32;
/// The size that is assumed for a uniform buffer of unknown size.
inline constexpr unsigned MaxUniformBufferSize = 65536;

} // namespace shaderopt

#endif // SHADEROPT_IR_INTERFACE_H
