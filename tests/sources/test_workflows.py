import subprocess
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from artsdata_assets.cli import app
from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.catalog import load_catalog

ACTION = "culturecreates/artsdata-pipeline-action@v4"
SITE = {"mode": "fetch", "artifact": "venue", "page-url": "https://venue.example/"}


def job(inputs=None, **keys):
    return {"steps": [{"uses": "actions/checkout@v4"}, {"uses": ACTION, "with": SITE | (inputs or {})}]} | keys


def workflow(*jobs, name="crawl.yml", **keys):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    document = {"on": "workflow_dispatch", "jobs": {f"job{n}": job for n, job in enumerate(jobs)}} | keys
    path.write_text(yaml.dump(document, sort_keys=False))
    return name


def run(*words):
    result = CliRunner().invoke(app, ["import", *words], catch_exceptions=False)
    assert result.exit_code == 0
    return result.output


def text(name="venue"):
    return Path(f"sources/{name}.yml").read_text("utf-8")


def keys(name="venue"):
    return yaml.safe_load(text(name))


def test_a_workflow_as_stewards_write_it():
    Path("nightly.yml").write_text("""
on:
  workflow_dispatch:
  schedule:
    - cron: '17 5 * * 3' # Wednesdays
jobs:
  crawl:
    steps:
      - uses: culturecreates/artsdata-pipeline-action@v4
        with:
          mode: "fetch-push"
          artifact: venue
          downloadFile: output/venue-events.jsonld
          page-url: "https://venue.example/?page=,https://venue.example/en/?page="
          entity-identifier: "#main a"
          is-paginated: "true"
          headless: false
          version: 2044-05-12
          comment:
          reportCallbackUrl: https://hooks.example/${{ secrets.HOOK }}
          publisher: "${{ vars.PUBLISHER }}"
          token: ${{ github.token }}
          html-extract-config: |
            {"entity_type": "http://schema.org/Person",
             "extract": {"http://schema.org/name": {"css": "h1"}}}
""")
    assert "Set in the environment: GITHUB_TOKEN, HOOK, PUBLISHER" in run("nightly.yml", "--repository", "arts/orion")
    written = keys()
    assert '"css": "h1"' in written.pop("html-extract-config")
    assert written == {
        "artifact": "venue",
        "mode": "fetch-push",
        "artifact-file": "output/venue-events.jsonld",
        "page-url": "https://venue.example/?page=,https://venue.example/en/?page=",
        "entity-identifier": "#main a",
        "is-paginated": True,
        "headless": False,
        "version": "2044-05-12",
        "report-callback-url": "https://hooks.example/${HOOK}",
        "publisher": "${PUBLISHER}",
        "token": "${GITHUB_TOKEN}",
        "repository": "arts/orion",
        "group": "orion",
        "schedule": "17 5 * * 3",
        "poll": False,
        "disabled": True,
    }
    assert "Left out" not in text()
    assert load_catalog().get("venue").disabled


def test_hidden_defaults_are_written_out_and_never_guessed():
    output = run(workflow(job({"mode": None})))
    assert (keys()["mode"], keys()["schedule"]) == ("push", "never")
    assert not keys().keys() & {"group", "repository"}
    for said in output, text():
        assert "Left out group" in said
        assert "Left out repository" in said


@pytest.mark.parametrize(
    ("remotes", "repository"),
    [
        ({"origin": "git@github.com:arts/orion.js.git", "upstream": "https://github.com/a/b"}, "arts/orion.js"),
        ({"mine": "https://me:hunter2@github.com/arts/orion/"}, "arts/orion"),
        ({"one": "https://github.com/a/b", "two": "https://github.com/c/d"}, None),
        ({"origin": "https://git.example/arts/orion"}, None),
    ],
)
def test_the_repository_comes_from_the_clone_that_holds_the_workflow(remotes, repository):
    workflow(job(), name="clone/.github/workflows/crawl.yml")
    subprocess.run(["git", "init", "-q", "clone"], check=True)
    for name, url in remotes.items():
        subprocess.run(["git", "-C", "clone", "remote", "add", name, url], check=True)
    assert "hunter2" not in run("clone") + text()
    assert keys().get("repository") == repository


