"""Exact, fast coverage and reachability audits for tile grids."""

from gridaudit._errors import GridError
from gridaudit._native import __version__

__all__ = ["GridError", "__version__"]
