"""Enters a game that `relay.watch` has seen on a real table's page, as the person in seat 0 would."""

from app_host import taps_to_spend
from relay import Relay

CHIPS = {"chip", "offered", "bought"}
EXTRAS = {"choose", "question", "flask"}
LOOK = """() => ({
  round: Number(document.querySelector("h1").innerText.match(/\\d/)?.[0]),
  keys: Object.fromEntries(
    [...document.querySelectorAll("#decision button[data-key]")].map((each) => [each.dataset.key, each.innerText])),
  question: document.querySelector("#decision h2")?.innerText,
  reminder: document.querySelector(".to-do")?.innerText,
})"""


class Teller(Relay):
    """Gets a table through a round without the page."""

    async def tell_round(self, number):
        """In the last one, as far as the final scores."""
        round_ = self.rounds[number - 1]
        while self.player.state["round"] == number and (number < 9 or round_.acts):
            tool, arguments = await self._next_call(round_)
            await self.player.call(tool, **arguments)


class Tapper:
    def __init__(self, board):
        self.board = board
        self.reminders = []  # those shown in the last round played

    def play(self, number, round_):
        """Yields the kind of each tap."""
        self.reminders = []
        while True:
            page = self.board.frame.evaluate(LOOK)
            if page["round"] != number or "enter" in page["keys"]:
                assert not round_.acts, round_.acts
                return
            self.reminders += [page["reminder"]] if page["reminder"] else []
            assert self.board.hidden() == [], page
            for kind, key in self._next_taps(page, round_):
                self.board.tap(key)
                yield kind

    def _next_taps(self, page, round_):
        keys, acts, seen = page["keys"], round_.acts, round_.seen
        asked = {key.split("-")[0] for key in keys}
        if acts and acts[0].kind == "die" and "die" in asked:
            return [("die", f"die-{acts.popleft().value}")]
        if "die-none" in keys:
            return [("die", "die-none")]
        if "rats" in asked:
            leader = max(seen["scores"].values())
            spans = [(key, text.split("\n")[0].replace("\u2013", " ").split()) for key, text in keys.items()]
            return [("rats", next(key for key, span in spans if leader <= int(span[-1])))]
        if "neighbour_blacks" in asked:
            own = self.board['#pieces [data-piece^="black"]'].count()
            blacks = seen["neighbour_blacks"]
            told = [0 if n < own else min(n, own + (len(blacks) == 1)) for n in blacks]
            return [("blacks", f"neighbour_blacks-{'-'.join(map(str, told))}")]
        for fact in asked & {"lowest", "neighbour_exploded"}:
            return [("question", f"{fact}-{'yes' if seen[fact] else 'no'}")]
        return self._taps_of(acts.popleft(), keys)

    def _taps_of(self, act, keys):
        if act.kind == "buy":
            for chip in act.value.chips:
                yield "bought", f"ware-{chip}"
            if self.board[".shop"].count():  # a basket that can hold no more is bought at once
                yield "buy", "confirm"
        elif act.kind == "rubies":
            ways = sum(key.startswith("way-") for key in keys) or 99
            yield from [("rubies", key) for key in taps_to_spend(act.value, ways)]
        elif act.kind == "choose" and act.value.option == "coins" and "ware-orange1" in keys:
            return  # shopping says so
        elif act.kind == "choose":
            yield "choose", f"option-{act.value.option}"
        elif act.kind in ("stop", "flask"):
            yield act.kind, act.kind
        else:
            yield act.kind, f"{'drew' if act.kind == 'chip' else act.kind}-{act.value}"
