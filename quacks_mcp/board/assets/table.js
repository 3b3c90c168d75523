// A real table: the person says what happened, one tap for each fact.

const shop = (frame) => frame.books.flatMap((book) => Object.keys(book.prices));

const offersPoints = ({ real_table: real }) => Number.isInteger(real?.points_instead);

let entering = Promise.resolve();

/** People tap faster than a slow network answers, and a lost chip would spoil the odds, so taps queue up. */
function enterChip(name) {
  const { round } = frame;
  const enter = () =>
    frame.decision?.by_hand && frame.round === round ? move("report", { chips: [name] }) : notify(`${capital(spaced(name))} was not entered: this comes first.`, "problem");
  entering = entering.then(() => attending).then(enter);
}

function chipPad(frame, table) {
  const { by_hand: inBag, why_not: whyNot } = frame.decision;
  const unsure = frame.real_table.doubt ? shop(frame) : [];
  // Chips that are all drawn keep their places, or a quick thumb would land on the wrong one.
  const names = [...new Set([...Object.keys(frame.players[0].owned), ...unsure])];
  const gone = (name) => ![...inBag, ...unsure].includes(name) && `No ${name} is left in your bag. "Scores and slips" can add one.`;
  const drew = (name, place) => button(`drew-${name}`, { whyNot: whyNot.draw || gone(name), shortcut: digit(place), onclick: () => enterChip(name) }, chip(name));
  return [
    asking("Tap each chip that you draw"),
    html("div", { class: `pad${advised(table, "draw_chip")}` }, names.map(drew)),
  ];
}

function answerButton({ id, text, signs, note, arguments: facts }, fact, table, attributes) {
  const label = [signs.map((sign) => (text ? icon(sign) : chip(sign))), text && html("span", {}, capital(spaced(text)), note && html("small", {}, spaced(note)))];
  return button(`${fact}-${id}`, { onclick: () => table.move("report", facts), ...attributes }, label);
}

/** Other printings have other titles, so a search looks through those too. */
function cardPicker({ answers, question }, table) {
  const wanted = (table.draft?.search ?? "").trim().toLowerCase();
  const titled = (answer) => ({ ...answer, text: [answer.text, ...answer.also].find((title) => title.toLowerCase().includes(wanted)) });
  const found = answers.map(titled).filter(({ text }) => text);
  const search = html("input", { id: "search", type: "search", placeholder: "Find", "aria-label": "Find a card by its title", "aria-keyshortcuts": "/", autocomplete: "off" });
  actions.set("search", () => found.length === 1 && table.move("report", found[0].arguments));
  return [asking(question, search), html("div", { class: "cards" }, found.map((answer) => answerButton(answer, "card", table)))];
}

/** One question at a time, but one report: the table is asked only once. */
function lotPicker({ lots }, table) {
  const picked = table.draft?.picked ?? [];
  const { question, answers: every } = lots[picked.length];
  const answers = every.filter((answer) => !picked.some((facts) => JSON.stringify(facts) === JSON.stringify(answer.arguments)));
  function pick(...more) {
    const all = [...picked, ...more];
    if (all.length < lots.length) return table.revise({ picked: all });
    const report = {};
    for (const [fact, names] of all.flatMap(Object.entries)) report[fact] = [...(report[fact] ?? []), ...names];
    return table.move("report", Object.keys(report).length ? report : { option: "skip" });
  }
  const offer = (answer, place) => answerButton(answer, "lot", { move: (_, facts) => pick(facts) }, { class: "option", shortcut: digit(place) });
  const skip = () => pick(...lots.slice(picked.length).filter((lot) => lot.answers[0].id === every[0].id).map(() => ({})));
  return [asking(question, button("skip", { class: "quiet", shortcut: "k", onclick: skip }, "Skip")), optionList(answers, offer)];
}

function numberField(name, label, value) {
  return html("label", { class: "field" }, label, html("input", { type: "number", inputmode: "numeric", min: 0, max: 999, name, value, "data-key": `${name} ${value}` }));
}

const scoreField = (player, known) => numberField(`score ${player.name}`, html("span", { class: "name" }, player.name), known ? player.score : "");

/** The numbers that were typed into a part of the page, by the name of their field. */
function typedInto(id) {
  const changed = [...byId(id).querySelectorAll("input[type=number]")].filter((field) => field.value !== field.defaultValue && field.value !== "");
  return changed.every((field) => field.reportValidity()) ? changed.map((field) => [field.name, field.valueAsNumber]) : [];
}

const among = (typed, kind) => Object.fromEntries(typed.filter(([name]) => name.startsWith(`${kind} `)).map(([name, n]) => [name.slice(kind.length + 1), n]));

function finalScores({ question, about }, table) {
  const enter = () => {
    const scores = among(typedInto("decision"), "score");
    return Object.keys(scores).length ? table.move("report", { scores }) : notify("Type at least one score first.", "why");
  };
  return [
    asking(question),
    html("div", { class: "fields" }, frame.players.filter(({ name }) => about.includes(name)).map((player) => scoreField(player, false))),
    button("enter", { class: "main big", onclick: enter }, "Enter the scores"),
  ];
}

function reporting({ decision }, table) {
  const { fact, question, answers } = decision;
  if (fact === "card") return cardPicker(decision, table);
  if (fact === "lots") return lotPicker(decision, table);
  if (fact === "scores") return finalScores(decision, table);
  const layout = { rats: "numbers", offered: "pad", chips: "pad" }[fact];
  const offer = (answer, place) => answerButton(answer, fact, table, { class: !layout && "option", shortcut: digit(place) });
  return [asking(spaced(question)), layout ? html("div", { class: layout }, answers.map(offer)) : optionList(answers, offer)];
}

