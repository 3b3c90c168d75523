// Trying again: practice from a moment, puzzles, and the tutor's warning.

const puzzling = { theme: "", right: new Map() }; // of puzzles, with each answer by its puzzle's name
let heeded = { tag: "", step: "" }; // the frame whose warning has been answered, and with what

const isPosed = () => Boolean(frame.practice?.puzzle && !frame.practice.verdict);
const begunFrom = () => frame.practice && thisTab.get(`origin ${frame.title}`);

/** Goes on to the game at the place that `finding` gives. Practice remembers the game that it was begun from. */
function goTo(finding, wait) {
  return attend(async () => {
    const from = frame.moment?.game ?? frame;
    const back = from.practice ? thisTab.get(`origin ${from.title}`) : JSON.stringify({ place: host.place(), to: from.over ? "the review" : "the game" });
    byId("sheet").close();
    if (wait) notify(wait, "hint");
    host.enter(await finding());
    const next = await ask("now");
    if (back && next.practice) thisTab.set(`origin ${next.title}`, back);
    clicked = true;
    show(next);
    byId("decision").focus({ preventScroll: true });
  });
}

const playAgain = () => goTo(() => host.again(frame.again));
const playEasier = () => goTo(() => host.again(frame.easier, true));
const tryAgain = (moment) => goTo(() => host.practice({ moment }), "Setting it up…");

function pose(theme = "") {
  puzzling.theme = theme;
  // A finished game's own mistakes and books come first. One that goes on would be reviewed anew each time.
  const fromHere = frame.over || Boolean(frame.practice?.puzzle);
  return goTo(() => host.practice({ theme }, fromHere), "Finding a puzzle…");
}

function backButton(key, verb = "Back") {
  const { place, to } = JSON.parse(begunFrom() || "{}");
  return place && button(key, { class: "quiet", onclick: () => goTo(() => place) }, `${verb} to ${to}`);
}

function practiceNote() {
  const { puzzle, own, theme, round, verdict } = frame.practice;
  if (verdict || frame.over || frame.round !== round) return null;
  const words = puzzle ? [html("b", {}, own ? "Puzzle, from a game of yours. " : `Puzzle${theme && `: ${theme}`}. `), "Make the best move."] : [html("b", {}, "Practice, with fresh luck. "), "It is kept apart from your games."];
  return html("p", { class: "practice" }, html("span", {}, words), backButton("origin"));
}

function verdictPanel({ verdict }) {
  const { correct, played, best, runner_up: second, moment } = verdict;
  puzzling.right.set(frame.title, correct);
  const tally = puzzling.right.size > 1 && html("small", {}, `${sum([...puzzling.right.values()])} of ${puzzling.right.size} right`);
  const said = !correct ? "Not the best" : played === best ? "Right!" : "Right: as good as the best";
  return [
    html("div", { class: "ask", role: "status" }, html("h2", { class: correct ? "judged right" : "judged wrong" }, said, " ", tally), backButton("origin")),
    comparison({ ...verdict, played: played !== best && played, reason: verdict.reason + (second ? `. The runner-up, ${second.move}, costs ${loss(second)}` : "") }, verdict),
    html(
      "div",
      { class: "row" },
      button("options", { class: "quiet", shortcut: "h", onclick: () => attend(async () => openSheet("options", { ...(await ask("options")), played: "yours" })) }, "Every option"),
      !watching && button("play-on", { class: "quiet", shortcut: "a", onclick: () => tryAgain(moment) }, "Play it out"),
      !watching && button("next-puzzle", { class: "main", shortcut: "n", onclick: () => pose(puzzling.theme) }, "Next puzzle"),
    ),
  ];
}

const isWarned = () => Boolean(frame.warning) && !watching && !(heeded.tag === frame.tag && heeded.step === "thinking");

/** The better move is kept back until it is asked for, so that there is something left to think about. */
function warningPanel(warning) {
  const heed = (step) => () => ((heeded = { tag: frame.tag, step }), draw(true));
  const told = heeded.tag === frame.tag && heeded.step === "told";
  return [
    html("p", { class: "tutor", role: "alert" }, html("b", {}, "Are you sure? "), `“${capital(spaced(warning.played))}” would cost about ${loss(warning)}. It has not been played yet.`),
    told && comparison({ best: warning.best, reason: warning.reason }),
    html(
      "div",
      { class: "row" },
      button("rethink", { class: "main", shortcut: "t", "aria-keyshortcuts": "t escape", onclick: heed("thinking") }, "Think again"),
      !told && button("why", { class: "quiet", shortcut: "h", onclick: heed("told") }, "Show me"),
      button("insist", { class: "quiet", shortcut: "y", onclick: () => move(warning.tool, warning.arguments) }, "Play it anyway"),
    ),
  ];
}
