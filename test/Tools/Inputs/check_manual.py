"""Compares the manual's lists with the tool's own."""

import re
import subprocess
import sys
from pathlib import Path


def ask(*arguments: str) -> str:
    process = subprocess.run(["shader-opt", *arguments], capture_output=True, text=True, check=False)
    return process.stdout + process.stderr


def main(docs: Path) -> int:
    lists = [
        ("command-line.md", re.findall(r"^  --?([\w-]+)", ask("--help"), re.MULTILINE), "`--?{}[`= ]"),
        ("passes.md", re.findall(r"^  (shader-[\w-]+)", ask("--print-passes"), re.MULTILINE), "`{}[`<]"),
        ("features.md", ask("--feature=+").split(" one of ")[1].strip().split(", "), "`{}`"),
    ]
    problems = []
    for page, names, pattern in lists:
        assert len(names) > 10, page
        text = (docs / page).read_text()
        problems += [f"{page} lacks {name}" for name in names if not re.search(pattern.format(name), text)]
    print(*problems, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
