"""What an audit of a map means, in words, JSON and pictures.

There is a `Verdict` for each question: `region`, `chests`, `components`, `solving` and `pushing`.
`story`, `losses`, `obstacles` and `margins` explain them, by asking the engine more through `game`.
"""
