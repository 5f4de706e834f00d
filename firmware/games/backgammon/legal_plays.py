"""Whole turns, one at a time: a single roll can have over 2,000 of them."""

from __future__ import annotations

from .rules import OFF, can_step, move, steps, unmove

if False:  # for the type checker
    from collections.abc import Iterator

    Play = list[tuple[int, int]]


def played(position: list[int], play: Play) -> list[int]:
    """The position after a play, still seen from the side that made it."""
    after = list(position)
    for source, die in play:
        move(after, source, die)
    return after


def plays(position: list[int], dice: list[int]) -> Iterator[Play]:
    """One play for each position that the dice can lead to; none when there is no move.

    Any play can be made from the rear forwards, so only that order is tried.
    """
    board = list(position)
    length = _playable(position, dice)
    mixed = length == 2 and dice[0] != dice[1]
    untried = [steps(board, dice)]  # for each step of the play, its remaining choices
    play: Play = []
    bumps: list[bool] = []
    # Only mixed dice reach a position twice, and then from the same first source.
    seen: list[list[int]] = []
    seen_from = OFF
    while untried[-1] or play:
        if not untried[-1]:
            untried.pop()
            source, die = play.pop()
            unmove(board, source, die, bumps.pop())
            continue
        source, die = untried[-1].pop(0)
        play.append((source, die))
        bumps.append(move(board, source, die))
        if len(play) < length:
            die = sum(dice) - die if mixed else die
            points = range(source, OFF, -1)
            untried.append(
                [(at, die) for at in points if board[at] > 0 and can_step(board, at, die)]
            )
            continue
        untried.append([])
        if mixed:
            if play[0][0] != seen_from:
                seen, seen_from = [], play[0][0]
            if board in seen:
                continue
            seen.append(list(board))
        yield list(play)


def _playable(position: list[int], dice: list[int]) -> int:
    """How many of the dice must be played."""
    board, left = list(position), list(dice)
    while choices := steps(board, left):
        source, die = choices[0]
        move(board, source, die)
        left.remove(die)
    return len(dice) - len(left)
