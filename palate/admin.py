"""Django's admin, for looking rows up. Every list stays quick at half a million recipes."""

from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect

from accounts.access import staff_only
from accounts.models import Member
from jobs.models import Job
from recipes.models import Recipe, Review

COUNTED = 10_000


class Site(admin.AdminSite):
    index_title = "Look up rows"

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return staff_only(super().admin_view(view, cacheable))

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The site's own sign-in has the rate limits."""
        return staff_only(self.index)(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """So has its own form for this."""
        return redirect("account_change_password")


class CappedPaginator(Paginator[Any]):
    @cached_property
    def count(self) -> int:
        return self.object_list[:COUNTED].count()  # type: ignore[attr-defined]


class Rows(admin.ModelAdmin[Any]):
    """Read-only, because the site's own pages keep totals, the index and the models in step."""

    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    ordering = ["-pk"]
    sortable_by = ()

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Or an address could ask about any column, passwords included."""
        return lookup.removesuffix("__exact") in self.list_filter

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


site = Site(name="data")


@admin.register(Member, site=site)
class Members(Rows):
    list_display = ["email", "name", "is_staff", "is_active", "joined"]
    search_fields = ["email", "name"]
    fields = ["email", "name", "is_staff", "is_active"]
    readonly_fields = ["email"]

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj != request.user  # or the last admin could lock everyone out


@admin.register(Recipe, site=site)
class Recipes(Rows):
    list_display = ["title", "source", "source_id", "cuisine", "rating_count"]
    search_fields = ["title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Recipe]:
        return super().get_queryset(request).filter(listed=True)  # private ones stay private


@admin.register(Review, site=site)
class Reviews(Rows):
    list_display = ["pk", "recipe", "author", "rating", "written"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Review]:
        public = super().get_queryset(request).filter(recipe__listed=True)
        return public.select_related("recipe", "member", "reviewer")


@admin.register(Job, site=site)
class Jobs(Rows):
    list_display = ["kind", "status", "created", "attempts", "message"]
    list_filter = ["status"]
