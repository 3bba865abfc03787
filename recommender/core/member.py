"""One member's live history joined with a snapshot: the evidence that models score from.

Everything is bounded, so neither a long history nor a large catalogue slows a request.
"""

from collections import Counter
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from .data import Act, Bools, Floats, History, Ints
from .ragged import NO_ROWS, Tally, best, find, spans
from .shelf import Shelf
from .terms import only_foods

LIKING_OF_STARS = np.array([0, -1, -0.7, 0, 0.8, 1])
LIKING_OF_ACT = np.zeros(len(Act))
LIKING_OF_ACT[[Act.REVIEWED, Act.SAVED, Act.COOKED]] = 0.3, 0.5, 0.5
LIKING_OF_ACT[[Act.WELCOME, Act.NOT_FOR_ME]] = 0.8, -1

REMEMBERED = 400  # acts that shape taste; older ones only keep their recipes out of the feed
SEEDS = 40  # likes, and dislikes, that are followed to other recipes
HALF_LIFE, LONG_HALF_LIFE = 10, 100  # likes
PRIOR_LIKES = 10  # of no particular taste, which a member's own have to outweigh
FOLLOWED = 100  # likes whose other fans are looked up
PAIRED = 200  # recipes whose rows in a table of pairs are read
RATERS_A_SEED = 40
LATENT_SCAN = 4000
UNRELATED = 0.1  # the cosine that any two dishes may have
QUOTA_LIKES, QUOTA_FROM, LARGEST_QUOTA = 3, 0.4, 0.5
TRAITS = 4


