package dev.tarn.function.string;

import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.function.Declarations;
import dev.tarn.spi.Checkpoint;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Functions that tell how alike two strings look or sound. */
public final class Similarity {
  /**
   * The Soundex digit of each letter. A vowel has 0, and H and W, which part nothing, have a dash.
   */
  private static final String SOUNDS = "0123012-02245501262301-202";

  private static final int SOUNDEX_LENGTH = 4;
  private static final int WINKLER_PREFIX = 4;
  private static final double WINKLER_WEIGHT = 0.1;

  private Similarity() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "levenshtein(str1, str2[, threshold])",
        "The edit distance between two strings, or -1 if it is above the threshold.",
        call ->
            call.takes(STRING, STRING, INT)
                .returns(INT)
                .java(
                    arguments -> {
                      int distance =
                          editDistance(
                              arguments.asString(0).codePoints().toArray(),
                              arguments.asString(1).codePoints().toArray());
                      return arguments.size() > 2 && distance > arguments.asInt(2) ? -1 : distance;
                    }));
    functions.scalar(
        "jaro_winkler_similarity(str1, str2)",
        "The Jaro-Winkler similarity of two strings, from 0 to 1.",
        call ->
            call.takes(STRING)
                .returns(DOUBLE)
                .java(arguments -> jaroWinkler(arguments.asString(0), arguments.asString(1))));
    functions.scalar(
        "soundex(str)",
        "The Soundex code, or the string itself if it does not start with an ASCII letter.",
        call ->
            call.takes(STRING).returns(STRING).java(arguments -> soundex(arguments.asString(0))));
  }

  /**
   * Returns the fewest insertions, deletions and changes that turn some code points into others.
   */
  public static int editDistance(int[] left, int[] right) {
    int[] row = IntStream.rangeClosed(0, right.length).toArray();
    for (int character : left) {
      Checkpoint.pass();
      int diagonal = row[0]++;
      for (int j = 1; j <= right.length; j++) {
        int substituted = diagonal + (character == right[j - 1] ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[right.length];
  }

  /** Spark counts UTF-16 units here, and rewards a shared prefix however low the similarity is. */
  private static double jaroWinkler(String left, String right) {
    if (left.equals(right)) {
      return 1;
    }
    double jaro = left.length() > right.length() ? jaro(right, left) : jaro(left, right);
    int prefix = Math.min(WINKLER_PREFIX, Arrays.mismatch(left.toCharArray(), right.toCharArray()));
    return jaro + WINKLER_WEIGHT * prefix * (1 - jaro);
  }

  private static double jaro(String shorter, String longer) {
    int reach = Math.max(longer.length() / 2 - 1, 0);
    BitSet taken = new BitSet();
    StringBuilder matched = new StringBuilder();
    for (int i = 0; i < shorter.length(); i++) {
      Checkpoint.pass();
      for (int j = Math.max(i - reach, 0); j <= Math.min(i + reach, longer.length() - 1); j++) {
        if (!taken.get(j) && shorter.charAt(i) == longer.charAt(j)) {
          taken.set(j);
          matched.append(shorter.charAt(i));
          break;
        }
      }
    }
    int[] positions = taken.stream().toArray();
    long misplaced =
        IntStream.range(0, positions.length)
            .filter(i -> matched.charAt(i) != longer.charAt(positions[i]))
            .count();
    double matches = positions.length;
    return matches == 0
        ? 0
        : (matches / shorter.length()
                + matches / longer.length()
                + (matches - misplaced / 2.0) / matches)
            / 3;
  }

  private static String soundex(String text) {
    if (text.isEmpty() || !isAsciiLetter(text.charAt(0))) {
      return text;
    }
    StringBuilder code = new StringBuilder().append(Character.toUpperCase(text.charAt(0)));
    char previous = sound(text.charAt(0));
    for (int i = 1; i < text.length() && code.length() < SOUNDEX_LENGTH; i++) {
      char sound = sound(text.charAt(i));
      if (sound != '-') {
        if (sound != '0' && sound != previous) {
          code.append(sound);
        }
        previous = sound;
      }
    }
    return code + "0".repeat(SOUNDEX_LENGTH - code.length());
  }

  private static char sound(char character) {
    return isAsciiLetter(character) ? SOUNDS.charAt(Character.toUpperCase(character) - 'A') : '0';
  }

  private static boolean isAsciiLetter(char character) {
    return character < 0x80 && Character.isLetter(character);
  }
}
