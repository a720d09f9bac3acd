package dev.tarn.jdbc.remote;

/**
 * The requests of Tarn's driver. Each is an HTTP POST to {@link #PATH} that holds an {@link
 * Operation}, the session's token and the arguments. A reply starts with a flag for success, after
 * which comes the result or an error. Operations that can change the session return its state.
 *
 * <p>Rows travel in frames: a flag for the last frame, the statement's warnings, rows that each
 * follow a {@link Mark#ROW}, and a closing mark. The driver never sends a request twice, and the
 * server refuses a statement or a frame whose number it has seen.
 */
public final class Protocol {
  public static final int DEFAULT_PORT = 8765;

  /** A change to any message, or to the order of any enum that travels, needs a new path. */
  public static final String PATH = "/tarn/2";

  public static final String CONTENT_TYPE = "application/x-tarn";

  private Protocol() {}

  /** What a request asks for. */
  public enum Operation {
    OPEN,
    CLOSE,
    PING,
    SET_READ_ONLY,
    TRANSACTION,
    STATE,
    PARAMETERS,
    DESCRIBE,
    EXECUTE,
    EXECUTE_BATCH,
    FETCH,
    CANCEL,
    DATABASES,
    TABLES,
    TABLE,
    FUNCTIONS,
    KEYWORDS
  }

  /** What comes next in a frame. */
  public enum Mark {
    ROW,
    /** The frame is full, and FETCH gives the next. */
    MORE,
    END,
    /** The statement failed after the rows so far, with the error that follows. */
    FAILED
  }
}
