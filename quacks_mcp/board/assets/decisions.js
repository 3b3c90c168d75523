// The open decision. The frame lists what is legal, and why the rest is not; these only offer it.
// `table` has `move(tool, args)`, `draft` (a purchase being put together), `revise(draft)`, `hint` and `askHint()`.

const MOST_WAYS_LISTED = 6; // to spend rubies; more are set with steppers

function hintButton(frame, table) {
  return frame.hints && !frame.real_table && button("hint", { class: "quiet", shortcut: "h", onclick: table.askHint }, "Hint");
}

function advised({ hint }, tool, fits = () => true) {
  return hint?.tool === tool && fits(hint.arguments) ? " advised" : "";
}

const asking = (question, ...beside) => html("div", { class: "ask" }, html("h2", {}, question), beside);

function brewing(frame, table) {
  const { why_not: whyNot, by_hand: byHand } = frame.decision;
  const act = (key, tool, style, ...label) =>
    button(key, { whyNot: whyNot[key], class: style + advised(table, tool), shortcut: key[0], onclick: () => table.move(tool) }, label);
  const flask = act("flask", "use_flask", "quiet", icon(frame.players[0].flask ? "flask" : "flask-empty"), "Flask");
  if (byHand) return [chipPad(frame, table), html("div", { class: "row" }, flask, act("stop", "stop", "big", "Stop"))];
  const run = () => table.move("draw_chip", { max_risk: 0 });
  return [
    html("div", { class: "row" }, act("draw", "draw_chip", "main big", icon("pouch"), "Draw"), act("stop", "stop", "big", "Stop")),
    html(
      "div",
      { class: "row" },
      flask,
      frame.risk && !isPosed() && button("run", { class: "quiet", shortcut: "w", whyNot: whyNot.run, onclick: run }, "Draw while safe"),
      hintButton(frame, table),
    ),
  ];
}

function optionButton({ id, text, note, signs, warning }, shortcut, table) {
  return button(
    `option-${id}`,
    { class: `option${advised(table, "choose", ({ option }) => option === id)}`, shortcut, onclick: () => table.move("choose", { option: id }) },
    signs.map((sign) => icon(sign)),
    html("span", {}, capital(spaced(text)), note && html("small", {}, spaced(note)), warning && html("small", { class: "warning" }, warning)),
  );
}

const wordy = (options) => options.some(({ text }) => text.length > 44);

/** Answers that are whole effects get a line each, and a way to read on before picking one. */
function optionList(options, offer) {
  const line = (option, place) => html("div", {}, offer(option, place), frame.glossary[option.about] && explained(option.about, { class: "plain more", "aria-label": `? About ${option.text}` }, "?"));
  const titlesWillDo = options.length > 5 && new Set(options.map(({ text }) => text)).size === options.length;
  if (options.some(({ about }) => about)) return html("div", { class: titlesWillDo ? "options described titles" : "options described" }, options.map(line));
  return html("div", { class: options.length > 6 ? "options many" : wordy(options) ? "options wordy" : "options" }, options.map(offer));
}

function choosing(frame, table) {
  const { question, shown, options, withheld, resumes } = frame.decision;
  return [
    asking(explained("source", {}, spaced(question)), hintButton(frame, table)),
    shown.length > 1 && shown.some((name) => !options.some(({ id }) => id === name)) && chipList(shown.map((name) => [name])),
    optionList(options, (option, place) => optionButton(option, digit(place), table)),
    withheld && html("p", { class: "aside" }, spaced(withheld)),
    resumes && html("p", { class: "resumes" }, "After this choice, drawing goes on by itself while it is safe."),
  ];
}

