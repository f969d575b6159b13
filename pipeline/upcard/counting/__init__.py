"""Card counting from the exact engine: effects of removal, indices and the edge by count."""
