import pytest

from quacks_engine import TABLE, IllegalMove
from scenes import about, brew, reveal, seat, start, table

BLOWN = "white3 white2 white2 white1"


def on(space, pot="white1", **facts):
    return seat(pot=pot, scoring_space=space, **facts)


def rolling(players):
    return [player.kind == "chance" for player in players]


def play_out(players):
    """Everyone draws one orange and keeps what they have."""
    for player in players:
        player.do("draw")
    for player in players:
        player.do("orange1 stop")
    round_ = players[0].round
    while players[0].round == round_ and not players[0].game.over:
        player = next(player for player in players if player.kind)
        {"chance": lambda p: p.do("@orange1"), "buy": lambda p: p.buy(), "rubies": lambda p: p.spend()}[
            player.kind
        ](player)


def test_everyone_starts_alike():
    for player in start(4):
        assert player.bag == "white1 white1 white1 white1 white2 white2 white3 orange1 green1"
        assert (player.score, player.rubies, player.droplet, player.flask) == (0, 1, 0, True)


def test_a_game_has_nine_rounds_a_passing_start_player_and_one_extra_white():
    players, seen = start(4), []
    while not players[0].game.over:
        seen.append((players[0].round, players[0].start_player, players[3].bag.count("white1")))
        play_out(players)
    assert seen == [
        *[(1, 0, 4), (2, 1, 4), (3, 2, 4), (4, 3, 4), (5, 0, 4)],
        *[(6, 1, 5), (7, 2, 5), (8, 3, 5), (9, 0, 5)],
    ]


@pytest.mark.parametrize(("round_", "closed"), [(1, {"yellow", "purple"}), (2, {"purple"}), (3, set())])
def test_yellow_opens_in_round_two_and_purple_in_round_three(round_, closed):
    sold = {chip.colour for chip in brew("orange1 stop", droplet=20, round=round_).prices}
    assert sold == {"orange", "green", "blue", "red", "yellow", "purple", "black"} - closed


def test_no_card_comes_twice():
    players = start(fortune_cards=True)
    game = players[0].game
    assert len(game.outcomes(TABLE)) == 24
    game.deal(TABLE, "magic_potion")
    play_out(players)
    assert len(game.outcomes(TABLE)) == 23
    with pytest.raises(IllegalMove):
        game.deal(TABLE, "magic_potion")


@about("example:rats")
def test_a_rat_is_given_for_each_tail_behind_the_leader():
    players = table(*[seat(score=score) for score in (20, 19, 17, 16)], phase="rats")
    assert [player.rats for player in players] == [0, 0, 1, 2]


@about("example:many_rats")
@pytest.mark.parametrize(("own", "leader", "rats"), [(3, 12, 3), (39, 68, 12)])
def test_rats_are_counted_across_any_gap(own, leader, rats):
    you, _ = table(seat(score=own), seat(score=leader), phase="rats")
    assert you.do("orange1").spaces == [rats + 1]


def test_there_are_no_rats_in_round_one_even_after_a_card_gave_points():
    ann, ben = reveal("Just in Time", round=1)
    ann.do(">points"), ben.do(">remove_white1")
    assert (ann.score, ben.rats) == (4, 0)


def test_rats_leave_after_the_round():
    ann, _ = table(seat(pot="white1", rats=5), seat(pot="white1"), phase="rubies")
    assert (ann.round, ann.rats, ann.do("orange1").spaces) == (4, 0, [1])


@about("example:die")
def test_the_later_of_two_spaces_with_one_number_rolls():
    assert rolling(table(on(31), on(32), phase="die")) == [False, True]


def test_all_who_tie_roll_in_turn_order():
    ann, ben, cy = table(on(12), on(11), on(12), phase="die", first=2)
    assert rolling([ann, ben, cy]) == [False, False, True]
    cy.do("@ruby"), ann.do("@2_points")
    assert [player.extras for player in (ann, ben, cy)] == [{"points": 2}, {}, {"rubies": 1}]


def test_nobody_rolls_when_all_exploded():
    players = table(on(12, BLOWN), on(14, BLOWN), phase="die")
    assert [player.options for player in players] == [["points", "coins"]] * 2


def test_the_die_has_two_faces_of_one_point():
    you, _ = table(on(12), on(11), phase="die")
    faces = {"1_point": 2, "2_points": 1, "ruby": 1, "droplet": 1, "orange1": 1}
    assert dict(you.game.outcomes(0)) == faces


@pytest.mark.parametrize(
    ("face", "gain"),
    [
        ("1_point", {"points": 1}),
        ("2_points", {"points": 2}),
        ("ruby", {"rubies": 1}),
        ("droplet", {"droplet": 1}),
        ("orange1", {"chips": "orange1"}),
    ],
)
def test_the_die_pays_its_face_and_leaves_the_scoring_space(face, gain):
    you = table(on(12), on(11), phase="die")[0].do(f"@{face}")
    assert (you.extras, you.coins) == (gain, 12)


def test_a_droplet_step_from_the_die_does_not_move_an_empty_pot():
    ann, ben = table(seat(droplet=9), seat())
    ann.do("white1 flask stop"), ben.do("white1 stop")
    assert ann.do("@droplet").coins == 10


@about("example:next_space")
def test_the_space_after_the_last_chip_is_scored():
    you = brew("white3 orange1 stop")
    assert (you.spaces[-1], you.coins, you.rubies, you.score) == (4, 5, 1, 0)


