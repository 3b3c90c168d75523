// Looking back at a game: the chance of winning with the mistakes on it, and each mistake in full.

const PIN = 22; // how far a mark lies from the curve and from the next of its round, in the graph's units

/** `marked` gives the button for a mistake. */
function graph({ win_chances: byRound, mistakes }, marked) {
  const { rounds } = frame;
  const chances = Object.entries(byRound).map(([round, chance]) => [round === "end" ? rounds : round - 1, chance]);
  if (chances.length < 2) return null;
  const x = (played) => 32 + (260 * played) / rounds;
  const y = (chance) => 112 - 100 * chance;
  const line = chances.map(([played, chance]) => `${x(played)},${y(chance)}`).join(" ");
  const level = (chance) => [
    svg("line", { x1: x(0), x2: x(rounds), y1: y(chance), y2: y(chance) }),
    svg("text", { x: x(0) - 5, y: y(chance) + 3, "text-anchor": "end" }, `${100 * chance}%`),
  ];

  function chanceAt(played) {
    const [from, before] = chances.findLast(([at]) => at <= played) ?? chances[0];
    const [to, after] = chances.find(([at]) => at > played) ?? chances.at(-1);
    return to > from ? before + ((after - before) * (played - from)) / (to - from) : before;
  }

  // The first three of a round stand on the roomier side of the curve, and any more on the other.
  const pins = mistakes.map(({ round }, place) => {
    const chance = chanceAt(round - 0.5);
    const earlier = mistakes.slice(0, place).filter((other) => other.round === round).length;
    const steps = (earlier < 3 ? earlier + 1 : 3 - earlier) * (chance > 0.5 ? 1 : -1);
    return { x1: x(round - 0.5), x2: x(round - 0.5), y1: y(chance), y2: y(chance) + PIN * steps };
  });

  const label = `Chance of winning, round by round: ${chances.map(([, chance]) => `${Math.round(100 * chance)}%`).join(", ")}`;
  const curve = svg(
    "svg",
    { class: "graph", viewBox: "0 0 300 134", role: "img", "aria-label": label },
    [0, 0.5, 1].map(level),
    range(rounds).map((round) => svg("text", { x: x(round + 0.5), y: 132, "text-anchor": "middle" }, String(round + 1))),
    svg("polygon", { points: `${x(chances[0][0])},${y(0)} ${line} ${x(chances.at(-1)[0])},${y(0)}` }),
    pins.map((pin) => svg("line", { class: "pin", ...pin })),
    svg("polyline", { points: line }),
    chances.map(([played, chance]) => svg("circle", { cx: x(played), cy: y(chance), r: 2.2 }, svg("title", {}, `${Math.round(100 * chance)}%`))),
  );
  return html("div", {}, html("h2", {}, `${whose(frame.players[0])} chance of winning, by round`), html("div", { class: "curve" }, curve, pins.map(({ x2, y2 }, place) => marked(place, `left: ${x2 / 3}%; top: ${y2 / 1.34}%`))));
}

const review = (at) => consult("review", at, "The coach is going through the game…", mistakesMade);

/** Nothing, until `review` has had its answer. */
function reckoning(at) {
  const { decisions, given_away: given, luck, notes, by_kind: kinds } = consulted.get(`review ${at}`)?.data ?? {};
  return given && [
    html("ul", { class: "figures" }, figure(tenths(Math.max(0, given.point_cost)), "points given away"), figure(`${decisions - given.moves} of ${decisions}`, "real decisions were best"), figure(withSign(luck.points), "points of luck")),
    given.point_cost > 0 && html("div", {}, html("h2", {}, "Points given away, by kind"), kindList(kinds)),
    ["best", "worst"].map((end) => luck[end] && html("p", { class: "aside" }, html("b", {}, `${capital(end)} luck: `), `${spaced(luck[end])}.`)),
    html("p", { class: "aside" }, notes.join(" ")),
  ];
}

