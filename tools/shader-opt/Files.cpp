//===- Files.cpp - Reading inputs and writing outputs ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Regular files are replaced through temporary ones. Devices and pipes cannot
/// be, and are written in place.
///
//===----------------------------------------------------------------------===//

#include "Files.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;
namespace fs = llvm::sys::fs;

Expected<std::unique_ptr<MemoryBuffer>> tool::readInput(StringRef Path) {
  auto File = MemoryBuffer::getFileOrSTDIN(Path, /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false);
  if (File)
    return std::move(*File);
  if (fs::is_directory(Path))
    return makeError("the input is a folder: name the files in it");
  return makeError("cannot read the input: {0}", File.getError().message());
}

static Error cannotWrite(StringRef Path, Error Cause) {
  return makeError("cannot write '{0}': {1}", Path, toString(std::move(Cause)));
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

namespace {
/// Files beside their final places, which are removed unless they are
/// committed, even on a signal.
///
/// llvm::sys::fs::TempFile does not serve: it rewrites each `%` in the name of
/// the folder.
class StagedFiles {
public:
  StagedFiles() = default;
  StagedFiles(const StagedFiles &) = delete;
  StagedFiles &operator=(const StagedFiles &) = delete;
  ~StagedFiles();

  Error add(StringRef Path, StringRef Content);
  Error commit();

private:
  struct Entry {
    SmallString<128> Path;
    SmallString<128> Temporary;
  };
  SmallVector<Entry, 2> Entries;
};
} // namespace

StagedFiles::~StagedFiles() {
  for (const Entry &File : Entries) {
    (void)fs::remove(File.Temporary);
    sys::DontRemoveFileOnSignal(File.Temporary);
  }
}

Error StagedFiles::add(StringRef Path, StringRef Content) {
  Entry File;
  // A symbolic link stays, and the file that it names is replaced.
  if (!fs::is_symlink_file(Path) || fs::real_path(Path, File.Path))
    File.Path = Path;
  SmallString<32> Name;
  fs::createUniquePath(".shader-opt-%%%%%%%%%%%%", Name,
                       /*MakeAbsolute=*/false);
  File.Temporary = sys::path::parent_path(File.Path);
  sys::path::append(File.Temporary, Name);

  sys::RemoveFileOnSignal(File.Temporary);
  std::error_code EC;
  raw_fd_ostream OS(File.Temporary, EC, fs::CD_CreateNew);
  if (EC) {
    sys::DontRemoveFileOnSignal(File.Temporary);
    return errorCodeToError(EC);
  }
  Entries.push_back(std::move(File));
  return writeAll(OS, Content);
}

Error StagedFiles::commit() {
  for (; !Entries.empty(); Entries.pop_back()) {
    const Entry &File = Entries.back();
    if (std::error_code EC = fs::rename(File.Temporary, File.Path))
      return cannotWrite(File.Path, errorCodeToError(EC));
    sys::DontRemoveFileOnSignal(File.Temporary);
  }
  return Error::success();
}

static bool isReplaceable(StringRef Path) {
  fs::file_status Status;
  return Path != "-" &&
         (fs::status(Path, Status) || fs::is_regular_file(Status));
}

Error tool::writeOutputs(ArrayRef<OutputFile> Files) {
  StagedFiles Staged;
  for (const OutputFile &File : Files)
    if (Error E = isReplaceable(File.Path) ? Staged.add(File.Path, File.Content)
                                           : writeInPlace(File))
      return cannotWrite(File.Path, std::move(E));
  return Staged.commit();
}
