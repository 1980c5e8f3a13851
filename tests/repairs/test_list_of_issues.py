from collections import Counter

from scripts.list_issues import PAGE, declared_kinds, render


def test_the_docs_list_every_kind_of_issue():
    assert PAGE.read_text("utf-8") == render(declared_kinds()), "run python scripts/list_issues.py"


def test_codes_are_unique():
    assert [code for code, count in Counter(kind.code for kind in declared_kinds()).items() if count > 1] == []


def test_kinds_inside_rows_are_found():
    assert {"date-missing-seconds", "time-zone-added", "date-ambiguous"} <= {kind.code for kind in declared_kinds()}
