package dev.tarn.spi;

/**
 * Text to match a user's regular expression against. A match can backtrack for hours, and reading
 * this text is the only call that it makes, so reading fails once the statement has been stopped.
 */
public final class InterruptibleText implements CharSequence {
  private static final int READS_BETWEEN_CHECKS = 1 << 12;

  private final String text;
  private final Runnable check;
  private int reads;

  /** Follows the statement that the reading thread serves; see {@link Checkpoint}. */
  public InterruptibleText(String text) {
    this.text = text;
    this.check = Checkpoint::pass;
  }

  public InterruptibleText(String text, Execution execution) {
    this.text = text;
    this.check = execution::checkRunning;
  }

  @Override
  public char charAt(int index) {
    if (++reads % READS_BETWEEN_CHECKS == 0) {
      check.run();
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public String subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
