//===- Files.cpp - Reading files, and temporary ones ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads files with a size limit, and manages temporary files. LLVM's
/// MemoryBuffer is not used, since it reads a pipe to its end however long that
/// is.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/Files.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Guard.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace shaderopt;
namespace fs = llvm::sys::fs;

static Error refuseSize() {
  return makeError(pastLimit("the file is larger than the limit of {0} MiB"),
                   MaxInputSize >> 20);
}

Expected<std::vector<uint8_t>> shaderopt::readUpToLimit(fs::file_t File) {
  fs::file_status Status;
  if (const std::error_code EC = fs::status(File, Status))
    return errorCodeToError(EC);
  if (Status.getSize() > MaxInputSize)
    return refuseSize();

  std::vector<uint8_t> Bytes;
  SmallVector<char, 0> Chunk;
  Chunk.resize_for_overwrite(fs::DefaultReadChunkSize);
  for (;;) {
    size_t Count = 0;
    if (Error E = fs::readNativeFile(File, Chunk).moveInto(Count))
      return E;
    if (Count == 0)
      return Bytes;
    const size_t Size = Bytes.size() + Count;
    if (Size > MaxInputSize)
      return refuseSize();
    if (Size > Bytes.capacity()) {
      const size_t Room =
          Size <= Status.getSize() ? Status.getSize() : bit_ceil(Size);
      if (!canAllocate(Room))
        return makeError(ErrorKind::Limit, OutOfMemory);
      Bytes.reserve(Room);
    }
    const StringRef Read(Chunk.data(), Count);
    Bytes.insert(Bytes.end(), Read.bytes_begin(), Read.bytes_end());
  }
}

Expected<std::vector<uint8_t>> shaderopt::readUpToLimit(StringRef Path) {
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  const scope_exit Close([&] { (void)fs::closeFile(*File); });
  return readUpToLimit(*File);
}

Error ScratchFile::create(StringRef Suffix, StringRef Content) {
  int Descriptor = -1;
  std::error_code EC =
      fs::createTemporaryFile("shader-opt", Suffix, Descriptor, Path);
  if (!EC) {
    Remover.setFile(Path);
    raw_fd_ostream OS(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
    OS << Content;
    EC = OS.error();
    OS.clear_error();
    (void)fs::closeFile(Descriptor);
  }
  return EC ? makeError("cannot make a temporary file: {0}", EC.message())
            : Error::success();
}

std::string ScratchFile::read() const {
  const auto Content = MemoryBuffer::getFile(Path);
  return Content ? (*Content)->getBuffer().str() : "";
}
