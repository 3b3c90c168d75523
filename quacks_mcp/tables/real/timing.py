"""Which round each fact of a report belongs to, and whether its step is still to come or has gone by."""

from contextlib import suppress
from dataclasses import replace

from quacks_engine import TABLE, Game, Refusal, View
from quacks_engine.supply import LAST_ROUND
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real import glances
from quacks_mcp.tables.real.answers import fact_wanted, question_of
from quacks_mcp.tables.real.assumptions import Assumed
from quacks_mcp.tables.real.followed import late_key
from quacks_mcp.tables.real.follower import Follower
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.moment import (
    before_card,
    followed_seats,
    friends_of,
    has_brewed,
    has_drawn,
    passed,
    reached,
)
from quacks_mcp.tables.real.needs import need_of
from quacks_mcp.tables.real.told import CLOSING, FLASK_USED, NO_CARD, NO_ROLL, OPENING, Told
from quacks_mcp.tables.real.trials import draws_due

_SPENDING = {"bought": "purchase is", "spent": "rubies are"}
_PLACING = ("brew_choice", "peek", "draw")


Stage = tuple[int, bool]  # a round, and whether after its brewing


def sort_facts(game: Game, heard: Heard, seat: int, told: Told) -> tuple[list[tuple[str, Told]], list[Told]]:
    """Those that are late, by `late_key`, and the rest in order. `told.round` is 0 unless one was named."""
    sorter = _Sorter(game, heard, seat, told.copy())
    return sorter.late, sorter.sort()


def choice_stages(
    game: Game, assumed: list[Assumed], seat: int, round_: int, *, named: bool
) -> tuple[set[Stage], set[Stage]]:
    """Where an option that came late may belong: in this round, and failing that in an earlier one."""
    brewed = round_ < game.round or has_brewed(game, seat)
    open_ = [each for each in assumed if each.fact not in ("bought", "spent")]
    present = {(each.round, each.closing) for each in open_ if each.round == round_}
    earlier = {(1, False) for each in open_ if each.about == "patient"}
    if not named:
        last = [each for each in open_ if each.round == round_ - 1]
        earlier |= {
            (each.round, each.closing) for each in last if each.fact in ("option", "offered") or not brewed
        }
    if game.content.expansions:  # optional actions leave no assumption behind
        present |= {(round_, False), (round_, brewed)}
        if not (named or brewed) and round_ > 1:
            earlier |= {(round_ - 1, False), (round_ - 1, True)}
    return present, earlier


