//===- Translate.h - The C++ interface --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates a shader in one call, or in three steps with the caller's own
/// passes between them. Any number of threads may do so at once, each with its
/// own Translator or LLVMContext.
///
/// A refusal is a ShaderError, with a kind and a place.
///
/// Running out of memory, and a fatal error in LLVM, give a FatalError. After
/// one of the three steps has returned that, its module and context must be
/// neither used nor destroyed. A Translator stays usable.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_DRIVER_TRANSLATE_H
#define SHADEROPT_DRIVER_TRANSLATE_H

#include "shaderopt/Analysis/Reflection.h"
#include "shaderopt/Driver/Options.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Guard.h"
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace shaderopt {

/// A geometry shader that the host must bind after a vertex or domain shader,
/// because the device does not let that stage write a built-in.
struct Companion {
  /// What the pipeline draws: points, lines or triangles.
  shaderopt::Primitive Primitive;
  /// In the format of the main output.
  SmallVector<char, 0> Output;
};

struct Translation {
  SmallVector<char, 0> Output;
  /// If TranslateOptions::Reflect is set, the reflection and its JSON.
  std::optional<shaderopt::Reflection> Reflected;
  std::string Reflection;
  /// Graphviz text, if TranslateOptions::EmitCFG is set.
  std::string Graphs;
  std::vector<std::string> Warnings;
  /// Usually none; else one for each kind of primitive.
  std::vector<Companion> Companions;
  /// Whether the output is in the format of the input, so that it can take the
  /// input's place. Text and binary forms count as different formats.
  bool KeepsFormat = false;
};

Expected<Translation> translate(ArrayRef<uint8_t> Input,
                                const TranslateOptions &Options);

/// Translates the stages of one pipeline together. They may come in any order,
/// and the results have that order. Each stage takes the options that apply to
/// it. An error's place says which input it is about, if it is about one.
Expected<std::vector<Translation>>
translatePipeline(ArrayRef<ArrayRef<uint8_t>> Inputs,
                  const TranslateOptions &Options);

/// Translates one shader after another, and spares each the cost of a new
/// LLVMContext. The results are those of `translate`, and its memory is
/// bounded.
class Translator {
public:
  Translator();
  Translator(Translator &&);
  Translator &operator=(Translator &&);
  ~Translator();

  Expected<Translation> translate(ArrayRef<uint8_t> Input,
                                  const TranslateOptions &Options);

private:
  struct Workspace;
  Expected<Translation> translateUnguarded(ArrayRef<uint8_t> Input,
                                           const TranslateOptions &Options);
  Workspace &reuseWorkspace(size_t InputSize);

  std::unique_ptr<Workspace> Kept;
};

/// Lowers an input to shader IR, with its interface in metadata.
Expected<std::unique_ptr<llvm::Module>>
readShader(ArrayRef<uint8_t> Input, llvm::LLVMContext &Context,
           const TranslateOptions &Options, std::vector<std::string> &Warnings);

/// Verifies \p M, and runs the passes of the options' level or pipeline.
Error optimizeShader(llvm::Module &M, const TranslateOptions &Options,
                     std::vector<std::string> &Warnings);

/// Verifies \p M, runs what the target needs on it, and writes the output.
Expected<Translation> writeShader(llvm::Module &M,
                                  const TranslateOptions &Options);

} // namespace shaderopt

#endif // SHADEROPT_DRIVER_TRANSLATE_H
