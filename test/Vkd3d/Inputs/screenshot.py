"""Runs a program on an X server of its own, and saves its picture and the files that it has mapped."""

import argparse
import os
import struct
import subprocess
import tempfile
import time
from pathlib import Path

LEAST_COLORS = 50


def read_pixels(screen: Path) -> bytes:
    """Skips the header and the colour table of an XWD file."""
    data = screen.read_bytes()
    header = struct.unpack_from(">20I", data)
    return data[header[0] + 12 * header[19] :]


def wait_for_picture(screen: Path, program: subprocess.Popen[bytes], moving: bool) -> bytes:
    before = b""
    for _ in range(600):
        time.sleep(0.2)
        if program.poll() is not None:
            raise SystemExit(f"the program has ended with status {program.returncode}")
        pixels = read_pixels(screen)
        if (moving or pixels == before) and len(set(memoryview(pixels).cast("I"))) >= LEAST_COLORS:
            return pixels
        before = pixels
    raise SystemExit("the program has drawn nothing")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moving", action="store_true", help="do not wait for the picture to stand still")
    parser.add_argument("stem")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-screen", "0", "800x600x24", "-fbdir", folder]
        running = [subprocess.Popen(["Xvfb", *arguments], stdout=subprocess.PIPE)]
        try:
            assert running[0].stdout
            display = f":{int(running[0].stdout.readline())}"
            running.append(subprocess.Popen(options.command, env={**os.environ, "DISPLAY": display}))
            pixels = wait_for_picture(Path(folder, "Xvfb_screen0"), running[1], options.moving)
            Path(f"{options.stem}.pixels").write_bytes(pixels)
            Path(f"{options.stem}.maps").write_text(Path(f"/proc/{running[1].pid}/maps").read_text())
        finally:
            for process in reversed(running):
                process.terminate()
                process.wait()


if __name__ == "__main__":
    main()
