"""Two printed studies, recomputed."""
