"""What can be done. Each action enters its command, its gate and its effect in `registry`."""
