"""What the rules refuse. Every message names the cause, in words for a GM."""


class RulesError(ValueError):
    """A test, a name or a die that the rules cannot judge."""


class RulebookError(RulesError):
    """A rulebook or a sheet file that cannot be used. The message names the file, the key or line, and the fix."""
