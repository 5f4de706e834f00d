"""The pages of the records."""

from __future__ import annotations

from firmware.games.fruitbank import saves
from firmware.games.fruitbank.records import Records, blank
from firmware.games.fruitbank.reels import money
from firmware.ui.record_book import Page, RecordBook

if False:  # for the type checker
    from firmware.ui.host import Host


def book(host: Host, first: int) -> RecordBook:
    """It opens on games of `first` credits."""

    def pages() -> list[Page]:
        records = Records(host.saves)
        tried, won = records.gambles, records.gambles_won
        luck = [
            ("Jackpots", str(records.jackpots)),
            ("Cashpots", str(records.cashpots)),
            ("Timed gambles", str(tried)),
            ("Won", f"{won} ({(100 * won + tried // 2) // tried}%)" if tried else "-"),
        ]
        found = [Page("In all games", luck, ())]
        for length, tally in records.tallies.items():
            rows = [
                ("Games", str(tally.games)),
                ("Average", money(tally.average()) if tally.games else "-"),
                ("Best", money(tally.best) if tally.games else "-"),
            ]
            if length == first or tally.games:
                page = Page(f"Records, {length} credits", rows, ())
                found.insert(0 if length == first else -1, page)
        return found

    return RecordBook(host, pages, lambda: host.saves.put({saves.RECORDS: blank()}))
