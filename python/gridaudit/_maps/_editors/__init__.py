"""What the formats of level editors share: layers, objects and their names."""
