"""A handheld for tests, which reads words off panel memory itself."""

from functools import cache

from firmware.games import GAMES
from host_sim import stage
from host_sim.handheld import Handheld
from host_sim.virtual.boards import KEYPAD
from host_sim.virtual.panel import HEIGHT, WIDTH
from tools import make_art

BLUE, AMBER, RED = 0x000814, 0x1F1600, 0x1F0200  # live, flashing and held, at the usual level


@cache
def _fonts():
    plain = make_art.read("plain")
    big = {letter: make_art.doubled(rows) for letter, rows in plain.items()}
    return [(make_art.read("small"), ".", 5), (plain, ".", 7), (big, ".", 14)]


@cache
def _renderings(text):
    found = []
    for glyphs, gap, height in _fonts():
        if all(letter in glyphs for letter in text):
            found += _inks([gap.join(glyphs[c][y] for c in text) for y in range(height)])
    return found


def _inks(rows):
    return [[bytes(cell == ink for cell in row) for row in rows] for ink in "#."]


class Rig(Handheld):
    def __init__(
        self, nvm=None, board="pico", settings=b"", seed=1, files=None, stride=20, game=None
    ):
        """With `game`, a folder's name, the launcher lists that game alone, on key 1."""
        nvm = stage.used() if nvm is None else nvm
        super().__init__(board, nvm=nvm, settings=settings, seed=seed)
        self.stride = stride
        stage.list_shipped_games_only(self.drive)
        if game:
            listed = tuple(entry for entry in GAMES if entry[0] == game)
            self.drive.install("firmware/games/__init__.py", f"GAMES = {listed!r}".encode())
        for name, content in (files or {}).items():
            self.drive.install(name, content)

    def _places(self, rows):
        pixels = self.panel.pixels()
        busiest = max(range(len(rows)), key=lambda y: min(rows[y].count(0), rows[y].count(1)))
        at = pixels.find(rows[busiest])
        while at >= 0:
            start = at - busiest * WIDTH
            fits = start >= 0 and start // WIDTH + len(rows) <= HEIGHT
            if fits and all(
                pixels.startswith(row, start + y * WIDTH) for y, row in enumerate(rows)
            ):
                yield start % WIDTH, start // WIDTH
            at = pixels.find(rows[busiest], at + 1)

    def shows(self, text, lit=None):
        """Whether the panel has these words; `lit` asks for them on a lit background, or not."""
        renderings = _renderings(text)
        wanted = renderings if lit is None else renderings[lit::2]
        return any(any(self._places(rows)) for rows in wanted)

    def pictures(self, sheet, name):
        """Where the panel shows this drawing."""
        return list(self._places(_inks(make_art.read(sheet)[name])[0]))

    def lit(self, x, y):
        return bool(self.panel.pixels()[y * WIDTH + x])

    def loaded(self):
        return self.tap.loaded()

    def lamp(self, key):
        return self.pins.lamps[KEYPAD.index(key)]

    def keyboard(self, text, wait=100):
        self.type(text.encode())
        self.run(60_000, lambda: not self.serial.typed)
        self.run(wait)

    def wait_for(self, text, limit=20_000):
        assert self.run(limit, lambda: self.shows(text)), (text, self.tap.lines())

    def wait_for_key(self, key, label="", limit=20_000):
        def offered():
            return (
                self.tap.legends().get(key, "\0").startswith(label or "")
                and key in self.tap.legends()
            )

        assert self.run(limit, offered), (key, label, self.tap.lines())
        self.run(60)

    def restart(self, *keys):
        self.cut()
        self.run(20)
        self.press(*keys)

    def heard(self):
        """The pitches since the last call."""
        pitches = [hertz for _, hertz in self.tones if hertz]
        del self.tones[:-1]
        self.tones[:] = [(self.now, 0)] if self.pins.tone() == 0 else self.tones
        return pitches

    def saved(self, owner):
        return stage.shelf(stage.Nvm(self.nvm.memory), owner)
