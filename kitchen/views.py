"""The week and its shopping list."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import signed_in
from kitchen import planning, shopping, weeks
from kitchen.models import Day
from recipes.access import visible_recipe


@login_required
@require_safe
def week(request: HttpRequest) -> HttpResponse:
    return render(request, "kitchen/week.html", {"week": weeks.of(signed_in(request))})


@login_required
@require_POST
def fill(request: HttpRequest) -> HttpResponse:
    return _changed(request, shortage=planning.fill(signed_in(request)))


@login_required
@require_POST
def change_day(request: HttpRequest, day: str) -> HttpResponse:
    member, shortage = signed_in(request), None
    match action := request.POST.get("action"):
        case "swap":
            shortage = planning.swap(member, day)
        case "pin" | "unpin":
            planning.pin(member, day, pinned=action == "pin")
        case "clear":
            planning.clear(member, day)
        case _:
            raise BadRequest
    return _changed(request, day, shortage)


def _changed(request: HttpRequest, day: str = "", shortage: str | None = None) -> HttpResponse:
    if "HX-Request" in request.headers:
        context = {"week": weeks.of(signed_in(request)), "changed": day, "shortage": shortage}
        return render(request, "kitchen/_week.html", context | {"announce": True})
    if shortage:
        messages.warning(request, shortage)
    return redirect(reverse("plan", fragment=day if day and not shortage else None))


@login_required
def plan_recipe(request: HttpRequest, pk: int) -> HttpResponse:
    """Without a day the recipe takes a free one, and then the member can choose another."""
    member = signed_in(request)
    recipe = visible_recipe(pk, member)
    if request.method != "POST":
        now = weeks.of(member)
        day = next((day for day, card in now.planned.items() if card.id == pk), None)
        return render(
            request, "kitchen/which_day.html", {"recipe": recipe, "week": now, "day": day}
        )
    if "day" not in request.POST:
        planning.add(member, recipe)
        return redirect("plan-recipe", pk)
    if (day := request.POST["day"]) not in Day.values:
        raise BadRequest
    planning.put(member, recipe, day)
    return redirect(reverse("plan", fragment=day))


@login_required
@require_safe
def shopping_list(request: HttpRequest) -> HttpResponse:
    return render(request, "kitchen/shopping.html", {"list": shopping.of(signed_in(request))})


@login_required
@require_POST
def tick(request: HttpRequest, item_id: str) -> HttpResponse:
    member, by_htmx = signed_in(request), "HX-Request" in request.headers
    if not shopping.tick(member, item_id, ticked="undo" not in request.POST):
        messages.warning(
            request, "The week has changed since you opened the list. Here is the new one."
        )
        return HttpResponseClientRefresh() if by_htmx else redirect("shopping")
    if not by_htmx:
        return redirect(reverse("shopping", fragment=f"item-{item_id}"))
    now = shopping.of(member)
    ticked = [item for item in now.items if item.id == item_id]
    return render(request, "kitchen/_ticked.html", {"list": now, "items": ticked})


@login_required
@require_POST
def untick_all(request: HttpRequest) -> HttpResponse:
    shopping.untick_all(signed_in(request))
    return redirect("shopping")
