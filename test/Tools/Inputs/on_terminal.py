"""on_terminal.py <command>...: runs a command that prints little, with a terminal as its standard output."""

import os
import subprocess
import sys

sys.exit(subprocess.run(sys.argv[1:], stdout=os.openpty()[1], check=False).returncode)
