from datetime import date

import pytest

from artsdata_assets.model.typed_days import typed_day
from tests.support.command import artsdata


@pytest.mark.parametrize("text", ["2044-05-03", " 2044-5-3 ", "2044/05/03", "2044.5.3", "20440503"])
def test_a_day_is_read_when_its_year_comes_first(text):
    assert typed_day(text) == date(2044, 5, 3)


@pytest.mark.parametrize("text", ["03/05/2044", "03-05-44", "0044-05-03", "2044-02-30", "2044-05", "2044111", ""])
def test_what_is_ambiguous_or_impossible_is_no_day(text):
    assert typed_day(text) is None


@pytest.mark.parametrize(
    "words",
    [("events", "--from"), ("export", "--to"), ("inspect", "page.html", "--as-of"), ("query", "ASK {}", "--as-of")],
)
def test_every_command_refuses_a_day_in_the_same_words(words):
    assert artsdata(*words, "03/05/2044", code=2).err.startswith(f'{words[-1]}: "03/05/2044" is not a day. Write it')
