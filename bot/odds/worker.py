"""Calls a function in a process of its own, which can be killed however deep in arithmetic it is."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

_T = TypeVar("_T")

_IMPORT_ROOT = Path(__file__).parents[2]
# multiprocessing is no use here: forking a threaded process is unsafe, and spawning imports the whole bot.
_PROGRAM = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)"


def in_worker(job: Callable[[], _T], seconds: float) -> _T:
    """Return what `job` returns. It and its result must pickle.

    Blocks, and raises `subprocess.SubprocessError` if the worker fails or is killed after `seconds`.
    """
    worker = subprocess.run(
        [sys.executable, "-c", _PROGRAM],
        input=pickle.dumps(job),
        stdout=subprocess.PIPE,
        cwd=_IMPORT_ROOT,
        timeout=seconds,
        check=True,
    )
    result: _T = pickle.loads(worker.stdout)
    return result
