from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.core.data import Act, History, Reason, Why
from recommender.core.serving import Recommender
from recommender.core.training import fit

from .sites import (
    CUISINES,
    catalogue_of,
    cuisine_of,
    ids_of,
    liking,
    make_ratings,
    make_recipes,
    ratings_of,
)

RECIPES = make_recipes(600)
RATINGS = make_ratings(600, 150, 20)
THAI = (6, 12, 18)


@pytest.fixture(scope="module")
def arrays():
    return fit(catalogue_of(RECIPES), RATINGS)


@pytest.fixture(scope="module")
def site(arrays):
    return Recommender(arrays)


def unrated_site(recipes):
    return Recommender(fit(catalogue_of(recipes), ratings_of([])))


def cuisines_of(picks):
    return [cuisine_of(pick.recipe) for pick in picks]


@pytest.mark.parametrize("act", [Act.RATED, Act.WELCOME, Act.SAVED, Act.COOKED])
def test_three_likes_in_a_cuisine_fill_half_of_the_next_ten(site, act):
    assert cuisines_of(site.feed(liking(*THAI, act=act)).top_picks()).count("thai") >= 5


def test_three_likes_bring_the_rest_of_a_small_cuisine_on_a_site_without_ratings():
    picks = unrated_site(make_recipes(48)).feed(liking(*THAI)).top_picks()

    assert cuisines_of(picks).count("thai") == 5


def test_cuisines_chosen_in_the_welcome_shape_the_first_feed(site):
    picks = site.feed(History.of(cuisines=["asian", "greek"])).top_picks()

    assert cuisines_of(picks).count("greek") >= 3
    assert Reason(Why.CUISINE, cuisine="asian") in [pick.reason for pick in picks]


def test_a_site_without_ratings_is_varied_and_claims_no_popularity():
    feed = unrated_site(RECIPES).feed(History.of())

    assert set(cuisines_of(feed.top_picks())) == set(CUISINES)
    assert not {pick.reason.kind for pick in feed.top_picks()} - {Why.VARIETY, Why.NEW}
    assert feed.trending() == []


def test_the_welcome_offers_every_cuisine(site):
    assert set(cuisines_of(site.feed(History.of()).welcome(8))) == set(CUISINES)


@pytest.mark.parametrize("dislike", [(1, Act.RATED), (0, Act.NOT_FOR_ME)])
def test_a_dislike_pushes_similar_recipes_down(site, dislike):
    likes = [(id, 5, Act.RATED) for id in THAI]
    before = ids_of(site.feed(History.of(likes)).top_picks(600))
    alike = ids_of(site.similar(before[0], "ingredients", n=8))
    after = ids_of(site.feed(History.of([*likes, (before[0], *dislike)])).top_picks(600))

    def mean_place(ranking):
        return np.mean([[*ranking, id].index(id) for id in alike if id in before])

    assert mean_place(after) > mean_place(before) + 5


def test_a_low_rating_outweighs_having_saved_the_recipe(site):
    history = History.of([(6, 1, Act.RATED), (6, 0, Act.SAVED)])

    assert site.feed(history).liked_recipes() == []
    assert site.taste(history).disliked_cuisines == ["thai"]


def test_a_recipe_rated_long_ago_stays_out_of_the_feed(site):
    favourite = site.feed(History.of()).top_picks()[0].recipe
    history = liking(favourite, *range(10_000, 15_000))

    assert favourite not in ids_of(site.feed(history).top_picks(300))


def test_members_are_not_offered_their_own_recipes(site):
    picks = site.feed(History.of(author=1000)).top_picks(200)

    assert all(RECIPES[id - 1]["author"] != 1000 for id in ids_of(picks))


def test_namesakes_and_near_duplicates_never_share_a_row():
    recipes = [
        *make_recipes(20),
        {"id": 21, "title": "Chicken Enchiladas", "foods": ["chicken", "tortilla"]},
        {"id": 22, "title": "Easy chicken enchilada", "foods": ["soup", "cheddar"]},
        {"id": 23, "title": "Fudge", "foods": ["cocoa", "sugar", "butter", "cream", "vanilla"]},
        {
            "id": 24,
            "title": "Cocoa fudge",
            "foods": ["cocoa", "sugar", "butter", "cream", "vanilla"],
        },
    ]
    picks = set(ids_of(unrated_site(recipes).feed(History.of()).top_picks(30)))

    assert len(picks & {21, 22}) == len(picks & {23, 24}) == 1


