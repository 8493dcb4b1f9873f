//===- ReflectionJSON.cpp - The reflection as JSON ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints the reflection as docs/reflection.md describes it. A key is left out
/// where it does not apply.
///
//===----------------------------------------------------------------------===//

#include "JSONText.h"
#include "shaderopt/Analysis/Reflection.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned SchemaVersion = 1;

namespace {
class Printer {
public:
  explicit Printer(const Reflection &Shader) : Shader(Shader) {}

  std::string print();

private:
  void printText(StringRef Key, StringRef Text) {
    if (!Text.empty())
      JSON.key(Key).text(Text);
  }
  void printNonZero(StringRef Key, unsigned Number) {
    if (Number)
      JSON.key(Key).number(Number);
  }
  void printAssigned(StringRef Key, unsigned Number) {
    if (Number != Unassigned)
      JSON.key(Key).number(Number);
  }
  void printIfSet(StringRef Key, bool Flag) {
    if (Flag)
      JSON.key(Key).flag(true);
  }
  /// Leaves out the first case, which for these enumerations means none.
  template <typename E> void printUnlessFirst(StringRef Key, E Case) {
    if (Case != E())
      JSON.key(Key).word(getEnumName(Case));
  }
  /// An array with an object for each item.
  template <typename RangeT, typename Fn>
  void printObjects(StringRef Key, const RangeT &Items, Fn Print) {
    JSON.key(Key).array([&] {
      for (const auto &Item : Items)
        JSON.item().object([&] { Print(Item); });
    });
  }

  void printWords(StringRef Key, ArrayRef<StringRef> Words);
  void printStage();
  void printModes();
  void printResources(StringRef Key, function_ref<bool(const Resource &)> Has);
  void printResource(const ReflectedResource &R);
  void printSlot(const SourceBinding &Source);
  void printHandle(const SourceBinding &Source);
  void printImage(const Resource &R);
  void printBuffer(const Resource &R);
  void printType(unsigned Index);
  void printMembers(const DataType &Struct);
  void printStructs();
  void printVarying(const Varying &V, StringRef GLSLName, bool IsInterpolated);

  const Reflection &Shader;
  JSONText JSON;
  /// The types that members refer to, in the order of `structs`.
  SmallVector<unsigned> Structs;
  DenseMap<unsigned, unsigned> StructNumbers;
};
} // namespace

void Printer::printWords(StringRef Key, ArrayRef<StringRef> Words) {
  JSON.key(Key).array([&] {
    for (const StringRef Word : Words)
      JSON.item().word(Word);
  });
}

void Printer::printStage() {
  JSON.key("stage").word(getEnumName(Shader.Stage));
  printText("entry", Shader.EntryPoints.front().Name);
  if (Shader.Stage == Stage::Library)
    printObjects("entry_points", Shader.EntryPoints,
                 [&](const EntryPoint &Entry) {
                   printText("name", Entry.Name);
                   JSON.key("stage").word(getEnumName(Entry.Stage));
                 });
}

void Printer::printModes() {
  const Modes &M = Shader.Modes;
  const Stage Own = Shader.EntryPoints.front().Stage;
  if (hasWorkgroup(Own))
    JSON.key("workgroup_size").array([&] {
      for (const unsigned Size : M.WorkgroupSize)
        JSON.item().number(Size);
    });
  if (any_of(M.WorkgroupSizeConstants,
             [](unsigned Index) { return Index != Unassigned; }))
    JSON.key("workgroup_size_ids").array([&] {
      for (const unsigned Index : M.WorkgroupSizeConstants)
        if (Index == Unassigned)
          JSON.item().null();
        else
          JSON.item().number(Shader.SpecConstants[Index].ID);
    });
  printNonZero("wave_size", M.WaveSize);
  printUnlessFirst("input_primitive", M.InputPrimitive);
  printUnlessFirst("output_primitive", M.OutputPrimitive);
  printUnlessFirst("spacing", M.Spacing);
  printUnlessFirst("winding", M.Winding);
  printNonZero("input_vertices", M.InputVertices);
  printNonZero("output_vertices", M.OutputVertices);
  printNonZero("output_primitives", M.OutputPrimitives);
  if (Own == Stage::Geometry)
    JSON.key("invocations").number(M.Invocations);
  printIfSet("early_tests", M.EarlyTests);
}

void Printer::printSlot(const SourceBinding &Source) {
  printText("slot", Source.getSlot());
  JSON.key("space").number(Source.Space);
}

