// Draws the board from the frame, and makes the person's moves.

const board = byId("board");
const table = { draft: null, hint: null, move, revise, askHint };
let viewed = 0; // whose pot is shown
let showsPot = false; // in place of the review, once the game is over
let notice = null; // what answers the person's last request, until the game moves on

function notify(text, kind = "") {
  notice = text ? { text, kind } : null;
  drawNotice();
}

const tipsWanted = () => preferences.get("tips") !== "off";

function setTips(wanted) {
  preferences.set("tips", wanted ? "on" : "off");
  draw();
}

function drawNotice() {
  const tip = !notice && !watching && !frame?.practice && !frame?.warning && tipsWanted() && frame?.tip;
  byId("notice").className = tip ? "tip" : notice?.kind ?? "";
  const folded = tip && button("tip", { class: "plain folded", onclick: () => explain("tip", { title: "Tip", text: tip, fine_points: [] }) }, html("span", {}, tip), html("b", {}, "More"));
  fill("notice", tip ? [html("p", {}, tip), folded, button("no-tips", { class: "plain", "aria-label": "Hide the tips", onclick: () => setTips(false) }, "×")] : notice?.text);
  fit();
}

/** Takes room from the pot, and then from what matters least, until the open decision needs no scrolling. */
function fit() {
  const overflows = ({ scrollHeight, clientHeight }) => scrollHeight > clientHeight + 1;
  for (const level of ["", "snug", "tight", "tight tighter", "tight tighter tightest", "tight tighter tightest bare"]) {
    board.dataset.room = level;
    if (board.querySelector("#review > *") || ![board, byId("side"), byId("gauges")].some(overflows)) break;
  }
}

window.addEventListener("resize", fit);

function show(next) {
  if (next.format !== FORMAT) throw new Outdated("It is from another version. Open the board again.");
  if (next.tag === frame?.tag && !arriving) return;
  const last = arriving ? undefined : frame;
  if (arriving) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    sheet = null;
    arriving = showsPot = false;
    viewed = board.scrollTop = 0;
  }
  const movedOn = next.step !== last?.step || JSON.stringify(next.decision) !== JSON.stringify(last.decision);
  if (movedOn) notice = table.draft = table.hint = null;
  if (next.warning && notice?.kind === "hint") notice = null; // the tutor has the better move, and needs the room
  frame = next;
  activeAt = Date.now();
  draw(["kind", "question"].some((part) => next.decision?.[part] !== last?.decision?.[part]) || next.round !== last?.round || Boolean(next.warning || next.practice?.verdict));
  offerSummary(last);
  if (frame.over && !watching) preferences.set("tips", "off");
  if (movedOn && frame.real_table && frame.hints && frame.decision && frame.decision.kind !== "report") askHint();
  if (clicked) host.tell(`${frame.told}\nTheir seat: ${seat}`);
}

/** A round that has just ended is summed up. At a real table everyone saw it, and it would cost a tap. */
function offerSummary(last) {
  const ended = (some) => some.summaries.filter(({ done }) => done).at(-1)?.round ?? 0;
  const round = ended(frame);
  const news = last?.title === frame.title ? round > ended(last) : round && !frame.over && !frame.players[0].drawn && frame.practice?.round !== frame.round;
  const reading = sheet && sheet.name !== "round";
  if (news && !reading && !frame.real_table && thisTab.get("dismissed") !== `${frame.title} ${round}`) openSheet("round", round);
}

function move(tool, args = {}) {
  return attend(async () => {
    const { title, stirring, decision } = frame;
    let { step } = frame;
    viewed = 0;
    try {
      // Going on without tapping a face of the die says that there was no roll.
      if (frame.real_table?.unrolled && !args.die && !args.undo) await call("report", { step, die: ["none"] }).then(() => step++);
      // Likewise, shopping after an explosion says that the coins were taken.
      if (offersPoints(frame) && ["buy", "choose"].includes(tool) && args.option !== "points") await call("choose", { step, option: "coins" }).then(() => step++);
      await call(tool, { step, ...args });
      // The server tells nobody what was committed, since an assistant who is a rival may hold this seat's key.
      const chosen = { draw_chip: "draw", stop: "stop" }[tool] ?? decision?.optional?.find(({ id }) => id === args.option)?.text;
      if (stirring) thisTab.set("stir", JSON.stringify({ title, step: step + 1, chosen }));
    } catch (error) {
      if (!(error instanceof Refused) || (await ask("now")).step === step) throw error;
      throw new Refused("The game had moved on, so nothing was done.");
    } finally {
      moves++;
      clicked = true;
      show(await ask("now"));
    }
  });
}

function revise(draft) {
  table.draft = draft;
  draw();
}

/** The board stays in use while the coach thinks. */
async function askHint() {
  const asked = frame;
  notify("Thinking…", "hint");
  const hint = await ask("hint").catch(() => null);
  if (asked.step !== frame.step || JSON.stringify(asked.decision) !== JSON.stringify(frame.decision)) return;
  if (!hint) return notify("The coach did not answer. Try again.", "problem");
  table.hint = hint;
  const hasPicked = Object.values(table.draft ?? {}).some((part) => part?.length ?? part);
  if (!frame.real_table && !hasPicked && (hint.tool === "buy" || hint.tool === "spend_rubies")) table.draft = hint.arguments;
  const [, second] = hint.options;
  const compare = second && button("compare", { class: "compare", "aria-label": "Compare the options", onclick: () => openSheet("options", hint) }, "Compare");
  const runnerUp = second && html("p", { class: "runner-up" }, html("b", {}, `Next best: ${spaced(second.move)}. `), second.reason && sentence(second.reason));
  if (notice?.kind !== "problem") notify([compare, html("b", {}, `${spaced(hint.move)}. `), spaced(hint.text), runnerUp], "hint");
  draw();
}

