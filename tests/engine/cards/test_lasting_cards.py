import pytest

from scenes import about, brew, seat, table

SEVEN = "white3 white2 white2"
BLOWN = f"{SEVEN} white1"


@about("living_in_luxury")
def test_living_in_luxury_raises_the_limit_to_nine_for_one_round():
    you = brew(f"{SEVEN} white1 white1", card="Living in Luxury")
    assert not you.exploded
    assert you.do("white1").exploded
    assert you.do(">points").limit == 7


@pytest.mark.parametrize("yellows", [1, 3])
def test_raised_limits_do_not_add_up(yellows):
    assert brew("yellow1 " * yellows, card="Living in Luxury", books="yellow:3").limit == 9


def test_green_three_still_wants_seven_when_living_in_luxury():
    assert brew(f"green2 {SEVEN} stop", card="Living in Luxury", books="green:3").space == 12
    assert brew(f"green2 {SEVEN} white2 stop", card="Living in Luxury", books="green:3").space == 12


@about("seasoned_perfectly")
def test_seasoned_perfectly_gives_a_step_at_exactly_seven():
    you = brew(f"{SEVEN} orange1 stop", card="Seasoned Perfectly")
    assert (you.extras, you.coins) == ({"droplet": 1}, 9)
    assert brew("white3 white2 white1 stop", card="Seasoned Perfectly").extras == {}
    assert brew(f"yellow1 {BLOWN} stop", card="Seasoned Perfectly", books="yellow:3").extras == {}


def test_seasoned_perfectly_looks_at_the_end_of_the_brew_and_comes_before_the_die():
    assert brew(f"{SEVEN} yellow1 >return stop", card="Seasoned Perfectly").extras == {}
    you, _ = table(seat(pot=SEVEN), seat(pot="white1"), card="Seasoned Perfectly", phase="after_brewing")
    assert (you.droplet, you.kind) == (1, "chance")


@about("lucky_devil")
def test_lucky_devil_adds_two_points_on_a_ruby_space():
    assert brew("red4 stop", card="Lucky Devil").extras == {"points": 2}
    assert brew("red4 orange1 stop", card="Lucky Devil").extras == {}


@pytest.mark.parametrize(("taken", "score"), [("points", 3), ("coins", 2)])
def test_lucky_devil_pays_after_an_explosion_whatever_is_taken(taken, score):
    assert brew(f"{BLOWN} >{taken}", card="Lucky Devil").score == score


@about("its_shining_extra_bright")
def test_shining_extra_bright_adds_a_ruby_on_a_ruby_space():
    card = "It's Shining Extra Bright"
    assert brew("red4 stop", card=card).rubies == 2
    assert brew(BLOWN, card=card).rubies == 2
    assert brew("red4 orange1 stop", card=card).rubies == 0


def test_a_card_of_step_c_looks_at_the_space_after_green_three_and_not_at_a_blue():
    assert brew(f"green4 {SEVEN} stop", card="Lucky Devil", books="green:3").extras == {"points": 2}
    assert brew("orange1 blue4 stop", card="It's Shining Extra Bright", books="blue:3").rubies == 1


@about("schadenfreude")
def test_schadenfreude_gives_the_next_player_a_two_chip_after_brewing():
    ann, ben, cy = table(seat(), seat(), seat(), card="Schadenfreude")
    cy.do(BLOWN), ben.do("white1 stop")
    assert ann.kind == "brew"
    assert ann.do("white3 stop").options == ["green2", "blue2", "red2", "yellow2"]
    ann.do(">red2 @ruby")
    assert [player.extras.get("chips") for player in (ann, ben, cy)] == ["red2", None, None]


def test_schadenfreude_serves_exploded_players_and_counts_a_covered_explosion():
    covered = seat(pot=f"{SEVEN} blue1 white1")
    ann, ben = table(
        seat(pot=BLOWN), covered, card="Schadenfreude", books="blue:2", phase="after_brewing", round=1
    )
    assert ann.options == ["green2", "blue2", "red2"]
    ann.do(">blue2"), ben.do(">green2")
    assert (ann.extras, ben.extras) == ({"chips": "blue2"}, {"chips": "green2"})


def stirred(script, **given):
    return brew(script, card="Well Stirred", **given)


@about("well_stirred")
def test_well_stirred_returns_the_first_white_without_the_flask():
    you = stirred("orange1 white3 >return")
    assert (you.pot, you.white, you.flask, you.moves) == ("orange1", 0, True, ["draw", "stop"])
    assert you.do("white3").moves == ["draw", "stop", "flask"]


