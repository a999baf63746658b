// An SVG drawing of cells and a path: a whole grid, a whole net, or one face of the cube.

const CELL_SIZE = 100;
const FACE_TINTS = ["#fbf5e4", "#cfe6f5", "#d6edd0", "#f8d9dc", "#e2daf5", "#c8ece6"];
// The maximum distance outside the net of a line that joins the two sides of a cut edge.
const ROUTE_MARGIN = 25;
// The number of characters that fit across a cell.
const MAX_LABEL_LENGTH = 9;
const ANT_PARTS = [{ cy: -13, rx: 5, ry: 5 }, { cy: -2, rx: 4, ry: 6 }, { cy: 13, rx: 7, ry: 9 }];
const ANT_LEGS =
  "M0-4l-10-5-3-8M0-4l10-5 3-8M0-1l-12 1-6 5M0-1l12 1 6 5M0 1l-10 8-2 10M0 1l10 8 2 10M-2-17l-4-7M2-17l4-7";

const positionToPoint = ([row, column]) => [(column + 0.5) * CELL_SIZE, (row + 0.5) * CELL_SIZE];

// Join the step numbers `steps`, eliding the middle ones beyond MAX_LABEL_LENGTH.
function formatStepLabel(steps) {
  const lastStep = steps.at(-1);
  if (steps.length <= 2 || steps.join().length <= MAX_LABEL_LENGTH) return steps.join();
  const firstSteps = steps.slice(0, 3);
  while (firstSteps.length > 1 && `${firstSteps}…${lastStep}`.length > MAX_LABEL_LENGTH) firstSteps.pop();
  return `${firstSteps}…${lastStep}`;
}

class BoardSvg {
  // `faceIndex` selects the face to draw, or the whole board if it is null.
  constructor(board, faceIndex = null) {
    this.board = board;
    this.isWholeBoard = faceIndex === null;
    const cells = this.isWholeBoard ? [...board.tiles.keys()] : getFaceCells(board, faceIndex);
    const margin = board.cube ? ROUTE_MARGIN + 10 : 10;
    this.box = this.getBoundingBox(cells, this.isWholeBoard ? margin : 0);
    this.element = createSvg("svg", { viewBox: Object.values(this.box).join(" ") });
    this.drawBackground();
    this.routeCache = new Map();

    this.tiles = new Map(cells.map((cell) => [cell, this.createTile(cell)]));
    this.letters = new Map(cells.map((cell) => [cell, this.createLetter(cell)]));
    this.pathLayer = createSvg("g");
    this.badgeLayer = createSvg("g");
    const antParts = ANT_PARTS.map((part) => createSvg("ellipse", part));
    this.antBody = createSvg("g", {}, createSvg("path", { d: ANT_LEGS }), ...antParts);
    this.ant = createSvg("g", { class: "ant", display: "none" }, createSvg("circle", { r: 29 }), this.antBody);
    this.element.append(...this.tiles.values(), this.pathLayer, ...this.letters.values(), this.ant, this.badgeLayer);
  }

  getCellCentre(cell) {
    return positionToPoint(this.board.positions[cell]);
  }