@pytest.mark.parametrize(
    ("inputs", "key"),
    [
        ({"group": "${{ needs.plan.outputs.group }}"}, "group"),
        ({"version": "v${{ github.run_id }}"}, "version"),
        ({"comment": "${{ format('{0}', env.A) }}"}, "comment"),
        ({"comment": "${{ inputs.comment }}"}, "comment"),
        ({"comment": "${{ secrets.A || 'b' }}"}, "comment"),
        ({"group": "${{ secrets.SITE }}"}, "group"),
        ({"entity-identifier": "div[["}, "entity-identifier"),
        ({"retries": "3"}, "retries"),
    ],
)
def test_what_is_not_certain_or_not_valid_is_left_out_and_named(inputs, key):
    output = run(workflow(job(inputs)), "--repository", "arts/orion")
    assert key not in keys()
    assert f"Left out {key}:" in output
    assert f"# Left out {key}:" in text()
    [comment] = [line for line in text().splitlines() if line.startswith(f"# {key}:")]
    assert yaml.safe_load(comment[2:]) == {key: inputs[key].replace("${{ secrets.SITE }}", "${SITE}")}


@pytest.mark.parametrize(
    ("written", "flags", "reference"),
    [
        ("${{github.ref_name}}", [], "HEAD"),
        ("${{ github.ref }}", [], "HEAD"),
        ("refs/heads/${{ env.BRANCH }}", [], "HEAD"),
        ("${{ github.event.repository.default_branch }}", [], "HEAD"),
        ("${{ github.ref_name }}", ["--branch", "data/live"], "data/live"),
        ("${{ github.ref }}", ["--branch", "refs/heads/main"], "refs/heads/main"),
    ],
)
def test_a_url_on_the_workflows_branch_is_kept(written, flags, reference):
    url = "https://raw.githubusercontent.com/${{ github.repository }}/" + written + "/halls.ttl"
    push = job({"mode": "push", "downloadUrl": url, "publisher": "${{ secrets.ME }}"})
    run(workflow(push, env={"BRANCH": "${{ github.ref_name }}"}), "--repository", "arts/orion", *flags)
    assert load_catalog().get("venue").download_url.endswith(f".com/arts/orion/{reference}/halls.ttl")


def test_head_is_never_taken_for_a_name():
    name = workflow(job({"group": "venues-${{ github.ref_name }}"}))
    assert "--branch" in run(name, "--repository", "arts/orion")
    assert "group" not in keys()
    run(name, "--repository", "arts/orion", "--branch", "main")
    assert keys()["group"] == "venues-main"
    with pytest.raises(SettingsError, match="--branch takes"):
        run(name, "--branch", "two words")


def test_a_second_import_updates_only_the_files_that_were_not_edited():
    names = ("plain", "resaved", "edited", "enabled")
    run(workflow(*(job({"artifact": name}) for name in names)))
    assert run("crawl.yml").count("is up to date") == len(names)
    Path("sources/resaved.yml").write_text(text("resaved") + "\n", "utf-8-sig", newline="\r\n")
    Path("sources/edited.yml").write_text(text("edited") + "delay: 3\n")
    Path("sources/enabled.yml").write_text(text("enabled").replace("disabled: true\n", ""))

    output = run(workflow(*(job({"artifact": name, "offset": "5"}) for name in names)))
    assert [name for name in names if "offset" in keys(name)] == ["plain", "resaved"]
    assert (output.count("Updated"), output.count("edits of its own")) == (2, 2)
    assert "another workflow" in run(workflow(job({"artifact": "plain", "mode": "fetch-test"}), name="trial.yml"))
    assert keys("plain")["mode"] == "fetch"


def test_an_unknown_group_is_not_replaced_by_the_repositorys_name():
    run(workflow(job({"group": "${{ steps.a.outputs.group }}"})), "--repository", "arts/orion")
    assert load_catalog().get("venue").databus_group is None


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("${{ env.SITE }}/${{env.section}}", "arts/job"),
        ("${{ github.event.repository.name }} ${{ secrets['KEY'] }}", "orion ${KEY}"),
        ("${{ inputs.comment || 'It''s a || b' }}", "It's a || b"),
        ("${{ env.TODAY }}", None),
    ],
)
def test_expressions_with_a_certain_value(expression, value):
    crawl = job({"comment": expression}, env={"SECTION": "job"})
    crawl["steps"].insert(0, {"name": "Date", "run": 'echo "TODAY=$(date)" >> $GITHUB_ENV'})
    env = {"SITE": "${{ github.repository_owner }}", "SECTION": "workflow", "TODAY": "unset"}
    run(workflow(crawl, env=env, on={"schedule": [{"cron": "0 4 * * 1"}]}), "--repository", "arts/orion")
    assert keys().get("comment") == value
    assert "other steps (Date)" in text()