def test_each_row_keeps_to_its_subject_and_a_page_has_no_repeats(site):
    feed, page = site.feed(liking(*THAI)), []

    def shown(row, *subject):
        ids = ids_of(row(*subject, 5, without=page))
        page.extend(ids)
        return ids

    ratings = np.bincount(RATINGS.recipes, minlength=601)
    newest = sorted(RECIPES, key=lambda recipe: -recipe["published"])[:100]
    assert ratings[shown(feed.trending)].min() > np.median(ratings)
    assert ratings[shown(feed.discover)].max() <= np.sort(ratings)[-6]
    assert all(RECIPES[id - 1]["minutes"] <= 30 for id in shown(feed.quick))
    assert all(RECIPES[id - 1] in newest for id in shown(feed.new))
    assert {cuisine_of(id) for id in shown(feed.because_you_liked, 18)} == {"thai"}
    assert {cuisine_of(id) for id in shown(feed.cuisine, *feed.favourite_cuisines())} == {"thai"}
    assert len(set(page)) == 30


def test_reasons_refer_to_what_the_member_really_liked(site):
    for pick in site.feed(liking(*THAI)).top_picks(100):
        recipe, reason = RECIPES[pick.recipe - 1], pick.reason
        assert reason.recipe in (None, *THAI)
        if reason.kind in (Why.SIMILAR, Why.CUISINE):
            assert recipe["cuisine"] == "thai"
        if reason.kind == Why.AUTHOR:
            assert recipe["author"] == RECIPES[reason.recipe - 1]["author"]
        if reason.kind == Why.ALSO_LIKED:
            assert pick.recipe in ids_of(site.similar(reason.recipe, "ratings", n=50))


def test_a_breakdown_adds_up_to_the_score(site):
    feed = site.feed(History.of([(6, 5, Act.RATED), (12, 1, Act.RATED)]))

    for pick in feed.top_picks():
        assert sum(feed.breakdown(pick.recipe).values()) == pytest.approx(pick.score, abs=1e-4)


def test_the_live_check_is_asked_seldom_and_never_twice_about_a_recipe(site):
    questions = []

    def keep(ids):
        questions.append(ids.tolist())
        return np.ones(len(ids), bool)

    feed = site.feed(History.of(), keep)
    feed.top_picks()
    assert len(questions) == 1
    for row in (feed.trending, feed.quick, feed.new, feed.discover):
        row()
    assert len(questions) <= 3
    assert len(np.concatenate(questions)) == len(set(np.concatenate(questions)))


def test_a_fresh_recipe_has_neighbours_is_recommended_and_can_be_liked(arrays):
    fresh = [
        {"id": 901, "title": "Supper", "foods": [*RECIPES[5]["foods"], "yuzu"], "cuisine": "lao"},
        {"id": 902, "title": "Sorbet", "foods": ["yuzu"], "meal": "dessert"},
    ]
    site = Recommender(arrays, catalogue_of([RECIPES[0], *fresh]))

    assert ids_of(site.similar(901, n=1)) == [6]
    assert ids_of(site.similar(902)) == [901]
    assert 901 in ids_of(site.similar(6))
    assert 901 in ids_of(site.feed(liking(6)).new(3))
    assert 6 in ids_of(site.feed(liking(901)).because_you_liked(901))
    assert site.taste(liking(901)).cuisines == ["lao"]


def test_a_site_trained_while_empty_serves_fresh_recipes():
    site = Recommender(fit(catalogue_of([]), ratings_of([])), catalogue_of(make_recipes(30)))

    assert len(site.feed(liking(6)).top_picks()) == 10
    assert cuisines_of(site.similar(6, n=1)) == ["thai"]


@pytest.mark.parametrize("by", [None, "ingredients", "ratings", "latent"])
def test_similar_recipes_share_the_planted_cuisine(site, by):
    famous = int(np.bincount(RATINGS.recipes).argmax())
    picks = site.similar(famous, by, lambda ids: ids % 5 > 0, 5)

    assert cuisines_of(picks).count(cuisine_of(famous)) >= 4
    assert all(id % 5 and id != famous for id in ids_of(picks))
    assert site.similar(9999, by) == []