function commitment() {
  if (watching || frame.players[0].status !== "committed") return null;
  const { title, step, chosen } = JSON.parse(thisTab.get("stir") ?? "{}");
  return html("b", {}, chosen && title === frame.title && step === frame.step ? `You chose to ${spaced(chosen)}, in secret. ` : "You have decided in secret, away from this board. ");
}

function waiting(names) {
  const who = names.join(" and ");
  const nudge = () =>
    attend(async () => {
      const { isError } = await host.prompt(`If you are playing in ${frame.title}, it is your move. Read the state first, then carry on.`);
      if (isError) throw new Refused("The message was not sent. Type it in the chat instead.");
      notify("Asked. The board will follow.");
    });
  return [
    html("p", { class: "waiting" }, commitment(), who ? `Waiting for ${who}…` : "Waiting…"),
    who && host.canPrompt() && button("nudge", { class: "quiet", shortcut: "a", onclick: nudge }, "Ask the assistant to move"),
  ];
}

function whatNext() {
  return [
    frame.again && button("again", { class: "main big", shortcut: "a", onclick: playAgain }, "Play again", html("small", {}, "same players, books and rules")),
    frame.easier && button("easier", { onclick: playEasier }, `An easier game, against ${[...new Set(frame.easier.opponents)].join(" and ")}`),
    html(
      "div",
      { class: "row" },
      showsPot && button("to-review", { class: "quiet", onclick: () => view(viewed) }, "Review"),
      button("puzzles", { class: "quiet", shortcut: "n", onclick: () => pose() }, "Puzzles"),
      frame.coach.own && button("progress", { class: "quiet", onclick: () => openCoach("progress") }, "Your progress"),
    ),
    backButton("origin", "Leave practice, and go back"),
  ];
}

/** What the coach has to say in place of the decision, if anything. */
function coached() {
  if (frame.moment) return momentPanel(frame.moment);
  if (frame.practice?.verdict) return verdictPanel(frame.practice);
  return isWarned() && warningPanel(frame.warning);
}

function decision() {
  if (frame.over) return [standings(frame), !watching && whatNext()];
  if (!frame.decision) return waiting(frame.awaited);
  if (watching) return waiting([frame.players[0].name]);
  // On a phone the decision's own buttons are nearest the thumb, and stay put as these come and go.
  return [DECISIONS[frame.decision.kind](frame, table), optionalActions(frame.decision, table)];
}

const showsReview = () => frame.over && !showsPot;

function view(place) {
  showsPot = frame.over && !(showsPot && place === viewed);
  viewed = frame.over && !showsPot ? 0 : place;
  draw();
}

function caption(player) {
  const followed = frame.players.flatMap((other, place) => (other.followed ? [place] : []));
  const next = followed[(followed.indexOf(viewed) + 1) % followed.length];
  return button("next-pot", { class: "plain", shortcut: followed.length > 1 && "v", onclick: () => view(showsReview() ? 0 : next) }, html("span", { class: "name" }, `${whose(player)} pot`));
}

function draw(newDecision = false) {
  const panel = byId("decision");
  const deciding = panel.contains(document.activeElement) || (document.hasFocus() && document.activeElement === document.body);
  const [own] = frame.players;
  const player = frame.players[viewed];
  document.title = `${own.name} · ${frame.title} · Quacks`;
  board.dataset.kind = frame.over ? "over" : watching ? "watching" : frame.decision?.kind ?? "waiting";
  board.dataset.game = frame.title;
  board.dataset.step = frame.step;
  board.classList.toggle("rival", viewed > 0);
  board.classList.toggle("real", Boolean(frame.real_table));
  fill("heading", heading(frame));
  fill("card", fortune(frame));
  fill("menu", menu());
  fill("players", frame.players.map((other, place) => playerTab(other, place, viewed, view)));
  drawPot(player);
  fill("whose", caption(player));
  fill("gauges", gauges(player, viewed === 0 && frame.risk));
  const said = coached();
  board.toggleAttribute("data-coached", Boolean(said));
  fill("review", showsReview() && review(frame.tag));
  fill("reckoning", showsReview() && reckoning(frame.tag));
  fill("decision", said || decision(), frame.real_table && !watching && tableTools(frame, table));
  fill("reminders", player.cover && html("p", { class: "cover" }, capital(player.cover)), frame.real_table && tableNotes(frame), frame.practice && practiceNote());
  fill("bag", !showsReview() && belongings(player, frame));
  fill("latest", spaced(frame.latest[watching ? "named" : "own"]));
  drawNotice();
  drawSheet();
  // After a change of decision the focus rests on the panel, so a repeated Enter cannot answer it unseen.
  if (deciding && (newDecision || !panel.contains(document.activeElement))) panel.focus({ preventScroll: true });
}
