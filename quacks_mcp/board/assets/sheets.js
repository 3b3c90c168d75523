// What opens over the board: the meaning of one thing, and the sheets of the menu.

let sheet = null; // the open one: its name, and the round or effect that it is about

function meaning(subject) {
  const { title, text } = frame.glossary[subject];
  return spaced(`${title}: ${text}`);
}

const finePoints = ({ fine_points: points }) => points.length > 0 && html("ul", { class: "fine" }, points.map((point) => html("li", {}, spaced(point))));

function explain(subject, help = frame?.glossary[subject]) {
  if (!help) return;
  const sign = byId(subject)?.closest(".symbols") ? subject : frame.players[0].effects.find(({ id }) => id === subject)?.sign;
  fill(
    "about",
    html("h2", { id: "about-title" }, sign && icon(sign), spaced(help.title)),
    html("p", {}, spaced(help.text)),
    finePoints(help),
    button("about-close", { class: "quiet" }, "Close"),
  );
  byId("about").showModal();
}

const KEYS = [
  ["D S F", "Draw, stop, flask"],
  ["W", "Draw while safe"],
  ["1, 2, 3 …", "Take that option. In the shop, step through that shelf"],
  ["B", "Buy"],
  ["Z X C N", "Take a purple action, such as calling a witch"],
  ["H", "Hint"],
  ["V", "View the next pot"],
  ["P L I O ?", "Points, log, chips, coach, help"],
  ["Esc", "Close"],
];

function helpSheet() {
  const step = ({ title, text }) => html("li", {}, html("h3", {}, title), html("p", {}, spaced(text)));
  const sign = ([subject, name]) => html("li", {}, explained(subject, {}, icon(subject), name));
  const toggle = () => setTips(!tipsWanted());
  return [
    "How to play",
    html("ol", { class: "steps" }, frame.guide.map(step)),
    html("h3", {}, "Tap anything on the board to learn what it means"),
    html("ul", { class: "legend" }, frame.legend.map(sign)),
    html("dl", { class: "keys" }, KEYS.map(([keys, does]) => [html("dt", {}, keys), html("dd", {}, does)])),
    html("div", { class: "ask" }, html("p", { class: "aside" }, `This game is called ${frame.title}. Every move is saved.`), button("tips", { class: "quiet", onclick: toggle }, tipsWanted() ? "Hide the tips" : "Show the tips")),
  ];
}

function booksSheet() {
  const price = ([name, coins]) => html("li", {}, explained(name, {}, chip(name), amount("coin", coins, "coins")));
  const book = ({ title, text, prices }) =>
    html("li", {}, html("h3", {}, title), html("p", {}, spaced(text)), html("ul", { class: "chips" }, Object.entries(prices).map(price)));
  const effect = ({ id, title, sign }) => html("li", {}, html("h3", {}, explained(id, {}, sign && icon(sign), title)), html("p", {}, spaced(frame.glossary[id].text)));
  return ["What is in this game", html("ul", { class: "steps" }, frame.books.map(book), frame.players[0].effects.map(effect))];
}

function logSheet() {
  const round = ([title, ...lines]) => [html("h3", {}, title), html("ol", { class: "log" }, lines.map((line) => html("li", {}, spaced(line))))];
  return ["What happened, latest round first", [...frame.log].reverse().map(round)];
}

const SHEETS = { help: helpSheet, books: booksSheet, log: logSheet, scores: scoreSheet, round: roundSheet, mend: mendSheet, alchemy: alchemySheet, actions: actionsSheet, coach: coachSheet, options: optionsSheet };

function drawSheet() {
  if (!sheet) return;
  const [title, ...body] = SHEETS[sheet.name](sheet);
  const close = button("close", { class: "main", autofocus: true, onclick: () => byId("sheet").close() }, sheet.name === "round" ? "Continue" : "Close", html("kbd", { "aria-hidden": "true" }, "↵"));
  fill("sheet", html("div", { class: "ask" }, html("h2", { id: "sheet-title" }, title), close), html("div", { class: "leaf", tabindex: 0, role: "group", "aria-labelledby": "sheet-title", "data-key": sheet.name }, body));
}

function openSheet(name, subject) {
  sheet = { name, subject };
  drawSheet();
  if (!byId("sheet").open) byId("sheet").showModal();
}

function menu() {
  const item = (name, label, shortcut) => button(`open-${name}`, { class: "plain", shortcut, onclick: () => openSheet(name) }, label);
  const full = host.canResize() && (host.isFullscreen() ? "Leave fullscreen" : "Fullscreen");
  return [
    item("scores", "Points", "p"),
    item("log", "Log", "l"),
    item("books", "Chips", "i"),
    coachTabs().length > 0 && button("open-coach", { class: "plain", shortcut: "o", onclick: () => openCoach() }, "Coach"),
    item("help", "Help", "?"),
    full && button("fullscreen", { class: "plain", "aria-label": full, title: full, onclick: () => attend(() => host.resize()) }, icon("corners")),
  ];
}

document.addEventListener("click", ({ target }) => {
  if (byId("about").open) byId("about").close();
  else explain(target.closest("[data-about]")?.dataset.about);
});
byId("sheet").addEventListener("close", () => {
  if (byId("sheet").open) return; // the event comes late, and another sheet may have opened since
  if (sheet?.name === "round") thisTab.set("dismissed", `${frame.title} ${sheet.subject}`);
  sheet = null;
});
