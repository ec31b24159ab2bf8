"""Measures Clashbot against its speed targets. docs/performance.md gives the figures and the method."""
