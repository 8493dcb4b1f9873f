//===- Bindings.cpp - The options about bindings --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the options that place resources and outputs.
///
//===----------------------------------------------------------------------===//

#include "BindingMap.h"
#include "Component.h"

using namespace llvm;
using namespace shaderopt;

#define BINDING_OPTION(Name, ValueName, Help)                                  \
  {Name, ValueName, Help, [](TranslateOptions &O, const OptionValue &V) {      \
     return O.Bindings.set(Name, V.Text);                                      \
   }}

static constexpr OptionInfo Rows[] = {
    BINDING_OPTION("shift", "class[/spaceN]=n,...",
                   "Bind b, t, s, u or counter registers at register + n,\n"
                   "in the set that is their space"),
    BINDING_OPTION("bind", "slot[/spaceN]=set.binding,...",
                   "Place single resources"),
    BINDING_OPTION("push-constants", "slot[/spaceN]",
                   "Make a constant buffer the push constants"),
    BINDING_OPTION("auto-bind", "set.binding",
                   "Where other resources start (default: a set to a stage)"),
    BINDING_OPTION(
        "range", "register:at=set.binding[:field...]",
        "Bind registers as elements of one of the host's descriptor arrays"),
    BINDING_OPTION("push-range", "register:offset=n:size=n",
                   "Read a constant buffer from a part of the push constants"),
    BINDING_OPTION("counters", "storage|texel",
                   "The descriptors of the counters of structured views"),
    BINDING_OPTION("typed-loads", "any|r32",
                   "The formats of the storage images that are loaded from"),
    BINDING_OPTION("image-format", "slot[/spaceN]=format,...",
                   "The formats of storage images, such as u0=rgba8"),
    BINDING_OPTION("raw-buffers", "storage|texel|texel-reads",
                   "The descriptors of raw and structured views"),
    BINDING_OPTION("storage-buffer-alignment", "bytes",
                   "Use texel buffers for views that may start at a finer\n"
                   "offset than the device's storage buffers"),
    {"keep-unused", "", "Declare and bind unused resources too",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.Bindings.KeepUnused);
     }},
    {"binding-map", "file", "Place resources as an edited reflection says",
     [](TranslateOptions &O, const OptionValue &V) -> Error {
       Expected<std::vector<uint8_t>> File = V.Read(V.Text);
       return File ? readBindingMap(*File, O.Bindings.Rules) : File.takeError();
     }},
    {"xfb", "buffer:item,...",
     "Capture outputs; an item is name[.xyzw][@stream],\n"
     "skip=<bytes> or stride=<bytes>",
     [](TranslateOptions &O, const OptionValue &V) {
       return O.StreamOutput.add(V.Text);
     }},
};

OptionGroup shaderopt::getBindingsOptions() {
  return {"Binding options", Rows};
}
