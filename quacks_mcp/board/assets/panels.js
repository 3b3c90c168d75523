// The parts of the board that only show things.

const STATUS = { brewing: "brewing", committed: "has decided", stopped: "stopped", exploded: "exploded" };

const isYou = (player) => player === frame.players[0] && !watching;
const whose = (player) => (isYou(player) ? "Your" : `${player.name}'s`);
const playerName = (player) => [html("span", { class: "name" }, player.name), isYou(player) && html("span", { class: "you" }, "you")];

function heading(frame) {
  const title = frame.abandoned ? "Game abandoned" : frame.over ? "Game over" : [`Round ${frame.round} `, html("small", {}, `of ${frame.rounds}`)];
  return html("h1", {}, title);
}

function fortune({ card, over }) {
  return card && !over && explained("card", { class: "fortune" }, html("span", {}, html("b", {}, card.title), " ", spaced(card.text)));
}

function whites({ white, limit }) {
  const pip = (place) => html("i", { class: place >= limit ? "excess" : place < white && "full" });
  return html("span", { class: "whites", "aria-hidden": "true" }, range(Math.max(white, limit)).map(pip));
}

function payout({ coins, points, ruby }) {
  return html("span", { class: "payout" }, coins > 0 && amount("coin", coins, "coins"), amount("point", points, "points"), ruby && amount("ruby", 1, "ruby"));
}

function riskDial({ chance, text }) {
  const level = chance === 0 ? "safe" : chance < 0.34 ? "risky" : "dire";
  const arc = { d: "M8 48a40 40 0 1 1 80 0", pathLength: 100 };
  return explained(
    "risk",
    { class: `plain risk ${level}` },
    svg("svg", { viewBox: "0 0 96 54", "aria-hidden": "true" }, svg("path", arc), chance > 0 && svg("path", { ...arc, class: "filled", "stroke-dasharray": `${100 * chance} 200` })),
    html("b", {}, text),
    html("small", {}, "risk next draw"),
  );
}

function gauges(player, risk) {
  const brewing = player.status === "brewing" || player.status === "committed";
  const reading = (subject, label, ...shown) => explained(subject, { class: "plain reading" }, html("span", { class: "label" }, label), shown);
  const pays = brewing && player.drawn && isYou(player) ? "Stop now for" : `${whose(player)} space pays`;
  return [
    reading("burst", [`${whose(player)} whites `, html("b", {}, `${player.white} of ${player.limit}`)], whites(player)),
    reading("space", pays, payout(player.pays), player.pays.sum && html("small", {}, player.pays.sum)),
    player.exploded ? explained("burst", { class: "plain risk dire boom" }, icon("burst"), html("b", {}, "Exploded")) : risk && riskDial(risk),
  ];
}

function goods(player) {
  const flask = player.flask ? "full" : "empty";
  return [
    explained("ruby", {}, amount("ruby", player.rubies, "rubies")),
    explained("droplet", {}, amount("droplet", player.droplet, "droplet")),
    player.rats > 0 && explained("rat", {}, amount("rat", player.rats, "rats")),
    explained("flask", {}, icon(player.flask ? "flask" : "flask-empty", "flask"), flask),
  ];
}

const chipList = (chips) =>
  html("ul", { class: "chips" }, chips.map(([name, n]) => html("li", {}, explained(name, {}, chip(name), n > 1 && `×${n}`))));

function belongings(player, { tubes, decision }) {
  // When shopping, what counts is all that the next round starts with.
  const whole = decision?.kind === "buy" || decision?.kind === "rubies";
  const chips = Object.entries(whole ? player.owned : player.bag);
  const tube = (place) => explained(`tube${place + 1}`, { class: place < player.tubes ? "plain full" : "plain" }, icon("tube", `Test tube ${place + 1}`));
  const shelf = (label, ...things) => html("div", { class: "kept" }, html("h2", {}, label), things);
  return [
    html(
      "div",
      { class: "goods" },
      html("h2", {}, html("span", { class: "name" }, `${whose(player)} ${whole ? "chips" : "bag"}`), html("b", {}, String(sum(chips.map(([, n]) => n))))),
      goods(player),
    ),
    chipList(chips),
    Object.entries(player.piles).map(([label, names]) => shelf(label, chipList(names.map((name) => [name])))),
    tubes > 0 && shelf("Tubes", html("div", { class: "tubes" }, range(tubes).map(tube))),
    kit(player),
    alchemy(player),
  ];
}

function playerTab(player, place, viewed, view) {
  const name = html("span", { class: "who" }, playerName(player));
  const score = amount("point", `${player.estimated ? "about " : ""}${player.score}`, "points");
  if (!player.followed) return button(`player-${place}`, { class: player.estimated ? "player estimated" : "player", onclick: () => !watching && frame.real_table && openSheet("mend") }, name, score);
  const status = frame.over ? "" : STATUS[player.status];
  return button(
    `player-${place}`,
    { class: "player", "aria-pressed": String(place === viewed && !showsReview()), onclick: () => view(place) },
    name,
    score,
    html("span", { class: "brew" }, whites(player), unseen(`whites ${player.white} of ${player.limit},`), amount("coin", player.space.coins, "coins on the scoring space")),
    html("span", { class: `status ${player.status}` }, status),
  );
}
