"""Pages that span the apps."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import signed_in, staff_only
from accounts.models import Member, Policy
from jobs.models import Job
from palate import membership
from recipes.importers import imports
from recipes.search import finding
from recommender.models import ModelVersion


@login_required
@sensitive_post_parameters()
def your_data(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/your_data.html")
    try:
        membership.erase(request, signed_in(request), request.POST.get("password", ""))
    except ValidationError as refusal:
        return render(request, "accounts/your_data.html", {"refusal": refusal.messages[0]})
    logout(request)
    messages.info(request, "Your account is deleted.")
    return redirect("home")


@staff_only
def admin(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        Policy.objects.update_or_create(pk=1, defaults={"open_to_sign_up": "open" in request.POST})
        return redirect("admin")
    recipes, reviews = finding.sizes()
    context = {
        "policy": Policy.current(),
        "recipes": recipes,
        "reviews": reviews,
        "members": Member.objects.count(),
        "version": ModelVersion.current(),
        "starter": imports.removable_starter(),
        "jobs": Job.objects.order_by("-pk")[:15],
    }
    return render(request, "admin/overview.html", context)
