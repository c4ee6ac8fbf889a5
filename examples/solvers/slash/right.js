// Walks each corridor once, from cell side to cell side. A corridor that returns to its start is a loop.
//
// stress: slash
// verdict: ok

const { readFileSync } = require("node:fs");

// By direction: north, east, south, west.
const STEP_X = [0, 1, 0, -1];
const STEP_Y = [-1, 0, 1, 0];

/**
 * Returns the length of each loop.
 * @param {string[]} rows
 * @returns {number[]}
 */
function findLoops(rows) {
  const width = rows[0].length;
  // Whether the north side of a cell has been crossed. Every loop crosses one.
  const isCrossed = new Uint8Array(width * (rows.length + 1));
  const lengths = [];
  for (let start = width; start < width * rows.length; start++) {
    if (isCrossed[start]) continue;
    let [x, y, direction, length] = [start % width, Math.floor(start / width), 2, 0];
    do {
      direction = rows[y][x] === "/" ? direction ^ 1 : 3 - direction;
      if (direction % 2 === 0) isCrossed[(y + direction / 2) * width + x] = 1;
      x += STEP_X[direction];
      y += STEP_Y[direction];
      length++;
    } while (rows[y]?.[x] && !(y * width + x === start && direction === 2));
    if (rows[y]?.[x]) lengths.push(length);
  }
  return lengths;
}

const tokens = readFileSync(0, "utf8").trim().split(/\s+/);
const output = [];
for (let index = 0; tokens[index] !== "0"; ) {
  const height = Number(tokens[index + 1]);
  const lengths = findLoops(tokens.slice(index + 2, index + 2 + height));
  index += 2 + height;
  const longest = lengths.reduce((a, b) => Math.max(a, b), 0);
  const answer = longest ? `${lengths.length} Cycles; the longest has length ${longest}.` : "There are no cycles.";
  output.push(`Maze #${output.length + 1}:\n${answer}\n\n`);
}
process.stdout.write(output.join(""));
