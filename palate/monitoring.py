"""Liveness, readiness and metrics."""

import logging
import time
from collections.abc import Iterator

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from accounts.access import Handler
from accounts.models import Letter
from jobs.models import Job
from recipes.models import Catalogue
from recipes.search import store
from recommender.models import ModelVersion

logger = logging.getLogger("palate.requests")
_requests = Histogram(
    "palate_request_seconds",
    "Time taken to answer.",
    ["route", "status"],
    buckets=(0.005, 0.02, 0.1, 0.5, 2),
    registry=None,
)


def timed(respond: Handler) -> Handler:
    """Records the route's pattern and not the path, which may hold a one-time key."""

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = respond(request)
        seconds, status = time.perf_counter() - began, response.status_code
        route = request.resolver_match.route if request.resolver_match else "other"
        _requests.labels(route, f"{status // 100}xx").observe(seconds)
        logger.info("request", extra={"route": route, "status": status, "seconds": seconds})
        return response

    return middleware


@never_cache
def alive(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", "text/plain")


@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    """Pages work without Redis, a worker, a model or an index, so only the database counts."""
    try:
        Catalogue.current()
    except DatabaseError:
        return HttpResponse("The database is not ready.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token, given = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not (token and constant_time_compare(given, f"Bearer {token}")):
        raise PermissionDenied
    registry = CollectorRegistry()
    MultiProcessCollector(registry, settings.METRICS_DIR)
    registry.register(_Site())
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)


class _Site(Collector):
    def collect(self) -> Iterator[Gauge]:
        jobs = Gauge("palate_jobs", "Jobs on record.", labels=["kind", "status"])
        for kind, status, count in Job.objects.values_list("kind", "status").annotate(Count("pk")):
            jobs.add_metric([kind, status], count)
        yield jobs
        now = timezone.now()
        oldest = Job.objects.filter(status=Job.Status.QUEUED).aggregate(at=Min("created"))["at"]
        waited = (now - (oldest or now)).total_seconds()
        yield Gauge("palate_job_wait_seconds", "Age of the oldest queued job.", waited)
        yield Gauge("palate_mail_waiting", "Letters not yet sent.", Letter.objects.count())
        state, catalogue = store.load()
        behind = catalogue.revision - (state.revision if state else 0)
        yield Gauge("palate_index_lag", "Changes that this host's index lacks.", behind)
        if version := ModelVersion.current():
            age = (now - version.created).total_seconds()
            yield Gauge("palate_model_age_seconds", "Age of the live model.", age)
