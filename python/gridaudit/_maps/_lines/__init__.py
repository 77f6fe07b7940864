"""Finding the maps among the lines of a text file or a table."""
