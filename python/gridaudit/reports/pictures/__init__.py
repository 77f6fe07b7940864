"""Pictures of a verdict: `picture` says what each cell shows, and the others draw that."""
