// Keeps `frame` in step with the game, and says when it cannot.

const FORMAT = 2;
const IDLE_MS = 10 * 60 * 1000; // a board left in an old conversation stops asking
const LIVELY_MS = 60 * 1000;
const POLL_MS = 800;
const SLOW_POLL_MS = 3000;

let seat, watching, frame;
let moves = 0; // made here, or to another game; an answer asked for before the last one is out of date
let clicked = false; // whether the person has made a move at this seat
let arriving = false; // whether `frame` is still that of the seat before
let rouse = () => {}; // ends the pause between two looks at the game
let busy = false;
let attending; // settles when the page is no longer busy
let following = false;
let onScreen = true;
let closed = false;
let activeAt = Date.now();

const host = (window.parent === window ? browserHost : appHost)(opened, () => frame && draw(), close);

function close() {
  closed = true;
  showLink("lost", html("b", {}, "This board is closed. "), host.wayBack());
}

function opened(args) {
  seat = args.seat;
  watching = args.watch === true || args.watch === "true";
  if (seat === undefined) notify("No game was named. Ask for the board again.", "problem");
  moves++;
  clicked = false;
  arriving = true;
  activeAt = Date.now();
  rouse();
  follow();
}

const call = async (name, args) => textOf(await host.call(name, { seat, ...args }));

// The answer is in the text half, because some hosts drop the structured one.
const ask = async (page) => JSON.parse(await call("show_board", { page }));

// A refusal's later lines, and any sentence with a tool's name in it, tell a model what to call next.
const forPeople = ({ message }) => spaced(message.split("\n")[0].split(/(?<=\.) /).filter((sentence) => !/[a-z]_[a-z]/.test(sentence)).join(" ") || "That cannot be done now.");

function showLink(state, ...words) {
  byId("board").dataset.link = state;
  fill("link", words.length > 0 && html("p", {}, words));
}

const idle = () => Date.now() - activeAt >= IDLE_MS;
// A real table's last report can still be undone.
const settled = () => !arriving && (frame?.moment || frame?.practice?.verdict || (frame?.over && !frame.real_table));

/** Picks up moves made elsewhere, for as long as someone may be looking. No request is held open. */
async function follow() {
  if (following || seat === undefined) return;
  following = true;
  let lost = false;
  while (!closed && !settled() && !idle() && (!frame || (onScreen && !document.hidden))) {
    const before = moves;
    try {
      const next = busy ? {} : await ask(arriving ? "now" : frame.tag);
      if (next.tag && !busy && before === moves) show(next);
      lost = false;
      if (!closed) showLink("live");
    } catch (error) {
      if (before !== moves) continue;
      lost = true;
      if (!frame) notify("");
      if (error instanceof Refused) {
        const why = error instanceof Outdated ? error.message : "Its game was not found, or could not be opened.";
        showLink("lost", html("b", {}, "This board cannot be shown. "), why, " Tap to try again.");
        break;
      }
      showLink("lost", html("b", {}, "The board cannot reach the game. "), host.wayBack(frame?.title));
    }
    const quiet = lost || Date.now() - activeAt > LIVELY_MS;
    if (arriving && !busy && before !== moves) continue;
    await new Promise((resume) => setTimeout((rouse = resume), quiet ? SLOW_POLL_MS : POLL_MS));
  }
  if (idle() && !lost && !settled()) showLink("paused", html("b", {}, "Paused. "), "Tap the board or press a key to catch up with the game.");
  following = false;
}

/** Runs one request of the person's at a time, and reports its failure. */
function attend(request) {
  if (!busy) attending = carryOut(request);
  return attending;
}

async function carryOut(request) {
  busy = true;
  byId("board").setAttribute("aria-busy", "true");
  try {
    await request();
  } catch (error) {
    notify(error instanceof Refused ? forPeople(error) : "That did not get through. Try again.", "problem");
  } finally {
    busy = false;
    byId("board").removeAttribute("aria-busy");
    follow();
  }
}

function wake() {
  activeAt = Date.now();
  follow();
}

for (const event of ["pointerover", "click", "keydown", "focusin", "visibilitychange"]) document.addEventListener(event, wake);
new IntersectionObserver((entries) => {
  onScreen = entries.at(-1).isIntersecting;
  wake();
}).observe(byId("board"));
