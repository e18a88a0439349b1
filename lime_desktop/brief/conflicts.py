"""Promptlet: settling disagreements between instructions by precedence."""

from collections.abc import Sequence
from dataclasses import replace

from lime_desktop.brief.stances import Stance, says_more, stances_of
from lime_desktop.brief.values import Influence, Role, Verdict


def resolve(instructions: Sequence[Influence]) -> tuple[list[Influence], list[Stance]]:
    """Each instruction with its verdict, and the stances that stand, strongest first.

    Between equals, the earlier in `instructions` wins.
    """
    standing: list[tuple[Stance, Role]] = []
    judged = []
    for instruction in sorted(instructions, key=lambda influence: influence.role.precedence):
        if instruction.verdict is not Verdict.USED:
            judged.append(instruction)
            continue
        stances = stances_of(instruction.text)
        lost = {
            stance: role
            for stance in stances
            for winner, role in reversed(standing)
            if stance.clashes_with(winner)
        }
        if lost:
            verdict = Verdict.PARTLY if says_more(instruction.text, [*lost]) else Verdict.OVERRULED
            instruction = replace(instruction, verdict=verdict, beaten_by=next(iter(lost.values())))
        if instruction.verdict.is_sent:
            standing += [(stance, instruction.role) for stance in stances if stance not in lost]
        judged.append(instruction)
    return judged, [stance for stance, _ in standing]
