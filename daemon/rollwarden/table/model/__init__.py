"""What a call is made of, and what can be asked of one. These are values, and decide nothing."""