void Printer::printHandle(const SourceBinding &Source) {
  JSON.key("handle").object([&] {
    printObjects("words", Source.HandleWords, [&](const HandleWord &Word) {
      JSON.key("bank").number(Word.Bank);
      JSON.key("offset").number(Word.Offset);
      JSON.key("stride").number(Word.Stride);
      JSON.key("shift").number(Word.Shift);
      JSON.key("mask").number(Word.Mask);
    });
    JSON.key("bits").number(Source.HandleBits);
  });
}

void Printer::printImage(const Resource &R) {
  static constexpr StringLiteral Dimensions[] = {"1d",   "2d",     "3d",
                                                 "cube", "buffer", "subpass"};
  static_assert(std::size(Dimensions) == NumCases<Dimension>);
  JSON.key("dimension").word(Dimensions[to_underlying(R.Dim)]);
  printIfSet("layered", R.Layered);
  printIfSet("multisampled", R.Multisampled);
  JSON.key("type").word(getEnumName(R.TexelType));
  printUnlessFirst("format", R.Format);
  if (R.Descriptor == Descriptor::InputAttachment)
    JSON.key("attachment").number(R.AttachmentIndex);
}

void Printer::printType(unsigned Index) {
  const DataType *T = &Shader.Types[Index];
  if (T->Kind == DataKind::Array)
    JSON.key("array").array([&] {
      for (; T->Kind == DataKind::Array; T = &Shader.Types[Index = T->Element])
        JSON.item().object([&] {
          JSON.key("length").number(T->Length);
          JSON.key("stride").number(T->Stride);
        });
    });
  if (T->Kind == DataKind::Struct) {
    const auto [Entry, IsNew] =
        StructNumbers.try_emplace(Index, Structs.size());
    if (IsNew)
      Structs.push_back(Index);
    JSON.key("type").word("struct");
    JSON.key("struct").number(Entry->second);
    return;
  }
  JSON.key("type").word(getEnumName(T->Scalar));
  JSON.key("components").number(T->Components);
  if (T->Columns > 1) {
    JSON.key("columns").number(T->Columns);
    JSON.key("row_major").flag(T->RowMajor);
    JSON.key("matrix_stride").number(T->Stride);
  }
}

void Printer::printMembers(const DataType &Struct) {
  printObjects("members", Struct.Members, [&](const DataMember &Member) {
    printText("name", Member.Name);
    JSON.key("offset").number(Member.Offset);
    printType(Member.Type);
  });
}

void Printer::printStructs() {
  if (Structs.empty())
    return;
  JSON.key("structs").array([&] {
    // The list grows as members name further structs.
    for (size_t I = 0; I != Structs.size(); ++I)
      JSON.item().object([&] {
        const DataType &Struct = Shader.Types[Structs[I]];
        printText("name", Struct.Name);
        printMembers(Struct);
      });
  });
}

void Printer::printBuffer(const Resource &R) {
  printNonZero("size", R.DeclaredSize ? R.DeclaredSize : R.Size);
  if (R.DeclaredSize && R.Size > R.DeclaredSize)
    JSON.key("indexed_size").number(R.Size);
  printNonZero("stride", R.Stride);
  if (R.Layout == Unassigned)
    return;
  if (Shader.Types[R.Layout].Kind == DataKind::Struct)
    printMembers(Shader.Types[R.Layout]);
  else
    JSON.key("content").object([&] { printType(R.Layout); });
}

void Printer::printResource(const ReflectedResource &R) {
  printSlot(R);
  printText("name", R.Name);
  if (R.hasBinding()) {
    JSON.key("count").number(R.Count);
    JSON.key("descriptor").word(getEnumName(R.Descriptor));
    printAssigned("set", R.Set);
    printAssigned("binding", R.Binding);
    printAssigned("atomic_offset", R.AtomicOffset);
  }
  if (!R.GLSLNames.Declarations.empty())
    printWords("glsl_names", to_vector_of<StringRef>(R.GLSLNames.Declarations));
  printText("levels_uniform", R.GLSLNames.Levels);
  printText("samples_uniform", R.GLSLNames.Samples);
  if (!R.HandleWords.empty())
    printHandle(R);
  printAssigned("state_index", R.StateIndex);
  printAssigned("argument", R.Argument);
  if (R.Descriptor != Descriptor::Sampler) {
    JSON.key("read").flag(R.Read);
    JSON.key("written").flag(R.Written);
    JSON.key("atomic").flag(R.Atomic);
  }
  printIfSet("counter", R.HasCounter);
  printIfSet("shadow", R.Shadow);
  if (R.CombinedSampler) {
    printText("sampler", R.CombinedSampler->getSlot());
    if (R.CombinedSampler->Space != R.Space)
      JSON.key("sampler_space").number(R.CombinedSampler->Space);
  }
  if (!R.Samplers.empty())
    printObjects("samplers", R.Samplers,
                 [&](const SourceBinding &Sampler) { printSlot(Sampler); });
  if (R.hasTexels())
    printImage(R);
  printBuffer(R);
}

