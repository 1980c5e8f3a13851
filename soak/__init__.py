"""Slow trials of real processes under real faults. `make soak` runs them, apart from `make test`."""

import pytest

pytest.register_assert_rewrite("soak.installation", "soak.killing", "soak.venue")
