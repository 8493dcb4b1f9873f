//===- Depfile.cpp - Dependencies for build systems -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes a depfile, and escapes its paths.
///
//===----------------------------------------------------------------------===//

#include "Depfile.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static Error appendPath(StringRef Path, std::string &Out) {
  if (Path.find_first_of("\t\r\n") != StringRef::npos)
    return makeError("a depfile cannot name '{0}', which has a tab or a line "
                     "end in it: rename the file",
                     Path);
  size_t Backslashes = 0;
  for (const char C : Path) {
    // Backslashes before a space are doubled, and one more escapes the space.
    if (C == ' ')
      Out.append(Backslashes + 1, '\\');
    else if (C == '#' || C == ':')
      Out += '\\';
    else if (C == '$')
      Out += '$';
    Out += C;
    Backslashes = C == '\\' ? Backslashes + 1 : 0;
  }
  return Error::success();
}

Expected<std::string> tool::makeDepfile(ArrayRef<std::string> Targets,
                                        ArrayRef<std::string> Sources) {
  std::string Rule;
  ListSeparator Space(" ");
  for (const std::string &Target : Targets)
    if (Error E = appendPath(Target, Rule += StringRef(Space)))
      return E;
  Rule += ':';
  for (const std::string &Source : Sources)
    if (Error E = appendPath(Source, Rule += " \\\n  "))
      return E;
  return Rule + '\n';
}
