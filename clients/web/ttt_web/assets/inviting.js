// The forms that lead into a room: hosting, joining by a code, accepting, and giving a name.

import { goTo, readClock, replaceWith, roomIn } from "./address.js";
import { show } from "./dialogs.js";
import { element, setText } from "./dom.js";
import { drawBoardChoice } from "./form.js";
import { join, rename } from "./room.js";
import { changeSettings } from "./settings.js";
import { drawLink, setUpSharing } from "./sharing.js";
import { readShape, withRules } from "./squares.js";
import { state } from "./state.js";

const hostForm = element("host-form");
let hosted = null; // the shape that is chosen in it

const keepName = (field) => changeSettings({ name: field.value.trim() });

function onSubmit(id, handler) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handler(event.target.elements);
  });
}

export function setUpInviting() {
  setUpSharing(element("room-link"), "Send your friend this link");
  // The same choices as for a game on this screen, whose custom size is offered too.
  const { board, rules } = element("settings").elements;
  const sizes = [...board.options].filter((option) => option.value !== "custom");
  hostForm.elements.board.append(...sizes.map((option) => option.cloneNode(true)));
  const group = rules[0].closest("fieldset").cloneNode(true);
  delete group.dataset.in;
  hostForm.elements.board.parentElement.after(group);

  hostForm.addEventListener("change", () => {
    const { board, rules } = hostForm.elements;
    hosted = withRules(readShape(board.value), rules.value);
    drawBoardChoice(hostForm, hosted);
  });
  onSubmit("host-form", ({ player, clock }) => {
    keepName(player);
    goTo({ view: "room", terms: { shape: hosted, clock: readClock(clock.value) } });
  });
  onSubmit("join-form", ({ code }) => {
    keepName(hostForm.elements.player);
    goTo(roomIn(code.value));
    code.value = "";
  });
  onSubmit("missing", ({ code }) => replaceWith(roomIn(code.value)));
  onSubmit("invited", ({ player }) => {
    keepName(player);
    join();
  });
}

export function askAboutAFriend() {
  hosted = state.settings.shape;
  hostForm.elements.player.value = state.settings.name;
  element("friend-dialog").showModal();
  drawBoardChoice(hostForm, hosted);
}

export function askForAName() {
  const { you, players } = state.room.news;
  element("new-name").value = players[you].name ?? "";
  show("name-dialog", ({ player }) => {
    keepName(player);
    rename(state.settings.name);
  });
}

export function drawInviting({ invitation, guest, missing }) {
  if (element("friend-dialog").open) drawBoardChoice(hostForm, hosted);
  if (invitation) drawLink(element("room-link"), invitation.link);
  setText("code", invitation?.code);
  setText("terms", invitation && `You will play ${invitation.terms}.`);
  // A field is filled when its screen is first shown, and is then the player's to change.
  if (guest && !element("invitation-text").textContent)
    element("invited").elements.player.value = guest.name;
  setText("invitation-text", guest?.invitation);
  if (missing && element("fault").textContent !== missing.fault)
    element("missing").elements.code.value = missing.typed;
  setText("fault", missing?.fault);
}
