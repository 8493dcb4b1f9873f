//===- MaxwellHost.h - What Maxwell code leaves out -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the queries that the Maxwell front end makes to its host, usually
/// an emulator. The machine code does not say what kind a texture is, what a
/// constant bank holds, or which primitives a geometry shader takes, so the
/// translation asks when it needs to know.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_MAXWELLHOST_H
#define SHADEROPT_IR_MAXWELLHOST_H

#include "shaderopt/Support/LLVM.h"
#include <array>
#include <map>
#include <optional>
#include <vector>

namespace shaderopt::maxwell {

inline constexpr unsigned NumBanks = 18;
inline constexpr unsigned MaxBankSize = 65536;
inline constexpr unsigned NumGenerics = 32;
inline constexpr unsigned NumColorTargets = 8;

/// The address of a word in a constant bank, as `Bank * MaxBankSize + Offset`.
using Place = uint32_t;

constexpr Place makePlace(unsigned Bank, unsigned Offset) {
  return Bank * MaxBankSize + Offset;
}
constexpr unsigned getBank(Place P) { return P / MaxBankSize; }
constexpr unsigned getOffset(Place P) { return P % MaxBankSize; }

/// Where a handle comes from: a Place in the low word. A handle that is the OR
/// of two words has the later one in the high word, which is otherwise 0.
using HandleSource = uint64_t;

constexpr HandleSource makeHandleSource(Place First, Place Second = 0) {
  return First | uint64_t(Second) << 32;
}

/// Stands for every handle that indexes the pools of textures and samplers.
inline constexpr HandleSource PoolSource = UINT32_MAX;

enum class TextureShape : uint8_t {
  D1,
  D1Array,
  D2,
  D2Array,
  D2Multisample,
  D3,
  Cube,
  CubeArray,
  Buffer,
};

enum class NumberType : uint8_t { Float, UInt, SInt };

/// The topic of a question. Where a comment has the form "subject: answer", the
/// question carries that subject. An answer is a number, or a case of the
/// enumeration that the comment names.
enum class Topic : uint8_t {
  /// Axis 0 to 2.
  WorkgroupSize,
  /// In bytes.
  SharedMemory,
  LocalMemory,
  /// A bank: how many of its bytes are fixed. An answer puts the words that the
  /// code reads into the output, and the bank gets no slot.
  FixedBankSize,
  /// A Place in a fixed bank, or in a table of branch targets.
  ConstantWord,
  MaxBankSize,
  /// A bit for each bank that a run-time bank index may choose.
  BoundBanks,
  /// The bank with the handles of bound textures and images.
  TextureBank,
  /// A HandleSource: a TextureShape.
  TextureShape,
  /// A HandleSource: a NumberType.
  TextureType,
  /// A HandleSource: the length of the array of handles that starts there.
  TextureCount,
  /// A HandleSource: a shaderopt::ImageFormat.
  ImageFormat,
  /// A HandleSource: a TextureShape.
  ImageShape,
  /// A generic vertex input: a NumberType.
  AttributeType,
  /// A colour target: a NumberType.
  ColorType,
  /// A shaderopt::Primitive.
  InputTopology,
  /// A shaderopt::Primitive.
  TessellationDomain,
  /// A shaderopt::Spacing.
  TessellationSpacing,
  /// A shaderopt::Winding; `None` for points.
  TessellationWinding,
  /// A HandleSource: the bytes between the handles of the array there.
  TextureStride,
  /// A number from 0 on: the Place with the address of one more buffer that an
  /// untraced address may point into. No answer ends the list.
  Buffer,
  /// 1 if an untraced address is a device address.
  DeviceAddresses,
  /// A bit for each generic attribute that the pipeline passes between stages.
  Generics,
};

struct Question {
  Topic About;
  uint64_t Subject = 0;

  bool operator<(const Question &Other) const {
    return std::pair(About, Subject) < std::pair(Other.About, Other.Subject);
  }
};

/// An empty answer means that the input, or else the default, decides.
using Answer = std::optional<uint32_t>;

/// The callback that an emulator implements.
class HostCallback {
public:
  virtual ~HostCallback() = default;
  virtual Answer answer(Question Q) = 0;
};

/// Passes each question on once, and keeps the answers. The same code, options
/// and answers give the same output, so they are a cache's key.
class RecordingCallback final : public HostCallback {
public:
  explicit RecordingCallback(HostCallback &Source) : Source(Source) {}

  Answer answer(Question Q) override {
    auto [Entry, IsNew] = Asked.try_emplace(Q);
    if (IsNew)
      Entry->second = Source.answer(Q);
    return Entry->second;
  }

  const std::map<Question, Answer> &getAsked() const { return Asked; }

private:
  HostCallback &Source;
  std::map<Question, Answer> Asked;
};

/// The answers for one translation. The callback gets only the questions that
/// the other members leave open.
struct Host {
  std::map<Question, uint32_t> Presets;
  /// The content of the fixed banks.
  std::array<std::optional<std::vector<uint8_t>>, NumBanks> Banks;
  /// Not owned. It is called on the translating thread.
  HostCallback *Callback = nullptr;
  /// Whether an unsupported instruction gets a warning and gives zeros.
  bool Lenient = false;

  Answer ask(Topic About, uint64_t Subject = 0) const {
    auto Preset = Presets.find({About, Subject});
    if (Preset != Presets.end())
      return Preset->second;
    return Callback ? Callback->answer({About, Subject}) : std::nullopt;
  }
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_IR_MAXWELLHOST_H
