"""Arrays in, arrays out. Nothing here imports Django.

The types are in `data`: Catalogue, Ratings, History, Act, Keep, Pick, Reason, Why and Taste.

Training, which imports scikit-learn:

    arrays = training.fit(catalogue, ratings, models=["mlp"], previous=live_arrays)
    check.scores_of(arrays)             # Scores on a time split beside trending, or None
    check.verdict(arrays, live_arrays)  # a sentence if it must not be published, or None

Serving, which needs only NumPy and scipy.sparse, from the same arrays memory-mapped:

    recommender = serving.Recommender(arrays, fresh)  # `fresh`: any recipes added since
    feed = recommender.feed(history, keep, model="default")  # scores once; see models.MODELS
    feed.top_picks(n, without)  # also discover, quick, trending, new and welcome
    feed.because_you_liked(feed.liked_recipes()[0], n, without)
    feed.cuisine(feed.favourite_cuisines()[0], n, without)
    feed.breakdown(recipe)
    recommender.similar(recipe, by, keep, n)
    recommender.predicted_stars(history, recipe)
    recommender.taste(history)

`evaluation` compares the models on a site's own data.
"""
