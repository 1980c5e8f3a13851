import subprocess
import sys
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest

from artsdata_assets.decisions.log import all_decisions, in_force, record, record_together, undo
from artsdata_assets.decisions.model import Decision
from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.store import open_store
from artsdata_assets.store.copying import copy_store

DRAFT = Decision(kind="dismiss", item="a")
WRITER = """
import sys
from artsdata_assets.decisions.log import record
from artsdata_assets.decisions.model import Decision
from artsdata_assets.store import open_store

with open_store() as store:
    print(flush=True)
    sys.stdin.read()
    for number in range(12):
        record(store, Decision(kind="dismiss", item=str(number)), author=sys.argv[1])
"""


def test_processes_that_decide_at_once_lose_nothing(either_store):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name], **pipes) for name in "abc"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    for writer in writers:
        writer.stdout.close()
        assert writer.wait() == 0
    log = all_decisions(either_store)
    assert [decision.id for decision in log] == [str(number) for number in range(1, 37)]
    assert len({(decision.author, decision.item) for decision in log}) == 36


def test_undo_takes_back_the_last_in_force_and_the_log_survives_a_copy(either_store, tmp_path):
    for _ in range(3):
        record(either_store, DRAFT, author="a")
    assert [undo(either_store, *which, author="b").id for which in (["2"], [])] == ["2", "3"]
    with open_store(str(tmp_path / "copy.sqlite")) as copy:
        copy_store(either_store, copy)
        assert all_decisions(copy) == all_decisions(either_store)
        assert (record(copy, DRAFT, author="a").id, all_decisions(copy)[1].undone.author) == ("4", "b")


def test_an_answer_is_recorded_in_one_write_and_undone_in_one(store):
    record(store, DRAFT, author="a")
    with mock.patch.object(store, "swap", wraps=store.swap) as writes:
        assert [decision.id for decision in record_together(store, [DRAFT] * 3, author="a")] == ["2", "3", "4"]
        assert record(store, DRAFT, author="a").id == "5"
        assert undo(store, "3", author="b").undone.id == "3"
    assert (writes.call_count, [decision.id for decision in in_force(store)]) == (3, ["1", "5"])
    with pytest.raises(Refusal, match="already"):
        undo(store, "4", author="a")


@pytest.mark.parametrize(("which", "message"), [(None, "no decision to"), ("1", "already"), ("7", 'no decision "7"')])
def test_what_cannot_be_undone_is_refused(store, which, message):
    undo(store, record(store, DRAFT, author="a").id, author="a")
    with pytest.raises(Refusal, match=message):
        undo(store, which, author="a")


def test_a_past_day_has_only_its_own_decisions(store):
    today = record(store, DRAFT, author="a").time.date()
    assert [len(in_force(store, day)) for day in (today - timedelta(1), datetime.now(UTC).date())] == [0, 1]
