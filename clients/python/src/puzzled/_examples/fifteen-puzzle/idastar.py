"""Solves each 15-puzzle in a file by IDA* with Manhattan distance."""

import itertools
import sys
from pathlib import Path

Move = tuple[int, str]

# Where the tile that slides in each direction stands, seen from the blank.
SOURCES = {"UP": (1, 0), "DOWN": (-1, 0), "LEFT": (0, 1), "RIGHT": (0, -1)}


def distance(tile: int, cell: int) -> int:
    return abs(cell // 4 - (tile - 1) // 4) + abs(cell % 4 - (tile - 1) % 4)


def is_solvable(board: list[int]) -> bool:
    tiles = [tile for tile in board if tile]
    inversions = sum(first > second for first, second in itertools.combinations(tiles, 2))
    return (inversions + board.index(0) // 4) % 2 == 1


def search(board: list[int], estimate: int, allowance: int, moves: list[Move]) -> bool:
    """Extends `moves` to the goal, if that takes no more than `allowance` further moves."""
    if estimate == 0:
        return True
    if estimate > allowance:
        return False
    blank = board.index(0)
    for direction, (down, right) in SOURCES.items():
        row, column = blank // 4 + down, blank % 4 + right
        if not (0 <= row < 4 and 0 <= column < 4):
            continue
        cell = row * 4 + column
        tile = board[cell]
        if moves and moves[-1][0] == tile:
            continue
        board[blank], board[cell] = tile, 0
        moves.append((tile, direction))
        change = distance(tile, blank) - distance(tile, cell)
        if search(board, estimate + change, allowance - 1, moves):
            return True
        moves.pop()
        board[blank], board[cell] = 0, tile
    return False


def solve(board: list[int]) -> list[Move]:
    estimate = sum(distance(tile, cell) for cell, tile in enumerate(board) if tile)
    moves: list[Move] = []
    bound = estimate
    while not search(board, estimate, bound, moves):
        bound += 2
    return moves


def main() -> None:
    count, *cells = map(int, Path(sys.argv[1]).read_text().split())
    for case in range(count):
        board = cells[16 * case : 16 * (case + 1)]
        print(f"Case {case + 1}:")
        if not is_solvable(board):
            print("unsolvable")
            continue
        for number, (tile, direction) in enumerate(solve(board), 1):
            print(f"{number}. Move tile {tile} {direction}")


if __name__ == "__main__":
    main()
