package dev.tarn.server.access;

/** Decides who a client is. */
public interface Authenticator {
  Authenticator NONE = (name, password) -> User.ANYONE;

  /** Returns the user, or throws AUTHENTICATION_FAILED. */
  User authenticate(String name, String password);
}
