"""The one SQLite file for the events of all runs, made fit for a UI that follows runs while others write."""

from functools import cached_property

from dagster._core.event_api import EventHandlerFn
from dagster._core.storage.event_log import ConsolidatedSqliteEventLogStorage, SqlPollingEventWatcher


class EventLog(ConsolidatedSqliteEventLogStorage):
    """Follows a run by polling, as on PostgreSQL.

    Its parent watches the file from one thread, which dies if a run's page is closed at the wrong moment. No run's page
    would then move until the webserver was restarted.
    """

    @cached_property
    def _poller(self) -> SqlPollingEventWatcher:
        return SqlPollingEventWatcher(self)

    def watch(self, run_id: str, cursor: str | None, callback: EventHandlerFn) -> None:
        self._poller.watch_run(run_id, cursor, callback)

    def end_watch(self, run_id: str, handler: EventHandlerFn) -> None:
        self._poller.unwatch_run(run_id, handler)

    def dispose(self) -> None:
        self._poller.close()
