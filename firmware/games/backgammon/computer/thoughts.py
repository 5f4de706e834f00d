"""The computer's latest answer on each topic, so that it can think before it is asked.

An answer depends on its question alone, never on when it was begun. The networks' code is
imported with the first thought, so that it can give its heap to a screen and come back.
"""

from __future__ import annotations

from collections import namedtuple

from firmware.games.backgammon.slips import CubeAdvice

if False:  # for the type checker
    from collections.abc import Callable, Generator
    from typing import Any, Protocol, TypeVar

    from firmware.games.backgammon.computer.choice import Rated, Study
    from firmware.games.backgammon.computer.stakes import Stakes

    T = TypeVar("T")
    Thought = Generator[None, None, T]  # yields between slices; ValueError names a damaged file
    Roll = tuple[int, int]

    class Heap(Protocol):
        def mark(self) -> list[str]: ...
        def restore(self, mark: list[str]) -> None: ...


# The advice for each side, whether a double was worth a thought, and what the computer would do.
CubeView = namedtuple("CubeView", ("doubling", "answering", "close", "doubles", "takes"))


class Thoughts:
    """Any number of askers may wait on one question, and each of their slices moves it on."""

    def __init__(self, heap: Heap) -> None:
        self._heap = heap
        self._mark: list[str] | None = None  # from before the networks' code came
        self._notes: dict[str, _Note] = {}

    def prepare(self) -> Thought[None]:
        """Imports the networks' code, with a pause for keys after each part."""
        self._mark = self._mark or self._heap.mark()
        from firmware.games.backgammon.computer import network  # noqa: F401

        yield
        from firmware.games.backgammon.computer import cube  # noqa: F401

        yield
        from firmware.games.backgammon.computer import choice  # noqa: F401

    def study(self, position: list[int], roll: Roll, stakes: Stakes | None) -> Thought[Study]:
        return self._ask("study", _study, (position, roll, stakes))

    def rating(self, after: list[int], stakes: Stakes | None) -> Thought[Rated]:
        return self._ask("rating", _rating, (after, stakes))

    def reply(
        self, position: list[int], roll: Roll, stakes: Stakes | None, level: int, seed: bytes
    ) -> Thought[list[tuple[int, int]]]:
        return self._ask("reply", _reply, (position, roll, stakes, level, seed))

    def cube(
        self, doubler: int, position: list[int], stakes: Stakes, levels: list[int]
    ) -> Thought[CubeView]:
        """`position` and `stakes` are the doubler's, and `levels` are by side."""
        question = (position, stakes, levels[doubler], levels[1 - doubler])
        return self._ask(("cube 1", "cube 2")[doubler], _cube_view, question)

    def _drop_unfinished(self) -> None:
        for note in self._notes.values():
            note.thought = None

    def let_go(self) -> None:
        self._drop_unfinished()
        if self._mark:
            self._heap.restore(self._mark)
            self._mark = None

    def _ask(self, topic: str, think: Callable[..., Any], question: tuple[Any, ...]) -> Any:
        note = self._notes.get(topic)
        if not note or note.question != question:
            note = self._notes[topic] = _Note(question)
        while note.answer is None:
            if not note.thought:
                self._drop_unfinished()  # there is working memory for one thought
                self._mark = self._mark or self._heap.mark()
                note.thought = think(*question)
            try:
                next(note.thought)
            except StopIteration as end:
                note.thought, note.answer = None, end.value
            except ValueError:
                note.thought = None
                raise
            else:
                yield
        return note.answer


class _Note:
    def __init__(self, question: tuple[Any, ...]) -> None:
        self.question = question
        self.thought: Thought[Any] | None = None
        self.answer: Any = None


def _study(*question: Any) -> Thought[Study]:
    from firmware.games.backgammon.computer import choice

    return choice.study(*question)


def _rating(*question: Any) -> Thought[Rated]:
    from firmware.games.backgammon.computer import choice

    return choice.rate(*question)


def _reply(*question: Any) -> Thought[list[tuple[int, int]]]:
    from firmware.games.backgammon.computer import choice

    return choice.choose(*question)


def _cube_view(position: list[int], stakes: Stakes, doubler: int, taker: int) -> Thought[CubeView]:
    """The last two are the sides' levels, 0 for a person."""
    from firmware.games.backgammon.computer import cube

    verdict = yield from cube.judge(position, stakes)
    double, take = cube.doubles(verdict), cube.takes(verdict)
    win, gammon, lose_gammon = verdict.win, verdict.gammon, verdict.lose_gammon
    double_cost, take_cost = (
        cube.double_loss(verdict, not double),
        cube.take_loss(verdict, not take),
    )
    # The lower levels' slips come from the position, so the coming roll has no part in them.
    seed = bytes([count & 255 for count in position])
    return CubeView(
        CubeAdvice(False, double, win, gammon, lose_gammon, double_cost),
        CubeAdvice(True, take, 1000 - win, lose_gammon, gammon, take_cost),
        cube.is_close(verdict),
        doubler and cube.doubles(verdict, doubler, seed),
        taker and cube.takes(verdict, taker, seed),
    )
