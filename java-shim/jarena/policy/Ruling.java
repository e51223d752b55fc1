package jarena.policy;

import java.util.List;

/**
 * All that the policy says about one use of a member.
 *
 * @param member the member as incidents name it, such as {@code java.lang.System.exit}
 * @param guards the {@code check}, {@code before} and {@code after} rules
 * @param redirect the {@code replace} or {@code append} rule, or null
 */
public record Ruling(String member, boolean refused, List<Rule> guards, Rule redirect) {
  /** Leaves the use as it is. */
  public static final Ruling FREE = new Ruling("", false, List.of(), null);

  /** Tells whether the use stays as it is. */
  public boolean isFree() {
    return this == FREE;
  }
}
