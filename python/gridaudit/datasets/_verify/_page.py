"""The report as one HTML page that needs no other file and runs no script."""

import base64
import html
from collections.abc import Sequence
from importlib import resources

from gridaudit._harmless import harmless
from gridaudit.datasets._results import Findings, Verification
from gridaudit.datasets._verify._gallery import Exhibit
from gridaudit.tasks._scene import Box

_LISTED_FAILURES = 200
_MAKERS = {"gridaudit": "gridaudit", "trace": "Trace"}
# Even unescaped text could then load nothing and run nothing.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
# A rule that beats the commonest answer by this much is worth a look.
_NOTABLE_LEAD = 0.25


def page_text(result: Verification, exhibits: Sequence[Exhibit]) -> str:
    """The whole page."""
    style = (resources.files("gridaudit.datasets._verify") / "page.css").read_text("utf-8")
    verdict = "Passed" if result.ok else "Failed"
    figures = {
        "rows checked": result.rows,
        "failure" if result.failure_count == 1 else "failures": result.failure_count,
        "repeated scenes": sum(task.repeats for task in result.findings),
    }
    if any(task.overlap is not None for task in result.findings):
        figures["on a map of the other dataset"] = sum(
            task.overlap or 0 for task in result.findings
        )
    if result.skipped:
        figures["rows of other tasks, skipped"] = result.skipped
    tiles = "".join(f"<li><b>{count:,}</b> {name}</li>" for name, count in figures.items())
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{verdict}: {_shown(result.path)}</title>
<style>
{style}</style>
</head>
<body>
<header>
<p class="quiet">Verification of a {_MAKERS[result.format]} dataset</p>
<h1><span class="verdict {verdict.lower()}">{verdict}</span> {_shown(result.path)}</h1>
<ul class="figures">{tiles}</ul>
</header>
<main>
{_failures(result)}
{_findings(result.findings)}
{_gallery(exhibits)}
</main>
</body>
</html>
"""


def _shown(text: str) -> str:
    """A dataset's own text, unable to act as markup or to reorder the page."""
    return html.escape(harmless(text))


def _failures(result: Verification) -> str:
    if result.ok:
        return ""
    listed = result.failures[:_LISTED_FAILURES]
    rows = "\n".join(
        f"<tr><td>{_shown(failure._place)}<br><code>{_shown(failure.instance_id or '')}</code></td>"
        f'<td><code class="code">{failure.code}</code></td><td>{_shown(failure.message)}</td></tr>'
        for failure in listed
    )
    more = result.failure_count - len(listed)
    note = f'<p class="quiet">And {more:,} more.</p>' if more else ""
    return f"""<section><h2>Failures</h2><div class="card scroll"><table class="failures">
<thead><tr><th>Where</th><th>Kind</th><th>Cause</th></tr></thead>
<tbody>{rows}</tbody></table></div>{note}</section>"""


def _findings(findings: Sequence[Findings]) -> str:
    if not findings:
        return ""
    return f"""<section><h2>Findings</h2>
<p class="quiet">These describe the scenes. Even in fair dungeons, ignoring the player is right
about 56% of the time, since there are so few chests.</p>
<div class="tasks">{"".join(map(_task, findings))}</div></section>"""


def _task(task: Findings) -> str:
    overlap = "" if task.overlap is None else f" · {task.overlap:,} on a map of the other dataset"
    answers = dict(task.answers)
    tallest = max(answers.values())
    # An answer that never occurs is a gap worth seeing, unless wild answers would drown the chart.
    span = range(min(answers), max(answers) + 1)
    counts = {answer: answers.get(answer, 0) for answer in (span if len(span) < 40 else answers)}
    columns = "".join(
        f'<li><small>{rows:,}</small><i style="height:{8 * rows / tallest:.2f}rem"></i>'
        f"<b>{answer}</b></li>"
        for answer, rows in counts.items()
    )
    notable = tallest / task.rows + _NOTABLE_LEAD
    rules = "".join(
        f'<tr class="{"notable" if share > notable else ""}"><td>{_shown(rule)}</td>'
        f'<td class="meter"><i style="width:{share:.1%}"></i></td><td>{share:.1%}</td></tr>'
        for rule, share in task.shortcuts
    )
    return f"""<article class="card"><h3>{task.task}</h3>
<p class="quiet">{task.rows:,} rows · {task.repeats:,} repeated{overlap}</p>
<h4>Rows by answer</h4><ol class="chart">{columns}</ol>
<h4>How often a shortcut gives the answer</h4><table class="rules">{rules}</table></article>"""


def _gallery(exhibits: Sequence[Exhibit]) -> str:
    if not exhibits:
        return ""
    key = '<span class="key"></span> a box in the row'
    if any(shown.missing for shown in exhibits):
        key += ' <span class="key missing"></span> a box that the scene gives and the row lacks'
    return f"""<section><h2>Gallery</h2><p class="quiet">Failures come first. {key}</p>
<div class="gallery">{"".join(map(_figure, exhibits))}</div></section>"""


def _figure(shown: Exhibit) -> str:
    picture = '<p class="quiet">No readable picture</p>'
    if shown.png:
        width, height = shown.frame
        boxes = [_outline(box, "missing") for box in shown.missing]
        boxes += [_outline(box, "given") for box in shown.boxes]
        picture = (
            f'<div><img alt="The picture of {_shown(shown.instance_id)}" '
            f'src="data:image/png;base64,{base64.b64encode(shown.png).decode()}">'
            f'<svg viewBox="0 0 {width} {height}" preserveAspectRatio="none" aria-hidden="true">'
            f"{''.join(boxes)}</svg></div>"
        )
    answer = "No answer" if shown.answer is None else f"Answer {shown.answer}"
    causes = "".join(f"<p>{_shown(failure.message)}</p>" for failure in shown.failures)
    return f"""<figure class="card{" failed" if causes else ""}"><div class="stage">{picture}</div>
<figcaption><b>{answer}</b><code>{_shown(shown.instance_id)}</code>{causes}</figcaption></figure>
"""


def _outline(box: Box, kind: str) -> str:
    x0, y0, x1, y1 = box
    path = f'd="M{x0} {y0}H{x1}V{y1}H{x0}Z"'
    return f'<path class="halo" {path}/><path class="{kind}" {path}/>'
