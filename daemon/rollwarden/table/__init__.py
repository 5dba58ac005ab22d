"""The workflow, pure: a command and a call go in, and a new call or a refusal comes out.

Nothing here knows a socket, a clock or a database. Time, dice and remembered numbers are passed in.
"""
