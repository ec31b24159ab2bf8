import logging
import shutil

import pytest
import pytest_asyncio

from bot.service.service import Service
from tests.support.server import running


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "clashbot.db"
    service = Service(f"sqlite:///{path}")
    await service.open()
    await service.close()
    return path


@pytest.fixture
async def server(empty_database, tmp_path, caplog, request):
    """The bot turns any crash into a polite reply, so a logged error fails the test unless it is expected."""
    async with running(shutil.copy(empty_database, tmp_path)) as opened:
        yield opened
    if not request.node.get_closest_marker("logs_errors"):
        errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
        assert not errors, caplog.handler.format(errors[0])
