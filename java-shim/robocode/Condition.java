package robocode;

/** A test that a robot waits for, or that raises a {@link CustomEvent}. */
public abstract class Condition {
  /** The priority of the events that this condition raises. */
  public int priority = 80;

  /** The condition's name, or null. */
  public String name;

  /** Makes a condition with no name. */
  public Condition() {}

  /** Makes a named condition. */
  public Condition(String name) {
    this.name = name;
  }

  /** Makes a named condition with a priority from 0 to 99. */
  public Condition(String name, int priority) {
    this.name = name;
    this.priority = Priorities.clamp(priority, name);
  }

  /** Tells whether the condition holds. It must not call anything that ends the turn. */
  public abstract boolean test();

  /** Returns the name, or the name of the class if there is none. */
  public String getName() {
    return name == null ? getClass().getName() : name;
  }

  /** Sets the name. */
  public void setName(String newName) {
    name = newName;
  }

  /** Returns the priority of the events that this condition raises. */
  public final int getPriority() {
    return priority;
  }

  /** Sets the priority of the events that this condition raises. */
  public void setPriority(int newPriority) {
    priority = newPriority;
  }

  /** Lets go of whatever the condition refers to. */
  public void cleanup() {}
}
