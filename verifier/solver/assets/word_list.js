// The word list, longest words first. It is a single tab stop, and the arrow keys move the focus within it.

const WORDS_PER_PAGE = 500;

class WordList {
  constructor(onSelect) {
    this.onSelect = onSelect;
    this.element = getElement("words");
    this.element.onkeydown = (event) => this.handleKey(event);
    getElement("filter").oninput = () => this.render();
    getElement("filter").onkeydown = ({ key }) => {
      if (key === "Enter") this.selectFirstWord();
    };
  }

  // `foundWords` is the set that the player found, and `missing` maps each rejected word to the reason.
  setWords(words, foundWords = new Set(), missing = {}) {
    Object.assign(this, { words, foundWords, missing });
    this.render();
  }

  // Render the words that contain the filter text, with an exact match first.
  render() {
    const { foundWords } = this;
    const query = normalizeWord(getElement("filter").value);
    const words = this.words.filter(({ word }) => word.includes(query));
    words.sort((a, b) => (b.word === query) - (a.word === query) || b.word.length - a.word.length);
    const groups = Map.groupBy(words, ({ word }) => word.length);
    this.element.replaceChildren();
    for (const [length, group] of groups) {
      const counts = { letter: length, word: group.length, point: sumPoints(group) };
      const title = Object.entries(counts).map(([noun, count]) => formatCount(count, noun)).join(" · ");
      const row = createHtml("div");
      this.appendButtons(row, group.sort((a, b) => foundWords.has(b.word) - foundWords.has(a.word)));
      this.element.append(createHtml("h2", {}, title), row);
    }
    const reasons = Object.entries(this.missing)
      .filter(([word]) => word.includes(query))
      .map(([word, reason]) => createHtml("p", { class: "missing" }, createHtml("s", {}, word), ` ${reason}`));
    if (reasons.length) this.element.append(createHtml("h2", {}, "Not found"), ...reasons);
    if (query && !words.length && !reasons.length) {
      this.element.append(createHtml("p", {}, `No word here contains ${query}.`));
    }
    this.element.querySelector("button")?.setAttribute("tabindex", 0);
    this.element.scrollTop = 0;
  }

  appendButtons(row, entries) {
    const buttons = entries.slice(0, WORDS_PER_PAGE).map((entry) => {
      const className = this.foundWords.has(entry.word) ? "word found" : "word";
      const attributes = { class: className, tabindex: -1, "aria-pressed": entry === this.selectedEntry };
      const button = createHtml("button", attributes, entry.word);
      button.onclick = () => this.selectWord(button, entry);
      return button;
    });
    row.append(...buttons);
    const remainingEntries = entries.slice(WORDS_PER_PAGE);
    if (remainingEntries.length) {
      const moreButton = createHtml("button", { tabindex: -1 }, `${formatNumber(remainingEntries.length)} more…`);
      row.append(moreButton);
      moreButton.onclick = () => {
        moreButton.remove();
        this.appendButtons(row, remainingEntries)[0].focus();
      };
    }
    return buttons;
  }

  selectWord(button, entry) {
    this.element.querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", false);
    this.element.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    updateElement(button, { "aria-pressed": true, tabindex: 0 });
    this.selectedEntry = entry;
    this.onSelect(entry);
  }

  selectFirstWord() {
    this.element.querySelector(".word")?.click();
  }

  handleKey(event) {
    const buttons = [...this.element.querySelectorAll("button")];
    const index = buttons.indexOf(document.activeElement);
    const [previous, next, last] = [index - 1, index + 1, buttons.length - 1];
    const indexByKey = { ArrowLeft: previous, ArrowUp: previous, ArrowRight: next, ArrowDown: next, Home: 0, End: last };
    const button = buttons[indexByKey[event.key]];
    if (!button) return;
    event.preventDefault();
    button.focus();
    if (button.matches(".word")) button.click();
  }
}

// Show the count and score of `words`, out of those of `allWords` if it is given.
function showStatistics(words, allWords = null) {
  const statistics = [
    ["count", "word", words.length, allWords?.length],
    ["score", "point", sumPoints(words), allWords && sumPoints(allWords)],
  ];
  for (const [id, noun, value, maximum] of statistics) {
    getElement(id).textContent = formatNumber(value);
    getElement(`${id}-label`).textContent = allWords ? `of ${formatCount(maximum, noun)}` : pluralizeNoun(value, noun);
  }
}