def test_well_stirred_is_lost_when_declined_but_the_flask_is_not():
    assert stirred("white1 >keep white3").moves == ["draw", "stop", "flask"]
    assert stirred("white3 >keep flask white2").kind == "brew"


def test_well_stirred_applies_inside_a_crow_skulls_offer():
    assert stirred("blue1 (white3) >white3 >return").pot == "blue1"
    assert stirred("blue1 (white3) >none white1").options == ["return", "keep"]


def test_well_stirred_leaves_the_doubling_but_uses_up_cover():
    assert stirred("yellow1 white3 >return green2", books="yellow:2").spaces == [1, 5]
    assert stirred(f"blue4 white1 >return {BLOWN}", books="blue:2").options == ["points", "coins"]


def test_well_stirred_reopens_a_full_pot():
    assert stirred("white3 >return", droplet=50).moves == ["draw", "stop"]


@about("the_pot_is_full")
def test_the_pot_is_full_lets_the_roller_roll_twice():
    ann, ben = table(seat(pot="white3"), seat(pot="white2"), card="The Pot Is Full", phase="die")
    assert (ann.do("@ruby @2_points").extras, ann.kind) == ({"points": 2, "rubies": 1}, "buy")
    assert ben.extras == {}


def chance(script, **given):
    return brew(script, card="A Second Chance", **given)


FOUR = "orange1 white1 white1 green1"


@about("a_second_chance")
def test_a_second_chance_is_offered_at_the_fifth_chip():
    you = chance(FOUR)
    assert you.kind == "brew"
    assert you.do("white2").options == ["begin_again", "carry_on"]
    assert you.do(">carry_on").moves == ["draw", "stop", "flask"]
    assert you.do("white1").kind == "brew"


def test_the_first_five_chips_cannot_explode_the_pot_but_a_later_white_does():
    you = chance(f"{BLOWN} white1 >carry_on orange1")
    assert (you.white, you.exploded) == (9, False)
    assert you.do("white1").exploded


def test_a_pot_over_the_limit_may_stop_safely_under_a_second_chance():
    you = chance(f"{BLOWN} stop")
    assert (you.coins, you.score) == (9, 1)


def test_beginning_again_restores_the_bag_and_flask_and_has_no_protection():
    you = chance(f"white3 flask {FOUR} white2 >begin_again", droplet=2, rats=1)
    assert (you.pot, you.white, you.flask, len(you.bag.split()), you.moves) == ("", 0, True, 9, ["draw"])
    assert (you.do(BLOWN).exploded, you.spaces[0]) == (True, 6)


def test_beginning_again_does_not_fill_a_flask_that_began_empty():
    assert not chance(f"{FOUR} white2 >begin_again", flask=False).flask


def test_a_second_chance_comes_once():
    assert chance(f"{FOUR} white2 >begin_again").do(f"{FOUR} white2").kind == "brew"


def test_the_protection_ends_with_the_answer_even_if_the_flask_makes_it_four_chips():
    assert chance(f"{BLOWN} white1 >carry_on flask white1").exploded


@pytest.mark.parametrize(("book", "won"), [("blue:3", {"rubies": 1}), ("blue:4", {"points": 4})])
def test_beginning_again_forfeits_what_was_won_while_brewing(book, won):
    first_try = "orange1 blue4 white1 white1 white1"
    assert chance(f"{first_try} >carry_on stop", books=book).extras == won
    assert chance(f"{first_try} >begin_again white3 stop", books=book).extras == {}


def test_beginning_again_returns_this_rounds_reds_but_not_kept_ones():
    you = chance(f"red1 {FOUR}", books="red:2", kept="red4")
    assert you.kind == "brew"
    you.do("white2 >begin_again")
    assert (you.aside, "red1" in you.bag) == ("red4", True)


def test_beginning_again_forgets_what_books_remembered():
    again = f"{FOUR} yellow1 >begin_again"
    assert chance(again, books="yellow:3").limit == 7
    assert chance(f"{again} orange1", books="yellow:2").spaces == [1]
    assert chance(f"{again} yellow1", books="yellow:4").spaces == [2]
    assert chance(f"{FOUR} red1 >begin_again white1", books="red:4").spaces == [1]
    assert chance(f"{FOUR} blue4 >begin_again {BLOWN}", books="blue:2").options == ["points", "coins"]


def test_a_second_chance_waits_for_the_fifth_chips_action():
    assert chance(f"{FOUR} blue1 (white2)").options == ["white2", "none"]
    you = chance(f"{FOUR} blue1 (white2) >white2 >carry_on")
    assert (len(you.spaces), you.kind) == (6, "brew")


