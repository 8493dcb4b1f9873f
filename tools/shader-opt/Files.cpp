//===- Files.cpp - Writing outputs ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes output files. A regular file is replaced by renaming a temporary one.
/// Devices and pipes cannot be replaced, and are written in place.
///
//===----------------------------------------------------------------------===//

#include "Files.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;
namespace fs = llvm::sys::fs;

static Error cannotWrite(StringRef Path, Error Cause) {
  return inContext(formatv("cannot write '{0}'", Path), std::move(Cause));
}

static Error writeAll(raw_fd_ostream &OS, StringRef Content) {
  OS << Content;
  OS.flush();
  const std::error_code EC = OS.error();
  OS.clear_error();
  return errorCodeToError(EC);
}

static Error writeInPlace(const OutputFile &File) {
  std::error_code EC;
  raw_fd_ostream OS(File.Path, EC);
  return EC ? errorCodeToError(EC) : writeAll(OS, File.Content);
}

static bool isReplaceable(StringRef Path) {
  fs::file_status Status;
  return Path != "-" &&
         (fs::status(Path, Status) || fs::is_regular_file(Status));
}

/// The path without links and dots, as far as it exists.
static SmallString<128> resolve(StringRef Path) {
  SmallString<128> Real;
  if (!fs::real_path(Path, Real))
    return Real;
  const StringRef Folder = sys::path::parent_path(Path);
  if (fs::real_path(Folder.empty() ? "." : Folder, Real))
    return Path;
  sys::path::append(Real, sys::path::filename(Path));
  return Real;
}

bool tool::isSameOutput(StringRef A, StringRef B) {
  return !A.empty() && !B.empty() && isReplaceable(A) && isReplaceable(B) &&
         resolve(A) == resolve(B);
}

OutputWriter::OutputWriter() {
  fs::createUniquePath(".shader-opt-%%%%%%%%%%%%-", Prefix,
                       /*MakeAbsolute=*/false);
}

Error OutputWriter::stage(const OutputFile &File,
                          SmallVectorImpl<Staged> &Waiting) {
  // A symbolic link stays, and the file that it names is replaced.
  SmallString<128> Path;
  if (!fs::is_symlink_file(File.Path) || fs::real_path(File.Path, Path))
    Path = File.Path;

  SmallString<128> Temporary = sys::path::parent_path(Path);
  sys::path::append(Temporary, Prefix + Twine(Waiting.size()));
  const auto [Known, IsNew] = Temporaries.insert(Temporary);
  if (IsNew)
    sys::RemoveFileOnSignal(Temporary);

  std::error_code EC;
  raw_fd_ostream OS(Temporary, EC, fs::CD_CreateNew);
  if (EC)
    return errorCodeToError(EC);
  Waiting.push_back({std::move(Path), Known->getKey()});
  return writeAll(OS, File.Content);
}

Error OutputWriter::write(ArrayRef<OutputFile> Files) {
  SmallVector<Staged, 3> Waiting;
  const scope_exit RemoveRest([&] {
    for (const Staged &File : Waiting)
      (void)fs::remove(File.Temporary);
  });
  for (const OutputFile &File : Files)
    if (Error E = isReplaceable(File.Path) ? stage(File, Waiting)
                                           : writeInPlace(File))
      return cannotWrite(File.Path, std::move(E));
  for (; !Waiting.empty(); Waiting.pop_back())
    if (std::error_code EC =
            fs::rename(Waiting.back().Temporary, Waiting.back().Path))
      return cannotWrite(Waiting.back().Path, errorCodeToError(EC));
  return Error::success();
}
