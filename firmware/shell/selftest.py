"""The self-test. It moves on by itself and reports on the console too, so no key need work."""

from __future__ import annotations

import gc
import sys

from firmware import VERSION
from firmware.hardware.probe import Probe, describe
from firmware.storage.store import Shelf
from firmware.ui.canvas import BODY
from firmware.ui.fonts import BIG, SMALL
from firmware.ui.hints import KEYPAD, keycap
from firmware.ui.notice import set_text
from firmware.ui.screen import FLASH, QUIET, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from firmware.hardware.probe import Contact
    from firmware.shell.idle import IdleTimer
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Key, Script

_PAGE_MS, _REPORT_MS, _KEY_MS, _POLL_MS = 2000, 6000, 6000, 15
_TEST_OWNER = 15
_BORDER_ADVICE = (
    (17, "ALL FOUR EDGES SHOULD SHOW."),
    (28, "NOISE, OR AN EDGE MISSING:"),
    (35, "PARLOUR_DISPLAY = SH1106"),
    (46, "UPSIDE DOWN:"),
    (53, "PARLOUR_ROTATION = 180"),
)


class SelfTest(Screen):
    between_turns = False

    def __init__(self, host: Host, idle: IdleTimer) -> None:
        super().__init__(host)
        self._idle = idle
        self._pattern = ""
        self._page = ("", "")
        self._contacts: list[Contact] = []
        self._probe: Probe | None = None
        self._last_key = ""
        self.run(self._tests())

    def keys(self) -> list[Key]:
        if self._pattern:
            return []
        if self._probe:
            return [("", self._last_key, 0)]
        return [("", "ANY KEY GOES ON", 0), (KEYPAD, "NEXT", FLASH | QUIET)]

    def press(self, key: str) -> None:
        self.due = 0

    def typed(self, key: str) -> str | None:
        if key == "ESC":
            self.host.pop()
            return None
        return super().typed(key)

    def leave(self) -> None:
        if self._probe:
            self._probe.close()
            self._probe = None
            self.host.device.keys.open()

    def _say(self, title: str, text: str) -> None:
        self._page = (title, text)
        self.host.device.console.write(title + ": " + text.replace("\n", " ") + "\n")

    def _tests(self) -> Script:
        for pattern, ms in (("border", _REPORT_MS), ("checks", _PAGE_MS), ("lit", _PAGE_MS)):
            self._pattern = pattern
            yield ms
        self._pattern = ""
        yield from self._test_keys()
        for name, colour in (("red", 0xFF0000), ("green", 0x00FF00), ("blue", 0x0000FF)):
            self._say("Lamps", f"If fitted, all twelve are {name}.")
            self.host.lamp_show(colour, (0xFFF,), _PAGE_MS)
            yield _PAGE_MS
        sound = self.host.device.speaker.on
        self._say("Speaker", "If fitted, it plays a scale." if sound else "Sound is turned off.")
        self.host.play("200 c5 d5 e5 f5 g5 a5 b5 c6")
        yield _PAGE_MS
        self._say("Saves", self._test_saves())
        yield _REPORT_MS
        gc.collect()
        runtime = ".".join(str(part) for part in sys.implementation.version[:3])
        free = gc.mem_free() // 1024  # type: ignore[attr-defined]
        self._say("Version", f"Pocket Parlour {VERSION}\nCircuitPython {runtime}\n{free} KB free")
        yield _REPORT_MS
        self.host.pop()

    def _test_keys(self) -> Script:
        device = self.host.device
        device.keys.close()
        self._probe = probe = Probe(device.wiring)
        expected = probe.expected()
        wrong = False
        for place, key in enumerate(KEYPAD):
            device.console.write("Press " + key + "\n")
            contact = yield from self._next_contact(probe)
            self._contacts.append(contact)
            read = [KEYPAD[at] for at in range(12) if set(expected[at]) == set(contact)]
            wrong = wrong or read != [KEYPAD[place]]
            seen = "+".join(contact) + " IS " + (read[0] if read else "NO KEY")
            self._last_key = seen if contact else "NOTHING CAME FOR " + key
            device.console.write(self._last_key + "\n")
            self.host.play("30 c6" if contact else "90 e3")
            self._idle.reset()
        yield _PAGE_MS // 4
        self.leave()
        lines = describe(self._contacts)
        silent = " ".join(key for key, contact in zip(KEYPAD, self._contacts) if not contact)
        if not wrong:
            self._say("Keys", "All twelve are right.")
        elif silent:
            self._say("Keys", "No contact from " + silent + ". Check their wires.")
        elif not lines:
            self._say("Keys", "Those presses fit no wiring. Look for a short, then test again.")
        for line in lines if wrong else ():
            self._say("Put in settings.toml", line)
            yield 5 * _REPORT_MS
        if not (wrong and lines):
            yield _REPORT_MS

    def _next_contact(self, probe: Probe) -> Generator[int, None, Contact]:
        """A contact that holds for two looks, after two with every key up."""
        released, last = 0, probe.contact()
        for _ in range(_KEY_MS // _POLL_MS):
            yield _POLL_MS
            contact = probe.contact()
            if contact and contact == last and released >= 2:
                return contact
            released += not contact
            last = contact
        return ()

    def _test_saves(self) -> str:
        store = self.host.saves.store
        shelf = Shelf(store, _TEST_OWNER)
        shelf.put({0: b"test"})
        shelf.put({0: b""})
        if not store.saving:
            return "This board cannot save."
        spare = "ready" if self.host.device.spare.read() else "missing (run parlour install)"
        return f"Written and read back.\n{store.free()} bytes free.\nSecond copy: {spare}."

    def draw(self, canvas: Canvas) -> None:
        if self._pattern:
            # The hint line is settled first, so that the pattern may cover it.
            canvas.region((0, 56, 128, 8), [], False)
            if canvas.region((0, 0, 128, 64), self._pattern):
                self._draw_pattern(canvas)
        elif self._probe:
            self._draw_keys(canvas)
        else:
            set_text(canvas, *self._page)

    def _draw_pattern(self, canvas: Canvas) -> None:
        if self._pattern == "checks":
            for cell in range(64):
                canvas.fill(cell % 8 * 16 + cell // 8 % 2 * 8, cell // 8 * 8, 8, 8)
            return
        canvas.fill(0, 0, 128, 64)
        if self._pattern == "border":
            canvas.fill(1, 1, 126, 62, 0)
            canvas.centre(64, 5, "Self-test")
            for y, line in _BORDER_ADVICE:
                canvas.centre(64, y, line, SMALL)

    def _draw_keys(self, canvas: Canvas) -> None:
        done = len(self._contacts)
        if not canvas.layout(BODY, done):
            return
        canvas.title("Keys", f"{min(done + 1, 12)}/12")
        for place, key in enumerate(KEYPAD):
            x, y = 4 + place % 3 * 17, 14 + place // 3 * 10
            keycap(canvas, x - (key in "*#"), y, key, place == done)
            if place < done:
                canvas.text(x + 7, y + 1, "✓" if self._contacts[place] else "?", SMALL)
        if done < 12:
            canvas.centre(94, 17, "Press")
            canvas.centre(94, 30, KEYPAD[done], BIG)
