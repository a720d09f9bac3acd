package dev.tarn.format.lines;

/** The characters that start a number's fraction and that group its thousands. */
public record NumberMarks(char decimal, char grouping) {
  private static final int GROUP_LENGTH = 3;

  /**
   * Returns a parser that first puts the text in Java's spelling. Spark drops every grouping mark,
   * and so reads {@code 1,5} as 15; here the last group must have three digits.
   */
  public FieldParser before(FieldParser parser) {
    return text -> {
      int lastGroup = text.lastIndexOf(grouping) + 1;
      if (lastGroup > 0 && !isLastGroup(text, lastGroup)) {
        return null;
      }
      return parser.parse(text.replace(String.valueOf(grouping), "").replace(decimal, '.'));
    };
  }

  /** Respells a number that Java printed. */
  public String print(String number) {
    return number.replace('.', decimal);
  }

  private boolean isLastGroup(String text, int start) {
    int fraction = text.indexOf(decimal);
    return (fraction < 0 ? text.length() : fraction) - start == GROUP_LENGTH;
  }
}
