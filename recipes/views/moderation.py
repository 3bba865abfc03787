"""Reporting a review or recipe, and the admin's list of reports."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import signed_in, staff_only
from recipes import moderation, reviews
from recipes.access import visible_recipe
from recipes.forms import ReportForm
from recipes.models import Report
from recipes.views import paging
from recipes.views.refusals import telling


@login_required
def report(request: HttpRequest, pk: int, review_id: int | None = None) -> HttpResponse:
    member = signed_in(request)
    recipe = visible_recipe(pk, member)
    review = None if review_id is None else get_object_or_404(reviews.shown(recipe), pk=review_id)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"recipe": recipe, "review": review, "form": form}
        return render(request, "recipes/report.html", context)
    with telling(request):
        moderation.report(member, recipe, review, form.cleaned_data["reason"])
        messages.success(request, "Thank you. The site’s staff will look at it.")
    return redirect(recipe)


@staff_only
@require_safe
def reports(request: HttpRequest) -> HttpResponse:
    if (status := request.GET.get("status", Report.Status.OPEN)) not in Report.Status.values:
        raise BadRequest
    found, cursor = paging.dated(request, partial(moderation.page, status))
    context = {"reports": found, "cursor": cursor, "status": status, "statuses": Report.Status}
    return render(request, "recipes/reports.html", context)


@staff_only
@require_POST
def decide(request: HttpRequest, pk: int) -> HttpResponse:
    report, hide = get_object_or_404(Report, pk=pk), "hide" in request.POST
    moderation.decide(report, hide=hide)
    messages.success(request, f"{report} is {'hidden' if hide else 'not hidden'}.")
    return redirect("reports")