class Member:
    def __init__(self, shelf: Shelf, history: History) -> None:
        self.shelf, self.history, self.arrays = shelf, history, shelf.arrays
        ids, stars, acts = (
            column[::-1][:REMEMBERED] for column in (history.recipes, history.stars, history.acts)
        )
        strongest = np.argsort(-acts, kind="stable")
        counted = np.sort(strongest[np.unique(ids[strongest], return_index=True)[1]])
        rows = shelf.rows_of(ids[counted])
        counted = counted[rows >= 0]

        # Newest first, one entry for a recipe.
        self.rows = rows[rows >= 0]
        self.stars = stars[counted].astype(int)
        self.liking = LIKING_OF_STARS[self.stars] + LIKING_OF_ACT[acts[counted]]
        self.likes = self.rows[self.liking > 0]
        self.seeds = self.likes[:SEEDS]
        recency = 0.5 ** (np.arange(len(self.seeds)) / HALF_LIFE)
        self.seed_weights = self.liking[self.liking > 0][:SEEDS] * recency
        self._like_weights = self.liking[self.liking > 0] * 0.5 ** (
            np.arange(len(self.likes)) / LONG_HALF_LIFE
        )
        self._like_shares = (self._like_weights / (self._like_weights.sum() + PRIOR_LIKES)).astype(
            "f4"
        )
        self.person = int(find(self.arrays["person_codes"], np.array([history.person]))[0])

    def may_get(self, rows: Ints) -> Bools:
        """Which recipes are news to this member, and not known to be against their diet."""
        new = find(self._met, self.shelf.attribute("ids", rows)) < 0
        if self.history.author >= 0:
            new &= self.shelf.attribute("author", rows) != self.history.author
        return new & self.shelf.figure("present", rows) & self.suits(rows)

    def suits(self, rows: Ints) -> Bools:
        return (self.shelf.attribute("contents", rows) & self.history.avoids) == 0

    def first_suiting(self, rows: Ints, count: int) -> Ints:
        return (rows[self.suits(rows)] if self.history.avoids else rows)[:count]

    def latest(self, count: int) -> Ints:
        return self.first_suiting(self.shelf.latest(), len(self.shelf.fresh_rows) + count)

    @cached_property
    def _met(self) -> Ints:
        return np.sort(self.history.recipes)

    @cached_property
    def traits(self) -> Floats:
        """One; then how experienced they are, and how much they go for the popular and the new."""
        rows = self.rows[:SEEDS]
        weights = 0.5 ** (np.arange(len(rows)) / 20)
        usual = self.arrays["usual_traits"]
        figures = np.log1p(
            [self.shelf.figure("count", rows), self.shelf.figure("age", rows) / 1000]
        )
        popular, old = (figures - usual[1:, None]) @ weights / (weights.sum() + 2)
        experience = (np.log1p(len(self.rows)) - usual[0]) / 1.5
        return np.array([1, experience, popular, -1.5 * old]).clip(-2, 2)

    @cached_property
    def profile(self) -> Floats:
        """The TF-IDF vector of recent likes, of about unit length."""
        scale = np.linalg.norm(self.seed_weights) or 1
        return self.shelf.blend(self.seeds, self.seed_weights / scale)

    @cached_property
    def term_lifts(self) -> Floats:
        """The logarithm of how much more often than usual each term is in their likes."""
        usual = self._usual("usual_terms")
        own = self._like_weights.astype("f4") @ self._liked_vectors
        lifts = np.log1p(own / (4 * PRIOR_LIKES * usual + 0.01))
        return lifts - usual @ lifts / (usual.sum() or 1)

    @cached_property
    def food_leanings(self) -> Floats:
        """The mean of their likes over whole foods, less the site's."""
        own = self._like_shares @ only_foods(self._liked_vectors, self.shelf.is_food)
        return own - self._like_shares.sum() * self._usual("usual_foods")

    @cached_property
    def _liked_vectors(self) -> sp.csr_array:
        return self.shelf.vectors(self.likes)

    def _usual(self, name: str) -> Floats:
        """A figure for each term, which is zero for those that only fresh recipes have."""
        known = self.arrays[name]
        return np.append(known, np.zeros(self.shelf.width - len(known), "f4"))

    def _leaning(self, space: str) -> Floats:
        """Where their likes lie in the space "style", "audience" or "effort"."""
        return 8 * self._like_shares @ self.shelf.figure(space, self.likes)

    @cached_property
    def style(self) -> Floats:
        return self._leaning("style")

    @cached_property
    def audience(self) -> Floats:
        """To match with a recipe's audience: what they cook, and what their fellow fans do."""
        return (self.style + self._leaning("audience")) / 2

    @cached_property
    def effort(self) -> Floats:
        return self._leaning("effort")

    @cached_property
    def pair_lifts(self) -> Floats:
        return self._paired("pair_lift")

    @cached_property
    def pair_eases(self) -> Floats:
        return self._paired("pair_ease")

    def _paired(self, table: str) -> Floats:
        """The mean row in "pair_lift" or "pair_ease" of all they chose and did not dislike."""
        slots = self.shelf.figure("pair_slot", self.rows)
        weights = (self.liking + 1) / 2 * (self.liking >= 0)
        known = np.flatnonzero((slots >= 0) & (weights > 0))[:PAIRED]
        shares = weights[known] / (weights.sum() + PRIOR_LIKES)
        return shares.astype("f4") @ self.arrays[table][slots[known]]

    def resemblance_to_dislikes(self, rows: Ints) -> Floats:
        """From 0 to 1: how near each recipe is to the nearest recent dislike."""
        if not len(disliked := np.flatnonzero(self.liking < 0)[:SEEDS]):
            return np.zeros(len(rows))
        cosines = self.shelf.cosines(rows, self.rows[disliked])
        # The older ones fade, or everything would resemble something on a long list.
        weights = -self.liking[disliked] / np.sqrt(1 + np.arange(len(disliked)) / 4)
        nearness = (cosines - UNRELATED) * (weights / (1 - UNRELATED)).astype("f4")
        return nearness.max(axis=1).clip(0)

    @cached_property
    def authors(self) -> Tally:
        """The authors of recent likes."""
        authors = self.shelf.attribute("author", self.seeds)
        return Tally(authors, self.seed_weights * (authors >= 0))

    def by_liked_authors(self, count: int) -> Ints:
        """The latest recipes of the four they like most."""
        places = find(self.arrays["authors"], self.authors.best(4))
        _, places = spans(self.arrays["author_starts"], places[places >= 0], count // 4)
        return self.arrays["author_rows"][places]

    @cached_property
    def alike(self) -> Tally:
        """The content neighbours of recent likes."""
        stored = self.seeds < self.shelf.size
        rows = self.arrays["content_rows"][self.seeds[stored]]
        scores = self.arrays["content_scores"][self.seeds[stored]] * self.seed_weights[stored, None]
        rows, scores = rows[rows >= 0], scores[rows >= 0]
        for seed, weight in zip(self.seeds[~stored][:2], self.seed_weights[~stored], strict=False):
            near, cosines = self.shelf.alike(seed)
            rows, scores = np.append(rows, near[:20]), np.append(scores, weight * cosines[:20])
        return Tally(rows, scores)

    @cached_property
    def also_liked(self) -> Tally:
        """The item-item neighbours of recent likes."""
        owners, rows, scores = self.shelf.also_liked(self.seeds)
        return Tally(rows, scores * self.seed_weights[owners])

    @cached_property
    def _fellow_fans(self) -> tuple[Ints, Ints, Floats]:
        """Others' likes of their likes: places in `likes` and in the log, and how telling."""
        owners, places = self.ratings_of_recipes(self.likes[:FOLLOWED], RATERS_A_SEED)
        agree = self.arrays["log_stars"][places] >= 4
        owners, places = owners[agree], places[agree]
        return owners, places, self.shelf.figure("count", self.likes[owners]) ** -0.5

    @cached_property
    def similar_cooks(self) -> Tally:
        """The people who liked the same recipes."""
        owners, places, telling = self._fellow_fans
        cooks = Tally(self.arrays["log_people"][places], self._like_weights[owners] * telling)
        starts = self.arrays["person_starts"]
        cooks.sums /= np.sqrt(starts[cooks.keys + 1] - starts[cooks.keys])
        return cooks

    @cached_property
    def cooked_by_similar(self) -> Tally:
        return self._liked_by(self.similar_cooks, people=80, each=50, half_life=30_000)

    @cached_property
    def cooked_by_companions(self) -> Tally:
        """What the people who have just liked the same recipes are cooking now."""
        owners, places, telling = self._fellow_fans
        weights = telling * np.exp2(-owners / HALF_LIFE) * self._fading(places, 3000)
        companions = Tally(self.arrays["log_people"][places], weights)
        return self._liked_by(companions, people=40, each=30, half_life=2000)

    def _liked_by(self, cooks: Tally, *, people: int, each: int, half_life: int) -> Tally:
        nearest = cooks.best(people)
        owners, places = self.ratings_by(nearest, each)
        weights = cooks.of(nearest)[owners] * self._fading(places, half_life)
        liked = self.arrays["log_stars"][places] >= 4
        return Tally(self.arrays["log_rows"][places[liked]], weights[liked])

    def _fading(self, places: Ints, half_life: int) -> Floats:
        return np.exp2((places - len(self.arrays["log_rows"])) / half_life)

    @cached_property
    def latent(self) -> Floats:
        """The history folded into the SVD, as a unit vector or zeros."""
        folded = self.liking.astype("f4") @ self.shelf.factors(self.rows)
        return folded / (np.linalg.norm(folded) or 1)

    def latent_best(self, count: int) -> Ints:
        if not self.latent.any():
            return NO_ROWS
        rows = self.arrays["latent_rows"][:LATENT_SCAN]
        return rows[best(self.arrays["latent_factors"][: len(rows)] @ self.latent, count)]

    @cached_property
    def cuisine_shares(self) -> dict[str, float]:
        """The part of their recent likes that each favourite cuisine has, largest first.

        Three likes of three make 0.7. A single like counts for nothing, as it may be chance.
        """
        earned: Counter[str] = Counter()
        for code in np.flatnonzero(np.bincount(self._seed_cuisines)[1:] >= 2) + 1:
            earned[self.shelf.cuisines[code]] = self.seed_weights[self._seed_cuisines == code].sum()
        chosen = dict.fromkeys(self.history.cuisines, 1.5)
        earned.update(chosen)
        total = self.seed_weights.sum() + sum(chosen.values()) + 1.2
        return {slug: weight / total for slug, weight in earned.most_common(6)}

    @cached_property
    def cuisine_quotas(self) -> dict[str, float]:
        """The part of a row that a cuisine is sure of, whatever the ranker has learned.

        It goes to chosen cuisines, to one with much of their likes, and to one with the last three.
        """
        liked = [self.shelf.cuisines[code] for code in self._seed_cuisines]
        return {
            slug: LARGEST_QUOTA if streak else min(share, LARGEST_QUOTA)
            for slug, share in self.cuisine_shares.items()
            if (streak := liked[:QUOTA_LIKES] == [slug] * QUOTA_LIKES)
            or slug in self.history.cuisines
            or (share >= QUOTA_FROM and liked.count(slug) >= QUOTA_LIKES)
        }

    @cached_property
    def _seed_cuisines(self) -> Ints:
        return self.shelf.attribute("cuisine", self.seeds)

    def ratings_of_recipes(self, rows: Ints, limit: int) -> tuple[Ints, Ints]:
        """Other people's latest ratings of some recipes: places in `rows`, and in the log."""
        owners, places = spans(self.arrays["recipe_starts"], self.shelf.rated(rows), limit)
        places = self.arrays["recipe_places"][places]
        others = self.arrays["log_people"][places] != self.person
        return owners[others], places[others]

    def ratings_by(self, people: Ints, limit: int) -> tuple[Ints, Ints]:
        """Some people's latest ratings: places in `people`, and in the log."""
        owners, places = spans(self.arrays["person_starts"], people, limit)
        return owners, self.arrays["person_places"][places]
