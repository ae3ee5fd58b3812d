"""The built pages, in Chromium, with no kernel and no internet."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build/html"
PAGES = re.findall(r"(?:root|file): (\S+)", (ROOT / "_toc.yml").read_text())
PROSE = """() => {
    const copy = document.querySelector("article").cloneNode(true);
    copy.querySelectorAll("pre, code, script, style, mjx-container").forEach(node => node.remove());
    return copy.textContent;
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(needs):
    needs((SITE / "_static/vendor").exists(), "make book, with npm installed")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("name", PAGES)
def test_a_page(site, page, name):
    html = (SITE / f"{name}.html").read_text()
    assert len(html.encode()) < 5e6
    page.goto(f"{site}/{name}.html")
    expect(page.locator("article .math:not(:has(mjx-container))")).to_have_count(0, timeout=30_000)

    sliders = html.count('<script type="application/vnd.jupyter.widget-view+json">')
    assert sliders or not re.search("/(0[1-8]|11)_", name)
    expect(page.locator(".noUi-handle")).to_have_count(sliders, timeout=30_000)
    for index in range(sliders):
        pictures = page.locator(".widget-vbox").nth(index).locator("img")
        expect(pictures.first).to_be_visible()
        before = pictures.evaluate_all("all => all.map(img => img.src).join()")
        handle = page.locator(".noUi-handle").nth(index)
        handle.press("ArrowLeft" if float(handle.get_attribute("aria-valuenow")) else "ArrowRight")
        page.wait_for_function(
            """([i, before]) => before != [...document.querySelectorAll(".widget-vbox")[i]
                .querySelectorAll("img")].map(img => img.src).join()""",
            arg=[index, before],
        )

    assert not re.findall(r"\$|\\[a-zA-Z(\[]", page.evaluate(PROSE))
    assert (
        page.locator("[data-mjx-error], article img:not([alt]), .stderr, .traceback").count() == 0
    )
    for link in set(page.locator("a[href]").evaluate_all("all => all.map(a => a.href)")):
        if link.startswith(site):
            target, anchor = (
                SITE / unquote(urlparse(link).path)[1:],
                unquote(urlparse(link).fragment),
            )
            assert target.is_file() and (not anchor or f'id="{anchor}"' in target.read_text()), link

    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.documentElement.scrollWidth <= 376", timeout=5000)
    assert page.faults == []


def test_search(site, page):
    page.goto(f"{site}/search.html?q=simplex")
    expect(page.locator("#search-results")).to_contain_text("a graph that learns")


def test_binder_links_follow_from_the_repositorys_address(site):
    (repository,) = re.findall(r"https://github.com/(\S+)", (ROOT / "_config.yml").read_text())
    html = (SITE / "notebooks/05_sgc3.html").read_text()
    assert f"mybinder.org/v2/gh/{repository}/main?urlpath=lab/tree/" in html


def test_the_site_shows_no_benchmark_photograph(site):
    for name in "05_sgc3", "08_gofmr", "09_reproduce_sgc3", "10_reproduce_gofmr", "11_hybrid":
        html = (SITE / f"notebooks/{name}.html").read_text()
        assert "here, first run" in html and "the true masks, picture" not in html
