package jarena.policy;

/**
 * One line of the policy, which jdk.txt explains.
 *
 * @param owner the class or package that the rule is about, by its internal name
 * @param descriptor that of the one overload that is meant, or null for all
 * @param helper the internal name of the runtime class that the rule calls, or null
 * @param appended the descriptor of the argument that an {@code append} rule adds, or null
 */
public record Rule(
    Kind kind, String owner, String descriptor, String helper, String method, String appended) {

  /** What a rule does, and how many words its line has. */
  public enum Kind {
    ALLOW(2),
    REFUSE(2),
    CHECK(3),
    BEFORE(3),
    AFTER(3),
    REPLACE(3),
    APPEND(4);

    final int words;

    Kind(int words) {
      this.words = words;
    }
  }

  /** Returns the descriptor of the overload that an {@code append} rule leads to. */
  public String widen(String original) {
    int end = original.indexOf(')');
    return original.substring(0, end) + appended + original.substring(end);
  }
}
