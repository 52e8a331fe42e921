// Games in and out. The service reads and writes every format.

import { goTo, linkTo } from "./address.js";
import { fetchReading, fetchWriting, ignoreFailure } from "./api.js";
import { element, make, setText } from "./dom.js";
import { shapeOf, sizeOf } from "./squares.js";
import { state } from "./state.js";
import { session } from "./storage.js";
import { oneAtATime, runTask } from "./task.js";

const THIS_TAB = "ttt.tab.notes";
const MOST_BYTES = 2 ** 20;

const [dialog, form] = ["file-dialog", "file-form"].map(element);
const renewReading = oneAtATime();

export function setUpFiles() {
  const { text, file } = form.elements;
  form.addEventListener("submit", (event) => {
    if (event.submitter?.formNoValidate) return;
    event.preventDefault(); // the dialog stays until the game has been read
    review({ text: text.value });
  });
  file.addEventListener("change", () => {
    const [chosen] = file.files;
    if (!chosen) return;
    if (chosen.size > MOST_BYTES) return refuse("That file is over 1 MiB, so it is not one game.");
    const reader = new FileReader();
    reader.onload = () => review({ file: reader.result.split(",").pop() });
    reader.onerror = () => refuse("That file cannot be opened.");
    reader.readAsDataURL(chosen);
  });
  dialog.addEventListener("close", renewReading);
}

export function askForAGame() {
  setText("file-failure", "");
  dialog.showModal();
}

/** What the service had to say of the file, if the review at that link came from one. */
export function notesOn(link) {
  const saved = session.load(THIS_TAB);
  return saved?.link === link && Array.isArray(saved.notes) ? saved.notes : [];
}

async function review(source) {
  const signal = renewReading();
  const { shape, row_1 } = state.settings;
  const rules = form.elements.rules.value || undefined;
  try {
    const read = await fetchReading(
      { ...source, rules, row_1, likely_shape: sizeOf(shape) },
      signal,
    );
    const { first, moves, names, notes } = read;
    if (moves.length === 0) return refuse(["That game has no moves.", ...notes].join(" "));
    const place = { view: "review", game: { shape: shapeOf(read), first, moves }, names };
    session.save(THIS_TAB, { link: linkTo(place), notes });
    form.reset();
    goTo(place);
  } catch (error) {
    ignoreFailure(error);
    if (!signal.aborted) refuse(error.refusal ?? error.message);
  }
}

function refuse(why) {
  form.elements.file.value = ""; // so that the same file can be chosen again, once it is mended
  setText("file-failure", why);
}

/** A reviewed game, with the coach's comments if the format has room for them. */
export function download(format, { game: { shape, first, moves }, names, report }) {
  const comments = report.moves.map((move) => move.comment);
  const { row_1 } = state.settings;
  runTask(async (signal) => {
    const request = { ...shape, first, moves, format, names, comments, row_1 };
    const { file_name: name, text } = await fetchWriting(request, signal);
    // Of no known type, or a phone adds `.txt` to its name.
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
  });
}
