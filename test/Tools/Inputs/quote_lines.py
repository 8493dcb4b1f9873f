"""Copies the instructions of shader IR from standard input, and adds to each its file's name and its line's text."""

import re
import sys

text = sys.stdin.read()
nodes = dict(re.findall(r"^(!\d+) = (.*)", text, re.MULTILINE))


def field(node, name):
    return re.search(rf'\b{name}: ("[^"]*"|!?\d+)', nodes[node])[1].strip('"')


for instruction, place in re.findall(r"^  (.*), !dbg (!\d+)", text, re.MULTILINE):
    file = field(field(place, "scope"), "file")
    line = field(file, "source").split("\\0A")[int(field(place, "line")) - 1]
    print(f"{instruction} ; {field(file, 'filename')}: {line.strip()}")
