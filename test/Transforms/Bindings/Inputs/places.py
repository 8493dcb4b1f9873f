"""Prints where a reflection on standard input puts each resource, on one line."""

import json
import sys

reflection = json.load(sys.stdin)
places = [f"{each['slot']}={each['set']}.{each['binding']}" for each in reflection["resources"]]
print(*places, *(f"{each['slot']}=push" for each in reflection["push_constants"]))
