"""Serves the WebGL example and the cases' draws to a headless Chromium, and prints what browse.html reports.

usage: browse.py <shader-opt> <the example's folder> <the cases' folder>
"""

import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

reports = queue.SimpleQueue()


class Handler(SimpleHTTPRequestHandler):
    def do_POST(self):
        reports.put(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


def translate_pairs(tool, folder, cases):
    """Yields the outputs' names for each variant that has only a vertex and a pixel shader, and no options."""
    for file in sorted(cases.glob("*/*/case.json")):
        for name, variant in json.loads(file.read_text())["variants"].items():
            if variant.keys() - {"slots", "resources", "expect"} != {"vertex", "pixel"}:
                continue
            place = Path("cases", file.parent.relative_to(cases), name)
            stages = [variant["vertex"], variant["pixel"]]
            options = ["--target=glsl", "--env=webgl2", "-o", f"{folder / place}/", f"--reflect={folder / place}/"]
            run = subprocess.run(
                [tool, "--link", *stages, *options], cwd=file.parent, capture_output=True, text=True, check=False
            )
            if run.returncode == 0:
                yield [str(place / Path(stage).name) for stage in stages]
            elif "which the shader needs" not in run.stderr:
                print(run.stderr, end="")


def browse(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = ["chromium", "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-first-run"]
        command += ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
        command += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", f"--user-data-dir={profile}"]
        # Chromium's sandbox does not start for root.
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        url = f"http://127.0.0.1:{server.server_port}/browse.html"
        with subprocess.Popen([*command, url], stdout=sys.stderr, start_new_session=True) as browser:
            try:
                return reports.get(timeout=300)
            finally:
                os.killpg(browser.pid, signal.SIGKILL)


if __name__ == "__main__":
    tool, folder, cases = (Path(argument).resolve() for argument in sys.argv[1:])
    (folder / "pairs.json").write_text(json.dumps(list(translate_pairs(tool, folder, cases))))
    shutil.copy(Path(__file__).with_suffix(".html"), folder)
    print(browse(folder))
