package dev.tarn.server.avatica;

import dev.tarn.api.Condition;

/** A request came without credentials, which Avatica's client sends only when it is asked. */
final class LoginNeeded extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LoginNeeded() {
    super(Condition.AUTHENTICATION_FAILED.error("This server needs a user name and a password."));
  }
}
