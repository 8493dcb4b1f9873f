"""run_page.py <page> <sources> <build>: runs a page's commands in one shell, in a stand-in for a checkout.

The commands are the indented lines outside of code fences. A fence after "Save this as `path`" is written to that
path first. The current folder becomes the stand-in, and so should be empty.
"""

import re
import subprocess
import sys
from pathlib import Path

page, sources, build = map(Path, sys.argv[1:])
Path("examples").symlink_to(sources / "examples")
Path("build").symlink_to(build)

text = page.read_text()
for name, content in re.findall(r"Save this as `([^`]+)`:\n\n```\w*\n(.*?)```", text, re.DOTALL):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(content)

commands = re.findall(r"^    (.*)", re.sub(r"```.*?```", "", text, flags=re.DOTALL), re.MULTILINE)
# utils/test would build the project and run this test again, so only its lit commands run, on the saved files.
commands = [re.sub(r"^utils/test --exec lit -v build/", "lit -v ", command) for command in commands]
commands = [command for command in commands if not command.startswith("utils/test")]
assert commands, page
sys.exit(subprocess.run(["bash", "-ex", "-c", "\n".join(commands)], check=False).returncode)
