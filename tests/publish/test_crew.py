"""Jobs are shared with a second process, whose notes and failures reach the first."""

import multiprocessing
import os
import time
from functools import partial
from queue import Queue

import pytest

from upcard import UpcardError
from upcard.publish import crew
from upcard.publish.crew import Crew, Job
from upcard.support.amounts import whole
from upcard.support.errors import BuildError
from upcard.support.notes import note


def do(jobs, done, meanwhile=lambda: None):
    with Crew() as both, both.doing(jobs, done):
        meanwhile()


def shared(monkeypatch, *runs):
    """The labels finished, when this process takes no job itself."""
    monkeypatch.setattr(crew, "cores", lambda: 2)
    taken, done = crew._taken, []
    monkeypatch.setattr(crew, "_taken", lambda take: taken(take) if take.__name__ == "pop" else ())
    do([Job(str(at), 100, run) for at, run in enumerate(runs)], done.append)
    return [job.label for job in done]


def test_the_second_process_works_from_the_end_and_its_notes_are_given(monkeypatch, notes):
    assert shared(monkeypatch, partial(note, "first"), partial(note, "last")) == ["1", "0"]
    assert notes == ["last", "first"]
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("run", "error"),
    [(partial(whole, "x", "It", 0), UpcardError), (partial(os._exit, 9), BuildError)],
)
def test_its_failure_is_the_builds(monkeypatch, run, error):
    with pytest.raises(error):
        shared(monkeypatch, run)


def test_it_does_not_outlive_an_interrupted_build(monkeypatch):
    def interrupt():
        while not multiprocessing.active_children():
            time.sleep(0.01)
        raise KeyboardInterrupt

    monkeypatch.setattr(crew, "cores", lambda: 2)
    with pytest.raises(KeyboardInterrupt):
        do([Job("", 100, interrupt), Job("", 100, partial(time.sleep, 600))], print)
    assert not multiprocessing.active_children()


def test_the_second_process_works_while_the_first_is_busy(monkeypatch):
    monkeypatch.setattr(crew, "cores", lambda: 2)
    done, seen = Queue(), []
    do([Job("one", 100, os.getpid)], done.put, lambda: seen.append(done.get(timeout=120).label))
    assert seen == ["one"]


def test_little_work_stays_in_this_process():
    ran = []
    do([Job("", 1, lambda: ran.append(multiprocessing.active_children()))], str)
    assert ran == [[]]
