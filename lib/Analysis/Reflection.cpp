//===- Reflection.cpp - The reflection ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the interface as JSON. A key is left out where it does not apply.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/Reflection.h"
#include "shaderopt/IR/Library.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned SchemaVersion = 1;

namespace {
class Reflector {
public:
  Reflector(const Interface &IF, ArrayRef<ResourceUsage> Usage,
            const Environment &Env, raw_ostream &OS);

  void write(const Requirements &Needs, bool IsLibrary);

private:
  void writeText(StringRef Key, StringRef Text);
  void writeNonZero(StringRef Key, unsigned Number);
  void writeAssigned(StringRef Key, unsigned Number);
  void writeIfSet(StringRef Key, bool Flag);
  /// Leaves out the first case, which for these enumerations means none.
  template <typename E> void writeUnlessFirst(StringRef Key, E Case) {
    if (Case != E())
      JSON.attribute(Key, getEnumName(Case));
  }

  void writeStage(bool IsLibrary);
  void writeModes();
  void writeResources(StringRef Key, function_ref<bool(const Resource &)> Has);
  void writeResource(const Resource &R, const ResourceUsage &Use);
  void writeSlot(const Resource &R);
  void writeSamplers(const Resource &R, const ResourceUsage &Use);
  void writeImage(const Resource &R);
  void writeBuffer(const Resource &R);
  void writeType(unsigned Index);
  void writeMembers(const DataType &Struct);
  void writeStructs();
  void writeVaryings(StringRef Key, ArrayRef<Varying> Varyings,
                     bool Interpolated);
  void writeSpecConstants();
  void writeRequirements(const Requirements &Needs);

  const Interface &IF;
  /// Views that share their resource's descriptor are merged into it.
  std::vector<ResourceUsage> Usage;
  const Environment &Env;
  json::OStream JSON;
  /// The types that members refer to, in the order of `structs`.
  SmallVector<unsigned> Structs;
  DenseMap<unsigned, unsigned> StructNumbers;
};
} // namespace

Reflector::Reflector(const Interface &IF, ArrayRef<ResourceUsage> Given,
                     const Environment &Env, raw_ostream &OS)
    : IF(IF), Usage(Given), Env(Env), JSON(OS, /*IndentSize=*/2) {
  for (size_t I = Usage.size(); I--;) {
    const Resource &View = IF.Resources[I];
    if (View.AliasOf == Unassigned ||
        View.Descriptor != IF.Resources[View.AliasOf].Descriptor)
      continue;
    ResourceUsage &Whole = Usage[View.AliasOf];
    Whole.Read |= Usage[I].Read;
    Whole.Written |= Usage[I].Written;
    Whole.Atomic |= Usage[I].Atomic;
    for (const unsigned Sampler : Usage[I].Samplers)
      if (!is_contained(Whole.Samplers, Sampler))
        Whole.Samplers.push_back(Sampler);
    Usage[I].Declared = false;
  }
}

/// Names come from the input, and need not be UTF-8.
void Reflector::writeText(StringRef Key, StringRef Text) {
  if (!Text.empty())
    JSON.attribute(Key, json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text));
}

void Reflector::writeNonZero(StringRef Key, unsigned Number) {
  if (Number)
    JSON.attribute(Key, Number);
}

void Reflector::writeAssigned(StringRef Key, unsigned Number) {
  if (Number != Unassigned)
    JSON.attribute(Key, Number);
}

void Reflector::writeIfSet(StringRef Key, bool Flag) {
  if (Flag)
    JSON.attribute(Key, true);
}

void Reflector::writeStage(bool IsLibrary) {
  JSON.attribute("stage", getEnumName(IsLibrary ? Stage::Library : IF.Stage));
  if (!IF.EntryPoints.empty())
    writeText("entry", IF.EntryPoints.front().Name);
  if (!IsLibrary)
    return;
  JSON.attributeArray("entry_points", [&] {
    for (const EntryPoint &Entry : IF.EntryPoints)
      JSON.object([&] {
        writeText("name", Entry.Name);
        JSON.attribute("stage", getEnumName(Entry.Stage));
      });
  });
}

