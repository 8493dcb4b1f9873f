"""outside_suite.py <test>: updates a copy of the test in a folder that has no lit configuration above it."""

import shutil
import subprocess
import sys
import tempfile

with tempfile.TemporaryDirectory(dir="/tmp") as folder:
    copy = shutil.copy(sys.argv[1], folder)
    subprocess.run(["shader-opt-update-checks", copy], check=True)
    shutil.copy(copy, sys.argv[1])
