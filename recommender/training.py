"""The training job: extract, fit, check, publish."""

import time
from contextlib import suppress
from dataclasses import asdict

from jobs.models import Job
from jobs.running import Failed, report
from recipes.models import Catalogue
from recipes.search import index
from recommender import extract, snapshots, tagging, timing, versions
from recommender.core import check, training
from recommender.core.cuisine import Classifier
from recommender.core.quick import Estimator
from recommender.models import ModelVersion


def run(job: Job, model: str = "default") -> str:
    try:
        return _train(job, model)
    except OSError as error:
        raise Failed(f"The new version could not be written: {error.strerror}.") from error
    finally:
        index.catch_up()


def _train(job: Job, model: str) -> str:
    began, lessons = time.monotonic(), Catalogue.current().lessons
    old: snapshots.Parts = {}
    if live := ModelVersion.current():
        with suppress(snapshots.Unusable):
            old = snapshots.read(live.name)
        if old and live.lessons == lessons and model in old["feed"]["models"]:
            return f"Nothing has changed since {live}."

    report(job, 0, "Learning cuisines")
    cuisine = tagging.fit(old.get("cuisine"))
    report(job, 0.2, "Predicting cuisines")
    recipes = tagging.untagged()
    if cuisine is old.get("cuisine"):
        recipes = recipes.filter(cuisine_confidence=None)
    tags = list(tagging.predict(Classifier(cuisine), recipes))

    report(job, 0.35, "Learning cooking times")
    quick = timing.fit(old.get("quick"))
    recipes = timing.untimed()
    if quick is old.get("quick"):
        recipes = recipes.filter(estimated_minutes=None)
    times = list(timing.predict(Estimator(quick), recipes))

    report(job, 0.45, "Learning tastes")
    catalogue = extract.catalogue(extract.listed(), {pk: slug for slug, _, pk in tags})
    ratings = extract.ratings()
    feed = training.fit(catalogue, ratings, models=[model], previous=old.get("feed"))

    scores = check.scores_of(feed)
    version = ModelVersion(
        lessons=lessons,
        recipes=len(catalogue),
        ratings=len(ratings),
        seconds=time.monotonic() - began,
        scores=scores and asdict(scores),
        refusal=check.verdict(feed, old.get("feed")) or "",
    )
    if version.refusal:
        version.save()
        raise Failed(f"Not published. {version.refusal}")

    # Predictions go first: if this process dies, nothing is published and all of it is redone.
    report(job, 0.85, "Storing predictions")
    tagging.COLUMN.store(tags)
    timing.COLUMN.store(times)
    report(job, 0.95, "Publishing")
    version.seconds = time.monotonic() - began
    versions.publish(version, {"feed": feed, "cuisine": cuisine, "quick": quick})
    return f"Published {version}, from {version.recipes:,} recipes and {version.ratings:,} ratings."
