package jarena.host.limits;

/** What makes the shim give a battle up, in the order that src/jvm/machine.rs expects. */
public enum Overuse {
  HEAP,
  HANDLES,
  COLLECTOR
}
