"""Solves the 8-puzzle by A*, with either of the two classic heuristics."""

import heapq
import sys
from collections.abc import Callable, Iterator

Board = tuple[int, ...]

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
STEPS = {"UP": (-1, 0), "DOWN": (1, 0), "LEFT": (0, -1), "RIGHT": (0, 1)}


def distances_from_home(board: Board) -> Iterator[int]:
    for cell, tile in enumerate(board):
        if tile != 0:
            home = GOAL.index(tile)
            yield abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3)


def misplaced(board: Board) -> int:
    return sum(distance > 0 for distance in distances_from_home(board))


def manhattan(board: Board) -> int:
    return sum(distances_from_home(board))


def successors(board: Board) -> Iterator[tuple[str, Board]]:
    blank = board.index(0)
    for move, (down, right) in STEPS.items():
        row, column = blank // 3 + down, blank % 3 + right
        if 0 <= row < 3 and 0 <= column < 3:
            tiles = list(board)
            tiles[blank], tiles[row * 3 + column] = tiles[row * 3 + column], 0
            yield move, tuple(tiles)


def is_solvable(board: Board) -> bool:
    tiles = [tile for tile in board if tile]
    inversions = sum(tile > later for at, tile in enumerate(tiles) for later in tiles[at:])
    return inversions % 2 == 0


def search(start: Board, heuristic: Callable[[Board], int]) -> tuple[list[str], int]:
    """Returns the moves, and how many nodes were expanded."""
    frontier: list[tuple[int, Board, list[str]]] = [(heuristic(start), start, [])]
    expanded: set[Board] = set()
    while True:
        _, board, moves = heapq.heappop(frontier)
        if board == GOAL:
            return moves, len(expanded)
        if board in expanded:
            continue
        expanded.add(board)
        for move, successor in successors(board):
            if successor not in expanded:
                cost = len(moves) + 1 + heuristic(successor)
                heapq.heappush(frontier, (cost, successor, [*moves, move]))


def main() -> None:
    task, name = sys.argv[1:]
    heuristic = {"misplaced": misplaced, "manhattan": manhattan}[name]
    if task == "estimate":
        for line in sys.stdin:
            print(heuristic(tuple(map(int, line.split()))))
        return
    start = tuple(map(int, sys.stdin.read().split()))
    if not is_solvable(start):
        print("unsolvable")
        return
    moves, expanded = search(start, heuristic)
    print("Moves:", *moves)
    print("Nodes expanded:", expanded)


if __name__ == "__main__":
    main()
