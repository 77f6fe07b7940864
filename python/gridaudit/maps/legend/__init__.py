"""Stage 4: the user's options give each symbol, tile and object its roles, as a `Marked` map.

`options` checks the options, and `usage` that each matches something. Symbols go through
`meanings`, `spaces` and `strays` in `symbols`; a picture through `colours` first; and an editor's
levels through `names` and `references` in `boards`.
"""
