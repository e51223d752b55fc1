package jarena.host;

/** What makes the shim give a battle up, in the order that src/jvm/machine.rs expects. */
enum Offence {
  FILLED_HEAP,
  KEPT_HANDLES,
  SLOWED_COLLECTOR
}
