"""The open screens, from the launcher up."""

from __future__ import annotations

from firmware.shell import heap

if False:  # for the type checker
    from firmware.ui.host import Mark
    from firmware.ui.screen import Screen


class ScreenStack:
    """Closing a screen unloads what was imported since its mark."""

    def __init__(self, base: Screen) -> None:
        self._entries: list[tuple[Screen, Mark | None]] = [(base, None)]
        self.top = base

    def set_base(self, screen: Screen) -> None:
        self._entries[0] = (screen, None)
        self.top = self._entries[-1][0]

    def depth(self) -> int:
        return len(self._entries)

    def push(self, screen: Screen, mark: Mark | None = None) -> None:
        self._entries.append((screen, mark))
        self.top = screen

    def pop(self) -> None:
        screen, mark = self._take()
        screen.leave()
        if mark:
            heap.restore(mark)

    def replace(self, screen: Screen, mark: Mark | None = None) -> None:
        """The new screen takes over the old one's mark, as it may use the same modules."""
        old, old_mark = self._take()
        old.leave()
        self.push(screen, old_mark or mark)

    def drop_to_launcher(self) -> None:
        """After a crash, when the screens' own code is not trusted with closing."""
        while self.depth() > 1:
            self._take()

    def _take(self) -> tuple[Screen, Mark | None]:
        entry = self._entries.pop()
        self.top = self._entries[-1][0]
        return entry
