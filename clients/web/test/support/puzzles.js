// Small puzzles with known answers.

export const SMALL_SOLUTION = "1234341221434321";
export const SMALL = "..34.412.14343.1";

/** Rows, columns and boxes leave two ways to fill it: 1, 2, 2, 1 and 2, 1, 1, 2. The cage allows the first. */
export const KILLER = {
  kind: "sudoku",
  grid: "..343412..434321",
  constraints: [{ type: "cage", cells: ["r1c1", "r2c1"], value: 4 }],
};

/** Two moves from its goal: 5 left, then 6 up. */
export const NEAR_BOARD = "1 2 3/4 0 5/7 8 6";

/** The same killer, as f-puzzles shares it. */
export const KILLER_LINK =
  "https://www.f-puzzles.com/?load=" +
  "N4IgzglgXgpiBcAWANCA5gJwgEwQbT2AF9ljSQA3AQwBsBXOeAZlTQgpgDsEAXDBkqGr1GKdOy69+MIgF1khSrQYIW4jt3h8B5YS" +
  "qSsJm7TN3LGARkMapOoeYQAma5K3S5Csl6UiEYtjZudj76agGuJh6KeqIuxu5mvsxxtqb2Sc7qEQnp+lZZ8QKy8iAA1hA0NDAYAM" +
  "ZUaIyKNTCVYPggAEoWAMIWIKgdjr0gJTEIIIggckRAA=";
