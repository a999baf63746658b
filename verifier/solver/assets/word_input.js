// Word entry by keyboard, taps or dragging. The text input always holds the current word.

class WordInput {
  // `onLetter` is called for each letter, and `onSubmit` with the submitted word and its path.
  constructor(board, display, { onLetter, onSubmit }) {
    Object.assign(this, { board, display, onLetter, onSubmit, input: getElement("guess"), isEnabled: true });
    this.addInputListeners();
    this.redirectKeysToInput();
    this.addPointerListeners();
    this.setPath([]);
  }

  getPathText(path) {
    return path.map((cell) => this.board.tiles[cell]).join("");
  }

  setPath(path) {
    this.path = path;
    this.input.value = this.getPathText(path);
    this.display.highlightPath(path, this.board.cube ? this.getNextCells() : []);
  }

  getNextCells() {
    const { path } = this;
    const neighbours = path.length ? this.board.neighbours[path.at(-1)] : [];
    return neighbours.filter((cell) => this.board.reuse || !path.includes(cell));
  }

  submitWord() {
    const [word, { path }] = [normalizeWord(this.input.value), this];
    if (!word || !this.isEnabled) return;
    this.setPath([]);
    this.onSubmit(word, path);
  }

  addInputListeners() {
    this.input.oninput = () => {
      this.onLetter();
      // Backspace shortens the path. Any other edit discards it.
      const shortenedPath = this.path.slice(0, -1);
      this.path = normalizeWord(this.input.value) === this.getPathText(shortenedPath) ? shortenedPath : [];
      this.display.highlightPath(this.path);
    };
    this.input.onkeydown = ({ key }) => {
      if (key === "Escape") this.setPath([]);
    };
    getElement("clear").onclick = () => this.setPath([]);
    getElement("guess-form").onsubmit = (event) => {
      event.preventDefault();
      this.submitWord();
    };
  }

  // Send keystrokes to the text input, whichever element has the focus.
  redirectKeysToInput() {
    addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
      if (!this.isEnabled || ctrlKey || metaKey || target.matches("#guess, textarea")) return;
      if (key === "Escape") this.setPath([]);
      const isEditKey = /^(\p{L}|Dead|Backspace)$/u.test(key);
      const isSubmitKey = key === "Enter" && !target.matches("button");
      if (isEditKey || isSubmitKey) this.input.focus({ preventScroll: true });
    });
    // Blur a clicked button, or the next Enter would activate it again.
    addEventListener("click", ({ target, detail: clickCount }) => {
      if (this.isEnabled && clickCount && target.matches("button")) target.blur();
    });
  }

  // A drag starts a new word and submits it on release. Taps append cells, and also work across a cut edge.
  addPointerListeners() {
    const { flatView } = this.display;
    let gesture = null;
    this.display.onTap = (cell) => this.handleTap(cell);
    flatView.element.onpointerdown = (event) => {
      const cell = flatView.findCellAt(event, false);
      if (cell === undefined || event.button !== 0) return;
      flatView.element.setPointerCapture(event.pointerId);
      gesture = { cell, isDrag: false };
    };
    flatView.element.onpointermove = (event) => {
      const cell = gesture && this.isEnabled ? flatView.findCellAt(event, true) : undefined;
      if (cell === undefined) return;
      if (!gesture.isDrag && cell !== gesture.cell) {
        gesture.isDrag = true;
        this.onLetter();
        this.setPath([gesture.cell]);
      }
      if (gesture.isDrag) this.handleDrag(cell);
    };
    flatView.element.onpointerup = () => {
      if (gesture && !gesture.isDrag) this.handleTap(gesture.cell);
      else if (gesture && this.path.length > 1) this.submitWord();
      gesture = null;
    };
    flatView.element.onpointercancel = () => (gesture = null);
  }

  handleDrag(cell) {
    if (this.getNextCells().includes(cell)) this.setPath([...this.path, cell]);
    else if (cell === this.path.at(-2)) this.setPath(this.path.slice(0, -1));
  }

  // Remove `cell` if it ends the path, append it if it is a valid next cell, and otherwise start a new path.
  handleTap(cell) {
    if (!this.isEnabled) return;
    this.onLetter();
    if (cell === this.path.at(-1)) this.setPath(this.path.slice(0, -1));
    else this.setPath(this.getNextCells().includes(cell) ? [...this.path, cell] : [cell]);
  }
}
