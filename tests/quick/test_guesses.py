import pytest

from recommender.core.quick import guesses
from recommender.core.quick.figures import figures


def untimed(*sentences):
    return guesses.for_untimed({each: guesses.terms(each) for each in sentences})


@pytest.mark.parametrize(
    ("shorter", "longer"),
    [
        ("Toss the leaves.", "Boil the eggs."),
        ("Boil the water.", "Boil the potatoes."),
        ("Chill.", "Chill until firm."),
        ("Chill until firm.", "Leave in the slow cooker."),
    ],
)
def test_instructions_without_a_time_imply_one(shorter, longer):
    assert untimed(shorter) < untimed(longer)


def test_advice_implies_no_time():
    assert untimed("Leftovers freeze well.") == 0


def test_an_instruction_counts_for_two_sentences_at_most():
    once, twice = untimed("Fry the egg."), untimed("Fry the egg.", "Fry the ham.")

    assert once < twice == untimed("Fry the egg.", "Fry the ham.", "Fry the bread.")


def test_a_dish_is_not_what_it_is_served_with():
    assert guesses.for_dish("Salad with Roast Ribs") == guesses.for_dish("Salad") < 0


def test_a_stated_time_takes_the_place_of_a_guess():
    (*_, given, guessed), _, _ = figures("Supper", 3, ["Simmer 20 minutes."])[0]

    assert given == guessed
