package dev.tarn.engine.spark.cluster;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.expression.SparkSql;
import dev.tarn.store.Location;
import dev.tarn.store.local.LocalStore;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a cluster's errors into Tarn's. */
final class ClusterErrors {
  private static final Pattern RAISED_BY_TARN =
      Pattern.compile("\\] " + SparkSql.ERROR_MARK + "(\\w+):(\\p{XDigit}*)");
  private static final Pattern CONDITION =
      Pattern.compile("Exception: \\[([A-Z_0-9]+)(?:\\.([A-Z_0-9.]+))?] ");
  private static final Pattern END_OF_DETAIL = Pattern.compile(" SQLSTATE: |\\n\\tat |\\n== SQL");
  private static final Pattern WRAPPING = Pattern.compile("^.*?Error running query: ");
  private static final Pattern FILE = Pattern.compile("file:/\\S*[^\\s.]");
  private static final Map<String, Condition> CONDITIONS =
      Stream.of(Condition.values()).collect(Collectors.toMap(Condition::name, each -> each));

  private ClusterErrors() {}

  /** Returns whether the error is the connection's and not the statement's. */
  static boolean isLostConnection(SQLException error) {
    return String.valueOf(error.getSQLState()).startsWith("08")
        || String.valueOf(error.getMessage()).contains("Invalid SessionHandle")
        || Stream.iterate(error.getCause(), Objects::nonNull, Throwable::getCause)
            .anyMatch(cause -> cause.getClass().getSimpleName().equals("TTransportException"));
  }

  static TarnException translate(String message) {
    Matcher raised = RAISED_BY_TARN.matcher(message);
    if (raised.find() && raised.group(2).length() % 2 == 0) {
      return CONDITIONS
          .getOrDefault(raised.group(1), Condition.CLUSTER_FAILURE)
          .error(new String(HexFormat.of().parseHex(raised.group(2)), StandardCharsets.UTF_8));
    }
    TarnException unreadable = null;
    Matcher named = CONDITION.matcher(message);
    while (named.find()) {
      Condition condition = CONDITIONS.get(named.group(1));
      String detail = detail(message.substring(named.end()));
      if ("FILE_NOT_EXIST".equals(named.group(2))) {
        return filesChanged();
      } else if (condition == Condition.FAILED_READ_FILE) {
        // Its cause, which follows, may say more.
        unreadable = condition.error(detail);
      } else if (condition != null) {
        return condition.error(unreadable == null ? detail : unreadable.detail() + " " + detail);
      }
    }
    return unreadable != null
        ? unreadable
        : Condition.CLUSTER_FAILURE.error(
            "Spark failed: " + detail(WRAPPING.matcher(message).replaceFirst("")));
  }

  static TarnException filesChanged() {
    return Condition.CONCURRENT_CHANGE.error(
        "A file was replaced or removed while the query read it. Run the query again.");
  }

  private static String detail(String message) {
    return FILE.matcher(END_OF_DETAIL.split(message, 2)[0].strip())
        .replaceAll(file -> Matcher.quoteReplacement(linkTarget(file.group())));
  }

  /** Spark knows a table's file only by the link to it. */
  private static String linkTarget(String uri) {
    try {
      return LocalStore.INSTANCE.real(Location.local(URI.create(uri).getPath())).toString();
    } catch (IOException | IllegalArgumentException e) {
      return uri;
    }
  }
}
