"""The Rollwarden daemon. Imports run one way: cli, server, app, store, table, and then the rules."""

__version__ = "0.4.0"
