package dev.tarn.jdbc;

import java.util.List;

/** The properties that the driver acts on itself. All others are settings of the session. */
enum DriverProperty {
  USER("user", "", "The name to log in to a server with."),
  PASSWORD("password", "", "The password to log in to a server with."),
  READ_ONLY("readOnly", "false", "Whether the connection starts out refusing writes."),
  EXTERNAL_AS_TABLE(
      "externalAsTable", "false", "Whether external tables are listed with the type TABLE."),
  SSL("ssl", "false", "Whether to reach the server over TLS."),
  TRUST_STORE("trustStore", "", "A keystore of the certificates to trust, in place of Java's own."),
  TRUST_STORE_PASSWORD("trustStorePassword", "", "The password of that keystore.");

  private final String key;
  private final String defaultValue;
  private final String description;

  DriverProperty(String key, String defaultValue, String description) {
    this.key = key;
    this.defaultValue = defaultValue;
    this.description = description;
  }

  String key() {
    return key;
  }

  String defaultValue() {
    return defaultValue;
  }

  String description() {
    return description;
  }

  List<String> choices() {
    return defaultValue.equals("false") ? List.of("true", "false") : List.of();
  }
}
