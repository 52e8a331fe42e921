// Small tools for drawing. Text goes in as text, never as markup.

export const element = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A screen reader would announce unchanged text again.
export function setText(id, text) {
  if (element(id).textContent !== (text ?? "")) element(id).textContent = text ?? "";
}

/** Text that is too long for its box is set smaller. */
export function fitText(id, text, box = element(id)) {
  if (element(id).textContent === (text ?? "")) return;
  setText(id, text);
  box.scrollTop = 0;
  box.classList.remove("long");
  const overflows = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 2;
  box.classList.toggle("long", overflows);
}

const drawn = new Map();

/** Fills an element with what `childrenFor` makes of a value, unless it shows that value already. */
export function redraw(id, value, childrenFor) {
  if (drawn.get(id) === JSON.stringify(value)) return; // it would lose the focus, and be read out
  drawn.set(id, JSON.stringify(value));
  element(id).replaceChildren(...childrenFor(value));
}
