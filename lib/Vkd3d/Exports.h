//===- Exports.h - The functions of libvkd3d-shader -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the 23 functions that vkd3d-shader 1.17 exports. Each `free`
/// function releases what another has filled in.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_VKD3D_EXPORTS_H
#define SHADEROPT_LIB_VKD3D_EXPORTS_H

#include "RootSignatureABI.h"

// NOLINTBEGIN(readability-identifier-naming): the interface fixes these names.
namespace shaderopt::vkd3d {
extern "C" {

const char *vkd3d_shader_get_version(unsigned *Major, unsigned *Minor);
const Source *vkd3d_shader_get_supported_source_types(unsigned *Count);
const Target *vkd3d_shader_get_supported_target_types(Source From,
                                                      unsigned *Count);
void vkd3d_shader_set_log_callback(LogFunction Function);
Status vkd3d_shader_compile(const Request *R, Blob *Out, char **Messages);
Status vkd3d_shader_scan(const Request *R, char **Messages);
Status vkd3d_shader_preprocess(const Request *R, Blob *Out, char **Messages);
void vkd3d_shader_free_messages(char *Messages);
void vkd3d_shader_free_shader_code(Blob *Code);
void vkd3d_shader_free_scan_descriptor_info(Descriptors *List);
void vkd3d_shader_free_scan_combined_resource_sampler_info(Pairs *List);
void vkd3d_shader_free_scan_signature_info(Signatures *Given);
void vkd3d_shader_free_shader_signature(Signature *Given);
Status vkd3d_shader_parse_input_signature(const Blob *Bytes, Signature *Out,
                                          char **Messages);
const Element *vkd3d_shader_find_signature_element(const Signature *Given,
                                                   const char *Semantic,
                                                   unsigned Index,
                                                   unsigned Stream);
void vkd3d_shader_build_varying_map(const Signature *Outputs,
                                    const Signature *Inputs, unsigned *Count,
                                    VaryingLink *Links);
Status vkd3d_shader_parse_dxbc(const Blob *Bytes, uint32_t Flags,
                               ContainerInfo *Out, char **Messages);
void vkd3d_shader_free_dxbc(ContainerInfo *Given);
Status vkd3d_shader_serialize_dxbc(size_t Count, const Section *Sections,
                                   Blob *Out, char **Messages);
Status vkd3d_shader_parse_root_signature(const Blob *Bytes, RootSignature *Out,
                                         char **Messages);
Status vkd3d_shader_serialize_root_signature(const RootSignature *Given,
                                             Blob *Out, char **Messages);
Status vkd3d_shader_convert_root_signature(RootSignature *Out,
                                           RootVersion Version,
                                           const RootSignature *Given);
void vkd3d_shader_free_root_signature(RootSignature *Given);

} // extern "C"
} // namespace shaderopt::vkd3d
// NOLINTEND(readability-identifier-naming)

#endif // SHADEROPT_LIB_VKD3D_EXPORTS_H
