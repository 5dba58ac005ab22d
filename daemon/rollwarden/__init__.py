"""The Rollwarden daemon. Imports run one way: cli, server, store, table, and then the rules."""

__version__ = "0.3.0"
