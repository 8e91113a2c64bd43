"""Spreads jobs over all cores."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor

from rich.console import Console
from rich.progress import track

_CHUNKS = 5000  # Each takes memory while it waits, but Ctrl-C must wait for those that run.


def parallel_map[Job, Result](
    function: Callable[[Job], Result], jobs: Sequence[Job], description: str
) -> list[Result]:
    """Shows a progress bar if standard error is a terminal."""
    pool = ProcessPoolExecutor(len(os.sched_getaffinity(0)), initializer=_ignore_interrupts)
    try:
        results = track(
            pool.map(function, jobs, chunksize=1 + len(jobs) // _CHUNKS),
            description,
            total=len(jobs),
            console=Console(stderr=True),
            transient=True,
            disable=not sys.stderr.isatty(),
        )
        return list(results)
    finally:
        pool.shutdown(cancel_futures=True)


def _ignore_interrupts() -> None:
    """Ctrl-C reaches the workers too, but only their parent should answer it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
