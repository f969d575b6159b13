"""Laying results out as Markdown and HTML."""
