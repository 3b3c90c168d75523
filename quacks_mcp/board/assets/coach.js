// What the coach has to say beyond a hint: the plan, a decision's options, progress, and the way to puzzles.

const consulted = new Map(); // by question and the state of the game that it was put in

/** The coach's answer as `drawn` shows it. It is asked for once, and the board is drawn again when it comes. */
function consult(question, at, wait, drawn) {
  const key = `${question} ${at}`;
  if (!consulted.has(key)) {
    const settle = (answer) => (consulted.set(key, answer), draw());
    consulted.set(key, {});
    ask(question).then(
      (data) => settle({ data }),
      (error) => settle({ problem: error instanceof Refused ? forPeople(error) : "The coach did not answer." }),
    );
  }
  const { data, problem } = consulted.get(key);
  if (data) return drawn(data);
  if (!problem) return html("p", { class: "waiting", role: "status" }, wait);
  return [html("p", { class: "waiting", role: "alert" }, problem), button(`retry-${question}`, { onclick: () => (consulted.delete(key), draw()) }, "Ask again")];
}

const tenths = (n) => Math.abs(n).toFixed(1);
const inPoints = (n) => `${tenths(n)} points`;
const withSign = (n) => `${n <= -0.05 ? "−" : "+"}${tenths(n)}`;
const sentence = (text) => `${capital(spaced(text)).replace(/\.$/, "")}.`;

/** A move can score more on average and still win less often. */
function loss({ point_cost: points, win_cost: chance }) {
  const wins = Math.round(100 * chance);
  return [points >= 0.05 && inPoints(points), wins > 0 && `${count(wins, "win")} in 100`].filter(Boolean).join(" and ") || "next to nothing";
}

/** Chips become their pictures, which need no commas between them. */
function pictured(text) {
  const words = text.split(/(\w+)/);
  const isChip = (word) => frame.books.some(({ prices }) => Object.hasOwn(prices, word));
  return words.map((word, place) => (isChip(word) ? chip(word) : isChip(words[place - 1]) ? word.replace(/^, |^\.$/, " ") : place === 1 ? capital(word) : word));
}

function planTab({ heading, topics }) {
  const topic = ([label, advice]) => html("li", {}, html("h3", {}, label), html("p", {}, pictured(advice)));
  return [html("p", { class: "aside" }, heading), html("ul", { class: "plan" }, topics.map(topic))];
}

function optionsSheet({ subject: { options, more, played } }) {
  const [best] = options;
  // What was played may rank far down, and is what the best is to be compared with.
  const ranked = options.map((option, place) => ({ ...option, place }));
  const first = ({ place, was_played: wasPlayed }) => !place || Boolean(wasPlayed);
  const row = ({ move, win, score, reason, was_played: wasPlayed, place }) =>
    html(
      "li",
      { class: place ? wasPlayed && "played" : "best" },
      html("h3", {}, `${place + 1}. ${spaced(move)}`, !place && html("span", { class: "tag" }, "best"), wasPlayed && html("span", { class: "tag own" }, played)),
      html("p", { class: "figures" }, html("b", {}, `wins ${win}`), place ? ` · ${withSign(score - best.score)} points` : ` · ends on about ${Math.round(score)} points`),
      reason && html("p", {}, sentence(reason)),
    );
  return [
    more ? "The best options" : "Every option",
    html("ul", { class: "ranking" }, ranked.sort((a, b) => first(b) - first(a)).map(row)),
    html("p", { class: "aside" }, more > 0 && `${count(more, "weaker option")} left out. `, "Odds and payouts are exact; wins and final points are estimates."),
  ];
}

const MOST_GAMES_DRAWN = 40;
const TRENDS = { better: "You are improving", worse: "You are slipping", unclear: "No clear change yet" };

function progressChart(history) {
  const games = history.slice(-MOST_GAMES_DRAWN);
  const top = 5 * Math.ceil(Math.max(1, ...games.map(({ points }) => points)) / 5);
  const stride = 264 / Math.max(games.length, 8);
  const y = (points) => 88 - (80 * Math.max(0, points)) / top;
  const level = (points) => [svg("line", { x1: 28, x2: 296, y1: y(points), y2: y(points) }), svg("text", { x: 23, y: y(points) + 3, "text-anchor": "end" }, String(points))];
  const bar = ({ game, points, score, won }, place) =>
    svg("rect", { class: won && "won", x: 31 + stride * place, width: 0.75 * stride, y: y(points) - 1, height: 89 - y(points), rx: 1 }, svg("title", {}, `${game}: ${won ? "won with" : "scored"} ${score}, gave away ${tenths(points)}`));
  const label = `Points given away, oldest game first: ${games.map(({ points }) => points.toFixed(1)).join(", ")}`;
  return [
    svg("svg", { class: "graph", viewBox: "0 0 300 94", role: "img", "aria-label": label }, [0, top / 2, top].map(level), games.map(bar)),
    html("p", { class: "aside" }, "Each bar is a game, the latest on the right. Lower is better. Gold ones were won."),
  ];
}

