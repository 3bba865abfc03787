"""Writing, clipping and sharing one's own recipes."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import signed_in
from recipes import clipping, writing
from recipes.forms import AddressForm, OwnRecipeForm, PageForm
from recipes.models import Recipe
from recipes.views import paging
from recipes.views.refusals import telling


def _own(request: HttpRequest, pk: int) -> Recipe:
    return get_object_or_404(signed_in(request).recipes, pk=pk)


@login_required
@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    context = paging.of_cards(request, partial(writing.page, signed_in(request)))
    return render(request, "recipes/mine.html", context)


@login_required
def write(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    recipe = None if pk is None else _own(request, pk)
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = OwnRecipeForm(*posted, initial=writing.typed(recipe) if recipe else {})
    if form.is_valid():
        try:
            return redirect(_saved(request, recipe, form))
        except ValidationError as error:
            form.add_error(None, error)
    return render(request, "recipes/write.html", {"recipe": recipe, "form": form})


def _saved(request: HttpRequest, recipe: Recipe | None, form: OwnRecipeForm) -> Recipe:
    said, upload = writing.as_content(form.changes), form.cleaned_data["photo"]
    photo = writing.stored(upload.read()) if upload else ""
    if recipe:
        writing.revise(recipe, said)
    else:
        recipe = writing.create(signed_in(request), said)
    if photo or form.cleaned_data.get("remove_photo"):
        writing.set_photo(recipe, photo)
    return recipe


@login_required
def clip(request: HttpRequest) -> HttpResponse:
    member, pasted = signed_in(request), "pasted" in request.POST
    address = AddressForm(request.POST if request.method == "POST" and not pasted else None)
    page = PageForm(*((request.POST, request.FILES) if pasted else ()))
    form = page if pasted else address
    if form.is_valid():
        try:
            add = clipping.from_page if pasted else clipping.from_address
            recipe = add(member, form.cleaned_data["page" if pasted else "url"])
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, "Added to your recipes. Check that it was read correctly.")
            return redirect(recipe)
    return render(request, "recipes/clip.html", {"address": address, "page": page})


write.accepts_uploads = clip.accepts_uploads = True  # type: ignore[attr-defined]


@login_required
@require_POST
def share(request: HttpRequest, pk: int) -> HttpResponse:
    recipe = _own(request, pk)
    with telling(request):
        writing.share(recipe, "undo" not in request.POST)
    return redirect(recipe)


@login_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    writing.delete(recipe := _own(request, pk))
    messages.success(request, f"Deleted “{recipe}”.")
    return redirect("my-recipes")
