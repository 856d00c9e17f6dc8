"""Shared fixtures. A missing program skips the tests that need it, except in CI."""

import dataclasses
import functools
import os
import shutil
from importlib.util import find_spec
from unittest.mock import patch

import matplotlib
import pytest
from hypothesis import HealthCheck, settings
from support.pages import built, in_a_thread
from support.trying_exercises import run_trying_exercises

import nimtools
from nimtools.course.publish.chromium import find_chromium

matplotlib.use("Agg")
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def require(found, reason):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


@pytest.fixture(scope="session")
def numba_installed():
    require(find_spec("numba"), "Numba is not installed: run `uv run --extra fast pytest`")


@pytest.fixture(scope="session")
def npm():
    return require(shutil.which("npm"), "npm is not on PATH: install Node.js")


@pytest.fixture(scope="session")
def chromium():
    return require(find_chromium(), "Chromium is not on PATH: install it, or set NIMTOOLS_CHROMIUM")


@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=BROWSER_FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


@pytest.fixture(scope="session")
def lesson_run():
    """A function that runs a lesson once, for the tests of its exercises and its page."""
    return functools.cache(run_trying_exercises)


@pytest.fixture(scope="session")
def course_slides(npm, chromium, tmp_path_factory):
    """The decks have a run of their own, since their figures are drawn with larger text."""
    from photograph_slides import NOTING_TEXT

    from nimtools.course.publish.slides.build import build_slides

    out = tmp_path_factory.mktemp("slides")
    with patch.dict(os.environ, NOTING_TEXT):
        in_a_thread(build_slides, [], out)
    return out


@pytest.fixture(scope="session")
def course_site(npm, chromium, lesson_run, tmp_path_factory):
    from nimtools.course.publish.site.build import build_site

    return built(build_site, lesson_run, tmp_path_factory.mktemp("www") / "course")


@pytest.fixture(scope="session")
def firefox():
    require(
        find_spec("marionette_driver"), "Marionette is not installed: run `uv run --group firefox pytest`"
    )
    return require(
        shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox is not on PATH: install it"
    )


@pytest.fixture
def limits():
    """The package's limits, put back after the test."""
    before = dataclasses.asdict(nimtools.limits)
    yield nimtools.limits
    for name, value in before.items():
        setattr(nimtools.limits, name, value)
