"""The compiled stages that value hands. They read a `Game`, and know no rule."""
