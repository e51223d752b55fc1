package robocode;

import java.awt.Graphics2D;
import java.io.Serializable;
import robocode.robotinterfaces.IBasicRobot;

/**
 * Something that happened to a robot. Older events are handled first, then those of higher
 * priority.
 */
public abstract class Event implements Comparable<Event>, Serializable {
  private static final long serialVersionUID = 1L;
  private long time;
  private int priority;
  private transient boolean queued;

  /** Makes an event. It gets its time when it enters a queue. */
  public Event() {}

  /** Orders events as they are handled. */
  @Override
  public int compareTo(Event event) {
    int age = (int) (time - event.time);
    return age != 0 ? age : event.getPriority() - getPriority();
  }

  /** Returns the turn on which the event happened. */
  public long getTime() {
    return time;
  }

  /** Sets the time, unless the event has entered a queue. */
  public void setTime(long newTime) {
    if (queued) {
      System.out.println("SYSTEM: An event keeps its time once it is in the queue.");
    } else {
      time = newTime;
    }
  }

  /** Returns the priority. Higher ones are handled first. */
  public int getPriority() {
    return priority;
  }

  /** Sets the priority, from 0 to 99, unless the event is critical or has entered a queue. */
  public final void setPriority(int newPriority) {
    if (queued) {
      System.out.println("SYSTEM: An event keeps its priority once it is in the queue.");
    } else if (!isCritical()) {
      priority = Priorities.clamp(newPriority, getClass().getName());
    }
  }

  final void stamp(long now) {
    time = Math.max(time, now);
    queued = true;
  }

  final void prioritise(int newPriority) {
    priority = newPriority;
  }

  boolean isCritical() {
    return false;
  }

  /** Calls the robot's handler. Events of a robot's own making have none. */
  void dispatch(IBasicRobot robot, Graphics2D graphics) {}
}
