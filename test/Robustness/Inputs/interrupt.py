"""Interrupts shader-opt after it has written its output and before that is in place: interrupt.py SIGNAL INPUT OUTPUT.

The reflection goes to a pipe that nothing reads, which holds the tool at that point.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def main(name: str, source: str, output: str) -> None:
    number = signal.Signals[name]
    signal.signal(number, signal.SIG_DFL)
    folder = Path(output).parent
    before = set(folder.iterdir())
    with tempfile.TemporaryDirectory() as scratch:
        pipe = Path(scratch, "pipe")
        os.mkfifo(pipe)
        with subprocess.Popen(["shader-opt", source, "-o", output, f"--reflect={pipe}"]) as tool:
            while set(folder.iterdir()) == before and tool.poll() is None:
                time.sleep(0.01)
            tool.send_signal(number)
    if tool.returncode != -number:
        sys.exit(f"the tool ended with status {tool.returncode}")


if __name__ == "__main__":
    main(*sys.argv[1:])
