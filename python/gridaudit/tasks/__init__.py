"""Two visual-reasoning tasks, and the scorer for a model's replies.

Examples:
    >>> from gridaudit import tasks
    >>> instance = tasks.generate("reachable_chest_count", 7, answer=0)
    >>> reply = '{"answer": 0, "annotation": []}'
    >>> tasks.score(reply, instance.answer, instance.annotation).overall
    1.0
"""

from gridaudit._native.tasks import Score, score
from gridaudit.tasks._instance import Instance, generate

__all__ = ["Instance", "Score", "generate", "score"]
