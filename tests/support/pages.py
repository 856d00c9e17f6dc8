"""Build the course, and open what was built in a browser."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from unittest.mock import patch

from nimtools.course.publish.npm import members

AXE = "axe-core@4.14.1"
PROJECTOR = {"width": 1280, "height": 720}
LAPTOP = {"width": 1366, "height": 680}
PHONE = {"width": 375, "height": 667}


def built(build, lesson_run, out):
    """The whole course, from the run of each lesson that other tests share."""

    def shared_run(notebook, path, report, projected):
        assert not projected
        return deepcopy(lesson_run(path).notebook)

    with patch("nimtools.course.publish.published.run", shared_run):
        in_a_thread(build, [], out)
    return out


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def served(site, handler=Quiet):
    """The address of a site, under a sub-path of a plain static server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=site.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()


def visit(page, address):
    page.goto(address)
    page.wait_for_selector("html[data-ready]", state="attached")


def code_box(editor):
    """An exercise's box for code, opened if the exercise shows a plain text box."""
    box = editor.locator("textarea")
    if box.is_hidden():
        editor.get_by_role("button", name="Use Python").click()
    return box


def verdict_on(editor, code):
    """Type code into an exercise or the scratch cell, run it, and return its verdict once there is one."""
    code_box(editor).fill(code)
    editor.locator(".nt-run").click()
    verdict = editor.locator(":scope > [data-status]")
    verdict.wait_for(timeout=120_000)
    return verdict


def assert_accessible(page):
    page.evaluate(members(AXE, "axe.min.js")["axe.min.js"].decode())
    faults = page.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
    assert not serious, [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in serious]


def in_a_thread(build, *arguments, **options):
    """Build away from the event loop that the `browser` fixture keeps running in this thread."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(build, *arguments, **options).result()


@contextmanager
def opened(browser, file, viewport=PROJECTOR, may_load=()):
    """The page, ready. On leaving, assert that it had no script error and asked for no other file."""
    allowed, problems = {path.as_uri() for path in (file, *may_load)}, []

    def check_request(request):
        if re.split("[?#]", request.url)[0] not in allowed:
            problems.append(f"request for {request.url[:200]}")

    with browser.new_context(viewport=viewport, offline=True) as context:
        page = context.new_page()
        page.on("request", check_request)
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.goto(file.as_uri())
        page.wait_for_selector("html[data-ready]", state="attached")
        yield page
    assert problems == []
