"""Timings of Upcard, and of its peers where they are given. Run `python -m benchmarks`."""