function shopping(frame, table) {
  const { coins, baskets, most, granted_by: grantedBy, why_not: closed } = frame.decision;
  const basket = table.draft?.chips ?? [];
  const prices = Object.assign({}, ...frame.books.map((book) => book.prices));
  const cost = (chips) => sum(chips.map((name) => prices[name]));
  const within = (other, chips) => chips.every((name) => other.includes(name));
  const legal = (chips) => baskets.some((other) => other.length === chips.length && within(other, chips));
  const buy = (chips) => table.move("buy", { chips });

  function take(chips, name) {
    // At a real table the chips are in hand already, so a basket that can hold no more is bought.
    if (frame.real_table && !baskets.some((other) => other.length > chips.length && within(other, chips))) return buy(chips);
    table.revise({ chips });
    if (!frame.real_table) notify(chips.includes(name) && meaning(name), "why");
  }

  function shelf(book, place) {
    const others = most > 1 ? basket.filter((name) => !(name in book.prices)) : [];
    const names = Object.keys(book.prices);
    const ware = (name) => {
      const taken = basket.includes(name);
      const chips = taken ? others : [...others, name];
      const crowded = cost(chips) > coins ? `With ${others.join(" and ")}, that costs ${cost(chips)} coins and you have ${coins}.` : "You can buy at most two chips a round.";
      const whyNot = !legal(chips) && `${closed[name] ?? crowded} ${meaning(name)}`;
      const style = `ware${advised(table, "buy", ({ chips }) => !taken && chips?.includes(name))}`;
      const state = { class: style, "aria-pressed": String(taken), whyNot, onclick: () => take(chips, name) };
      return button(`ware-${name}`, state, chip(name), html("span", {}, String(prices[name]), unseen(" coins")));
    };
    // The shelf's key steps through its values, and then puts the colour back.
    const next = names.slice(names.findIndex((name) => basket.includes(name)) + 1).find((name) => legal([...others, name]));
    const step = () => (next ? table.revise({ chips: [...others, next] }) : actions.get(`ware-${basket.find((name) => name in book.prices) ?? names[0]}`)());
    const key = button(`shelf-${place}`, { class: "plain shelf-key", tabindex: -1, "aria-hidden": "true", shortcut: digit(place), onclick: step });
    return html("div", { class: "shelf", "data-wares": names.length }, key, names.map(ware));
  }

  const bySize = [...frame.books].sort((a, b) => Object.keys(b.prices).length - Object.keys(a.prices).length);
  const purse = explained("coin", { class: "plain purse" }, amount("coin", coins - cost(basket), "coins"), ` of ${coins} left`);
  const label = (chips) => (chips.length ? `Buy ${chips.map(spaced).join(" and ")}` : "Buy nothing");
  const takePoints = () =>
    button("option-points", { class: `big${advised(table, "choose", ({ option }) => option === "points")}`, shortcut: "t", onclick: () => table.move("choose", { option: "points" }) }, `Take ${count(frame.real_table.points_instead, "point")}`);
  const tipped = frame.real_table && !basket.length && table.hint?.tool === "buy" && table.hint.arguments.chips;
  return [
    asking(grantedBy ? explained("source", {}, `${grantedBy}: buy ${most > 1 ? "now" : "one chip"}`) : offersPoints(frame) ? "Exploded: shop, or take the points" : frame.real_table ? "What did you buy?" : "Go shopping", purse, hintButton(frame, table)),
    html("div", { class: "shop" }, bySize.map(shelf)),
    html(
      "div",
      { class: "row" },
      offersPoints(frame) && !basket.length ? takePoints() : button("confirm", { class: basket.length ? "main big" : "big", shortcut: "b", onclick: () => buy(basket) }, label(basket)),
      tipped?.length > 0 && button("as-advised", { class: "main big", shortcut: "a", "aria-label": label(tipped), onclick: () => buy(tipped) }, "Buy", tipped.map(chip)),
    ),
  ];
}

const RUBY_USES = [
  { what: "droplet", sign: "droplet", label: "Move the droplet" },
  { what: "tubes", sign: "tube", label: "Fill a test tube" },
  { what: "flask", sign: "flask", label: "Refill the flask" },
];

function spending(frame, table) {
  const { price, ways } = frame.decision;
  const none = { droplet: 0, tubes: 0, flask: false };
  const same = (one, other) => RUBY_USES.every(({ what }) => Number(one[what] ?? 0) === Number(other[what] ?? 0));
  const spend = (way) => table.move("spend_rubies", way);

  function listed(way, place) {
    const uses = RUBY_USES.filter(({ what }) => way[what]);
    const words = uses.map(({ what, label }) => label.toLowerCase() + (way[what] > 1 ? ` ×${way[what]}` : "")).join(", ");
    const style = `option${advised(table, "spend_rubies", (hinted) => same(hinted, way))}`;
    return button(
      `way-${way.droplet}-${way.tubes}-${Number(way.flask)}`,
      { class: style, shortcut: digit(place), onclick: () => spend(way) },
      icon(uses[0]?.sign ?? "ruby"),
      html("span", {}, capital(words || "keep my rubies")),
    );
  }

  function stepped() {
    const plan = { ...none, ...table.draft };
    const stepper = ({ what, sign, label }, place) => {
      const step = (by, face, verb, whyNot, shortcut) => {
        const next = ways.find((way) => same(way, { ...plan, [what]: plan[what] + by }));
        return button(`${what}-${verb}`, { whyNot: !next && whyNot, shortcut, "aria-label": `${label}: ${verb}`, onclick: () => table.revise(next) }, face);
      };
      const fewer = step(-1, "−", "fewer", "There is none to take back.");
      const more = step(1, "+", "more", "You have no rubies left for that, or no more is possible.", digit(place));
      return html("div", { class: "stepper" }, icon(sign), html("span", {}, label), fewer, html("b", {}, String(Number(plan[what]))), more);
    };
    const cost = price * (plan.droplet + plan.tubes + Number(plan.flask));
    return [
      RUBY_USES.filter(({ what }) => ways.some((way) => way[what])).map(stepper),
      button("confirm", { class: cost ? "main big" : "big", shortcut: "b", onclick: () => spend(plan) }, cost ? `Spend ${count(cost, "ruby", "rubies")}` : "Keep my rubies"),
    ];
  }

  return [
    asking(["Spend rubies? ", html("small", {}, `${price} each`)], explained("ruby", { class: "plain purse" }, amount("ruby", frame.players[0].rubies, "rubies")), hintButton(frame, table)),
    ways.length > MOST_WAYS_LISTED ? stepped() : html("div", { class: "options" }, ways.map(listed)),
  ];
}

const DECISIONS = { brew: brewing, choice: choosing, buy: shopping, rubies: spending, report: reporting };
