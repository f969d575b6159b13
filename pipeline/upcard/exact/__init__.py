"""The exact engine: enumerate outcomes here, and let the SQL models decide."""
