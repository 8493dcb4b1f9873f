//===- ShaderOpt.h - The C interface ------------------------------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates shaders inside the caller's process. This interface is stable:
/// later versions only add to it. Its library exports nothing of LLVM, so it
/// can share a process with a driver that has its own.
///
/// Any number of threads may translate at once with the same options, as long
/// as none changes them. A translator belongs to one thread at a time. Each
/// `Dispose` function accepts null.
///
/// No function ends the process, not even when memory runs out. If it runs out
/// while options are made or changed, each later call with those options gives
/// the error "out of memory".
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_C_SHADEROPT_H
#define SHADEROPT_C_SHADEROPT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ShaderOptOptions ShaderOptOptions;
typedef struct ShaderOptTranslator ShaderOptTranslator;
typedef struct ShaderOptResult ShaderOptResult;

/// Later versions may add to each enumeration.
typedef enum ShaderOptStage {
  /// In a range, this stands for every stage.
  ShaderOptStageAll,
  ShaderOptStageVertex,
  ShaderOptStageHull,
  ShaderOptStageDomain,
  ShaderOptStageGeometry,
  ShaderOptStagePixel,
  ShaderOptStageCompute,
  ShaderOptStageAmplification,
  ShaderOptStageMesh,
  /// A library of ray tracing shaders.
  ShaderOptStageLibrary
} ShaderOptStage;

typedef enum ShaderOptRegisterClass {
  /// The resource has no Direct3D register.
  ShaderOptRegisterNone,
  ShaderOptRegisterB,
  ShaderOptRegisterT,
  ShaderOptRegisterS,
  ShaderOptRegisterU,
  /// The counter of a `u` register.
  ShaderOptRegisterCounter
} ShaderOptRegisterClass;

typedef struct ShaderOptRegister {
  ShaderOptRegisterClass Class;
  uint32_t Space;
  uint32_t Index;
} ShaderOptRegister;

/// Such as "0.1.0".
const char *ShaderOptGetVersion(void);

//===----------------------------------------------------------------------===//
// Options
//===----------------------------------------------------------------------===//

/// The defaults: detect the input's format, and write Vulkan 1.3 SPIR-V at -O1.
ShaderOptOptions *ShaderOptCreateOptions(void);
/// The copy has the same files and callbacks, and changes on its own. Copying
/// counts as reading, so each thread may copy shared options and add to them.
ShaderOptOptions *ShaderOptCopyOptions(const ShaderOptOptions *Options);
void ShaderOptDisposeOptions(ShaderOptOptions *Options);

/// Sets an option as `--<Name>=<Value>` does for shader-opt. A switch takes
/// null for its value; here `reflect` and `emit-cfg` are switches too.
///
/// Returns null, or a message that lives until the next call on \p Options.
const char *ShaderOptSetOption(ShaderOptOptions *Options, const char *Name,
                               const char *Value);

/// Copies \p Data as the content of the file \p Path, for later options that
/// name a file, such as `prev`. Other paths are read from the file system.
void ShaderOptAddFile(ShaderOptOptions *Options, const char *Path,
                      const void *Data, size_t Size);

/// The set or binding of a resource that is left to be placed automatically.
#define SHADEROPT_AUTOMATIC UINT32_MAX

/// A resource, with the strings that the reflection has. The library makes
/// these, and may append members.
typedef struct ShaderOptBinding {
  const char *Stage;
  const char *Slot;
  uint32_t Space;
  /// Empty if it is not known.
  const char *Name;
  /// 0 for an unbounded array.
  uint32_t Count;

  /// The callback may change these three. `uniform_buffer` can become
  /// `push_constants`, and `storage_buffer` the texel buffer of its kind:
  /// `storage_texel_buffer` if it is writable, else `uniform_texel_buffer`.
  const char *Descriptor;
  uint32_t Set;
  uint32_t Binding;

  bool Writable;
  /// The register that `Slot` names.
  ShaderOptRegister Register;
  /// A callback that returns false may put its reason here. The text is copied
  /// as soon as the callback has returned.
  const char *Refusal;
} ShaderOptBinding;

