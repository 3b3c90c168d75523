"""From one reading of a description to all that a game needs, noting what is assumed."""

from dataclasses import replace

from quacks_engine import TRACK, Chip, Game, SeatFacts, View, write_space
from quacks_engine.chips import BLACK, ORANGE1, WHITE
from quacks_engine.formats import moment
from quacks_engine.formats.position import impossible
from quacks_engine.supply import OPENS_IN
from quacks_engine.text.amounts import plural
from quacks_engine.track import LAST_SPACE
from quacks_mcp.server.described.account import Account
from quacks_mcp.server.described.description import USUAL_SCORES, Case
from quacks_mcp.server.described.listed import whites_of, without, write_chips
from quacks_mcp.server.described.rivals import Rival


class Facts:
    """Raises a refusal that gives the reason, if the facts cannot hold."""

    def __init__(self, account: Account, case: Case) -> None:
        self.account, self.told, self.case = account, account.told, case
        self.assumed = [*account.notes, *case.notes]
        self.position = replace(account.table, round=case.round)
        self.own = self._own_facts()
        self.assumed += [] if account.question == "patient" else account.boxes.untold(self.own, account.rules)
        self.rivals = self._rival_facts()
        self._assume_rats()
        self._assume_droplet()
        self.view = self._still(self.own)
        self._check_chips(self.view)

    def build(self, own: SeatFacts, phase: str = "brewing") -> Game:
        game = self.arrange(own, phase)
        game.resume()
        return game

    def arrange(self, own: SeatFacts, phase: str) -> Game:
        """The game before anything follows from the facts."""
        game = self._arrange(own, self.rivals, phase)
        for seat, rival in enumerate(self.account.rivals, 1):
            if rival.exploded:
                moment.mark_exploded(game, seat)
        return game

    def _arrange(self, own: SeatFacts, rivals: list[SeatFacts], phase: str = "brewing") -> Game:
        position = replace(self.position, seats=[own, *rivals], phase=phase)
        game = position.arrange(events=False)
        if self._is_last_unknown():
            moment.rule_out_flask(game, 0)
        return game

    def _is_last_unknown(self) -> bool:
        return 0 < self.case.unlisted == len(self.case.pot)

    def _own_facts(self) -> SeatFacts:
        told, case, account = self.told, self.case, self.account
        assert case.owned is not None
        if extra := without(case.pot, case.owned):
            chip = extra[0]
            way = "" if chip.white else ". Add it to bought or owned, if you have gained it"
            impossible(f"the pot holds {case.pot.count(chip)} {chip}, of {case.owned.count(chip)} owned{way}")
        flask = told.flask if told.flask is not None or not account.pot.flasked else False
        for fact, usual in [
            (told.books, "set 1 books"),
            (told.fortune if not account.brewed else "", "no fortune card in effect"),
            (flask, "flask full"),
            (told.rubies, "1 ruby"),
        ]:
            self.assumed += [usual] if fact is None else []
        return replace(
            account.own,
            name="You",
            pot=case.pot,
            bowl=account.own.bowl if case.pot else (),  # after brewing, its chips are just owned
            owned=case.owned + account.outside,
            scoring_space=case.space,
            score=self._score(),
            rubies=1 if told.rubies is None else told.rubies,
            droplet=told.droplet or 0,
            tubes=told.tubes or 0,
            rats=told.rats or 0,
            flask=flask is not False,
        )

    def _score(self) -> int:
        told, lead = self.told, self.told.lead or 0
        if told.score is not None:
            return told.score
        usual = USUAL_SCORES[self.case.round - 1 + self.account.brewed]
        score = max(told.rival_scores) + lead if told.rival_scores else max(usual + lead // 2, lead, 0)
        self.assumed += [] if told.rival_scores and lead else [f"your score {score}"]
        return score

    def _rival_facts(self) -> list[SeatFacts]:
        told, rivals = self.told, self.account.rivals
        # Those whose scores were not told stand level with the asker, or with the rival that `lead` is against.
        level = (
            min(self.own.score, max(told.rival_scores))
            if told.rival_scores
            else self.own.score - (told.lead or 0)
        )
        if level < 0:
            impossible(f"with {plural(self.own.score, 'point')} you cannot lead by {told.lead}")
        if untold := len(rivals) - len(told.rival_scores):
            where = "level with you on points" if level == self.own.score else f"on {plural(level, 'point')}"
            self.assumed.append(f"{plural(untold, 'more rival' if told.rival_scores else 'rival')}, {where}")
        alike = [rival.name for rival in rivals if rival.bought is None]
        if alike:
            who = "rivals with bags" if len(alike) == len(rivals) else f"{' and '.join(alike)} with a bag"
            stopped = any([rival.spaces for rival in rivals])
            self.assumed.append(f"{who} like yours" + (", stopped on those spaces" if stopped else ""))
        if self.own.patient or self.own.counters:
            same = [*(["patient"] if self.own.patient else []), *self.own.counters]
            self.assumed.append(f"rivals have the same {' and '.join(same)}")
        seats = []
        for rival, space in zip(rivals, self.case.rival_spaces, strict=True):
            start = [*self.account.starting(self.case.round), *self._purchases(rival)]
            seats.append(
                SeatFacts(
                    rival.name,
                    followed=False,
                    pot=rival.pot,
                    owned=[*start, *without(rival.pot, start)],
                    scoring_space=space,
                    stopped=rival.exploded,
                    patient=self.own.patient,
                    counters=self.own.counters,
                    score=self._before_brewing(level if rival.score is None else rival.score),
                )
            )
        return seats

    def _purchases(self, rival: Rival) -> tuple[Chip, ...]:
        """People name a rival's notable chips, so a short list is made up to the length of the asker's."""
        if not rival.bought:
            return ()
        own = without(self.case.owned or (), self.account.starting(self.case.round))
        named = [chip.colour for chip in rival.bought]
        more = [chip for chip in own if chip.colour not in (*named, WHITE, BLACK)]
        more = more[: max(0, len(own) - len(rival.bought))]
        self.assumed += [f"{rival.name} also owns {write_chips(more)}, as you do"] if more else []
        return (*rival.bought, *more)

    def _before_brewing(self, score: int) -> int:
        """The search adds this round's points to a rival's score, and by step E the asker has counted them."""
        gained = USUAL_SCORES[self.case.round] - USUAL_SCORES[self.case.round - 1]
        return max(0, score - gained) if self.account.brewed else score

    def _assume_rats(self) -> None:
        if self.told.rats is not None or self.case.round == 1:
            return
        if not self.own.pot and self.account.question not in ("brew", "choice", "offer"):
            return
        if self.account.brewed:  # the scores have moved on since the rats were counted
            self.assumed.append("no rats")
            return
        self.own.rats = replace(self.position, seats=[self.own, *self.rivals]).rats_due()[0]
        if self.own.scoring_space is not None:
            self.own.rats = max(0, min(self.own.rats, self._head_start() - self.own.droplet))
        rats = self.own.rats
        self.assumed.append(f"{plural(rats, 'rat')}, from the scores" if rats else "no rats")

    def _assume_droplet(self) -> None:
        own = self.own
        if own.scoring_space is not None and own.pot:
            if self.told.droplet is None:
                own.droplet = max(0, self._head_start() - own.rats)
            pot = self._still(own).pot
            least = min(own.droplet + own.rats + sum([chip.value for chip in pot]), LAST_SPACE) + 1
            if own.scoring_space < least:
                impossible(f"with that droplet and rats the chips reach at least {write_space(TRACK[least])}")
        elif own.scoring_space is not None and not self.account.brewed:
            impossible("nothing is drawn, so there is no scoring space yet. Give pot, or white")
        if self.told.droplet is None:
            self.assumed.append(f"droplet at {own.droplet}" + (", from your space" if own.droplet else ""))

    def _head_start(self) -> int:
        """Where the pot must have begun, to reach the scoring space that was given."""
        return self._still(replace(self.own, droplet=0, rats=0)).brew().start

    def _still(self, own: SeatFacts) -> View:
        """A followed rival who has yet to draw holds the round still, whatever becomes of this pot."""
        game = self._arrange(own, [SeatFacts("Rival", owned=[ORANGE1])])
        game.resume()
        return View(game, 0)

    def _check_chips(self, view: View) -> None:
        for chip in view.owned:
            if view.round < OPENS_IN.get(chip.colour, 0):
                impossible(f"nobody owns {chip.colour} before round {OPENS_IN[chip.colour]}")
        usual = whites_of(self.account.starting(self.case.round))
        if whites_of((*(self.case.owned or ()), *self.account.outside)) != usual:
            self.assumed.append(f"your whites as given, though this round usually has {write_chips(usual)}")
        if self.account.brewed or not view.pot or view.exploded:
            return
        if self._is_last_unknown():
            if view.flask:
                self.assumed.append(
                    "the last chip was not white (to weigh the flask, give that white as pot)"
                )
        elif self.own.scoring_space is not None or self.case.unlisted:
            self.assumed.append(f"{view.pot[-1].name} drawn last")
        elif any([_asks(view, chip) for chip in view.pot[:-1]]):
            self.assumed.append("no white put back from the pot as listed")
        if self.case.unlisted and self.own.scoring_space is None:
            self.assumed.append("your scoring space as those chips reach it")


def _asks(view: View, chip: Chip) -> bool:
    """Whether its action is a choice, which a listed pot is taken to have declined."""
    return not chip.white and view.books[chip.colour].acts_when_drawn and bool(view.books[chip.colour].prompt)
