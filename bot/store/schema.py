"""Bringing a database up to today's format."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.store.database import Database, lock
from engine import Refused

_MIGRATION_LOCK = -1
"""No channel has this id."""


async def migrate(database: Database) -> None:
    """Create or upgrade the tables, in one transaction. A newer format is refused."""
    async with database.writing() as db:
        await lock(db, _MIGRATION_LOCK)
        await db.run_sync(_upgrade)


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise Refused(
            f"This database has format {current}, from a newer Clashbot: upgrade Clashbot to open it."
        )
    if current != known[0]:
        command.upgrade(config, "head")
