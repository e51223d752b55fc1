package counting;

/** A package that may start threads tests the limits at every payment. */
final class Timed {
  java.util.Timer timer = new java.util.Timer();
}
