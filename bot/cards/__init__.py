"""Replies as plain records, which a cog or the terminal adapts. Text is in Discord's markdown."""
