"""status.py <status> <command>...: passes if the command exits with that status. Its messages go to stdout."""

import subprocess
import sys

sys.exit(subprocess.run(sys.argv[2:], stderr=subprocess.STDOUT, check=False).returncode != int(sys.argv[1]))
