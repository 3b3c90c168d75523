// Where every point came from: a round's summary, the score sheet, and the final standings.

function roundSheet({ subject: round }) {
  const { players, done, card } = frame.summaries[round - 1] ?? frame.summaries.at(-1);
  const gains = (sign, label, causes) =>
    Object.entries(causes).map(([cause, n]) => html("li", {}, amount(sign, signed(n), label), " ", spaced(cause)));
  const chips = (how, names) => names.length > 0 && html("li", {}, `${how} `, names.map((name) => explained(name, {}, chip(name))));
  const account = (part, place) => {
    const gained = sum(Object.values(part.points));
    return html(
      "li",
      { class: "account" },
      html("h3", {}, html("span", { class: "who" }, playerName(frame.players[place])), html("span", { class: "change" }, `${part.score - gained} ${gained < 0 ? "−" : "+"} ${Math.abs(gained)} =`), amount("point", part.score, "points")),
      part.pot && html("p", { class: part.exploded && "exploded" }, spaced(part.pot)),
      html(
        "ul",
        { class: "gains" },
        gains("point", "points", part.points),
        gains("ruby", "rubies", part.rubies),
        gains("coin", "coins", part.coins),
        gains("droplet", "droplet steps", part.droplet),
        chips("bought", part.bought),
        chips("got", part.got),
        chips("gave up", part.gave_up),
      ),
    );
  };
  return [
    done ? `Round ${round} is over` : `Round ${round} so far`,
    card && html("p", { class: "aside" }, html("b", {}, card.title), " ", spaced(card.text)),
    html("ul", { class: "accounts" }, players.map(account)),
  ];
}

function scoreSheet() {
  const cells = (value) => frame.players.map((_, place) => html("td", {}, String(value(place))));
  const row = ({ round, done, players }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, button(`round-${round}`, { class: "plain", shortcut: digit(round - 1), onclick: () => openSheet("round", round) }, `Round ${round}`, !done && " so far")),
      cells((place) => sum(Object.values(players[place].points))),
    );
  return [
    "Points by round",
    html(
      "table",
      { class: "tally" },
      html("thead", {}, html("tr", {}, html("th", {}, unseen("Round")), frame.players.map((player) => html("th", { scope: "col" }, playerName(player))))),
      html("tbody", {}, frame.summaries.map(row)),
      html("tfoot", {}, html("tr", {}, html("th", { scope: "row" }, "Total"), cells((place) => frame.summaries.at(-1).players[place].score))),
    ),
    html("p", { class: "aside" }, "Tap a round to see where its points came from."),
  ];
}

function standings({ players, abandoned, ties }) {
  const ranked = [...players].sort((a, b) => a.rank - b.rank);
  const winners = ranked.filter((player) => player.rank === 1).map((player) => player.name);
  const best = Math.max(1, ranked[0].score);
  const row = (player) => {
    const bar = html("i");
    bar.style.width = `${(100 * player.score) / best}%`;
    const place = player.rank === 1 && !abandoned ? icon("crown", "winner") : html("span", { class: "rank" }, String(player.rank));
    return html("li", { class: player.rank === 1 && "winner" }, place, html("span", { class: "who" }, playerName(player)), html("b", { class: "total" }, String(player.score)), bar);
  };
  return [
    !abandoned && html("h2", { class: "verdict" }, winners.length > 1 ? `${winners.join(" and ")} share the win` : `Victory for ${winners[0]}`),
    html("ol", { class: "standings" }, ranked.map(row)),
    ties && html("p", { class: "ties" }, ties),
  ];
}