void Printer::printResources(StringRef Key,
                             function_ref<bool(const Resource &)> Has) {
  printObjects(Key, make_filter_range(Shader.Resources, Has),
               [&](const ReflectedResource &R) { printResource(R); });
}

void Printer::printVarying(const Varying &V, StringRef GLSLName,
                           bool IsInterpolated) {
  printText("name", V.Name);
  printText("glsl_name", GLSLName);
  if (!V.Semantic.empty()) {
    JSON.key("semantic").text(V.Semantic);
    JSON.key("index").number(V.SemanticIndex);
  }
  printUnlessFirst("builtin", V.Builtin);
  if (V.Builtin == Builtin::BaseVertex)
    printAssigned("first_vertex_uniform", Shader.FirstVertexUniform);
  if (!V.isBuiltin()) {
    printAssigned("location", V.Location);
    JSON.key("component").number(V.Component);
  }
  JSON.key("type").word(getEnumName(V.Type));
  JSON.key("components").number(V.Components);
  printNonZero("rows", V.Rows);
  if (IsInterpolated && !V.isBuiltin()) {
    JSON.key("interpolation").word(getEnumName(V.Interpolation));
    JSON.key("sampling").word(getEnumName(V.Sampling));
  }
  printUnlessFirst("rate", V.Rate);
  printNonZero("blend_index", V.BlendIndex);
  printNonZero("stream", V.Stream);
  printUnlessFirst("forwards", V.Forwards);
  if (V.XfbBuffer != Unassigned)
    JSON.key("xfb").object([&] {
      JSON.key("buffer").number(V.XfbBuffer);
      JSON.key("offset").number(V.XfbOffset);
      JSON.key("stride").number(V.XfbStride);
    });
}

std::string Printer::print() {
  const auto Is = [](Descriptor Kind) {
    return [Kind](const Resource &R) { return R.Descriptor == Kind; };
  };
  JSON.object([&] {
    JSON.key("version").number(SchemaVersion);
    printStage();
    printModes();
    printNonZero("code_size", Shader.CodeSize);
    printResources("resources", std::mem_fn(&Resource::hasBinding));
    printResources("push_constants", Is(Descriptor::PushConstants));
    if (isRayStage(Shader.EntryPoints.front().Stage))
      printResources("shader_records", Is(Descriptor::ShaderRecord));
    printStructs();
    const bool IsPixel = Shader.EntryPoints.front().Stage == Stage::Pixel;
    printObjects("inputs", zip_equal(Shader.Inputs, Shader.InputNames),
                 [&](const auto &Named) {
                   printVarying(std::get<0>(Named), std::get<1>(Named),
                                IsPixel);
                 });
    printObjects("outputs", zip_equal(Shader.Outputs, Shader.OutputNames),
                 [&](const auto &Named) {
                   printVarying(std::get<0>(Named), std::get<1>(Named),
                                /*IsInterpolated=*/false);
                 });
    printObjects("specialization_constants", Shader.SpecConstants,
                 [&](const SpecConstant &Constant) {
                   printText("name", Constant.Name);
                   JSON.key("id").number(Constant.ID);
                   JSON.key("type").word(getEnumName(Constant.Type));
                   JSON.key("default_bits").number(Constant.Default);
                 });
    printWords("features", Shader.Features);
    if (Shader.IsForVulkan) {
      printWords("vulkan_features", Shader.VulkanFeatures);
      if (!Shader.VulkanProperties.empty())
        printWords("vulkan_properties", Shader.VulkanProperties);
    }
    printWords("extensions", Shader.Extensions);
  });
  return JSON.finish();
}

std::string shaderopt::toJSON(const Reflection &R) {
  return Printer(R).print();
}