class _Sorter:
    def __init__(self, game: Game, heard: Heard, seat: int, told: Told) -> None:
        self.game, self.heard, self.seat, self.told = game, heard, seat, told
        self.view, self.named = View(game, seat), told.round
        self.brewed, self.drawn = has_brewed(game, seat), has_drawn(game, seat)
        self.late: list[tuple[str, Told]] = []

    def sort(self) -> list[Told]:
        game, told = self.game, self.told
        if told.card is not None and not game.options.fortune_cards:
            raise Refused(
                "This game is played without fortune cards. correct with fortune_cards changes that."
            )
        is_known = not before_card(game) and not self._assumed("card")
        if told.card in game.cards_seen and not told.chips and self.named <= game.round:
            self._of_the_card(self.named or game.round)
        is_repeated = is_known and told.card == (game.rules.card.id or NO_CARD) and self.named <= game.round
        if is_repeated and not (told.card == NO_CARD and self.brewed):
            told.card = None
            if self.brewed and told.speaks_of(*OPENING):  # no card comes twice, so it names the round
                self.named = self.named or game.round
        self._late_answers()
        if told.visitor and (visit := self._assumed("visitor", 1)) and not told.card:
            self._put_late(visit.round, False, "visitor")
        if self.named and self.named < game.round:
            self._all_late()
            return [self._in(game.round, told)]
        round_ = self.named if self.named > game.round else game.round + self._opens_next_round()
        if round_ > game.round:
            return self._across_rounds(round_)
        are_final = self._are_final_scores()
        self._late_opening(round_)
        if is_repeated and self.brewed and game.rules.card.id and told.drawn() and not told.presses:
            raise Refused(
                f"{game.rules.card.title} is round {round_}'s card, and your pot of that round is finished.\n"
                "For a new round give its own card, or skip. For a chip that I missed, use correct: undo."
            )
        self._refuse_more_chips()
        is_early = not (self.brewed or self.named or self._ends_brewing())
        if told.exploded is not None and is_early and (self.drawn or game.round == 1):
            told.rival_spaces |= dict.fromkeys(told.take("exploded").exploded or ())  # others may yet explode
        self._late_closing()
        told.rival_spaces |= dict.fromkeys(told.exploded or ())
        if are_final:  # like the next round's card, they pass over what is still open
            final = replace(told.take("scores"), round=LAST_ROUND + 1)
            return [self._in(round_, told), final]
        return [self._in(round_, told)]

    def _refuse_more_chips(self) -> None:
        """Those for a pot that is finished, which would otherwise begin the next one."""
        told, round_ = self.told, self.game.round
        may_draw = told.presses or told.exploded or self.view.aside or self.view.step in _PLACING
        if self.brewed and self.named and told.drawn() and not may_draw:
            ahead = f" For the next round, give round={round_ + 1}." * (round_ < LAST_ROUND)
            raise Refused(
                f"Your pot of round {round_} is finished.\n"
                f"For a chip that I missed, use correct: undo to before its end, and report from there.{ahead}"
            )

    def _are_final_scores(self) -> bool:
        """Those that are told once round 9's pots are finished, unless they are no news or name their round."""
        game, told = self.game, self.told
        if game.round < LAST_ROUND or game.over or self.named or told.speaks_of(*OPENING):
            return False
        friends = [game.players[seat] for seat in friends_of(game)]
        have_risen = any([told.scores.get(each.name, 0) > each.score for each in friends])
        return have_risen and all([has_brewed(game, seat) for seat in followed_seats(game)])

    def _in(self, round_: int, told: Told) -> Told:
        told.round = round_
        told.opens = bool(told.chips) and (round_ > self.game.round or not reached(self.game, "brewing"))
        buys_again = any([each.hides_purchase(round_) for each in self.heard.assumed_for(self.seat)])
        for fact, what in _SPENDING.items():
            is_settled = self.heard.is_settled(round_, self.seat, fact)
            if told.gives(fact) and is_settled and not (fact == "bought" and buys_again):
                raise Refused(f"Round {round_}'s {what} entered already. Use correct: undo, or add.")
        return told

    def _late_answers(self) -> None:
        for question in list(self.told.answers):
            assumed = [
                each for each in self.heard.assumed_for(self.seat, self.named) if each.about == question
            ]
            is_open = question == question_of(self.view) and self.named in (0, self.game.round)
            is_ahead = not self.named and (self.told.card or self._ends_brewing())
            if assumed and not (is_open or is_ahead or self._is_yet_to_come(question)):
                part = Told(assumed[-1].round, answers={question: self.told.answers.pop(question)})
                self.late.append((late_key(part.round, self.seat, assumed[-1].closing), part))

    def _is_yet_to_come(self, question: str) -> bool:
        """Whether the finished pot's scoring will ask it, so that an answer is not for an earlier round."""
        if self.named or not self.brewed:
            return False
        trial = Follower(self.game.copy(history=False), self.heard.copy())
        with suppress(Refused, Refusal):
            trial.catch_up(self.game.round + 1)
        skipped = trial.heard.assumed[len(self.heard.assumed) :]
        return any([(each.seat, each.about) == (self.seat, question) for each in skipped])

    def _assumed(self, fact: str, rounds_back: int = 0) -> Assumed | None:
        """The latest assumption that this fact would mend."""
        for each in reversed(self.heard.assumed_for(self.seat)):
            mends = each.fact == fact or (fact == "bought" and each.fact == "option" and each.purse)
            mends = mends or (fact, each.fact) == ("exploded", "neighbour_exploded")
            mends = mends and (fact != "die" or each.closing or NO_ROLL not in self.told.die)
            if mends and each.round >= self.game.round - (0 if self.named else rounds_back):
                return each
        return None

    def _put_late(self, round_: int, closing: bool, *facts: str) -> None:
        part = self._in(round_, self.told.take(*facts))
        part.skips = []
        if not part.is_empty():
            seat = TABLE if facts[0] in ("card", "scores", "visitor") else self.seat
            self.late.append((late_key(round_, seat, closing), part))

    # The opening of a round

    def _opens_next_round(self) -> bool:
        game, told = self.game, self.told
        if self.named:
            return False
        if not self.brewed:  # a new card ends the brewing that is under way
            return (
                self.drawn and told.card is not None and not self._assumed("card") and game.round < LAST_ROUND
            )
        if game.round == LAST_ROUND or not told.speaks_of(*OPENING):
            return False
        if told.card is not None and self._assumed("card"):
            card = game.content.cards.get(told.card)
            spares = card is not None and self.view.exploded and card.limit >= self.view.white
            in_shop = reached(game, "shopping") or told.speaks_of("chips", "bought", "spent")
            return in_shop and not spares
        if told.speaks_of("card"):
            return True
        if told.chips:
            told.presses = self._are_last_draws()
            return told.chips[0] != FLASK_USED and not told.presses
        return not self._assumed("rats" if told.gives("rats") else "lowest")

    def _are_last_draws(self) -> bool:
        """Whether the chips are those due after the stop. With a purchase, only if they are too few for a new brew."""
        told, due = self.told, draws_due(self.game, self.seat)
        if not due or told.speaks_of("rats", "lowest"):
            return False
        most = due + bool(told.exploded)  # which raises the essence
        return not told.speaks_of(*_SPENDING) or (len(told.drawn()) <= most and not told.then_stop)

    def _late_opening(self, round_: int) -> None:
        game, told = self.game, self.told
        if told.card is not None and not before_card(game):
            if not self._assumed("card"):
                now = game.rules.card.title or "none"
                raise Refused(
                    f"This round's card is {now}. To change it, use correct with undo or with card."
                )
            self._put_late(round_, False, "card")
        if passed(game, "rats"):
            if self._assumed("rats") and (self.named or not self.brewed):
                self._put_late(round_, False, "scores")
            self._put_late(round_, False, "rats")
        if told.gives("lowest") and (reached(game, "brewing") or self._assumed("lowest")):
            self._put_late(round_, False, "lowest")
        if self.brewed and self.named and told.chips:
            told.presses = bool(draws_due(game, self.seat))
            if not told.presses and self._drew_after_stopping(round_):
                self._put_late(round_, True, "chips")
        if self.brewed and (self.named or not told.chips) and not told.presses and self._assumed("then_stop"):
            self._put_late(round_, False, "chips", "then_stop")
        if told.then_stop and not (self.drawn or told.chips) and (stop := self._assumed("then_stop", 1)):
            self._put_late(stop.round, False, "then_stop")

    def _drew_after_stopping(self, round_: int) -> bool:
        """Whether chips told for a round that is brewed come after its stop."""
        facts = self.heard.lacks(self.seat, round_)
        return "chips" in facts or ("exploded" in facts and "then_stop" not in facts)

    def _across_rounds(self, round_: int) -> list[Told]:
        """What closes this round is taken first."""
        game, told = self.game, self.told
        brewing = [seat for seat in followed_seats(game) if seat != self.seat and not has_brewed(game, seat)]
        if brewing and not self.named:
            names = " and ".join([game.players[seat].name for seat in brewing])
            raise Refused(
                f"{names} must finish round {game.round} first. To go on anyway, give round={round_}."
            )
        closing = Told()
        if told.speaks_of(*OPENING):
            # With a purchase that follows it, a stop is that of the pot which is still open.
            ends_again = (
                told.then_stop and bool(told.chips) and (self.brewed or not told.speaks_of(*_SPENDING))
            )
            facts = [
                fact for fact in CLOSING if fact in _SPENDING or (not ends_again and self._is_open(fact))
            ]
            if reached(game, "ruby") and self._card_takes_die(round_):
                facts = [fact for fact in facts if fact != "die"]
            card = game.content.cards.get(told.card or "")
            facts += [] if ends_again else ["then_stop"]
            facts += [] if ends_again or (card and card.question in told.answers) else ["answers"]
            closing = told.take(*facts, *([] if told.chips else glances.SEEN))
            if told.option and self._takes_option(closing):
                closing.add(told.take("option"))
        self.told = closing
        if self.brewed:
            self._late_closing()
        return [self._in(game.round, closing), self._in(round_, told)]

    def _takes_option(self, closing: Told) -> bool:
        """Whether the option answers a choice on the way through these facts."""
        trial = Follower(self.game.copy(), self.heard.copy())
        with suppress(Refused, Refusal):
            trial.take(self.seat, replace(closing, round=self.game.round, option=self.told.option))
            return trial.heard.seats[self.seat].option != self.told.option
        return False

    def _card_takes_die(self, round_: int) -> bool:
        """Whether the card that comes with them asks for all these rolls."""
        told, trial = self.told, Follower(self.game.copy(), self.heard.copy())
        if not (told.card and told.die) or NO_ROLL in told.die:
            return False
        with suppress(Refused, Refusal):
            facts = told.copy().take("card", "scores", "rats", "option", "die")
            trial.take(self.seat, replace(facts, round=round_))
            return not trial.heard.seats[self.seat].die
        return False

    def _all_late(self) -> None:
        if "rats" in self.heard.lacks(self.seat, self.named):
            self._put_late(self.named, False, "scores")
        elif self.named < self.game.round - 1 or reached(self.game, "brewing"):
            self.told.scores = {}  # older than what is known or estimated
        self._put_late(self.named, False, "card")
        if self._drew_after_stopping(self.named) and not self.told.then_stop:
            self._put_late(self.named, True, "chips")
        self._put_late(self.named, False, "rats", "lowest", "chips", "then_stop")
        self._late_roll(self.named)
        if not self.told.answers.keys() & {question_of(self.view)}:
            self._put_late(self.named, True, "answers")
        self._put_late(self.named, True, *CLOSING)
        self.told.take("rival_spaces")
        self.told.shopped_in = self.named if self.told.rival_bought else 0

    def _of_the_card(self, round_: int) -> None:
        """What comes with a card that is named again is that card's, if its step was skipped."""
        card = self.game.content.cards[self.told.card or ""]
        skipped = [each.what for each in self.heard.assumed_for(self.seat, round_) if each.fact]
        if "card" in skipped or (round_ == self.game.round and card is not self.game.rules.card):
            return
        self._late_roll(round_)
        if card.title in skipped and not card.lasts:
            self._put_late(round_, False, "offered", "option")

    def _late_roll(self, round_: int) -> None:
        """One that was skipped before the brewing ended, such as a card's, is not the roll for the furthest pot."""
        rolls = [each for each in self.heard.assumed_for(self.seat, round_) if each.fact == "die"]
        if rolls and not rolls[0].closing and NO_ROLL not in self.told.die:
            self._put_late(round_, False, "die")

    # The close of a round

    def _late_closing(self) -> None:
        for fact in CLOSING:
            if self.told.gives(fact) and (when := self._gone_by(fact)):
                self._put_late(*when, fact)

    def _is_open(self, fact: str) -> bool:
        """Whether this round has asked for the fact without an answer, or may yet."""
        return not reached(self.game, "ruby") or self._assumed(fact) is not None

    def _gone_by(self, fact: str) -> Stage | None:
        """The round of the step that this fact is late for, and whether that came after brewing."""
        game, told = self.game, self.told
        need = need_of(game, self.heard, self.seat)
        if (need and fact in need.facts) or (self.view.kind and fact == fact_wanted(self.view)):
            return None
        if self.brewed:
            assumed = self._assumed(fact)
            if fact == "bought" and assumed and assumed.about and not reached(game, "ruby"):
                return None  # the round's usual purchase is still to come
            if assumed and (assumed.closing or reached(game, "ruby") or self.view.exploded):
                return assumed.round, assumed.closing
            is_past = game.over or (passed(game, "shopping") if fact == "bought" else reached(game, "ruby"))
            return (game.round, True) if is_past and (fact != "spent" or game.over) else None
        if self._ends_brewing() or (self.drawn and self.heard.seats[self.seat].speaks_of(*CLOSING)):
            return None
        if assumed := self._assumed(fact, 1):
            is_cards = fact == "die" and self._card_takes_die(game.round)
            return None if is_cards else (assumed.round, assumed.closing)
        is_for_card = fact == "die" and (told.speaks_of("card", "chips") or not before_card(game))
        if self.drawn or is_for_card or self.named or game.round == 1:
            return None
        return (game.round - 1, True) if fact in _SPENDING or not told.speaks_of(*OPENING) else None

    def _ends_brewing(self) -> bool:
        told = self.told
        whites = sum([chip.white for chip in told.drawn()])
        return told.then_stop or (FLASK_USED not in told.chips and self.view.white + whites > self.view.limit)
