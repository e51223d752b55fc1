package demo;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import robocode.AdvancedRobot;
import robocode.Bullet;

/** A way of moving: meet each of the enemy's waves where its bullets have been least often. */
final class WaveSurfing {
  private static final GuessFactors HITS = new GuessFactors(60);
  private static final double ORBIT_RADIUS = 500;
  private static final int MOST_TURNS_AHEAD = 100;

  /** Circling one way or the other, or braking on that course. */
  private record Plan(int direction, boolean brakes) {
    double course(Place here, Place centre) {
      double inwards = Math.clamp(here.distanceTo(centre) / ORBIT_RADIUS - 1, -0.9, 0.1);
      double wanted = here.directionTo(centre) - direction * (Math.PI / 2 - inwards);
      return Solver.solve(here, wanted, direction);
    }

    double speedLimit(Motion motion, double course) {
      return brakes ? 0 : Circler.speedLimit(course - motion.heading());
    }
  }

  private final List<Wave> waves = new ArrayList<>();
  private Plan plan = new Plan(1, false);

  void add(Wave wave) {
    waves.add(wave);
  }

  /** A robot sees an enemy's bullet only when it hits something. That tells how it was aimed. */
  void learn(Bullet bullet, AdvancedRobot robot) {
    Place place =
        new Place(
            bullet.getX(),
            bullet.getY(),
            robot.getBattleFieldWidth(),
            robot.getBattleFieldHeight());
    for (Wave wave : waves) {
      boolean sameSpeed = Math.abs(wave.speed() - bullet.getVelocity()) < 0.01;
      if (sameSpeed && Math.abs(wave.turnsTo(place, robot.getTime())) < 2) {
        HITS.learn(wave, place);
        waves.remove(wave);
        return;
      }
    }
  }

  void steer(AdvancedRobot robot, Place enemy) {
    Motion now = Motion.of(robot);
    long time = robot.getTime();
    // A wave that has just passed the robot's centre may still hit its rear.
    waves.removeIf(wave -> wave.turnsTo(now.place(), time) < -4);
    Wave next =
        waves.stream()
            .filter(wave -> wave.turnsTo(now.place(), time) > 1)
            .min(Comparator.comparingDouble(wave -> wave.turnsTo(now.place(), time)))
            .orElse(null);
    plan = next == null ? farthest(now, enemy) : safest(now, enemy, next, time);
    double course = plan.course(now.place(), enemy);
    robot.setMaxVelocity(plan.speedLimit(now, course));
    Orbit.drive(robot, course);
  }

  /** With no wave to dodge, there is time to get away. */
  private Plan farthest(Motion now, Place enemy) {
    Plan on = new Plan(plan.direction, false);
    Plan back = new Plan(-plan.direction, false);
    double gain =
        foresee(back, now, enemy, 20).distanceTo(enemy)
            - foresee(on, now, enemy, 20).distanceTo(enemy);
    return gain > 0 ? back : on;
  }

  private Plan safest(Motion now, Place enemy, Wave wave, long time) {
    GuessFactors.Forecast bullets = HITS.forecast(wave);
    int turns = (int) Math.min(wave.turnsTo(now.place(), time), MOST_TURNS_AHEAD);
    Plan safest = plan;
    double leastDanger = Double.POSITIVE_INFINITY;
    for (Plan option :
        List.of(new Plan(1, false), new Plan(-1, false), new Plan(plan.direction, true))) {
      Place end = foresee(option, now, enemy, turns);
      // Of two equally quiet places, the one farther from the enemy is safer from its next shot.
      double danger =
          bullets.weightNear(wave.factorOf(end), wave.halfWidthAt(end)) / end.distanceTo(enemy);
      if (danger < leastDanger) {
        leastDanger = danger;
        safest = option;
      }
    }
    return safest;
  }

  /** Plays a plan forward by the rules of movement, to see where it ends. */
  private static Place foresee(Plan plan, Motion motion, Place enemy, int turns) {
    for (int turn = 0; turn < turns; turn++) {
      double course = plan.course(motion.place(), enemy);
      motion = motion.next(course, plan.speedLimit(motion, course));
    }
    return motion.place();
  }
}
