"""Making a new call, from the options that a GM chose or from a click."""
