"""The buttons for saving, cooking and dismissing, and the lists that they fill."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import signed_in
from accounts.models import Member
from recipes import cards, feedback, keeping, restrictions
from recipes.access import visible_recipe
from recipes.feedback import Kind
from recipes.models import Recipe
from recipes.views import paging

_BUTTONS = {
    Kind.SAVED: ("Save", "Saved"),
    Kind.COOKED: ("I cooked this", "Cooked today"),
    Kind.NOT_FOR_ME: ("Not for me", "Not for me"),
}


def controls(member: Member, recipe: Recipe) -> dict[str, Any]:
    """Each button's kind, label and state; and, for a saved recipe, the collections."""
    given = feedback.standing(member, recipe)
    saved = Kind.SAVED in given
    return {
        "buttons": [(kind, text[kind in given], kind in given) for kind, text in _BUTTONS.items()],
        "saved": saved,
        "collections": saved and member.collections.order_by(Lower("name")),
        "holding": saved and keeping.holding(member, recipe),
    }


def answer(request: HttpRequest, recipe: Recipe) -> HttpResponse:
    if "HX-Request" not in request.headers:
        return redirect(recipe)
    context = {"recipe": recipe, "feedback": controls(signed_in(request), recipe), "alone": True}
    return render(request, "recipes/_feedback.html", context)


@login_required
@require_POST
def give(request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    member = signed_in(request)
    recipe, undo = visible_recipe(pk, member), "undo" in request.POST
    (feedback.withdraw if undo else feedback.give)(member, recipe, kind)
    from_card = "card" in request.POST
    if "HX-Request" not in request.headers:
        if from_card:
            messages.info(request, f"You will see fewer like {recipe}. Undo it under My taste.")
            return redirect("home")
        return redirect("taste" if "taste" in request.POST else recipe)
    if not from_card:
        return answer(request, recipe)
    if undo:
        restored = cards.cards([pk], restrictions.of(member))
        return render(request, "recipes/_restored.html", {"cards": restored})
    return render(request, "recipes/_dismissed.html", {"recipe": recipe})


@login_required
@require_safe
def listing(request: HttpRequest, kind: str) -> HttpResponse:
    member, saved = signed_in(request), kind == Kind.SAVED
    context = {
        "title": Kind(kind).label,
        "saved": saved,
        "collections": keeping.collections(member),
    }
    context |= paging.of_cards(request, partial(feedback.page, member, kind))
    return render(request, "recipes/feedback_list.html", context)
