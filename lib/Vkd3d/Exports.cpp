//===- Exports.cpp - The functions of libvkd3d-shader ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the functions that vkd3d-shader exports, each as a Call.
///
//===----------------------------------------------------------------------===//

#include "Exports.h"
#include "Compile.h"
#include "RootSignature.h"
#include "Scan.h"
#include "System.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::vkd3d;

static constexpr ShaderOptPart RootSignaturePart = {{'R', 'T', 'S', '0'}};

static Error writeContainer(ArrayRef<ShaderOptPart> Parts, Blob &Out) {
  Expected<Result> Made =
      check(ShaderOptWriteContainer(Parts.data(), Parts.size()));
  if (Made)
    Out = giveOutput(*Made);
  return Made.takeError();
}

template <typename T>
static const T *giveList(function_ref<ArrayRef<T>()> Get, unsigned *Count) {
  ArrayRef<T> Items;
  Call(nullptr).run([&] {
    Items = Get();
    return Error::success();
  });
  *Count = Items.size();
  return Items.data();
}

const char *vkd3d::vkd3d_shader_get_version(unsigned *Major, unsigned *Minor) {
  if (Major)
    *Major = MajorVersion;
  if (Minor)
    *Minor = MinorVersion;
  return "vkd3d-shader 1.17 (shader-opt " SHADEROPT_VERSION ")";
}

const Source *vkd3d::vkd3d_shader_get_supported_source_types(unsigned *Count) {
  return giveList<Source>(getSources, Count);
}

const Target *vkd3d::vkd3d_shader_get_supported_target_types(Source From,
                                                             unsigned *Count) {
  return giveList<Target>([&] { return getTargets(From); }, Count);
}

void vkd3d::vkd3d_shader_set_log_callback(LogFunction Function) {
  Call::setLog(Function);
}

Status vkd3d::vkd3d_shader_compile(const Request *R, Blob *Out,
                                   char **Messages) {
  Call C(Messages, R->Level, R->InputName);
  return C.run([&] { return compile(*R, C, *Out); });
}

Status vkd3d::vkd3d_shader_scan(const Request *R, char **Messages) {
  Call C(Messages, R->Level, R->InputName);
  return C.run([&] { return scan(*R, C); });
}

Status vkd3d::vkd3d_shader_preprocess(const Request *R, Blob *Out,
                                      char **Messages) {
  Call C(Messages, R->Level, R->InputName);
  return C.run([&] {
    std::string Text;
    Error E =
        callSystem("vkd3d_shader_preprocess", "preprocessing", *R, C, Text);
    if (!E)
      *Out = giveBytes(Text);
    return E;
  });
}

void vkd3d::vkd3d_shader_free_messages(char *Messages) { release(Messages); }

void vkd3d::vkd3d_shader_free_shader_code(Blob *Code) { release(Code->Data); }

void vkd3d::vkd3d_shader_free_scan_descriptor_info(Descriptors *List) {
  release(List->Items);
}

void vkd3d::vkd3d_shader_free_scan_combined_resource_sampler_info(Pairs *List) {
  release(List->Items);
}

void vkd3d::vkd3d_shader_free_scan_signature_info(Signatures *Given) {
  for_each(Given->Sides, releaseSignature);
}

void vkd3d::vkd3d_shader_free_shader_signature(Signature *Given) {
  releaseSignature(*Given);
}

Status vkd3d::vkd3d_shader_parse_input_signature(const Blob *Bytes,
                                                 Signature *Out,
                                                 char **Messages) {
  *Out = {};
  return Call(Messages).run([&] {
    if (Error E = readContainer(*Bytes).takeError())
      return E;
    Expected<Result> Scanned =
        check(ShaderOptScanSignatures(Bytes->Data, Bytes->Size));
    if (Scanned)
      *Out = giveSignature(getSignature(*Scanned, ShaderOptInputSignature));
    return withKind(ErrorKind::Usage, Scanned.takeError());
  });
}

const Element *
vkd3d::vkd3d_shader_find_signature_element(const Signature *Given,
                                           const char *Semantic, unsigned Index,
                                           unsigned Stream) {
  return findElement({Given->Elements, Given->NumElements}, Semantic, Index,
                     Stream);
}

