//===- DropInTest.cpp - Tests of the drop-in ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the programs of Debian's vkd3d, which is older than 1.17, do not call.
///
//===----------------------------------------------------------------------===//

#include "lib/Vkd3d/Exports.h"
#include "shaderopt/Frontends/D3DBC.h"
#include "llvm/Support/Error.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::vkd3d;
using testing::HasSubstr;

namespace {
struct Client {
  explicit Client(StringRef Listing) {
    std::vector<std::string> Warnings;
    cantFail(d3dbc::assemble(Listing, {}, Code, Warnings));
    R.Input = {Code.data(), Code.size()};
  }

  void chain(Chained &Added, Link Type) {
    Added = {Type, R.Next};
    R.Next = &Added;
  }

  /// Leaves the output or the messages in `Text`.
  Status compile() {
    Blob Output = {};
    char *Messages = nullptr;
    const Status Outcome = vkd3d_shader_compile(&R, &Output, &Messages);
    Text = Messages
               ? StringRef(Messages)
               : StringRef(static_cast<const char *>(Output.Data), Output.Size);
    vkd3d_shader_free_messages(Messages);
    vkd3d_shader_free_shader_code(&Output);
    return Outcome;
  }

  SmallVector<uint8_t> Code;
  Request R = {
      {Link::Request, nullptr}, {},    Source::D3DBC, Target::GLSL, nullptr, 0,
      LogLevel::Info,           "name"};
  std::string Text;
};
} // namespace

static constexpr StringLiteral Vertex =
    "vs_3_0\ndcl_position v0\ndcl_position o0\ndcl_texcoord0 o1\ndcl_texcoord1 "
    "o2\nmov o0, v0\nmov o1, v0\nmov o2, v0\n";
static constexpr StringLiteral Pixel =
    "ps_3_0\ndcl_texcoord1 v5\ndcl_cube s2\ntexld oC0, v5, s2\n";

TEST(DropIn, AVaryingMapLinksTwoScannedStages) {
  Client Before(Vertex), After(Pixel);
  Signatures Written = {}, Read = {};
  Descriptors Used = {};
  Before.chain(Written, Link::Signatures);
  After.chain(Read, Link::Signatures);
  After.chain(Used, Link::Descriptors);
  ASSERT_EQ(vkd3d_shader_scan(&Before.R, nullptr), Status::Ok);
  ASSERT_EQ(vkd3d_shader_scan(&After.R, nullptr), Status::Ok);
  ASSERT_EQ(Used.NumItems, 2U);
  EXPECT_EQ(Used.Items[1].Register, 2U);
  EXPECT_EQ(Used.Items[1].Dimension, 6U);

  VaryingLink Only = {};
  VaryingMap Map = {{}, &Only};
  vkd3d_shader_build_varying_map(&Written.Sides[1], Read.Sides.data(),
                                 &Map.NumLinks, &Only);
  EXPECT_EQ(std::tuple(Map.NumLinks, Only.Output, Only.Register),
            std::tuple(1, 2, 5));
  Before.R.Next = nullptr;
  Before.chain(Map, Link::VaryingMap);
  ASSERT_EQ(Before.compile(), Status::Ok) << Before.Text;
  EXPECT_THAT(Before.Text, HasSubstr("layout(location = 5) out"));
  EXPECT_EQ(StringRef(Before.Text).count(") out "), 1U);
  vkd3d_shader_free_scan_signature_info(&Written);
  vkd3d_shader_free_scan_signature_info(&Read);
  vkd3d_shader_free_scan_descriptor_info(&Used);
}

TEST(DropIn, WhatItDoesNotKnowIsAnError) {
  Client C(Pixel);
  Chained Later = {};
  C.chain(Later, static_cast<Link>(14));
  EXPECT_EQ(C.compile(), Status::NotImplemented);
  EXPECT_THAT(C.Text, HasSubstr("name: error: structure type 14 is not known"));
  C.R.Next = nullptr;
  C.R.Input.Size -= sizeof(uint32_t) * 2;
  EXPECT_EQ(C.compile(), Status::InvalidShader);
}

TEST(DropIn, AnErrorThatTheClientDoesNotTakeIsLogged) {
  static std::array<char, 256> Line;
  vkd3d_shader_set_log_callback([](const char *Format, va_list Arguments) {
    std::vsnprintf(Line.data(), Line.size(), Format, Arguments);
  });
  Client C(Pixel);
  const ResourceBinding Other = {DescriptorType::CBV, 0,          0,
                                 Visibility::All,     ForBuffers, {0, 0, 1}};
  Layout Bindings = {{}, &Other, 1};
  C.chain(Bindings, Link::Layout);
  C.R.Level = LogLevel::None;
  EXPECT_EQ(C.compile(), Status::InvalidArgument);
  EXPECT_THAT(Line.data(), HasSubstr("s2 in space 0 is in no range"));
  vkd3d_shader_set_log_callback(nullptr);
}

TEST(DropIn, ARootSignatureSurvivesWritingReadingAndConverting) {
  const Range10 Ranges[] = {{DescriptorType::UAV, 4, 5, 6, 7},
                            {DescriptorType::Sampler, 1, 0, 0, 0}};
  RootParameter Table = {RootKind::Table, {{2, Ranges}}, Visibility::Pixel};
  const StaticSampler Sampler = {1, 2, 3};
  const RootSignature Given = {RootVersion::V10, 1, &Table, 1, &Sampler, 64};
  Blob Bytes = {};
  char *Messages = nullptr;
  EXPECT_EQ(vkd3d_shader_serialize_root_signature(&Given, &Bytes, &Messages),
            Status::InvalidArgument);
  EXPECT_THAT(Messages, HasSubstr("both samplers and views"));
  vkd3d_shader_free_messages(Messages);
  Table.Table.NumRanges = 1;
  ASSERT_EQ(vkd3d_shader_serialize_root_signature(&Given, &Bytes, nullptr),
            Status::Ok);

  RootSignature Read = {}, Converted = {};
  ASSERT_EQ(vkd3d_shader_parse_root_signature(&Bytes, &Read, nullptr),
            Status::Ok);
  ASSERT_EQ(
      vkd3d_shader_convert_root_signature(&Converted, RootVersion::V11, &Read),
      Status::Ok);
  const auto &Range =
      *static_cast<const Range11 *>(Converted.Parameters[0].Table.Ranges);
  EXPECT_EQ(std::tuple(Range.Count, Range.Space, Range.Flags, Range.TableOffset,
                       Converted.Flags),
            std::tuple(4, 6, 3, 7, 64));
  EXPECT_EQ(Converted.Samplers[0], Sampler);

  ContainerInfo File = {};
  static_cast<char *>(const_cast<void *>(Bytes.Data))[Bytes.Size - 1] ^= 1;
  EXPECT_EQ(vkd3d_shader_parse_dxbc(&Bytes, 0, &File, &Messages),
            Status::InvalidArgument);
  vkd3d_shader_free_messages(Messages);
  ASSERT_EQ(vkd3d_shader_parse_dxbc(&Bytes, IgnoreChecksum, &File, nullptr),
            Status::Ok);
  EXPECT_EQ(std::tuple(File.Size, File.NumSections), std::tuple(Bytes.Size, 1));
  vkd3d_shader_free_dxbc(&File);
  vkd3d_shader_free_root_signature(&Read);
  vkd3d_shader_free_root_signature(&Converted);
  vkd3d_shader_free_shader_code(&Bytes);
}
