package dev.tarn.jdbc.remote;

import java.util.Map;

/**
 * What a client sends to open a session.
 *
 * @param zone the client's time zone, for a session to which neither side's settings give one
 */
public record Login(String user, String password, String zone, Map<String, String> settings) {
  @Override
  public String toString() {
    return "Login of " + user;
  }
}
