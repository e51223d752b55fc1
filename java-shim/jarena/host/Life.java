package jarena.host;

import jarena.runtime.Meter;
import java.lang.reflect.InvocationTargetException;
import robocode.exception.AbortedException;
import robocode.exception.DeathException;
import robocode.exception.DisabledException;
import robocode.exception.WinException;
import robocode.robotinterfaces.IBasicRobot;

/** What a robot's thread does in one round, from its constructor to its last event. */
final class Life implements Runnable {
  private final Seat seat;
  private final Peer peer;

  Life(Seat seat) {
    this.seat = seat;
    peer = seat.peer;
  }

  @Override
  public void run() {
    try {
      live();
    } catch (Throwable failure) {
      if (isOwn(failure)) {
        seat.incidents.escaped(failure);
      }
    }
  }

  private void live() {
    int round = TurnBuffer.whole(TurnBuffer.ROUND);
    seat.console.notice("Round " + (round + 1) + " of " + seat.battle.rounds);
    peer.startRound();
    IBasicRobot robot = seat.banned ? null : construct();
    if (robot != null) {
      play(robot);
      Meter.depth = 0;
      if (!seat.isStopped()) {
        linger();
      }
    } else if (!seat.isStopped()) {
      seat.ban();
    }
  }

  private IBasicRobot construct() {
    try {
      Class<?> type = Class.forName(seat.entry.className(), true, seat.loader);
      IBasicRobot robot = (IBasicRobot) type.getConstructor().newInstance();
      robot.setOut(seat.out);
      robot.setPeer(peer);
      peer.events.deliverTo(robot);
      return robot;
    } catch (InvocationTargetException e) {
      cannotStart(e.getCause());
    } catch (Throwable failure) {
      cannotStart(failure);
    }
    return null;
  }

  private void cannotStart(Throwable failure) {
    if (isOwn(failure)) {
      seat.incidents.cannotStart(failure);
    }
  }

  /** Tells whether a failure is news, rather than the host's way of stopping the robot. */
  private boolean isOwn(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      seat.outOfMemory();
    }
    Meter.depth = 0;
    return !seat.isStopped();
  }

  private void play(IBasicRobot robot) {
    try {
      peer.events.process();
      Runnable own = robot.getRobotRunnable();
      if (own != null) {
        own.run();
      }
      while (true) {
        peer.dozeUntil = Doze.EVENT;
        peer.execute();
      }
    } catch (DeathException | WinException | AbortedException expected) {
      // This is how every round ends.
    } catch (Throwable failure) {
      if (isOwn(failure)) {
        seat.drain();
        seat.incidents.crashed(failure);
      }
    }
  }

  /** Hands over the last events. In the last round, a loser waits here for the results. */
  private void linger() {
    boolean lastRound = TurnBuffer.whole(TurnBuffer.ROUND) + 1 == seat.battle.rounds;
    peer.events.clear();
    do {
      try {
        peer.events.process();
      } catch (DeathException | WinException | AbortedException | DisabledException expected) {
        // A handler tried to act.
      }
      if (TurnBuffer.is(TurnBuffer.HALTED)) {
        return;
      }
      peer.sitOut();
    } while (lastRound && !seat.isWinner() && !TurnBuffer.is(TurnBuffer.HALTED));
  }
}
