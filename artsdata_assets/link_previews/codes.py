"""Pender's error codes, which its clients read."""

from dataclasses import dataclass
from enum import IntEnum


class Code(IntEnum):
    UNAUTHORIZED = 1
    MISSING_PARAMETERS = 2
    ID_NOT_FOUND = 3
    INVALID_VALUE = 4
    UNKNOWN = 5
    TIMEOUT = 10
    LIMIT_REACHED = 11
    UNSAFE = 12
    LOGIN_REQUIRED = 13
    NOT_FOUND = 14
    ARCHIVER_HOST_SKIPPED = 20
    ARCHIVER_NOT_FOUND = 21
    ARCHIVER_UNSUPPORTED = 23
    ARCHIVER_GAVE_UP = 24
    ARCHIVER_ERROR = 25
    ARCHIVER_MISSING_KEY = 26
    DEAD_END = 28


@dataclass(frozen=True)
class Problem:
    code: Code
    message: str


class RefusalError(Exception):
    """The request is invalid or unsafe. A page that cannot be read raises nothing: its link has an `error`."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.problem = Problem(code, message)
