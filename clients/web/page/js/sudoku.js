// The rules of Sudoku, on 81 numbers in which 0 is an empty cell.

/**
 * @param {string} grid
 * @returns {number[]}
 */
export function digitsOf(grid) {
  return [...grid].map((character) => Number(character) || 0);
}

/**
 * @param {string} name such as "r1c2"
 * @returns {number}
 */
export function cellIndex(name) {
  return (Number(name[1]) - 1) * 9 + Number(name[3]) - 1;
}

/**
 * @param {number} index
 * @returns {string}
 */
export function cellName(index) {
  return `r${Math.floor(index / 9) + 1}c${(index % 9) + 1}`;
}

/**
 * Whether two different cells share a row, a column or a box.
 * @param {number} a
 * @param {number} b
 * @returns {boolean}
 */
export function arePeers(a, b) {
  const [unitsOfA, unitsOfB] = [a, b].map((index) => {
    const [row, column] = [Math.floor(index / 9), index % 9];
    return [row, column, row - (row % 3) + Math.floor(column / 3)];
  });
  return a !== b && unitsOfA.some((unit, kind) => unit === unitsOfB[kind]);
}

/**
 * @param {number[]} digits
 * @returns {number[]} the cells whose digit is repeated by a peer
 */
export function clashes(digits) {
  return [...digits.keys()].filter(
    (cell) => digits[cell] && digits.some((digit, other) => digit === digits[cell] && arePeers(cell, other)),
  );
}
