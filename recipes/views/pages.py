"""What members see of the catalogue."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import member_or_none, signed_in
from recipes import activity, keeping, markup, photos, restrictions, reviews, vocabulary
from recipes.access import visible_recipe
from recipes.forms import PreferencesForm, ReviewForm
from recipes.models import Recipe
from recipes.views import cooking, feedback, paging

REVIEWS_A_PAGE = 10


def _review_page(request: HttpRequest, recipe: Recipe) -> dict[str, Any]:
    page, cursor = paging.dated(request, partial(reviews.about, recipe), REVIEWS_A_PAGE)
    return {"reviews": page, "cursor": cursor}


@require_safe
def recipe(request: HttpRequest, pk: int) -> HttpResponse:
    member = member_or_none(request)
    recipe = visible_recipe(pk, member)
    context = {"recipe": recipe, **_review_page(request, recipe)}
    if "HX-Request" in request.headers and "cursor" in request.GET:
        return render(request, "recipes/_reviews.html", context)
    theirs, acquainted = restrictions.of(member), activity.if_acquainted(member, pk)
    context |= cooking.method(request, recipe)
    context |= {
        "markup": markup.json_ld(recipe, request),
        "spread": reviews.spread(recipe),
        "owned": member and member.pk == recipe.owner_id,
        "note": keeping.note(acquainted, recipe) if acquainted else "",
        "days_cooked": acquainted and keeping.days_cooked(acquainted, recipe),
        "image": photos.shown(recipe.photo, recipe.image_url),
        "warning": theirs.warning(recipe.marks),
        "culprits": restrictions.culprits(recipe, theirs),
        "diets": [
            restrictions.DIETS[diet].label for diet in restrictions.diets_suited(recipe.marks)
        ],
        "mine": acquainted and acquainted.reviews.filter(recipe=recipe).first(),
        "feedback": member and feedback.controls(member, recipe),
        "restrictions": theirs,
    }
    return render(request, "recipes/recipe.html", context)


@require_POST
def review(request: HttpRequest, pk: int) -> HttpResponse:
    member, in_place = member_or_none(request), "HX-Request" in request.headers
    recipe = visible_recipe(pk, member)
    if member is None:
        sign_in = redirect_to_login(recipe.get_absolute_url())
        return HttpResponseClientRedirect(sign_in.url) if in_place else sign_in
    form = ReviewForm({} if "delete" in request.POST else request.POST)
    if not form.is_valid():
        raise BadRequest
    mine = reviews.write(member, recipe, **form.cleaned_data)
    if not in_place:
        return redirect(f"{recipe.get_absolute_url()}#rate")
    recipe.refresh_from_db()
    context = {"recipe": recipe, "mine": mine, "saved": True, "spread": reviews.spread(recipe)}
    context |= _review_page(request, recipe)
    return render(request, "recipes/_reviewed.html", context)


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = PreferencesForm(posted, instance=signed_in(request))
    if form.is_valid():
        form.save()
        messages.success(request, "Saved. Every list follows this from now on.")
        foods = vocabulary.current()
        if strange := [food for food in form.instance.excluded_foods if foods.read(food).unknown]:
            text = f"Not a food we know, so only this exact word is avoided: {', '.join(strange)}."
            messages.warning(request, text)
        return redirect("preferences")
    return render(request, "recipes/preferences.html", {"form": form})


@login_required
def my_ratings(request: HttpRequest) -> HttpResponse:
    mine, cursor = paging.dated(request, partial(reviews.by, signed_in(request)))
    return render(request, "recipes/my_ratings.html", {"reviews": mine, "cursor": cursor})


@require_safe
@cache_control(private=True, max_age=365 * 24 * 3600, immutable=True)
def photo(request: HttpRequest, path: str) -> FileResponse:
    try:
        return FileResponse(default_storage.open(path), content_type="image/webp")
    except FileNotFoundError:
        raise Http404 from None
