"""The window, on SDL's dummy drivers."""

import os
import sys

import pygame
import pytest

from host_sim import pictures, stage
from host_sim.handheld import Handheld
from host_sim.views import layout
from host_sim.views.window import Window, first_size, opens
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
    with Handheld(nvm=stage.used(), seed=1) as handheld:
        stage.list_shipped_games_only(handheld.drive)
        yield handheld


def send(window, kind, **details):
    pygame.event.post(pygame.event.Event(kind, details))
    return window.listen()


def key_down(window, key, letter="", place=0, mod=0):
    send(window, pygame.KEYDOWN, key=key, unicode=letter, scancode=place, mod=mod)


def open_window(handheld, size=layout.SIZE):
    window = Window(handheld)
    pygame.display.set_mode(size, pygame.RESIZABLE)  # as its user's dragging would
    send(window, pygame.WINDOWSIZECHANGED)
    window.refresh()
    return window


def panel_in_window():
    """Where it should be, by the layout."""
    zoom, corner = layout.fit(pygame.display.get_window_size())
    return pygame.Rect([round(measure * zoom) for measure in layout.OLED]).move(corner)


def test_a_click_holds_a_key_until_the_focus_is_lost(handheld):
    window = open_window(handheld)
    send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=layout.KEYS["5"].center)
    assert handheld.pins.down == {"5"}
    send(window, pygame.WINDOWFOCUSLOST)
    assert not handheld.pins.down


@pytest.mark.parametrize(
    ("desktop", "size"),
    [
        ((640, 480), (472, 232)),
        ((1024, 600), (944, 464)),
        ((1366, 768), (1180, 580)),
        ((1920, 1080), (1180, 580)),
        ((3840, 2160), (2124, 1044)),
    ],
)
def test_the_window_opens_at_a_size_that_suits_the_desktop(desktop, size):
    assert first_size(desktop) == size


@pytest.mark.parametrize(("size", "scale"), [((300, 900), 1), ((1000, 520), 4), ((1700, 900), 7)])
def test_a_resized_window_has_sharp_pixels_and_finds_clicks(handheld, size, scale):
    handheld.run(100)
    window = open_window(handheld, size)
    place = panel_in_window()
    assert place.size == (128 * scale, 64 * scale)
    greens = pygame.image.tobytes(pygame.display.get_surface().subsurface(place), "RGB")[1::3]
    wanted = pictures.image(handheld.panel.pixels(), scale).tobytes()
    assert bytes(255 * (green > 60) for green in greens) == wanted
    assert len({green for green in greens if green > 20}) == 1
    last_tile = place.move(96 * scale, 0).topleft
    send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=last_tile)
    assert handheld.tap.lines()[0] == "Settings"


def test_a_flashing_key_dims_but_never_looks_dead(handheld):
    handheld.run(100)
    window, colours = open_window(handheld), {"#": [], "8": []}
    for _ in range(2):
        handheld.run(500)
        window.refresh()
        for key, seen in colours.items():
            seen.append(pygame.display.get_surface().get_at(layout.KEYS[key].move(15, 40).topleft))
    assert colours["#"][0] != colours["#"][1]
    assert all(colour.r > colour.b + 60 for colour in colours["#"])
    assert all(colour.r <= colour.b for colour in colours["8"])


SHIFT, CTRL, ALT_GR = pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_RALT