function mistakesMade(found) {
  const { mistakes } = found;
  const open = (place) => () => openMoment(mistakes, place);
  const marked = (place, style) =>
    button(`mark-${place}`, { class: "mark", style, tabindex: -1, "aria-label": `${place + 1}: the mistake in round ${mistakes[place].round}`, onclick: open(place) }, String(place + 1));
  const row = (mistake, place) =>
    html(
      "li",
      {},
      button(
        `mistake-${place}`,
        { class: "plain", "aria-keyshortcuts": frame.over && digit(place), onclick: open(place) },
        html("span", { class: "mark" }, String(place + 1)),
        html("span", {}, html("b", {}, `Round ${mistake.round}: `), spaced(mistake.played), ". ", html("b", {}, "Better: "), spaced(mistake.better), ".", html("small", {}, `Cost: ${loss(mistake)}. `, html("u", {}, "See why"))),
      ),
      !watching && button(`retry-${place}`, { class: "quiet", "aria-label": `Try again from mistake ${place + 1}`, onclick: () => tryAgain(mistake.moment) }, "Try again"),
    );
  return [
    graph(found, marked),
    mistakes.length ? html("ol", { class: "mistakes", "aria-label": "The worst mistakes" }, mistakes.map(row)) : html("p", { class: "habit" }, "No clear mistakes."),
  ];
}

/** The board shows the position as it was, in place of the game, until `closeMoment`. */
function openMoment(mistakes, place) {
  return attend(async () => {
    const { options, ...position } = await ask(`moment ${mistakes[place].moment}`);
    const { game = frame, from = sheet } = frame.moment ?? {};
    byId("sheet").close();
    moves++;
    lookAt({ ...game, ...position, tip: "", latest: { own: "", named: "" }, coach: game.coach, moment: { game, from, mistakes, place, options } });
    byId("decision").focus({ preventScroll: true });
  });
}

function closeMoment() {
  const { game, from, place } = frame.moment;
  lookAt(game);
  if (from) openSheet(from.name, from.subject);
  document.querySelector(`[data-key="mistake-${place}"]`)?.focus();
  follow();
}

function lookAt(other) {
  frame = other;
  viewed = 0;
  notice = null;
  showsPot = false;
  draw();
  board.scrollTop = 0;
}

/** What was played, beside the best move and why it is. */
function comparison({ played, best, reason }, cost) {
  return html(
    "div",
    { class: "comparison", tabindex: 0, role: "group", "aria-label": "The coach's view" },
    played && html("p", { class: "played" }, html("b", {}, `${watching ? "Played" : "You"}: `), sentence(played), ` That costs ${loss(cost)}.`),
    html("p", { class: "best" }, html("b", {}, `Best: ${spaced(best)}. `), sentence(reason)),
  );
}

function momentPanel({ mistakes, place, options }) {
  const mistake = mistakes[place];
  const turn = (by, face, name) =>
    mistakes.length > 1 && button(`moment-${name}`, { class: "turn", "aria-label": `${capital(name)} mistake`, "aria-keyshortcuts": by < 0 ? "arrowleft" : "arrowright", onclick: () => openMoment(mistakes, (place + by + mistakes.length) % mistakes.length) }, face);
  return [
    asking([`Mistake ${place + 1} of ${mistakes.length} `, html("small", { class: "position" }, capital(spaced(mistake.position)))], turn(-1, "‹", "previous"), turn(1, "›", "next")),
    comparison({ ...mistake, best: mistake.better }, mistake),
    html(
      "div",
      { class: "row" },
      button("back", { class: "quiet", shortcut: "b", "aria-keyshortcuts": "b escape", onclick: closeMoment }, "Back"),
      button("options", { class: "quiet", shortcut: "h", onclick: () => openSheet("options", { options, played: "played" }) }, "Every option"),
      !watching && button("try-again", { class: "main", shortcut: "a", onclick: () => tryAgain(mistake.moment) }, "Try again"),
    ),
  ];
}
