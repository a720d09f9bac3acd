package dev.tarn.server.session;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.jdbc.connection.InertText;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the server has done: a log line for each statement, and counts for Prometheus. */
public final class Activity {
  private static final int LOGGED_CHARACTERS = 300;
  private static final Pattern SET_VALUE = Pattern.compile("(?is)^(SET\\b[^=]*=).*");

  private final Consumer<String> log;
  private final LongAdder succeeded = new LongAdder();
  private final LongAdder failed = new LongAdder();
  private final LongAdder rows = new LongAdder();
  private final LongAdder nanos = new LongAdder();
  private final LongAdder refused = new LongAdder();
  private final LongAdder expired = new LongAdder();

  public Activity(Consumer<String> log) {
    this.log = log;
  }

  void statement(
      String session,
      String sql,
      long rowCount,
      long elapsedNanos,
      @Nullable TarnException failure) {
    (failure == null ? succeeded : failed).increment();
    rows.add(rowCount);
    nanos.add(elapsedNanos);
    log.accept(
        "%s %s outcome=%s rows=%s ms=%s sql=%s"
            .formatted(
                Instant.now(),
                session,
                outcome(failure),
                rowCount,
                TimeUnit.NANOSECONDS.toMillis(elapsedNanos),
                withoutSecrets(sql)));
  }

  /** Counts a login, a request or a statement that was turned away. */
  public TarnException refuse(TarnException reason) {
    refused.increment();
    log.accept(Instant.now() + " refused=" + reason.condition());
    return reason;
  }

  /** Logs a failure that belongs to no statement. */
  public TarnException fault(TarnException failure) {
    log.accept(Instant.now() + " fault=" + outcome(failure));
    return failure;
  }

  void expired(String session) {
    expired.increment();
    log.accept(Instant.now() + " " + session + " expired");
  }

  /** A message may quote the user's data, so only the condition and a fault's place are logged. */
  private static String outcome(@Nullable TarnException failure) {
    if (failure == null) {
      return "OK";
    }
    Throwable cause = failure.getCause();
    if (failure.condition() != Condition.INTERNAL_ERROR || cause == null) {
      return failure.condition().name();
    }
    return failure.condition()
        + " cause="
        + cause.getClass().getName()
        + Arrays.stream(cause.getStackTrace()).limit(3).toList();
  }

  /** Returns a statement on one line, without its strings, its comments or the value of a SET. */
  static String withoutSecrets(String sql) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < sql.length() && text.length() < LOGGED_CHARACTERS; ) {
      int end = InertText.skipInert(sql, i);
      char first = sql.charAt(i);
      if (end == i || (first == '`' && end != InertText.UNCLOSED)) {
        end = Math.max(end, i + 1);
        text.append(sql, i, Math.min(end, i + LOGGED_CHARACTERS));
      } else {
        text.append(first == '-' || first == '/' ? " " : "'?'");
      }
      i = end;
    }
    return SET_VALUE
        .matcher(text.toString().replaceAll("[\\s\\p{Cc}\\p{Zl}\\p{Zp}]+", " ").strip())
        .replaceFirst("$1 ?");
  }

  /** Returns the metrics in Prometheus's text format. */
  String metrics(int openSessions, int openStatements) {
    Runtime jvm = Runtime.getRuntime();
    return metric("connections", "gauge", "Open connections.", openSessions)
        + metric(
            "statements_active",
            "gauge",
            "Statements that run or hold unread rows.",
            openStatements)
        + metric("statements_succeeded_total", "counter", "Statements that ended well.", succeeded)
        + metric(
            "statements_failed_total",
            "counter",
            "Statements that failed or were canceled.",
            failed)
        + metric(
            "statement_seconds_total",
            "counter",
            "Time from the start to the end of statements.",
            nanos.sum() / 1e9)
        + metric("rows_total", "counter", "Rows sent or written.", rows)
        + metric(
            "refusals_total", "counter", "Logins, requests and statements turned away.", refused)
        + metric(
            "connections_expired_total", "counter", "Connections closed for being idle.", expired)
        + metric(
            "heap_used_bytes", "gauge", "Java heap in use.", jvm.totalMemory() - jvm.freeMemory())
        + (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
            ? metric(
                "open_files",
                "gauge",
                "Open files and sockets.",
                system.getOpenFileDescriptorCount())
            : "");
  }

  private static String metric(String name, String type, String help, Number value) {
    return "# HELP tarn_%1$s %3$s\n# TYPE tarn_%1$s %2$s\ntarn_%1$s %4$s\n"
        .formatted(name, type, help, value);
  }
}
