"""A game for the loop's tests, with a show to hurry and thought for its spare time."""

from firmware.ui.screen import FINAL, FLASH, FRAME, LIVE, MENU, SHOW, TIMED, Screen


class Thinker(Screen):
    def __init__(self, host):
        super().__init__(host)
        self.rolls = self.stops = self.looks = self.slices = self.wanted = self.pictures = 0

    def keys(self):
        if self.script:
            return [("#", "HURRY", LIVE | SHOW), ("456", "THINK", LIVE)]
        safe = [("123", "LOOK", LIVE), ("456", "THINK", LIVE), MENU]
        return [("#", "ROLL", FLASH | FINAL), ("9", "STOP", LIVE | TIMED), *safe]

    def press(self, key):
        if key == "#" and self.script:
            self.run(None)
        elif key == "#":
            self.rolls += 1
        elif key == "9":
            self.stops += 1
        elif key in "12":
            self.run(self.show(key == "2"))
        elif key == "3":
            self.looks += 1
        else:
            self.wanted = {"4": 50, "5": 600, "6": 10**9}[key]

    def show(self, ends_in_a_question):
        for _ in self.frames(1000):
            self.pictures += 1
            yield FRAME
        if ends_in_a_question:
            self.host.push(Thinker(self.host))

    def use_spare_time(self):
        if self.slices >= self.wanted:
            return False
        self.slices += 1
        return True

    def draw(self, canvas):
        canvas.witness(1)


def start(host):
    host.push(Thinker(host))
