// The geometry of a flat cube net. A cut edge is an edge of the cube whose two faces are apart on the net.

// [x, y] offsets, in the order of a cube cell's neighbours: up, right, down, left.
const DIRECTIONS = [[0, -1], [1, 0], [0, 1], [-1, 0]];

function getFaceIndex(board, cell) {
  const [row, column] = board.positions[cell];
  const { n, corners } = board.cube;
  return corners.findIndex(([top, left]) => row >= top && row < top + n && column >= left && column < left + n);
}

const getFaceCells = (board, faceIndex) =>
  [...board.tiles.keys()].filter((cell) => getFaceIndex(board, cell) === faceIndex);

// Return the index in DIRECTIONS of the step from cell `from` to its neighbour `to`.
const getDirectionIndex = (board, from, to) => board.neighbours[from].indexOf(to);

function crossesCutEdge(board, from, to) {
  const [[fromRow, fromColumn], [toRow, toColumn]] = [board.positions[from], board.positions[to]];
  return Boolean(board.cube) && Math.abs(fromRow - toRow) + Math.abs(fromColumn - toColumn) > 1;
}

// Return the positions of a shortest route between cells `from` and `to` that avoids every tile.
// The two cells share a cut edge. Uses breadth-first search.
function findCutEdgeRoute(board, from, to) {
  const getExitPosition = (cell, neighbour) => {
    const [row, column] = board.positions[cell];
    const [dx, dy] = DIRECTIONS[getDirectionIndex(board, cell, neighbour)];
    return [row + dy, column + dx];
  };
  const goalKey = String(getExitPosition(to, from));
  const visited = new Set(board.positions.map(String));
  const queue = [{ position: getExitPosition(from, to), parent: null }];
  for (const node of queue) {
    const key = String(node.position);
    if (key === goalKey) return reconstructRoute(node);
    if (visited.has(key)) continue;
    visited.add(key);
    const [row, column] = node.position;
    for (const [dx, dy] of DIRECTIONS) queue.push({ position: [row + dy, column + dx], parent: node });
  }
}

const reconstructRoute = (node) => (node ? [...reconstructRoute(node.parent), node.position] : []);
