"""Finds a shortest answer, but names the blank's motion and not the tile's."""

import subprocess
import sys
from pathlib import Path

right = Path(__file__).with_name("right.py")
moves = subprocess.check_output([sys.executable, right], text=True).strip()
print(moves.translate(str.maketrans("UDLR", "DURL")))
