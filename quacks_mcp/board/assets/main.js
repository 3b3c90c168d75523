// Keeps the board in step with the game, and makes the person's moves.

const FORMAT = 1;
const IDLE_MS = 10 * 60 * 1000; // a board left in an old conversation stops asking
const LIVELY_MS = 60 * 1000;
const POLL_MS = 800;
const SLOW_POLL_MS = 3000;
const RETRIES = 5;

const board = byId("board");
const table = { draft: null, hint: null, move, revise, askHint };
let seat, watching, frame;
let viewed = 0; // whose pot is shown
let moves = 0; // made here; an answer asked for before the last one is out of date
let busy = false;
let following = false;
let lost = false;
let onScreen = true;
let closed = false;
let activeAt = Date.now();
let steadySinceClick = true;

const host = (window.parent === window ? browserHost : appHost)(opened, () => (closed = true));

function opened(args) {
  seat = args.seat;
  watching = args.watch === true || args.watch === "true";
  if (seat === undefined) notify("No game was named. Open the board again with its seat key or its whole address.", "problem");
  follow();
}

class Refused extends Error {}

async function call(name, args) {
  const result = await host.call(name, args);
  const text = result.content.map((block) => block.text ?? "").join("");
  if (result.isError) throw new Refused(text);
  return text;
}

// The answer is in the text half, because some hosts drop the structured one.
const ask = async (page) => JSON.parse(await call("show_board", { seat, page }));

function notify(text, kind = "") {
  byId("notice").className = kind;
  fill("notice", text);
}

const watched = () => !frame.over && onScreen && !document.hidden && Date.now() - activeAt < IDLE_MS;

/** Picks up moves made elsewhere, for as long as someone may be looking. No request is held open. */
async function follow() {
  if (following || seat === undefined) return;
  following = true;
  let failures = 0;
  while (!closed && (!frame || watched())) {
    const before = moves;
    try {
      const next = busy ? {} : await ask(frame?.tag ?? "now");
      if (lost && !busy) {
        [failures, lost] = [0, false];
        notify("");
      }
      if (next.tag && !busy && before === moves) show(next);
    } catch (error) {
      lost = true;
      notify(error instanceof Refused ? error.message : "The board cannot reach the game, which is saved. Click to try again.", "problem");
      if (error instanceof Refused || ++failures > RETRIES) break;
    }
    const quiet = failures || Date.now() - activeAt > LIVELY_MS;
    await new Promise((resume) => setTimeout(resume, quiet ? SLOW_POLL_MS : POLL_MS));
  }
  following = false;
}

function show(next) {
  if (next.format !== FORMAT) throw new Refused("This board is from another version. Ask for the board again.");
  if (next.tag === frame?.tag) return;
  if (next.step !== frame?.step || JSON.stringify(next.decision) !== JSON.stringify(frame.decision)) {
    table.draft = table.hint = null;
    notify("");
  }
  const newDecision = ["kind", "question"].some((part) => next.decision?.[part] !== frame?.decision?.[part]) || next.round !== frame?.round;
  if (newDecision) steadySinceClick = false;
  frame = next;
  activeAt = Date.now();
  draw(newDecision);
  if (moves) host.tell(`${frame.told}\nTheir seat: ${seat}`);
}

/** Runs one request of the person's at a time, and reports its failure. */
async function attend(request) {
  if (busy) return;
  busy = true;
  board.setAttribute("aria-busy", "true");
  try {
    await request();
  } catch (error) {
    notify(error instanceof Refused ? error.message : "That did not get through. Try again.", "problem");
  } finally {
    busy = false;
    board.removeAttribute("aria-busy");
    follow();
  }
}

function move(tool, args = {}) {
  return attend(async () => {
    viewed = 0;
    try {
      await call(tool, { seat, step: frame.step, ...args });
    } finally {
      moves++;
      show(await ask("now"));
    }
  });
}

function revise(draft) {
  table.draft = draft;
  draw();
}

function askHint() {
  return attend(async () => {
    notify("Thinking…");
    const { step } = frame;
    const hint = await ask("hint");
    if (step !== frame.step) return;
    table.hint = hint;
    if (hint.tool === "buy" || hint.tool === "spend_rubies") table.draft = hint.arguments;
    notify(`${capital(spaced(hint.text)).replace(/\.$/, "")}.`, "hint");
    draw();
  });
}

function playAgain() {
  return attend(async () => {
    [, seat] = (await call("new_game", frame.again)).match(/seat=(\S+)/);
    host.remember(seat);
    moves++;
    viewed = 0;
    show(await ask("now"));
  });
}

function waiting(names) {
  const who = names.join(" and ");
  const nudge = () =>
    attend(async () => {
      const { isError } = await host.prompt(`If you are playing in ${frame.title}, it is your move. Please carry on.`);
      if (isError) throw new Refused("The message was not sent. Type it in the chat instead.");
      notify("Asked. The board will follow.");
    });
  return [
    html("p", { class: "waiting" }, who ? `Waiting for ${who}…` : "Waiting…"),
    who && host.canPrompt() && button("nudge", { class: "quiet", onclick: nudge }, "Ask the assistant to move"),
  ];
}

function decision() {
  if (frame.over) return [ending(frame), frame.again && !watching && button("again", { class: "main big", onclick: playAgain }, "Play again")];
  if (!frame.decision) return waiting(frame.awaited);
  return watching ? waiting([frame.players[0].name]) : DECISIONS[frame.decision.kind](frame, table);
}

function view(place) {
  viewed = place;
  draw();
}

function draw(newDecision = false) {
  const panel = byId("decision");
  const deciding = panel.contains(document.activeElement);
  const player = frame.players[viewed];
  board.dataset.kind = frame.over ? "over" : watching ? "watching" : frame.decision?.kind ?? "waiting";
  board.dataset.step = frame.step;
  fill("heading", heading(frame));
  fill("card", fortune(frame));
  drawPot(player);
  fill("whose", viewed > 0 && `${player.name}'s pot`);
  fill("gauges", gauges(player, viewed === 0 && frame.risk));
  fill("decision", decision());
  fill("bag", bag(player, frame));
  fill("players", frame.players.map((other, place) => playerCard(other, place, viewed, view)));
  if (byId("books").parentNode.open) fill("books", books(frame));
  if (byId("log").parentNode.open) fill("log", [...frame.log].reverse().map((line) => html("li", {}, spaced(line))));
  fill("latest", spaced(watching ? frame.latest.replace(/(?<=^|\. )You /g, () => `${frame.players[0].name} `) : frame.latest));
  // After a change of decision the focus rests on the panel, so a repeated Enter cannot answer it unseen.
  if (deciding && (newDecision || !panel.contains(document.activeElement))) panel.focus({ preventScroll: true });
}

function wake() {
  activeAt = Date.now();
  follow();
}

// The second click of a double click must not land on whatever the first one brought up.
byId("decision").addEventListener("click", (event) => event.detail > 1 && !steadySinceClick && event.stopPropagation(), true);
board.addEventListener("click", (event) => event.detail > 1 || (steadySinceClick = true), true);

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key !== "Tab" && event.target.closest("#decision")) event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !/^[a-z]$/i.test(event.key)) return;
  document.querySelector(`[aria-keyshortcuts="${event.key.toLowerCase()}"]`)?.click();
});

document.addEventListener("toggle", () => draw(), true);
for (const event of ["pointerover", "click", "focusin", "visibilitychange"]) document.addEventListener(event, wake);
new IntersectionObserver((entries) => {
  onScreen = entries.at(-1).isIntersecting;
  wake();
}).observe(board);
