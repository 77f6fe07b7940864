"""Stage 6: many levels as one map.

The engine needs nothing new for a world. `layout` gives each level a place in one grid, `joining`
copies the levels there, and `seams` links those that touch in the world but not in the grid.
"""