def test_predicted_stars_follow_the_reviewers_who_agree_with_the_member():
    sweet, savoury = [5, 5, 1, 1, 5], [1, 1, 5, 5, 1]
    rows = [(p, id, (sweet, savoury)[p % 2][id - 1]) for p in range(20) for id in range(1, 6)]
    site = Recommender(fit(catalogue_of(make_recipes(6)), ratings_of(rows)))
    sweet_tooth, salt_lover = (
        History.from_reviews(np.arange(1, 5), np.array(stars[:4])) for stars in (sweet, savoury)
    )

    assert site.predicted_stars(sweet_tooth, 5) > 4
    assert site.predicted_stars(salt_lover, 5) < 2
    assert site.predicted_stars(sweet_tooth, 6) is None
    assert site.predicted_stars(liking(1), 5) is None


def test_taste_names_cuisines_and_foods_but_not_staples(site):
    likes = [(id, 5, Act.RATED) for id in range(6, 60, 6)]
    taste = site.taste(History.of([*likes, (1, 1, Act.RATED), (7, 0, Act.NOT_FOR_ME)]))

    assert (taste.cuisines, taste.disliked_cuisines) == (["thai"], ["italian"])
    assert {food.rstrip("0123456789") for food in taste.foods} == {"thai"}
    assert {food.rstrip("0123456789") for food in taste.disliked_foods} == {"italian"}


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(1, 650), st.integers(1, 5), st.sampled_from(Act)), max_size=12),
    st.integers(0, 60),
    st.integers(1, 7),
)
def test_any_history_gives_pages_that_join_up(site, acts, length, every):
    history = History.of([(id, stars * (act == Act.RATED), act) for id, stars, act in acts])
    short, long = (
        site.feed(history, lambda ids: ids % every == 0).top_picks(n) for n in (length, length + 30)
    )

    assert long[:length] == short
    assert len(set(ids_of(long)) - set(history.recipes)) == len(long)
    assert np.isfinite([pick.score for pick in long]).all()


@pytest.fixture(scope="module")
def large():
    return Recommender(fit(catalogue_of(make_recipes(5000)), make_ratings(5000, 30, 10)))


def test_scrolling_goes_on_past_the_first_candidates_without_repeats(large):
    shown = []
    for _ in range(12):
        shown += ids_of(large.feed(liking(*THAI)).top_picks(100, without=shown))

    assert len(set(shown)) == 1200


def test_a_diet_that_allows_one_recipe_in_twenty_fills_a_page_in_a_few_questions(large):
    questions, page = [], []

    def keep(ids):
        questions.append(ids)
        return ids % 20 == 6

    feed = large.feed(liking(*THAI), keep)
    for row in (feed.top_picks, feed.discover, feed.quick, feed.new):
        page += ids_of(row(12, without=page))

    assert len(set(page)) == 48
    assert all(id % 20 == 6 for id in page)
    assert len(questions) <= 10


def test_recipes_known_to_break_a_diet_are_not_even_asked_about():
    recipes = [each | {"contents": 0b100 if each["id"] % 20 == 6 else 0b010} for each in RECIPES]
    fresh = [{"id": 901, "title": "Ham", "contents": 0b001}, {"id": 902, "title": "Tea"}]
    site = Recommender(fit(catalogue_of(recipes), RATINGS), catalogue_of(fresh))
    asked = set()

    def keep(ids):
        asked.update(ids.tolist())
        return ids != 26

    picks = site.feed(replace(liking(*THAI), avoids=0b011), keep).top_picks(100)

    assert asked == {*range(26, 600, 20), 902}
    assert set(ids_of(picks)) == asked - {26}


def test_the_last_three_likes_count_after_a_long_history_in_another_cuisine(site):
    picks = site.feed(liking(*range(1, 400, 6), *THAI)).top_picks()

    assert cuisines_of(picks).count("thai") >= 4


def test_a_favourite_cuisine_leaves_room_for_others(site):
    assert cuisines_of(site.feed(liking(*range(6, 120, 6))).top_picks()).count("thai") == 8


def test_reasons_about_other_cooks_are_borne_out_by_the_ratings(site):
    likes = RATINGS[RATINGS.stars >= 4]
    own = np.bincount(likes.recipes).argsort()[-2:]
    fellows = likes.people[np.isin(likes.recipes, own)]
    picks = site.feed(liking(*own)).top_picks(300)

    for pick in picks:
        fans = likes.people[likes.recipes == pick.recipe]
        if pick.reason.kind in (Why.SIMILAR_COOKS, Why.ALSO_LIKED):
            assert np.isin(fans, fellows).any()
        if pick.reason.kind in (Why.TRENDING, Why.POPULAR):
            assert np.count_nonzero(RATINGS.recipes == pick.recipe) >= 3
    assert {Why.SIMILAR_COOKS, Why.POPULAR} <= {pick.reason.kind for pick in picks}
