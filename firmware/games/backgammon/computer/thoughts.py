"""The computer's latest answer on each topic, so that it can think before it is asked.

An answer depends on its question alone, never on when it was begun. The networks' code is
imported with the first thought, so that it can give its heap to a screen and come back.
"""

from __future__ import annotations

if False:  # for the type checker
    from collections.abc import Callable, Generator
    from typing import Any, Protocol, TypeVar

    T = TypeVar("T")
    Thought = Generator[None, None, T]  # yields between slices; ValueError names a damaged file
    Answers = dict[int, tuple[object, Any]]  # by topic, each after its question

    class Heap(Protocol):
        def mark(self) -> list[str]: ...
        def restore(self, mark: list[str]) -> None: ...
        def has_heap(self, needed: int) -> bool: ...
        @property
        def renew_heap(self) -> Callable[[], object]: ...


# The questions of `choice.study`, `rate` and `choose`, then of `cube.view` for each side's double.
STUDY, RATING, REPLY, CUBE = range(4)
# Bytes to have free before the networks' code is loaded. A plain copy must compile it, which a
# Pico can do only while its heap is fresh.
_ROOM = 45_000 if __file__.endswith(".py") else 24_000


class Thoughts:
    """Any number of askers may wait on one question, and each of their slices moves it on."""

    def __init__(self, heap: Heap, answers: Answers) -> None:
        self._heap = heap
        self._mark: list[str] | None = None  # from before the networks' code came
        self._answers = answers
        self._asked: object = None  # there is working memory for one thought
        self._thought: Thought[Any] | None = None
        self._studied: object = None  # a study is long, and often has to give way
        self._progress: list[Any] = []

    def prepare(self) -> Thought[None]:
        """Imports the networks' code, a part to a slice. So written, no local holds on to it."""
        self._make_ready()
        import firmware.games.backgammon.computer.features

        yield
        import firmware.games.backgammon.computer.judge

        yield
        import firmware.games.backgammon.computer.choice

        yield
        import firmware.games.backgammon.computer.cube  # noqa: F401

    def needs_restart(self) -> bool:
        return not (self._mark or self._heap.has_heap(_ROOM))

    def _make_ready(self) -> None:
        if self.needs_restart():
            self._heap.renew_heap()
        self._mark = self._mark or self._heap.mark()

    def let_go(self) -> None:
        self._asked = self._thought = None
        if self._mark:
            self._heap.restore(self._mark)
            self._mark = None

    def ask(self, topic: int, *question: object) -> Thought[Any]:
        while self._answers.get(topic, (None,))[0] != question:
            if self._asked != question:
                self._begin(topic, question)
            if self._think(topic):
                yield
        return self._answers[topic][1]

    def _think(self, topic: int) -> bool:
        """One slice; False after the last. A waiting `ask` would keep whatever it had touched."""
        try:
            next(self._thought)  # type: ignore[arg-type]
            return True
        except StopIteration as end:
            self._answers[topic] = self._asked, end.value
            self._asked = self._thought = None
            return False
        except ValueError:
            self._asked = self._thought = None
            raise

    def _begin(self, topic: int, question: tuple[Any, ...]) -> None:
        self._asked = self._thought = None
        self._make_ready()
        from . import choice, cube

        think: Any = (choice.study, choice.rate, choice.choose, cube.view)[min(topic, CUBE)]
        self._asked = question
        if topic == STUDY:
            if question != self._studied:
                self._studied, self._progress = question, []
            question += (self._progress,)
        self._thought = think(*question)
