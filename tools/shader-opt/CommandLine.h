//===- CommandLine.h - The tool's arguments ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the command line into one description of the work.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADER_OPT_COMMANDLINE_H
#define SHADEROPT_TOOLS_SHADER_OPT_COMMANDLINE_H

#include "Inputs.h"
#include "shaderopt/Driver/Options.h"

namespace shaderopt::tool {

enum ExitStatus : uint8_t { Success = 0, Refused = 1, WrongUsage = 2 };

class Observers;

struct Invocation {
  TranslateOptions Options;
  std::vector<std::string> Inputs;
  /// Those inputs, and all other files that are read.
  InputFiles Protected;
  /// A file, `-`, or in a batch a folder.
  std::string Output;
  /// Likewise, or empty.
  std::string Reflection;
  std::string Graphs;
  /// One file for the whole command, or empty.
  std::string Depfile;
  /// Whether outputs go into folders, under their inputs' names.
  bool IsBatch = false;
  /// Whether the inputs are the stages of one pipeline.
  bool Links = false;
  /// Whether to write out the shaders inside the inputs, untranslated.
  bool Extracts = false;
  unsigned Threads = 1;
  /// How often to time each translation; 0 to write files instead.
  unsigned BenchRuns = 0;
  bool PrintsPasses = false;
  bool PrintsPipeline = false;
  /// Whether to translate, but write nothing to `Output`.
  bool DiscardsOutput = false;
  /// What watches the passes, if anything does.
  std::shared_ptr<Observers> Watching;
};

/// Reads the arguments. After wrong usage, says why and returns nothing.
std::optional<Invocation> parseCommandLine(int Argc, char **Argv);

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADER_OPT_COMMANDLINE_H
