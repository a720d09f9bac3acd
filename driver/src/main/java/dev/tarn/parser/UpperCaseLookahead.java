package dev.tarn.parser;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.misc.Interval;

/** Shows the lexer upper-case letters, which its keywords are in, while tokens keep their case. */
final class UpperCaseLookahead implements CharStream {
  private final CharStream text;

  UpperCaseLookahead(String sql) {
    text = CharStreams.fromString(sql);
  }

  @Override
  public int LA(int offset) {
    int character = text.LA(offset);
    return character == EOF ? EOF : Character.toUpperCase(character);
  }

  @Override
  public String getText(Interval interval) {
    return text.getText(interval);
  }

  @Override
  public void consume() {
    text.consume();
  }

  @Override
  public int mark() {
    return text.mark();
  }

  @Override
  public void release(int marker) {
    text.release(marker);
  }

  @Override
  public int index() {
    return text.index();
  }

  @Override
  public void seek(int index) {
    text.seek(index);
  }

  @Override
  public int size() {
    return text.size();
  }

  @Override
  public String getSourceName() {
    return text.getSourceName();
  }
}
