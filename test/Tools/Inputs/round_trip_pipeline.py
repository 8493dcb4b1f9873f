"""Checks that a printed pipeline reads back: `round_trip_pipeline.py <input> <option>...`."""

import subprocess
import sys


def run(*arguments):
    return subprocess.run(["shader-opt", *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


shader, *options = sys.argv[1:]
text = run("-print-pipeline-passes", *options)
again = run("-print-pipeline-passes", f"-passes={text}")
assert again == text, f"{text}\n{again}"

# A parameter of shader-pipeline cannot hold a comma, so a list becomes several parameters.
parameters = []
for option in options:
    name, _, value = option.lstrip("-").partition("=")
    if name == "state":
        values = [value.replace(",", "/")]
    elif name == "xfb":
        values = [value[:2] + item for item in value[2:].split(",")]
    else:
        values = value.split(",")
    parameters += [f"{name}={each}" for each in values]
expected = run(shader, f"-passes=shader-pipeline<{';'.join(parameters)}>")
assert run(shader, f"-passes={text}") == expected, expected
