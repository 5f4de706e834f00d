"""Three and four players."""

from firmware.games.yahtzee import best, saves
from firmware.games.yahtzee.saves import Seat
from host_sim import pointer, stage
from tests.yahtzee.panel import saved_game, throw


def seated(rig):
    return [(seat.name, seat.level) for seat in saved_game(rig)[1]]


def test_a_table_is_set_from_the_menu_and_offered_again(boot):
    rig = boot(None, "1", stride=0)
    assert rig.shows("Players, rules")
    pointer.click(rig, 100, 3)
    rig.press("1", "1")
    rig.keyboard("mum\r")
    rig.press("2", "4", "3", "1")
    rig.keyboard("kim\r")
    rig.press("4", "4", "8", "5")
    table = [("MUM", 0), ("ACE", 3), ("KIM", 0), ("ACE2", 3)]
    assert seated(rig) == table and saved_game(rig)[0].modern
    rig.press("*", "6", "9", "#", "8", "#")
    assert seated(rig) == table


def test_an_empty_table_does_not_start(boot):
    rig = boot(None, "1", "8", "1", "5", "2", "5", "5")
    assert rig.shows("Add a player first.") and not saved_game(rig)


def test_the_standings_show_all_and_whom_to_pass_to_and_key_7_goes_round_the_cards(boot):
    game = stage.yahtzee_game(4, 10)
    rig = boot(stage.with_yahtzee(game), "1")
    assert rig.shows("Pass to CLARE") and all(rig.shows(str(c.total())) for c in game.cards)
    standings = rig.panel.pixels()
    for player in (2, 3, 0, 1):
        rig.press("7")
        assert rig.shows(f"TOTAL {game.cards[player].total()}")
    rig.press("7")
    assert rig.panel.pixels() == standings


def test_a_four_player_modern_game_outlives_a_power_cut_and_each_person_is_coached(boot):
    seats = Seat("ANN"), Seat("ACE", 3), Seat("BOB"), Seat("EASY", 1)
    game = stage.yahtzee_game(4, 40, modern=True)
    rig = boot(stage.with_yahtzee(game, *seats), "1", stride=200)
    for press in range(400):
        if press == 9:
            rig.restart("1")
        if rig.tap.legends().get("8") == "COACH":
            break
        rig.press("#")
        rig.run(600)
    end = saved_game(rig)[0]
    assert end.over and end.turns[:40] == game.turns
    entries = best.best_scores(rig.saved("yahtzee"), True).entries
    assert {entry[:2] for entry in entries} == {
        (seats[n].name, end.cards[n].total()) for n in (0, 2)
    }
    for key, name in zip("85", ("ANN", "BOB"), strict=True):
        rig.press(key)
        rig.wait_for("Your score")
        assert rig.shows(name + "'s game") and rig.shows("254.59")
    rig.press("*", "1")
    assert seated(rig) == [("ACE", 3), ("BOB", 0), ("EASY", 1), ("ANN", 0)]
    assert saved_game(rig)[0].modern and not saves.option(rig.saved("yahtzee"), saves.MODERN)


def test_the_results_rank_everyone_and_equal_totals_share_a_place(boot):
    games = (stage.yahtzee_game(4, 52, b"%d" % seed) for seed in range(999))
    game = next(game for game in games if [place for place, _ in game.places()] == [1, 2, 2, 4])
    rig = boot(stage.with_yahtzee(game), "1")
    names, totals = ("ANN", "BOB", "CLARE", "DAVE"), [card.total() for card in game.cards]
    ranked = sorted(zip(names, totals, strict=True), key=lambda row: -row[1])
    rows = [line.split()[:3] for line in rig.tap.lines()[1:5]]
    assert rows == [
        [at, n, str(t)] for at, (n, t) in zip(("1", "2=", "2=", "4"), ranked, strict=True)
    ]
    assert rig.shows(ranked[0][0] + " WINS!")


def test_computers_alone_reach_results_that_offer_no_coach(boot):
    rig = boot(stage.with_yahtzee(stage.yahtzee_game(1, 12), Seat("ACE", 3)), "1", "#")
    rig.wait_for("GAME OVER")
    assert "8" not in rig.tap.legends()


def test_the_widest_names_and_the_highest_scores_fit_every_screen(boot):
    def enrich(game):
        for card in game.cards:
            card.points, card.extra = [5, 10, 15, 20, 25, 30, 30, 30, 25, 30, 40, 50, 30], 1200

    for players in (1, 2, 3, 4):
        seats = [Seat("WWWWW", 0, True)] * players
        game = stage.yahtzee_game(players, 13 * players - 1, modern=True)
        rig = boot(stage.with_yahtzee(game, *seats), "1", stride=200)
        game = rig.tap.screen.scene.game
        enrich(game)
        game.last_extra = 100
        for box in range(13):
            game.turns[-1] = (box & 3) << 5 | box >> 2 << 13
            rig.press("7", *"7" * players)
        assert rig.shows("1575")
        throw(rig)
        rig.press("0", "*", "9", "#", "0", "*", "#")
        rig.wait_for_key("8", "COACH")
        rig.press("7")
        assert rig.shows("+1200") and rig.shows("105+35") and not rig.tap.misprints
