"""Endless drills for perfect clears, digging and spins, each made together with a solution."""