function tableNotes({ reminders, noted, over, real_table: { notices, doubt, assumed } }) {
  const aside = [...noted, ...notices, doubt, ...(over ? assumed.map((line) => `${line}.`) : [])].filter(Boolean);
  return [
    reminders.length > 0 && html("p", { class: "to-do" }, capital(spaced(reminders.join("; "))), "."),
    aside.length > 0 && html("p", { class: "heard" }, spaced(aside.map(capital).join(" "))),
  ];
}

function tableTools(frame, table) {
  const { decision, step } = frame;
  const { unrolled } = frame.real_table;
  if (decision?.lots && !step) return null;
  const face = (answer) => answerButton({ ...answer, text: "" }, "die", table, { "aria-label": `I rolled: ${spaced(answer.text)}` });
  const skip = () => table.move("report", { option: "skip" });
  return [
    unrolled && html("div", { class: "strip" }, html("span", {}, "Furthest pot? Tap your roll"), unrolled.map(face)),
    html(
      "div",
      { class: "row tools" },
      button("undo", { class: "quiet", shortcut: "u", whyNot: !step && "Nothing has been entered yet.", onclick: () => table.move("correct", { undo: 1 }) }, "Undo"),
      button("mend", { class: "quiet", shortcut: "m", onclick: () => openSheet("mend") }, "Scores and slips", frame.real_table.assumed.length > 0 && html("span", { class: "badge" }, `${frame.real_table.assumed.length} assumed`)),
      decision?.kind === "report" && !decision.lots && button("skip", { class: "quiet", shortcut: "k", onclick: skip }, "Skip"),
    ),
  ];
}

function mendSheet() {
  const [own] = frame.players;
  const friends = frame.players.filter((player) => !player.followed);
  const correct = (facts) => table.move("correct", facts);

  async function save() {
    const typed = typedInto("sheet");
    const scores = among(typed, "score");
    const facts = Object.fromEntries(typed.filter(([name]) => !name.includes(" ")));
    const counters = among(typed, "counter");
    if (Object.keys(counters).length) facts.counters = counters;
    if (!typed.length) return;
    byId("sheet").close();
    if (Object.keys(facts).length) await correct(facts);
    if (Object.keys(scores).length) await table.move("report", { scores });
  }

  const countField = ({ name, label, value }) => !Array.isArray(value) && numberField(`counter ${name}`, `Your ${label}`, value);
  const tokenSwitches = ({ name, label, value, tokens }) => {
    const flip = (token) => correct({ counters: { [name]: Object.keys(tokens).filter((each) => value.includes(each) !== (each === token)) } });
    const one = ([token, sign]) => button(`${name}-${token}`, { class: "switch", "aria-pressed": String(value.includes(token)), onclick: () => flip(token) }, sign && icon(sign), token);
    return Array.isArray(value) && [html("h3", {}, `The ${label} that you hold`), html("div", { class: "row" }, Object.entries(tokens).map(one))];
  };
  const change = (how) => (name) => button(`${how}-${name}`, { "aria-label": `${capital(how)} ${spaced(name)}`, onclick: () => correct({ [how]: [name] }) }, icon(name), how === "remove" && `×${own.owned[name]}`);
  return [
    "Scores and slips",
    html("div", { class: "fields" }, friends.map((friend) => scoreField(friend, !friend.estimated))),
    html("div", { class: "fields" }, ["score", "rubies", "droplet", "rats"].map((name) => numberField(name, `Your ${name}`, own[name])), own.counters.map(countField), numberField("round", "Round", frame.round), frame.decision?.kind === "buy" && numberField("coins", "Your coins", frame.decision.coins)),
    html("div", { class: "row" }, button("enter", { class: "main", onclick: save }, "Save the numbers"), button("set-flask", { onclick: () => correct({ flask: !own.flask }) }, own.flask ? "Empty my flask" : "Fill my flask")),
    own.counters.map(tokenSwitches),
    frame.real_table.assumed.length > 0 && [html("h3", {}, "Assumed"), html("ul", { class: "fine" }, frame.real_table.assumed.map((line) => html("li", {}, spaced(line))))],
    frame.real_table.lots.map(({ question, answers }) => [html("h3", {}, question), html("div", { class: answers[0].also ? "cards" : "options" }, answers.map((answer) => answerButton(answer, "late", table, { class: !answer.also && "option" })))]),
    html("h3", {}, "Add a chip to your bag"),
    html("div", { class: "pad small" }, [...new Set([...Object.keys(own.owned), ...shop(frame)])].sort().map(change("add"))),
    html("h3", {}, "Take one out"),
    html("div", { class: "pad small" }, Object.keys(own.owned).map(change("remove"))),
    frame.real_table.doubt && html("div", { class: "row" }, button("chips-right", { class: "main", onclick: () => correct({ owned: frame.real_table.counted }) }, "These are all my chips")),
    notice?.kind === "problem" && html("p", { class: "warning", role: "alert" }, notice.text),
  ];
}

document.addEventListener("input", ({ target }) => target.id === "search" && table.revise({ search: target.value }));
document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Enter" || !target.matches("input")) return;
  if (target.id === "search") actions.get("search")();
  else target.closest("#decision, #sheet").querySelector('[data-key="enter"]').click();
});
