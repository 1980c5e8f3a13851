"""Dagster's instance on PostgreSQL, and the settings of many machines."""

import os
import ssl
import sys
from pathlib import Path

import dagster as dg
import httpx
import pytest

from artsdata_assets.deployment.instance import open_instance
from artsdata_assets.errors import SettingsError
from tests.support.cluster import redis
from tests.support.command import PROGRAM, artsdata, run, write_source
from tests.support.postgres import PASSWORD, postgres
from tests.support.programs import free_port, serving
from tests.support.samples import serve_season

pytestmark = pytest.mark.xdist_group("postgres")


@pytest.fixture(scope="module")
def postgres_url():
    with postgres() as address:
        yield address


@pytest.fixture
def many_machines(postgres_url, monkeypatch):
    monkeypatch.setenv("ARTSDATA_POSTGRES_URL", postgres_url)
    monkeypatch.setenv("ARTSDATA_MONGO_URI", f"mongodb://127.0.0.1:{free_port()}/")
    monkeypatch.setenv("ARTSDATA_REDIS_URL", f"redis://:{PASSWORD}@127.0.0.1:{free_port()}/0")


def test_another_machine_sees_a_run_and_no_file_holds_the_password(postgres_url, site, monkeypatch):
    monkeypatch.setenv("ARTSDATA_POSTGRES_URL", postgres_url.replace("postgresql:", "postgres:"))
    write_source(**serve_season(site, 2))
    assert run()["status"] == "saved"
    monkeypatch.setenv("ARTSDATA_HOME", "another")
    with open_instance() as instance:
        assert [(each.job_name, each.is_success) for each in instance.get_runs()] == [("crawl_and_publish", True)]
        assert PASSWORD not in instance.info_str()
    assert not [path for path in Path().rglob("*") if path.is_file() and PASSWORD.encode() in path.read_bytes()]


def test_a_command_without_the_variable_leaves_a_workers_settings_alone(postgres_url, monkeypatch):
    monkeypatch.setenv("ARTSDATA_POSTGRES_URL", postgres_url)
    with open_instance():
        workers_home = os.environ["DAGSTER_HOME"]
    monkeypatch.delenv("ARTSDATA_POSTGRES_URL")
    with open_instance(), dg.DagsterInstance.from_config(workers_home) as at_its_next_run:
        assert type(at_its_next_run.run_storage).__name__ == "PostgresRunStorage"


def test_the_webserver_loads_the_definitions_with_its_history_on_postgresql(postgres_url, monkeypatch):
    monkeypatch.setenv("ARTSDATA_POSTGRES_URL", postgres_url)
    port, query = free_port(), "{ instance { info } assetNodes { assetKey { path } } }"
    with serving([*PROGRAM, "webserver", "--port", port], port):
        answer = httpx.post(f"http://127.0.0.1:{port}/graphql", json={"query": query}, timeout=120, trust_env=False)
    assert {"assetKey": {"path": ["raw_pages"]}} in answer.json()["data"]["assetNodes"]
    assert "PostgresRunStorage" in answer.text
    assert PASSWORD not in answer.text


@pytest.mark.parametrize(
    ("address", "code", "words"),
    [
        ("postgresql://artsdata:hunter2@127.0.0.1:{closed}/postgres", 1, "Connection refused"),
        ("postgresql://artsdata:hunter2@{server}", 1, "password authentication failed"),
        ("postgresql://artsdata:my@hunter2@{server}", 2, "percent-encoded"),
        ("postgresql://artsdata:hunter2/postgres", 2, "is not valid"),
        ("mysql://artsdata:hunter2@{server}", 2, "is not valid"),
        ("hunter2", 2, "is not valid"),
    ],
)
def test_an_unusable_server_is_explained_without_the_password(postgres_url, site, monkeypatch, address, code, words):
    server = postgres_url.partition("@")[2]
    monkeypatch.setenv("ARTSDATA_POSTGRES_URL", address.format(server=server, closed=free_port()))
    write_source(**serve_season(site, 1))
    said = artsdata("run", "venue", code=code).err
    assert words in said
    assert "hunter2" not in said


@pytest.mark.usefixtures("many_machines")
def test_redis_puts_runs_on_celery_where_they_may_wait_for_a_worker(monkeypatch):
    monkeypatch.setenv("ARTSDATA_MAX_RUNS", "40")
    with open_instance() as instance:
        assert type(instance.run_launcher).__name__ == "WorkerLauncher"
        assert instance.run_monitoring_start_timeout_seconds == instance.run_monitoring_max_runtime_seconds
        assert instance.get_concurrency_config().run_queue_config.max_concurrent_runs == 40
        assert PASSWORD not in instance.info_str()


@pytest.mark.usefixtures("many_machines")
@pytest.mark.parametrize("query", ["", "?ssl_ca_certs=authority.pem"])
def test_redis_over_tls_must_show_a_sound_certificate(query, monkeypatch):
    monkeypatch.setenv("ARTSDATA_REDIS_URL", f"rediss://127.0.0.1:{free_port()}/0{query}")
    with open_instance() as instance:
        celery = instance.run_launcher.celery
        assert celery.backend.connparams["ssl_cert_reqs"] == ssl.CERT_REQUIRED
        assert celery.connection().ssl["ssl_cert_reqs"] == ssl.CERT_REQUIRED


@pytest.mark.usefixtures("many_machines")
@pytest.mark.parametrize("command", ["worker", "daemon"])
def test_an_unusable_redis_is_explained_without_the_password(command, tmp_path, monkeypatch):
    said = artsdata(command, code=1).err
    with redis(tmp_path) as address:
        monkeypatch.setenv("ARTSDATA_REDIS_URL", address.replace("//:", f"//:{PASSWORD}"))
        said += artsdata(command, code=1).err
    assert said.count("Redis cannot be used") == 2
    assert PASSWORD not in said


@pytest.mark.usefixtures("many_machines")
def test_what_a_worker_lacks_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "dagster_celery", None)
    assert "artsdata-assets[celery]" in artsdata("worker", code=2).err
    monkeypatch.delenv("ARTSDATA_MONGO_URI")
    assert "also needs ARTSDATA_MONGO_URI" in artsdata("worker", code=2).err
    monkeypatch.delenv("ARTSDATA_REDIS_URL")
    assert "and ARTSDATA_REDIS_URL" in artsdata("worker", code=2).err


@pytest.mark.parametrize(
    ("text", "words"),
    [("retention: [", "not valid YAML"), ("- a list", "must hold sections"), ("sensors: {threads: 2}", "in sensors")],
)
def test_a_faulty_dagster_yaml_is_named(text, words):
    Path("dagster.yaml").write_text(text)
    with pytest.raises(SettingsError, match=words):
        open_instance()


@pytest.mark.parametrize("left", [["history/runs/index.db"], ["history/events/event_log.db", ".creating"]])
def test_a_history_whose_creation_was_killed_is_completed(left):
    for file in (Path(".artsdata/dagster", name) for name in left):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    with open_instance() as instance:
        instance.add_dynamic_partitions("sources", ["venue"])
    with open_instance() as instance:
        assert instance.get_dynamic_partitions("sources") == ["venue"]


def test_a_storage_that_the_user_chose_is_used():
    Path("dagster.yaml").write_text("storage: {sqlite: {base_dir: elsewhere}}")
    open_instance().dispose()
    assert Path("elsewhere/history/runs/index.db").exists()
