// Keeps the flat and 3D views in sync, and plays back the selected path step by step.

const STEP_MILLISECONDS = 950;

class BoardDisplay {
  constructor(board) {
    this.board = board;
    this.path = [];
    this.onTap = () => {};
    this.flatView = new BoardSvg(board);
    updateElement(this.flatView.element, { role: "img", "aria-label": `The board, row by row: ${board.rows.join(" / ")}` });
    getElement("flat").replaceChildren(this.flatView.element);
    this.cube = board.cube && new CubeView(board, (cell) => this.onTap(cell));
    this.svgViews = [this.flatView, ...(this.cube?.svgViews ?? [])];
    this.zoom = new ZoomViewport(this.flatView, (cellWidth) => this.cube?.setCellWidth(cellWidth));
    this.zoom.followPath([0], 0);
    getElement("back").onclick = () => this.stepManually(-1);
    getElement("forward").onclick = () => this.stepManually(1);
    getElement("replay").onclick = () => (this.intervalId ? this.pausePlayback() : this.startPlayback());
    this.highlightPath([]);
  }

  // Highlight the player's `path` and outline `nextCells`, without playback.
  highlightPath(path, nextCells = []) {
    this.pausePlayback();
    getElement("playback").hidden = true;
    for (const svgView of this.svgViews) svgView.drawPath(path, path.length, nextCells);
    if (!path.length) return;
    this.cube?.followPath(path, path.length);
    // Scroll only across a cut edge, so that tiles do not move under the pointer during a drag.
    if (path.length > 1 && crossesCutEdge(this.board, path.at(-2), path.at(-1))) this.zoom.followPath(path, path.at(-1));
  }

  selectPath(path) {
    this.pausePlayback();
    this.path = path;
    getElement("playback").hidden = false;
    const letters = path.map((cell) => createHtml("span", {}, formatTile(this.board.tiles[cell])));
    getElement("spelling").replaceChildren(...letters);
    this.showStep(path.length);
    if (this.cube && !prefersReducedMotion()) this.startPlayback();
  }

  startPlayback() {
    if (this.stepCount === this.path.length) this.showStep(1);
    getElement("replay").textContent = "Pause";
    this.intervalId = setInterval(() => {
      this.showStep(this.stepCount + 1);
      if (this.stepCount === this.path.length) this.pausePlayback();
    }, STEP_MILLISECONDS);
  }

  pausePlayback() {
    clearInterval(this.intervalId);
    this.intervalId = null;
    getElement("replay").textContent = "Walk";
  }

  stepManually(offset) {
    this.pausePlayback();
    this.showStep(this.stepCount + offset);
  }

  showStep(stepCount) {
    this.stepCount = clamp(stepCount, 1, this.path.length);
    const [cell, previousCell] = [this.path[this.stepCount - 1], this.path[this.stepCount - 2]];
    for (const svgView of this.svgViews) svgView.drawPath(this.path, this.stepCount);
    this.cube?.followPath(this.path, this.stepCount);
    this.zoom.followPath(this.path, cell);
    const spelling = getElement("spelling");
    [...spelling.children].forEach((letter, index) => letter.classList.toggle("visited", index < this.stepCount));
    spelling.scrollLeft = (spelling.scrollWidth * this.stepCount) / this.path.length - spelling.clientWidth / 2;
    const cellText = `${formatTile(this.board.tiles[cell])} at (${this.board.positions[cell]})`;
    const isCutEdge = previousCell !== undefined && crossesCutEdge(this.board, previousCell, cell);
    const suffix = isCutEdge ? ", across a cut edge" : "";
    getElement("step").textContent = `Step ${this.stepCount} of ${this.path.length}: ${cellText}${suffix}.`;
  }
}
