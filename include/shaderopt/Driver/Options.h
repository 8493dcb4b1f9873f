//===- Options.h - What to translate, and how -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the options of a translation. Each can be set as a member, or by
/// the name that it has on the command line.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_DRIVER_OPTIONS_H
#define SHADEROPT_DRIVER_OPTIONS_H

#include "shaderopt/Frontends/D3DBC.h"
#include "shaderopt/Frontends/Maxwell.h"
#include "shaderopt/Frontends/SPIRV.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/Support/Environment.h"
#include "shaderopt/Support/LLVM.h"
#include "shaderopt/Targets/OpenCL.h"
#include "shaderopt/Transforms/Bindings/BindingOptions.h"
#include "shaderopt/Transforms/Bindings/EntryOptions.h"
#include "shaderopt/Transforms/Bindings/StreamOutputOptions.h"
#include "shaderopt/Transforms/D3D12/RootSignatureOptions.h"
#include "shaderopt/Transforms/State/ClipSpaceOptions.h"
#include "shaderopt/Transforms/State/StateOptions.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class PassBuilder;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace shaderopt {

enum class InputFormat : uint8_t {
  D3DBC,
  DXBC,
  DXIL,
  Maxwell,
  SPIRV,
  /// Shader IR, as text or bitcode.
  LLVM,
  /// Direct3D or Maxwell assembly text.
  Asm,
};

enum class OutputFormat : uint8_t {
  SPIRV,
  GLSL,
  OpenCL,
  /// Shader IR as text.
  LLVM,
  /// Shader IR as bitcode.
  Bitcode,
  /// The input's own disassembly.
  Asm,
  /// Bytecode, assembled from text.
  DXBC,
  D3DBC,
  Maxwell,
  /// What Direct3D bytecode declares, as JSON.
  Scan,
};

inline bool isShaderIR(OutputFormat Format) {
  return Format == OutputFormat::LLVM || Format == OutputFormat::Bitcode;
}

enum class OptLevel : uint8_t {
  /// Only what the target needs.
  O0,
  /// Fast enough for translation at run time.
  O1,
  /// The smallest output.
  O2,
  /// LLVM's `default<O3>`.
  O3,
};

/// The spelling of a format in `from` and `target`.
StringRef getName(InputFormat Format);
StringRef getName(OutputFormat Format);

/// Gives the content of a file that an option names.
using FileReader =
    llvm::function_ref<Expected<std::vector<uint8_t>>(StringRef Path)>;

/// Reads from the file system.
Expected<std::vector<uint8_t>> readFile(StringRef Path);

struct TranslateOptions {
  /// Detected from the content if absent.
  std::optional<InputFormat> From;
  OutputFormat Target = OutputFormat::SPIRV;
  /// Asks for the text form of a binary target.
  bool Text = false;
  /// If absent, the device's API, or without a device Vulkan 1.3 for SPIR-V and
  /// OpenGL 4.5 for GLSL.
  std::optional<API> Env;
  /// The features and limits of the device, if it has been described.
  std::optional<shaderopt::Device> Device;
  /// What the device has and lacks, whatever that description says. It is taken
  /// to have all that is not said, except `demote` before Vulkan 1.3.
  FeatureSet PresentFeatures;
  FeatureSet MissingFeatures;
  /// The workarounds to turn on and off. The last entry for each counts.
  std::vector<std::pair<Workaround, bool>> Workarounds;

  /// The shader to take from a SPIR-V module or a DXIL library that has
  /// several.
  std::string Entry;

  /// Ignores whatever follows the shader that starts the input, even another.
  bool FirstShader = false;
  /// The DXBC or Direct3D 9 bytecode that a listing was made from, or nothing.
  /// It supplies what the listing lacks.
  std::vector<uint8_t> Original;
  /// Assembles a listing even if its code contradicts its declarations.
  bool Unchecked = false;
  /// The neighbouring stages, in any input format, or nothing.
  std::vector<uint8_t> Prev;
  std::vector<uint8_t> Next;
  /// Guesses what only a neighbour could say, where its lack would be an error.
  bool Unlinked = false;

  /// What the neighbours would say, for a host that does not have their bytes:
  /// the locations of semantics, and a hull shader's tessellation modes.
  std::vector<Varying> InputPlaces;
  std::optional<std::vector<Varying>> OutputPlaces;
  std::optional<Modes> HullModes;

  EntryOptions OutputEntry;
  bool ZeroSharedMemory = false;
  /// Makes GLSL easier to read, at the price of exact results.
  bool ForReading = false;

  /// Gives each instruction a source location, even if the input has none: the
  /// line of the input's listing.
  bool DebugLines = false;
  /// The file name of each input, by which those locations name its listing.
  std::vector<std::string> InputNames;

  /// Says that these options serve inputs of several formats or stages. Each
  /// input then takes those that apply to it, and the others are no error.
  bool MixedInputs = false;

  BindingOptions Bindings;
  StreamOutputOptions StreamOutput;

  /// Ask for Translation::Reflection and Translation::Graphs.
  bool Reflect = false;
  bool EmitCFG = false;

  OptLevel Level = OptLevel::O1;
  /// A pipeline as `opt` takes it, which runs in place of the level's.
  std::optional<std::string> Passes;
  /// Runs the verifiers after every pass.
  bool VerifyEach = false;
  /// Registers the caller's passes, for `Passes` to name or at the extension
  /// points of the level.
  std::function<void(llvm::PassBuilder &)> ExtendPassBuilder;
  /// Registers callbacks that see each pass run.
  std::function<void(llvm::PassInstrumentationCallbacks &)> Instrument;

  // Options of the Direct3D front ends.
  d3dbc::Options D3DBC;
  /// The register and space of the UAV that stands for NVAPI.
  std::optional<SourceBinding> NVAPISlot;
  RootSignatureOptions RootSignature;

  // Options of the SPIR-V front end.
  spirv::Specialization SpecConstants;
  /// How much of SPIR-V input is kept. If absent, all that the target and the
  /// other options allow.
  std::optional<spirv::Keeping> KeepSPIRV;

  // Options of the Maxwell front end.
  maxwell::Options Maxwell;

  // Options of pipeline state.
  StateOptions State;
  ClipSpaceOptions ClipSpace;

  // Options of the OpenCL target.
  opencl::Options OpenCL;

  /// Sets an option as `--<Name>=<Value>` does on the command line.
  Error set(StringRef Name, StringRef Value, FileReader Read = readFile);

  /// Finds what would fail for every input, such as a pipeline that does not
  /// parse. Translating does not need this to be called.
  Error validate() const;

  /// SPIR-V output has the version of the SPIR-V that \p IF keeps, unless `Env`
  /// is given.
  Environment getEnvironment(const Interface *IF = nullptr) const;
};

} // namespace shaderopt

#endif // SHADEROPT_DRIVER_OPTIONS_H
