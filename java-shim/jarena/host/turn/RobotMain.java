package jarena.host.turn;

import jarena.host.Inspection;
import jarena.host.RobotContext;
import jarena.host.debug.Debugger;
import jarena.host.turn.TurnLayout.Header;
import jarena.runtime.Meter;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import robocode.exception.AbortedException;
import robocode.exception.DeathException;
import robocode.exception.DisabledException;
import robocode.exception.WinException;
import robocode.robotinterfaces.IBasicRobot;

/** What a robot's thread does in one round, from its constructor to its last event. */
public final class RobotMain implements Runnable {
  private final RobotContext context;
  private final Peer peer;

  public RobotMain(RobotContext context) {
    this.context = context;
    peer = context.peer;
  }

  @Override
  public void run() {
    try {
      playRound();
    } catch (Throwable failure) {
      if (isRobotsFault(failure)) {
        context.incidents.escaped(failure);
      }
    }
  }

  private void playRound() {
    int round = TurnBuffer.whole(Header.ROUND);
    context.console.notice("Round " + (round + 1) + " of " + context.battle.rounds);
    peer.startRound();
    IBasicRobot robot = context.banned ? null : construct();
    if (robot != null) {
      play(robot);
      Meter.depth = 0;
      if (!context.isStopped()) {
        finishRound();
      }
    } else if (!context.isStopped()) {
      context.ban();
    }
  }

  private IBasicRobot construct() {
    try {
      Class<?> type = Class.forName(context.setup.className(), true, context.loader);
      String obstacle = obstacle(type);
      if (obstacle != null) {
        context.incidents.cannotStart(obstacle);
        return null;
      }
      IBasicRobot robot = (IBasicRobot) type.getConstructor().newInstance();
      robot.setOut(context.out);
      robot.setPeer(peer);
      peer.dispatcher.deliverTo(robot);
      return robot;
    } catch (InvocationTargetException e) {
      cannotStart(e.getCause());
    } catch (Throwable failure) {
      cannotStart(failure);
    }
    return null;
  }

  /** Returns why no robot can be made of the class, or null. */
  private static String obstacle(Class<?> type) {
    String name = type.getName();
    if (!Modifier.isPublic(type.getModifiers())) {
      return "The class " + name + " must be public.";
    }
    for (Constructor<?> constructor : type.getConstructors()) {
      if (constructor.getParameterCount() == 0) {
        return null;
      }
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0) {
        return "The constructor of " + name + " must be public.";
      }
    }
    return "The class " + name + " must have a public constructor without parameters.";
  }

  private void cannotStart(Throwable failure) {
    if (isRobotsFault(failure)) {
      context.incidents.cannotStart(failure);
    }
  }

  /**
   * Tells whether a failure is the robot's own, rather than the host's way of stopping the robot.
   */
  private boolean isRobotsFault(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      context.outOfMemory();
    }
    Meter.depth = 0;
    context.stopIfOverdrawn();
    return !context.isStopped();
  }

  private void play(IBasicRobot robot) {
    if (Inspection.DEBUGS) {
      Debugger.turnBegins(context);
    }
    try {
      peer.dispatcher.dispatch();
      Runnable own = robot.getRobotRunnable();
      if (own != null) {
        own.run();
      }
      while (true) {
        peer.wakeCondition = WakeCondition.EVENT;
        peer.execute();
      }
    } catch (DeathException | WinException | AbortedException expected) {
      // This is how every round ends.
    } catch (Throwable failure) {
      if (isRobotsFault(failure)) {
        context.drain();
        context.incidents.crashed(failure);
      }
    }
  }

  /**
   * Handles the events that are left once {@code run} is over. In the last round, a loser waits
   * here for the results.
   */
  private void finishRound() {
    boolean lastRound = TurnBuffer.whole(Header.ROUND) + 1 == context.battle.rounds;
    peer.events.clear();
    do {
      try {
        peer.dispatcher.dispatch();
      } catch (DeathException | WinException | AbortedException | DisabledException expected) {
        // A handler tried to act.
      }
      if (TurnBuffer.is(Header.HALTED)) {
        return;
      }
      peer.sitOut();
    } while (lastRound && !context.isWinner() && !TurnBuffer.is(Header.HALTED));
  }
}
