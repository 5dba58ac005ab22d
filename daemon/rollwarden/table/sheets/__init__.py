"""The numbers that a roll rests on: what can be rolled, what a sheet says now, and what is still missing."""
