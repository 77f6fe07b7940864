"""Write the README's two task pictures, with their witness boxes, into docs/images/."""

import sys
from pathlib import Path

from gridaudit.cli import main

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
PICTURES = {
    "board.png": ["reachable_region_size", "--seed", "1"],
    "dungeon.png": ["reachable_chest_count", "--seed", "50", "--level", "2", "--answer", "3"],
}


def write_pictures(folder: Path) -> int:
    """Run `gridaudit sample` for each picture, and return the worst exit status."""
    folder.mkdir(parents=True, exist_ok=True)
    return max(
        main(["sample", *arguments, "--boxes", "--out", str(folder / name)])
        for name, arguments in PICTURES.items()
    )


if __name__ == "__main__":
    sys.exit(write_pictures(Path(sys.argv[1]) if sys.argv[1:] else IMAGES))
