"""Stage 5: from marks to the cell of each start, chest, key, door and portal.

`placing` makes the `Plan` that every audit and report works from, and `Map` is its public face.
"""
