"""check_links.py <folder>: checks the links of the manual in a checkout or in an installation.

Each link must lead to a file within the folder, and to a heading of that file if it names one. Each page must be
reachable from README.md.
"""

import re
import sys
from pathlib import Path


def read_prose(page: Path) -> str:
    return re.sub(r"```.*?```|^    .*?$", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def find_anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", read_prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def main(top: Path) -> int:
    problems = []
    pages = [top / "README.md"]
    for page in pages:  # The list grows as links lead to further pages.
        for link in re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`\n]*`", "", read_prose(page))):
            if "://" in link:
                continue
            name, _, anchor = link.partition("#")
            target = (page.parent / name).resolve() if name else page
            if not target.exists() or not target.is_relative_to(top):
                problems.append(f"{page.relative_to(top)}: no such file: {link}")
            elif target.suffix == ".md":
                if anchor and anchor not in find_anchors(target):
                    problems.append(f"{page.relative_to(top)}: no such heading: {link}")
                if target not in pages:
                    pages.append(target)
    problems += [f"no link leads to {page.relative_to(top)}" for page in top.glob("docs/*.md") if page not in pages]
    print(*problems, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
