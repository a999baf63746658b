// One round: the player enters words until the timer expires, and then sees the missed words.

const WARNING_SECONDS = 10;

// The state of a round is in session storage, so that it survives a reload or history navigation.
function loadRoundState(urlPath) {
  const json = getSessionStorage()?.getItem(urlPath);
  return json ? JSON.parse(json) : { foundWords: [], deadline: null, endMessage: null };
}

// Return null if the browser blocks storage. The game then runs without persistence.
function getSessionStorage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

class Game {
  constructor(board, display, wordList) {
    const { foundWords, deadline, endMessage } = loadRoundState(board.address);
    Object.assign(this, { board, display, wordList, foundWords: new Set(foundWords), deadline, endMessage });
    this.entryByWord = new Map(board.words.map((entry) => [entry.word, entry]));
    this.wordInput = new WordInput(board, display, {
      onLetter: () => this.startTimer(),
      onSubmit: (word, tracedPath) => this.checkWord(word, tracedPath),
    });
    document.body.classList.add("playing");
    getElement("finish").onclick = () => this.endRound("Round over.");
    this.showClock(board.seconds);
    this.showProgress();
    this.showMessage(deadline ? "" : "The clock starts with your first letter.");
    this.intervalId = setInterval(() => this.updateTimer(), 200);
    if (endMessage) this.endRound(endMessage);
    this.updateTimer();
  }

  get foundEntries() {
    return [...this.foundWords].map((word) => this.entryByWord.get(word));
  }

  get isRunning() {
    return Boolean(this.deadline) && !this.endMessage;
  }

  saveState() {
    const state = { foundWords: [...this.foundWords], deadline: this.deadline, endMessage: this.endMessage };
    getSessionStorage()?.setItem(this.board.address, JSON.stringify(state));
  }

  // `tracedPath` is the path that the player selected, or empty for a typed word.
  checkWord(word, tracedPath) {
    this.updateTimer();
    if (this.endMessage) return;
    const entry = this.entryByWord.get(word);
    if (word.length < this.board.minLength) {
      this.showMessage(`${word} is too short: a word needs ${formatCount(this.board.minLength, "letter")}.`, "error");
    } else if (!entry) {
      this.showMessage(`${word} is not ${tracedPath.length ? "" : "on the board, or not "}in the word list.`, "error");
    } else if (this.foundWords.has(word)) {
      this.showMessage(`You already have ${word}.`);
    } else {
      this.foundWords.add(word);
      this.saveState();
      this.showMessage(`${word}: ${formatCount(entry.points, "point")}.`, "success");
      this.display.highlightPath(tracedPath.length ? tracedPath : entry.path);
      this.showProgress();
    }
  }

  showMessage(message, severity = "") {
    getElement("verdict").textContent = message;
    getElement("verdict").dataset.severity = severity;
  }

  showProgress() {
    showStatistics(this.foundEntries, this.board.words);
    this.wordList.setWords(this.foundEntries, this.foundWords);
    getElement("note").textContent = this.foundWords.size ? "" : "The words that you find appear here.";
  }

  startTimer() {
    if (this.deadline) return;
    this.deadline = Date.now() + 1000 * this.board.seconds;
    this.saveState();
    this.showMessage("");
  }

  updateTimer() {
    if (!this.isRunning) return;
    const remainingSeconds = Math.ceil((this.deadline - Date.now()) / 1000);
    if (remainingSeconds > 0) this.showClock(remainingSeconds);
    else this.endRound("Time is up.");
  }

  showClock(seconds) {
    getElement("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    getElement("clock").classList.toggle("low", seconds <= WARNING_SECONDS);
  }

  endRound(endMessage) {
    this.endMessage = endMessage;
    this.saveState();
    this.wordInput.isEnabled = false;
    clearInterval(this.intervalId);
    document.body.classList.remove("playing");
    const missedCount = this.board.words.length - this.foundWords.size;
    const missedText = formatCount(missedCount, "word");
    getElement("note").textContent = `${endMessage} You missed ${missedText}. Choose one to see its path.`;
    this.display.highlightPath([]);
    this.wordList.setWords(this.board.words, this.foundWords);
    this.wordList.selectFirstWord();
    // Do not take the focus from the board text area.
    if (document.activeElement === getElement("board-text")) return;
    getElement("words").querySelector(".word")?.focus({ preventScroll: true });
    getElement("status").scrollIntoView({ block: "nearest" });
  }
}
