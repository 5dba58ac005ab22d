"""Looking back over many calls."""
