"""The prompt modes, for the modules that do not yet take them from the registry."""

from gridaudit.tasks._registry import MODES

__all__ = ["MODES"]
