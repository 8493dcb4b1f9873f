//===- Layout.cpp - Checks the drop-in's structures -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compiles only if they are laid out as those of the system's header are.
///
//===----------------------------------------------------------------------===//

#include "RootSignatureABI.h"
#include <vkd3d_shader.h>

using namespace shaderopt::vkd3d;

#define SAME_SIZE(Ours, Theirs)                                                \
  static_assert(sizeof(Ours) == sizeof(vkd3d_shader_##Theirs))
#define SAME_PLACE(Ours, Member, Theirs, Field)                                \
  static_assert(                                                               \
      offsetof(Ours, Member) == offsetof(vkd3d_shader_##Theirs, Field) &&      \
      sizeof(Ours().Member) == sizeof(vkd3d_shader_##Theirs().Field))
#define SAME_VALUE(Ours, Theirs) static_assert(int(Ours) == int(VKD3D_##Theirs))

SAME_SIZE(Blob, code);
SAME_PLACE(Blob, Data, code, code);
SAME_PLACE(Blob, Size, code, size);

SAME_SIZE(Option, compile_option);
SAME_PLACE(Option, Name, compile_option, name);
SAME_PLACE(Option, Value, compile_option, value);

SAME_SIZE(Request, compile_info);
SAME_PLACE(Request, Type, compile_info, type);
SAME_PLACE(Request, Next, compile_info, next);
SAME_PLACE(Request, Input, compile_info, source);
SAME_PLACE(Request, From, compile_info, source_type);
SAME_PLACE(Request, To, compile_info, target_type);
SAME_PLACE(Request, Options, compile_info, options);
SAME_PLACE(Request, NumOptions, compile_info, option_count);
SAME_PLACE(Request, Level, compile_info, log_level);
SAME_PLACE(Request, InputName, compile_info, source_name);

SAME_SIZE(DescriptorSlot, descriptor_binding);
SAME_PLACE(DescriptorSlot, Set, descriptor_binding, set);
SAME_PLACE(DescriptorSlot, Binding, descriptor_binding, binding);
SAME_PLACE(DescriptorSlot, Count, descriptor_binding, count);

SAME_SIZE(ResourceBinding, resource_binding);
SAME_PLACE(ResourceBinding, Type, resource_binding, type);
SAME_PLACE(ResourceBinding, Space, resource_binding, register_space);
SAME_PLACE(ResourceBinding, Register, resource_binding, register_index);
SAME_PLACE(ResourceBinding, SeenBy, resource_binding, shader_visibility);
SAME_PLACE(ResourceBinding, Views, resource_binding, flags);
SAME_PLACE(ResourceBinding, At, resource_binding, binding);

SAME_SIZE(PairBinding, combined_resource_sampler);
SAME_PLACE(PairBinding, Registers.TextureSpace, combined_resource_sampler,
           resource_space);
SAME_PLACE(PairBinding, Registers.Texture, combined_resource_sampler,
           resource_index);
SAME_PLACE(PairBinding, Registers.SamplerSpace, combined_resource_sampler,
           sampler_space);
SAME_PLACE(PairBinding, Registers.Sampler, combined_resource_sampler,
           sampler_index);
SAME_PLACE(PairBinding, SeenBy, combined_resource_sampler, shader_visibility);
SAME_PLACE(PairBinding, Views, combined_resource_sampler, flags);
SAME_PLACE(PairBinding, At, combined_resource_sampler, binding);

SAME_SIZE(CounterBinding, uav_counter_binding);
SAME_PLACE(CounterBinding, Space, uav_counter_binding, register_space);
SAME_PLACE(CounterBinding, Register, uav_counter_binding, register_index);
SAME_PLACE(CounterBinding, SeenBy, uav_counter_binding, shader_visibility);
SAME_PLACE(CounterBinding, At, uav_counter_binding, binding);
SAME_PLACE(CounterBinding, Offset, uav_counter_binding, offset);

SAME_SIZE(PushBuffer, push_constant_buffer);
SAME_PLACE(PushBuffer, Space, push_constant_buffer, register_space);
SAME_PLACE(PushBuffer, Register, push_constant_buffer, register_index);
SAME_PLACE(PushBuffer, SeenBy, push_constant_buffer, shader_visibility);
SAME_PLACE(PushBuffer, Offset, push_constant_buffer, offset);
SAME_PLACE(PushBuffer, Size, push_constant_buffer, size);

SAME_SIZE(Layout, interface_info);
SAME_PLACE(Layout, Bindings, interface_info, bindings);
SAME_PLACE(Layout, NumBindings, interface_info, binding_count);
SAME_PLACE(Layout, PushBuffers, interface_info, push_constant_buffers);
SAME_PLACE(Layout, NumPushBuffers, interface_info, push_constant_buffer_count);
SAME_PLACE(Layout, Pairs, interface_info, combined_samplers);
SAME_PLACE(Layout, NumPairs, interface_info, combined_sampler_count);
SAME_PLACE(Layout, Counters, interface_info, uav_counters);
SAME_PLACE(Layout, NumCounters, interface_info, uav_counter_count);

SAME_SIZE(StreamElement, transform_feedback_element);
SAME_PLACE(StreamElement, Stream, transform_feedback_element, stream_index);
SAME_PLACE(StreamElement, Semantic, transform_feedback_element, semantic_name);
SAME_PLACE(StreamElement, Index, transform_feedback_element, semantic_index);
SAME_PLACE(StreamElement, FirstComponent, transform_feedback_element,
           component_index);
SAME_PLACE(StreamElement, Components, transform_feedback_element,
           component_count);
SAME_PLACE(StreamElement, Buffer, transform_feedback_element, output_slot);

SAME_SIZE(StreamOutput, transform_feedback_info);
SAME_PLACE(StreamOutput, Elements, transform_feedback_info, elements);
SAME_PLACE(StreamOutput, NumElements, transform_feedback_info, element_count);
SAME_PLACE(StreamOutput, Strides, transform_feedback_info, buffer_strides);
SAME_PLACE(StreamOutput, NumStrides, transform_feedback_info,
           buffer_stride_count);

SAME_SIZE(ShortParameter, parameter);
SAME_PLACE(ShortParameter, Name, parameter, name);
SAME_PLACE(ShortParameter, Source, parameter, type);
SAME_PLACE(ShortParameter, Type, parameter, data_type);
SAME_PLACE(ShortParameter, Word, parameter, u);

SAME_SIZE(SPIRVTarget, spirv_target_info);
SAME_PLACE(SPIRVTarget, EntryPoint, spirv_target_info, entry_point);
SAME_PLACE(SPIRVTarget, Env, spirv_target_info, environment);
SAME_PLACE(SPIRVTarget, Extensions, spirv_target_info, extensions);
SAME_PLACE(SPIRVTarget, NumExtensions, spirv_target_info, extension_count);
SAME_PLACE(SPIRVTarget, Parameters, spirv_target_info, parameters);
SAME_PLACE(SPIRVTarget, NumParameters, spirv_target_info, parameter_count);
SAME_PLACE(SPIRVTarget, DualSource, spirv_target_info, dual_source_blending);
SAME_PLACE(SPIRVTarget, Swizzles, spirv_target_info, output_swizzles);
SAME_PLACE(SPIRVTarget, NumSwizzles, spirv_target_info, output_swizzle_count);

SAME_SIZE(DomainModes, spirv_domain_shader_target_info);
SAME_PLACE(DomainModes, Output, spirv_domain_shader_target_info,
           output_primitive);
SAME_PLACE(DomainModes, Partitioning, spirv_domain_shader_target_info,
           partitioning);

SAME_SIZE(DescriptorInfo, descriptor_info);
SAME_PLACE(DescriptorInfo, Type, descriptor_info, type);
SAME_PLACE(DescriptorInfo, Space, descriptor_info, register_space);
SAME_PLACE(DescriptorInfo, Register, descriptor_info, register_index);
SAME_PLACE(DescriptorInfo, Dimension, descriptor_info, resource_type);
SAME_PLACE(DescriptorInfo, DataType, descriptor_info, resource_data_type);
SAME_PLACE(DescriptorInfo, Flags, descriptor_info, flags);
SAME_PLACE(DescriptorInfo, Count, descriptor_info, count);

SAME_SIZE(Descriptors, scan_descriptor_info);
SAME_PLACE(Descriptors, Items, scan_descriptor_info, descriptors);
SAME_PLACE(Descriptors, NumItems, scan_descriptor_info, descriptor_count);

SAME_SIZE(Element, signature_element);
SAME_PLACE(Element, Semantic, signature_element, semantic_name);
SAME_PLACE(Element, Index, signature_element, semantic_index);
SAME_PLACE(Element, Stream, signature_element, stream_index);
SAME_PLACE(Element, SystemValue, signature_element, sysval_semantic);
SAME_PLACE(Element, Type, signature_element, component_type);
SAME_PLACE(Element, Register, signature_element, register_index);
SAME_PLACE(Element, Mask, signature_element, mask);
SAME_PLACE(Element, UsedMask, signature_element, used_mask);
SAME_PLACE(Element, MinPrecision, signature_element, min_precision);

SAME_SIZE(Signature, signature);
SAME_PLACE(Signature, Elements, signature, elements);
SAME_PLACE(Signature, NumElements, signature, element_count);

SAME_SIZE(Range10, descriptor_range);
SAME_PLACE(Range10, Type, descriptor_range, range_type);
SAME_PLACE(Range10, Count, descriptor_range, descriptor_count);
SAME_PLACE(Range10, Register, descriptor_range, base_shader_register);
SAME_PLACE(Range10, Space, descriptor_range, register_space);
SAME_PLACE(Range10, TableOffset, descriptor_range, descriptor_table_offset);

SAME_SIZE(Range11, descriptor_range1);
SAME_PLACE(Range11, Flags, descriptor_range1, flags);
SAME_PLACE(Range11, TableOffset, descriptor_range1, descriptor_table_offset);

SAME_SIZE(RootParameter, root_parameter);
SAME_PLACE(RootParameter, Kind, root_parameter, parameter_type);
SAME_PLACE(RootParameter, Table.Ranges, root_parameter,
           u.descriptor_table.descriptor_ranges);
SAME_PLACE(RootParameter, Words, root_parameter, u.constants);
SAME_PLACE(RootParameter, SeenBy, root_parameter, shader_visibility);

SAME_SIZE(RootParameter, root_parameter1);
SAME_PLACE(RootParameter, Words, root_parameter1, u.descriptor);
SAME_PLACE(RootParameter, SeenBy, root_parameter1, shader_visibility);

SAME_SIZE(StaticSampler, static_sampler_desc);

SAME_SIZE(RootSignature, versioned_root_signature_desc);
SAME_PLACE(RootSignature, Version, versioned_root_signature_desc, version);
SAME_PLACE(RootSignature, NumParameters, versioned_root_signature_desc,
           u.v_1_1.parameter_count);
SAME_PLACE(RootSignature, Parameters, versioned_root_signature_desc,
           u.v_1_1.parameters);
SAME_PLACE(RootSignature, NumSamplers, versioned_root_signature_desc,
           u.v_1_1.static_sampler_count);
SAME_PLACE(RootSignature, Samplers, versioned_root_signature_desc,
           u.v_1_1.static_samplers);
SAME_PLACE(RootSignature, Flags, versioned_root_signature_desc, u.v_1_1.flags);

SAME_VALUE(Status::NotImplemented, ERROR_NOT_IMPLEMENTED);
SAME_VALUE(Link::StreamOutput, SHADER_STRUCTURE_TYPE_TRANSFORM_FEEDBACK_INFO);
SAME_VALUE(Visibility::Pixel, SHADER_VISIBILITY_PIXEL);
SAME_VALUE(Visibility::Compute, SHADER_VISIBILITY_COMPUTE);
SAME_VALUE(DescriptorType::CBV, SHADER_DESCRIPTOR_TYPE_CBV);
SAME_VALUE(ForImages, SHADER_BINDING_FLAG_IMAGE);
SAME_VALUE(Compares, SHADER_DESCRIPTOR_INFO_FLAG_SAMPLER_COMPARISON_MODE);
SAME_VALUE(Environment::Vulkan10, SHADER_SPIRV_ENVIRONMENT_VULKAN_1_0);
SAME_VALUE(RootKind::UAV, SHADER_ROOT_PARAMETER_TYPE_UAV);

// Debian 12 has the header of vkd3d 1.2, which lacks the rest. Define this to
// check against a newer one.
#ifdef WITH_VKD3D_1_17
SAME_SIZE(HLSLSource, hlsl_source_info);
SAME_PLACE(HLSLSource, EntryPoint, hlsl_source_info, entry_point);
SAME_PLACE(HLSLSource, Profile, hlsl_source_info, profile);

SAME_SIZE(Offset, descriptor_offset);
SAME_PLACE(Offset, Constant, descriptor_offset, static_offset);
SAME_PLACE(Offset, Word, descriptor_offset, dynamic_offset_index);

SAME_SIZE(Offsets, descriptor_offset_info);
SAME_PLACE(Offsets, TableStart, descriptor_offset_info,
           descriptor_table_offset);
SAME_PLACE(Offsets, OfBindings, descriptor_offset_info, binding_offsets);
SAME_PLACE(Offsets, OfCounters, descriptor_offset_info, uav_counter_offsets);

SAME_SIZE(VaryingLink, varying_map);
SAME_PLACE(VaryingLink, Output, varying_map, output_signature_index);
SAME_PLACE(VaryingLink, Register, varying_map, input_register_index);
SAME_PLACE(VaryingLink, Mask, varying_map, input_mask);

SAME_SIZE(VaryingMap, varying_map_info);
SAME_PLACE(VaryingMap, NumLinks, varying_map_info, varying_count);

SAME_SIZE(Parameter, parameter1);
SAME_PLACE(Parameter, Type, parameter1, data_type);
SAME_PLACE(Parameter, Words, parameter1, u);

SAME_SIZE(Parameters, parameter_info);
SAME_PLACE(Parameters, NumItems, parameter_info, parameter_count);

SAME_SIZE(Pairs, scan_combined_resource_sampler_info);
SAME_PLACE(Pairs, NumItems, scan_combined_resource_sampler_info,
           combined_sampler_count);

SAME_SIZE(Signatures, scan_signature_info);

SAME_SIZE(HullModes, scan_hull_shader_tessellation_info);
SAME_PLACE(HullModes, Partitioning, scan_hull_shader_tessellation_info,
           partitioning);

SAME_SIZE(Section, dxbc_section_desc);
SAME_PLACE(Section, Content, dxbc_section_desc, data);

SAME_SIZE(ContainerInfo, dxbc_desc);
SAME_PLACE(ContainerInfo, Size, dxbc_desc, size);
SAME_PLACE(ContainerInfo, NumSections, dxbc_desc, section_count);
SAME_PLACE(ContainerInfo, Sections, dxbc_desc, sections);

#endif
