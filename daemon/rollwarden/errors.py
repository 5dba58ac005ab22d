class HostError(Exception):
    """One line for whoever runs a command or hosts the daemon: what is wrong, and what to do."""
