package dev.tarn.function.string;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Unicode's default case mappings, which Spark takes from ICU. */
final class LetterCase {
  private static final char CAPITAL_SIGMA = 'Σ';

  /** The apostrophes, stops and colons that Unicode allows inside a word. */
  private static final String WORD_PUNCTUATION =
      "'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A";

  private LetterCase() {}

  static String upper(String text) {
    return text.toUpperCase(Locale.ROOT);
  }

  /** Java finds a final sigma by the bounds of words, and Unicode by the letters beside it. */
  static String lower(String text) {
    if (text.indexOf(CAPITAL_SIGMA) < 0) {
      return text.toLowerCase(Locale.ROOT);
    }
    int[] letters = text.codePoints().toArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] == CAPITAL_SIGMA) {
        letters[i] = isNextCased(letters, i, -1) && !isNextCased(letters, i, 1) ? 'ς' : 'σ';
      }
    }
    return new String(letters, 0, letters.length).toLowerCase(Locale.ROOT);
  }

  static String capitalizeWords(String text) {
    return Stream.of(text.split(" ", -1))
        .map(LetterCase::capitalize)
        .collect(Collectors.joining(" "));
  }

  private static String capitalize(String word) {
    if (word.isEmpty()) {
      return word;
    }
    int first = word.codePointAt(0);
    return title(first) + lower(word).substring(lower(Character.toString(first)).length());
  }

  /** A letter such as ß has no title case of its own, and becomes a capital and a small letter. */
  private static String title(int codePoint) {
    String upper = upper(Character.toString(codePoint));
    int title = Character.toTitleCase(codePoint);
    if (Text.length(upper) == 1 || Character.isTitleCase(title)) {
      return Character.toString(title);
    }
    // An iota under a capital stays there.
    return Character.isUpperCase(upper.charAt(0))
        ? upper.charAt(0) + lower(upper.substring(1)).replace('ι', '\u0345')
        : upper;
  }

  private static boolean isNextCased(int[] letters, int from, int step) {
    for (int i = from + step; i >= 0 && i < letters.length; i += step) {
      int letter = letters[i];
      if (!isCaseIgnorable(letter)) {
        return Character.isLowerCase(letter)
            || Character.isUpperCase(letter)
            || Character.isTitleCase(letter);
      }
    }
    return false;
  }

  private static boolean isCaseIgnorable(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.NON_SPACING_MARK,
          Character.ENCLOSING_MARK,
          Character.FORMAT,
          Character.MODIFIER_LETTER,
          Character.MODIFIER_SYMBOL ->
          true;
      default -> WORD_PUNCTUATION.indexOf(codePoint) >= 0;
    };
  }
}
