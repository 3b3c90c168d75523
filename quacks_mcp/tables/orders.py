"""Standing orders: draw for as long as the risk is acceptable."""

from dataclasses import dataclass, field

from quacks_engine import DRAW, FLASK, STOP, Move, View, choose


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

    def answer(self, view: View) -> Move | None:
        """At a choice: the standing answer, if there is one and it is on offer."""
        wanted = self.answers.get(view.source.id) if view.source else None
        return choose(wanted) if wanted and wanted in [option.id for option in view.options] else None

    def next_move(self, view: View) -> tuple[Move | None, str]:
        """At a brew decision: what to play, and, if the run ends here, why."""
        if self.max_risk is None:
            return (STOP if view.can_stop else None), ""
        if (view.explode_chance or not view.can_draw) and (instead := _in_place_of_a_draw(view)):
            return instead, ""  # an explosion or a stop would waste it
        if view.can_draw and shown_risk(view.explode_chance) <= self.max_risk:
            return DRAW, ""
        why = f"next risk {percent(view.explode_chance)}" if view.can_draw else "no more draws"
        if not self.then_stop or not view.can_stop:
            return None, f"Run ended: {why}."
        if view.can_flask and (view.can_draw or view.exploded):  # else it was not the risk that ended the run
            brew = view.brew()
            brew.play(FLASK)
            if shown_risk(brew.explode_chance()) <= self.max_risk:
                return None, f"Run ended: {why}, but {percent(brew.explode_chance())} after the flask."
        return STOP, f"Run ended: {why}.{_passed_over(view)}"


def _in_place_of_a_draw(view: View) -> Move | None:
    """The first optional action that counts as a draw, such as placing a laid-out chip."""
    for option in view.optional:
        if (effect := view.offered_by(option.id)) and effect.replaces_draw:
            return choose(option.id)
    return None


def _passed_over(view: View) -> str:
    effects = [view.offered_by(option.id) for option in view.optional]
    titles = ", ".join(dict.fromkeys([effect.title for effect in effects if effect]))
    return f" Not used, and only possible before stopping: {titles}." if titles else ""
