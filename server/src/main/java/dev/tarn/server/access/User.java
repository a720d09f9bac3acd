package dev.tarn.server.access;

/** Someone who has logged in. */
public record User(String name, boolean readOnly) {
  /** Every client of a server that has no users file. */
  public static final User ANYONE = new User("-", false);
}
