"""Dice notation."""
