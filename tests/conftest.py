import pytest
from hypothesis import HealthCheck, settings

from tests.harness import Daemon

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=5, help="how many times the crash test kills the daemon")


@pytest.fixture
def start_daemon(tmp_path):
    started = []

    def start(**options):
        started.append(Daemon(tmp_path / f"daemon{len(started)}", **options))
        return started[-1]

    yield start
    for daemon in started:
        daemon.close()
        assert not [line for line in daemon.log if "Traceback" in line]


@pytest.fixture
def daemon(start_daemon):
    return start_daemon()


@pytest.fixture
def bridge(daemon):
    return daemon.bridge()
