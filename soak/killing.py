"""Runs the `artsdata` command in a real process, and sends it SIGKILL at a chosen moment of its work.

A moment is told by the command's effects: each write to the store, renamed file, call to a service and printed line.
So a seed names the same moments on any machine, a gap of microseconds is hit as often as a long one, and no kill is
spent on imports. Each process is forked from one that has done the imports.
"""

import multiprocessing
import os
import pkgutil
import random
import signal
import sys
import threading
import time
from dataclasses import dataclass, field
from functools import cache, wraps
from itertools import pairwise
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import httpx
import typer

import artsdata_assets
from artsdata_assets.cli import main
from artsdata_assets.pipeline.run import Run
from artsdata_assets.store import Entry
from artsdata_assets.store.mongo import MongoStore
from artsdata_assets.store.sqlite import SqliteStore

PATIENCE_SECONDS = 300
STORE_WRITES = ("put", "swap", "delete", "replace", "_write_blob", "delete_blobs")
IMPORTED_LATE = [
    *(f"dagster._core.storage.{name}" for name in ("sqlite_storage", "runs", "event_log", "schedules")),
    *("dagster._core.execution.execute_in_process", "dagster._daemon.controller", "alembic.command"),
    *("sqlalchemy.dialects.sqlite", "upath", "ftfy", "protego", "rich.progress"),
]
"""Only for speed: a name that cannot be imported is passed over."""


class Effect(NamedTuple):
    stage: str
    """Of a source's run, if one has begun."""
    target: str
    """A scope of the store, a file, a URL or `output`."""
    time: float


class Moment(NamedTuple):
    effect: int
    """Its number, from 0."""
    delay: float = 0
    """With none, the process dies just before that effect."""


@dataclass
class Ending:
    code: int
    out: str
    err: str
    effects: list[Effect] = field(repr=False)
    was_killed: bool
    """False if the command had returned before the signal came."""


class Killer:
    """Chooses seeded moments, and counts the kills that hit a process at work."""

    def __init__(self, seed, share=1.0):
        self.chance, self.share, self.kills = random.Random(seed), share, 0

    def moments(self, undisturbed, count, where=lambda effect: True):
        """Returns `count` moments among the chosen effects, scaled by the share."""
        return self._spread(undisturbed, max(round(count * self.share), 1), where)

    def every_moment(self, undisturbed, where):
        """Returns a moment just before each chosen effect, and a later one for every third."""
        spread = self._spread(undisturbed, len(undisturbed.effects), where)
        return [Moment(moment.effect) for moment in spread] + [moment for moment in spread if moment.delay]

    def _spread(self, undisturbed, count, where):
        """Returns one moment in each equal part of the chosen effects. Every third one comes after a delay."""
        gaps = [after.time - before.time for before, after in pairwise(undisturbed.effects)] + [0]
        numbers = [number for number, effect in enumerate(undisturbed.effects) if where(effect)]
        assert numbers, "the command did none of the work that was to be interrupted"
        count = min(count, len(numbers))
        bounds = pairwise(part * len(numbers) // count for part in range(count + 1))
        chosen = [self.chance.choice(numbers[first:last]) for first, last in bounds]
        return [Moment(n, gaps[n] * self.chance.random() if part % 3 == 1 else 0) for part, n in enumerate(chosen)]

    def kill(self, moment, *words):
        ending = _execute(words, moment)
        assert ending.code in (0, -signal.SIGKILL), ending.err
        self.kills += ending.was_killed
        return ending


def finish(*words):
    """Runs a command undisturbed. It must succeed."""
    ending = _execute(words, None)
    assert ending.code == 0, ending.out + ending.err
    return ending


def _execute(words, moment):
    ours, theirs = _context().Pipe(duplex=False)
    with NamedTemporaryFile("r", encoding="utf-8") as out, NamedTemporaryFile("r", encoding="utf-8") as err, ours:
        arguments = [*map(str, words)], dict(os.environ), out.name, err.name, moment, theirs
        process = _context().Process(target=_command, args=arguments)
        process.start()
        theirs.close()
        told = []
        try:
            for message in _messages(ours):
                told.append(message)
                if moment and len(told) == moment.effect + 1:
                    time.sleep(moment.delay)
                    process.kill()
            process.join(PATIENCE_SECONDS)
        finally:
            process.kill()
        was_killed = process.exitcode == -signal.SIGKILL and None not in told
        return Ending(process.exitcode, out.read(), err.read(), list(filter(None, told)), was_killed)


def _messages(pipe):
    while True:
        assert pipe.poll(PATIENCE_SECONDS), "the command hangs"
        try:
            yield pipe.recv()
        except EOFError:
            return


@cache
def _context():
    modules = (module.name for module in pkgutil.walk_packages(artsdata_assets.__path__, "artsdata_assets."))
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", *(name for name in modules if "__main__" not in name), *IMPORTED_LATE])
    return context


def _command(words, environment, out, err, moment, pipe):
    """The child's part. It tells of each effect as it comes to it, and sends None once the command has returned."""
    os.environ.clear()
    os.environ.update(environment)
    for stream, path in ((sys.stdout, out), (sys.stderr, err)):
        os.dup2(os.open(path, os.O_WRONLY), stream.fileno())
    sys.argv = ["artsdata", *words]
    _Witness(moment, pipe).watch()
    try:
        main()
    finally:
        pipe.send(None)


class _Witness:
    def __init__(self, moment, pipe):
        self.moment, self.pipe, self.lock = moment, pipe, threading.Lock()
        self.stage, self.count = "", 0

    def watch(self):
        for name in STORE_WRITES:
            for store in (SqliteStore, MongoStore):
                _surround(store, name, lambda *given, name=name, **_: self.tell(_scope(name, *given[1:])))
        _surround(httpx.Client, "send", lambda client, request, **_: self.tell(str(request.url)))
        _surround(typer, "echo", lambda *_, **__: self.tell("output"), after=lambda: self.tell("output"))
        _surround(Run, "attempting", lambda run, stage: setattr(self, "stage", stage.name))
        sys.addaudithook(lambda event, given: event == "os.rename" and self.tell(str(given[1])))

    def tell(self, target):
        with self.lock:
            self.pipe.send(Effect(self.stage, target, time.monotonic()))
            if self.moment == Moment(self.count):
                time.sleep(PATIENCE_SECONDS)
            self.count += 1


def _scope(write, first, second=None, *_):
    return first.scope if isinstance(first, Entry) else second if write in ("delete", "replace") else first


def _surround(owner, name, before, after=lambda: None):
    original = getattr(owner, name)

    @wraps(original)
    def watched(*arguments, **options):
        before(*arguments, **options)
        result = original(*arguments, **options)
        after()
        return result

    setattr(owner, name, watched)