@pytest.mark.parametrize(
    ("letter", "place", "mod", "down", "typed"),
    [
        pytest.param("ф", pygame.KSCAN_A, 0, "", b"a", id="Russian letter"),
        pytest.param("№", pygame.KSCAN_3, SHIFT, "#", b"", id="Russian Shift-3"),
        pytest.param("?", pygame.KSCAN_7, SHIFT, "", b"?", id="Russian question mark"),
        pytest.param("", pygame.KSCAN_M, 0, "", b"m", id="no character"),
        pytest.param("&", pygame.KSCAN_1, 0, "1", b"", id="AZERTY 1"),
        pytest.param("-", pygame.KSCAN_6, 0, "6", b"", id="AZERTY 6"),
        pytest.param("à", pygame.KSCAN_0, 0, "0", b"", id="AZERTY 0"),
        pytest.param("2", pygame.KSCAN_2, SHIFT, "2", b"", id="AZERTY Shift-2"),
        pytest.param("#", pygame.KSCAN_3, ALT_GR, "#", b"", id="AZERTY AltGr-3"),
        pytest.param("a", pygame.KSCAN_Q, 0, "", b"a", id="AZERTY letter"),
        pytest.param("!", pygame.KSCAN_1, SHIFT, "", b"!", id="US Shift-1"),
        pytest.param("\x03", pygame.KSCAN_C, CTRL, "", b"", id="Ctrl-C"),
    ],
)
def test_a_key_that_types_nothing_of_use_goes_by_its_place(
    handheld, letter, place, mod, down, typed
):
    key_down(Window(handheld), 0, letter, place, mod)
    assert (handheld.pins.down, handheld.serial.typed) == (set(down), typed)


def test_in_a_name_the_main_row_types_and_the_numeric_pad_is_the_keypad(handheld):
    handheld.press("1", "1")
    window = Window(handheld)
    key_down(window, pygame.K_2, "2", pygame.KSCAN_2)
    key_down(window, pygame.K_6, "-", pygame.KSCAN_6)
    key_down(window, pygame.K_2, "é", pygame.KSCAN_2)
    key_down(window, pygame.K_KP4, "4", pygame.KSCAN_KP_4)
    assert (handheld.pins.down, handheld.serial.typed) == ({"4"}, b"2-e")


def test_keys_go_to_the_pins_or_to_the_console(handheld):
    window = Window(handheld)
    key_down(window, pygame.K_8, "*", pygame.KSCAN_8, SHIFT)
    key_down(window, pygame.K_KP7, "7")
    assert handheld.pins.down == {"*", "1"}
    send(window, pygame.KEYUP, key=pygame.K_8, unicode="8", scancode=pygame.KSCAN_8)
    assert handheld.pins.down == {"1"}
    key_down(window, pygame.K_m, "m")
    key_down(window, pygame.K_UP)
    assert handheld.serial.typed == b"m\x1b[A"


def test_the_wheel_and_the_knob_are_a_macropads_encoder():
    macropad = Handheld("macropad")
    window = open_window(macropad)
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
    key_down(open_window(handheld), pygame.K_F12)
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


def test_the_game_goes_on_when_nobody_reads_its_console(handheld, monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as deserted:
        monkeypatch.setattr(sys, "stdout", deserted)
        window = open_window(handheld)
        handheld.serial.print("Goodbye")
        handheld.run(100)
        window.refresh()
    greens = pygame.image.tobytes(pygame.display.get_surface().subsurface(layout.OLED), "RGB")[1::3]
    assert sum(green > 60 for green in greens) == 25 * sum(handheld.panel.pixels()) > 0


def test_a_window_that_nobody_could_see_does_not_count():
    assert not opens()


def test_a_dragged_checker_follows_the_mouse_and_is_played_where_it_is_dropped():
    with Handheld(nvm=stage.with_match(stage.match(roll=(5, 2))), seed=1) as handheld:
        stage.list_shipped_games_only(handheld.drive)
        handheld.run(100)
        handheld.press("3")
        window, corner = open_window(handheld), pygame.Vector2(panel_in_window().topleft)
        start, clear, end = (
            tuple(corner + layout.SCALE * pygame.Vector2(at))
            for at in ((99, 4), (80, 28), (67, 50))
        )
        send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=start)
        for kind, place, lit in (
            (pygame.MOUSEMOTION, clear, True),
            (pygame.MOUSEBUTTONUP, end, False),
        ):
            send(window, kind, button=1, pos=place)
            window.refresh()
            assert (pygame.display.get_surface().get_at([int(n) for n in clear]).g > 200) == lit
        assert handheld.tap.screen.table.turn.steps == [(13, 5, False)]
