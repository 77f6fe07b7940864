"""Stage 3: what a format finds in a file, before any of it has a meaning.

That is `Symbols`, one to a cell; a picture's `Pixels`; or an editor's `Level` of layers.
"""

from gridaudit.maps.layers.levels import Level
from gridaudit.maps.layers.symbols import Pixels, Symbols

Content = Symbols | Pixels | Level
