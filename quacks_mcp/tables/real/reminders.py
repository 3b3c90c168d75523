"""What tables forget to do with the cardboard."""

from collections import Counter
from collections.abc import Sequence

from quacks_engine import Event, View
from quacks_engine.effect import Book, Card
from quacks_engine.rewards import NOTHING, Reward
from quacks_engine.text.amounts import describe_reward, plural


def reminders(events: Sequence[Event], view: View, *, rats_guessed: bool = False) -> list[str]:
    seat, content = view.seat, view.content
    found, exploded, rats = [], False, 0
    for event in events:
        if event.kind == "opened":
            found.append(f"put out the {event.source} book")
        rats = 0 if event.kind == "round" else rats
        if event.seat != seat:
            continue
        exploded = event.extra > 0 if event.kind == "stopped" else exploded
        rats += event.number if event.kind == "rats" else event.reward.rats
        if event.kind != "gained":
            continue
        effect, reward = content.effects.get(event.source), event.reward
        is_passed_on = isinstance(effect, Book) and effect.takes_gains
        if event.source == "round_6":
            found.append("everyone adds a white1 to their bag")
        elif is_passed_on and reward.from_bag:
            found.append(f"pass your {reward.from_bag[0].name} to the left, and take a droplet step")
        elif is_passed_on and reward.chips:
            found.append(f"put the {reward.chips[0].name} that was passed to you in your bag")
        elif reward._replace(spaces=0, coins=0, counters=(), rolls=0) in (NOTHING, Reward(rubies=-1)):
            continue  # there is nothing to take
        elif isinstance(effect, Book):
            found.append(f"take {describe_reward(reward)} for {effect.colour}")
        elif effect and (effect.for_one_seat or (isinstance(effect, Card) and effect.lasts)):
            found.append(f"take {describe_reward(reward)} for {effect.title}")
        elif event.source == "space" and event.reward.rubies:
            found.append("take your space's ruby" + (", even though you exploded" if exploded else ""))
    if rats and view.rats:  # in all, since some may have come earlier
        stone = f"put your rat stone {plural(view.rats, 'space')} past your droplet"
        found.append(f"count your rats ({view.rats} by estimated scores)" if rats_guessed else stone)
    return [line if times == 1 else f"{line}, {times} times" for line, times in Counter(found).items()]