@about("example:evaluation")
def test_an_exploded_player_and_a_safe_one_go_through_the_steps():
    ann, ben = table(on(23, BLOWN), on(16), phase="die")
    assert rolling([ann, ben]) == [False, True]
    ben.do("@orange1")
    assert (ben.rubies, ben.score) == (1, 3)
    assert [(option.reward.points, option.reward.coins) for option in ann.view.options] == [(5, 0), (0, 19)]
    ann.do(">coins").buy("green2 blue2")
    assert (ann.score, ann.extras) == (0, {"chips": "green2 blue2"})
    assert ben.buy("green4").extras == {"chips": "orange1 green4"}


def test_an_exploded_player_who_takes_points_keeps_the_ruby_and_spends_rubies_but_buys_nothing():
    you = brew(f"{BLOWN} >points", rubies=1)
    assert (you.space, you.score, you.rubies, you.kind) == (9, 1, 2, "rubies")


def test_an_explosion_does_not_cancel_chip_actions():
    you = brew("purple1 black1 white3 white2 white2 green1 white1")
    assert (you.exploded, you.extras) == (True, {"points": 1, "rubies": 2, "droplet": 1})


@pytest.mark.parametrize(
    ("chips", "why"),
    [
        ("red1 red2", "differ in colour"),
        ("orange1 orange1", "differ in colour"),
        ("orange1 green1 blue1", "at most two"),
        ("white1", "never sold"),
        ("blue4 orange1", "costs 22 coins and you have 20"),
        ("black1", "sold out"),
        ("purple1", "until round 3"),
    ],
)
def test_the_shop_refuses(chips, why):
    you = brew("orange1 stop", droplet=23, round=2, sold_out="black1")
    with pytest.raises(IllegalMove, match=why):
        you.buy(chips)
    assert (you.coins, you.extras) == (20, {})


def test_change_is_lost_and_every_chip_returns_to_the_bag():
    you = brew("white3 white2 orange1 stop").buy("orange1")
    assert (you.round, you.coins, you.pot) == (4, 0, "")
    assert you.bag == "white1 white1 white1 white1 white2 white2 white3 orange1 orange1 green1"


def test_the_last_chip_goes_to_whoever_is_first_in_turn_order():
    ann, ben = table(on(12, bought="7x red2"), on(12), phase="points", first=1)
    assert (ann.kind, ben.left("red2")) == ("", 1)
    ben.buy("red2")
    with pytest.raises(IllegalMove, match="sold out"):
        ann.buy("red2")


def test_a_sold_out_chip_is_not_received():
    you, _ = table(on(12), on(11), phase="die", sold_out="orange1")
    assert you.do("@orange1").extras == {}


def test_two_rubies_buy_a_droplet_step_or_a_refill_any_number_of_times():
    you, _ = table(on(4, rubies=7, flask=False), on(4), phase="rubies")
    with pytest.raises(IllegalMove, match="costs 8 rubies"):
        you.spend(droplet=3, flask=True)
    you.spend(droplet=2, flask=True)
    assert (you.rubies, you.flask, you.do("orange1").spaces) == (1, True, [3])


def test_an_empty_flask_stays_empty_until_it_is_paid_for():
    you = brew("orange1 white1 flask stop")
    assert (you.round, you.flask) == (4, False)


def test_the_droplet_stops_short_of_the_last_space():
    you, _ = table(on(53, droplet=50, rubies=4), on(4), phase="rubies")
    assert you.moves == ["rubies", "rubies droplet:1"]
    assert reveal("Choose Wisely", seat(droplet=50), round=1)[0].droplet == 51


@about("example:last_round")
def test_the_last_round_turns_coins_and_rubies_into_points():
    you, _ = table(on(12, rubies=3), on(4), round=9, phase="chip_actions")
    assert (you.phase, you.score) == ("over", 2 + 2 + 1)


def test_rubies_won_in_the_last_round_count():
    you, _ = table(on(13, rubies=2), on(4), round=9, phase="die")
    assert you.do("@ruby").score == 2 + 2 + 2


@pytest.mark.parametrize(("space", "points"), [(10, 2), (17, 3), (23, 5), (53, 15)])
def test_an_explosion_in_the_last_round_keeps_the_larger_part_and_the_rubies(space, points):
    you, _ = table(on(space, BLOWN, rubies=2), on(4), round=9, phase="chip_actions")
    assert you.score == points + 1


def test_most_points_wins():
    you, _ = table(on(10, score=30), on(14, score=28), round=9, phase="points")
    assert you.game.winners() == [0]  # 34 to 33


def test_a_tie_goes_to_the_further_space_exploded_or_not():
    ann, ben = table(on(10, score=30), on(12, BLOWN, score=32), round=9, phase="points")
    assert (ann.score, ben.score, ann.game.winners()) == (34, 34, [1])


def test_the_later_of_two_spaces_with_one_number_breaks_a_tie():
    ann, ben = table(on(16), on(15), round=9, phase="points")
    assert (ann.score, ben.score, ann.game.winners()) == (6, 6, [0])


def test_a_tie_on_the_same_space_is_shared():
    you, _, _ = table(on(10), on(4), on(10), round=9, phase="points")
    assert you.game.winners() == [0, 2]
