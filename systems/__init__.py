"""Behaviour: no I/O, no clock, no drawing."""
