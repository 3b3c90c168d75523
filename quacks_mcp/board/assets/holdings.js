// What expansions add to a player's belongings, and the actions that may be taken besides the open decision.

const MOST_ACTIONS_LISTED = 3; // with more, those of one effect share a button

function counterTokens({ name, words, value, tokens }) {
  const held = Object.entries(tokens).filter(([token]) => value.includes(token));
  const drawn = held.length > 0 && held.every(([, sign]) => sign);
  return explained(`counter-${name}`, { class: "plain tokens", "aria-label": drawn && words }, drawn ? held.map(([, sign]) => icon(sign)) : words);
}

function kit({ effects, counters }) {
  const portrait = ({ id, title, sign, spent }) =>
    explained(id, { class: spent ? "plain portrait spent" : "plain portrait" }, sign && icon(sign), html("span", {}, title, spent && unseen(", called already")));
  const shown = counters.filter((counter) => counter.shown);
  return effects.length + shown.length > 0 && html("div", { class: "kit" }, effects.map(portrait), shown.map(counterTokens));
}

const glassFace = ({ signs, label }) => [label && html("b", {}, label), signs.map((sign) => icon(sign))];

function glassRow({ glasses, essence, reach }) {
  const glass = (each, space) =>
    html("span", { class: `glass${space === essence ? " held" : ""}${space === reach ? " reached" : ""}` }, html("span", {}, glassFace(each)), html("small", {}, String(space)));
  return html("span", { class: "glasses", "aria-hidden": "true" }, glasses.map(glass));
}

function alchemy({ alchemy: flask }) {
  if (!flask) return null;
  const chips = [...new Set(flask.uses.map((use) => use.chip))];
  const buys = chips.includes(null) ? "can be spent now" : chips.length ? ["can be spent on drawing ", chips.map(chip)] : flask.spends && flask.reach !== null && "buys nothing now";
  const label = html("span", { class: "label" }, icon("essence"), html("b", {}, `${flask.title}:`), `${flask.essence} essence `, buys);
  return button("alchemy", { class: "plain alchemy", shortcut: "e", onclick: () => openSheet("alchemy") }, label, glassRow(flask), flask.outlook && html("span", { class: "outlook" }, spaced(flask.outlook)));
}

function alchemySheet() {
  const player = frame.players[viewed];
  const flask = player.alchemy;
  if (!flask) return ["The alchemist's flask", html("p", {}, "No patient has been picked yet.")];
  const glass = ({ words }, space) => space > 0 && html("li", { class: space === flask.essence && "held" }, html("b", {}, String(space)), capital(spaced(words)));
  return [
    `${whose(player)} essence: ${flask.essence}`,
    html("p", {}, meaning(flask.patient)),
    flask.uses.length > 0 && [html("h3", {}, "What it can buy"), html("ul", { class: "fine" }, flask.uses.map(({ words }) => html("li", {}, spaced(words))))],
    html("h3", {}, "The glass on each space"),
    flask.outlook && html("p", {}, spaced(flask.outlook), " Each neighbour who explodes adds 1."),
    html("ol", { class: "glass-list" }, flask.glasses.map(glass)),
    html("p", { class: "aside" }, meaning("counter-essence")),
  ];
}

/** By the effect that offers them. */
const actionGroups = ({ optional = [] }) => [...new Set(optional.map(({ by }) => by))].map((by) => optional.filter((action) => action.by === by));

function optionalActions(decision, table) {
  const groups = decision.optional?.length > MOST_ACTIONS_LISTED ? actionGroups(decision) : (decision.optional ?? []).map((action) => [action]);
  const offer = (group, place) => {
    const [{ by, title, signs }] = group;
    const shortcut = "zxcn"[place];
    if (group.length === 1) return optionButton(group[0], shortcut, table);
    const style = `option${advised(table, "choose", ({ option }) => group.some(({ id }) => id === option))}`;
    return button(`actions-${by}`, { class: style, shortcut, onclick: () => openSheet("actions", by) }, signs.slice(0, 1).map((sign) => icon(sign)), html("span", {}, `${title}: ${group.length} ways…`));
  };
  return groups.length > 0 && html("div", { class: groups.length < 3 && wordy(groups.flat()) ? "options optional wordy" : "options optional", role: "group", "aria-label": "You may also" }, groups.map(offer));
}

function actionsSheet({ subject }) {
  const group = actionGroups(frame.decision ?? {}).find(([{ by }]) => by === subject) ?? [];
  const closing = { ...table, move: (...move) => (byId("sheet").close(), table.move(...move)) };
  return [group[0]?.title ?? "That is no longer possible", html("div", { class: "options wordy" }, group.map((action, place) => optionButton(action, digit(place), closing)))];
}