function kindList(kinds, practise) {
  const costly = Object.entries(kinds).filter(([, { point_cost: points }]) => points >= 0.05);
  const most = Math.max(...costly.map(([, { point_cost: points }]) => points));
  const row = ([kind, { point_cost: points, theme }]) =>
    html("li", {}, html("span", {}, capital(kind)), html("span", {}, html("i", { style: `width: ${(100 * points) / most}%` })), html("b", {}, tenths(points)), practise && html("span", {}, theme && practise(kind, theme)));
  return costly.length > 0 && html("ul", { class: "kinds" }, costly.map(row));
}

const figure = (value, words) => html("li", {}, html("b", {}, value), words);

function progressTab({ games, won, history, given_away: given, best_moves: best, decisions, trend, habit, by_kind: kinds, luck, puzzles, kept_apart: apart, notes }) {
  const practise = (kind, theme) => button(`practise-${kind}`, { class: "quiet", "aria-label": `Puzzles on ${kind}`, onclick: () => pose(theme) }, "Puzzles");
  const others = Object.entries(apart).map(([player, n]) => (player === "assistant" ? `${count(n, "game")} of the assistant's` : count(n, `${player} game`)));
  const rest = [
    puzzles.answered > 0 && html("p", {}, `Puzzles: ${puzzles.correct} of ${puzzles.answered} right.`),
    puzzles.waiting > 0 && button("own-mistakes", { onclick: () => pose() }, `Try ${count(puzzles.waiting, "mistake")} of your own again`),
    html("p", { class: "aside" }, others.length > 0 && `Not counted: ${others.join(" and ")}. `, notes.join(" ")),
  ];
  if (!games) return [html("p", { class: "waiting" }, "Finish a game, and your progress starts here."), rest];
  return [
    html("ul", { class: "figures" }, figure(tenths(given.point_cost), "points given away a game"), figure(`${best} of ${decisions}`, "real decisions were best"), figure(withSign(luck.points), "points of luck a game"), figure(`${won} of ${games}`, "games won")),
    habit && html("p", { class: "habit" }, html("b", {}, "The habit that costs most. "), sentence(habit)),
    html(
      "div",
      { class: "columns" },
      html("div", {}, html("h3", {}, "Points given away"), trend && html("p", {}, html("b", {}, `${TRENDS[trend.direction]}: `), `${tenths(trend.recent)} in the latest ${trend.games > 1 ? `${trend.games} games` : "game"}, ${tenths(trend.earlier)} before.`), progressChart(history)),
      given.point_cost > 0 && html("div", {}, html("h3", {}, "By kind, in points a game"), kindList(kinds, practise)),
    ),
    rest,
  ];
}

function puzzlesTab() {
  const theme = (name) => button(`theme-${name}`, { onclick: () => pose(name) }, capital(name));
  return [
    html("p", {}, "A puzzle is one decision with a clear best answer. ", frame.coach.own && "Your own mistakes come first, and come back until you get them right. ", !frame.over && !frame.practice?.puzzle && "This game is saved, and waits for you."),
    button("theme-any", { class: "main big", onclick: () => pose() }, "Any puzzle"),
    html("div", { class: "options" }, frame.coach.themes.map(theme)),
  ];
}

function coachTabs(at) {
  const { open, own } = frame.coach;
  const underWay = open && !frame.over && !frame.moment && !frame.practice?.puzzle;
  const tabs = {
    plan: open && !isPosed() && (() => consult("plan", at, "Working out a plan for these books…", planTab)),
    review: underWay && (() => [review(at), reckoning(at)]),
    progress: own && !watching && (() => consult("progress", at, "Going through your games…", progressTab)),
    puzzles: !watching && puzzlesTab,
  };
  return Object.entries(tabs).filter(([, body]) => body);
}

function coachSheet({ subject: { tab, at } }) {
  const tabs = coachTabs(at);
  const [shown, body] = tabs.find(([name]) => name === tab) ?? tabs[0] ?? [];
  const choose = ([name], place) => button(`tab-${name}`, { "aria-pressed": String(name === shown), shortcut: digit(place), onclick: () => openSheet("coach", { tab: name, at }) }, capital(name));
  return [
    "Coach",
    html("div", { class: "tabs" }, tabs.map(choose)),
    html("div", { class: "tab", "data-key": `tab ${shown}` }, body?.()),
    !frame.coach.open && html("p", { class: "aside" }, "This game is played without the coach, so its plan and review come when it ends."),
    backButton("leave", "Leave practice, and go back"),
  ];
}

function openCoach(tab) {
  consulted.delete(`progress ${frame.tag}`); // other games may have ended since
  openSheet("coach", { tab, at: frame.tag });
}
