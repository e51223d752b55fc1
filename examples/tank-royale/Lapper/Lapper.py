"""A Tank Royale bot that drives from corner to corner, and shoots on the way."""

from itertools import cycle

from robocode_tank_royale.bot_api.bot import Bot
from robocode_tank_royale.bot_api.events.scanned_bot_event import ScannedBotEvent

MARGIN = 100.0


class Lapper(Bot):
    def run(self) -> None:
        self.adjust_gun_for_body_turn = True
        self.radar_turn_rate = 45
        right, top = self.arena_width - MARGIN, self.arena_height - MARGIN
        corners = cycle(
            [(MARGIN, MARGIN), (right, MARGIN), (right, top), (MARGIN, top)]
        )
        while self.running:
            x, y = next(corners)
            self.turn_left(self.bearing_to(x, y))
            self.forward(self.distance_to(x, y))

    def on_scanned_bot(self, scanned_bot_event: ScannedBotEvent) -> None:
        bearing = self.gun_bearing_to(scanned_bot_event.x, scanned_bot_event.y)
        self.set_turn_gun_left(bearing)
        if abs(bearing) < 10:
            self.set_fire(2)


if __name__ == "__main__":
    Lapper().start()
