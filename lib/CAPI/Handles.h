//===- Handles.h - What the C interface's handles hold ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the structures behind the C interface's opaque handles, and the
/// helpers that guard each call.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_CAPI_HANDLES_H
#define SHADEROPT_LIB_CAPI_HANDLES_H

#include "shaderopt-c/Direct3D.h"
#include "shaderopt-c/Reflection.h"
#include "shaderopt/Driver/Translate.h"
#include "shaderopt/Frontends/Scan.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/StringSaver.h"

namespace shaderopt::capi {

class MaxwellCallback final : public maxwell::HostCallback {
public:
  MaxwellCallback(ShaderOptMaxwellCallback Function, void *User)
      : Function(Function), User(User) {}

  maxwell::Answer answer(maxwell::Question Q) override {
    uint32_t Answer = 0;
    if (Function(User, static_cast<uint32_t>(Q.About), Q.Subject, &Answer))
      return Answer;
    return std::nullopt;
  }

private:
  ShaderOptMaxwellCallback Function;
  void *User;
};

/// A Reflection in the form that C reads. It points into that reflection.
struct ReflectionView {
  explicit ReflectionView(const Reflection &R);

  llvm::BumpPtrAllocator Memory;
  ShaderOptShader Shader;
  std::vector<ShaderOptResource> Resources;
  std::vector<ShaderOptVarying> Inputs, Outputs;
  std::vector<ShaderOptSpecConstant> SpecConstants;
  std::array<std::vector<const char *>, ShaderOptRequiredExtension + 1>
      Requirements;
};

/// A scan or a container in the form that C reads.
struct BytecodeView {
  ShaderScan Source;
  std::optional<ShaderOptScannedShader> Shader;
  std::vector<ShaderOptScannedResource> Resources;
  std::vector<ShaderOptScannedPair> Pairs;
  std::array<std::vector<ShaderOptScannedElement>, ShaderOptPatchSignature + 1>
      Signatures;
  std::vector<ShaderOptPart> Parts;
};

} // namespace shaderopt::capi

struct ShaderOptOptions {
  shaderopt::TranslateOptions Options;
  llvm::StringMap<std::vector<uint8_t>> Files;
  /// Copies of these options share the callback, so it is replaced and never
  /// modified.
  std::shared_ptr<shaderopt::capi::MaxwellCallback> Maxwell;
  std::string Message;
  /// Memory ran out while these options were made or changed. They are never
  /// read or changed again, and every call that takes them gives that error.
  bool IsBroken = false;
};

struct ShaderOptResult {
  void accept(shaderopt::Translation Made);

  std::optional<shaderopt::Refusal> Failure;
  /// Its outputs end in an extra NUL.
  shaderopt::Translation Translated;
  std::optional<shaderopt::capi::ReflectionView> Reflected;
  shaderopt::capi::BytecodeView Bytecode;
};

namespace shaderopt::capi {

inline ArrayRef<uint8_t> toBytes(const void *Data, size_t Size) {
  return {static_cast<const uint8_t *>(Data), Size};
}

template <typename T>
const T *getOrNull(const std::vector<T> &Items, size_t Index) {
  return Index < Items.size() ? &Items[Index] : nullptr;
}

ShaderOptStage wrap(Stage S);
ShaderOptRegister wrap(const SourceBinding &Source);

/// Runs \p Change, and gives what ShaderOptSetOption returns.
const char *changeOptions(ShaderOptOptions *Handle,
                          llvm::function_ref<Error(TranslateOptions &)> Change);

/// Lets \p Fill make a result, with the defaults if \p Handle is null.
ShaderOptResult *makeResult(
    const ShaderOptOptions *Handle,
    llvm::function_ref<Error(const TranslateOptions &, ShaderOptResult &)>
        Fill);

} // namespace shaderopt::capi

#endif // SHADEROPT_LIB_CAPI_HANDLES_H
