import io
import json
import zipfile

import pytest
from PIL import Image

from tests.live.sites import Site, postgres

FILL = """
from recipes import feedback, photos, reviews
member = Member.objects.create_user("cook@example.org", "correct horse 9", allergies=["peanut"])
recipe = Recipe.objects.get(source_id="a")
reviews.write(member, recipe, rating=4, text="Käse\\n\\ttab \\\\N")
feedback.give(member, recipe, "saved")
Recipe.objects.filter(pk=recipe.pk).update(photo=photos.store(open("photo.png", "rb").read()))
"""
DUMP = """
import sys
from django.core.management import call_command
call_command("dumpdata", "accounts", "recipes", exclude=["recipes.catalogue"], stdout=sys.stdout)
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("original"))
    site.run("migrate")
    recipes = "id,title,ingredients,published\na,Toast,bread,2020-02-03\nb,Rice,rice,\n"
    (site.folder / "recipes.csv").write_text(recipes)
    (site.folder / "ratings.csv").write_text("user,recipe,rating,date\nsam,b,5,2021-01-01\n")
    site.run("import_data", "recipes.csv", "ratings.csv")
    Image.new("RGB", (30, 20), "red").save(site.folder / "photo.png")
    site.shell(FILL)
    site.backup = site.folder / "site.zip"
    assert "1 member, 2 recipes and 2 reviews" in site.run("backup", site.backup).stdout
    site.dump = site.shell(DUMP)
    return site


def rewritten(backup, path, change):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(path, "w") as new:
        files = {name: old.read(name) for name in old.namelist()}
        change(manifest := json.loads(files["manifest.json"]), files)
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            new.writestr(name, content)
    return path


def test_a_site_moves_to_postgresql_and_back_whole(original, tmp_path):
    with postgres() as database:
        moved = Site(tmp_path / "moved", DATABASE_URL=database)
        moved.run("restore", original.backup)
        moved.run("backup", again := tmp_path / "again.zip")
        assert moved.shell("print(Member.objects.create_user('new@example.org').pk)") == "2"
    (back := Site(tmp_path / "back")).run("restore", again)
    assert json.loads(back.shell(DUMP)) == json.loads(original.dump)
    (photo,) = back.data.glob("media/photos/*-small.webp")
    assert Image.open(io.BytesIO(photo.read_bytes())).size == (30, 20)
    assert again.stat().st_mode & 0o077 == 0


def test_a_site_is_overwritten_only_when_told_and_only_by_a_sound_backup(original, tmp_path):
    def refusal(*arguments):
        return original.run("restore", *arguments, check=False).stderr

    (cut := tmp_path / "cut.zip").write_bytes(original.backup.read_bytes()[:-200])
    newer = rewritten(
        original.backup,
        tmp_path / "newer.zip",
        lambda m, _: m["migrations"].append(["recipes", "9999_later"]),
    )
    short = rewritten(
        original.backup,
        tmp_path / "short.zip",
        lambda _, files: files.update({"tables/recipes.review.jsonl": b""}),
    )
    original.shell("Member.objects.create_user('later@example.org')")

    with zipfile.ZipFile(other := tmp_path / "other.zip", "w") as archive:
        archive.writestr("precious.csv", "")
    assert "left alone" in original.run("backup", other, check=False).stderr
    assert "--overwrite" in refusal(original.backup)
    assert "not a Palate backup" in refusal(cut, "--overwrite")
    assert "newer Palate" in refusal(newer, "--overwrite")
    assert "0 of its 2 rows" in refusal(short, "--overwrite")
    assert "later@example.org" in original.shell(DUMP)
    original.run("restore", original.backup, "--overwrite")
    assert original.shell(DUMP) == original.dump


def test_a_backup_from_before_a_migration_is_brought_up_to_date(original, tmp_path):
    def as_before_usersessions(manifest, files):
        manifest["migrations"] = [
            each for each in manifest["migrations"] if each[0] != "usersessions"
        ]

    older = rewritten(original.backup, tmp_path / "older.zip", as_before_usersessions)
    (site := Site(tmp_path)).run("restore", older)
    assert site.shell("print(UserSession.objects.count(), Review.objects.count())") == "0 2"
