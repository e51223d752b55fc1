package robocode;

/** The oldest names of the API, kept so that old robots link. */
public abstract class _Robot extends _RobotBase {
  private String robotImageName;
  private String gunImageName;
  private String radarImageName;

  _Robot() {}

  /**
   * @deprecated Use {@link Robot#getGunHeat}; this is 5 minus the heat.
   */
  @Deprecated
  public double getGunCharge() {
    return 5 - peer().getGunHeat();
  }

  /**
   * @deprecated Use {@link Robot#getEnergy}.
   */
  @Deprecated
  public double getLife() {
    return peer().getEnergy();
  }

  /**
   * @deprecated Use {@link Robot#getNumRounds}.
   */
  @Deprecated
  public int getNumBattles() {
    return peer().getNumRounds();
  }

  /**
   * @deprecated Use {@link Robot#getRoundNum}.
   */
  @Deprecated
  public int getBattleNum() {
    return peer().getRoundNum();
  }

  /** Has an effect only on an {@link AdvancedRobot}. */
  public void setInterruptible(boolean interruptible) {}

  /**
   * @deprecated The game ignores image names.
   */
  @Deprecated
  public String getRobotImageName() {
    return robotImageName;
  }

  /**
   * @deprecated The game ignores image names.
   */
  @Deprecated
  public void setRobotImageName(String name) {
    robotImageName = name;
  }

  /**
   * @deprecated The game ignores image names.
   */
  @Deprecated
  public String getGunImageName() {
    return gunImageName;
  }

  /**
   * @deprecated The game ignores image names.
   */
  @Deprecated
  public void setGunImageName(String name) {
    gunImageName = name;
  }

  /**
   * @deprecated The game ignores image names.
   */
  @Deprecated
  public String getRadarImageName() {
    return radarImageName;
  }

  /**
   * @deprecated The game ignores image names.
   */
  @Deprecated
  public void setRadarImageName(String name) {
    radarImageName = name;
  }
}