def test_a_fifth_chip_that_returns_a_white_puts_the_question_off():
    you = chance("orange1 white1 green1 white3 yellow1 >return")
    assert you.kind == "brew"
    assert you.do("white1").options == ["begin_again", "carry_on"]


def test_a_second_chance_is_offered_even_if_a_chained_sixth_chip_exploded_the_pot():
    script = f"{SEVEN} orange1 blue1 (white1) >white1"
    assert not chance(f"{script} >begin_again").exploded
    assert chance(f"{script} >carry_on").options == ["points", "coins"]


def strong(script, pick, **given):
    """Brews `script`, stops, and places `pick` out of five chips."""
    shown = f"({pick} purple1 purple1 purple1 purple1)"
    return brew(f"{script} {shown} >{pick}", card="Strong Ingredient", **given)


@about("strong_ingredient")
def test_strong_ingredient_places_one_of_five_at_its_plain_value():
    assert strong("orange1 stop", "red4").spaces == [1, 5]
    assert brew("white3 stop (white1 white1 white1 white2 green1) >none", card="Strong Ingredient").coins == 4


def test_strong_ingredients_white_neither_explodes_nor_adds_to_the_total():
    you = strong(f"green1 {SEVEN} stop", "white1", books="green:3")
    assert (you.exploded, you.white, you.spaces[-1]) == (False, 7, 9 + 1)


@pytest.mark.parametrize("books", "1234")
@pytest.mark.parametrize("pick", ["green4", "blue4", "red4", "yellow4", "purple1", "black1"])
def test_strong_ingredients_chip_counts_for_no_book(books, pick):
    value = int(pick[-1])
    you = strong(f"orange1 {SEVEN} stop", pick, books=books, droplet=5 - value, rubies=1)
    assert (you.spaces[-1], you.extras, you.kind, you.limit) == (13, {}, "buy", 7)


def test_strong_ingredients_chip_is_not_doubled_boosted_or_swapped():
    assert strong("yellow1 stop", "green2", books="yellow:2").spaces == [1, 3]
    assert strong("red1 stop", "white1", books="red:4").spaces == [1, 2]
    assert strong("purple1 white1 stop", "red1", books="purple:4").kind == "buy"


def test_strong_ingredients_chip_takes_the_last_place():
    assert strong("green1 green1 stop", "orange1").extras == {"rubies": 1}


def test_strong_ingredient_comes_after_the_reds_and_can_draw_one_just_returned():
    assert strong("white1 red2 stop >place", "green4", books="red:2").spaces == [1, 3, 7]
    you = brew("white1 red2 >return (red2) >red2", card="Strong Ingredient", books="red:2", bag="white1 red2")
    assert you.spaces == [1, 3]


def test_strong_ingredient_is_not_offered_to_an_exploded_or_full_pot():
    assert brew(BLOWN, card="Strong Ingredient").options == ["points", "coins"]
    assert brew("green2 @orange1", card="Strong Ingredient", droplet=50).kind == "buy"


def test_strong_ingredient_goes_in_turn_order_and_can_win_the_die():
    ann, ben = table(
        seat(pot="white1", bag="white3"),
        seat(pot="white2", bag="orange1"),
        card="Strong Ingredient",
        phase="after_brewing",
        first=1,
    )
    assert ann.kind == ""
    ben.do("(orange1) >orange1"), ann.do("(white3) >white3")
    assert (ann.kind, ben.kind) == ("chance", "")


@about("pumpkin_patch_party")
def test_pumpkin_patch_party_moves_each_orange_one_further():
    assert brew("orange1 white1 orange1 red1", card="Pumpkin Patch Party").spaces == [2, 3, 5, 7]
    assert brew("yellow1 orange1", card="Pumpkin Patch Party", books="yellow:2").spaces == [1, 4]
    assert brew("blue1 (orange1) >orange1", card="Pumpkin Patch Party").spaces == [1, 3]


@about("magic_potion")
def test_magic_potion_refills_the_flask_before_rubies_are_spent():
    you = brew("white3 white1 flask stop", card="Magic Potion", rubies=2)
    assert not you.flask
    assert (you.buy().flask, you.rubies, you.moves) == (True, 2, ["rubies", "rubies droplet:1"])


def test_magic_potion_refills_an_exploded_players_flask():
    assert brew(f"{BLOWN} >points", card="Magic Potion", flask=False).flask
