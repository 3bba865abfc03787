from django.conf import settings
from django.db import models
from django.db.models import Q


class Reviewer(models.Model):
    """Someone in an imported dataset. Not an account, and never a member."""

    source = models.CharField(max_length=200)
    source_id = models.CharField(max_length=200)
    name = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["source_id", "source"], name="one_reviewer_a_source_id")
        ]

    def __str__(self) -> str:
        return self.name or f"A {self.source} reviewer"


class Review(models.Model):
    """Stars, words or both, from either a member or an imported reviewer."""

    # The indexes in Meta serve the first three keys; each further one would slow imports. So would
    # constraints, which PostgreSQL checks row by row, for a quarter of an import's time. Instead,
    # imports and their undoing never overlap, and all other writers first lock the recipe.
    recipe = models.ForeignKey(
        "Recipe", models.CASCADE, related_name="reviews", db_index=False, db_constraint=False
    )
    member = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="reviews", db_index=False
    )
    reviewer = models.ForeignKey(
        Reviewer,
        models.CASCADE,
        null=True,
        related_name="reviews",
        db_index=False,
        db_constraint=False,
    )
    origin = models.ForeignKey(
        "Import", models.PROTECT, null=True, related_name="reviews", db_constraint=False
    )
    rating = models.PositiveSmallIntegerField(null=True)
    written = models.DateTimeField(null=True)
    text = models.TextField(blank=True)
    hidden = models.DateTimeField(null=True)  # by staff; only its author still sees it

    class Meta:
        indexes = [
            # It holds all that a recount reads.
            models.Index(
                fields=["recipe", "written", "rating", "hidden"], name="reviews_of_recipe"
            ),
            models.Index(
                fields=["member", "written", "id"],
                condition=Q(member__isnull=False),
                name="reviews_by_member",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["member", "recipe"],
                condition=Q(member__isnull=False),
                name="one_review_a_member",
            ),
            models.UniqueConstraint(fields=["reviewer", "recipe"], name="one_review_a_reviewer"),
            models.CheckConstraint(condition=Q(rating__range=(1, 5)), name="one_to_five_stars"),
            models.CheckConstraint(
                condition=Q(member__isnull=True, reviewer__isnull=False)
                | Q(member__isnull=False, reviewer__isnull=True),
                name="one_author_a_review",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.author} on recipe {self.recipe_id}"

    @property
    def author(self) -> str:
        return str(self.member or self.reviewer)
