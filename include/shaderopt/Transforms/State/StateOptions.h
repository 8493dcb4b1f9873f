//===- StateOptions.h - Where pipeline state comes from ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the options that make each value of pipeline state a constant, a
/// specialization constant or a uniform.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_STATEOPTIONS_H
#define SHADEROPT_TRANSFORMS_STATE_STATEOPTIONS_H

#include "shaderopt/Support/LLVM.h"
#include <array>
#include <string>
#include <vector>

namespace shaderopt {

enum class StateKey : uint8_t {
#define SHADER_STATE(Key, ...) Key,
#include "shaderopt/Transforms/State/StateKeys.def"
};

/// One piece of state: `{StateKey::ClipPlane, 2}` is `clip-plane2`.
struct StateId {
  StateKey Key;
  unsigned Index;

  StateId(StateKey Key, unsigned Index = 0) : Key(Key), Index(Index) {}
  bool operator==(StateId Other) const {
    return Key == Other.Key && Index == Other.Index;
  }
};

enum class StateSource : uint8_t { Fixed, Specialized, Uniform, HostBuffer };

struct StateValue {
  StateSource Source = StateSource::Fixed;
  /// The bits of each component's fixed or default value.
  std::array<uint32_t, 4> Bits = {};
  /// The first component's specialization constant; the others follow it.
  uint32_t SpecID = 0;
  /// The place in a uniform buffer of the host's own; the offset is in bytes.
  uint32_t Set = 0, Binding = 0, Offset = 0;
};

/// The name by which `--state` and the reflection know \p Id.
std::string getStateName(StateId Id);

/// The resources that have state of their own, each kind with its own numbers.
enum class StateOwner : uint8_t { Texture, Buffer };

class StateOptions {
public:
  /// Takes `<name>=<value>`, `<name>=spec:<id>`, `<name>=uniform` or
  /// `<name>=buffer:<set>.<binding>+<offset>`. A name without its index stands
  /// for every index. The last setting counts.
  /// `texture<n>=<slot>` and `buffer<n>=<slot>` give a resource its index.
  Error set(StringRef Setting);
  /// Sets one piece of state, whose \p Name must have its index.
  Error set(StringRef Name, const StateValue &Value);
  /// Prints these as the parameters of a pass.
  void print(raw_ostream &OS) const;

  /// The setting, or else the default.
  StateValue get(StateId Id) const;
  bool isSet(StateId Id) const;
  bool empty() const { return Settings.empty(); }
  ArrayRef<std::pair<StateId, StateValue>> getSettings() const {
    return Settings;
  }
  /// Whether it is anything but a fixed zero, which always means off.
  bool mayBeOn(StateId Id) const;

  /// Whether \p Key is set for any index.
  bool isAnySet(StateKey Key) const;
  /// The slot that each index is for; empty if the settings do not say.
  ArrayRef<std::string> getSlots(StateOwner Kind) const {
    return Slots[static_cast<size_t>(Kind)];
  }

  /// A bit for each sampler whose dimension or comparison may be other than
  /// the shader declares.
  uint16_t getOpenSamplers() const;

  /// Whether a sample count that is not set stays a `state` operation, for a
  /// later run to settle or for a target that can ask the device.
  bool KeepsSampleCount = false;

private:
  void put(StateId Id, const StateValue &Value);

  std::vector<std::pair<StateId, StateValue>> Settings;
  std::array<std::vector<std::string>, 2> Slots;
};

/// Parses the parameters of a state pass: settings, with `;` between them.
/// `keep-sample-count` may stand among them.
Expected<StateOptions> parseStateOptions(StringRef Params);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_STATEOPTIONS_H