  getBoundingBox(cells, margin) {
    const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => this.getCellCentre(cell)[axis]));
    const padding = CELL_SIZE / 2 + margin;
    const [x, y] = [Math.min(...xs) - padding, Math.min(...ys) - padding];
    return { x, y, width: Math.max(...xs) + padding - x, height: Math.max(...ys) + padding - y };
  }

  drawBackground() {
    const { board } = this;
    const boxes =
      board.cube && this.isWholeBoard
        ? board.cube.corners.map((_, faceIndex) => this.getBoundingBox(getFaceCells(board, faceIndex), 5))
        : [this.box];
    const rx = this.isWholeBoard ? 18 : 0;
    this.element.append(...boxes.map((box) => createSvg("rect", { class: "background", rx, ...box })));
  }

  createTile(cell) {
    const [x, y] = this.getCellCentre(cell);
    const halfSize = this.board.cube ? 47 : 45;
    const shape = { x: x - halfSize, y: y - halfSize, width: 2 * halfSize, height: 2 * halfSize, rx: 12 };
    const tile = createSvg("rect", { class: "tile", "data-cell": cell, ...shape });
    if (this.board.cube) tile.style.setProperty("--tint", FACE_TINTS[getFaceIndex(this.board, cell)]);
    return tile;
  }

  createLetter(cell) {
    const [x, y] = this.getCellCentre(cell);
    return createSvg("text", { class: "letter", x, y }, formatTile(this.board.tiles[cell]));
  }

  // Return the cell under the pointer `event`. With `excludesCorners`, a diagonal drag misses the cells beside it.
  findCellAt(event, excludesCorners) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [...this.tiles.keys()].find((cell) => {
      const [dx, dy] = [x - this.getCellCentre(cell)[0], y - this.getCellCentre(cell)[1]];
      if (excludesCorners) return Math.hypot(dx, dy) < 0.42 * CELL_SIZE;
      return Math.max(Math.abs(dx), Math.abs(dy)) <= CELL_SIZE / 2;
    });
  }

  // Return the point on the border of cell `from` that faces its neighbour `to`, even across a cut edge.
  getExitPoint(from, to) {
    const [x, y] = this.getCellCentre(from);
    const [toX, toY] = this.getCellCentre(to);
    const [dx, dy] = this.board.cube
      ? DIRECTIONS[getDirectionIndex(this.board, from, to)]
      : [(toX - x) / CELL_SIZE, (toY - y) / CELL_SIZE];
    return [x + (dx * CELL_SIZE) / 2, y + (dy * CELL_SIZE) / 2];
  }

  // Return SVG path data for `path`. Each cell draws its half of a step, so that a step can span two faces.
  buildStepPathData(path) {
    const steps = path.slice(1).flatMap((to, index) => [[path[index], to], [to, path[index]]]);
    const ownSteps = steps.filter(([from]) => this.tiles.has(from));
    return ownSteps.map(([from, to]) => `M${this.getCellCentre(from)}L${this.getExitPoint(from, to)}`).join("");
  }

  // Return SVG path data that joins the two sides of each cut edge that `path` crosses.
  buildCutEdgePathData(path) {
    const steps = path.slice(1).map((to, index) => [path[index], to]);
    const crossings = steps.filter(([from, to]) => this.isWholeBoard && crossesCutEdge(this.board, from, to));
    // Order the two cells, so that both directions share one line.
    const lines = crossings.map((cells) => this.getRoutePathData(Math.min(...cells), Math.max(...cells)));
    return [...new Set(lines)].join("");
  }

  getRoutePathData(from, to) {
    const key = `${from} ${to}`;
    if (!this.routeCache.has(key)) {
      const { x: left, y: top, width, height } = this.getBoundingBox([...this.tiles.keys()], ROUTE_MARGIN);
      const routePoints = findCutEdgeRoute(this.board, from, to).map(positionToPoint);
      const clampedPoints = routePoints.map(([x, y]) => [clamp(x, left, left + width), clamp(y, top, top + height)]);
      const points = [this.getExitPoint(from, to), ...clampedPoints, this.getExitPoint(to, from)];
      this.routeCache.set(key, `M${points.join("L")}`);
    }
    return this.routeCache.get(key);
  }

  // Highlight `path`, number its first `stepCount` cells, and outline `nextCells`.
  drawPath(path, stepCount, nextCells = []) {
    const visitedCells = path.slice(0, stepCount);
    const pathCells = new Set(path);
    for (const [cell, tile] of this.tiles) {
      tile.classList.toggle("highlighted", pathCells.has(cell));
      tile.classList.toggle("next", nextCells.includes(cell));
      this.letters.get(cell).classList.toggle("highlighted", pathCells.has(cell));
    }
    this.pathLayer.replaceChildren(
      createSvg("path", { class: "path-line preview", d: this.buildStepPathData(path) }),
      createSvg("path", { class: "path-line", d: this.buildStepPathData(visitedCells) }),
      createSvg("path", { class: "path-line cut", d: this.buildCutEdgePathData(visitedCells) }),
    );
    const stepsByCell = Map.groupBy(visitedCells.map((_, index) => index + 1), (step) => visitedCells[step - 1]);
    const cellSteps = [...stepsByCell].filter(([cell]) => this.tiles.has(cell));
    this.badgeLayer.replaceChildren(...cellSteps.map(([cell, steps]) => this.createBadge(cell, formatStepLabel(steps))));
    if (this.board.cube) this.drawAnt(visitedCells.at(-1), visitedCells.at(-2));
  }

  // Create the step number badge of `cell`, between the lines going up and up-left. It covers any that it overlaps.
  createBadge(cell, label) {
    const [x, y] = this.getCellCentre(cell);
    const width = Math.min(12 + 10 * label.length, 90);
    const centreX = x + Math.max(-20, width / 2 - 45);
    const textAttributes = { x: centreX, y: y - 35, textLength: width - 11, lengthAdjust: "spacingAndGlyphs" };
    const background = createSvg("rect", { x: centreX - width / 2, y: y - 46, width, height: 22, rx: 8 });
    return createSvg("g", { class: "number" }, background, createSvg("text", textAttributes, label));
  }

  drawAnt(cell, previousCell) {
    this.ant.setAttribute("display", this.tiles.has(cell) ? "inline" : "none");
    if (!this.tiles.has(cell)) return;
    const [x, y] = this.getCellCentre(cell);
    const offset = this.isWholeBoard ? 34 : 24;
    this.ant.dataset.antCell = cell;
    this.ant.style.transform = `translate(${x + offset}px, ${y + offset}px) scale(${this.isWholeBoard ? 1.15 : 0.8})`;
    const angle = previousCell === undefined ? 0 : 90 * getDirectionIndex(this.board, cell, previousCell) + 180;
    this.antBody.setAttribute("transform", `rotate(${angle})`);
  }
}
