"""Every use of simcord's private parts, so that a new version breaks only this file."""

from contextlib import asynccontextmanager


def pinged(env, message):
    """Return the ids of whoever a message notified."""
    channel = getattr(message, "channel_id", None) or message.channel.id
    return set(env.backend.get_message(channel, message.id).ping_user_ids)


async def deliver_again(env, event):
    """Send the bot the last gateway event of this name a second time."""
    payload = next(payload for kind, name, payload in reversed(env.backend.transcript) if name == event)
    env.backend.emit(event, payload)
    await env.settle()


@asynccontextmanager
async def overlapping(env):
    """Let everything done in the block reach the bot at once, without waiting for its replies."""

    async def carry_on(*_, **__):
        pass

    env._settle_internal = carry_on
    try:
        yield
    finally:
        del env._settle_internal
    await env.settle()


@asynccontextmanager
async def unheard(env):
    """Keep everything done in the block from the bot."""
    listeners = list(env.backend.subscribers)
    env.backend.subscribers.clear()
    try:
        yield
    finally:
        env.backend.subscribers.extend(listeners)


async def detach(env):
    """Stop the bot as a crash would, and leave Discord running."""
    await env.settle()
    await env._detach_bot()
