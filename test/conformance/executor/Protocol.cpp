//===- Protocol.cpp -------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements Protocol.h.
///
//===----------------------------------------------------------------------===//

#include "Protocol.h"

#include "Support.h"

#define JSON_THROW_USER(Exception) fail((Exception).what())
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <iostream>

using nlohmann::json;

template <typename T> struct nlohmann::adl_serializer<std::optional<T>> {
  static void from_json(const json &Source, std::optional<T> &Value) {
    Value = Source.is_null() ? std::nullopt : std::optional<T>(Source.get<T>());
  }
};

template <> struct nlohmann::adl_serializer<ByteVector> {
  static void from_json(const json &Source, ByteVector &Bytes) {
    const auto &Text = Source.get_ref<const std::string &>();
    auto Nibble = [](char Digit) {
      return Digit <= '9' ? Digit - '0' : Digit - 'a' + 10;
    };
    Bytes.resize(Text.size() / 2);
    for (size_t I = 0; I < Bytes.size(); ++I)
      Bytes[I] = static_cast<uint8_t>(Nibble(Text[2 * I]) << 4 |
                                      Nibble(Text[2 * I + 1]));
  }

  static void to_json(json &Target, const ByteVector &Bytes) {
    const char *Digits = "0123456789abcdef";
    std::string Text;
    for (uint8_t Byte : Bytes) {
      Text += Digits[Byte >> 4];
      Text += Digits[Byte & 15];
    }
    Target = std::move(Text);
  }
};

static std::string toSnakeCase(std::string_view Name) {
  std::string Key;
  for (char Letter : Name) {
    if (std::isupper(Letter) && !Key.empty())
      Key += '_';
    Key += std::tolower(Letter);
  }
  return Key;
}

#define READ_MEMBER(Member)                                                    \
  Source.at(toSnakeCase(#Member)).get_to(Value.Member);
#define READABLE(Type, ...)                                                    \
  static void from_json(const json &Source, Type &Value) {                     \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(READ_MEMBER, __VA_ARGS__))        \
  }

namespace job {
READABLE(Shader, Stage, Entry, File)
READABLE(Binding, Set, Binding, Count, Descriptor)
READABLE(Attribute, Location, Format, Stride, PerInstance)
READABLE(Raster, Topology, ControlPoints, Attributes, TargetFormats,
         DepthCompare, Samples, Cull, ClipDistances, DualSource)
READABLE(RayGroup, Table, Shader, ClosestHit, AnyHit, Intersection)
READABLE(Pipeline, Shaders, Bindings, Raster, RayGroups, PushConstantSize,
         Context)
READABLE(Image, Type, Format, Size, Layers, Samples, Levels)
READABLE(Sampler, Min, Mag, Mip, Address, Border, Compare, LodBias, MinLod,
         MaxLod)
READABLE(Instance, Shape, Rows, Id, HitGroup, Opaque)
READABLE(Argument, Bytes, AddressOf)
READABLE(Descriptor, Resource, Format, Sampler)
READABLE(Target, Image, Clear)
READABLE(Draw, Vertices, Instances, FirstVertex, FirstInstance,
         FirstVertexUniform, VertexBuffers, IndexBuffer, Size, Layers, Viewport,
         Targets, DepthImage, DepthClear)
READABLE(Pass, Pipeline, Descriptors, PushConstants, Records, Groups, Draw,
         Blocks, Uniforms)
READABLE(Run, Buffers, Images, Scenes, Passes, Read)
READABLE(Feature, Name, Structure, Index)
READABLE(Device, Features, Extensions)
READABLE(Job, Device, Pipelines, Runs)
} // namespace job

/// Takes standard output for the answers, and sends what a driver prints there
/// to standard error.
static FILE *claimStandardOutput() {
  FILE *Stream = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return Stream;
}

static FILE *const Answers = claimStandardOutput();

static void send(const json &Message) {
  std::string Line =
      Message.dump(-1, ' ', false, json::error_handler_t::replace);
  std::fprintf(Answers, "%s\n", Line.c_str());
  std::fflush(Answers);
}

void fail(const std::string &Message) {
  send({{"error", Message}});
  std::_Exit(1);
}

void serve(Executor &Worker) {
  std::ios::sync_with_stdio(false);
  send({{"device", Worker.deviceName()}, {"features", Worker.features()}});
  for (std::string Request; std::getline(std::cin, Request);)
    send({{"runs", Worker.execute(json::parse(Request).get<job::Job>())}});
}
