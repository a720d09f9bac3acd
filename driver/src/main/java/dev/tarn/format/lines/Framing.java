package dev.tarn.format.lines;

import java.util.List;

/**
 * The text that a new file needs besides its rows.
 *
 * @param rowPrefix what starts every row but the first
 */
public record Framing(List<String> header, String rowPrefix, List<String> footer) {
  public static final Framing NONE = new Framing(List.of(), "", List.of());
}
