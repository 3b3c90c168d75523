// The parts of the board that only show things.

const STATUS = { brewing: "brewing", committed: "has decided", stopped: "stopped", exploded: "exploded" };
const range = (length) => Array.from({ length }, (_, place) => place);

function heading(frame) {
  const state = (round) => ((frame.over && !frame.abandoned) || round < frame.round ? "past" : round === frame.round ? "now" : null);
  return [
    html("h1", {}, frame.abandoned ? "Game abandoned" : frame.over ? "Game over" : [`Round ${frame.round} `, html("small", {}, `of ${frame.rounds}`)]),
    html("span", { class: "rounds", "aria-hidden": "true" }, range(frame.rounds).map((n) => html("i", { class: state(n + 1) }))),
    html("span", { class: "title" }, frame.title),
  ];
}

function fortune({ card, over }) {
  return card && !over && html("p", {}, html("b", {}, card.title), " ", spaced(card.text));
}

function whites({ white, limit }) {
  const pip = (place) => html("i", { class: place >= limit ? "excess" : place < white && "full" });
  return html("span", { class: "whites", "aria-hidden": "true" }, range(Math.max(white, limit)).map(pip));
}

function payout({ coins, points, ruby }) {
  return [amount("coin", coins, "coins"), amount("point", points, "points"), ruby && amount("ruby", 1, "ruby")];
}

function riskDial({ chance, text }) {
  const level = chance === 0 ? "safe" : chance < 0.34 ? "risky" : "dire";
  const arc = { d: "M8 48a40 40 0 1 1 80 0", pathLength: 100 };
  return html(
    "div",
    { class: `risk ${level}` },
    svg("svg", { viewBox: "0 0 96 54", "aria-hidden": "true" }, svg("path", arc), chance > 0 && svg("path", { ...arc, class: "filled", "stroke-dasharray": `${100 * chance} 200` })),
    html("b", {}, text),
    html("small", {}, "risk next draw"),
  );
}

function gauges(player, risk) {
  const brewing = player.status === "brewing" || player.status === "committed";
  return [
    html(
      "div",
      { class: "readings" },
      html("div", {}, html("h2", {}, "Whites ", html("b", {}, `${player.white} of ${player.limit}`)), whites(player)),
      html("div", { class: "payout" }, html("h2", {}, brewing ? "Stop now for" : "Scoring space"), payout(player.space)),
      player.covered && html("small", { class: "covered" }, "Blue covers an explosion: points and coins are both paid"),
    ),
    player.exploded ? html("div", { class: "risk dire boom" }, icon("burst"), html("b", {}, "Exploded")) : risk && riskDial(risk),
  ];
}

function bag(player, { tubes, decision }) {
  // When shopping, what counts is all that the next round starts with.
  const whole = decision?.kind === "buy" || decision?.kind === "rubies";
  const chips = Object.entries(whole ? player.owned : player.bag);
  const size = chips.reduce((sum, [, n]) => sum + n, 0);
  const tube = (reward, place) => html("span", { class: place < player.tubes && "full" }, icon("tube", `Tube ${place + 1}: ${spaced(reward)}`));
  return [
    html("h2", {}, whole ? "Bag and pot together " : "In the bag ", html("b", {}, count(size, "chip"))),
    html("ul", { class: "chips" }, chips.map(([name, n]) => html("li", {}, chip(name), `×${n}`))),
    player.aside.length > 0 && [html("h2", {}, "Beside the pot"), html("ul", { class: "chips" }, player.aside.map((name) => html("li", {}, chip(name))))],
    tubes.length > 0 && [
      html("h2", {}, "Test tubes ", html("b", {}, player.tubes < tubes.length ? `next pays ${spaced(tubes[player.tubes])}` : "all full")),
      html("div", { class: "tubes" }, tubes.map(tube)),
    ],
  ];
}

function playerCard(player, place, viewed, view) {
  const top = html("span", { class: "top" }, html("b", { class: "name" }, player.name), amount("point", player.score, "points"));
  if (!player.followed) return html("div", { class: "player" }, top);
  return button(
    `player-${place}`,
    { class: "player", "aria-pressed": String(place === viewed), title: `Look into ${player.name}'s pot`, onclick: () => view(place) },
    top,
    html("span", { class: "brew" }, whites(player), unseen(`${player.white} white,`), html("span", { class: `status ${player.status}` }, STATUS[player.status])),
    html(
      "span",
      { class: "goods" },
      amount("coin", player.space.coins, "coins on the scoring space"),
      amount("ruby", player.rubies, "rubies"),
      amount("droplet", player.droplet, "droplet"),
      player.rats > 0 && amount("rat", player.rats, "rats"),
      icon(player.flask ? "flask" : "flask-empty", player.flask ? "full flask" : "empty flask"),
    ),
  );
}

function books(frame) {
  const price = ([name, coins]) => html("li", {}, chip(name), amount("coin", coins, "coins"));
  const book = ({ title, text, prices }) =>
    html("div", {}, html("h2", {}, html("b", {}, title)), html("p", {}, spaced(text)), html("ul", { class: "chips" }, Object.entries(prices).map(price)));
  return frame.books.map(book);
}
