package dev.tarn.jdbc.remote;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.jdbc.remote.Protocol.Operation;
import dev.tarn.spi.Execution;
import dev.tarn.spi.SessionState;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session on a server: its token, its last known state, and the calls made in it. */
final class RemoteSession {
  private final Transport transport;
  private final String token;
  private volatile SessionState state;
  private volatile int timeoutMillis;

  RemoteSession(Transport transport, String token, SessionState state) {
    this.transport = transport;
    this.token = token;
    this.state = state;
  }

  /** Sends one request, and returns its reply or throws the error in it. */
  static Decoder send(
      Transport transport,
      Operation operation,
      String token,
      Consumer<Encoder> arguments,
      int millis,
      @Nullable Execution hangsUp)
      throws IOException {
    Encoder request = new Encoder();
    request.choice(operation);
    request.text(token);
    arguments.accept(request);
    Decoder reply = new Decoder(transport.exchange(request.toBytes(), millis, hangsUp));
    if (!reply.flag()) {
      throw Messages.error(reply);
    }
    return reply;
  }

  SessionState state() {
    return state;
  }

  int timeoutMillis() {
    return timeoutMillis;
  }

  void setTimeoutMillis(int millis) {
    timeoutMillis = millis;
  }

  <T> T call(Operation operation, Consumer<Encoder> arguments, Function<Decoder, T> result) {
    return result.apply(call(operation, arguments, timeoutMillis));
  }

  Decoder call(Operation operation, Consumer<Encoder> arguments, int millis) {
    return call(operation, arguments, millis, null);
  }

  /** Makes a call that changes nothing. Stopping it hangs up, at which the server stops too. */
  Decoder ask(Operation operation, Consumer<Encoder> arguments, Execution execution) {
    return call(operation, arguments, timeoutMillis, execution);
  }

  private Decoder call(
      Operation operation, Consumer<Encoder> arguments, int millis, @Nullable Execution hangsUp) {
    try {
      return send(transport, operation, token, arguments, millis, hangsUp);
    } catch (IOException e) {
      if (hangsUp != null) {
        hangsUp.checkRunning();
      }
      boolean mayWrite = operation == Operation.EXECUTE || operation == Operation.EXECUTE_BATCH;
      throw Condition.CONNECTION_LOST.error(
          "The server at "
              + transport.address()
              + " did not answer: "
              + e.getMessage()
              + "."
              + (mayWrite
                  ? " The statement was not sent again, and may or may not have taken effect."
                  : ""),
          e);
    }
  }

  /** Like {@link #call}, for an operation whose result starts with the session's new state. */
  Decoder change(Operation operation, Consumer<Encoder> arguments) {
    try {
      Decoder reply = call(operation, arguments, timeoutMillis);
      state = Messages.state(reply);
      return reply;
    } catch (TarnException e) {
      // DDL that fails has still ended the transaction.
      if (state.hasUncommittedWrites()
          && operation == Operation.EXECUTE
          && e.condition() != Condition.CONNECTION_LOST) {
        state = Messages.state(call(Operation.STATE, out -> {}, timeoutMillis));
      }
      throw e;
    }
  }

  /** Returns whether a request that has no result went through. */
  boolean attempt(Operation operation, Consumer<Encoder> arguments, int millis) {
    try {
      call(operation, arguments, millis);
      return true;
    } catch (TarnException e) {
      return false;
    }
  }
}
