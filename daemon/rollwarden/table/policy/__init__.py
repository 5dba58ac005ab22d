"""Three questions, each answered here and nowhere else.

`secrecy` says who may know a thing, `gates` who may do a thing now, and `waiting` what waits, and on whom.
"""
