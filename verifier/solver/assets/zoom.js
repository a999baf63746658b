// A scrollable viewport on the flat board. A board too large to read is zoomed in, and scrolls to follow the path.

// Cell widths, in pixels.
const MIN_READABLE_CELL_WIDTH = 18;
const DEFAULT_ZOOMED_CELL_WIDTH = 40;
const MAX_CELL_WIDTH = 90;
const ZOOM_FACTOR = 1.5;

class ZoomViewport {
  // `onZoom` receives the cell width in pixels, or null when the whole board is visible.
  constructor(svgView, onZoom) {
    Object.assign(this, { svgView, onZoom, container: getElement("flat"), cellWidth: null });
    this.container.style.aspectRatio = svgView.box.width / svgView.box.height;
    getElement("zoom-in").onclick = () => this.setCellWidth((this.cellWidth ?? this.fittedCellWidth) * ZOOM_FACTOR);
    getElement("zoom-out").onclick = () => this.setCellWidth((this.cellWidth ?? 0) / ZOOM_FACTOR);
    getElement("zoom-whole").onclick = () => this.setCellWidth(0);
    addEventListener("resize", () => this.setCellWidth(this.cellWidth ?? 0));
    this.setCellWidth(this.fittedCellWidth < MIN_READABLE_CELL_WIDTH ? DEFAULT_ZOOMED_CELL_WIDTH : 0);
  }

  get fittedCellWidth() {
    const { width, height } = this.svgView.box;
    return CELL_SIZE * Math.min(this.container.offsetWidth / width, this.container.offsetHeight / height);
  }

  setCellWidth(requestedWidth) {
    const { container } = this;
    const { box, element } = this.svgView;
    const centre = this.getCentre();
    const cellWidth = Math.min(requestedWidth, MAX_CELL_WIDTH);
    this.cellWidth = cellWidth > 1.05 * this.fittedCellWidth ? cellWidth : null;
    container.classList.toggle("zoomed", Boolean(this.cellWidth));
    for (const dimension of ["width", "height"]) {
      element.style[dimension] = this.cellWidth ? `${(box[dimension] / CELL_SIZE) * this.cellWidth}px` : "";
    }
    getElement("zoom").hidden = !this.cellWidth && this.fittedCellWidth >= DEFAULT_ZOOMED_CELL_WIDTH;
    this.scrollToPoint(centre);
    this.onZoom(this.cellWidth);
  }

  // Return the viewport's centre in SVG coordinates.
  getCentre() {
    const { x, y, width, height } = this.container.getBoundingClientRect();
    return new DOMPoint(x + width / 2, y + height / 2).matrixTransform(this.svgView.element.getScreenCTM().inverse());
  }

  scrollToPoint({ x, y }) {
    const [centre, scale] = [this.getCentre(), this.cellWidth / CELL_SIZE];
    this.container.scrollBy((x - centre.x) * scale, (y - centre.y) * scale);
  }

  // Centre the viewport on `path` if all of it fits, and otherwise on `cell`.
  followPath(path, cell) {
    if (!this.cellWidth) return;
    const pathBox = this.svgView.getBoundingBox([...new Set(path)], 0);
    const scale = this.cellWidth / CELL_SIZE;
    const { clientWidth, clientHeight } = this.container;
    const fitsViewport = pathBox.width * scale <= clientWidth && pathBox.height * scale <= clientHeight;
    const { x, y, width, height } = fitsViewport ? pathBox : this.svgView.getBoundingBox([cell], 0);
    this.scrollToPoint({ x: x + width / 2, y: y + height / 2 });
  }
}