void vkd3d::vkd3d_shader_build_varying_map(const Signature *Outputs,
                                           const Signature *Inputs,
                                           unsigned *Count,
                                           VaryingLink *Links) {
  *Count = 0;
  for (const Element &Input : ArrayRef(Inputs->Elements, Inputs->NumElements)) {
    if (Input.SystemValue)
      continue;
    const Element *Output = findElement(
        {Outputs->Elements, Outputs->NumElements}, Input.Semantic, Input.Index);
    Links[(*Count)++] = {Output
                             ? static_cast<uint32_t>(Output - Outputs->Elements)
                             : Outputs->NumElements,
                         Input.Register, Input.Mask};
  }
}

Status vkd3d::vkd3d_shader_parse_dxbc(const Blob *Bytes, uint32_t Flags,
                                      ContainerInfo *Out, char **Messages) {
  *Out = {};
  return Call(Messages).run([&]() -> Error {
    Expected<Result> Read = readContainer(*Bytes, !(Flags & IgnoreChecksum));
    if (!Read)
      return Read.takeError();
    SmallVector<Section, 8> Sections;
    for (const ShaderOptPart *Part : collect(ShaderOptGetPart, *Read))
      Sections.push_back({bit_cast<std::array<char, 4>>(Part->Name),
                          {Part->Data, Part->Size}});
    std::memcpy(&Out->Header, Bytes->Data, sizeof(Out->Header));
    Out->Size =
        support::endian::read32le(toText(*Bytes).data() + sizeof(Out->Header));
    Out->NumSections = Sections.size();
    Out->Sections = giveAway<Section>(Sections);
    return Error::success();
  });
}

void vkd3d::vkd3d_shader_free_dxbc(ContainerInfo *Given) {
  release(Given->Sections);
}

Status vkd3d::vkd3d_shader_serialize_dxbc(size_t Count, const Section *Sections,
                                          Blob *Out, char **Messages) {
  return Call(Messages).run([&] {
    SmallVector<ShaderOptPart, 8> Parts;
    for (const Section &S : ArrayRef(Sections, Count)) {
      Parts.push_back({{}, S.Content.Data, S.Content.Size});
      copy(S.Name, Parts.back().Name);
    }
    return writeContainer(Parts, *Out);
  });
}

Status vkd3d::vkd3d_shader_parse_root_signature(const Blob *Bytes,
                                                RootSignature *Out,
                                                char **Messages) {
  *Out = {};
  const Status Outcome = Call(Messages).run([&]() -> Error {
    Expected<Result> Read = readContainer(*Bytes);
    if (!Read)
      return Read.takeError();
    for (const ShaderOptPart *Part : collect(ShaderOptGetPart, *Read))
      if (equal(Part->Name, RootSignaturePart.Name))
        return readRootSignature(
            {static_cast<const uint8_t *>(Part->Data), Part->Size}, *Out);
    // A client sees from the version 0 that a shader has no root signature.
    return Error::success();
  });
  if (Outcome != Status::Ok)
    releaseRootSignature(*Out);
  return Outcome;
}

Status vkd3d::vkd3d_shader_serialize_root_signature(const RootSignature *Given,
                                                    Blob *Out,
                                                    char **Messages) {
  return Call(Messages).run([&] {
    SmallVector<uint32_t, 64> Words;
    if (Error E = writeRootSignature(*Given, Words))
      return E;
    ShaderOptPart Part = RootSignaturePart;
    Part.Data = Words.data();
    Part.Size = Words.size_in_bytes();
    return writeContainer(Part, *Out);
  });
}

Status vkd3d::vkd3d_shader_convert_root_signature(RootSignature *Out,
                                                  RootVersion Version,
                                                  const RootSignature *Given) {
  if (Version == Given->Version ||
      (Version != RootVersion::V10 && Version != RootVersion::V11))
    return Status::InvalidArgument;
  return Call(nullptr).run([&] { return convertRootSignature(*Given, *Out); });
}

void vkd3d::vkd3d_shader_free_root_signature(RootSignature *Given) {
  releaseRootSignature(*Given);
}
