package dev.tarn.server.avatica;

import dev.tarn.api.Condition;
import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A statement's last request, if that wrote, so that it runs once although it is sent again. */
final class LastWrite {
  private volatile @Nullable Answered last;

  /** The reply gives the response, or throws the error. */
  private record Answered(HttpCall call, Supplier<?> reply) {}

  /** Runs a request, or answers it as before. The caller holds the statement's lock. */
  @SuppressWarnings("unchecked") // The same bytes are the same kind of request.
  <R> R runOnce(HttpCall call, LongSupplier writes, Supplier<R> work) {
    Answered before = last;
    if (before != null && Arrays.equals(before.call().body(), call.body())) {
      if (before.call().delivery().wasLostBefore(call.delivery())) {
        remember(call, before.reply());
        return (R) before.reply().get();
      } else if (before.call().delivery().mayBeLostBefore(call.delivery())) {
        remember(call, LastWrite::refuse);
        return refuse();
      }
    }
    forget();
    long writesBefore = writes.getAsLong();
    Supplier<R> reply = outcome(work);
    if (writes.getAsLong() != writesBefore) {
      remember(call, reply);
    }
    return reply.get();
  }

  private static <R> Supplier<R> outcome(Supplier<R> work) {
    try {
      R response = work.get();
      return () -> response;
    } catch (RuntimeException e) {
      return () -> {
        throw e;
      };
    }
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // It never returns.
  private static <R> R refuse() {
    throw Condition.INVALID_OPERATION.error(
        "This request repeats a write that took effect, but whose reply may have been lost, so it"
            + " was not run again. To write twice, use a new statement.");
  }

  private void remember(HttpCall call, Supplier<?> reply) {
    forget();
    last = new Answered(call, reply);
    call.delivery().watch();
  }

  void forget() {
    Answered before = last;
    last = null;
    if (before != null) {
      before.call().delivery().stopWatching();
    }
  }
}
