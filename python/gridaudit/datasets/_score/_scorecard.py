"""Summing up a model's marks, split by split."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from gridaudit.datasets._results import GroupScore, Scorecard
from gridaudit.datasets._score._marking import Paper, Truth
from gridaudit.datasets._statistics import commonest, paired_interval, wilson
from gridaudit.tasks._twins import Outcome, pair_score

_NO_RATES = GroupScore(None, None, 0, 0, None, None, None, None, None, None, 0, 0)


@dataclass(frozen=True)
class Summary:
    """`boxing_all` is what boxing everything earns, by the id of each answered instance."""

    paper: Paper
    baseline: Paper | None
    boxing_all: Mapping[str, float]

    def scorecard(self, dataset: Collection[Truth]) -> Scorecard:
        marks = self.paper.marks
        # A model that was asked one task's test split has not left the rest unanswered.
        asked = {(truth.task, truth.split) for truth in dataset if truth.instance_id in marks}
        truths = [truth for truth in dataset if (truth.task, truth.split) in asked]
        by_split = self._grouped(truths, "task", "split")
        # A mean over training and test rows would pass off memory as skill.
        in_one_split = len({split for _, split in asked}) == 1
        return Scorecard(
            responses=sum(each.responses for each in marks.values()),
            total=self._group(truths, split=truths[0].split) if in_one_split else None,
            by_task=by_split if in_one_split else (),
            by_answer=self._grouped(truths, "task", "split", "answer"),
            unanswered=tuple(it.instance_id for it in truths if it.instance_id not in marks),
            by_level=self._grouped(truths, "task", "split", "level"),
            by_split=by_split,
            failed_requests=self.paper.failed_requests,
        )

    def _grouped(self, truths: list[Truth], *names: str) -> tuple[GroupScore, ...]:
        groups: defaultdict[tuple[Any, ...], list[Truth]] = defaultdict(list)
        for truth in truths:
            if None not in (key := tuple(getattr(truth, name) for name in names)):
                groups[key].append(truth)
        return tuple(
            self._group(groups[key], **dict(zip(names, key, strict=True))) for key in sorted(groups)
        )

    def _group(self, members: list[Truth], **names: Any) -> GroupScore:
        answered = [truth for truth in members if truth.instance_id in self.paper.marks]
        empty = replace(_NO_RATES, instances=len(members), answered=len(answered))
        if not answered:
            return replace(empty, **names)
        fields = self._rates(answered) | self._boxes(answered) | self._lead(answered)
        # The twin of an instance with one answer mostly has another, and is in another group.
        if answered[0].pair is not None and "answer" not in names:
            fields |= self._twins(answered)
        return replace(empty, **names, **fields)

    def _rates(self, answered: list[Truth]) -> dict[str, Any]:
        marks = [self.paper.marks[truth.instance_id] for truth in answered]
        accuracy = fmean(each.accuracy for each in marks)
        answers = Counter(truth.answer for truth in answered)
        guess = commonest(answers)
        return {
            "accuracy": accuracy,
            "interval": wilson(accuracy, len(set(map(_trial, answered)))),
            "format_rate": fmean(each.well_formed / each.responses for each in marks),
            "constant_guess": guess,
            "constant_accuracy": answers[guess] / len(answered),
            "unparsed": sum(each.unparsed for each in marks),
            "lenient_reads": sum(each.lenient_reads for each in marks),
        }

    def _boxes(self, answered: list[Truth]) -> dict[str, Any]:
        if not (ids := [truth.instance_id for truth in answered if truth.wants_boxes]):
            return {}
        marks = map(self.paper.marks.__getitem__, ids)
        return {
            "box_reward": fmean(each.box_reward / each.responses for each in marks),
            "box_all_reward": fmean(map(self.boxing_all.__getitem__, ids)),
        }

    def _twins(self, answered: list[Truth]) -> dict[str, Any]:
        pairs, both_right, ignoring_start = pair_score(
            Outcome(truth.pair, truth.answer, self.paper.marks[truth.instance_id].accuracy)
            for truth in answered
        )
        return {"twin_pairs": pairs, "both_right": both_right, "ignoring_start": ignoring_start}

    def _lead(self, answered: list[Truth]) -> dict[str, Any]:
        if self.baseline is None:
            return {}
        ours, theirs = self.paper.marks, self.baseline.marks
        trials: defaultdict[Hashable, list[float]] = defaultdict(list)
        for truth in answered:
            if (name := truth.instance_id) in theirs:
                trials[_trial(truth)].append(ours[name].accuracy - theirs[name].accuracy)
        if not (leads := [lead for trial in trials.values() for lead in trial]):
            return {"paired": 0}
        return {
            "paired": len(leads),
            "difference": fmean(leads),
            "difference_interval": paired_interval(list(map(fmean, trials.values()))),
        }


def _trial(truth: Truth) -> Hashable:
    """Twins have one map, so they are not independent, and count as one trial in an interval."""
    return truth.pair or truth.instance_id
