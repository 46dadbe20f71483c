"""Worker processes for odds, charts and files.

A thread would not do: it shares the interpreter's lock with the event loop, and every other reply
would wait its turn. Quotes have a worker of their own, so that they never queue behind an import.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from importlib import import_module
from multiprocessing.connection import wait
from typing import Any

IDLE_SECONDS = 600


class Worker:
    """One process, started when it is first needed and stopped when idle, to give its memory back."""

    def __init__(self, *preload: str) -> None:
        self._preload = preload
        self._pool: ProcessPoolExecutor | None = None
        self._idle: threading.Timer | None = None

    async def run[Result](self, function: Callable[..., Result], /, *arguments: Any) -> Result:
        try:
            return await asyncio.wrap_future(self._started().submit(function, *arguments))
        except BrokenProcessPool:
            self.stop()
            raise

    def warm(self) -> None:
        """Start now, while the user is still filling in a form."""
        if not self._pool:
            threading.Thread(target=self._started().submit, args=(int,), daemon=True).start()

    def stop(self) -> None:
        if self._idle:
            self._idle.cancel()
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False)

    def _started(self) -> ProcessPoolExecutor:
        if self._idle:
            self._idle.cancel()
        self._idle = threading.Timer(IDLE_SECONDS, self.stop)
        self._idle.daemon = True
        self._idle.start()
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare, self._preload)
        return self._pool


def _prepare(*modules: str) -> None:
    # The matrices are small, and a thread for each core would crowd out the bot.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    for module in modules:
        import_module(module)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(0)


quick = Worker("rules.odds.solve", "rules.systems")
slow = Worker()
