"""The options of a decision, ranked by the search and explained by computed facts."""

from quacks_strategy.advice.line import best_move_line
from quacks_strategy.advice.ranking import Advice, NextChip, RankedMove, advise
from quacks_strategy.advice.ranking import Verdict as Verdict
from quacks_strategy.advice.ranking import advise_saved as advise_saved
from quacks_strategy.advice.ranking import verdict_saved as verdict_saved
from quacks_strategy.advice.ratings import is_close as is_close
from quacks_strategy.advice.ratings import rate as rate

__all__ = ["Advice", "NextChip", "RankedMove", "advise", "best_move_line"]
