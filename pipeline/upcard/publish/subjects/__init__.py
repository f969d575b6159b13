"""What a build holds. A module has `steps(config)`, `pages(config, database)` or both."""
