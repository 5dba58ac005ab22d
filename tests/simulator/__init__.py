"""A simulator that plays as tables do, and checks after each step what Rollwarden promises.

`world` is a model of Foundry, and `driver` plays the module's part between that and a real daemon. The rest knows only
the driver's interface, in `shapes`. `moves` and `happenings` say what can be done, `evening` plays a list of steps,
and `promises`, `costs`, `waiting`, `twins` and `taking_back` judge it, by the rules of secrecy in `oracle`. `run`
chooses the steps.
"""
