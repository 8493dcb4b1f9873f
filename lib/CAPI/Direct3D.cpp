//===- Direct3D.cpp - Direct3D bytecode in the C interface ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the C functions that scan Direct3D shaders, and read and write
/// their containers.
///
//===----------------------------------------------------------------------===//

#include "Handles.h"
#include "shaderopt/Driver/ScanShader.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::capi;

static void wrapSignatures(BytecodeView &View) {
  for (const auto [Elements, Out] :
       zip_equal(View.Source.Signatures, View.Signatures)) {
    Out.reserve(Elements.size());
    for (const ScannedElement &E : Elements)
      Out.push_back({E.Semantic.c_str(), E.Index, E.Stream, E.Register,
                     to_underlying(E.Value), to_underlying(E.Type),
                     to_underlying(E.Precision), E.Mask, E.UsedMask});
  }
}

static void wrapScan(BytecodeView &View) {
  const ShaderScan &S = View.Source;
  View.Shader = {wrap(S.Stage), S.Major, S.Minor,
                 static_cast<ShaderOptPartitioning>(S.Partitioning),
                 static_cast<ShaderOptTessellatorOutput>(S.OutputPrimitive)};
  View.Resources.reserve(S.Resources.size());
  for (const ScannedResource &R : S.Resources)
    View.Resources.push_back(
        {{static_cast<ShaderOptRegisterClass>(R.Class), R.Space, R.Register},
         R.Count,
         to_underlying(R.Shape),
         to_underlying(R.Type),
         R.Size,
         R.Read,
         R.Written,
         R.Atomic,
         R.Counter,
         R.Compares});
  for (const ScannedPair &P : S.Pairs)
    View.Pairs.push_back({{ShaderOptRegisterT, P.TextureSpace, P.Texture},
                          P.Sampler == ScannedPair::NoSampler
                              ? ShaderOptRegister{}
                              : ShaderOptRegister{ShaderOptRegisterS,
                                                  P.SamplerSpace, P.Sampler}});
  wrapSignatures(View);
}

ShaderOptResult *ShaderOptScan(const ShaderOptOptions *Options,
                               const void *Input, size_t Size) {
  return makeResult(Options, [&](const TranslateOptions &O,
                                 ShaderOptResult &Result) {
    Error E =
        scanShader(toBytes(Input, Size), O).moveInto(Result.Bytecode.Source);
    if (!E)
      wrapScan(Result.Bytecode);
    return E;
  });
}

ShaderOptResult *ShaderOptScanSignatures(const void *Input, size_t Size) {
  return makeResult(
      nullptr, [&](const TranslateOptions &, ShaderOptResult &Result) {
        Expected<container::Container> File =
            container::Container::parse(toBytes(Input, Size));
        Error E = File ? Result.Bytecode.Source.readSignatures(*File)
                       : File.takeError();
        if (!E)
          wrapSignatures(Result.Bytecode);
        return E;
      });
}

ShaderOptResult *ShaderOptReadContainer(const void *Input, size_t Size,
                                        bool VerifyChecksum) {
  return makeResult(
      nullptr, [&](const TranslateOptions &, ShaderOptResult &Result) -> Error {
        Expected<container::Container> File =
            container::Container::parse(toBytes(Input, Size));
        if (!File)
          return File.takeError();
        if (VerifyChecksum &&
            !container::hasValidChecksum(toBytes(Input, Size)))
          return makeError(
              "the container's checksum does not match its contents");
        Result.Bytecode.Parts.reserve(File->parts().size());
        for (const container::Part &P : File->parts()) {
          Result.Bytecode.Parts.push_back(
              {{}, P.Data.bytes().data(), P.Data.size()});
          copy(P.Name, Result.Bytecode.Parts.back().Name);
        }
        return Error::success();
      });
}

ShaderOptResult *ShaderOptWriteContainer(const ShaderOptPart *Parts,
                                         size_t Count) {
  return makeResult(
      nullptr, [&](const TranslateOptions &, ShaderOptResult &Result) -> Error {
        SmallVector<container::Part, 8> Unwrapped;
        uint64_t Total = 0;
        for (const ShaderOptPart &P : ArrayRef(Parts, Count)) {
          Total = SaturatingAdd<uint64_t>(Total, P.Size);
          Unwrapped.push_back({StringRef(P.Name, sizeof(P.Name)),
                               ByteReader(toBytes(P.Data, P.Size))});
        }
        if (!isUInt<31>(Total))
          return makeError(pastLimit("the parts take more than 2 GiB"));
        SmallVector<uint8_t, 0> Bytes;
        container::writeContainer(Unwrapped, Bytes);
        Translation Made;
        Made.Output.assign(Bytes.begin(), Bytes.end());
        Result.accept(std::move(Made));
        return Error::success();
      });
}

const ShaderOptScannedShader *
ShaderOptGetScannedShader(const ShaderOptResult *Result) {
  return Result->Bytecode.Shader ? &*Result->Bytecode.Shader : nullptr;
}

const ShaderOptScannedResource *
ShaderOptGetScannedResource(const ShaderOptResult *Result, size_t Index) {
  return getOrNull(Result->Bytecode.Resources, Index);
}

const ShaderOptScannedPair *
ShaderOptGetScannedPair(const ShaderOptResult *Result, size_t Index) {
  return getOrNull(Result->Bytecode.Pairs, Index);
}

const ShaderOptPart *ShaderOptGetPart(const ShaderOptResult *Result,
                                      size_t Index) {
  return getOrNull(Result->Bytecode.Parts, Index);
}

const ShaderOptScannedElement *
ShaderOptGetScannedElement(const ShaderOptResult *Result,
                           ShaderOptSignature Signature, size_t Index) {
  return Signature > ShaderOptPatchSignature
             ? nullptr
             : getOrNull(Result->Bytecode.Signatures[Signature], Index);
}
