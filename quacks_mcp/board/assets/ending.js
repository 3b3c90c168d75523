// The standings, and how the chance of winning rose and fell.

function standings({ players, abandoned }) {
  const ranked = [...players].sort((a, b) => a.rank - b.rank);
  const winners = ranked.filter((player) => player.rank === 1).map((player) => player.name);
  const best = Math.max(1, ranked[0].score);
  const row = (player) => {
    const bar = html("i");
    bar.style.width = `${(100 * player.score) / best}%`;
    const place = player.rank === 1 && !abandoned ? icon("crown", "winner") : html("span", { class: "rank" }, String(player.rank));
    return html("li", { class: player.rank === 1 && "winner" }, place, html("span", { class: "name" }, player.name), html("b", {}, String(player.score)), bar);
  };
  return [
    !abandoned && html("h2", { class: "verdict" }, winners.length > 1 ? `${winners.join(" and ")} share the win` : `Victory for ${winners[0]}`),
    html("ol", { class: "standings" }, ranked.map(row)),
  ];
}

function graph({ chances, rounds, players }) {
  const x = (played) => 36 + (256 * played) / rounds;
  const y = (chance) => 108 - 100 * chance;
  const line = chances.map(([played, chance]) => `${x(played)},${y(chance)}`).join(" ");
  const atRounds = chances.filter(([played]) => Number.isInteger(played));
  const level = (chance) => [
    svg("line", { x1: x(0), x2: x(rounds), y1: y(chance), y2: y(chance) }),
    svg("text", { x: x(0) - 6, y: y(chance) + 3, "text-anchor": "end" }, `${100 * chance}%`),
  ];
  const label = `Chance of winning, round by round: ${atRounds.map(([, chance]) => `${Math.round(100 * chance)}%`).join(", ")}`;
  return [
    html("h2", {}, `${players[0].name}'s chance of winning, by round`),
    svg(
      "svg",
      { class: "graph", viewBox: "0 0 300 126", role: "img", "aria-label": label },
      [0, 0.5, 1].map(level),
      range(rounds).map((round) => svg("text", { x: x(round + 0.5), y: 122, "text-anchor": "middle" }, String(round + 1))),
      svg("polygon", { points: `${x(chances[0][0])},${y(0)} ${line} ${x(chances.at(-1)[0])},${y(0)}` }),
      svg("polyline", { points: line }),
      atRounds.map(([played, chance]) => svg("circle", { cx: x(played), cy: y(chance), r: 2.6 }, svg("title", {}, `${Math.round(100 * chance)}%`))),
    ),
  ];
}

const ending = (frame) => [standings(frame), frame.chances?.length > 1 && graph(frame)];
