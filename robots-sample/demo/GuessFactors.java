package demo;

import java.util.ArrayDeque;
import java.util.Deque;

/** A memory of where on their waves things happened. Both aiming and dodging learn with one. */
final class GuessFactors {
  private static final int BINS = 41;

  private record Sample(double[] situation, int bin) {}

  private final Deque<Sample> samples = new ArrayDeque<>();
  private final int capacity;

  /** A small capacity forgets sooner, which helps against an enemy that learns too. */
  GuessFactors(int capacity) {
    this.capacity = capacity;
  }

  void learn(Wave wave, Place place) {
    int bin = Math.clamp(Math.round((wave.factorOf(place) + 1) / 2 * (BINS - 1)), 0, BINS - 1);
    samples.addLast(new Sample(wave.situation(), bin));
    if (samples.size() > capacity) {
      samples.removeFirst();
    }
  }

  /** What to expect of a wave. The more alike a past situation was, the more it counts. */
  Forecast forecast(Wave wave) {
    double[] weights = new double[BINS];
    // Until anything is known, expect head-on.
    weights[BINS / 2] = 0.1;
    for (Sample sample : samples) {
      double unlikeness = 0.05;
      for (int i = 0; i < sample.situation.length; i++) {
        double difference = sample.situation[i] - wave.situation()[i];
        unlikeness += difference * difference;
      }
      weights[sample.bin] += 1 / (unlikeness * unlikeness);
    }
    return new Forecast(weights);
  }

  private static double factorOf(int bin) {
    return 2.0 * bin / (BINS - 1) - 1;
  }

  /** A weight for each bin of guess factors, from -1 to 1. */
  record Forecast(double[] weights) {
    /** Near misses count too, because a robot is wider than a bin. */
    double weightNear(double factor, double halfWidth) {
      double sum = 0;
      for (int bin = 0; bin < BINS; bin++) {
        double miss = (factorOf(bin) - factor) / halfWidth;
        sum += weights[bin] / (1 + miss * miss);
      }
      return sum;
    }

    double likeliest(double halfWidth) {
      double best = 0;
      double most = 0;
      for (int bin = 0; bin < BINS; bin++) {
        double weight = weightNear(factorOf(bin), halfWidth);
        if (weight > most) {
          most = weight;
          best = factorOf(bin);
        }
      }
      return best;
    }
  }
}
