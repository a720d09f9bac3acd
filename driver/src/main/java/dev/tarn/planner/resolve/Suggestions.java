package dev.tarn.planner.resolve;

import dev.tarn.api.Quoting;
import dev.tarn.function.string.Similarity;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The "did you mean" of an error about a name. */
public final class Suggestions {
  private static final int MOST = 3;

  private Suggestions() {}

  /** Returns a sentence, with a space before it, that names the nearest candidates, if any. */
  public static String didYouMean(String name, Collection<String> candidates) {
    String wanted = name.toLowerCase(Locale.ROOT);
    Map<String, Integer> distances = new LinkedHashMap<>();
    candidates.forEach(
        candidate ->
            distances.put(candidate, distance(wanted, candidate.toLowerCase(Locale.ROOT))));
    List<String> nearest =
        distances.entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .limit(MOST)
            .map(entry -> Quoting.name(entry.getKey()))
            .toList();
    return nearest.isEmpty() ? "" : " Did you mean " + String.join(" or ", nearest) + "?";
  }

  /** The same among so many candidates that the nearest may be nothing like the name. */
  public static String didYouMeanIfClose(String name, Collection<String> candidates) {
    return didYouMean(
        name,
        candidates.stream()
            .filter(candidate -> distance(name, candidate) <= Math.max(2, name.length() / 3))
            .toList());
  }

  private static int distance(String left, String right) {
    return Similarity.editDistance(left.codePoints().toArray(), right.codePoints().toArray());
  }
}
