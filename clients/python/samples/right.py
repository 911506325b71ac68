"""Finds a shortest answer by breadth-first search."""

import sys
from collections import deque

# A letter names the tile's motion, so the blank steps the other way.
STEPS = {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}

rows = [[int(word) for word in line.split()] for line in sys.stdin]
height, width = len(rows), len(rows[0])
start = tuple(tile for row in rows for tile in row)
goal = (*range(1, len(start)), 0)

paths = {start: ""}
frontier = deque([start])
while goal not in paths:
    board = frontier.popleft()
    blank = board.index(0)
    for letter, (down, right) in STEPS.items():
        row, column = blank // width + down, blank % width + right
        if 0 <= row < height and 0 <= column < width:
            tiles = list(board)
            tiles[blank], tiles[row * width + column] = tiles[row * width + column], 0
            if (successor := tuple(tiles)) not in paths:
                paths[successor] = paths[board] + letter
                frontier.append(successor)

print(paths[goal])
