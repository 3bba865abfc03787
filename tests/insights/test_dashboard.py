import io
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone
from PIL import Image

from insights import charts, comparisons, tasks
from insights.findings import Finding
from insights.models import Report, Theme
from jobs import queue
from jobs.models import Job
from recipes import reviews
from recipes.models import Review, Reviewer
from recommender import evaluation
from recommender.core.comparison import Comparison, Entry, Table

PAGES = ["", "feed/", "jobs/", "preview/", "data/ratings.png", "data/ratings.csv"]


def test_only_staff_see_or_compute_reports(client, api):
    for page in PAGES:
        assert client.get(f"/admin/insights/{page}").status_code == 302
        assert api.get(f"/admin/insights/{page}").status_code == 403
    assert api.post("/admin/insights/feed/").status_code == 403


def test_the_button_queues_one_job_however_often_it_is_pressed(staff, work):
    for _ in range(2):
        page = staff.post("/admin/insights/feed/", follow=True)

    assert "Waiting for a worker" in page.text and Job.objects.count() == 1
    poll = {"path": "/admin/insights/feed/", "headers": {"HX-Request": "true"}}
    assert "Waiting for a worker" in staff.get(**poll).text
    work()
    assert staff.get(**poll)["HX-Refresh"] == "true"
    assert "Computed <time" in staff.get("/admin/insights/feed/").text


def test_going_back_never_shows_a_fragment_in_place_of_its_page(dishes, compute, staff):
    compute("clusters")

    for path in ("/admin/insights/", Theme.objects.first().get_absolute_url()):
        assert "HX-Request" in staff.get(path, headers={"HX-Request": "true"})["Vary"]


def test_an_unknown_report_is_refused(staff, command):
    assert staff.post("/admin/insights/weather/").status_code == 404
    with pytest.raises(CommandError, match="no report 'weather'"):
        command("insights", "weather")


def test_a_title_stays_text_in_the_page_and_the_csv(make_recipe, member, compute, staff):
    reviews.write(member, make_recipe("=1+1 & a < b"), rating=5)
    compute("data")

    assert "=1+1 &amp; a &lt; b" in staff.get("/admin/insights/").text
    csv = staff.get("/admin/insights/data/most-reviewed-recipes.csv").text
    assert csv.splitlines() == ["Recipe,Reviews", "'=1+1 & a < b,1"]


def test_each_colour_scheme_has_its_own_image(make_recipe, compute, staff):
    make_recipe()
    compute("data")

    assert staff.get("/admin/insights/data/data-health.png").content == b"light"
    assert staff.get("/admin/insights/data/data-health.dark.png").content == b"dark"
    assert staff.get("/admin/insights/data/calories.png").status_code == 404


@pytest.mark.filterwarnings("error")
def test_any_title_can_be_drawn():
    titles = [r"$5 or \frac{$10", "寿司 🍣", "W" * 300, "two\nlines\x07", ""]
    finding = Finding("Titles", ["Title", "Reviews"], [[each, 1] for each in titles], charts.bars)

    image, height = charts.png(finding, "dark")

    assert Image.open(io.BytesIO(image)).size == (840, height)


COMPARISON = Comparison(
    "Held out.",
    [
        Entry("default", "Clever.", {"f1": 0.9, "auc": 0.8}, {"f1": 0.01}, 2),
        Entry("plain", "Simple.", {"f1": 0.5}),
    ],
    {
        "The confusion matrix": Table(["Label", "A", "B"], [["A", 3, 1], ["B", 0, 0]]),
        "Calibration": Table(["Model", "Claimed", "Right"], [["default", 0.5, 0.4]]),
        "The permutation test": Table(["Gap", "Shuffles", "Observed"], [[-0.1, 4, 0], [0, 9, 1]]),
        "Weights": Table(["Feature", "Weight"], [["age", -0.5], ["fame", float("nan")]]),
    },
    ["A note."],
)


def test_a_comparison_is_stored_as_evaluate_gives_it(monkeypatch, compute, staff):
    monkeypatch.setattr(evaluation, "compare", lambda kind: COMPARISON)

    tables = compute("quick")

    assert tables["Scores"] == [["default", 0.9, 0.8, 2], ["plain", 0.5, None, 0]]
    assert tables["f1"] == [["default", 0.9, 0.01], ["plain", 0.5, None]]
    assert "A note." in staff.get("/admin/insights/quick/").text
    csv = staff.get("/admin/insights/quick/weights.csv").text
    assert csv.splitlines() == ["Feature,Weight", "age,-0.5", "fame,"]


@pytest.mark.filterwarnings("error")
def test_a_comparisons_scores_and_special_tables_are_drawn():
    drawn = [each for each in comparisons.described(COMPARISON).each if each.chart]

    assert [each.title for each in drawn] == ["f1", "auc", *list(COMPARISON.tables)[:3]]
    assert all(charts.png(each, "light")[0].startswith(b"\x89PNG") for each in drawn)


def refreshed():
    tasks.refresh()
    return sorted(job.arguments["subject"] for job in Job.objects.filter(status="queued"))


def test_reports_follow_a_small_change_only_after_a_day(make_recipe, compute, work):
    assert refreshed() == []
    make_recipe(), make_recipe()
    assert refreshed() == ["clusters", "data", "usage"]
    work()
    yesterday = timezone.now() - timedelta(hours=25)
    Report.objects.update(computed=yesterday)
    assert refreshed() == []

    make_recipe()
    Report.objects.update(computed=timezone.now())
    assert refreshed() == []
    Report.objects.update(computed=yesterday)
    assert refreshed() == ["data"]


def test_a_catalogue_that_has_doubled_is_described_at_once(make_recipe, compute):
    make_recipe()
    for kind in ("data", "clusters", "usage"):
        compute(kind)
    make_recipe(), make_recipe()

    assert refreshed() == ["data"]


def test_reports_wait_for_other_jobs(make_recipe):
    make_recipe()
    queue.enqueue("train")

    tasks.refresh()

    assert Job.objects.get().kind == "train"


def test_a_failed_report_is_shown_and_not_tried_again_that_day(make_recipe, staff):
    make_recipe()
    queue.enqueue("insights", subject="data")
    Job.objects.update(status="failed", message="The disk is full.", finished=timezone.now())

    assert refreshed() == ["clusters", "usage"]
    page = staff.get("/admin/insights/jobs/")
    assert page.context["counts"] == {"queued": 2, "running": 0, "failed": 1}
    assert "The disk is full." in page.text


def test_a_preview_breaks_down_the_picks_that_recommend_gives(dishes, staff, command, tmp_path):
    reviewer = Reviewer.objects.create(source="tests", source_id="r1")
    Review.objects.create(reviewer=reviewer, recipe=dishes[0], rating=5)
    (ids := tmp_path / "ids").write_text("r1")
    served = [line.split(",")[2] for line in command("recommend", "--reviewers", ids).split()[1:]]

    page = staff.get("/admin/insights/preview/", {"reviewer": "r1"})

    source_ids = {recipe.pk: recipe.source_id for recipe in dishes}
    assert [source_ids[card.id] for card, _, _ in page.context["picks"]] == served
    _, score, parts = page.context["picks"][0]
    assert "Similar" in page.context["parts"] and score == pytest.approx(sum(parts))
    assert "No imported reviewer" in staff.get("/admin/insights/preview/", {"reviewer": "x"}).text
