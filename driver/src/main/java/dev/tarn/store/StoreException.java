package dev.tarn.store;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failed request to an object store. It says nothing against the bytes of the object. */
public final class StoreException extends IOException {
  private static final long serialVersionUID = 1L;

  private final Denial denial;

  /** Whether the store has answered that this user may not do that. */
  public enum Denial {
    NONE,
    /** An earlier attempt got no answer, and may have taken effect. */
    AFTER_RETRY,
    AT_ONCE
  }

  public StoreException(String reason, Denial denial, @Nullable Throwable cause) {
    super(reason, cause);
    this.denial = denial;
  }

  public StoreException(String reason, @Nullable Throwable cause) {
    this(reason, Denial.NONE, cause);
  }

  public static boolean isDenial(Throwable failure) {
    return in(failure).filter(cause -> cause.denial != Denial.NONE).isPresent();
  }

  public static boolean hadNoEffect(Throwable failure) {
    return in(failure).filter(cause -> cause.denial == Denial.AT_ONCE).isPresent();
  }

  public static Optional<StoreException> in(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .filter(StoreException.class::isInstance)
        .map(StoreException.class::cast)
        .findFirst();
  }
}
