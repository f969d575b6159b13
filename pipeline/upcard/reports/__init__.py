"""What a build publishes. Each module has `pages(config, database)`, which yields `Page`s."""
