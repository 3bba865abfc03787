"""The admin's pages, which only read what jobs have stored."""

import csv
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import staff_only
from insights import schedule
from insights.models import Figure, Report
from jobs import queue
from jobs.models import Job
from recipes.spreadsheets import inert
from recommender import extract
from recommender.models import ModelVersion

SHOWN_ROWS = 300
RECENT_JOBS = 15
RECENTLY = timedelta(days=7)


@staff_only
def report(request: HttpRequest, kind: str = Report.Kind.DATA) -> HttpResponse:
    if kind not in Report.Kind.values:
        raise Http404
    job = schedule.jobs_for(kind).last()
    if request.method == "POST":
        if not (job and job.active):
            queue.nudge(queue.enqueue("insights", subject=kind))
        return redirect("report", kind)
    if "HX-Request" in request.headers:
        if job and job.active:
            return render(request, "insights/_progress.html", {"job": job})
        return HttpResponseClientRefresh()
    # The report and its figures are one read, because a job may replace both at any moment.
    figures = list(_figures(kind).select_related("report").defer("light", "dark").order_by("pk"))
    context = {
        "kind": Report.Kind(kind),
        "kinds": list(Report.Kind),
        "automatic": kind in schedule.AUTOMATIC,
        "report": figures[0].report if figures else Report.objects.filter(kind=kind).first(),
        "figures": [(each, _cells(each.rows) if _current(each) else None) for each in figures],
        "job": job if job and job.status != Job.Status.DONE else None,
    }
    return render(request, "insights/report.html", context)


@staff_only
@require_safe
@cache_control(private=True, no_cache=True)
def chart(request: HttpRequest, kind: str, slug: str, scheme: str) -> HttpResponse:
    if (image := getattr(_figure(kind, slug), scheme)) is None:
        raise Http404
    return HttpResponse(image, "image/png")


@staff_only
@require_safe
def numbers(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    figure = _figure(kind, slug)
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{kind}-{slug}.csv"'
    csv.writer(response).writerows(map(inert, row) for row in (figure.columns, *figure.rows))
    return response


@staff_only
@require_safe
def work(request: HttpRequest) -> HttpResponse:
    failed = Q(status=Job.Status.FAILED, finished__gt=timezone.now() - RECENTLY)
    latest = Job.objects.order_by("-pk")
    context = {
        "kinds": list(Report.Kind),
        "counts": Job.objects.aggregate(
            queued=Count("pk", filter=Q(status=Job.Status.QUEUED)),
            running=Count("pk", filter=Q(status=Job.Status.RUNNING)),
            failed=Count("pk", filter=failed),
        ),
        "days": RECENTLY.days,
        "version": ModelVersion.current(),
        "failures": latest.filter(failed)[:RECENT_JOBS],
        "jobs": latest[:RECENT_JOBS],
    }
    return render(request, "insights/work.html", context)


def _figures(kind: str) -> QuerySet[Figure]:
    return Figure.objects.filter(report__kind=kind)


def _figure(kind: str, slug: str) -> Figure:
    figure = get_object_or_404(_figures(kind), slug=slug)
    if not _current(figure):
        raise Http404
    return figure


def _current(figure: Figure) -> bool:
    """False once a recipe that it names has been made private or removed."""
    return extract.listed().filter(pk__in=figure.named).count() == len(figure.named)


def _cells(rows: Sequence[Sequence[Any]]) -> list[list[str]]:
    return [list(map(_cell, row)) for row in rows[:SHOWN_ROWS]]


def _cell(value: str | float | None) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return f"{value:,}" if isinstance(value, int) else f"{round(value, 4):g}"
