"""The window, on SDL's dummy drivers."""

import pygame
import pytest

from host_sim.handheld import Handheld
from host_sim.views import layout
from host_sim.views.window import Window, opens
from tools import window_picture


@pytest.fixture(autouse=True)
def no_screen(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    yield
    pygame.quit()


@pytest.fixture
def handheld():
    with Handheld(seed=1) as handheld:
        yield handheld


def send(window, kind, **details):
    pygame.event.post(pygame.event.Event(kind, details))
    return window.listen()


def key_down(window, key, letter=""):
    send(window, pygame.KEYDOWN, key=key, unicode=letter, scancode=key)


def test_a_click_holds_a_key_until_the_focus_is_lost(handheld):
    window = Window(handheld)
    send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=layout.KEYS["5"].center)
    assert handheld.pins.down == {"5"}
    send(window, pygame.WINDOWFOCUSLOST)
    assert not handheld.pins.down


def test_keys_go_to_the_pins_or_to_the_console(handheld):
    window = Window(handheld)
    key_down(window, pygame.K_8, "*")
    key_down(window, pygame.K_KP7, "7")
    assert handheld.pins.down == {"*", "1"}
    send(window, pygame.KEYUP, key=pygame.K_8, unicode="8", scancode=pygame.K_8)
    assert handheld.pins.down == {"1"}
    key_down(window, pygame.K_m, "m")
    key_down(window, pygame.K_UP)
    assert handheld.serial.typed == b"m\x1b[A"


def test_the_wheel_and_the_knob_are_a_macropads_encoder():
    macropad = Handheld("macropad")
    window = Window(macropad)
    send(window, pygame.MOUSEWHEEL, y=-2)
    send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=layout.KNOB.center)
    assert (macropad.pins.encoder_position, macropad.pins.down) == (2, {"knob"})


def test_a_picture_shows_every_pixel_of_the_panel(handheld, tmp_path):
    handheld.run(1500)
    window_picture.save(handheld, tmp_path / "window.png")
    oled = pygame.image.load(tmp_path / "window.png").subsurface(layout.OLED)
    greens = pygame.image.tobytes(pygame.transform.scale(oled, (128, 64)), "RGB")[1::3]
    assert any(handheld.panel.pixels())
    assert bytes(green > 60 for green in greens) == handheld.panel.pixels()


def test_f12_never_overwrites(handheld, tmp_path):
    (tmp_path / "parlour-001.png").write_text("mine")
    key_down(Window(handheld), pygame.K_F12)
    assert (tmp_path / "parlour-001.png").read_text() == "mine"
    assert pygame.image.load(tmp_path / "parlour-002.png").get_size() == layout.SIZE


@pytest.mark.parametrize("driver", ["dummy", "absent"])
def test_a_tone_sounds_if_it_can_and_the_console_is_printed(handheld, driver, monkeypatch, capsys):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    window = Window(handheld)
    handheld.tones.append((0, 440))
    handheld.serial.print("Traceback")
    window.refresh()
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == (driver == "dummy")
    assert capsys.readouterr().out == "Traceback\n"


def test_a_window_that_nobody_could_see_does_not_count():
    assert not opens()