/// Is called on the translating thread for each resource that the output
/// declares, after the options have placed it. False refuses the shader.
typedef bool (*ShaderOptBindingCallback)(void *User, ShaderOptBinding *Binding);

void ShaderOptSetBindingCallback(ShaderOptOptions *Options,
                                 ShaderOptBindingCallback Callback, void *User);

/// Is called on the translating thread for what Maxwell code does not say and
/// no option gave. docs/maxwell.md lists the topics, with their subjects and
/// answers. False leaves the matter to the default. The same code, options and
/// answers give the same output, so they are a cache's key.
typedef bool (*ShaderOptMaxwellCallback)(void *User, uint32_t Topic,
                                         uint64_t Subject, uint32_t *Answer);

void ShaderOptSetMaxwellCallback(ShaderOptOptions *Options,
                                 ShaderOptMaxwellCallback Callback, void *User);

//===----------------------------------------------------------------------===//
// Translating
//===----------------------------------------------------------------------===//

/// A translator keeps a bounded amount of memory between shaders, which makes
/// small ones faster. It changes no result. It is null if memory has run out.
ShaderOptTranslator *ShaderOptCreateTranslator(void);
void ShaderOptDisposeTranslator(ShaderOptTranslator *Translator);

/// Never returns null. \p Translator and \p Options may be null.
ShaderOptResult *ShaderOptTranslate(ShaderOptTranslator *Translator,
                                    const ShaderOptOptions *Options,
                                    const void *Input, size_t Size);

/// Translates the \p Count stages of one pipeline together, as `--link` does.
/// They may come in any order. Each gets a result in \p Results, which is never
/// null. If one stage is refused, every result has that error, and this returns
/// false. \p Options may be null.
bool ShaderOptTranslatePipeline(const ShaderOptOptions *Options, size_t Count,
                                const void *const *Inputs, const size_t *Sizes,
                                ShaderOptResult **Results);

//===----------------------------------------------------------------------===//
// Results, whose parts live as long as they do
//===----------------------------------------------------------------------===//

void ShaderOptDisposeResult(ShaderOptResult *Result);

/// Why the input was refused, or null if it was translated.
const char *ShaderOptGetError(const ShaderOptResult *Result);

/// Later versions may add kinds.
typedef enum ShaderOptErrorKind {
  ShaderOptErrorNone,
  /// The input is damaged, or breaks a rule of its format.
  ShaderOptErrorInvalid,
  /// The translator, the target or the device lacks something that it uses.
  ShaderOptErrorUnsupported,
  /// It is past a limit of one of those, or memory has run out.
  ShaderOptErrorLimit,
  /// The options are wrong, or do not suit the input.
  ShaderOptErrorUsage,
  /// The error is a bug in shader-opt.
  ShaderOptErrorInternal
} ShaderOptErrorKind;

ShaderOptErrorKind ShaderOptGetErrorKind(const ShaderOptResult *Result);

/// Where the error is. \p Part is "byte", "line", "column", or "input" for the
/// position of a stage among those of a pipeline. Gives -1 if that is not
/// known.
int64_t ShaderOptGetErrorPlace(const ShaderOptResult *Result, const char *Part);

/// Null after an error. The bytes are aligned for `uint32_t`, and a NUL that
/// \p Size does not count follows them. \p Size may be null.
const void *ShaderOptGetOutput(const ShaderOptResult *Result, size_t *Size);

/// The geometry shader that must follow this output when the pipeline draws
/// \p Primitive, which is "points", "lines" or "triangles". Null if the device
/// needs none. It has the form that ShaderOptGetOutput gives.
const void *ShaderOptGetCompanion(const ShaderOptResult *Result,
                                  const char *Primitive, size_t *Size);

/// JSON; null after an error or without the option `reflect`.
const char *ShaderOptGetReflection(const ShaderOptResult *Result);

/// Graphviz text; null after an error or without the option `emit-cfg`.
const char *ShaderOptGetGraphs(const ShaderOptResult *Result);

/// The warning at \p Index, or null past the last.
const char *ShaderOptGetWarning(const ShaderOptResult *Result, size_t Index);

#ifdef __cplusplus
}
#endif

#endif // SHADEROPT_C_SHADEROPT_H
