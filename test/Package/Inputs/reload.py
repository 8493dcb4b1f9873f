"""reload.py <library>: fails if the heap grows with each dlopen and dlclose of the library."""

import ctypes
import os
import sys


class MallocInfo(ctypes.Structure):
    _fields_ = [("before", ctypes.c_size_t * 7), ("in_use", ctypes.c_size_t), ("after", ctypes.c_size_t * 2)]


libc = ctypes.CDLL(None)
libc.mallinfo2.restype = MallocInfo
libc.dlopen.restype = ctypes.c_void_p


def reload(times: int) -> int:
    for _ in range(times):
        handle = libc.dlopen(os.fsencode(sys.argv[1]), os.RTLD_NOW)
        assert handle
        libc.dlclose(ctypes.c_void_p(handle))
    return int(libc.mallinfo2().in_use)


first = reload(2)
growth = reload(20) - first
sys.exit(f"the heap grew by {growth} bytes" if growth > 20_000 else 0)
