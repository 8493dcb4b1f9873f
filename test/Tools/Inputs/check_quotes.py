"""check_quotes.py <page> <log>: checks that the output which a page quotes is in the log of its commands.

A quotation is a code fence in any language but HLSL, which is input. A line of `...` stands for omitted lines.
"""

import re
import sys
from pathlib import Path

page, log = (Path(name).read_text(encoding="utf-8") for name in sys.argv[1:])
printed = {line.strip() for line in log.splitlines()} | {"..."}
fences = re.findall(r"```(\w*)\n(.*?)```", page, re.DOTALL)
quoted = [line for language, text in fences if language != "hlsl" for line in text.splitlines()]
assert quoted
sys.exit("\n".join(f"no command printed: {line}" for line in quoted if line not in printed) or None)
