// Entry point: show the board embedded in the page. If `golfcheck play` serves the page, also start a round.

const board = JSON.parse(getElement("data").textContent);
const isServed = "address" in board;

function showHeading() {
  document.title = `golfcheck ${board.puzzle}`;
  document.body.classList.toggle("served", isServed);
  document.body.classList.toggle("cube", Boolean(board.cube));
  getElement("puzzle").textContent = board.puzzle;
  const minLengthText = board.minLength > 1 ? ` Words need ${board.minLength} letters.` : "";
  getElement("summary").textContent = board.summary + minLengthText + (board.seed ? ` Seed ${board.seed}.` : "");
}

function showSolution(wordList) {
  showStatistics(board.words);
  wordList.setWords(board.words, new Set(), board.missing);
  wordList.selectFirstWord();
  getElement("note").textContent = board.words.length ? "Choose a word to see its path." : "No words were found.";
}

// POST `body` to `urlPath` and return the response text. On failure, show the error and return null.
async function sendPostRequest(urlPath, body) {
  let errorMessage = "The server is not responding. Restart golfcheck play.";
  getElement("error-message").textContent = "";
  const response = await fetch(urlPath, { method: "POST", body }).catch(() => null);
  if (response?.ok) return response.text();
  if (response) errorMessage = await response.text();
  getElement("error-message").textContent = errorMessage;
  getElement("error-message").scrollIntoView({ block: "nearest" });
  return null;
}

function addGameControls(game) {
  // Each round has its own URL, so the Back button returns to this one.
  async function openNewRound(endpoint, body) {
    if (game.isRunning && !confirm("This round is still running. Leave it for a new board?")) return;
    const urlPath = await sendPostRequest(endpoint, body);
    if (urlPath) location.assign(urlPath);
  }
  getElement("roll").onclick = () => openNewRound("/roll", "");

  const boardText = getElement("board-text");
  boardText.placeholder = board.rows.join("\n");
  boardText.oninput = () => (boardText.rows = clamp(boardText.value.split("\n").length + 1, 6, 30));
  boardText.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) getElement("board-form").requestSubmit();
  };
  getElement("board-form").onsubmit = (event) => {
    event.preventDefault();
    openNewRound("/board", boardText.value);
  };

  getElement("download").onclick = async () => {
    const csv = await sendPostRequest(board.address, [...game.foundWords].join(" "));
    if (!csv) return;
    const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
    createHtml("a", { href, download: `${board.puzzle}.csv` }).click();
  };

  // On a touch screen, focusing would open a keyboard that covers the board.
  if (matchMedia("(hover: hover)").matches) getElement("guess").focus({ preventScroll: true });
}

showHeading();
const display = new BoardDisplay(board);
const wordList = new WordList((entry) => display.selectPath(entry.path));
if (isServed) addGameControls(new Game(board, display, wordList));
else showSolution(wordList);
