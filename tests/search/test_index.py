import os
import random
import shutil
import signal
import subprocess
import sys
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from django.db import connection
from filelock import Timeout
from msgspec.structs import replace

from recipes import changes, editing, restrictions
from recipes.models import Catalogue, Recipe
from recipes.parsing.foods import ALLERGENS
from recipes.search import documents, finding, follower, index, reading, store


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_current():
    state, catalogue = store.load()
    return bool(state and state.has(catalogue.revision))


def test_additions_edits_and_removals_are_followed(make_recipe, change, get):
    soup, tart, pie = make_recipe("Leek Soup"), make_recipe("Leek Tart"), make_recipe("Leek Pie")
    assert get(q="leek")["count"] == 3

    editing.edit(soup.pk, {"title": "Nettle Soup"})
    change(tart, listed=False)
    Recipe.objects.filter(pk=pie.pk).delete()
    changes.record([pie.pk])

    assert (get(q="leek")["count"], get(q="nettle")["count"], get()["count"]) == (0, 1, 1)


def test_restrictions_stay_exact_as_edits_move_recipes_about_in_the_index(many, change):
    rng, possible = random.Random(3), [*documents.TRAIT_MARKS, "food:mushroom"]
    recipes = many({"marks": rng.sample(possible, 6)} for _ in range(200))

    for _ in range(20):  # enough steps for segments to merge
        for recipe in rng.sample(recipes, 10):
            recipe.marks = rng.sample(possible, 6)
            change(recipe, marks=recipe.marks)
        diet, allergen = rng.choice([*restrictions.DIETS]), rng.choice([*ALLERGENS])
        theirs = restrictions.build([diet], [allergen], ["mushroom"])

        allowed = [recipe.pk for recipe in recipes if theirs.allows(recipe.marks)]
        assert sorted(finding.popular(theirs, 200)) == allowed


def test_a_stale_index_never_shows_what_has_become_unsafe(make_recipe, titles):
    soup = make_recipe("Soup", ["2 leeks"])
    index.catch_up()

    with store.lock("duty"):
        editing.edit(soup.pk, {"ingredients": ["peanuts"]})
        assert titles(allergy="peanut") == []


def overwrite_middle(path):
    data = bytearray(path.read_bytes())
    data[8:16] = bytes(255 - byte for byte in data[8:16])
    path.write_bytes(data)


def each(pattern, harm):
    return lambda folder: [harm(path) for path in list(folder.rglob(pattern))]


HARMS = {
    "folder gone": shutil.rmtree,
    "state garbled": each("state.json", lambda path: path.write_bytes(b"\xff{")),
    "meta garbled": each("meta.json", lambda path: path.write_text("{")),
    "terms gone": each("*.term", lambda path: path.unlink()),
    "columns emptied": each("*.fast", lambda path: path.write_bytes(b"")),
    "postings garbled": each("*.idx", lambda path: path.write_bytes(b"x" * 300)),
    "older format": lambda _: store.save(replace(store.load()[0], format=0)),
    "another database": lambda _: Catalogue.objects.update(identity=uuid.uuid4()),
    "ahead": lambda _: store.save(replace(store.load()[0], revision=99)),
}


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("changed", [False, True])
def test_a_search_rebuilds_an_unusable_index(make_recipe, settings, get, harm, changed):
    make_recipe("Leek Soup")
    index.catch_up()
    before = store.load()[0].folder

    HARMS[harm](settings.INDEX_DIR)
    if changed:
        make_recipe("Leek Tart")

    assert get(q="leek")["count"] == 1 + changed
    assert [path.name for path in settings.INDEX_DIR.glob("build-*")] == [store.load()[0].folder]
    assert store.load()[0].folder != before


@pytest.mark.parametrize("damaged", [False, True])
def test_catching_up_rebuilds_only_if_a_checksum_fails(make_recipe, settings, damaged):
    make_recipe()
    index.catch_up()
    before = store.load()[0].folder
    if damaged:
        each("*.idx", overwrite_middle)(settings.INDEX_DIR)

    index.catch_up()

    assert (store.load()[0].folder != before) == damaged


def test_a_step_repeated_after_a_crash_adds_nothing_twice(many, change, get):
    recipes = many([{}] * 30)
    for _ in ("while building", "while following"):
        state = index.advance(10)
        change(recipes[0], minutes=5)
        index.advance(10)
        store.save(state)  # as if the process had died between the commit and the note
        assert get()["count"] == 30


def test_deleting_the_index_lets_no_second_writer_in(make_recipe, settings):
    make_recipe()
    index.catch_up()

    with store.lock("writer"):
        shutil.rmtree(settings.INDEX_DIR)
        with pytest.raises(Timeout):
            index.advance(patience=0)


def test_a_build_serves_what_it_has_and_says_so(many, get):
    many([{}] * 30)
    index.advance(10)

    with store.lock("duty"):
        page = get()

    assert (page["count"], page["complete"]) == (10, False)


def test_without_an_index_the_database_gives_the_same_popular_recipes(many, monkeypatch):
    monkeypatch.setattr(reading, "_WAIT_FOR_FIRST_STEP", 0)
    many(
        {
            "rating_count": n % 5,
            "rating_mean": (1, 5)[n % 3 > 0] if n % 5 else None,
            "cuisine": ("thai", "korean", "french", "")[n % 4],
            "minutes": n or None,
            "marks": ["contains:meat"] * (n % 7 == 0),
        }
        for n in range(120)
    )
    vegan = restrictions.build(["vegan"])

    def answers():
        return (
            finding.popular(restrictions.build(), 100),
            finding.popular(vegan, 20, cuisine="asian", max_minutes=90),
            finding.cuisine_counts(),
        )

    with store.lock("duty"):
        from_database = answers()
        assert store.load()[0] is None

    assert from_database == answers()
    assert is_current()


@pytest.mark.django_db(transaction=True)
def test_a_request_leaves_a_large_build_to_a_thread(many, get, monkeypatch):
    monkeypatch.setattr(index, "FIRST_STEP", 10)
    many([{}] * 50)

    assert get()["count"] >= 10

    eventually(lambda: not any(t.name == "index" for t in threading.enumerate()))
    assert is_current()


@pytest.mark.django_db(transaction=True)
def test_many_may_catch_up_at_once(many, get):
    many([{}] * 200)

    def work(_):
        index.catch_up()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))

    assert get()["count"] == 200


@pytest.mark.django_db(transaction=True)
def test_the_follower_keeps_up_and_replaces_a_lost_index(make_recipe, settings, get):
    def follow():
        follower.follow(stop)
        connection.close()

    make_recipe()
    stop, thread = threading.Event(), threading.Thread(target=follow)
    thread.start()
    try:
        eventually(is_current)
        make_recipe()
        eventually(is_current)
        settings.INDEX_DIR.rename(settings.INDEX_DIR.with_name("lost"))
        eventually(is_current)
        assert get()["count"] == 2
    finally:
        stop.set()
        thread.join()


def test_the_command_builds_an_index_at_low_priority_and_stops_on_sigterm(tmp_path):
    palate = [sys.executable, "-m", "palate"]
    own = {"PALATE_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "palate.settings"}
    environment = os.environ | own | {"DATABASE_URL": "", "REDIS_URL": ""}
    subprocess.run([*palate, "migrate", "-v0", "--skip-checks"], env=environment, check=True)

    with subprocess.Popen([*palate, "follow_index"], env=environment) as process:
        try:
            eventually((tmp_path / "index" / "state.json").exists)
            assert psutil.Process(process.pid).nice() == min(19, os.nice(0) + 10)
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.wait(15) == 0
