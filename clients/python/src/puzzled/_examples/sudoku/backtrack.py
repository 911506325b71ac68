"""Solves a Sudoku by backtracking, taking the cell with the fewest digits left first."""

import sys

DIGITS = set(range(1, 10))


def are_peers(cell: int, other: int) -> bool:
    same_row = cell // 9 == other // 9
    same_column = cell % 9 == other % 9
    same_box = (cell // 27, cell % 9 // 3) == (other // 27, other % 9 // 3)
    return same_row or same_column or same_box


PEERS = [[other for other in range(81) if are_peers(cell, other)] for cell in range(81)]


def solve(grid: list[int]) -> bool:
    options = {
        cell: DIGITS - {grid[peer] for peer in PEERS[cell]} for cell in range(81) if not grid[cell]
    }
    if not options:
        return True
    cell = min(options, key=lambda cell: len(options[cell]))
    for digit in sorted(options[cell]):
        grid[cell] = digit
        if solve(grid):
            return True
    grid[cell] = 0
    return False


def main() -> None:
    grid = [int(symbol) for symbol in sys.stdin.read() if symbol.isdigit()]
    if not solve(grid):
        print("no solution")
        return
    for start in range(0, 81, 9):
        print(*grid[start : start + 9], sep="")


if __name__ == "__main__":
    main()
