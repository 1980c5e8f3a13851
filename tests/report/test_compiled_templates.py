from unittest import mock

import jinja2
import pytest

from artsdata_assets.report import compiled_templates
from artsdata_assets.report.compiled_templates import CompiledTemplates


def rendered(folder, text="{{ name }}", **options):
    loader = jinja2.DictLoader({"page": text})
    environment = jinja2.Environment(loader=loader, bytecode_cache=CompiledTemplates(folder), **options)
    return environment.get_template("page").render(name="<b>")


def test_a_template_is_compiled_again_only_when_it_or_the_code_changes(tmp_path, monkeypatch):
    assert rendered(tmp_path) == "<b>"
    with mock.patch.object(jinja2.Environment, "compile", side_effect=AssertionError):
        assert rendered(tmp_path) == "<b>"
    assert rendered(tmp_path, "{{ name }}!") == "<b>!"
    monkeypatch.setattr(compiled_templates, "code_version", lambda: "later")
    assert rendered(tmp_path, "{{ name }}!", autoescape=True) == "&lt;b&gt;!"


@pytest.mark.parametrize("kept", [0, len(jinja2.bccache.bc_magic), 40, -10])
def test_a_file_that_was_cut_short_or_cannot_be_written_does_no_harm(tmp_path, kept):
    rendered(tmp_path)
    [file] = tmp_path.glob("*.cache")
    file.write_bytes(file.read_bytes()[:kept])
    assert rendered(tmp_path) == rendered(tmp_path / "missing") == "<b>"
