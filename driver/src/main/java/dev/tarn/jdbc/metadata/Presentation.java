package dev.tarn.jdbc.metadata;

import dev.tarn.spi.Listings;

/**
 * How a connection shows itself to tools.
 *
 * @param url the URL, without anything secret
 * @param externalAsTable whether external tables have the type TABLE, as some tools list no other
 */
public record Presentation(String url, String user, boolean externalAsTable) {
  String tableType(Listings.TableKind kind) {
    return switch (kind) {
      case MANAGED -> "TABLE";
      case EXTERNAL -> externalAsTable ? "TABLE" : "EXTERNAL TABLE";
      case VIEW -> "VIEW";
    };
  }
}
