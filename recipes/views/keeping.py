"""Collections, notes and the history of what was cooked."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import signed_in
from recipes import keeping
from recipes.access import visible_recipe
from recipes.forms import CollectionForm, DayForm, NoteForm
from recipes.views import feedback, paging
from recipes.views.refusals import telling


def _cleaned(form: Form) -> dict:
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    return form.cleaned_data


@login_required
def collection(request: HttpRequest, pk: int) -> HttpResponse:
    mine = keeping.collections(signed_in(request))
    this = get_object_or_404(mine, pk=pk)
    if "delete" in request.POST:
        keeping.discard(this)
        messages.success(request, f"Deleted “{this}”. Its recipes are still saved.")
        return redirect("feedback-list", "saved")
    if request.method == "POST":
        with telling(request):
            keeping.rename(this, **_cleaned(CollectionForm(request.POST)))
        return redirect(this)
    context = {"title": this.name, "collection": this, "collections": mine, "saved": True}
    context |= paging.of_cards(request, partial(keeping.page, this))
    return render(request, "recipes/feedback_list.html", context)


@login_required
@require_POST
def collect(request: HttpRequest, pk: int) -> HttpResponse:
    """Into a collection, out of one, or into a new one."""
    member = signed_in(request)
    recipe, chosen = visible_recipe(pk, member), request.POST.get("into") or request.POST.get("out")
    if chosen:
        if not chosen.isdecimal() or len(chosen) > 18:
            raise BadRequest
        change = keeping.collect if "into" in request.POST else keeping.take_out
        change(get_object_or_404(member.collections, pk=chosen), recipe)
    else:
        with telling(request):
            name = _cleaned(CollectionForm(request.POST))["name"]
            keeping.collect(keeping.start_collection(member, name), recipe)
    return feedback.answer(request, recipe)


@login_required
@require_POST
def note(request: HttpRequest, pk: int) -> HttpResponse:
    member = signed_in(request)
    recipe, form = visible_recipe(pk, member), NoteForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    keeping.write_note(member, recipe, text := form.cleaned_data["text"])
    if "HX-Request" in request.headers:
        return render(request, "recipes/_note.html", {"recipe": recipe, "note": text, "kept": True})
    return redirect(f"{recipe.get_absolute_url()}#note")


@login_required
@require_safe
def history(request: HttpRequest) -> HttpResponse:
    meals, cursor = paging.dated(request, partial(keeping.history, signed_in(request)))
    return render(request, "recipes/history.html", {"meals": meals, "cursor": cursor})


@login_required
@require_POST
def cooked(request: HttpRequest, pk: int) -> HttpResponse:
    member = signed_in(request)
    change = keeping.forget_cooking if "undo" in request.POST else keeping.record_cooking
    with telling(request):
        change(member, visible_recipe(pk, member), **_cleaned(DayForm(request.POST)))
    return redirect("history")