def test_each_job_of_a_matrix_gets_its_file():
    matrix = {
        "site": [{"name": "a"}, {"name": "b"}],
        "lang": ["fr", "en"],
        "exclude": [{"site": {"name": "b"}, "lang": "en"}],
        "include": [{"lang": "en", "links": "a.en"}, {"site": {"name": "c"}, "lang": "fr"}],
    }
    inputs = {"artifact": "${{ matrix.site.name }}-${{ matrix.lang }}", "entity-identifier": "${{ matrix.links }}"}
    computed = job(inputs, strategy={"matrix": "${{ fromJSON(needs.plan.outputs.sites) }}"})
    output = run(workflow(job(inputs, strategy={"matrix": matrix}), computed))
    selectors = {name: source.entity_identifier for name, source in load_catalog().sources.items()}
    assert selectors == {"a-en": "a.en", "a-fr": None, "b-fr": None, "c-fr": None}
    assert "Skipped crawl.yml, job job1: no artifact" in output


def test_a_reusable_workflow_beside_its_caller_is_followed():
    inputs = {"artifact": "${{ inputs.name }}", "offset": "${{ inputs.step }}", "publisher": "${{ secrets.who }}"}
    shared = workflow(job(inputs), name="shared.yml", on={"workflow_call": {"inputs": {"step": {"default": 12}}}})
    call = {
        "uses": "./.github/workflows/shared.yml",
        "with": {"name": "venue"},
        "secrets": {"who": "${{ secrets.ME }}"},
    }
    remote = {"uses": "arts/other/.github/workflows/a.yml@main"}
    loop = {"uses": "./.github/workflows/crawl.yml"}
    output = run(shared, workflow(call, remote, loop, on={"schedule": [{"cron": "0 4 * * 1"}]}))
    assert [keys()[key] for key in ("offset", "publisher", "schedule")] == ["12", "${ME}", "0 4 * * 1"]
    assert output.count("Skipped") == 2
    assert "it calls arts/other" in output


@pytest.mark.parametrize(
    ("crons", "schedule", "named"),
    [
        (["0 4 * * 1", "0 4 * * 4"], "0 4 * * 1,4", None),
        (["0 4 * * 1", "30 9 * * 4"], "0 4 * * 1", "the cron 30 9 * * 4"),
        (["every day"], "never", "schedule"),
    ],
)
def test_crons(crons, schedule, named):
    run(workflow(job(), on={"schedule": [{"cron": cron} for cron in crons]}), "--repository", "arts/orion")
    assert keys()["schedule"] == schedule
    assert f"Left out {named}" in text() if named else "Left out" not in text()


def test_of_two_uses_of_one_artifact_the_one_that_publishes_gets_the_file():
    run(workflow(job({"mode": "fetch-test", "page-url": "https://test.example/"}), job({"mode": "fetch-push"})))
    assert keys()["mode"] == "fetch-push"
    assert "https://test.example/" in text()


def test_nothing_is_overwritten_or_written_elsewhere():
    Path("sources").mkdir()
    Path("sources/venue.yml").write_text("mine: [")
    Path("sources/other.yaml").write_text("artifact: hall")
    output = run(workflow(job(), job({"artifact": "Hall"}), job({"artifact": "../outside"})))
    assert output.count("Skipped") == 3
    assert text() == "mine: ["
    assert {path.name for path in Path().rglob("*.y*ml")} == {"crawl.yml", "venue.yml", "other.yaml"}


def test_a_bad_file_costs_no_other():
    Path("bad.yml").write_text("jobs: [")
    with pytest.raises(SettingsError, match=r"bad.yml: line \d is not valid YAML.*\nabsent.yml: it cannot be read"):
        run("bad.yml", "absent.yml", workflow(job()))
    assert keys()["artifact"] == "venue"
