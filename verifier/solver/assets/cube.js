// The 3D view of a cube net. Each face rotates about the edge shared with its parent, so one angle folds them all.

// The side length of a face, as a percentage of the scene's width.
const DEFAULT_SIDE_LENGTH = 55;
// The circumradius of the folded cube, in side lengths.
const CUBE_RADIUS = Math.sqrt(3) / 2;
const FOLD_MILLISECONDS = 1600;
const FACE_CORNERS = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(([x, y]) => new DOMPoint(x, y));
const ARROW_KEY_ROTATIONS = { ArrowLeft: [-30, 0], ArrowRight: [30, 0], ArrowUp: [0, -30], ArrowDown: [0, 30] };
const MAX_TAP_DISTANCE = 5;
// Camera angles relative to the front face, in degrees. Each one exposes two more faces.
const TILTS = [{ pitch: -26, yaw: -30 }, { pitch: -26, yaw: 30 }, { pitch: 26, yaw: -30 }, { pitch: 26, yaw: 30 }];

const buildTiltMatrix = ({ pitch, yaw }, foldFraction) =>
  new DOMMatrix().rotate(pitch * foldFraction, 0, 0).rotate(0, yaw * foldFraction, 0);
const extractRotation = (matrix) => new DOMMatrix().translate(-matrix.m41, -matrix.m42, -matrix.m43).multiply(matrix);

class CubeView {
  constructor(board, onTap) {
    this.board = board;
    this.svgViews = board.cube.corners.map((_, face) => new BoardSvg(board, face));
    this.faces = this.svgViews.map(({ element }) => createHtml("div", { class: "face" }, element));
    this.camera = createHtml("div", { class: "camera" }, ...this.faces);
    this.scaler = createHtml("div", { class: "scaler" }, this.camera);
    this.scene = getElement("scene");
    this.scene.replaceChildren(createHtml("div", { class: "projection" }, this.scaler));
    // The cell whose face is in front, and the camera angles relative to that face.
    this.currentCell = 0;
    this.tilt = TILTS[0];
    this.foldFraction = 1;
    this.setCellWidth(null);
    this.addListeners(onTap);
  }

  // Scale the cube so that a cell is `cellWidth` pixels wide, or fit the whole cube if it is null.
  setCellWidth(cellWidth) {
    const requestedLength = (100 * (cellWidth ?? 0) * this.board.cube.n) / this.scene.offsetWidth;
    const sideLength = Math.max(DEFAULT_SIDE_LENGTH, requestedLength);
    if (sideLength === this.sideLength) return;
    this.sideLength = sideLength;
    this.scene.style.setProperty("--side", `${this.sideLength}cqw`);
    this.setFoldFraction(this.foldFraction);
  }

  // Format `values`, given in side lengths, as comma-separated CSS lengths.
  formatLengths(...values) {
    return values.map((value) => `${(value * this.sideLength).toFixed(4)}cqw`).join();
  }

  // Map each face index to its transform, in side lengths, with face 0 fixed and each fold at `angle` degrees.
  computeFaceMatrices(angle) {
    const { n, corners } = this.board.cube;
    const faceMatrices = new Map([[0, new DOMMatrix()]]);
    for (const [faceIndex, matrix] of faceMatrices) {
      const [top, left] = corners[faceIndex];
      corners.forEach(([row, column], otherIndex) => {
        const [x, y] = [(column - left) / n / 2, (row - top) / n / 2];
        if (faceMatrices.has(otherIndex) || Math.hypot(x, y) !== 0.5) return;
        faceMatrices.set(otherIndex, matrix.translate(x, y).rotateAxisAngle(-y, x, 0, angle).translate(x, y));
      });
    }
    return faceMatrices;
  }

  // Fold the net to `foldFraction`, from 0 (flat) to 1 (closed), and keep it centred and within the scene.
  setFoldFraction(foldFraction) {
    this.foldFraction = foldFraction;
    this.scene.classList.toggle("closed", foldFraction === 1);
    this.faceMatrices = this.computeFaceMatrices(90 * foldFraction);
    const corners = [...this.faceMatrices.values()]
      .flatMap((matrix) => FACE_CORNERS.map((corner) => corner.matrixTransform(matrix)));
    const [x, y, z] = ["x", "y", "z"].map((axis) => {
      const values = corners.map((corner) => corner[axis]);
      return (Math.min(...values) + Math.max(...values)) / 2;
    });
    this.centre = { x, y, z };
    for (const [faceIndex, matrix] of this.faceMatrices) {
      const translation = this.formatLengths(matrix.m41 - x - 0.5, matrix.m42 - y - 0.5, matrix.m43 - z);
      this.faces[faceIndex].style.transform = `translate3d(${translation}) ${extractRotation(matrix)}`;
    }
    const radius = Math.max(...corners.map((corner) => Math.hypot(corner.x - x, corner.y - y, corner.z - z)));
    const scale = CUBE_RADIUS / radius;
    this.scaler.style.transform = `scale3d(${scale}, ${scale}, ${scale})`;
    getElement("fold").textContent = foldFraction < 0.5 ? "Fold" : "Unfold";
    getElement("fold-amount").value = 100 * foldFraction;
    this.showCurrentFace();
  }

