"""Runs a command that can write no more than 100 bytes to a file."""

import os
import resource
import sys

resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
os.execvp(sys.argv[1], sys.argv[1:])