void Reflector::writeModes() {
  const Modes &M = IF.Modes;
  if (hasWorkgroup(IF.Stage))
    JSON.attribute("workgroup_size", json::Array(M.WorkgroupSize));
  if (any_of(M.WorkgroupSizeConstants,
             [](unsigned Index) { return Index != Unassigned; }))
    JSON.attributeArray("workgroup_size_ids", [&] {
      for (const unsigned Index : M.WorkgroupSizeConstants)
        JSON.value(Index == Unassigned
                       ? json::Value(nullptr)
                       : json::Value(IF.SpecConstants[Index].ID));
    });
  writeNonZero("wave_size", M.WaveSize);
  writeUnlessFirst("input_primitive", M.InputPrimitive);
  writeUnlessFirst("output_primitive", M.OutputPrimitive);
  writeUnlessFirst("spacing", M.Spacing);
  writeUnlessFirst("winding", M.Winding);
  writeNonZero("input_vertices", M.InputVertices);
  writeNonZero("output_vertices", M.OutputVertices);
  writeNonZero("output_primitives", M.OutputPrimitives);
  if (IF.Stage == Stage::Geometry)
    JSON.attribute("invocations", M.Invocations);
  writeIfSet("early_tests", M.EarlyTests);
}

void Reflector::writeSlot(const Resource &R) {
  writeText("slot", R.getSlot());
  JSON.attribute("space", R.Space);
}

void Reflector::writeSamplers(const Resource &R, const ResourceUsage &Use) {
  if (R.Sampler != Unassigned) {
    const Resource &Sampler = IF.Resources[R.Sampler];
    writeText("sampler", Sampler.getSlot());
    if (Sampler.Space != R.Space)
      JSON.attribute("sampler_space", Sampler.Space);
  }
  if (!Use.Samplers.empty())
    JSON.attributeArray("samplers", [&] {
      for (const unsigned Sampler : Use.Samplers)
        JSON.object([&] { writeSlot(IF.Resources[Sampler]); });
    });
}

void Reflector::writeImage(const Resource &R) {
  static constexpr StringLiteral Dimensions[] = {"1d",   "2d",     "3d",
                                                 "cube", "buffer", "subpass"};
  static_assert(std::size(Dimensions) == NumCases<Dimension>);
  JSON.attribute("dimension", Dimensions[static_cast<unsigned>(R.Dim)]);
  writeIfSet("layered", R.Layered);
  writeIfSet("multisampled", R.Multisampled);
  JSON.attribute("type", getEnumName(R.TexelType));
  writeUnlessFirst("format", R.Format);
  if (R.Descriptor == Descriptor::InputAttachment)
    JSON.attribute("attachment", R.AttachmentIndex);
}

void Reflector::writeType(unsigned Index) {
  if (IF.Types[Index].Kind == DataKind::Array)
    JSON.attributeArray("array", [&] {
      for (; IF.Types[Index].Kind == DataKind::Array;
           Index = IF.Types[Index].Element)
        JSON.object([&] {
          JSON.attribute("length", IF.Types[Index].Length);
          JSON.attribute("stride", IF.Types[Index].Stride);
        });
    });
  const DataType &T = IF.Types[Index];
  if (T.Kind == DataKind::Struct) {
    const auto [Entry, IsNew] =
        StructNumbers.try_emplace(Index, Structs.size());
    if (IsNew)
      Structs.push_back(Index);
    JSON.attribute("type", "struct");
    JSON.attribute("struct", Entry->second);
    return;
  }
  JSON.attribute("type", getEnumName(T.Scalar));
  JSON.attribute("components", T.Components);
  if (T.Columns > 1) {
    JSON.attribute("columns", T.Columns);
    JSON.attribute("row_major", T.RowMajor);
    JSON.attribute("matrix_stride", T.Stride);
  }
}

void Reflector::writeMembers(const DataType &Struct) {
  JSON.attributeArray("members", [&] {
    for (const DataMember &Member : Struct.Members)
      JSON.object([&] {
        writeText("name", Member.Name);
        JSON.attribute("offset", Member.Offset);
        writeType(Member.Type);
      });
  });
}

void Reflector::writeStructs() {
  if (Structs.empty())
    return;
  JSON.attributeArray("structs", [&] {
    // The list grows as members name further structs.
    for (size_t I = 0; I != Structs.size(); ++I)
      JSON.object([&] {
        const DataType &Struct = IF.Types[Structs[I]];
        writeText("name", Struct.Name);
        writeMembers(Struct);
      });
  });
}

void Reflector::writeBuffer(const Resource &R) {
  writeNonZero("size", R.Size);
  writeNonZero("stride", R.Stride);
  if (R.Layout == Unassigned)
    return;
  if (IF.Types[R.Layout].Kind == DataKind::Struct)
    writeMembers(IF.Types[R.Layout]);
  else
    JSON.attributeObject("content", [&] { writeType(R.Layout); });
}

