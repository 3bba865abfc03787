import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.core.quick import contradiction
from recommender.core.quick.steps import MAX_QUOTE, read


@pytest.mark.parametrize(
    ("step", "times"),
    [
        ("Bake 25-30 minutes.", [(25, 30)]),
        ("Bake at 350 for 25 to 30 mins", [(25, 30)]),
        ("Roast for 1½ hours.", [(90, 90)]),
        ("Roast for 1 1 / 2 hrs", [(90, 90)]),
        ("Roast 1 hour and 15 minutes.", [(75, 75)]),
        ("Roast for an hour and a half.", [(90, 90)]),
        ("Roast one and a half hours.", [(90, 90)]),
        ("Roast for 11/2 hours.", [(90, 90)]),
        ("Roast for 1:15 hours.", [(75, 75)]),
        ("Cook on high for 4 hours (low for 8 hours).", [(240, 240)]),
        ("Rest for half an hour.", [(30, 30)]),
        ("Rest for 1/2 an hour.", [(30, 30)]),
        ("Rest a quarter of an hour.", [(15, 15)]),
        ("Cook forty five minutes.", [(45, 45)]),
        ("Cook 45 minutes to 1 hour.", [(45, 45)]),
        ("Chill 2 hours or overnight.", [(120, 120)]),
        ("Fry 5 minutes, add the rice and cook 10 more minutes.", [(5, 5), (10, 10)]),
        ("Fry 5 minutes or until soft, then simmer 2 hours.", [(5, 5), (120, 120)]),
        ("Bake 1 hour, basting every 10 minutes.", [(60, 60)]),
        ("Let stand 15+ minutes.", [(15, 15)]),
        ("Chill for two (2) hours.", [(120, 120)]),
        ("Cook 2 or more minutes.", [(2, 2)]),
        ("Chill 2 hours, but overnight is better.", [(120, 120)]),
        ("Bake 8-10 minutes (eight minutes for soft).", [(8, 10)]),
        ("Take it off the grill after two hours.", [(120, 120)]),
        ("Bake 30 minutes. After 15 minutes, turn the tray.", [(30, 30)]),
        ("Bake 30 minutes. At the 25 minute mark, turn them.", [(30, 30)]),
        ("Soak 30 minutes. Half an hour later, drain.", [(30, 30)]),
        ("Bake 20 minutes. The total time is 20 minutes.", [(20, 20)]),
        ("Add the peas 5 minutes before it is done.", []),
        ("Whisk the eggs in a second bowl.", []),
        ("Add 2 tbsp mint and 1 cup minced ham.", []),
        ("Use 2 day-old bread.", []),
    ],
)
def test_times_are_read_as_cooks_write_them(step, times):
    assert [(each.least, each.most) for each in read([step]).mentions] == times


@pytest.mark.parametrize(
    "step",
    [
        "Chill overnight.",
        "chill overnight",
        "Cover and refrigerate for at least 4 hours.",
        "Marinate several hours or overnight.",
        "Bake at 350 for 45-50 minutes.",
        "Leave for 3 days to ferment.",
        "Keep covered and simmer for 2 hours.",
        "Mix well and keep it aside for 2hrs.",
        "For the dressing, whisk it all and chill for an hour.",
        "Add salt if you like and chill for an hour.",
        "Wrap it (to keep it moist) and refrigerate for 2 hours.",
        "Add a can of beans and simmer for 1 hour.",
        "Simmer 1 hour, then add parsley if desired.",
        "Do not stir, and bake for 50 minutes.",
        "The pickles will be ready in 7 days.",
        "for 50 minutes or until set",
        "Fry 5 minutes in oil or butter and chill overnight.",
        "Fry 5 minutes in oil or butter, then simmer 2 hours.",
        "Bake 10 minutes, but chill overnight before cutting.",
        "Simmer 1 hour (10 minutes under pressure).",
        "Stir for 2 minutes and strain after 3 hours.",
    ],
)
def test_a_long_step_contradicts_ten_minutes(step):
    assert contradiction(10, ["Mix everything.", step, "Serve."]) == step


@pytest.mark.parametrize(
    "step",
    [
        "Bake for 12 to 15 minutes.",
        "Keeps in the fridge for 5 days.",
        "This will keep 2 weeks.",
        "Store in a jar for 3 weeks.",
        "Can be made 1 day ahead.",
        "Refrigerate for up to 2 days.",
        "Chill 10 minutes or overnight.",
        "Serve immediately or refrigerate overnight.",
        "Serve now, or chill for 2 hours.",
        "If you have time, marinate overnight.",
        "It tastes even better after sitting overnight.",
        "Eat within 3 days.",
        "Discard after 3 days.",
        "Marinate 10 minutes, or cover and refrigerate overnight.",
        "It should last about 7 days.",
        "Do not leave it out overnight.",
        "For a stronger taste, steep overnight.",
        "Chill for 2 hours (optional).",
        "Chill if desired for 2 hours.",
        "Slow cooker: cook on low for 8 hours.",
    ],
)
def test_advice_and_small_differences_contradict_nothing(step):
    assert contradiction(10, [step]) is None


def test_only_the_time_beside_each_side_counts_twice():
    found = read(["Sear 3 minutes on each side, then bake 10 minutes."]).mentions

    assert [each.kind for each in found] == ["twice", "cooking"]


def test_only_the_sentence_at_fault_is_quoted():
    assert contradiction(10, ["Stir well. Chill overnight. Serve cold."]) == "Chill overnight."


def test_a_time_that_allows_for_the_wait_stands():
    assert contradiction(500, ["Chill overnight."]) is None


PIECES = ["1", "0", "1/2", "½", "9" * 15, "-", " ", ".", "to", "or", "a", "and", "half", "hours"]


@given(st.lists(st.sampled_from([*PIECES, "min", "overnight", "İ"]) | st.text(max_size=3)))
def test_any_text_gives_ordered_times_and_a_short_quote(pieces):
    steps = ["".join(pieces), " ".join(pieces)]

    assert all(0 <= each.least <= each.most for each in read(steps).mentions)
    assert len(contradiction(1, steps) or "") <= MAX_QUOTE + 1
