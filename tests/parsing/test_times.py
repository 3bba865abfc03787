from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipes.parsing.dates import is_day_first, parse_moment, settle
from recipes.parsing.durations import MAX_MINUTES, parse_minutes


@pytest.mark.parametrize(
    ("stated", "minutes"),
    [
        ("P1D", 1440),
        ("PT4200S", 70),
        ("P0DT1H30M", 90),
        ("PT1.5H", 90),
        ("1½ hours", 90),
        ("1 1/2 hrs", 90),
        ("an hour and a half", 90),
        ("1 hr 20 mins", 80),
        ("1h20", 80),
        ("1 Std. 20 Min.", 80),
        ("1:30", 90),
        ("1 days 01:30:00", 1530),
        ("20-25 minutes", 25),
        ("45 mins to 1 hour", 60),
        ("1 hour (20 minutes active)", 60),
        ("30 min (plus 8 hours soaking)", 510),
        ("10 mins (+ 4 hrs chilling)", 250),
        ("two hours", 120),
        ("one and a half hours", 90),
        ("forty-five minutes", 45),
        ("twenty two minutes", 22),
        ("half hour", 30),
        ("a quarter of an hour", 15),
        ("259260", 259260),
        ("259,260", 259260),
        ("1 440", 1440),
        ("4.5E+01", 45),
        ("４５", 45),
        (45.0, 45),
        (time(1, 30), 90),
        (timedelta(days=2), 2880),
    ],
)
def test_a_time_is_read_as_minutes(stated, minutes):
    assert parse_minutes(stated) == minutes


@pytest.mark.parametrize(
    "stated",
    [
        *("quick", "0", "PT0S", "2147483647", "PT-30M", "-PT30M", "-5", "", "4 servings"),
        *("10 minutes plus overnight", "P99999999999D", float("nan"), float("inf"), True, None),
    ],
)
def test_an_impossible_or_unreadable_time_is_unknown(stated):
    assert parse_minutes(stated) is None


@given(st.integers(0, 99), st.integers(1, 59))
def test_every_spelling_of_a_time_agrees(hours, minutes):
    spellings = ("PT{}H{}M", "{}:{:02}", "{} hours {} minutes", "{}h {}m", "{} hr, {} min")

    assert {parse_minutes(s.format(hours, minutes)) for s in spellings} == {hours * 60 + minutes}


@given(st.text("0123456789PTHMSDYW½/.,:- ehm") | st.text() | st.floats())
def test_anything_is_a_possible_time_or_unknown(stated):
    minutes = parse_minutes(stated)

    assert minutes is None or 1 <= minutes <= MAX_MINUTES


@pytest.mark.parametrize(
    "stated",
    [
        *("2005-06-21", "38524", "21.06.2005", "21/06/2005", "6/21/2005", "2005/06/21"),
        *("June 21, 2005", "21 Jun 2005", "20050621", "1119312000", "1119312000000"),
        *("2005-06-21T02:00:00+02:00", "2005-06-21 00:00:00"),
    ],
)
def test_every_spelling_of_a_date_agrees(stated):
    assert parse_moment(stated) == datetime(2005, 6, 21, tzinfo=UTC)


def test_a_date_that_could_be_two_is_refused():
    with pytest.raises(ValueError, match="day or the month first"):
        parse_moment("01/02/2024")


@pytest.mark.parametrize("stated", ["yesterday", "June 21", "2024-13-45", "0001-01-01", "7"])
def test_what_is_no_date_is_refused(stated):
    with pytest.raises(ValueError, match="is not a date"):
        parse_moment(stated)


def test_other_dates_reveal_the_order_unless_they_disagree():
    assert is_day_first(["01/02/2024", "25/02/2024"]) is True
    assert is_day_first(["01/02/2024", "02/25/2024"]) is False
    assert is_day_first(["25/02/2024", "02/25/2024"]) is None


@given(st.dates(date(1900, 1, 1), date(2099, 1, 1)), st.booleans())
def test_a_settled_date_is_the_one_meant(day, day_first):
    text = day.strftime("%d/%m/%Y" if day_first else "%m/%d/%Y")

    assert parse_moment(settle(text, day_first=day_first)).date() == day


def test_a_two_digit_year_is_never_in_the_future():
    assert parse_moment("13 May 69").year == 1969
