"""`parlour advise` as a filter, and its Yahtzee answers."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim import advice
from host_sim.advice.yahtzee import BOX_NAMES

REQUEST = {
    "game": "yahtzee",
    "open": ["ones", "chance"],
    "upper": 60,
    "dice": [1, 1, 1, 4, 6],
    "rolls_left": 1,
}
LINE = json.dumps(REQUEST).encode()


def advise(data):
    out = io.StringIO()
    assert advice.run(io.BytesIO(data), out) == 0
    return [json.loads(line) for line in out.getvalue().splitlines()]


def ask(**changes):
    (reply,) = advise(json.dumps(REQUEST | changes).encode())
    return reply


def test_an_answer_has_the_scores_the_move_and_the_points_to_come():
    # Three ones, a third of another, the bonus, and 23 1/3 for a last turn at Chance.
    assert ask() == {
        "scores": {"ones": 3, "chance": 13},
        "best": {"hold": [1, 1, 1]},
        "to_come": pytest.approx(3 + 1 / 3 + 35 + 70 / 3, abs=0.01),
    }
    assert ask(rolls_left=0)["best"] == {"score": "ones"}


def test_a_bonus_already_won_is_not_still_to_come():
    assert ask(upper=100, rolls_left=0, open=["ones"])["to_come"] == 3


def test_an_upper_total_that_no_dice_make_but_the_boxes_could_hold_is_answered():
    all_but_twos = [name for name in BOX_NAMES if name != "twos"]
    low, odd, high = (ask(open=all_but_twos, upper=upper)["to_come"] for upper in (2, 3, 4))
    assert low < odd < high


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("game", value) for value in ("chess", None, ["yahtzee"], "__init__")],
        *[("open", value) for value in ([], "ones", ["aces"], [[]], ["ones", "ones"], None)],
        *[("upper", value) for value in (-1, 101, 1.0, True, "60", None)],
        *[("dice", value) for value in ([1] * 4, [1] * 6, [0] * 5, [7] * 5, [True] * 5, "11146")],
        *[("rolls_left", value) for value in (-1, 3, False, 1.5, None)],
    ],
)
def test_a_bad_field_is_named(field, value):
    assert ask(**{field: value})["error"].startswith(f'"{field}"')


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (b"", "not JSON"),
        (b"{oops", "not JSON"),
        (b"[1]", "JSON object"),
        (b"\xff\xfe", "UTF-8"),
        pytest.param(b"[" * 4000, "line is", id="deep"),
        pytest.param(LINE.ljust(advice.LINE_LIMIT + 1), "longer than 4096", id="one over"),
        pytest.param(b"x" * 1_000_000, "longer than 4096", id="huge"),
    ],
)
def test_a_bad_line_gets_one_error_and_the_filter_goes_on(line, says):
    refusal, answer = advise(line + b"\n" + LINE + b"\n")
    assert says in refusal["error"]
    assert answer == ask()


def test_plays_after_the_computers_own_come_by_falling_chance():
    board = "-b----E-C---eE---c-e----B-"
    (reply,) = advise(json.dumps({"game": "backgammon", "board": board, "dice": [6, 5]}).encode())
    _, *others = (play["win"] for play in reply["plays"])
    assert len(others) > 1 and others == sorted(others, reverse=True)


def test_lines_as_windows_saves_them_are_taken():
    longest = LINE.ljust(advice.LINE_LIMIT)
    assert advise(b"\xef\xbb\xbf" + LINE + b"\r\n" + longest + b"\r\n" + LINE) == [ask()] * 3


def test_each_reply_is_flushed_before_more_is_read():
    source = io.BytesIO(LINE + b"\n" + b"x" * 100_000)
    read_at_flush = []

    class Out(io.StringIO):
        def flush(self):
            read_at_flush.append(source.tell())

    advice.run(source, Out())
    assert read_at_flush == [len(LINE) + 1, len(LINE) + 1 + advice.LINE_LIMIT + 2]


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(BOX_NAMES),
    lambda inner: st.lists(inner, max_size=6),
    max_leaves=6,
)
WELL_FORMED = st.fixed_dictionaries(
    {
        "open": st.lists(st.sampled_from(BOX_NAMES), min_size=1, unique=True),
        "upper": st.integers(0, 70),
        "dice": st.lists(st.integers(1, 6), min_size=5, max_size=5),
        "rolls_left": st.integers(0, 2),
    }
)
FUZZ = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@FUZZ
@given(WELL_FORMED)
def test_any_well_formed_request_gets_a_legal_move(request):
    reply = ask(**request)
    most = sum(5 * (n + 1) for n in range(6) if BOX_NAMES[n] not in request["open"])
    if request["upper"] > most:
        assert f"from 0 to {most}," in reply["error"]
        return
    assert set(reply["scores"]) == set(request["open"])
    assert reply["to_come"] >= max(reply["scores"].values())
    if "score" in reply["best"]:
        assert reply["best"]["score"] in request["open"]
    else:
        hold = reply["best"]["hold"]
        assert request["rolls_left"] and len(hold) < 5
        assert all(hold.count(die) <= request["dice"].count(die) for die in hold)


@FUZZ
@given(st.sampled_from(sorted(REQUEST)), ANY_JSON, st.binary(max_size=40))
def test_any_nonsense_gets_one_reply_a_line(field, value, noise):
    data = json.dumps(REQUEST | {field: value}).encode() + b"\n" + noise + b"\n"
    replies = advise(data)
    assert len(replies) == data.count(b"\n")
    assert all(("error" in reply) != ("best" in reply) for reply in replies)
