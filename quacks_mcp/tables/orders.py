"""Standing orders: draw for as long as the risk is acceptable."""

from dataclasses import dataclass, field, replace

from quacks_engine import DRAW, FLASK, STOP, Move, View, choose
from quacks_engine.patients.essence import EssencePhase
from quacks_engine.patients.patient import PATIENT, RAT, Glass, Patient
from quacks_engine.patients.spending import CarrotNose, WitchsHump
from quacks_engine.witches.witch import VISITOR

_TOO_DEAR_FOR_A_RAT = 2  # essence, which buys more than a rat's one space from every patient
# Their essence has one use and does not keep, so the coach nearly always spends it. Not so with Wing Ears.
_SPENT_FREELY = (CarrotNose, WitchsHump)


def shown_risk(chance: float) -> float:
    """Orders compare the figure that the player sees."""
    return round(chance, 4)


def percent(chance: float) -> str:
    return f"{100 * shown_risk(chance):.3g}%"


@dataclass
class Order:
    round: int
    max_risk: float | None  # None once a single draw is made, and only `then_stop` is left
    then_stop: bool
    answers: dict[str, str] = field(default_factory=dict)  # by effect: the option to take whenever it asks
    has_drawn: bool = False
    confirmed: bool = False  # after a warning, so the tutor lets the rest of it pass

    def answer(self, view: View) -> Move | None:
        """At a choice: the standing answer, if there is one and it is on offer."""
        wanted = self.answers.get(view.source.id) if view.source else None
        return choose(wanted) if wanted and wanted in [option.id for option in view.options] else None

    def only_pauses(self, view: View) -> bool:
        """Whether it could stop here, and would instead wait for the flask without a move."""
        return self.then_stop and view.can_stop and replace(self).next_move(view)[0] is None

    def next_move(self, view: View) -> tuple[Move | None, str]:
        """At a brew decision: what to play, and, if the run ends here, why."""
        if self.max_risk is None:
            return (STOP if view.can_stop else None), ""
        if (view.doom_chance or not view.can_draw) and (instead := _in_place_of_a_draw(view)):
            return instead, ""  # an explosion or a stop would waste it
        at_once = shown_risk(view.explode_chance) > self.max_risk
        in_the_end = shown_risk(view.doom_chance) > self.max_risk  # with any white that waits beside the pot
        # A run that a waiting white has ended must not end at the same place when it is ordered again.
        may_pause = at_once or self.has_drawn
        flasked = _after_flask(view) if in_the_end or view.exploded else None
        flask_helps = flasked is not None and shown_risk(flasked) <= self.max_risk and may_pause
        heeds_waiting = (self.then_stop or may_pause) and (flask_helps or not _is_doomed(view))
        if view.can_draw and not (in_the_end if heeds_waiting else at_once):
            self.has_drawn = True
            return DRAW, ""
        why = f"next risk {percent(view.doom_chance)}" if view.can_draw else "no more draws"
        why += (
            " with the white set aside" if view.can_draw and view.doom_chance != view.explode_chance else ""
        )
        if not self.then_stop or not view.can_stop:
            return None, f"Run ended: {why}."
        if flasked is not None and flask_helps:
            return None, f"Run ended: {why}, but {percent(flasked)} after the flask."
        return STOP, f"Run ended: {why}.{_passed_over(view)}"


def standing_answer(view: View) -> str:
    """The option that is worth giving for the whole run, if there is one."""
    return view.options[0].id if isinstance(view.source, _SPENT_FREELY) else ""


def keep_essence(view: View) -> tuple[Move | None, str]:
    """After a run that stops by itself: settle on the space reached, if all that a lower one has is a dear rat."""
    patient = view.own_effects.get(PATIENT)
    if not isinstance(view.source, EssencePhase) or not isinstance(patient, Patient) or view.kind != "choice":
        return None, ""
    reached, *lower = [int(option.id.rpartition("_")[2]) for option in view.options]
    if all(
        [patient.glasses[space] == Glass(RAT) and reached - space >= _TOO_DEAR_FOR_A_RAT for space in lower]
    ):
        return choose(view.options[0].id), f"The run kept {reached} essence, not {lower[0]} and a rat."
    return None, ""


def _is_doomed(view: View) -> bool:
    return view.white + sum([chip.white for chip in view.aside]) > view.limit


def _after_flask(view: View) -> float | None:
    """The risk once the flask is used, if it can be and it is a risk that stands in the way."""
    if not view.can_flask or not (view.exploded or view.can_draw):
        return None
    game = view.game()
    game.play(view.seat, FLASK)
    return View(game, view.seat).doom_chance


def _in_place_of_a_draw(view: View) -> Move | None:
    """The first optional action that counts as a draw, such as placing a laid-out chip."""
    for option in view.optional:
        if (effect := view.offered_by(option.id)) and effect.replaces_draw:
            return choose(option.id)
    return None


def _passed_over(view: View) -> str:
    later = [f"place_{chip.name}" for chip in view.aside]  # these go in after stopping too
    effects = [view.offered_by(option.id) for option in view.optional if option.id not in later]
    titles = ", ".join(dict.fromkeys([effect.title for effect in effects if effect]))
    return f" Not used, and only possible before stopping: {titles}." if titles else ""


def free_witch_missed(view: View, move: Move) -> str:
    """A remark, if this move ends the chance to call a visiting witch, who costs nothing and does not stay."""
    before = {"stop": "stopping", "buy": "buying", "rubies": "spend_rubies"}.get(move.kind)
    witch = view.offered_by(VISITOR) if before and view.optional else None
    if not witch or witch.waits(view.game().players[view.seat], move.kind):
        return ""
    return f"Not used, although free, and only possible before {before}: {witch.title}."
