import pytest

from tests.support.github import StandInGitHub
from tests.support.workflow import Workflow


@pytest.fixture
def github():
    with StandInGitHub() as server:
        yield server


@pytest.fixture
def workflow(github, databus, tmp_path):
    inputs = {"artifact": "venue", "token": github.token, "publisher": "https://publisher.example/#hidden"}
    return Workflow(tmp_path, github, inputs | {"custom-databus-url": databus.url("/databus/"), "settings": "delay: 0"})
