"""Packs an assignment for Gradescope, and grades one submission there."""
