package jarena.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import jarena.policy.Rule.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;

/** The rules in this package's text files. Classes go by their internal names. */
public final class Policy {
  private static final String[] FILES = {
    "jdk.txt", "files.txt", "reflection.txt", "shared.txt", "repeatable.txt", "speed.txt"
  };

  /** Whether each listed class, and each listed package with its {@code /*}, is allowed. */
  private static final Map<String, Boolean> SCOPES = new HashMap<>();

  /** The rules for members, by owner and then by name. */
  private static final Map<String, Map<String, List<Rule>>> MEMBERS = new HashMap<>();

  static {
    for (String file : FILES) {
      try (InputStream in = Policy.class.getResourceAsStream(file)) {
        StringTokenizer lines = new StringTokenizer(new String(in.readAllBytes(), UTF_8), "\r\n");
        while (lines.hasMoreTokens()) {
          read(lines.nextToken());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private Policy() {}

  private static void read(String line) {
    int comment = line.indexOf('#');
    StringTokenizer words = new StringTokenizer(comment < 0 ? line : line.substring(0, comment));
    int count = words.countTokens();
    if (count == 0) {
      return;
    }
    Kind kind = kind(words.nextToken(), count, line);
    String target = words.nextToken();
    int dot = target.indexOf('.');
    if (dot < 0) {
      if (kind != Kind.ALLOW && kind != Kind.REFUSE) {
        throw new IllegalStateException("This rule needs a member: " + line);
      }
      SCOPES.put(target, kind == Kind.ALLOW);
      return;
    }
    String helper = null;
    String method = null;
    if (words.hasMoreTokens()) {
      String call = words.nextToken();
      helper = "jarena/runtime/" + call.substring(0, call.indexOf('.'));
      method = call.substring(call.indexOf('.') + 1);
    }
    int open = target.indexOf('(');
    String owner = target.substring(0, dot);
    String name = target.substring(dot + 1, open < 0 ? target.length() : open);
    String descriptor = open < 0 ? null : target.substring(open);
    String appended = words.hasMoreTokens() ? words.nextToken() : null;
    MEMBERS.putIfAbsent(owner, new HashMap<>());
    MEMBERS.get(owner).putIfAbsent(name, new ArrayList<>());
    List<Rule> rules = MEMBERS.get(owner).get(name);
    // The first verdict found counts, so a rule for one overload goes before one for all.
    int place = descriptor == null ? rules.size() : 0;
    rules.add(place, new Rule(kind, owner, descriptor, helper, method, appended));
  }

  private static Kind kind(String word, int count, String line) {
    for (Kind kind : Kind.values()) {
      if (kind.words == count && kind.name().toLowerCase(Locale.ROOT).equals(word)) {
        return kind;
      }
    }
    throw new IllegalStateException("This is no rule: " + line);
  }

  /** Tells whether robots may use those members of a library class that have no rule. */
  public static boolean allows(String type) {
    Boolean listed = SCOPES.get(type);
    int nested = type.indexOf('$');
    if (listed == null && nested > 0) {
      listed = SCOPES.get(type.substring(0, nested));
    }
    if (listed == null) {
      listed = SCOPES.get(type.substring(0, type.lastIndexOf('/') + 1) + "*");
    }
    // Whatever a robot catches, it may look at.
    return listed != null ? listed : Library.lineage(type).contains("java/lang/Throwable");
  }

  /** Rules on a member of a library class, which may have inherited it. */
  public static Ruling on(String owner, String name, String descriptor) {
    return on(owner, Library.lineage(owner), name, descriptor);
  }

  /** Rules on a member that the owner has, or that comes from one of the given library types. */
  public static Ruling on(
      String owner, Collection<String> lineage, String name, String descriptor) {
    List<Rule> rules = new ArrayList<>();
    for (String type : lineage) {
      Map<String, List<Rule>> members = MEMBERS.get(type);
      if (members != null && (type.equals(owner) || !name.equals("<init>"))) {
        rules.addAll(members.getOrDefault(name, List.of()));
        rules.addAll(members.getOrDefault("*", List.of()));
      }
    }
    Rule verdict = null;
    Rule redirect = null;
    List<Rule> guards = new ArrayList<>();
    for (Rule rule : rules) {
      if (rule.descriptor() != null && !rule.descriptor().equals(descriptor)) {
        continue;
      }
      if (rule.kind() == Kind.ALLOW || rule.kind() == Kind.REFUSE) {
        verdict = verdict == null ? rule : verdict;
      } else if (rule.kind() != Kind.REPLACE && rule.kind() != Kind.APPEND) {
        guards.add(rule);
      } else if (redirect == null) {
        redirect = rule;
      }
    }
    boolean refused =
        verdict != null
            ? verdict.kind() == Kind.REFUSE
            : !standsIn(redirect) && !hasCheck(guards) && !lineage.isEmpty() && !allows(owner);
    if (!refused && guards.isEmpty() && redirect == null) {
      return Ruling.FREE;
    }
    return new Ruling(owner.replace('/', '.') + "." + name, refused, guards, redirect);
  }

  private static boolean standsIn(Rule redirect) {
    return redirect != null && redirect.kind() == Kind.REPLACE;
  }

  private static boolean hasCheck(List<Rule> guards) {
    for (Rule guard : guards) {
      if (guard.kind() == Kind.CHECK) {
        return true;
      }
    }
    return false;
  }
}
