"""The rules, pure: no Discord, no SQL, no clock and no randomness of their own."""

from engine.refusal import Refused

__all__ = ["Refused"]