void Reflector::writeResource(const Resource &R, const ResourceUsage &Use) {
  writeSlot(R);
  writeText("name", R.Name);
  if (R.hasBinding()) {
    JSON.attribute("count", R.Count);
    JSON.attribute("descriptor", getEnumName(R.Descriptor));
    writeAssigned("set", R.Set);
    writeAssigned("binding", R.Binding);
  }
  if (Env.API == API::OpenCL)
    writeAssigned("argument", R.Binding);
  if (R.Descriptor != Descriptor::Sampler) {
    JSON.attribute("read", Use.Read);
    JSON.attribute("written", Use.Written);
    JSON.attribute("atomic", Use.Atomic);
  }
  writeIfSet("counter", R.Counter != Unassigned && Usage[R.Counter].Declared);
  writeIfSet("shadow", R.Shadow);
  writeSamplers(R, Use);
  if (R.hasTexels())
    writeImage(R);
  writeBuffer(R);
}

void Reflector::writeResources(StringRef Key,
                               function_ref<bool(const Resource &)> Has) {
  JSON.attributeArray(Key, [&] {
    for (size_t I = 0; I != Usage.size(); ++I)
      if (Usage[I].Declared && Has(IF.Resources[I]))
        JSON.object([&] { writeResource(IF.Resources[I], Usage[I]); });
  });
}

void Reflector::writeVaryings(StringRef Key, ArrayRef<Varying> Varyings,
                              bool Interpolated) {
  auto Write = [&](const Varying &V) {
    writeText("name", V.Name);
    if (!V.Semantic.empty()) {
      writeText("semantic", V.Semantic);
      JSON.attribute("index", V.SemanticIndex);
    }
    writeUnlessFirst("builtin", V.Builtin);
    if (needsFirstVertex(V, Env))
      JSON.attribute("first_vertex_uniform", FirstVertexLocation);
    if (!V.isBuiltin()) {
      writeAssigned("location", V.Location);
      JSON.attribute("component", V.Component);
    }
    JSON.attribute("type", getEnumName(V.Type));
    JSON.attribute("components", V.Components);
    writeNonZero("rows", V.Rows);
    if (Interpolated && !V.isBuiltin()) {
      JSON.attribute("interpolation", getEnumName(V.Interpolation));
      JSON.attribute("sampling", getEnumName(V.Sampling));
    }
    writeUnlessFirst("rate", V.Rate);
    writeNonZero("blend_index", V.BlendIndex);
    writeNonZero("stream", V.Stream);
    if (V.XfbBuffer != Unassigned)
      JSON.attribute("xfb", json::Object{{"buffer", V.XfbBuffer},
                                         {"offset", V.XfbOffset},
                                         {"stride", V.XfbStride}});
  };
  JSON.attributeArray(Key, [&] {
    for (const Varying &V : Varyings)
      JSON.object([&] { Write(V); });
  });
}

void Reflector::writeSpecConstants() {
  JSON.attributeArray("specialization_constants", [&] {
    for (const SpecConstant &Constant : IF.SpecConstants)
      JSON.object([&] {
        writeText("name", Constant.Name);
        JSON.attribute("id", Constant.ID);
        JSON.attribute("type", getEnumName(Constant.Type));
        JSON.attribute("default_bits", Constant.Default);
      });
  });
}

void Reflector::writeRequirements(const Requirements &Needs) {
  JSON.attributeArray("features", [&] {
    for (const FeatureInfo &Info : FeatureTable)
      if (Needs.Features.has(Info.Feature))
        JSON.value(Info.Name);
  });
  if (Env.isVulkan())
    JSON.attribute("vulkan_features", json::Array(Needs.VulkanFeatures));
  JSON.attribute("extensions", json::Array(Needs.Extensions));
}

void Reflector::write(const Requirements &Needs, bool IsLibrary) {
  auto Is = [](Descriptor Kind) {
    return [Kind](const Resource &R) { return R.Descriptor == Kind; };
  };
  JSON.object([&] {
    JSON.attribute("version", SchemaVersion);
    writeStage(IsLibrary);
    writeModes();
    writeResources("resources",
                   [](const Resource &R) { return R.hasBinding(); });
    writeResources("push_constants", Is(Descriptor::PushConstants));
    if (IF.Stage >= Stage::Library)
      writeResources("shader_records", Is(Descriptor::ShaderRecord));
    writeStructs();
    writeVaryings("inputs", IF.Inputs, IF.Stage == Stage::Pixel);
    writeVaryings("outputs", IF.Outputs, /*Interpolated=*/false);
    writeSpecConstants();
    writeRequirements(Needs);
  });
}

std::string shaderopt::reflect(const Module &M, const Interface &IF,
                               ArrayRef<ResourceUsage> Usage,
                               const Environment &Env,
                               const Requirements &Needs) {
  std::string Text;
  raw_string_ostream OS(Text);
  const bool IsLibrary =
      IF.Stage >= Stage::Library || any_of(M, [](const Function &F) {
        return F.hasFnAttribute(LibraryAttribute);
      });
  Reflector(IF, Usage, Env, OS).write(Needs, IsLibrary);
  OS << '\n';
  return Text;
}
