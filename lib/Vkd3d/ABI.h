//===- ABI.h - vkd3d-shader's binary interface ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the structures and constants of vkd3d-shader 1.17's ABI, apart from
/// root signatures. Every enumeration has 32 bits, and a client may put any
/// number in one.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_VKD3D_ABI_H
#define SHADEROPT_LIB_VKD3D_ABI_H

#include <array>
#include <cstdarg>
#include <cstddef>
#include <cstdint>

namespace shaderopt::vkd3d {

/// The version that this interface is: 1.17.
inline constexpr unsigned MajorVersion = 1, MinorVersion = 17;

/// What a function returns.
enum class Status : int32_t {
  Ok = 0,
  Failed = -1,
  OutOfMemory = -2,
  InvalidArgument = -3,
  InvalidShader = -4,
  NotImplemented = -5
};

using LogFunction = void (*)(const char *Format, va_list Arguments);

struct Blob {
  const void *Data;
  size_t Size;
};

enum class Link : uint32_t {
  Request,
  Layout,
  Descriptors,
  DomainModes,
  SPIRVTarget,
  StreamOutput,
  HLSLSource,
  Preprocessor,
  Offsets,
  Signatures,
  VaryingMap,
  Pairs,
  Parameters,
  HullModes
};

/// How each structure in the chain of a request starts.
struct Chained {
  Link Type;
  const Chained *Next;
};

//===----------------------------------------------------------------------===//
// Requests
//===----------------------------------------------------------------------===//

enum class Source : uint32_t { None, DXBC, HLSL, D3DBC, DXIL, Effect, Texture };
enum class Target : uint32_t {
  None,
  SPIRV,
  SPIRVText,
  Assembly,
  D3DBC,
  DXBC,
  GLSL,
  Effect,
  Metal
};
enum class LogLevel : uint32_t { None, Error, Warning, Info };

enum class OptionName : uint32_t {
  Strip = 1,
  StorageBuffers,
  Formatting,
  Version,
  AnyTypedLoads,
  LatePointSize,
  MatrixOrder,
  Compatibility,
  LowerLeftOrigin,
  Features,
  ChildEffect,
  WarnOfTruncation,
  EmptyEffectBuffers
};

/// The bits of OptionName::Features.
inline constexpr uint32_t HasInt64 = 1, HasFloat64 = 2, HasWaves = 4;

struct Option {
  OptionName Name;
  uint32_t Value;
};

struct Request : Chained {
  Blob Input;
  Source From;
  Target To;
  const Option *Options;
  uint32_t NumOptions;
  LogLevel Level;
  const char *InputName;
};

struct HLSLSource : Chained {
  static constexpr Link Kind = Link::HLSLSource;
  const char *EntryPoint;
  Blob Secondary;
  const char *Profile;
};

//===----------------------------------------------------------------------===//
// Layouts
//===----------------------------------------------------------------------===//

enum class Visibility : uint32_t {
  All,
  Vertex,
  Hull,
  Domain,
  Geometry,
  Pixel,
  Compute = 1000000000
};
enum class DescriptorType : uint32_t { SRV, UAV, CBV, Sampler };

/// The bits of a binding's `Views`.
inline constexpr uint32_t ForBuffers = 1, ForImages = 2;
/// An unbounded count, an absent sampler, or an absent dynamic offset.
inline constexpr uint32_t Absent = ~0U;

struct DescriptorSlot {
  uint32_t Set, Binding, Count;
};

struct ResourceBinding {
  DescriptorType Type;
  uint32_t Space, Register;
  Visibility SeenBy;
  uint32_t Views;
  DescriptorSlot At;
};

struct Pair {
  uint32_t TextureSpace, Texture, SamplerSpace, Sampler;
};

struct PairBinding {
  Pair Registers;
  Visibility SeenBy;
  uint32_t Views;
  DescriptorSlot At;
};

struct CounterBinding {
  uint32_t Space, Register;
  Visibility SeenBy;
  DescriptorSlot At;
  /// The byte in an atomic counter buffer of OpenGL.
  uint32_t Offset;
};

struct PushBuffer {
  uint32_t Space, Register;
  Visibility SeenBy;
  uint32_t Offset, Size;
};

struct Layout : Chained {
  static constexpr Link Kind = Link::Layout;
  const ResourceBinding *Bindings;
  uint32_t NumBindings;
  const PushBuffer *PushBuffers;
  uint32_t NumPushBuffers;
  const PairBinding *Pairs;
  uint32_t NumPairs;
  const CounterBinding *Counters;
  uint32_t NumCounters;
};

/// The element at which a binding starts: a constant, plus a word of a table.
struct Offset {
  uint32_t Constant, Word;
};

struct Offsets : Chained {
  static constexpr Link Kind = Link::Offsets;
  /// The byte in the push constants at which the table lies, and its words.
  uint32_t TableStart, TableSize;
  /// Each is null, or has an entry for each of those in the Layout.
  const Offset *OfBindings, *OfCounters;
};

struct StreamElement {
  uint32_t Stream;
  const char *Semantic;
  uint32_t Index;
  uint8_t FirstComponent, Components, Buffer;
};

struct StreamOutput : Chained {
  static constexpr Link Kind = Link::StreamOutput;
  const StreamElement *Elements;
  uint32_t NumElements;
  const uint32_t *Strides;
  uint32_t NumStrides;
};

/// An input of the next stage, with the position in the output signature of the
/// element that feeds it. That position is past the end if none does.
struct VaryingLink {
  uint32_t Output, Register, Mask;
};

struct VaryingMap : Chained {
  static constexpr Link Kind = Link::VaryingMap;
  const VaryingLink *Links;
  uint32_t NumLinks;
};

//===----------------------------------------------------------------------===//
// Targets and state
//===----------------------------------------------------------------------===//

enum class ParameterName : uint32_t {
  None,
  SampleCount,
  AlphaTest,
  AlphaRef,
  FlatShading,
  ClipPlanes,
  FirstClipPlane,
  PointSize = FirstClipPlane + 8,
  PointSizeMin,
  PointSizeMax,
  PointSprite,
  FogMode,
  FogColor,
  FogEnd,
  FogScale,
  FogSource
};
enum class ParameterSource : uint32_t { None, Fixed, Specialized, Buffer };
enum class ParameterType : uint32_t { None, UInt, Float, Float4 };

/// `Words` is the value, the number of a specialization constant, or a buffer's
/// set, binding and offset.
struct Parameter {
  ParameterName Name;
  ParameterSource Source;
  ParameterType Type;
  alignas(void *) std::array<uint32_t, 4> Words;
};

/// The form that has room for one word.
struct ShortParameter {
  ParameterName Name;
  ParameterSource Source;
  ParameterType Type;
  uint32_t Word;
};

struct Parameters : Chained {
  static constexpr Link Kind = Link::Parameters;
  const Parameter *Items;
  uint32_t NumItems;
};

enum class Environment : uint32_t { Default, OpenGL45, Vulkan10, Vulkan11 };

struct SPIRVTarget : Chained {
  static constexpr Link Kind = Link::SPIRVTarget;
  const char *EntryPoint;
  Environment Env;
  const uint32_t *Extensions;
  uint32_t NumExtensions;
  const ShortParameter *Parameters;
  uint32_t NumParameters;
  bool DualSource;
  /// Each has a byte for each component, which is that of its source.
  const uint32_t *Swizzles;
  uint32_t NumSwizzles;
};

/// Both members have Direct3D's numbers.
template <Link K> struct TessellationModes : Chained {
  static constexpr Link Kind = K;
  uint32_t Output, Partitioning;
};
using DomainModes = TessellationModes<Link::DomainModes>;
using HullModes = TessellationModes<Link::HullModes>;

//===----------------------------------------------------------------------===//
// What a scan fills in
//===----------------------------------------------------------------------===//

/// The bits of a descriptor's `Flags`.
inline constexpr uint32_t UsesCounter = 1, IsRead = 2, Compares = 4,
                          UsesAtomics = 8, IsRaw = 16;

struct DescriptorInfo {
  DescriptorType Type;
  uint32_t Space, Register;
  /// These two have Direct3D's numbers.
  uint32_t Dimension, DataType;
  uint32_t Flags, Count;
};

template <Link K, typename T> struct ScannedList : Chained {
  static constexpr Link Kind = K;
  T *Items;
  uint32_t NumItems;
};
using Descriptors = ScannedList<Link::Descriptors, DescriptorInfo>;
using Pairs = ScannedList<Link::Pairs, Pair>;

struct Element {
  const char *Semantic;
  uint32_t Index, Stream, SystemValue, Type, Register, Mask, UsedMask,
      MinPrecision;
};

struct Signature {
  Element *Elements;
  uint32_t NumElements;
};

struct Signatures : Chained {
  static constexpr Link Kind = Link::Signatures;
  /// Inputs, outputs and patch constants.
  std::array<Signature, 3> Sides;
};

//===----------------------------------------------------------------------===//
// Containers
//===----------------------------------------------------------------------===//

inline constexpr uint32_t IgnoreChecksum = 1;

struct Section {
  std::array<char, 4> Name;
  Blob Content;
};

struct ContainerInfo {
  /// The first bytes of the file: its magic number, checksum and version.
  std::array<uint32_t, 6> Header;
  size_t Size, NumSections;
  Section *Sections;
};

} // namespace shaderopt::vkd3d

#endif // SHADEROPT_LIB_VKD3D_ABI_H
