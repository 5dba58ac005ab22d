"""Making a new call from a GM's options, a link or a script's explicit tests."""
