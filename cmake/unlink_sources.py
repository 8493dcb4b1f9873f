"""unlink_sources.py <sources> <installed manual>: replaces links to files that are not installed with paths.

In the repository, the manual links to source files and tests. The installed copy gives their paths instead.
"""

import re
import sys
from pathlib import Path


def unlink(page: Path, sources: Path, manual: Path) -> None:
    def replace(link: re.Match[str]) -> str:
        label, target = link.groups()
        source = (sources / page.parent / target).resolve()
        if (manual / page.parent / target).exists() or not source.exists():
            return link[0]
        path = source.relative_to(sources).as_posix()
        return f"`{path}`" if path.endswith(label.strip("`/")) else f"{label} (`{path}` in the sources)"

    text = (manual / page).read_text(encoding="utf-8")
    (manual / page).write_text(re.sub(r"\[([^][]+)\]\(([^)#\s]+)[^)]*\)", replace, text), encoding="utf-8")


def main(sources: Path, manual: Path) -> None:
    for source in [*sources.glob("*.md"), *sources.glob("docs/*.md")]:
        page = source.relative_to(sources)
        if (manual / page).exists():
            unlink(page, sources, manual)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
