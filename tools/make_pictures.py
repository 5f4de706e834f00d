"""Remakes every picture: the tests' recorded screens, and those of the README and the manual."""

from pathlib import Path

from PIL import Image, ImageDraw

from host_sim import cli, pictures, stage
from host_sim.handheld import Handheld
from host_sim.virtual.boards import KEYPAD
from tools import diagrams, screens, window_picture
from tools.screens import RECORDED, backgammon, fruitbank, yahtzee

_ROOT = Path(__file__).parent.parent
_MANUAL = _ROOT / "docs" / "pictures"
_GAMES = {"yahtzee": yahtzee, "fruitbank": fruitbank, "backgammon": backgammon}
_CELL, _MARGIN, _CAPTION = (256, 128), 10, 14


def _sheet(shots: dict[str, bytes], columns: int, captions: bool, path: Path) -> None:
    width, height = _CELL[0] + _MARGIN, _CELL[1] + _MARGIN + _CAPTION * captions
    rows = -(-len(shots) // columns)
    sheet = Image.new("L", (columns * width + _MARGIN, rows * height + _MARGIN), 60)
    for place, (name, pixels) in enumerate(shots.items()):
        x, y = _MARGIN + place % columns * width, _MARGIN + place // columns * height
        sheet.paste(pictures.image(pixels, 2), (x, y))
        if captions:
            ImageDraw.Draw(sheet).text((x, y + _CELL[1] + 2), name, fill=220)
    sheet.save(path, optimize=True)


def main() -> None:
    _MANUAL.mkdir(exist_ok=True)
    shots = {name: pixels for tour in screens.TOURS for name, pixels in screens.visit(tour)}
    for old in RECORDED.glob("*.png"):
        old.unlink()
    for name, pixels in shots.items():
        pictures.save_png(pixels, RECORDED / f"{name}.png")
    _sheet(shots, 5, True, _MANUAL / "screens.png")
    for game, tours in _GAMES.items():
        _sheet({name: shots[name] for name in tours.STRIP}, 3, False, _MANUAL / f"{game}.png")
        labels = dict(zip(KEYPAD, tours.KEYS, strict=True))
        (_MANUAL / f"{game}-keys.svg").write_text(diagrams.keypad(labels), encoding="utf-8")
    (_MANUAL / "wiring.svg").write_text(diagrams.wiring(), encoding="utf-8")
    with Handheld(nvm=stage.with_yahtzee(stage.yahtzee_game(2, 14)), seed=1) as handheld:
        handheld.press("1", "#")
        handheld.settle()
        handheld.press("1", "3")
        window_picture.save(handheld, _MANUAL / "window.png")
    demo = Path(__file__).with_name("demo.script")
    if cli.main(["script", str(demo), "--seed", "1", "--out", str(_MANUAL)]):
        raise SystemExit("the demo script failed")


if __name__ == "__main__":
    main()
