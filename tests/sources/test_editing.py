from pathlib import Path

import pytest

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.catalog import load_source
from artsdata_assets.sources.editing import set_switch

URL = "page-url: https://venue.example/"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            f"# Théâtre 🎭\n{URL}  # Anaïs\n\n# End\n",
            f"# Théâtre 🎭\n{URL}  # Anaïs\n\n# End\ndisabled: true\n",
        ),
        (f"# 🎭\nDisabled:   no  # For now\n{URL}", f"# 🎭\nDisabled:   true  # For now\n{URL}"),
        (f"\ufeff# A\r\n{URL}", f"\ufeff# A\r\n{URL}\r\ndisabled: true\r\n"),
        (f"disabled:\xa0no\n{URL}", f"disabled:\xa0true\n{URL}"),
        (f"disabled:\n{URL}\n", f"disabled: true\n{URL}\n"),
        (f"---\n  {URL}\n...\n", f"---\n  {URL}\n  disabled: true\n...\n"),
        (f"{URL}\n# disabled: false\n", f"{URL}\n# disabled: false\ndisabled: true\n"),
        (f"{URL}\ncomment: |\n  disabled: no\n", f"{URL}\ncomment: |\n  disabled: no\ndisabled: true\n"),
        ('{"page-url": "https://venue.example/"}', '{"disabled": true, "page-url": "https://venue.example/"}'),
    ],
)
def test_only_the_key_changes(before, after):
    path = Path("venue.yml")
    path.write_bytes(before.encode())
    set_switch(path, "disabled", on=True)
    assert path.read_bytes().decode() == after
    set_switch(path, "disabled", on=False)
    assert not load_source(path).disabled


def test_a_linked_private_file_stays_linked_and_private():
    real, link = Path("real.yml"), Path("venue.yml")
    real.write_text(URL)
    real.chmod(0o600)
    link.symlink_to(real)
    set_switch(link, "disabled", on=True)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, load_source(real).disabled) == (True, 0o600, True)


def test_a_value_that_other_keys_share_is_left_alone():
    path, text = Path("venue.yml"), f"{URL}\ndisabled: &off false\npoll: *off\n"
    path.write_text(text)
    with pytest.raises(SettingsError, match="was not changed"):
        set_switch(path, "disabled", on=True)
    assert path.read_text() == text
