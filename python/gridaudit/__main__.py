"""`python -m gridaudit`."""

import sys

from gridaudit.cli import main

if __name__ == "__main__":
    sys.exit(main())
