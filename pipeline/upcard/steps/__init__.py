"""What a build computes. Each module has `steps(config)`, which yields `Step`s."""
