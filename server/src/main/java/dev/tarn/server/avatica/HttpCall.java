package dev.tarn.server.avatica;

import dev.tarn.api.Condition;
import dev.tarn.server.access.User;
import dev.tarn.server.session.Sessions;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request of an Avatica client.
 *
 * @param authorization its Authorization header, if it has one
 */
public record HttpCall(byte[] body, @Nullable String authorization, Delivery delivery) {
  boolean isJson() {
    for (byte next : body) {
      if (!Character.isWhitespace(next)) {
        return next == '{';
      }
    }
    return true;
  }

  /** Returns the user that HTTP Basic authentication names, if the request uses it. */
  Optional<User> user(Sessions sessions) {
    if (authorization == null || !sessions.needsLogin()) {
      return Optional.empty();
    }
    String[] credentials;
    try {
      credentials =
          new String(
                  Base64.getDecoder().decode(authorization.replaceFirst("(?i)^Basic +", "")),
                  StandardCharsets.UTF_8)
              .split(":", 2);
    } catch (IllegalArgumentException e) {
      throw Condition.AUTHENTICATION_FAILED.error(
          "The server takes only HTTP Basic authentication.", e);
    }
    return Optional.of(
        sessions.authenticate(credentials[0], credentials.length == 2 ? credentials[1] : ""));
  }
}
