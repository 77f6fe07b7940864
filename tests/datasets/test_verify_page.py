import html
import json
import re
import shutil
import subprocess

import pytest

from gridaudit.datasets import verify

MARKUP = "\"'><script>document.title='hacked'</script><img src=x>"

# Runs in a parent page, since the report allows no script of its own.
PROBE = """<iframe src="report.html" width="1200" height="800" onload="
  const page = this.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
  const edges = (node) => ['left', 'top', 'right', 'bottom'].map(
    (side) => node.getBoundingClientRect()[side]);
  document.getElementById('out').textContent = JSON.stringify({
    title: page.title,
    scripts: all('script').length,
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    bars: all('.chart li').map((bar) => bar.innerText.split('\\n').filter(Boolean).map(Number)),
    figures: all('figure').map((figure) => ({
      id: figure.querySelector('code').textContent,
      size: ['naturalWidth', 'naturalHeight'].map((side) => figure.querySelector('img')[side]),
      picture: edges(figure.querySelector('img')),
      boxes: [...figure.querySelectorAll('.given')].map(edges),
    })),
  })"></iframe><pre id="out"></pre>"""


@pytest.fixture
def in_chromium(tmp_path):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        pytest.skip("Chromium is not installed")

    def look():
        (probe := tmp_path / "probe.html").write_text(PROBE)
        flags = [
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--allow-file-access-from-files",
            f"--user-data-dir={tmp_path / 'profile'}",
            "--dump-dom",
        ]
        run = subprocess.run([program, *flags, probe.as_uri()], capture_output=True, check=True)
        return json.loads(html.unescape(re.search('id="out">(.*)</pre>', run.stdout.decode())[1]))

    return look


@pytest.mark.slow
@pytest.mark.parametrize("box_scale", ["pixels", 1000])
def test_a_browser_shows_failures_first_and_boxes_in_place(make, tmp_path, in_chromium, box_scale):
    dataset = make(box_scale=box_scale)
    dataset.edit_rows(2, lambda rows: rows[3].update(instance_id=MARKUP))
    result = verify(dataset, html=tmp_path / "report.html")
    page = in_chromium()

    assert (page["title"], page["scripts"], page["overflows"]) == (f"Failed: {dataset}", 0, False)
    bars = [[rows, answer] for findings in result.findings for answer, rows in findings.answers]
    assert [bar for bar in page["bars"] if bar[0]] == bars
    assert page["figures"][0]["id"] == MARKUP
    traces = {row["instance_id"]: json.loads(row["trace"]) for row in dataset.rows()}
    assert len(page["figures"]) == len(traces)
    for figure in page["figures"]:
        trace = traces[figure["id"]]
        assert figure["size"] == trace["image_size"]
        left, top, right, bottom = figure["picture"]
        across, down = (right - left) / figure["size"][0], (bottom - top) / figure["size"][1]
        assert across == pytest.approx(down, rel=0.01)
        for drawn, (x0, y0, x1, y1) in zip(figure["boxes"], trace["annotation_px"], strict=True):
            wanted = [left + x0 * across, top + y0 * down, left + x1 * across, top + y1 * down]
            assert drawn == pytest.approx(wanted, abs=1.5)


def test_the_page_is_self_contained_and_escapes_the_datasets_text(make, tmp_path, command):
    def spoil(rows):
        rows[0].update(instance_id=MARKUP)
        rows[1].update(task=MARKUP)
        rows[2].update(images=[{"bytes": MARKUP.encode(), "path": MARKUP}])

    dataset = make("a&b")
    dataset.edit_rows(0, spoil)
    dataset.edit_manifest(lambda manifest: manifest["shards"][1].update(path=MARKUP + "\ud800"))
    assert command("verify", dataset, "--html", tmp_path / "report.html").status == 1
    page = (tmp_path / "report.html").read_text("utf-8")
    assert html.escape(MARKUP) in page
    for raw in ("<script", "<img src=x", "a&b", "href=", "url("):
        assert raw not in page
    assert set(re.findall('src="(.{22})', page)) == {"data:image/png;base64,"}


def test_control_characters_in_a_name_are_spelled_out(make, tmp_path):
    dataset = make("a\u202eb")
    dataset.edit_rows(0, lambda rows: rows[0].update(instance_id="c\x1b[2J\0\u202ed"))
    verify(dataset, html=tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert (r"a\u202eb" in page, r"c\x1b[2J\x00\u202ed" in page) == (True, True)
    assert page.replace("\n", "").isprintable()


@pytest.mark.parametrize("name", ["set/manifest.json", "absent/report.html"])
def test_a_bad_place_for_the_page_is_refused(make, tmp_path, command, name):
    dataset = make()
    before = dataset.files()
    outcome = command("verify", dataset, "--html", tmp_path / name)
    assert (outcome.status, outcome.out) == (2, "")
    assert dataset.files() == before
