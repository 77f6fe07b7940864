"""From a file's bytes to its `Map`. Each folder is a stage, and uses only those before it.

1. `source`: the bytes and text of a file, and the limits on them.
2. `formats`: a module for each format, which splits the file without knowing the legend.
3. `layers`: what a format finds, which is symbols in cells, or layers and objects.
4. `legend`: the user's options, which give those their roles.
5. `map`: the cell of each start, chest, key, door and portal.
6. `world`: many levels laid out as one map.

`reading` takes files through them all. A file gets the right answer or a refusal, never a warning.
"""
