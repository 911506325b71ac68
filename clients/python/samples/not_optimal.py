"""Solves the board, then undoes its last move and makes it again."""

import subprocess
import sys
from pathlib import Path

right = Path(__file__).with_name("right.py")
moves = subprocess.check_output([sys.executable, right], text=True).strip()
print(moves + moves[-1].translate(str.maketrans("UDLR", "DURL")) + moves[-1])
