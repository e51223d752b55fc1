package probe;

import java.util.Arrays;

/** A brawler that reports how it starts each round. */
public class Starter extends Brawler {
  @Override
  public void run() {
    note(
        "at",
        getX(),
        getY(),
        getHeading(),
        getGunHeading(),
        "energy",
        getEnergy(),
        "heat",
        getGunHeat(),
        "others",
        getOthers(),
        "sentries",
        getNumSentries());
    note("team", Arrays.toString(getTeammates()), isTeammate(getName()), isTeammate(null));
    execute();
    note("others", getOthers());
    super.run();
  }
}
