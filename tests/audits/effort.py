"""How many examples a cross-check tries."""

from hypothesis import settings


def examples(thorough):
    """A third as many, unless `--hypothesis-profile thorough` is given, as by `make test-all`."""
    return thorough if settings.get_current_profile_name() == "thorough" else -(-thorough // 3)
