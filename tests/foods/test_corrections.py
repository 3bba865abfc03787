import shutil
from pathlib import Path

from jobs.models import Job
from jobs.running import attempt
from recipes import analysis, parsing, restrictions
from recipes.models import FoodCorrection


def correct(**fields):
    FoodCorrection.objects.create(**fields)
    analysis.vocabulary_changed()


def reanalyse():
    job = Job.objects.get(kind="analyse", status=Job.Status.QUEUED)
    assert attempt(job.pk)
    job.refresh_from_db()
    return job.message


def test_a_new_food_makes_its_recipes_known(make_recipe):
    recipe = make_recipe(ingredients=["3 wild peaches", "2 quandongs"])
    make_recipe()

    correct(name="quandong", parent="fruit", may_contain=["sulphite"])

    assert reanalyse() == "1 of 2 recipes changed."
    recipe.refresh_from_db()
    assert "unknown" not in recipe.marks
    assert (recipe.foods, recipe.may_contain) == (["peach", "quandong"], ["sulphite"])


def test_a_correction_is_undone_by_removing_it(make_recipe):
    recipe = make_recipe()
    before = recipe.marks
    correct(name="rice", contains=["gluten"])
    reanalyse()
    recipe.refresh_from_db()
    assert recipe.contains == ["gluten"]

    FoodCorrection.objects.all().delete()
    analysis.vocabulary_changed()
    reanalyse()

    recipe.refresh_from_db()
    assert recipe.marks == before


def test_a_corrected_food_keeps_what_it_is_made_from(make_recipe):
    recipe = make_recipe(ingredients=["soy sauce"])
    correct(name="soy sauce", contains=["fish"])
    reanalyse()
    recipe.refresh_from_db()
    assert recipe.contains == ["fish", "gluten", "soy"]


def test_a_food_stays_hidden_while_its_recipes_wait_to_be_analysed(make_recipe):
    recipe = make_recipe(ingredients=["2 quandongs"])
    correct(name="quandong")
    assert not restrictions.build(foods=["quandong"]).allows(recipe.marks)


def test_several_corrections_share_one_job_which_copes_with_an_empty_site(site):
    correct(name="quandong")
    correct(name="noni")
    assert reanalyse() == "0 of 0 recipes changed."


def test_an_upgrade_that_reads_words_differently_has_recipes_analysed_again(
    make_recipe, monkeypatch, tmp_path
):
    make_recipe()
    copy = shutil.copytree(Path(parsing.__file__).parent, tmp_path / "parsing")
    monkeypatch.setattr(parsing, "__file__", str(copy / "__init__.py"))
    analysis.follow_upgrade()
    Job.objects.all().delete()

    (copy / "words.py").write_text("")
    analysis.follow_upgrade()

    assert Job.objects.get().kind == "analyse"


def test_unrecognised_names_are_counted_without_their_amounts(make_recipe):
    make_recipe(ingredients=["2 cups quandong", "1 noni", "rice"])
    make_recipe(ingredients=["100 g quandong"])
    assert analysis.unrecognised(5) == [("quandong", 2), ("noni", 1)]
