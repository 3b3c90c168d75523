// The cauldron: the artwork is already in the page, and this lays pieces on it.

const placeOf = (space) => byId(`space${space}`).getAttribute("transform");
const spaceInWords = ({ coins, points, ruby }) => `${count(coins, "coin")}, ${count(points, "point")}${ruby ? " and a ruby" : ""}`;

function drawPot(player) {
  const pot = byId("pot");
  const layer = byId("pieces");
  const sameSeat = pot.dataset.player === player.name;
  const lying = new Map([...layer.children].map((node) => [node.dataset.piece, node]));
  let fresh = 0;
  for (const [name, space] of player.pieces) {
    const key = `${name}@${space}`;
    // A piece that stays is left alone, so only new ones drop in.
    if (lying.delete(key)) continue;
    const drawing = svg("use", { href: `#${name}`, class: sameSeat && "dropping" });
    drawing.style.animationDelay = `${90 * fresh++}ms`;
    const piece = svg("g", { "data-piece": key, "data-about": name, transform: placeOf(space) }, drawing);
    if (name === "droplet") layer.prepend(piece);
    else layer.append(piece);
  }
  for (const gone of lying.values()) gone.remove();

  const covered = new Set(player.pieces.map(([, space]) => space));
  [...byId("spaces").children].forEach((node, space) => node.classList.toggle("under", covered.has(space)));
  byId("trail").style.strokeDasharray = `${player.space.index} 99`;
  pot.dataset.player = player.name;
  pot.classList.toggle("exploded", player.exploded);
  byId("target-ring").setAttribute("transform", placeOf(player.space.index));
  byId("own-flask").setAttribute("href", player.flask ? "#flask" : "#flask-empty");
  byId("own-bowl").style.display = frame.bowl ? "" : "none";
  fill("overflow", player.bowl.map(([name, x, y]) => svg("use", { href: `#${name}`, "data-about": "bowl", transform: `translate(${x} ${y}) scale(.6)` })));
  const contents = player.pieces.map(([name]) => spaced(name)).join(", ");
  const flask = player.flask ? "full" : "empty";
  pot.setAttribute("aria-label", `${player.name}'s pot: ${contents}. Scoring space: ${spaceInWords(player.space)}. Flask ${flask}.`);
}
