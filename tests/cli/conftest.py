import resource

import pytest

pytest.register_assert_rewrite("burning", "fuel")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pytest_configure(config):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # some tests send signals that would leave a core file
    config.addinivalue_line("markers", "memory: measures or caps memory, which a sanitizer's build cannot pass")