  animateFold(target) {
    this.cancelAnimation();
    const [initialFraction, startTime] = [this.foldFraction, performance.now()];
    const renderFrame = () => {
      const progress = prefersReducedMotion() ? 1 : (performance.now() - startTime) / FOLD_MILLISECONDS;
      const smoothstep = progress * progress * (3 - 2 * progress);
      this.setFoldFraction(progress < 1 ? initialFraction + (target - initialFraction) * smoothstep : target);
      if (progress < 1) this.animationId = requestAnimationFrame(renderFrame);
    };
    renderFrame();
  }

  cancelAnimation() {
    cancelAnimationFrame(this.animationId);
  }

  // Return the centre of rotation: the cube's centre or, when zoomed in, the current cell.
  getPivot() {
    if (this.sideLength === DEFAULT_SIDE_LENGTH) return this.centre;
    const { n, corners } = this.board.cube;
    const face = getFaceIndex(this.board, this.currentCell);
    const [[row, column], [top, left]] = [this.board.positions[this.currentCell], corners[face]];
    const cellCentre = new DOMPoint((column - left + 0.5) / n - 0.5, (row - top + 0.5) / n - 0.5);
    return cellCentre.matrixTransform(this.faceMatrices.get(face));
  }

  setRotation(rotation, isAnimated = false) {
    const [centre, pivot] = [this.centre, this.getPivot()];
    this.rotation = rotation;
    this.camera.classList.toggle("animated", isAnimated);
    const translation = this.formatLengths(centre.x - pivot.x, centre.y - pivot.y, centre.z - pivot.z);
    this.camera.style.transform = `${rotation} translate3d(${translation})`;
  }

  // Rotate the current cell's face to the front, upright. The tilt is proportional to the fold fraction.
  showCurrentFace(isAnimated = false) {
    const uprightMatrix = extractRotation(this.faceMatrices.get(getFaceIndex(this.board, this.currentCell))).inverse();
    this.setRotation(buildTiltMatrix(this.tilt, this.foldFraction).multiply(uprightMatrix), isAnimated);
  }

  // Show step `stepCount` of `path`, with the tilt that exposes the previous cell and the most cells of `path`.
  followPath(path, stepCount) {
    if (this.scene.classList.contains("dragging")) return;
    this.currentCell = path[stepCount - 1];
    const foldedMatrices = this.computeFaceMatrices(90);
    const uprightMatrix = extractRotation(foldedMatrices.get(getFaceIndex(this.board, this.currentCell))).inverse();
    const scoreTilt = (tilt) => {
      const camera = buildTiltMatrix(tilt, 1).multiply(uprightMatrix);
      const isFaceVisible = this.faces.map((_, face) => camera.multiply(foldedMatrices.get(face)).m33 > 0);
      const isCellVisible = (cell) => isFaceVisible[getFaceIndex(this.board, cell)];
      const isLastStepVisible = stepCount === 1 || isCellVisible(path[stepCount - 2]);
      return isLastStepVisible ? path.filter(isCellVisible).length : 0;
    };
    this.tilt = TILTS.reduce((best, tilt) => (scoreTilt(tilt) > scoreTilt(best) ? tilt : best), this.tilt);
    this.showCurrentFace(true);
  }

  rotateCamera(xDegrees, yDegrees, isAnimated) {
    const rotation = new DOMMatrix().rotateAxisAngle(-yDegrees, xDegrees, 0, Math.hypot(xDegrees, yDegrees));
    this.setRotation(rotation.multiply(this.rotation), isAnimated);
  }

  addListeners(onTap) {
    const { scene } = this;
    let drag = null;
    scene.onpointerdown = (event) => {
      drag = { x: event.clientX, y: event.clientY, distance: 0, cell: event.target.dataset.cell };
      scene.setPointerCapture(event.pointerId);
      scene.classList.add("dragging");
    };
    scene.onpointermove = ({ clientX: x, clientY: y }) => {
      if (!drag) return;
      const [dx, dy] = [x - drag.x, y - drag.y];
      Object.assign(drag, { x, y, distance: drag.distance + Math.hypot(dx, dy) });
      this.rotateCamera(dx / 2, dy / 2, false);
    };
    scene.onpointerup = scene.onpointercancel = ({ type }) => {
      scene.classList.remove("dragging");
      if (type === "pointerup" && drag?.cell && drag.distance < MAX_TAP_DISTANCE) onTap(Number(drag.cell));
      drag = null;
    };
    scene.onkeydown = (event) => {
      if (!(event.key in ARROW_KEY_ROTATIONS)) return;
      event.preventDefault();
      this.rotateCamera(...ARROW_KEY_ROTATIONS[event.key], true);
    };
    getElement("fold").onclick = () => this.animateFold(this.foldFraction < 0.5 ? 1 : 0);
    getElement("fold-amount").oninput = ({ target }) => {
      this.cancelAnimation();
      this.setFoldFraction(target.value / 100);
    };
  }
}
