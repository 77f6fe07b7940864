"""Fail if the built site links to a file that it does not hold.

Zensical checks links to pages and to their anchors, but not those to pictures or examples.
"""

import re
import sys
from pathlib import Path

missing = [
    f"{page}: {link} is not a file of the site"
    for page in sorted(Path(sys.argv[1]).rglob("*.html"))
    for link in re.findall(r'(?:href|src)="(?!https?:|/)([^"#]+)', page.read_text("utf-8"))
    if not (page.parent / link).is_file()
]
if missing:
    sys.exit("\n".join(missing))
