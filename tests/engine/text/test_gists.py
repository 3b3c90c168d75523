"""Model-written ways to say what a book or a witch does. The right one is from its rule."""

import pytest

from quacks_engine import Options, Refusal
from quacks_engine.content import content_of
from quacks_engine.text.titles import effects_meant, plain_books

BOXES = ("herb_witches", "alchemists")
BOOKS = {
    "green:1": ["green gives rubies", "spiders give a ruby at the end"],
    "green:2": ["green gives you free chips", "green earns bonus chips"],
    "green:3": ["green works when whites are exactly 7", "green needs exactly seven white"],
    "green:4": ["green lets you pay a ruby for a droplet", "green moves the droplet"],
    "green:5": ["green picks a chip to start the next round"],
    "green:6": ["green rolls the die", "Grün: würfeln"],
    "blue:1": ["blue lets you draw extra and pick one", "crow skull is the peek one"],
    "blue:2": ["blue protects you from explosions", "blue is insurance"],
    "blue:3": ["blue gives a ruby on ruby spaces"],
    "blue:4": ["blue scores points on ruby spaces"],
    "blue:5": ["blue scores if you have enough pumpkins", "blue counts oranges"],
    "blue:6": ["blue gives rubies for white 1s before it"],
    "red:1": ["red moves further with pumpkins", "red likes oranges"],
    "red:2": ["red is set aside for later", "reds can be saved"],
    "red:3": ["red adds the white before it when it comes right after a white"],
    "red:4": ["red makes white 1s move 2"],
    "red:5": ["red moves as far as your highest red"],
    "red:6": ["red draws an extra chip that you must place"],
    "yellow:1": ["yellow puts a white back", "mandrake removes the white"],
    "yellow:2": ["yellow doubles the next chip"],
    "yellow:3": ["yellow raises the limit to 8", "yellow lets you go to 9 before exploding"],
    "yellow:4": ["yellow: first moves 1 more and second 2 more"],
    "yellow:5": ["yellow peeks at a chip and moves that much more"],
    "yellow:6": ["yellow can pay a ruby to move 3"],
    "purple:2": ["purples are traded in"],
    "purple:3": ["purple scores by how far along it is"],
    "purple:4": ["purple upgrades chips"],
    "purple:5": ["purple gives money to shop with"],
    "purple:6": ["purple scores the next chip"],
    "black:5": ["black is passed to the left"],
    "black:6": ["black: furthest moth wins"],
    "locoweed:5": ["locoweed moves by rats plus one"],
    "locoweed:6": ["locoweed copies the last coloured chip", "fool's herb mimics"],
    "locoweed:7": ["locoweed adds essence"],
    "locoweed:8": ["locoweed counts the colours"],
    "locoweed:9": ["locoweed returns a chip to the bag"],
    "locoweed:10": ["locoweed moves as far as your whites"],
}
WITCHES = {
    "silver1": ["silver lets you flask an explosion", "the witch of rescue"],
    "silver2": ["silver six-chip witch", "silver draws 6"],
    "silver3": ["silver puts two whites back", "silver, returns the last two whites"],
    "silver4": ["silver: no penalty for exploding", "silver gives points and coins"],
    "copper1": ["copper upgrades chips"],
    "copper2": ["the bronze one that doubles your money"],
    "copper3": ["copper free copy", "copper, buy one get one free"],
    "copper4": ["copper gives coins for rubies"],
    "gold1": ["gold counts colours"],
    "gold2": ["gold scores what is left in the bag"],
    "gold3": ["gold, rubies equal to the victory points", "gold gives lots of rubies on a ruby space"],
    "gold4": ["gold makes things cost one ruby", "gold: cheap droplets"],
}


def sets_in(text):
    return Options(plain_books(text, content_of(BOXES), []), expansions=BOXES).sets


@pytest.mark.parametrize(("book", "said"), [(book, said) for book in BOOKS for said in BOOKS[book]])
def test_a_book_is_known_by_what_it_does(book, said):
    colour, number = book.split(":")
    assert sets_in(said)[colour] == int(number)


@pytest.mark.parametrize(("witch", "said"), [(witch, said) for witch in WITCHES for said in WITCHES[witch]])
def test_a_witch_is_known_by_what_she_does(witch, said):
    assert [each.id for each in effects_meant(said, "witch", content_of(BOXES), [])] == [witch]


@pytest.mark.parametrize(
    "said",
    ["red is the good one", "purple gives points", "red has to do with whites", "green looks at the last two",
     "blue doubles coins", "yellow moves further", "green explodes"],
)  # fmt: skip
def test_no_book_is_taken_on_a_hunch(said):
    with pytest.raises(Refusal):
        sets_in(said)


@pytest.mark.parametrize(
    ("said", "sets"),
    [
        ("green and red from set 2, everything else set 4", "24244"),
        ("green, blue and purple set 3, rest 2", "33223"),
        ("set 2 but yellow raises the limit", "22232"),
        ("second set, except red and blue are from the first", "21122"),
    ],
)
def test_several_colours_can_share_a_set(said, sets):
    found = sets_in(said)
    assert "".join([str(found[colour]) for colour in ("green", "blue", "red", "yellow", "purple")]) == sets
