// The open decision. The frame lists what is legal; these only offer it.
// `table` has `move(tool, args)`, `draft` (a purchase being put together), `revise(draft)`, `hint` and `askHint()`.

function hintButton(frame, table) {
  return frame.hints && button("hint", { class: "quiet", "aria-keyshortcuts": "h", onclick: table.askHint }, "Hint");
}

function advised({ hint }, tool, fits = () => true) {
  return hint?.tool === tool && fits(hint.arguments) ? " advised" : "";
}

function brewing(frame, table) {
  const { draw, stop, flask, by_hand: byHand } = frame.decision;
  const act = (key, tool, enabled, style, ...label) =>
    button(key, { enabled, class: style + advised(table, tool), "aria-keyshortcuts": key[0], onclick: () => table.move(tool) }, label);
  const report = (name) => button(`drew-${name}`, { onclick: () => table.move("draw_chip", { chips: [name] }) }, chip(name));
  const run = () => table.move("draw_chip", { max_risk: 0 });
  return [
    byHand && draw && [html("h2", {}, html("b", {}, "Which chip did you draw?")), html("div", { class: "drawn" }, byHand.map(report))],
    html("div", { class: "row" }, !byHand && act("draw", "draw_chip", draw, "main big", icon("pouch"), "Draw"), act("stop", "stop", stop, "big", "Stop")),
    html(
      "div",
      { class: "row" },
      act("flask", "use_flask", flask, "quiet", icon(frame.players[0].flask ? "flask" : "flask-empty"), "Flask"),
      frame.risk && !byHand &&
        button("run", { class: "quiet", "aria-keyshortcuts": "w", enabled: draw && frame.risk.chance === 0, onclick: run }, "Draw while safe"),
      hintButton(frame, table),
    ),
    frame.stirring && html("p", { class: "aside" }, "Stirring: everyone decides in secret, then all reveal."),
  ];
}

function choosing(frame, table) {
  const { question, shown, options } = frame.decision;
  const answer = ({ id, text, signs }) =>
    button(
      `option-${id}`,
      { class: `option${advised(table, "choose", ({ option }) => option === id)}`, onclick: () => table.move("choose", { option: id }) },
      signs.map((sign) => icon(sign)),
      html("span", {}, capital(spaced(text))),
    );
  return [
    html("div", { class: "ask" }, html("h2", {}, html("b", {}, spaced(question))), hintButton(frame, table)),
    shown.length > 1 && shown.some((name) => !options.some(({ id }) => id === name)) &&
      html("ul", { class: "chips" }, shown.map((name) => html("li", {}, chip(name)))),
    html("div", { class: "options" }, options.map(answer)),
  ];
}

function shopping(frame, table) {
  const { coins, baskets } = frame.decision;
  const basket = table.draft?.chips ?? [];
  const prices = Object.assign({}, ...frame.books.map((book) => book.prices));
  const left = basket.reduce((sum, name) => sum - prices[name], coins);
  const legal = (chips) => baskets.some((other) => other.length === chips.length && chips.every((name) => other.includes(name)));
  const ware = (name, price, book) => {
    const taken = basket.includes(name);
    const added = [...basket, name];
    const swapped = [...basket.filter((other) => !(other in book.prices)), name];
    const chips = taken ? basket.filter((other) => other !== name) : legal(added) ? added : swapped;
    const state = { class: "ware", "aria-pressed": String(taken), enabled: legal(chips), onclick: () => table.revise({ chips }) };
    return button(`ware-${name}`, state, chip(name), html("span", {}, String(price), unseen(" coins")));
  };
  const wares = (book) => Object.entries(book.prices).map(([name, price]) => ware(name, price, book));
  const shelf = (book) => html("div", { class: "shelf", title: `${book.title}: ${spaced(book.text)}` }, wares(book));
  const chosen = frame.books.filter((book) => basket.some((name) => name in book.prices));
  const bySize = [...frame.books].sort((a, b) => Object.keys(b.prices).length - Object.keys(a.prices).length);
  return [
    html("div", { class: "ask" }, html("h2", {}, html("b", {}, "Go shopping")), html("span", { class: "purse" }, amount("coin", left, "coins"), ` of ${coins} left`), hintButton(frame, table)),
    html("div", { class: "shop" }, bySize.map(shelf)),
    button(
      "confirm",
      { class: basket.length ? "main big" : "big", onclick: () => table.move("buy", { chips: basket }) },
      basket.length ? `Buy ${basket.map(spaced).join(" and ")}` : "Buy nothing",
    ),
    chosen.map((book) => html("p", { class: "aside" }, html("b", {}, `${book.title}: `), spaced(book.text))),
  ];
}

function spending(frame, table) {
  const { price, ways } = frame.decision;
  const plan = { droplet: 0, tubes: 0, flask: false, ...table.draft };
  const stepper = (what, sign, label) => {
    const step = (by, face, verb) => {
      const fits = (way) => Object.keys(plan).every((key) => Number(way[key]) === Number(plan[key]) + (key === what ? by : 0));
      const next = ways.find(fits);
      return button(`${what}-${verb}`, { enabled: Boolean(next), "aria-label": `${label}: ${verb}`, onclick: () => table.revise(next) }, face);
    };
    return ways.some((way) => way[what]) &&
      html("div", { class: "stepper" }, icon(sign), html("span", {}, label), step(-1, "−", "fewer"), html("b", {}, String(Number(plan[what]))), step(1, "+", "more"));
  };
  const cost = price * (plan.droplet + plan.tubes + Number(plan.flask));
  return [
    html("div", { class: "ask" }, html("h2", {}, html("b", {}, "Spend rubies?"), ` ${price} each`), html("span", { class: "purse" }, amount("ruby", frame.players[0].rubies, "rubies")), hintButton(frame, table)),
    stepper("droplet", "droplet", "Move the droplet"),
    stepper("tubes", "tube", "Fill a test tube"),
    stepper("flask", "flask", "Refill the flask"),
    button("confirm", { class: cost ? "main big" : "big", onclick: () => table.move("spend_rubies", plan) }, cost ? `Spend ${cost} rubies` : "Keep my rubies"),
  ];
}

const reporting = ({ decision }) => [
  html("p", { class: "waiting" }, "Say in the chat what happened at your table."),
  html("p", { class: "aside" }, spaced(decision.question)),
];

const DECISIONS = { brew: brewing, choice: choosing, buy: shopping, rubies: spending, report: reporting };
