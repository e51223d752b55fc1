"""Visits a post in each quadrant, and from each shoots twice at a target in the middle.

It makes each move once and never corrects it, so a wrong sign or rate shows in the trace.
"""

from robocode_tank_royale.bot_api.bot import Bot

POSTS = [(300, 300), (100, 300), (100, 100), (300, 100)]


class Surveyor(Bot):
    def run(self):
        self.set_fire_assist(False)
        self.target = None
        self.turn_radar_left(360)
        for number, (x, y) in enumerate(POSTS):
            if number % 2 == 0:
                self.turn_left(self.bearing_to(x, y))
                self.forward(self.distance_to(x, y))
            else:
                self.turn_left(
                    self.normalize_relative_angle(self.bearing_to(x, y) + 180)
                )
                self.back(self.distance_to(x, y))
            self.turn_gun_left(self.gun_bearing_to(*self.target))
            self.shoot()
            self.shoot()
        while self.running:
            self.shoot()

    def shoot(self):
        self.wait_for(lambda: self.gun_heat == 0)
        self.fire(3)

    def on_scanned_bot(self, event):
        self.target = (event.x, event.y)

    def on_bullet_fired(self, event):
        print("fired")

    def on_bullet_hit(self, event):
        print("hit for", event.damage)

    def on_won_round(self, event):
        print("won round", self.round_number)

    def on_game_ended(self, event):
        print("scored", event.results.total_score)


Surveyor().start()
