"""What can be done to a call. `dispatch` checks who may, and hands each command to its action."""
